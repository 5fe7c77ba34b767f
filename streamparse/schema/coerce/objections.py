"""Answers that a validator would let pass, but that are to another question or in an envelope."""

from __future__ import annotations

from typing import Any, Final

from streamparse.schema.coerce.changes import ENVELOPED, FOREIGN, Change, objection
from streamparse.schema.coerce.wrappers import ARGUMENT_KEYS
from streamparse.schema.plan.nodes import Shape

# Where a schema or a call, whose own "title" or "name" can pass for a field, has its contents.
_ENVELOPE_KEYS: Final = ("properties", *ARGUMENT_KEYS)


def objection_to_answer(shapes: list[Shape], value: Any) -> Change | None:
    """The objection to `value` as the whole answer, if there is one."""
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
    return refusal if refusal.has_objection else None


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
