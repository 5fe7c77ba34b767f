"""Bedrock Converse and ConverseStream, as the dicts that boto3 gives.

The stream of `invoke_model_with_response_stream` only wraps each model's own chunks.
"""

from __future__ import annotations

import json
from base64 import b64decode
from typing import Any, Final

from streamparse.finish import STOP, meaning_of
from streamparse.providers.call_ids import CallIds
from streamparse.providers.provider import COMMON_IMAGES, Dialect, Provider, ToolResult, extended
from streamparse.providers.shapes import Fields, count, fields, has_part
from streamparse.providers.sink import Sink
from streamparse.providers.wire import Call, WireReader, object_or_empty
from streamparse.schema.export.notes import as_json
from streamparse.schema.export.rules import FORMATS, Rules, among, at_most

_EVENTS: Final = frozenset(
    {"messageStart", "contentBlockStart", "contentBlockDelta", "contentBlockStop", "messageStop"}
)


def _is_chunk(chunk: Fields) -> bool:
    """Whether this is an event of a stream: a dict whose one key is the event's name."""
    return len(chunk) == 1 and any(name in _EVENTS or _is_exception(name) for name in chunk)


def _is_response(response: Fields) -> bool:
    """Whether this is a whole Converse response."""
    return "stopReason" in response and "output" in response


def _is_exception(name: object) -> bool:
    return str(name).endswith("Exception")


def _batch_reply(row: Fields) -> object:
    if "modelInput" not in row and "recordId" not in row:
        return None
    error = row.get("error")
    if error:
        return {"error": fields(error).get("errorMessage") or error}
    return row.get("modelOutput")


def is_invoked(event: Fields) -> bool:
    """Whether this is an event of `invoke_model_with_response_stream`."""
    return isinstance(fields(event.get("chunk")).get("bytes"), (bytes, bytearray))


def invoked_chunk(event: Fields) -> Fields:
    """The model's own chunk in such an event, or an error body."""
    for name, body in event.items():
        if _is_exception(name):
            return {"error": fields(body).get("message") or name}
    if not is_invoked(event):
        return event
    try:
        chunk = fields(json.loads(event["chunk"]["bytes"]))
    except (ValueError, RecursionError):
        return {"error": "a chunk of the model's is not JSON"}
    chunk.pop("amazon-bedrock-invocationMetrics", None)
    return chunk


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

    def __init__(self, sink: Sink, ids: CallIds) -> None:
        super().__init__(sink, ids)
        self._blocks: dict[object, _Block] = {}

    def read(self, chunk: Fields) -> bool:
        """Report an event or a whole response."""
        if _is_response(chunk):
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
        elif name == "metadata":
            self.usage = event.get("usage")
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
        message = fields(fields(response["output"]).get("message"))
        self._read_content(message, meaning_of(response["stopReason"]) != STOP)
        self.usage = response.get("usage")
        self.finish(response["stopReason"])

    def read_message(self, message: Fields) -> None:
        """Report a whole message."""
        self._read_content(message, False)

    def _read_content(self, message: Fields, is_cut_off: bool) -> None:
        content = message.get("content") or ()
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

    def token_counts(self, usage: Fields) -> tuple[int, int]:
        """Cached tokens are counted apart."""
        cached = count(usage, "cacheReadInputTokens", "cacheWriteInputTokens")
        return count(usage, "inputTokens") + cached, count(usage, "outputTokens")

    def turn(self) -> list[Fields]:
        """One assistant message."""
        content = [sent for sent in map(_turn_block, self._blocks.values()) if sent]
        return [{"role": "assistant", "content": content}] if content else []


def _client_call(block: Fields) -> Fields:
    use = fields(block.get("toolUse"))
    return {} if use.get("type") == "server_tool_use" else use


def _turn_block(block: _Block) -> Fields:
    if block.call is not None:
        return _tool_use(block.call)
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


def _tool_use(call: Call) -> Fields:
    return {"toolUse": {"toolUseId": call.id, "name": call.name, "input": call.arguments()}}


def _result(result: ToolResult) -> Fields:
    content: list[Fields] = [{"text": result.text}] if result.text.strip() else []
    for kind, data in result.images:
        source = {"bytes": b64decode(data)}
        content.append({"image": {"format": kind.removeprefix("image/"), "source": source}})
    # Blank text is refused.
    sent = {"toolUseId": result.call_id, "content": content or [{"text": "(no output)"}]}
    return {"toolResult": {**sent, "status": "success" if result.ok else "error"}}


def _tool(head: Fields, schema: Fields, strict: bool) -> Fields:
    # Many models refuse the flag even when it is false.
    flag = {"strict": True} if strict else {}
    return {"toolSpec": {**head, "inputSchema": {"json": schema}, **flag}}


def _output_config(name: str, schema: Fields) -> Fields:
    structure = {"jsonSchema": {"name": name, "schema": as_json(schema)}}
    return {"outputConfig": {"textFormat": {"type": "json_schema", "structure": structure}}}


RULES: Final[Rules] = Rules(
    "Bedrock's strict mode",
    constraints={"format": among(f"{FORMATS} uri"), "minItems": at_most(1)},
    enum_types=frozenset({"string", "number", "boolean"}),
    object_root=True,
    closed=True,
    tuples=False,
    recursion="none",
    shares_definitions=True,
)

PROVIDER: Final[Provider] = Provider(
    "bedrock",
    Dialect(RULES, _tool, _output_config, has_strict_tools=True),
    lambda results: [{"role": "user", "content": [_result(result) for result in results]}],
    image_types=COMMON_IMAGES,
    reader=BedrockReader,
    is_chunk=_is_chunk,
    is_response=_is_response,
    is_message=lambda message: "role" in message and has_part(message, (None,)),
    batch_reply=_batch_reply,
    with_calls=lambda turn, _, calls: extended(turn, "content", [_tool_use(c) for c in calls]),
    message=lambda role, text: {"role": role, "content": [{"text": text}]},
    alternates=True,
)
