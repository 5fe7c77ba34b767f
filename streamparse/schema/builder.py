"""Building the typed value from JSON that fits its schema, for a Python type or a part of one.

Parts are found in Pydantic's core schema, where aliases, generics and forward references are
already resolved.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from pydantic_core import (
    PydanticSerializationError,
    SchemaValidator,
    ValidationError,
    core_schema,
    to_json,
)

from streamparse.problems import Path, Problem, SchemaError, printable
from streamparse.schema import messages

Core = Any  # a core schema
Part = tuple[Core, Any]  # one, with the configuration in force there

_SEQUENCES = ("list", "set", "frozenset", "generator", "deque")
_SEES_INPUT = ("function-before", "function-wrap", "function-plain")
_STRUCTURAL = ("missing", "_type", "literal_error", "enum", "extra_forbidden")
_MAX_REASON = 300


class Builder:
    """Builds the value of any of `parts`. `build` raises ValueError, which `problems` words."""

    def __init__(
        self, validator: SchemaValidator, parts: list[Part], family: _Family | None = None
    ) -> None:
        self._validator = validator
        self._parts = parts
        self._family = family or _Family(parts[0][0])
        self.build: Callable[[Any], Any] = (
            self._build_from_text if self._family.needs_text else validator.validate_python
        )

    def gives_reusable_values(self) -> bool:
        """Whether the whole takes a part that was built here just as it would build it itself."""
        if len(self._parts) > 1 or self._family.needs_text or self._family.has_unions:
            return False
        schema = self._family.resolved(self._parts[0][0])
        revalidates = schema.get("config", {}).get("revalidate_instances", "never") != "never"
        return schema["type"] == "model" and not revalidates

    def _build_from_text(self, data: Any) -> Any:
        try:
            text = to_json(data)
        except PydanticSerializationError:
            raise ValueError("the text holds half of a surrogate pair") from None
        return self._validator.validate_json(text)

    def child(self, step: str | int) -> Builder | None:
        """The builder for the member at `step`, or None if the type says nothing of it."""
        parts = [
            (_without_siblings(member), config)
            for container, config in self._family.containers(self._parts)
            for member in _members(container, config, step)
        ]
        return self._family.builder(parts) if parts else None

    def problems(self, error: ValueError, data: Any, path: Path) -> list[Problem]:
        """The errors in what `build` raised for `data`, which is at `path`."""
        if not isinstance(error, ValidationError):
            return [messages.invalid(path, _reason(str(error)), "invalid")]
        details = error.errors(include_url=False, include_context=False, include_input=False)
        # The data fits the JSON Schema, so errors of structure come from a union's other branches.
        telling = [detail for detail in details if not detail["type"].endswith(_STRUCTURAL)]
        return messages.capped(_problem(detail, data, path) for detail in telling or details)


class _Family:
    """What the builders of one type's parts share."""

    def __init__(self, root: Core) -> None:
        nested = list(_nested(root))
        self._definitions = root["definitions"] if root["type"] == "definitions" else []
        self._by_ref = {schema["ref"]: schema for schema in self._definitions}
        self._builders: dict[tuple[int, ...], Builder] = {}
        self.has_unions = any(found.get("type") in ("union", "tagged-union") for found in nested)
        # Strict types take dates, enums and tuples only from JSON text, and a validator that is
        # handed the input may modify it.
        self.needs_text = any(
            found.get("strict") is True or found.get("type") in _SEES_INPUT for found in nested
        )

    def builder(self, parts: list[Part]) -> Builder:
        distinct = {id(schema): (schema, config) for schema, config in parts}
        key = tuple(distinct)
        if key not in self._builders:
            parts = list(distinct.values())
            schema = parts[0][0]
            if len(parts) > 1:
                schema = core_schema.union_schema([schema for schema, _ in parts])
            whole = core_schema.definitions_schema(schema, self._definitions)
            self._builders[key] = Builder(SchemaValidator(whole, parts[0][1]), parts, self)
        return self._builders[key]

    def resolved(self, schema: Core) -> Core:
        return self._by_ref[schema["schema_ref"]] if schema["type"] == "definition-ref" else schema

    def containers(self, parts: list[Part]) -> Iterator[Part]:
        """What `parts` come to once references, unions and wrappers are seen through."""
        pending = parts[::-1]
        seen: set[int] = set()
        while pending:
            schema, config = pending.pop()
            if id(schema) not in seen:
                seen.add(id(schema))
                config = schema.get("config", config)
                yield schema, config
                pending += [(inner, config) for inner in self._inner(schema)[::-1]]

    def _inner(self, schema: Core) -> list[Core]:
        match schema["type"]:
            case "definition-ref":
                return [self._by_ref[schema["schema_ref"]]]
            case "union":
                return [c[0] if isinstance(c, tuple) else c for c in schema["choices"]]
            case "tagged-union":
                return list(schema["choices"].values())
            case "json":
                return []
        wrapped = ("schema", "json_schema", "lax_schema", "arguments_schema")
        return [schema[key] for key in wrapped if isinstance(schema.get(key), dict)]


def _members(schema: Core, config: Any, step: str | int) -> list[Core]:
    """The schema of the member at `step`, if `schema` is a container that has one."""
    kind = schema["type"]
    if isinstance(step, int):
        if kind == "tuple":
            index = min(step, schema.get("variadic_item_index", step))
            return list(schema["items_schema"][index : index + 1])
        if kind in ("named-tuple", "arguments"):  # a named tuple is either, by Pydantic's version
            fields = schema.get("fields") or schema.get("arguments_schema", [])
            return [field["schema"] for field in fields[step : step + 1]]
        return [schema["items_schema"]] if kind in _SEQUENCES and "items_schema" in schema else []
    if "values_schema" in schema:
        return [schema["values_schema"]]
    return [field["schema"] for keys, field in keyed_fields(schema, config) if step in keys]


def keyed_fields(schema: Core, config: Any) -> Iterator[tuple[list[str], Core]]:
    """Each field of `schema`, with the keys that it takes; the first is the JSON Schema's."""
    fields = schema.get("fields", {})
    config = config or {}
    if isinstance(fields, list):  # a dataclass lists bare names here, and the fields further in
        fields = {field["name"]: field for field in fields if isinstance(field, dict)}
    for name, field in fields.items():
        alias = field.get("validation_alias", []) if config.get("validate_by_alias", True) else []
        paths = [[alias]] if isinstance(alias, str) else alias
        keys = [path[0] for path in paths if isinstance(path, list) and len(path) == 1]
        takes_name = config.get("validate_by_name") or not paths
        if not (keys or takes_name):  # the model would be asked for a key that is then ignored
            raise SchemaError(
                f"The field {name!r} is read only by an AliasPath, which JSON Schema cannot "
                f"describe; write AliasChoices({name!r}, AliasPath(...)), or set validate_by_name"
            )
        yield [*keys, name] if takes_name else keys, field


def _without_siblings(schema: Core) -> Core:
    """`schema` less the field validators that may read other fields, which a part lacks."""
    kept = schema
    while "schema" in schema and schema["type"].startswith(("default", "function-")):
        needs_siblings = schema.get("function", {}).get("type") == "with-info"
        schema = schema["schema"]
        if needs_siblings:
            kept = schema
    return kept


def _nested(root: Core) -> Iterator[dict[str, Any]]:
    pending = [root]
    seen: set[int] = set()
    while pending:
        found = pending.pop()
        if isinstance(found, list | tuple):
            pending += found
        elif isinstance(found, dict) and id(found) not in seen:
            seen.add(id(found))
            yield found
            is_schema = isinstance(found.get("type"), str)
            # These hold no validation that JSON data meets.
            unused = ("metadata", "serialization", "default", "strict_schema") if is_schema else ()
            pending += [held for key, held in found.items() if key not in unused]


def _problem(detail: Any, data: Any, path: Path) -> Problem:
    # A location also names union branches and validators, which are no part of the data.
    for step in detail["loc"]:
        is_key = isinstance(data, dict) and step in data
        if is_key or (isinstance(data, list) and isinstance(step, int) and step < len(data)):
            data = data[step]
            path = (*path, step)
    if detail["type"] == "missing":
        return messages.missing((*path, detail["loc"][-1]))
    reason = detail["msg"].removeprefix("Value error, ").removeprefix("Assertion failed, ")
    return messages.invalid(path, f"{_reason(reason)}, got {messages.show(data)}", "invalid")


def _reason(text: str) -> str:
    return printable(text[:_MAX_REASON].rstrip("."))
