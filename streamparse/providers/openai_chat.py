"""OpenAI Chat Completions, the servers that imitate it, and legacy completions."""

from __future__ import annotations

from itertools import groupby
from typing import Any, Final

from streamparse.finish import STOP_SEQUENCE
from streamparse.providers.call_ids import CallIds
from streamparse.providers.call_pieces import CallPieces
from streamparse.providers.provider import Dialect, Provider, ToolResult, after_lead, extended
from streamparse.providers.shapes import (
    Fields,
    count,
    count_set,
    fields,
    first_choice,
    merge_fields,
    plain,
)
from streamparse.providers.sink import Sink
from streamparse.providers.wire import Call, WireReader
from streamparse.schema.export.rules import (
    BACKREFERENCE,
    BOUNDS,
    FORMATS,
    LOOKAROUND,
    Rules,
    always,
    among,
    without,
)

_CHOICE_KEYS: Final = frozenset({"index", "delta", "message", "text", "finish_reason"})
# Where Gemini's compatible endpoint, and LiteLLM, keep a call's thought signature.
_CALL_EXTRAS: Final = ("extra_content", "provider_specific_fields")


def _is_chunk(chunk: Fields) -> bool:
    """Whether this can open a stream: a chunk, or an SDK's wrapper around one."""
    choices = (_unwrap(chunk) or chunk).get("choices")
    if isinstance(choices, list):
        return not any(_CHOICE_KEYS.isdisjoint(fields(choice)) for choice in choices)
    return chunk.get("object") == "chat.completion.chunk"


def _is_response(response: Fields) -> bool:
    """Whether this is a whole completion, or one of its choices."""
    choices = response.get("choices")
    if not isinstance(choices, list):
        return _is_choice(response)
    if response.get("object") in ("chat.completion", "text_completion"):
        return True
    choice = first_choice(choices)
    return "message" in choice or ("text" in choice and "finish_reason" in choice)


def _is_choice(choice: Fields) -> bool:
    is_numbered = "index" in choice and "finish_reason" in choice
    return is_numbered and _is_message(fields(choice.get("message")))


def _is_message(message: Fields) -> bool:
    return "role" in message and ("content" in message or "tool_calls" in message)


def _batch_reply(row: Fields) -> object:
    response = fields(row.get("response"))
    if "custom_id" not in row or not ("body" in response or row.get("error")):
        return None
    status = response.get("status_code", 200)
    if row.get("error") or status != 200:
        error = row.get("error") or fields(response.get("body")).get("error")
        return {"error": error or f"HTTP status {status}"}
    return response["body"] or {}


def _unwrap(event: Fields) -> Fields:
    # OpenAI's `.stream()` puts each chunk under `chunk`, and Mistral's SDK under `data`.
    return fields(event.get("chunk") or event.get("data"))


class ChatReader(WireReader):
    """Reads choice 0 of a completion."""

    def __init__(self, sink: Sink, ids: CallIds) -> None:
        super().__init__(sink, ids)
        self._pieces = CallPieces(self)
        self._content: list[str] = []
        self._thinking_parts: list[str] = []
        self._reasoning: dict[str, list[str]] = {"reasoning_content": [], "reasoning": []}
        self._reasoning_details: list[Any] = []
        self._thinking_blocks: list[Any] = []
        self._call_extras: dict[int, Fields] = {}
        # Each call in order: a function's, or the pieces of a custom tool's, which is free text.
        self._entries: dict[object, Call | list[Fields]] = {}
        self._function_call: Call | None = None
        self.always_finishes = False  # Snowflake sends no finish reason.

    def read(self, chunk: Fields) -> bool:
        """Report a chunk or a whole completion."""
        choices = chunk.get("choices")
        if choices is None:
            choices = [{**chunk, "index": 0}] if _is_choice(chunk) else None
            inner = _unwrap(chunk)
            if "choices" in inner:
                return self.read(inner)
        choice = first_choice(choices)
        delta = choice.get("delta")
        if delta:
            self._read_message(fields(delta), False)
        elif choice.get("message"):
            self._read_message(fields(choice["message"]), True)
        else:
            self.text(choice.get("text"), self._content)
        if choice.get("finish_reason"):
            self._read_finish(choice)
        if "x_groq" in chunk:
            self._read_groq(fields(chunk["x_groq"]))
        if chunk.get("usage") is not None:
            self.usage = chunk["usage"]
        # Usage alone, or one of the `.stream()` events that repeat a chunk.
        return choices is not None or "type" in chunk or "usage" in chunk or "object" in chunk

    def read_message(self, message: Fields) -> None:
        """Report a whole message."""
        self._read_message(message, True)

    def _read_groq(self, groq: Fields) -> None:
        self.usage = groq.get("usage") or self.usage
        if groq.get("error"):
            self.fail(groq["error"])

    def token_counts(self, usage: Fields) -> tuple[int, int]:
        """Some servers leave the reasoning out of `completion_tokens`, but not out of the total."""
        prompt = count(usage, "prompt_tokens")
        return prompt, max(count(usage, "completion_tokens"), count(usage, "total_tokens") - prompt)

    def _read_finish(self, choice: Fields) -> None:
        if choice.get("error"):
            self.fail(choice["error"])
        # vLLM names the stop string that matched, where OpenAI says only "stop".
        matched = choice["finish_reason"] == "stop" and isinstance(choice.get("stop_reason"), str)
        self.finish(STOP_SEQUENCE if matched else choice["finish_reason"])

    def _read_message(self, message: Fields, is_whole: bool) -> None:
        content = message.get("content")
        # Most deltas have one field set, and counting is quicker than asking for each.
        if count_set(message) == 1:
            if isinstance(content, str):
                self.text(content, self._content)
                return
            entries = message.get("tool_calls")
            if isinstance(entries, list):
                for entry in entries:
                    self._read_call(fields(entry), is_whole)
                return
        if message.get("thinking_blocks"):
            self._thinking_blocks.extend(message["thinking_blocks"])
            self.can_repeat = False
        if (
            message.get("reasoning_content")
            or message.get("reasoning")
            or message.get("reasoning_details")
        ):
            self._read_reasoning(message)
        if isinstance(content, list):
            self._read_parts(content)
        elif content:
            self.text(content, self._content)
        if message.get("refusal"):
            self.refuse(message["refusal"])
        if message.get("tool_calls"):
            for entry in message["tool_calls"]:
                self._read_call(fields(entry), is_whole)
        if message.get("function_call"):
            function = fields(message["function_call"])
            if self._function_call is None:
                self._function_call = self.start_call(None, function.get("name"))
                self.takes_results = False
            self.add_arguments(self._function_call, function.get("arguments"))

    def _read_reasoning(self, message: Fields) -> None:
        details = message.get("reasoning_details") or ()
        self._reasoning_details.extend(details)
        self.can_repeat = self.can_repeat and not details
        # A server that fills several of these fields puts the same text in each.
        for name, kept in self._reasoning.items():
            if message.get(name):
                self.reasoning(message[name], kept)
                return
        for detail in map(fields, details):
            self.reasoning(detail.get("text") or detail.get("summary"), [])

    def _read_parts(self, parts: list[Any]) -> None:
        for part in map(fields, parts):
            if part.get("type") == "thinking":
                for thought in part.get("thinking") or ():
                    self.reasoning(fields(thought).get("text"), self._thinking_parts)
            elif part.get("type") == "text":
                self.text(part.get("text"), self._content)
            else:
                self.refuse(part.get("refusal"))

    def _read_call(self, entry: Fields, is_whole: bool) -> None:
        function = fields(entry.get("function"))
        if not is_whole and count_set(entry) == 2 and count_set(function) == 1:
            call = self._pieces.at(entry.get("index"))
            fragment = function.get("arguments")
            if call is not None and fragment is not None:
                self.add_arguments(call, fragment)
                return
        if entry.get("custom") and not (function.get("name") or function.get("arguments")):
            self._read_custom_call(entry)
            return
        name, arguments = function.get("name"), function.get("arguments")
        if is_whole:
            call = self.start_call(entry.get("id"), name)
            self.add_arguments(call, arguments)
        else:
            call = self._pieces.add(entry.get("index"), entry.get("id"), name, arguments)
        self._entries[call.key] = call
        for name in _CALL_EXTRAS:
            if entry.get(name):
                self._call_extras.setdefault(call.key, {})[name] = entry[name]

    def _read_custom_call(self, entry: Fields) -> None:
        self.can_repeat = False
        index = entry.get("index")
        pieces = self._entries.setdefault(
            ("custom", entry.get("id") if index is None else index), []
        )
        if isinstance(pieces, list):
            pieces.append({"id": entry.get("id"), "custom": plain(entry["custom"])})

    def turn(self) -> list[Fields]:
        """One assistant message, with its reasoning in the field where it came."""
        if not (self._content or self.calls or self._entries or self.refusal):
            return []
        message: Fields = {"role": "assistant", "content": self._turn_content()}
        message.update({name: "".join(kept) for name, kept in self._reasoning.items() if kept})
        if self._reasoning_details:
            runs = groupby(map(plain, self._reasoning_details), _detail_identity)
            message["reasoning_details"] = [merge_fields(list(run)) for _, run in runs]
        if thinking_blocks := _signed_blocks(self._thinking_blocks):
            message["thinking_blocks"] = thinking_blocks
        if self._function_call is not None:
            message["function_call"] = tool_call(self._function_call)["function"]
        elif self._entries:
            message["tool_calls"] = [self._turn_call(entry) for entry in self._entries.values()]
        return [message]

    def _turn_content(self) -> Any:
        text = "".join(self._content or self.refusal)
        if not self._thinking_parts:
            return text or None
        thought = {"type": "text", "text": "".join(self._thinking_parts)}
        thinking = {"type": "thinking", "thinking": [thought]}
        return [thinking, {"type": "text", "text": text}] if text else [thinking]

    def _turn_call(self, entry: Call | list[Fields]) -> Fields:
        if isinstance(entry, list):
            return {**merge_fields(entry), "type": "custom"}
        return {**tool_call(entry), **self._call_extras.get(entry.key, {})}


def _signed_blocks(pieces: list[Any]) -> list[Fields]:
    """Claude's thinking as LiteLLM passes it on. A block ends with its signature."""
    blocks: list[Fields] = []
    thoughts: list[str] = []
    for piece in map(plain, pieces):
        piece.pop("index", None)
        thought = piece.get("thinking") or ""
        if piece.get("signature"):
            before, thoughts = "".join(thoughts), []
            blocks.append({**piece, "thinking": thought if thought == before else before + thought})
        elif piece.get("type") == "thinking":
            thoughts.append(thought)
        else:
            blocks.append(piece)
    return blocks


def _detail_identity(detail: Fields) -> object:
    # Encrypted details come whole, and several may have one index.
    return detail.get("type"), detail.get("index"), detail.get("data")


def tool_call(call: Call) -> Fields:
    """A call as an entry of an assistant message's `tool_calls`."""
    function = {"name": call.name, "arguments": call.arguments_text()}
    return {"id": call.id, "type": "function", "function": function}


def with_calls(turn: list[Fields], lead: str, calls: list[Call]) -> list[Fields]:
    """`turn` with more entries in its `tool_calls`."""
    return extended(after_lead(turn, lead), "tool_calls", [tool_call(call) for call in calls])


def tool_result(result: ToolResult) -> Fields:
    """The message that answers one call."""
    return {"role": "tool", "tool_call_id": result.call_id, "content": result.text}


def function_tool(head: Fields, schema: Fields) -> Fields:
    """An entry of a request's `tools`."""
    return {"type": "function", "function": {**head, "parameters": schema}}


def _response_format(name: str, schema: Fields) -> Fields:
    described = {"name": name, "schema": schema, "strict": True}
    return {"response_format": {"type": "json_schema", "json_schema": described}}


RULES: Final[Rules] = Rules(
    "OpenAI's strict mode",
    constraints={
        **always(*BOUNDS, "multipleOf", "minItems", "maxItems"),
        "format": among(FORMATS),
        "pattern": without(f"{LOOKAROUND}|{BACKREFERENCE}"),
    },
    enum_types=frozenset({"string", "number", "boolean"}),
    object_root=True,
    closed=True,
    all_required=True,
    untyped_items=False,
    tuples=False,
    shares_definitions=True,
    schema_limits={
        "properties": 5000,
        "levels of nesting": 10,
        "enum values": 1000,
        "characters of names and enum values": 120_000,
        "characters in one enum of over 250 values": 15_000,
    },
)

PROVIDER: Final[Provider] = Provider(
    "openai",
    Dialect(
        RULES,
        lambda head, schema, strict: function_tool({**head, "strict": strict}, schema),
        _response_format,
        has_strict_tools=True,
    ),
    lambda results: [tool_result(result) for result in results],
    reader=ChatReader,
    is_chunk=_is_chunk,
    is_response=_is_response,
    varying_keys="obfuscation created",
    is_message=_is_message,
    batch_reply=_batch_reply,
    with_calls=with_calls,
)
