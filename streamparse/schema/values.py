"""Plain JSON values: their kinds and depth, pointers into them, and testing them."""

from __future__ import annotations

from collections.abc import Callable
from math import isfinite
from typing import Any, Final

Test = Callable[[Any], bool]

# jsonschema-rs and Pydantic give up at 255 levels, and our own walks recurse once per level.
MAX_DEPTH: Final = 250

NULL: Final = 1
BOOLEAN: Final = 2
INTEGER: Final = 4
FRACTION: Final = 8
STRING: Final = 16
ARRAY: Final = 32
OBJECT: Final = 64
NUMBER: Final = INTEGER | FRACTION
CONTAINER: Final = ARRAY | OBJECT
ANY_KIND: Final = 127

KINDS: Final = {
    "object": OBJECT,
    "array": ARRAY,
    "string": STRING,
    "number": NUMBER,
    "integer": INTEGER,
    "boolean": BOOLEAN,
    "null": NULL,
}


def kind_of(value: object) -> int:
    """The kind of `value` as one bit, or 0 if JSON has no such value. 2.0 is an integer."""
    if isinstance(value, str):
        return STRING
    if isinstance(value, dict):
        return OBJECT
    if isinstance(value, list):
        return ARRAY
    if isinstance(value, bool):
        return BOOLEAN
    if isinstance(value, int):
        return INTEGER
    if isinstance(value, float) and isfinite(value):
        return INTEGER if value.is_integer() else FRACTION
    return NULL if value is None else 0


def is_json(value: object, depth: int) -> bool:
    """Whether `value` is plain JSON data with at most `depth` levels of containers."""
    if isinstance(value, dict):
        if depth <= 0:
            return False
        for key, member in value.items():
            if not isinstance(key, str) or not is_json(member, depth - 1):
                return False
    elif isinstance(value, list):
        if depth <= 0:
            return False
        for item in value:
            if not is_json(item, depth - 1):
                return False
    return kind_of(value) != 0


def below(pointer: str, *steps: str | int) -> str:
    """The pointer that `steps` lead to from `pointer`."""
    return pointer + "".join("/" + str(s).replace("~", "~0").replace("/", "~1") for s in steps)


def passes(test: Test, value: object) -> bool:
    """`test(value)`, where `test` is a validator's `is_valid`, even with lone surrogates."""
    try:
        return test(value)
    except ValueError:  # not always a UnicodeEncodeError; any other cause is met again
        return test(encodable(value))


def encodable(value: object) -> object:
    """A copy of `value` in which a private-use character stands for each lone surrogate."""
    if isinstance(value, str):
        return value if value.isascii() else "".join([_stand_in(char) for char in value])
    if isinstance(value, list):
        return [encodable(item) for item in value]
    if isinstance(value, dict):
        return {encodable(key): encodable(member) for key, member in value.items()}
    return value


def _stand_in(char: str) -> str:
    return chr(ord(char) + 0xF0000) if 0xD800 <= ord(char) <= 0xDFFF else char
