"""Speed and memory of the `streamparse` command on large logs. Needs Linux.

    python benchmarks/transcripts.py --only speed     # under a minute
    python benchmarks/transcripts.py --only memory    # several minutes, and 1 GB of disk

It measures the installed package, in child processes. The inputs are the real replies of
tests/data/replies.jsonl, repeated, in a temporary folder. Exits with 1 if a target is missed.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import count, cycle, islice
from pathlib import Path
from typing import NamedTuple

REPLIES = Path(__file__).resolve().parent.parent / "tests" / "data" / "replies.jsonl"
COMMAND = [sys.executable, "-m", "streamparse"]
MB = 10**6
MEMORY_TARGET = 150 * MB
# Peak memory differs by about this much between runs on the same input.
MEMORY_NOISE = 2 * MB

# What one would write without this library. It gives the same kind of line for each row.
USUAL_LOOP = """
import json, sys
import json_repair, jsonschema_rs

validator = jsonschema_rs.validator_for(json.load(open(sys.argv[2])))
for number, line in enumerate(open(sys.argv[1], "rb"), 1):
    text = json.loads(line)["reply"]
    try:
        value = json.loads(text)
    except ValueError:
        value = json_repair.loads(text, skip_json_loads=True)
    errors = [error.message for error in validator.iter_errors(value)]
    row = {"row": number, "parsed": value, "errors": errors, "valid": not errors}
    sys.stdout.write(json.dumps(row) + "\\n")
"""


class Run(NamedTuple):
    """What one command took."""

    seconds: float
    cpu_seconds: float
    peak_bytes: int


def run(command: list[str], folder: Path) -> Run:
    """Time a command, and note the peak resident memory of its largest process."""
    started = time.perf_counter()
    with tempfile.TemporaryFile() as errors:
        child = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            errors.seek(0)
            sys.exit(f"{command} failed:\n{errors.read(2000).decode(errors='replace')}")
    seconds = time.perf_counter() - started
    return Run(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024)


def replies() -> list[dict]:
    return [json.loads(line) for line in REPLIES.read_bytes().splitlines()]


def write_schema(folder: Path) -> None:
    """The replies answer eight kinds of prompt, so the log's schema is the union of eight."""
    schemas = {json.dumps(reply["schema"]): reply["schema"] for reply in replies()}
    (folder / "schema.json").write_text(json.dumps({"anyOf": list(schemas.values())}))


def log_rows() -> Iterator[str]:
    texts = [json.dumps("".join(reply["chunks"])) for reply in replies()]
    return (f'{{"id": {number}, "reply": {text}}}' for number, text in enumerate(cycle(texts)))


def as_lines() -> Iterator[str]:
    return (row + "\n" for row in log_rows())


def as_array() -> Iterator[str]:
    return (("," if number else "[") + row for number, row in enumerate(log_rows()))


def as_conversation() -> Iterator[str]:
    """Plain text: the answers that have a right value, each fenced, with prose between them."""
    values = [json.dumps(row["value"], indent=2) for row in replies() if row["expect"] == "value"]
    for number, value in zip(count(1), cycle(values)):
        yield f"User: Question {number}, please.\nAssistant: Here it is.\n```json\n{value}\n```\n\n"


def write_input(path: Path, pieces: Iterator[str], size: int, ending: str) -> None:
    with path.open("w", encoding="utf-8") as file:
        while size > 0:
            size -= file.write(next(pieces))
        file.write(ending)


def measure_memory(folder: Path, size: int) -> bool:
    batch = ["batch", "input", "--field", "reply", "--schema", "schema.json"]
    cases = [
        ("JSON Lines", as_lines, "", batch),
        ("JSON Lines, --jobs 2", as_lines, "", [*batch, "--jobs", "2"]),
        ("one array", as_array, "]", batch),
        ("plain text, --all", as_conversation, "", ["input", "--all", "--schema", "schema.json"]),
    ]
    print(f"\n| Peak memory | {size // 10 // MB:,} MB | {size // MB:,} MB | CPU time | Target |")
    print("|---|---|---|---|---|")
    is_met = True
    for name, pieces, ending, arguments in cases:
        runs = []
        for input_size in (size // 10, size):
            write_input(folder / "input", pieces(), input_size, ending)
            runs.append(run([*COMMAND, *arguments], folder))
        small, large = runs
        holds = large.peak_bytes < min(MEMORY_TARGET, small.peak_bytes + MEMORY_NOISE)
        peaks = " | ".join(f"{each.peak_bytes / MB:.1f} MB" for each in runs)
        print(f"| {name} | {peaks} | {large.cpu_seconds:.0f} s | {verdict(holds)} |", flush=True)
        is_met &= holds
    return is_met


def measure_speed(folder: Path, rows: int, repeats: int) -> bool:
    """Whole commands, start-up included, taking turns; the best of each counts."""
    # The usual loop is slow, so it and its rival get a shorter log than the two job counts do.
    for name, length in (("short", rows // 4), ("long", rows)):
        with (folder / name).open("w") as file:
            file.writelines(islice(as_lines(), length))
    batch = [*COMMAND, "batch", "--field", "reply", "--schema", "schema.json"]
    loop = [sys.executable, "-c", USUAL_LOOP, "short", "schema.json"]
    cases = [
        ("json.loads, json_repair, jsonschema-rs", rows // 4, loop),
        ("streamparse batch", rows // 4, [*batch, "short"]),
        ("streamparse batch --jobs 1", rows, [*batch, "long", "--jobs", "1"]),
        ("streamparse batch --jobs 2", rows, [*batch, "long", "--jobs", "2"]),
    ]
    rounds = [[run(command, folder) for _, _, command in cases] for _ in range(repeats)]
    best = [min(runs) for runs in zip(*rounds, strict=True)]
    print("\n| Command | Rows | Time | CPU time | Rows per second |\n|---|---|---|---|---|")
    for (name, length, _), each in zip(cases, best, strict=True):
        times = f"{each.seconds:.2f} s | {each.cpu_seconds:.2f} s"
        print(f"| {name} | {length:,} | {times} | {length / each.seconds:,.0f} |")
    over_loop, over_one_job = best[0].seconds / best[1].seconds, best[2].seconds / best[3].seconds
    print(f"\nbatch is {over_loop:.1f}x as fast as the loop (2x: {verdict(over_loop >= 2)})")
    print(f"2 jobs are {over_one_job:.2f}x as fast as 1 (1.5x: {verdict(over_one_job >= 1.5)})")
    return over_loop >= 2 and over_one_job >= 1.5


def verdict(holds: bool) -> str:
    return "met" if holds else "MISSED"


def main() -> int:
    parser = argparse.ArgumentParser(description="Speed and memory on large logs.")
    parser.add_argument("--only", choices=["speed", "memory"])
    parser.add_argument("--rows", type=int, default=200_000, help="in the log for speed")
    parser.add_argument("--repeats", type=int, default=2, help="of each timing")
    parser.add_argument("--megabytes", type=int, default=1000, help="in the inputs for memory")
    arguments = parser.parse_args()
    is_met = True
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        about = "import streamparse, sys; print(sys.version, 'compiled:', streamparse.COMPILED)"
        subprocess.run([sys.executable, "-c", about], cwd=folder, check=True)
        write_schema(folder)
        if arguments.only != "memory":
            is_met &= measure_speed(folder, arguments.rows, arguments.repeats)
        if arguments.only != "speed":
            is_met &= measure_memory(folder, arguments.megabytes * MB)
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
