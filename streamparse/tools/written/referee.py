"""Decides which passages are calls that the model is making, and reports the others as text.

A marked call in plain prose counts at once, unless its `Narration` objects. Any other waits, as it
counts only if it ends the reply: more text shows that it was only shown.
"""

from __future__ import annotations

from typing import Final, final

from streamparse import finish
from streamparse._json.chars import (
    LESS,
)
from streamparse.events import Event, Text
from streamparse.problems import Problem
from streamparse.tools.markup.section import Section
from streamparse.tools.markup.written_call import WrittenCall
from streamparse.tools.written.ledger import Ledger
from streamparse.tools.written.narration import Narration
from streamparse.tools.written.passage import APART, PLAIN, SHOWN, Passage
from streamparse.tools.written.quoting import Quoting

_WAS_REASONING: Final = "The call was part of the model's reasoning"
_WAS_REPEATED: Final = "The reply has native calls, so this is only their echo"
_AROUND_CALLS: Final = " \t\r\n`~;,"


@final
class Referee:
    """With `shows_json`, the `Text` events are for a chat window, and have the JSON too."""

    def __init__(self, mode: str, ledger: Ledger, events: list[Event], shows_json: bool) -> None:
        self.lead: list[str] = []  # the text before the first call
        self.last_calls: list[WrittenCall] = []  # marked ones, after which there is no text
        self.thought: list[str] = []  # the latest reasoning, unless text has followed it
        self.quoting = Quoting()
        self.narration = Narration()
        self.waiting: list[Passage] = []
        self.shows_json = shows_json
        self.has_marked_call = False
        self.has_native_calls = False
        self._mode = mode
        self._ledger = ledger
        self._events = events
        self._has_text = False  # or a call that counts

    def takes_apart(self) -> bool:
        return self._mode == "any" or not self._has_text

    def settle(self, passage: Passage, section: Section) -> None:
        """`section` has been read to its end."""
        if passage.standing == APART and section.is_closed_by_marker:
            self.show_waiting()
            passage.standing = PLAIN
        is_plain = passage.standing == PLAIN
        goes_on = passage.sentence_goes_on(section)
        if not section.has_arguments and (passage.is_mid_sentence() or not is_plain or goes_on):
            self.show(passage)
        elif is_plain and (passage.starts_line or not goes_on):
            if section.next_char >= 0 and section.next_char != LESS:
                self._ledger.is_holding = True  # the prose that follows may take the call back
            self._accept(passage, goes_on or passage.is_disowned)
            self.has_marked_call = self.has_marked_call or len(passage.calls) > 0
        elif (
            goes_on
            or passage.standing == SHOWN
            or (self._has_text and passage.is_broken_code(section))
        ):
            self.show(passage)
        else:
            self.wait(passage)

    def wait(self, passage: Passage) -> None:
        self.waiting.append(passage)
        self.quoting.add("\n")

    def show(self, passage: Passage) -> None:
        """It is text, and so are all that were waiting."""
        self.show_waiting()
        self._report_as_text(passage)
        self.quoting.add("]" if passage.is_json else "".join(passage.text)[-1:])

    def show_waiting(self) -> None:
        if self.waiting:
            waiting, self.waiting = self.waiting, []
            for passage in waiting:
                self._report_as_text(passage)

    def prose(self, text: str) -> None:
        self.quoting.add(text)
        if self.waiting and not text.strip(_AROUND_CALLS):
            self.waiting[-1].gap.append(text)
        else:
            self.show_waiting()
            self.say(text, True)

    def fence_closed(self, marks: str) -> None:
        self.quoting.add(marks)
        if self.waiting:
            self.waiting[-1].gap.append(marks if self.shows_json else "")
        else:
            self.say(marks, self.shows_json)

    def say(self, text: str, is_reported: bool) -> None:
        if not text:
            return
        if not text.isspace():
            self._has_text = True
            if self.last_calls or self.thought:
                self.last_calls, self.thought = [], []
        self.narration.add(text)
        if not self._ledger.calls:
            self.lead.append(text)
        if is_reported:
            self._events.append(Text(text))

    def was_reasoning(self, pieces: list[str]) -> None:
        """A lone closing tag has made reasoning of all the text so far."""
        self.show_waiting()
        self._ledger.void(Problem(_WAS_REASONING, "reasoning"), "reasoning")
        if any(not piece.isspace() for piece in pieces):
            self.thought = pieces
        self.lead, self.last_calls, self.narration = [], [], Narration()
        self._has_text = self.has_marked_call = False

    def yield_to_native_calls(self) -> None:
        """If the reply has native calls, its text holds none."""
        if not self.has_native_calls:
            self.has_native_calls = True
            self._ledger.void(Problem(_WAS_REPEATED, "unclear_call"), "candidate")

    def close(self, reason: str | None) -> bool:
        """The reply is over. True if it has finished normally, with nothing but reasoning."""
        is_taken = self.takes_apart()
        if self.has_native_calls:
            self.show_waiting()
            return False
        for passage in self.waiting:
            self._accept(passage, passage.standing != APART or not is_taken)
        self.narration.close(reason == finish.LENGTH)
        return reason == finish.STOP and not self._has_text and self._mode != "none"

    def _accept(self, passage: Passage, is_unclear: bool) -> None:
        self._has_text = True
        self.quoting.add("\n")
        self.thought = []
        if not is_unclear and passage.standing == PLAIN:
            self.last_calls += passage.calls
        objection = self.narration.objection_to(passage.calls, is_unclear)
        for call in passage.calls:
            if self.has_native_calls:
                self._ledger.take_back(call, "candidate")
            else:
                self._ledger.enter(call, objection)

    def _report_as_text(self, passage: Passage) -> None:
        for call in passage.calls:
            self._ledger.take_back(call, "candidate")
        self.say("".join(passage.text), self.shows_json or not passage.is_json)
        self.say("".join(passage.gap), True)
