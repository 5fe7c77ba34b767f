"""Reads one JSON value, tolerantly, from chunks: a state machine over the stack of a `Tree`.

`read` goes as far as it can, and returns the position that it reached. It stops short of the
end of the window when the value is whole, or when a decision needs more text. Text that cannot
be read in exactly one way raises a `Fault`. Tokens that JSON lacks are left to the `Mender`.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from streamparse._json import bare_values, numbers
from streamparse._json.chars import (
    APOSTROPHE,
    BACKSLASH,
    CLOSE_BRACE,
    CLOSE_BRACKET,
    COLON,
    COMMA,
    CR,
    DOT,
    LF,
    MINUS,
    NINE,
    OPEN_BRACE,
    OPEN_BRACKET,
    PLUS,
    QUOTE,
    SPACE,
    TAB,
    ZERO,
    is_quote,
)
from streamparse._json.frames import NOTED_ITEMS
from streamparse._json.guide import Guide
from streamparse._json.keys import plain_key
from streamparse._json.lookahead import literal_at, set_mark
from streamparse._json.members import check_members
from streamparse._json.mender import Mender
from streamparse._json.quotes import surely_ends, unclosed_key_end
from streamparse._json.runs import plain_end, spaces_end
from streamparse._json.strings import StringReader
from streamparse._json.tree import A_COLON, A_COMMA, A_KEY, A_VALUE, NOTHING, Tree
from streamparse._json.window import Window
from streamparse.finish import STOP
from streamparse.options import Options

_SHORT_KEY: Final = 24


@final
class Reader:
    """For one candidate, which is UNFENCED, FENCED or IN_CODE, as `fence` tells."""

    def __init__(self, window: Window, options: Options, fence: i64, guide: Guide | None) -> None:
        self._guide = guide
        self.tree = Tree(window, options)
        self.strings = StringReader(window, self.tree)
        self.mender: Mender | None = None  # valid JSON needs none
        self._window = window
        self._fence = fence
        self._most_digits: i64 = options.limits.digits
        self._number: numbers.NumberText | None = None
        self._unfinished = False  # a string, number or comment is under way

    def read(self, pos: i64, stop: i64) -> i64:
        text = self._window.text
        tree = self.tree
        while pos < stop:
            if self._unfinished:
                pos = self._resume(pos, stop)
                if self._unfinished or tree.expected == NOTHING:
                    break
                continue
            c: i64 = ord(text[pos])
            if c == SPACE:
                pos += 1
                continue
            expected = tree.expected
            if c == COMMA and expected == A_COMMA:
                tree.expect_member()
                pos += 1
            elif c == LF:
                self._window.note_break(pos)
                pos = spaces_end(text, pos + 1, stop)
            else:
                start = pos
                if c == APOSTROPHE and expected <= A_KEY:
                    pos = self._read_single_quote(text, pos, stop)
                elif c == QUOTE and expected == A_KEY:
                    pos = self._read_key(c, text, pos, stop)
                elif c == QUOTE and expected == A_VALUE:
                    pos = self._read_string(c, text, pos, stop)
                elif expected == A_VALUE and (ZERO <= c <= NINE or c == MINUS):
                    pos = self._read_number(text, pos)
                elif (c == CLOSE_BRACE or c == CLOSE_BRACKET) and tree.is_closed_by(c):
                    if tree.top.count > 1 and tree.may_repair:
                        check_members(tree.top, pos)
                    pos += 1
                    tree.close(pos)
                elif expected == A_VALUE and (c == OPEN_BRACE or c == OPEN_BRACKET):
                    pos = (
                        self._open_python(pos)
                        if c == OPEN_BRACE and self.strings.may_be_python
                        else tree.open(c, pos)
                    )
                else:
                    pos = self._read_rarer_token(c, text, pos, stop)
                is_waiting = pos == start and tree.expected == expected and not self._unfinished
                if is_waiting or tree.expected == NOTHING:
                    break
        return pos

    def end_of_text(self, pos: i64) -> None:
        """Complete the value if the model showed that it had finished; else it is cut off."""
        finished = self._window.finish_reason == STOP
        self.strings.release_comma()
        number = self._number
        if number is not None and (finished or self.tree.depth == 0) and not number.may_be_cut():
            self._add_number(number, pos)
        if self.tree.expected != NOTHING:
            self._need_mender().supply_closers(pos, finished and not self._unfinished)

    def rests_on_guess(self) -> bool:
        """Whether members have followed a bracket of the wrong kind."""
        return self.mender is not None and self.mender.rests_on_guess()

    def may_end_early(self) -> bool:
        """Whether the last bracket may really be inside a string."""
        repairs = self.tree.repairs
        return len(repairs) > 0 and any(r.code in ("inner_quote", "wrong_bracket") for r in repairs)

    def _read_rarer_token(self, c: i64, text: str, pos: i64, stop: i64) -> i64:
        """To wait for more text, returns `pos` and changes nothing."""
        tree = self.tree
        expected = tree.expected
        if expected <= A_KEY and is_quote(c):
            tree.mend("curly_quotes", pos, expected == A_VALUE)
            return self._begin_string(c, pos, pos + 1)
        if c == TAB or c == CR:
            return pos + 1
        if c == COLON and expected == A_COLON:
            tree.expected = A_VALUE
            return pos + 1
        window = self._window
        window.look_from(pos)
        if c == BACKSLASH and expected <= A_KEY and window.at(pos + 1) == QUOTE:
            tree.mend("over_escaped", pos, expected == A_VALUE)
            self._begin_string(QUOTE, pos + 1, pos + 2)
            self.strings.is_escaped = True
            return pos + 2
        if expected == A_VALUE:
            if c == PLUS or c == DOT:
                return self._read_number(text, pos)
            literal = literal_at(window, pos)
            if window.starved:
                return pos
            if literal:
                return bare_values.add_literal(tree, literal, pos)
        mender = self._need_mender()
        pos = mender.read(c, pos)
        self._unfinished = mender.comment is not None
        return pos

    def _need_mender(self) -> Mender:
        if self.mender is None:
            self.mender = Mender(self._window, self.tree, self._fence, self._guide)
        return self.mender

    def _resume(self, pos: i64, stop: i64) -> i64:
        strings = self.strings
        if strings.is_open:
            pos = strings.read(pos, stop)
            if not strings.is_open:
                self._unfinished = False
                if strings.is_key:
                    self.tree.name(strings.take())
                else:
                    self.tree.settle(strings.take(), pos)
                    if strings.lost_comma:
                        self.tree.expect_member()
        elif self._number is not None:
            pos = self._number.collect(self._window.text, pos, stop)
            if pos < stop:
                self._add_number(self._number, pos)
        elif self.mender is not None:
            pos = self.mender.read_comment(pos, stop)
            self._unfinished = self.mender.comment is not None
        return pos

    # The usual key or string is all in view, with nothing in it to decide.

    def _read_key(self, quote: i64, text: str, pos: i64, stop: i64) -> i64:
        key, end = plain_key(text, pos + 1, stop, quote)
        if end + 1 < stop:
            if key and ord(text[end + 1]) == COLON:
                self.tree.name(key)
                self.tree.expected = A_VALUE
                return end + 2
        elif quote == QUOTE and end - pos < _SHORT_KEY and self._window.goes_on_after(stop):
            return pos  # nothing shows of a key until it is whole, and one piece costs less
        if quote == QUOTE:
            self._window.look_from(pos)
            mended = self._need_mender().read_key_start(pos) if self._is_odd_key(pos) else pos
            if mended > pos or self._window.starved:
                return mended
        return self._begin_string(quote, pos, end)

    def _is_odd_key(self, pos: i64) -> bool:
        window = self._window
        return window.at(pos + 1) == OPEN_BRACE or unclosed_key_end(window, pos) > pos

    def _read_string(self, quote: i64, text: str, pos: i64, stop: i64) -> i64:
        end = plain_end(text, pos + 1, stop, quote)
        if end + 1 < stop and ord(text[end]) == quote:
            following: i64 = ord(text[end + 1])
            if surely_ends(following):
                tree = self.tree
                tree.add(text[pos + 1 : end], end + 1)
                if following != COMMA or tree.depth == 0:
                    return end + 1
                tree.expect_member()
                return end + 2
        return self._begin_string(quote, pos, end)

    def _begin_string(self, quote: i64, pos: i64, plain_stop: i64) -> i64:
        self._unfinished = True
        return self.strings.begin(quote, self.tree.expected == A_KEY, pos + 1, plain_stop)

    def _read_single_quote(self, text: str, pos: i64, stop: i64) -> i64:
        is_key = self.tree.expected == A_KEY
        self.tree.mend("single_quotes", pos, not is_key)
        self.strings.may_be_python = True
        if is_key:
            return self._read_key(APOSTROPHE, text, pos, stop)
        return self._read_string(APOSTROPHE, text, pos, stop)

    def _open_python(self, pos: i64) -> i64:
        """For a brace, which may open a set."""
        tree = self.tree
        self._window.look_from(pos)
        mark = set_mark(self._window, pos)
        is_set = mark == COMMA
        if mark == CLOSE_BRACE and self._guide is not None:  # else, a key with no value
            is_set = self._guide.wants_list(tree.path(True))
        if self._window.starved:
            return pos
        if not is_set:
            return tree.open(OPEN_BRACE, pos)
        tree.mend("python_set", pos)
        tree.open(OPEN_BRACKET, pos)
        tree.top.is_set = True
        return pos + 1

    def _read_number(self, text: str, pos: i64) -> i64:
        window = self._window
        top = self.tree.top
        if window.base + pos == self.tree.member_end + 1 and 0 < top.count < NOTED_ITEMS:
            one: i64 = 1
            top.glued |= one << top.count
        end = numbers.read_usual(self.tree, text, pos, window.size, self._most_digits)
        if end > pos:
            return end
        if end == numbers.UNUSUAL and self._guide is not None:
            end = bare_values.read_code(window, self.tree, self._guide, pos)
            if end != numbers.UNUSUAL:
                return end
        if end == numbers.UNUSUAL or window.last:
            self._number = numbers.NumberText(self._most_digits)
            self._unfinished = True
        return pos

    def _add_number(self, number: numbers.NumberText, end: i64) -> None:
        self._number = None
        self._unfinished = False
        number.add_to(self.tree, end)
