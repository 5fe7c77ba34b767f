"""Two rounds through each real SDK client: calls, their results, and a typed answer."""

import asyncio
import json

import pytest
from langchain_core.messages import AIMessageChunk, convert_to_messages
from loopback import PROVIDERS, SIGNATURE, Call, Loopback, Reply, user_message
from pydantic import BaseModel

import streamparse as sp


class Answer(BaseModel):
    height: float


@sp.tool
def tide(port: str):
    """The height of the tide."""
    return {"metres": 6.5}


BOX = sp.Toolbox([tide])
GOOD, BAD = {"port": "Brest"}, {"port": 29}
NATIVE = Reply("Looking.", "Two ports.", [Call("tide", GOOD), Call("tide", BAD)])
MARKED = "".join(f"<function=tide>{json.dumps(sent)}</function>" for sent in (GOOD, BAD))
WRITTEN = Reply(f"Looking.\n{MARKED}", "Two ports.")
FINAL = Reply('```json\n{"height": "6.5"}\n```')


def request_options(provider):
    tools = {"tools": BOX.definitions(provider)}
    return {"stream": True, **({"config": tools} if provider == "gemini" else tools)}


def converse(provider, first):
    with Loopback(first, FINAL) as server:
        ask, messages = server.ask(provider), [user_message(provider, "Tides?")]
        while True:
            with sp.stream(ask(messages, **request_options(provider)), Answer, tools=BOX) as reply:
                if not reply.calls():
                    return reply.result(), server.requests[1]
                messages += reply.turn() + sp.tool_messages(BOX.run_all(reply.calls()), provider)


async def converse_async(provider, first):
    async with Loopback(first, FINAL) as server:
        ask, messages = server.aask(provider), [user_message(provider, "Tides?")]
        while True:
            source = await ask(messages, **request_options(provider))
            async with sp.astream(source, Answer, tools=BOX) as reply:
                if not await reply.calls():
                    return await reply.result(), server.requests[1]
                outcomes = await BOX.arun_all(await reply.calls())
                messages += await reply.turn() + sp.tool_messages(outcomes, provider)


# Each gives the calls as (id, arguments) and the results as (id, text), having checked the rest.


def read_chat(request):
    _, turn, *results = request["messages"]
    assert (turn["content"], turn["reasoning_content"]) == ("Looking.", "Two ports.")
    assert [result["role"] for result in results] == ["tool", "tool"]
    calls = [(c["id"], json.loads(c["function"]["arguments"])) for c in turn["tool_calls"]]
    return calls, [(result["tool_call_id"], result["content"]) for result in results]


def read_responses(request):
    _, reasoning, message, *items = request["input"]
    assert (reasoning["encrypted_content"], message["role"]) == (SIGNATURE, "assistant")
    assert [i["type"] for i in items] == ["function_call"] * 2 + ["function_call_output"] * 2
    calls = [(call["call_id"], json.loads(call["arguments"])) for call in items[:2]]
    return calls, [(result["call_id"], result["output"]) for result in items[2:]]


def read_anthropic(request):
    _, turn, results = request["messages"]
    thinking, text, *uses = turn["content"]
    assert thinking == {"type": "thinking", "thinking": "Two ports.", "signature": SIGNATURE}
    assert (text["type"], results["role"]) == ("text", "user")
    assert [result["is_error"] for result in results["content"]] == [False, True]
    calls = [(use["id"], use["input"]) for use in uses]
    return calls, [(result["tool_use_id"], result["content"]) for result in results["content"]]


def read_gemini(request):
    _, turn, results = request["contents"]
    assert (turn["role"], results["role"]) == ("model", "user")
    assert turn["parts"][2]["thoughtSignature"] == SIGNATURE
    calls = [part["functionCall"] for part in turn["parts"][-2:]]
    good, bad = [part["functionResponse"] for part in results["parts"]]
    texts = json.dumps(good["response"]["output"]), bad["response"]["error"]
    return [(c.get("id"), c["args"]) for c in calls], [
        (good.get("id"), texts[0]),
        (bad.get("id"), texts[1]),
    ]


def read_ollama(request):
    _, turn, *results = request["messages"]
    assert (turn["content"], turn["thinking"]) == ("Looking.", "Two ports.")
    calls = [(c["function"]["name"], c["function"]["arguments"]) for c in turn["tool_calls"]]
    return calls, [(result["tool_name"], result["content"]) for result in results]


READERS = {
    "openai": read_chat,
    "openai-responses": read_responses,
    "anthropic": read_anthropic,
    "gemini": read_gemini,
    "ollama": read_ollama,
}


@pytest.mark.parametrize("provider", PROVIDERS)
@pytest.mark.parametrize("first", [NATIVE, WRITTEN], ids=["native", "written"])
@pytest.mark.parametrize("is_async", [False, True], ids=["sync", "async"])
def test_two_rounds(provider, first, is_async):
    if is_async:
        result, request = asyncio.run(converse_async(provider, first))
    else:
        result, request = converse(provider, first)
    assert result.value == Answer(height=6.5)
    calls, results = READERS[provider](request)
    assert [arguments for _, arguments in calls] == [GOOD, BAD]
    assert [call_id for call_id, _ in calls] == [call_id for call_id, _ in results]
    assert results[0][1] == '{"metres": 6.5}'
    assert "not run" in results[1][1] and "port" in results[1][1]


def test_written_calls_in_plain_text():
    [turn] = sp.turn(f'A list:\n["a"]\n{MARKED}<tool_call>{{"na', BOX)
    assert turn["content"] == 'A list:\n["a"]'
    assert [call["function"] for call in turn["tool_calls"]] == [
        {"name": "tide", "arguments": json.dumps(GOOD)},
        {"name": "tide", "arguments": json.dumps(BAD)},
        {"name": "unnamed", "arguments": "{}"},
    ]


def test_written_calls_through_langchain():
    stream = sp.stream([AIMessageChunk([{"type": "text", "text": MARKED}])], tools=BOX)
    results = sp.tool_messages(BOX.run_all(stream.calls()), "langchain")
    turn, good, bad = convert_to_messages(stream.turn() + results)
    assert [call["id"] for call in turn.tool_calls] == [good.tool_call_id, bad.tool_call_id]
    assert (good.status, bad.status) == ("success", "error")


def test_written_calls_through_bedrock():
    response = {"output": {"message": {"content": [{"text": MARKED}]}}, "stopReason": "end_turn"}
    use = {"toolUseId": "text00000", "name": "tide", "input": GOOD}
    assert sp.turn(response, BOX)[0]["content"][1] == {"toolUse": use}
