"""Reading a string as another scalar without loss, and noticing a number that was rounded."""

from __future__ import annotations

import re
from typing import Any, Final

from streamparse.schema.changes import Change
from streamparse.schema.plan import Node
from streamparse.schema.values import BOOLEAN, NULL, NUMBER, STRING, Spellings

NULL_WORDS: Final = ("null", "none")
_BOOLEAN_WORDS: Final = {"true": True, "yes": True, "false": False, "no": False}

_PLAIN: Final = re.compile(r"[+-]?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]{1,3})?")
# Commas group thousands for certain only if there are several, or a decimal point follows.
_GROUPED: Final = re.compile(r"[+-]?[1-9][0-9]{0,2}((,[0-9]{3}){2,}|(,[0-9]{3})+\.[0-9]+)")
# Eighteen in one country, eighteen thousand in another.
_DOT_MAY_GROUP: Final = re.compile(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}")
# The least that Python can be set to convert between int and str.
_MAX_DIGITS: Final = 640
_EXACT_DIGITS: Final = 15


def string_readings(node: Node, text: str, max_digits: int) -> list[Change]:
    """Each scalar that `text` could stand for at `node`."""
    readings: list[Change] = []
    kinds = node.kinds
    if kinds & NUMBER:
        number = _read_number(text, max_digits)
        if number is not None:
            readings.append(Change(number, "string_to_number"))
    if kinds & (BOOLEAN | NULL):
        word = text.strip().lower()
        if kinds & BOOLEAN and word in _BOOLEAN_WORDS:
            readings.append(Change(_BOOLEAN_WORDS[word], "string_to_boolean"))
        if kinds & NULL and word in NULL_WORDS and not node.is_open_to(STRING):
            readings.append(Change(None, "string_to_null"))
    for shape in node.shapes:
        if shape.choices is not None:
            matches = _matching_choices(text, shape.choices)
            readings += [Change(match, "enum_spelling") for match in matches]
    return readings


def _read_number(text: str, max_digits: int) -> int | float | None:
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
    return None if is_rounded(text) else float(text)


def may_mislead(spellings: Spellings | None, has_decimals: bool) -> bool:
    """Whether a number was rounded to a float in a way that the schema may care about."""
    if not spellings:
        return False
    for written in spellings.values():
        if is_false_integer(written) or (has_decimals and is_rounded(written)):
            return True
    return False


def is_false_integer(written: str) -> bool:
    """Whether the JSON number `written` is read as a whole float that is not its true value."""
    if not _may_be_rounded(written):
        return False
    number = float(written)
    return number.is_integer() and _significant(str(int(number))) != _significant(written)


def is_rounded(written: str) -> bool:
    """Whether the JSON number `written` is read as a float that shows other digits."""
    return _may_be_rounded(written) and _significant(repr(float(written))) != _significant(written)


def _may_be_rounded(written: str) -> bool:
    return "e" in written or "E" in written or (len(written) > _EXACT_DIGITS and "." in written)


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


def _matching_choices(text: str, choices: list[Any]) -> list[str]:
    """The choices that differ from `text` only in letter case and outer spaces."""
    stripped = text.strip()
    if stripped in choices:
        return [stripped]
    folded = stripped.casefold()
    return [c for c in choices if isinstance(c, str) and c.strip().casefold() == folded]
