"""The path of every chunk from a source into a `Reply`, apart from `streams` so that it compiles.

A pump reads only when it is asked for something that it does not hold. When the source raises,
the reply is ended as failed, and the error is raised once the last events have been taken. An
interrupt or a cancellation is raised at once. However the reply ends, the source is closed.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final, final

from mypy_extensions import i64

from streamparse._drivers.reply import Reply
from streamparse._engine.view.patches import ROOT, Operation, Patch
from streamparse._engine.view.view import View
from streamparse.events import Event
from streamparse.sources import SourceCloser

NULL_ANSWER: Final = object()  # is taken in place of None, which tells that there is nothing yet
_END: Final = object()
_next: Final[Any] = next  # compiled code looks a built-in up at each use


class Intake:
    """All that does not depend on how the source is read."""

    def __init__(self, reply: Reply, source: Any, chunks: Any) -> None:
        self.reply = reply
        self.chunks = chunks
        reply.take_from(chunks)
        self.closer = SourceCloser(source, chunks)
        self._error: BaseException | None = None
        self._changes_seen: i64 = 0
        self._view_seen: View | None = None
        self._view_changes_seen: i64 = 0
        self._view_patched: View | None = None
        self._patch: Patch | None = None
        self._taken: i64 = 0  # of the reply's events

    def next_event(self) -> Event | None:
        events = self.reply.events
        if self._taken < len(events):
            self._taken += 1
            return events[self._taken - 1]
        self.drop_events()
        return None

    def drop_events(self) -> None:
        if self.reply.events:
            self.reply.events.clear()
        self._taken = 0

    def fail(self, error: BaseException) -> None:
        """Reading a chunk raised `error`."""
        self._error = error
        # A validator that raised once may do so again, and the first error is the one to report.
        with suppress(Exception):
            self.reply.abandon(error)

    def leave(self) -> None:
        """Nothing more will be read, or delivered."""
        self.reply.abandon(None)
        self.drop_events()
        self._error = None

    def can_go_on(self) -> bool:
        """Whether there is more to read. Raises the source's error, if it is still owed."""
        error = self._error
        if error is not None:
            self._error = None
            raise error
        return not self.reply.is_over

    def fresh_partial(self) -> Any:
        """The partial value if it has changed, or else None. Events are passed over."""
        self.drop_events()
        machine = self.reply.machine
        changes = machine.scanner.changes()
        if changes == self._changes_seen:
            return None
        self._changes_seen = changes
        return machine.snapshot()

    def fresh_typed(self) -> Any:
        """As `fresh_partial`, for the typed value."""
        self.drop_events()
        view = self._view(True)
        if view is self._view_seen and view.changes == self._view_changes_seen:
            return None
        self._view_seen, self._view_changes_seen = view, view.changes
        value = view.value()
        return NULL_ANSWER if value is None and view.is_settled else value

    def start_patches(self, may_append: bool) -> Callable[[], list[Operation] | None]:
        """As `fresh_partial`, for operations. The first holds all that there is so far."""
        self._patch = Patch(may_append)
        return self._fresh_operations

    def _fresh_operations(self) -> list[Operation] | None:
        self.drop_events()
        view, patch, patched = self._view(False), self._patch, self._view_patched
        if patch is None:
            return None
        if view.patch is not patch:
            if patched is not None and patched is not view:  # a forced call came, or gave way
                patched.patch = None
                patch.replace(ROOT, None)
            self._view_patched = view
            view.report_to(patch)
        return patch.take()

    def _view(self, for_snapshot: bool) -> View:
        reply = self.reply
        view = reply.machine.view(for_snapshot)
        if reply.is_over and not view.is_settled:
            with suppress(ValueError):  # there is no verdict, or no value
                result = reply.result()  # it may be from outside the text
                view.settle(None, result.parsed, result.value)
        return view


@final
class Pump(Intake):
    """An iterator of events."""

    def __iter__(self) -> Pump:
        return self

    def __next__(self) -> Event:
        while (event := self.next_event()) is None:
            if not self.can_go_on():
                raise StopIteration
            self.pull()
        return event

    def pull(self) -> None:
        """Read one chunk, or the end."""
        try:
            chunk = _next(self.chunks, _END)
            if chunk is not _END:
                self.reply.read(chunk)
                return
            self.reply.close(None)
        except Exception as error:
            self.fail(error)
        except BaseException:
            self.close()
            raise
        self.closer.close()

    def drain(self) -> None:
        """Read to the end, passing over the events."""
        while self.can_go_on():
            self.pull()
            self.drop_events()

    def close(self) -> None:
        """Stop reading."""
        try:
            self.leave()
        finally:
            self.closer.close()


class Partials:
    """An iterator of partial values."""

    def __init__(self, pump: Pump) -> None:
        self._pump = pump

    def __iter__(self) -> Partials:
        return self

    def __next__(self) -> Any:
        pump = self._pump
        while (partial := pump.fresh_partial()) is None:
            if not pump.can_go_on():
                raise StopIteration
            pump.pull()
        return partial

    def close(self) -> None:
        """Close the stream."""
        self._pump.close()


@final
class Values(Partials):
    """An iterator of what `take` gives. Unlike a plain snapshot, that may run a user's code."""

    def __init__(self, pump: Pump, take: Callable[[], Any]) -> None:
        super().__init__(pump)
        self._take = take

    def __next__(self) -> Any:
        pump, take = self._pump, self._take
        try:
            while (taken := take()) is None and pump.can_go_on():
                pump.pull()
        except BaseException:
            pump.close()
            raise
        if taken is None:
            raise StopIteration
        return None if taken is NULL_ANSWER else taken
