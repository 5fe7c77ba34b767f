"""Plain JSON data, as the reader makes it."""

from __future__ import annotations

from typing import Any


def same_value(first: Any, second: Any) -> bool:
    """Equality that tells true from 1 and 1 from 1.0, and is safe at any depth."""
    pairs = [(first, second)]
    while pairs:
        left, right = pairs.pop()
        if type(left) is not type(right):
            return False
        if isinstance(left, dict):
            if left.keys() != right.keys():
                return False
            pairs.extend([(member, right[key]) for key, member in left.items()])
        elif isinstance(left, list):
            if len(left) != len(right):
                return False
            pairs.extend(zip(left, right, strict=True))
        elif left != right:
            return False
    return True


def are_numbers(value: Any) -> bool:
    """Whether it is a list of numbers, and not an empty one."""
    if not isinstance(value, list) or not value:
        return False
    return all(type(item) is int or type(item) is float for item in value)


def one_number(value: Any) -> tuple[str, Any] | None:
    """The key, if any, and the number, of a value that holds no more."""
    key = ""
    if isinstance(value, dict) and len(value) == 1:
        key, value = next(iter(value.items()))
    return (
        (key, value) if type(value) is float or (type(value) is int and abs(value) < 1e18) else None
    )
