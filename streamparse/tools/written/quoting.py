"""What the prose so far says of a call that starts here: whether it is made, or only shown.

The prose is only collected as it comes, and is gone through once, when a marker asks.
"""

from __future__ import annotations

import re
from typing import Final, final

from mypy_extensions import i64

from streamparse._json.chars import SPACE, is_line_break, is_word
from streamparse._json.window import Window
from streamparse.lexicon.calls import SHOWING_ELEMENTS

_KEPT: Final = 400  # characters before a marker
_CLOSERS: Final = {'"': '"', "“": "”", "„": "“", "«": "»", "「": "」", "『": "』"}
_MARK: Final = re.compile(
    rf"`+|[\"“”„«»「」『』]|\n[ \t]*>?|</?(?:{'|'.join(SHOWING_ELEMENTS.split())})(?: [^<>]*)?>"
    r"|<!--|-->"
)
_SET_OFF: Final = re.compile(r"\n(?: {4,}|\t+|[ \t]*(?:[-*+]|[0-9]{1,3}[.)]) +)\Z")
_SENTENCE_ENDS: Final = ".!?。！？…>"


@final
class Quoting:
    """For the text between two blocks of reasoning. Call `catch_up` before asking."""

    def __init__(self) -> None:
        self.at_margin = True  # nothing but blanks is on the line so far
        self.in_block_quote = False
        self._fresh: list[str] = []
        self.tail = "\n"  # the last of the prose
        self._code = ""  # the backticks of open inline code
        self._quote = ""  # the mark that will close an open quotation
        self._quote_is_long = False  # it was announced, and may go on past its line
        self._quote_is_on_line = False
        self._elements: i64 = 0

    def add(self, text: str) -> None:
        self._fresh.append(text)
        pos: i64 = len(text) - 1
        while pos >= 0:
            c: i64 = ord(text[pos])
            if c > SPACE or is_line_break(c):
                self.at_margin = c <= SPACE
                return
            pos -= 1

    def in_word(self) -> bool:
        return (self._fresh[-1] if self._fresh else self.tail)[-1:].isalnum()

    def catch_up(self) -> None:
        if not self._fresh:
            return
        # The last line's start is read again, as its ">" may only now have come.
        start = len(self.tail.rstrip(" \t"))
        start = start - 1 if self.tail[start - 1 : start] == "\n" else len(self.tail)
        text = self.tail + "".join(self._fresh)
        self._fresh.clear()
        for match in _MARK.finditer(text, start):
            self._take(match[0], text[max(match.start() - 8, 0) : match.start()])
        self.tail = text[-_KEPT:]

    def _take(self, mark: str, before: str) -> None:
        if mark[0] == "\n":
            self.in_block_quote = mark.endswith(">")
            self._code, self._quote_is_on_line = "", False
            self._quote = self._quote if self._quote_is_long else ""
        elif mark[0] == "`":
            if len(mark) < 3 or self._code:
                self._code = "" if mark == self._code else self._code or mark
        elif self._code:
            return
        elif mark[-1] == ">" or mark[0] == "<":
            self._elements = max(self._elements + (-1 if mark[1] in "/-" else 1), 0)
        elif mark == self._quote:
            self._quote = ""
        elif not self._quote and mark in _CLOSERS and not (mark == '"' and _ends_word(before)):
            self._quote, self._quote_is_on_line = _CLOSERS[mark], True
            self._quote_is_long = before.rstrip(" \t").endswith((":", "：", "\n"))

    def closing_mark(self) -> str:
        """What will end the inline code or the quotation that has opened on this line, or ""."""
        if self._code or self.tail.endswith("'"):
            return self._code or "'"
        return self._quote if self._quote_is_on_line else ""

    def is_quoted(self, window: Window, pos: i64) -> bool:
        """Whether what starts at `pos` is in a block quote, or between two marks on one line."""
        mark = self.closing_mark()
        while mark and window.at(pos) >= 0 and not is_line_break(window.at(pos)):
            if window.spells(pos, mark):
                return True
            pos += 1
        return self.in_block_quote

    def may_be_shown(self) -> bool:
        """Whether a quotation may be open, or the line is set off as an item or as code."""
        if self._quote or self._elements > 0 or self.closing_mark():
            return True
        return _SET_OFF.search(self.tail) is not None and len(self.tail.split()) > 1

    def last_mark(self) -> str:
        """The last character of the sentence that is under way, on any line; or ""."""
        last = self.tail.rstrip()[-1:]
        return "" if last in _SENTENCE_ENDS else last


def _ends_word(text: str) -> bool:
    """As before an inch mark, or a quotation's end."""
    return text != "" and (is_word(ord(text[-1])) or text[-1] in ".,!?)]}>") and text[-1] < "\u0e00"
