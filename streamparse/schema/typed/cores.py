"""Reading Pydantic's core schemas, where aliases, generics and forward references are resolved."""

from __future__ import annotations

import enum
import inspect
from collections.abc import Iterator
from typing import Any

Core = Any  # a core schema

TIMES = ("date", "time", "datetime", "timedelta")
TEXTS = ("str", "bytes", "uuid", "url", "multi-host-url", "decimal", *TIMES)
LEAVES = ("int", "float", "bool", "enum", "literal", *TEXTS)
CLASSES = ("model", "dataclass", "typed-dict")

# Where Pydantic keeps the validators of its own types, such as URLs and deques.
_OWN_MODULES = ("pydantic.networks", "pydantic.types", "pydantic._internal._validators")
# These hold no schema of a value that is validated.
DATA_KEYS = (
    *("metadata", "serialization", "default", "computed_fields"),
    *("function", "config", "expected", "custom_error_context"),
)


def takes_input(schema: Core) -> bool:
    """Whether `schema` gives the value, as it was written, to code that may accept anything."""
    match schema.get("type"):
        case "function-before" | "function-wrap" | "function-plain":
            function = schema["function"]["function"]
            function = getattr(function, "func", function)  # that of a `partial`
            return getattr(function, "__module__", "") not in _OWN_MODULES
        case "json":
            return True
        case "model":
            return bool(schema.get("custom_init"))
        case "tagged-union":
            return callable(schema["discriminator"])
        case "default":
            return bool(schema.get("on_error", "raise") != "raise")
        case "enum":
            hook = inspect.getattr_static(schema["cls"], "_missing_")
            return hook is not vars(enum.Enum)["_missing_"]
    return False


def alias_paths(name: str, field: Core, config: Any) -> list[list[str | int]]:
    """The paths at which Pydantic looks for a field, in order."""
    config = config or {}
    alias = field.get("validation_alias", []) if config.get("validate_by_alias", True) else []
    if isinstance(alias, str):
        alias = [alias]
    paths = [alias] if alias and not isinstance(alias[0], list) else list(alias)
    return [*paths, [name]] if config.get("validate_by_name") or not paths else paths


def field_keys(name: str, field: Core, config: Any) -> list[str]:
    """The plain keys that a field takes; the first is the one in `parsed`."""
    return [str(path[0]) for path in alias_paths(name, field, config) if len(path) == 1]


def named_fields(schema: Core) -> dict[str, Core]:
    """The fields that `schema` itself lists, by name."""
    fields = schema.get("fields", {})
    if isinstance(fields, list):  # a dataclass lists bare names here, and the fields further in
        return {field["name"]: field for field in fields if isinstance(field, dict)}
    return dict(fields)


def nested(root: Core) -> Iterator[Core]:
    """Each schema in `root`."""
    pending = [root]
    seen: set[int] = set()
    while pending:
        found = pending.pop()
        if isinstance(found, list | tuple):
            pending += found
        elif isinstance(found, dict) and id(found) not in seen:
            seen.add(id(found))
            if isinstance(found.get("type"), str):
                yield found
                skipped = (*DATA_KEYS, "strict_schema")
                pending += [held for key, held in found.items() if key not in skipped]
            else:
                pending += found.values()


def is_told_of_others(schema: Core) -> bool:
    """Whether `schema` is a validator that takes `info`, with the other fields and the mode."""
    function = schema.get("function")
    return isinstance(function, dict) and function["type"] == "with-info"


def alone(member: Core) -> Core:
    """A member's schema, less its default and the validators that may read its siblings."""
    kept = member
    while "schema" in member and member["type"].startswith(("default", "function-")):
        if "ref" in member:  # a model's own validators start here
            break
        needs_holder = member["type"] == "default" or is_told_of_others(member)
        member = member["schema"]
        if needs_holder:
            kept = member
    return kept


def choices(union: Core) -> list[Core]:
    """The branches of a union, tagged or not."""
    listed = union["choices"]
    if isinstance(listed, dict):
        return list(listed.values())
    return [choice[0] if isinstance(choice, tuple) else choice for choice in listed]
