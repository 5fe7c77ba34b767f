"""What the words just before a bracket say of it."""

from __future__ import annotations

import re
from typing import Final

from mypy_extensions import i64

from streamparse.syntax.chars import COLON
from streamparse.syntax.lookahead import last_token, word_before
from streamparse.syntax.window import Window

_SOURCES: Final = ("source", "sources", "reference", "references", "citation", "citations")
_ANNOUNCEMENT: Final = (
    r"(?i)(?:\b(?:final|correct(?:ed)?|fixed|revised|actual|real) "
    r"(?:answer|result|json|version|output|value)(?: is)?"
    r"|\bthe (?:answer|result) is"
    r"|(?:\A|[\n<])\W*(?:answer|result|correction|corrected|fixed))\W*\Z"
)
_SUPPOSITION: Final = r"(?i)\b(?:if|when|unless|otherwise|example|e\.g)\b[^\n.]*\W*\Z"


def cites_sources(window: Window, pos: i64) -> bool:
    """As after "Sources:"."""
    colon = last_token(window, pos)
    return window.behind(colon) == COLON and word_before(window, colon) in _SOURCES


def announces_answer(window: Window, pos: i64) -> bool:
    """As after "Final answer:", and not after "If there is none, the answer is"."""
    before = window.text_behind(pos)
    return re.search(_ANNOUNCEMENT, before) is not None and re.search(_SUPPOSITION, before) is None
