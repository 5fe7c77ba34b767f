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
    EQUALS,
    FAR,
    LF,
    OPEN_BRACE,
    OPEN_PAREN,
    QUOTE,
    SPACE,
    STAR,
    is_blank,
    is_closer,
    is_digit,
    is_line_break,
    is_opener,
    is_quote,
    is_small_letter,
    is_space,
    is_word,
    narrow,
    straight_quote,
)
from streamparse.syntax.lookahead import skip_bare_key, skip_gap, starts_member, starts_value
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
        self._is_tuple = False
        self._in_tail = False
        self._past_own_line = False
        self._is_after_gap = False  # the latest line break ended a blank line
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

    def begin_value(self, window: Window, pos: i64, token: i64) -> None:
        """A value begins at `pos`, and `token` is the position of the last character before it."""
        self._is_tuple = window.at(pos) == OPEN_PAREN
        self._before = narrow(window.behind(token))
        self._in_tail = self.is_after_break = False
        self.has_sibling = self._stray_holds_value
        self._stray_holds_value = self._strays + self._tuples > 0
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
        if _is_multiplied(window, pos, after):
            return True
        if is_word(window.at(after)) and (self._is_tuple or not value):  # "[] is an empty list"
            return True
        if window.at(after) == LF or window.spells(after, "\r\n"):
            after = window.skip_blanks(after + (1 if window.at(after) == LF else 2))
        if narrow(window.at(after)) == COMMA:
            after = skip_gap(window, after + 1)
            if self._continues_bare_members(window, after):
                return True
        return is_quote(window.at(after)) and starts_member(window, after)

    def _continues_bare_members(self, window: Window, pos: i64) -> bool:
        """As in `tags: ["a"], n: 3` or `Post(tags=["a"], n=3)`."""
        is_member = self._before == COLON or self._before == EQUALS
        if not (is_member and is_small_letter(window.at(pos))):
            return False
        return window.at(skip_bare_key(window, pos)) == self._before

    def _continues_tuple(self, window: Window, pos: i64) -> bool:
        pos = skip_gap(window, pos)
        if window.at(pos) == CLOSE_PAREN:
            return self._before != OPEN_PAREN or self._tuples > 1
        while narrow(window.at(pos)) == COMMA:
            pos = skip_gap(window, pos + 1)
        return window.at(pos) in (OPEN_PAREN, CLOSE_PAREN) or starts_value(window, pos)

    def end_value(self, before_comma: bool) -> None:
        """Watch for a closing bracket that nothing opened, to the end of the paragraph.

        On later lines it must come first, unless the value is beside a comma or in a stray bracket.
        """
        self._past_own_line = False
        self.is_watching = self._in_tail = True
        self._tail_depth = 0
        self._tail_spans_lines = before_comma or self.may_be_member

    def end_broken_value(self) -> None:
        """Where a broken value ends is a guess, so what follows may still be inside it."""
        self._strays += 1
        self._stray_holds_value = self._stray_holds_value or self._is_tuple
        self._update()

    def finds_closer(self, c: i64) -> bool:
        """Take the next character of prose; true if it makes the latest value a fragment."""
        c = narrow(c)
        found = False
        if c == LF:
            self._is_after_gap = self.is_after_break
            self._past_own_line = not self._tail_spans_lines
            self.is_after_break = True
        elif self.is_after_break and self._is_after_gap and is_word(c) and not is_digit(c):
            tuples = self._tuples  # the word may be True or None
            self.reset()  # a new paragraph of prose
            self._tuples = tuples
        elif not is_space(c):
            counts = self._in_tail and (self.is_after_break or not self._past_own_line)
            self.is_after_break = False
            if is_opener(c):
                self._tail_depth += 1
            elif c == CLOSE_PAREN and self._tuples > 0:
                self._tuples -= 1
            elif is_closer(c):
                self._tail_depth -= 1
                found = counts and self._tail_depth < 0
                self._tail_depth = max(self._tail_depth, 0)
                self._in_tail = self._in_tail and not found
                if self._strays > 0:
                    self._strays -= 1
        self._update()
        return found

    def _update(self) -> None:
        self._stray_holds_value = self._stray_holds_value and self._strays + self._tuples > 0
        self.is_watching = self._in_tail or self._strays > 0 or self._tuples > 0
        self.is_after_break = self.is_after_break and self.is_watching


def _is_multiplied(window: Window, end: i64, mark: i64) -> bool:
    """As in `["a"] * n`. A star with a space on one side only is Markdown's emphasis."""
    if window.at(mark) != STAR:
        return False
    operand = window.skip_blanks(mark + 1)
    return is_word(window.at(operand)) and (mark > end) == (operand > mark + 1)


def ends_key(window: Window, pos: i64) -> bool:
    """Whether `"key":` ends at `pos`, which a value follows."""
    if narrow(window.behind(pos)) != COLON:
        return False
    ends_line = is_line_break(window.behind(pos + 1))
    pos -= 1
    while is_blank(window.behind(pos)):
        pos -= 1
    quote = straight_quote(window.behind(pos))
    is_phrase = ends_line
    while quote != 0:
        pos -= 1
        c = window.behind(pos)
        if straight_quote(c) == quote and (quote == QUOTE or not is_word(window.behind(pos - 1))):
            # Not so in: Here is the entry for "Ana Lima":
            is_phrase = is_phrase or not is_small_letter(window.behind(pos + 1))
            return not (is_phrase and _follows_word(window, pos))
        if c < 0 or is_line_break(c):
            return not ends_line if c == FAR else quote == QUOTE
        is_phrase = is_phrase or c == SPACE
    return False


def _follows_word(window: Window, pos: i64) -> bool:
    c = window.behind(pos - 1)
    if c == SPACE:
        c = window.behind(pos - 2)
    elif c < 128:  # only some scripts leave out the space
        return False
    return is_word(c) and not is_digit(c)
