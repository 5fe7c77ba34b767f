"""Raw values whose key is in their tag, `<parameter=k>v</parameter>`, or in an element before it.

Nothing is escaped, so a value may hold these tags itself. A closing tag ends the value only if
more of the call's markup follows, and it closes nothing that the value has opened.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from streamparse._json.chars import CLOSE_BRACKET, END, LESS, is_line_break
from streamparse._json.faults import Fault
from streamparse._json.tree import A_COLON
from streamparse._json.window import Window
from streamparse.excerpts import excerpt
from streamparse.finish import LENGTH
from streamparse.options import Options
from streamparse.schema.checker import Checker
from streamparse.tools.markup import tags
from streamparse.tools.markup.families import BREAKS_ARE_LAYOUT
from streamparse.tools.markup.grammars.base import WORDS
from streamparse.tools.markup.grammars.raw import (
    A_STRING,
    CDATA,
    CDATA_END,
    IN_TEXT,
    NO_STRING,
    UNCLEAR_END,
    UNTYPED,
    RawValues,
)
from streamparse.tools.markup.tags import NO_TAG, Tag, tag_at

_MIXED_LAYOUT: Final = "some values start on a line of their own and some do not; write all alike"


@final
class TaggedReader(RawValues):
    """`outer` holds the elements around the values. `key` is the first, if it has been read."""

    def __init__(
        self, window: Window, options: Options, checker: Checker | None, outer: list[Tag], key: str
    ) -> None:
        super().__init__(window, options, checker)
        self._outer = outer
        self._first_key = key
        self._key_tag = NO_TAG
        self._key_typing: i64 = UNTYPED
        self._has_layout: bool | None = None  # until a value or a prefix shows it
        self._layout_is_plain = True  # each value so far was one line, on a line of its own
        self._has_breaks = False  # between a key and its value, or before a key
        self._may_hide_value = False  # one that lacks its opening tag, in the value before it
        self._in_cdata = False
        # Of the value that is being read:
        self._key_closer = ""
        self._open_values: i64 = 0
        self._open_calls: i64 = 0
        self._has_stray_closer = False
        self._has_passed_end = False  # what would be one, but for a call that is open in the value
        self._may_have_ended = False  # at an opening tag that is taken for data

    def read_between(self, pos: i64) -> i64:
        window, tree = self.window, self.tree
        if self._first_key:
            tree.name(self._first_key)
            self._first_key = ""
            self.slip(pos)
        tag = tag_at(window, pos)
        role = tag.role
        if window.starved:
            return pos
        if role == tags.TYPE and tree.expected == A_COLON:
            return pos + tag.size if tag.is_closer else self._read_type(pos, pos + tag.size)
        if tree.expected == A_COLON and not (role == tags.KEY and tag.is_closer):
            return self._begin_keyed_value(tag, pos)
        if tag.is_closer and (tags.PARAMETER <= role <= tags.VALUE or self._is_own_closer(pos)):
            if role == tags.KEY:
                self._key_tag = tag
            return pos + tag.size
        if role == tags.PARAMETER and tag.name:
            return self._begin_parameter(tag, pos)
        if role <= tags.NAMES or role == tags.ENDS or (role == tags.JOINS and tag.is_closer):
            if self._may_hide_value and any(self.awaits(key) for key in self.parameters):
                raise Fault(pos, UNCLEAR_END)
            if role <= tags.NAMES:
                self.slip(pos)
            self.end_arguments(pos)
            return pos
        return self._read_key(tag, pos)

    def _read_key(self, tag: Tag, pos: i64) -> i64:
        window = self.window
        start = pos + tag.size
        end = self._text_end(start)
        closer = tag_at(window, end)
        if window.starved:
            return pos
        key = window.text[start:end].strip()
        is_opened = tag.role == tags.KEY
        if closer.role != tags.KEY or not (is_opened or (tag is NO_TAG and self.awaits(key))):
            raise Fault(pos, f'expected a parameter, found "{excerpt(window.text[pos:end])}"')
        if not is_opened or not closer.is_closer:
            self.slip(pos)
        self._key_tag, self._key_typing = closer, UNTYPED
        self.tree.name(key)
        return end + closer.size

    def _text_end(self, pos: i64) -> i64:
        while self.window.at(pos) >= 0 and self.window.at(pos) != LESS:
            pos += 1
        return pos

    def _read_type(self, pos: i64, start: i64) -> i64:
        end = self._text_end(start)
        if self.window.starved:
            return pos
        self._key_typing = A_STRING if self.window.text[start:end] == "string" else UNTYPED
        return end

    def step(self, pos: i64) -> i64:
        if self.state != IN_TEXT and is_line_break(self.window.at(pos)):
            self._has_breaks = self._has_breaks or self.tree.expected == A_COLON
        return RawValues.step(self, pos)

    def _begin_keyed_value(self, tag: Tag, pos: i64) -> i64:
        if tag.role == tags.VALUE and not tag.is_closer:
            self._begin(tag, self._key_typing)
            return pos + tag.size
        start = self.window.text[pos : self._text_end(pos + 1)]
        if self.window.starved:
            return pos
        is_misspelt_tag = ">" in start[:24] or "_value" in start[:12]
        if tag.role < tags.OTHER or is_misspelt_tag:
            raise Fault(pos, f'the key "{excerpt(self.tree.top.key)}" has no value')
        self.slip(pos)
        unwritten = Tag("")
        unwritten.opener = self._key_tag.opener.replace("key", "value")
        unwritten.closer = self._key_tag.closer.replace("key", "value") or "</arg_value"
        self._begin(unwritten, self._key_typing)
        return pos

    def _begin_parameter(self, tag: Tag, pos: i64) -> i64:
        if tag.lacks_end:
            if not is_line_break(self.window.at(pos + tag.size)):
                raise Fault(pos, f'the tag of "{excerpt(tag.name)}" lacks its ">"')
            self.slip(pos)
        is_string, kind = tag.attributes.get("string"), tag.attributes.get("type")
        typing: i64 = UNTYPED
        if is_string is not None or kind is not None:
            typing = A_STRING if is_string == "true" or kind in ("string", "str") else NO_STRING
        if tag.has_equals or tag.head == "param":
            self.words = WORDS
            self.json.strings.may_be_python = True
        self._key_tag = tag
        self.tree.name(tag.name)
        if tag.is_empty:
            self.tree.add("", pos)
        else:
            self._begin(tag, typing)
        return pos + tag.size

    def _begin(self, tag: Tag, typing: i64) -> None:
        self._open_values = self._open_calls = 0
        self._has_passed_end = False
        self._has_stray_closer = self._may_have_ended = self._in_cdata = False
        self._key_closer = f"</{tag.name}>" if tag.name and not tag.is_token else ""
        self.begin_value(tag, typing)

    def start_value(self, pos: i64) -> i64:
        window = self.window
        if self.tag.head == "param" and window.spells(pos, CDATA):
            self.begin_value(self.tag, A_STRING)
            self.open_value(pos, "")
            self.open_string(CLOSE_BRACKET, CLOSE_BRACKET, True)
            self._in_cdata = True
            return pos + len(CDATA)
        line_break = self.break_at(pos)
        is_doubled = self.tag.role == tags.VALUE and window.spells(pos, self.tag.opener)
        if window.starved:
            return pos
        if is_doubled:
            raise Fault(pos, UNCLEAR_END)
        if self._has_layout is None:
            self._has_layout = self._is_laid_out(line_break)
        elif (
            self._has_layout
            and not line_break
            and (self.has_left_open or not self._layout_is_plain)
        ):
            raise Fault(pos, _MIXED_LAYOUT)
        return self.open_value(pos, line_break if self._has_layout else "")

    def _is_laid_out(self, first_break: str) -> bool:
        for tag in [self.tag, *self._outer]:
            if tag.prefix in BREAKS_ARE_LAYOUT:
                return BREAKS_ARE_LAYOUT[tag.prefix]
        return self.tag.has_equals and first_break != ""

    def read_mark(self, pos: i64) -> i64:
        window = self.window
        if self._in_cdata:
            return self._read_in_cdata(pos)
        if self._is_own_closer(pos):
            return self._read_closer(pos)
        if self._key_tag.opener and window.spells(pos, self._key_tag.opener):
            return self._read_opener(pos)
        for outer in self._outer:
            if outer.opener and window.spells(pos, outer.opener):
                return self._read_outer_opener(outer, pos)
            if outer.closer and window.spells(pos, outer.closer):
                return self._read_outer_closer(pos)
        return pos if window.starved else self.keep_text(pos, pos + 1)

    def _read_in_cdata(self, pos: i64) -> i64:
        window = self.window
        after = pos + len(CDATA_END)
        is_end = window.spells(pos, CDATA_END)
        goes_on = is_end and window.spells(after, CDATA)
        ends = is_end and window.spells(after, self.tag.closer)
        if window.starved:
            return pos
        if ends:
            self.kinds = 0  # so that all in it is known for data
            self.end_value(pos, "")
            return after
        return after + len(CDATA) if goes_on else self.keep_text(pos, pos + 1)

    def _is_own_closer(self, pos: i64) -> bool:
        """The value's closing tag, however it ends, or one that is named after the key."""
        window = self.window
        if self.tag is NO_TAG:
            return False
        return window.spells(pos, self.tag.closer) or (
            self._key_closer != "" and window.spells(pos, self._key_closer)
        )

    def _read_closer(self, pos: i64) -> i64:
        window = self.window
        closer = tag_at(window, pos)
        is_exact = closer.closer == self.tag.closer
        following = window.skip_spaces(pos + closer.size)
        goes_on = closer is not NO_TAG and self._call_goes_on(following)
        is_doubled = is_exact and window.spells(following, self.tag.closer)
        ends_line = is_line_break(window.at(pos + closer.size))
        is_plain = goes_on and self._is_plainly_the_calls(following)
        if window.starved:
            return pos
        is_nested = self._open_values > 0 and (self._open_calls > 0 or not is_plain)
        if is_nested or not goes_on:
            if is_exact and is_nested:
                self._open_values -= 1
                self._has_passed_end = self._has_passed_end or is_plain
            elif is_exact:
                self._has_stray_closer = True
                is_bare = closer.is_token or self.tag.head != "parameter"  # so no XML of its own
                self._may_hide_value |= is_bare or ends_line or self.starts_line()
                if is_doubled or self.has_left_open:
                    raise Fault(pos, UNCLEAR_END)
            return self.keep_text(pos, pos + 1)
        is_unbalanced = self._open_values > 0 and (self._may_have_ended or self._has_stray_closer)
        if is_unbalanced or (self._has_passed_end and self._open_calls > 0):
            raise Fault(pos, UNCLEAR_END)
        self.has_left_open = self.has_left_open or not is_exact
        if not is_exact or closer.lacks_end:
            self.slip(pos)
        self._end(pos, self.layout)
        return pos + closer.size

    def _end(self, pos: i64, last_break: str) -> None:
        is_plain = self.starts_line() and all("\n" not in piece for piece in self.pieces)
        self._layout_is_plain = self._layout_is_plain and is_plain
        self.end_value(pos, last_break)

    def _call_goes_on(self, pos: i64) -> bool:
        """Whether what stands at `pos` may follow a value."""
        window = self.window
        tag = tag_at(window, pos)
        if tag.is_closer or tag.role == tags.ENDS:
            if any(outer.closer == tag.closer for outer in self._outer):
                return True
            # The opening wrapper is often missing, and some families have no element to close.
            is_wrapper = self.tag.has_equals and tag.head.endswith("tool_call")
            return tag.role == tags.ENDS and (is_wrapper or not self._outer)
        if tag is not NO_TAG:
            return self._is_own_opener(tag) and (tag.role == tags.KEY or tag.name != "")
        if window.at(pos) == END or self._key_tag.role != tags.KEY:
            return window.at(pos) == END
        end = self._text_end(pos)  # of a key that lacks its opening tag
        return window.spells(end, self._key_tag.closer) and self.awaits(window.text[pos:end])

    def _is_own_opener(self, tag: Tag) -> bool:
        return tag.opener == self._key_tag.opener and tag.has_equals == self._key_tag.has_equals

    def _reopens(self, tag: Tag) -> bool:
        return tag.role <= tags.NAMES and any(t.opener == tag.opener for t in self._outer)

    def _is_plainly_the_calls(self, pos: i64) -> bool:
        """Whether the markup at `pos` is the call's own, and no more of a nested one."""
        tag = tag_at(self.window, pos)
        return tag.role != tags.PARAMETER or self.awaits(tag.name)

    def _read_opener(self, pos: i64) -> i64:
        """The next key's tag: inside the value, or after one that the model has left open."""
        window = self.window
        tag = tag_at(window, pos)
        is_keyed = tag.role == tags.KEY
        start = pos + tag.size
        end = self._text_end(start) if is_keyed else start
        is_whole = not is_keyed or window.spells(end, self._key_tag.closer)
        if window.starved:
            return pos
        key = window.text[start:end] if is_keyed else tag.name
        if key and is_whole and tag.opener == self._key_tag.opener and not tag.is_empty:
            is_own = self._is_own_opener(tag)
            is_awaited = is_own and self.awaits(key) and self._open_calls == 0
            if is_awaited and self._open_values == 0 and (is_keyed or self.starts_line()):
                if "\n" in "".join(self.pieces) and not self._requires(key):
                    raise Fault(pos, UNCLEAR_END)  # the call is whole if this is one more line
                return self._end_left_open(pos)
            if is_awaited or is_keyed or (is_own and (self.starts_line() or not self.pieces)):
                self._may_have_ended = True
            self._open_values += 1
        return self.keep_text(pos, pos + 1)

    def _requires(self, key: str) -> bool:
        return self.place is not None and any(key in s.required for s in self.place.node.shapes)

    def _read_outer_opener(self, outer: Tag, pos: i64) -> i64:
        tag = tag_at(self.window, pos)
        if self.window.starved:
            return pos
        if tag.opener == outer.opener and not tag.is_empty:
            self._open_calls += 1
        return self.keep_text(pos, pos + 1)

    def _read_outer_closer(self, pos: i64) -> i64:
        """It ends a value that is left open if only the reply's end, or another call, follows."""
        window = self.window
        following = pos
        tag = tag_at(window, pos)
        while tag.role == tags.ENDS or tag.role == tags.FRAMES:
            following = window.skip_spaces(following + tag.size)
            tag = tag_at(window, following)
        is_last = window.at(following) == END and window.finish_reason != LENGTH
        is_over = is_last or self._reopens(tag)
        if window.starved:
            return pos
        if self._open_calls > 0:
            self._open_calls -= 1
        elif following > pos and self._open_values == 0 and is_over and self._may_end_here():
            return self._end_left_open(pos)
        return self.keep_text(pos, pos + 1)

    def _may_end_here(self) -> bool:
        """Whether the call's closer stands where the value's own would, not in a sentence."""
        ends_word = len(self.pieces) > 0 and not self.pieces[-1][-1].isspace()
        return self.starts_line() or (ends_word and not self.layout)

    def _end_left_open(self, pos: i64) -> i64:
        ends_in_tag = "".join(self.pieces).rstrip().endswith(">")  # perhaps a damaged closer
        if self._has_stray_closer or ends_in_tag:
            raise Fault(pos, UNCLEAR_END)
        self.has_left_open = True
        self.slip(pos)
        is_spread = self._has_breaks or self.tag.role == tags.PARAMETER
        self._end(pos, self.layout or (self.held if is_spread else ""))
        return pos
