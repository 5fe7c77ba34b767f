"""Reading a string as another scalar, only where nothing is lost and one reading exists."""

from __future__ import annotations

import re
from math import isfinite
from typing import Any, Final

NULL_WORDS: Final = ("null", "none")
BOOLEAN_WORDS: Final = {"true": True, "yes": True, "false": False, "no": False}

_PLAIN: Final = re.compile(r"[+-]?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]{1,3})?")
# Commas group thousands for certain only if there are several, or a decimal point follows.
_GROUPED: Final = re.compile(r"[+-]?[1-9][0-9]{0,2}((,[0-9]{3}){2,}|(,[0-9]{3})+\.[0-9]+)")
# Eighteen in one country, eighteen thousand in another.
_DOT_MAY_GROUP: Final = re.compile(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}")
# The least that Python can be set to convert between int and str.
_MAX_DIGITS: Final = 640
_EXACT_DIGITS: Final = 15


def read_number(text: str, max_digits: int) -> int | float | None:
    """The number that `text` spells, if it is the same in every country and can be held."""
    text = text.strip()
    if len(text) > min(max_digits, _MAX_DIGITS):
        return None
    if "," in text and _GROUPED.fullmatch(text):
        text = text.replace(",", "")
    elif not _PLAIN.fullmatch(text) or _DOT_MAY_GROUP.fullmatch(text):
        return None
    digits, exponent = _significant(text)
    if exponent >= 0:
        if len(digits) + exponent > 309 and "e" in text.lower():
            return None
        whole = int(digits + "0" * exponent or "0")
        return -whole if text.startswith("-") else whole
    number = float(text)
    return number if isfinite(number) and _significant(repr(number)) == (digits, exponent) else None


def is_false_integer(written: str) -> bool:
    """Whether the JSON number `written` is read as a whole float that is not its true value."""
    has_exponent = "e" in written or "E" in written
    if not has_exponent and (len(written) <= _EXACT_DIGITS or "." not in written):
        return False
    number = float(written)
    return number.is_integer() and _significant(str(int(number))) != _significant(written)


def _significant(number: str) -> tuple[str, int]:
    """The digits of `number` without outer zeros, and the power of ten that they go with."""
    mantissa, _, power = number.lower().lstrip("+-").partition("e")
    whole, _, fraction = mantissa.partition(".")
    digits = (whole + fraction).lstrip("0")
    trimmed = digits.rstrip("0")
    if not trimmed:
        return "", 0
    # Nine digits are far outside any float, and int() refuses thousands of them.
    exponent = int(power.lstrip("+-0")[:9] or "0") * (-1 if power.startswith("-") else 1)
    return trimmed, exponent - len(fraction) + len(digits) - len(trimmed)


def matching_choices(text: str, choices: list[Any]) -> list[str]:
    """The choices that differ from `text` only in letter case and outer spaces."""
    stripped = text.strip()
    if stripped in choices:
        return [stripped]
    folded = stripped.casefold()
    return [c for c in choices if isinstance(c, str) and c.strip().casefold() == folded]
