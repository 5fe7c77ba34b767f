"""An open container of the view: what has been read of it, and what is shown."""

from __future__ import annotations

from itertools import islice
from typing import Any, Final, final

from mypy_extensions import i64

from streamparse._engine.view.branches import Branches
from streamparse._engine.view.forms import Form, Maker
from streamparse._engine.view.patches import pointer_to
from streamparse.problems import Path

ABSENT: Final[Any] = object()  # where None would be a value
# Compiled code looks a built-in up at each use.
_next: Final[Any] = next
_reversed: Final[Any] = reversed


@final
class Level:
    """`read` is the tree's own container. Without a `maker`, nothing of it is shown."""

    def __init__(self, read: Any, form: Form | None, parent: Level | None, is_typed: bool) -> None:
        self.read = read
        self.is_object = isinstance(read, dict)
        self.form = form
        self.parent = parent
        self.maker: Maker | None = None
        self.branches: Branches | None = None  # of a union that is not yet settled
        self.is_sent = False  # in a patch
        self.pointer = ""  # once it is sent
        self.seen: i64 = 0  # members that are dealt with
        self.parsed: Any = None  # those of them that are shown, as plain JSON
        self.is_short = False  # a member, at some depth, is not shown
        self._is_as_read = True
        self._is_typed = is_typed
        self._path: Path | None = None
        self._typed: Any = None
        self._names: set[str] | None = None
        self._coming: list[str] | None = None  # keys, the next one last
        # The member after those: where it stands in `read`, `parsed` and the typed value.
        self.has_member = False
        self.step: Any = None
        self.name: Any = None
        self.attribute: Any = None
        self.member_form: Form | None = None
        self.text_length: i64 = -1  # as far as it is shown, if it is a growing string
        self._member_pointer = ""
        if form is None:
            return
        if not self.is_object:
            self.show(form.array)
        elif len(form.objects) == 1:
            self.show(form.objects[0])
        elif form.objects:
            self.branches = Branches(form.objects, form.tags)

    def show(self, maker: Maker | None) -> None:
        """Start from the first member, as one of `maker`'s."""
        if maker is None:
            return
        self.maker = maker
        self.branches = self._coming = None
        self.seen = 0
        self.has_member = False
        self.parsed = {} if self.is_object else []
        if maker.is_plain or not self._is_typed:
            self._typed = self.parsed
        else:
            self._typed = maker.blank.copy() if self.is_object else []
            self._names = set() if maker.counts_names() else None

    def next_key(self, size: i64) -> str:
        """The key after those that are seen. A dict can only be entered from its ends."""
        coming = self._coming
        if not coming:
            if size - self.seen == 1:
                key: str = _next(_reversed(self.read))
                return key
            coming = self._coming = list(islice(reversed(self.read), size - self.seen))
        return coming.pop()

    def pass_member(self) -> None:
        self.seen += 1
        self.has_member = False
        self.text_length = -1
        self._member_pointer = ""

    def put(self, parsed: Any, typed: Any) -> None:
        """Show the member, which is whole."""
        is_plain = self._typed is self.parsed
        if parsed is not self.read[self.step] or self.name != self.step:
            self._is_as_read = False
        if self.is_object:
            self.parsed[self.name] = parsed
            if not is_plain:
                self._typed[self.attribute] = typed
                if self._names is not None:
                    self._names.add(self.attribute)
        else:
            items: list[Any] = self.parsed
            items.append(parsed)
            if not is_plain:
                items = self._typed
                items.append(typed)

    def member_path(self) -> Path:
        step = self.name if self.is_object else self.step
        return self.path() + (step,)  # noqa: RUF005

    def path(self) -> Path:
        if self._path is None:
            steps = []
            level = self.parent
            while level is not None:
                steps.append(level.name if level.is_object else level.step)
                level = level.parent
            self._path = tuple(steps[::-1])
        return self._path

    def is_sure_of(self, member: Any) -> bool:
        """Whether the member counts as it is, whatever its object gains.

        Null may mean that a field is absent, and a lone key that is no field may be a wrapper.
        """
        shape = None if self.maker is None else self.maker.shape
        if not self.is_object or shape is None:
            return True
        is_entry = not shape.lists_keys and (self.parent is not None or len(self.read) > 1)
        return member is not None and (self.name in shape.names or is_entry)

    def member_pointer(self) -> str:
        if not self._member_pointer:
            self._member_pointer = pointer_to(self.pointer, self.name)
        return self._member_pointer

    def text(self) -> Any:
        """The growing string, as far as it is shown."""
        if self.text_length < 0:
            return ABSENT
        text: str = self.read[self.step]
        return text if len(text) == self.text_length else text[: self.text_length]

    def parsed_with(self, member: Any) -> Any:
        """A copy of `parsed` with the unfinished `member`."""
        return _copy_with(self.parsed, self.name, member)

    def typed_with(self, maker: Maker, member: Any) -> Any:
        """The typed value with the unfinished `member`. It will never change."""
        names = self._names
        if names is not None:
            names = set(names)
            if member is not ABSENT:
                names.add(self.attribute)
        return maker.make(_copy_with(self._typed, self.attribute, member), names)

    def put_into(self, parent: Level, maker: Maker) -> Any:
        """Leave it as it was shown, and return its JSON: what was read, if that is the same."""
        parsed = self.read if self._is_as_read and not self.is_short else self.parsed
        is_plain = self._typed is self.parsed
        parent.put(parsed, parsed if is_plain else maker.make(self._typed, self._names))
        parent.is_short = parent.is_short or self.is_short
        return parsed


def _copy_with(container: Any, key: Any, member: Any) -> Any:
    if isinstance(container, dict):
        members = container.copy()
        if member is not ABSENT:
            members[key] = member
        return members
    items: list[Any] = container
    return items.copy() if member is ABSENT else items + [member]  # noqa: RUF005
