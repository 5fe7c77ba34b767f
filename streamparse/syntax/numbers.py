"""Reads one number.

The usual number is worked out as it is scanned. Any other is collected as text, which may take
several chunks, and converted by Python.
"""

from __future__ import annotations

import math
import re
from typing import Final, final

from mypy_extensions import i64

from streamparse.problems import excerpt
from streamparse.syntax.chars import (
    CLOSE_PAREN,
    COMMA,
    DOT,
    MINUS,
    PLUS,
    SPACE,
    ZERO,
    is_closer,
    is_digit,
    is_word,
)
from streamparse.syntax.faults import ELIDED, Fault
from streamparse.syntax.tree import Tree

UNUSUAL: Final = -1

# Up to here the digits, and the power of ten that divides them, are exact as floats. So the one
# division rounds correctly.
_EXACT_DIGITS: Final = 15
_NUMBER: Final = re.compile(r"(\+|-?)(0|[1-9][0-9]*|)(\.[0-9]*)?([eE][-+]?[0-9]+)?")


def read_usual(tree: Tree, text: str, start: i64, size: i64, most_digits: i64) -> i64:
    """Add the short decimal at `start` and return its end.

    Returns `start` if it runs to the end of the text, and UNUSUAL for anything else.
    """
    negative = ord(text[start]) == MINUS
    first = start + 1 if negative else start
    pos = first
    point: i64 = -1
    digits: i64 = 0
    c: i64 = 0
    while pos < size:
        c = ord(text[pos])
        if is_digit(c):
            digits = digits * 10 + (c - ZERO)
        elif c == DOT and point < 0:
            point = pos
        else:
            break
        pos += 1
        if pos - first > _EXACT_DIGITS:
            return UNUSUAL
    if pos == size:
        return start
    whole = (pos if point < 0 else point) - first
    if not (c == COMMA or c <= SPACE or is_closer(c) or c == CLOSE_PAREN):
        return UNUSUAL
    if whole == 0 or point == pos - 1 or pos - first > most_digits or (negative and digits == 0):
        return UNUSUAL
    if whole > 1 and ord(text[first]) == ZERO:
        return UNUSUAL
    if point < 0:
        tree.add(-digits if negative else digits, pos)
        return pos
    value = float(digits) / _power_of_ten(pos - point - 1)
    if (digits % 10 == 0 and pos - point > 2) or value < 1e-4:
        tree.spell(text[start:pos])
    tree.add(-value if negative else value, pos)
    return pos


def _power_of_ten(exponent: i64) -> float:
    power = 1.0
    while exponent > 0:
        power *= 10.0
        exponent -= 1
    return power


@final
class NumberText:
    """An unusual number, with any letters that are glued to it."""

    def __init__(self, most_digits: i64) -> None:
        self._most_digits = most_digits
        self._pieces: list[str] = []
        self._digits: i64 = 0

    def collect(self, text: str, start: i64, stop: i64) -> i64:
        """Take characters from `start`, and return where they end."""
        pos = start
        while pos < stop:
            c: i64 = ord(text[pos])
            if is_digit(c):
                self._digits += 1
                if self._digits > self._most_digits:
                    reason = f"a number has more than {self._most_digits} digits (Limits.digits)"
                    raise Fault(pos, reason, "limit")
            elif not (c == DOT or c == MINUS or c == PLUS or is_word(c)):
                break
            pos += 1
        self._pieces.append(text[start:pos])
        return pos

    def may_be_cut(self) -> bool:
        return not "".join(self._pieces)[-1:].isdigit()

    def add_to(self, tree: Tree, pos: i64) -> None:
        """The number has ended at `pos`."""
        written = "".join(self._pieces)
        match = _NUMBER.fullmatch(written)
        if match is None or not (match[2] or len(match[3] or "") > 1):
            if ".." in written:
                raise Fault(pos, ELIDED)
            raise Fault(pos, f'"{excerpt(written)}" is not a number; text needs double quotes')
        if match[1] == "+" or not match[2] or match[3] == ".":
            tree.mend("number_syntax", pos)
        if match[3] or match[4]:
            value = float(written)
            if math.isinf(value):
                raise Fault(pos, f"the number {excerpt(written)} is too large")
            tree.spell(written)
            tree.add(value, pos)
        else:
            if written.startswith(("+", "-0")):
                tree.spell(written)
            magnitude = _integer(match[2])
            tree.add(-magnitude if match[1] == "-" else magnitude, pos)


def _integer(digits: str) -> int:
    """`int(digits)`, past the interpreter's own limit on digits too."""
    if len(digits) <= 640:
        return int(digits)
    half = len(digits) // 2
    scale: int = 10**half
    return _integer(digits[:-half]) * scale + _integer(digits[-half:])
