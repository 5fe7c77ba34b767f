"""Every grammar gives back what was written in it: the labelled cases, and generated arguments."""

import json
from itertools import pairwise
from pathlib import Path

import pytest
from call_syntax import WRITERS, as_chunks, claude, cline, glm, minimax_m3, qwen
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import streamparse as sp

LINES = (Path(__file__).parent.parent / "data" / "calls.jsonl").read_text("utf-8").splitlines()
ROWS = [json.loads(line) for line in LINES]


def record(**properties):
    return {"type": "object", "properties": properties, "additionalProperties": False}


STRING = {"type": "string"}
STEP = record(to={"type": "number"}, label=STRING)
PARAMETERS = record(
    path=STRING,
    content=STRING,
    count={"type": "integer"},
    force={"type": "boolean"},
    tags={"type": "array", "items": STRING},
    steps={"type": "array", "items": STEP},
) | {"required": ["path", "content"]}
BOX = sp.Toolbox([sp.define_function("save", "", PARAMETERS), sp.define_function("wipe")])

PIECES = [
    *"\n\t \"'\\<>{}[](),:=&é蜂",
    "\r\n",
    "a",
    "7",
    "null",
    "True",
    "1.10",
    "\\n",
    "&amp;",
    "```",
]
MARKUP = ["</parameter>", "</function>", "</invoke>", "</tool_call>", "</arg_value>", "</content>"]
MARKUP += ["<tool_call>", "<function=wipe>", "<parameter=k>", "</think>", "<tool_call|>", "]]>"]
MARKUP += ['{"name": "wipe", "arguments": {}}', "[wipe()]", "[TOOL_CALLS]wipe[ARGS]{}"]


def arguments(pieces):
    text = st.lists(st.sampled_from(pieces), max_size=6).map("".join)
    number = st.integers() | st.floats(allow_nan=False, allow_infinity=False)
    step = st.fixed_dictionaries({}, optional={"to": number, "label": text})
    optional = {"count": st.integers(), "force": st.booleans(), "tags": st.lists(text, max_size=3)}
    optional["steps"] = st.lists(step, max_size=2)
    return st.fixed_dictionaries({"path": text, "content": text}, optional=optional)


def made(calls):
    return [(call.name, call.parsed) for call in calls if call.valid]


def box_of(row):
    return sp.Toolbox([sp.define_function(t["name"], "", t["parameters"]) for t in row["tools"]])


def cut(text, cuts):
    return [text[a:b] for a, b in pairwise([0, *sorted(c % len(text) for c in cuts), len(text)])]


@pytest.mark.parametrize("row", ROWS, ids=[row["id"] for row in ROWS])
def test_labelled_cases(row):
    box = box_of(row)
    if "stream" in row:
        readings = [sp.stream(row["stream"], tools=box).calls()]
    else:
        text, reason = row["text"], row.get("finish_reason")
        readings = [sp.parse_calls(text, box, reason)]
        for size in (1, 3, 16):
            pieces = [text[start : start + size] for start in range(0, len(text), size)]
            readings.append(sp.stream(as_chunks(pieces, reason), tools=box).calls())
    expected = [(call["name"], call["arguments"]) for call in row["calls"]]
    for calls in readings:
        has_invalid = not all(call.valid for call in calls)
        if not (row.get("or_invalid") and has_invalid and made(calls) == []):
            assert json.dumps(made(calls), sort_keys=True) == json.dumps(expected, sort_keys=True)
            assert row["invalid"] == "any" or not has_invalid


@pytest.mark.parametrize("write", WRITERS)
@settings(max_examples=25)
@given(arguments(PIECES), st.lists(st.integers(0)))
def test_arguments_come_back_equal(write, sent, cuts):
    stream = sp.stream(cut(write("save", sent), cuts), watch="content", tools=BOX)
    deltas = [event.text for event in stream if isinstance(event, sp.Delta)]
    errors = stream.calls()[0].errors
    assume(not (errors and "may or may not be a part of it" in errors[0]))
    assert made(stream.calls()) == [("save", sent)]
    assert "".join(deltas) == sent["content"]


@pytest.mark.parametrize("write", WRITERS)
@settings(max_examples=40)
@given(arguments(PIECES[:4] + MARKUP), st.lists(st.integers(0)))
def test_arguments_that_hold_markup_come_back_equal_or_are_refused(write, sent, cuts):
    calls = sp.stream(cut(write("save", sent), cuts), tools=BOX).calls()
    assert len(calls) > 0
    assert made(calls) in ([("save", sent)], [])


@pytest.mark.parametrize("write", WRITERS)
@settings(max_examples=2)
@given(arguments(PIECES), st.sampled_from([None, "length"]))
def test_a_prefix_is_valid_only_once_the_arguments_have_closed(write, sent, reason):
    text = write("save", sent)
    for end in range(len(text)):
        valid = made(sp.parse_calls(text[:end], BOX, reason))
        assert valid in ([], [("save", sent)])
        assert not valid or not any(f"{key}" in text[end:] for key in sent)


@pytest.mark.parametrize(
    "row", [row for row in ROWS if row["kind"] == "markup-in-value"], ids=lambda row: row["id"]
)
def test_a_value_that_is_cut_at_the_markup_in_it_is_not_valid(row):
    box, text = box_of(row), row["text"]
    whole = made(sp.parse_calls(text, box))
    for end in [end for end in range(len(text)) if text[end - 1] in ">}])"]:
        assert made(sp.parse_calls(text[:end], box)) in ([], whole)


@pytest.mark.parametrize("write", WRITERS)
def test_arguments_stream(write):
    sent = {"path": "a", "content": "one two three", "tags": ["first", "second"]}
    text = write("save", sent)
    fed, seen = [], {}

    def source():
        for char in text:
            fed.append(char)
            yield char

    stream = sp.stream(source(), watch=["content", "tags.*"], tools=BOX)
    for event in stream:
        if isinstance(event, sp.Delta | sp.Item):
            seen.setdefault((type(event), event.path), ("".join(fed), event.call_id))
    assert "two" not in seen[sp.Delta, ("content",)][0]
    assert "second" not in seen[sp.Item, ("tags", 0)][0]
    assert {call_id for _, call_id in seen.values()} == {stream.calls()[0].id}


@pytest.mark.parametrize("write", [cline, minimax_m3])
def test_elements_may_be_named_as_markers_are(write):
    box = [sp.define_function("f", "", record(name=STRING, function=STRING, parameter=STRING))]
    sent = {"name": "a", "function": "b", "parameter": "c"}
    assert made(sp.parse_calls(write("f", sent), box)) == [("f", sent)]


@pytest.mark.parametrize(
    ("kinds", "written", "expected"),
    [
        (["string", "number"], "1.5", 1.5),
        (["string", "number"], "1.10", "1.10"),
        (["string", "integer"], "007", "007"),
        (["string", "integer"], "1.5", "1.5"),
        (["string", "null"], "null", None),
        (["string", "null"], "None", "None"),
        (["string", "null"], "true", "true"),
        (["string", "array"], "[1]", [1]),
        (["string", "array"], "[draft] 1", "[draft] 1"),
        (["integer"], " 7\n", 7),
    ],
)
def test_a_raw_value_takes_its_type_from_the_schema(kinds, written, expected):
    box = [sp.define_function("f", "", record(k={"type": kinds}))]
    assert made(sp.parse_calls(glm("f", {"k": written}), box)) == [("f", {"k": expected})]


@pytest.mark.parametrize("write", WRITERS)
def test_a_string_that_python_writes_with_codes_comes_back_equal_or_is_refused(write):
    sent = {"path": "a", "content": "", "tags": ["it's\xa0so"]}
    assert made(sp.parse_calls(write("save", sent), BOX)) in ([("save", sent)], [])
    sent["tags"] = [".\x05"]
    assert made(sp.parse_calls(write("save", sent), BOX)) in ([("save", sent)], [])


def test_a_value_is_not_ended_by_a_tag_in_it_that_lacks_the_calls_layout():
    text = qwen("save", {"path": "a", "content": "x\n<parameter=tags>y"})
    assert [call.valid for call in sp.parse_calls(text, BOX)] == [False]


@pytest.mark.parametrize("write", [qwen, glm, claude, cline])
@pytest.mark.parametrize(
    ("path", "content", "runs"),
    [
        ('"a.txt"', '"Hello"', False),
        ("'a.txt'", "", False),
        (" a.txt ", " Hello ", False),
        ("\na.txt\n", "\nHello\n", False),
        ("a.txt", "<![CDATA[1 < 2]]>", False),
        ("a.txt", "\n    Hello\n  ", False),
        ("a.txt", '"Hello"', True),
        ("a.txt", "\nHello\n", True),
        ("a.txt", "<a><![CDATA[1 < 2]]></a>", True),
        ("", '"Hello"', True),
        ('"a" and "b"', "", True),
        ("", "    x = 1\n", True),
        ("", "\nx = 1\ny = 2\n", True),
    ],
)
def test_a_raw_string_in_what_may_be_notation_is_refused(write, path, content, runs):
    sent = {"path": path, "content": content}
    calls = sp.parse_calls(write("save", sent), BOX)
    assert len(calls) == 1
    assert made(calls) == ([("save", sent)] if runs else [])


def test_a_line_of_a_value_that_imitates_an_optional_parameter_does_not_split_it():
    sent = {"path": "a", "content": "Write:\nfor instance\n<parameter=count>\n3"}
    assert [call.valid for call in sp.parse_calls(qwen("save", sent), BOX)] == [False]


def test_a_closer_in_a_later_header_shows_that_a_value_went_on():
    sent = {"path": "a", "content": "x</parameter></function_calls>.<function=save></param>"}
    assert made(sp.parse_calls(claude("save", sent), BOX)) == []


def test_no_tag_in_a_broken_list_ends_its_call():
    tags = '[1 + , "</function>\n</tool_call>\n<tool_call>wipe</tool_call></think>"]'
    calls = sp.parse_calls(qwen("save", {"path": "a", "tags": tags}) + qwen("wipe", {}), BOX)
    assert [(call.name, call.valid) for call in calls] == [("save", False), ("wipe", True)]


@pytest.mark.parametrize("gap", [1, 8, 40])
def test_an_action_may_have_any_run_of_spaces_around_its_name(gap):
    text = f"Action:{' ' * gap}wipe{' ' * gap}\nAction Input: {{}}"
    assert made(sp.parse_calls(text, BOX)) == [("wipe", {})]
