"""Where coercion starts: taking the answer out of a wrapper or a call, if it is in one."""

from __future__ import annotations

from typing import Any

from streamparse.problems import Path
from streamparse.schema.coerce.changes import Change
from streamparse.schema.coerce.objections import objection_to_answer
from streamparse.schema.coerce.walk import AS_ITEM, FREE, Coercion
from streamparse.schema.coerce.wrappers import Wrappers, arguments_key, inner_call
from streamparse.schema.plan.nodes import Node
from streamparse.schema.values import CONTAINER, MAX_DEPTH, is_json, kind_of


def coerce(walk: Coercion, node: Node, value: Any, path: Path) -> Change | None:
    """Coerce `value`, which is at `path` and `node`."""
    walk.start(node, path)
    wrappers = walk.wrappers
    if wrappers is not None and isinstance(value, dict) and not wrappers.is_bare(value):
        opened = _opened(walk, wrappers, node, value)
        key = wrappers.contents_key(opened, walk.is_arguments)
        if opened is not value:
            if key:
                return _unwrap(walk, node, opened, key, True) or _as_it_is(walk, node, value)
            refusal = objection_to_answer(node.shapes_for(value), opened)
            if refusal is not None:
                refusal.value = value
                return refusal
        elif key:
            return _wrapper_or_answer(walk, wrappers, node, value, key)
    is_item = bool(path) and isinstance(path[-1], int)
    return walk.mend(node, value, 0, None, 0, AS_ITEM if is_item else FREE)


def _as_it_is(walk: Coercion, node: Node, value: Any) -> Change | None:
    return walk.mend(node, value, 0, None, 0, FREE)


def _opened(
    walk: Coercion, wrappers: Wrappers, node: Node, value: dict[str, Any]
) -> dict[str, Any]:
    """`value` as one flat call with its arguments read, if it is a call in another form."""
    call = inner_call(value) or value
    key = arguments_key(call)
    if not key or node.is_opaque or wrappers.may_be_field(key):
        return value
    if call is not value and any(wrappers.may_be_field(outer) for outer in value):
        return value
    contents = walk.read(node, call[key]) if isinstance(call[key], str) else None
    if contents is None or not is_json(contents, MAX_DEPTH):
        return call
    return {**call, key: contents}


def _wrapper_or_answer(
    walk: Coercion, wrappers: Wrappers, node: Node, value: dict[str, Any], key: str
) -> Change | None:
    """Coerce an object that may be no more than a wrapper around what is under `key`."""
    if not any(wrappers.may_be_field(each) for each in value):
        unwrapped = _unwrap(walk, node, value, key, wrappers.may_hold_scalar(key))
        return unwrapped or _as_it_is(walk, node, value)
    change = _as_it_is(walk, node, value)
    if _succeeds(node, value, change):
        return change
    unwrapped = _unwrap(walk, node, value, key, True)
    if unwrapped is None or unwrapped.value == {} or not _succeeds(node, value, unwrapped):
        return change
    return unwrapped


def _unwrap(
    walk: Coercion, node: Node, wrapper: dict[str, Any], key: str, takes_any: bool
) -> Change | None:
    if wrapper[key] == {} and not takes_any:
        return None
    change = walk.take_out(node, wrapper, key, "wrapper_key", 0, AS_ITEM)
    return change if change is None or takes_any or kind_of(change.value) & CONTAINER else None


def _succeeds(node: Node, value: Any, change: Change | None) -> bool:
    if change is None:
        return node.fits(value)
    return not change.has_objection and node.fits(change.value)
