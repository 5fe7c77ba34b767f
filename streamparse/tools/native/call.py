"""One call that a provider streams, from its name to its verdict."""

from __future__ import annotations

from typing import Any, Final, final

from streamparse._json.plain_data import same_value
from streamparse.events import Event, Restart, ToolCall
from streamparse.finish import STOP
from streamparse.outcome import Outcome
from streamparse.problems import Problem
from streamparse.repairs import Repair
from streamparse.tools.arguments.rules import ArgumentRules, refusal, revoke
from streamparse.tools.arguments.text import SEVERAL_VALUES, STRAY_TEXT, UNREAD, ArgumentText
from streamparse.tools.markup.written_call import WrittenCall

_NO_ARGUMENTS: Final = "The call is cut off before its arguments"


@final
class NativeCall:
    """Appends to `events`."""

    def __init__(self, call_id: str, name: str, rules: ArgumentRules, events: list[Event]) -> None:
        self._in_name: WrittenCall | None = None
        if rules.options.repair and rules.names and not rules.declared(name):
            from streamparse.tools.native.leaks import call_in_name

            self._in_name = call_in_name(name, rules)
        self._id = call_id
        self._name = name if self._in_name is None else self._in_name.name
        self._rules = rules
        self._events = events
        self._text = ArgumentText(rules.machine(call_id, self._name))
        self._is_empty = True
        self.event: ToolCall | None = None

    def feed(self, fragment: str) -> None:
        if self.event is not None:
            if fragment.strip():
                revoke(self.event, Problem(STRAY_TEXT, "syntax"))
            return
        if self._is_empty and fragment.strip():
            self._is_empty = False
        for event in self._text.feed(fragment):
            self._events.append(event)

    def pause(self) -> None:
        """The provider has gone on to another call, and may come back to this one."""
        if self._text.has_closed():
            self.report(None)

    def end(self) -> None:
        """The provider has said that it is over, which it says of one that is cut off too."""
        if self._is_empty:
            self.report(STOP)
        else:
            self.pause()

    def report(self, reason: str | None) -> None:
        if self.event is not None:
            return
        if self._is_empty and reason != STOP:
            arguments = refusal(Problem(_NO_ARGUMENTS, "truncated"))
        else:
            if self._is_empty:
                self._text.feed("{}")
            self._events.extend(self._text.close(reason))
            arguments = self._without_leaks(self._text.result())
        self.event = self._rules.call(self._id, self._name, arguments)
        self._events.append(self.event)

    def _without_leaks(self, sent: Outcome[Any]) -> Outcome[Any]:
        rules, in_name, arguments = self._rules, self._in_name, sent.parsed
        if not isinstance(arguments, dict) or any(e.code in UNREAD for e in sent.errors):
            return sent
        if in_name is not None and in_name.arguments:
            if arguments and not same_value(arguments, in_name.arguments):
                return refusal(Problem(SEVERAL_VALUES, "ambiguous"), arguments)
            arguments = in_name.arguments
        elif any(isinstance(value, str) and "</" in value for value in arguments.values()):
            from streamparse.tools.native.leaks import without_leak

            arguments = without_leak(self._name, arguments, rules)
            if isinstance(arguments, Problem):
                return refusal(arguments, sent.parsed)
        if arguments is sent.parsed and in_name is None:
            return sent
        repairs = [*sent.repairs, Repair("leaked_markup", ())]
        if arguments is sent.parsed:
            return Outcome(arguments, sent._typed, sent.errors, repairs)
        result = rules.check(self._name, arguments, None)
        watcher = rules.watcher(self._id, self._name, self._events)
        if watcher is not None:
            self._events.append(Restart("coercion", self._id))
            watcher.candidate_ended(result, True)
        return Outcome(result.parsed, result._typed, result.errors, repairs + result.repairs)
