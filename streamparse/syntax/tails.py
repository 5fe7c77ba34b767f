"""Whether the text after a value shows that it was only a part of something else."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from streamparse.syntax.chars import (
    COMMA,
    LF,
    OPEN_PAREN,
    is_closer,
    is_opener,
    is_quote,
    is_space,
    is_word,
    narrow,
)
from streamparse.syntax.lookahead import skip_gap, starts_member
from streamparse.syntax.window import Window

FRAGMENT: Final = "this is only a part of a larger value, whose brackets do not match"


def continues(window: Window, pos: i64, value: object) -> bool:
    """Whether what comes right after a value belongs with it: more members, or a link."""
    if window.at(pos) == OPEN_PAREN and isinstance(value, list):
        return True
    after = window.skip_blanks(pos)
    if not value and is_word(window.at(after)):  # "[] is an empty list"
        return True
    if window.spells(after, "\n") or window.spells(after, "\r\n"):
        after = window.skip_blanks(after + (1 if window.at(after) == LF else 2))
    if narrow(window.at(after)) == COMMA:
        after = skip_gap(window, after + 1)
    return is_quote(window.at(after)) and starts_member(window, after)


@final
@mypyc_attr(acyclic=True)
class TailWatch:
    """Looks for a closing bracket that nothing opened, in the prose after a value.

    It gives up at the end of the line or, next to a comma, of the paragraph.
    """

    def __init__(self) -> None:
        self.active = False
        self._depth: i64 = 0
        self._next_to_comma = False
        self._line_is_blank = False

    def start(self, next_to_comma: bool) -> None:
        self.active = True
        self._depth = 0
        self._next_to_comma = next_to_comma
        self._line_is_blank = False

    def finds_closer(self, c: i64) -> bool:
        c = narrow(c)
        if c == LF:
            self.active = self._next_to_comma and not self._line_is_blank
            self._line_is_blank = True
        elif not is_space(c):
            self._line_is_blank = False
            if is_opener(c):
                self._depth += 1
            elif is_closer(c):
                self._depth -= 1
                self.active = self._depth >= 0
        return self._depth < 0
