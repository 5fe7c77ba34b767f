"""Elements that are named after the parameters: `<k>v</k>`.

Objects nest as elements and arrays as `<item>`s, so the schema is needed at every depth.
"""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from streamparse._json.chars import CLOSE_BRACE, END, OPEN_BRACE, OPEN_BRACKET
from streamparse._json.faults import Fault
from streamparse._json.window import Window
from streamparse.excerpts import excerpt
from streamparse.options import Options
from streamparse.schema.checker import Checker
from streamparse.schema.values import ARRAY, CONTAINER, NULL, OBJECT, STRING
from streamparse.tools.markup import tags
from streamparse.tools.markup.grammars.raw import BETWEEN, UNCLEAR_END, UNTYPED, RawValues
from streamparse.tools.markup.tags import NO_TAG, Tag, tag_at


@final
class ElementReader(RawValues):
    """`call` is the element around the parameters, if there is one."""

    def __init__(
        self, window: Window, options: Options, checker: Checker | None, call: Tag
    ) -> None:
        super().__init__(window, options, checker)
        self._open = [call]  # an element for each open container
        self._nested: i64 = 0  # elements of the value's own name that are open inside it
        self._awaits_closer = False

    def read_between(self, pos: i64) -> i64:
        window, tree = self.window, self.tree
        tag = tag_at(window, pos)
        if window.starved:
            return pos
        if self._awaits_closer:
            if not (tag.is_closer and tag.closer == self.tag.closer):
                raise Fault(pos, f"expected {excerpt(self.tag.closer)}>")
            self._awaits_closer = False
        elif self._closes_container(tag):
            if tree.depth == 1:
                self.end_arguments(pos)
                return pos
            tree.close(pos)
            self._open.pop()
        elif not tag.head or tag.is_closer or tag.attributes:
            raise Fault(pos, "expected an element that is named after a parameter")
        else:
            if tree.top.closer == CLOSE_BRACE:
                tree.name(tag.head)
            self.begin_value(tag, UNTYPED)
            self._nested = 0
            self._awaits_closer = not tag.is_empty
            if tag.is_empty:
                self._add_empty(pos)
        return pos + tag.size

    def _closes_container(self, tag: Tag) -> bool:
        if tag.is_closer and tag.closer == self._open[-1].closer:
            return True
        return tag.role == tags.ENDS and self.tree.depth == 1 and self._open[0].role != tags.OTHER

    def start_value(self, pos: i64) -> i64:
        window, kinds = self.window, self.kinds
        is_escaped = self.tag.is_escaped
        # Where tags are not escaped, one that starts a string is a part of it.
        may_nest = kinds & CONTAINER != 0 and (is_escaped or kinds & STRING == 0)
        first = window.skip_spaces(pos) if may_nest else pos
        tag = tag_at(window, first)
        layout = "" if is_escaped else self.break_at(pos)
        if window.starved:
            return pos
        is_own = tag.head != "" and tag.is_escaped == is_escaped
        if is_own and tag.is_closer and tag.closer == self.tag.closer:
            if kinds & STRING == 0 or (first == pos and is_escaped):
                self._add_empty(pos)
                return first
        elif is_own and may_nest and not tag.is_closer:
            is_array = kinds & ARRAY != 0 and (kinds & OBJECT == 0 or tag.head == "item")
            self.tree.open(OPEN_BRACKET if is_array else OPEN_BRACE, pos)
            self._open.append(self.tag)
            self.state, self._awaits_closer = BETWEEN, False
            return first
        return self.open_value(pos, layout)

    def _add_empty(self, pos: i64) -> None:
        tree, kinds = self.tree, self.kinds
        self.state = BETWEEN
        is_item = tree.top.closer != CLOSE_BRACE  # a member that is null would be left out
        if kinds & NULL != 0 and (is_item or kinds & (STRING | CONTAINER) == 0):
            tree.add(None, pos)
        elif kinds & STRING != 0 or kinds & CONTAINER == 0:
            tree.add("", pos)
        else:
            tree.open(OPEN_BRACKET if kinds & ARRAY != 0 else OPEN_BRACE, pos)
            tree.close(pos)

    def read_mark(self, pos: i64) -> i64:
        window, own = self.window, self.tag
        opens = window.spells(pos, own.opener)
        tag = tag_at(window, pos) if opens or window.spells(pos, own.closer) else NO_TAG
        is_own = tag.closer == own.closer and not tag.is_empty
        is_last = is_own and not opens and self._nested == 0
        after = window.skip_spaces(pos + tag.size) if is_last else pos
        goes_on = is_last and self._call_goes_on(after)
        is_doubled = is_last and not goes_on and window.spells(after, own.closer + ">")
        is_stray = own.is_escaped and not is_own and tag_at(window, pos).is_escaped
        if window.starved:
            return pos
        if is_stray or is_doubled:
            raise Fault(pos, UNCLEAR_END)
        if is_own and opens:
            self._nested += 1
        elif is_own and self._nested > 0:
            self._nested -= 1
        elif goes_on:
            self.end_value(pos, self.layout)
            return pos
        return self.keep_text(pos, pos + 1)

    def _call_goes_on(self, pos: i64) -> bool:
        """Whether what stands at `pos` may follow a value."""
        tag = tag_at(self.window, pos)
        if self.tag.is_escaped or self._closes_container(tag) or self.window.at(pos) == END:
            return True
        # An undeclared parameter is one too: taking it for text would hide it in this value.
        is_member = tag.head != "" and not tag.is_closer and not tag.attributes
        top = self.tree.top
        return is_member and (top.closer != CLOSE_BRACE or tag.head != top.key)
