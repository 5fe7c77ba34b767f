"""Parts of a reply that do not stand: commentary, a model that declined, and earlier rounds."""

import json

import pytest
from loopback import SIGNATURE, Call, Loopback, Reply, user_message
from wire import FORMATS, MODEL, Verbatim, tokens

import streamparse as sp

ASKED = [user_message("openai", "Tides?")]
streamed_or_whole = pytest.mark.parametrize("stream", [True, False], ids=["stream", "whole"])


def tide(port: str) -> float:
    """The height of the tide."""
    return 6.5


BOX = sp.Toolbox([tide])


def phased(*messages, is_late=False):
    """A response of these (phase, text) messages."""
    events, output = [], []
    for index, (phase, text) in enumerate(messages):
        own, whole = FORMATS["openai-responses"](Reply(text))
        output.append(whole["output"][0] | {"id": f"msg_{index}", "phase": phase})
        events += [e | {"output_index": index, "item_id": f"msg_{index}"} for e in own[1:-1]]
        opening = events[-len(own) + 2]
        opening["item"] = output[-1] | {"content": [], "phase": None if is_late else phase}
        events[-1]["item"] = output[-1]
    whole["output"] = output
    return Verbatim([own[0], *events, own[-1]], whole)


@streamed_or_whole
@pytest.mark.parametrize("phase", ["commentary", "a_new_phase"])
def test_commentary_is_reasoning_and_stays_in_the_turn(stream, phase):
    draft = '```json\n{"n": 1}\n```'
    with Loopback(phased((phase, draft), ("final_answer", '{"n": 2}'))) as server:
        events = sp.stream(server.ask("openai-responses")(ASKED, stream=stream))
        assert "".join(e.text for e in events if isinstance(e, sp.Reasoning)) == draft
    assert (events.result().value, events.result().text) == ({"n": 2}, '{"n": 2}')
    assert [item["phase"] for item in events.turn()] == [phase, "final_answer"]


@pytest.mark.parametrize("is_late", [False, True])
def test_commentary_is_never_the_answer(is_late):
    note, answer = ("commentary", '{"n": 1}'), ("final_answer", '{"n": 2}')
    assert not sp.stream(phased(note, is_late=is_late).events).result().valid
    for messages in ([note, answer], [answer, note]):
        assert sp.stream(phased(*messages, is_late=is_late).events).result().value == {"n": 2}


FALLBACK = {"type": "fallback", "from": {"model": "a"}, "to": {"model": "b"}}


def fallen_back(first, second):
    (before, declined), (after, whole) = (FORMATS["anthropic"](reply) for reply in (first, second))
    index = len(declined["content"])
    events = [
        event for event in before if not event["type"].startswith(("message_d", "message_sto"))
    ]
    events.append({"type": "content_block_start", "index": index, "content_block": FALLBACK})
    events.append({"type": "content_block_stop", "index": index})
    events += [e | {"index": e["index"] + index + 1} if "index" in e else e for e in after[1:]]
    events = json.loads(json.dumps(events))
    whole["content"] = [*declined["content"], FALLBACK, *whole["content"]]
    return Verbatim(events, whole)


def ask_beta(server, stream):
    create = server.client("anthropic").beta.messages.create
    return create(model=MODEL, messages=ASKED, max_tokens=100, stream=stream)


@streamed_or_whole
@pytest.mark.parametrize("arguments", ['{"port": "Kiel"}', '{"port": "Ki', ""])
def test_a_call_before_a_fallback_does_not_run(stream, arguments):
    first = Reply("Looking.", "Hm.", [Call("tide", arguments)])
    with Loopback(
        fallen_back(first, Reply("", "So.", [Call("tide", {"port": "Brest"})]))
    ) as server:
        events = sp.stream(ask_beta(server, stream), tools=BOX)
        reported = [event for event in events if isinstance(event, sp.ToolCall)]
    for calls in (events.calls(), [call for call in reported if call.valid]):
        assert [call.value for call in calls] == [{"port": "Brest"}]
    assert events.turn()[0]["content"] == [
        {"type": "text", "text": "Looking."},
        FALLBACK,
        {"type": "thinking", "thinking": "So.", "signature": SIGNATURE},
        {"type": "tool_use", "id": "call_0", "name": "tide", "input": {"port": "Brest"}},
    ]


@streamed_or_whole
@pytest.mark.parametrize(
    ("first", "second", "value", "restarts"),
    [
        ('{"port": "Ki', '{"port": "Brest"}', {"port": "Brest"}, True),
        ('{"port": "Kiel"}', '{"port": "Brest"}', {"port": "Brest"}, True),
        ('{"ports": ["Kiel", ', '{"ports": ["}"]}', {"ports": ["}"]}, True),
        ('{"port": "Ki', 'Sure! {"port": "Brest"}', {"port": "Brest"}, True),
        ('{"port": "Bre', 'st"}', {"port": "Brest"}, False),
        ('[{"n": 1}, ', '{"n": 2}]', [{"n": 1}, {"n": 2}], False),
        ('{"n": 1} I hope', " that helps.", {"n": 1}, False),
        ("12", ".5", 12.5, False),
        ("1", '{"n": 1}', {"n": 1}, True),
        ("Here it is: ", '{"n": 1}', {"n": 1}, False),
    ],
)
def test_the_next_model_starts_again_or_goes_on(stream, first, second, value, restarts):
    with Loopback(fallen_back(Reply(first), Reply(second))) as server:
        events = sp.stream(ask_beta(server, stream))
        assert (sp.Restart("fallback") in list(events)) == restarts
    assert events.result().value == value
    assert events.result().text == (second if restarts else first + second)


@pytest.mark.parametrize("first", ["4", "-4.", "```json\n4"])
def test_digits_from_two_models_make_no_number(first):
    result = sp.stream(fallen_back(Reply(first), Reply("42")).events).result()
    assert result.errors[0].code == "provider_error"


def test_a_fresh_start_streams():
    reply = fallen_back(Reply('{"port": "Kiel'), Reply('{"port": "Brest"}'))
    partials = list(sp.stream(reply.events).partials())
    assert {"port": "Br"} in partials and partials[-1] == {"port": "Brest"}


def test_a_forced_call_after_a_fallback():
    first, second = (Reply(calls=[Call("f", {"n": n})]) for n in (1, 2))
    result = sp.stream(fallen_back(first, second).events, {"n": {"type": "integer"}}).result()
    assert result.value == {"n": 2}


def test_a_written_call_before_a_fresh_start_does_not_run():
    first, second = (
        Reply(f'<function=tide>{{"port": "{p}"}}</function>') for p in ("Kiel", "Brest")
    )
    calls = sp.stream(fallen_back(first, second).events, tools=BOX).calls()
    assert [call.value for call in calls] == [{"port": "Brest"}]


def test_a_server_call_without_its_result_is_left_behind():
    searches = [
        {"type": "server_tool_use", "id": n, "name": "web_search", "input": {}} for n in "ab"
    ]
    found = {"type": "web_search_tool_result", "tool_use_id": "a", "content": []}
    whole = fallen_back(Reply(), Reply("Done.")).whole
    kept = [searches[0], found, *whole["content"]]
    whole["content"][:0] = [searches[0], found, searches[1]]
    assert sp.turn(whole)[0]["content"] == kept


FIRST_ROUND = Reply(
    'Asking about {"port": "Brest"}.', calls=[Call("tide", {"port": "Brest"})], usage=(10, 5)
)


def rounds(last, is_chat):
    pytest.importorskip("google.genai", minversion="2.33")  # older ones stop after the first round
    with Loopback(FIRST_ROUND, last) as server:
        client, config = server.client("gemini"), {"tools": [tide]}
        if is_chat:
            source = client.chats.create(model=MODEL, config=config).send_message_stream("Tides?")
        else:
            source = client.models.generate_content_stream(model=MODEL, contents="?", config=config)
        events = sp.stream(source, tools=BOX)
        reported = [event for event in events if isinstance(event, sp.ToolCall)]
    assert len(server.requests) == 2
    assert events.calls() == [] and [call.valid for call in reported] == [False]
    return events


@pytest.mark.parametrize("is_chat", [False, True])
def test_only_the_last_round_of_automatic_function_calling_counts(is_chat):
    events = rounds(Reply('{"height": 6.5}', usage=(20, 6)), is_chat)
    usage = events.result().usage
    assert (events.result().value, usage.input_tokens, usage.output_tokens) == (
        {"height": 6.5},
        30,
        11,
    )
    assert events.turn() == [{"role": "model", "parts": [{"text": '{"height": 6.5}'}]}]


@pytest.mark.parametrize("is_chat", [False, True])
def test_an_earlier_round_does_not_vouch_for_one_that_is_cut_off(is_chat):
    events = FORMATS["gemini"](Reply('{"heights": [6.5, 1.25]'))[0][:-1]
    result = rounds(Verbatim(events), is_chat).result()
    assert (result.finish_reason, result.errors[0].code) == ("length", "truncated")


def test_a_stop_on_every_chunk_of_one_response_loses_nothing():
    replies = [
        *map(Reply, tokens('{"n": 1}')),
        *[Reply(calls=[Call("tide", {"port": "Kiel"})])] * 2,
    ]
    events = sp.stream([FORMATS["gemini"](reply)[1] | {"responseId": "a"} for reply in replies])
    assert (events.result().value, len(events.calls())) == ({"n": 1}, 2)
