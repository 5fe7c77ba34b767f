"""Gemma's objects, `{k:<|"|>v<|"|>,n:2}`: bare keys, and raw strings between two delimiters.

The model sometimes writes a string in ordinary quotes, which is read as Python's.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from streamparse._json.chars import BAR, CLOSE_BRACE, COLON, COMMA, END, LESS, is_one_of, is_space
from streamparse._json.faults import Fault
from streamparse._json.tree import A_KEY, A_VALUE
from streamparse._json.window import Window
from streamparse.options import Options
from streamparse.schema.checker import Checker
from streamparse.tools.markup import tags
from streamparse.tools.markup.families import FAMILIES
from streamparse.tools.markup.grammars.base import run_end
from streamparse.tools.markup.grammars.literals import key_at
from streamparse.tools.markup.grammars.python import PythonReader

_DELIMITERS: Final = [marker for family in FAMILIES.values() for marker in family.quotes.split()]
_UNCLEAR: Final = "a string's delimiters do not pair up"


@final
class GemmaReader(PythonReader):
    """It starts at the brace."""

    def __init__(self, window: Window, options: Options, checker: Checker | None) -> None:
        super().__init__(window, options, checker)
        self._delimiter = ""  # of the latest string that had one
        self._lacks_opener = False
        self._is_quoting = False

    def is_python(self) -> bool:
        return False

    def start_unnamed(self, pos: i64) -> i64:
        """A key may hold what a word cannot, such as a space."""
        window = self.window
        end = pos
        while window.at(end) > 0 and not is_one_of(window.at(end), ":,<{}[]\n"):
            end += 1
        if window.starved:
            return pos
        if end == pos or window.at(end) != COLON:
            raise self.unexpected(pos, "a key")
        self.tree.name(window.text[pos:end].rstrip())
        return end

    def _delimiter_at(self, pos: i64) -> str:
        for delimiter in [self._delimiter] if self._delimiter else _DELIMITERS:
            if self.window.spells(pos, delimiter):
                return delimiter
        return ""

    def start_string(self, pos: i64) -> i64:
        delimiter = self._delimiter_at(pos)
        if self.window.starved:
            return pos
        if not delimiter:
            start = PythonReader.start_string(self, pos)
            if start > pos:
                self.slip(pos)
            return start
        self._delimiter = delimiter
        self._lacks_opener = self._is_quoting = False
        self.open_string(LESS, LESS, self.tree.expected == A_VALUE)
        return pos + len(delimiter)

    def ends_scalar(self, pos: i64) -> bool:
        return not self._delimiter_at(pos) and not self.window.starved

    def start_bare_value(self, pos: i64) -> i64:
        """A string that lacks its first delimiter, if the next one ends it."""
        window = self.window
        is_damaged = any(window.at(pos + index) == BAR for index in range(4))  # a delimiter
        if window.starved:
            return pos
        if is_damaged:
            raise Fault(pos, _UNCLEAR)
        self.slip(pos)
        self._lacks_opener, self._is_quoting = True, False
        self.open_string(LESS, COMMA, True)
        return pos

    def read_string(self, pos: i64) -> i64:
        if self.mark != LESS:
            return PythonReader.read_string(self, pos)
        window = self.window
        end = run_end(window.text, pos, LESS, self.other_mark)
        if end == pos:
            c = window.at(pos)
            delimiter = self._delimiter_at(pos)
            # With no first delimiter, these show that the string was a bare word.
            is_past = self._lacks_opener and (
                self.awaits(key_at(window, window.skip_spaces(pos + 1)))
                if c == COMMA
                else tags.tag_at(window, pos).role == tags.ENDS
            )
            if window.starved:
                return pos
            if delimiter:
                return self._read_delimiter(pos, pos + len(delimiter))
            if is_past:
                raise Fault(pos, _UNCLEAR)
            end += 1
        self.keep(window.text[pos:end])
        return end

    def _read_delimiter(self, pos: i64, end: i64) -> i64:
        """It ends the string, or stands for one of a pair of quotes inside it."""
        window, tree = self.window, self.tree
        after = window.skip_spaces(end)
        c = window.at(after)
        in_object = tree.top.closer == CLOSE_BRACE
        key = key_at(window, window.skip_spaces(after + 1) if c == COMMA else after)
        is_next_item = not in_object and self._delimiter_at(after) != ""
        is_last = tags.tag_at(window, after).role == tags.ENDS
        if window.starved:
            return pos
        lacks_comma = in_object and key != "" and (tree.depth > 1 or self.awaits(key))
        ends = is_one_of(c, ",}]") or c == END or is_last or lacks_comma or is_next_item
        if not self._is_quoting and (ends or (c == COLON and tree.expected == A_KEY)):
            if self._lacks_opener and self.pieces and self.pieces[-1].rstrip().endswith(":"):
                raise Fault(pos, _UNCLEAR)
            return self.end_string(end)
        follows_word = len(self.pieces) > 0 and self.pieces[-1][-1].isalnum()
        may_open = not follows_word and not is_space(window.at(end))
        if self._lacks_opener or self.awaits(key) or not (self._is_quoting or may_open):
            raise Fault(pos, _UNCLEAR)
        self.slip(pos)
        self._is_quoting = not self._is_quoting
        self.keep('"')
        return end
