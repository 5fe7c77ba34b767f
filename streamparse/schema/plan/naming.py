"""Which branch of a union of Python types a value's keys name.

A class ignores the keys that it does not declare. So a value with one bad field would pass as a
smaller class, and lose that field.
"""

from __future__ import annotations

from typing import Any, Final, final

from streamparse.schema.plan.nodes import Node, Shape
from streamparse.schema.plan.unions import choices_of, is_same_tag, shapes_for

_DEPTH: Final = 4  # levels of containers that are looked into
_RULED_OUT: Final = 2**40


def named_by_keys(shapes: list[Shape], value: Any) -> Shape | None:
    """The one shape that would lose fewer keys of `value` than any other that it could be."""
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
            losses = [self.under(shape, value, depth) for shape in shapes_for(node, value)]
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
