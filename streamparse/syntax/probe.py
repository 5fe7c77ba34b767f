"""Whether a scalar is all that the reply, or a fence, holds. Only then is it a candidate."""

from __future__ import annotations

import re
from typing import Final, final

from mypy_extensions import i64

from streamparse.syntax.chars import (
    BACKSLASH,
    DOT,
    MINUS,
    PLUS,
    QUOTE,
    SPACE,
    is_ascii_word,
    is_space,
)

UNDECIDED: Final = 0
ALONE: Final = 1
PROSE: Final = 2

_SCALAR: Final = r"true|false|null|True|False|None|-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?"

_IN_WORD: Final = 0
_IN_STRING: Final = 1
_IN_ESCAPE: Final = 2
_AFTER: Final = 3


@final
class ScalarProbe:
    """Holds back the chunks that it sees, as they are read afterwards as a value or as prose."""

    def __init__(self, is_string: bool, fence_mark: i64, size_limit: i64) -> None:
        self.answer: i64 = UNDECIDED
        self.reached_end = False
        self.held: list[str] = []
        self._state: i64 = _IN_STRING if is_string else _IN_WORD
        self._word: list[str] = []
        self._fence_mark = fence_mark
        self._marks: i64 = 0
        self._room = size_limit

    def read(self, text: str, pos: i64) -> None:
        size: i64 = len(text)
        while pos < size and self.answer == UNDECIDED:
            c: i64 = ord(text[pos])
            self._room -= 1
            if self._room < 0:  # the reader will report the limit
                self.answer = PROSE if self._state == _AFTER else ALONE
            elif self._state == _IN_STRING:
                self._read_in_string(c)
            elif self._state == _IN_ESCAPE:
                self._state = _IN_STRING
            elif self._state == _IN_WORD and (is_ascii_word(c) or c in (DOT, MINUS, PLUS)):
                self._word.append(text[pos])
            else:
                self._read_after(c)
            pos += 1

    def end_of_text(self) -> None:
        self.reached_end = True
        self._end_word()
        if self.answer == UNDECIDED:
            self.answer = ALONE if self._state == _AFTER and self._marks == 0 else PROSE

    def _read_in_string(self, c: i64) -> None:
        if c == QUOTE:
            self._state = _AFTER
        elif c == BACKSLASH:
            self._state = _IN_ESCAPE
        elif c < SPACE:
            self.answer = PROSE

    def _read_after(self, c: i64) -> None:
        self._end_word()
        if self.answer != UNDECIDED:
            return
        if c == self._fence_mark:
            self._marks += 1
            if self._marks == 3:
                self.answer = ALONE
        elif self._marks > 0 or not is_space(c):
            self.answer = PROSE

    def _end_word(self) -> None:
        if self._state == _IN_WORD:
            self._state = _AFTER
            if re.fullmatch(_SCALAR, "".join(self._word)) is None:
                self.answer = PROSE
