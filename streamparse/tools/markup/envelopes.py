"""JSON objects that hold a whole call, such as `{"name": ..., "arguments": ...}`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from streamparse.excerpts import excerpt
from streamparse.problems import Problem
from streamparse.tools.markup.written_call import WrittenCall

NAME_KEYS: Final = ("name", "action", "tool_name", "tool", "function", "function_name")
ARGUMENT_KEYS: Final = (
    "arguments",
    "params",
    "parameters",
    "args",
    "action_input",
    "input",
    "tool_input",
)
ID_KEYS: Final = ("id", "tool_call_id", "call_id")
REMARK_KEYS: Final = ("type", "thought", "reasoning", "index")
WRAPPER_KEYS: Final = ("function", "function_call", "tool_call", "tool_calls", "tool_use")
MOST_WRAPPERS: Final = 3
# These are calls even with no marker and a name that no tool has.
_SURE_SHAPES: Final = ({"name", "arguments"}, {"action", "params"})
_SHAPE: Final = 'a call is written {"name": ..., "arguments": {...}}'
_FINAL_ANSWER: Final = "Final Answer"  # the action that ends LangChain's loop

IsTool = Callable[[str], object]


def open_envelopes(value: Any, is_tool: IsTool) -> list[WrittenCall]:
    """The calls in a value that is known to stand for one, or for a list of them."""
    opened = [_open(members) for members in _unwrapped(value, is_tool)]
    return [call for call in opened if call.name != _FINAL_ANSWER or is_tool(call.name)]


def holds_calls(value: Any, is_tool: IsTool, is_whole: bool, may_be_answer: bool) -> bool:
    """Whether a value with no marker before it is a call, or a list with one in it."""
    # With no marker, a key that is a tool's name is too little to go by.
    listed = _unwrapped(value, lambda name: False)
    return any(_is_call(members, is_tool, is_whole, may_be_answer) for members in listed)


def name_in(members: dict[str, Any]) -> str:
    """The tool that an envelope names, or ""."""
    name = members.get(_first_key(members, NAME_KEYS))
    return name if isinstance(name, str) else ""


def id_in(members: dict[str, Any]) -> str | None:
    """The id that an envelope gives its call."""
    call_id = members.get(_first_key(members, ID_KEYS))
    return call_id if call_id and isinstance(call_id, str) else None


def _unwrapped(value: Any, is_tool: IsTool, depth: int = MOST_WRAPPERS) -> list[dict[str, Any]]:
    """The members of each envelope in `value`, from under keys such as OpenAI's `function`."""
    found: list[dict[str, Any]] = []
    for item in value if isinstance(value, list) else [value]:
        members: dict[str, Any] = item if isinstance(item, dict) else {}
        keys = [key for key in members if key not in ID_KEYS and key not in REMARK_KEYS]
        inner = members[keys[0]] if len(keys) == 1 else None
        if isinstance(inner, (dict, list)) and keys[0] in WRAPPER_KEYS and depth > 0:
            given = {} if isinstance(inner, list) else {"id": id_in(members)}
            found += [given | call for call in _unwrapped(inner, is_tool, depth - 1)]
        elif isinstance(inner, dict) and len(members) == 1 and is_tool(keys[0]):
            found.append({"name": keys[0], "arguments": inner})
        else:
            found.append(members)
    return found


def _first_key(members: dict[str, Any], keys: tuple[str, ...]) -> str:
    return next((key for key in keys if key in members), keys[0])


def _is_call(members: dict[str, Any], is_tool: IsTool, is_whole: bool, may_be_answer: bool) -> bool:
    name = name_in(members)
    if not name or "description" in members:  # a tool's definition, echoed
        return False
    if not is_tool(name):
        return not may_be_answer and members.keys() - {"id", "type"} in _SURE_SHAPES
    return _first_key(members, ARGUMENT_KEYS) in members or (not is_whole and len(members) == 1)


def _open(members: dict[str, Any]) -> WrittenCall:
    call = WrittenCall(name_in(members), id_in(members))
    if not call.name:
        call.problem = Problem(f"The call names no tool; {_SHAPE}", "required")
        return call
    arguments_key = _first_key(members, ARGUMENT_KEYS)
    call.arguments = {} if members.get(arguments_key) is None else members[arguments_key]
    known = (_first_key(members, NAME_KEYS), arguments_key, *ID_KEYS, *REMARK_KEYS)
    strays = [key for key in members if key not in known]
    if strays:  # it may be an argument, and running without it would drop it
        message = f'"{excerpt(strays[0])}" is outside the arguments; {_SHAPE}'
        call.problem = Problem(message, "syntax")
    return call
