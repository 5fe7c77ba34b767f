"""Gemini generateContent, where a chunk and a whole response have the same shape.

The wire spells fields in camelCase and the SDK in snake_case. Both accept the turn's snake_case.
"""

from __future__ import annotations

from base64 import b64encode
from typing import Any, Final

from streamparse.finish import FILTERED
from streamparse.providers.gemini_arguments import ArgumentWriter
from streamparse.providers.shapes import Fields, fields, first_choice, plain, without_nulls
from streamparse.providers.sink import Sink
from streamparse.providers.wire import Call, WireReader

_METADATA: Final = frozenset(
    {"promptFeedback", "prompt_feedback", "usageMetadata", "usage_metadata"}
)
# Logs and other libraries keep Gemini's metadata beside text of their own.
_FOREIGN: Final = frozenset({"text", "content", "response", "message", "output"})
_VALUES: Final = (
    "stringValue",
    "string_value",
    "numberValue",
    "number_value",
    "boolValue",
    "bool_value",
)


def is_response(response: Fields) -> bool:
    """Whether this is a response, or a chunk of one."""
    candidates = response.get("candidates")
    if isinstance(candidates, list) and candidates:
        candidate = fields(candidates[0])
        if "finishReason" in candidate or "finish_reason" in candidate:
            return True
        if "parts" in fields(candidate.get("content")):
            return True
    # A blocked prompt has no candidates, and neither has a chunk that only counts tokens.
    return not _METADATA.isdisjoint(response) and _FOREIGN.isdisjoint(response)


class _Part:
    """A part of the turn: a run of text, a call, or something of the server's."""

    def __init__(self, source: Any) -> None:
        given = fields(source)
        self.source = source
        self.is_thought = bool(given.get("thought"))
        self.signature = _signature(given)
        self.text: list[str] | None = None
        self.call: Call | None = None


class GeminiReader(WireReader):
    """Reads the parts of candidate 0."""

    def __init__(self, sink: Sink) -> None:
        super().__init__(sink)
        self._parts: list[_Part] = []
        self._open: tuple[_Part, Call, ArgumentWriter] | None = None

    def read(self, chunk: Fields) -> bool:
        """Report a chunk or a whole response."""
        candidate = first_choice(chunk.get("candidates"))
        for source in fields(candidate.get("content")).get("parts") or ():
            self._read_part(source)
        reason = candidate.get("finishReason") or candidate.get("finish_reason")
        if reason:
            if self._open is not None:
                self.abandon_call()
            self.finish(reason, candidate.get("finishMessage") or candidate.get("finish_message"))
        feedback = fields(chunk.get("promptFeedback") or chunk.get("prompt_feedback"))
        blocked = feedback.get("blockReason") or feedback.get("block_reason")
        if blocked:
            self.finish(FILTERED, f"the prompt was blocked: {getattr(blocked, 'value', blocked)}")
        return "candidates" in chunk or is_response(chunk)

    def _read_part(self, source: Any) -> None:
        given = fields(source)
        function = given.get("functionCall", given.get("function_call"))
        if function is not None:
            self._read_call(_Part(source), fields(function))
        elif given.get("text") is None:
            self._parts.append(_Part(source))
        elif given.get("thought"):
            self.reasoning(given["text"], self._text_run(_Part(source)))
        else:
            self.text(given["text"], self._text_run(_Part(source)))

    def _text_run(self, part: _Part) -> list[str]:
        # A signature belongs to its own part, so a signed part is never joined to another.
        last = self._parts[-1] if self._parts else part
        is_signed = last.signature or part.signature
        if last.text is not None and last.is_thought == part.is_thought and not is_signed:
            return last.text
        part.text = []
        self._parts.append(part)
        return part.text

    def _read_call(self, part: _Part, function: Fields) -> None:
        pieces = function.get("partialArgs") or function.get("partial_args") or ()
        continues = function.get("willContinue") or function.get("will_continue")
        if function.get("name"):
            if self._open is not None:
                self.abandon_call()
            self._parts.append(part)
            if not (pieces or continues):
                self._open = None
                arguments = function.get("args")
                part.call = self.whole_call(function.get("id"), function["name"], arguments)
                return
            part.call = self.start_call(function.get("id"), function["name"])
            self._open = (part, part.call, ArgumentWriter())
        if self._open is not None:
            opening, call, writer = self._open
            opening.signature = opening.signature or part.signature
            self._read_pieces(call, writer, pieces, bool(continues))

    def _read_pieces(
        self, call: Call, writer: ArgumentWriter, pieces: Any, continues: bool
    ) -> None:
        for piece in map(fields, pieces):
            path = piece.get("jsonPath") or piece.get("json_path") or ""
            value = next((piece[name] for name in _VALUES if piece.get(name) is not None), None)
            try:
                fragment = writer.write(path, value)
            except ValueError as error:
                self._open = None
                self.fail(str(error))
                return
            self.add_arguments(call, fragment)
        if not continues:
            self._open = None
            self.add_arguments(call, writer.close() or "{}")
            self.end_call(call)

    def turn(self) -> list[Fields]:
        """One `model` content, with each signature on the part where it came."""
        parts = [sent for sent in map(_turn_part, self._parts) if sent]
        return [{"role": "model", "parts": parts}] if parts else []


def _signature(part: Fields) -> Any:
    signature = part.get("thoughtSignature") or part.get("thought_signature")
    return b64encode(signature).decode() if isinstance(signature, bytes) else signature


def _turn_part(part: _Part) -> Fields:
    sent: Fields
    if part.call is not None:
        call = {"id": part.call.id, "name": part.call.name, "args": part.call.arguments()}
        sent = {"function_call": without_nulls(call)}
    elif part.text is None:
        return without_nulls(plain(part.source))
    elif part.text or part.signature:
        sent = {"text": "".join(part.text), "thought": part.is_thought or None}
    else:
        return {}
    return without_nulls({**sent, "thought_signature": part.signature})
