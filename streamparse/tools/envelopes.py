"""JSON objects that hold a whole call, such as `{"name": ..., "arguments": ...}`."""

from __future__ import annotations

from collections.abc import Container
from typing import Any, NamedTuple

from streamparse.problems import Problem, excerpt

_NAME_KEYS = ("name", "action", "tool_name")
_ARGUMENT_KEYS = ("arguments", "params", "parameters", "args", "action_input")
_ID_KEYS = ("id", "tool_call_id")
_REMARK_KEYS = ("type", "thought", "reasoning")
# These are calls even with no marker and a name that no tool has.
_SURE_SHAPES = ({"name", "arguments"}, {"action", "params"})
_SHAPE = 'a call is written {"name": ..., "arguments": {...}}'


class Envelope(NamedTuple):
    """A call as it was written. `arguments` is a value, or JSON text."""

    name: str
    call_id: str | None
    arguments: Any
    problem: Problem | None = None


def open_envelopes(value: Any) -> list[Envelope]:
    """The calls in a value that is known to stand for one, or for a list of them."""
    return [_open(_members(member)) for member in _listed(value)]


def holds_calls(value: Any, names: Container[str], is_whole: bool, may_be_answer: bool) -> bool:
    """Whether a value with no marker before it is a call, or a list with one in it."""
    return any(
        _is_call(_members(member), names, is_whole, may_be_answer) for member in _listed(value)
    )


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _members(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        return {}
    inner = value.get("function")  # as in OpenAI's `tool_calls`
    if isinstance(inner, dict) and value.keys() <= {"function", "type", "id"}:
        return {key: member for key, member in value.items() if key != "function"} | inner
    return value


def _first_key(members: dict[str, Any], keys: tuple[str, ...]) -> str:
    return next((key for key in keys if key in members), keys[0])


def _is_call(
    members: dict[str, Any], names: Container[str], is_whole: bool, may_be_answer: bool
) -> bool:
    name = members.get(_first_key(members, _NAME_KEYS))
    if not isinstance(name, str) or "description" in members:  # a tool's definition, echoed
        return False
    if name not in names:
        return not may_be_answer and members.keys() in _SURE_SHAPES
    return _first_key(members, _ARGUMENT_KEYS) in members or (not is_whole and len(members) == 1)


def _open(members: dict[str, Any]) -> Envelope:
    name_key = _first_key(members, _NAME_KEYS)
    arguments_key = _first_key(members, _ARGUMENT_KEYS)
    name = members.get(name_key)
    if not name or not isinstance(name, str):
        return Envelope("", None, None, Problem(f"The call names no tool; {_SHAPE}", "required"))
    given_id = members.get(_first_key(members, _ID_KEYS))
    call_id = given_id if given_id and isinstance(given_id, str) else None
    problem = None
    for key in members:
        if key not in (name_key, arguments_key, *_ID_KEYS, *_REMARK_KEYS):
            # It may be an argument that strayed, and running without it would drop it.
            problem = Problem(f'"{excerpt(key)}" is outside the arguments; {_SHAPE}', "syntax")
            break
    return Envelope(name, call_id, members.get(arguments_key, {}), problem)
