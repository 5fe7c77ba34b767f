"""Passes over the rest of a broken candidate, so that no part of it is taken for the answer."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from streamparse._json.chars import (
    BACKTICK,
    COLON,
    COMMA,
    LESS,
    LF,
    OPEN_PAREN,
    is_closer,
    is_one_of,
    is_opener,
    is_quote,
    is_small_letter,
    is_space,
    is_word,
    narrow,
    straight_quote,
)
from streamparse._json.lookahead import skip_bare_key, starts_fence, starts_member, starts_value
from streamparse._json.quotes import skip_string
from streamparse._json.window import Window
from streamparse._scan.enclosure import Enclosure

_KEPT_FOR_KEYS: Final = 2**16


@final
class Skipper:
    """Ends where the brackets balance, or where prose has plainly begun again."""

    def __init__(self, window: Window, enclosure: Enclosure, depth: i64, quote: i64) -> None:
        self.done = depth == 0 and quote == 0
        self.has_text = False  # after the fault, other than white space
        self._window = window
        self._enclosure = enclosure
        self._outside_depth = enclosure.depth
        enclosure.depth += depth
        self._quote = quote  # of the string that is open, or 0
        self._is_triple = False
        self._may_open_string = True
        self._breaks: i64 = 0
        self._at_margin = False
        self._kept: list[str] = []
        self._room: i64 = _KEPT_FOR_KEYS

    def read(self, start: i64) -> i64:
        window = self._window
        pos = start
        while pos < window.size and not self.done:
            c: i64 = ord(window.text[pos])
            self.has_text = self.has_text or not is_space(c)
            end = self._in_string(pos) if self._quote else self._outside(narrow(c), pos)
            if end == pos:
                break
            pos = end
        self.keep(window.text[start : min(pos, start + self._room)])
        if self.done:
            self._enclosure.end_broken_value(not self._is_outside())
        return pos

    def _is_outside(self) -> bool:
        return self._enclosure.depth == self._outside_depth

    def keep(self, text: str) -> None:
        """Keep `text`, in which keys and placeholders are looked for."""
        if text:
            self._kept.append(text)
            self._room -= len(text)

    def kept(self) -> str:
        return "".join(self._kept)

    def _in_string(self, pos: i64) -> i64:
        pos, has_ended = skip_string(self._window, pos, self._quote, self._is_triple)
        if has_ended:
            self._quote = 0
            self.done = self._is_outside()
        return pos

    def _outside(self, c: i64, pos: i64) -> i64:
        if is_space(c):
            self._at_margin = c == LF
            if c == LF:
                self._breaks += 1
                self._may_open_string = True
            return pos + 1
        if c == BACKTICK or c == LESS or (self._breaks > 1 and self._at_margin and is_word(c)):
            self._window.look_from(pos)
            self.done = self._prose_begins(c, pos) and not self._window.starved
            if self.done or self._window.starved:
                return pos
        if self._may_open_string and is_quote(c):
            return self._open_string(c, pos)
        self._may_open_string = is_opener(c) or c == COMMA or c == COLON or c == OPEN_PAREN
        self._breaks = 0
        if is_opener(c):
            self._enclosure.depth += 1
        elif is_closer(c):
            self._enclosure.depth -= 1
            self.done = self._is_outside()
        return pos + 1

    def _open_string(self, quote: i64, pos: i64) -> i64:
        window = self._window
        window.look_from(pos)
        run = window.skip_run(pos, quote) - pos
        if window.starved:
            return pos
        self._quote = straight_quote(quote)
        self._is_triple = run == 3
        self._may_open_string = False
        self._breaks = 0
        return pos + 3 if self._is_triple else pos + 1

    def _prose_begins(self, c: i64, pos: i64) -> bool:
        """For a backtick, a "<", or a word that starts a paragraph."""
        window = self._window
        if c == LESS:
            following = window.at(pos + 1)
            starts_line = self._breaks > 0 and self._at_margin
            starts_line = starts_line or window.base + pos == window.line_start  # the fault is here
            return is_one_of(following, "/|｜") or (starts_line and is_small_letter(following))
        if c == BACKTICK:
            return starts_fence(window, pos)
        if starts_value(window, pos):  # None or 12 is data, unless words follow
            return is_word(window.at(window.skip_blanks(skip_bare_key(window, pos))))
        return not (is_small_letter(c) and starts_member(window, pos))
