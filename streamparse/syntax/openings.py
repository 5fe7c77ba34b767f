"""Whether a bracket in prose opens a JSON value.

Citations, checkboxes, placeholders, templates, LaTeX and subscripts do not. The decision rests
on where the bracket stands and on a bounded look ahead, and is never revisited.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from streamparse.syntax.chars import (
    BACKSLASH,
    BACKTICK,
    CLOSE_BRACE,
    CLOSE_BRACKET,
    CLOSE_PAREN,
    COLON,
    COMMA,
    DOLLAR,
    DOT,
    END,
    EQUALS,
    FAR,
    GREATER,
    LESS,
    MINUS,
    OPEN_BRACE,
    OPEN_BRACKET,
    OPEN_PAREN,
    PLUS,
    is_ascii_word,
    is_blank,
    is_digit,
    is_line_break,
    is_one_of,
    is_quote,
    is_space,
    is_word,
    narrow,
)
from streamparse.syntax.lookahead import (
    last_token,
    literal_at,
    skip_gap,
    skip_key,
    starts_comment,
    starts_fence,
    starts_value,
    word_before,
)
from streamparse.syntax.window import Window

# Where a bracket stands, from the least to the most like an answer.
IN_SENTENCE: Final = 0
AFTER_COLON: Final = 1
LINE_START: Final = 2
FIRST: Final = 3  # in the reply, or in a fence
FIRST_IN_JSON_FENCE: Final = 4

_LONGEST_CITATION: Final = 64
_SOURCE_LABELS: Final = ("source", "sources", "reference", "references", "citation", "citations")


def place_of(window: Window, pos: i64, after_value: bool) -> i64:
    """`after_value` tells that the window's floor is the end of a candidate."""
    pos -= 1
    while is_blank(window.behind(pos)):
        pos -= 1
    c = narrow(window.behind(pos))
    if is_line_break(c) or c == FAR or (c == END and not after_value):
        return LINE_START
    return AFTER_COLON if c == COLON else IN_SENTENCE


def opens_value(window: Window, pos: i64, place: i64, wants_numbers: bool) -> bool:
    c = narrow(window.at(pos))
    if c == OPEN_PAREN:
        return place >= FIRST and _opens_tuple(window, pos)
    if place == FIRST_IN_JSON_FENCE:
        return True
    if c == OPEN_BRACE:
        return _opens_object(window, pos, place)
    return _opens_array(window, pos, place, wants_numbers)


def _opens_tuple(window: Window, pos: i64) -> bool:
    """Only a scalar and a comma tell a tuple from a remark in brackets."""
    first = skip_gap(window, pos + 1)
    if not starts_value(window, first):
        return False
    end = skip_key(window, window.skip_run(first, MINUS))
    if end == first or window.at(end) != COMMA:
        return False
    second = skip_gap(window, end + 1)
    return starts_value(window, second) or window.at(second) == CLOSE_PAREN


def _opens_object(window: Window, pos: i64, place: i64) -> bool:
    inside = window.skip_run(pos + 1, OPEN_BRACE)
    if inside > pos + 2:
        return window.at(inside) == FAR
    key = skip_gap(window, inside)
    c = narrow(window.at(key))
    if c < 0:
        return c == FAR or place > IN_SENTENCE
    if c == CLOSE_BRACE:
        return window.skip_spaces(pos + 1) == key and _empty_counts(window, pos, key, place)
    if (place >= LINE_START and is_quote(c)) or _is_disguised(window, pos, key, place):
        return True
    key_end = skip_key(window, key)
    colon = skip_gap(window, key_end)
    while place > IN_SENTENCE and not is_quote(c) and is_word(window.at(colon)):
        colon = window.skip_blanks(skip_key(window, colon))  # refused, but its parts are no answer
    following = narrow(window.at(colon))
    if is_quote(c):
        may_be_quoted = window.behind(pos - 1) in (c, BACKTICK) or is_blank(window.at(key + 1))
        if may_be_quoted and not is_word(window.at(key + 1)):
            return following == COLON  # the brace itself may be what is quoted
        is_closed = key_end > key + 1 and is_quote(window.at(key_end - 1))
        return not is_closed or (following != COMMA and following != CLOSE_BRACE)  # as in a set
    if key_end > key and place > IN_SENTENCE and (following == END or following == EQUALS):
        return True  # cut off or broken, and an example must not stand in for it
    if key_end == key or following != COLON:
        # A brace alone on the first line is JSON, however broken.
        return place == FIRST and c != OPEN_BRACE and is_line_break(window.at(pos + 1))
    previous = window.behind(pos - 1)
    if previous == BACKSLASH or previous == DOLLAR or is_ascii_word(previous):
        return False
    # Not so the format field {x:d}.
    after = window.at(colon + 1)
    return place >= LINE_START or after < 0 or is_space(after) or starts_value(window, colon + 1)


def _is_disguised(window: Window, pos: i64, key: i64, place: i64) -> bool:
    """Whether the first key is behind a backslash or a block quote's mark."""
    c = window.at(key)
    if c == BACKSLASH:
        return place > IN_SENTENCE and is_quote(window.at(key + 1))
    return c == GREATER and is_line_break(window.at(pos + 1))


def _opens_array(window: Window, pos: i64, place: i64, wants_numbers: bool) -> bool:
    first = skip_gap(window, pos + 1)
    previous = window.behind(pos - 1)
    is_subscript = is_ascii_word(previous) or previous == CLOSE_BRACKET or previous == CLOSE_PAREN
    if (is_subscript or previous == BACKSLASH) and narrow(window.at(first)) != OPEN_BRACE:
        return False
    if is_subscript and word_before(window, pos) == "cdata":
        return False
    depth: i64 = 1
    c = narrow(window.at(first))
    while c == OPEN_BRACKET or c == OPEN_PAREN:
        depth += 1
        first = skip_gap(window, first + 1)
        c = narrow(window.at(first))
    if c < 0:
        return c == FAR or place > IN_SENTENCE
    if c == OPEN_BRACE:
        is_empty = narrow(window.at(skip_gap(window, first + 1))) == CLOSE_BRACE
        return is_empty or _opens_object(window, first, min(place, LINE_START))
    if c == CLOSE_BRACKET:
        return depth > 1 or (
            window.skip_spaces(pos + 1) == first and _empty_counts(window, pos, first, place)
        )
    if is_quote(c):
        return _opens_strings(window, first, previous, place)
    literal = literal_at(window, first)
    if literal:
        after = narrow(window.at(window.skip_blanks(first + len(literal))))
        if after == CLOSE_BRACKET:
            end = window.skip_blanks(first + len(literal)) + 1
            return depth > 1 or (place > IN_SENTENCE and not is_word(_next_on_line(window, end)))
        return after == COMMA or after < 0 or is_line_break(after) or place == FIRST
    if is_digit(c) or c == MINUS or c == PLUS or c == DOT:
        cites = not wants_numbers and _follows_source_label(window, pos)
        return _numbers_count(window, first, IN_SENTENCE if cites else place, depth, wants_numbers)
    return place == FIRST and (is_line_break(window.at(pos + 1)) or _is_word_list(window, first))


def _opens_strings(window: Window, pos: i64, previous: i64, place: i64) -> bool:
    """Not so a bracket in quotes, `["` in inline code, or the class ["'] of a pattern."""
    quote = window.at(pos)
    if previous == quote:
        return is_word(window.at(pos + 1))
    if place > IN_SENTENCE or window.at(pos + 1) == quote:
        return True
    is_class = is_quote(window.at(pos + 1)) and window.at(pos + 2) == CLOSE_BRACKET
    return not is_class and not (previous == BACKTICK and window.at(pos + 1) == BACKTICK)


def _follows_source_label(window: Window, pos: i64) -> bool:
    colon = last_token(window, pos)
    return window.behind(colon) == COLON and word_before(window, colon) in _SOURCE_LABELS


def _is_word_list(window: Window, pos: i64) -> bool:
    """Whether several bare words and a bracket are all the rest of the reply or the fence."""
    several = False
    c = window.at(pos)
    while is_word(c) or is_blank(c) or c == COMMA or c == MINUS:
        several = several or c == COMMA
        pos += 1
        c = window.at(pos)
    if not several or c != CLOSE_BRACKET:
        return False
    pos = window.skip_spaces(pos + 1)
    return window.at(pos) == END or starts_fence(window, pos)


def _empty_counts(window: Window, pos: i64, closer: i64, place: i64) -> bool:
    if place == FIRST and closer == pos + 1:
        return True
    return place > IN_SENTENCE and _ends_line(window, closer + 1)


def _numbers_count(window: Window, pos: i64, place: i64, depth: i64, expected: bool) -> bool:
    """For a list that starts with a number, as a citation does, `depth` brackets in."""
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
            return goes_on and (place > IN_SENTENCE or depth > 1)
    if depth > 0:
        return place > IN_SENTENCE or expected
    if several and is_one_of(window.at(pos), ".;]"):
        pos += 1
    return has_digit and place > IN_SENTENCE and _ends_line(window, pos)


def _is_remark(window: Window, pos: i64) -> bool:
    """Whether the sentence goes on after the next bracket, as in "[1, p. 4] says so"."""
    c = window.at(pos)
    while c >= 0 and c != CLOSE_BRACKET and c != OPEN_BRACKET and not is_line_break(c):
        pos += 1
        c = window.at(pos)
    return c == CLOSE_BRACKET and is_word(_next_on_line(window, pos + 1))


def _next_on_line(window: Window, pos: i64) -> i64:
    return window.at(window.skip_blanks(pos))


def _is_in_number(c: i64) -> bool:
    return is_digit(c) or c == DOT or c == MINUS or c == PLUS or (c | 32) == 101


def _ends_line(window: Window, pos: i64) -> bool:
    pos = window.skip_blanks(pos)
    c = window.at(pos)
    return c < 0 or c == LESS or is_line_break(c) or starts_fence(window, pos)
