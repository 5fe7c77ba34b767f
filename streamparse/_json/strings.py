"""Reads one string, resuming wherever the last chunk stopped."""

from __future__ import annotations

from typing import Final, final

import jiter
from mypy_extensions import i64

from streamparse._json import backslashes, quotes
from streamparse._json.backslashes import (
    BARE,
    CODES,
    COMMANDS,
    DROPPED,
    ESCAPE,
    NEEDLESS,
    PATH,
    SEEN,
    SLASHES,
    UNSURE,
)
from streamparse._json.chars import (
    APOSTROPHE,
    BACKSLASH,
    COLON,
    COMMA,
    END,
    LF,
    QUOTE,
    RIGHT_DOUBLE,
    SLASH,
    SMALL_N,
    SMALL_U,
    SPACE,
    is_control_escape,
    is_line_break,
    is_one_of,
    is_quote,
    straight_quote,
)
from streamparse._json.faults import MIXED_ESCAPES, Fault
from streamparse._json.growing import GrowingText
from streamparse._json.runs import plain_end
from streamparse._json.tree import Tree
from streamparse._json.window import Window
from streamparse.repairs import Repair

_CONTROLS: Final = {ord("t"): "\t", ord("r"): "\r", ord("b"): "\b", ord("f"): "\f"}
_SHORT: Final = 48  # characters; most strings end before that
_WORTH_BULK: Final = 100


@final
class StringReader:
    """Serves the strings of one candidate, in turn.

    A method that needs more text returns its position and changes nothing.
    """

    def __init__(self, window: Window, tree: Tree) -> None:
        self.is_open = False
        self.is_key = False
        self.is_ahead_of_tree = False
        self.is_curly = False
        self.is_escaped = False  # it opened with \", so all in it is escaped once too often
        self.may_be_python = False  # which puts double quotes around a string with an apostrophe
        self.lost_comma = False  # it ended with no quote, and took the comma after it along
        self.quote: i64 = QUOTE
        self._window = window
        self._tree = tree
        self._text = GrowingText()
        self._lines: list[str] | None = None  # before the run that is being read
        self._strays: Repair | None = None
        self._bares: Repair | None = None
        self._observed = False
        self._first_line: i64 = window.line_start
        self._shown: i64 = 0  # by its backslashes
        self._bulk_from: i64 = 0  # the offset from which to try decoding in bulk
        self._triple = False
        self._has_inner_quote = False
        self._in_quotation = False
        self._has_raw_break = False
        self._has_control_escape = False
        # Where members have lines of their own, a comma that ends a line may be outside the string.
        self._may_lose_quote = False
        self._holds_comma = False

    def begin(self, quote: i64, is_key: bool, start: i64, plain_stop: i64) -> i64:
        """Open a string that is known to be plain up to `plain_stop`, and return that."""
        self.is_open = True
        self.is_key = is_key
        self.is_curly = quote > APOSTROPHE
        self.quote = straight_quote(quote) if self.is_curly else quote
        self._shown = 0
        self._bulk_from = self._window.base + start + _SHORT
        self.is_escaped = self.lost_comma = self._triple = self._has_inner_quote = False
        self._in_quotation = self._has_raw_break = self._has_control_escape = False
        self._may_lose_quote = not is_key and self._window.line_start != self._first_line
        if not is_key:
            self.is_ahead_of_tree = True
            self._observed = self._tree.is_observed()
            self._tree.note_change()
        self._keep_run(start, plain_stop)
        return plain_stop

    def read(self, pos: i64, stop: i64) -> i64:
        """Read on from `pos`, until the string closes or more text is needed."""
        window = self._window
        text = window.text
        start = pos  # of the characters that stand for themselves, and are yet to be kept
        known_from = pos
        is_usual = self.quote == QUOTE and self._tree.may_repair
        is_usual = is_usual and not (self.is_escaped or self.is_curly)
        while pos < stop:
            is_usual = is_usual and not self._triple
            if self.is_curly:
                pos = self._curly_end(pos, stop)
            else:
                pos = plain_end(text, pos, stop, self.quote)
            if pos == stop:
                break
            c: i64 = ord(text[pos])
            is_among_commands = is_usual and self._shown & (COMMANDS | PATH) == COMMANDS
            if is_among_commands and c == BACKSLASH and pos + 1 < stop and self._count_stray(pos):
                pos += 1
                continue
            window.look_from(pos)
            verdict: i64 = UNSURE
            if is_usual and c == BACKSLASH and not self._may_begin_code(pos):
                verdict = backslashes.glance(window, pos, self._shown, known_from)
                if window.starved:
                    break
                if window.ran_out:
                    verdict = UNSURE
                elif verdict > ESCAPE:
                    pos = self._pass_backslash(pos, verdict)
                    continue
            elif is_usual and self._passes_mark(c, pos, start):
                pos += 1
                continue
            end = self._read_in_bulk(start, pos, stop) if verdict == ESCAPE else pos
            if end == pos and verdict == ESCAPE:
                c = ord(text[pos + 1])
                if c == SMALL_N or c == QUOTE or c == BACKSLASH:
                    start = self._end_run(start, pos, c)
                    pos += 2
                    continue
            if end == pos:
                self._keep_run(start, pos)
                end = self._read_mark(c, pos, verdict, known_from)
            if end == pos or not self.is_open:
                return end
            if end > pos + 2:
                known_from = end
            start = pos = end
        self._keep_run(start, pos)
        return pos

    def keep(self, piece: str) -> None:
        """Add characters to the string."""
        if self._may_lose_quote:
            if self._holds_comma:
                piece = "," + piece
            self._holds_comma = ord(piece[len(piece) - 1]) == COMMA
            if self._holds_comma:
                piece = piece[:-1]
                if not piece:
                    return
        self._text.add(piece)
        if not self.is_key:
            self.is_ahead_of_tree = True
            tree = self._tree
            if tree.repeat_depth == 0:
                tree.changes += 1
            if self._observed and tree.observer is not None:
                tree.observer.string_grew(tree, piece)

    def release_comma(self) -> None:
        """The string cannot be one that has lost its closing quote."""
        self._may_lose_quote = False
        if self._holds_comma:
            self._holds_comma = False
            self.keep(",")

    def show(self, is_for_snapshot: bool) -> None:
        """Put the string so far into the tree."""
        self.is_ahead_of_tree = False
        top = self._tree.top
        if not is_for_snapshot and self._text.is_about_to_grow():
            top.show("")  # with no other reference to it, the string is not copied
        top.show(self._text.so_far(is_for_snapshot))

    def take(self) -> str:
        """The string that has closed."""
        self.release_comma()
        self.is_ahead_of_tree = False
        return self._text.take()

    def ending(self) -> str:
        """The last characters of the string so far."""
        text = self._text.ending(quotes.LOOKBACK)
        return text + "," if self._holds_comma else text

    def _end_run(self, start: i64, end: i64, c: i64) -> i64:
        """For the commonest escapes, which make no piece. Returns where the next run starts."""
        self._shown |= SEEN
        if c != SMALL_N:
            self._keep_run(start, end)
            return end + 1
        if self._shown & BARE == 0:
            self.keep(self._window.text[start:end] + "\n")
            return end + 2
        if self._lines is None:  # bulk decoding is out, so there may be many
            self._lines = []
        self._lines.append(self._window.text[start:end])
        return end + 2

    def _keep_run(self, start: i64, end: i64) -> None:
        lines = self._lines
        if lines is not None:
            self._lines = None
            lines.append(self._window.text[start:end])
            self.keep("\n".join(lines))
        elif end > start:
            self.keep(self._window.text[start:end])

    def _curly_end(self, pos: i64, stop: i64) -> i64:
        # Models mix curly and straight quotes, so any of the family may end the string.
        while pos < stop:
            c: i64 = ord(self._window.text[pos])
            if c == BACKSLASH or c < SPACE or straight_quote(c) == self.quote:
                break
            pos += 1
        return pos

    def _passes_mark(self, c: i64, pos: i64, start: i64) -> bool:
        """Take a line break or a quote that is plainly a part of the run which began at `start`."""
        window = self._window
        if self.is_key:
            return False
        if c == LF:
            if is_quote(window.at(window.skip_spaces(pos))) or window.ran_out:
                return False
            if self._has_raw_break:
                self._pass_control(c, pos)
            return self._has_raw_break
        if c != QUOTE or pos == start:
            return False
        previous: i64 = ord(window.text[pos - 1])
        role = quotes.plain_role(window, pos, previous, self._in_quotation, self._tree.top.closer)
        if role == quotes.DOUBT or window.ran_out:
            return False
        self._pass_quote(pos, role)
        return True

    def _read_mark(self, c: i64, pos: i64, verdict: i64, known_from: i64) -> i64:
        self._window.look_from(pos)
        if verdict == ESCAPE:
            return self._read_escape(ord(self._window.text[pos + 1]), pos)
        if c == BACKSLASH:
            if self.is_escaped:
                return self._read_escaped_twice(pos)
            return self._read_backslash(pos, known_from)
        if c < SPACE:
            return self._read_control(c, pos)
        if c == RIGHT_DOUBLE and not self.is_curly:
            return self._read_curly_closer(pos)
        return self._read_triple_quote(pos) if self._triple else self._read_quote(pos)

    # Line breaks and other control characters

    def _read_control(self, c: i64, pos: i64) -> i64:
        tree = self._tree
        if is_line_break(c) and self.is_key:
            self.is_open = False  # so that the lines after it are not passed over as a string
            raise Fault(pos, quotes.UNENDED_KEY)
        if is_line_break(c) and self._may_lose_quote and not (self._triple or self._in_quotation):
            is_over = quotes.lacks_closing_quote(
                self._window, pos, tree, self._holds_comma, not self._has_raw_break
            )
            if self._window.starved:
                return pos
            if is_over and quotes.may_be_whole(self._text.ending(quotes.LOOKBACK)):
                if quotes.ends_with_stand_in(self._text.ending(quotes.LOOKBACK)):
                    raise Fault(pos, quotes.STAND_IN)
                tree.mend("missing_quote", pos)
                self.lost_comma = self._holds_comma
                self.is_open = self._holds_comma = False
                return pos
        end = self._pass_control(c, pos)
        self.keep(chr(c))
        return end

    def _pass_control(self, c: i64, pos: i64) -> i64:
        self._tree.mend("raw_control", pos, not self.is_key)
        self._has_raw_break = self._has_raw_break or is_line_break(c)
        if c == LF:
            self._window.note_break(pos)
        return pos + 1

    # Quotes

    def _read_quote(self, pos: i64) -> i64:
        window = self._window
        tree = self._tree
        following = window.at(pos + 1)
        if window.starved:
            return pos
        if not self._has_inner_quote:
            if quotes.surely_ends(following) or (following == COLON and self.is_key):
                self.is_open = False
                return pos + 1
            if following == self.quote and not self.is_curly and not self.ending():
                tree.mend("triple_quotes", pos, not self.is_key)
                self._triple = True
                return pos + 2
        before = self.ending()
        if not (self._has_inner_quote or self.is_key):
            end = quotes.joint_end(window, pos, before)
            if window.starved:
                return pos
            if end > pos:
                tree.mend("joined_strings", pos)
                window.note_breaks(pos, end)
                return end
        role = quotes.role_of_quote(
            window, pos, before, self._in_quotation, self._has_inner_quote, tree.top.closer
        )
        if role == quotes.DOUBT or (role != quotes.ENDS and self.is_key and self.quote == QUOTE):
            reason = quotes.why_in_doubt(window, pos, self.is_key)
            if not window.starved:
                raise Fault(pos, reason)
        if window.starved:
            return pos
        if role == quotes.ENDS:
            self.is_open = False
            return pos + 1
        self._pass_quote(pos, role)
        self.keep(window.text[pos])
        return pos + 1

    def _read_curly_closer(self, pos: i64) -> i64:
        is_plain = self._shown == 0 and self.quote == QUOTE and not self._triple
        if is_plain and self._tree.may_repair and quotes.is_joint(self._window, pos, self.ending()):
            raise Fault(pos, quotes.STAND_IN)
        if self._window.starved:
            return pos
        self.keep("”")
        return pos + 1

    def _pass_quote(self, pos: i64, role: i64) -> None:
        if not self.is_curly:
            self._tree.mend("inner_quote", pos, not self.is_key)
        self._has_inner_quote = True
        if role != quotes.MARK:
            self._in_quotation = role == quotes.OPENS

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

    def _read_backslash(self, pos: i64, known_from: i64) -> i64:
        window = self._window
        c = window.at(pos + 1)
        if c == END:
            return pos
        verdict: i64 = ESCAPE
        is_json = c == BACKSLASH or c == SLASH or is_control_escape(c)
        if c != self.quote and (self._tree.may_repair or not is_json):
            verdict = backslashes.glance(window, pos, self._shown, known_from)
        if verdict == UNSURE and not window.starved:
            verdict = backslashes.weigh(
                window, pos, self._shown, self.ending(), self.is_key, self._tree.nearest_key()
            )
        is_code = verdict & PATH == 0 and self._may_begin_code(pos)
        if is_code and backslashes.hex_unit(window, pos + 2, 2) >= 0 and not window.starved:
            raise Fault(pos, MIXED_ESCAPES)
        if window.starved:
            return pos
        if verdict == ESCAPE:
            return self._read_escape(c, pos)
        if verdict == NEEDLESS:
            self._tree.mend("invalid_escape", pos, not self.is_key)
            self._shown |= SEEN | DROPPED
            self.keep(chr(c))
            return pos + 2
        end = self._pass_backslash(pos, verdict)
        self._keep_run(pos, end)
        return end

    def _may_begin_code(self, pos: i64) -> bool:
        """Python's own codes, such as `\\xe9`, are not read."""
        if not (self.may_be_python or self.quote == APOSTROPHE):
            return False
        c = self._window.at(pos + 1)
        return c == ord("x") or c == ord("U")

    def _count_stray(self, pos: i64) -> bool:
        """Take the commonest backslash of a formula, which begins no escape, at the least cost."""
        log = self._strays
        if log is None or self.may_be_python:
            return False
        if not backslashes.is_stray(ord(self._window.text[pos + 1])):
            return False
        log.count += 1
        return True

    def _pass_backslash(self, pos: i64, verdict: i64) -> i64:
        """Log a backslash that stands for itself, and return the end of what it shields."""
        c: i64 = ord(self._window.text[pos + 1])
        is_escape = c == BACKSLASH or c == SLASH or is_control_escape(c)
        log = self._bares if is_escape else self._strays
        if log is not None:
            log.count += 1
        elif is_escape:
            self._bares = self._log("bare_backslash", pos)
        else:
            self._strays = self._log("invalid_escape", pos)
        self._shown = self._shown & ~PATH | SEEN | verdict
        return pos + 2 if c == BACKSLASH else pos + 1

    def _log(self, code: str, pos: i64) -> Repair | None:
        """Log a repair, and return its record if more can simply be counted there."""
        tree = self._tree
        tree.mend(code, pos, not self.is_key)
        return tree.repairs[-1] if tree.observer is None and tree.repairs[-1].code == code else None

    def _read_escape(self, c: i64, pos: i64) -> i64:
        if c == SMALL_U:
            return self._read_unicode_escape(pos)
        self._shown |= SEEN | SLASHES if c == SLASH else SEEN
        if is_control_escape(c):
            self._shown &= ~PATH
            self._has_control_escape = True
            self.keep("\n" if c == SMALL_N else _CONTROLS[c])
        else:
            self.keep(chr(c))
        return pos + 2

    def _read_unicode_escape(self, pos: i64) -> i64:
        window = self._window
        unit = backslashes.hex_unit(window, pos + 2)
        end = pos + 6
        if 0xD800 <= unit <= 0xDBFF:
            low_start = end + 1 if self.is_escaped and window.spells(end, "\\\\") else end
            if window.spells(low_start, "\\u"):
                low = backslashes.hex_unit(window, low_start + 2)
                if 0xDC00 <= low <= 0xDFFF:
                    unit = 0x10000 + ((unit - 0xD800) << 10) + (low - 0xDC00)
                    end = low_start + 6
        if window.ran_out:
            return pos
        self._shown |= SEEN | CODES
        self.keep(chr(unit))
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
        end = self._read_backslash(pos + 1, pos + 1)
        return pos if end == pos + 1 else end

    def _read_in_bulk(self, start: i64, first: i64, stop: i64) -> i64:
        """Have a library decode the run at `start` and the plainly valid JSON from `first` on.

        Returns how far that went, or `first` where it would not pay.
        """
        window = self._window
        if stop - first < _WORTH_BULK or window.base + first < self._bulk_from:
            return first
        if self._shown & BARE or self._has_raw_break or self._has_inner_quote:
            return first
        end, shown = backslashes.escapes_end(window, first, stop, self._shown)
        self._bulk_from = window.base + end
        if end - start < _WORTH_BULK or end == first:
            return first
        if start < first and ord(window.text[start]) in (QUOTE, BACKSLASH):
            start -= 1  # the run began with an escaped character
        try:
            decoded: str = jiter.from_json(f'"{window.text[start:end]}"'.encode(), cache_mode=False)
        except ValueError:  # a raw control character, a damaged code, or half of a pair
            return first
        self._shown = shown
        self.keep(decoded)
        return end
