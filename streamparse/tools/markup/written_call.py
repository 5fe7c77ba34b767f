"""The record of one call that is written as text, from its header to its verdict."""

from __future__ import annotations

from typing import Any, final

from mypy_extensions import trait

from streamparse._engine.watch import Watcher
from streamparse._json.tree import Tree
from streamparse._json.written_numbers import WrittenNumbers
from streamparse.events import ToolCall
from streamparse.problems import Problem
from streamparse.repairs import Repair


@final
class WrittenCall:
    """A call as it was read. `arguments` is a value, or JSON text."""

    def __init__(self, name: str, given_id: str | None) -> None:
        self.name = name
        self.given_id = given_id
        self.arguments: Any = None
        self.spellings: WrittenNumbers | None = None
        self.repairs: list[Repair] = []
        self.problem: Problem | None = None
        self.has_raw_values = False
        # Once it is watched, or counts:
        self.id = ""
        self.watcher: Watcher | None = None
        self.event: ToolCall | None = None


@trait
class Follower:
    def arguments_began(self, call: WrittenCall, tree: Tree) -> None:
        """The calls before `call` are whole, and `tree` is about to grow."""
        raise NotImplementedError


def unreadable(reason: str, code: str) -> Problem:
    """The problem of a call whose markup has no one reading."""
    return Problem(f"The call cannot be read: {reason}", code)
