"""Python's keyword arguments, `(k="v", n=2)`. Only literals are read, and nothing is evaluated.

Some chat templates escape nothing in a string. A raw line break or an inner quote shows that,
and a string that also has escapes then has two readings.
"""

from __future__ import annotations

import codecs
import re
from typing import Final

from mypy_extensions import i64

from streamparse._json import paths
from streamparse._json.chars import (
    APOSTROPHE,
    BACKSLASH,
    CLOSE_BRACE,
    CLOSE_BRACKET,
    CLOSE_PAREN,
    COLON,
    COMMA,
    END,
    LF,
    QUOTE,
    is_ascii_word,
    is_one_of,
    is_small_letter,
    is_space,
    is_word,
)
from streamparse._json.faults import Fault
from streamparse._json.tree import A_VALUE
from streamparse._json.window import Window
from streamparse.options import Options
from streamparse.schema.checker import Checker
from streamparse.tools.markup.grammars.base import run_end
from streamparse.tools.markup.grammars.literals import LiteralReader, key_at

_SIMPLE: Final = dict(zip("\\'\"ntrabfv\n", [*"\\'\"\n\t\r\a\b\f\v", ""], strict=True))
_CODED: Final = re.compile(
    r"(?P<pair>\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2})|"
    r"\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4}|[0-3]?[0-7]{1,2})"
)
_LOOKBACK: Final = 64
_MIXED: Final = "a string is escaped only in part; escape each backslash, quote and line break"
_UNCLEAR_QUOTE: Final = "a quote may or may not end its string; escape each quote in a string"


class PythonReader(LiteralReader):
    """It starts at the parenthesis."""

    def __init__(self, window: Window, options: Options, checker: Checker | None) -> None:
        super().__init__(window, options, checker)
        # Of the open string:
        self._is_triple = False
        self._is_raw = False  # it has the prefix r
        self._is_unescaped = False  # it is not as Python would write it
        self._has_escape = False
        self._in_quotation = False

    def is_python(self) -> bool:
        return True

    def start_unnamed(self, pos: i64) -> i64:
        tree, names = self.tree, self.parameters
        count = tree.top.count
        if tree.depth > 1 or count >= len(names) or list(tree.top.members) != names[:count]:
            raise self.unexpected(pos, "an argument's name")
        tree.name(names[count])
        tree.expected = A_VALUE
        return pos

    def start_string(self, pos: i64) -> i64:
        window = self.window
        is_raw = window.at(pos) == ord("r")
        start = pos + 1 if is_raw else pos
        quote = window.at(start)
        if quote != QUOTE and quote != APOSTROPHE:
            return pos
        is_triple = window.at(start + 1) == quote and window.at(start + 2) == quote
        start += 3 if is_triple else 1
        # As in "C:\new", which is a path unless it has a line break.
        may_be_path = (
            not is_raw
            and ord("A") <= window.at(start) <= ord("Z")
            and window.spells(start + 1, ":\\")
            and is_one_of(window.at(start + 3), "ntrabfv")
            and is_small_letter(window.at(start + 4))
        )
        if window.starved:
            return pos
        if may_be_path:
            raise Fault(pos, _MIXED)
        self._is_triple, self._is_raw, self._is_unescaped = is_triple, is_raw, False
        self._has_escape = self._in_quotation = False
        self.open_string(quote, BACKSLASH, self.tree.expected == A_VALUE)
        return start

    def read_string(self, pos: i64) -> i64:
        text = self.window.text
        end = run_end(text, pos, self.mark, BACKSLASH)
        if end > pos:
            self.keep(text[pos:end])
            return end
        c: i64 = ord(text[pos])
        if c == BACKSLASH:
            return self._read_escape(pos)
        if c == self.mark:
            return self._read_triple_quote(pos) if self._is_triple else self._read_quote(pos)
        if not self._is_triple:
            self._note_unescaped("raw_control", pos)
        self.keep(text[pos])
        return pos + 1

    def _note_unescaped(self, repair: str, pos: i64) -> None:
        if self._has_escape:
            raise Fault(pos, _MIXED)
        self._is_unescaped = True
        self.tree.mend(repair, pos)

    def _read_escape(self, pos: i64) -> i64:
        window = self.window
        c = window.at(pos + 1)
        if c == END:
            return pos if window.starved else pos + 1
        if self._is_raw:
            self.keep(window.text[pos : pos + 2])
            return pos + 2
        char = _SIMPLE.get(chr(c))
        end = pos + 2
        if char is not None and char < " " and not (self._has_escape or self._is_unescaped):
            before = "".join([piece[-_LOOKBACK:] for piece in self.pieces[-_LOOKBACK:]])
            is_in_path = paths.may_start(window, pos, before[-_LOOKBACK:])
            if window.starved:
                return pos
            if is_in_path:
                raise Fault(pos, _MIXED)
        if char is None:
            while end < pos + 12 and (is_ascii_word(window.at(end)) or window.at(end) == BACKSLASH):
                end += 1
            if window.starved:
                return pos
            match = _CODED.match(window.text, pos, end)
            if match is not None:
                char, end = codecs.decode(match[0], "unicode_escape"), match.end()
                if match["pair"]:  # as JSON writes one character
                    char = char.encode("utf-16", "surrogatepass").decode("utf-16")
        if char is None or self._is_unescaped:
            if c == self.mark or c == BACKSLASH or window.spells(pos, "\\N{"):
                raise Fault(pos, _MIXED)
            if window.starved:
                return pos
            self._note_unescaped("invalid_escape", pos)
            self.keep("\\")
            return pos + 1
        self._has_escape = True
        self.keep(char)
        return end

    def _read_triple_quote(self, pos: i64) -> i64:
        window = self.window
        ends = window.at(pos + 1) == self.mark and window.at(pos + 2) == self.mark
        if window.starved:
            return pos
        if ends:
            return self.end_string(pos + 3)
        self.keep(window.text[pos])
        return pos + 1

    def _read_quote(self, pos: i64) -> i64:
        """An inner quote is an apostrophe, or one of a pair that reads as a quotation."""
        window = self.window
        previous: i64 = ord(self.pieces[-1][-1]) if self.pieces else LF
        following = window.at(pos + 1)
        after = window.skip_spaces(pos + 1)
        c = window.at(after)
        key = key_at(window, window.skip_spaces(after + 1) if c == COMMA else after)
        if window.starved:
            return pos
        may_end = c == COMMA or c == COLON or c == END
        may_end = may_end or c == CLOSE_PAREN or c == CLOSE_BRACKET or c == CLOSE_BRACE
        if may_end and not self._in_quotation:
            return self.end_string(pos + 1)
        is_apostrophe = self.mark == APOSTROPHE and is_word(previous) and is_word(following)
        opens = not (is_word(previous) or is_space(following) or is_one_of(following, "+%"))
        if self.awaits(key) or not (is_apostrophe or opens or self._in_quotation):
            raise Fault(pos, _UNCLEAR_QUOTE)
        self._note_unescaped("inner_quote", pos)
        if not is_apostrophe:
            self._in_quotation = not self._in_quotation
        self.keep(window.text[pos])
        return pos + 1
