"""A reply's calls and the prose between them, which may show that they are not being made."""

from __future__ import annotations

import re
from typing import Final, final

from streamparse._engine.lookalikes import is_template
from streamparse._scan.found import Found
from streamparse.problems import Problem
from streamparse.tools.arguments.rules import revoke
from streamparse.tools.markup.families import TURN_TOKENS
from streamparse.tools.markup.written_call import WrittenCall
from streamparse.tools.written import cues, invented_turns
from streamparse.tools.written.placeholders import placeholder_in

_ALONE: Final = (
    "To make it, send the call alone, with no other text, quotes or code fence around it"
)
_UNCLEAR: Final = "It is not clear whether this call is made or only shown, so it was not run"
_UNFOUNDED: Final = "This call may rest on a result or a reply that has not come, so it was not run"
_LOOP: Final = "This call repeats an earlier one in a reply that was cut off, so it was not run"


@final
class Narration:
    """Each objection is an `unclear_call`, which the model can mend in its next turn."""

    def __init__(self) -> None:
        self._prose: list[str] = []  # since the latest call
        self._before = ""  # the prose before the first call
        self._calls: list[WrittenCall] = []
        self._objection = ""  # to a call, and so to all after it
        self._turn_is_over = False  # so that nothing more is said of the calls so far
        self._has_prose = False
        self._is_doubted = False

    def add(self, text: str) -> None:
        self._prose.append(text)

    def add_marker(self, marker: str) -> None:
        self._prose.append(f"\n{marker}\n" if re.match(TURN_TOKENS, marker) else "\n")

    def end_turn(self) -> None:
        """A result has been made up, or is being thought about."""
        if self._calls and not self._turn_is_over:
            self._hear_prose()
            self._turn_is_over = True
            self._objection = self._objection or _UNFOUNDED

    def objection_to(self, calls: list[WrittenCall], is_unclear: bool) -> Problem | None:
        """`calls` stand together, and come next."""
        if calls:
            self._hear_prose()
            self._calls += calls
        if is_unclear and calls:
            self._objection = self._objection or _UNCLEAR
        return _problem(self._objection) if self._objection else None

    def close(self, is_cut_off: bool) -> None:
        """Revoke the calls that the whole of the reply puts in doubt."""
        if not self._calls:
            return
        self._hear_prose()
        seen: set[str] = set()
        for call in self._calls:
            event = call.event
            if event is None or not event.valid:
                continue
            placeholder = placeholder_in(event.parsed, self._has_prose)
            if placeholder is not None:
                revoke(event, placeholder)
            elif self._is_doubted or (
                (self._has_prose or len(event.parsed) > 1)
                and is_template(Found(0, 0, event.parsed, []), False)
            ):
                revoke(event, _problem(_UNCLEAR))
            elif is_cut_off:
                spelling = repr((event.name, event.parsed))
                if spelling in seen:
                    revoke(event, _problem(_LOOP))
                seen.add(spelling)

    def _hear_prose(self) -> None:
        text = "".join(self._prose)
        self._prose.clear()
        if self._turn_is_over or not text or text.isspace():
            return
        if not self._calls:
            self._before, self._has_prose = text, True
            if invented_turns.has_other_turn(text):
                self._objection = _UNFOUNDED
            return
        end = invented_turns.end_of_turn(text)
        if end >= 0:
            text, self._turn_is_over = text[:end], True
        if text.strip():
            self._has_prose = True
            if cues.casts_doubt(self._before, text):
                self._is_doubted = True
        if self._is_doubted:
            self._objection = self._objection or _UNCLEAR
        elif not self._objection and (end >= 0 or not cues.only_leads_on(text)):
            self._objection = _UNFOUNDED


def _problem(reason: str) -> Problem:
    return Problem(f"{reason}. {_ALONE}", "unclear_call")
