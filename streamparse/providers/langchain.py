"""LangChain's `AIMessageChunk` and `AIMessage`.

A chunk's `tool_calls` are a guess made from one fragment, so its `tool_call_chunks` are read.
"""

from __future__ import annotations

from dataclasses import replace
from itertools import groupby
from typing import Any, Final

from streamparse.finish import LENGTH, STOP, meaning_of
from streamparse.providers import openai_chat
from streamparse.providers.call_ids import CallIds
from streamparse.providers.call_pieces import CallPieces
from streamparse.providers.openai_responses import is_commentary
from streamparse.providers.provider import COMMON_IMAGES, Provider, ToolResult
from streamparse.providers.shapes import Fields, fields, merge_blocks, merge_fields, summed
from streamparse.providers.sink import Sink
from streamparse.providers.wire import Call, WireReader

_FINISH_KEYS: Final = (
    "finish_reason",
    "stop_reason",
    "stopReason",
    "done_reason",
    "normalized_finish_reason",
    "status",
)
# Integrations write these again from `tool_calls`, whose arguments are sound.
_CALL_BLOCKS: Final = (
    "tool_use",
    "tool_call",
    "tool_call_chunk",
    "invalid_tool_call",
    "function_call",
)
_CALL_KWARGS: Final = ("tool_calls", "function_call", "parsed")
# These tell an integration how to read the content blocks.
_ORIGIN_KEYS: Final = ("model_provider", "output_version")


def _is_response(response: Fields) -> bool:
    """Whether this is a message or a chunk; chunks added together make a whole reply too."""
    return response.get("type") in ("ai", "AIMessageChunk") and "content" in response


class LangChainReader(WireReader):
    """Reads the messages of any chat model integration."""

    def __init__(self, sink: Sink, ids: CallIds) -> None:
        super().__init__(sink, ids)
        self._pieces = CallPieces(self)
        self._content: list[Any] = []
        self._kwargs: list[Fields] = []
        self._origin: Fields = {}
        # Only the first piece of a block has its phase.
        self._commentary_indexes: list[object] = []
        self.can_repeat = False
        self.always_finishes = False  # An integration need not pass the finish reason on.

    def read(self, chunk: Fields) -> bool:
        """Report a chunk or a whole message."""
        if not _is_response(chunk):
            return False
        metadata = fields(chunk.get("response_metadata"))
        reason = _finish_reason(metadata) if metadata else None
        self._read_content(chunk["content"], fields(chunk.get("additional_kwargs")))
        if chunk["type"] == "ai":
            self._read_whole_calls(chunk, bool(reason) and meaning_of(reason) != STOP)
        for source in chunk.get("tool_call_chunks") or ():
            piece = fields(source)
            self._pieces.add(
                piece.get("index"), piece.get("id"), piece.get("name"), piece.get("args")
            )
        if chunk.get("usage_metadata"):  # Each chunk has only its own share.
            self.usage = summed(fields(self.usage), chunk["usage_metadata"])
        if metadata:
            self._origin.update({key: metadata[key] for key in _ORIGIN_KEYS if key in metadata})
            self.finish(reason)
        return True

    def _read_content(self, content: Any, kwargs: Fields) -> None:
        blocks = content if isinstance(content, list) else [content]
        if kwargs:
            self._kwargs.append({k: v for k, v in kwargs.items() if k not in _CALL_KWARGS})
            self.refuse(kwargs.get("refusal"))
            if not any(_thoughts(fields(block)) for block in blocks):
                self.reasoning(kwargs.get("reasoning_content"), [])
        for block in blocks:
            if isinstance(block, str):
                self.text(block, self._content)
                continue
            self._content.append(block)
            given = fields(block)
            if given.get("type") == "text":
                self._read_text_block(given)
            self.refuse(given.get("refusal"))
            for thought in _thoughts(given):
                self.reasoning(thought, [])

    def _read_text_block(self, block: Fields) -> None:
        index = block.get("index")
        is_marked = is_commentary(block.get("phase") or fields(block.get("extras")).get("phase"))
        if is_marked and index is not None and index not in self._commentary_indexes:
            self._commentary_indexes.append(index)
        if is_marked or index in self._commentary_indexes:
            self.commentary(block.get("text"), [])
        else:
            self.text(block.get("text"), [])

    def _read_whole_calls(self, message: Fields, is_cut_off: bool) -> None:
        # LangChain closes cut-off arguments itself, so the last call may only look whole.
        calls = message.get("tool_calls") or ()
        for position, call in enumerate(map(fields, calls), 1):
            cut_off = is_cut_off and position == len(calls)
            self.whole_call(call.get("id"), call.get("name"), call.get("args"), cut_off)
        for call in map(fields, message.get("invalid_tool_calls") or ()):
            broken = self.start_call(call.get("id"), call.get("name"))
            self.add_arguments(broken, call.get("args"))

    def turn(self) -> list[Fields]:
        """One assistant message, as a dict that chat models accept in place of an `AIMessage`."""
        content = self._turn_content()
        if not (content or self.calls):
            return []
        extras = {
            "tool_calls": [openai_chat.tool_call(call) for call in self.calls],
            "additional_kwargs": merge_fields(self._kwargs),
            "response_metadata": dict(self._origin),
        }
        return [{"role": "assistant", "content": content, **{k: v for k, v in extras.items() if v}}]

    def _turn_content(self) -> Any:
        if all(isinstance(piece, str) for piece in self._content):
            return "".join(self._content)
        blocks: list[Any] = []
        for is_text, run in groupby(self._content, lambda piece: isinstance(piece, str)):
            pieces = list(run)
            blocks.extend([{"type": "text", "text": "".join(pieces)}] if is_text else pieces)
        calls = {call.id: call for call in self.calls}
        return [sent for sent in [_turn_block(b, calls) for b in merge_blocks(blocks)] if sent]


def _turn_block(source: Any, calls: dict[str | None, Call]) -> Any:
    """A call's block stays only for the id of its item in Responses, which reasoning points at."""
    block = fields(source)
    if block.get("type") not in _CALL_BLOCKS:
        return source
    call = calls.get(block.get("call_id") or block.get("id"))
    extras = fields(block.get("extras"))
    if call is not None and "call_id" in block:
        return {**block, "arguments": call.arguments_text()}
    if call is not None and "item_id" in extras:
        head = {"type": "tool_call", "id": call.id, "name": call.name, "args": call.arguments()}
        return {**head, "extras": {**extras, "arguments": call.arguments_text()}}
    return None


def _thoughts(block: Fields) -> list[Any]:
    kind = block.get("type")
    if kind not in ("reasoning", "thinking", "reasoning_content"):
        return []
    held = block.get(kind) or block.get("summary")
    parts = held if isinstance(held, list) else [held]
    return [part if isinstance(part, str) else fields(part).get("text") for part in parts]


def _finish_reason(metadata: Fields) -> Any:
    if metadata.get("finish_state") == "suspended":
        return LENGTH
    given = [fields(metadata.get("incomplete_details")).get("reason")]
    given += [metadata.get(key) for key in _FINISH_KEYS]
    return next((word for word in given if isinstance(word, str) and meaning_of(word)), None)


def _result(result: ToolResult) -> Fields:
    sent = {**openai_chat.tool_result(result), "status": "success" if result.ok else "error"}
    images = [{"type": "image", "base64": data, "mime_type": kind} for kind, data in result.images]
    text = [{"type": "text", "text": result.text}] if result.text.strip() else []
    return {**sent, "content": text + images} if images else sent


PROVIDER: Final[Provider] = Provider(
    "langchain",
    replace(openai_chat.PROVIDER.dialect, response=None),
    lambda results: [_result(result) for result in results],
    image_types=COMMON_IMAGES,
    reader=LangChainReader,
    is_response=_is_response,
    with_calls=openai_chat.with_calls,
)
