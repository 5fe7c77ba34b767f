"""Reads one string, resuming wherever the last chunk stopped."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from streamparse.syntax import escapes, quotes
from streamparse.syntax.chars import (
    APOSTROPHE,
    BACKSLASH,
    COLON,
    COMMA,
    END,
    QUOTE,
    SLASH,
    SPACE,
    is_closer,
    is_digit,
    is_line_break,
    straight_quote,
)
from streamparse.syntax.faults import Fault
from streamparse.syntax.tree import Tree
from streamparse.syntax.window import Window

_DOUBTFUL_QUOTE: Final = (
    'this quote may or may not end the string; write a quote in a string as \\"'
)
_CONTROLS: Final = {ord("n"): "\n", ord("t"): "\t", ord("r"): "\r", ord("b"): "\b", ord("f"): "\f"}
_UNICODE_ESCAPE: Final = 117  # u


def plain_end(text: str, pos: i64, stop: i64, quote: i64) -> i64:
    """Where the run of characters that stand for themselves ends."""
    while pos < stop:
        c: i64 = ord(text[pos])
        if c == quote or c == BACKSLASH or c < SPACE:
            break
        pos += 1
    return pos


def surely_ends(c: i64) -> bool:
    """Whether `c`, right after a string's first unescaped quote, shows that the string is over."""
    return c == COMMA or c == COLON or is_line_break(c) or is_closer(c)


@final
class StringReader:
    """Serves the strings of one candidate, in turn."""

    def __init__(self, window: Window, tree: Tree) -> None:
        self.is_open = False
        self.is_key = False
        self.quote: i64 = QUOTE
        self._window = window
        self._tree = tree
        self._settled = ""
        self._pieces: list[str] = []
        self._observed = False
        self._curly = False
        self._triple = False
        self._has_inner_quote = False
        self._in_quotation = False
        self._has_risky_escape = False
        self._has_bare_backslash = False
        self._has_raw_control = False
        self._saw_bare_backslash = False
        self._escaped_strings: list[str] | None = None

    def begin(self, quote: i64, is_key: bool) -> None:
        self.is_open = True
        self.is_key = is_key
        self.quote = straight_quote(quote)
        self._curly = quote != self.quote
        self._triple = self._has_inner_quote = self._in_quotation = False
        self._has_risky_escape = self._has_bare_backslash = self._has_raw_control = False
        self._observed = not is_key and self._tree.is_observed()
        if not is_key:
            self._tree.note_change()

    def read(self, pos: i64, stop: i64) -> i64:
        """Read on from `pos`, until the string closes or more text is needed."""
        text = self._window.text
        while pos < stop and self.is_open:
            end = (
                self._curly_end(pos, stop)
                if self._curly
                else plain_end(text, pos, stop, self.quote)
            )
            if end > pos:
                self._keep(text[pos:end])
            if end == stop:
                return end
            c: i64 = ord(text[end])
            self._window.look_from(end)
            if c == BACKSLASH:
                pos = self._read_escape(end)
            elif c < SPACE:
                self._tree.mend("raw_control", end, not self.is_key)
                self._has_raw_control = True
                self._keep(text[end])
                pos = end + 1
            else:
                pos = self._read_triple_quote(end) if self._triple else self._read_quote(end)
            if pos == end:
                break
        return pos

    def _keep(self, piece: str) -> None:
        self._pieces.append(piece)
        if not self.is_key:
            self._tree.note_change()
            if self._observed and self._tree.observer is not None:
                self._tree.observer.string_grew(self._tree, piece)

    def show(self) -> None:
        """Put the string so far into the tree."""
        top = self._tree.top
        if top.shown:
            if not self._pieces:
                return
            top.show("")  # with no other reference, the string grows in place, without a copy
        top.show(self._join())

    def take(self, pos: i64) -> str:
        """The string that has closed at `pos`."""
        text = self._join()
        self._settled = ""
        if self._has_risky_escape:
            self._check_backslashes(text, pos)
        return text

    def check_repaired_candidate(self, pos: i64) -> None:
        """Refuse escapes that are in doubt, now that the text is known not to be valid JSON."""
        for text in self._escaped_strings or ():
            near = self._saw_bare_backslash and escapes.is_suspect_near_bare_backslash(text)
            if near or escapes.is_suspect_alone(text):
                raise Fault(pos, escapes.MIXED_ESCAPES)

    def _check_backslashes(self, text: str, pos: i64) -> None:
        if not self.is_key:
            self._tree.top.show(text)  # what was read is kept, whatever follows
        if (
            (self._has_bare_backslash and escapes.is_suspect_beside_bare_word(text))
            or (self._saw_bare_backslash and escapes.is_suspect_near_bare_backslash(text))
            # In code between triple quotes, "\n" may be the code's own escape.
            or (self._triple and self._has_raw_control)
        ):
            raise Fault(pos, escapes.MIXED_ESCAPES)
        if self._escaped_strings is None:
            self._escaped_strings = []
        self._escaped_strings.append(text)

    def _join(self) -> str:
        pieces = self._pieces
        text = self._settled
        if pieces:
            self._settled = ""
            text += pieces.pop() if len(pieces) == 1 else "".join(pieces)
            self._settled = text
            if pieces:
                pieces.clear()
        return text

    def _ending(self) -> str:
        """The last two characters so far."""
        return (self._settled[-2:] + "".join([piece[-2:] for piece in self._pieces[-2:]]))[-2:]

    def _curly_end(self, pos: i64, stop: i64) -> i64:
        # Models mix curly and straight quotes, so any of the family may end the string.
        while pos < stop:
            c: i64 = ord(self._window.text[pos])
            if c == BACKSLASH or c < SPACE or straight_quote(c) == self.quote:
                break
            pos += 1
        return pos

    def _read_quote(self, pos: i64) -> i64:
        window = self._window
        following = window.at(pos + 1)
        if window.starved:
            return pos
        if not self._has_inner_quote:
            if surely_ends(following):
                self.is_open = False
                return pos + 1
            if following == self.quote and not (self._curly or self._settled or self._pieces):
                self._tree.mend("triple_quotes", pos, not self.is_key)
                self._triple = True
                return pos + 2
        closer = self._tree.top.closer
        role = quotes.role_of_quote(window, pos, self._ending(), self._in_quotation, closer)
        if window.starved:
            return pos
        if role == quotes.ENDS:
            self.is_open = False
            return pos + 1
        if role == quotes.DOUBT or (self.is_key and self.quote == QUOTE):
            raise Fault(pos, _DOUBTFUL_QUOTE)
        if not self._curly:
            self._tree.mend("inner_quote", pos, not self.is_key)
        self._has_inner_quote = True
        if role != quotes.MARK:
            self._in_quotation = role == quotes.OPENS
        self._keep(window.text[pos])
        return pos + 1

    def _read_triple_quote(self, pos: i64) -> i64:
        run = self._window.skip_run(pos, self.quote) - pos
        if self._window.starved:
            return pos
        if run == 3:
            self.is_open = False
            return pos + 3
        self._keep(self._window.text[pos])
        return pos + 1

    def _read_escape(self, pos: i64) -> i64:
        c = self._window.at(pos + 1)
        if c == END:
            return pos
        if c == QUOTE:
            self._keep('"')
        elif c == BACKSLASH:
            if not (self._settled or self._pieces):
                self._has_risky_escape = True  # \\server\share would lose a backslash
            self._keep("\\")
        elif c == SLASH:
            self._keep("/")
        elif c == _UNICODE_ESCAPE:
            return self._read_unicode_escape(pos)
        elif c == APOSTROPHE:
            if self.quote == QUOTE:
                self._tree.mend("invalid_escape", pos, not self.is_key)
            self._keep("'")
        else:
            control = _CONTROLS.get(c)
            if control is None:
                return self._keep_backslash(pos)
            self._has_risky_escape = True
            self._keep(control)
        return pos + 2

    def _read_unicode_escape(self, pos: i64) -> i64:
        window = self._window
        unit = _hex_unit(window, pos + 2)
        end = pos + 6
        if 0xD800 <= unit <= 0xDBFF and window.spells(end, "\\u"):
            low = _hex_unit(window, end + 2)
            if 0xDC00 <= low <= 0xDFFF:
                unit = 0x10000 + ((unit - 0xD800) << 10) + (low - 0xDC00)
                end += 6
        if window.ran_out:
            return pos
        if unit < 0:
            return self._keep_backslash(pos)
        self._keep(chr(unit))
        return end

    def _keep_backslash(self, pos: i64) -> i64:
        self._tree.mend("invalid_escape", pos, not self.is_key)
        self._has_bare_backslash = self._saw_bare_backslash = True
        self._keep("\\")
        return pos + 1


def _hex_unit(window: Window, pos: i64) -> i64:
    """The value of four hex digits, or -1."""
    unit: i64 = 0
    end = pos + 4
    while pos < end:
        c = window.at(pos)
        if is_digit(c):
            unit = unit * 16 + c - 48
        elif 97 <= (c | 32) <= 102:
            unit = unit * 16 + (c | 32) - 87
        else:
            return -1
        pos += 1
    return unit
