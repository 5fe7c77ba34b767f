"""Choosing among alternatives: the branches of a union, and the readings of one value."""

from __future__ import annotations

from typing import Any

from streamparse._json.plain_data import same_value
from streamparse.schema.coerce.changes import Change
from streamparse.schema.keys import normalise_key, normalise_label
from streamparse.schema.plan.nodes import Node, Shape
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
    if len(shapes) == 1:
        return shapes[0].choices
    choices: list[Any] = []
    for shape in shapes:
        if shape.choices is None:
            return None
        choices += shape.choices
    return choices


def best_trials(
    shapes: list[Shape], trials: list[Change | None], fitting: list[Shape], value: Any
) -> list[Change | None]:
    """The trials that succeed with the fewest undeclared keys, and then with the least change."""
    ranked: list[tuple[int, Change | None]] = []
    for shape, trial in zip(shapes, trials, strict=True):
        # A value that is valid already changes sides only over its keys, never its values.
        if fitting and shape not in fitting and (trial is None or trial.alters_values):
            continue
        if shape.node.fits(value if trial is None else trial.value):
            undeclared = shape.count_undeclared(value) if isinstance(value, dict) else 0
            effort = 0 if trial is None else 1 if trial.is_pydantics else 2
            ranked.append((3 * undeclared + effort, trial))
    least = min([rank for rank, _ in ranked], default=0)
    return [trial for rank, trial in ranked if rank == least]


def only_fit(node: Node, changes: list[Change]) -> Change | None:
    """The change that makes the value fit, unless another gives a different value that does."""
    found: Change | None = None
    for change in changes:
        if node.fits(change.value):
            if found is not None and not same_value(found.value, change.value):
                return None
            found = found or change
    return found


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
            tags += 1 if is_same_tag(choices[0], member) else -1
    return tags, keys - len(shape.required), kinds


def is_same_tag(tag: object, member: object) -> bool:
    if isinstance(tag, str) and isinstance(member, str):
        if normalise_key(tag) != normalise_key(member.strip()):
            return False
        is_alike = tag.casefold() == member.strip().casefold()
        return is_alike or normalise_label(tag) == normalise_label(member)
    return tag == member
