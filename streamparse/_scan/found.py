"""What the scanner reports, and to whom. A record never changes once it is reported."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64, trait

from streamparse._json.tree import Tree
from streamparse._json.written_numbers import WrittenNumbers
from streamparse.problems import Problem
from streamparse.repairs import Repair


@final
class Found:
    """One value as it was read, before any schema has seen it. With a `problem`, it is broken."""

    def __init__(self, start: i64, end: i64, value: Any, repairs: list[Repair]) -> None:
        self.start = start
        self.end = end
        self.value = value
        self.repairs = repairs
        self.spellings: WrittenNumbers | None = None
        self.problem: Problem | None = None
        self.is_cut = False  # cut off or past a limit, so it might have been anything
        self.unfinished: i64 = 0  # how many of it, its last member, and so on, are still open
        self.unread = ""  # the text after the fault, as far as it is kept


# Where a value starts, from the least to the most like an answer.
IN_SENTENCE: Final = 0
AFTER_COLON: Final = 1
LINE_START: Final = 2
FIRST: Final = 3  # in the reply, or in a fence
FIRST_IN_JSON_FENCE: Final = 4


@final
class Setting:
    """What stands around a value. It is known only when the next begins, or the reply ends."""

    def __init__(self, before: str, position: i64) -> None:
        self.before = before  # the prose since the last value, less the middle of a long one
        self.after = ""
        self.position = position
        self.is_fenced = False  # in a JSON or untagged fence
        self.is_code = False  # only a part of a fence in another language
        self.is_quoted = False  # in a block quote
        self.is_phrase = False  # the text of a link, or a point such as (1, 2) in a sentence
        self.follows = False  # only white space or a comma parts it from the last value
        self.is_joined = False  # to another value, by a comma or by a bracket around both
        self.is_last = False
        self.flaw: Problem | None = None  # which shows that it is only a part
        self.surplus: Repair | None = None  # closing brackets after it


@trait
class Listener:
    """Told of each part of the reply, in order."""

    def prose(self, text: str) -> None:
        raise NotImplementedError

    def reasoning(self, text: str) -> None:
        raise NotImplementedError

    def mentioned(self, numbers: str, offset: int) -> None:
        """The prose has a list such as "[3]" or "[]", which may or may not be a citation."""
        raise NotImplementedError

    def began(self, tree: Tree) -> None:
        raise NotImplementedError

    def ended(self, found: Found) -> None:
        raise NotImplementedError

    def settled(self, setting: Setting) -> None:
        """All is known of the value that ended last."""
        raise NotImplementedError

    def was_reasoning(self) -> None:
        """A lone closing tag shows that everything so far was reasoning."""
        raise NotImplementedError
