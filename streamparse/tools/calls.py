"""The calls of one reply, native or written as text.

A native call is reported once its arguments have closed and the provider has ended it or moved on.
Any other waits for the reply's end, as only the finish reason tells whether it was cut off.
"""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, Final, final

from streamparse import finish
from streamparse._engine.machine import Machine
from streamparse.events import Event, ToolCall
from streamparse.options import options_from
from streamparse.problems import Problem
from streamparse.providers.call_ids import CallIds
from streamparse.tools.arguments.rules import ArgumentRules, revoke
from streamparse.tools.native.call import NativeCall
from streamparse.tools.written.ledger import Ledger

if TYPE_CHECKING:
    from streamparse.tools.written.finder import WrittenCallFinder

_DROPPED: Final = "The provider has withdrawn this call"


@final
class Calls:
    """Appends to `events`. Without `tools`, only native calls are found, and none is checked."""

    def __init__(
        self,
        tools: Any,
        watch: Any,
        options: dict[str, Any],
        events: list[Event],
        ids: CallIds | None = None,
    ) -> None:
        self._rules = ArgumentRules(None if tools is None else _catalog_of(tools), watch, options)
        self._events = events
        self._ids = ids or CallIds()
        self._ledger = Ledger(self._rules, self._ids, events)
        self._finder: WrittenCallFinder | None = None
        self._native: dict[Hashable, NativeCall] = {}
        self._current: NativeCall | None = None

    def answer_machine(self, source: object, options: dict[str, Any]) -> Machine:
        """A parser for the reply's text, which hands over the calls that are written in it."""
        from streamparse.schema.prepared import prepare
        from streamparse.tools.written.finder import WrittenCallFinder

        schema = None if source is None else prepare(source)
        machine = Machine(schema, options_from(options), self._events)
        machine.watch(self._rules.watched_in_answer(schema))
        self._ledger.void(Problem(_DROPPED, "provider_error"), "candidate")  # of an earlier text
        self._finder = WrittenCallFinder(self._rules, self._ledger, self._events, schema is None)
        if self._native:
            self._finder.referee.yield_to_native_calls()
        machine.scanner.calls = self._finder
        return machine

    def expect_native_calls(self) -> None:
        """The source is a provider's, so a written call may turn out to be only an echo."""
        self._ledger.is_holding = True

    def reasoning(self, text: str) -> None:
        """More of the provider's reasoning field, which a call may end."""
        if self._finder is not None:
            self._finder.reasoning(text)

    def start(self, key: Hashable, call_id: str | None, name: str) -> None:
        """A native call begins."""
        if self._finder is not None:
            self._finder.referee.yield_to_native_calls()
        call = NativeCall(call_id or self._ids.new(), name, self._rules, self._events)
        self._native[key] = call
        self._move_to(call)

    def add_arguments(self, key: Hashable, fragment: str) -> None:
        """More JSON text of a native call."""
        call = self._native[key]
        if call is not self._current:
            self._move_to(call)
        call.feed(fragment)

    def end(self, key: Hashable) -> None:
        """The provider has said that a native call is over."""
        self._native[key].end()

    def drop(self, key: Hashable) -> None:
        """A native call no longer stands."""
        call = self._native.pop(key)
        if call.event is not None:
            revoke(call.event, Problem(_DROPPED, "provider_error"))
        if call is self._current:
            self._current = None
        if not self._native and self._finder is not None:
            self._finder.referee.has_native_calls = False

    def close(self, reason: str | None, failure: Problem | None) -> None:
        """The reply is over. A `failure` of the whole of it makes every call invalid."""
        for call in self._native.values():
            call.report(finish.STOP if reason == finish.STOP else None)
        if self._finder is not None and self._finder.referee.close(reason):
            self._read_last_thought("".join(self._finder.referee.thought))
        if failure is not None:
            for event in self.final():
                revoke(event, failure)
        self._ledger.raise_events()

    def _read_last_thought(self, thought: str) -> None:
        """The reply is all reasoning, so the marked calls that end it are meant."""
        from streamparse.tools.written.finder import WrittenCallFinder

        rules = self._rules
        finder = WrittenCallFinder(rules, Ledger(rules, CallIds(), []), [], True)
        finder.referee.yield_to_native_calls()  # so that it only collects them
        machine = Machine(None, rules.options, [])
        machine.scanner.calls = finder
        machine.close(thought, finish.STOP)
        for written in finder.referee.last_calls:
            self._ledger.enter(written, None)

    @property
    def written(self) -> list[ToolCall]:
        """The calls that were written as text."""
        return self._ledger.calls

    def lead(self) -> str:
        """The text before the first of those."""
        return "" if self._finder is None else "".join(self._finder.referee.lead).strip()

    def final(self) -> list[ToolCall]:
        """Every call: the native ones, or else those written as text."""
        return [c.event for c in self._native.values() if c.event is not None] + self.written

    def repaired_arguments(self) -> dict[Hashable, dict[str, Any]]:
        """Each native call's arguments as they were read, for the turn."""
        from streamparse.tools.turns import sent_arguments

        return {
            key: sent_arguments(call.event)
            for key, call in self._native.items()
            if call.event is not None
        }

    def _move_to(self, call: NativeCall) -> None:
        if self._current is not None:
            self._current.pause()
        self._current = call


def _catalog_of(tools: Any) -> Any:
    from streamparse.tools.toolbox import catalog_of

    return catalog_of(tools)
