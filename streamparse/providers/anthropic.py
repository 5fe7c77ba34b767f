"""Anthropic Messages.

Only the raw events are read: those that `messages.stream()` adds repeat them.
"""

from __future__ import annotations

from typing import Any, Final

from streamparse.finish import STOP, meaning_of
from streamparse.providers.shapes import Fields, fields, plain, without_nulls
from streamparse.providers.sink import Sink
from streamparse.providers.wire import Call, WireReader, object_or_empty

_EVENTS: Final = (
    "message_start",
    "message_delta",
    "message_stop",
    "content_block_start",
    "content_block_delta",
    "content_block_stop",
)


def is_chunk(chunk: Fields) -> bool:
    """Whether this is a raw event of a message stream."""
    return chunk.get("type") in _EVENTS


def is_response(response: Fields) -> bool:
    """Whether this is a whole message."""
    return (
        response.get("type") == "message"
        and "stop_reason" in response
        and isinstance(response.get("content"), list)
    )


class _Block:
    """One content block: how it started, and what its deltas added."""

    def __init__(self, source: Any) -> None:
        self.source = source
        self.kind = fields(source).get("type")
        self.call: Call | None = None
        self.pieces: list[str] = []
        self.citations: list[Any] = []
        self.updates: list[Any] = []
        self.is_whole = False


class AnthropicReader(WireReader):
    """Reads a message's content blocks."""

    def __init__(self, sink: Sink) -> None:
        super().__init__(sink)
        self._blocks: list[_Block] = []
        self._at_index: dict[object, _Block] = {}

    def read(self, chunk: Fields) -> bool:
        """Report an event or a whole message."""
        kind = chunk.get("type")
        if kind == "content_block_delta":
            self._read_delta(chunk.get("index"), chunk.get("delta"))
        elif kind == "content_block_start":
            self._at_index[chunk.get("index")] = self._start(chunk.get("content_block"))
        elif kind == "content_block_stop":
            self._read_stop(chunk)
        elif kind == "message_delta":
            self._read_finish(fields(chunk.get("delta")))
        elif kind == "message_start":
            self._read_message(fields(chunk.get("message")))
        elif kind == "message":
            self._read_message(chunk)
        return isinstance(kind, str)

    def _start(self, source: Any) -> _Block:
        block, given = _Block(source), fields(source)
        self._blocks.append(block)
        if block.kind == "text":
            self.text(given.get("text"), block.pieces)
        elif block.kind == "thinking":
            self.reasoning(given.get("thinking"), block.pieces)
        elif block.kind == "tool_use":
            block.call = self.start_call(given.get("id"), given.get("name"))
        return block

    def _read_delta(self, index: Any, source: Any) -> None:
        delta = fields(source)
        kind = delta.get("type")
        block = self._at_index.get(index)
        if block is None:
            block = self._at_index[index] = self._start({"type": str(kind).removesuffix("_delta")})
        if kind == "text_delta":
            self.text(delta.get("text"), block.pieces)
        elif kind == "thinking_delta":
            self.reasoning(delta.get("thinking"), block.pieces)
        elif block.call is not None:
            self.add_arguments(block.call, delta.get("partial_json"))
        elif kind == "input_json_delta":
            block.pieces.append(delta.get("partial_json") or "")
        elif kind == "citations_delta":
            block.citations.append(delta.get("citation"))
        elif kind in ("signature_delta", "compaction_delta"):
            block.updates.append(source)

    def _read_stop(self, event: Fields) -> None:
        block = self._at_index.get(event.get("index"))
        if block is None:
            return
        if not event.get("incomplete"):
            self._stop(block)
        elif block.call is not None:
            self.abandon_call()

    def _stop(self, block: _Block) -> None:
        block.is_whole = True
        if block.call is not None:
            # An empty `input` is a placeholder; calls made by server-side code come filled in.
            if not block.call.fragments:
                self.add_arguments(block.call, fields(block.source).get("input") or None)
            self.end_call(block.call)

    def _read_message(self, message: Fields) -> None:
        content = message.get("content") or ()
        reason = message.get("stop_reason")
        is_cut_off = bool(reason) and meaning_of(reason) != STOP
        for position, source in enumerate(content, 1):
            given = fields(source)
            if is_cut_off and position == len(content) and given.get("type") == "tool_use":
                block = _Block(source)
                block.call = self.whole_call(
                    given.get("id"), given.get("name"), given.get("input"), cut_off=True
                )
                self._blocks.append(block)
            else:
                self._stop(self._start(source))
        self._read_finish(message)

    def _read_finish(self, message: Fields) -> None:
        explanation = fields(message.get("stop_details")).get("explanation")
        self.finish(message.get("stop_reason"), explanation)

    def turn(self) -> list[Fields]:
        """One assistant message, without the empty and unfinished blocks that the API refuses."""
        content = [sent for sent in map(_turn_block, self._blocks) if sent]
        return [{"role": "assistant", "content": content}] if content else []


def _turn_block(block: _Block) -> Fields:
    sent = without_nulls(plain(block.source))
    for update in block.updates:
        sent.update(without_nulls(plain(update)), type=block.kind)
    text = "".join(block.pieces)
    if block.call is not None:
        return {**sent, "input": block.call.arguments()}
    if block.kind == "text":
        if block.citations:
            sent["citations"] = [plain(citation) for citation in block.citations]
        return {**sent, "text": text} if text.strip() else {}
    if block.kind == "thinking":
        return {**sent, "thinking": text} if sent.get("signature") else {}
    if text:
        sent["input"] = object_or_empty(text)
    return sent if block.is_whole else {}
