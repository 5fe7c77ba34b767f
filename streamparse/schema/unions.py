"""Which alternative of a union a value that fits none was meant to be."""

from __future__ import annotations

from typing import Any

from streamparse.schema.plan import Node, Shape
from streamparse.schema.values import kind_of


def shapes_for(node: Node, value: object) -> list[Shape]:
    """The shapes that allow the kind of value that `value` is."""
    kind = kind_of(value)
    return [shape for shape in node.shapes if shape.kinds & kind]


def likeliest(shapes: list[Shape], value: object) -> Shape:
    """The shape that `value` most resembles; the first among equals. It looks one level deep."""
    best = shapes[0]
    if len(shapes) > 1:
        scores = [_resemblance(shape, value) for shape in shapes]
        best = shapes[scores.index(max(scores))]
    return best


def choices_of(shapes: list[Shape]) -> list[Any] | None:
    """All the values that `shapes` allow, if each of them lists its values."""
    choices: list[Any] = []
    for shape in shapes:
        if shape.choices is None:
            return None
        choices += shape.choices
    return choices


def _resemblance(shape: Shape, value: object) -> tuple[int, int, int]:
    """Matching tags count most, then declared keys, then members of the right kind."""
    if isinstance(value, list):
        first = shape.item(0)
        return 0, 0, sum(first.kinds & kind_of(item) != 0 for item in value[:8])
    if not isinstance(value, dict):
        return 0, 0, int(shape.choices is None)
    tags = keys = kinds = 0
    for key, member in value.items():
        name = shape.spelling(key)
        if name is None:
            continue
        node = shape.member(name)
        keys += 2 if name in shape.required else 1
        kinds += node.kinds & kind_of(member) != 0
        choices = choices_of(node.shapes)
        if choices is not None and len(choices) == 1:
            tags += 1 if _is_same_tag(choices[0], member) else -1
    return tags, keys - len(shape.required), kinds


def _is_same_tag(tag: object, member: object) -> bool:
    if isinstance(tag, str) and isinstance(member, str):
        return tag.casefold() == member.strip().casefold()
    return tag == member
