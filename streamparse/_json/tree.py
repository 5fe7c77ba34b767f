"""The value that a candidate is growing into, and the log of the repairs made on the way."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64, trait

from streamparse._json.chars import (
    CLOSE_BRACE,
    CLOSE_BRACKET,
    CLOSE_PAREN,
    OPEN_BRACE,
    OPEN_BRACKET,
)
from streamparse._json.faults import Fault
from streamparse._json.frames import NO_CLOSER, Frame, SpareFrames
from streamparse._json.plain_data import same_value
from streamparse._json.window import Window
from streamparse._json.written_numbers import WrittenNumbers
from streamparse.excerpts import excerpt
from streamparse.options import Options
from streamparse.problems import Path
from streamparse.repairs import SYNTAX_REPAIRS, Repair

# What is expected next.
A_VALUE: Final = 0
A_KEY: Final = 1
A_COLON: Final = 2
A_COMMA: Final = 3  # or the container's end
NOTHING: Final = 4  # the value is whole

_NO_FRAMES: Final[list[Frame]] = []
_spare: Final = SpareFrames()


@trait
class Observer:
    """Follows the members of a tree down to its `observed_depth`."""

    def container_opened(self, tree: Tree) -> None:
        """The member that is being read is a container, which is about to become `tree.top`."""
        raise NotImplementedError

    def string_grew(self, tree: Tree, text: str) -> None:
        raise NotImplementedError

    def member_closed(self, tree: Tree, value: Any) -> None:
        """`value` is whole, and is still the member that is being read."""
        raise NotImplementedError

    def mended(self, tree: Tree, code: str, in_member: bool, offset: int) -> None:
        raise NotImplementedError


@final
class Tree:
    """Containers are put in as they open, so `outside` always holds the value so far."""

    def __init__(self, window: Window, options: Options) -> None:
        self.expected: i64 = A_VALUE
        self.outside = Frame()
        self.outside.start(NO_CLOSER)
        self.top = self.outside
        self.frames = _NO_FRAMES  # the open ones first, from the outermost
        self.depth: i64 = 0
        self.most_depth: i64 = options.limits.depth
        self.member_end: i64 = -1  # the offset after the latest whole member
        self.member_line: i64 = -1  # and that at which its last line starts
        # The end of a member that may not be whole: `12.`, a bare word, or one before a comment.
        self.doubtful_end: i64 = -1
        self.changes: i64 = 0  # to the value so far
        self.repeat_depth: i64 = 0  # of the outermost repeated member, or 0
        self.repairs: list[Repair] = []
        self._latest_repair: Repair | None = None  # which the next is likely to repeat
        self.spellings: WrittenNumbers | None = None
        self.observer: Observer | None = None
        self.observed_depth: i64 = -1
        self._window = window
        self.may_repair = options.repair

    def path(self, in_member: bool) -> Path:
        """The path of the member that is being read, or else of its container."""
        steps = []
        depth: i64 = 1
        while depth < self.depth or (depth == self.depth and in_member):
            steps.append(self.frames[depth - 1].step())
            depth += 1
        return tuple(steps)

    def nearest_key(self) -> str:
        """The key of the member that is being read, or of the list that it is in."""
        is_item = self.top.closer != CLOSE_BRACE and self.depth > 1
        return self.frames[self.depth - 2].key if is_item else self.top.key

    def open(self, opener: i64, pos: i64) -> i64:
        """The bracket at `pos` opens the next member. Returns the position after it."""
        if self.depth >= self.most_depth:
            raise Fault(pos, f"nesting is deeper than {self.most_depth} (Limits.depth)", "limit")
        closer: i64 = CLOSE_BRACKET if opener == OPEN_BRACKET else CLOSE_PAREN
        if opener == OPEN_BRACE:
            closer = CLOSE_BRACE
            self.expected = A_KEY
        if self.observer is not None and self.is_observed():
            self.observer.container_opened(self)
        depth = self.depth
        if depth == 0:
            self.frames = _spare.take()
        if depth == len(self.frames):
            self.frames.append(Frame())
        frame = self.frames[depth]
        self.top.show(frame.start(closer))
        if self.repeat_depth == 0:
            self.changes += 1
        self.top = frame
        self.depth = depth + 1
        return pos + 1

    def is_closed_by(self, c: i64) -> bool:
        """Whether valid JSON can have the closing bracket `c` here."""
        top = self.top
        if c != top.closer or top.doubled:
            return False
        return self.expected == A_COMMA or (top.count == 0 and self._is_before_member())

    def close(self, pos: i64) -> None:
        value = self.top.end()
        self.depth -= 1
        if self.depth > 0:
            self.top = self.frames[self.depth - 1]
        else:
            self.top = self.outside
            _spare.give(self.frames)
            self.frames = _NO_FRAMES
        self._complete(value, pos)

    def open_frames(self) -> list[Frame]:
        return self.frames[: self.depth]

    def expect_member(self) -> None:
        self.expected = A_KEY if self.top.closer == CLOSE_BRACE else A_VALUE

    def follows_comma(self) -> bool:
        return self.top.count > 0 and self._is_before_member()

    def follows_number(self) -> bool:
        """Whether the last token was a number, on this line."""
        is_on_line = self.expected == A_COMMA and self.member_line == self._window.line_start
        return is_on_line and type(self.top.last_member()) in (int, float)

    def _is_before_member(self) -> bool:
        return self.expected == (A_KEY if self.top.closer == CLOSE_BRACE else A_VALUE)

    def name(self, key: str) -> None:
        self.expected = A_COLON
        top = self.top
        top.key = key
        top.repeated = top.count > 0 and key in top.members
        if top.repeated and self.repeat_depth == 0:
            self.repeat_depth = self.depth

    def note_change(self) -> None:
        if self.repeat_depth == 0:
            self.changes += 1

    def is_observed(self) -> bool:
        return self.depth <= self.observed_depth and self.repeat_depth == 0

    def add(self, value: Any, pos: i64) -> None:
        """A scalar that ends at `pos` is the next member."""
        if self.repeat_depth == 0:
            self.changes += 1
        self.top.show(value)
        self._complete(value, pos)

    def settle(self, value: Any, pos: i64) -> None:
        """As `add`, for a string whose growth has been noted already."""
        self.top.show(value)
        self._complete(value, pos)

    def _complete(self, value: Any, pos: i64) -> None:
        top = self.top
        if top.repeated:
            self._compare_copy(value, pos)
        elif self.observer is not None and self.is_observed():
            self.observer.member_closed(self, value)
        top.shown = False
        top.count += 1
        self.expected = A_COMMA if self.depth > 0 else NOTHING
        self.member_end = self._window.base + pos
        self.member_line = self._window.line_start

    def _compare_copy(self, value: Any, pos: i64) -> None:
        key = self.top.key
        if not same_value(self.top.members[key], value):
            reason = f'the key "{excerpt(key)}" is repeated with a different value'
            raise Fault(pos, reason, "duplicate_key")
        if self.repeat_depth == self.depth:
            self.repeat_depth = 0

    def spell(self, written: str, is_whole_float: bool) -> None:
        """Note how the next member, a number, is written."""
        if self.top.repeated:
            return
        if self.spellings is None:
            self.spellings = WrittenNumbers()
        self.spellings.add(self.top.container(), self.top.step(), written, is_whole_float)

    def spellings_for(self, step: str | int) -> WrittenNumbers | None:
        """The spellings, for taking the innermost container's member at `step` on its own."""
        if self.spellings is not None:
            self.spellings.single_out(self.top.container(), step)
        return self.spellings

    def mend(self, code: str, pos: i64, in_member: bool = True) -> None:
        """Log a repair to the member that is being read, or else to its container."""
        latest = self._latest_repair
        if latest is not None and latest.code is code and self.observer is None:
            latest.count += 1
        else:
            self._log(code, pos, in_member)

    def _log(self, code: str, pos: i64, in_member: bool) -> None:
        if not self.may_repair:
            raise Fault(pos, f'it needs the repair "{code}" ({SYNTAX_REPAIRS[code].lower()})')
        if self.observer is not None:
            self.observer.mended(self, code, in_member, self._window.base + pos)
        for repair in self.repairs:
            if repair.code == code:
                repair.count += 1
                break
        else:
            repair = Repair(code, self.path(in_member), self._window.base + pos)
            self.repairs.append(repair)
        self._latest_repair = repair

    def snapshot(self) -> Any:
        """The value so far, with the open containers copied so that it never changes."""
        inner: Any = None
        depth = self.depth
        if depth == 0:
            return self.outside.items[0] if self.outside.items else None
        while depth > 0:
            frame = self.frames[depth - 1]
            if frame.closer == CLOSE_BRACE:
                members = frame.members.copy()
                if inner is not None and not frame.repeated:
                    members[frame.key] = inner
                inner = members
            else:
                items = frame.items.copy()
                if inner is not None:
                    items[frame.count] = inner
                inner = items
            depth -= 1
        return inner
