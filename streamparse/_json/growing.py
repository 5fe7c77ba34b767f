"""A string that is put together from pieces, and may be looked at after each of them."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from streamparse._json.chars import END

# Lengths up to which copying the string for each piece is quickest, by measurement.
_SHORT: Final = 400
_SHORT_IF_READ: Final = 1500


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class GrowingText:
    """Python extends a string in place only if nothing else holds it, and a snapshot does.

    For snapshots, a long string is therefore kept twice. The copy that was handed out the time
    before last is usually free by now, and is the one that grows.
    """

    def __init__(self) -> None:
        self._short: i64 = _SHORT
        self._text = ""
        self._next = ""  # a piece after the text
        self._further: list[str] | None = None  # and those after that
        self._older = ""
        self._lag = ""  # what the older copy lacks, or "" if there is no such copy

    def add(self, piece: str) -> None:
        further = self._further
        if further is not None:
            further.append(piece)
        elif self._next:
            self._further = [piece]
        elif len(self._text) < self._short and not self._lag:
            self._text += piece
        else:
            self._next = piece

    def is_about_to_grow(self) -> bool:
        """Whether `so_far` gains from the last string that it gave being let go."""
        return len(self._next) > 0

    def so_far(self, last_is_held: bool) -> str:
        self._short = _SHORT_IF_READ
        fresh = self._next
        if not fresh:
            return self._text
        self._next = ""
        if self._further is not None:
            fresh += "".join(self._further)
            self._further = None
        # In each branch, `text` is the only reference here to the string that grows.
        if not last_is_held:
            text, self._text = self._text, ""
            text += fresh
            self._older = self._lag = ""
        else:
            text, self._older = self._older if self._lag else self._text, self._text
            text += self._lag + fresh
            self._lag = fresh
        self._text = text
        return text

    def ending(self, size: i64) -> str:
        """The last `size` characters."""
        text = ""
        further = self._further
        if further is not None:
            index: i64 = len(further)
            taken: i64 = 0
            while index > 0 and taken < size:
                index -= 1
                taken += len(further[index])
            text = "".join([further[index][-size:], *further[index + 1 :]])
        if len(text) < size and self._next:
            text = self._next[-size:] + text
        if len(text) < size:
            text = self._text[-size:] + text if text else self._text
        return text[-size:]

    def last(self) -> i64:
        """The last character, or END."""
        text = self._further[-1] if self._further is not None else self._next or self._text
        if not text:
            return END
        return ord(text[len(text) - 1])

    def take(self) -> str:
        """The whole string. The next piece starts a new one."""
        text = self._text
        if self._next or self._lag:
            text = self.so_far(False)
            self._older = self._lag = ""  # `so_far` leaves them if nothing was added
        self._text = ""
        self._short = _SHORT
        return text
