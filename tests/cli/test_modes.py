"""`--all` and `--watch` print early, so they must own up when later text overturns a line."""

import json
import re
from pathlib import Path

import pytest

import streamparse as sp
from streamparse.cli import source

DATA = Path(__file__).parents[1] / "data"
CASES = [json.loads(line) for line in (DATA / "cases.jsonl").read_bytes().splitlines()]


@pytest.fixture
def trickle(monkeypatch):
    monkeypatch.setattr(source, "_READ_BYTES", 1)


def standing(ran):
    """The values printed, less those that standard error says to disregard."""
    withdrawn = set()
    for first, last in re.findall(r"disregard lines? (\d+)(?: to (\d+))?", ran.err):
        withdrawn.update(range(int(first), int(last or first) + 1))
    assert not (withdrawn and ran.status == 0)
    return [value for line, value in enumerate(ran.values, 1) if line not in withdrawn]


@pytest.mark.usefixtures("trickle")
@pytest.mark.parametrize(
    ("flags", "text", "status", "printed", "words"),
    [
        ("", '{"a": 1} and {a: 2} and {"a": 1}', 0, [1, 2, 1], ""),
        ("", '{"a": 1}\n\n{"a": NaN}\n\n{"a": 3}', 1, [1, 3], "value 2: Invalid JSON"),
        ("", '{"a": 1} {"a": 2', 1, [1], "value 2: Invalid JSON"),
        ("", "Nothing here.", 1, [], "No JSON found"),
        ("", '<think>{"a": 1}</think>{"a": 2}', 0, [2], ""),
        ("", '{"a": 1}</think>{"a": 2}', 1, [1, 2], "disregard line 1 of"),
        ("", '{"a": 1}, "b": 2}', 1, [1], "disregard line 1 of"),
        ("--in-reasoning", '{"a": 1}</think>{"a": 2}', 0, [2], ""),
        ("--finish-reason filtered", '{"a": 1} {"a": 2}', 1, [1, 2], "lines 1 to 2"),
        ("--explain", '{"a": 1} {a: 2}', 0, [1, 2], "repair: value 2: Read a key"),
    ],
)
def test_all(run, flags, text, status, printed, words):
    ran = run(f"in --all {flags}", text)
    assert (ran.status, [value["a"] for value in ran.values]) == (status, printed)
    assert words in ran.err if words else not ran.err


@pytest.mark.usefixtures("trickle")
@pytest.mark.parametrize(
    ("text", "status", "printed", "words"),
    [
        ('{"a": [1, 1, 2]}', 0, [1, 1, 2], ""),
        ('{"a": [1, 2]} Again: {"a": [1, 2]}', 0, [1, 2], ""),
        ('```json\n{"a": [1, 2]}\n```\nNot {"a": [9]}', 0, [1, 2], ""),
        ('Like {"a": [1]}:\n```json\n{"a": [1, 2]}\n```', 0, [1, 2], ""),
        ('Like {"a": [9]}:\n```json\n{"a": [1, 2]}\n```', 1, [9, 1, 2], "disregard line 1 of"),
        ('Like {"a": [9]}:\n```json\n{"a": []}\n```', 1, [9], "disregard line 1 of"),
        ('{"a": [9]}</think>{"a": [1]}', 1, [9, 1], "disregard line 1 of"),
        ('{"a": [1, 2]} or {"a": [3]}', 1, [1, 2], "--pick first"),
        ('{"a": [1, 2, 3', 1, [1, 2], "disregard lines 1 to 2"),
        ('{"b": [1]}', 0, [], "nothing at the watched path"),
    ],
)
def test_watch(run, text, status, printed, words):
    ran = run("in --watch a.*", text)
    assert (ran.status, ran.values) == (status, printed)
    assert words in ran.err if words else not ran.err


def test_watch_may_be_repeated(run):
    assert run("in --watch a.* --watch c", '{"a": [1], "b": 2, "c": 3}') == (0, "1\n3\n", "")


def test_what_one_read_overturns_is_never_printed(run):
    assert run("in --watch a.*", 'Like {"a": [9]}:\n```json\n{"a": [1]}\n```') == (0, "1\n", "")
    assert run("in --all", '{"a": 1}</think>{"a": 2}') == (0, '{"a": 2}\n', "")


@pytest.mark.parametrize("read_bytes", [3, 4096])
def test_the_lines_that_stand_are_the_librarys(run, folder, monkeypatch, read_bytes):
    monkeypatch.setattr(source, "_READ_BYTES", read_bytes)
    for case in CASES:
        text, schema = case.get("text") or "".join(case.get("chunks", ())), case["schema"]
        (folder / "schema").write_text(json.dumps(schema))
        flags = "" if schema is None else "-s schema"
        results = sp.parse_all(text, schema)
        assert standing(run(f"in --all {flags}", text)) == [r.parsed for r in results if r], text
        result = sp.parse(text, schema)
        value = result.parsed if result and isinstance(result.parsed, dict | list) else []
        ran = run(f"in --watch * {flags}", text)
        if isinstance(value, dict):  # whose members have no order
            assert sorted(standing(ran), key=repr) == sorted(value.values(), key=repr), text
        else:
            assert standing(ran) == value, text
        assert result.valid or ran.status, text
