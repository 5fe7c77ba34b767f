"""Cuts an HTTP body into JSON payloads: server-sent events, JSON lines, or one JSON document.

No byte is looked at more than a few times, however the body is split. A body that cannot be read
ends with a payload `{"error": {"message": ...}}`, since going on would leave a gap in the reply.
"""

from __future__ import annotations

import json
from codecs import BOM_UTF8
from typing import Any, Final

from streamparse.problems import checked_count
from streamparse.providers.shapes import Fields

MAX_EVENT_BYTES: Final = 64 * 1024 * 1024
_EXCERPT_BYTES: Final = 120
_KEEP_ALIVES: Final = (b"ping", b"keepalive")


class BodyDecoder:
    """Takes a body in pieces, and returns each payload as soon as it is whole."""

    def __init__(self, max_event_bytes: int) -> None:
        self.is_done = False
        self._limit = checked_count("max_event_bytes", max_event_bytes)
        self._ready: list[Fields] = []
        self._line = bytearray()
        self._is_first_line = True
        self._follows_cr = False
        self._name = b""
        self._data = bytearray()
        self._document = bytearray()
        self._has_events = False
        self._stray_text = b""

    def feed(self, chunk: object) -> list[Fields]:
        """The payloads that this piece of the body completes."""
        for piece in _as_bytes(chunk).splitlines(keepends=True):
            if self.is_done:
                break
            ends_crlf = self._follows_cr and piece == b"\n"
            self._follows_cr = piece.endswith(b"\r")
            if ends_crlf:
                continue
            text = piece.rstrip(b"\r\n")
            self._line += text
            if len(self._line) + len(self._data) + len(self._document) > self._limit:
                self._fail(f"an event is longer than max_event_bytes ({self._limit})")
            elif len(text) < len(piece):
                self._end_line()
        return self._take()

    def close(self) -> list[Fields]:
        """The last payloads. Some servers leave out the final line breaks."""
        # Once for an unfinished line, and once for the blank line after it.
        for _ in range(2):
            if not self.is_done:
                self._end_line()
        if self._stray_text and not self._has_events and not self.is_done:
            self._fail(f"the body is neither events nor JSON: {_excerpt(self._stray_text)}")
        self.is_done = True
        return self._take()

    def _take(self) -> list[Fields]:
        ready, self._ready = self._ready, []
        return ready

    def _end_line(self) -> None:
        line = bytes(self._line)
        self._line.clear()
        if self._is_first_line:
            line, self._is_first_line = line.removeprefix(BOM_UTF8), False
        if self._document:
            self._continue_document(line)
        elif not line:
            self._end_event()
        elif line.lstrip().startswith((b"{", b"[")):
            self._start_document(line)
        else:
            self._read_field(line)

    def _read_field(self, line: bytes) -> None:
        field, _, value = line.partition(b":")
        value = value.removeprefix(b" ")
        if field in (b"data", b"error"):
            self._data += value + b"\n"
            if field == b"error":
                self._name = field
        elif field == b"event":
            self._name = value.strip()
        elif field not in (b"", b"id", b"retry") and not self._stray_text:
            self._stray_text = line[:_EXCERPT_BYTES].strip()

    def _end_event(self) -> None:
        name, data = self._name, bytes(self._data).strip()
        self._name = b""
        self._data.clear()
        if data == b"[DONE]":
            self.is_done = True
        elif name == b"error":
            self._emit(_error_payload(data), data)
        elif data:
            payload = _load(data)
            if isinstance(payload, dict) or name not in _KEEP_ALIVES:
                self._emit(payload, data)

    def _start_document(self, line: bytes) -> None:
        self._end_event()
        payload = _load(line)
        if payload is None:
            self._document += line + b"\n"
        elif not self.is_done:
            self._emit(payload, line)

    def _continue_document(self, line: bytes) -> None:
        self._document += line + b"\n"
        # Parsing is tried once, at the end: trying at every line would take quadratic time.
        if not line:
            document = bytes(self._document)
            self._document.clear()
            self._emit(_load(document), document)

    def _emit(self, payload: Any, raw: bytes) -> None:
        self._has_events = True
        # Without `alt=sse`, Gemini sends all its chunks as one array.
        payloads = payload if isinstance(payload, list) else [payload]
        if all(isinstance(member, dict) for member in payloads):
            self._ready.extend(payloads)
        else:
            self._fail(f"an event is cut off or is not a JSON object: {_excerpt(raw)}")

    def _fail(self, message: str) -> None:
        self._ready.append({"error": {"message": message}})
        self.is_done = True


def _as_bytes(chunk: object) -> bytes:
    if isinstance(chunk, str):
        return chunk.encode("utf-8", "surrogatepass")
    if isinstance(chunk, (bytes, bytearray, memoryview)):
        return bytes(chunk)
    raise TypeError(f"An HTTP body must come as chunks of bytes or str, not {type(chunk).__name__}")


def _load(data: bytes) -> Any:
    try:
        return json.loads(data.decode("utf-8", "surrogatepass"))
    except (ValueError, RecursionError):
        return None


def _error_payload(data: bytes) -> Fields:
    payload = _load(data)
    if not isinstance(payload, dict) or not payload:
        return {"error": {"message": _excerpt(data) if data else "the server sent an error event"}}
    is_marked = payload.get("error") or payload.get("type") == "error"
    return payload if is_marked else {"error": payload}


def _excerpt(data: bytes) -> str:
    return repr(data[:_EXCERPT_BYTES].decode("utf-8", "replace"))
