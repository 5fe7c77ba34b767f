"""Follows a growing value, and shows only what is certain of it.

The view catches up with a candidate's `Tree` when it is asked to, so a stream that has none pays
nothing. Each member is met once. The root is never validated here: the verdict does that, and
hands the value to `settle`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from mypy_extensions import i64

from streamparse._engine.view.forms import Form, root_form
from streamparse._engine.view.level import ABSENT, Level
from streamparse._engine.view.patches import ROOT, Patch
from streamparse._engine.watch_paths import is_wrapper
from streamparse._json.frames import Frame
from streamparse._json.plain_data import same_value
from streamparse._json.tree import Tree
from streamparse.options import Options
from streamparse.schema.values import BOOLEAN, FRACTION, INTEGER, NULL, STRING

if TYPE_CHECKING:
    from streamparse.schema.checker import Checked, Checker

# Checking a container goes over its members again, so that is done only for small, shallow ones.
_DEEPEST_SOUGHT: Final = 4
_LONGEST_SOUGHT: Final = 200
# Each level has its own path, so with a raised limit what is deeper waits for the verdict.
_DEEPEST_SHOWN: Final = 200


@final
class View:
    """For one reply. `changes` grows whenever `value` does."""

    def __init__(self, checker: Checker | None, options: Options, is_arguments: bool) -> None:
        self.changes: i64 = 0
        self._checker = checker
        self._options = options
        self._is_arguments = is_arguments
        self._form = root_form(None if checker is None else checker.root)
        self._built: Any = None
        self._tree: Tree | None = None
        self._top: Level | None = None  # the innermost level; None before the root and after it
        self._depth: i64 = 0  # of the tree's frame that `_top` stands for
        self._keeps_last = False  # a valid value stays on show until another has a declared member
        self._is_typed = False  # patches and faults need no typed values, and so keep none
        self._is_wrapped = False
        self._may_be_wrapped = False
        self.is_settled = False
        self._parsed: Any = None  # once it is settled
        self._value: Any = None
        self._value_at: i64 = 0  # the count of changes when it was made
        self.patch: Patch | None = None
        self.seeks_fault = False  # so that more is checked than showing it needs
        self.fault: Checked | None = None  # the first part that no later text can mend

    def make_typed(self) -> None:
        """Before `follow`, if `value` will be asked for. What was followed without is met again."""
        if not self._is_typed:
            self._is_typed = True
            if not self.is_settled:
                self._begin(None)

    def value(self) -> Any:
        """The typed value, which never changes; None if nothing can be shown yet."""
        if self._value_at != self.changes:
            self._value_at = self.changes
            level = self._top
            value = ABSENT if level is None else level.text()
            while level is not None:
                if level.maker is not None:
                    value = level.typed_with(level.maker, value)
                level = level.parent
            self._value = self._value if value is ABSENT else value
        return self._value

    def report_to(self, patch: Patch) -> None:
        """From now on, add each change to `patch`, after what is shown already."""
        self.patch = patch
        level = self._top
        while level is not None:
            level.is_sent = False
            level = level.parent
        if self.is_settled:
            patch.replace(ROOT, self._parsed)
        self._send_new_levels(patch)

    def forget(self) -> None:
        """Nothing that was shown stands."""
        if self.patch is not None and self._tree is not None:
            self.patch.replace(ROOT, None)
        self._begin(None)
        self._value = None

    def settle(self, tree: Tree | None, parsed: Any, typed: Any) -> None:
        """Show a valid value. It is what `tree` came to, if that is known."""
        if self.is_settled and self._parsed is parsed:
            return
        is_current = self._value_at == self.changes and parsed is not None
        is_on_show = self._keeps_last and is_current and typed is self._value
        if self.patch is not None and not is_on_show:
            self._send_whole(self.patch, tree, parsed)
        if not (is_on_show or (is_current and typed is parsed and same_value(self._value, parsed))):
            self.changes += 1
        self._begin(self._tree if tree is None else tree)
        self.is_settled = True
        self._parsed, self._value, self._value_at = parsed, typed, self.changes

    def follow(self, tree: Tree, built: Any) -> None:
        """Take in what `tree` has gained. Parts that are validated are kept in `built`."""
        if tree is not self._tree:
            keeps_last = self.is_settled or self._keeps_last
            self._begin(tree)
            self._built, self._keeps_last = built, keeps_last
        if self.is_settled:
            return
        changes = self.changes
        if self._top is None or self._may_be_wrapped:
            self._find_root(tree)
        level = self._top
        while level is not None:
            level = self._advance(tree, level)
        if self._keeps_last:
            self.changes = changes
        elif self.patch is not None:
            self._send_new_levels(self.patch)

    def _begin(self, tree: Tree | None) -> None:
        self._tree = tree
        self._top = self._parsed = None
        self._is_wrapped = self._may_be_wrapped = self._keeps_last = self.is_settled = False

    def _find_root(self, tree: Tree) -> None:
        outermost = tree.outside.items[0] if tree.outside.items else None
        if self._top is None and isinstance(outermost, (dict, list)):
            self._open_root(outermost, 1)
            self._may_be_wrapped = isinstance(outermost, dict) and self._checker is not None
        if not self._may_be_wrapped or not isinstance(outermost, dict) or not outermost:
            return
        if self._is_wrapped and len(outermost) == 1:
            return
        if is_wrapper(outermost, self._checker, self._options, self._is_arguments):
            self._is_wrapped = True
            self._open_root(next(iter(outermost.values())), 2)
            return
        self._may_be_wrapped = False
        if self._is_wrapped:  # a second key has come
            self._open_root(outermost, 1)

    def _open_root(self, read: Any, depth: i64) -> None:
        self._top = Level(read, self._form, None, self._is_typed)
        self._depth = depth
        if self._top.maker is not None:
            self.changes += 1

    def _advance(self, tree: Tree, level: Level) -> Level | None:
        """Deal with the new members of `level`. Returns the level to go on with, if any."""
        frame: Frame | None = None
        if self._depth <= tree.depth:
            frame = tree.frames[self._depth - 1]
            if frame.container() is not level.read:
                frame = None
        size: i64 = len(level.read)
        whole = size - 1 if frame is not None and frame.shown and not frame.repeated else size
        if level.branches is not None:
            self._narrow(level, size, whole)
        while level.maker is not None and level.seen < size:
            if not level.has_member:
                self._meet_member(level, size)
            member = level.read[level.step]
            if isinstance(member, (dict, list)):
                return self._open(level, member)
            if level.seen == whole:
                self._grow(level, member)
                return None
            self._take_scalar(tree, level, member)
        parent = level.parent
        if frame is not None or parent is None:
            return None
        self._close(tree, level, parent)
        return parent

    def _narrow(self, level: Level, size: i64, whole: i64) -> None:
        branches = level.branches
        while branches is not None and level.seen < size:
            if not level.has_member:
                level.step = level.next_key(size)
                level.has_member = True
                branches.see_key(level.step)
            member = level.read[level.step]
            if level.seen < whole and not isinstance(member, (dict, list)):
                branches.see_scalar(level.step, member)
            if branches.settled() is not None:
                level.show(branches.settled())
                self.changes += 1
                return
            if level.seen == whole:
                return
            level.pass_member()

    def _meet_member(self, level: Level, size: i64) -> None:
        maker = level.maker
        assert maker is not None
        level.has_member = True
        if not level.is_object:
            level.step = level.seen
            level.name = len(level.parsed)
            level.member_form = maker.item(level.seen)
            self._begin_to_show(level)
            return
        key = level.step = level.next_key(size)
        level.member_form = None
        member = maker.member(key)
        if member is None or not (member.is_declared or self._options.extra == "schema"):
            return
        if member.name == key or (self._options.coerce and member.name not in level.read):
            level.name, level.attribute = member.name, member.attribute
            level.member_form = member.form
            if member.is_declared:
                self._begin_to_show(level)

    def _begin_to_show(self, level: Level) -> None:
        if self._keeps_last and level.parent is None:
            self._keeps_last = False
            self.changes += 1

    def _open(self, parent: Level, read: Any) -> Level:
        form = parent.member_form if self._depth < _DEEPEST_SHOWN else None
        level = self._top = Level(read, form, parent, self._is_typed)
        self._depth += 1
        if level.maker is not None:
            self.changes += 1
        return level

    def _close(self, tree: Tree, level: Level, parent: Level) -> None:
        form, maker = level.form, level.maker
        checked = None
        level.is_short = level.is_short or maker is None or len(level.parsed) < len(level.read)
        if form is not None and form.is_buildable and self._needs_check(level):
            checked = self._check(tree, parent, form, level.read)
        self._top = parent
        self._depth -= 1
        patch = self.patch if parent.is_sent else None
        if checked is not None:
            parsed = checked.parsed
            parent.put(parsed, checked.value)
            self.changes += 1
        elif maker is not None:
            parsed = level.put_into(parent, maker)
        else:
            parsed = patch = None
        if patch is not None and not level.is_sent:
            patch.add(parent.member_pointer(), parsed)
        elif patch is not None and checked is not None:
            patch.change(level.pointer, level.parsed, parsed)
        parent.pass_member()

    def _needs_check(self, level: Level) -> bool:
        """Whether a container that has closed must be validated as a whole."""
        maker = level.maker
        if maker is None:
            return True
        if maker.is_class and (self._is_typed or level.is_short):
            return True
        return self.seeks_fault and self._depth <= _DEEPEST_SOUGHT and level.seen <= _LONGEST_SOUGHT

    def _grow(self, level: Level, text: str) -> None:
        form = level.member_form
        length: i64 = len(text)
        if form is None or not form.kept & STRING or length == level.text_length:
            return
        if self.patch is not None and level.is_sent:
            if level.text_length < 0:
                self.patch.add(level.member_pointer(), text)
            else:
                self.patch.extend(level.member_pointer(), text, level.text_length)
        level.text_length = length
        self.changes += 1

    def _take_scalar(self, tree: Tree, level: Level, value: Any) -> None:
        form = level.member_form
        if form is None:
            pass
        elif level.text_length >= 0:
            self._grow(level, value)
            level.put(value, value)
        elif form.kept & _kind_of(value):
            self._add(level, value, value)
        elif form.is_repeatable:
            checked = self._check(tree, level, form, value)
            if checked is not None:
                self._add(level, checked.parsed, checked.value)
        if self.seeks_fault and level.parent is None and form is not None and form.is_repeatable:
            self._check(tree, level, form, value)  # a string's length is not checked to show it
        level.pass_member()

    def _add(self, level: Level, parsed: Any, typed: Any) -> None:
        level.put(parsed, typed)
        self.changes += 1
        if self.patch is not None and level.is_sent:
            self.patch.add(level.member_pointer(), parsed)

    def _check(self, tree: Tree, holder: Level, form: Form, value: Any) -> Checked | None:
        """The member of `holder` that has closed, if it is valid."""
        checker, place, spellings = self._checker, form.place, tree.spellings
        if checker is None or place is None:
            return None
        if spellings is not None:
            spellings.single_out(holder.read, holder.step)
        checked = checker.check_part(
            place,
            holder.member_path(),
            value,
            self._options,
            spellings,
            self._is_arguments,
            None if form.is_repeatable and not self._is_typed else self._built,
        )
        if not checked.errors:
            return checked
        if self.fault is None and holder.is_sure_of(value) and not place.is_provisional:
            self.fault = checked
        return None

    # A container goes into a patch with all that it has gained in the chunk that opened it.

    def _send_new_levels(self, patch: Patch) -> None:
        level = self._top
        if level is not None and level.maker is None:
            level = level.parent
        if level is None or level.is_sent:
            return
        new: list[Level] = []
        value = level.text()
        while level is not None and not level.is_sent:
            value = level.parsed_with(value)
            new.append(level)
            level = level.parent
        for each in reversed(new):
            each.is_sent = True
            each.pointer = ROOT if each.parent is None else each.parent.member_pointer()
        if level is None:
            patch.replace(ROOT, value)
        else:
            patch.add(new[-1].pointer, value)

    def _send_whole(self, patch: Patch, tree: Tree | None, parsed: Any) -> None:
        level = self._top if tree is self._tree else None
        sent = ABSENT if level is None else level.text()
        while level is not None:
            if level.is_sent:
                sent = level.parsed_with(sent)
            level = level.parent
        if sent is ABSENT:
            patch.replace(ROOT, parsed)
        else:
            patch.change(ROOT, sent, parsed)


def _kind_of(scalar: object) -> i64:
    """By its Python type, so that a whole float is not taken for an integer."""
    if isinstance(scalar, str):
        return STRING
    if isinstance(scalar, bool):
        return BOOLEAN
    if isinstance(scalar, int):
        return INTEGER
    return NULL if scalar is None else FRACTION
