"""The rows of one huge JSON document, cut out as the lines that they would be.

Only the commas and brackets around the rows are read here; `json` finds where each value ends.
The bytes are read as Latin-1, so a row is handed on exactly as it was, whatever it holds.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Final, NoReturn

from streamparse.batch.faults import TranscriptError
from streamparse.excerpts import excerpt

_scan: Final = json.JSONDecoder(parse_int=len).raw_decode  # `int` refuses very long ones
_SPACE: Final = re.compile(r"[ \t\r\n]*")
_STRING_OR_BRACKET: Final = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?|([\[{])|([\]}])')
_NUMBER_GOES_ON: Final = re.compile(r"(?<=\d)(?:\.|[eE][-+]?)?\Z")
_UNFINISHED_WORD: Final = re.compile(r"[-+.\w\\]{0,12}\Z")
_LONGEST_PATH: Final = 100
_ARRAYS_SHOWN: Final = 20


def document_lines(pieces: Iterator[bytes], rows: str) -> Iterator[bytes]:
    """The members of the array at the dotted path `rows`, which is empty for the top level."""
    document = _Document(pieces, rows)
    yield from document.lines(())
    if document.peek():
        document.fail("more follows the end of the document")
    if not document.has_rows:
        known = ", ".join(document.arrays) or "none"
        raise TranscriptError(f"The log has no array at {rows!r}. Its arrays are: {known}")


class _Document:
    def __init__(self, pieces: Iterator[bytes], rows: str) -> None:
        self.has_rows = False
        self.arrays: list[str] = []
        self._pieces = pieces
        self._rows = rows
        self._count = 0
        self._text = ""
        self._at = 0
        self._damage: TranscriptError | None = None

    def lines(self, keys: tuple[str, ...]) -> Iterator[bytes]:
        """Read the value under `keys`, and give whichever rows are in it."""
        if self.peek() == "[":
            path = ".".join(keys)
            is_wanted = path == self._rows and not self.has_rows
            self.has_rows |= is_wanted
            if len(self.arrays) < _ARRAYS_SHOWN:
                self.arrays.append(excerpt(path) or "the top level")
            for member in self._members("[", "]"):
                if is_wanted:
                    self._count += 1
                    yield member
        elif self.peek() == "{" and len(keys) < _LONGEST_PATH:
            for key in self._members("{", "}"):
                if not key.startswith(b'"'):
                    self.fail("a key is not a string")
                self._take(":")
                yield from self.lines((*keys, json.loads(key.decode(errors="replace"))))
        else:
            self._value()

    def peek(self) -> str:
        """The next character that is not a space; empty at the end."""
        while True:
            space = _SPACE.match(self._text, self._at)
            assert space is not None
            self._at = space.end()
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def fail(self, cause: str | None) -> NoReturn:
        """Give up, for `cause` or else since the input has ended."""
        message = f"The log cannot be read past row {self._count}: {cause or 'it is cut off'}"
        raise TranscriptError(message) from None

    def _members(self, opener: str, closer: str) -> Iterator[bytes]:
        """Each item of an array, or each key of an object, whose value the caller reads."""
        self._take(opener)
        mark = self._take(closer) if self.peek() == closer else ","
        while mark == ",":
            yield self._value()
            mark = self._take("," + closer)

    def _take(self, marks: str) -> str:
        mark = self.peek()
        if not mark or mark not in marks:
            self.fail(mark and f"expecting {' or '.join(map(repr, marks))}")
        self._at += 1
        return mark

    def _value(self) -> bytes:
        self.peek()
        while (end := self._end_of_value()) is None:
            if not self._read_more():
                self.fail(None)
        start, self._at = self._at, end
        return self._text[start:end].encode("latin-1")

    def _end_of_value(self) -> int | None:
        """None if it takes more text to tell."""
        try:
            end: int = _scan(self._text, self._at)[1]
        except json.JSONDecodeError as error:
            is_at_end = _UNFINISHED_WORD.match(self._text, error.pos)
            if not (is_at_end or error.msg.startswith("Unterminated")):
                self.fail(error.msg.removesuffix(" at").lower())
            return None
        except RecursionError:  # such a row is unreadable, but need not hide the others
            depth = 0
            for found in _STRING_OR_BRACKET.finditer(self._text, self._at):
                depth += bool(found[1]) - bool(found[2])
                if not depth:
                    return found.end()
            return None
        return None if _NUMBER_GOES_ON.match(self._text, end) else end

    def _read_more(self) -> bool:
        """Double what is unread, so that looking at a long row again and again stays linear."""
        more = bytearray()
        try:
            for piece in self._pieces:
                more += piece
                if len(more) > len(self._text) - self._at:
                    break
        except TranscriptError as error:
            self._damage = error  # the rows before it come first
        if self._damage and not more:
            raise self._damage
        self._text, self._at = self._text[self._at :] + more.decode("latin-1"), 0
        return bool(more)
