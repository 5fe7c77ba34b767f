"""Reading an event without decoding it, where it is the last one again but for its text.

Nearly all the events of a raw body are so. Once two in a row have matched byte for byte around
their text, and the reader has done the same one thing with both, the text of each later match goes
straight to where theirs went. Any other event is decoded and read in full.
"""

from __future__ import annotations

import re
from functools import cache
from typing import Final, final

from jiter import from_json
from mypy_extensions import i64

from streamparse._json.chars import BACKSLASH, NINE, QUOTE, SPACE, TILDE, ZERO
from streamparse.providers.shapes import Fields, json_text
from streamparse.providers.wire import WireReader

# Stands in the stream for an event whose text is in `Repeats.text`.
REPEATED: Final[Fields] = {}

_TEXT: Final = 0
_STRING: Final = 1
_DIGITS: Final = 2
_SPACES: Final = 3
_FIELD_NAMES: Final = re.compile(rb"(event: ?(?!error)[\w.-]+\r?\n)?data:|")


@cache
def varying(keys: str) -> re.Pattern[bytes]:
    """Finds the values of these keys, and the padding before an event's last brace."""
    names = "|".join(keys.split()) or "(?!)"
    return re.compile(rf'"(?:{names})": ?(?:"([^"\\]*)|(\d+))|( *)\}}\Z'.encode())


@final
class _Gap:
    """Where events may differ, and the bytes after it in which they may not."""

    def __init__(self, kind: i64, after: bytes) -> None:
        self.kind = kind
        self.after = after


@final
class Repeats:
    """Shared by the framing of a body, which asks `matches`, and the decoder, which teaches it."""

    def __init__(self) -> None:
        self.text = ""
        self.event = b""  # The one that was decoded last, if it was a single payload.
        self._undecoded = b""  # The event or the piece that matched last.
        self._before = b""
        self._gaps: list[_Gap] = []
        # The same event as a whole piece of the body: all before its first gap, and its line ends.
        self._framed_before = b""
        self._ending = b""
        self._is_proven = False
        self._first_text = ""
        self._target: object = None
        self._misses: i64 = 0

    def matches(self, event: bytes, piece: bytes) -> bool:
        """Whether `event`, which ends in `piece`, only adds `text` where the last one did."""
        if not (self._is_proven and self._fits(event, self._before, b"")):
            return False
        if not self._ending and b"\n" not in event:
            match = _FIELD_NAMES.match(piece)
            names = match[0] if match else b""
            self._framed_before = names + self._before
            self._ending = (b"\r\n" if piece.endswith(b"\r\n") else b"\n") * (2 if names else 1)
        self._undecoded = event
        return True

    def matches_piece(self, piece: bytes) -> bool:
        """The same for a piece that is one whole event, as most are, which saves splitting it."""
        if (
            self._is_proven
            and self._ending
            and self._fits(piece, self._framed_before, self._ending)
        ):
            self._undecoded = piece
            return True
        return False

    def take_undecoded(self) -> bytes:
        """The JSON of the event that matched last, once."""
        event, self._undecoded = self._undecoded, b""
        return event[event.index(b"{") :] if event else event

    def learn(self, reader: WireReader, pattern: re.Pattern[bytes]) -> None:
        """`reader` has just read the latest event in full."""
        event, self.event = self.event, b""
        text = reader.sole_text()
        if not (event and text):
            self._is_proven, self._target = False, None
        elif (
            reader.target is self._target
            and self._fits(event, self._before, b"")
            and self.text == text
        ):
            # With equal texts, the gap might be at another string.
            self._is_proven = self._is_proven or text != self._first_text
            self._misses = 0
        else:
            self._is_proven, self._target = False, None
            self._misses += 1
            # Where no two events are alike, trying ever more rarely keeps the cost down.
            if self._misses < 4 or self._misses & (self._misses - 1) == 0:
                self._outline(event, text, pattern, reader.target)

    def _outline(self, event: bytes, text: str, pattern: re.Pattern[bytes], target: object) -> None:
        written = json_text(text).encode("utf-8", "surrogatepass")
        if event.count(written) != 1:
            return
        start = event.index(written) + 1
        spans = [(start, start + len(written) - 2, _TEXT)]
        for match in pattern.finditer(event):
            kind = match.lastindex or _SPACES
            spans.append((match.start(kind), match.end(kind), kind))
        spans.sort()
        starts = [span[0] for span in spans] + [len(event)]
        self._before = event[: starts[0]]
        self._gaps = [_Gap(s[2], event[s[1] : starts[n]]) for n, s in enumerate(spans, 1)]
        self._first_text, self._target, self._ending = text, target, b""

    def _fits(self, event: bytes, before: bytes, ending: bytes) -> bool:
        if not event.startswith(before):
            return False
        position: i64 = len(before)
        size: i64 = len(event)
        for gap in self._gaps:
            if gap.kind == _TEXT:
                position = self._read_text(event, position, size)
            else:
                position = _skip(event, position, size, gap.kind)
            after = gap.after
            end: i64 = position + len(after)
            if position < 0 or end > size or not _holds(event, position, after):
                return False
            position = end
        return position + len(ending) == size and _holds(event, position, ending)

    def _read_text(self, event: bytes, start: i64, size: i64) -> i64:
        """Where the string ends, or -1 if it has to be left to the full reading."""
        position, is_plain = start, True
        while position < size and (byte := event[position]) != QUOTE:
            is_plain = is_plain and SPACE <= byte <= TILDE and byte != BACKSLASH
            position += 2 if byte == BACKSLASH else 1
        if is_plain:
            self.text = event[start:position].decode()
            return position
        try:
            self.text = from_json(event[start - 1 : position + 1])
        except ValueError:
            return -1
        return position


def _skip(event: bytes, start: i64, size: i64, kind: i64) -> i64:
    position = start
    while position < size:
        byte: i64 = event[position]
        if kind == _STRING:
            if byte == QUOTE or byte == BACKSLASH or not SPACE <= byte <= TILDE:
                break
        elif not (ZERO <= byte <= NINE if kind == _DIGITS else byte == SPACE):
            break
        position += 1
    if kind == _DIGITS and (position == start or (position > start + 1 and event[start] == ZERO)):
        return -1
    return position


def _holds(event: bytes, position: i64, part: bytes) -> bool:
    size: i64 = len(part)
    if size > 8:
        return event[position : position + size] == part
    index: i64 = 0
    while index < size and event[position + index] == part[index]:
        index += 1
    return index == size
