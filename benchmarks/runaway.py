"""Runaway replies and hard schemas: time must grow linearly, and nothing may crash.

    python benchmarks/runaway.py [WORD]    # on a compiled build; WORD picks cases by name

Each case runs in a process of its own under a 2 GB cap, at one size and at ten times that. The
figures are CPU milliseconds at the larger size and, in brackets, the growth from the smaller.
The exit status is 1 if a case crashes or grows faster than its input.
"""

import gc
import multiprocessing
import pickle
import resource
import socket
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import streamparse as sp

MEMORY_CAP = 2 * 2**30
SECONDS_CAP = 120
SIZE = 50_000  # characters
MOST_GROWTH = 35  # linear is 10 and quadratic 100; caches and the collector add to the first
TOO_QUICK_TO_TELL = 0.02  # seconds

# What comes first, what is repeated, and any ending.
FLOODS = [
    *[("", piece) for piece in ["[", "{", "(", '"', "'", "`", "\\", "<", "<think>", "</think>"]],
    *[("", piece) for piece in ['{"', "[1,", "[1] ", "7", " ", "\n", "```json\n", "{/*", "(#"]],
    *[("", piece) for piece in ['{"a": [1]}\n', '{"a": ?} ', '{"a": ', "<think ", "[a, "]],
    *[('{"a": [1]}', piece) for piece in [" ", "}", ","]],
    *[('{"a": [', piece) for piece in [" ", "7", "1,", "x,", "(", "{},", "#\n", "/**/", "x"]],
    *[('{"a": [1 /*', piece) for piece in ["x", "more "]],
    *[('{"a": "', piece) for piece in ["x", 'say "hi" ', "\\", "\\d", "\\d\\n", "\n"]],
    ('{"a": """', '"x'),
    ("{", '"a": [1], '),
    *[('{"a": [1 /*', piece, "*/]}") for piece in ["x", "more ", "1 ", "."]],
    *[('{"a": "', piece, '"}') for piece in ["x", "x, ", "\\d\\n", "\\ud800", " \\n", "[1,"]],
    *[('{"a": [', piece, "1]}") for piece in ["1.50,", "1e23,", '"\\ud800",', '"[1]",']],
]
FLOOD_SCHEMA = {"a": {"type": "array", "items": {"type": "integer"}, "required": True}}

INTEGERS = {"type": "array", "items": {"type": "integer"}}
ONE_FIELD = {"type": "object", "properties": {"a": {"type": "integer"}}}
TREE = {
    "type": "object",
    "properties": {"n": {"type": "integer"}, "kids": {"items": {"$ref": "#"}}},
}
CYCLE = {"$defs": {"a": {"$ref": "#/$defs/b"}, "b": {"anyOf": [{"$ref": "#/$defs/a"}, INTEGERS]}}}
UNIONS = {
    "anyOf": [
        {"type": "object", "properties": {"x": {"$ref": "#"}, tag: {}}, "required": ["x", tag]}
        for tag in "abc"
    ]
    + [{"type": "integer"}, {"type": "array", "items": {"$ref": "#"}}]
}
BACKTRACKING = {"type": "array", "items": {"type": "string", "pattern": "^(a+)+$"}}
LOOKING_AHEAD = {"type": "string", "pattern": "^(?=(a+)+$)(a|aa)+\\1$"}


def repeated(item, count):
    return f"[{','.join([item] * count)}]"


def many_keys(count):
    return '{"a": 1' + "".join(f', "k{index}": 1' for index in range(count)) + "}"


def nested(opening, core, closing, depth):
    return opening * depth + core + closing * depth


def chains(core, count):
    """A search that tried each branch at each level would take 3**100 steps."""
    return repeated(nested('{"c": 1, "x": ', core, "}", 100), count)


def trees(count):
    branch = nested('{"n": "1", "kids": [', "", "]}", 90)
    return f'{{"kids": {repeated(branch, count)}}}'


# The schema, the text of a given size, the smaller size, and the options.
SCHEMA_CASES = {
    "recursive $ref": (TREE, trees, 10, {}),
    "cyclic $ref": (CYCLE | {"$ref": "#/$defs/a"}, partial(repeated, '"1"'), 10_000, {}),
    "nested unions, coerced": (UNIONS, partial(chains, '"1"'), 1, {}),
    "nested unions, failing": (UNIONS, partial(chains, '"?"'), 1, {}),
    "backtracking pattern": (BACKTRACKING, lambda n: f'["{"a" * n}!"]', 100_000, {}),
    "pattern that looks ahead": (LOOKING_AHEAD, lambda n: f'"{"a" * n}!"', 100, {}),
    "1e999999999 for an integer": (INTEGERS, partial(repeated, '"1e999999999"'), 10_000, {}),
    "a million failing items": (INTEGERS, partial(repeated, '"x"'), 100_000, {}),
    "a million coerced items": (INTEGERS, partial(repeated, '"1"'), 100_000, {}),
    "a million rejected keys": (ONE_FIELD, many_keys, 100_000, {"extra": "error"}),
    "a million dropped keys": (ONE_FIELD, many_keys, 100_000, {"extra": "drop"}),
}


def read_whole(text, schema, **options):
    result = sp.parse(text, schema, **options)
    assert len(result.errors) < 200 and len(result.feedback()) < 10_000
    return result


def read_in_chunks(text, schema, **options):
    parser = sp.Parser(schema, **options)
    for start in range(0, len(text), 4):
        parser.feed(text[start : start + 4])
    return parser.result()


def seconds(read, text):
    """The least CPU time of a few runs."""
    times = []
    while len(times) < 3 and sum(times) < 0.2:
        gc.collect()
        start = time.thread_time()  # under a cap on CPU time, process_time() is coarse
        read(text)
        times.append(time.thread_time() - start)
    return min(times)


def measure(text_of, size, readers):
    """Print each reader's time and growth, and exit with 1 unless all grow linearly."""
    is_linear = True
    texts = text_of(size), text_of(10 * size)
    for read in readers:
        read(texts[0])
        small, large = (seconds(read, text) for text in texts)
        print(f"{large * 1000:8.1f} ({large / small:4.1f}x)", end="")
        is_linear &= large < TOO_QUICK_TO_TELL or large / small < MOST_GROWTH
    sys.exit(0 if is_linear else 1)


def flood(opening, piece, ending=""):
    readers = [
        partial(read_whole, schema=None),
        partial(read_in_chunks, schema=None),
        partial(read_whole, schema=FLOOD_SCHEMA),
        partial(read_in_chunks, schema=FLOOD_SCHEMA, watch=["a", "a.*"]),
    ]
    measure(lambda size: opening + piece * (size // len(piece)) + ending, SIZE, readers)


def flood_name(opening, piece, ending=""):
    return f"{opening} {piece!r}... {ending}".strip()


def hard_schema(schema, text_of, size, options):
    prepared = sp.Schema.from_json_schema(schema)
    readers = [partial(read, schema=prepared, **options) for read in (read_whole, read_in_chunks)]
    measure(text_of, size, readers)


def outside_references():
    """A `$ref` to a file, or to a server that is listening here, is refused and never opened."""
    with socket.create_server(("127.0.0.1", 0)) as server, tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "schema.json")
        file.write_text("{}")
        for address in (file.as_uri(), f"http://127.0.0.1:{server.getsockname()[1]}/schema.json"):
            with suppress(sp.SchemaError):
                sp.parse("1", sp.Schema.from_json_schema({"$ref": address}))
                sys.exit(f"{address} was followed")
        server.setblocking(False)
        with suppress(BlockingIOError):
            server.accept()
            sys.exit("the server was called")
    print("  refused, and never opened", end="")


def raised_nesting_limit(opening, closing):
    """Anything may be done to a very deep result; at worst Python raises RecursionError."""
    limits = sp.Limits(depth=10**7)
    text = nested(opening, "1", closing, 200_000)
    result = sp.parse(text, limits=limits)
    uses = {
        "repr": lambda: repr(result),
        "pickle": lambda: pickle.dumps(result),
        "==": lambda: result == sp.parse(text, limits=limits),
        "to_dict": result.to_dict,
        "partials": lambda: list(
            sp.stream([text[:300_000], text[300_000:]], limits=limits).partials()
        ),
        "watch": lambda: read_in_chunks(text, None, watch="*", limits=limits),
        "schema": lambda: read_whole(text, TREE, limits=limits),
        "repeated": lambda: read_whole(f"{text}\n{text}\n{text[:-9]}", None, limits=limits),
    }
    assert result.valid
    print("  RecursionError from:", end="")
    for name, use in uses.items():
        try:
            use()
        except RecursionError:
            print("", name, end="")


def million_parses():
    texts = ['{"a": [1]}', "Here: {'A': ['2',],}", '{"a": "x"}', '{"a": [1', "<think>x</think> no"]
    schema = sp.Schema(FLOOD_SCHEMA)
    peaks = []
    for rounds in (20_000, 180_000):
        for index in range(rounds):
            read = partial(read_in_chunks, watch="a.*") if index % 10 == 0 else read_whole
            for text in texts:
                read(text, schema)
        peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
    print(f"  peak memory grew by {peaks[1] - peaks[0]} KiB after the first tenth", end="")
    sys.exit(0 if peaks[1] - peaks[0] < 1024 else 1)


def capped(case):
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS_CAP, SECONDS_CAP))
    case()


def passes(name, case):
    print(f"{name:34}", end="", flush=True)
    process = multiprocessing.get_context("fork").Process(target=capped, args=(case,))
    process.start()
    process.join()
    print(f"  FAILED ({process.exitcode})" if process.exitcode else "")
    return process.exitcode == 0


def main(word=""):
    cases = {flood_name(*parts): partial(flood, *parts) for parts in FLOODS}
    cases |= {name: partial(hard_schema, *case) for name, case in SCHEMA_CASES.items()}
    cases |= {
        "$ref to a file or a server": outside_references,
        "200,000 nested lists": partial(raised_nesting_limit, "[", "]"),
        "200,000 nested objects": partial(raised_nesting_limit, '{"kids": ', "}"),
        "a million parses": million_parses,
    }
    print(f"Compiled: {sp.COMPILED}. Floods have {10 * SIZE:,} characters.")
    print(" " * 34, *[f"{h:>15}" for h in ("whole", "in chunks", "whole, schema", "chunks, watch")])
    outcomes = [passes(name, case) for name, case in cases.items() if word in name]
    sys.exit(0 if all(outcomes) else 1)


if __name__ == "__main__":
    main(*sys.argv[1:])
