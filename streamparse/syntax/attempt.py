"""One candidate from its opening bracket to its end, whether it can be read or not."""

from __future__ import annotations

from typing import Any, final

from mypy_extensions import i64

from streamparse import finish
from streamparse.options import Options
from streamparse.syntax.chars import CLOSE_PAREN
from streamparse.syntax.faults import CUT_OFF, Fault, located
from streamparse.syntax.found import Found
from streamparse.syntax.reader import Reader
from streamparse.syntax.skipper import Skipper
from streamparse.syntax.window import Window


@final
class Attempt:
    """Runs the reader and, after a fault, the skipper."""

    def __init__(self, window: Window, options: Options, found: Found) -> None:
        self.found = found
        self.reader = Reader(window, options)
        self.done = False
        self._window = window
        self._size_limit: i64 = options.limits.size
        self._last_offset: i64 = found.start + self._size_limit
        self._skipper: Skipper | None = None

    def read(self, pos: i64) -> i64:
        if self._skipper is None:
            try:
                pos = self._read_value(pos)
            except Fault as fault:
                pos = self._fail(fault)
        skipper = self._skipper
        if skipper is not None:
            pos = self._skip(skipper, pos)
        if self.done:
            tree = self.reader.tree
            found = self.found
            found.end = self._window.base + pos
            found.value = tree.root()
            found.repairs = tree.repairs
            found.spellings = tree.spellings
        return pos

    def partial(self) -> Any:
        strings = self.reader.strings
        if strings.is_open and not strings.is_key and self._skipper is None:
            strings.show()
        return self.reader.tree.root()

    def _read_value(self, pos: i64) -> i64:
        window = self._window
        reader = self.reader
        limit = self._last_offset - window.base
        pos = reader.read(pos, min(window.size, limit))
        if pos > limit or (pos == limit and pos < window.size and not reader.done):
            reason = f"the value is longer than {self._size_limit} characters (Limits.size)"
            raise Fault(pos, reason, "limit")
        if window.last and not reader.done:
            pos = window.size
            reader.end_of_text(pos)
        self.done = reader.done
        return pos

    def _fail(self, fault: Fault) -> i64:
        window = self._window
        tree = self.reader.tree
        strings = self.reader.strings
        pos: i64 = fault.pos
        reason, code = fault.reason, fault.code
        if code == "syntax" and window.last and window.ran_out:
            reason, code = CUT_OFF, "truncated"
        self.partial()
        line, column = window.line_and_column(pos)
        path = tree.path() if self.reader.in_member or code == "duplicate_key" else tree.path()[:-1]
        self.found.problem = located(reason, code, path, window.base + pos, line, column)
        self.found.blocks_all = code == "limit"
        depth = sum([1 + frame.doubled for frame in tree.frames[1:] if frame.closer != CLOSE_PAREN])
        self._skipper = Skipper(window, depth, strings.quote if strings.is_open else 0)
        return pos

    def _skip(self, skipper: Skipper, pos: i64) -> i64:
        pos = skipper.read(pos)
        found = self.found
        if not skipper.done and self._window.last:
            pos = self._window.size
            was_cut = found.problem is not None and found.problem.code == "truncated"
            if was_cut or self.reader.finish_reason == finish.LENGTH:
                found.blocks_all = True
        self.done = skipper.done or self._window.last
        if self.done:
            found.unread_keys = [frame.key for frame in self.reader.tree.frames] + skipper.keys()
        return pos
