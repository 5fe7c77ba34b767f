"""Which part of a provider's reply is the answer, and what the reply cost."""

import json
import pickle

import pytest
from loopback import ALL_PROVIDERS, Call, Loopback, Reply, user_message
from pydantic import BaseModel
from wire import FORMATS, MODEL, Verbatim, invoked

import streamparse as sp


class Tides(BaseModel):
    port: str
    heights: list[float]


VALUE = {"port": "Brest", "heights": [1.5, 6.25]}
TEXT = json.dumps(VALUE)
OTHER = json.dumps({"port": "Kiel", "heights": [0.25]})
FORCED = Call("Tides", VALUE)
each_sdk = pytest.mark.parametrize("provider", ALL_PROVIDERS)
each_format = pytest.mark.parametrize("provider", FORMATS)


def fetched(provider, reply, stream=False):
    with Loopback(reply) as server:
        response = server.ask(provider)([user_message(provider, "Tides?")], stream=stream)
        return list(response) if stream else response


def chunks(*args, provider="openai", **kwargs):
    return FORMATS[provider](Reply(*args, **kwargs))[0]


def standing_items(events):
    items = []
    for event in events:
        if isinstance(event, sp.Restart):
            items = []
        elif isinstance(event, sp.Item):
            items.append(event.value)
    return items


@each_sdk
@pytest.mark.parametrize("stream", [True, False])
def test_usage_and_text(provider, stream):
    result = sp.stream(fetched(provider, Reply(TEXT, usage=(11, 7)), stream)).result()
    assert (result.text, result.usage.input_tokens, result.usage.output_tokens) == (TEXT, 11, 7)
    assert 11 in json.loads(json.dumps(result.usage.raw)).values()
    assert pickle.loads(pickle.dumps(result)).usage == result.usage


@pytest.mark.parametrize("provider", [name for name in FORMATS if name != "anthropic"])
def test_no_usage(provider):
    assert sp.stream(chunks(TEXT, provider=provider)).result().usage is None


USAGES = {
    "openai": {"prompt_tokens": 10, "completion_tokens": 2, "total_tokens": 15},
    "anthropic": {"input_tokens": 1, "cache_read_input_tokens": 9, "output_tokens": 5},
    "gemini": {"promptTokenCount": 10, "candidatesTokenCount": 2, "thoughtsTokenCount": 3},
    "gemini-interactions": {"total_input_tokens": 10, "total_thought_tokens": 5},
    "bedrock": {"inputTokens": 1, "cacheWriteInputTokens": 9, "outputTokens": 5},
    "cohere": {"billed_units": {"input_tokens": 10.0, "output_tokens": 5.0}},
}


@pytest.mark.parametrize(("provider", "raw"), USAGES.items(), ids=USAGES)
def test_usage_counts_cached_tokens_and_reasoning(provider, raw):
    key = "usageMetadata" if provider == "gemini" else "usage"
    assert sp.parse(FORMATS[provider](Reply(TEXT))[1] | {key: raw}).usage == sp.Usage(10, 5, raw)


@each_sdk
def test_a_forced_call_is_the_answer(provider):
    reply = Reply("I will use the tool.", "Hm.", [FORCED], usage=(11, 7))
    result = sp.parse(fetched(provider, reply), Tides)
    assert (result.value, result.usage.output_tokens) == (Tides(**VALUE), 7)
    assert json.loads(result.text[slice(*result.span)]) == VALUE
    streamed = fetched(provider, reply, stream=True)
    events = sp.stream(streamed, Tides, watch="heights.*")
    assert standing_items(events) == VALUE["heights"]
    assert (events.result().value, events.calls()[0].name) == (Tides(**VALUE), "Tides")
    partials = list(sp.stream(streamed, Tides).partials())
    assert partials[-1] == VALUE
    assert {"port": "Br"} in partials or provider in ("gemini", "ollama")


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        (Reply(OTHER, calls=[FORCED]), OTHER),
        (Reply('Given {"unit": "m"}, see [1].', calls=[FORCED]), TEXT),
        (Reply('{"port": 29}', calls=[FORCED]), "required"),
        (Reply(calls=[Call("f", "{port: 'Brest', heights: ['1.5', 6.25],}")]), TEXT),
        (Reply(calls=[Call("f", "{}" + TEXT)]), TEXT),
        (Reply(calls=[Call("f", "")]), "required"),
        (Reply(calls=[Call("f", TEXT + " and more")]), "syntax"),
        (Reply(calls=[Call("f", TEXT[:-2])], finish="length"), "truncated"),
        (Reply(calls=[Call("f", "")], finish="length"), "truncated"),
        (Reply(calls=[FORCED], finish="filtered"), "refused"),
        (Reply(calls=[FORCED, Call("Tides", OTHER)]), "ambiguous"),
    ],
)
def test_a_forced_call_beside_other_things(reply, outcome):
    streamed, whole = FORMATS["openai"](reply)
    events = sp.stream(streamed, Tides, watch="heights.*")
    items = standing_items(events)
    for result in (events.result(), sp.parse(whole, Tides)):
        if outcome.startswith("{"):
            assert (result.parsed, result.errors) == (json.loads(outcome), [])
            assert items == result.value.heights
        else:
            assert outcome in [error.code for error in result.errors]


def test_a_value_in_the_text_after_a_forced_call_outranks_it():
    streamed = chunks(calls=[FORCED])[:-2] + chunks(OTHER)
    events = sp.stream(streamed, Tides, watch="heights.*")
    assert (standing_items(events), events.result().value.port) == ([0.25], "Kiel")
    assert list(sp.stream(streamed, Tides).partials())[-1] == json.loads(OTHER)


def test_a_call_is_no_answer_without_a_schema_or_with_tools():
    tides = sp.define_function("Tides", "", Tides)
    assert sp.stream(chunks(calls=[FORCED])).result().errors[0].code == "no_json"
    assert not sp.stream(chunks(calls=[FORCED]), Tides, tools=[tides]).result().valid


def test_a_forced_call_that_was_left_is_not_valid():
    with sp.stream(chunks(calls=[FORCED]), Tides, watch="heights") as events:
        assert isinstance(next(events), sp.Item)
    assert events.result().errors[0].code == "truncated"


@each_format
@pytest.mark.parametrize("thought", [TEXT, f"\n```json\n{TEXT}\n```\n"])
def test_a_reasoning_field_that_is_one_value_counts(provider, thought):
    events = sp.stream(chunks("", thought, provider=provider), Tides, watch="heights.*")
    assert (standing_items(events), events.result().value) == (VALUE["heights"], Tides(**VALUE))


@pytest.mark.parametrize(
    "reply",
    [
        Reply("", f"Perhaps {TEXT}"),
        Reply("", f"{TEXT}\nNo, wait."),
        Reply("", TEXT + TEXT),
        Reply("", TEXT[:-1]),
        Reply("", TEXT, finish="length"),
        Reply("I cannot tell.", TEXT),
        Reply("", TEXT, [Call("search", {"query": "tides"})]),
    ],
)
def test_any_other_reasoning_does_not(reply):
    assert not sp.parse(FORMATS["openai"](reply)[1], Tides).valid


def test_a_bare_call_in_the_reasoning_field_does_not_run():
    thought = json.dumps({"name": "Tides", "arguments": VALUE})
    assert (
        sp.stream(chunks("", thought), tools=[sp.define_function("Tides", "", Tides)]).calls() == []
    )


MESSAGES = {
    "openai": lambda response: response.choices[0].message,
    "openai-responses": lambda response: response.output[-1],
    "anthropic": lambda response: response.to_param(),
    "gemini": lambda response: response.candidates[0].content,
    "ollama": lambda response: response.message,
    "gemini-interactions": lambda response: response.steps[-1],
    "bedrock": lambda response: response["output"]["message"],
}


@each_sdk
def test_a_message_is_read_as_its_response_is(provider):
    message = MESSAGES[provider](fetched(provider, Reply(TEXT, OTHER)))
    result = sp.parse(message, Tides)
    assert (result.value, result.finish_reason) == (Tides(**VALUE), None)
    assert sp.parse(message, Tides, finish_reason="content_filter").errors[0].code == "refused"


@pytest.mark.parametrize("provider", ["openai", "anthropic", "gemini", "ollama", "bedrock"])
def test_the_calls_in_a_message(provider):
    response = fetched(provider, Reply("Looking.", "Hm.", [FORCED]))
    message = MESSAGES[provider](response)
    assert sp.parse(message, Tides).value == Tides(**VALUE)
    assert sp.turn(message) == sp.turn(response)


def test_a_message_does_not_show_that_the_model_finished():
    assert not sp.parse({"role": "assistant", "content": TEXT[:-1]}).valid


def invoke(events):
    with Loopback(Verbatim(invoked(events))) as server:
        client = server.client("bedrock")
        return list(client.invoke_model_with_response_stream(modelId=MODEL, body="{}")["body"])


@pytest.mark.parametrize("provider", ["anthropic", "bedrock", "openai"])
def test_a_models_own_chunks_through_bedrock(provider):
    events = chunks(TEXT, "Hm.", [Call("moon", {"full": True})], provider=provider, usage=(11, 7))
    direct = sp.stream(events)
    metrics = {"amazon-bedrock-invocationMetrics": {"inputTokenCount": 11}}
    stream = sp.stream(invoke([*events[:-1], events[-1] | metrics]))
    assert (stream.result().value, stream.result().usage.input_tokens) == (VALUE, 11)
    assert (stream.calls(), stream.turn()) == (direct.calls(), direct.turn())


@pytest.mark.parametrize(
    ("last", "words"),
    [({"throttlingException": {"message": "Slow"}}, "Slow"), ({"chunk": {"bytes": b"{"}}, "JSON")],
)
def test_a_failure_through_bedrock(last, words):
    result = sp.stream([*invoke(chunks(TEXT, provider="anthropic")[:-2]), last]).result()
    assert (result.finish_reason, words in result.errors[0]) == ("error", True)


@pytest.mark.parametrize(
    ("text", "reason", "codes"),
    [
        ("12", "stop_sequence", ["truncated"]),  # the stop string may be the dot of 12.5
        ("12", "end_turn", []),
        ("[12]", "stop_sequence", []),
        ("true", "stop_sequence", []),
    ],
)
def test_a_stop_sequence_may_have_cut_a_bare_number(text, reason, codes):
    message = {"type": "message", "content": [{"type": "text", "text": text}]}
    assert [error.code for error in sp.parse({**message, "stop_reason": reason}).errors] == codes
