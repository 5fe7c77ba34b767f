"""Turns the growth of watched values into `Delta` and `Item` events, and keeps them honest.

What stands after the last `Restart` always agrees with the result: if coercion reshapes a
candidate, or an earlier candidate wins, its deltas and items are reported again.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, final

from streamparse._engine.watch_paths import Pattern, Position, is_wrapper, pattern_tree
from streamparse._json.plain_data import same_value
from streamparse._json.tree import Observer, Tree
from streamparse._json.written_numbers import WrittenNumbers
from streamparse.events import Delta, Event, Item, Restart
from streamparse.options import Options
from streamparse.repairs import Repair, count_again
from streamparse.result import Result
from streamparse.schema.values import STRING

if TYPE_CHECKING:
    from streamparse.schema.checker import Checker
    from streamparse.schema.place import Place


def _keeps_strings(place: Place | None) -> bool:
    """Whether any string may stand at `place` as it is."""
    return place is None or not place.node.shapes or place.node.is_open_to(STRING)


@final
class Watcher(Observer):
    """For one reply. It appends to `events`, which the parser empties."""

    def __init__(
        self,
        patterns: list[Pattern],
        checker: Checker | None,
        options: Options,
        events: list[Event],
    ) -> None:
        self.call_id: str | None = None
        self.is_arguments = False
        self.built: dict[Any, Any] = {}  # the latest candidate's parts, for the checker to reuse
        self._place = None if checker is None else checker.root
        self._patterns = pattern_tree(tuple(patterns), self._place)
        self._checker = checker
        self._options = options
        self._events = events
        self._open: list[Position | None] = []  # for each open container that is observed
        self._member: Position | None = None  # the scalar that is being read, once it is needed
        self._knows_member = False
        self._is_streaming = False  # the member is a string that is reported as it grows
        self._pieces: list[str] = []
        self._standing: list[Any] = []  # path, value, path, ...: the items since the last Restart
        self.has_reported = False
        self._is_stale = False  # what was reported is of an earlier candidate
        self._is_in_doubt = False  # the items depend on members that are still to come

    def begin(self, tree: Tree) -> None:
        tree.observer = self
        tree.observed_depth = self._patterns.depth
        self._is_stale = self.has_reported
        self._knows_member = self._is_streaming = self._is_in_doubt = False
        self._open.clear()
        self.built = {}

    def forget(self) -> None:
        """Nothing reported so far stands."""
        self._standing.clear()
        self.has_reported = self._is_stale = False

    def flush(self) -> None:
        """Report the characters gathered since the last event, as one delta."""
        pieces = self._pieces
        if pieces and self._member is not None:
            text = pieces[0] if len(pieces) == 1 else "".join(pieces)
            pieces.clear()
            self._report(Delta(self._member.path, text, self.call_id))

    def container_opened(self, tree: Tree) -> None:
        if tree.depth == 1 and self._is_in_wrapper(tree):
            tree.observed_depth = self._patterns.depth + 1
            self._is_in_doubt = True  # another key may follow
            self._open.append(self._root())
        else:
            self._open.append(self._member_at(tree))
        self._knows_member = False

    def string_grew(self, tree: Tree, text: str) -> None:
        if not self._is_streaming:
            member = self._member_at(tree)
            # A string that coercion may change is reported once it is whole.
            if member is None or not member.pattern.is_watched or not _keeps_strings(member.place):
                return
            self._is_streaming = True
        self._pieces.append(text)

    def member_closed(self, tree: Tree, value: Any) -> None:
        member = self._open.pop() if len(self._open) > tree.depth else self._member_at(tree)
        was_streamed = self._is_streaming
        if was_streamed:
            self.flush()
        self._knows_member = self._is_streaming = False
        if member is None or not member.pattern.is_watched:
            return
        item = self._item(member, value, tree.spellings_for(tree.top.step()))
        if value is None and item.errors and isinstance(member.path[-1], str):
            self._is_in_doubt = True  # null may turn out to mean that the field is absent
        else:
            self._report_item(item, was_streamed)

    def mended(self, tree: Tree, code: str, in_member: bool, offset: int) -> None:
        is_observed = in_member and tree.is_observed()
        around = [*self._open, self._member_at(tree)] if is_observed else self._open
        for position in around:
            if position is not None and position.pattern.is_watched:
                if position.repairs is None:
                    position.repairs = []
                if not count_again(position.repairs, code):
                    position.repairs.append(Repair(code, tree.path(in_member), offset))

    def candidate_ended(self, result: Result[Any], was_coerced: bool) -> None:
        """Report what only coercion has revealed."""
        if was_coerced or self._is_in_doubt:
            members = self._watched_in(result)
            if members or not self._is_stale:
                holds = not self._is_stale and self._stands_in(members)
                self._complete(
                    members, result, holds, "candidate" if self._is_stale else "coercion"
                )

    def candidate_won(self, result: Result[Any]) -> None:
        """One of several candidates is the answer."""
        members = self._watched_in(result)
        self._complete(members, result, self._stands_in(members), "candidate")

    def _is_in_wrapper(self, tree: Tree) -> bool:
        """Whether the container that is opening is the first member, under a wrapper's key."""
        step = tree.top.step()
        if tree.top.count > 0 or not isinstance(step, str):
            return False
        return is_wrapper({step: []}, self._checker, self._options, self.is_arguments)

    def _member_at(self, tree: Tree) -> Position | None:
        if not self._knows_member:
            self._knows_member = True
            if tree.depth == 0:
                self._member = self._root()
            else:
                parent = self._open[-1]
                self._member = None if parent is None else self._child(parent, tree.top.step())
                if self._member is not None:
                    self._member.parts_before = len(self.built)
        return self._member

    def _child(self, parent: Position, written: str | int) -> Position | None:
        step = parent.declared(written)
        if isinstance(step, str) and step != written:
            self._is_in_doubt = True
        return parent.child(step)

    def _root(self) -> Position:
        return Position((), self._place, self._patterns, self._options.coerce)

    def _watched_in(self, result: Result[Any]) -> list[tuple[Position, Any]]:
        members: list[tuple[Position, Any]] = []
        _collect(self._root(), result.parsed, members)
        return members

    def _stands_in(self, members: list[tuple[Position, Any]]) -> bool:
        """Whether what has been reported is true of `members`."""
        standing = self._standing
        values = {position.path: value for position, value in members}
        paths = standing[::2]
        if self._is_streaming or len(set(paths)) < len(paths):
            return False
        return all(
            path in values and same_value(values[path], value)
            for path, value in zip(paths, standing[1::2], strict=True)
        )

    def _complete(
        self, members: list[tuple[Position, Any]], result: Result[Any], holds: bool, reason: str
    ) -> None:
        """Report the rest of `members`, or all of them anew if what was reported does not hold."""
        if self.has_reported and not holds:
            self._events.append(Restart(reason, self.call_id))
            self.forget()
        self._is_stale = False
        reported = set(self._standing[::2])
        for position, value in members:
            if position.path not in reported:
                depth = len(position.path)
                position.repairs = [r for r in result.repairs if r.path[:depth] == position.path]
                self._report_item(self._item(position, value, None), False)

    def _item(self, position: Position, value: Any, spellings: WrittenNumbers | None) -> Item:
        path, repairs = position.path, position.repairs
        if self._checker is None or position.place is None:
            return Item(path, self.call_id, value, value, [], repairs or [])
        checked = self._checker.check_part(
            position.place,
            path,
            value,
            self._options,
            spellings,
            self.is_arguments,
            self.built,
            position.parts_before != len(self.built),
        )
        all_repairs = checked.repairs if repairs is None else repairs + checked.repairs
        return Item(path, self.call_id, checked.parsed, checked.value, checked.errors, all_repairs)

    def _report_item(self, item: Item, was_streamed: bool) -> None:
        parsed = item.parsed
        if not was_streamed and isinstance(parsed, str) and parsed:
            self._report(Delta(item.path, parsed, self.call_id))
        self._report(item)
        self._standing.append(item.path)
        self._standing.append(parsed)

    def _report(self, event: Event) -> None:
        if self._is_stale:
            self._events.append(Restart("candidate", self.call_id))
            self.forget()
        self.has_reported = True
        self._events.append(event)


def _collect(position: Position, value: Any, members: list[tuple[Position, Any]]) -> None:
    """Add the watched parts of `value`, in the order in which they closed."""
    if position.pattern.depth > 0 and isinstance(value, (dict, list)):
        for step, member in value.items() if isinstance(value, dict) else enumerate(value):
            child = position.child(step)
            if child is not None:
                _collect(child, member, members)
    if position.pattern.is_watched:
        members.append((position, value))
