"""Takes one value from its opening bracket to its end, whether it can be read or not."""

from __future__ import annotations

from typing import Any, final

from mypy_extensions import i64

from streamparse._json.chars import CLOSE_PAREN, GREATER, SPACE
from streamparse._json.faults import CUT_OFF, LEFT_OPEN, Fault, located
from streamparse._json.reader import Reader
from streamparse._json.tree import A_VALUE, NOTHING
from streamparse._json.window import Window
from streamparse._scan.enclosure import Enclosure
from streamparse._scan.found import Found
from streamparse._scan.skipper import Skipper
from streamparse.finish import LENGTH, STOP
from streamparse.problems import Problem


@final
class ValueScan:
    """Runs the reader and, after a fault, the skipper. `found` is set at the end."""

    def __init__(
        self, window: Window, enclosure: Enclosure, reader: Reader, start: i64, size_limit: i64
    ) -> None:
        self.found: Found | None = None
        self.problem: Problem | None = None
        self.reader = reader
        self.tree = reader.tree
        self.strings = reader.strings
        self._window = window
        self._enclosure = enclosure
        window.ran_out = False  # looking to the end to open a value does not make it cut off
        self._start = start
        self._last_offset = start + size_limit
        self._skipper: Skipper | None = None
        self._is_quoted = enclosure.in_block_quote
        self._at_margin = False  # of a line of that block quote

    def absorbs(self, chunk: str) -> bool:
        """Take a chunk that only continues the open string, as most do; false for any other."""
        window = self._window
        if self._skipper is not None or window.last or self._at_margin:
            return False
        size: i64 = len(chunk)
        if window.base + window.size + size > self._last_offset or not self.strings.absorbs(chunk):
            return False
        window.base += size  # all of the window's text is read, so only its end matters
        return True

    def read(self, pos: i64) -> i64:
        window = self._window
        if self._skipper is None:
            limit = self._last_offset - window.base
            stop = window.size if window.size < limit else limit
            try:
                pos = self._unquote(pos, stop) if self._is_quoted else self.reader.read(pos, stop)
                if not (self.tree.expected == NOTHING or window.last or pos >= limit):
                    return pos
                pos = self._conclude(pos, limit)
            except Fault as fault:
                pos = self.fail(fault)
        skipper = self._skipper
        if skipper is not None:
            return self._skip(skipper, pos)
        if self.tree.expected == NOTHING:
            self._end(pos)
        return pos

    def partial(self) -> Any:
        if self.strings.is_ahead_of_tree:
            self.strings.show(False)
        items = self.tree.outside.items
        return items[0] if items else None

    def snapshot(self) -> Any:
        if self.strings.is_ahead_of_tree:
            self.strings.show(True)
        return self.tree.snapshot()

    def fail(self, fault: Fault, unopened: i64 = 0) -> i64:
        """Stop reading, and pass over the rest, in which `unopened` more brackets will close."""
        window = self._window
        tree = self.tree
        strings = self.strings
        pos: i64 = fault.pos
        reason, code = fault.reason, fault.code
        if code == "syntax" and window.last and window.ran_out:
            reason, code = CUT_OFF, "truncated"
        if code == "truncated" and window.finish_reason == STOP and pos >= window.size:
            reason = LEFT_OPEN
        self.partial()
        path = tree.path(tree.expected == A_VALUE or code == "duplicate_key")
        self.problem = located(window, pos, reason, code, path)
        frames = [frame for frame in tree.open_frames() if frame.closer != CLOSE_PAREN]
        depth = unopened + sum([1 + frame.doubled for frame in frames])
        quote = strings.quote if strings.is_open else 0
        self._skipper = skipper = Skipper(window, self._enclosure, depth, quote)
        keys = [frame.key for frame in frames]
        if strings.is_open and strings.is_key:  # it may have lost its colon, or its quote
            keys += [strings.ending(), *strings.ending().replace(":", " ").split()[:1]]
        skipper.keep("".join([f'"{key}": ' for key in keys if key]))
        return pos

    def _unquote(self, pos: i64, stop: i64) -> i64:
        """Read line by line, passing over the marks of the block quote."""
        window = self._window
        while pos < stop and self.tree.expected != NOTHING:
            if self._at_margin:
                window.look_from(pos)
                mark = window.skip_blanks(pos)
                if window.at(mark) == GREATER:
                    mark += 2 if window.at(mark + 1) == SPACE else 1
                if window.starved:
                    break
                pos, self._at_margin = mark, False
                continue
            line_end: i64 = window.text.find("\n", pos, stop) + 1
            pos = self.reader.read(pos, line_end or stop)
            if pos != line_end or line_end == 0:
                break
            self._at_margin = True
        return pos

    def _conclude(self, pos: i64, limit: i64) -> i64:
        window = self._window
        tree = self.tree
        if pos > limit or (pos == limit and pos < window.size and tree.expected != NOTHING):
            size = self._last_offset - self._start
            raise Fault(pos, f"the value is longer than {size} characters (Limits.size)", "limit")
        if window.last and tree.expected != NOTHING:
            pos = window.size
            self.reader.end_of_text(pos)
        return pos

    def _skip(self, skipper: Skipper, pos: i64) -> i64:
        window = self._window
        pos = skipper.read(pos)
        window.pass_lines(pos)
        if skipper.done or window.last:
            pos = pos if skipper.done else window.size
            found = self._end(pos)
            found.unread = skipper.kept()
            code = "" if self.problem is None else self.problem.code
            if skipper.done:
                found.is_cut = code == "limit" or (code == "truncated" and self.tree.depth == 0)
            else:
                # A saved file adds a line break to a reply that was cut off inside a key.
                ends_at_fault = code in ("limit", "truncated") or not skipper.has_text
                found.is_cut = ends_at_fault or window.finish_reason == LENGTH
        return pos

    def _end(self, pos: i64) -> Found:
        tree = self.tree
        found = Found(self._start, self._window.base + pos, self.partial(), tree.repairs)
        found.spellings = tree.spellings_for(0) if tree.depth == 0 else tree.spellings
        found.problem = self.problem
        if self.problem is not None:
            for frame in [tree.outside, *tree.open_frames()]:
                if frame.repeated or not frame.shown:
                    break
                found.unfinished += 1
        self.found = found
        return found
