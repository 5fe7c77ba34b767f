"""The open containers of a value."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

from streamparse._json.chars import CLOSE_BRACE

NO_CLOSER: Final = 0  # of the frame that stands for the outside of the value
NOTED_ITEMS: Final = 60  # of a list: as many as `Frame.glued` has bits for
_NO_ITEMS: Final[list[Any]] = []
_NO_MEMBERS: Final[dict[str, Any]] = {}
_MOST_SPARE: Final = 32


@final
class Frame:
    """An open container, and the member of it that is being read."""

    def __init__(self) -> None:
        self.closer: i64 = NO_CLOSER
        self.members = _NO_MEMBERS
        self.items = _NO_ITEMS
        self.key = ""
        self.count: i64 = 0  # of whole members
        self.repeated = False  # the key has come before: its value is read only to be compared
        self.shown = False  # the unfinished member is in the container already
        self.doubled = False  # it opened with two braces
        self.is_set = False  # a list, but in braces
        self.is_bare = False  # its first member is a string with no quotes
        self.longest_comment: i64 = -1  # in words
        self.glued: i64 = 0  # a bit for each number that has only a comma before it

    def start(self, closer: i64) -> Any:
        """Make a new container, and return it. A frame serves each one at its depth in turn."""
        self.closer = closer
        self.count = 0
        self.repeated = self.shown = self.doubled = self.is_set = self.is_bare = False
        self.longest_comment = -1
        if closer == CLOSE_BRACE:
            self.members = {}
            return self.members
        self.glued = 0
        self.items = []
        return self.items

    def end(self) -> Any:
        """Return the container, and let go of it."""
        container = self.members if self.closer == CLOSE_BRACE else self.items
        self.members = _NO_MEMBERS
        self.items = _NO_ITEMS
        self.key = ""
        return container

    def container(self) -> Any:
        return self.members if self.closer == CLOSE_BRACE else self.items

    def step(self) -> str | int:
        return self.key if self.closer == CLOSE_BRACE else int(self.count)

    def last_member(self) -> Any:
        return self.members[self.key] if self.closer == CLOSE_BRACE else self.items[-1]

    def show(self, value: Any) -> None:
        """Put in the member that is being read, or its newer state."""
        if self.closer == CLOSE_BRACE:
            if not self.repeated:
                self.members[self.key] = value
        elif self.shown:
            self.items[self.count] = value
        else:
            self.items.append(value)
        self.shown = True


@final
class SpareFrames:
    """Hands the emptied frames of one value to the next, which saves a short reply much time."""

    def __init__(self) -> None:
        self._stacks: list[list[Frame]] = []

    def take(self) -> list[Frame]:
        try:
            return self._stacks.pop() if self._stacks else []
        except IndexError:  # another thread was quicker
            return []

    def give(self, frames: list[Frame]) -> None:
        if not self._stacks and len(frames) <= _MOST_SPARE:
            self._stacks.append(frames)
