"""Arguments of an unusual or a wrong kind work or fail alike, compiled or not."""

import enum
import io
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pydantic
import pytest
from driving import codes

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


class Note(pydantic.BaseModel):
    text: str


class Response(pydantic.BaseModel):
    done: bool = True
    response: str = "[1]"


def never_asked(messages):
    pytest.fail("a request was made")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: sp.extract(never_asked, "Hi", attempts=None), "attempts must be an int, not None"),
        (lambda: sp.extract(never_asked, "Hi", attempts=2.5), "attempts must be an int, not float"),
        (lambda: sp.extract(never_asked, b"Hi"), "messages must be a str or a list, not bytes"),
        (lambda: sp.extract("Hi", never_asked), "ask must be a function.*not str"),
        (lambda: sp.aextract(None, "Hi").send(None), "ask must be a function.*not None"),
        (lambda: sp.instructions(Note, None), "examples must be a list.*not None"),
        (lambda: sp.instructions(str, Note(text="a")), "examples must be a list.*not Note"),
        (lambda: sp.response_format("openai", {}), "provider must be a name, not dict.*gemini"),
        (lambda: sp.read_transcript("log", ["a", "b"]), "field must be one dotted path.*not list"),
        (lambda: sp.read_transcript("log", rows=0), "rows must be one dotted path.*not int"),
        (lambda: sp.read_transcript("log", finish_field=True), "finish_field must be"),
        (lambda: sp.read_transcript(io.BytesIO()), "path must be the name of a file, not BytesIO"),
        (lambda: sp.read_transcript(99), "path must be the name of a file, not int"),
        (lambda: sp.parse_many(Path("log")), "texts must be replies.*read_transcript"),
        (lambda: sp.parse_many(Response()), "not one Response; use parse"),
        (lambda: sp.parse_many([], None, 4), "executor must be an instance.*not 4"),
        (lambda: sp.parse_many([], None, ThreadPoolExecutor), "executor must be an instance"),
        (lambda: sp.parse_many([], batch_size=None), "batch_size must be an int, not None"),
        (lambda: sp.parse_many([], ahead="2"), "ahead must be an int, not str"),
        (lambda: next(sp.parse_many([("[1]", "stop", 3)])), "Expected text.*tuple"),
        (lambda: sp.Report(sp.parse("[1]")), "results must be a list of Results, not Result"),
        (lambda: sp.Report(["[1]"]), "counts Results, not str"),
        (lambda: sp.sse(None), "sse takes a body's chunks.*not None"),
        (lambda: sp.asse([b""]), "not list; sse takes ordinary ones"),
        (lambda: sp.sse(b"", max_event_bytes=None), "max_event_bytes must be an int, not None"),
        (lambda: sp.Toolbox(None), "as a list.*not as None"),
        (lambda: sp.Toolbox({"ask": never_asked}), "as a list.*not as dict"),
        (lambda: sp.Toolbox([]).run_all(None), "calls must be a list of ToolCalls, not None"),
        (lambda: sp.Toolbox([]).definitions(["openai"]), "provider must be a name, not list"),
        (lambda: sp.tool_messages(None, "openai"), "takes a list of outcomes"),
        (lambda: sp.tool_messages([], None), "provider must be a name, not None"),
    ],
)
def test_a_wrong_argument_is_named_at_once(call, words):
    with pytest.raises(TypeError, match=words):
        call()


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda: sp.extract(never_asked, "Hi", attempts=0), "attempts"),
        (lambda: sp.parse_many([], batch_size=0), "batch_size"),
        (lambda: sp.sse(b"", max_event_bytes=0), "max_event_bytes"),
    ],
)
def test_a_count_is_at_least_one(call, name):
    with pytest.raises(ValueError, match=f"{name} must be at least 1, not 0"):
        call()


def test_an_example_with_no_json_form_is_named():
    with pytest.raises(sp.SchemaError, match=r"examples\[1\] cannot be written as JSON"):
        sp.instructions(Note, [Note(text="a"), {"text": object()}])


def test_strict_goes_into_the_request_as_a_bool():
    [definition] = sp.Toolbox([Note]).definitions("anthropic", strict=0)
    assert definition["strict"] is False


@pytest.mark.filterwarnings("error")
def test_extract_points_an_asynchronous_fallback_to_aextract():
    async def fallback(result):
        return []

    with pytest.raises(TypeError, match="fallback is asynchronous; use aextract"):
        sp.extract(lambda messages: "No.", "Count.", list[int], fallback=fallback)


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


def test_one_tool_outside_a_list_is_named_as_the_mistake():
    with pytest.raises(TypeError, match="as a list"):
        sp.Toolbox(sp.define_function("ping", "Ping", {"host": {"type": "string"}}))


def test_calls_in_place_of_outcomes_are_named_as_the_mistake():
    box = sp.Toolbox([sp.define_function("ping", "Ping", {"host": {"type": "string"}})])
    calls = sp.parse_calls('{"name": "ping", "arguments": {}}', box)
    with pytest.raises(TypeError, match="run_all"):
        sp.tool_messages(calls, "openai")


@pytest.mark.parametrize("kind", [bytes, bytearray, memoryview])
def test_sse_takes_a_whole_body(kind):
    assert list(sp.sse(kind(b'data: {"a": 1}\n\n'))) == [{"a": 1}]


def test_an_instance_as_the_schema_is_named_as_the_mistake():
    with pytest.raises(sp.SchemaError, match="not an instance"):
        sp.parse("{}", sp.Limits())
