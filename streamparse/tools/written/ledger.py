"""The written calls that count: their ids, their watchers, their verdicts and their events."""

from __future__ import annotations

from typing import Any, Final, final

from streamparse._json.tree import Tree
from streamparse.events import Event, Restart, ToolCall
from streamparse.outcome import Outcome
from streamparse.problems import Problem
from streamparse.providers.call_ids import CallIds
from streamparse.tools.arguments.rules import ArgumentRules, refusal, revoke
from streamparse.tools.arguments.text import ArgumentText
from streamparse.tools.markup.written_call import WrittenCall

# A shorter id, such as "0", comes again in every turn.
_SHORTEST_ID: Final = 6


@final
class Ledger:
    """While `is_holding`, native calls may yet come, so no `ToolCall` is raised before the end."""

    def __init__(self, rules: ArgumentRules, ids: CallIds, events: list[Event]) -> None:
        self.calls: list[ToolCall] = []
        self.is_holding = False
        self._rules = rules
        self._ids = ids
        self._events = events
        self._used_ids: set[str] = set()
        self._entered: list[WrittenCall] = []
        self._since_raw: list[ToolCall] = []
        self._raised = 0

    def watch(self, written: WrittenCall, tree: Tree) -> None:
        """Report the watched parts of the arguments, which are about to grow in `tree`."""
        if self._rules.watched_in(written.name):
            written.watcher = self._rules.watcher(self._id_of(written), written.name, self._events)
        if written.watcher is not None:
            written.watcher.begin(tree)

    def enter(self, written: WrittenCall, objection: Problem | None) -> None:
        """The model is making this call or, with an `objection`, may be. Once is enough."""
        if written.event is None:
            call_id = self._id_of(written)
            arguments = self._judge(written, objection is None)
            written.event = self._rules.call(call_id, written.name, arguments, objection)
            self.calls.append(written.event)
            self._entered.append(written)
            if written.has_raw_values or self._since_raw:
                self._since_raw.append(written.event)
        else:  # it was entered when the next call began, and more is known now
            for problem in (written.problem, objection):
                if problem is not None:
                    revoke(written.event, problem)
        if not self.is_holding:
            self.raise_events()

    def raise_events(self) -> None:
        self._events.extend(self.calls[self._raised :])
        self._raised = len(self.calls)

    def take_back(self, written: WrittenCall, reason: str) -> None:
        """The deltas and items of a call no longer stand."""
        watcher, written.watcher = written.watcher, None
        if watcher is not None and watcher.has_reported:
            self._events.append(Restart(reason, written.id))

    def void(self, problem: Problem, reason: str) -> None:
        """No call so far is one."""
        for written in self._entered:
            self.take_back(written, reason)
        for call in self.calls:
            revoke(call, problem)
        self.calls, self._entered, self._since_raw, self._raised = [], [], [], 0

    def spoil_raw_calls(self, problem: Problem) -> None:
        """Make invalid the first call that has raw values, and all after it."""
        for call in self._since_raw:
            revoke(call, problem)
        self._since_raw = self._since_raw[-1:]

    def _id_of(self, written: WrittenCall) -> str:
        if not written.id:
            given = written.given_id or ""
            is_own = len(given) >= _SHORTEST_ID and given not in self._used_ids
            written.id = given if is_own else self._ids.new()
            self._used_ids.add(written.id)
        return written.id

    def _judge(self, written: WrittenCall, is_watched: bool) -> Outcome[Any]:
        rules, arguments = self._rules, written.arguments
        outcome: Outcome[Any]
        if written.problem is not None:
            outcome = refusal(written.problem, arguments)
        elif isinstance(arguments, str):
            text = ArgumentText(rules.machine(written.id, written.name))
            events = [*text.feed(arguments.strip() or "{}"), *text.close(None)]
            self._events.extend(events if is_watched else [])
            outcome = text.result()
        else:
            outcome = result = rules.check(written.name, arguments, written.spellings)
            if written.watcher is None and is_watched:
                written.watcher = rules.watcher(written.id, written.name, self._events)
            if written.watcher is not None:
                written.watcher.candidate_ended(result, True)
        if not written.repairs:
            return outcome
        repairs = written.repairs + outcome.repairs
        return Outcome(outcome.parsed, outcome._typed, outcome.errors, repairs)
