"""From whatever was passed as `schema` to its checker, in as few steps as can be.

Most programs pass the same class or dict on every call. A dict may have been changed since, so
it is compared with a copy each time.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

if TYPE_CHECKING:
    from streamparse.schema.checker import Checker

_MOST_KEPT: Final = 256
_DEEPEST_COPY: Final = 64
_UNLIKE_ANYTHING: Final = object()

# By id() of the source: the source itself or, for a dict, its outline; and the checker.
_recent: Final[dict[int, tuple[object, Checker]]] = {}


def checker_for(source: object) -> Checker:
    """The checker of `prepare(source)`."""
    kept = _recent.get(id(source))
    if kept is not None and (kept[0] is source or _matches(source, kept[0])):
        return kept[1]
    # Imported late: the validator takes longer to load than all the rest.
    from streamparse.schema.prepared import Schema, prepare

    checker = prepare(source).checker
    if len(_recent) >= _MOST_KEPT:
        _recent.clear()
    if isinstance(source, dict):
        _recent[id(source)] = _outline(source, _DEEPEST_COPY), checker
    elif isinstance(source, (type, Schema)):
        _recent[id(source)] = source, checker
    return checker


def _outline(value: Any, depth: int) -> object:
    """A copy in which a dict is a tuple of its keys and values in turn."""
    if value is None or isinstance(value, (str, int, float)):
        return value
    if depth > 0 and type(value) is list:
        return [_outline(item, depth - 1) for item in value]
    if depth > 0 and type(value) is dict:
        return tuple([_outline(part, depth - 1) for pair in value.items() for part in pair])
    return _UNLIKE_ANYTHING


def _matches(value: object, outline: object) -> bool:
    """Whether `value` still holds the very scalars that `outline` does."""
    if isinstance(value, dict):
        if not isinstance(outline, tuple) or len(outline) != 2 * len(value):
            return False
        index = 0
        for key, member in value.items():
            kept = outline[index + 1]
            if key is not outline[index] or (member is not kept and not _matches(member, kept)):
                return False
            index += 2
        return True
    if not isinstance(value, list) or not isinstance(outline, list) or len(value) != len(outline):
        return False
    for index, item in enumerate(value):
        if item is not outline[index] and not _matches(item, outline[index]):
            return False
    return True
