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
