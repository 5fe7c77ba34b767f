"""Which branch of a union an object belongs to, as soon as its members show it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, final

from streamparse._engine.view.forms import Maker
from streamparse.schema.plan.unions import choices_of, is_same_tag

if TYPE_CHECKING:
    from streamparse.schema.plan.nodes import Shape


@final
class Branches:
    """Those that are still possible for one object.

    Where there is a tag, it alone tells. Otherwise a value outside a field's choices rules a
    branch out, and so does a key that only others declare, since a union drops no field.
    """

    def __init__(self, makers: list[Maker], tags: list[str]) -> None:
        self._left = [(maker, maker.shape) for maker in makers if maker.shape is not None]
        self._tags = tags
        self._goes_by_keys = not tags and all(shape.lists_keys for _, shape in self._left)

    def settled(self) -> Maker | None:
        return self._left[0][0] if len(self._left) == 1 else None

    def see_key(self, key: str) -> None:
        if self._goes_by_keys:
            declaring = [branch for branch in self._left if branch[1].spelling(key) is not None]
            self._left = declaring or self._left

    def see_scalar(self, key: str, value: Any) -> None:
        left = self._left
        if left and (not self._tags or left[0][1].spelling(key) in self._tags):
            self._left = [branch for branch in left if _allows(branch[1], key, value)]


def _allows(shape: Shape, key: str, value: Any) -> bool:
    name = shape.spelling(key)
    choices = None if name is None or value is None else choices_of(shape.member(name).shapes)
    return not choices or any(_may_be(choice, value) for choice in choices)


def _may_be(choice: Any, value: Any) -> bool:
    """Coercion may yet turn a string into another kind of scalar, or a number into a string."""
    return is_same_tag(choice, value) or isinstance(choice, str) != isinstance(value, str)
