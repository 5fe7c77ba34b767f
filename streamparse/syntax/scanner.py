"""Walks a reply, chunk by chunk, and tells a `Listener` of its prose, reasoning and candidates.

Each mode has one method. It takes a position and returns the next; one that returns its
position with the mode unchanged is waiting for more text.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from streamparse import finish
from streamparse.options import Options
from streamparse.problems import Problem
from streamparse.syntax import fences, fragments, markers, openings, probe
from streamparse.syntax.attempt import Attempt
from streamparse.syntax.chars import (
    BOM,
    COMMA,
    END,
    FAR,
    MINUS,
    OPEN_PAREN,
    QUOTE,
    is_closer,
    is_digit,
    is_opener,
    narrow,
)
from streamparse.syntax.faults import CUT_OFF, located
from streamparse.syntax.found import IN_FENCE, IN_OTHER_LANGUAGE, IN_PROSE, Found, Listener
from streamparse.syntax.lookahead import last_token, literal_at, starts_fence
from streamparse.syntax.runs import words_end
from streamparse.syntax.window import Window

_START: Final = 0  # of the reply, of a fence, or of the answer after reasoning
_PROBING: Final = 1
_PROSE: Final = 2
_REASONING: Final = 3
_VALUE: Final = 4
_TAIL: Final = 5


def _may_matter(c: i64) -> bool:
    """Whether a character of prose calls for a decision."""
    is_bracket = c == OPEN_PAREN or is_opener(narrow(c))
    return is_bracket or markers.may_start_marker(c) or fences.may_start_fence(c)


@final
class Scanner:
    """For one reply."""

    def __init__(self, listener: Listener, options: Options, wants_numbers: bool) -> None:
        self.wants_text = True
        self.attempt: Attempt | None = None  # the latest
        self._listener = listener
        self._options = options
        self._wants_numbers = wants_numbers
        self._window = Window()
        self._fence = fences.Fence()
        self._surroundings = fragments.Surroundings()
        self._probe: probe.ScalarProbe | None = None
        self._pos: i64 = 0
        self._mode: i64 = _REASONING if options.in_reasoning else _START
        self._reasoning_depth: i64 = 1 if options.in_reasoning else 0
        self._may_repeat_opening_tag = options.in_reasoning
        self._held_marks = ""  # a fence's opening, until it is known whether a value follows
        self._owns_fence = False
        self._earlier_changes = 0
        self._value_end: i64 = -1
        self._finish_reason: str | None = None

    @property
    def in_reasoning(self) -> bool:
        return self._mode == _REASONING

    def feed(self, chunk: str) -> None:
        window = self._window
        attempt = self.attempt
        if self._mode == _VALUE and attempt is not None:
            if self._pos == window.size and not window.last and attempt.absorbs(chunk):
                return
            window.advance(self._pos, chunk)
            self._pos = attempt.read(0)
            if attempt.done:
                self._end_value(attempt, self._pos)
                self._pos = self._run(self._pos)
            return
        if self._probe is not None:
            self._probe.read(chunk, 0)
            self._probe.held.append(chunk)
            if self._probe.answer == probe.UNDECIDED and not window.last:
                return
            chunk = "".join(self._probe.held)
        if self._pos > 0:
            window.count_lines(self._pos)
            window.remember(self._pos)
        window.advance(self._pos, chunk)
        self._pos = self._run(0)

    def close(self, chunk: str, finish_reason: str | None) -> None:
        """Read the last chunk, which may be empty."""
        self._finish_reason = finish_reason
        if self.attempt is not None:
            self.attempt.reader.finish_reason = finish_reason
        self._window.last = True
        self.feed(chunk)

    def changes(self) -> int:
        """A count that grows whenever the value of the latest attempt does."""
        attempt = self.attempt
        return self._earlier_changes + (0 if attempt is None else attempt.tree.changes)

    def held(self) -> int:
        """How many characters are waiting on a decision, and will be looked at again."""
        return self._window.size - self._pos

    def offset(self) -> int:
        """How many characters have been fed."""
        held = [] if self._probe is None else self._probe.held
        return self._window.base + self._window.size + sum([len(chunk) for chunk in held])

    def _run(self, pos: i64) -> i64:
        while True:
            mode = self._mode
            if mode == _VALUE:
                end = self._read_value(pos)
                if self._mode == _VALUE:
                    return end
            elif mode == _PROSE:
                end = self._read_prose(pos)
            elif mode == _START:
                end = self._read_start(pos)
            elif mode == _TAIL:
                end = self._read_tail(pos)
            elif mode == _REASONING:
                end = self._read_reasoning(pos)
            else:
                end = self._read_probed(pos)
            if end == pos and self._mode == mode:
                return pos
            pos = end

    def _read_start(self, pos: i64) -> i64:
        window = self._window
        window.look_from(pos)
        if window.base + pos == 0 and window.at(pos) == BOM:
            return pos + 1
        first = window.skip_spaces(pos)
        c = narrow(window.at(first))
        if first > pos and not window.starved:
            if self._held_marks and c != FAR:
                self._held_marks += window.text[pos:first]
            else:
                self._release_marks()
                self._prose(pos, first)
            return first
        in_json_fence = self._fence.kind == fences.JSON
        place = openings.FIRST_IN_JSON_FENCE if in_json_fence else openings.FIRST
        opens = (
            (is_opener(c) or c == OPEN_PAREN)
            and not self._starts_marker(c, pos)
            and self._opens_value(pos, place)
        )
        may_be_scalar = not opens and (
            c == QUOTE or c == MINUS or is_digit(c) or literal_at(window, pos) != ""
        )
        if window.starved:
            return pos
        if opens or (c == END and in_json_fence and self._may_have_cut_answer()):
            self._begin_value(pos, place)
        elif may_be_scalar and self._fence.kind != fences.OTHER_LANGUAGE:
            mark = self._fence.mark if self._fence.kind != fences.NO_FENCE else END
            self._probe = probe.ScalarProbe(c == QUOTE, mark, self._options.limits.size)
            self._probe.read(window.text, pos + 1 if c == QUOTE else pos)
            self._mode = _PROBING
        else:
            self._release_marks()
            self._mode = _PROSE
        return pos

    def _may_have_cut_answer(self) -> bool:
        """For a JSON fence that ends the reply. Some models close a fence as they opened it."""
        attempt = self.attempt
        was_cut = self._finish_reason == finish.LENGTH
        return attempt is not None and (was_cut or attempt.found.rank != IN_FENCE)

    def _read_probed(self, pos: i64) -> i64:
        scalar = self._probe
        assert scalar is not None
        if self._window.last and scalar.answer == probe.UNDECIDED:
            scalar.end_of_text()
        if scalar.answer != probe.UNDECIDED:
            self._probe = None
            self._window.look_from(pos)
            if scalar.answer == probe.ALONE:
                self._begin_value(pos, openings.FIRST)
                if scalar.reached_end and self._may_have_cut_number(pos):
                    self._doubt_value(pos, CUT_OFF, "truncated")
            else:
                self._release_marks()
                self._mode = _PROSE
        return pos

    def _may_have_cut_number(self, pos: i64) -> bool:
        c = self._window.at(pos)
        if not (is_digit(c) or c == MINUS):
            return False
        if self._fence.kind != fences.NO_FENCE:
            return self._finish_reason != finish.STOP
        return self._finish_reason == finish.LENGTH

    def _read_prose(self, start: i64) -> i64:
        window = self._window
        text = window.text
        size = window.size
        surroundings = self._surroundings
        pos = start
        while pos < size:
            if not surroundings.is_after_break:
                pos = words_end(text, pos)
                if pos == size:
                    break
            c: i64 = ord(text[pos])
            if _may_matter(c):
                window.look_from(pos)
                end = self._read_mark(c, start, pos)
                if self._mode != _PROSE:
                    return end
                if window.starved:
                    break
                if end > pos + 1:
                    pos = end
                    continue
            if surroundings.is_watching and surroundings.finds_closer(c):
                self._listener.was_fragment(self._problem_at(pos, fragments.FRAGMENT, "syntax"))
            pos += 1
        self._prose(start, pos)
        return pos

    def _read_mark(self, c: i64, prose_start: i64, pos: i64) -> i64:
        """Enter the mode that the character at `pos` begins, if any, after reporting the prose."""
        window = self._window
        if fences.may_start_fence(c):
            return self._read_fence(c, prose_start, pos)
        if markers.may_start_marker(c):
            kind, end = markers.marker_at(window, pos)
            if window.starved:
                return pos
            if kind != markers.NO_MARKER and kind != markers.ENDS_MESSAGE:
                self._prose(prose_start, pos)
                self._cross_marker(kind, end)
                return end
        if c == OPEN_PAREN:
            self._surroundings.pass_opener(window, pos)
        elif is_opener(narrow(c)):
            place = self._place_of(pos)
            if not self._opens_value(pos, place):
                self._surroundings.pass_opener(window, pos)
            elif not window.starved:
                self._prose(prose_start, pos)
                self._begin_value(pos, place)
        return pos

    def _read_fence(self, mark: i64, prose_start: i64, pos: i64) -> i64:
        window = self._window
        run_end = window.skip_run(pos, mark)
        if run_end - pos < 3 or window.starved:
            return pos
        starts_line = self._place_of(pos) == openings.LINE_START
        end = self._fence.cross(window, pos, run_end, starts_line)
        if window.starved:
            return pos
        self._owns_fence = False
        self._surroundings.reset()
        if end == pos:
            return run_end
        self._prose(prose_start, pos)
        self._held_marks = window.text[pos:end]
        window.floor = window.base + end
        self._mode = _START
        return end

    def _read_reasoning(self, start: i64) -> i64:
        window = self._window
        text = window.text
        pos = start
        while pos < window.size:
            if not self._may_repeat_opening_tag:
                pos = words_end(text, pos)
                if pos == window.size:
                    break
            c: i64 = ord(text[pos])
            if markers.may_start_marker(c):
                window.look_from(pos)
                kind, end = markers.marker_at(window, pos)
                if window.starved:
                    break
                if kind != markers.NO_MARKER:
                    self._reasoning(start, pos)
                    self._cross_marker(kind, end)
                    return end
            if c > 32:
                self._may_repeat_opening_tag = False
            pos += 1
        self._reasoning(start, pos)
        return pos

    def _cross_marker(self, kind: i64, end: i64) -> None:
        if kind == markers.OPENS:
            if not self._may_repeat_opening_tag:
                self._reasoning_depth += 1
        elif self._reasoning_depth > 0:
            self._reasoning_depth = self._reasoning_depth - 1 if kind == markers.CLOSES else 0
        elif kind == markers.CLOSES or self.attempt is not None:
            self._earlier_changes = self.changes()
            self.attempt = None
            self._listener.was_reasoning()
        self._may_repeat_opening_tag = self._owns_fence = False
        self._fence = fences.Fence()
        self._surroundings.reset()
        self._window.floor = self._window.base + end
        self._mode = _REASONING if self._reasoning_depth > 0 else _START

    def _begin_value(self, pos: i64, place: i64) -> None:
        window = self._window
        window.count_lines(pos)
        kind = self._fence.kind
        rank = IN_PROSE
        if kind == fences.OTHER_LANGUAGE:
            rank = IN_OTHER_LANGUAGE
        elif kind != fences.NO_FENCE and (place >= openings.LINE_START or self._owns_fence):
            rank = IN_FENCE
        if self._held_marks:
            self._held_marks = ""
            self._owns_fence = True
        attempt = Attempt(window, self._options, Found(window.base + pos, rank))
        attempt.reader.in_fence = kind != fences.NO_FENCE
        attempt.reader.in_code = kind == fences.OTHER_LANGUAGE
        attempt.reader.finish_reason = self._finish_reason
        self._earlier_changes = self.changes()
        self.attempt = attempt
        self._mode = _VALUE
        if window.base + pos > 0 or window.at(pos) == OPEN_PAREN:
            self._look_behind_value(attempt.found, pos)
        self._listener.began(attempt.tree)

    def _look_behind_value(self, found: Found, pos: i64) -> None:
        window = self._window
        token = last_token(window, pos)
        self._surroundings.begin_value(window, pos, token)
        found.joined = self._surroundings.has_sibling
        if narrow(window.behind(token)) == COMMA:
            found.joined |= window.base + last_token(window, token) + 1 == self._value_end
        elif fragments.ends_key(window, token):
            self._doubt_value(pos, fragments.FRAGMENT, "syntax")

    def _doubt_value(self, pos: i64, reason: str, code: str) -> None:
        assert self.attempt is not None
        self.attempt.found.problem = self._problem_at(pos, reason, code)

    def _read_value(self, pos: i64) -> i64:
        attempt = self.attempt
        assert attempt is not None
        pos = attempt.read(pos)
        if attempt.done:
            self._end_value(attempt, pos)
        return pos

    def _end_value(self, attempt: Attempt, pos: i64) -> None:
        self._value_end = self._window.floor = self._window.base + pos
        self._mode = _TAIL
        self._listener.ended(attempt.found)

    def _read_tail(self, pos: i64) -> i64:
        window = self._window
        attempt = self.attempt
        assert attempt is not None
        if pos == window.size:
            return pos
        window.look_from(pos)
        token = window.skip_spaces(pos)
        c = narrow(window.at(token))
        fence_end = self._closing_fence_end(token)
        is_whole = attempt.found.problem is None
        continues = is_whole and self._surroundings.continues(window, pos, attempt.found.value)
        if window.starved:
            return pos
        if is_whole and is_closer(c):
            continues = self._surroundings.may_be_member or attempt.reader.rests_on_guess
            if not continues and self._options.repair:
                self._listener.had_surplus_bracket(window.base + token)
                self._prose(pos, token + 1)
                return token + 1
            continues = True
        self._mode = _PROSE
        if continues:
            self._listener.was_fragment(self._problem_at(pos, fragments.FRAGMENT, "syntax"))
        elif fence_end > token:
            if not self._owns_fence:
                self._prose(pos, fence_end)
            self._owns_fence = False
            self._fence.close()
            return fence_end
        elif is_whole:
            self._surroundings.end_value(c == COMMA)
        else:
            self._surroundings.end_broken_value()
        return pos

    def _closing_fence_end(self, pos: i64) -> i64:
        window = self._window
        if self._fence.kind != fences.NO_FENCE:
            return self._fence.closing_end(window, pos)
        # After a value, a bare fence closes one that was never opened, or opened in the prompt.
        if starts_fence(window, pos) and window.at(window.skip_blanks(pos + 3)) <= 13:
            return pos + 3
        return pos

    def _place_of(self, pos: i64) -> i64:
        return openings.place_of(self._window, pos, self._window.floor == self._value_end)

    def _opens_value(self, pos: i64, place: i64) -> bool:
        return openings.opens_value(self._window, pos, place, self._wants_numbers)

    def _starts_marker(self, c: i64, pos: i64) -> bool:
        return markers.may_start_marker(c) and markers.marker_at(self._window, pos)[1] > pos

    def _problem_at(self, pos: i64, reason: str, code: str) -> Problem:
        line, column = self._window.line_and_column(pos)
        return located(reason, code, (), self._window.base + pos, line, column)

    def _release_marks(self) -> None:
        if self._held_marks and self.wants_text:
            self._listener.prose(self._held_marks)
        self._held_marks = ""

    def _prose(self, start: i64, end: i64) -> None:
        if end > start and self.wants_text:
            self._listener.prose(self._window.text[start:end])

    def _reasoning(self, start: i64, end: i64) -> None:
        if end > start and self.wants_text:
            self._listener.reasoning(self._window.text[start:end])
