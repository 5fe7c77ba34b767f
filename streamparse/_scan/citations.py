"""Tells a list that starts with a number from a citation or an interval."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from streamparse._json.chars import (
    CLOSE_BRACKET,
    COMMA,
    DOT,
    MINUS,
    OPEN_BRACKET,
    OPEN_PAREN,
    PLUS,
    SMALL_E,
    is_ascii_word,
    is_blank,
    is_digit,
    is_line_break,
    is_one_of,
    is_opener,
    is_quote,
    is_word,
    narrow,
)
from streamparse._json.lookahead import (
    ends_line,
    literal_at,
    next_on_line,
    skip_gap,
    skip_key,
    starts_comment,
    starts_tuple,
    starts_value,
)
from streamparse._json.window import Window
from streamparse._prose import cues

# What kind of list the answer can be.
NO_LIST: Final = 0
ANY_LIST: Final = 1  # there is no schema
OTHER_LIST: Final = 2
NUMBER_LIST: Final = 3

_LONGEST_CITATION: Final = 64


def numbers_count(window: Window, pos: i64, is_set_apart: bool, depth: i64, expected: bool) -> bool:
    """Whether the list whose first number is at `pos`, `depth` brackets in, is data.

    It `is_set_apart` at the start of a line or after a colon, and `expected` by a schema.
    """
    stop = pos + _LONGEST_CITATION
    expected = expected or depth > 1
    several = has_digit = False
    while pos < stop and depth > 0:
        c = narrow(window.at(pos))
        if c == COMMA:
            several = True
            pos = skip_gap(window, pos + 1)
            has_more_than_numbers = not _is_in_number(window.at(pos)) and starts_value(window, pos)
            if has_digit and (expected or has_more_than_numbers):
                return True
        elif c == CLOSE_BRACKET or _is_in_number(c) or is_blank(c):
            has_digit = has_digit or is_digit(c)
            if c == CLOSE_BRACKET:
                depth -= 1
            pos += 1
        else:
            if several and is_word(c) and _is_remark(window, pos):
                return False
            goes_on = several or c < 0 or is_line_break(c) or starts_comment(window, pos)
            if goes_on and (is_set_apart or depth > 1):
                return True
            return has_digit and _holds_container(window, pos) and _closes(window, pos, depth)
    if depth > 0:
        return is_set_apart or expected
    if several and is_one_of(window.at(pos), ".;]"):
        pos += 1
    return has_digit and is_set_apart and ends_line(window, pos)


def _holds_container(window: Window, pos: i64) -> bool:
    """Whether only more scalars, commas or none, stand between `pos` and an inner container."""
    while True:
        pos = skip_gap(window, pos)
        c = narrow(window.at(pos))
        if c == COMMA or _is_in_number(c):
            pos += 1
        elif is_quote(c) or literal_at(window, pos) != "":
            pos = skip_key(window, pos)
        else:
            return is_opener(c) or (c == OPEN_PAREN and starts_tuple(window, pos))


def _closes(window: Window, pos: i64, depth: i64) -> bool:
    """Whether the list is seen to close. If it is not, its bracket may be a stray one."""
    while depth > 0 and window.at(pos) >= 0:
        c = narrow(window.at(pos))
        depth += 1 if c == OPEN_BRACKET else -1 if c == CLOSE_BRACKET else 0
        pos += 1
    return depth == 0


def _is_remark(window: Window, pos: i64) -> bool:
    """Whether the sentence goes on after the next bracket, as in "[1, p. 4] says so"."""
    c = window.at(pos)
    while c >= 0 and c != CLOSE_BRACKET and c != OPEN_BRACKET and not is_line_break(c):
        pos += 1
        c = window.at(pos)
    return c == CLOSE_BRACKET and is_word(next_on_line(window, pos + 1))


def _is_in_number(c: i64) -> bool:
    return is_digit(c) or c == DOT or c == MINUS or c == PLUS or (c | 32) == SMALL_E


def mention_at(window: Window, pos: i64, wanted: i64) -> str:
    """The list of numbers at `pos`, or the empty one, if the answer could be such; else ""."""
    previous = window.behind(pos - 1)
    if wanted == NO_LIST or is_ascii_word(previous) or is_one_of(previous, "])\\"):
        return ""
    end = pos + 1
    while _is_in_number(window.at(end)) or window.at(end) == COMMA or is_blank(window.at(end)):
        end += 1
    if window.at(end) != CLOSE_BRACKET or window.at(end + 1) == OPEN_PAREN:
        return ""
    return window.text[pos : end + 1] if end == pos + 1 or wanted != OTHER_LIST else ""


def is_announced(window: Window, pos: i64, end: i64) -> bool:
    """Whether the "[3]" or "[]" from `pos` to `end` ends a line that names it as the answer."""
    while is_one_of(window.at(end), ".。`*$"):
        end += 1
    return ends_line(window, end) and cues.names_answer(window.text_behind(pos))
