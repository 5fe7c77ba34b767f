"""The wording of validation errors: where, what was expected, and what was sent."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from itertools import islice
from json.encoder import encode_basestring
from typing import Any, Final

from streamparse._json.written_numbers import may_be_thousands
from streamparse.excerpts import EXCERPT_LENGTH, excerpt, printable, spell_path
from streamparse.problems import Path, Problem
from streamparse.schema.coerce.changes import (
    COLLIDING,
    ENVELOPED,
    FOREIGN,
    GROUPED,
    ROUNDED,
    SAME_NUMBER,
    UNDECLARED,
    Objection,
)
from streamparse.schema.values import ANY_KIND, KINDS, MAX_DEPTH, NUMBER

MAX_ERRORS: Final = 100
_MAX_LISTED: Final = 30

# The keywords that judge one value by itself, and what each expects.
EXPECTATIONS: Final = {
    "minimum": "at least {}",
    "maximum": "at most {}",
    "exclusiveMinimum": "more than {}",
    "exclusiveMaximum": "less than {}",
    "multipleOf": "a multiple of {}",
    "minLength": "at least {} character{s}",
    "maxLength": "at most {} character{s}",
    "minItems": "at least {} item{s}",
    "maxItems": "at most {} item{s}",
    "minProperties": "at least {} field{s}",
    "maxProperties": "at most {} field{s}",
    "uniqueItems": "no repeated items",
    "pattern": "a string that matches {}",
    "format": "a string in the {} format",
}
_FORMATS: Final = {
    "date": "a date as YYYY-MM-DD",
    "date-time": "a date and time as YYYY-MM-DDTHH:MM:SS with a zone, such as Z or +02:00",
    "time": "a time as HH:MM:SS with a zone, such as Z or +02:00",
    "duration": "a duration such as P3DT4H30M",
    "email": "an email address",
    "uri": "a full URL, with its scheme, and with spaces and letters outside ASCII percent-encoded",
    "uuid": "a UUID as 8-4-4-4-12 hexadecimal digits",
}
_DIGIT: Final = re.compile(r"\d")
_ENCODER: Final = json.JSONEncoder(ensure_ascii=False, default=repr)
_KIND_NAMES: Final = {"boolean": "true or false", "null": "null"}


def invalid(path: Path, detail: str, code: str) -> Problem:
    """The error that `detail` describes, about the value at `path`."""
    where = f" for {spell_path(path)}" if path else ""
    return Problem(f"Invalid value{where}: {detail}", code, path)


def mismatch(path: Path, expected: str, value: Any, code: str) -> Problem:
    """`value` is not what was `expected`."""
    return invalid(path, f"expected {expected}, got {show(value)}", code)


def wrong_kind(path: Path, kinds: int, value: Any) -> Problem:
    """`value` is of none of the `kinds`."""
    expected = _KIND_LISTS[kinds]
    if kinds & NUMBER and isinstance(value, str) and _DIGIT.search(value, 0, EXCERPT_LENGTH):
        expected += " (with no quotes, units or thousands separators)"
    return mismatch(path, expected, value, "type")


def _kind_list(kinds: int) -> str:
    names: list[str] = []
    for name, kind in KINDS.items():
        if kinds & kind == kind:
            kinds &= ~kind
            names.append(_KIND_NAMES.get(name) or f"{'an' if name[0] in 'aio' else 'a'} {name}")
    return " or ".join(names)


_KIND_LISTS: Final = [_kind_list(kinds) for kinds in range(ANY_KIND + 1)]


def wrong_choice(path: Path, choices: list[Any], value: Any) -> Problem:
    """`value` is none of the `choices`."""
    shown = list({show(choice): None for choice in choices[: 4 * _MAX_LISTED]})
    return mismatch(path, ("one of " if len(shown) > 1 else "") + _listing(shown), value, "enum")


def broken_keyword(path: Path, keyword: str, argument: Any, value: Any) -> Problem:
    """`value` breaks one of the keywords in `EXPECTATIONS`."""
    expected = EXPECTATIONS[keyword].format(printable(str(argument)), s="s" * (argument != 1))
    if keyword == "format":
        expected = _FORMATS.get(argument, expected)
    if keyword.endswith(("Length", "Properties")) or keyword in ("minItems", "maxItems"):
        return invalid(path, f"expected {expected}, got {len(value)}: {show(value)}", code(keyword))
    return mismatch(path, expected, value, code(keyword))


def code(keyword: str) -> str:
    """The error code for a keyword: `minLength` gives `min_length`."""
    return re.sub("[A-Z]", r"_\g<0>", keyword.lstrip("$")).lower()


def missing(path: Path, reason: str = "") -> Problem:
    """The required field at `path` is absent."""
    return Problem(f"Missing required field: {spell_path(path)}{reason}", "required", path)


def unexpected(path: Path, allowed: Iterable[str] = ()) -> Problem:
    """There may be no member at `path`."""
    if not path:
        return invalid(path, "the schema allows no value", "not")
    noun = "item" if isinstance(path[-1], int) else "field"
    names = _listing([excerpt(name) for name in islice(allowed, _MAX_LISTED + 1)])
    hint = f" (the fields are {names})" if names else ""
    return Problem(f"Unexpected {noun}: {spell_path(path)}{hint}", "extra", path)


def objection(found: Objection) -> Problem:
    """The error for something that coercion objects to."""
    mark, path, subject = found
    if mark == UNDECLARED:
        return unexpected(path, subject)
    if mark == FOREIGN:
        declared, sent = (_listing([excerpt(key) for key in keys]) for keys in subject)
        return invalid(path, f"expected some of the fields {declared}, got {sent}", "unknown_keys")
    if mark == ENVELOPED:
        detail = (
            f"some of its fields are under {show(subject)}; put them all side by side, without it"
        )
        return invalid(path, detail, "unknown_keys")
    if mark == GROUPED:
        return _grouped(path, subject)
    if mark == SAME_NUMBER:
        message = f"Invalid field name {spell_path(path)}: it is the same number as {show(subject)}"
        return Problem(message, "property_names", path)
    if mark == ROUNDED:
        detail = f"expected a number with so many digits to be in quotes, got {excerpt(subject)}"
        return invalid(path, detail, "type")
    if mark == COLLIDING:
        detail = f"it is given twice, the second time as {show(subject)}"
        return invalid(path, detail, "duplicate_key")
    return invalid(path, f"expected an integer in plain digits, got {excerpt(subject)}", "type")


def guessed(path: Path, value: Any) -> Problem:
    """The Python type would take `value` only by a guess, or at the cost of a part of it."""
    if isinstance(value, str) and may_be_thousands(value.strip()):
        return _grouped(path, value.strip())
    return invalid(path, f"it cannot be taken as it is written, got {show(value)}", "invalid")


def _grouped(path: Path, written: str) -> Problem:
    whole, fraction = written.replace(".", ""), written.rstrip("0").rstrip(".")
    detail = f"the dot in {excerpt(written)} may group thousands; write {whole} or {fraction}"
    return invalid(path, printable(detail), "type")


def dropped(path: Path, keys: list[str]) -> Problem:
    """A union did not take its one class that has these `keys`."""
    names = _listing([excerpt(key) for key in keys])
    return invalid(
        path, f"it fits only an alternative without {names}; check those fields", "invalid"
    )


def echoed() -> Problem:
    """The reply restates the schema."""
    return Problem("Expected data that fits the schema, got the schema itself", "schema_echo")


def beyond_limits(path: Path) -> Problem:
    """The value is more than a validator can take."""
    detail = (
        f"a schema checks only JSON data within the nesting limit of {MAX_DEPTH} levels "
        "and Python's limit on the digits of an integer"
    )
    return invalid(path, detail, "limit")


def capped(problems: Iterable[Problem]) -> list[Problem]:
    """The first `MAX_ERRORS` of `problems`, and a last one that says so if there are more."""
    kept = list(islice(problems, MAX_ERRORS + 1))
    if len(kept) > MAX_ERRORS:
        kept[-1] = Problem(f"More errors follow; only the first {MAX_ERRORS} are listed", "limit")
    return kept


def show(value: Any) -> str:
    """The start of `value` as JSON. The rest of a container is never encoded."""
    if isinstance(value, str):
        return excerpt(encode_basestring(value[:EXCERPT_LENGTH]))
    text = ""
    try:
        if type(value) in (int, float):
            return excerpt(repr(value))
        for piece in _ENCODER.iterencode(value):
            text += piece
            if len(text) > EXCERPT_LENGTH:
                break
    except ValueError:  # an integer with more digits than Python converts
        text += "a very long number"
    return excerpt(text)


def _listing(names: list[str]) -> str:
    return ", ".join(names[:_MAX_LISTED]) + (", ..." if len(names) > _MAX_LISTED else "")
