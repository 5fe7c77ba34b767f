"""The requests that exports make, the notes that they carry, and what they refuse."""

import datetime
import json
import re
from types import SimpleNamespace
from typing import Any

import ollama
import pytest
from anthropic.types import OutputConfigParam, ToolParam
from google.genai import types as gemini
from openai.types.chat import ChatCompletionFunctionToolParam
from openai.types.responses import FunctionToolParam, ResponseTextConfigParam
from openai.types.shared_params import ResponseFormatJSONSchema
from pydantic import BaseModel, Field, TypeAdapter

import streamparse as sp
from streamparse.providers.registry import PROVIDERS
from streamparse.providers.requests import tool_definitions


class Stop(BaseModel):
    city: str = Field(min_length=2, description="Where to stay.")
    nights: int = Field(1, ge=1)


class Trip(BaseModel):
    start: datetime.date
    first: Stop
    last: Stop | None = None


class Folder(BaseModel):
    inside: list["Folder"]


def record(**fields):
    return {"type": "object", "properties": fields}


def tool(parameters, name="plan"):
    return SimpleNamespace(name=name, description="Plan a trip", parameters=parameters)


def for_openai(schema):
    return sp.response_format(schema, "openai")["response_format"]["json_schema"]["schema"]


def for_anthropic(schema):
    return sp.response_format(schema, "anthropic")["output_config"]["format"]["schema"]


PLAN = tool(Trip.model_json_schema())
TEXT = {"type": "string"}


@pytest.mark.parametrize(
    ("provider", "argument", "sdk_format", "sdk_tool"),
    [
        ("openai", "response_format", ResponseFormatJSONSchema, ChatCompletionFunctionToolParam),
        ("openai-responses", "text", ResponseTextConfigParam, FunctionToolParam),
        ("anthropic", "output_config", OutputConfigParam, ToolParam),
        ("gemini", "config", gemini.GenerateContentConfig, gemini.Tool),
    ],
)
def test_the_sdks_types_take_every_key(provider, argument, sdk_format, sdk_tool):
    arguments = sp.response_format(Trip, provider)
    [definition] = tool_definitions([PLAN], provider)
    assert list(arguments) == [argument]
    for sdk_type, sent in ((sdk_format, arguments[argument]), (sdk_tool, definition)):
        kept = TypeAdapter(sdk_type).validate_python(sent)
        assert set(sent) == (set(kept) if isinstance(kept, dict) else kept.model_fields_set)


def test_bedrock_takes_the_schema_as_a_string():
    sent = sp.response_format(Trip, "bedrock")["outputConfig"]["textFormat"]["structure"]
    assert sent["jsonSchema"]["name"] == "Trip"
    assert json.loads(sent["jsonSchema"]["schema"])["required"] == ["start", "first"]


def test_nested_shapes_survive_the_ollama_sdk():
    [definition] = tool_definitions([PLAN], "ollama")
    kept = ollama.Tool.model_validate(definition).function.parameters.properties
    assert kept["last"].type == ["object", "null"]
    assert '"nights"?: integer (default 1; at least 1)' in kept["first"].description


def test_constraints_move_into_descriptions_and_are_still_enforced():
    stop = for_anthropic(Trip)["$defs"]["Stop"]["properties"]
    assert stop["city"] == {"type": "string", "description": "Where to stay; 2 or more characters"}
    assert stop["nights"] == {"type": "integer", "description": "default 1; at least 1"}
    assert [e.path for e in sp.parse('{"city": "Oslo", "nights": 0}', Stop).errors] == [("nights",)]


def test_a_list_is_wrapped_and_null_is_dropped_again():
    assert for_openai(list[Stop])["required"] == ["value"]
    reply = '{"value": [{"city": "Oslo", "nights": null}]}'
    assert sp.loads(reply, list[Stop]) == [Stop(city="Oslo")]


def test_the_wrapper_key_is_none_of_the_fields():
    assert for_openai({"type": "array", "items": record(Value=TEXT)})["required"] == ["result"]


def test_keys_declared_under_a_condition_can_be_written():
    condition = {"if": record(kind={"const": "a"}), "then": record(note=TEXT)}
    assert list(for_anthropic(record(kind=TEXT) | condition)["properties"]) == ["kind", "note"]


def test_a_choice_of_required_keys_leaves_the_root_an_object():
    exported = for_anthropic(record(a=TEXT, b=TEXT) | {"anyOf": [{"required": [k]} for k in "ab"]})
    assert list(exported["properties"]) == ["a", "b"]
    assert exported["description"].startswith("must fit one of")


def test_gemini_gets_its_cycle_through_an_optional_field():
    folder = sp.response_format(Folder, "gemini")["config"]["response_json_schema"]
    assert folder["required"] == []
    assert folder["properties"]["inside"]["description"] == "required"


def test_tools_have_no_definitions_unless_they_recur():
    assert "$ref" not in json.dumps(tool_definitions([PLAN], "openai"))
    [recursive] = tool_definitions([tool(Folder.model_json_schema())], "openai")
    assert list(recursive["function"]["parameters"]["$defs"]) == ["Folder"]


@pytest.mark.parametrize("parameters", [{}, {"type": "object"}, record()])
def test_a_tool_may_have_no_parameters(parameters):
    [definition] = tool_definitions([tool(parameters)], "openai-responses")
    assert definition["parameters"] == record() | {"required": [], "additionalProperties": False}


def test_a_tool_that_is_not_strict_is_sent_as_it_is():
    counts = tool(record(counts={"type": "object"}))
    with pytest.raises(sp.SchemaError, match=r"Tool 'plan': .* at counts .* strict=False"):
        tool_definitions([counts], "anthropic", strict=True)
    [definition] = tool_definitions([counts], "anthropic", strict=False)
    assert (definition["input_schema"], definition["strict"]) == (counts.parameters, False)


def strictness(tools, provider="anthropic"):
    return [definition["strict"] for definition in tool_definitions(tools, provider)]


def test_by_default_each_tool_is_strict_if_it_can_be():
    free, open_ = record(counts={"type": "object"}), record(a=TEXT) | {"additionalProperties": True}
    assert strictness([tool(free), PLAN, tool(open_)]) == [False, True, False]
    assert strictness([tool({}, f"t{n}") for n in range(22)]) == [True] * 20 + [False] * 2


def test_bedrock_is_told_of_strictness_only_where_it_holds():
    for strict, flags in ((None, [True, "absent"]), (False, ["absent"] * 2)):
        tools = tool_definitions([PLAN, tool(record(a={}))], "bedrock", strict=strict)
        assert [each["toolSpec"].get("strict", "absent") for each in tools] == flags


UNION = {
    "oneOf": [
        record(kind={"const": "a"}, path=TEXT) | {"required": ["kind", "path"]},
        record(kind={"const": "b"}, url=TEXT) | {"required": ["kind"]},
    ]
}


def test_a_union_of_parameters_is_one_object_and_is_never_wrapped():
    [definition] = tool_definitions([tool(UNION)], "openai-responses")
    sent = definition["parameters"]
    assert (list(sent["properties"]), sent["required"]) == (["kind", "path", "url"], ["kind"])
    assert (len(sent["properties"]["kind"]["anyOf"]), definition["strict"]) == (2, False)
    with pytest.raises(sp.SchemaError, match="A union at the root"):
        tool_definitions([tool(UNION)], "openai", strict=True)


@pytest.mark.parametrize("provider", [provider.name for provider in PROVIDERS])
def test_by_default_no_tool_stops_the_others_from_being_offered(provider):
    impossible = record(a=False) | {"required": ["a"]}
    endless = record(next={"$ref": "#"}) | {"required": ["next"]}
    schemas = [UNION, impossible, endless, Folder.model_json_schema(), record(**{"$top": TEXT})]
    tools = [tool(schema, f"t/{n}") for n, schema in enumerate(schemas)]
    aliases = {each.name: each.name.replace("/", "_") for each in tools}
    sent = json.dumps(tool_definitions(tools, provider, aliases=aliases))
    separator = "/" if provider == "ollama" else "_"
    assert all(f'"t{separator}{n}"' in sent for n in range(len(tools)))
    assert all(f'"{name}"' in sent for name in ("url", "next", "inside", "$top"))


def test_a_forbidden_parameter_name_is_respelt_and_read_back():
    parameters = record(**{"max-results": {"type": "integer"}}) | {"required": ["max-results"]}
    [group] = tool_definitions([tool(parameters)], "gemini")
    sent = group["function_declarations"][0]["parameters_json_schema"]
    assert list(sent["properties"]) == sent["required"] == ["max_results"]
    function = sp.define_function("plan", "", parameters)
    assert function.parse({"max_results": 3}).value == {"max-results": 3}


def nested(levels):
    return record(a=nested(levels - 1)) if levels else TEXT


def doubling(levels):
    references = [{"$ref": f"#/$defs/d{level + 1}"} for level in range(levels)]
    twice = {f"d{level}": record(a=down, b=down) for level, down in enumerate(references)}
    return {"$ref": "#/$defs/d0", "$defs": twice | {f"d{levels}": TEXT}}


MANY_OPTIONAL = record(**{f"f{n}": TEXT for n in range(25)})


@pytest.mark.parametrize(
    ("schema", "provider", "message"),
    [
        (dict[str, int], "openai", "An object with free keys at the root"),
        (list[dict[str, int]], "bedrock", "An object with free keys at *"),
        (record(a=record(b={})), "anthropic", "A value of any type at a.b"),
        (list[Any], "openai", "An item of any type at *"),
        (record(a={"enum": [[1]]}), "openai", "An enum that holds an array at a"),
        (Folder, "anthropic", "Recursion at inside.*"),
        ({"type": "array", "items": {"$ref": "#"}}, "gemini", "Recursion at Node"),
        (False, "ollama", "No value can satisfy"),
        (nested(11), "openai", "11 levels of nesting are more than the 10"),
        (doubling(12), "openai", "12 levels of nesting"),
        (doubling(40), "ollama", "So large a schema"),
        (record(a={"enum": list(range(1001))}), "openai", "1001 enum values"),
        (record(a={"enum": [f"{n:60}" for n in range(251)]}), "openai", "15060 characters in one"),
        (MANY_OPTIONAL, "anthropic", "25 optional fields"),
    ],
)
def test_what_cannot_be_expressed_is_refused_by_place(schema, provider, message):
    with pytest.raises(sp.SchemaError, match=re.escape(message)):
        sp.response_format(schema, provider)


def test_limits_can_be_waived():
    arguments = sp.response_format(MANY_OPTIONAL, "anthropic", check_limits=False)
    assert len(arguments["output_config"]["format"]["schema"]["properties"]) == 25


@pytest.mark.parametrize(
    ("tools", "provider", "message"),
    [
        ([tool({}, "a.b")], "openai", "Tool 'a.b': openai needs a name"),
        ([tool({}, "1st")], "gemini", "Tool '1st': gemini needs a name"),
        ([tool(record(**{"a b": TEXT}))], "anthropic", "not 'a b'"),
        ([tool({}, f"t{n}") for n in range(21)], "anthropic", "21 schemas"),
        ([tool(record(a=TEXT, b=TEXT), f"t{n}") for n in range(13)], "anthropic", "26 optional"),
    ],
)
def test_tools_that_a_provider_would_reject_are_refused(tools, provider, message):
    with pytest.raises(sp.SchemaError, match=re.escape(message)):
        tool_definitions(tools, provider, strict=True)


@pytest.mark.parametrize(("provider", "message"), [("gpt", "are openai, "), ("mcp", "no response")])
def test_the_provider_must_have_a_response_format(provider, message):
    with pytest.raises(ValueError, match=message):
        sp.response_format(Trip, provider)
