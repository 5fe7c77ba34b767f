"""The real SDK clients, synchronous and asynchronous, through the public interface."""

import asyncio
import gc
import json

import httpx
import pytest
from langchain_core.language_models import GenericFakeChatModel
from loopback import PATHS, PATIENCE, PROVIDERS, SIGNATURE, Call, Loopback, Reply, user_message

import streamparse as sp

VALUE = {"port": "Brést 🌊", "heights": [1.5, 6, 2.25, 5.75, 1.25, 6.5]}
ANSWER = Reply(f"Here it is:\n```json\n{json.dumps(VALUE, ensure_ascii=False)}\n```", "Hm, tides.")
CALLS = Reply("Looking.", "Hm, tides.", [Call("tide", VALUE), Call("moon", {})])
each_provider = pytest.mark.parametrize("provider", PROVIDERS)


class Seen:
    """What a program saw of one streamed reply."""

    def __init__(self):
        self.events = []
        self.result = self.calls = self.turn = None

    def joined(self, kind):
        return "".join(event.text for event in self.events if isinstance(event, kind))


def read_sync(server, provider, seen, leave_early):
    chunks = server.ask(provider)([user_message(provider, "Tides?")], stream=True)
    with sp.stream(chunks) as events:
        for event in events:
            seen.events.append(event)
            if leave_early:
                break
        else:
            seen.result, seen.calls, seen.turn = events.result(), events.calls(), events.turn()
    assert not leave_early or server.hung_up.wait(PATIENCE / 2)


async def read_async(server, provider, seen, leave_early):
    chunks = await server.aask(provider)([user_message(provider, "Tides?")], stream=True)
    async with sp.astream(chunks) as events:
        async for event in events:
            seen.events.append(event)
            if leave_early:
                break
        else:
            seen.result, seen.calls = await events.result(), await events.calls()
            seen.turn = await events.turn()
    if leave_early and provider == "gemini":
        await collect_inner_generators(server)
    assert not leave_early or await asyncio.to_thread(server.hung_up.wait, PATIENCE / 2)


async def collect_inner_generators(server):
    """Closing Gemini's generator leaves those inside it to the collector, a layer at a time."""
    for _ in range(20):
        gc.collect()
        if await asyncio.to_thread(server.hung_up.wait, 0.05):
            return


@pytest.fixture(params=["sync", "async"])
def read(request):
    def read(provider, reply, seen=None, leave_early=False):
        seen = seen or Seen()

        async def main():
            async with Loopback(reply) as server:
                await read_async(server, provider, seen, leave_early)

        if request.param == "async":
            asyncio.run(main())
        else:
            with Loopback(reply) as server:
                read_sync(server, provider, seen, leave_early)
        return seen

    return read


@each_provider
def test_an_answer(read, provider):
    seen = read(provider, ANSWER)
    assert (seen.result.value, seen.result.finish_reason) == (VALUE, "stop")
    assert seen.joined(sp.Text).strip() == "Here it is:"
    assert seen.joined(sp.Reasoning) == ANSWER.reasoning
    assert seen.calls == []


@each_provider
def test_parallel_calls(read, provider):
    seen = read(provider, CALLS)
    reported = [event for event in seen.events if isinstance(event, sp.ToolCall)]
    for calls in (reported, seen.calls):
        assert [(call.name, call.value) for call in calls] == [("tide", VALUE), ("moon", {})]
    assert (SIGNATURE in json.dumps(seen.turn)) == (provider not in ("openai", "ollama"))


@each_provider
def test_a_cut_off_answer(read, provider):
    result = read(provider, Reply('{"port": "Brest"', finish="length")).result
    assert (result.valid, result.finish_reason) == (False, "length")
    assert (result.errors[0].code, result.parsed) == ("truncated", {"port": "Brest"})


@pytest.mark.parametrize("provider", ["openai", "openai-responses", "anthropic"])
@pytest.mark.parametrize("arguments", ["", '{"port": "Brest"'])
def test_a_cut_off_call(read, provider, arguments):
    reply = Reply(calls=[Call("moon", {"full": True}), Call("tide", arguments)], finish="length")
    assert [call.valid for call in read(provider, reply).calls] == [True, False]


@pytest.mark.parametrize("provider", ["openai", "openai-responses", "anthropic", "gemini"])
def test_a_filtered_reply(read, provider):
    seen = read(provider, Reply("{}", calls=[Call("moon", {})], finish="filtered"))
    assert seen.result.finish_reason == ("refused" if provider == "anthropic" else "filtered")
    assert [seen.result.valid, *(call.valid for call in seen.calls)] == [False, False]


@each_provider
def test_a_body_that_ends_early(read, provider):
    result = read(provider, Reply(json.dumps(VALUE), interrupt="end")).result
    assert (result.valid, result.errors[0].code) == (False, "truncated")


@each_provider
def test_a_dropped_connection_raises_after_the_events(read, provider):
    seen = Seen()
    with pytest.raises(Exception, match=r"(?i)connection") as raised:
        read(provider, Reply(reasoning="word" * 40, interrupt="drop"), seen)
    assert not type(raised.value).__module__.startswith("streamparse")
    assert seen.joined(sp.Reasoning).startswith("word" * 15)


@each_provider
def test_leaving_early_hangs_up(read, provider):
    seen = read(provider, Reply(reasoning="word" * 40, interrupt="stall"), leave_early=True)
    assert seen.joined(sp.Reasoning) == "word"


@each_provider
def test_whole_responses(provider):
    with Loopback(ANSWER, CALLS) as server:
        ask = server.ask(provider)
        answer, calls = (ask([user_message(provider, "Tides?")]) for _ in range(2))
    assert sp.parse(answer).value == VALUE
    assert [call.value for call in sp.stream(calls).calls()] == [VALUE, {}]
    assert "moon" in json.dumps(sp.stream(calls).turn())


@each_provider
def test_raw_bodies(provider):
    async def main():
        async with Loopback(ANSWER) as server, httpx.AsyncClient(trust_env=False) as client:
            url = server.url + PATHS[provider]
            async with client.stream("POST", url, json={"stream": True}) as response:
                return await sp.astream(sp.asse(response.aiter_bytes(7))).result()

    assert asyncio.run(main()).value == VALUE


def test_a_langchain_model():
    model = GenericFakeChatModel(messages=iter([ANSWER.text] * 3))

    async def main():
        return await sp.astream(model.astream("Tides?")).result()

    assert sp.stream(model.stream("Tides?")).result().value == VALUE
    assert asyncio.run(main()).value == VALUE
    assert sp.parse(model.invoke("Tides?")).value == VALUE
