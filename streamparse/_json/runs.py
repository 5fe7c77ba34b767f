"""The innermost scans. A loop is quickest when compiled, and a library call when not.

Each loop reads its first character beforehand, so that the C compiler can settle the width of
the string's characters outside the loop. That halves the time.
"""

from __future__ import annotations

import re
from typing import Any, Final

from mypy_extensions import i64

from streamparse._json.chars import APOSTROPHE, BACKSLASH, QUOTE, RIGHT_DOUBLE, SPACE, TRIANGLE
from streamparse.build import COMPILED

_PLAIN: Final[dict[int, Any]] = {
    quote: re.compile(rf"[^{chr(quote)}\\\x00-\x1f”]*").match for quote in (QUOTE, APOSTROPHE)
}

_MARKS: Final = "{}[]()<`~'\n"
_IS_MARK: Final = bytes([chr(code) in _MARKS for code in range(128)])
_FULLWIDTH: Final = 0xFF3B  # the first full-width square bracket
_WORDS: Final[Any] = re.compile(f"[^{re.escape(_MARKS)}◁［-\U0010ffff]*").match


def plain_end(text: str, pos: i64, stop: i64, quote: i64) -> i64:
    """Where the run of string characters that stand for themselves ends."""
    if not COMPILED:
        return _PLAIN[quote](text, pos, stop).end()  # type: ignore[no-any-return]
    if pos < 0 or pos >= stop:
        return pos
    c: i64 = ord(text[pos])
    while c != quote and c != BACKSLASH and c >= SPACE and c != RIGHT_DOUBLE:
        pos += 1
        if pos >= stop:
            break
        c = ord(text[pos])
    return pos


def spaces_end(text: str, pos: i64, stop: i64) -> i64:
    """Where the indentation at `pos` ends."""
    if pos < 0 or pos >= stop:
        return pos
    c: i64 = ord(text[pos])
    while c == SPACE:
        pos += 1
        if pos >= stop:
            break
        c = ord(text[pos])
    return pos


def words_end(text: str, pos: i64) -> i64:
    """Where the run of prose that holds no bracket, fence, tag or line break ends."""
    if not COMPILED:
        return _WORDS(text, pos).end()  # type: ignore[no-any-return]
    size: i64 = len(text)
    if pos < 0 or pos >= size:
        return pos
    is_mark = _IS_MARK
    c: i64 = ord(text[pos])
    while (is_mark[c] == 0) if c < 128 else (c != TRIANGLE and c < _FULLWIDTH):
        pos += 1
        if pos >= size:
            break
        c = ord(text[pos])
    return pos
