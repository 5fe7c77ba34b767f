"""What coercion refuses although a validator would let it pass: a guess, or a loss of data."""

from __future__ import annotations

import re
from decimal import Decimal
from typing import Any, Final

from streamparse._json.written_numbers import WrittenNumbers, is_false_integer, is_rounded
from streamparse.schema.coerce.changes import (
    ENVELOPED,
    FOREIGN,
    INEXACT,
    MISFIT,
    ROUNDED,
    SAME_NUMBER,
    Change,
)
from streamparse.schema.coerce.wrappers import ARGUMENT_KEYS
from streamparse.schema.plan.marks import DECIMAL, LEAF
from streamparse.schema.plan.nodes import Node, Shape
from streamparse.schema.plan.unions import likeliest, only_fit, shapes_for
from streamparse.schema.values import (
    ARRAY,
    FRACTION,
    NULL,
    NUMBER,
    kind_of,
)

# Where a schema or a call, whose own "title" or "name" can pass for a field, has its contents.
_ENVELOPE_KEYS: Final = ("properties", *ARGUMENT_KEYS)
_NUMBER: Final = re.compile(r"\s*[+-]?[0-9][0-9_]*(\.[0-9]*)?([eE][+-]?[0-9]{1,3})?\s*")


def objection(value: Any, mark: str, subject: Any) -> Change:
    change = Change(value)
    change.add(None, Change(subject, mark))
    return change


def held_to(shape: Shape, value: Any, change: Change | None) -> Change | None:
    """`change`, with an objection if the value does not then fit `shape`."""
    coerced = value if change is None else change.value
    if shape.node.fits(coerced):
        return change
    change = change or Change(value)
    change.add(None, Change((shape.node, coerced), MISFIT))
    return change


def keep_digits(node: Node, value: float, written: str) -> Change | None:
    """Stop a float that was rounded from passing for an integer, or for a `Decimal`."""
    if not node.kinds & FRACTION:
        return objection(value, INEXACT, written) if is_false_integer(written) else None
    if is_rounded(written) and any(shape.mark(DECIMAL) for shape in node.shapes):
        return only_fit(node, [Change(written, "number_to_string")])
    return None


def objection_to_answer(shapes: list[Shape], value: dict[str, Any]) -> Change | None:
    """Refuse an object that might fit, but answers another question or is half an envelope."""
    if any(not shape.lists_keys for shape in shapes):
        return None
    if all(shape.count_undeclared(value) == len(value) for shape in shapes):
        names = list({name: None for shape in shapes for name in shape.names})
        would_pass = any(not shape.required for shape in shapes)
        if value and names and would_pass and not any(shape.takes_any_key for shape in shapes):
            return objection(value, FOREIGN, (names, list(value)))
        return None
    keys = [_key_of_fuller_answer(shape, value) for shape in shapes]
    if any(keys) and not any(shape.spelling(max(keys)) for shape in shapes):
        return objection(value, ENVELOPED, max(keys))
    return None


def _key_of_fuller_answer(shape: Shape, value: dict[str, Any]) -> str:
    """The envelope key under which `value` has no fewer declared fields than it has itself."""
    for key in _ENVELOPE_KEYS:
        inner = value.get(key)
        if isinstance(inner, dict) and shape.spelling(key) is None:
            outer = len(value) - shape.count_undeclared(value)
            if 0 < outer <= len(inner) - shape.count_undeclared(inner):
                return key
    return ""


def object_to_equal_numbers(value: dict[str, Any], change: Change) -> None:
    """Keys that are read as numbers must differ as numbers: "1" and "01" would become one."""
    firsts: dict[Decimal, str] = {}
    for key in value:
        if _NUMBER.fullmatch(key):
            first = firsts.setdefault(Decimal(key), key)
            if first != key:
                change.add(key, Change(first, SAME_NUMBER))


def is_only_guessed_at(node: Node, value: Any) -> bool:
    """Whether `value` is a boolean where none belongs, or a number where only a time does."""
    if isinstance(value, bool):
        return not node.kinds & ARRAY
    leaves = [shape.mark(LEAF) for shape in node.shapes if shape.kinds != NULL]
    is_time = bool(leaves) and all(leaf is not None and leaf.is_time for leaf in leaves)
    return is_time and kind_of(value) & NUMBER != 0


def objection_to_rounding(
    node: Node, value: Any, spellings: WrittenNumbers, owner: int, step: object
) -> Change | None:
    """A validator is handed floats, so the digits that those lack cannot be kept."""
    if isinstance(value, float):
        written = spellings.get(owner, step)
        change = keep_digits(node, value, written) if node.kinds & NUMBER else None
        return change if change is None or change.objects else objection(value, ROUNDED, written)
    shapes = shapes_for(node, value)
    if not shapes or not isinstance(value, (dict, list)):
        return None
    shape = likeliest(shapes, value)
    whole = Change(value)
    steps: list[Any] = list(value if isinstance(value, dict) else range(len(value)))
    for key in steps:
        inner = shape.item(key) if isinstance(key, int) else shape.member(shape.aliased(key) or key)
        whole.add(key, objection_to_rounding(inner, value[key], spellings, id(value), key))
    return whole if whole.inside else None
