"""Whether a backslash belongs to a regular expression that a string holds."""

from __future__ import annotations

import re
from typing import Final

from mypy_extensions import i64

from streamparse._json.chars import BACKSLASH, QUOTE, SLASH, SPACE, is_ascii_letter, is_one_of
from streamparse._json.escapes import is_stray
from streamparse._json.window import Window
from streamparse.lexicon.values import PATTERN_KEYS, SEARCH_KEYS

_AFTER_BOUNDARY: Final = r'(?:[^"\\]|\\[^bnrtfu])*[\w)\]}+*?]\\b(?![\w\\])|\w{3}|[(\[]|\\[dwsDWS]'
_BEFORE_BOUNDARY: Final = r"\(\?[:i=!<]|\[(?:a-z|A-Z|0-9)|\.[*+]|\([\w|]+\|\w+\)\Z"
_IN_CLASS: Final = r"(?<!\\)\[[^\]\s]{0,24}(?<!\\)\\[/\]]"
# As in sed's s/a/b/, and in JavaScript's split(/a/).
_OPEN_PATTERN: Final = (
    r"(?:(?<![\w/.-])[0-9]*s/|[(~] ?/|/\^|(?:sed|awk)(?: -\w+)* ['\"]/)[^\n]*(?<!<)\Z"
)


def is_pattern_key(key: str) -> bool:
    return key.lower().endswith(PATTERN_KEYS)


def is_word_boundary(window: Window, pos: i64, before: str, key: str) -> bool:
    """For `\\b`. A backspace follows what it rubs out."""
    if key.lower().endswith(PATTERN_KEYS + SEARCH_KEYS) or window.spells(pos + 2, ".*"):
        return True
    if before[-1:] in " (|^/'\"`)]":
        end = window.skip_to(pos + 2, '"', 62)
        if re.match(_AFTER_BOUNDARY, window.text[pos + 2 : end]):
            return True
    return before[-1:] > " " and re.search(_BEFORE_BOUNDARY, before) is not None


def has_backslash_in_class(text: str) -> bool:
    """As in `[\\/]`, which has lost one of the two backslashes that it needs to match one."""
    return ("\\/" in text or "\\]" in text) and re.search(_IN_CLASS, text) is not None


def ends_class(before: str, c: i64) -> bool:
    """Whether two backslashes after `before`, and then `c`, make such a class."""
    return is_one_of(c, "/]") and bool(re.search(_IN_CLASS + r"\Z", f"{before[-32:]}\\{chr(c)}"))


def is_slash_in_pattern(window: Window, pos: i64, before: str) -> bool:
    """For a string's first `\\/`. Whoever escapes slashes for JSON's sake escapes them all."""
    if "/" in before and re.search(_OPEN_PATTERN, before):
        return True
    is_delimited = before.startswith("/")
    c = window.at(pos)
    while c >= SPACE and c != QUOTE:
        if c == BACKSLASH:
            pos += 1
            if is_stray(window.at(pos)):
                return True
        elif is_delimited and c == SLASH:  # only flags may follow the closing one
            is_name = is_ascii_letter(window.at(pos + 2)) and is_ascii_letter(window.at(pos + 3))
            return is_one_of(window.at(pos + 1), '"gim') and not is_name
        pos += 1
        c = window.at(pos)
    return False
