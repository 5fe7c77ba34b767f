"""Whether a scalar is all that the reply, or a fence, holds. Only then is it a candidate."""

from __future__ import annotations

import re
from typing import Final, final

from mypy_extensions import i64

from streamparse._json.chars import (
    BACKSLASH,
    DOT,
    END,
    MINUS,
    PLUS,
    QUOTE,
    SPACE,
    is_ascii_word,
    is_digit,
    is_space,
)
from streamparse._json.lookahead import literal_at
from streamparse._json.window import Window
from streamparse._scan.fences import NO_FENCE, Fence
from streamparse._scan.found import FIRST, Found, Setting
from streamparse.finish import LENGTH, STOP, STOP_SEQUENCE
from streamparse.repairs import Repair

UNDECIDED: Final = 0
ALONE: Final = 1
PROSE: Final = 2

_SCALAR: Final = r"true|false|null|True|False|None|-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?"
# No sentence goes on after it.
_ONE_FENCE: Final = r"([^`]*)```\w*\s([^`]*)```(?!\s*[a-z])([^`]*)"
# Each group is named after the repair that it takes.
_LABEL: Final = (
    r"[\s*`]*(?:'(?P<single_quotes>[^'\\\n]*)'|“(?P<curly_quotes>[^“”\\\n]*)”"
    r"|(?P<unquoted_value>[^\s*`][^\n]*?))(?:[*`]*[.。])?[\s*`]*"
)

_IN_WORD: Final = 0
_IN_STRING: Final = 1
_IN_ESCAPE: Final = 2
_AFTER: Final = 3


def starts_scalar(window: Window, pos: i64) -> bool:
    c = window.at(pos)
    return c == QUOTE or c == MINUS or is_digit(c) or literal_at(window, pos) != ""


@final
class ScalarProbe:
    """Holds back the chunks that it sees, as they are read afterwards as a value or as prose."""

    def __init__(self, window: Window, pos: i64, fence: Fence, size_limit: i64) -> None:
        first = window.at(pos)
        self.answer: i64 = UNDECIDED
        self.held: list[str] = []
        self._is_number = first == MINUS or is_digit(first)
        self._reached_end = False
        self._state: i64 = _IN_STRING if first == QUOTE else _IN_WORD
        self._word: list[str] = []
        self._fence_mark: i64 = END if fence.kind == NO_FENCE else fence.mark
        self._marks: i64 = 0
        self._room = size_limit
        self._read(window.text, pos + 1 if first == QUOTE else pos)

    def hold(self, chunk: str) -> None:
        self._read(chunk, 0)
        self.held.append(chunk)

    def end_of_text(self) -> None:
        self._reached_end = True
        self._end_word()
        if self.answer == UNDECIDED:
            self.answer = ALONE if self._state == _AFTER and self._marks == 0 else PROSE

    def may_be_cut(self, finish_reason: str | None) -> bool:
        """Whether the scalar is a number that may have had more digits."""
        if not (self._is_number and self._reached_end):
            return False
        is_fenced = self._fence_mark != END
        return finish_reason != STOP if is_fenced else finish_reason in (LENGTH, STOP_SEQUENCE)

    def _read(self, text: str, pos: i64) -> None:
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


def label_in(prose: str, end: i64, may_be_bare: bool) -> tuple[Found, Setting] | None:
    """The string that is all of `prose`, or of its one fence. The prose ends at offset `end`."""
    fenced = re.fullmatch(_ONE_FENCE, prose)
    start, stop = (0, len(prose)) if fenced is None else fenced.span(2)
    label = re.compile(_LABEL).fullmatch(prose, start, stop) if stop - start < 200 else None
    if label is None or (label.lastgroup == "unquoted_value" and not may_be_bare):
        return None
    code = str(label.lastgroup)
    offset = end - len(prose)
    repairs = [Repair(code, (), offset + label.start(code))]
    setting = Setting("" if fenced is None else fenced[1], FIRST)
    setting.after = "" if fenced is None else fenced[3]
    return Found(
        offset + label.start(code), offset + label.end(code), label[code], repairs
    ), setting
