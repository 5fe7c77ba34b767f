"""Arguments that come as a text of their own, which must hold one value and nothing else.

In an answer, prose and rival values are passed over. Here they may be arguments that strayed, and
running the call without them would drop them.
"""

from __future__ import annotations

from typing import Any, Final, final

from streamparse._engine.machine import Machine
from streamparse._json.plain_data import same_value
from streamparse.events import Candidate, Event, Reasoning, Restart, Text
from streamparse.problems import Problem
from streamparse.repairs import Repair
from streamparse.result import Result
from streamparse.tools.arguments.resending import Resending

SEVERAL_VALUES: Final = "The call has several JSON values for its arguments; send exactly one"
STRAY_TEXT: Final = "Invalid JSON: the arguments must be one JSON object, with no text around it"
# White space, a byte order mark, and the surplus brackets that the parser logs as a repair.
_HOLDS_NO_DATA: Final = " \t\r\n\ufeff]}"
_MORE_EXACT_CODES: Final = ("syntax", "truncated", "limit")
# The codes of arguments that were not read whole.
UNREAD: Final = (*_MORE_EXACT_CODES, "ambiguous", "duplicate_key")
_NO_EVENTS: Final[list[Event]] = []


@final
class ArgumentText:
    """Reads the text of one call's arguments, and gives the events of its watched paths."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._has_value = False
        self._first: Any = None
        self._surplus: Problem | None = None
        self._resending = Resending()
        self._result: Result[Any] | None = None

    def has_closed(self) -> bool:
        return self._has_value or self._resending.holds_empty_object()

    def feed(self, fragment: str) -> list[Event]:
        """Read more of the text."""
        machine = self._machine
        machine.feed(self._resending.fresh_part(fragment))
        return self._watched() if len(machine.events) > 0 else _NO_EVENTS

    def close(self, reason: str | None) -> list[Event]:
        """End the text. Missing brackets are supplied only if `reason` shows it to be finished."""
        machine = self._machine
        machine.feed(self._resending.last_part(reason))
        self._result = machine.close("", reason)
        return self._watched()

    def result(self) -> Result[Any]:
        """The verdict, once the text is closed."""
        result = self._result
        assert result is not None
        errors = result.errors
        if self._surplus is not None and not any(e.code in _MORE_EXACT_CODES for e in errors):
            errors = [self._surplus]
        was_resent = self._resending.has_dropped_text
        return amended(result, errors, [Repair("repeated_arguments", ())] if was_resent else [])

    def _watched(self) -> list[Event]:
        watched: list[Event] = []
        for event in self._machine.events:
            if isinstance(event, Candidate):
                self._add_value(event.parsed)
            elif isinstance(event, (Text, Reasoning)):
                if event.text.strip(_HOLDS_NO_DATA):
                    self._add_stray_text()
            elif isinstance(event, Restart) and event.reason == "reasoning":
                self._add_stray_text()
            else:
                watched.append(event)
        self._machine.events.clear()
        return watched

    def _add_value(self, value: Any) -> None:
        if not self._has_value:
            self._has_value = True
            self._first = value
        elif not same_value(self._first, value):
            self._surplus = Problem(SEVERAL_VALUES, "ambiguous")

    def _add_stray_text(self) -> None:
        if self._surplus is None:
            self._surplus = Problem(STRAY_TEXT, "syntax")


def amended(result: Result[Any], errors: list[Problem], repairs: list[Repair]) -> Result[Any]:
    """The verdict on a text as arguments, given that on it as an answer, which stays as it is."""
    if errors is result.errors and not repairs:
        return result
    facts = result.span, result.finish_reason, result.text, result.usage, result._remains
    return Result(result.parsed, result._typed, errors, result.repairs + repairs, *facts)
