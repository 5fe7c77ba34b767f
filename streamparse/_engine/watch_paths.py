"""The paths that a `watch` argument names, as a tree to follow step by step."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Final, final

from mypy_extensions import i64

from streamparse.options import Options
from streamparse.problems import Path, SchemaError
from streamparse.repairs import Repair

if TYPE_CHECKING:
    from streamparse.schema.checker import Checker
    from streamparse.schema.place import Place

Watch = str | Sequence[str | tuple[str | int, ...]]
Pattern = tuple[str, ...]

_ANY: Final = "*"


def patterns_of(watch: Any) -> list[Pattern]:
    """The steps of each path in a `watch` argument."""
    patterns = []
    for path in [watch] if isinstance(watch, str) else watch or ():
        if not isinstance(path, str | tuple):
            raise TypeError(f"A watched path is a string or a tuple, not {type(path).__name__}")
        steps = tuple(path.split(".") if isinstance(path, str) else map(_step, path))
        if not steps or (isinstance(path, str) and ("" in steps or "[" in path or steps[0] == "$")):
            raise SchemaError(f'Cannot watch {path!r}: write a path such as "answer" or "items.*"')
        patterns.append(steps)
    return patterns


def _step(step: Any) -> str:
    return "".join(step) if isinstance(step, str) else str(step)  # `str` would name an enum member


@final
class PatternTree:
    """What is left of some patterns at one position. It never changes its meaning once made."""

    def __init__(self, rests: list[Pattern]) -> None:
        self.is_watched = () in rests
        self.depth = max([len(rest) for rest in rests])
        self._rests = [rest for rest in rests if rest]
        self._names = list({rest[0] for rest in self._rests} - {_ANY})
        self._children: dict[tuple[str, ...], PatternTree | None] = {}
        self._any = self._child(())

    def follow(self, step: str | int, place: Place | None) -> PatternTree | None:
        """What is left after `step`. At a `place`, names match it as coercion would."""
        if not self._names:
            return self._any
        if isinstance(step, int) or place is None:
            return self._child((str(step),)) if str(step) in self._names else self._any
        return self._child(tuple([name for name in self._names if place.declared(name) == step]))

    def _child(self, names: tuple[str, ...]) -> PatternTree | None:
        if names not in self._children:
            rests = [rest[1:] for rest in self._rests if rest[0] == _ANY or rest[0] in names]
            self._children[names] = PatternTree(rests) if rests else None
        return self._children[names]


@final
class Position:
    """A place in the value that is watched, or that has watched members."""

    def __init__(
        self, path: Path, place: Place | None, pattern: PatternTree, coerces: bool
    ) -> None:
        self.path = path  # with keys as the schema spells them
        self.place = place
        self.pattern = pattern
        self.repairs: list[Repair] | None = None
        self.parts_before: i64 = -1  # how many parts had been built when it began, if that is known
        self._coerces = coerces

    def declared(self, step: str | int) -> str | int:
        """`step` as coercion will spell it, unless the declared spelling is there too."""
        place = self.place
        if place is not None and self._coerces and isinstance(step, str):
            return place.declared(step)
        return step

    def child(self, step: str | int) -> Position | None:
        place = self.place
        pattern = self.pattern.follow(step, place if self._coerces else None)
        if pattern is None or (place is not None and not place.takes(step)):
            return None
        inner = None if place is None else place.child(step)
        return Position(self.path + (step,), inner, pattern, self._coerces)  # noqa: RUF005


def is_wrapper(root: Any, checker: Checker | None, options: Options, is_arguments: bool) -> bool:
    """Whether `root`, as far as it is read, only holds the answer: a list or an object."""
    if checker is None or not options.coerce or not isinstance(root, dict) or len(root) != 1:
        return False
    key = next(iter(root))
    return isinstance(root[key], (dict, list)) and checker.unwraps(key, is_arguments)


@lru_cache(maxsize=256)
def pattern_tree(patterns: tuple[Pattern, ...], root: Place | None) -> PatternTree:
    """Raises `SchemaError` for a pattern that no value at `root` can match."""
    for pattern in patterns:
        if root is not None and not root.can_have(pattern):
            raise SchemaError(f"Cannot watch {'.'.join(pattern)!r}: the schema has no such path")
    return PatternTree(list(patterns))
