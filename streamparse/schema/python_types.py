"""Python types as schemas, by way of Pydantic, which is imported only for them."""

from __future__ import annotations

import functools
import inspect
import json
import operator
import re
import sys
import types
import typing
from typing import Any

import pydantic
import pydantic_core
import typing_extensions
from pydantic.json_schema import GenerateJsonSchema

from streamparse.problems import SchemaError
from streamparse.schema.builder import Builder, keyed_fields
from streamparse.schema.checker import Checker
from streamparse.schema.document import Document, Formats
from streamparse.schema.plan import ALIASES, DECIMAL

# What Pydantic raises for something that is not a type, or that JSON cannot hold.
_REFUSALS = (
    AttributeError,
    NameError,
    TypeError,
    pydantic.PydanticUserError,
    pydantic_core.SchemaError,
)


def _matching(pattern: str) -> typing.Callable[[str], bool]:
    compiled = re.compile(pattern, re.ASCII)
    return lambda text: compiled.fullmatch(text) is not None


_TIME = r"\d\d:\d\d(:\d\d([.,]\d+)?)?([Zz]|[+-]\d\d(:?\d\d)?)?"
# Python's times need no zone, and its durations may be negative or fractional. These check the
# outline, which keeps out the timestamps that Pydantic would take; Pydantic checks the rest.
_FORMATS: Formats = {
    "date-time": _matching(rf"\d{{4}}-\d\d-\d\d[Tt ]{_TIME}"),
    "time": _matching(_TIME),
    "duration": _matching(r"[+-]?P[\dYMWDTHS.,]+"),
}


class _Annotating(GenerateJsonSchema):
    """Adds what coercion needs to know of a type, and JSON Schema cannot say."""

    def model_schema(self, schema: Any) -> dict[str, Any]:
        return _with_aliases(super().model_schema(schema), schema)

    def dataclass_schema(self, schema: Any) -> dict[str, Any]:
        return _with_aliases(super().dataclass_schema(schema), schema)

    def typed_dict_schema(self, schema: Any) -> dict[str, Any]:
        return _with_aliases(super().typed_dict_schema(schema), schema)

    def dict_schema(self, schema: Any) -> dict[str, Any]:
        described = super().dict_schema(schema)
        if schema.get("keys_schema", {}).get("type") != "int":
            return described
        # Or else "1" and "01" would become one key.
        return {**described, "propertyNames": {"pattern": "^(0|-?[1-9][0-9]*)$"}}

    def decimal_schema(self, schema: Any) -> dict[str, Any]:
        return {**super().decimal_schema(schema), DECIMAL: True}


def _with_aliases(json_schema: dict[str, Any], core: Any) -> dict[str, Any]:
    config = core.get("config")
    while "schema" in core:
        core = core["schema"]
    listed = json_schema.get("properties", ())
    fields = [keys for keys, _ in keyed_fields(core, config) if keys[0] in listed]
    aliases = {alias: keys[0] for keys in fields for alias in keys[1:] if alias not in listed}
    return {**json_schema, ALIASES: aliases} if aliases else json_schema


def describe(source: Any) -> tuple[dict[str, Any], Checker]:
    """The JSON Schema of the Python type `source`, and the checker that builds its values."""
    if inspect.isroutine(source) or isinstance(source, functools.partial):
        # Pydantic would call it with the model's data.
        raise SchemaError(f"{source!r} is a function, not a type; to have it called, use a tool")
    try:
        adapter = source
        if not isinstance(source, pydantic.TypeAdapter):
            adapter = pydantic.TypeAdapter(_portable(source, {}))
        adapter.rebuild(raise_errors=True)
        schema = adapter.json_schema()
        annotated = adapter.json_schema(schema_generator=_Annotating)
    except _REFUSALS as error:
        reason = str(error).partition("\n")[0]
        if "arbitrary_types_allowed" in reason:  # that advice would not help here
            reason = (
                reason.partition(". Set ")[0] + "; pass a type that JSON can hold, not an instance"
            )
        raise SchemaError(f"{source!r} cannot be used as a schema: {reason}") from error
    builder = Builder(adapter.validator, [(adapter.core_schema, None)])
    return schema, Checker(Document(json.loads(json.dumps(annotated)), _FORMATS, "engine"), builder)


def _portable(hint: Any, rebuilt: dict[Any, Any]) -> Any:
    """`hint` with each `typing.TypedDict` made anew, as Pydantic refuses them before 3.12."""
    if sys.version_info >= (3, 12):
        return hint
    if typing.is_typeddict(hint):
        return rebuilt.get(hint) or _rebuild(hint, rebuilt)
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    portable = tuple(_portable(argument, rebuilt) for argument in arguments)
    if all(map(operator.is_, portable, arguments)):
        return hint
    if origin is types.UnionType:
        return functools.reduce(operator.or_, portable)
    return origin[portable if len(portable) > 1 else portable[0]]


def _rebuild(original: Any, rebuilt: dict[Any, Any]) -> Any:
    make: Any = typing_extensions.TypedDict
    # It is registered before it has fields, since they may refer to it.
    copy = rebuilt[original] = make(original.__name__, {})
    hints = typing.get_type_hints(original, include_extras=True)
    copy.__annotations__ = {name: _portable(hint, rebuilt) for name, hint in hints.items()}
    for name in ("__doc__", "__required_keys__", "__optional_keys__", "__pydantic_config__"):
        if hasattr(original, name):
            setattr(copy, name, getattr(original, name))
    return copy
