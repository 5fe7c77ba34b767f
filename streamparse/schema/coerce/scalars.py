"""Reading a scalar as another without loss."""

from __future__ import annotations

import re
from typing import Any, Final

from streamparse._json.written_numbers import is_rounded, significant
from streamparse.lexicon.keys import BOOLEAN_WORDS, NULL_WORDS, TWO_LETTER_WORDS
from streamparse.schema.coerce.changes import Change
from streamparse.schema.plan.marks import LEAF
from streamparse.schema.plan.nodes import Node
from streamparse.schema.values import ARRAY, BOOLEAN, NULL, NUMBER, STRING, kind_of

_PLAIN: Final = re.compile(r"[+-]?(0|[1-9][0-9]*|(?=\.))(\.[0-9]+)?([eE][+-]?[0-9]{1,3})?")
# Commas group thousands for certain only if there are several, or a decimal point follows.
_GROUPED: Final = re.compile(r"[+-]?[1-9][0-9]{0,2}((,[0-9]{3}){2,}|(,[0-9]{3})+\.[0-9]+)")
# Eighteen in one country, eighteen thousand in another.
DOT_MAY_GROUP: Final = re.compile(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}")
# The least that Python can be set to convert between int and str.
_MAX_DIGITS: Final = 640


def string_readings(node: Node, text: str, max_digits: int) -> list[Change]:
    """Each scalar that `text` could stand for at `node`."""
    text = text.strip()
    readings: list[Change] = []
    for shape in node.shapes:
        matches = shape.choices_like(text)
        if text in matches:
            matches = [text]
        elif any(_is_another_symbol(text, match) for match in matches):
            continue
        readings += [Change(match, "enum_spelling") for match in matches]
    kinds = node.kinds
    if kinds & NUMBER:
        number = _read_number(text, max_digits)
        if number is not None:
            readings.append(Change(number, "string_to_number"))
    if kinds & (BOOLEAN | NULL):
        word = text.lower()
        if kinds & BOOLEAN and word in BOOLEAN_WORDS:
            readings.append(Change(BOOLEAN_WORDS[word], "string_to_boolean"))
        if kinds & BOOLEAN and word in ("0", "1") and not kinds & NUMBER:
            readings.append(Change(word == "1", "string_to_boolean"))
        if kinds & NULL and word in NULL_WORDS and not (readings or _takes_words(node)):
            readings.append(Change(None, "string_to_null"))
    return readings


def number_readings(node: Node, written: str, is_argument: bool) -> list[Change]:
    """Each scalar that the number `written` could stand for at `node`."""
    readings: list[Change] = []
    if node.kinds & STRING and not is_argument:
        readings.append(Change(written, "number_to_string"))
    if node.kinds & BOOLEAN and written in ("0", "1"):
        readings.append(Change(written == "1", "number_to_boolean"))
    return readings


def _takes_words(node: Node) -> bool:
    """Whether a string here is free text, rather than a choice or a date."""
    return any(
        shape.kinds & STRING != 0
        and shape.choices is None
        and not any("format" in part for part in shape.parts.values())
        for shape in node.shapes
    )


def conversion_code(written: object, converted: object) -> str:
    """The coercion that turns one scalar into the other; "" if they are of one kind."""
    before, after = kind_of(written), kind_of(converted)
    if before == STRING:
        return "string_to_number" if after & NUMBER else "string_to_boolean" * (after == BOOLEAN)
    if before & NUMBER:
        return "number_to_string" if after == STRING else "number_to_boolean" * (after == BOOLEAN)
    return ""


def _is_another_symbol(written: str, choice: str) -> bool:
    """Whether letter case may tell the two apart, as it does Mb from MB, and mW from MW."""
    if len(written) > 4 or written.islower() or choice.islower():
        return False
    if len(written) == 2:
        return written.lower() not in TWO_LETTER_WORDS
    return not (written.isupper() or written.istitle())


def _read_number(text: str, max_digits: int) -> int | float | None:
    """The number that `text` spells, if it is the same in every country and can be held."""
    if len(text) > min(max_digits, _MAX_DIGITS) or not text[-1:].isdigit():
        return None
    if "," in text and _GROUPED.fullmatch(text):
        text = text.replace(",", "")
    elif not _PLAIN.fullmatch(text) or DOT_MAY_GROUP.fullmatch(text):
        return None
    digits, exponent = significant(text)
    if exponent >= 0:
        if len(digits) + exponent > 309 and "e" in text.lower():
            return None
        whole = int(digits + "0" * exponent or "0")
        return -whole if text.startswith("-") else whole
    return None if is_rounded(text) else float(text)


def is_only_guessed_at(node: Node, value: Any) -> bool:
    """Whether `value` is a boolean where none belongs, or a number where only a time does."""
    if isinstance(value, bool):
        return not node.kinds & ARRAY
    leaves = [shape.mark(LEAF) for shape in node.shapes if shape.kinds != NULL]
    is_time = bool(leaves) and all(leaf is not None and leaf.is_time for leaf in leaves)
    return is_time and kind_of(value) & NUMBER != 0


def pydantics_readings(node: Node, value: Any) -> list[Any]:
    """The `Reading` that Pydantic has of `value` for each shape that accepts it."""
    leaves = [shape.mark(LEAF) for shape in node.shapes]
    readings = [leaf.read(value) for leaf in leaves if leaf is not None]
    return [reading for reading in readings if reading is not None]
