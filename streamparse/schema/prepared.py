"""`Schema`, made from any kind of source."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

from streamparse.problems import SchemaError
from streamparse.schema.checker import Checker
from streamparse.schema.lookup import schema_for, schema_from_text
from streamparse.schema.plan.nodes import Plan
from streamparse.schema.sources import fields
from streamparse.schema.sources.document import Document, JsonSchema

if TYPE_CHECKING:
    from streamparse.schema.typed.python_type import PythonType

T = TypeVar("T")


class Schema(Generic[T]):
    """A prepared schema: field rules, a JSON Schema or a Python type.

    It is unaffected by later changes to its source, can be pickled, and can be shared between
    threads. A source that cannot be used raises `SchemaError`.
    """

    _checker: Checker
    _type: PythonType | None = None
    _text = ""  # of the JSON Schema; a type's is made when it is first asked for

    @overload
    def __init__(self, source: type[T]) -> None: ...
    @overload
    def __init__(self, source: Schema[T]) -> None: ...
    @overload
    def __init__(self: Schema[Any], source: object) -> None: ...
    def __init__(self, source: Any) -> None:
        if isinstance(source, Schema):
            vars(self).update(vars(source))
        elif isinstance(source, Mapping):
            self._load(fields.interpret(source))
        elif isinstance(source, bool):
            self._load(source)
        elif source is None or isinstance(source, str | bytes | list | tuple | set | int | float):
            raise SchemaError(
                "A schema is a dict of field rules, a JSON Schema as a dict, or a Python type "
                f"such as list[Person], not {source!r:.60}"
            )
        else:
            self._load_type(source, False)

    def _load_type(self, source: object, is_closed: bool) -> None:
        from streamparse.schema.typed.python_type import PythonType

        self._type = PythonType(source, is_closed)
        self._checker = self._type.checker

    def _load(self, schema: object) -> None:
        try:
            self._text = json.dumps(schema, allow_nan=False, default=_as_dict)
        except (TypeError, ValueError, RecursionError) as error:
            raise SchemaError(f"A schema must hold only JSON data: {error}") from None
        self._checker = Checker(Plan(Document(self.json_schema)), None)

    @staticmethod
    def from_fields(rules: Mapping[str, Mapping[str, Any]]) -> Schema[Any]:
        """The schema of an object whose fields follow `rules`, whatever they are named."""
        return Schema.from_json_schema(fields.from_fields(rules))

    @staticmethod
    def from_json_schema(schema: Mapping[str, Any] | bool) -> Schema[Any]:
        """The JSON Schema `schema`, even if it could be read as field rules."""
        if not isinstance(schema, Mapping | bool):
            raise SchemaError(f"A JSON Schema is a dict or a bool, not {schema!r:.60}")
        made: Schema[Any] = Schema.__new__(Schema)
        made._load(schema)
        return made

    @property
    def json_schema(self) -> JsonSchema:
        """The schema as JSON Schema, whatever its source: a new copy each time."""
        if self._type is not None and not self._text:
            self._text = json.dumps(self._type.json_schema())
        schema: JsonSchema = json.loads(self._text)
        return schema

    def __reduce__(self) -> tuple[Any, ...]:
        if self._type is None:
            return _from_text, (self._text,)
        return closed_schema if self._type.is_closed else prepare, (self._type.source,)

    def __repr__(self) -> str:
        return f"Schema({self._text if self._type is None else repr(self._type.source)})"


def _as_dict(value: object) -> dict[Any, Any]:
    if not isinstance(value, Mapping):
        raise TypeError(f"{value!r} is not JSON")
    return dict(value)


def prepare(source: Any) -> Schema[Any]:
    """The `Schema` for `source`, from the cache."""
    schema: Schema[Any] = source if isinstance(source, Schema) else schema_for(source)
    return schema


def closed_schema(source: object) -> Schema[Any]:
    """A Python type whose classes, at any depth, reject other keys unless they allow extras."""
    made: Schema[Any] = Schema.__new__(Schema)
    made._load_type(source, True)
    return made


def _from_text(text: str) -> Schema[Any]:
    """Pickles name this function, and `prepare`."""
    schema: Schema[Any] = schema_from_text(text)
    return schema
