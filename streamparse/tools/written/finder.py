"""Finds where a call may start in a reply's text, has it read, and hands it to the referee."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from streamparse._json.chars import (
    END,
    GREATER,
    LF,
    OPEN_BRACE,
    OPEN_BRACKET,
    SPACE,
    is_ascii_letter,
)
from streamparse._json.tree import Tree
from streamparse._json.window import Window
from streamparse._scan.call_finder import CallFinder
from streamparse._scan.fences import NO_FENCE, Fence
from streamparse._scan.found import Found
from streamparse.events import Event
from streamparse.tools.arguments.rules import ArgumentRules
from streamparse.tools.markup import openers, tags
from streamparse.tools.markup.envelopes import holds_calls, open_envelopes
from streamparse.tools.markup.grammars.literals import word_end
from streamparse.tools.markup.grammars.raw import UNCLEAR_END
from streamparse.tools.markup.section import Section
from streamparse.tools.markup.tags import NO_TAG, Tag
from streamparse.tools.markup.written_call import Follower, WrittenCall, unreadable
from streamparse.tools.written import cues
from streamparse.tools.written.ledger import Ledger
from streamparse.tools.written.passage import APART, DOUBTFUL, PLAIN, SHOWN, Passage
from streamparse.tools.written.quoting import Quoting
from streamparse.tools.written.referee import Referee

# The plain phrases that may mark a call inside a line.
_PHRASES: Final = ("Action", "functools[", "to=", ">>>")


@final
class WrittenCallFinder(CallFinder, Follower):
    def __init__(
        self, rules: ArgumentRules, ledger: Ledger, events: list[Event], shows_json: bool
    ) -> None:
        self._rules = rules
        self._ledger = ledger
        self._mode = rules.options.written_calls
        self.referee = Referee(self._mode, ledger, events, shows_json)
        self._section: Section | None = None
        self._passage: Passage | None = None  # of the section, or of a value that may be a call
        self._stop: i64 = 0  # an offset
        self._begun_at: i64 = -1  # that of the latest section, which may have taken no text
        self._entered: i64 = 0  # of the section's calls
        self._watched: WrittenCall | None = None
        self._held: list[str] = []  # the text of a value that is not reported yet
        self._transcript: list[str] = []  # in case a lone closing tag makes it reasoning
        self._has_response = False
        self._thought_is_over = False

    # Finding

    def next_stop(self, window: Window, pos: i64) -> i64:
        text, size = window.text, window.size
        if self._mode == "none":
            return size
        if window.base + pos < self._stop:  # values on the way must not make the line be read again
            return self._stop - window.base
        at_margin = self.referee.quoting.at_margin
        while pos < size:
            c: i64 = ord(text[pos])
            if c <= SPACE:
                at_margin = at_margin or c == LF
            elif at_margin or _may_start_marker(c, text, pos):
                break
            pos += 1
        self._stop = window.base + pos
        return pos

    def look(self, window: Window, pos: i64, fence: Fence) -> i64:
        quoting, rules = self.referee.quoting, self._rules
        starts_line = quoting.at_margin or fence.held_marks != ""
        c = window.at(pos)
        if self._mode == "none" or c <= SPACE or window.base + pos == self._begun_at:
            return pos
        if is_ascii_letter(c) and not starts_line and quoting.in_word():
            return pos
        tag = openers.marker_at(window, pos, rules)
        if tag is not NO_TAG:
            return self._look_at_marker(window, pos, tag, fence, starts_line)
        is_in_code = fence.kind != NO_FENCE and not (fence.held_marks or self.referee.waiting)
        if not starts_line or is_in_code:
            return pos
        kind: i64 = openers.NO_ENVELOPE
        if c == OPEN_BRACE or c == OPEN_BRACKET:
            kind = openers.envelope_at(window, pos, rules)
        name_end = openers.name_before_marker(window, pos, rules)
        is_call = kind == openers.AN_ENVELOPE or openers.opens_named_call(window, pos, rules)
        if window.starved or name_end > pos:
            return pos if window.starved else name_end
        if is_call:
            self._begin(window, pos, self._place(APART, True), fence)
        elif kind == openers.MAY_BE_ENVELOPE:
            self._passage = self._place(APART, True)
        return pos

    def _look_at_marker(
        self, window: Window, pos: i64, tag: Tag, fence: Fence, starts_line: bool
    ) -> i64:
        quoting, role = self.referee.quoting, tag.role
        is_tools = tag.head in self._rules.names
        if role == tags.OTHER and not is_tools:
            return pos
        opens = openers.opens_call(window, pos, tag, self._rules, starts_line)
        end = word_end(window, pos + tag.size) if role == tags.LABELS else pos + tag.size
        is_late_closer = tag.is_closer and (
            role == tags.PARAMETER or role == tags.VALUE or is_tools
        )
        if is_late_closer:
            after = window.skip_spaces(end)
            is_late_closer = window.at(after) == END or tags.tag_at(window, after).role < tags.OTHER
        is_late_closer = is_late_closer or (role == tags.QUOTES and not starts_line)
        if window.starved:
            return pos
        quoting.catch_up()
        if quoting.is_quoted(window, pos) or window.starved:
            return pos
        is_fenced = fence.kind != NO_FENCE
        is_surplus = role == tags.ENDS and starts_line and self.referee.has_marked_call
        is_stray = tag.is_token or role == tags.FRAMES or is_surplus
        if opens and role >= tags.PARAMETER and not (is_tools or self._rules.declared(tag.name)):
            self._ledger.spoil_raw_calls(unreadable(UNCLEAR_END, "syntax"))  # it may be theirs
        if opens:
            is_apart = fence.held_marks != "" or len(self.referee.waiting) > 0
            standing: i64 = PLAIN if not is_fenced else APART if is_apart else DOUBTFUL
            self._begin(window, pos, self._place(standing, starts_line), fence)
        elif is_late_closer:  # so a value went on past what was taken for its end
            self._ledger.spoil_raw_calls(unreadable(UNCLEAR_END, "syntax"))
        elif role == tags.RESPONDS and (starts_line or tag.is_token or not quoting.last_mark()):
            # "Observation:" is a plain word until a call comes before it.
            self._has_response = self._has_response or self.referee.has_marked_call or tag.size > 0
            self.referee.narration.end_turn()
            return end if tag.is_token else pos
        elif is_stray and not is_fenced and role > tags.NAMES:
            self._transcript.append(window.text[pos:end])
            self.referee.narration.add_marker(window.text[pos:end])
            quoting.add("\n")
            return end
        return pos

    def _place(self, standing: i64, starts_line: bool) -> Passage:
        quoting = self.referee.quoting
        quoting.catch_up()
        if self._has_response and self.referee.has_marked_call:
            standing = SHOWN  # the model has made up the result of its own call
        elif self._has_response or quoting.may_be_shown():
            standing = DOUBTFUL
        passage = Passage(standing, quoting.last_mark(), starts_line)
        passage.is_disowned = standing == PLAIN and cues.disowns(quoting.tail)
        return passage

    def _begin(self, window: Window, pos: i64, passage: Passage, fence: Fence) -> None:
        self._begun_at = window.base + pos
        if fence.held_marks:
            passage.text.append(fence.held_marks)
            fence.held_marks = ""
        is_spoken_of = passage.is_mid_sentence() or passage.standing >= DOUBTFUL
        self._section = Section(window, self._rules, self, is_spoken_of)
        self._passage, self._entered = passage, 0
        if passage.standing == PLAIN:
            self.referee.show_waiting()

    # Reading

    def is_reading(self) -> bool:
        return self._section is not None

    def absorbs(self, chunk: str) -> bool:
        section, passage = self._section, self._passage
        if section is None or passage is None or not section.absorbs(chunk):
            return False
        passage.text.append(chunk)
        self._flush()
        return True

    def read(self, window: Window, pos: i64) -> i64:
        section, passage = self._section, self._passage
        assert section is not None and passage is not None
        end = section.read(pos)
        passage.text.append(window.text[pos:end])
        self._flush()
        if section.done:
            self._section = self._passage = self._watched = None
            passage.calls = section.calls
            self._transcript += passage.text
            if section.has_late_closer:
                self._ledger.spoil_raw_calls(unreadable(UNCLEAR_END, "syntax"))
            self.referee.settle(passage, section)
        return end

    def _flush(self) -> None:
        written = self._watched
        if written is not None and written.watcher is not None:
            written.watcher.flush()

    def arguments_began(self, call: WrittenCall, tree: Tree) -> None:
        section, passage = self._section, self._passage
        assert section is not None and passage is not None
        self._flush()
        if self.referee.has_native_calls or passage.is_disowned:
            return
        if passage.standing == PLAIN and passage.starts_line:
            for earlier in section.calls[self._entered :]:
                self._ledger.enter(earlier, None)
            self._entered = len(section.calls)
        if passage.standing == PLAIN or (passage.standing == APART and self.referee.takes_apart()):
            self._watched = call
            self._ledger.watch(call, tree)

    # The rest of the text

    def prose(self, text: str) -> None:
        self._transcript.append(text)
        self._passage = None
        self.referee.prose(text)

    def json(self, text: str) -> None:
        self._transcript.append(text)
        if self._passage is not None or self._rules.is_watching:  # whose events would come between
            self._held.append(text)
        else:
            self.referee.show_waiting()
            self.referee.say(text, self.referee.shows_json)

    def fence_closed(self, marks: str) -> None:
        self._transcript.append(marks)
        self.referee.fence_closed(marks)

    def claims(self, found: Found) -> bool:
        passage, self._passage = self._passage or Passage(SHOWN, "", False), None
        passage.text, self._held, passage.is_json = self._held, [], True
        is_call = self._mode != "none" and holds_calls(
            found.value, self._rules.declared, found.problem is None, not self.referee.shows_json
        )
        if is_call and passage.standing != SHOWN:
            passage.calls = open_envelopes(found.value, self._rules.declared)
            for call in passage.calls:
                call.spellings, call.repairs = found.spellings, found.repairs
                call.problem = found.problem or call.problem
            self.referee.wait(passage)
        else:
            self.referee.show(passage)
        return is_call

    def reasoning(self, text: str) -> None:
        if self._thought_is_over:
            self.referee.thought, self._thought_is_over = [], False
        self.referee.thought.append(text)
        if text.strip():
            self.referee.narration.end_turn()

    def crossed_marker(self, was_reasoning: bool) -> None:
        self.referee.quoting = Quoting()
        self._thought_is_over = True
        if was_reasoning:
            self.referee.was_reasoning(self._transcript)
            self._transcript, self._has_response = [], False


def _may_start_marker(c: i64, text: str, pos: i64) -> bool:
    """Whether a tag or one of the phrases is at `pos`, as far as the text has got."""
    if c != ord("A") and c != ord("f") and c != ord("t") and c != GREATER:
        return tags.may_start_tag(c)
    for phrase in _PHRASES:
        if ord(phrase[0]) == c:
            return text.startswith(phrase[: len(text) - pos], pos)
    return False
