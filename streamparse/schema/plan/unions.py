"""Which branch of a union a value belongs to, by its tags and its keys."""

from __future__ import annotations

from typing import Any, Final, final

from streamparse.schema.keys import normalise_key, normalise_label
from streamparse.schema.plan.nodes import Node, Shape
from streamparse.schema.values import kind_of

_DEPTH: Final = 4  # levels of containers that are looked into
_RULED_OUT: Final = 2**40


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


def named_by_keys(shapes: list[Shape], value: Any) -> Shape | None:
    """The one shape that would lose fewer keys of `value` than any other that it could be.

    A class ignores the keys that it does not declare. So a value with one bad field would pass as
    a smaller class, and lose that field.
    """
    counter = _LossCounter()
    losses = [counter.under(shape, value, _DEPTH) for shape in shapes]
    least, second = sorted(losses)[:2]
    best = shapes[losses.index(least)]
    is_map = isinstance(value, dict) and not best.lists_keys
    return best if least < second < _RULED_OUT and not is_map else None


@final
class _LossCounter:
    def __init__(self) -> None:
        self._known: Final[dict[tuple[Node, int], int]] = {}

    def under(self, shape: Shape, value: Any, depth: int) -> int:
        """How many keys in `value` are not declared, if it is of this `shape`."""
        if isinstance(value, list):
            items = enumerate(value)
            return sum([self._at(shape.item(index), item, depth - 1) for index, item in items])
        members = {shape.spelling(key): member for key, member in value.items()}
        if any(name not in members for name in shape.required):
            return _RULED_OUT
        loss = 0 if shape.takes_any_key else shape.count_undeclared(value)
        for name, member in members.items():
            if name is not None:
                if _has_other_tag(shape, name, member):
                    return _RULED_OUT
                loss += self._at(shape.member(name), member, depth - 1)
        return loss

    def _at(self, node: Node, value: Any, depth: int) -> int:
        if depth == 0 or not isinstance(value, (dict, list)) or node.is_opaque:
            return 0
        key = node, id(value)
        if key not in self._known:
            losses = [self.under(shape, value, depth) for shape in node.shapes_for(value)]
            self._known[key] = min(losses, default=_RULED_OUT)
        return self._known[key]


def _has_other_tag(shape: Shape, name: str, member: Any) -> bool:
    """A field with several choices and a default is a setting, not a tag."""
    node = shape.member(name)
    choices = choices_of(node.shapes)
    if not choices or node.is_opaque or (len(choices) > 1 and name not in shape.required):
        return False
    if isinstance(member, str) and any(option.choices_like(member) for option in node.shapes):
        return False
    return not any(is_same_tag(choice, member) for choice in choices)
