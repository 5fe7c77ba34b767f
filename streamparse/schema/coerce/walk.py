"""Bringing a value to its schema without loss: the walk behind the table of coercions.

Each step returns a `Change`, or None to leave the value as it is; the input is never modified.
A value gets at most one change of shape. Results under a union are remembered, so each node meets
each value once.

A Python type has the first word: what Pydantic accepts is only recorded, or objected to if it is
a guess, and what a strict field or a user's validator is handed stays as it was written.
"""

from __future__ import annotations

import re
from typing import Any, Final, final

from streamparse._json.embedded import read_embedded
from streamparse._json.written_numbers import WrittenNumbers
from streamparse.options import Options
from streamparse.problems import Path
from streamparse.schema.coerce import members, scalars
from streamparse.schema.coerce.changes import MISFIT, Change, objection
from streamparse.schema.coerce.digits import Digits
from streamparse.schema.coerce.items import is_only_item
from streamparse.schema.coerce.objections import objection_to_answer
from streamparse.schema.coerce.rivals import best_trial, held_to, only_fit
from streamparse.schema.coerce.wrappers import Wrappers
from streamparse.schema.errors.diagnosis import Suspects
from streamparse.schema.plan.marks import NUMBER_KEYS
from streamparse.schema.plan.nodes import Node, Shape
from streamparse.schema.plan.unions import likeliest, named_by_keys
from streamparse.schema.typed.reuse import Built, note_copy
from streamparse.schema.values import (
    ARRAY,
    CONTAINER,
    MAX_DEPTH,
    NUMBER,
    is_json,
    kind_of,
)

# What a model that writes its calls as XML leaves behind.
_LEAKED_TAGS: Final = re.compile(r"(\s*</[\w:.-]{1,40}>){1,4}\s*")
_OPENERS: Final = ("[", "{", "(", "```", "［", "｛")

# How far a value's shape may change. An item is not wrapped, as [1, 2] could then be [[1], [2]]
# as well as [[1, 2]].
FIXED: Final = 0
AS_ITEM: Final = 1
FREE: Final = 2


@final
class Coercion:
    """The coercion of one value. An answer has `wrappers`, and a part of one has none."""

    def __init__(
        self,
        options: Options,
        spellings: WrittenNumbers | None,
        is_arguments: bool,
        wrappers: Wrappers | None,
        built: dict[Any, Built] | None,
    ) -> None:
        self.options: Final = options
        self.is_arguments: Final = is_arguments
        self.wrappers: Final = wrappers if options.coerce else None
        self.built: Final = built
        self.keeps_strings = False  # Pydantic would read a string of digits as a time, needlessly
        self.suspects: Final[Suspects] = {}
        self._misfits = 0  # counts the values met that may not fit, so that the others stand out
        self._coerces: Final = options.coerce
        self._answer_depth: Final = -1 if self.wrappers is None else 0
        self._spellings = spellings
        self._digits: Digits | None = None  # only if some float is in doubt
        self._key = ""  # the nearest one above the value at hand
        self._open_trials = 0  # while there are any, a value may be met again
        # Each entry holds on to its value, so that the id in its key stays taken.
        self._tried: Final[dict[tuple[Node, int, int, int], tuple[Any, Change | None]]] = {}
        self._embedded: Final[dict[str, Any]] = {}

    def start(self, node: Node, path: Path) -> None:
        """Get ready for the value at `path`."""
        self._doubt_floats(node)
        for step in path:
            if isinstance(step, str):
                self._key = step

    def _doubt_floats(self, node: Node) -> None:
        spellings = self._spellings
        if spellings is not None and spellings.may_mislead(node.plan.has_decimals):
            self._digits = Digits(spellings, self.is_arguments, self._coerces)

    def _as_written(self, node: Node, value: Any, owner: int, step: object) -> Change | None:
        digits = self._digits
        return None if digits is None else digits.guard(node, value, owner, step, self._key)

    def mend(
        self, node: Node, value: Any, owner: int, step: object, depth: int, freedom: int
    ) -> Change | None:
        """Coerce `value`, which is under `step` in the container whose id is `owner`."""
        if not isinstance(value, (dict, list)):
            return self._scalar(node, value, owner, step, depth, freedom)
        if depth > 0 and self._digits is None and node.fits_exactly(value):
            return None
        self._misfits += 1
        if depth >= MAX_DEPTH:
            return None
        shapes = node.shapes_for(value)
        if node.is_opaque:
            shapes = _tagged_branch(shapes, value)
            if not shapes:
                return self._as_written(node, value, owner, step)
        key = (node, id(value), depth, freedom)
        if self._open_trials and key in self._tried:
            return self._tried[key][1]
        change = None
        if not shapes:
            if self._coerces and freedom != FIXED and not node.is_strict:
                self._open_trials += 1
                change = self._reshape(node, value, depth, freedom)
                self._open_trials -= 1
        else:
            if depth == self._answer_depth:
                change = objection_to_answer(shapes, value)
            if change is None and len(shapes) > 1:
                change = self._choose(shapes, value, depth)
            elif change is None:
                change = self._container(shapes[0], value, depth)
        if self._open_trials:
            self._tried[key] = (value, change)
        if self.built and change is not None:
            note_copy(self.built, value, change.value)
        return change

    # Containers

    def _choose(self, shapes: list[Shape], value: Any, depth: int) -> Change | None:
        """Coerce to the one shape that leaves the fewest keys undeclared, if it is clear which."""
        named = named_by_keys(shapes, value) if shapes[0].plan.is_typed else None
        if named is not None:
            return held_to(named, value, self._container(named, value, depth))
        trials: list[Change | None] = []
        self._open_trials += 1
        for shape in shapes:
            if isinstance(value, dict):  # not through _container, to spare a frame per level
                trials.append(self._object(shape, value, depth))
            else:
                trials.append(self._array(shape, value, depth))
        self._open_trials -= 1
        return best_trial(shapes, trials, value, self.options.extra != "schema")

    def _container(self, shape: Shape, value: Any, depth: int) -> Change | None:
        if isinstance(value, dict):
            return self._object(shape, value, depth)
        return self._array(shape, value, depth)

    def _array(self, shape: Shape, value: list[Any], depth: int) -> Change | None:
        change: Change | None = None
        owner = id(value)
        suspects: list[Any] = []
        for index, item in enumerate(value):
            before = self._misfits
            inner = self.mend(shape.item(index), item, owner, index, depth + 1, AS_ITEM)
            if self._misfits != before:
                suspects.append(index)
            if inner is not None:
                if change is None:
                    change = Change(list(value))
                change.value[index] = inner.value
                change.add(index, inner)
        self._note(value if change is None else change.value, shape, suspects)
        return change

    def _object(self, shape: Shape, value: dict[str, Any], depth: int) -> Change | None:
        kept: dict[str, Any] = {}
        change = Change(kept)
        owner, outer_key = id(value), self._key
        suspects: list[Any] = []
        if shape.mark(NUMBER_KEYS):
            members.object_to_equal_numbers(value, change)
        for key, member in value.items():
            name: str | None = key
            if key not in shape.names:
                name = members.kept_name(shape, value, key, change, self.options)
            if name is None:
                continue
            if member is None and self._coerces and members.null_means_absent(shape, name, value):
                change.add(name, Change(None, "null_to_absent"))
                continue
            before, self._key = self._misfits, name
            inner = self.mend(shape.member(name), member, owner, key, depth + 1, FREE)
            if self._misfits != before:
                suspects.append(name)
            kept[name] = member if inner is None else inner.value
            change.add(name, inner)
        self._key = outer_key
        self._note(kept if change.inside else value, shape, suspects)
        return change if change.inside else None

    def _note(self, container: Any, shape: Shape, suspects: list[Any]) -> None:
        if not self._open_trials:
            self.suspects[id(container)] = container, shape, suspects

    # Changes of shape

    def _reshape(self, node: Node, value: Any, depth: int, freedom: int) -> Change | None:
        """Coerce a list or an object, where `node` has no room for one."""
        if isinstance(value, dict):
            return self._wrap(node, value, 0, None, depth) if freedom == FREE else None
        if self.is_arguments or len(value) != 1 or value[0] is None or isinstance(value[0], list):
            return None
        return self.take_out(node, value, 0, "list_to_item", depth, FIXED)

    def take_out(
        self, node: Node, holder: Any, step: str | int, code: str, depth: int, freedom: int
    ) -> Change | None:
        """Let the member of `holder` at `step` stand for it."""
        value = holder[step]
        is_container = kind_of(value) & CONTAINER != 0
        shapes = node.shapes_for(value)
        if is_container and not node.is_opaque and all(s.is_foreign(value) for s in shapes):
            return None
        change = _reshaped(code, value, self.mend(node, value, id(holder), step, depth, freedom))
        # A container is taken out even if it has errors, so that those are what is reported.
        return change if is_container or node.fits(change.value) else None

    def _wrap(self, node: Node, value: Any, owner: int, step: object, depth: int) -> Change | None:
        if not is_only_item(node, value, self._key, self.is_arguments):
            return None
        changes: list[Change] = []
        for shape in node.shapes:
            if not shape.kinds & ARRAY:
                continue
            item = shape.item(0)
            if isinstance(value, dict) and all(s.is_foreign(value) for s in item.shapes_for(value)):
                continue
            inner = self.mend(item, value, owner, step, depth + 1, FIXED)
            change = Change([value if inner is None else inner.value], "item_to_list")
            change.add(0, inner)
            changes.append(change)
        return only_fit(node, changes)

    def _read_embedded(self, node: Node, text: str, depth: int) -> Change | None:
        if text not in self._embedded:
            self._embedded[text] = self.read(node, text)
        value = self._embedded[text]
        if value is None or not node.kinds & kind_of(value):
            return None
        if not is_json(value, min(MAX_DEPTH, self.options.limits.depth) - depth):
            return None
        return _reshaped("json_in_string", value, self.mend(node, value, 0, None, depth, FIXED))

    def read(self, node: Node, text: str) -> Any:
        """The list or object that `text` holds, or None."""
        end = max(text.rfind("}"), text.rfind("]")) + 1
        reading = read_embedded(
            text[:end] if _LEAKED_TAGS.fullmatch(text, end) else text, self.options
        )
        if reading is None:
            return None
        if reading.spellings is not None:
            self._spellings = self._spellings or WrittenNumbers()
            self._spellings.absorb(reading.spellings)
            self._doubt_floats(node)
        return reading.value

    # Scalars

    def _scalar(
        self, node: Node, value: Any, owner: int, step: object, depth: int, freedom: int
    ) -> Change | None:
        is_typed = node.plan.is_typed
        fits = node.fits(value)
        if not fits:
            self._misfits += 1
        elif not is_typed and self._digits is None:
            return None
        if node.is_opaque:
            return self._as_written(node, value, owner, step)
        if is_typed and not (fits and node.fits_exactly(value)):
            if not fits and scalars.is_only_guessed_at(node, value):
                return objection(value, MISFIT, (node, value))
            by_pydantic = scalars.pydantics_readings(node, value)
            if by_pydantic and (not fits or any(reading.is_guess for reading in by_pydantic)):
                return self._leave_to_pydantic(node, value, by_pydantic, fits)
        if not self._coerces or (node.is_strict and not fits):
            return None
        if fits:
            if self._digits is None or not isinstance(value, float):
                return None
            return self._digits.keep(node, value, owner, step, self._key)
        readings: list[Change] = []
        if isinstance(value, str):
            readings = scalars.string_readings(node, value, self.options.limits.digits)
        elif kind_of(value) & NUMBER and not node.is_open_to(NUMBER):
            written = "" if self._spellings is None else self._spellings.get(owner, step)
            readings = scalars.number_readings(node, written or repr(value), self.is_arguments)
        if any(node.fits(reading.value) for reading in readings):
            return only_fit(node, readings)
        if freedom == FIXED or value is None or not node.kinds & CONTAINER:
            return _only_kind(node, value, readings)
        if node.is_open_to(kind_of(value)):
            return None
        if isinstance(value, str) and value.lstrip().startswith(_OPENERS):
            return self._read_embedded(node, value, depth)
        return self._wrap(node, value, owner, step, depth) if freedom == FREE else None

    def _leave_to_pydantic(
        self, node: Node, value: Any, readings: list[Any], fits: bool
    ) -> Change | None:
        """Record what Pydantic will make of a scalar that it accepts, or object to that."""
        if fits and not all(reading.is_guess for reading in readings):
            self.keeps_strings = self.keeps_strings or isinstance(value, str)
            return None
        first = readings[0]
        code = scalars.conversion_code(value, first.plain)
        if first.is_guess or (code and not self._coerces):
            return objection(value, MISFIT, (node, value))
        return Change(first.plain, code, True) if code else None


def _tagged_branch(shapes: list[Shape], value: Any) -> list[Shape]:
    """The branch that a discriminator picks, unless its validators are handed the value."""
    if len(shapes) > 1 and any("discriminator" in part for part in shapes[0].parts.values()):
        shape = likeliest(shapes, value)
        return [] if shape.is_opaque else [shape]
    return []


def _only_kind(node: Node, value: Any, readings: list[Change]) -> Change | None:
    """A reading of the right kind that breaks a bound, so that the bound is what is reported."""
    if len(readings) != 1 or node.kinds & kind_of(value):
        return None
    return readings[0] if node.is_open_to(kind_of(readings[0].value)) else None


def _reshaped(code: str, value: Any, inner: Change | None) -> Change:
    change = Change(value if inner is None else inner.value, code)
    change.add(None, inner)
    return change
