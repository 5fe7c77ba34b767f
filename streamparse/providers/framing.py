"""Cuts an HTTP body into JSON payloads: server-sent events, JSON lines, or one JSON document.

No byte is looked at more than a few times, however the body is split. A body that cannot be read
ends with a payload `{"error": {"message": ...}}`, since going on would leave a gap in the reply.
"""

from __future__ import annotations

import json
import sys
from codecs import BOM_UTF8
from collections.abc import Iterable
from typing import Any, Final, final

from jiter import from_json
from mypy_extensions import i64

from streamparse._json.chars import CR, LF, OPEN_BRACE
from streamparse.problems import checked_count
from streamparse.providers.repeats import REPEATED, Repeats
from streamparse.providers.shapes import Fields
from streamparse.sources import SourceCloser

MAX_EVENT_BYTES: Final = 64 * 1024 * 1024
_EXCERPT_BYTES: Final = 120
_KEEP_ALIVES: Final = (b"ping", b"keepalive")
_LONG_NAME: Final = 24
_next: Final[Any] = next  # compiled code looks a built-in up at each use


@final
class BodyDecoder:
    """Takes a body in pieces, and gives each payload as soon as it is whole.

    A payload is decoded only when it is taken, so one large piece never becomes many dicts at once.
    """

    def __init__(self, max_event_bytes: object) -> None:
        self.is_done = False
        self.repeats: Repeats | None = None
        self._limit: i64 = min(checked_count("max_event_bytes", max_event_bytes), sys.maxsize)
        # The lines of the last piece, of which the last is unfinished, and the next one to read.
        self._piece = b""
        self._lines: list[bytes] = []
        self._position: i64 = 0
        self._unfinished: list[bytes] = []
        self._is_first_line = True
        self._follows_cr = False
        self._has_ended = False
        self._ready: list[Fields] = []  # The last comes first.
        self._name = b""
        self._data: list[bytes] = []
        self._document: list[bytes] = []
        # The bytes in `_data` or `_document`, and those in `_unfinished`.
        self._event_size: i64 = 0
        self._line_size: i64 = 0
        self._has_events = False
        self._stray_text = b""

    def share(self) -> Repeats:
        """From now on the payloads go to a decoder, which needs no dict for one that repeats."""
        self.repeats = Repeats()
        return self.repeats

    def feed(self, chunk: object) -> None:
        """Add a piece of the body, once `take` has given None."""
        piece = chunk if isinstance(chunk, bytes) else _as_bytes(chunk)
        if not piece:
            return
        if self._is_a_repeat(piece):
            self._ready.append(REPEATED)
            return
        self._piece = piece
        skips_lf = self._follows_cr and piece[0] == LF
        self._follows_cr = piece[-1] == CR
        if skips_lf:
            piece = piece[1:]
        if CR in piece:
            lines = piece.splitlines()
            if piece[-1] == LF or piece[-1] == CR:
                lines.append(b"")
        else:
            lines = piece.split(b"\n")
        self._lines, self._position = lines, 0

    def _is_a_repeat(self, piece: bytes) -> bool:
        if self.repeats is None or self._follows_cr or len(piece) > self._limit:
            return False
        is_between_events = self._line_size + self._event_size == 0 and not self._name
        return is_between_events and self.repeats.matches_piece(piece)

    def end(self) -> None:
        """The body is over. Some servers leave out the final line breaks."""
        self._has_ended = True
        self._lines, self._position = [b"", b"", b""], 0

    def stop(self) -> None:
        """Give nothing more."""
        self.is_done = True
        self._ready, self._lines = [], []

    def take(self) -> Fields | None:
        """The next payload, or None if that needs more of the body or `is_done`."""
        while not self._ready:
            lines, position = self._lines, self._position
            if self.is_done or position >= len(lines):
                return None
            line = lines[position]
            self._position = position + 1
            if len(line) + self._line_size + self._event_size > self._limit:
                self._fail(f"an event is longer than max_event_bytes ({self._limit})")
            elif position + 1 == len(lines):
                self._keep_unfinished(line)
            elif (payload := self._read_line(line)) is not None:
                return payload
        return self._ready.pop()

    def _keep_unfinished(self, line: bytes) -> None:
        if line:
            self._unfinished.append(line)
            self._line_size += len(line)
        if self._has_ended:
            if self._stray_text and not self._has_events:
                self._fail(f"the body is neither events nor JSON: {_excerpt(self._stray_text)}")
            self.is_done = True

    def _read_line(self, line: bytes) -> Fields | None:
        """The payload that this line ends. Further ones, and errors, are put in `_ready`."""
        if self._line_size:
            line = b"".join([*self._unfinished, line])
            self._unfinished, self._line_size = [], 0
        if self._is_first_line:
            line, self._is_first_line = line.removeprefix(BOM_UTF8), False
        if self._document:
            return self._continue_document(line)
        if not line:
            return self._end_event()
        if line.startswith(b"data:"):
            self._add_data(line[5:])
        elif line.startswith(b"event:"):
            # Only these names matter, and most are longer.
            self._name = line[6:].strip() if len(line) < _LONG_NAME else b""
        elif line[0] == OPEN_BRACE or line.lstrip().startswith((b"{", b"[")):
            return self._start_document(line)
        else:
            self._read_rare_field(line)
        return None

    def _add_data(self, value: bytes) -> None:
        self._data.append(value)
        self._event_size += len(value) + 1

    def _read_rare_field(self, line: bytes) -> None:
        field, _, value = line.partition(b":")
        if field == b"error":
            self._name = field
            self._add_data(value)
        elif field not in (b"", b"id", b"retry", b"data", b"event") and not self._stray_text:
            self._stray_text = line[:_EXCERPT_BYTES].strip()

    def _end_event(self) -> Fields | None:
        name, self._name = self._name, b""
        self._event_size = 0
        data = self._data.pop() if len(self._data) == 1 else _taken(self._data)
        if name == b"error":
            return self._emit(_error_payload(data.strip()), data)
        if self.repeats is not None and self.repeats.matches(data, self._piece):
            return REPEATED
        payload = load(data) if data else None
        if not isinstance(payload, dict):
            data = data.strip()
            self.is_done = data == b"[DONE]"
            if self.is_done or not data or name in _KEEP_ALIVES:
                return None
        return self._emit(payload, data)

    def _start_document(self, line: bytes) -> Fields | None:
        if self._data or self._name:
            # It ends the event before it, and is then read again.
            self._position -= 1
            self._lines[self._position] = line
            return self._end_event()
        if self.repeats is not None and self.repeats.matches(line, self._piece):
            return REPEATED
        payload = load(line)
        return self._continue_document(line) if payload is None else self._emit(payload, line)

    def _continue_document(self, line: bytes) -> Fields | None:
        self._document.append(line)
        self._event_size += len(line) + 1
        # Parsing is tried once, at the end: trying at every line would take quadratic time.
        if line:
            return None
        document, self._event_size = _taken(self._document), 0
        return self._emit(load(document), document)

    def _emit(self, payload: object, raw: bytes) -> Fields | None:
        self._has_events = True
        if self.repeats is not None:
            self.repeats.event = raw if isinstance(payload, dict) else b""
        if isinstance(payload, dict):
            return payload
        # Without `alt=sse`, Gemini sends all its chunks as one array.
        if isinstance(payload, list) and all(isinstance(member, dict) for member in payload):
            self._ready = payload[::-1]
        else:
            self._fail(f"an event is cut off or is not a JSON object: {_excerpt(raw)}")
        return None

    def _fail(self, message: str) -> None:
        self._ready = [{"error": {"message": message}}]
        self.is_done = True


def _taken(lines: list[bytes]) -> bytes:
    joined = b"\n".join(lines)
    lines.clear()
    return joined


def _as_bytes(chunk: object) -> bytes:
    if isinstance(chunk, str):
        return chunk.encode("utf-8", "surrogatepass")
    if isinstance(chunk, (bytearray, memoryview)):
        return bytes(chunk)
    raise TypeError(f"An HTTP body must come as chunks of bytes or str, not {type(chunk).__name__}")


def load(data: bytes) -> Any:
    """What `json.loads` makes of `data`, or None if it is not JSON."""
    try:
        return from_json(data)
    except ValueError:
        pass  # jiter refuses half a surrogate pair, which the next event may complete.
    try:
        return json.loads(data.decode("utf-8", "surrogatepass"))
    except (ValueError, RecursionError):
        return None


def _error_payload(data: bytes) -> Fields:
    payload = load(data)
    if not isinstance(payload, dict) or not payload:
        return {"error": {"message": _excerpt(data) if data else "the server sent an error event"}}
    is_marked = payload.get("error") or payload.get("type") == "error"
    return payload if is_marked else {"error": payload}


def _excerpt(data: bytes) -> str:
    return repr(data[:_EXCERPT_BYTES].decode("utf-8", "replace"))


@final
class Payloads:
    """An iterator over a body's payloads. It closes its source when it ends, fails or is closed."""

    def __init__(self, chunks: Iterable[object], max_event_bytes: object) -> None:
        self._chunks = iter(chunks)
        self._closer = SourceCloser(chunks, self._chunks)
        self._body = BodyDecoder(max_event_bytes)

    def _repeats(self) -> Repeats:
        return self._body.share()

    def __iter__(self) -> Payloads:
        return self

    def __next__(self) -> dict[str, Any]:
        body = self._body
        try:
            while (payload := body.take()) is None and not body.is_done:
                try:
                    body.feed(_next(self._chunks))
                except StopIteration:
                    body.end()
        except BaseException:
            self.close()
            raise
        if payload is None:
            self.close()
            raise StopIteration
        return payload

    def close(self) -> None:
        """Stop reading, and close the source."""
        self._body.stop()
        self._closer.close()
