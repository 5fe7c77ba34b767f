"""Keeps the prose between two values: all of a short stretch, and both ends of a long one."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

_END: Final = 1000  # characters that are kept at each end
_MOST_PIECES: Final = 64


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Stretch:
    def __init__(self) -> None:
        self._text = ""
        self._more: list[str] | None = None

    def add(self, text: str, start: i64, end: i64) -> None:
        if end - start > 2 * _END:
            piece = text[start : start + _END] + " " + text[end - _END : end]
        else:
            piece = text[start:end]
        more = self._more
        if not self._text:
            self._text = piece
        elif more is None:
            self._more = [piece]
        else:
            more.append(piece)
            if len(more) > _MOST_PIECES:
                self._text = self.take()

    def take(self) -> str:
        """The stretch so far. What is added next starts a new one."""
        text = self._text if self._more is None else self._text + "".join(self._more)
        self._text = ""
        self._more = None
        return text if len(text) <= 2 * _END else text[:_END] + " " + text[-_END:]
