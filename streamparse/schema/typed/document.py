"""The tests of a Python type's values that need no code of the user's.

Pydantic alone says whether a value is valid. These tests say what to do before it is asked:
- what *fits* includes all that it accepts, less its guesses and conversions;
- what fits *exactly* can be handed to it, with nothing to change or to check afterwards;
- so can what fits *leniently*, but it will convert some strings, such as "25".
"""

from __future__ import annotations

import re
import sys
from enum import Enum, auto
from typing import Any

import jsonschema_rs
from pydantic_core import SchemaError, SchemaValidator, core_schema

from streamparse.schema.plan import marks
from streamparse.schema.sources.document import BASE, SETTINGS, Document, registry_of
from streamparse.schema.typed.builder import Family
from streamparse.schema.typed.cores import TEXTS
from streamparse.schema.typed.leaves import TIMESTAMP, Leaf
from streamparse.schema.values import Test


class _Level(Enum):
    FITS = auto()
    EXACT = auto()
    LENIENT = auto()


_STRUCTURE = ("type", "enum", "const", "required")
_BOUNDS = (
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"),
    *("minItems", "maxItems", "minProperties", "maxProperties"),
)
_INTEGER = "-?(0|[1-9][0-9]{0,14})"
# Strings that Pydantic converts as we would. Three decimals may be a group of thousands.
_CONVERTED = {
    "int": f"^{_INTEGER}$",
    "float": rf"^{_INTEGER}(\.[0-9][0-9]?|\.[0-9]{{4,9}})?$",
    "bool": "^(true|false|yes|no)$",
}
# Strings that Pydantic reads without a guess, if at all.
_NO_GUESS = {
    "date": "^[0-9]{4}-",
    "datetime": "^[0-9]{4}-",
    "time": "^[0-9]{2}:",
    "timedelta": "^-?P",
    "decimal": r"^-?[0-9]+(\.([0-9][0-9]?|[0-9]{2}[1-9]|[0-9]{4,}))?$",
}
_TIME = r"\d\d:\d\d(:\d\d([.,]\d+)?)?([Zz]|[+-]\d\d(:?\d\d)?)?"
# Python's times need no zone, and its durations may be negative or fractional.
_OUTLINES = {
    "date-time": rf"\d{{4}}-\d\d-\d\d[Tt ]{_TIME}",
    "time": _TIME,
    "duration": r"[+-]?P[\dYMWDTHS.,]+",
}


class TypeDocument(Document):
    """A type's marked description. That is never compiled; each test is written from it."""

    def __init__(self, schema: dict[str, Any], family: Family) -> None:
        self.schema = schema
        self.ref_hides_siblings = False
        self._keyword_tests = {}
        self._writers = {level: _Writer(schema, family, level) for level in _Level}
        self._has_unions = family.has_unions

    def test(self, pointer: str) -> Test:
        return self._writers[_Level.FITS].test(self.at(pointer))

    def exact_tests(self, pointer: str) -> list[Test]:
        return [self._writers[_Level.EXACT].test(self.at(pointer))]

    def lenient_test(self) -> Test:
        if self._has_unions:  # there a conversion may also change the branch
            return super().lenient_test()
        return self._writers[_Level.LENIENT].test(self.schema)

    def keyword_test(self, keyword: str, argument: Any) -> Test:
        if keyword == "uniqueItems":  # a set takes repeats
            return lambda value: True
        if keyword == "format" and argument in _OUTLINES:
            return _pattern_test(f"^({_OUTLINES[argument]})$")
        if keyword == "pattern":
            return _pattern_test(argument)
        return super().keyword_test(keyword, argument)


def _pattern_test(pattern: str) -> Test:
    """Reads `pattern` as Pydantic does, and not as ECMAScript."""
    try:
        matches: Any = SchemaValidator(core_schema.str_schema(pattern=pattern)).isinstance_python
    except SchemaError:  # the type must be using Python's engine
        matches = re.compile(pattern).search
    return lambda value: not isinstance(value, str) or bool(matches(value))


class _Writer:
    """Writes the JSON Schemas of one level."""

    def __init__(self, root: dict[str, Any], family: Family, level: _Level) -> None:
        self._definitions = root.get("$defs", {})
        self._family = family
        self._level = level
        # Pydantic checks these itself. They matter here only where they pick a union's branch.
        self._checks_bounds = level is _Level.FITS or family.has_unions
        self._formats: dict[str, Test] = {}
        self._registry: jsonschema_rs.Registry | None = None
        self._tests: dict[int, Test] = {}

    def test(self, part: Any) -> Test:
        if id(part) not in self._tests:
            if self._registry is None:
                definitions = {name: self._write(held) for name, held in self._definitions.items()}
                self._registry = registry_of({"$defs": definitions})
            written = self._write(part)
            formats = dict(self._formats) or None  # any at all halves the speed
            self._tests[id(part)] = jsonschema_rs.validator_for(
                written, registry=self._registry, formats=formats, **SETTINGS
            ).is_valid
        return self._tests[id(part)]

    def _write(self, part: Any) -> Any:
        if not isinstance(part, dict):
            return part
        if marks.OPAQUE in part and self._level is _Level.FITS:
            return True
        written = {keyword: part[keyword] for keyword in _STRUCTURE if keyword in part}
        if self._checks_bounds and marks.REWORKED not in part and "uniqueItems" not in part:
            written |= {keyword: part[keyword] for keyword in _BOUNDS if keyword in part}
            if "multipleOf" in part and self._level is not _Level.FITS:
                written["multipleOf"] = part["multipleOf"]
        if part.get("$ref", "").removeprefix("#/$defs/") in self._definitions:
            written["$ref"] = BASE + part["$ref"]
        self._write_members(part, written)
        if marks.LEAF in part:
            self._write_leaf(part[marks.LEAF], marks.STRICT in part, written)
        if self._level is not _Level.FITS and self._may_drop_fields(part):
            return False
        return written

    def _write_members(self, part: dict[str, Any], written: dict[str, Any]) -> None:
        for keyword in ("items", "additionalProperties", "propertyNames"):
            if keyword in part:
                written[keyword] = self._write(part[keyword])
        for keyword in ("prefixItems", "allOf", "anyOf", "oneOf"):
            if part.get(keyword):
                written[keyword.replace("one", "any")] = list(map(self._write, part[keyword]))
        if "properties" in part:
            written["properties"] = {k: self._write(v) for k, v in part["properties"].items()}
        if self._level is not _Level.FITS:
            if "properties" in part and part.get("additionalProperties", True) is True:
                written["additionalProperties"] = False
            if marks.NUMBER_KEYS in part:
                written["propertyNames"] = {"pattern": "^(0|-?[1-9][0-9]{0,14})$"}

    def _write_leaf(self, leaf: Leaf, is_strict: bool, written: dict[str, Any]) -> None:
        if self._checks_bounds and leaf.kind in TEXTS and not leaf.takes_any_text:
            name = written["format"] = f"leaf-{id(leaf)}"
            self._formats[name] = leaf.accepts
        if self._level is _Level.FITS:
            return
        if leaf.kind in _NO_GUESS:
            written["pattern"] = _NO_GUESS[leaf.kind]
        elif leaf.kind in TEXTS and self._family.has_times_in_unions:
            written["not"] = {"pattern": TIMESTAMP}
        elif leaf.kind == "float" and self._family.needs_text:  # there it becomes infinity
            written.setdefault("minimum", -sys.float_info.max)
            written.setdefault("maximum", sys.float_info.max)
        if self._level is _Level.LENIENT and leaf.kind in _CONVERTED and not is_strict:
            written |= {"type": [written["type"], "string"], "pattern": _CONVERTED[leaf.kind]}

    def _may_drop_fields(self, part: dict[str, Any]) -> bool:
        """Whether a validator's refusal could send the value to a smaller class."""
        branches = [b for b in part.get("anyOf", ()) if "$ref" in b or b.get("type") == "array"]
        return len(branches) > 1 and self._family.has_validators
