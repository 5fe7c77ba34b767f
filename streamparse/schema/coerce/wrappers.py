"""Which objects at the root only hold the answer: a neutral key, a call, or a schema's shell.

A key that is not known to be neutral may change the meaning of what it holds, so it stays.
"""

from __future__ import annotations

from typing import Any, Final, final

from streamparse.lexicon.keys import (
    ANSWER_KEYS,
    HOLDER_KEYS,
    NOUN_ENDINGS,
    PLAIN_ADJECTIVES,
    PLAIN_NOUNS,
)
from streamparse.schema.keys import is_among, normalise_key, singulars
from streamparse.schema.plan.keywords import flatten
from streamparse.schema.plan.nodes import Node, Shape
from streamparse.schema.values import NULL, OBJECT

# An export puts the first of these that is no field's name around a root that is not an object.
EXPORT_KEYS: Final = ("value", "result", "answer", "output", "response", "json")

ARGUMENT_KEYS: Final = ("parameters", "arguments", "args", "input", "params", "action_input")
_CALL_NAMES: Final = ("name", "tool", "tool_name", "function", "function_name", "action")
_CALL_KEYS: Final = frozenset([*_CALL_NAMES, "type", "id", "call_id"])
_CALL_TYPES: Final = ("function", "function_call", "tool", "tool_call", "tool_use")
_SHELL_KEYS: Final = frozenset(
    ["type", "title", "description", "required", "$schema", "additionalProperties"]
)
ENDINGS: Final = ANSWER_KEYS | HOLDER_KEYS | NOUN_ENDINGS
_NOUNS: Final = PLAIN_NOUNS | ENDINGS
_LONGEST_KEY: Final = 64


@final
class Wrappers:
    """What may stand around an answer for the `root` node."""

    def __init__(self, root: Node) -> None:
        shapes = [shape for shape in root.shapes if shape.kinds != NULL]
        self._is_opaque: Final = root.is_opaque
        self._is_one_object: Final = root.kinds == OBJECT and len(shapes) == 1
        self._objects: Final = [shape for shape in shapes if shape.kinds & OBJECT]
        self._items: Final = root.item_shapes
        # In a union, a noun or a title may be all that tells the branches apart.
        self._takes_nouns: Final = len(shapes) == 1 and len(self._items) <= 1
        named = shapes + self._items if self._takes_nouns else []
        parts = [flatten(root.plan.document, root.pointers)] + [shape.parts for shape in named]
        titles = [part.get("title") for each in parts for part in each.values()]
        self._titles: Final = frozenset(
            [form for title in titles if isinstance(title, str) for form in singulars(title)]
        )
        self._own_keys: Final = frozenset(
            [
                name
                for shape in self._objects
                for name in shape.names
                if not is_among(name, ANSWER_KEYS)
            ]
        )

    def is_bare(self, value: dict[str, Any]) -> bool:
        """Whether `value` has only the answer's own keys, so that it can be no wrapper."""
        return all(key in self._own_keys for key in value)

    def takes_off(self, key: str, is_arguments: bool) -> bool:
        """Whether an object with only this `key` is a wrapper, and cannot be the answer itself."""
        return not self.may_be_field(key) and self._is_neutral(key, is_arguments)

    def may_be_field(self, key: str) -> bool:
        """Whether the answer, or one item of it, can have this `key`."""
        for shape in self._objects:
            is_open = not shape.lists_keys or (shape.takes_any_key and self._is_one_object)
            if is_open or shape.spelling(key) is not None:
                return True
        return any(shape.spelling(key) is not None for shape in self._items)

    def may_hold_scalar(self, key: str) -> bool:
        """Whether `key` says so little that even a scalar or `{}` under it is the answer."""
        return normalise_key(key) in ANSWER_KEYS or is_among(key, self._titles)

    def contents_key(self, value: dict[str, Any], is_arguments: bool) -> str:
        """The key of the answer in `value`, if `value` may be a wrapper; else ""."""
        if len(value) == 1:
            for key in value:
                if self._is_neutral(key, is_arguments):
                    is_sure = not self.may_be_field(key)
                    is_worth_trying = not is_arguments and normalise_key(key) in ANSWER_KEYS
                    return key if is_sure or is_worth_trying else ""
        if self._is_opaque:
            return ""
        key = arguments_key(value) or _shell_key(value)
        if not key or any(shape.spelling(key) is not None for shape in self._objects):
            return ""
        return key if all(_loses_nothing(shape, value, key) for shape in self._objects) else ""

    def _is_neutral(self, key: str, is_arguments: bool) -> bool:
        if self._is_opaque:  # a validator may expect the wrapper, unless our own request added it
            return key in EXPORT_KEYS and not self._is_one_object
        if len(key) > _LONGEST_KEY:
            return False
        if is_among(key, self._titles) or is_among(key, ANSWER_KEYS):
            return True
        if is_arguments:
            return key in ARGUMENT_KEYS or is_among(key, HOLDER_KEYS)
        return is_among(key, HOLDER_KEYS) or (self._takes_nouns and self._is_plain_name(key))

    def _is_plain_name(self, key: str) -> bool:
        """Whether `key` is a plain noun, perhaps after an adjective or before `list` or `info`."""
        if self._is_noun(key):
            return True
        key = normalise_key(key)
        for cut in range(1, len(key)):
            first, last = key[:cut], key[cut:]
            if first in PLAIN_ADJECTIVES and self._is_noun(last):
                return True
            if self._is_noun(first) and is_among(last, ENDINGS):
                return True
        return False

    def _is_noun(self, word: str) -> bool:
        return is_among(word, _NOUNS) or is_among(word, self._titles)


def inner_call(value: dict[str, Any]) -> dict[str, Any] | None:
    """The call in `{"type": "function", "function": {...}}` or `{"tool_call": {...}}`."""
    if len(value) > 3 or value.get("type", "function") not in _CALL_TYPES:
        return None
    others = [key for key in value if key not in ("type", "id")]
    call = value[others[0]] if len(others) == 1 and others[0] in _CALL_TYPES else None
    return call if isinstance(call, dict) and arguments_key(call) else None


def arguments_key(value: dict[str, Any]) -> str:
    """The key of the arguments, if `value` is a call and nothing more."""
    if len(value) < 2:
        return ""
    others = [key for key in value if key not in _CALL_KEYS]
    if len(others) != 1 or others[0] not in ARGUMENT_KEYS:
        return ""
    if value.get("type", "function") not in _CALL_TYPES:
        return ""
    return others[0] if any(isinstance(value.get(key), str) for key in _CALL_NAMES) else ""


def _shell_key(value: dict[str, Any]) -> str:
    """The key of the data, if `value` is a schema in which data stands for the subschemas."""
    kind = value.get("type")
    key = "items" if kind == "array" else "properties" if kind == "object" else ""
    if not isinstance(value.get(key), list if kind == "array" else dict):
        return ""
    return key if all(other == key or other in _SHELL_KEYS for other in value) else ""


def _loses_nothing(shape: Shape, value: dict[str, Any], key: str) -> bool:
    """Whether each key of the wrapper that spells a field, such as `name`, is inside too."""
    contents = value[key]
    inside = [shape.spelling(inner) for inner in contents] if isinstance(contents, dict) else []
    return all(shape.spelling(outer) is None or shape.spelling(outer) in inside for outer in value)
