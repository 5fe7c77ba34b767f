"""Anthropic Messages.

Only the raw events are read: those that `messages.stream()` adds repeat them.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Final

from streamparse.finish import STOP, meaning_of
from streamparse.providers import bedrock
from streamparse.providers.call_ids import CallIds
from streamparse.providers.handover import Handover, is_inside_value
from streamparse.providers.provider import COMMON_IMAGES, Dialect, Provider, ToolResult, extended
from streamparse.providers.shapes import Fields, count, fields, has_part, plain, without_nulls
from streamparse.providers.sink import Sink
from streamparse.providers.wire import Call, WireReader, object_or_empty
from streamparse.schema.export.rules import BACKREFERENCE, LOOKAROUND, Rules, without

_EVENTS: Final = (
    "message_start",
    "message_delta",
    "message_stop",
    "content_block_start",
    "content_block_delta",
    "content_block_stop",
)
_BATCH_RESULTS: Final = ("succeeded", "errored", "canceled", "expired")
# What the API refuses from a model that gave way to another.
_DECLINED: Final = ("thinking", "redacted_thinking", "connector_text", "tool_use")
_LARGE_REPEAT: Final = r"\{(\d*,)?\d{3}"


def _is_chunk(chunk: Fields) -> bool:
    """Whether this is a raw event of a message stream."""
    return chunk.get("type") in _EVENTS


def _is_response(response: Fields) -> bool:
    """Whether this is a whole message."""
    return (
        response.get("type") == "message"
        and "stop_reason" in response
        and isinstance(response.get("content"), list)
    )


def _is_message(message: Fields) -> bool:
    """Text alone, or beside `tool_calls`, is also the shape of Chat Completions."""
    if "role" not in message or "tool_calls" in message:
        return False
    return has_part(message, (*_DECLINED, "server_tool_use", "tool_result", "fallback"))


def _batch_reply(row: Fields) -> object:
    result = fields(row.get("result"))
    kind = result.get("type")
    if "custom_id" not in row or kind not in _BATCH_RESULTS:
        return None
    if kind == "succeeded":
        return result.get("message") or {}
    return {"error": result.get("error") or f"the request was not run: {kind}"}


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

    def __init__(self, sink: Sink, ids: CallIds) -> None:
        super().__init__(sink, ids)
        self._blocks: list[_Block] = []
        self._at_index: dict[object, _Block] = {}
        self._handover: Handover | None = None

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
            self._read_usage(chunk.get("usage"))
            self._read_finish(fields(chunk.get("delta")))
        elif kind == "message_start":
            self.read_message(fields(chunk.get("message")))
        elif kind == "message":
            self.read_message(chunk)
        return isinstance(kind, str)

    def _start(self, source: Any) -> _Block:
        block, given = _Block(source), fields(source)
        self._blocks.append(block)
        if block.kind == "text":
            self._read_text(given.get("text"), block)
        elif block.kind == "thinking":
            self.reasoning(given.get("thinking"), block.pieces)
        elif block.kind == "tool_use":
            self._end_handover()
            block.call = self.start_call(given.get("id"), given.get("name"))
        elif block.kind == "fallback":
            self._fall_back()
        return block

    def _read_text(self, text: Any, block: _Block) -> None:
        if self._handover is None:
            self.text(text, block.pieces)
        elif text and isinstance(text, str):
            block.pieces.append(text)
            if self._handover.add(text):
                self._end_handover()

    def _fall_back(self) -> None:
        """The model has declined, and another takes over."""
        self._end_handover()
        self.withdraw_calls("fallback")
        self._at_index.clear()
        answered = [fields(block.source).get("tool_use_id") for block in self._blocks]
        self._blocks = [block for block in self._blocks if _outlasts_fallback(block, answered)]
        before = "".join(["".join(block.pieces) for block in self._blocks if block.kind == "text"])
        if is_inside_value(before):
            self._handover = Handover(before)

    def _end_handover(self) -> None:
        handover, self._handover = self._handover, None
        if handover is not None:
            if handover.may_do_either():
                self.fail("another model took over inside a number, and may have begun it again")
            elif handover.starts_again():
                self.sink.text_withdrawn("fallback")
            self.text(handover.text(), [])

    def _read_delta(self, index: Any, source: Any) -> None:
        delta = fields(source)
        kind = delta.get("type")
        block = self._at_index.get(index)
        if block is None:
            block = self._at_index[index] = self._start({"type": str(kind).removesuffix("_delta")})
        if kind == "text_delta":
            self._read_text(delta.get("text"), block)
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
            self._stop(block, False)
        elif block.call is not None:
            self.abandon_call()

    def _stop(self, block: _Block, is_cut_off: bool) -> None:
        block.is_whole = True
        if block.call is not None:
            # Calls made by server-side code come filled in.
            self.close_call(block.call, fields(block.source).get("input"), is_cut_off)

    def read_message(self, message: Fields) -> None:
        """Report a whole message, or the one that opens a stream."""
        content = message.get("content") or ()
        reason = message.get("stop_reason")
        is_cut_off = bool(reason) and meaning_of(reason) != STOP
        for position, source in enumerate(content, 1):
            self._stop(self._start(source), is_cut_off and position == len(content))
        self._read_usage(message.get("usage"))
        self._read_finish(message)

    def _read_usage(self, usage: Any) -> None:
        if usage:  # The last event has only the figures that have changed.
            self.usage = {**fields(self.usage), **without_nulls(plain(usage))}

    def _read_finish(self, message: Fields) -> None:
        explanation = fields(message.get("stop_details")).get("explanation")
        self.finish(message.get("stop_reason"), explanation)

    def close(self) -> None:
        """Report the text that was held back, and why the reply ended."""
        self._end_handover()
        super().close()

    def token_counts(self, usage: Fields) -> tuple[int, int]:
        """Cached tokens are counted apart."""
        cached = count(usage, "cache_read_input_tokens", "cache_creation_input_tokens")
        return count(usage, "input_tokens") + cached, count(usage, "output_tokens")

    def turn(self) -> list[Fields]:
        """One assistant message, without the empty and unfinished blocks that the API refuses."""
        content = [sent for sent in map(_turn_block, self._blocks) if sent]
        return [{"role": "assistant", "content": content}] if content else []


def _outlasts_fallback(block: _Block, answered: list[Any]) -> bool:
    if block.kind in ("server_tool_use", "mcp_tool_use"):
        return fields(block.source).get("id") in answered
    return block.kind not in _DECLINED


def _turn_block(block: _Block) -> Fields:
    sent = without_nulls(plain(block.source))
    for update in block.updates:
        sent.update(without_nulls(plain(update)), type=block.kind)
    text = "".join(block.pieces)
    if block.call is not None:
        return {**sent, **_tool_use(block.call)}
    if block.kind == "text":
        if block.citations:
            sent["citations"] = [plain(citation) for citation in block.citations]
        return {**sent, "text": text} if text.strip() else {}
    if block.kind == "thinking":
        return {**sent, "thinking": text} if sent.get("signature") else {}
    if text:
        sent["input"] = object_or_empty(text)
    return sent if block.is_whole else {}


def _tool_use(call: Call) -> Fields:
    return {"type": "tool_use", "id": call.id, "name": call.name, "input": call.arguments()}


def _result(result: ToolResult) -> Fields:
    sources = [{"type": "base64", "media_type": kind, "data": data} for kind, data in result.images]
    images: list[Fields] = [{"type": "image", "source": source} for source in sources]
    text: list[Fields] = [{"type": "text", "text": result.text}] if result.text.strip() else []
    head = {"type": "tool_result", "tool_use_id": result.call_id}
    return {**head, "content": text + images if images else result.text, "is_error": not result.ok}


RULES: Final[Rules] = replace(
    bedrock.RULES,
    name="Anthropic's strict mode",
    constraints={
        **bedrock.RULES.constraints,
        "pattern": without(rf"{LOOKAROUND}|{BACKREFERENCE}|{_LARGE_REPEAT}|\\[bB]"),
    },
    request_limits={"schemas": 20, "optional fields": 24, "unions": 16},
)

PROVIDER: Final[Provider] = Provider(
    "anthropic",
    Dialect(
        RULES,
        lambda head, schema, strict: {**head, "input_schema": schema, "strict": strict},
        lambda _, schema: {"output_config": {"format": {"type": "json_schema", "schema": schema}}},
        has_strict_tools=True,
        tool_names="[A-Za-z0-9_-]{1,128}",
        parameter_names="[A-Za-z0-9_.-]{1,64}",
    ),
    lambda results: [{"role": "user", "content": [_result(result) for result in results]}],
    image_types=COMMON_IMAGES,
    reader=AnthropicReader,
    is_chunk=_is_chunk,
    is_response=_is_response,
    is_message=_is_message,
    batch_reply=_batch_reply,
    with_calls=lambda turn, _, calls: extended(turn, "content", [_tool_use(c) for c in calls]),
)
