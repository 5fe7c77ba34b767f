"""A Python type as JSON Schema: the one that a model is shown, and the one that guides coercion.

The second says what Pydantic does, whatever the user has it show, and carries the marks that
`marks` names. It exists for every type, since a part that JSON Schema cannot say is just opaque.
"""

from __future__ import annotations

from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from streamparse.problems import SchemaError
from streamparse.schema.plan import marks
from streamparse.schema.sources.document import subschemas
from streamparse.schema.typed.cores import (
    CLASSES,
    LEAVES,
    Core,
    alias_paths,
    field_keys,
    named_fields,
    takes_input,
)
from streamparse.schema.typed.leaves import Leaf

Described = dict[str, Any]

_DISPLAY_ONLY = ("pydantic_js_annotation_functions", "pydantic_js_extra")
_HOLDERS_OF_FIELDS = ("model-fields", "dataclass-args", "typed-dict")
_ONLY_PASS_ON = ("default", "nullable", "function-after", "definitions")


def shown_schema(adapter: TypeAdapter[Any], is_closed: bool) -> Described:
    """Pydantic's JSON Schema. If `is_closed`, a class that would ignore other keys forbids them."""
    return _Showing(is_closed).generate(adapter.core_schema)


def marked_schema(adapter: TypeAdapter[Any], config: Any, is_closed: bool) -> Described:
    """The description that guides coercion. Its marks make it more than JSON."""
    marking = _Marking(is_closed, config)
    described = marking.generate(adapter.core_schema)
    for _, _, part in list(subschemas(described)):
        for mark in (marks.ALIASES, marks.CLASS, marks.FIELDS, marks.LEAF):
            if mark in part:
                part[mark] = marking.objects[part[mark]]
    return described


class _Describing(GenerateJsonSchema):
    def __init__(self, is_closed: bool, config: Any = None, by_alias: bool = True) -> None:
        super().__init__(by_alias=by_alias)
        self._is_closed = is_closed
        self._configs = [config or {}]

    def generate_inner(self, schema: Any) -> Described:
        self._configs.append(schema.get("config", self._configs[-1]))
        try:
            described = super().generate_inner(schema)
            body = described
            if "ref" in schema and "$ref" in described:
                body = self.get_schema_from_definitions(described["$ref"]) or described
            self._finish(schema, body, described)
        finally:
            self._configs.pop()
        return described

    def _finish(self, schema: Core, body: Described, use: Described) -> None:
        """Amend the `body` of a description, or its `use`, which may be a reference to it."""
        if self._is_closed and schema["type"] in CLASSES and "properties" in body:
            body.setdefault("additionalProperties", False)


class _Showing(_Describing):
    def _finish(self, schema: Core, body: Described, use: Described) -> None:
        super()._finish(schema, body, use)
        if schema["type"] not in _HOLDERS_OF_FIELDS:
            return
        for name, field in named_fields(schema).items():
            keys = field_keys(name, field, self._configs[-1])
            if name in body.get("properties", ()) and name not in keys and _has_path(field):
                raise SchemaError(  # the model would be asked for a key that is then ignored
                    f"The field {name!r} is read only by an AliasPath, which JSON Schema cannot "
                    f"describe; write AliasChoices({name!r}, AliasPath(...)), or set "
                    "validate_by_name"
                )


def _has_path(field: Core) -> bool:
    return isinstance(field.get("validation_alias"), list)


class _Marking(_Describing):
    """Marks hold indices into `objects` at first, as Pydantic copies and compares what it makes."""

    def __init__(self, is_closed: bool, config: Any) -> None:
        super().__init__(is_closed, config, by_alias=False)
        self.objects: list[Any] = []

    def generate_inner(self, schema: Any) -> Described:
        metadata = schema.get("metadata") or {}
        kept = {key: held for key, held in metadata.items() if key not in _DISPLAY_ONLY}
        return super().generate_inner({**schema, "metadata": kept})

    def emit_warning(self, kind: Any, detail: str) -> None:
        pass

    def handle_invalid_for_json_schema(self, schema: Any, error_info: str) -> Described:
        return {marks.OPAQUE: True}

    def default_schema(self, schema: Any) -> Described:
        return self.generate_inner(schema["schema"])

    def dict_schema(self, schema: Any) -> Described:
        described: Described = {"type": "object"}
        self.update_with_validations(described, schema, self.ValidationsMapping.object)
        values = self.generate_inner(schema.get("values_schema", {"type": "any"}))
        described["additionalProperties"] = values or True
        keys = self.generate_inner(schema.get("keys_schema", {"type": "any"}))
        if keys.get("type") in ("integer", "number") and marks.LEAF in keys:
            described[marks.NUMBER_KEYS] = True
        elif self._is_text(keys):
            described["propertyNames"] = keys
        return described

    def _is_text(self, described: Described) -> bool:
        if "$ref" in described:
            described = self.get_schema_from_definitions(described["$ref"]) or {}
        return described.get("type") == "string"

    def _finish(self, schema: Core, body: Described, use: Described) -> None:
        kind, config = schema["type"], self._configs[-1]
        if kind in _HOLDERS_OF_FIELDS and marks.FIELDS not in body:
            attributes, aliases = _key_by_alias(body, schema, config)
            self._point(body, marks.FIELDS, attributes)
            if aliases:
                self._point(body, marks.ALIASES, aliases)
        super()._finish(schema, body, use)
        if kind in CLASSES and not schema.get("root_model"):
            self._point(body, marks.CLASS, schema.get("cls"))
        if _starts_with_input(schema):
            body[marks.OPAQUE] = marks.OMITS if kind == "default" else True
        elif kind in LEAVES and "$ref" not in body:
            # A definition is shared between strict and lax models.
            self._point(body, marks.LEAF, Leaf(schema, {} if "ref" in schema else config))
        if kind == "decimal":
            body[marks.DECIMAL] = True
        if kind in ("function-after", "chain"):
            body[marks.REWORKED] = True
        is_strict_here = self._configs[-2].get("strict") and kind not in _HOLDERS_OF_FIELDS
        passes_on = kind in _ONLY_PASS_ON or kind == "union"
        if schema.get("strict", is_strict_here and not passes_on):
            use[marks.STRICT] = True

    def _point(self, described: Described, mark: str, target: Any) -> None:
        described[mark] = len(self.objects)
        self.objects.append(target)


def _starts_with_input(schema: Core) -> bool:
    while schema["type"] == "function-after":
        schema = schema["schema"]
    return takes_input(schema)


def _key_by_alias(
    described: Described, schema: Core, config: Any
) -> tuple[dict[str, str], dict[str, str]]:
    """Move each property from its field's name to the keys and paths that Pydantic reads.

    Returns the attribute for each key, and the key for each other name of a field.
    """
    by_name, required = described.get("properties", {}), described.get("required", [])
    properties: Described = {}
    attributes: dict[str, str] = {}
    aliases: dict[str, str] = {}
    described["required"] = []
    for name, field in named_fields(schema).items():
        member = by_name.get(name, {marks.OPAQUE: True})
        paths = alias_paths(name, field, config)
        keys = field_keys(name, field, config)
        routes: list[Any] = [keys[:1], *(path for path in paths if len(path) > 1)]
        for path in routes:
            if path:
                key, rule = str(path[0]), _along(path[1:], member)
                properties[key] = {"allOf": [properties[key], rule]} if key in properties else rule
        if keys:
            attributes[keys[0]] = name
            aliases |= dict.fromkeys(keys[1:], keys[0])
        if name in required and len(keys) == len(paths):
            described["required"].append(keys[0])
    described["properties"] = properties
    return attributes, {alias: key for alias, key in aliases.items() if alias not in properties}


def _along(steps: Any, member: Described) -> Described:
    """The schema of whatever has `member` at the end of `steps`."""
    for step in reversed(steps):
        if isinstance(step, str):
            member = {"properties": {step: member}, "additionalProperties": True}
        else:
            member = {"prefixItems": [*[True] * step, member]} if step >= 0 else {}
    return member
