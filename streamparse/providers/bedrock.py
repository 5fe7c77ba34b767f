"""Bedrock Converse and ConverseStream, as the dicts that boto3 gives."""

from __future__ import annotations

from typing import Any, Final

from streamparse.finish import STOP, meaning_of
from streamparse.providers.shapes import Fields, fields
from streamparse.providers.sink import Sink
from streamparse.providers.wire import Call, WireReader, object_or_empty

_EVENTS: Final = frozenset(
    {"messageStart", "contentBlockStart", "contentBlockDelta", "contentBlockStop", "messageStop"}
)


def is_chunk(chunk: Fields) -> bool:
    """Whether this is an event of a stream: a dict whose one key is the event's name."""
    return len(chunk) == 1 and any(name in _EVENTS or _is_exception(name) for name in chunk)


def is_response(response: Fields) -> bool:
    """Whether this is a whole Converse response."""
    return "stopReason" in response and "output" in response


def _is_exception(name: object) -> bool:
    return str(name).endswith("Exception")


class _Block:
    """One content block. Which of the fields fill up tells its kind."""

    def __init__(self) -> None:
        self.start: Fields = {}
        self.call: Call | None = None
        self.text: list[str] = []
        self.reasoning: list[str] = []
        self.signature: list[str] = []
        self.redacted: list[Any] = []
        self.server_input: list[str] = []
        self.server_result: list[Any] = []


class BedrockReader(WireReader):
    """Reads a message's content blocks."""

    def __init__(self, sink: Sink) -> None:
        super().__init__(sink)
        self._blocks: dict[object, _Block] = {}

    def read(self, chunk: Fields) -> bool:
        """Report an event or a whole response."""
        if is_response(chunk):
            self._read_response(chunk)
            return True
        if len(chunk) != 1:
            return False
        name, event = next(iter(chunk.items()))
        if not isinstance(event, dict):
            return False
        if name == "contentBlockDelta":
            self._read_delta(
                self._block(event.get("contentBlockIndex")), fields(event.get("delta"))
            )
        elif name == "contentBlockStart":
            self._start(self._block(event.get("contentBlockIndex")), fields(event.get("start")))
        elif name == "contentBlockStop":
            call = self._block(event.get("contentBlockIndex")).call
            if call is not None:
                self.end_call(call)
        elif name == "messageStop":
            self.finish(event.get("stopReason"))
        elif _is_exception(name):
            self.fail(event.get("message") or name)
        return True

    def _block(self, index: object) -> _Block:
        if index not in self._blocks:
            self._blocks[index] = _Block()
        return self._blocks[index]

    def _start(self, block: _Block, start: Fields) -> None:
        block.start = start
        use = _client_call(start)
        if use:
            block.call = self.start_call(use.get("toolUseId"), use.get("name"))

    def _read_delta(self, block: _Block, delta: Fields) -> None:
        self.text(delta.get("text"), block.text)
        if "toolUse" in delta:
            fragment = fields(delta["toolUse"]).get("input")
            if block.call is not None:
                self.add_arguments(block.call, fragment)
            elif isinstance(fragment, str):
                block.server_input.append(fragment)
        elif "reasoningContent" in delta:
            content = fields(delta["reasoningContent"])
            thought = fields(content.get("reasoningText", content))
            self.reasoning(thought.get("text"), block.reasoning)
            if thought.get("signature"):
                block.signature.append(thought["signature"])
            if content.get("redactedContent"):
                block.redacted.append(content["redactedContent"])
        elif isinstance(delta.get("toolResult"), list):
            block.server_result.extend(delta["toolResult"])

    def _read_response(self, response: Fields) -> None:
        content = fields(fields(response["output"]).get("message")).get("content") or ()
        is_cut_off = meaning_of(response["stopReason"]) != STOP
        for position, source in enumerate(map(fields, content), 1):
            block, use = self._block(position), _client_call(source)
            block.start = source
            if use:
                cut_off = is_cut_off and position == len(content)
                block.call = self.whole_call(
                    use.get("toolUseId"), use.get("name"), use.get("input"), cut_off
                )
            elif "citationsContent" in source:
                for cited in map(fields, fields(source["citationsContent"]).get("content") or ()):
                    self.text(cited.get("text"), block.text)
            else:
                self._read_delta(block, source)
        self.finish(response["stopReason"])

    def turn(self) -> list[Fields]:
        """One assistant message."""
        content = [sent for sent in map(_turn_block, self._blocks.values()) if sent]
        return [{"role": "assistant", "content": content}] if content else []


def _client_call(block: Fields) -> Fields:
    use = fields(block.get("toolUse"))
    return {} if use.get("type") == "server_tool_use" else use


def _turn_block(block: _Block) -> Fields:
    if block.call is not None:
        call = block.call
        return {"toolUse": {"toolUseId": call.id, "name": call.name, "input": call.arguments()}}
    if block.redacted:
        redacted = block.redacted[0][:0].join(block.redacted)  # bytes from boto3, else base64
        return {"reasoningContent": {"redactedContent": redacted}}
    if block.reasoning or block.signature:
        thought = {"text": "".join(block.reasoning)}
        if block.signature:
            thought["signature"] = "".join(block.signature)
        return {"reasoningContent": {"reasoningText": thought}}
    if block.text or "text" in block.start:
        text = "".join(block.text)
        return {"text": text} if text.strip() else {}
    if "toolUse" in block.start:
        arguments = object_or_empty("".join(block.server_input))
        return {"toolUse": {"input": arguments, **block.start["toolUse"]}}
    if "toolResult" in block.start:
        return {"toolResult": {"content": block.server_result, **block.start["toolResult"]}}
    return block.start
