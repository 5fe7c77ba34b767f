"""How often each library is right, refuses, or is silently wrong, on the labelled replies.

Run it alone to print the counts. The larger models' replies are left out if ../shared is absent.
"""

import gzip
import json
from collections import Counter
from pathlib import Path

import fast_json_repair
import json_repair
import jsonschema_rs
import repairjson

import streamparse as sp

ROOT = Path(__file__).resolve().parents[1]
DATA = ROOT / "tests" / "data"
HERE = Path(__file__).parent
SETS = {
    "written cases": [DATA / "cases.jsonl"],
    "real replies, small models": [DATA / "replies.jsonl"],
    "real replies, larger models": [ROOT.parent / "shared" / "real" / "replies.jsonl.gz"],
    "ordinary replies": [HERE / "ordinary" / "replies.jsonl"],
    "hostile replies": [HERE / "hostile" / "replies.jsonl"],
}


def validated(loads):
    """A repairer, then the schema: what a careful user of it would write."""

    def read(text, schema, finish_reason):
        value = loads(text, schema)
        if schema is not None:
            jsonschema_rs.validate(schema, value, validate_formats=True)
        elif value in ("", None):  # how these libraries say that they found nothing
            raise ValueError
        return value

    return read


READERS = {
    "streamparse": sp.loads,
    "json_repair, given the schema": validated(lambda t, s: json_repair.loads(t, schema=s)),
    "json_repair": validated(lambda text, _: json_repair.loads(text)),
    "repairjson": validated(lambda text, _: repairjson.loads(text)),
    "fast-json-repair": validated(lambda text, _: fast_json_repair.loads(text)),
}


def outcome(read, row):
    text = row["text"] if "text" in row else "".join(row["chunks"])
    try:
        value = read(text, row.get("schema"), row.get("finish_reason"))
    except Exception:
        return "needlessly refused" if row["expect"] == "value" else "right"
    return "right" if row["expect"] != "refuse" and value == row["value"] else "silently wrong"


def text_rows(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as lines:
        return [row for row in map(json.loads, lines) if "stream" not in row]


def scores():
    """For each set and library, how many rows had each outcome."""
    table = {}
    for label, paths in SETS.items():
        if rows := [row for path in paths if path.exists() for row in text_rows(path)]:
            table[label] = {
                name: Counter(outcome(read, row) for row in rows) for name, read in READERS.items()
            }
    for kind in ("ordinary", "hostile"):
        table[f"{kind} calls"] = {"streamparse": call_scores(HERE / kind / "calls.jsonl")}
    return table


def call_scores(path):
    """The same counts for replies with calls."""
    counts = Counter()
    for row in text_rows(path):
        tools = [sp.define_function(t["name"], "A tool", t["parameters"]) for t in row["tools"]]
        found = sp.parse_calls(row["text"], tools, row.get("finish_reason"))
        calls = [{"name": call.name, "arguments": call.parsed} for call in found if call.valid]
        if any(calls.count(call) > row["calls"].count(call) for call in calls):
            counts["silently wrong"] += 1
        else:
            is_right = calls == row["calls"] or row.get("or_invalid")
            counts["right" if is_right else "needlessly refused"] += 1
    return counts


if __name__ == "__main__":
    for label, libraries in scores().items():
        print(label)
        for name, counts in libraries.items():
            print(f"  {name}:", ", ".join(f"{n} {kind}" for kind, n in counts.most_common()))
