"""Passes over a call that cannot be read, so that no part of it is another call or the answer."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from streamparse._json.chars import END, LF, is_line_break, is_one_of, is_space
from streamparse._json.window import Window
from streamparse.tools.arguments.rules import ArgumentRules
from streamparse.tools.markup import openers, tags
from streamparse.tools.markup.tags import Tag, tag_at


@final
class Skipping:
    """It `skips_all` the rest of the reply if any of that may be a part of a value."""

    def __init__(
        self,
        window: Window,
        rules: ArgumentRules,
        has_closer: bool,
        skips_all: bool,
        open_value: str,
    ) -> None:
        self._window = window
        self._rules = rules
        self._has_closer = has_closer
        self._skips_all = skips_all
        self._open_value = open_value  # the closer of a raw value, before which all tags are data
        self._nested: i64 = 0
        self._previous: i64 = 0  # the last character that is not white space

    def read(self, pos: i64) -> i64:
        """Go to the call's end; or, leaving the window starved, as far as the text allows."""
        window = self._window
        pos = window.size if self._skips_all else pos
        while pos < window.size:
            c: i64 = ord(window.text[pos])
            if c == LF or tags.may_start_tag(c):
                window.look_from(pos)
                tag = tag_at(window, pos)
                if self._open_value and not window.starved:
                    if tag.is_closer and tag.closer == self._open_value:
                        self._open_value = ""
                    pos += 1
                    continue
                is_over = self._ends_with_line(pos) if c == LF else self._ends_at(tag, pos)
                if is_over or window.starved:
                    return pos
                if tag.role == tags.ENDS:
                    self._nested = max(self._nested - 1, 0)
                elif tag.role <= tags.NAMES and not tag.is_empty:
                    self._nested += 1
                elif tag.role == tags.PARAMETER or tag.role == tags.VALUE:
                    self._open_value = "" if tag.is_closer or tag.is_empty else tag.closer
                pos += max(tag.size - 1, 0)
            if not is_space(c):
                self._previous = c
            pos += 1
        window.starved = not window.last
        return pos

    def _ends_at(self, tag: Tag, pos: i64) -> bool:
        window = self._window
        if self._nested > 0:
            return False
        if tag.role == tags.ENDS:  # unless it stands in the middle of a value
            after = window.skip_blanks(pos + tag.size)
            c = window.at(after)
            return c == END or is_line_break(c) or tag_at(window, after).role < tags.QUOTES
        # Some families have no closing marker.
        return tag.role <= tags.NAMES and tag.is_token and is_one_of(self._previous, "}])")

    def _ends_with_line(self, pos: i64) -> bool:
        """A call with no closing marker ends at a blank line, a fence or ReAct's next step."""
        window = self._window
        if self._has_closer or self._nested > 0:
            return False
        start = window.skip_blanks(pos + 1)
        role = openers.marker_at(window, start, self._rules).role
        is_step = role == tags.RESPONDS or role <= tags.NAMES
        return is_step or is_line_break(window.at(start)) or window.spells(start, "```")
