"""What is printed for one reply: its verdict, each candidate, or each watched item.

A printed line cannot be taken back. So if later text overturns one, standard error says which,
and the run fails: success always means that standard output holds the truth and nothing else.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from streamparse.cli.exits import INVALID, OK
from streamparse.cli.output import Printer, json_text
from streamparse.cli.source import Reading, Steps
from streamparse.events import Candidate, Event, Item, Restart
from streamparse.excerpts import spell_path
from streamparse.outcome import Outcome
from streamparse.problems import Problem
from streamparse.repairs import Repair
from streamparse.result import Result

_RESTARTS = {"reasoning": "that was the model's reasoning (see --in-reasoning)"}


class Verdict:
    """Prints the value once the reply has ended. The other modes build on it."""

    def __init__(self, reading: Reading, explain: bool) -> None:
        self._reading = reading
        self._explain = explain
        self._printer = Printer()

    def run(self, steps: Steps) -> int:
        """Follow the reply to its end, and return the exit status."""
        for events in steps:
            self._take(events)
            self._printer.flush()
        has_succeeded = self._finish(self._reading.reply.result())
        self._printer.flush()
        return OK if has_succeeded else INVALID

    def _take(self, events: Sequence[Event]) -> None:
        """Act on what one read has brought."""

    def _finish(self, result: Result[Any]) -> bool:
        self._report(result.repairs, result.errors)
        if result.valid:
            self._printer.line(json_text(result.parsed))
        return result.valid

    def _report(self, repairs: list[Repair], errors: list[Problem], subject: str = "") -> None:
        for repair in repairs if self._explain else ():
            self._printer.say(f"repair: {subject}{_describe(repair)}")
        for error in errors:
            excerpt = self._reading.tail.excerpt(error)
            self._printer.say(f"error: {subject}{_with_flags(error)}", *excerpt)

    def _withdraw(self, first: int, last: int, reason: str) -> None:
        lines = f"line {last}" if first == last else f"lines {first} to {last}"
        self._printer.say(f"error: disregard {lines} of the output: {reason}")


class EachCandidate(Verdict):
    """`--all`: prints each valid candidate as it closes, and reports the others."""

    def __init__(self, reading: Reading, explain: bool) -> None:
        super().__init__(reading, explain)
        # A result comes after its event, once the text has shown whether the value is whole.
        self._settled: list[Result[Any]] = []
        reading.reply.machine.results = self._settled
        self._last_printed: Outcome[Any] | None = None
        self._is_unsettled = False
        self._count = 0
        self._printed = 0
        self._withdrawn = 0
        self._has_failed = False

    def _take(self, events: Sequence[Event]) -> None:
        restarts = [(n, event) for n, event in enumerate(events) if isinstance(event, Restart)]
        if restarts:
            last, restart = restarts[-1]
            self._withdraw_rest(_RESTARTS.get(restart.reason, "the provider started again"))
            self._withdrawn = self._printed
            self._count = 0
            self._has_failed = self._printed > 0
            self._is_unsettled = False
            events = events[last:]
        results = self._settled[:]
        self._settled.clear()
        if results and self._is_unsettled:
            self._is_unsettled = False
            result = results.pop(0)
            if result.errors and self._last_printed is not None:
                self._fail(result)
                self._withdraw(self._printed, self._printed, "it is only a part of a larger value")
        for event in events:
            if isinstance(event, Candidate):
                self._is_unsettled = not results
                self._show(results.pop(0) if results else event)

    def _show(self, value: Outcome[Any]) -> None:
        self._count += 1
        if value.errors:
            self._fail(value)
            return
        if self._explain:
            self._report(value.repairs, [], f"value {self._count}: ")
        self._printer.line(json_text(value.parsed))
        self._printed += 1
        self._last_printed = value

    def _finish(self, result: Result[Any]) -> bool:
        # No candidate was entered for the verdict, so it is about the reply as a whole.
        if self._count and result.errors[0].code in ("no_json", "truncated"):
            return not self._has_failed
        self._report([], result.errors)
        self._withdraw_rest("the reply as a whole is invalid")
        return False

    def _fail(self, result: Outcome[Any]) -> None:
        self._report(result.repairs, result.errors, f"value {self._count}: ")
        self._has_failed = True
        self._last_printed = None

    def _withdraw_rest(self, reason: str) -> None:
        if self._printed > self._withdrawn:
            self._withdraw(self._withdrawn + 1, self._printed, reason)


class EachItem(Verdict):
    """`--watch`: prints valid items as they close, until a restart puts them in doubt.

    From then on items are held back, and the verdict settles what is still to be printed.
    """

    def __init__(self, reading: Reading, explain: bool) -> None:
        super().__init__(reading, explain)
        self._printed: list[str] = []
        self._standing: list[str] = []
        self._is_holding = False

    def _take(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, Restart):
                self._standing = []
                self._is_holding = bool(self._printed) or event.reason != "reasoning"
            elif isinstance(event, Item) and event.valid:
                self._standing.append(json_text(event.parsed))
        if not self._is_holding:
            self._print_rest()

    def _finish(self, result: Result[Any]) -> bool:
        self._report(result.repairs, result.errors)
        count = len(self._printed)
        if not result.valid:
            if count:
                self._withdraw(1, count, "the reply as a whole is invalid")
            return False
        holds = self._standing[:count] == self._printed
        if not holds:
            self._withdraw(1, count, "that was not the answer, whose own items follow")
            self._printed.clear()
        if not self._standing:
            self._printer.say("note: the answer has nothing at the watched path")
        self._print_rest()
        return holds

    def _print_rest(self) -> None:
        for line in self._standing[len(self._printed) :]:
            self._printed.append(line)
            self._printer.line(line)


def _describe(repair: Repair) -> str:
    place = spell_path(repair.path) or "the top level"
    where = f"at {place}" if repair.count == 1 else f"{repair.count} times, first at {place}"
    return f"{repair.meaning} ({repair.code}, {where})"


def _with_flags(error: Problem) -> str:
    """The message, with flags in place of the library's own words for them."""
    if error.code != "ambiguous":
        return error
    return re.sub(r'pick="(\w+)"', r"--pick \1", error).replace("parse_all", "--all")
