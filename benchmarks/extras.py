"""Start-up, memory and the costs that have no peer."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc

from documents import documents
from jobs import fenced
from timing import medians

import streamparse as sp

STARTS = 15
TIMED = "import time; start = time.perf_counter(); {}; print(time.perf_counter() - start)"


def python(*arguments, text=""):
    """What a new interpreter prints, away from the checkout so that it runs the installed build."""
    command = [sys.executable, *arguments]
    options = {"capture_output": True, "text": True, "check": True, "cwd": tempfile.gettempdir()}
    return subprocess.run(command, input=text, **options).stdout


def start_up():
    statements = {
        "`import streamparse`": "import streamparse",
        "`import json_repair`": "import json_repair",
        "`import streamparse` and a first `parse`": "import streamparse as sp; sp.parse('{a: 1}')",
        "`import json_repair` and a first `loads`": "import json_repair as j; j.loads('{a: 1}')",
    }
    samples = {
        name: [] for name in [*statements, "The command on one reply, Python's start included"]
    }
    for _ in range(STARTS):
        for name, statement in statements.items():
            samples[name].append(float(python("-c", TIMED.format(statement))))
        start = time.perf_counter()
        python("-m", "streamparse", text="{a: 1}")
        samples[list(samples)[-1]].append(time.perf_counter() - start)
    return {name: f"{statistics.median(times) * 1e3:.1f} ms" for name, times in samples.items()}


def calls():
    doc = next(doc for doc in documents() if doc.size == "1.2 KB")
    text, schema, prepared = fenced(doc.text), doc.schema, sp.Schema(doc.schema)
    quoted = [
        {**item, "id": str(item["id"]), "price": str(item["price"])} for item in doc.value["items"]
    ]
    coerced = fenced(json.dumps({"items": quoted}, indent=2))
    assert sp.loads(coerced, prepared) == doc.value

    @sp.tool
    def get_weather(city: str, days: int = 1) -> str:
        """Look up the weather."""
        return city

    box = sp.Toolbox([get_weather])
    [call] = sp.parse_calls('{"name": "get_weather", "arguments": {"city": "Oslo"}}', box)
    times = medians(
        {
            "`parse` of 1.2 KB of fenced records, with a prepared `Schema`": lambda: sp.parse(
                text, prepared
            ),
            "The same, with a plain dict on every call": lambda: sp.parse(text, schema),
            "The same, with two coercions in each record": lambda: sp.parse(coerced, prepared),
            "`Toolbox.run`": lambda: box.run(call),
        }
    )
    return {name: f"{seconds * 1e6:.1f} µs" for name, seconds in times.items()}


def idle_memory(count=1000):
    sizes = {}
    for name, text in {"A new `Parser`": "", "A `Parser` inside a value": '{"a": "some'}.items():
        tracemalloc.start()
        parsers = [sp.Parser() for _ in range(count)]
        for parser in parsers:
            parser.feed(text)
        sizes[name] = f"{tracemalloc.get_traced_memory()[0] // count:,} bytes"
        tracemalloc.stop()
    return sizes


def measurements():
    return start_up() | calls() | idle_memory()
