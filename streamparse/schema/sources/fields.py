"""Field rules: turning them into JSON Schema, and telling them from it.

A dict that is neither, or could be both, is a `SchemaError`. It never quietly accepts everything.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Any

from streamparse.problems import SchemaError
from streamparse.schema.errors.messages import EXPECTATIONS
from streamparse.schema.sources.document import Document
from streamparse.schema.values import KINDS

_COPIED = frozenset(
    {*EXPECTATIONS, "enum", "const", "additionalProperties"}
    | {"title", "description", "default", "examples"}
)
_RULES = _COPIED | {"type", "required", "nullable", "min", "max", "items", "properties", "fields"}
_BOUNDED = {"number": "imum", "integer": "imum", "string": "Length", "array": "Items"}
_TYPE_ALIASES = {
    "str": "string",
    "int": "integer",
    "float": "number",
    "bool": "boolean",
    "list": "array",
    "dict": "object",
}

_STRUCTURAL = frozenset({"$ref", "allOf", "anyOf", "oneOf", "properties"})
_ASSERTING = _STRUCTURAL | {
    *EXPECTATIONS,
    *("type", "enum", "const", "required", "not", "if", "$dynamicRef", "$recursiveRef"),
    *("items", "prefixItems", "additionalItems", "unevaluatedItems", "contains"),
    *("additionalProperties", "patternProperties", "unevaluatedProperties", "propertyNames"),
    *("dependencies", "dependentRequired", "dependentSchemas"),
}
_KEYWORDS = _ASSERTING | {
    *("then", "else", "minContains", "maxContains", "definitions", "nullable", "example"),
    *("title", "description", "default", "examples", "deprecated", "readOnly", "writeOnly"),
    *("contentEncoding", "contentMediaType", "contentSchema"),
}
_EXAMPLE = '{"age": {"type": "integer", "required": True}}'


def interpret(source: Mapping[str, Any]) -> Mapping[str, Any]:
    """The JSON Schema that `source` means, be it field rules or JSON Schema already."""
    if not source:
        raise SchemaError(
            'An empty schema checks nothing. Write {"type": "object"} for any object, '
            "or Schema.from_json_schema({}) for any value"
        )
    if not _reads_as_json_schema(source):
        return from_fields(source)
    try:
        schema = from_fields(source)
    except SchemaError:
        if _are_faulty_rules(source):
            raise
        return source
    try:
        Document(dict(source))
    except SchemaError:
        return schema
    raise SchemaError(
        f"A schema with only the keys {', '.join(source)} could be field rules or JSON Schema. "
        "Write Schema.from_fields(...) or Schema.from_json_schema(...)"
    )


def _are_faulty_rules(source: Mapping[str, Any]) -> bool:
    """Whether rules with a mistake would pass for JSON Schema, which ignores unknown keywords."""
    if not all(isinstance(rule, Mapping) for rule in source.values()):
        return False
    return any(
        isinstance(rule.get("required"), bool) or (name == "items" and bool(_unknown(rule)))
        for name, rule in source.items()
    )


def _unknown(schema: Mapping[str, Any]) -> list[str]:
    return [key for key in schema if key not in _KEYWORDS and not str(key).startswith(("$", "x-"))]


def _reads_as_json_schema(source: Mapping[str, Any]) -> bool:
    if isinstance(source.get("$schema"), str):
        return True
    unknown = _unknown(source)
    if not unknown:
        return not _ASSERTING.isdisjoint(source)
    # Beside a clear structure, an unknown keyword is some vendor's annotation.
    kinds = source["type"] if isinstance(source.get("type"), list) else [source.get("type")]
    if kinds and all(isinstance(kind, str) and kind in KINDS for kind in kinds):
        if _STRUCTURAL.isdisjoint(source) and "items" not in source:
            raise SchemaError(
                f"{unknown[0]!r} is not a JSON Schema keyword{_suggest(unknown[0], _KEYWORDS)}. "
                'Put fields under "properties", or write Schema.from_json_schema(...) to keep it'
            )
        return True
    return any(isinstance(source.get(keyword), list | str) for keyword in _STRUCTURAL)


def from_fields(rules: Any, owner: str = "") -> dict[str, Any]:
    """The JSON Schema of an object whose fields follow `rules`."""
    if not isinstance(rules, Mapping):
        raise SchemaError(f"Field rules are a dict such as {_EXAMPLE}, not {rules!r}")
    properties = {name: _from_rule(rule, f"{owner}{name}") for name, rule in rules.items()}
    schema: dict[str, Any] = {"type": "object", "properties": properties}
    if required := [name for name, rule in rules.items() if rule.get("required") is True]:
        schema["required"] = required
    return schema


def _from_rule(rule: Any, field: str) -> dict[str, Any]:
    _check_rule(rule, field)
    schema: dict[str, Any] = {}
    for keyword in ("properties", "fields"):
        if keyword in rule:
            schema = from_fields(rule[keyword], f"{field}.")
    if "items" in rule:
        schema.update(type="array", items=_from_rule(rule["items"], f"{field}[]"))
    if rule.get("type", "any") != "any":
        schema["type"] = _checked_type(rule["type"], field)
    if isinstance(rule.get("required"), list):
        schema["required"] = list(dict.fromkeys(schema.get("required", []) + rule["required"]))
    for end in ("min", "max"):
        if end in rule:
            schema[end + _bound_suffix(schema.get("type"), field)] = rule[end]
    schema.update({keyword: held for keyword, held in rule.items() if keyword in _COPIED})
    return _or_null(schema) if rule.get("nullable") else schema


def _check_rule(rule: Any, field: str) -> None:
    if not isinstance(rule, Mapping) or not rule:
        name = rule.__name__ if isinstance(rule, type) else str(rule)
        kind = name if name in KINDS else _TYPE_ALIASES.get(name, "string")
        raise SchemaError(
            f'The rule for {field!r} must be a dict such as {{"type": "{kind}"}}, not {rule!r}. '
            'A JSON Schema needs a keyword such as "type" at its top'
        )
    for keyword in rule:
        if keyword not in _RULES:
            hint = _suggest(keyword, _RULES) or '; nested fields go under "properties"'
            raise SchemaError(f"Unknown rule {keyword!r} for {field!r}{hint}")
    is_object = rule.get("type") == "object" or "properties" in rule
    if not isinstance(rule.get("required", False), (bool, list) if is_object else bool):
        raise SchemaError(f'"required" for {field!r} must be True or False')


def _checked_type(given: Any, field: str) -> Any:
    for name in given if isinstance(given, list) else [given]:
        if not isinstance(name, str) or name not in KINDS:
            spelt = name.__name__ if isinstance(name, type) else str(name).lower()
            hint = _suggest(_TYPE_ALIASES.get(spelt, spelt), KINDS)
            raise SchemaError(
                f"Unknown type {name!r} for {field!r}{hint}; the types are {', '.join(KINDS)}, any"
            )
    return given


def _bound_suffix(kind: Any, field: str) -> str:
    if not isinstance(kind, str) or kind not in _BOUNDED:
        raise SchemaError(f'"min" and "max" for {field!r} need a type: {", ".join(_BOUNDED)}')
    return _BOUNDED[kind]


def _or_null(schema: dict[str, Any]) -> dict[str, Any]:
    notes: dict[str, Any] = {
        key: schema.pop(key) for key in ("title", "description", "default") if key in schema
    }
    return {"anyOf": [schema, {"type": "null"}], **notes}


def _suggest(word: Any, known: Collection[str]) -> str:
    close = get_close_matches(str(word), sorted(known), 1, 0.75)
    return f" (did you mean {close[0]!r}?)" if close else ""
