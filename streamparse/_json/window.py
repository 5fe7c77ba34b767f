"""The piece of the reply that is in view, with a bounded look ahead of it and behind it.

A decision in doubt is written as a plain function over `at()`. If it asks for a character that
has not arrived, `starved` is set: its answer is void, and the machine waits and asks again. If
it asks too far ahead it gets FAR, whatever has arrived. So no decision depends on chunking.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from streamparse._json.chars import END, FAR, LF, SPACE, is_blank, is_one_of, is_space

LOOKAHEAD: Final = 256
LOOKBEHIND: Final = 96


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Window:
    """Positions index `text`; offsets count from the start of the reply."""

    def __init__(self) -> None:
        self.text = ""
        self.size: i64 = 0
        self.base: i64 = 0  # the offset of text[0]
        self.last = False  # no more text will come
        self.finish_reason: str | None = None  # why not, if that is known
        self.ran_out = False  # the present decision has asked past the end of the text
        self.starved = False  # and more will come
        self.floor: i64 = 0  # the offset at which looking back stops
        self.line_start: i64 = 0  # the offset after the latest line break that is noted
        self._horizon: i64 = 0
        self._in_view: i64 = 0  # up to here, `at` has nothing to weigh
        self._earlier = ""
        self._counted: i64 = 0  # the offset up to which lines are counted
        self._line: i64 = 1
        self._counted_line_start: i64 = 0

    def advance(self, consumed: i64, chunk: str) -> None:
        """Drop the text before position `consumed`, and add `chunk` after the rest."""
        self.base += consumed
        self.text = text = chunk if consumed == self.size else self.text[consumed:] + chunk
        self.size = len(text)
        self._in_view = 0

    def remember(self, consumed: i64) -> None:
        """Count the text that `advance` is about to drop, and keep its end for `behind`."""
        self._count_lines(consumed)
        if consumed >= LOOKBEHIND:
            self._earlier = self.text[consumed - LOOKBEHIND : consumed]
        elif len(self._earlier) < 2 * LOOKBEHIND:
            self._earlier += self.text[:consumed]
        else:
            self._earlier = self._earlier[-LOOKBEHIND:] + self.text[:consumed]

    def goes_on_after(self, stop: i64) -> bool:
        """Whether `stop` is only where the text has got to, and more will come."""
        return stop == self.size and not self.last

    def look_from(self, pos: i64) -> None:
        """Start a decision about the character at `pos`."""
        self._horizon = horizon = pos + LOOKAHEAD
        self._in_view = horizon if horizon < self.size else self.size
        self.ran_out = self.starved = False

    def at(self, pos: i64) -> i64:
        if 0 <= pos < self._in_view:
            return ord(self.text[pos])
        return self._out_of_view(pos)

    def _out_of_view(self, pos: i64) -> i64:
        if pos >= self._horizon:
            return FAR
        if pos < self.size:
            return ord(self.text[pos])
        self.ran_out = True
        self.starved = not self.last
        return END

    def behind(self, pos: i64) -> i64:
        """A character before the one being decided; END at the floor."""
        if self.base + pos < self.floor:
            return END
        if pos < self._horizon - LOOKAHEAD - LOOKBEHIND:
            return FAR
        return ord(self.text[pos]) if pos >= 0 else ord(self._earlier[pos])

    def text_behind(self, pos: i64) -> str:
        """All that `behind` can see before `pos`."""
        size = min(LOOKBEHIND, self.base + pos - self.floor)
        if size <= pos:
            return self.text[pos - size : pos]
        return self._earlier[pos - size :] + self.text[:pos]

    def skip_blanks(self, pos: i64) -> i64:
        while is_blank(self.at(pos)):
            pos += 1
        return pos

    def skip_spaces(self, pos: i64) -> i64:
        while is_space(self.at(pos)):
            pos += 1
        return pos

    def skip_run(self, pos: i64, c: i64) -> i64:
        while self.at(pos) == c:
            pos += 1
        return pos

    def skip_to(self, pos: i64, marks: str, most: i64 = LOOKAHEAD) -> i64:
        """The first of `marks` or control character from `pos` on, within `most` characters."""
        stop = pos + most
        while pos < stop and self.at(pos) >= SPACE and not is_one_of(self.at(pos), marks):
            pos += 1
        return pos

    def spells(self, pos: i64, word: str) -> bool:
        index: i64 = 0
        while index < len(word):
            if self.at(pos + index) != ord(word[index]):
                return False
            index += 1
        return True

    # Lines are counted before their text is dropped. The reader meets each line break of a value
    # anyway, and notes it. The last text is never dropped, so it is counted only for an error.

    def note_break(self, pos: i64) -> None:
        self.line_start = self.base + pos + 1
        if not self.last:
            self._line += 1
            self._counted = self._counted_line_start = self.line_start

    def note_breaks(self, pos: i64, stop: i64) -> None:
        while pos < stop:
            if ord(self.text[pos]) == LF:
                self.note_break(pos)
            pos += 1

    def pass_lines(self, stop: i64) -> None:
        """Take in the line breaks before `stop` that have not been noted."""
        if not self.last:
            self._count_lines(stop)

    def line_and_column(self, pos: i64) -> tuple[int, int]:
        """Where `pos` is, counting from 1. Positions must be asked for in order."""
        self._count_lines(pos)
        return self._line, self.base + pos - self._counted_line_start + 1

    def _count_lines(self, stop: i64) -> None:
        start = self._counted - self.base
        if start < 0:
            start = 0
        last: i64 = self.text.rfind("\n", start, stop)
        if last >= 0:
            self._line += self.text.count("\n", start, last) + 1
            self._counted_line_start = self.base + last + 1
        self._counted = self.base + stop
