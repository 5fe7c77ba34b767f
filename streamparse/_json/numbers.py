"""Reads one number.

The usual number is worked out as it is scanned. Any other is collected as text, which may take
several chunks, and converted by Python.
"""

from __future__ import annotations

import math
import re
from typing import Final, final

from mypy_extensions import i64

from streamparse._json.chars import (
    CLOSE_BRACE,
    CLOSE_BRACKET,
    COMMA,
    DOT,
    MINUS,
    NINE,
    PLUS,
    SPACE,
    ZERO,
    is_digit,
    is_word,
)
from streamparse._json.faults import ELIDED, Fault
from streamparse._json.tree import Tree
from streamparse.excerpts import excerpt

UNUSUAL: Final = -1

_LONGEST_USUAL: Final = 21  # characters, which keeps five to the power of the places in 45 bits
_POWERS_OF_FIVE: Final[list[int]] = [5**places for places in range(_LONGEST_USUAL + 1)]
_ROOM_FOR_A_DIGIT: Final = 10**17
_EXACT_BELOW: Final = 10**15  # up to here, repr() gives a float's digits back
_NUMBER: Final = (
    r"(\+|-?)(0|[1-9][0-9]*|[1-9][0-9]{0,2}(?:_[0-9]{3})+|)(\.[0-9]*)?([eE][-+]?[0-9]+)?"
)


def read_usual(tree: Tree, text: str, start: i64, size: i64, most_digits: i64) -> i64:
    """Add the short decimal at `start` and return its end.

    Returns `start` if it runs to the end of the text, and UNUSUAL for anything else.
    """
    negative = ord(text[start]) == MINUS
    first = start + 1 if negative else start
    stop = first + _LONGEST_USUAL + 1
    if stop > size:
        stop = size
    pos = first
    point: i64 = -1
    digits: i64 = 0
    c: i64 = ord(text[pos]) if 0 <= pos < stop else 0
    while True:
        if ZERO <= c <= NINE and digits < _ROOM_FOR_A_DIGIT:
            digits = digits * 10 + (c - ZERO)
        elif c == DOT and point < 0:
            point = pos
        else:
            break
        pos += 1
        if pos >= stop:
            break
        c = ord(text[pos])
    if pos - first > most_digits:
        return UNUSUAL
    if pos == size:
        return start
    if not (c == COMMA or c <= SPACE or c == CLOSE_BRACE or c == CLOSE_BRACKET):
        return UNUSUAL
    whole = (pos if point < 0 else point) - first
    if whole == 0 or point == pos - 1 or (whole > 1 and ord(text[first]) == ZERO):
        return UNUSUAL
    if digits == 0 and (negative or pos - first > 3):
        return UNUSUAL
    if point < 0:
        tree.add(-digits if negative else digits, pos)
        return pos
    places = pos - point - 1
    value = _decimal(digits, places)
    if digits >= _EXACT_BELOW or (places > 1 and (digits % 10 == 0 or value < 1e-4)):
        tree.spell(text[start:pos], value == math.floor(value))
    tree.add(-value if negative else value, pos)
    return pos


def _decimal(digits: i64, places: i64) -> float:
    """`digits / 10**places`, correctly rounded."""
    fives: i64 = _POWERS_OF_FIVE[places]
    one: i64 = 1
    twos = float(one << places)
    if digits < _EXACT_BELOW:  # both sides are exact as floats, so there is only one rounding
        return float(digits) / (float(fives) * twos)
    # Long division, to more bits than a float has. The last tells whether anything was left.
    quotient = digits // fives
    remainder = digits - quotient * fives
    while quotient < 2**54:
        shift: i64 = 18 if quotient < 2**44 else 8
        remainder <<= shift
        bits = remainder // fives
        remainder -= bits * fives
        quotient = (quotient << shift) + bits
        twos *= float(one << shift)
    return float(quotient | 1 if remainder else quotient) / twos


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
        match = re.fullmatch(_NUMBER, written)
        if match is None or not (match[2] or len(match[3] or "") > 1):
            if ".." in written:
                raise Fault(pos, ELIDED)
            raise Fault(pos, f'"{excerpt(written)}" is not a number; text needs double quotes')
        if match[1] == "+" or not match[2] or match[3] == "." or "_" in written:
            tree.mend("number_syntax", pos)
            written = written.replace("_", "")
        if match[3] or match[4]:
            value = float(written)
            if math.isinf(value):
                raise Fault(pos, f"the number {excerpt(written)} is too large")
            tree.spell(written, value.is_integer())
            tree.add(value, pos)
            if self.may_be_cut():
                tree.doubtful_end = tree.member_end
        else:
            if written.startswith(("+", "-0")):
                tree.spell(written, False)
            magnitude = _integer(match[2].replace("_", ""))
            tree.add(-magnitude if match[1] == "-" else magnitude, pos)


def _integer(digits: str) -> int:
    """`int(digits)`, past the interpreter's own limit on digits too."""
    if len(digits) <= 640:
        return int(digits)
    half = len(digits) // 2
    scale: int = 10**half
    return _integer(digits[:-half]) * scale + _integer(digits[-half:])
