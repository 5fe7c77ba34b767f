"""What the markup has said of a call before its arguments: its name, its id and its elements."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from streamparse._json.faults import Fault
from streamparse.excerpts import excerpt
from streamparse.schema.checker import Checker
from streamparse.tools.arguments.rules import ArgumentRules
from streamparse.tools.markup import openers, tags
from streamparse.tools.markup.grammars.base import parameters_of
from streamparse.tools.markup.tags import NO_TAG, Tag
from streamparse.tools.markup.written_call import WrittenCall

_FORMAT_WORDS: Final = ("function", "json", "code", "xml")
MOST_OPEN: Final = 4  # elements, or brackets, around a call


@final
class Header:
    """One serves each call of a section in turn, as the elements around them stay open."""

    def __init__(self, rules: ArgumentRules) -> None:
        self.name = ""
        self.name_tag = NO_TAG
        self.id: str | None = None
        self.next_word: i64 = tags.NO_ROLE  # IDS or LABELS, after such a marker
        self.outer: list[Tag] = []
        self.has_slip = False
        self.is_gemma = False
        self.has_token = False
        self._rules = rules

    def checker(self) -> Checker | None:
        return self._rules.checker_of(self.name)

    def open(self, tag: Tag) -> None:
        """`tag` begins a call."""
        self.name = tag.head if tag.role == tags.OTHER else tag.name
        self.name_tag = tag if self.name else NO_TAG
        self.id = tag.attributes.get("id", None)
        self.next_word = tag.role
        self.has_token = self.has_token or tag.is_token
        self.has_slip = self.has_slip or tag.lacks_end or tag.role == tags.PARAMETER
        if tag.head and tag.role != tags.PARAMETER:
            self.enter(tag)

    def enter(self, element: Tag) -> None:
        others = [tag for tag in self.outer[-MOST_OPEN:] if tag.opener != element.opener]
        self.outer = [*others, element]

    def leave(self, closer: Tag) -> None:
        self.outer = [tag for tag in self.outer if tag.closer != closer.closer]

    def take_word(self, word: str) -> bool:
        """False if it is no part of a header."""
        role, self.next_word = self.next_word, tags.NO_ROLE
        if role == tags.IDS:
            self.id = word
        elif role != tags.LABELS and (word not in _FORMAT_WORDS or self._rules.declared(word)):
            if self.name:
                return False
            self.is_gemma = word.startswith(openers.GEMMA_CALL)
            self.name = word.removeprefix(openers.GEMMA_CALL)
            if word.startswith("functions.") and word[-1].isdigit() and ":" in word:
                self.id = word  # Kimi's
        return True

    def take_fused(self, word: str, end: i64) -> str:
        """Returns the first key, which lacks its tag and so runs on from the name."""
        rules = self._rules
        splits = [
            size
            for size in range(1, len(word))
            if word[:size] in rules.names
            and word[size:] in parameters_of(rules.checker_of(word[:size]))
        ]
        if len(splits) != 1:
            raise Fault(end, f'"{excerpt(word)}" is not a tool\'s name and one of its parameters')
        self.name = word[: splits[0]]
        return word[splits[0] :]

    def is_member(self, tag: Tag) -> bool:
        """Whether `tag` is an element that is named after a parameter."""
        if not tag.head or tag.is_closer or tag.attributes:
            return False
        is_declared = tag.head in parameters_of(self.checker())
        return is_declared or tag.is_escaped or tag.role == tags.OTHER

    def finish(self) -> WrittenCall:
        call = WrittenCall(self.name, self.id)
        self.name, self.id, self.next_word = "", None, tags.NO_ROLE
        self.is_gemma = self.has_slip = False
        return call
