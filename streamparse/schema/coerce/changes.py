"""The record of what coercion did: a tree that follows the value, summed up at the end.

Paths in the tree are relative, so one trial's record serves wherever it is reused.
"""

from __future__ import annotations

from typing import Any, Final, final

from streamparse.problems import Path
from streamparse.repairs import Repair

# Objections, to what the validator lets pass. They are recorded like coercions, and become errors.
UNDECLARED: Final = "!undeclared"
FOREIGN: Final = "!foreign"
COLLIDING: Final = "!colliding"
ENVELOPED: Final = "!enveloped"
GROUPED: Final = "!grouped"
INEXACT: Final = "!inexact"
ROUNDED: Final = "!rounded"
SAME_NUMBER: Final = "!same_number"
MISFIT: Final = "!misfit"  # Pydantic would guess, or take another branch than the keys name

_LEAVE_VALUES_ALONE: Final = ("key_spelling", "null_to_absent", "extra_dropped", UNDECLARED)

# For one object: more than the errors that are listed, and than the fields of most schemas.
_MOST_KEYS: Final = 256

Objection = tuple[str, Path, Any]  # its mark, its path, and what it is about


@final
class Change:
    """`value` is what a value became: by `code`, if that is set, and by the changes `inside`.

    A change `is_pydantics` if Pydantic makes it too, when it is given the value as written.
    """

    def __init__(self, value: Any, code: str = "", is_pydantics: bool = False) -> None:
        self.value = value
        self.code: Final = code
        self.inside: list[tuple[str | int | None, Change]] = []
        self._undeclared = 0
        self.alters_values = code != "" and code not in _LEAVE_VALUES_ALONE
        self.has_objection = code != "" and code.startswith("!")
        self.is_pydantics = is_pydantics or not code

    def add(self, step: str | int | None, change: Change | None) -> None:
        """Record a change to the member at `step`; None is a further change to this value."""
        if change is None:
            return
        if change.code == UNDECLARED:
            self._undeclared += 1
            if self._undeclared > _MOST_KEYS:
                return
        self.inside.append((step, change))
        self.alters_values = self.alters_values or change.alters_values
        self.has_objection = self.has_objection or change.has_objection
        self.is_pydantics = self.is_pydantics and change.is_pydantics


def objection(value: Any, mark: str, subject: Any) -> Change:
    """Leave `value` as it is, and object to it."""
    change = Change(value)
    change.add(None, Change(subject, mark))
    return change


@final
class Summary:
    """The repairs and the objections in a tree of changes to the value at `path`."""

    def __init__(self, change: Change, path: Path) -> None:
        self.objections: Final[list[Objection]] = []
        self.repairs: Final[list[Repair]] = []
        self._path: Final[list[str | int]] = list(path)
        self._visit(change, _Tally())

    def _visit(self, change: Change, tally: _Tally) -> None:
        if change.code.startswith("!"):
            self.objections.append((change.code, tuple(self._path), change.value))
        elif change.code:
            self._count(change.code, tally)
        for step, inner in change.inside:
            if step is None:
                self._visit(inner, tally)
            else:
                self._path.append(step)
                self._visit(inner, tally.under(step))
                self._path.pop()

    def _count(self, code: str, tally: _Tally) -> None:
        repair = tally.repairs.get(code)
        if repair is None:
            repair = tally.repairs[code] = Repair(code, tuple(self._path))
            self.repairs.append(repair)
        else:
            repair.count += 1


@final
class _Tally:
    """The repairs at one path. A list's indices are taken as one, as are keys past the most."""

    def __init__(self) -> None:
        self.repairs: Final[dict[str, Repair]] = {}
        self._below: Final[dict[str | None, _Tally]] = {}

    def under(self, step: str | int) -> _Tally:
        has_room = step in self._below or len(self._below) < _MOST_KEYS
        key = step if isinstance(step, str) and has_room else None
        tally = self._below.get(key)
        if tally is None:
            tally = self._below[key] = _Tally()
        return tally
