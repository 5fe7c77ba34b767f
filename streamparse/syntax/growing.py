"""A string that is put together from pieces, and may be looked at after each of them."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import mypyc_attr

# Lengths at which one way overtakes another, by measurement.
_SHORT: Final = 400  # below it, a piece is added at once; above, pieces are listed and joined
_WORTH_GROWING_IN_PLACE: Final = 1500


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class GrowingText:
    """Python extends a string in place only if nothing else holds it, and a partial value does.

    So a long string is kept twice. The copy that was handed out the time before last is usually
    free by now, and is the one that grows.
    """

    def __init__(self) -> None:
        self._text = ""
        self._pieces: list[str] | None = None  # after the text
        self._is_read = False
        self._older = ""
        self._lag = ""  # what the older copy lacks; "" while there is no such copy

    def is_empty(self) -> bool:
        return not self._text

    def add(self, piece: str) -> None:
        size = len(self._text)
        pieces = self._pieces
        if size < _SHORT or (size < _WORTH_GROWING_IN_PLACE and self._is_read and not pieces):
            self._text += piece
        elif pieces is None:
            self._pieces = [piece]
        else:
            pieces.append(piece)

    def so_far(self) -> str:
        self._is_read = True
        if self._pieces:
            fresh = self._drain(self._pieces)
            if len(self._text) < _WORTH_GROWING_IN_PLACE:
                self._text += fresh
            else:
                text = self._older if self._lag else self._text
                self._older = self._text
                text += self._lag + fresh
                self._text = text
                self._lag = fresh
        return self._text

    def ending(self, size: int) -> str:
        """The last `size` characters."""
        recent = [piece[-size:] for piece in (self._pieces or [])[-size:]]
        return (self._text[-size:] + "".join(recent))[-size:]

    def take(self) -> str:
        """The whole string. The next piece starts a new one."""
        text = self._text
        self._text = self._older = self._lag = ""
        if self._pieces:
            text += self._drain(self._pieces)
        return text

    def _drain(self, pieces: list[str]) -> str:
        if len(pieces) == 1:
            return pieces.pop()
        joined = "".join(pieces)
        pieces.clear()
        return joined
