"""The end of the model's text, kept within bounds, for excerpts and the live view."""

from __future__ import annotations

import unicodedata
from collections import deque
from typing import Final

from streamparse.excerpts import printable
from streamparse.problems import Problem

KEPT_CHARACTERS: Final = 2**20
_BEFORE: Final = 48
_AFTER: Final = 20


class Tail:
    """At least the last `KEPT_CHARACTERS` of a text, addressed by offsets from its start."""

    def __init__(self) -> None:
        self.length = 0
        self._start = 0
        self._pieces: deque[str] = deque([""])

    def add(self, text: str) -> None:
        """Note more of the text."""
        # Tokens are joined, so that a look at the tail passes over few pieces.
        if len(self._pieces[-1]) < 4096:
            self._pieces[-1] += text
        else:
            self._pieces.append(text)
        self.length += len(text)
        while self.length - self._start - len(self._pieces[0]) >= KEPT_CHARACTERS:
            self._start += len(self._pieces.popleft())

    def between(self, start: int, end: int) -> str:
        """What is still kept of `text[start:end]`."""
        parts: list[str] = []
        offset = self.length
        for piece in reversed(self._pieces):
            if offset <= start:
                break
            offset -= len(piece)
            if offset < end:
                parts.append(piece[max(start - offset, 0) : end - offset])
        return "".join(reversed(parts))

    def excerpt(self, problem: Problem) -> list[str]:
        """The line of a syntax error and a pointer to it; nothing if that text is gone."""
        offset = problem.offset
        if offset is None or problem.line is None or offset < self._start:
            return []
        before = self.between(offset - _BEFORE - 1, offset).rpartition("\n")[2]
        after = self.between(offset, offset + _AFTER + 1).partition("\n")[0].rstrip("\r")
        before = printable("..." + before[1:] if len(before) > _BEFORE else before)
        after = printable(after[:-1] + "..." if len(after) > _AFTER else after)
        margin = f"  {problem.line} "
        return [f"{margin}| {before}{after}", f"{' ' * len(margin)}| {' ' * _columns(before)}^"]


def _columns(text: str) -> int:
    if text.isascii():
        return len(text)
    shown = [char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf")]
    return len(shown) + sum(unicodedata.east_asian_width(char) in "WF" for char in shown)
