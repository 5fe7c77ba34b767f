"""Shapes that several decisions look for in the text ahead, or just behind."""

from __future__ import annotations

from mypy_extensions import i64

from streamparse._json.chars import (
    APOSTROPHE,
    BACKSLASH,
    BACKTICK,
    CLOSE_PAREN,
    COLON,
    COMMA,
    DOLLAR,
    DOT,
    HASH,
    LESS,
    LF,
    MINUS,
    PLUS,
    SLASH,
    SMALL_F,
    SMALL_N,
    SMALL_T,
    SMALL_U,
    STAR,
    is_ascii_letter,
    is_digit,
    is_line_break,
    is_opener,
    is_quote,
    is_space,
    is_word,
    narrow,
    straight_quote,
)
from streamparse._json.runs import plain_end
from streamparse._json.window import Window


def starts_comment(window: Window, pos: i64) -> bool:
    c = window.at(pos)
    if c == SLASH:
        return window.at(pos + 1) == SLASH or window.at(pos + 1) == STAR
    return c == HASH


def starts_fence(window: Window, pos: i64) -> bool:
    return window.at(pos) == BACKTICK and window.spells(pos, "```")


def skip_gap(window: Window, pos: i64) -> i64:
    """The position of the next token, past white space and comments."""
    pos = window.skip_spaces(pos)
    while starts_comment(window, pos):
        if window.spells(pos, "/*"):
            pos += 2
            while window.at(pos) >= 0 and not window.spells(pos, "*/"):
                pos += 1
            pos += 2
        else:
            while window.at(pos) >= 0 and window.at(pos) != LF:
                pos += 1
        pos = window.skip_spaces(pos)
    return pos


def skip_digits(window: Window, pos: i64) -> i64:
    while is_digit(window.at(pos)):
        pos += 1
    return pos


def skip_bare_key(window: Window, pos: i64) -> i64:
    start = pos
    c = window.at(pos)
    while is_word(c) or c == DOLLAR or (pos > start and (c == MINUS or c == DOT)):
        pos += 1
        c = window.at(pos)
    return pos


def skip_key(window: Window, pos: i64) -> i64:
    """The position after the key at `pos`, or at which it fails to be one."""
    opening = window.at(pos)
    quote = straight_quote(opening)
    if quote == 0:
        return skip_bare_key(window, pos)
    while True:
        pos += 2 if window.at(pos) == BACKSLASH else 1
        c = window.at(pos)
        if c < 0 or is_line_break(c):
            return pos
        if c == quote or (opening != quote and straight_quote(c) == quote):
            return pos + 1


def starts_member(window: Window, pos: i64) -> bool:
    """Whether a key and a colon come next."""
    end = skip_key(window, pos)
    return end > pos and narrow(window.at(window.skip_blanks(end))) == COLON


def literal_at(window: Window, pos: i64) -> str:
    """The literal that stands at `pos`, as JSON or Python spells it or in capitals; or ""."""
    c = window.at(pos)
    if c == SMALL_T or c == SMALL_F or c == SMALL_N:
        word = "true" if c == SMALL_T else "false" if c == SMALL_F else "null"
    elif c == ord("T"):
        word = "TRUE" if window.at(pos + 1) == ord("R") else "True"
    elif c == ord("F"):
        word = "FALSE" if window.at(pos + 1) == ord("A") else "False"
    elif c == ord("N"):
        second = window.at(pos + 1)
        word = "NULL" if second == ord("U") else "Null" if second == SMALL_U else "None"
    else:
        return ""
    return word if window.spells(pos, word) and not is_word(window.at(pos + len(word))) else ""


def starts_value(window: Window, pos: i64) -> bool:
    """Whether a value that is not a bare word comes next."""
    c = narrow(window.at(pos))
    if c == MINUS or c == PLUS or c == DOT:
        return is_digit(window.at(pos + 1))
    return is_quote(c) or is_opener(c) or is_digit(c) or literal_at(window, pos) != ""


def starts_tuple(window: Window, pos: i64) -> bool:
    """Only a scalar and a comma tell a tuple from a remark in brackets."""
    first = skip_gap(window, pos + 1)
    if not starts_value(window, first):
        return False
    end = skip_key(window, window.skip_run(first, MINUS))
    if end == first or window.at(end) != COMMA:
        return False
    second = skip_gap(window, end + 1)
    return starts_value(window, second) or window.at(second) == CLOSE_PAREN


def set_mark(window: Window, pos: i64) -> i64:
    """What follows the first token in the braces at `pos`, if that is a scalar; else 0."""
    if window.at(pos + 1) == APOSTROPHE:  # as Python writes a key
        end = plain_end(window.text, pos + 2, window.size, APOSTROPHE)
        if end + 1 < window.size and window.spells(end, "':"):
            return COLON
    first = window.skip_spaces(pos + 1)
    end = skip_key(window, window.skip_run(first, MINUS))
    if end == first or not starts_value(window, first):
        return 0
    return window.at(window.skip_spaces(end))


def next_on_line(window: Window, pos: i64) -> i64:
    """The next character that is not a blank."""
    return window.at(window.skip_blanks(pos))


def ends_line(window: Window, pos: i64) -> bool:
    """Whether nothing but a tag or a fence follows on the line."""
    pos = window.skip_blanks(pos)
    c = window.at(pos)
    return c < 0 or c == LESS or is_line_break(c) or starts_fence(window, pos)


def last_token(window: Window, pos: i64) -> i64:
    """The position of the last character before `pos` that is not white space."""
    pos -= 1
    while is_space(window.behind(pos)):
        pos -= 1
    return pos


def word_before(window: Window, end: i64) -> str:
    """The ASCII letters that end at `end`, in lower case."""
    word = ""
    while is_ascii_letter(window.behind(end - 1)):
        end -= 1
        word = chr(window.behind(end) | 32) + word
    return word
