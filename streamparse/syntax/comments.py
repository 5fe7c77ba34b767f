"""Reads one comment, and refuses one that stands for data or has swallowed some."""

from __future__ import annotations

import re
from typing import Final, final

from mypy_extensions import i64

from streamparse.syntax.chars import LF, SLASH, STAR, is_line_break
from streamparse.syntax.faults import ELIDED, Fault
from streamparse.syntax.window import Window

_ELISION: Final = (
    r"(?i)\A\W{0,8}(?:\.\.\.|…|etc\b)|(?:\.\.\.|…)\W{0,8}\Z|\band so on\b|\bfor brevity\b"
    r"|\b(?:omitted|truncated|snip)\W{0,8}\Z|\b(?:rest of|[0-9]{1,9} more)\b|其他|更多|省略"
    r"|\b(?:more|other|remaining|additional) (?:\w{1,20} )?(?:\w{2,20}s|data|here)\b"
)


@final
class Comment:
    """From after its opening mark."""

    def __init__(self, is_block: bool) -> None:
        self.is_open = True
        self.has_closer = False
        self._is_block = is_block
        self._after_star = False
        self._pieces: list[str] = []

    def read(self, window: Window, start: i64, stop: i64) -> i64:
        text = window.text
        pos = start
        while pos < stop and self.is_open:
            c: i64 = ord(text[pos])
            if self._is_block:
                self.is_open = not (self._after_star and c == SLASH)
                self._after_star = c == STAR
                if c == LF:
                    window.note_break(pos)
                pos += 1
            elif is_line_break(c):
                self.is_open = False
            else:
                pos += 1
        self._pieces.append(text[start:pos])
        if not self.is_open:
            self._check("".join(self._pieces).strip(), pos)
        return pos

    def _check(self, words: str, pos: i64) -> None:
        if re.search(_ELISION, words):
            raise Fault(pos, ELIDED)
        if self._is_block:
            return
        self.has_closer = "}" in words or "]" in words
        if words.count('"') % 2 and words.rstrip(",").endswith('"'):
            raise Fault(pos, "this comment could also be the end of the string before it")
        if re.fullmatch(r"[0-9.]{1,20},", words):
            raise Fault(pos, "this comment could also be a division")
