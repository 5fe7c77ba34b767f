"""Decodes JSON's escapes: one at a time, or a long run of them in one library call."""

from __future__ import annotations

from typing import Final

import jiter
from mypy_extensions import i64

from streamparse._json.chars import SMALL_B, SMALL_F, SMALL_N, SMALL_R, SMALL_T, is_digit
from streamparse._json.window import Window

_SPARE: Final = "\x7f"
_IS_STRAY: Final = bytes([chr(code) not in "bfnrtu\"'/\\_" for code in range(128)])


def is_stray(c: i64) -> bool:
    """Whether a backslash before `c` can only stand for itself, whatever else the string holds."""
    table = _IS_STRAY
    return 0 <= c < 128 and table[c] != 0


def unescaped(c: i64) -> str:
    """What a backslash and `c` stand for."""
    if c == SMALL_N:
        return "\n"
    if c == SMALL_T:
        return "\t"
    if c == SMALL_R:
        return "\r"
    return "\b" if c == SMALL_B else "\f" if c == SMALL_F else chr(c)


def hex_unit(window: Window, pos: i64, digits: i64 = 4) -> i64:
    """The value of the hex digits, or -1."""
    unit: i64 = 0
    end = pos + digits
    while pos < end:
        c = window.at(pos)
        if is_digit(c):
            unit = unit * 16 + c - 48
        elif 97 <= (c | 32) <= 102:
            unit = unit * 16 + (c | 32) - 87
        else:
            return -1
        pos += 1
    return unit


def code_point(window: Window, pos: i64, is_escaped_twice: bool) -> tuple[i64, i64]:
    """The character of the `\\u` escape at `pos`, or of the surrogate pair there; and its end."""
    unit = hex_unit(window, pos + 2)
    end = pos + 6
    if 0xD800 <= unit <= 0xDBFF:
        second = end + 1 if is_escaped_twice and window.spells(end, "\\\\") else end
        if window.spells(second, "\\u"):
            low = hex_unit(window, second + 2)
            if 0xDC00 <= low <= 0xDFFF:
                return 0x10000 + ((unit - 0xD800) << 10) + (low - 0xDC00), second + 6
    return unit, end


def decode_run(run: str) -> str:
    """A part of a string in double quotes, or "" if it is not sound JSON."""
    try:
        decoded: str = jiter.from_json(f'"{run}"'.encode(), cache_mode=False)
    except ValueError:  # a raw control character, a damaged code, or half of a pair
        return ""
    return decoded


def decode_single_quoted(run: str) -> str:
    """The same for single quotes, and a run with no `\\u` escape.

    The quotes change places and back, as one character for another is the quickest to replace.
    """
    if _SPARE in run:
        return ""
    decoded = decode_run(run.replace('"', _SPARE).replace("'", '"'))
    return decoded.replace('"', "'").replace(_SPARE, '"')
