"""Native calls into which the model's own markup has leaked, as a server misread it."""

from __future__ import annotations

import re
from typing import Any, Final

from streamparse._json.tree import Tree
from streamparse._json.window import Window
from streamparse.excerpts import excerpt
from streamparse.problems import Problem
from streamparse.tools.arguments.rules import ArgumentRules
from streamparse.tools.markup import tags
from streamparse.tools.markup.section import Section
from streamparse.tools.markup.written_call import Follower, WrittenCall

_TAG: Final = re.compile(r"<[^<>\n]{1,200}>\s*")


class _Unwatched(Follower):
    def arguments_began(self, call: WrittenCall, tree: Tree) -> None:
        pass


def call_in_name(name: str, rules: ArgumentRules) -> WrittenCall | None:
    """The call that a name spells, such as `f<|channel|>commentary` or `f<arg_key>...`."""
    call = _sole_call(f"<tool_call>{name}</tool_call>", rules)
    return call if call is not None and rules.declared(call.name) else None


def without_leak(name: str, arguments: dict[str, Any], rules: ArgumentRules) -> Any:
    """`arguments`, restored if a string among them ends in the call's tags; or a `Problem`."""
    for key, value in arguments.items():
        start, end = _leaked_closer(key, value) if isinstance(value, str) else (0, 0)
        if end == 0:
            continue
        rest = value[end:]
        may_restore = rules.options.repair and rest.strip() != ""
        call = _sole_call(f'<invoke name="{name}">{rest}</invoke>', rules) if may_restore else None
        swallowed = {} if call is None else call.arguments
        if call is None or swallowed.keys() & arguments.keys():
            message = f'"{excerpt(key)}" ends in the tags of a call; send only its own text'
            return Problem(message, "syntax", (key,))
        return {**arguments, key: value[:start], **swallowed}
    return arguments


def _leaked_closer(key: str, value: str) -> tuple[int, int]:
    """The span of the first tag that closes nothing in `value`, if only markup follows it."""
    window = _window_on(value)
    opened: dict[str, int] = {}
    for match in _TAG.finditer(value):
        tag = _tag_at(window, match.start())
        is_known = tag.role in (tags.PARAMETER, tags.VALUE) or tag.role <= tags.NAMES
        is_known = is_known or tag.role == tags.ENDS
        if not (is_known or tag.head == key) or tag.is_empty:
            continue
        depth = opened.get(tag.head, 0) + (-1 if tag.is_closer else 1)
        opened[tag.head] = max(depth, 0)
        is_markup = _tag_at(window, match.end()).role in (tags.PARAMETER, tags.KEY, tags.ENDS)
        # Alone, a tag that is named after the key may be a piece of HTML.
        if depth < 0 and (is_markup or (is_known and match.end() == len(value))):
            return match.start(), match.start() + tag.size
    return 0, 0


def _window_on(text: str) -> Window:
    window = Window()
    window.advance(0, text)
    window.last = True
    return window


def _tag_at(window: Window, pos: int) -> tags.Tag:
    window.look_from(pos)
    return tags.tag_at(window, pos)


def _sole_call(markup: str, rules: ArgumentRules) -> WrittenCall | None:
    """The one whole call that is all of `markup`."""
    section = Section(_window_on(markup), rules, _Unwatched(), False)
    end = section.read(0)
    if markup[end:].strip() or len(section.calls) != 1:
        return None
    call = section.calls[0]
    return call if call.problem is None and isinstance(call.arguments, dict) else None
