"""Python types as schemas, by way of Pydantic, which is imported only for them."""

from __future__ import annotations

import functools
import inspect
import operator
import sys
import types
import typing
from typing import Any

import pydantic
import pydantic_core
import typing_extensions

from streamparse.problems import SchemaError
from streamparse.schema.checker import Checker
from streamparse.schema.plan.nodes import Plan
from streamparse.schema.typed.builder import Builder, Family
from streamparse.schema.typed.description import marked_schema, shown_schema
from streamparse.schema.typed.document import TypeDocument

# What Pydantic raises for something that is not a type, or that JSON cannot hold.
_REFUSALS = (
    AttributeError,
    NameError,
    TypeError,
    pydantic.PydanticUserError,
    pydantic_core.SchemaError,
)


class PythonType:
    """The type `source`, with its checker. If it `is_closed`, it ignores no key at any depth."""

    def __init__(self, source: Any, is_closed: bool) -> None:
        if inspect.isroutine(source) or isinstance(source, functools.partial):
            # Pydantic would call it with the model's data.
            raise SchemaError(
                f"{source!r} is a function, not a type; to have it called, use a tool"
            )
        self.source = source
        self.is_closed = is_closed
        try:
            adapter = source
            if not isinstance(source, pydantic.TypeAdapter):
                adapter = pydantic.TypeAdapter(_portable(source, {}))
            adapter.rebuild(raise_errors=True)
            # A validator shows its configuration only in how it would be pickled.
            config = adapter.validator.__reduce__()[1][1:2] if adapter is source else ()
            settings = config[0] if config and isinstance(config[0], dict) else {}
            marked = marked_schema(adapter, settings, is_closed)
        except _REFUSALS as error:
            raise SchemaError(f"{source!r} cannot be used as a schema: {_reason(error)}") from error
        self._adapter = adapter
        family = Family(adapter.core_schema, settings)
        builder = Builder(adapter.validator, [(adapter.core_schema, settings)], family, False)
        self.checker = Checker(Plan(TypeDocument(marked, family), True, is_closed), builder)

    def json_schema(self) -> dict[str, Any]:
        """What a model is shown. A type can be parsed into without having one."""
        try:
            return shown_schema(self._adapter, self.is_closed)
        except _REFUSALS as error:
            raise SchemaError(f"{self.source!r} has no JSON Schema: {_reason(error)}") from error


def _reason(error: Exception) -> str:
    reason = str(error).partition("\n")[0]
    if "arbitrary_types_allowed" in reason:  # that advice would not help here
        return reason.partition(". Set ")[0] + "; pass a type that JSON can hold, not an instance"
    return reason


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
