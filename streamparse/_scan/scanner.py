"""Walks a reply, chunk by chunk, and tells a `Listener` of its prose, reasoning and values.

Each mode has one method. It takes a position and returns the next; one that returns its
position with the mode unchanged is waiting for more text.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from streamparse._json.chars import (
    BOM,
    COMMA,
    END,
    FAR,
    OPEN_BRACKET,
    OPEN_PAREN,
    QUOTE,
    is_closer,
    is_opener,
    is_space,
    narrow,
)
from streamparse._json.faults import CUT_OFF, Fault, located
from streamparse._json.guide import Guide
from streamparse._json.lookahead import last_token, starts_member
from streamparse._json.reader import Reader
from streamparse._json.runs import words_end
from streamparse._json.window import LOOKAHEAD, Window
from streamparse._scan import citations, fences, markers, openings, scalars
from streamparse._scan.call_finder import CallFinder
from streamparse._scan.enclosure import FRAGMENT, Enclosure, ends_key
from streamparse._scan.found import FIRST, FIRST_IN_JSON_FENCE, LINE_START, Listener
from streamparse._scan.reasoning import ReasoningBlock
from streamparse._scan.surroundings import Surroundings
from streamparse._scan.value import ValueScan
from streamparse.finish import LENGTH
from streamparse.options import Options
from streamparse.repairs import Repair

_START: Final = 0  # of the reply, of a fence, or of the answer after reasoning
_PROBING: Final = 1
_PROSE: Final = 2
_REASONING: Final = 3
_VALUE: Final = 4
_TAIL: Final = 5
_CALL: Final = 6


@final
class Scanner:
    """For one reply. `wanted` is one of the kinds of list in `citations`."""

    def __init__(self, options: Options, wanted: i64, guide: Guide | None) -> None:
        self.wants_text = True
        self.value: ValueScan | None = None  # the latest
        self.calls: CallFinder | None = None
        self._options = options
        self._wanted = wanted
        self._guide = guide
        self._window = Window()
        self._fence = fences.Fence()
        self._enclosure = Enclosure()
        self._around = Surroundings(self._window, self._fence, self._enclosure, options.repair)
        self._block = ReasoningBlock("") if options.in_reasoning else None
        self._probe: scalars.ScalarProbe | None = None
        self._pos: i64 = 0
        self._mode: i64 = _REASONING if options.in_reasoning else _START
        self._earlier_changes: i64 = 0

    # The listener is passed in each time, so that it and the scanner make no reference cycle.

    def feed(self, chunk: str, listener: Listener) -> None:
        window = self._window
        value = self.value
        if self._mode == _VALUE and value is not None:
            if value.strings.is_open and self._pos == window.size and value.absorbs(chunk):
                if self.calls is not None:
                    self.calls.json(chunk)
                return
            window.advance(self._pos, chunk)
            self._pos = self._read_value(value, 0, listener)
            if self._mode != _VALUE:
                self._pos = self._run(self._pos, listener)
            return
        calls = self.calls
        if self._mode == _CALL and calls is not None:
            if self._pos == window.size and not window.last and calls.absorbs(chunk):
                window.base += len(chunk)  # all of the window's text is read
                return
            window.advance(self._pos, chunk)
            self._pos = self._run(0, listener)
            return
        if self._probe is not None:
            self._probe.hold(chunk)
            if self._probe.answer == scalars.UNDECIDED and not window.last:
                return
            chunk = "".join(self._probe.held)
        if self._pos > 0:
            window.remember(self._pos)
        window.advance(self._pos, chunk)
        self._pos = self._run(0, listener)

    def close(self, chunk: str, finish_reason: str | None, listener: Listener) -> str:
        """Read the last chunk, which may be empty. Returns the prose since the last value."""
        self._window.finish_reason = finish_reason
        self._window.last = True
        self.feed(chunk, listener)
        setting = self._around.setting
        if setting is not None:
            setting.is_last = True
        return self._around.settle(False, listener)

    def is_in_reasoning(self) -> bool:
        return self._mode == _REASONING

    def is_all_quoted(self) -> bool:
        """Whether the reply has no text outside its block quotes."""
        return not self._enclosure.has_unquoted_text

    def changes(self) -> i64:
        """A count that grows whenever the latest value does."""
        value = self.value
        return self._earlier_changes + (0 if value is None else value.tree.changes)

    def count_on_from(self, other: Scanner) -> None:
        """Keep `changes` growing, now that this value is on show in place of `other`'s."""
        self._earlier_changes += other.changes() + 1

    def held(self) -> int:
        """How many characters are waiting on a decision, and will be looked at again."""
        return self._window.size - self._pos

    def offset(self) -> int:
        """How many characters have been fed."""
        held = [] if self._probe is None else self._probe.held
        return self._window.base + self._window.size + sum([len(chunk) for chunk in held])

    def _run(self, pos: i64, listener: Listener) -> i64:
        while True:
            mode = self._mode
            value = self.value
            calls = self.calls
            if calls is not None and (mode == _PROSE or mode == _START or mode == _CALL):
                end = self._read_with_calls(calls, pos, listener)
            elif mode == _PROSE:
                end = self._read_prose(pos, self._window.size, listener)
            elif mode == _START:
                end = self._read_start(pos, listener)
            elif mode == _REASONING:
                end = self._read_reasoning(pos, listener)
            elif mode == _PROBING:
                end = self._read_probed(pos, listener)
            else:
                assert value is not None
                if mode == _TAIL:
                    end = self._read_tail(value, pos, listener)
                else:
                    end = self._read_value(value, pos, listener)
            if self._mode == mode and (end == pos or mode == _VALUE or mode == _CALL):
                return end
            pos = end

    def _read_with_calls(self, calls: CallFinder, pos: i64, listener: Listener) -> i64:
        """Go as far as the next place where a call may start, and ask there."""
        window = self._window
        if self._mode == _CALL:
            pos = calls.read(window, pos)
            window.pass_lines(pos)
            if not calls.is_reading():
                self._start_afresh(pos)
                self._mode = _PROSE
            return pos
        stop = pos if self._mode == _START else calls.next_stop(window, pos)
        if stop == pos and pos < window.size:
            window.look_from(pos)
            may_mark = markers.may_start_marker(window.at(pos))
            kind = markers.marker_at(window, pos)[0] if may_mark else markers.NO_MARKER
            is_free = kind == markers.NO_MARKER or kind == markers.ENDS_MESSAGE
            end = calls.look(window, pos, self._fence) if is_free and not window.starved else pos
            if calls.is_reading():
                self._mode = _CALL
            if window.starved or end > pos or self._mode == _CALL:
                return end
            stop += 1
        if self._mode == _START:
            return self._read_start(pos, listener)
        return self._read_prose(pos, stop, listener)

    def _read_start(self, pos: i64, listener: Listener) -> i64:
        window = self._window
        fence = self._fence
        window.look_from(pos)
        c = narrow(window.at(pos))
        if is_space(c):
            return self._pass_opening_spaces(pos, listener)
        position = FIRST_IN_JSON_FENCE if fence.kind == fences.JSON else FIRST
        if is_opener(c) or c == OPEN_PAREN:
            is_marker = markers.may_start_marker(c) and markers.marker_at(window, pos)[2] > pos
            opens = not is_marker and openings.opens_value(window, pos, position, self._wanted)
        else:
            opens = c == END and fence.kind == fences.JSON and self._may_have_cut_answer()
        may_be_scalar = not opens and scalars.starts_scalar(window, pos)
        lacks_brace = c == QUOTE and fence.kind == fences.JSON and starts_member(window, pos)
        if window.starved:
            return pos
        if opens:
            self._begin_value(pos, position, listener)
        elif lacks_brace:
            value = self._begin_value(pos, position, listener)
            value.fail(Fault(pos, 'the "{" before this key is missing'), 1)
        elif may_be_scalar and fence.kind != fences.OTHER_LANGUAGE:
            self._probe = scalars.ScalarProbe(window, pos, fence, self._options.limits.size)
            self._mode = _PROBING
        else:
            self._release_marks(listener)
            self._mode = _PROSE
        return pos

    def _pass_opening_spaces(self, pos: i64, listener: Listener) -> i64:
        window = self._window
        if window.base + pos == 0 and window.at(pos) == BOM:
            return pos + 1
        end = window.skip_spaces(pos)
        if window.starved:
            return pos
        if not self._fence.held_marks or window.at(end) == FAR:
            self._release_marks(listener)
            self._prose(pos, end, listener)
        elif self.wants_text or not is_opener(window.at(end)) or self._fence.kind != fences.JSON:
            self._fence.held_marks += window.text[pos:end]
        return end

    def _may_have_cut_answer(self) -> bool:
        """For a JSON fence that ends the reply. Some models close a fence as they opened it."""
        setting = self._around.setting
        was_cut = self._window.finish_reason == LENGTH
        return setting is not None and (was_cut or not setting.is_fenced)

    def _read_probed(self, pos: i64, listener: Listener) -> i64:
        window = self._window
        scalar = self._probe
        assert scalar is not None
        if window.last and scalar.answer == scalars.UNDECIDED:
            scalar.end_of_text()
        if scalar.answer == scalars.UNDECIDED:
            return pos
        self._probe = None
        window.look_from(pos)
        if scalar.answer == scalars.PROSE:
            self._release_marks(listener)
            self._mode = _PROSE
        else:
            value = self._begin_value(pos, FIRST, listener)
            if scalar.may_be_cut(window.finish_reason):
                value.problem = located(window, pos, CUT_OFF, "truncated")
        return pos

    def _read_prose(self, start: i64, size: i64, listener: Listener) -> i64:
        window = self._window
        text = window.text
        enclosure = self._enclosure
        pos = start
        while pos < size:
            if enclosure.breaks == 0:  # or else the line's first character matters
                pos = words_end(text, pos) if size == window.size else _words_end(text, pos, size)
                if pos == size:
                    break
            c: i64 = ord(text[pos])
            if _may_matter(c):
                window.look_from(pos)
                end = self._read_mark(c, start, pos, listener)
                if self._mode != _PROSE:
                    return end
                if window.starved:
                    break
                if end > pos + 1:
                    pos = end
                    continue
            if enclosure.voids_value(c):
                self._around.void(pos, FRAGMENT)
            pos += 1
        self._prose(start, pos, listener)
        return pos

    def _read_mark(self, c: i64, prose_start: i64, pos: i64, listener: Listener) -> i64:
        """Enter the mode that the character at `pos` begins, if any, after reporting the prose."""
        window = self._window
        enclosure = self._enclosure
        if fences.may_start_fence(c):
            return self._read_fence(c, prose_start, pos, listener)
        is_quoted = enclosure.in_block_quote and enclosure.breaks == 0
        if markers.may_start_marker(c) and self._fence.kind == fences.NO_FENCE and not is_quoted:
            kind, closer, end = markers.marker_at(window, pos)
            if window.starved:
                return pos
            if kind != markers.NO_MARKER and kind != markers.ENDS_MESSAGE:
                self._prose(prose_start, pos, listener)
                self._cross_marker(kind, closer, end, listener)
                return end
        if c == OPEN_PAREN:
            enclosure.open(window, pos)
        elif is_opener(narrow(c)):
            position = self._position_of(pos)
            opens = openings.opens_value(window, pos, position, self._wanted)
            may_mention = c == OPEN_BRACKET and not (opens or is_quoted or self._fence.is_code())
            mention = citations.mention_at(window, pos, self._wanted) if may_mention else ""
            if opens and not window.starved:
                self._prose(prose_start, pos, listener)
                self._begin_value(pos, position, listener)
            elif not window.starved:
                enclosure.open(window, pos)
                if mention and not window.starved:
                    listener.mentioned(mention, window.base + pos)
        return pos

    def _read_fence(self, mark: i64, prose_start: i64, pos: i64, listener: Listener) -> i64:
        window = self._window
        run_end = window.skip_run(pos, mark)
        if run_end - pos < 3 or window.starved:
            return pos
        end = self._fence.cross(window, pos, run_end, self._position_of(pos) == LINE_START)
        if window.starved:
            return pos
        self._enclosure.touch(mark)
        self._enclosure.reset()
        if end == pos:
            return run_end
        self._prose(prose_start, pos, listener)
        window.floor = window.base + end
        self._mode = _START
        return end

    def _read_reasoning(self, start: i64, listener: Listener) -> i64:
        block = self._block
        assert block is not None
        pos, end = block.read(self._window, start)
        if pos > start and self.wants_text:
            listener.reasoning(self._window.text[start:pos])
        if block.depth == 0:
            if self.calls is not None:
                self.calls.crossed_marker(False)
            self._start_afresh(end)
        return end

    def _cross_marker(self, kind: i64, closer: str, end: i64, listener: Listener) -> None:
        self._start_afresh(end)
        if self.calls is not None:
            self.calls.crossed_marker(kind == markers.CLOSES)
        if kind == markers.OPENS:
            self._block = ReasoningBlock(closer)
            self._mode = _REASONING
            return
        self._enclosure.has_unquoted_text = False
        self._around.forget()
        if kind == markers.CLOSES or self.value is not None:
            self._replace_value(None)
            listener.was_reasoning()

    def _start_afresh(self, pos: i64) -> None:
        self._enclosure.reset()
        self._enclosure.breaks = 1
        self._window.floor = self._window.base + pos
        self._mode = _START

    def _begin_value(self, pos: i64, position: i64, listener: Listener) -> ValueScan:
        window = self._window
        fence = self._fence
        enclosure = self._enclosure
        window.pass_lines(pos)
        token = last_token(window, pos)
        if self.calls is not None:
            self.calls.json(fence.held_marks)
        self._around.begin_value(pos, token, position, listener)
        reader = Reader(window, self._options, fence.for_reader(), self._guide)
        value = ValueScan(window, enclosure, reader, window.base + pos, self._options.limits.size)
        if ends_key(window, token):
            value.problem = located(window, pos, FRAGMENT)
        self._replace_value(value)
        self._mode = _VALUE
        listener.began(value.tree)
        return value

    def _read_value(self, value: ValueScan, start: i64, listener: Listener) -> i64:
        pos = value.read(start)
        if self.calls is not None:
            self.calls.json(self._window.text[start:pos])
        found = value.found
        if found is not None:
            self._around.value_end = self._window.floor = found.end
            self._around.found = found
            self._mode = _TAIL
            listener.ended(found)
        return pos

    def _read_tail(self, value: ValueScan, pos: i64, listener: Listener) -> i64:
        """What comes right after a value: a surplus bracket, more of a larger one, or a fence."""
        window = self._window
        found, setting = value.found, self._around.setting
        assert found is not None and setting is not None
        if pos == window.size:
            return pos
        window.look_from(pos)
        token = window.skip_spaces(pos)
        c = narrow(window.at(token))
        fence_end = self._fence.closing_end(window, token)
        is_whole = found.problem is None
        flaw = self._around.flaw_in_tail(value, found, pos, token) if fence_end == token else ""
        is_phrase = is_whole and self._enclosure.is_phrase(window, pos, found.value)
        if window.starved:
            return pos
        setting.is_phrase = is_phrase
        if is_whole and is_closer(c) and not flaw:
            if setting.surplus is None:
                setting.surplus = Repair("surplus_bracket", (), window.base + token, 0)
            setting.surplus.count += 1
            self._prose(pos, token + 1, listener)
            return token + 1
        self._mode = _PROSE
        if flaw or is_phrase:
            self._around.void(pos, flaw or FRAGMENT)
        elif fence_end > token:
            if self._fence.is_owned:
                self._around.may_be_code = False
                if self.calls is not None:
                    self.calls.fence_closed(window.text[pos:fence_end])
            else:
                self._prose(pos, fence_end, listener)
            self._fence.close()
            self._enclosure.reset()
            return fence_end
        elif is_whole:
            self._enclosure.end_value(c == COMMA or value.reader.may_end_early())
        return pos

    def _replace_value(self, value: ValueScan | None) -> None:
        self._earlier_changes = self.changes()
        self.value = value

    def _position_of(self, pos: i64) -> i64:
        return openings.position_of(self._window, pos, self._window.floor == self._around.value_end)

    def _release_marks(self, listener: Listener) -> None:
        marks = self._fence.held_marks
        if marks:
            self._fence.held_marks = ""
            self._around.prose.add(marks, 0, len(marks))
            if self.wants_text:
                listener.prose(marks)

    def _prose(self, start: i64, end: i64, listener: Listener) -> None:
        if end > start:
            self._around.prose.add(self._window.text, start, end)
            if self.wants_text:
                listener.prose(self._window.text[start:end])


def _words_end(text: str, pos: i64, stop: i64) -> i64:
    """As `words_end`, for a short way and not past `stop`."""
    return pos + words_end(text[pos : min(stop, pos + LOOKAHEAD)], 0)


def _may_matter(c: i64) -> bool:
    """Whether a character of prose calls for a decision."""
    is_bracket = c == OPEN_PAREN or is_opener(narrow(c))
    return is_bracket or markers.may_start_marker(c) or fences.may_start_fence(c)
