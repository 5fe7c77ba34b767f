"""The request arguments that turn on a provider's constrained output and declare its tools."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from typing import Any, Protocol

from streamparse.problems import SchemaError
from streamparse.providers import registry
from streamparse.providers.provider import Dialect
from streamparse.schema.export.notes import Keywords, as_json
from streamparse.schema.export.rewrite import rewrite
from streamparse.schema.export.rules import LOOSE, Rules
from streamparse.schema.export.sizes import check_sizes
from streamparse.schema.export.trees import target_of
from streamparse.schema.prepared import prepare

# No provider takes a union or a reference as the parameters, strict or not.
_NOT_AT_THE_ROOT = frozenset({"anyOf", "oneOf", "allOf", "$ref"})


class Declared(Protocol):
    """What a provider is told about a tool."""

    @property
    def name(self) -> str:
        """What the model calls it by."""

    @property
    def description(self) -> str | None:
        """What it is for."""

    @property
    def parameters(self) -> Keywords:
        """The JSON Schema of its arguments."""


def response_format(schema: Any, provider: str, *, check_limits: bool = True) -> dict[str, Any]:
    """The keyword arguments that make `provider` write only replies of this shape.

    Constraints that the provider cannot enforce move into descriptions, and a shape that it
    cannot express is a `SchemaError`. So is a schema past its published limits on size, unless
    `check_limits` is false, for models that have higher ones. Parse the reply with `schema`.
    """
    dialect = registry.named(provider).dialect
    if dialect.response is None:
        raise ValueError(f"{provider} has tool definitions, but no response format")
    source = prepare(schema).json_schema
    exported = rewrite(source, dialect.rules.suited_to(schema))
    if check_limits:
        limits = {**dialect.rules.schema_limits, **dialect.rules.request_limits}
        check_sizes([exported], limits, dialect.rules.name)
    title = source.get("title", "") if isinstance(source, dict) else ""
    name = re.sub(r"[^A-Za-z0-9_-]+", "_", title).strip("_")[:64]
    return dialect.response(name or "response", exported)


def tool_definitions(
    tools: Iterable[Declared],
    provider: str,
    *,
    strict: bool | None = None,
    aliases: Mapping[str, str] | None = None,
) -> list[Any]:
    """What the `tools` argument of `provider`'s SDK takes; for Bedrock, `toolConfig["tools"]`.

    By default each tool is as strict as the provider can express it. With `strict=True`, one that
    it cannot express is a `SchemaError`, and with `strict=False` none is strict. A name that the
    provider forbids is replaced from `aliases`.
    """
    dialect = registry.named(provider).dialect
    strict_schemas: list[Keywords] = []
    definitions = []
    for tool in tools:
        try:
            head = {"name": _sent_name(tool.name, aliases or {}, dialect, provider)}
            schema = _exact_parameters(tool, dialect, strict, strict_schemas)
            is_strict = schema is not None and dialect.has_strict_tools
            schema = schema or _loose_parameters(tool.parameters)
            _respell_parameters(schema, dialect, provider, bool(strict))
        except SchemaError as error:
            raise SchemaError(f"Tool {tool.name!r}: {error}") from None
        if tool.description:
            head["description"] = tool.description
        definitions.append(dialect.tool(head, schema, is_strict))
    return dialect.tool_list(definitions)


def _sent_name(name: str, aliases: Mapping[str, str], dialect: Dialect, provider: str) -> str:
    for spelling in (name, aliases.get(name, name)):
        if re.fullmatch(dialect.tool_names, spelling):
            return spelling
    raise SchemaError(f"{provider} needs a name like {dialect.tool_names}")


def _respell_parameters(schema: Keywords, dialect: Dialect, provider: str, must_fit: bool) -> None:
    """Change the names that the provider forbids, where coercion reads the change back."""
    names, pattern = schema["properties"], dialect.parameter_names
    spellings: dict[str, str] = {}
    for name in (name for name in names if not re.fullmatch(pattern, name)):
        if must_fit:
            raise SchemaError(f"{provider} needs parameter names like {pattern}, not {name!r}")
        spelling = re.sub("[- ]", "_", name)
        is_free = spelling not in names and spelling not in spellings.values()
        if is_free and re.fullmatch(pattern, spelling) and not schema.get("additionalProperties"):
            spellings[name] = spelling
    if spellings:
        schema["properties"] = {spellings.get(name, name): names[name] for name in names}
        schema["required"] = [spellings.get(name, name) for name in schema.get("required", ())]


def _exact_parameters(
    tool: Declared, dialect: Dialect, strict: bool | None, earlier: list[Keywords]
) -> Keywords | None:
    """The parameters in the provider's dialect, which join `earlier`; None to send them as is."""
    source = tool.parameters
    rules = (dialect.tool_rules or dialect.rules).suited_to(getattr(tool, "schema", True))
    is_unwanted = _welcomes_extras(source) if strict is None else not strict
    if rules is LOOSE or (dialect.has_strict_tools and is_unwanted):
        return None
    try:
        schema = _rewritten(source, rules)
        if "anyOf" in schema and dialect.has_strict_tools:
            raise SchemaError(f"A union at the root cannot be expressed in {rules.name}")
        schema = _as_one_object(schema)
        check_sizes([schema], rules.schema_limits, rules.name)
        check_sizes([*earlier, schema], rules.request_limits, rules.name)
    except SchemaError as error:
        if strict:
            raise SchemaError(f"{error}. Or pass strict=False") from None
        return None
    earlier.append(schema)
    return dialect.adapt(schema)


def _loose_parameters(source: Keywords) -> Keywords:
    if not _NOT_AT_THE_ROOT.isdisjoint(source):
        with suppress(SchemaError):
            return _as_one_object(_rewritten(source, LOOSE))
    rest = {key: value for key, value in source.items() if key not in _NOT_AT_THE_ROOT}
    return deepcopy({"type": "object", "properties": {}, **rest} | {"type": "object"})


def _rewritten(source: Keywords, rules: Rules) -> Keywords:
    if _NOT_AT_THE_ROOT.isdisjoint(source):
        source = {"properties": {}, **source, "type": "object"}
    # Some models are never shown a tool's definitions, whoever hosts them.
    return rewrite(source, replace(rules, object_root=False, shares_definitions=False))


def _as_one_object(schema: Keywords) -> Keywords:
    """An object with the properties of every branch. The original still judges the call."""
    if schema.get("type") == "object":
        return schema
    branches = [
        schema["$defs"][target_of(branch)] if "$ref" in branch else branch
        for branch in schema.get("anyOf", ())
    ]
    objects = [branch for branch in branches if "properties" in branch]
    options: dict[str, dict[str, Keywords]] = {}
    for branch in objects:
        for name, member in branch["properties"].items():
            options.setdefault(name, {})[as_json(member)] = member
    properties = {
        name: {"anyOf": list(members.values())} if len(members) > 1 else members.popitem()[1]
        for name, members in options.items()
    }
    required = [n for n in properties if all(n in each.get("required", ()) for each in objects)]
    kept: Keywords = {key: schema[key] for key in ("description", "$defs") if key in schema}
    return {"type": "object", "properties": properties, "required": required, **kept}


def _welcomes_extras(node: object) -> bool:
    """Whether an object in this schema says that it takes other keys, which strict modes forbid."""
    if isinstance(node, dict):
        is_open = node.get("additionalProperties") in (True, {})
        return is_open or any(map(_welcomes_extras, node.values()))
    return isinstance(node, list) and any(map(_welcomes_extras, node))
