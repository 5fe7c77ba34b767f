"""What becomes of an object's keys: respelt, kept as extras, dropped, or objected to."""

from __future__ import annotations

import re
from decimal import Decimal
from typing import Any, Final

from streamparse._json.plain_data import same_value
from streamparse.options import Options
from streamparse.schema.coerce.changes import COLLIDING, ENVELOPED, SAME_NUMBER, UNDECLARED, Change
from streamparse.schema.coerce.wrappers import ENDINGS
from streamparse.schema.keys import is_among, normalise_label
from streamparse.schema.plan.nodes import Shape

_NUMBER: Final = re.compile(r"\s*[+-]?[0-9][0-9_]*(\.[0-9]*)?([eE][+-]?[0-9]{1,3})?\s*")


def kept_name(
    shape: Shape, value: dict[str, Any], key: str, change: Change, options: Options
) -> str | None:
    """The name under which an unlisted `key` is kept, or None if it is dropped."""
    if shape.declares(key):
        return key
    name = shape.aliased(key) or _respelt(shape, key, options)
    if name is not None:
        if name not in value and name not in change.value:
            change.add(name, Change(None, "key_spelling"))
            return name
        is_lost = shape.plan.is_typed and not (shape.takes_any_key or shape.aliased(key))
        if name not in value or (is_lost and not same_value(value[name], value[key])):
            change.add(name, Change(key, COLLIDING))
            return key
    if not shape.lists_keys:
        return key
    if options.coerce and _hides_fields(shape, value, key):
        change.add(None, Change(key, ENVELOPED))
    elif options.extra == "drop":
        change.add(key, Change(None, "extra_dropped"))
        return None
    elif options.extra == "error" or (shape.plan.is_closed and not shape.takes_any_key):
        change.add(key, Change(shape.names, UNDECLARED))
    return key


def _respelt(shape: Shape, key: str, options: Options) -> str | None:
    name = shape.spelling(key) if options.coerce else None
    is_welcome = shape.takes_any_key and options.extra == "schema"
    return None if is_welcome and name not in shape.required else name


def null_means_absent(shape: Shape, name: str, holder: dict[str, Any]) -> bool:
    """Whether the field `name` is optional, and cannot be null."""
    if name not in shape.names or name in shape.required:
        return False
    node = shape.member(name)
    if not node.fits(None):
        return not node.is_strict
    return shape.is_never_null(name) and not shape.node.fits(holder)


def _hides_fields(shape: Shape, value: dict[str, Any], key: str) -> bool:
    """Whether the undeclared `key` holds optional fields of `value`, which would pass as absent.

    It does if it is as vague as `details`, or has several keys and all are such fields.
    """
    inner = value[key]
    if not isinstance(inner, dict) or shape.takes_any_key:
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
