"""Deltas, items and restarts."""

import itertools
import json

import pytest
from driving import cut, feed
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel, Field
from replies import cuts, objects, prose, soup, split, strings, values

import streamparse as sp


class Line(BaseModel):
    sku: str
    qty: int


class Order(BaseModel):
    customer_note: str = ""
    lines: list[Line]


def standing(events, kind):
    """The events of one kind after the last restart."""
    restarts = [index for index, event in enumerate(events) if isinstance(event, sp.Restart)]
    return [event for event in events[max(restarts, default=0) :] if isinstance(event, kind)]


def test_items_are_coerced_and_typed_and_a_bad_one_stops_nothing():
    text = '{"lines": [{sku: 1.10, "qty": "2"}, {"sku": "b", "qty": "x"}, {"sku": "c", "qty": 3}]}'
    _, events = feed(cut(text, 3), Order, watch="lines.*")
    first, bad, last = [event for event in events if isinstance(event, sp.Item)]
    assert (first.value, last.value) == (Line(sku="1.10", qty=2), Line(sku="c", qty=3))
    assert [r.code for r in first.repairs] == [
        "unquoted_key",
        "number_to_string",
        "string_to_number",
    ]
    assert last.repairs == []
    assert bad.errors[0].path == ("lines", 1, "qty")


class Ticket(BaseModel):
    serial: int = Field(default_factory=itertools.count().__next__)
    parts: list["Ticket"] = []


@pytest.mark.parametrize(("watch", "depth"), [("*", 1), ("*.parts.*", 3), (["*", "*.parts.*"], 1)])
def test_a_watched_model_is_built_once(watch, depth):
    text = '[{"parts": [{}, {}]}, {"parts": [{}]}]'
    result, events = feed([text], list[Ticket], watch=watch)
    tickets = [*result.value, *result.value[0].parts, *result.value[1].parts]
    items = [item for item in standing(events, sp.Item) if len(item.path) == depth]
    assert items
    assert all(any(item.value is ticket for ticket in tickets) for item in items)
    assert result.parsed == json.loads(text)


def test_deltas_come_as_the_string_grows_under_the_schemas_spelling():
    parser = sp.Parser(Order, watch="customer_note")
    assert list(parser.feed('{"customerNote": "a\\"')) == [sp.Delta(("customer_note",), 'a"')]
    assert list(parser.feed("\\ud83d")) == []
    assert list(parser.feed("\\ude00")) == [sp.Delta(("customer_note",), "😀")]


@pytest.mark.parametrize(
    "text",
    [
        '{"order": {"lines": [{"sku": "a", "qty": 1}]}}',
        '{"lines": "[{\\"sku\\": \\"a\\", \\"qty\\": 1}]"}',
        '{"lines": {"sku": "a", "qty": 1}}',
        '{"lines": [{"sku": "z", "qty": 9}]}</think>{"lines": [{"sku": "a", "qty": 1}]}',
        '```\n{"lines": [{"sku": "a", "qty": 1}]}\n```\nNot {"lines": [{"sku": "z", "qty": 9}]}',
        '{"lines": [{"sku": "a", "qty": 1}], "lines": [{"sku": "a", "qty": 1}]}',
    ],
)
def test_the_items_that_stand_are_those_of_the_result(text):
    result, events = feed(cut(text, 2), Order, watch="lines.*")
    assert [item.value for item in standing(events, sp.Item)] == result.value.lines
    assert result.value.lines == [Line(sku="a", qty=1)]


@pytest.mark.parametrize(
    "text",
    [
        '{"a": "HIGH", "b": 2}',
        '{"a": "high", "b": "2", "c": null}',
        '{"a": "high", "b": 2} {"x": ?}',
    ],
)
def test_coercing_one_member_restarts_nothing(text):
    properties = {"a": {"enum": ["high"]}, "b": {"type": "integer"}, "c": {"type": "string"}}
    _, events = feed(text, {"type": "object", "properties": properties}, watch="*")
    assert [(e.path, e.parsed) for e in events if isinstance(e, sp.Item)] == [
        (("a",), "high"),
        (("b",), 2),
    ]
    assert [event.text for event in events if isinstance(event, sp.Delta)] == ["high"]
    assert not any(isinstance(event, sp.Restart) for event in events)


@pytest.mark.parametrize("key", ["value", "lines"])
def test_items_stream_through_a_wrapper(key):
    parser = sp.Parser(list[Line], watch=["*", "*.sku"])
    assert list(parser.feed(f'{{"{key}": [{{"sku": "a')) == [sp.Delta((0, "sku"), "a")]
    *_, item = parser.feed('", "qty": "1"}')
    assert (item.path, item.value) == ((0,), Line(sku="a", qty=1))
    assert [type(event) for event in parser.feed("]}")] == [sp.Candidate]
    assert parser.result().value[0] is item.value


def test_items_are_taken_back_if_the_wrapper_proves_to_be_none():
    result, events = feed(cut('{"value": [1, 2], "unless": [3]}', 3), list[int], watch="*")
    assert not result.valid
    assert standing(events, sp.Item) == []


def test_matching_on_a_value_passes_over_an_invalid_item():
    seen = []
    for event in feed(['["x", 2]'], list[int], watch="*")[1]:
        match event:
            case sp.Item(value=number):
                seen.append(number)
            case sp.Item():
                with pytest.raises(sp.ParseError):
                    event.value  # noqa: B018
    assert seen == [2]


def test_events_work_with_match():
    seen = []
    for event in feed(['<think>hm</think>Hi {"a.b": "x"}'], watch=[("a.b",)])[1]:
        match event:
            case sp.Text(text) | sp.Reasoning(text) | sp.Delta(_, text):
                seen.append(text)
            case sp.Item(path, valid=True) | sp.Candidate(path, parsed={"a.b": "x"}):
                seen.append(path)
    assert seen == ["hm", "Hi ", "x", ("a.b",), 0]


@pytest.mark.parametrize("watch", ["line.*", "lines.*.price", "lines[0]", "", ["customer_note.x"]])
def test_a_path_that_cannot_match_is_a_schema_error(watch):
    with pytest.raises(sp.SchemaError, match="Cannot watch"):
        sp.Parser(Order, watch=watch)


answers = st.fixed_dictionaries(
    {"name": strings | st.integers(), "items": st.lists(values, max_size=3)}
)
parts = st.one_of(
    answers.map(json.dumps),
    answers.map(lambda answer: f"\n```json\n{json.dumps(answer)}\n```\n"),
    answers.map(lambda answer: json.dumps({"result": answer})),
    st.sampled_from(["</think>", "\n", '{"name": "cut', '{"name": "x", ?}']),
    soup,
)
ANSWER = {
    "type": "object",
    "properties": {"name": {"type": "string"}, "items": {"type": "array"}},
    "required": ["name", "items"],
}


@given(st.lists(parts, max_size=3), cuts, st.sampled_from(["only", "first", "last"]))
def test_what_stands_after_the_last_restart_is_the_result(pieces, positions, pick):
    chunks = split("".join(pieces), positions)
    result, events = feed(chunks, ANSWER, watch=["name", "items.*"], pick=pick)
    if result.valid:
        deltas = [delta.text for delta in standing(events, sp.Delta) if delta.path == ("name",)]
        assert "".join(deltas) == result.parsed["name"]
        items = [item.parsed for item in standing(events, sp.Item) if item.path != ("name",)]
        assert items == result.parsed["items"]


@given(prose, objects, prose, cuts, st.sampled_from(["{}", "```json\n{}\n```"]))
def test_no_prose_is_lost(before, value, after, positions, frame):
    _, events = feed(split(f"{before}{frame.format(json.dumps(value))}\n{after}", positions))
    assert "".join(e.text for e in events if isinstance(e, sp.Text)) == f"{before}\n{after}"


@pytest.mark.parametrize(
    "text", ['{"Answer": "draft", "answer": "real"}', '{"answer": "real", "Answer": "draft"}']
)
def test_a_key_that_only_resembles_the_watched_one_is_withdrawn(text):
    _, events = feed(text, {"answer": {"type": "string"}}, watch="answer")
    restart = events.index(sp.Restart("coercion"))
    assert [e.text for e in events[restart:] if isinstance(e, sp.Delta)] == ["real"]


def test_a_json_path_is_not_watched_in_vain():
    with pytest.raises(sp.SchemaError, match=r"items\.\*"):
        sp.Parser(watch="$.items")
    _, events = feed('{"$": 1}', watch=[("$",)])
    assert events[0].path == ("$",)


def test_a_watched_number_never_takes_anothers_spelling():
    _, events = feed('{"a": [1.50], "a": [1.50], "b": 7}', {"b": {"type": "string"}}, watch="b")
    assert [event.parsed for event in events if isinstance(event, sp.Item)] == ["7"]


def test_the_members_of_a_lone_item_are_not_reported_as_items():
    _, events = feed('{"a": 1}', list[dict[str, int]], watch="*")
    assert [(e.path, e.value) for e in events if isinstance(e, sp.Item)] == [((0,), {"a": 1})]


def test_an_item_matches_by_path_and_call_id():
    match sp.Parser(watch="a").feed('{"a": 1}')[0]:
        case sp.Item(path, call_id):
            assert (path, call_id) == (("a",), None)
        case other:
            pytest.fail(repr(other))
