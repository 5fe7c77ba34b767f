"""Reads one string, resuming wherever the last chunk stopped.

`_skim` takes all that is plain at a glance. At anything else it stops, and `_read_mark` asks
`quotes` or `backslashes` what that one character means.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from streamparse._json import backslashes, escapes, quotes
from streamparse._json.backslashes import BARE, CODES, DROPPED, ESCAPE, NEEDLESS, PATH, SEEN, UNSURE
from streamparse._json.chars import (
    APOSTROPHE,
    BACKSLASH,
    COLON,
    END,
    LF,
    QUOTE,
    RIGHT_DOUBLE,
    SLASH,
    SMALL_U,
    SPACE,
    UNDERSCORE,
    is_control_escape,
    is_line_break,
    is_one_of,
    is_quote,
    straight_quote,
)
from streamparse._json.faults import MIXED_ESCAPES, Fault
from streamparse._json.open_string import LOOKBACK, OpenString
from streamparse._json.runs import plain_end, spaces_end
from streamparse._json.tree import Tree
from streamparse._json.window import Window

_SHORT: Final = 48  # characters; most strings end before that
_WORTH_BULK: Final = 100


@final
class StringReader(OpenString):
    """A method that needs more text returns its position and changes nothing."""

    def __init__(self, window: Window, tree: Tree) -> None:
        super().__init__(tree)
        self.quote: i64 = QUOTE
        self.is_escaped = False  # it opened with \", so all in it is escaped once too often
        self.may_be_python = False  # the value has single quotes
        self.lost_comma = False  # it ended with no quote, and took the comma after it along
        self._window = window
        self._first_line: i64 = window.line_start
        self._shown: i64 = 0  # by its backslashes
        self._bulk_from: i64 = 0  # the offset from which to try decoding in bulk
        self._is_markdown = False  # a key has had its underscore escaped
        self._is_curly = False
        self._is_triple = False
        self._has_inner_quote = False
        self._in_quotation = False
        self._has_raw_break = False
        self._has_control_escape = False

    def begin(self, quote: i64, is_key: bool, start: i64, plain_stop: i64) -> i64:
        """Open a string that is known to be plain up to `plain_stop`, and return that."""
        self._open(is_key, self._window.line_start != self._first_line)
        self._is_curly = quote > APOSTROPHE
        self.quote = straight_quote(quote)
        self._shown = 0
        self._bulk_from = self._window.base + start + _SHORT
        self.is_escaped = self.lost_comma = self._is_triple = self._has_inner_quote = False
        self._in_quotation = self._has_raw_break = self._has_control_escape = False
        self._keep_run(start, plain_stop)
        return plain_stop

    def absorbs(self, chunk: str) -> bool:
        """Take a chunk that only continues the open string, as most do; false for any other."""
        size: i64 = len(chunk)
        if self._is_curly or size == 0 or plain_end(chunk, 0, size, self.quote) < size:
            return False
        self.keep(chunk)
        return True

    def read(self, pos: i64, stop: i64) -> i64:
        """Read on from `pos`, until the string closes or more text is needed."""
        window = self._window
        while self.is_open and pos < stop:
            window.look_from(pos)
            if self._is_curly or self._is_triple or self.is_escaped or not self._tree.may_repair:
                pos = self._read_plain(pos, stop)
            else:
                pos = self._skim(pos, stop)
            if pos >= stop or window.starved:
                break
            end = self._read_mark(pos, stop)
            if end == pos:
                break
            pos = end
        return pos

    def _keep_run(self, start: i64, end: i64) -> None:
        if end > start:
            self.keep(self._window.text[start:end])

    def _read_plain(self, start: i64, stop: i64) -> i64:
        text = self._window.text
        pos = start if self._is_curly else plain_end(text, start, stop, self.quote)
        # Models mix curly and straight quotes, so any of the family may end such a string.
        while self._is_curly and pos < stop:
            c: i64 = ord(text[pos])
            if c == BACKSLASH or c < SPACE or straight_quote(c) == self.quote:
                break
            pos += 1
        self._keep_run(start, pos)
        return pos

    def _skim(self, pos: i64, stop: i64) -> i64:
        window = self._window
        text = window.text
        start = pos  # of the characters that stand for themselves, and are yet to be kept
        while True:
            pos = plain_end(text, pos, stop, self.quote)
            if pos >= stop:
                break
            c: i64 = ord(text[pos])
            if c != BACKSLASH:
                if self.is_key or not self._skims_mark(c, pos, start):
                    break
                pos += 1
                continue
            if pos + 1 == stop:
                window.starved = window.goes_on_after(stop)
                break
            c = ord(text[pos + 1])
            if backslashes.is_stray_among_commands(c, self._shown) and not self.may_be_python:
                self._tree.mend("invalid_escape", pos, not self.is_key)
                pos += 1
                continue
            window.look_from(pos)
            verdict = self._glance(c, pos, start)
            if verdict == UNSURE or window.ran_out or (verdict != ESCAPE and self.may_be_python):
                break
            if verdict != ESCAPE:
                pos = self._pass_backslash(c, pos, verdict)
                continue
            if c == SMALL_U or self._may_bulk(pos, stop):
                break
            self._shown |= backslashes.shown_by_escape(c)
            if is_control_escape(c):
                self.keep(text[start:pos] + escapes.unescaped(c))
                start = pos + 2
            else:  # a quote or a backslash stands for itself
                self._keep_run(start, pos)
                start = pos + 1
            pos += 2
        self._keep_run(start, pos)
        return pos

    def _skims_mark(self, c: i64, pos: i64, start: i64) -> bool:
        """Take a line break or a quote that is plainly a part of the run which began at `start`."""
        window = self._window
        if c == LF and self._has_raw_break:
            following = spaces_end(window.text, pos + 1, window.size)
            if following == window.size:
                return False
            c = ord(window.text[following])
            if c == LF and following + 1 < window.size:
                c = ord(window.text[following + 1])
            if not SPACE < c < 128 or is_quote(c):  # the next line may be a member
                return False
            self._pass_control(LF, pos)
            return True
        if c != QUOTE or pos == start:
            return False
        window.look_from(pos)
        previous: i64 = ord(window.text[pos - 1])
        role = quotes.plain_role(window, pos, previous, self._in_quotation, self._tree.top.closer)
        if role == quotes.DOUBT or window.ran_out:
            window.look_from(pos)
            return False
        self._pass_quote(pos, role)
        return True

    def _read_mark(self, pos: i64, stop: i64) -> i64:
        window = self._window
        window.look_from(pos)
        c: i64 = ord(window.text[pos])
        if c == BACKSLASH:
            return (
                self._read_escaped_twice(pos)
                if self.is_escaped
                else self._read_backslash(pos, stop)
            )
        if c < SPACE:
            return self._read_control(c, pos)
        if c == RIGHT_DOUBLE and not self._is_curly:
            return self._read_curly_closer(pos)
        return self._read_triple_quote(pos) if self._is_triple else self._read_quote(pos)

    # Line breaks and other control characters

    def _read_control(self, c: i64, pos: i64) -> i64:
        if is_line_break(c) and self.is_key:
            self.is_open = False  # so that the lines after it are not passed over as a string
            raise Fault(pos, quotes.UNENDED_KEY)
        may_end = self._may_lose_quote and not (self._is_triple or self._in_quotation)
        if may_end and is_line_break(c):
            is_over = quotes.lacks_closing_quote(
                self._window, pos, self._tree, self._holds_comma, not self._has_raw_break
            )
            if self._window.starved:
                return pos
            if is_over and quotes.is_whole(self._text.ending(LOOKBACK), pos):
                self._tree.mend("missing_quote", pos)
                self.lost_comma = self._holds_comma
                self.is_open = self._holds_comma = False
                return pos
        self._pass_control(c, pos)
        self.keep(chr(c))
        return pos + 1

    def _pass_control(self, c: i64, pos: i64) -> None:
        self._tree.mend("raw_control", pos, not self.is_key)
        self._has_raw_break = self._has_raw_break or is_line_break(c)
        if c == LF:
            self._window.note_break(pos)

    # Quotes

    def _read_quote(self, pos: i64) -> i64:
        window = self._window
        tree = self._tree
        following = window.at(pos + 1)
        if window.starved:
            return pos
        is_first = not self._has_inner_quote
        if is_first and (quotes.surely_ends(following) or (following == COLON and self.is_key)):
            self.is_open = False
            return pos + 1
        before = self.ending()
        if is_first and following == self.quote and not (self._is_curly or before):
            tree.mend("triple_quotes", pos, not self.is_key)
            self._is_triple = True
            return pos + 2
        end = quotes.joint_end(window, pos, before) if is_first and not self.is_key else pos
        if window.starved:
            return pos
        if end > pos:
            tree.mend("joined_strings", pos)
            window.note_breaks(pos, end)
            return end
        closer = tree.top.closer
        role = quotes.role_of_quote(window, pos, before, self._in_quotation, not is_first, closer)
        if role == quotes.DOUBT or (role != quotes.ENDS and self.is_key and self.quote == QUOTE):
            reason = quotes.why_in_doubt(window, pos, self.is_key)
            if not window.starved:
                raise Fault(pos, reason)
        if window.starved:
            return pos
        if role == quotes.ENDS:
            self.is_open = False
        else:
            self._pass_quote(pos, role)
            self.keep(window.text[pos])
        return pos + 1

    def _pass_quote(self, pos: i64, role: i64) -> None:
        if not self._is_curly:
            self._tree.mend("inner_quote", pos, not self.is_key)
        self._has_inner_quote = True
        if role != quotes.MARK:
            self._in_quotation = role == quotes.OPENS

    def _read_curly_closer(self, pos: i64) -> i64:
        is_plain = self._shown == 0 and not self._is_triple and self._tree.may_repair
        if is_plain and quotes.leads_to_next_string(self._window, pos, self.ending()):
            raise Fault(pos, quotes.WRONG_CLOSING_QUOTE)
        if self._window.starved:
            return pos
        self.keep("”")
        return pos + 1

    def _read_triple_quote(self, pos: i64) -> i64:
        run = self._window.skip_run(pos, self.quote) - pos
        if self._window.starved:
            return pos
        if run != 3:
            self.keep(self._window.text[pos])
            return pos + 1
        if self._has_raw_break and self._has_control_escape:  # which may be the code's own
            raise Fault(pos, MIXED_ESCAPES)
        self.is_open = False
        return pos + 3

    # Backslashes

    def _glance(self, c: i64, pos: i64, start: i64) -> i64:
        """For the backslash before `c`. The text from `start` to it is yet to be kept."""
        if c == self.quote:
            return ESCAPE
        if pos > start:
            return backslashes.glance(
                self._window, pos, self._shown, ord(self._window.text[pos - 1])
            )
        return backslashes.glance(self._window, pos, self._shown, self._text.last())

    def _read_backslash(self, pos: i64, stop: i64) -> i64:
        window = self._window
        c = window.at(pos + 1)
        if c == END:
            return pos
        verdict: i64 = ESCAPE
        if self._tree.may_repair or not _is_escape(c):
            verdict = self._glance(c, pos, pos)
        is_markdown = c == UNDERSCORE and self._is_markdown and self._shown & BARE == 0
        if is_markdown and "$" not in self.ending():
            verdict = NEEDLESS
        if verdict == UNSURE and not window.starved:
            key = None if self.is_key else self._tree.nearest_key()
            verdict = backslashes.weigh(window, pos, self._shown, self.ending(), key)
        # Python's own codes, such as \xe9, are not read.
        if self.may_be_python and is_one_of(c, "xU"):
            code = escapes.hex_unit(window, pos + 2, 2)
            is_folder = verdict & PATH != 0 and code >= SPACE  # as x64 is
            if code >= 0 and not is_folder and not window.starved:
                raise Fault(pos, MIXED_ESCAPES)
        if window.starved:
            return pos
        if verdict == ESCAPE:
            end = self._read_in_bulk(pos, stop) if self._may_bulk(pos, stop) else pos
            return end if end > pos else self._read_escape(c, pos)
        if verdict == NEEDLESS:
            self._tree.mend("invalid_escape", pos, not self.is_key)
            self._shown |= SEEN | DROPPED
            self._is_markdown = self._is_markdown or (c == UNDERSCORE and self.is_key)
            self.keep(chr(c))
            return pos + 2
        end = self._pass_backslash(c, pos, verdict)
        self._keep_run(pos, end)
        return end

    def _pass_backslash(self, c: i64, pos: i64, verdict: i64) -> i64:
        """Log a backslash that stands for itself, and return the end of what it shields."""
        code = "bare_backslash" if _is_escape(c) else "invalid_escape"
        self._tree.mend(code, pos, not self.is_key)
        self._shown = self._shown & ~PATH | SEEN | verdict
        return pos + 2 if c == BACKSLASH else pos + 1

    def _read_escape(self, c: i64, pos: i64) -> i64:
        self._window.look_from(pos)
        end = pos + 2
        if c == SMALL_U:
            unit, end = escapes.code_point(self._window, pos, self.is_escaped)
            if self._window.ran_out:
                return pos
            self.keep(chr(unit))
        else:
            self.keep(escapes.unescaped(c))
        self._shown |= backslashes.shown_by_escape(c)
        if is_control_escape(c):
            self._shown &= ~PATH
            self._has_control_escape = True
        return end

    def _read_escaped_twice(self, pos: i64) -> i64:
        window = self._window
        c = window.at(pos + 1)
        if c == QUOTE:
            self.is_open = False
            return pos + 2
        if c != BACKSLASH:
            return self._read_backslash(pos, pos)
        if window.at(pos + 2) == BACKSLASH and is_one_of(window.at(pos + 3), '"\\'):
            self.keep(window.text[pos + 3])
            return pos + 4
        if window.starved:
            return pos
        end = self._read_backslash(pos + 1, pos)
        return pos if end == pos + 1 else end

    def _may_bulk(self, pos: i64, stop: i64) -> bool:
        if stop - pos < _WORTH_BULK or self._shown & BARE or self._has_raw_break:
            return False
        is_odd = self._is_curly or self._is_triple or self._has_inner_quote
        return self._window.base + pos >= self._bulk_from and not is_odd

    def _read_in_bulk(self, start: i64, stop: i64) -> i64:
        """Have a library decode the plainly valid JSON at `start`. Returns how far that went."""
        window = self._window
        end, shown = backslashes.escapes_end(window, start, stop, self._shown, self.quote)
        self._bulk_from = window.base + end
        if end - start < _WORTH_BULK or (self.quote != QUOTE and shown & CODES):
            return start
        run = window.text[start:end]
        decoded = (
            escapes.decode_run(run) if self.quote == QUOTE else escapes.decode_single_quoted(run)
        )
        if not decoded:
            return start
        self._shown = shown
        self.keep(decoded)
        return end


def _is_escape(c: i64) -> bool:
    return c == BACKSLASH or c == SLASH or is_control_escape(c)
