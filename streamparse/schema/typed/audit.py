"""Finding what Pydantic guessed or lost where coercion had to leave a value as it was written.

That is behind the user's validators, and wherever Pydantic picks a union's branch. The built value
shows what became of the written one: a validator that dealt with it is not second-guessed.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, RootModel

from streamparse.options import Options
from streamparse.problems import Path, Problem
from streamparse.schema.coerce.changes import FOREIGN
from streamparse.schema.errors import messages
from streamparse.schema.errors.diagnosis import diagnose, own_errors
from streamparse.schema.plan import marks
from streamparse.schema.plan.nodes import Node, Shape
from streamparse.schema.plan.unions import likeliest, named_by_keys

# In place of a built value: there is none, as a validator crashed; it cannot be found, as items
# were left out; it is of no concern, as a validator made something else.
CRASHED = object()
_UNTRACED = object()
_REPLACED = object()


def audit(node: Node, written: Any, built: Any, path: Path, options: Options) -> list[Problem]:
    """The errors that `built` reveals. If it is `CRASHED`, those that would excuse the crash."""
    return messages.capped(_Audit(options).value(node, written, built, path))


class _Audit:
    def __init__(self, options: Options) -> None:
        self._options = options

    def value(self, node: Node, written: Any, built: Any, path: Path) -> Iterator[Problem]:
        if node.fits_exactly(written):
            return
        while isinstance(built, RootModel):
            built = built.root
        shapes = node.shapes_for(written)
        is_container = isinstance(written, dict | list)
        if built is CRASHED and not (shapes and is_container):
            yield from own_errors(node, written, path)
        elif not is_container:
            if _was_guessed(node, written, built):
                yield from own_errors(node, written, path) or [messages.guessed(path, written)]
        elif shapes and isinstance(written, list):
            yield from self._list(likeliest(shapes, written), written, built, path)
        elif shapes:
            yield from self._object(shapes, written, built, path)

    def _list(self, shape: Shape, written: list[Any], built: Any, path: Path) -> Iterator[Problem]:
        if isinstance(built, list | tuple) and len(built) == len(written):
            items = built
        elif shape.item(0).shapes and shape.item(0).shapes[0].mark(marks.OPAQUE) == marks.OMITS:
            items = [CRASHED if built is CRASHED else _UNTRACED] * len(written)
        else:
            items = [_unknown_in(built, isinstance(built, set | frozenset))] * len(written)
        for index, item in enumerate(written):
            yield from self.value(shape.item(index), item, items[index], (*path, index))

    def _object(
        self, shapes: list[Shape], written: dict[str, Any], built: Any, path: Path
    ) -> Iterator[Problem]:
        named = named_by_keys(shapes, written) if len(shapes) > 1 else None
        taken = next((each for each in shapes if each.mark(marks.CLASS) is type(built)), None)
        shape = taken or named or likeliest(shapes, written)
        if built is CRASHED:
            given = {shape.aliased(key) or key for key in written}
            yield from (messages.missing((*path, k)) for k in shape.required if k not in given)
        elif named and taken and _dropped_field(named, taken, written, built):
            errors = diagnose(named.node, written, path, [], None)
            yield from errors or [messages.dropped(path, _only_in(named, shape, written))]
            return
        filled = _filled_keys(shape, built)
        if filled is not None:
            yield from self._keys(shape, written, filled, path)
        attributes = shape.mark(marks.FIELDS) or {}
        for key, member in written.items():
            name = shape.aliased(key) or key
            inner = _member_of(built, attributes.get(name, name))
            yield from self.value(shape.member(name), member, inner, (*path, name))

    def _keys(
        self, shape: Shape, written: dict[str, Any], filled: set[str], path: Path
    ) -> Iterator[Problem]:
        """Keys that went unread. Each field that was filled from elsewhere may account for one."""
        given = {shape.aliased(key) or key for key in written}
        unread = [key for key in written if not shape.declares(shape.aliased(key) or key)]
        rejects_extras = self._options.extra == "error"
        if shape.takes_any_key and not rejects_extras:
            return
        if rejects_extras or (shape.plan.is_closed and self._options.extra != "drop"):
            if len(unread) > len(filled - given):
                yield from (messages.unexpected((*path, key), shape.names) for key in unread)
        elif self._options.coerce:
            lost = [key for key in unread if shape.spelling(key) not in (None, *filled)]
            yield from (messages.unexpected((*path, key), shape.names) for key in lost)
            if not (path or filled or lost) and shape.is_foreign(written):
                yield messages.objection((FOREIGN, path, (list(shape.names), list(written))))


def _was_guessed(node: Node, written: Any, built: Any) -> bool:
    leaves = [leaf for shape in node.shapes if (leaf := shape.mark(marks.LEAF)) is not None]
    # A date's own validator that is handed a number is there to read timestamps.
    readings = [leaf.read(written) for leaf in leaves if not (leaf.is_time and _owns(node))]
    guesses = [reading.built for reading in readings if reading and reading.is_guess]
    if built is _UNTRACED:
        return bool(guesses) and not any(r and not r.is_guess for r in readings)
    return any(repr(guess) == repr(built) for guess in guesses)


def _owns(node: Node) -> bool:
    return any(shape.mark(marks.OPAQUE) is True for shape in node.shapes)


def _unknown_in(built: Any, is_untraced: bool = False) -> object:
    if built is CRASHED or built is _UNTRACED:
        return built
    return _UNTRACED if is_untraced else _REPLACED


def _member_of(built: Any, name: str) -> Any:
    if isinstance(built, dict):
        return built.get(name, _REPLACED)
    if isinstance(built, BaseModel):
        return vars(built).get(name, _REPLACED)
    return (
        getattr(built, name, _REPLACED) if dataclasses.is_dataclass(built) else _unknown_in(built)
    )


def _filled_keys(shape: Shape, built: Any) -> set[str] | None:
    """The keys of the fields that `built` did not leave to their defaults, if that can be told."""
    attributes = shape.mark(marks.FIELDS)
    if attributes is None:
        return None
    if isinstance(built, dict):
        filled = set(built)
    elif type(built) is not shape.mark(marks.CLASS):
        return None
    elif isinstance(built, BaseModel):
        filled = built.model_fields_set
    else:
        filled = {field.name for field in dataclasses.fields(built) if _is_set(built, field)}
    return {key for key, name in attributes.items() if name in filled}


def _is_set(built: Any, field: dataclasses.Field[Any]) -> bool:
    value = getattr(built, field.name, None)
    if field.default_factory is not dataclasses.MISSING:
        return bool(value)
    return value is not getattr(field.default, "default", field.default)


def _only_in(named: Shape, other: Shape, written: dict[str, Any]) -> list[str]:
    return [key for key in written if named.declares(key) and other.spelling(key) is None]


def _dropped_field(named: Shape, taken: Shape, written: dict[str, Any], built: Any) -> bool:
    """Whether `built` is `written`, less a field that the class which its keys name would keep."""
    if taken.takes_any_key or taken.count_undeclared(written) <= named.count_undeclared(written):
        return False
    filled = _filled_keys(taken, built) or set()
    if not filled <= written.keys():  # a validator renamed keys, or put a list in another order
        return False
    attributes = taken.mark(marks.FIELDS) or {}
    pairs = [(written[key], _member_of(built, attributes[key])) for key in filled]
    return all(a == b for a, b in pairs if type(a) is type(b) and isinstance(a, str | int))
