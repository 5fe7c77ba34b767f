"""What coercion refuses although a validator would let it pass: a guess, or a loss of data."""

from __future__ import annotations

import re
from decimal import Decimal
from typing import Any, Final

from streamparse._json.written_numbers import is_false_integer, is_rounded, may_be_thousands
from streamparse.lexicon.keys import AMOUNTS
from streamparse.schema.coerce.changes import (
    ENVELOPED,
    FOREIGN,
    INEXACT,
    MISFIT,
    SAME_NUMBER,
    Change,
)
from streamparse.schema.coerce.rivals import only_fit
from streamparse.schema.coerce.wrappers import ARGUMENT_KEYS, ENDINGS
from streamparse.schema.keys import is_among, normalise_label
from streamparse.schema.plan.marks import DECIMAL, LEAF
from streamparse.schema.plan.nodes import Node, Shape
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


def is_grouped(node: Node, written: str, key: str, is_argument: bool) -> bool:
    """Whether the number `written`, such as 2.500, is as likely to be thousands as a fraction.

    JSON says that it is a fraction, so it takes a reason to doubt that. No encoder writes it.
    """
    if not may_be_thousands(written):
        return False
    is_doubted = (
        not node.kinds & FRACTION
        or (is_argument and written.endswith("00"))
        or any(is_among(word, AMOUNTS) for word in normalise_label(key).split(" "))
    )
    return is_doubted and node.fits(int(written.replace(".", "")))


def keep_digits(node: Node, value: float, written: str) -> Change | None:
    """Stop a float that was rounded from passing for an integer, or for a `Decimal`."""
    if not node.kinds & FRACTION:
        return objection(value, INEXACT, written) if is_false_integer(written) else None
    if is_rounded(written) and any(shape.mark(DECIMAL) for shape in node.shapes):
        return only_fit(node, [Change(written, "number_to_string")])
    return None


def objection_to_answer(shapes: list[Shape], value: Any) -> Change | None:
    """Refuse a value that might fit, but answers another question or is half an envelope."""
    if isinstance(value, dict):
        is_all_named = len(shapes) == 1 and all(key in shapes[0].names for key in value)
        return None if is_all_named else _objection_to_record(shapes, value)
    if not value or not isinstance(value[0], dict):
        return None
    items = [item for shape in shapes for item in shape.item(0).shapes_for(value[0])]
    if not items or not all(item.is_foreign(each) for each in value for item in items):
        return None
    refusal = Change(value)
    refusal.add(0, _objection_to_record(items, value[0]))
    return refusal if refusal.objects else None


def _objection_to_record(shapes: list[Shape], value: dict[str, Any]) -> Change | None:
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


def hides_fields(shape: Shape, value: dict[str, Any], key: str) -> bool:
    """Whether the undeclared `key` holds optional fields of `value`, which would pass as absent.

    It does if it is as vague as `details`, or has several keys and all are such fields.
    """
    inner = value[key]
    if not isinstance(inner, dict) or not shape.lists_keys or shape.takes_any_key:
        return False
    inside = {shape.spelling(each) for each in inner}
    if all(name is None or name in shape.required for name in inside):
        return False
    is_vague = is_among(normalise_label(key).split(" ")[-1], ENDINGS)
    if not is_vague and (len(inside) < 2 or None in inside):
        return False
    outside = {shape.spelling(each) for each in value if value[each] is not None} - {None}
    # With no field outside, it is only an extra, unless a Python type would drop it.
    return outside.isdisjoint(inside) if outside else is_vague and shape.plan.is_typed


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
