"""Floats that may not be the number that was written: rounded ones, and 2.500 for 2500."""

from __future__ import annotations

from typing import Any, final

from streamparse._json.written_numbers import (
    WrittenNumbers,
    is_false_integer,
    is_rounded,
    may_be_thousands,
)
from streamparse.lexicon.keys import AMOUNT_ENDINGS, AMOUNTS
from streamparse.schema.coerce.changes import GROUPED, INEXACT, ROUNDED, Change, objection
from streamparse.schema.coerce.rivals import only_fit
from streamparse.schema.keys import is_among, normalise_label
from streamparse.schema.plan.marks import DECIMAL
from streamparse.schema.plan.nodes import Node
from streamparse.schema.plan.unions import likeliest
from streamparse.schema.values import FRACTION, NUMBER


@final
class Digits:
    """Judges the floats of one value, some of which are in doubt, by their `spellings`."""

    def __init__(self, spellings: WrittenNumbers, is_arguments: bool, coerces: bool) -> None:
        self._spellings = spellings
        self._is_arguments = is_arguments
        self._coerces = coerces

    def keep(self, node: Node, value: float, owner: int, step: object, key: str) -> Change | None:
        """Object to a float that fits but was written as another, or keep a `Decimal` whole."""
        written = self._spellings.get(owner, step)
        if self._coerces and self._is_grouped(node, written, key):
            return objection(value, GROUPED, written)
        if not node.kinds & FRACTION:
            return objection(value, INEXACT, written) if is_false_integer(written) else None
        if is_rounded(written) and _is_decimal(node):
            return only_fit(node, [Change(written, "number_to_string")])
        return None

    def _is_grouped(self, node: Node, written: str, key: str) -> bool:
        """JSON says that 2.500 is a fraction, so it takes a reason to doubt that."""
        if not may_be_thousands(written) or not node.fits(int(written.replace(".", ""))):
            return False
        if not node.kinds & FRACTION or (self._is_arguments and written.endswith("00")):
            return True
        words = normalise_label(key).split(" ")
        is_amount = any(is_among(word, AMOUNTS) or word.endswith(AMOUNT_ENDINGS) for word in words)
        return is_amount and not _is_decimal(node)

    def guard(self, node: Node, value: Any, owner: int, step: object, key: str) -> Change | None:
        """Only object, at any depth: a validator is handed `value`, so nothing can be changed."""
        if isinstance(value, float) and node.kinds & NUMBER:
            change = self.keep(node, value, owner, step, key)
            if change is None or change.has_objection:
                return change
            return objection(value, ROUNDED, change.value)
        shapes = node.shapes_for(value)
        if not shapes or not isinstance(value, (dict, list)):
            return None
        shape = likeliest(shapes, value)
        whole = Change(value)
        steps: list[Any] = list(value if isinstance(value, dict) else range(len(value)))
        for each in steps:
            if isinstance(each, str):
                key = shape.aliased(each) or each
            inner = shape.member(key) if isinstance(each, str) else shape.item(each)
            whole.add(each, self.guard(inner, value[each], id(value), each, key))
        return whole if whole.inside else None


def _is_decimal(node: Node) -> bool:
    return any(shape.mark(DECIMAL) for shape in node.shapes)
