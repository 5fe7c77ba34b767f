"""Arguments of an unusual or a wrong kind work or fail alike, compiled or not."""

import enum

import pydantic
import pytest
from driving import codes, parse_every_way

import streamparse as sp

Word = enum.Enum("Word", {"LAST": "last", "ERROR": "error", "A": "a"}, type=str)


@pytest.mark.parametrize("kind", [bytearray, memoryview])
def test_any_kind_of_bytes_is_read(kind):
    data = '{"a": "é"}'.encode()
    parser = sp.Parser()
    parser.feed(kind(data[:8]))
    parser.feed(kind(data[8:]))
    assert [parser.result()] == sp.parse_all(kind(data)) == [sp.parse(data)]


def test_a_string_enum_stands_for_its_value():
    assert sp.loads('{"a": 1} {"a": 2}', pick=Word.LAST) == {"a": 2}
    rules = {"a": {"type": "integer"}}
    assert codes(sp.parse('{"a": 1, "b": 2}', rules, extra=Word.ERROR).errors) == ["extra"]
    assert sp.Parser(rules, watch=[(Word.A,)]).feed('{"a": 1}')[0].path == ("a",)


def test_keep_text_is_any_truth_value():
    events = sp.stream(["[1]"], keep_text=1)
    assert events.result() and events.text == "[1]"


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: sp.parse("", repair=None), "repair must be True or False"),
        (lambda: sp.parse("", coerce="no"), "coerce must be True or False"),
        (lambda: sp.parse("", in_reasoning="false"), "in_reasoning must be True or False"),
        (lambda: sp.Limits(size=1e6), "int.*float"),
        (lambda: sp.Parser().feed({"choices": []}), "not dict; stream and parse"),
        (lambda: sp.parse_all(None), "Expected text or UTF-8 bytes"),
    ],
)
def test_a_wrong_kind_is_named(call, words):
    with pytest.raises(TypeError, match=words):
        call()


def test_extract_points_an_asynchronous_ask_to_aextract():
    async def ask(messages):
        yield "[1]"

    with pytest.raises(TypeError, match="use aextract"):
        sp.extract(ask, "Count.", list[int])


def test_a_class_as_a_tool_is_not_described_by_its_base():
    class Bare(pydantic.BaseModel):
        city: str

    class Described(Bare):
        """Look up a city."""

    assert [tool.description for tool in sp.Toolbox([Bare, Described])] == ["", "Look up a city."]


def test_an_item_matches_by_path_and_call_id():
    match sp.Parser(watch="a").feed('{"a": 1}')[0]:
        case sp.Item(path, call_id):
            assert (path, call_id) == (("a",), None)
        case other:
            pytest.fail(repr(other))


@pytest.mark.parametrize("text", ["[1e999]", "[1, 1e999] ", "[007]"])
def test_a_closed_list_with_a_bad_number_is_not_called_cut_off(text):
    assert codes(parse_every_way(text).errors) == ["syntax"]


def test_a_torn_row_says_where_once(tmp_path):
    log = tmp_path / "log.jsonl"
    log.write_text('{"reply": "[1]"}\n{"rep')
    assert list(sp.read_transcript(log, "reply"))[1].reason.endswith("starting at column 2")


def test_one_tool_outside_a_list_is_named_as_the_mistake():
    with pytest.raises(TypeError, match="as a list"):
        sp.Toolbox(sp.define_function("ping", "Ping", {"host": {"type": "string"}}))


def test_calls_in_place_of_outcomes_are_named_as_the_mistake():
    box = sp.Toolbox([sp.define_function("ping", "Ping", {"host": {"type": "string"}})])
    calls = sp.parse_calls('{"name": "ping", "arguments": {}}', box)
    with pytest.raises(TypeError, match="run_all"):
        sp.tool_messages(calls, "openai")


def test_sse_takes_a_whole_body():
    assert list(sp.sse(b'data: {"a": 1}\n\n')) == [{"a": 1}]


def test_an_instance_as_the_schema_is_named_as_the_mistake():
    with pytest.raises(sp.SchemaError, match="not an instance"):
        sp.parse("{}", sp.Limits())
