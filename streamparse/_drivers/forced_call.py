"""A forced call as structured output: with a schema and no tools, its arguments are the answer."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any, Final, final

from streamparse._engine.machine import Machine
from streamparse.events import Candidate, Event
from streamparse.finish import STOP
from streamparse.options import options_from
from streamparse.problems import Problem
from streamparse.result import Result
from streamparse.tools.arguments.text import ArgumentText

_SEVERAL: Final = "The reply has several calls, so none is the answer; send exactly one"


@final
class ForcedCall:
    """The first native call of a reply, read as an answer would be."""

    def __init__(
        self,
        key: Hashable,
        schema: object,
        watch: Any,
        options: dict[str, Any],
        events: list[Event],
    ) -> None:
        self.key = key
        self.machine = Machine(schema, options_from(options), [])
        self.machine.watch(watch)
        self.has_rival = False
        self.has_won = False
        self._arguments = ArgumentText(self.machine)
        self._fragments: list[str] = []
        self._events = events
        self._watched: list[Event] = []
        self._is_shown = False

    def show(self, is_shown: bool) -> None:
        """Raise the events of the watched paths, those so far too, or stop raising them."""
        self._is_shown = is_shown
        if is_shown:
            self._events.extend(self._watched)

    def feed(self, fragment: str) -> None:
        """More of the arguments."""
        self._fragments.append(fragment)
        self._raise(self._arguments.feed(fragment))

    def _raise(self, events: Sequence[Event]) -> None:
        if events:
            self._watched.extend(events)
            if self._is_shown:
                self._events.extend(events)

    def verdict(self, of_text: Result[Any], failure: Problem | None) -> Result[Any]:
        """The reply's verdict, given that on its text, which stands if it holds an answer."""
        reason, text = of_text.finish_reason, "".join(self._fragments)
        if of_text.valid:
            return of_text
        if self.has_rival:
            if of_text.errors[0].code != "no_json":
                return of_text
            errors = [Problem(_SEVERAL, "ambiguous")]
            return Result(None, None, errors, [], None, reason, of_text.text, of_text.usage)
        if reason == STOP and not text.strip():
            text += "{}"
            self.feed("{}")
        self.machine.text, self.machine.usage, self.machine.failure = text, of_text.usage, failure
        self._raise(self._arguments.close(reason))
        result = self._arguments.result()
        if _are_alike(of_text.parsed, result.parsed):
            return of_text
        self.has_won = True
        if result.span is not None:
            fields = result.parsed, result._typed, result.errors, result.repairs
            self._raise([Candidate(0, *fields)])
        return result


def _are_alike(first: object, second: object) -> bool:
    """A value in the text that shares no key with the arguments is about something else."""
    if isinstance(first, dict) and isinstance(second, dict):
        return any(key in second for key in first)
    return False
