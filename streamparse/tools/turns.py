"""Putting calls that were written as text into the assistant's turn, as if they were native.

A provider takes a result only for a call that the turn before it holds.
"""

from __future__ import annotations

import json
from typing import Any

from streamparse.events import ToolCall
from streamparse.providers import langchain, ollama, openai_chat
from streamparse.providers.shapes import fields, json_text
from streamparse.providers.wire import object_or_empty
from streamparse.tools.messages import Message, gemini_head, sent_name

_UNREAD = ("syntax", "ambiguous")


def with_calls(
    turn: list[Message], first_chunk: object, lead: str, calls: list[ToolCall]
) -> list[Message]:
    """`turn` with `calls` in it. Text that is one string is cut down to `lead`, before them."""
    last = turn[-1]
    if "type" in last:
        return turn + [_responses_call(call) for call in calls]
    if "parts" in last:
        return _extended(turn, "parts", [_gemini_call(call) for call in calls])
    content, chunk = last["content"], fields(first_chunk)
    if isinstance(content, str):
        turn = [*turn[:-1], {**last, "content": lead}]
    if ollama.is_response(chunk):
        return _extended(turn, "tool_calls", [_ollama_call(call) for call in calls])
    if isinstance(content, str) or langchain.is_response(chunk) or openai_chat.is_chunk(chunk):
        return _extended(turn, "tool_calls", [_chat_call(call) for call in calls])
    block = _anthropic_call if "type" in content[0] else _bedrock_call
    return _extended(turn, "content", [block(call) for call in calls])


def _extended(turn: list[Message], key: str, more: list[Message]) -> list[Message]:
    return [*turn[:-1], {**turn[-1], key: [*turn[-1].get(key, ()), *more]}]


def sent_arguments(call: ToolCall) -> dict[str, Any]:
    """The arguments as they were read; `{}` if they were not read whole or cannot be sent on."""
    if any(error.offset is not None or error.code in _UNREAD for error in call.errors):
        return {}
    try:
        return object_or_empty(json.dumps(call.parsed))
    except (ValueError, RecursionError):  # past Python's own limits, under wider `Limits`
        return {}


def _text(call: ToolCall) -> str:
    return json_text(sent_arguments(call))


def _chat_call(call: ToolCall) -> Message:
    function = {"name": sent_name(call), "arguments": _text(call)}
    return {"id": call.id, "type": "function", "function": function}


def _responses_call(call: ToolCall) -> Message:
    head = {"type": "function_call", "call_id": call.id}
    return {**head, "name": sent_name(call), "arguments": _text(call)}


def _anthropic_call(call: ToolCall) -> Message:
    return {
        "type": "tool_use",
        "id": call.id,
        "name": sent_name(call),
        "input": sent_arguments(call),
    }


def _gemini_call(call: ToolCall) -> Message:
    return {"function_call": {**gemini_head(call), "args": sent_arguments(call)}}


def _ollama_call(call: ToolCall) -> Message:
    return {"function": {"name": sent_name(call), "arguments": sent_arguments(call)}}


def _bedrock_call(call: ToolCall) -> Message:
    return {
        "toolUse": {"toolUseId": call.id, "name": sent_name(call), "input": sent_arguments(call)}
    }
