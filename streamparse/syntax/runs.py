"""The innermost scans. A loop is quickest when compiled, and a library call when not.

Each loop reads its first character beforehand, so that the C compiler can settle the width of
the string's characters outside the loop. That halves the time.
"""

from __future__ import annotations

import re
from typing import Any, Final

from mypy_extensions import i64

from streamparse.build import COMPILED
from streamparse.syntax.chars import APOSTROPHE, BACKSLASH, QUOTE, SPACE

_PLAIN: Final[dict[int, Any]] = {
    quote: re.compile(rf"[^{chr(quote)}\\\x00-\x1f]*").match for quote in (QUOTE, APOSTROPHE)
}

_MARKS: Final = "{}[]()<`~'\n"
_IS_MARK: Final = bytes([chr(code) in _MARKS for code in range(128)])
_TRIANGLE: Final = 0x25C1
_FULLWIDTH: Final = 0xFF3B  # the first full-width square bracket
_WORDS: Final[Any] = re.compile(f"[^{re.escape(_MARKS)}◁［-\U0010ffff]*").match

# Keys recur, within a reply and between replies. One that is reused needs no new string or hash.
_KEY_SLOTS: Final = 512
_LONGEST_KEPT_KEY: Final = 40
_kept_keys: Final = [""] * _KEY_SLOTS


def plain_end(text: str, pos: i64, stop: i64, quote: i64) -> i64:
    """Where the run of string characters that stand for themselves ends."""
    if not COMPILED:
        return _PLAIN[quote](text, pos, stop).end()  # type: ignore[no-any-return]
    if pos < 0 or pos >= stop:
        return pos
    c: i64 = ord(text[pos])
    while c != quote and c != BACKSLASH and c >= SPACE:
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
    while (is_mark[c] == 0) if c < 128 else (c != _TRIANGLE and c < _FULLWIDTH):
        pos += 1
        if pos >= size:
            break
        c = ord(text[pos])
    return pos


def key_between(text: str, start: i64, end: i64) -> str:
    """`text[start:end]`."""
    size = end - start
    if not COMPILED or start < 0 or end > len(text) or size <= 0 or size > _LONGEST_KEPT_KEY:
        return text[start:end]
    first: i64 = ord(text[start])
    middle: i64 = ord(text[start + (size >> 1)])
    last: i64 = ord(text[end - 1])
    slot = (size * 97 + first * 31 + middle * 7 + last) & (_KEY_SLOTS - 1)
    key = _kept_keys[slot]
    if len(key) == size and ord(key[0]) == first:
        index: i64 = 1
        while index < size and ord(key[index]) == ord(text[start + index]):
            index += 1
        if index == size:
            return key
    key = _kept_keys[slot] = text[start:end]
    return key
