"""Signs that a backslash was meant as itself, although JSON reads it as an escape.

In `C:\\temp` or `\\frac`, a model that doubles no backslashes gets a tab or a form feed. Valid JSON
is always read as JSON. In text that needs repair, such a string has two readings.
"""

from __future__ import annotations

import re
from typing import Final

from mypy_extensions import i64

from streamparse.syntax.chars import is_one_of
from streamparse.syntax.window import Window

MIXED_ESCAPES: Final = (
    "a backslash could be an escape or part of a path or formula; write each literal one as \\\\"
)

_NEVER_MEANT: Final = r"[\f\x08][A-Za-z]|\A[A-Za-z]:[\t\n\r][a-z]"
_COMMAND_LIKE: Final = (
    r"[\f\x08]|(?<![\n\t])\t[A-Za-z]|\r[A-Za-z]|(?:\A|[ $({])\n[a-z]|\n(?:eq|abla|otin|leq|geq)\b"
)
_ONE_PATH: Final = r"(?:[A-Za-z]:|[\w.-]*\\)[\w.\\-]*[\t\n\r][\w.\\\t\n\r-]*"
_PATH_LIKE: Final = r"\n[a-z]|\A\\[\w.-]{2,}\\"


def is_suspect_alone(text: str) -> bool:
    """For a string with control escapes, in a candidate that needed any repair."""
    worth_a_search = "\f" in text or "\b" in text or text[1:2] == ":"
    return worth_a_search and re.search(_NEVER_MEANT, text) is not None


def is_suspect_near_bare_backslash(text: str) -> bool:
    """For a string with control escapes, in a candidate that has an invalid escape."""
    return is_suspect_alone(text) or re.search(_COMMAND_LIKE, text) is not None


def is_suspect_beside_bare_backslash(text: str) -> bool:
    """For a string with escapes, that itself has an invalid one."""
    if re.search(r"\\[A-Za-z]{2}", text) and re.search(_PATH_LIKE, text):
        return True
    return re.fullmatch(_ONE_PATH, text) is not None


def is_python_escape(window: Window, pos: i64) -> bool:
    """Whether the backslash at `pos` starts a character code that only Python has."""
    c = window.at(pos + 1)
    return is_one_of(c, "xU") and all(
        is_one_of(window.at(pos + offset), "0123456789abcdefABCDEF") for offset in (2, 3)
    )
