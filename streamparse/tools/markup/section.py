"""Reads one unbroken run of call markup: the markers, names and brackets around the arguments.

The markers say what comes next, and what comes after a name tells the grammar of the arguments.
A method that needs more text leaves the window starved, and is run again from the same place.
"""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from streamparse._json.chars import (
    BACKTICK,
    CLOSE_BRACE,
    CLOSE_BRACKET,
    CLOSE_PAREN,
    COMMA,
    END,
    FAR,
    OPEN_BRACE,
    OPEN_BRACKET,
    OPEN_PAREN,
    QUOTE,
)
from streamparse._json.faults import Fault
from streamparse._json.tree import A_VALUE, NOTHING
from streamparse._json.window import Window
from streamparse.excerpts import excerpt
from streamparse.problems import Problem
from streamparse.repairs import log_repair
from streamparse.tools.arguments.rules import ArgumentRules
from streamparse.tools.arguments.text import SEVERAL_VALUES
from streamparse.tools.markup import openers, tags
from streamparse.tools.markup.envelope_reader import EnvelopeReader
from streamparse.tools.markup.grammars.base import CUT_OFF, ArgumentReader
from streamparse.tools.markup.grammars.elements import ElementReader
from streamparse.tools.markup.grammars.gemma import GemmaReader
from streamparse.tools.markup.grammars.literals import word_end
from streamparse.tools.markup.grammars.objects import JsonReader
from streamparse.tools.markup.grammars.python import PythonReader
from streamparse.tools.markup.grammars.raw import UNCLEAR_END, RawValues
from streamparse.tools.markup.grammars.tagged import TaggedReader
from streamparse.tools.markup.header import MOST_OPEN, Header
from streamparse.tools.markup.skipping import Skipping
from streamparse.tools.markup.tags import NO_TAG, Tag, tag_at
from streamparse.tools.markup.written_call import Follower, WrittenCall, unreadable


@final
class Section:
    """Where markers `may_be_spoken_of`, a header that cannot be read ends the section."""

    def __init__(
        self, window: Window, rules: ArgumentRules, follower: Follower, may_be_spoken_of: bool
    ) -> None:
        self._may_be_spoken_of = may_be_spoken_of
        self.calls: list[WrittenCall] = []
        self.done = False
        self.is_marked = False
        self.is_closed_by_marker = False  # and only the opening one is missing
        self._is_open = False  # an opening marker has had no closing one
        self.has_late_closer = False  # of a value that was taken to have ended
        self.has_arguments = False  # some have begun
        self.next_char: i64 = END  # after the section and any white space
        self.next_is_on_line = False
        self.reader: ArgumentReader | None = None
        self._window = window
        self._rules = rules
        self._follower = follower
        self._envelope: EnvelopeReader | None = None
        self._call: WrittenCall | None = None  # whose arguments are being read
        self._last_offset: i64 = 0
        self._header = Header(rules)
        self._awaits_call = True
        # What is open around the calls:
        self._closers = ""  # of brackets and fences
        # The first call with raw values, and the first that left one open: all after such a call
        # may be a part of its value. Each is an index, or -1.
        self._first_raw: i64 = -1
        self._first_open: i64 = -1
        self._follows_object = False  # the arguments of a named call
        self._skipping: Skipping | None = None
        self._skipped_to: i64 = -1

    def absorbs(self, chunk: str) -> bool:
        """Take a chunk that only continues an open string, as most do; false for any other."""
        reader, window = self.reader, self._window
        if reader is None or window.base + window.size + len(chunk) > self._last_offset:
            return False
        return reader.absorbs(chunk)

    def read(self, pos: i64) -> i64:
        window = self._window
        while not self.done:
            start = pos
            window.starved = False
            try:
                if self._skipping is not None:
                    pos = self._skip(self._skipping, pos)
                elif self.reader is not None:
                    pos = self._read_arguments(self.reader, pos)
                elif self._envelope is not None:
                    pos = self._read_envelope(self._envelope, pos)
                else:
                    pos = self._read_header(pos)
            except Fault as fault:
                pos = max(start, min(fault.pos, window.size))
                self._fail(fault)
                continue
            if window.starved:
                break
        return pos

    # The header

    def _read_header(self, pos: i64) -> i64:
        window = self._window
        window.look_from(pos)
        start = window.skip_spaces(pos)
        c = window.at(start)
        if window.starved:
            return pos
        if c == FAR and self._awaits_call:
            return start
        if c == END and self._awaits_call:
            raise Fault(start, CUT_OFF, "truncated")
        end = start
        if c >= 0:
            window.look_from(start)
            end = self._read_token(c, start)
            if window.starved:
                return pos
        if end >= 0 and c >= 0:
            return end
        if self._awaits_call:
            found = window.text[start : max(word_end(window, start), start + 1)]
            if window.starved:
                return pos
            wanted = "its arguments" if self._header.name else "a tool's name"
            raise Fault(start, f'expected {wanted}, found "{excerpt(found)}"')
        self.next_char = c
        self.next_is_on_line = "\n" not in window.text[pos:start]
        self.done = True
        return pos

    def _read_token(self, c: i64, pos: i64) -> i64:
        """Returns -1 if what is at `pos` is no part of the markup."""
        window = self._window
        tag = openers.marker_at(window, pos, self._rules)
        if window.starved:
            return pos
        if tag is not NO_TAG:
            return self._read_marker(tag, pos)
        if not self._awaits_call:
            return self._read_after_call(c, pos)
        if c == OPEN_BRACE or (c == QUOTE and self._header.name != ""):
            return self._begin_object(pos)
        if c == OPEN_PAREN and self._header.name:
            return self._begin_python(pos)
        if len(self._closers) > MOST_OPEN:
            return -1
        if c == OPEN_BRACKET and not self._header.name:
            self._closers += "]"
            return pos + 1
        if c == CLOSE_BRACKET and not self._header.name:
            self._awaits_call = False  # an empty list, or a last comma
            return self._read_after_call(c, pos)
        if c == BACKTICK and window.spells(pos, "```"):
            end = word_end(window, pos + 3)
            if not window.starved:
                self._closers += "`"
            return end
        return self._read_word(pos)

    def _read_marker(self, tag: Tag, pos: i64) -> i64:
        role, options = tag.role, self._rules.options
        if self._header.name and self._header.is_member(tag):
            call = self._header.outer[-1] if self._header.outer else NO_TAG
            return self._start(
                ElementReader(self._window, options, self._header.checker(), call), pos
            )
        if role == tags.ENDS or (tag.is_closer and tag.closer == self._header.name_tag.closer):
            following = (
                self._window.at(self._window.skip_blanks(pos + tag.size))
                if self._header.name
                else 0
            )
            if following == OPEN_BRACE or self._window.starved:  # it has closed only the name
                return pos + tag.size
            return self._read_ending(tag, pos)
        if (role == tags.PARAMETER or role == tags.KEY) and self._header.name and not tag.is_closer:
            return self._begin_tagged(pos, "")
        names_tool = openers.is_tool_element(tag, self._rules) or (
            role == tags.PARAMETER and self._rules.declared(tag.name) != ""
        )
        if role == tags.IDS and self._header.name:
            self._header.next_word = role
            return pos + tag.size
        if role <= tags.NAMES or role == tags.IDS or (names_tool and not self._header.name):
            # A bare call before a marked one is a draft; but Functionary's prompt marks the first.
            if self.calls and not self.is_marked and not self._window.spells(pos, ">>>"):
                return -1
            is_call = self._awaits_call or openers.opens_call(
                self._window, pos, tag, self._rules, True
            )
            if self._window.starved:
                return pos
            return self._read_opening(tag, pos) if is_call else -1
        is_stray = tag.is_closer and tags.PARAMETER <= role <= tags.VALUE
        if is_stray and self._awaits_call:
            # GLM writes one after a name. Anywhere else, it is the true end of an earlier value.
            is_slip = role == tags.VALUE and self._header.name != "" and self._first_open < 0
            self.has_late_closer = self.has_late_closer or not is_slip
            if self._first_raw >= 0 and not is_slip:
                self._first_open = self._first_raw
                raise Fault(pos, UNCLEAR_END)
            self._header.has_slip = True
        elif role == tags.JOINS and (self._awaits_call or tag.is_closer):
            if self._header.name and tag.head and not tag.is_closer:
                self._header.enter(tag)
        elif role == tags.LABELS and self._awaits_call:
            self._header.next_word = role
            return pos + tag.size
        else:
            return -1
        self._header.next_word = tags.NO_ROLE
        return pos + tag.size

    def _read_opening(self, tag: Tag, pos: i64) -> i64:
        # A name in an element has promised arguments. Any other is given again.
        if self._header.name and self._header.name_tag.head:
            self._add_unread(Fault(pos, "its arguments are missing"))
        self._header.open(tag)
        self.is_marked = self._is_open = self._awaits_call = True
        self._follows_object = False
        if tag.is_empty:
            self._read_ending(tag, pos)
        return pos + tag.size

    def _read_ending(self, tag: Tag, pos: i64) -> i64:
        if self._header.name:
            call = self._new_call()
            call.arguments = {}
            self.calls.append(call)
            self.has_arguments = True
        self.is_closed_by_marker = self.is_closed_by_marker or (
            tag.is_closer and not self.is_marked
        )
        self._header.leave(tag)
        self._is_open = self._awaits_call = self._follows_object = False
        return pos + tag.size

    def _read_word(self, pos: i64) -> i64:
        window, header = self._window, self._header
        end = openers.header_word_end(window, pos)
        following = tag_at(window, end)
        if window.starved or end == pos:
            return pos if window.starved else -1
        word = window.text[pos:end]
        if following.role == tags.KEY and following.is_closer and header.next_word != tags.IDS:
            if header.name:
                return self._begin_tagged(pos, "")
            return self._begin_tagged(end, header.take_fused(word, end))
        return end if header.take_word(word) else -1

    def _read_after_call(self, c: i64, pos: i64) -> i64:
        window, closers = self._window, self._closers
        if closers and c == ord(closers[-1]) and (c != BACKTICK or window.spells(pos, "```")):
            self._closers = closers[:-1]
            return pos + 3 if c == BACKTICK else pos + 1
        is_listed = closers.endswith("]")
        is_joined = c == COMMA or c == ord(";")
        start = window.skip_spaces(pos + 1) if is_joined else pos
        first = window.at(start)
        is_next = (is_listed and is_joined and first != END) or self._starts_next_call(start)
        if window.starved:
            return pos
        if first == OPEN_BRACE and self._follows_object and not (is_next and not self._is_open):
            return self._spoil(pos, Problem(SEVERAL_VALUES, "ambiguous"))
        if is_next:
            self._awaits_call = True
            return start
        if is_joined and first == END:
            return start
        if not self.calls or not (self._is_open or not self.is_marked):
            return -1
        if (c == CLOSE_BRACE or c == CLOSE_BRACKET) and self._rules.options.repair:
            log_repair(self.calls[-1].repairs, "surplus_bracket", (), window.base + pos)
            return pos + 1
        if is_listed or (first == QUOTE and self._is_open) or c == CLOSE_BRACE:
            return self._spoil(pos, unreadable("more follows its arguments", "syntax"))
        return -1

    def _starts_next_call(self, pos: i64) -> bool:
        window, rules = self._window, self._rules
        if self.is_marked and not self._is_open:
            return False
        if self._is_open and window.at(pos) == OPEN_BRACE:
            return True
        if self._is_open and window.at(openers.header_word_end(window, pos)) == OPEN_PAREN:
            return openers.header_word_end(window, pos) > pos
        is_envelope = openers.envelope_at(window, pos, rules) == openers.AN_ENVELOPE
        return is_envelope or openers.opens_named_call(window, pos, rules)

    def _spoil(self, pos: i64, problem: Problem) -> i64:
        """What stands at `pos` may be more of the latest call, which then cannot run without it."""
        call = self.calls[-1]
        call.problem = call.problem or problem
        self._start_skipping(False, "")
        return pos

    # The arguments

    def _new_call(self) -> WrittenCall:
        self._awaits_call = False
        return self._header.finish()

    def _begin_object(self, pos: i64) -> i64:
        self._follows_object = self._header.name != ""
        if self._header.is_gemma:
            return self._start(
                GemmaReader(self._window, self._rules.options, self._header.checker()), pos
            )
        if self._header.name:
            return self._begin_json(pos)
        self._envelope = EnvelopeReader(self._window, self._rules)
        self._last_offset = self._window.base + pos + self._rules.options.limits.size
        self.has_arguments = True
        self._awaits_call = False
        return pos

    def _begin_python(self, pos: i64) -> i64:
        window = self._window
        first = window.skip_spaces(pos + 1)
        is_object = window.at(first) == OPEN_BRACE
        if window.starved:
            return pos
        if not is_object:
            return self._start(
                PythonReader(window, self._rules.options, self._header.checker()), pos
            )
        self._closers += chr(CLOSE_PAREN)
        return first

    def _begin_tagged(self, pos: i64, key: str) -> i64:
        options, checker = self._rules.options, self._header.checker()
        return self._start(
            TaggedReader(self._window, options, checker, self._header.outer, key), pos
        )

    def _begin_json(self, pos: i64) -> i64:
        return self._start(
            JsonReader(self._window, self._rules.options, self._header.checker()), pos
        )

    def _start(self, reader: ArgumentReader, pos: i64) -> i64:
        has_slip = self._header.has_slip
        self._call = call = self._new_call()
        call.has_raw_values = isinstance(reader, (TaggedReader, ElementReader, GemmaReader))
        if call.has_raw_values and self._first_raw < 0:
            self._first_raw = len(self.calls)
        self.reader = reader
        self.has_arguments = True
        if self._envelope is None:
            self._last_offset = self._window.base + pos + self._rules.options.limits.size
        self._follower.arguments_began(call, reader.tree)
        if has_slip:
            reader.slip(pos)
        return pos

    def _read_arguments(self, reader: ArgumentReader, pos: i64) -> i64:
        pos = self._conclude(reader, reader.read(pos))
        call = self._call
        if reader.tree.expected == NOTHING and call is not None:
            self._window.starved = False
            self._take_arguments(call, reader)
            if self._envelope is None:
                if reader.has_left_open and self._first_open < 0:
                    self._first_open = len(self.calls)
                self.calls.append(call)
                self._call = None
            else:
                self._envelope.json.tree.add(call.arguments, pos)
        return pos

    def _conclude(self, reader: ArgumentReader, pos: i64) -> i64:
        """`reader` has stopped at `pos`: for good, or to wait."""
        window = self._window
        if window.base + pos > self._last_offset:
            limit = self._rules.options.limits.size
            reason = f"it is longer than {limit} characters (Limits.size)"
            raise Fault(self._last_offset - window.base, reason, "limit")
        if reader.tree.expected != NOTHING:
            if not window.last:
                window.starved = True
                return pos
            pos = window.size
            reader.end_of_text(pos)
        return pos

    def _take_arguments(self, call: WrittenCall, reader: ArgumentReader) -> None:
        tree = reader.tree
        call.arguments = reader.value()
        call.repairs = tree.repairs
        call.spellings = tree.spellings_for(0) if tree.depth == 0 else None
        self.reader = None

    def _read_envelope(self, envelope: EnvelopeReader, pos: i64) -> i64:
        pos = envelope.read(pos)
        if envelope.name:
            self._header.name, self._header.id = envelope.name, envelope.given_id()
            return self._begin_json(pos)
        pos = self._conclude(envelope.json, pos)
        if envelope.json.tree.expected == NOTHING:
            self._window.starved = False
            self._open_envelope(envelope, None)
        return pos

    def _open_envelope(self, envelope: EnvelopeReader, problem: Problem | None) -> None:
        self.calls += envelope.calls(self._call, problem)
        self._envelope = self._call = None

    # A call that cannot be read

    def _fail(self, fault: Fault) -> None:
        window = self._window
        was_reading = self.reader is not None or self._envelope is not None
        if was_reading and fault.code == "syntax" and window.last and window.ran_out:
            fault = Fault(fault.pos, CUT_OFF, "truncated")
        reader = self.reader
        open_value = reader.tag.closer if isinstance(reader, RawValues) and reader.in_json() else ""
        self._add_unread(fault)
        self.done = self._may_be_spoken_of and not self.has_arguments
        self._start_skipping(fault.reason == UNCLEAR_END, open_value)

    def _add_unread(self, fault: Fault) -> None:
        reader, call = self.reader, self._call
        problem = unreadable(CUT_OFF if fault.code == "truncated" else fault.reason, fault.code)
        problem.offset = self._window.base + fault.pos
        if self._first_open >= 0:
            for earlier in self.calls[self._first_open :]:
                earlier.problem = earlier.problem or unreadable(UNCLEAR_END, "syntax")
            self._first_open = -1
        if reader is not None and call is not None:
            problem.path = reader.tree.path(reader.tree.expected == A_VALUE)
            self._take_arguments(call, reader)
        if self._envelope is not None:
            self._open_envelope(self._envelope, problem)
            return
        call = call or self._new_call()
        call.problem = problem
        self.calls.append(call)
        self._call = None

    def _start_skipping(self, skips_all: bool, open_value: str) -> None:
        has_closer = len(self._header.outer) > 0 or self._header.has_token
        self._skipping = Skipping(self._window, self._rules, has_closer, skips_all, open_value)
        self._awaits_call = self._follows_object = False
        self._is_open = self._is_open and has_closer
        self._closers = ""

    def _skip(self, skipping: Skipping, pos: i64) -> i64:
        window = self._window
        pos = skipping.read(pos)
        if not window.starved:
            self._skipping = None
            self.done = window.base + pos == self._skipped_to  # or the same text would fail again
            self._skipped_to = window.base + pos
        return pos
