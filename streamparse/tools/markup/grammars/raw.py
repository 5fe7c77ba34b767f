"""Values that stand between two tags, unquoted and unescaped, so that the schema gives the type.

A subclass reads what is between the values, and decides which tag ends one.
"""

from __future__ import annotations

import re
from typing import Final

from mypy_extensions import i64

from streamparse._json.chars import (
    APOSTROPHE,
    CLOSE_BRACE,
    CLOSE_BRACKET,
    CLOSE_PAREN,
    CR,
    LF,
    MINUS,
    OPEN_BRACE,
    OPEN_BRACKET,
    OPEN_PAREN,
    QUOTE,
    SPACE,
    is_digit,
    is_space,
    is_word,
)
from streamparse._json.embedded import read_embedded
from streamparse._json.faults import Fault
from streamparse._json.tree import A_COMMA, A_VALUE
from streamparse._json.window import Window
from streamparse.finish import STOP
from streamparse.lexicon.arguments import TEXT_PARAMETER
from streamparse.options import Options
from streamparse.schema.checker import Checker
from streamparse.schema.coerce.scalars import DOT_MAY_GROUP
from streamparse.schema.place import Place
from streamparse.schema.values import (
    ANY_KIND,
    ARRAY,
    BOOLEAN,
    CONTAINER,
    FRACTION,
    NULL,
    NUMBER,
    OBJECT,
    STRING,
)
from streamparse.tools.markup.grammars.base import (
    CUT_OFF,
    JSON_WORDS,
    WORDS,
    ArgumentReader,
    run_end,
)
from streamparse.tools.markup.tags import NO_TAG, Tag

BETWEEN: Final = 0
STARTING: Final = 1
IN_TEXT: Final = 2
IN_JSON: Final = 3

# What the markup says of a value's type.
UNTYPED: Final = 0
A_STRING: Final = 1
NO_STRING: Final = 2

UNCLEAR_END: Final = "a value holds the call's own tags, so that its end is not clear"
CDATA: Final = "<![CDATA["
CDATA_END: Final = "]]>"
_BARE: Final = "Write each value bare between its tags or, if that is meant, send the call as JSON"
_IN_QUOTES: Final = f"the quotes around a value may or may not be a part of it. {_BARE}"
_IN_CDATA: Final = f"the CDATA marks around a value may or may not be a part of it. {_BARE}"
_PADDED: Final = f"the white space around a value may or may not be a part of it. {_BARE}"
_NUMBER: Final = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?")


class RawValues(ArgumentReader):
    """Abstract."""

    def __init__(self, window: Window, options: Options, checker: Checker | None) -> None:
        super().__init__(window, options, checker)
        self.state: i64 = BETWEEN
        self.tag = NO_TAG  # that began the value
        self.words = JSON_WORDS
        self.layout = ""  # the line break that was dropped from the value's start
        self.held = ""  # a line break that is dropped too, if the value ends after it
        self.kinds: i64 = ANY_KIND
        self._typing: i64 = UNTYPED
        self._is_string = False
        self._wrapping = ""  # what is wrong with a string, if all are like it
        self._has_bare_string = False
        self._outer_depth: i64 = 0
        self._places: list[Place | None] = [self.place]  # of each open container, then its member

    def step(self, pos: i64) -> i64:
        state = self.state
        if state == IN_TEXT:
            return self._read_text(pos)
        if state == IN_JSON:
            return self._read_json(pos)
        if state == STARTING:
            return self.start_value(pos)
        if self.tree.depth == 0:
            self.tree.open(OPEN_BRACE, pos)
        return pos + 1 if is_space(self.window.at(pos)) else self.read_between(pos)

    def read_between(self, pos: i64) -> i64:
        raise NotImplementedError

    def start_value(self, pos: i64) -> i64:
        raise NotImplementedError

    def read_mark(self, pos: i64) -> i64:
        """At a character in a value that may begin a tag."""
        raise NotImplementedError

    def in_json(self) -> bool:
        return self.state == IN_JSON

    def absorbs(self, chunk: str) -> bool:
        return not self.held and ArgumentReader.absorbs(self, chunk)

    def end_of_text(self, pos: i64) -> None:
        tree = self.tree
        is_after_value = self.state == BETWEEN and tree.depth == 1 and tree.expected == A_COMMA
        if not is_after_value or self.window.finish_reason != STOP:
            raise Fault(pos, CUT_OFF, "truncated")
        self.slip(pos)
        self.end_arguments(pos)

    def begin_value(self, tag: Tag, typing: i64) -> None:
        """`tag` has begun the value of the member that the tree has named."""
        place = self._enter_member()
        self.tree.expected = A_VALUE
        self.tag, self._typing, self.state = tag, typing, STARTING
        self.kinds = ANY_KIND if place is None else place.node.kinds or ANY_KIND

    def _enter_member(self) -> Place | None:
        """Where the member that is being read stands in the schema."""
        places, step = self._places, self.tree.top.step()
        while len(places) > self.tree.depth:
            places.pop()
        holder = places[-1]
        places.append(holder.child(step) if holder is not None and holder.takes(step) else None)
        return places[-1]

    def break_at(self, pos: i64) -> str:
        c = self.window.at(pos)
        return "\n" if c == LF else "\r\n" if c == CR and self.window.at(pos + 1) == LF else ""

    def open_value(self, pos: i64, layout: str) -> i64:
        """Begin to read the value, after the `layout` that stands at `pos`."""
        window = self.window
        first = start = pos + len(layout)
        kinds = 0 if self._typing == A_STRING else self.kinds
        shown: i64 = 0
        if kinds & ~STRING != 0 or self._typing == NO_STRING:
            first = window.skip_spaces(start)
            shown = self._kinds_shown_at(first)
        if window.starved:
            return pos
        self.layout, self.held = layout, ""
        may_be_string = kinds & STRING != 0 and (self._typing == UNTYPED or shown & kinds == 0)
        is_quoted_json = self._typing == NO_STRING and shown == STRING
        if (shown & CONTAINER != 0 and not may_be_string) or is_quoted_json:
            self.state, self._outer_depth = IN_JSON, self.tree.depth
            return first
        is_null = self._typing == NO_STRING and shown == NULL
        self._is_string = kinds == 0 or (may_be_string and shown & kinds & ~STRING == 0)
        self._is_string = self._is_string and not is_null
        self.state = IN_TEXT
        mark: i64 = ord(self.tag.closer[0])
        self.open_string(mark, mark, self._is_string)
        return start

    def _kinds_shown_at(self, pos: i64) -> i64:
        """What a value that starts at `pos` would be, if it were no raw string."""
        window = self.window
        c = window.at(pos)
        if c == OPEN_BRACE or c == OPEN_BRACKET or c == QUOTE:
            return OBJECT if c == OPEN_BRACE else STRING if c == QUOTE else ARRAY
        if c == OPEN_PAREN and self.kinds & STRING == 0:
            return ARRAY
        if is_digit(c) or c == MINUS:
            return NUMBER
        for word, value in WORDS.items():
            if window.spells(pos, word) and not is_word(window.at(pos + len(word))):
                return NULL if value is None else BOOLEAN
        return 0

    def _read_json(self, pos: i64) -> i64:
        """Give the JSON reader the text up to a character that may end the value."""
        window, tree = self.window, self.tree
        text = window.text
        stop = pos
        while stop < window.size:
            c: i64 = ord(text[stop])
            stop += 1
            if c == CLOSE_BRACE or c == CLOSE_BRACKET or c == CLOSE_PAREN:
                break
        window.pass_lines(pos)
        end = self.json.read(pos, stop)
        if tree.depth < self._outer_depth:
            raise Fault(end, "the brackets of a value do not match")
        if tree.depth == self._outer_depth and tree.expected == A_COMMA:
            self.state = BETWEEN
        elif end < stop:
            window.starved = True
        return end

    def _read_text(self, pos: i64) -> i64:
        text = self.window.text
        end = run_end(text, pos, self.mark, self.mark)
        if end > pos:
            return self.keep_text(pos, end)
        c: i64 = ord(text[pos])
        if c == self.mark:
            return self.read_mark(pos)
        if c == LF and self.held == "\r":
            self.held = "\r\n"
        else:
            self.keep(self.held)
            self.held = text[pos]
        return pos + 1

    def keep_text(self, pos: i64, end: i64) -> i64:
        piece = self.window.text[pos:end]
        if self.held:
            piece = self.held + piece
            self.held = ""
        self.keep(piece)
        return end

    def starts_line(self) -> bool:
        return self.held.endswith("\n") or (self.layout != "" and not self.pieces)

    def end_value(self, pos: i64, last_break: str) -> None:
        """The text ends at `pos`, less `last_break` if it ends with that."""
        self.keep(self.held.removesuffix(last_break))
        self.held = ""
        self.state = BETWEEN
        text = self.take_string()
        if self._is_string or not self._add_typed(text.strip(), pos):
            self._note_wrapping(text, pos)
            self.tree.add(text, pos)

    def _note_wrapping(self, text: str, pos: i64) -> None:
        """Quotes or padding around a string are data only beside a string that has none."""
        if not text or text.isspace() or self.kinds & STRING == 0:
            return
        first: i64 = ord(text[0])
        last: i64 = ord(text[-1])
        is_indented = last <= SPACE and last != LF and text.rstrip(" \t").endswith("\n")
        if is_indented and (self.layout or first == LF or first == CR):
            raise Fault(pos, _PADDED)  # no template indents a closing tag
        inner = text.strip()
        if inner.startswith(CDATA) and inner.endswith(CDATA_END):
            raise Fault(pos, _IN_CDATA)
        if first == last and (first == QUOTE or first == APOSTROPHE) and text.count(text[0]) == 2:
            self._suspect(_IN_QUOTES)
        elif first <= SPACE and last <= SPACE and not _is_lines(text, inner):
            self._suspect(_PADDED)
        else:
            self._has_bare_string = True

    def _suspect(self, wrapping: str) -> None:
        """A search for a phrase has its quotes, and a file's text its white space."""
        if not re.search(TEXT_PARAMETER, self.tree.frames[0].key):
            self._wrapping = wrapping

    def end_arguments(self, pos: i64) -> None:
        if self._wrapping and not self._has_bare_string:
            raise Fault(pos, self._wrapping)
        self.tree.close(pos)

    def _add_typed(self, text: str, pos: i64) -> bool:
        """Add what `text` spells, unless it is a string after all."""
        must = self.kinds & STRING == 0 or self._typing == NO_STRING
        if _NUMBER.fullmatch(text):
            is_integer = text.lstrip("-").isdigit()
            # Where a string will do, it keeps digits that a number would lose, as in 1.10.
            is_exact = is_integer or (self.kinds & FRACTION != 0 and repr(float(text)) == text)
            if not must and not (is_exact and self.kinds & NUMBER != 0):
                return False
            if (
                must
                and text.endswith("0")
                and self._typing == UNTYPED
                and DOT_MAY_GROUP.fullmatch(text)
            ):
                return False  # nothing says that it is JSON, so 1.500 may be thousands
            self.add_number(text, pos)
        elif text in (WORDS if must else self.words):
            self.tree.add(WORDS[text], pos)
        else:
            embedded = None if must else read_embedded(text, self.options)
            if embedded is None or (embedded.repairs and self.words is JSON_WORDS):
                return False
            self.tree.add(embedded.value, pos)
        return True


def _is_lines(text: str, inner: str) -> bool:
    """Whether `text` is several lines, or one with its indentation and its end."""
    return "\n" in inner or (text[0] in " \t" and text[-1] == "\n")
