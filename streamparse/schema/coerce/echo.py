"""Telling the schema, echoed back whole or in part, from an answer.

An echo can be valid: all fields may be optional, or be named `title` and `type`. The test looks
only at the top of the value, and most answers leave it at their first member.
"""

from __future__ import annotations

from typing import Any, Final

from streamparse.schema.plan.nodes import Node, Shape
from streamparse.schema.values import ARRAY, KINDS, OBJECT

_ANNOTATIONS: Final = ("$schema", "$defs", "title", "description", "type", "items", "required")


def is_echo(node: Node, descriptions: dict[str, str], data: object) -> bool:
    """Whether `data`, or the first item of it, restates the schema at `node`."""
    if isinstance(data, list) and data:
        data = data[0]
    if not isinstance(data, dict):
        return False
    if descriptions and _copies_descriptions(descriptions, data):
        return True
    if not _may_be_echo(data):
        return False
    if data == node.plan.document.schema:
        return True
    return any(_restates(shape, data) for shape in node.shapes + node.item_shapes)


def descriptions_of(shapes: list[Shape]) -> dict[str, str]:
    """What the schema says of each field of free text, where that is more than a word."""
    return {
        name: str(part["description"])
        for shape in shapes
        for name in shape.names
        for field in shape.member(name).shapes
        for part in field.parts.values()
        if field.choices is None and " " in str(part.get("description", ""))
    }


def _copies_descriptions(descriptions: dict[str, str], data: dict[str, Any]) -> bool:
    """Whether `data` has strings, and each is only its field's description."""
    is_copy = False
    for key, member in data.items():
        if isinstance(member, str) and member:
            if descriptions.get(key) != member:
                return False
            is_copy = True
    return is_copy


def _may_be_echo(data: dict[str, Any]) -> bool:
    for first in data.values():
        return "properties" in data or _describes(data) or _describes(first)
    return False


def _describes(value: object) -> bool:
    """Whether `value` looks like a subschema, or is the name of a type."""
    if isinstance(value, dict):
        if "$ref" in value or "anyOf" in value or "enum" in value:
            return True
        value = value.get("type")
        if isinstance(value, list) and value:
            value = value[0]
    return isinstance(value, str) and len(value) <= 7 and value in KINDS


def _restates(shape: Shape, data: dict[str, Any]) -> bool:
    if shape.kinds == ARRAY:
        is_item = any("items" in item.names for item in shape.item(0).shapes)
        return data.get("type") == "array" and _describes(data.get("items")) and not is_item
    if not shape.kinds & OBJECT or not shape.names:
        return False
    return _has_own_properties(shape, data) or _describes_each_field(shape, data)


def _has_own_properties(shape: Shape, data: dict[str, Any]) -> bool:
    """`{"properties": {"age": {"type": ...}}}`, with no real member beside it."""
    properties = data.get("properties")
    if not isinstance(properties, dict):
        return False
    described = [key for key, rule in properties.items() if key in shape.names and _describes(rule)]
    if "properties" in shape.names:  # the answer is meant to be some schema, only not this one
        return len(described) == len(shape.names) == len(properties)
    if any(key in shape.names and key not in _ANNOTATIONS for key in data):
        return False
    return any(isinstance(properties[key], dict) for key in described)


def _describes_each_field(shape: Shape, data: dict[str, Any]) -> bool:
    """`{"age": {"type": "integer"}}` or `{"name": "string", "city": "string"}`."""
    for key, value in data.items():
        if key not in shape.names or not _describes(value):
            return False
        node = shape.member(key)
        if isinstance(value, str):
            # A lone word, or one in a field about types, can be the true answer.
            is_placeholder = len(data) > 1 and "type" not in key.lower()
            if not is_placeholder or not node.is_open_to(KINDS[value]):
                return False
        elif not _is_subschema(node, value) and (node.fits(value) or _is_record(node, value)):
            return False
    return True


def _is_record(node: Node, value: Any) -> bool:
    """Whether `value` has fields of its own, as a column has a `name` and a `type`."""
    has_fields = any(key in shape.names for shape in node.shapes for key in value)
    return has_fields and "properties" not in value


def _is_subschema(node: Node, value: object) -> bool:
    return any(value == node.plan.document.at(pointer) for pointer in node.pointers)
