"""Turns the growth of watched values into `Delta` and `Item` events, and keeps them honest.

What stands after the last `Restart` always agrees with the result: if coercion reshapes a
candidate, or an earlier candidate wins, its deltas and items are reported again.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Final, final

from streamparse.events import Delta, Event, Item, Restart
from streamparse.options import Options
from streamparse.problems import Path, SchemaError
from streamparse.repairs import Repair, log_repair
from streamparse.result import Result
from streamparse.schema.values import STRING
from streamparse.syntax.tree import Observer, Tree
from streamparse.values import Spellings, same_value

if TYPE_CHECKING:
    from streamparse.schema.checker import Checker
    from streamparse.schema.place import Place

Watch = str | Sequence[str | tuple[str | int, ...]]
Pattern = tuple[str, ...]

_ANY: Final = "*"


def patterns_of(watch: Any) -> list[Pattern]:
    """The steps of each path in a `watch` argument."""
    patterns = []
    for path in [watch] if isinstance(watch, str) else watch:
        if not isinstance(path, str | tuple):
            raise TypeError(f"A watched path is a string or a tuple, not {type(path).__name__}")
        steps = tuple(path.split(".") if isinstance(path, str) else map(str, path))
        if not steps or (isinstance(path, str) and ("" in steps or "[" in path)):
            raise SchemaError(f'Cannot watch {path!r}: write a path such as "answer" or "items.*"')
        patterns.append(steps)
    return patterns


def _keeps_strings(place: Place) -> bool:
    """Whether any string may stand at `place` as it is."""
    shapes = place.node.shapes
    return not shapes or any(shape.kinds & STRING and shape.choices is None for shape in shapes)


@final
class _Match:
    """A watched position: its path, with keys as the schema spells them, and its schema."""

    def __init__(self, path: Path, place: Place | None) -> None:
        self.path = path
        self.place = place


@final
class Watcher(Observer):
    """For one reply. It appends to `events`, which the reporter empties."""

    def __init__(
        self,
        patterns: list[Pattern],
        checker: Checker | None,
        options: Options,
        events: list[Event],
    ) -> None:
        for pattern in patterns:
            if checker is not None and not checker.root.can_have(pattern):
                raise SchemaError(
                    f"Cannot watch {'.'.join(pattern)!r}: the schema has no such path"
                )
        self.call_id: str | None = None
        self.is_arguments = False
        self._patterns = patterns
        self._depths = {len(pattern) for pattern in patterns}
        self._checker = checker
        self._options = options
        self._events = events
        self._standing: dict[Path, Any] = {}  # the items reported since the last Restart
        self._has_reported = False
        self._is_stale = False  # what was reported is of an earlier candidate
        self._has_deferred = False
        self._in_string = False
        self._string: _Match | None = None  # the open string, if it is being streamed
        self._pieces: list[str] = []
        self._repairs: dict[Path, list[Repair]] = {}

    def begin(self, tree: Tree) -> None:
        tree.observer = self
        tree.observed_depth = max(self._depths)
        self._is_stale = self._has_reported
        self._in_string = self._has_deferred = False
        self._string = None
        self._repairs.clear()

    def forget(self) -> None:
        """Nothing reported so far stands."""
        self._standing = {}
        self._has_reported = self._is_stale = False

    def flush(self) -> None:
        """Report the characters gathered since the last event, as one delta."""
        pieces = self._pieces
        if pieces and self._string is not None:
            text = pieces[0] if len(pieces) == 1 else "".join(pieces)
            pieces.clear()
            self._report(Delta(self._string.path, text, self.call_id))

    def string_grew(self, tree: Tree, text: str) -> None:
        if not self._in_string:
            self._in_string = True
            match = self._match(tree.path()) if tree.depth in self._depths else None
            # A string that coercion may change is reported once it is whole.
            if match is not None and (match.place is None or _keeps_strings(match.place)):
                self._string = match
        if self._string is not None:
            self._pieces.append(text)

    def member_closed(self, tree: Tree, value: Any) -> None:
        was_streamed = self._string is not None
        if self._in_string:
            self.flush()
            self._in_string = False
            self._string = None
        if tree.depth not in self._depths:
            return
        path = tree.path()
        match = self._match(path)
        if match is None:
            return
        repairs = self._repairs.pop(path, None) if self._repairs else None
        item = self._item(match, value, tree.spellings_of(value), repairs)
        if value is None and item.errors and isinstance(path[-1], str):
            self._has_deferred = True  # null may turn out to mean that the field is absent
        else:
            self._report_item(item, was_streamed)

    def mended(self, code: str, path: Path, offset: int) -> None:
        for depth in self._depths:
            if len(path) >= depth and self._match(path[:depth]) is not None:
                log_repair(self._repairs.setdefault(path[:depth], []), code, path, offset)

    def candidate_ended(self, result: Result[Any], was_coerced: bool) -> None:
        """Report what only coercion has revealed."""
        if was_coerced or self._has_deferred:
            self.agree_with(result, "candidate" if self._is_stale else "coercion")

    def agree_with(self, result: Result[Any], reason: str) -> None:
        """Bring what has been reported into line with `result`."""
        members: list[tuple[_Match, Any]] = []
        self._collect(result.parsed, (), members)
        if self._is_stale and reason != "verdict" and not members:
            return
        values = {match.path: value for match, value in members}
        agrees = not self._in_string and all(
            path in values and same_value(values[path], value)
            for path, value in self._standing.items()
        )
        if self._has_reported and not (agrees and (reason == "verdict" or not self._is_stale)):
            self._events.append(Restart("coercion" if reason == "coercion" else "candidate"))
            self.forget()
        self._is_stale = False
        for match, value in members:
            if match.path not in self._standing:
                depth = len(match.path)
                repairs = [repair for repair in result.repairs if repair.path[:depth] == match.path]
                self._report_item(self._item(match, value, None, repairs), False)

    def _collect(self, value: Any, path: Path, members: list[tuple[_Match, Any]]) -> None:
        """Add the watched members of `value`, in the order in which they closed."""
        if len(path) < max(self._depths) and isinstance(value, dict | list):
            for step, member in value.items() if isinstance(value, dict) else enumerate(value):
                self._collect(member, (*path, step), members)
        match = self._match(path) if len(path) in self._depths else None
        if match is not None:
            members.append((match, value))

    def _match(self, path: Path) -> _Match | None:
        for pattern in self._patterns:
            if len(pattern) == len(path):
                match = self._follow(pattern, path)
                if match is not None:
                    return match
        return None

    def _follow(self, pattern: Pattern, path: Path) -> _Match | None:
        place = None if self._checker is None else self._checker.root
        for index, step in enumerate(path):
            wanted = pattern[index]
            if place is not None and isinstance(step, str) and self._options.coerce:
                declared = place.declared(step)
                if declared != step:
                    step = declared
                    path = (*path[:index], step, *path[index + 1 :])
                if wanted != _ANY and wanted != step:
                    wanted = place.declared(wanted)
            if wanted != _ANY and wanted != (step if isinstance(step, str) else str(step)):
                return None
            if place is not None:
                place = place.child(step)
        return _Match(path, place)

    def _item(
        self, match: _Match, value: Any, spellings: Spellings | None, repairs: list[Repair] | None
    ) -> Item:
        path = match.path
        if self._checker is None or match.place is None:
            return Item(path, self.call_id, value, value, [], repairs or [])
        checked = self._checker.check_part(
            match.place, path, value, self._options, spellings, self.is_arguments
        )
        all_repairs = repairs + checked.repairs if repairs else checked.repairs
        return Item(path, self.call_id, checked.parsed, checked.value, checked.errors, all_repairs)

    def _report_item(self, item: Item, was_streamed: bool) -> None:
        parsed = item.parsed
        if not was_streamed and isinstance(parsed, str) and parsed:
            self._report(Delta(item.path, parsed, self.call_id))
        self._report(item)
        self._standing[item.path] = parsed

    def _report(self, event: Event) -> None:
        if self._is_stale:
            self._events.append(Restart("candidate"))
            self.forget()
        self._has_reported = True
        self._events.append(event)
