"""`Report`: totals over many results, which add up across processes and machines."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Final

from streamparse.excerpts import EXCERPT_LENGTH
from streamparse.outcome import Outcome
from streamparse.problems import Path

if TYPE_CHECKING:
    from streamparse.result import Result

# A model can make up any number of keys, and memory must not follow.
MAX_PLACES: Final = 10_000
OTHER_PATHS: Final = "(other)"
_MAX_STEPS: Final = 12

Tally = Counter[tuple[str, str]]


class Report:
    """Counts `total` and `valid` results, and their `errors` and `repairs` by `(code, path)`.

    A path is spelt as for `watch`, with `*` for any index; it is empty for the reply as a whole.
    Past 10,000 pairs, new paths count as "(other)". Reports add with `+` and with `sum`.
    """

    def __init__(self, results: Iterable[Result[Any]] = ()) -> None:
        if not isinstance(results, Iterable):
            raise TypeError(f"results must be a list of Results, not {type(results).__name__}")
        self.total = 0
        self.valid = 0
        self.errors: Tally = Counter()
        self.repairs: Tally = Counter()
        for result in results:
            self.add(result)

    def add(self, result: Result[Any]) -> None:
        """Count one more result."""
        if not isinstance(result, Outcome):
            raise TypeError(f"A Report counts Results, not {type(result).__name__}")
        self.total += 1
        self.valid += result.valid
        for error in result.errors:
            _count(self.errors, error.code, _pattern(error.path), 1)
        for repair in result.repairs:
            _count(self.repairs, repair.code, _pattern(repair.path), repair.count)

    @property
    def invalid(self) -> int:
        """How many results were not valid."""
        return self.total - self.valid

    def to_dict(self) -> dict[str, Any]:
        """The report as JSON data, with the most frequent errors and repairs first."""
        return {
            "total": self.total,
            "valid": self.valid,
            "invalid": self.invalid,
            "errors": _listed(self.errors),
            "repairs": _listed(self.repairs),
        }

    def __iadd__(self, other: Report) -> Report:
        if not isinstance(other, Report):
            return NotImplemented
        self.total += other.total
        self.valid += other.valid
        for tally, more in ((self.errors, other.errors), (self.repairs, other.repairs)):
            for (code, path), count in list(more.items()):
                _count(tally, code, path, count)
        return self

    def __add__(self, other: Report) -> Report:
        return Report().__iadd__(self).__iadd__(other)

    def __radd__(self, other: int) -> Report:
        return self + Report() if other == 0 else NotImplemented  # `sum` starts with 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Report) and vars(self) == vars(other)

    def __repr__(self) -> str:
        errors, repairs = self.errors.total(), self.repairs.total()
        return f"<Report: {self.valid} of {self.total} valid, {errors} errors, {repairs} repairs>"


@lru_cache(maxsize=1024)
def _pattern(path: Path) -> str:
    steps = ["*" if isinstance(step, int) else step[:EXCERPT_LENGTH] for step in path[:_MAX_STEPS]]
    return ".".join(steps) + ("..." if len(path) > _MAX_STEPS else "")


def _count(tally: Tally, code: str, path: str, count: int) -> None:
    is_full = len(tally) >= MAX_PLACES and (code, path) not in tally
    tally[code, OTHER_PATHS if is_full else path] += count


def _listed(tally: Tally) -> list[dict[str, Any]]:
    ranked = sorted(tally.items(), key=lambda entry: (-entry[1], entry[0]))
    return [{"code": code, "path": path, "count": count} for (code, path), count in ranked]
