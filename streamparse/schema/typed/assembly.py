"""Building a value around parts that are built already, so that no validator runs twice.

Pydantic would run a model's validators again on an instance, and JSON text cannot hold one. So a
token stands in the data for each part, and a copy of the schema takes it in any member's place.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from pydantic_core import ValidationError, core_schema

from streamparse.schema.typed.cores import DATA_KEYS, LEAVES, Core, alone

# The token of the first part. No reply can guess it.
FIRST_TOKEN = 2**61 + int.from_bytes(os.urandom(7), "big")
# The names of the two choices, which show in the locations of errors.
TOKEN_LABEL = "\0token"
MEMBER_LABEL = "\0member"

_TOKENS = range(FIRST_TOKEN, FIRST_TOKEN + 2**32)
_NO_TOKEN = "streamparse_no_token"
_MEMBER_KEYS = ("items_schema", "values_schema")
_FIELD_TYPES = (None, "model-field", "dataclass-field", "typed-dict-field", "named-tuple-field")
_ready: ContextVar[list[Any]] = ContextVar("ready")


@contextmanager
def supplying(ready: list[Any]) -> Iterator[None]:
    """Within it, tokens stand for the parts that are `ready`, in order."""
    before = _ready.set(ready)
    try:
        yield
    finally:
        _ready.reset(before)


def _part_for(token: int) -> Any:
    """The token of a part that failed fails in the same way."""
    part = _ready.get()[token - FIRST_TOKEN]
    if isinstance(part, ValidationError):
        raise part
    return part


def is_about_tokens(detail: Any) -> bool:
    """Whether one of Pydantic's errors says only that a member is a token, or that it is none."""
    seen = detail["input"]
    return detail["type"] == _NO_TOKEN or (isinstance(seen, int) and seen in _TOKENS)


_TOKEN = core_schema.no_info_after_validator_function(
    _part_for,
    core_schema.custom_error_schema(
        core_schema.int_schema(strict=True, ge=_TOKENS.start, lt=_TOKENS.stop),
        _NO_TOKEN,
        custom_error_message="not a token",
    ),
)


def taking_tokens(found: Any) -> Any:
    """A copy of the core schema `found` that takes a token for any member that is no scalar."""
    if type(found) in (list, tuple):
        return type(found)(map(taking_tokens, found))
    if not isinstance(found, dict):
        return found
    kind = found.get("type")
    is_parameter = kind is None and isinstance(found.get("name"), str)
    if not isinstance(kind, str) and not is_parameter:  # a map of fields, or of tags
        return {key: taking_tokens(held) for key, held in found.items()}
    if kind in LEAVES or found.get("custom_init"):
        return found
    copy = dict(found)
    for key, held in found.items():
        if key in _MEMBER_KEYS or (key == "schema" and kind in _FIELD_TYPES):
            copy[key] = list(map(_member, held)) if isinstance(held, list) else _member(held)
        elif key not in DATA_KEYS:
            copy[key] = taking_tokens(held)
    if kind in ("model", "dataclass"):
        copy["cls"] = _StandIn(found["cls"].__name__, (), _stand_in_body(found["cls"]))
    return copy


def _member(schema: Core) -> Core:
    if alone(schema) is not schema:
        return {**schema, "schema": _member(schema["schema"])}
    if schema["type"] in LEAVES:
        return schema
    choices: Any = [(_TOKEN, TOKEN_LABEL), (taking_tokens(schema), MEMBER_LABEL)]
    return core_schema.union_schema(choices, mode="left_to_right")


class _StandIn(type):
    """A class that makes instances of another.

    Given the class itself, Pydantic would use its ready-made validator and ignore our schema.
    """

    original: type

    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, cls.original)


def _stand_in_body(original: Any) -> dict[str, Any]:
    return {"original": original, "__new__": lambda _: original.__new__(original)}
