"""What the readers of all grammars share.

`read` goes as far as it can, and returns the position that it reached: short of the end of the
window if the arguments are whole, or if a decision needs more text. Text that cannot be read in
exactly one way raises a `Fault`.
"""

from __future__ import annotations

import re
from functools import cache
from typing import Any, Final

from mypy_extensions import i64

from streamparse._json.chars import CR, LF
from streamparse._json.faults import Fault
from streamparse._json.mender import IN_CODE
from streamparse._json.numbers import NumberText
from streamparse._json.reader import Reader
from streamparse._json.tree import NOTHING
from streamparse._json.window import Window
from streamparse.build import COMPILED
from streamparse.options import Options
from streamparse.schema.checker import Checker

CUT_OFF: Final = "it is cut off before its arguments are complete"

JSON_WORDS: Final[dict[str, Any]] = {"true": True, "false": False, "null": None}
WORDS: Final[dict[str, Any]] = {**JSON_WORDS, "True": True, "False": False, "None": None}


class ArgumentReader:
    """Reads the arguments of one call into `tree`, for a tool that `checker` describes."""

    def __init__(self, window: Window, options: Options, checker: Checker | None) -> None:
        self.window = window
        self.options = options
        self.place = None if checker is None else checker.root
        self.parameters = parameters_of(checker)
        self.json = Reader(
            window, options, self.fence(), None if checker is None else checker.guide
        )
        self.tree = self.json.tree
        # While a string is open, the two characters in it that call for a decision; else 0.
        self.mark: i64 = 0
        self.other_mark: i64 = 0
        self.has_left_open = False  # a value was taken to end without its own closing tag
        self.pieces: list[str] = []
        self._is_observed = False

    def fence(self) -> i64:
        """Where the JSON reader is told that its value stands."""
        return IN_CODE  # a bare word in a list is a variable

    def read(self, pos: i64) -> i64:
        window = self.window
        while pos < window.size and self.tree.expected != NOTHING:
            window.look_from(pos)
            pos = self.step(pos)
            if window.starved:
                break
        return pos

    def step(self, pos: i64) -> i64:
        """Read one token, or one run of a string. If the window starves, `pos` is read again."""
        raise NotImplementedError

    def end_of_text(self, pos: i64) -> None:
        """Complete the arguments if the model showed that it had finished."""
        raise Fault(pos, CUT_OFF, "truncated")

    def absorbs(self, chunk: str) -> bool:
        """Take a chunk that only continues the open string, as most do; false for any other."""
        mark, other = self.mark, self.other_mark
        if mark == 0 or run_end(chunk, 0, mark, other) < len(chunk):
            return False
        self.keep(chunk)
        return True

    def value(self) -> Any:
        """The arguments, as far as they are read."""
        if self.pieces:
            self.tree.top.show("".join(self.pieces))
        items = self.tree.outside.items
        return items[0] if items else None

    def open_string(self, mark: i64, other_mark: i64, is_final: bool) -> None:
        """Text begins. It is watched as it grows if it `is_final`: sure to be a string value."""
        self.mark, self.other_mark = mark, other_mark
        self._is_observed = is_final and self.tree.is_observed()

    def keep(self, piece: str) -> None:
        if piece:
            self.pieces.append(piece)
            if self._is_observed:
                observer = self.tree.observer
                if observer is not None:
                    observer.string_grew(self.tree, piece)

    def take_string(self) -> str:
        text = "".join(self.pieces)
        self.pieces.clear()
        self.mark = 0
        return text

    def add_number(self, written: str, pos: i64) -> None:
        number = NumberText(self.options.limits.digits)
        try:
            number.collect(written, 0, len(written))
        except Fault as fault:
            raise Fault(pos, fault.reason, fault.code) from None
        number.add_to(self.tree, pos)

    def slip(self, pos: i64) -> None:
        """Log that a tag or a delimiter is missing, misspelt or stray."""
        self.tree.mend("call_markup", pos, False)

    def awaits(self, key: str) -> bool:
        """Whether `key` is a parameter that has not come yet."""
        place = self.place
        if place is None or self.tree.depth == 0:
            return False
        frame = self.tree.frames[0]
        return (
            place.declared(key) in self.parameters and key not in frame.members and key != frame.key
        )


def parameters_of(checker: Checker | None) -> list[str]:
    """A tool's parameters, in their order."""
    shapes = [] if checker is None else checker.root.node.shapes
    return [name for shape in shapes for name in shape.names]


def run_end(text: str, pos: i64, mark: i64, other: i64) -> i64:
    """The position of the next line break or mark, or else the end."""
    size: i64 = len(text)
    if not COMPILED:
        return _run_of(mark, other).match(text, pos).end()  # type: ignore[no-any-return]
    while pos < size:
        c: i64 = ord(text[pos])
        if c == mark or c == other or c == LF or c == CR:
            break
        pos += 1
    return pos


@cache
def _run_of(mark: int, other: int) -> Any:
    return re.compile(f"[^{re.escape(chr(mark) + chr(other))}\r\n]*")
