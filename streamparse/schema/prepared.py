"""`Schema`, made from any kind of source, and the cache that spares most callers making one."""

from __future__ import annotations

import json
import marshal
from collections.abc import Mapping
from typing import Any, Generic, TypeVar, overload

from streamparse.problems import SchemaError
from streamparse.schema import fields
from streamparse.schema.checker import Checker
from streamparse.schema.document import Document, JsonSchema

T = TypeVar("T")

_CACHE_SIZE = 512
_cache: dict[object, Schema[Any]] = {}


class Schema(Generic[T]):
    """A prepared schema: field rules, a JSON Schema or a Python type.

    It is unaffected by later changes to its source, can be pickled, and can be shared between
    threads. A source that cannot be used raises `SchemaError`.
    """

    checker: Checker

    @overload
    def __init__(self, source: type[T]) -> None: ...
    @overload
    def __init__(self, source: Schema[T]) -> None: ...
    @overload
    def __init__(self: Schema[Any], source: object) -> None: ...
    def __init__(self, source: Any) -> None:
        self._type: Any = None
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
            from streamparse.schema import python_types

            self._type = source
            schema, self.checker = python_types.describe(source)
            self._text = json.dumps(schema)

    def _load(self, schema: object) -> None:
        try:
            self._text = json.dumps(schema, allow_nan=False, default=_as_dict)
        except (TypeError, ValueError, RecursionError) as error:
            raise SchemaError(f"A schema must hold only JSON data: {error}") from None
        self.checker = Checker(Document(self.json_schema), None)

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
        made._type = None
        made._load(schema)
        return made

    @property
    def json_schema(self) -> JsonSchema:
        """The schema as JSON Schema, whatever its source: a new copy each time."""
        schema: JsonSchema = json.loads(self._text)
        return schema

    def __reduce__(self) -> tuple[Any, ...]:
        if self._type is None:
            return _from_text, (self._text,)
        return prepare, (self._type,)

    def __repr__(self) -> str:
        return f"Schema({self._text if self._type is None else repr(self._type)})"


def _as_dict(value: object) -> dict[Any, Any]:
    if not isinstance(value, Mapping):
        raise TypeError(f"{value!r} is not JSON")
    return dict(value)


def prepare(source: Any) -> Schema[Any]:
    """The `Schema` for `source`. A dict is looked up by its contents, so none is served stale."""
    if isinstance(source, Schema):
        return source
    try:
        # Version 2 writes equal data alike, whatever is shared or interned, and tells 1 from True.
        key = marshal.dumps(source, 2) if type(source) is dict else (type(source), source)
        schema = _cache.get(key)
    except (TypeError, ValueError):  # it holds objects that only `Schema` can judge
        return Schema(source)
    return schema or _remember(key, Schema(source))


def _from_text(text: str) -> Schema[Any]:
    """Unpickle through the cache, as a worker process gets the same schema with every task."""
    return _cache.get(text) or _remember(text, Schema.from_json_schema(json.loads(text)))


def _remember(key: object, schema: Schema[Any]) -> Schema[Any]:
    if len(_cache) >= _CACHE_SIZE:
        _cache.clear()  # atomic, so lookups need no lock
    _cache[key] = schema
    return schema
