"""Building the typed value from JSON data, for a Python type or a part of one.

The value is always what Pydantic's `validate_json` gives. Where `validate_python` gives the same,
it spares writing the data out again.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

from pydantic_core import (
    PydanticSerializationError,
    SchemaValidator,
    core_schema,
    from_json,
    to_json,
)

from streamparse.schema.typed import assembly
from streamparse.schema.typed.cores import (
    TIMES,
    Core,
    alias_paths,
    alone,
    choices,
    field_keys,
    is_told_of_others,
    named_fields,
    nested,
    takes_input,
)

Part = tuple[Core, Any]  # a core schema, with the configuration in force there

_SEQUENCES = ("list", "set", "frozenset", "generator", "deque")
_JSON_SCALARS = ("int", "float", "bool", "str", "none", "literal")
# Unless it is strict, each of these takes JSON data as it takes the text of that data.
_SAME_FROM_PYTHON = frozenset(
    {*_JSON_SCALARS, *TIMES, "any", "enum", "uuid", "url", "decimal", "nullable", "default"}
    | {"list", "tuple", "set", "frozenset", "dict", "tagged-union", "function-after"}
    | {"model", "model-fields", "model-field", "typed-dict", "typed-dict-field"}
    | {"dataclass", "dataclass-args", "dataclass-field", "definitions", "definition-ref"}
)


class Builder:
    """Builds the value of any of `parts`. `build` raises ValueError if there is none.

    It `is_provisional` if code of the user's gets the value first, as part of a larger one.
    """

    def __init__(
        self, validator: SchemaValidator, parts: list[Part], family: Family, is_provisional: bool
    ) -> None:
        self.core = parts[0][0]
        self.family = family
        self.is_provisional = is_provisional
        self.has_input_validators = family.has_input_validators
        self.has_strict_fields = family.has_strict_fields
        self.needs_audit = family.has_input_validators or family.has_unions
        self.runs_validator = any("function" in held for held, _ in family.containers(parts))
        self.first_token = assembly.FIRST_TOKEN
        self.gives_reusable_values = len(parts) == 1 and not is_provisional
        self._validator = validator
        self._parts = parts
        # Pydantic takes such an instance as it is, and runs nothing on it.
        schema = family.resolved(self.core)
        revalidates = schema.get("config", {}).get("revalidate_instances", "never") != "never"
        is_plain = schema["type"] == "model" and not (revalidates or schema.get("root_model"))
        self.passes_as_instance = is_plain and not family.needs_text and not family.has_unions
        self.build: Callable[[Any], Any] = (
            self._build_from_text if family.needs_text else validator.validate_python
        )

    def _build_from_text(self, data: Any) -> Any:
        return self._validator.validate_json(_as_text(data))

    def build_with(self, data: Any, context: Any, ready: list[Any], keeps_strings: bool) -> Any:
        """`build`, where `data` may hold `assembly` tokens for the parts that are `ready`.

        If it `keeps_strings`, a union leaves a string as one, and not as a time, where it can.
        """
        validator = self._assembler if ready else self._validator
        with assembly.supplying(ready):
            if not self.family.needs_text:
                return validator.validate_python(data, context=context)
            if keeps_strings:  # on a copy, which validators may modify
                return validator.validate_python(from_json(_as_text(data)), context=context)
            return validator.validate_json(_as_text(data), context=context)

    @cached_property
    def _assembler(self) -> SchemaValidator:
        return SchemaValidator(
            assembly.taking_tokens(self.family.whole(self._parts)), self._parts[0][1]
        )

    def can_reuse(self, other: Builder) -> bool:
        """Whether a value that `other` built for one branch here need not be built again."""
        return other.gives_reusable_values and any(
            _is_same(part, other._parts[0]) for part in self._parts
        )

    def narrowed(self, core: Core, config: Any) -> Builder:
        """The builder for one branch of the union here."""
        return self.family.builder([(core, config)], self.is_provisional)

    def child(self, step: str | int) -> Builder | None:
        """The builder for the member at `step`, or None if the type says nothing of it."""
        containers = list(self.family.containers(self._parts))
        members = [(m, config) for held, config in containers for m in _members(held, config, step)]
        is_union = len(self._parts) > 1 or any("choices" in held for held, _ in containers)
        is_provisional = (
            self.is_provisional
            or any(_reads_members(held, config, is_union) for held, config in containers)
            or any(_loses_input_validator(member) for member, _ in members)
        )
        parts = [(alone(member), config) for member, config in members]
        return self.family.builder(parts, is_provisional) if parts else None


class Family:
    """What the builders of one type's parts share, and what the type holds anywhere."""

    def __init__(self, root: Core, config: Any) -> None:
        schemas = list(nested(root))
        kinds = {schema["type"] for schema in schemas}
        unions = [schema for schema in schemas if schema["type"] == "union"]
        configs = [config, *(schema["config"] for schema in schemas if "config" in schema)]
        self._definitions = root["definitions"] if root["type"] == "definitions" else []
        self._by_ref = {schema["ref"]: schema for schema in self._definitions}
        self._builders: dict[tuple[int, ...], Builder] = {}
        self.has_unions = bool(unions)
        self.has_tags = self.has_unions or "tagged-union" in kinds
        self.has_times_in_unions = self.has_unions and not kinds.isdisjoint(TIMES)
        self.has_strict_fields = any(found.get("strict") for found in schemas + configs)
        self.has_input_validators = any(map(takes_input, schemas))
        self.has_validators = self.has_input_validators or any(
            "function" in schema or schema.get("post_init") for schema in schemas
        )
        self.needs_text = (
            self.has_strict_fields
            or self.has_input_validators  # which could also modify the data
            or not kinds - {"union"} <= _SAME_FROM_PYTHON
            or any(is_told_of_others(schema) for schema in schemas)
            or any(c["type"] not in _JSON_SCALARS for union in unions for c in choices(union))
        )

    def builder(self, parts: list[Part], is_provisional: bool) -> Builder:
        distinct: list[Part] = []
        for part in parts:
            if not any(_is_same(part, other) for other in distinct):
                distinct.append(part)
        key = (is_provisional, *(id(schema) for schema, _ in distinct))
        if key not in self._builders:
            validator = SchemaValidator(self.whole(distinct), distinct[0][1])
            self._builders.setdefault(key, Builder(validator, distinct, self, is_provisional))
        return self._builders[key]

    def whole(self, parts: list[Part]) -> Core:
        """A schema for any of `parts` that holds all that it refers to."""
        schemas = [schema for schema, _ in parts]
        schema = schemas[0] if len(parts) == 1 else core_schema.union_schema(schemas)
        if schema["type"] == "definitions":
            return schema
        return core_schema.definitions_schema(schema, self._definitions)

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
            case "union" | "tagged-union":
                return choices(schema)
            case "json":
                return []
        wrapped = ("schema", "json_schema", "lax_schema", "arguments_schema")
        return [schema[key] for key in wrapped if isinstance(schema.get(key), dict)]


def _as_text(data: Any) -> bytes:
    try:
        return to_json(data)
    except PydanticSerializationError:
        raise ValueError("the text holds half of a surrogate pair") from None


def _is_same(first: Part, second: Part) -> bool:
    """Whether two parts validate alike. A configuration's title is only its class's name."""
    settings = [{**(config or {}), "title": None} for _, config in (first, second)]
    return bool(settings[0] == settings[1] and first[0] == second[0])


def _reads_members(schema: Core, config: Any, is_in_union: bool) -> bool:
    """Whether `schema` may look into a member, or keep it, other than by the member's schema."""
    fields = named_fields(schema).items()
    if any(len(path) > 1 for name, field in fields for path in alias_paths(name, field, config)):
        return True
    keeps_any = schema["type"] == "any" or (config or {}).get("extra_fields_behavior") == "allow"
    return takes_input(schema) or (is_in_union and keeps_any)


def _loses_input_validator(member: Core) -> bool:
    kept = alone(member)
    while member is not kept and not takes_input(member):
        member = member["schema"]
    return member is not kept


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
    named = named_fields(schema).items()
    return [field["schema"] for name, field in named if step in field_keys(name, field, config)]
