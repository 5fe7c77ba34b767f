"""How often each library is right, refuses, or is silently wrong, on the labelled replies."""

import json
from collections import Counter
from pathlib import Path

import fast_json_repair
import json_repair
import jsonschema_rs
import repairjson

import streamparse as sp

DATA = Path(__file__).parents[1] / "tests" / "data"
SETS = {"written cases": ["cases", "fresh"], "real replies": ["replies"]}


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
        value = read(text, row["schema"], row.get("finish_reason"))
    except Exception:
        return "needlessly refused" if row["expect"] == "value" else "right"
    return "right" if row["expect"] != "refuse" and value == row["value"] else "silently wrong"


def scores():
    """For each set and library, how many rows had each outcome."""
    table = {}
    for label, names in SETS.items():
        lines = [
            line for name in names for line in (DATA / f"{name}.jsonl").read_bytes().splitlines()
        ]
        rows = [json.loads(line) for line in lines]
        table[label] = {
            name: Counter(outcome(read, row) for row in rows) for name, read in READERS.items()
        }
    return table
