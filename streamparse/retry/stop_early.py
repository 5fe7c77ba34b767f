"""`stop_early`: deciding that a reply which is still streaming is not worth reading on.

A wrong stop costs an attempt but never gives a wrong value, as a stopped reply is always invalid.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final

from streamparse._engine.lookalikes import is_template
from streamparse._scan.found import Found
from streamparse.events import Candidate, Event, Restart, Text

if TYPE_CHECKING:
    from streamparse._drivers.reply import Reply
    from streamparse.problems import Problem
    from streamparse.schema.prepared import Schema

DOOMED: Final = object()

# A model that writes more than this before a value may be thinking aloud, and the value a draft.
_LONGEST_LEAD_IN: Final = 120


class EarlyStop:
    """Watches one reply for a member that nothing can mend. In doubt, it lets the reply run."""

    def __init__(self, schema: Schema[Any], reply: Reply) -> None:
        self.faults: list[Problem] = []  # that member's errors, once the reply is doomed
        self._schema = schema
        self._reply = reply
        self._may_stop = True
        self._lead_in = ""
        self._events_seen = 0
        reply.machine.view(False).seeks_fault = True

    def guarding(self, take: Callable[[], Any]) -> Callable[[], Any]:
        """`take`, but with `DOOMED` in place of a wait for text that is not worth having."""
        events = self._reply.events

        def guarded() -> Any:
            if not self._may_stop:
                return take()
            if len(events) > self._events_seen:
                self._see(events[self._events_seen :])
            taken = take()
            self._events_seen = len(events)
            return DOOMED if taken is None and self._is_doomed() else taken

        return guarded

    def _see(self, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, Text):
                self._lead_in += event.text
            # After a first value, any may be the answer.
            if isinstance(event, Candidate | Restart) or len(self._lead_in) > _LONGEST_LEAD_IN:
                self._may_stop = False
                return

    def _is_doomed(self) -> bool:
        if not self._may_stop or self._reply.is_over:
            return False
        view = self._reply.machine.view(False)
        view.seeks_fault = True  # a forced call's arguments have a view of their own
        fault = view.fault
        if fault is None:
            return False
        self._may_stop = False
        if not self._may_be_an_example(fault.parsed):
            self.faults = fault.errors
        return bool(self.faults)

    def _may_be_an_example(self, member: Any) -> bool:
        """Whether the value stands inside a line of prose, or its member is no attempt at data."""
        if self._lead_in.rpartition("\n")[2].strip() or is_template(Found(0, 0, member, []), True):
            return True
        is_quotable = isinstance(member, str | list | dict)
        return is_quotable and json.dumps(member) in json.dumps(self._schema.json_schema)
