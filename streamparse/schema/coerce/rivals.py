"""Choosing among several ways to coerce one value. Where two are equally good, neither is taken."""

from __future__ import annotations

from typing import Any

from streamparse._json.plain_data import same_value
from streamparse.schema.coerce.changes import MISFIT, Change
from streamparse.schema.plan.nodes import Node, Shape
from streamparse.schema.plan.unions import likeliest


def only_fit(node: Node, changes: list[Change]) -> Change | None:
    """The change that makes the value fit, unless another gives a different value that does."""
    found: Change | None = None
    for change in changes:
        if node.fits(change.value):
            if found is not None and not same_value(found.value, change.value):
                return None
            found = found or change
    return found


def best_trial(
    shapes: list[Shape], trials: list[Change | None], value: Any, minds_extras: bool
) -> Change | None:
    """Among the `trials` of a container as each of `shapes`, the best, if it is clear which."""
    fitting = [shape for shape in shapes if shape.node.fits(value) and not shape.is_foreign(value)]
    best = _least_changed(shapes, trials, fitting, value)
    if not best:
        return trials[shapes.index(likeliest(fitting or shapes, value))]
    first = best[0]
    results = [value if trial is None else trial.value for trial in best]
    if all(result == results[0] for result in results) or (first and first.is_pydantics):
        return first
    return first if fitting and minds_extras else None


def _least_changed(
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


def held_to(shape: Shape, value: Any, change: Change | None) -> Change | None:
    """`change`, with an objection if the value does not then fit `shape`."""
    coerced = value if change is None else change.value
    if shape.node.fits(coerced):
        return change
    change = change or Change(value)
    change.add(None, Change((shape.node, coerced), MISFIT))
    return change
