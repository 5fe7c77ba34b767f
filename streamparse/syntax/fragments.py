"""Whether the text around a value shows that it is only a part of a larger one.

The larger one was not recognised: it has lost its opening bracket, was closed too early, or
begins as no JSON does.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from streamparse.syntax.chars import (
    CLOSE_PAREN,
    COLON,
    COMMA,
    FAR,
    LF,
    OPEN_BRACE,
    OPEN_PAREN,
    QUOTE,
    is_blank,
    is_closer,
    is_line_break,
    is_opener,
    is_quote,
    is_space,
    is_word,
    narrow,
    straight_quote,
)
from streamparse.syntax.lookahead import skip_gap, starts_member, starts_value
from streamparse.syntax.window import Window

FRAGMENT: Final = "this is only a part of a larger value, whose brackets do not match"


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Surroundings:
    """Follows the brackets in the prose before and after each value."""

    def __init__(self) -> None:
        self.is_watching = False  # prose matters, as a bracket is open or a value has just ended
        self.may_be_member = False  # of the latest value
        self.has_sibling = False  # the value before it is in the same stray bracket
        self._stray_holds_value = False
        self._strays: i64 = 0
        self._tuples: i64 = 0
        self._before: i64 = 0
        self._in_tail = False
        self._tail_depth: i64 = 0
        self._tail_spans_lines = False
        self.is_after_break = False  # and only blanks since, so each character matters

    def reset(self) -> None:
        self.is_after_break = self.is_watching = self._in_tail = self._stray_holds_value = False
        self._strays = self._tuples = 0

    def pass_opener(self, window: Window, pos: i64) -> None:
        """The bracket at `pos` opens no candidate, but may open something that holds one."""
        c = narrow(window.at(pos))
        first = skip_gap(window, pos + 1)
        has_value = window.at(first) == OPEN_PAREN or starts_value(window, first)
        if window.starved:
            return
        if c == OPEN_PAREN:
            if has_value or self._tuples > 0:
                self._tuples += 1
        elif c == OPEN_BRACE or has_value or not is_word(window.at(first)):  # not "[Answer: ...]"
            self._strays += 1
        self.is_after_break = False
        self._update()

    def begin_value(self, window: Window, token: i64) -> None:
        """A value begins, and `token` is the position of the last character before it."""
        self._before = narrow(window.behind(token))
        self._in_tail = False
        self.has_sibling = self._stray_holds_value
        self._stray_holds_value = self._strays > 0
        self.may_be_member = self._before == COMMA or (
            self._strays > 0 and self._before != OPEN_BRACE
        )

    def continues(self, window: Window, pos: i64, value: object) -> bool:
        """Whether what comes right after a value belongs with it: more members, or a link."""
        if window.at(pos) == OPEN_PAREN and isinstance(value, list):
            return True
        if self._tuples > 0 and self._continues_tuple(window, pos):
            return True
        after = window.skip_blanks(pos)
        if is_word(window.at(after)) and not value:  # "[] is an empty list"
            return True
        if window.at(after) == LF or window.spells(after, "\r\n"):
            after = window.skip_blanks(after + (1 if window.at(after) == LF else 2))
        if narrow(window.at(after)) == COMMA:
            after = skip_gap(window, after + 1)
        return is_quote(window.at(after)) and starts_member(window, after)

    def _continues_tuple(self, window: Window, pos: i64) -> bool:
        pos = skip_gap(window, pos)
        if window.at(pos) == CLOSE_PAREN:
            return self._before != OPEN_PAREN or self._tuples > 1
        while narrow(window.at(pos)) == COMMA:
            pos = skip_gap(window, pos + 1)
        return window.at(pos) in (OPEN_PAREN, CLOSE_PAREN) or starts_value(window, pos)

    def end_value(self, before_comma: bool) -> None:
        """Watch for a closing bracket that nothing opened, to the end of the line.

        Beside a comma or inside a stray bracket, watch to the end of the paragraph.
        """
        self.is_watching = self._in_tail = True
        self._tail_depth = 0
        self._tail_spans_lines = before_comma or self.may_be_member
        self.is_after_break = False

    def end_broken_value(self) -> None:
        """Where a broken value ends is a guess, so what follows may still be inside it."""
        self._strays += 1
        self.is_after_break = False
        self._update()

    def finds_closer(self, c: i64) -> bool:
        """Take the next character of prose; true if it makes the latest value a fragment."""
        c = narrow(c)
        found = False
        if c == LF:
            if self.is_after_break:
                self.reset()
            self._in_tail = self._in_tail and self._tail_spans_lines
            self.is_after_break = True
        elif not is_space(c):
            self.is_after_break = False
            if is_opener(c):
                self._tail_depth += 1
            elif c == CLOSE_PAREN and self._tuples > 0:
                self._tuples -= 1
            elif is_closer(c):
                self._tail_depth -= 1
                found = self._in_tail and self._tail_depth < 0
                self._in_tail = self._in_tail and not found
                if self._strays > 0:
                    self._strays -= 1
        self._update()
        return found

    def _update(self) -> None:
        self._stray_holds_value = self._stray_holds_value and self._strays > 0
        self.is_watching = self._in_tail or self._strays > 0 or self._tuples > 0
        self.is_after_break = self.is_after_break and self.is_watching


def ends_key(window: Window, pos: i64) -> bool:
    """Whether `"key":` ends at `pos`."""
    if narrow(window.behind(pos)) != COLON:
        return False
    pos -= 1
    while is_blank(window.behind(pos)):
        pos -= 1
    quote = straight_quote(window.behind(pos))
    while quote != 0:
        pos -= 1
        c = window.behind(pos)
        if straight_quote(c) == quote:
            return True
        if c < 0 or is_line_break(c):
            return c == FAR or quote == QUOTE
    return False


def last_token(window: Window, pos: i64) -> i64:
    """The position of the last character before `pos` that is not white space."""
    pos -= 1
    while is_space(window.behind(pos)):
        pos -= 1
    return pos
