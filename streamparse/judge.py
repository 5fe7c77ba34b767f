"""Which of a reply's candidates is the answer, if any is.

A valid candidate of a higher rank wins, and two different ones of one rank are ambiguous. But an
example must never stand in for an answer that failed. So a failure that resembles the answer
blocks lower ranks, and the earlier candidates of its own rank. Only a few candidates are kept.
"""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import mypyc_attr

from streamparse.options import Options
from streamparse.plain_data import same_value
from streamparse.problems import Problem
from streamparse.result import Result
from streamparse.schema.keys import normalise_key
from streamparse.syntax.found import IN_FENCE, Found

_MOST_SIGNS: Final = 1000
_SIGN_DEPTH: Final = 3
_AMBIGUOUS: Final = (
    'The reply holds several different valid JSON values; pick="first" or pick="last" takes one'
)
_NEIGHBOUR: Final = "Invalid JSON: this value is one of a series, and another of them is broken"


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Entry:
    """A candidate, and what the schema made of it."""

    def __init__(self, found: Found, result: Result[Any], is_echo: bool) -> None:
        self.found = found
        self.result = result
        self.is_echo = is_echo

    def signs(self) -> set[str]:
        """What it can share with a look-alike: its outer keys or, with none, its kind."""
        keys = _outer_keys(self.found.value, _SIGN_DEPTH if self.result.errors else 1)
        keys += self.found.unread_keys or []
        return {normalise_key(key) for key in keys[:_MOST_SIGNS] if key} or {
            _kind(self.found.value)
        }

    def is_lone_item(self) -> bool:
        return any(r.code == "item_to_list" and not r.path for r in self.result.repairs)


def _outer_keys(value: Any, depth: int) -> list[str]:
    keys: list[str] = []
    level = [value]
    while depth > 0 and level:
        objects = [member for member in level if isinstance(member, dict)]
        lists = [member for member in level if isinstance(member, list)]
        level = [item for items in lists for item in items[:20]][:_MOST_SIGNS]
        if objects:
            depth -= 1
            keys += [key for members in objects for key in members]
            level += [member for members in objects for member in members.values()][:_MOST_SIGNS]
    return keys


def _kind(value: Any) -> str:
    # In capitals, which no normalised key has.
    return "LIST" if isinstance(value, list) else "OBJECT" if isinstance(value, dict) else "SCALAR"


@final
class _Standing:
    """The candidates of one rank."""

    def __init__(self) -> None:
        self.first: Entry | None = None
        self.last: Entry | None = None
        self.has_rivals = False
        self.valid_signs: set[str] = set()
        self.failed_signs: set[str] = set()
        self.broken_object: Entry | None = None  # the first of which some was read
        self.failure: Entry | None = None  # the likeliest


def _outranks_its_list(winner: Entry, lower: list[_Standing]) -> bool:
    """Whether `winner` is one item, which may only show the shape of a list of a lower rank."""
    return winner.is_lone_item() and any(
        standing.last is not None
        and isinstance(standing.last.result.parsed, list)
        and len(standing.last.result.parsed) > 1
        for standing in lower
    )


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Judge:
    """`latest` is entered only when the next one comes, as the text after it can still void it."""

    def __init__(self, options: Options, schema_keys: frozenset[str]) -> None:
        self.latest: Entry | None = None
        self._options = options
        self._schema_keys = schema_keys
        self._standings: list[_Standing] | None = None
        self._blocker: Entry | None = None

    def add(self, entry: Entry) -> None:
        previous = self.latest
        if previous is not None:
            if entry.found.joined and previous.result.errors and not entry.result.errors:
                entry.result.errors = [Problem(_NEIGHBOUR, "syntax")]
            self._enter(previous)
        self.latest = entry

    def verdict(self) -> Entry | None:
        """The winner, or the likeliest failure; None if there was no candidate."""
        if self._standings is None or self.latest is None:
            return self.latest
        self._enter(self.latest)
        if self._blocker is not None:
            return self._blocker
        ranked = self._standings[::-1]
        for place, standing in enumerate(ranked):
            winner = standing.last if self._options.pick == "last" else standing.first
            if winner is not None:
                # One item of a list, or an empty value, is no correction of a failure before it.
                is_weak = winner.is_lone_item() or winner.result.parsed in ([], {})
                for rival in ranked[: place + 1 if is_weak else place]:
                    if self._resemble(rival.failed_signs, standing.valid_signs):
                        return rival.failure
                # Where a broken object ends is a guess, and a value with no keys corrects none.
                broken = standing.broken_object
                is_later = broken is not None and broken.found.start < winner.found.start
                if is_later and not _outer_keys(winner.found.value, 1):
                    return broken
                has_rivals = standing.has_rivals or _outranks_its_list(winner, ranked[place + 1 :])
                if has_rivals and self._options.pick == "only":
                    winner.result.errors = [Problem(_AMBIGUOUS, "ambiguous")]
                return winner
        failures = [standing.failure for standing in ranked if standing.failure is not None]
        return max(failures, key=self._likelihood)

    def _enter(self, entry: Entry) -> None:
        if self._standings is None:
            self._standings = [_Standing() for _ in range(IN_FENCE + 1)]
        standing = self._standings[entry.found.rank]
        if entry.result.errors:
            self._enter_failure(standing, entry)
            return
        first = standing.first
        if first is None:
            standing.first = entry
        elif not standing.has_rivals:
            standing.has_rivals = not same_value(first.result.parsed, entry.result.parsed)
        standing.last = entry
        if not self._schema_keys and len(standing.valid_signs) < _MOST_SIGNS:
            standing.valid_signs |= entry.signs()

    def _enter_failure(self, standing: _Standing, entry: Entry) -> None:
        if entry.found.blocks_all and self._blocker is None:
            self._blocker = entry
        failure = standing.failure
        if failure is None or self._likelihood(entry) >= self._likelihood(failure):
            standing.failure = entry
        if entry.is_echo:
            return
        found = entry.found
        is_broken = (
            found.problem is not None and isinstance(found.value, dict) and found.value != {}
        )
        if is_broken and standing.broken_object is None:
            standing.broken_object = entry
        signs = entry.signs()
        if entry.found.joined or self._resemble(signs, standing.valid_signs):
            standing.first = standing.last = None
            standing.has_rivals = False
            standing.valid_signs = set()
        if self._schema_keys:
            standing.failed_signs |= signs & self._schema_keys
        elif len(standing.failed_signs) < 10 * _MOST_SIGNS:
            standing.failed_signs |= signs

    def _resemble(self, failed_signs: set[str], valid_signs: set[str]) -> bool:
        return not failed_signs.isdisjoint(self._schema_keys or valid_signs)

    def _likelihood(self, entry: Entry) -> tuple[bool, bool, int, int]:
        found = entry.found
        shares_keys = not self._schema_keys.isdisjoint(entry.signs())
        # Of two attempts at the answer the later is meant; of two strays, the longer may be.
        tie_break = found.start if shares_keys else found.end - found.start
        return not entry.is_echo, shares_keys, found.rank, tie_break
