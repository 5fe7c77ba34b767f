"""Containers that are valid JSON, but may well not mean what JSON makes of them."""

from __future__ import annotations

import re
from typing import Any, Final

from mypy_extensions import i64

from streamparse._json.chars import CLOSE_BRACE, DOT, ELLIPSIS
from streamparse._json.faults import COMMA_IN_NUMBER, ELIDED, Fault
from streamparse._json.frames import NOTED_ITEMS, Frame

_THOUSANDS: Final = r"-?[1-9][0-9]{0,2}(?:,[0-9]{2})*(?:,[0-9]{3})*(?:,[0-9]{3}(?:\.[0-9]+)?)"
_DECIMAL: Final = r"-?[0-9]+(?:\.[0-9]{1,3})?,[0-9]{1,4}"


def check_members(frame: Frame, pos: i64) -> None:
    """For a container of two members or more, whose closing bracket is at `pos`."""
    if frame.closer == CLOSE_BRACE:
        if _starts_with_dots(frame.key) and len(frame.key) <= 3:
            raise Fault(pos, ELIDED)
        return
    count = frame.count
    if count > NOTED_ITEMS:
        count = NOTED_ITEMS
    one: i64 = 1
    if frame.glued != 0 and frame.glued != (one << count) - 2 and _may_be_fewer(frame, count):
        raise Fault(pos, f"{COMMA_IN_NUMBER}, and put a space after each comma of a list")
    index = frame.count - 1
    while index > 0 and index >= frame.count - 3:
        item = frame.items[index]
        if isinstance(item, str) and _starts_with_dots(item) and _is_gap(frame.items, index):
            raise Fault(pos, ELIDED)
        index -= 1


def _starts_with_dots(text: str) -> bool:
    first: i64 = ord(text[0]) if text else 0
    return first == ELLIPSIS or (first == DOT and text.startswith("..."))


def _may_be_fewer(frame: Frame, count: i64) -> bool:
    """Whether the commas with no space after them may be inside numbers, as in [1,99, 2,49]."""
    numbers: list[str] = []
    for index in range(count):
        item = frame.items[index]
        if type(item) not in (int, float) or abs(item) > 1e15:
            return False
        if frame.glued >> index & 1:
            numbers[-1] += f",{item}"
        else:
            numbers.append(str(item))
    if count < frame.count:
        numbers.pop()  # it may go on
    joined = [number for number in numbers if "," in number]
    if all(re.fullmatch(_THOUSANDS, number) for number in joined):
        return len(joined) > 0
    has_fraction = any(not number.endswith((",0", "0,1", "1,1")) for number in joined)
    return len(joined) > 1 and has_fraction and all(re.fullmatch(_DECIMAL, n) for n in joined)


def _is_gap(items: list[Any], index: i64) -> bool:
    """Whether dots break a series. Not so among the words and marks of a sentence."""
    words = [item for item in items[:index] + items[index + 1 :] if isinstance(item, str)]
    if not words:
        return index > 1 or isinstance(items[0], (dict, list))
    if index < 2 or items[index] not in ("...", "…"):
        return False
    if not all(any(c.isalnum() for c in word) for word in words):
        return False
    return not (words[0][0].isupper() and any(word[0].islower() for word in words))
