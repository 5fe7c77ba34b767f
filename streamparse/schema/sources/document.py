"""One JSON Schema document: its subschemas by JSON pointer, and a validator for each.

Nothing outside the document is ever opened.
"""

from __future__ import annotations

import json
from collections.abc import Iterator, Set
from functools import cached_property
from typing import Any, NoReturn
from urllib.parse import quote, unquote, urldefrag, urljoin

import jsonschema_rs

from streamparse.excerpts import spell_path
from streamparse.problems import Path, SchemaError
from streamparse.schema.values import Test, below, encodable

JsonSchema = dict[str, Any] | bool

BASE = "https://schema.invalid/root"
_DRAFT_7 = "http://json-schema.org/draft-07/schema#"
_DATA_KEYWORDS = frozenset({"const", "default", "enum", "examples"})
_MAP_KEYWORDS = frozenset(
    {"$defs", "definitions", "dependencies", "dependentSchemas", "patternProperties", "properties"}
)
# Under these keywords, a stricter subschema can make the whole schema laxer.
_NEGATING_KEYWORDS = frozenset({"if", "maxContains", "not", "oneOf"})


def _refuse(uri: str) -> NoReturn:
    raise LookupError(f"{uri} is outside the schema")


SETTINGS: dict[str, Any] = {
    "retriever": _refuse,  # without one, files and URLs are fetched
    "pattern_options": jsonschema_rs.FancyRegexOptions(backtrack_limit=1_000_000),
    "validate_formats": True,
}


def registry_of(schema: JsonSchema, address: str = BASE) -> jsonschema_rs.Registry:
    """Lets other schemas refer to `schema`, which is at `address`."""
    return jsonschema_rs.Registry([(address, schema)], retriever=_refuse)


class Document:
    """A checked schema."""

    _id_keyword = "$id"

    def __init__(self, schema: JsonSchema) -> None:
        self.schema = schema
        try:
            self._drafted, root = self._compile()
        except (ValueError, jsonschema_rs.ReferencingError) as error:
            raise SchemaError(_complaint(error)) from None
        draft = self._drafted.get("$schema", "") if isinstance(self._drafted, dict) else ""
        self.ref_hides_siblings = "json-schema.org/draft-0" in draft  # 4, 6 and 7
        if "json-schema.org/draft-04" in draft:
            self._id_keyword = "id"
        self._validators = {"": root}
        self._keyword_tests: dict[tuple[str, str], Test] = {}

    def _compile(self) -> tuple[JsonSchema, jsonschema_rs.Validator]:
        """The validator, and the schema with its draft named if that is not the default."""
        try:
            return self.schema, jsonschema_rs.validator_for(self.schema, **SETTINGS)
        except jsonschema_rs.ValidationError:
            if isinstance(self.schema, bool) or "$schema" in self.schema:
                raise
            drafted = {"$schema": _DRAFT_7, **self.schema}
            if not jsonschema_rs.meta.is_valid(drafted) or jsonschema_rs.meta.is_valid(self.schema):
                raise
            return drafted, jsonschema_rs.validator_for(drafted, **SETTINGS)

    def at(self, pointer: str) -> Any:
        """The subschema at `pointer`."""
        found: Any = self.schema
        for token in pointer.split("/")[1:]:
            step = token.replace("~1", "/").replace("~0", "~")
            found = found[int(step) if isinstance(found, list) else step]
        return found

    def uses(self, keywords: Set[str]) -> bool:
        """Whether any subschema has one of `keywords`."""
        return any(not keywords.isdisjoint(found) for _, _, found in subschemas(self.schema))

    def target(self, pointer: str) -> str | None:
        """Where the `$ref` at `pointer` leads; None for a published meta-schema."""
        bases, named = self._addresses
        uri, fragment = _resolve(bases.get(pointer, BASE), self.at(pointer)["$ref"])
        if fragment and not fragment.startswith("/"):
            return named.get(f"{uri}#{fragment}")
        return named[uri] + fragment if uri in named else None

    @cached_property
    def _addresses(self) -> tuple[dict[str, str], dict[str, str]]:
        """The base URI at each pointer, and the pointer of each resource and anchor."""
        bases: dict[str, str] = {}
        named = {BASE: ""}
        for pointer, parent, subschema in subschemas(self.schema):
            base = bases.get(parent, BASE)
            anchors = [subschema.get("$anchor"), subschema.get("$dynamicAnchor")]
            is_hidden = self.ref_hides_siblings and "$ref" in subschema
            if isinstance(subschema.get(self._id_keyword), str) and not is_hidden:
                base, fragment = _resolve(base, subschema[self._id_keyword])
                named.setdefault(base, pointer)
                anchors.append(fragment)
            named.update({f"{base}#{anchor}": pointer for anchor in anchors if anchor})
            bases[pointer] = base
        return bases, named

    def _validator(self, pointer: str) -> jsonschema_rs.Validator:
        if pointer not in self._validators:
            address, registry = self._registered
            reference = {"$ref": f"{address}#{quote(pointer)}"}
            if isinstance(self._drafted, dict) and "$schema" in self._drafted:
                reference["$schema"] = self._drafted["$schema"]
            validator = jsonschema_rs.validator_for(reference, registry=registry, **SETTINGS)
            self._validators[pointer] = validator
        return self._validators[pointer]

    @cached_property
    def _registered(self) -> tuple[str, jsonschema_rs.Registry]:
        """The schema's own address, from which its relative references start, and its registry."""
        address = self._addresses[0].get("", BASE)
        return address, registry_of(self._drafted, address)

    def test(self, pointer: str) -> Test:
        """Tells whether a value fits the subschema at `pointer`."""
        return self._validator(pointer).is_valid

    def keyword_test(self, keyword: str, argument: Any) -> Test:
        """Tells whether a value satisfies one keyword that holds no subschema."""
        key = (keyword, repr(argument))
        if key not in self._keyword_tests:
            validator = jsonschema_rs.validator_for({keyword: argument}, **SETTINGS)
            self._keyword_tests[key] = validator.is_valid
        return self._keyword_tests[key]

    def exact_tests(self, pointer: str) -> list[Test]:
        """Tests that a value passes only if it fits and has no undeclared key at any depth.

        There is nothing to coerce in such a value, so most replies cost one call of one test.
        """
        closed, is_stricter = self._closed
        return [closed.test(pointer)] if is_stricter else [closed.test(pointer), self.test(pointer)]

    def lenient_test(self) -> Test:
        """Passes values whose only need is conversions that a Python type makes by itself."""
        return lambda value: False

    @cached_property
    def _closed(self) -> tuple[Document, bool]:
        """This schema with undeclared keys forbidden, and whether all that fits it fits this."""
        schema = json.loads(json.dumps(self._drafted))
        for _, _, subschema in list(subschemas(schema)):
            allows_more = subschema.get("additionalProperties", True) in (True, {})
            if "properties" in subschema and allows_more:
                subschema["additionalProperties"] = False
        return Document(schema), not self.uses(_NEGATING_KEYWORDS)

    def first_breach(self, pointer: str, value: object) -> tuple[str, Path, list[Any]] | None:
        """The first keyword that `value` breaks: its name, where, and any members it rejects."""
        try:
            self._validator(pointer).validate(encodable(value))
        except jsonschema_rs.ValidationError as error:
            unexpected = getattr(error.kind, "unexpected", [])
            return error.kind.name, tuple(error.instance_path), unexpected
        return None


def subschemas(schema: JsonSchema) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Each subschema with its pointer and its parent's, parents first.

    Unknown keywords are entered too, since a `$ref` may point into them.
    """
    pending: list[tuple[str, str, Any]] = [("", "", schema)]
    while pending:
        pointer, parent, found = pending.pop()
        if isinstance(found, list):
            pending += [(below(pointer, i), parent, item) for i, item in enumerate(found)]
        elif isinstance(found, dict):
            yield pointer, parent, found
            for keyword, held in found.items():
                if keyword in _MAP_KEYWORDS and isinstance(held, dict):
                    pending += [(below(pointer, keyword, k), pointer, v) for k, v in held.items()]
                elif keyword not in _DATA_KEYWORDS and isinstance(held, dict | list):
                    pending.append((below(pointer, keyword), pointer, held))


def _resolve(base: str, reference: str) -> tuple[str, str]:
    uri, fragment = urldefrag(reference)
    return urljoin(base, uri) if uri else base, unquote(fragment)


def _complaint(error: Exception) -> str:
    if not isinstance(error, jsonschema_rs.ValidationError):
        return f"Invalid JSON Schema: {error}"
    if isinstance(error.kind, jsonschema_rs.ValidationErrorKind.Referencing):
        return (
            f"Invalid JSON Schema: {error.message}. A reference never opens a file or a URL; "
            'put what it needs under "$defs"'
        )
    where = f" at {spell_path(tuple(error.instance_path))}" if error.instance_path else ""
    if error.instance_path[-1:] == ["type"]:
        return (
            f"Invalid JSON Schema{where}: {error.instance!r} is not a type; write string, "
            "number, integer, boolean, array, object or null"
        )
    return f"Invalid JSON Schema{where}: {error.message}"
