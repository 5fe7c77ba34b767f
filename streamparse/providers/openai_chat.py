"""OpenAI Chat Completions, the servers that imitate it, and legacy completions."""

from __future__ import annotations

from itertools import groupby
from typing import Any, Final

from streamparse.finish import STOP_SEQUENCE
from streamparse.providers.pieces import CallPieces, spare_id, tool_call
from streamparse.providers.shapes import Fields, fields, first_choice, merge_fields, plain
from streamparse.providers.sink import Sink
from streamparse.providers.wire import Call, WireReader

_CHOICE_KEYS: Final = frozenset({"index", "delta", "message", "text", "finish_reason"})


def is_chunk(chunk: Fields) -> bool:
    """Whether this can open a stream: a chunk, or an SDK's wrapper around one."""
    choices = _unwrap(chunk).get("choices")
    if isinstance(choices, list):
        return not any(_CHOICE_KEYS.isdisjoint(fields(choice)) for choice in choices)
    return chunk.get("object") == "chat.completion.chunk"


def is_response(response: Fields) -> bool:
    """Whether this is a whole completion."""
    choices = response.get("choices")
    if not isinstance(choices, list):
        return False
    if response.get("object") in ("chat.completion", "text_completion"):
        return True
    choice = first_choice(choices)
    return "message" in choice or ("text" in choice and "finish_reason" in choice)


def _unwrap(event: Fields) -> Fields:
    # OpenAI's `.stream()` puts each chunk under `chunk`, and Mistral's SDK under `data`.
    return fields(event.get("chunk") or event.get("data") or event)


class ChatReader(WireReader):
    """Reads choice 0 of a completion."""

    def __init__(self, sink: Sink) -> None:
        super().__init__(sink)
        self._pieces = CallPieces(self)
        self._content: list[str] = []
        self._thinking_parts: list[str] = []
        self._reasoning: dict[str, list[str]] = {"reasoning_content": [], "reasoning": []}
        self._reasoning_details: list[Any] = []
        self._extra_content: dict[int, Any] = {}
        self._function_call: Call | None = None

    def always_finishes(self) -> bool:
        """Snowflake sends no finish reason."""
        return False

    def read(self, chunk: Fields) -> bool:
        """Report a chunk or a whole completion."""
        choices = chunk.get("choices")
        if choices is None:
            choices = _unwrap(chunk).get("choices")
            if choices is None:
                # Usage alone, or one of the `.stream()` events that repeat a chunk.
                return "type" in chunk or "usage" in chunk or "object" in chunk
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
        return True

    def _read_finish(self, choice: Fields) -> None:
        if choice.get("error"):
            self.fail(choice["error"])
        # vLLM names the stop string that matched, where OpenAI says only "stop".
        matched = choice["finish_reason"] == "stop" and isinstance(choice.get("stop_reason"), str)
        self.finish(STOP_SEQUENCE if matched else choice["finish_reason"])

    def _read_message(self, message: Fields, is_whole: bool) -> None:
        if (
            message.get("reasoning_content")
            or message.get("reasoning")
            or message.get("reasoning_details")
        ):
            self._read_reasoning(message)
        content = message.get("content")
        if isinstance(content, list):
            self._read_parts(content)
        elif content:
            self.text(content, self._content)
        if message.get("refusal"):
            self.refuse(message["refusal"])
        for entry in message.get("tool_calls") or ():
            self._read_call(fields(entry), is_whole)
        if message.get("function_call"):
            function = fields(message["function_call"])
            if self._function_call is None:
                self._function_call = self.start_call(None, function.get("name"))
            self.add_arguments(self._function_call, function.get("arguments"))

    def _read_reasoning(self, message: Fields) -> None:
        details = message.get("reasoning_details") or ()
        self._reasoning_details.extend(details)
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
        if not function and entry.get("custom"):
            return
        name, arguments = function.get("name"), function.get("arguments")
        if is_whole:
            call = self.start_call(entry.get("id") or spare_id(self), name)
            self.add_arguments(call, arguments)
        else:
            call = self._pieces.add(entry.get("index"), entry.get("id"), name, arguments)
        # Gemini's compatible endpoint keeps the thought signature here.
        if entry.get("extra_content"):
            self._extra_content[call.key] = entry["extra_content"]

    def turn(self) -> list[Fields]:
        """One assistant message, with its reasoning in the field where it came."""
        if not (self._content or self.calls or self.refusal):
            return []
        message: Fields = {"role": "assistant", "content": self._turn_content()}
        message.update({name: "".join(kept) for name, kept in self._reasoning.items() if kept})
        if self._reasoning_details:
            runs = groupby(map(plain, self._reasoning_details), _detail_identity)
            message["reasoning_details"] = [merge_fields(list(run)) for _, run in runs]
        if self._function_call is not None:
            message["function_call"] = tool_call(self._function_call)["function"]
        elif self.calls:
            message["tool_calls"] = [self._turn_call(call) for call in self.calls]
        return [message]

    def _turn_content(self) -> Any:
        text = "".join(self._content or self.refusal)
        if not self._thinking_parts:
            return text or None
        thought = {"type": "text", "text": "".join(self._thinking_parts)}
        thinking = {"type": "thinking", "thinking": [thought]}
        return [thinking, {"type": "text", "text": text}] if text else [thinking]

    def _turn_call(self, call: Call) -> Fields:
        extra = self._extra_content.get(call.key)
        return {**tool_call(call), "extra_content": extra} if extra else tool_call(call)


def _detail_identity(detail: Fields) -> object:
    # Encrypted details come whole, and several may have one index.
    return detail.get("type"), detail.get("index"), detail.get("data")
