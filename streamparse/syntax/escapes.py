"""Signs that a backslash was meant as itself, although JSON reads it as an escape.

In `C:\\temp` or `\\frac`, a model that doubles no backslashes gets a tab or a form feed. Valid JSON
is always read as JSON. In text that needs repair, such a string has two readings.
"""

from __future__ import annotations

import re
from typing import Final

import jiter
from mypy_extensions import i64

from streamparse.syntax.chars import BACKSLASH

WORTH_BULK: Final = 100  # characters

MIXED_ESCAPES: Final = (
    "a backslash could be an escape or part of a path or formula; write each literal one as \\\\"
)

_NEVER_MEANT: Final = r"[\f\x08][A-Za-z]|\A[A-Za-z]:[\t\n\r][a-z]"
_COMMAND_LIKE: Final = r"(?<![\n\t])\t[A-Za-z]|\r[A-Za-z]|(?:\A|[ $({])\n[a-z]"
_PATH_LIKE: Final = r"\n[a-z]|\A\\[\w.-]{2,}\\"


def is_suspect_alone(text: str) -> bool:
    """For a string with control escapes, in a candidate that needed any repair."""
    worth_a_search = "\f" in text or "\b" in text or text[1:2] == ":"
    return worth_a_search and re.search(_NEVER_MEANT, text) is not None


def is_suspect_near_bare_backslash(text: str) -> bool:
    """For a string with control escapes, in a candidate that has an invalid escape."""
    return is_suspect_alone(text) or re.search(_COMMAND_LIKE, text) is not None


def is_suspect_beside_bare_word(text: str) -> bool:
    """For a string with escapes, that itself has an invalid one before a word."""
    return re.search(r"\\[A-Za-z]{2}", text) is not None and re.search(_PATH_LIKE, text) is not None


def decode_in_bulk(text: str, start: i64, escape: i64, stop: i64) -> tuple[str, i64]:
    """The long, valid JSON string from `start` to its first unescaped quote, and that position.

    For any other, or one that does not end before `stop`, the string is empty.
    """
    end: i64 = escape
    while True:
        end = text.find('"', end + 1, stop)
        before = end - 1
        while before >= escape and ord(text[before]) == BACKSLASH:
            before -= 1
        if end < 0 or (end - before) % 2 == 1:
            break
    if end - escape < WORTH_BULK:
        return "", end
    try:
        decoded: str = jiter.from_json(text[start - 1 : end + 1].encode(), cache_mode=False)
    except ValueError:
        return "", end
    return decoded, end
