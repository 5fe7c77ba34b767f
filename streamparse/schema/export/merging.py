"""Bring the subschemas that all apply to one value down to one set of keywords.

The plan follows references and `allOf`; unions are set aside for the caller to branch on. A
member's subschemas are only collected, never merged here, so recursive schemas cost nothing extra.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from streamparse.schema.export.notes import (
    CONDITIONS,
    CONSTRAINTS,
    FORMAT_KINDS,
    Keywords,
    annotations_in,
)
from streamparse.schema.plan.keywords import (
    flatten,
    item_pointers,
    listed,
    member_pointers,
    prefix_length,
    with_conditional,
)
from streamparse.schema.plan.nodes import Plan
from streamparse.schema.values import KINDS, below, kind_of

# The pointers of a union's branches.
Union = tuple[str, ...]
# What a value has to satisfy: the subschema at a pointer, or one of several.
Source = str | Union

_HINTS = {
    **{keyword: about.kind for keyword, about in (CONSTRAINTS | CONDITIONS).items()},
    **dict.fromkeys(("properties", "required", "additionalProperties"), "object"),
    **dict.fromkeys(("items", "prefixItems"), "array"),
}
_DYNAMIC = ("$dynamicRef", "$recursiveRef")
_TELLING = frozenset((*_HINTS, *_DYNAMIC, "type", "enum", "const", "unevaluatedProperties"))


@dataclass(frozen=True)
class Merged:
    """What one value has to satisfy: all of `sources`, beside what is `settled` already."""

    plan: Plan
    sources: Sequence[Source]
    # The value before a branch of the first of its unions was chosen.
    settled: Merged | None = None

    @cached_property
    def _own(self) -> dict[str, Keywords]:
        found = flatten(
            self.plan.document, [source for source in self.sources if isinstance(source, str)]
        )
        before = self.settled._all if self.settled else {}
        return {pointer: part for pointer, part in found.items() if pointer not in before}

    @cached_property
    def _all(self) -> dict[str, Keywords]:
        return self.settled._all | self._own if self.settled else self._own

    @cached_property
    def schemas(self) -> dict[str, Keywords]:
        """The subschemas that say something of the value themselves, by pointer."""
        return {p: _modern(part) for p, part in self._all.items() if not _TELLING.isdisjoint(part)}

    @cached_property
    def unions(self) -> list[Union]:
        """The unions of which no branch has been chosen yet."""
        unions = self.settled.unions[1:] if self.settled else []
        unions += [source for source in self.sources if not isinstance(source, str)]
        for pointer, part in self._own.items():
            keywords = (keyword for keyword in ("anyOf", "oneOf") if keyword in part)
            unions += [
                tuple(listed(self.plan.document, pointer, part, keyword)) for keyword in keywords
            ]
        return unions

    @cached_property
    def definition(self) -> str | None:
        """The pointer that the first reference leads to."""
        targets = (self.plan.document.target(p) for p, part in self._own.items() if "$ref" in part)
        return next((target for target in targets if target in self._own), None)

    @cached_property
    def annotations(self) -> tuple[list[Keywords], list[Keywords]]:
        """Those at the place of use, and those of the definition. The nearest come first."""
        document = self.plan.document
        found = [annotations_in(document.at(pointer), pointer) for pointer in self._own]
        for index, (pointer, part) in enumerate(self._own.items()):
            if "$ref" in part and document.target(pointer) is None:
                found[index].setdefault("description", f"must fit {part['$ref']}")
            elif not part.keys().isdisjoint(_DYNAMIC):
                found[index].setdefault("description", "shaped like a value that holds it")
        local = 0 if self.definition is None else list(self._own).index(self.definition)
        return found[:local], found[local:]

    @cached_property
    def identity(self) -> object:
        """Equal for two places that one definition can serve."""
        said = repr([*filter(None, self.annotations[1])])
        return frozenset([*self.schemas, *self.unions]), said

    def all_of(self, keyword: str) -> list[Any]:
        """Each value that the subschemas give for `keyword`."""
        return [schema[keyword] for schema in self.schemas.values() if keyword in schema]

    def types(self) -> list[str] | None:
        """The types that all the subschemas allow, or else that they suggest; None for any."""
        lists = [[kind] if isinstance(kind, str) else kind for kind in self.all_of("type")]
        if not lists:
            kinds = [FORMAT_KINDS.get(name) for name in self.all_of("format")]
            kinds += [_HINTS.get(k) for s in self.schemas.values() for k in s if k != "format"]
            needless = "number" if "integer" in kinds else None
            return [kind for kind in dict.fromkeys(kinds) if kind and kind != needless] or None
        named = dict.fromkeys(kind for listed in lists for kind in listed)
        allowed = [kind for kind in named if all(_covers(listed, kind) for listed in lists)]
        return [kind for kind in allowed if kind != "integer" or "number" not in allowed]

    def choices(self) -> list[Any] | None:
        """The values that `enum`, `const` and `type` leave; None if none are listed."""
        lists = self.all_of("enum") + [[value] for value in self.all_of("const")]
        if not lists:
            return None
        kinds = self.types() if self.all_of("type") else None
        others = [[(type_of(value), value) for value in listed] for listed in lists[1:]]
        return [
            value
            for value in lists[0]
            if (kinds is None or _covers(kinds, type_of(value)))
            and all((type_of(value), value) in other for other in others)
        ]

    def fields(self) -> dict[str, list[Source]]:
        """Each key that an object is known to take, with what its value has to satisfy.

        Keys that are named only under a condition count too: an object that is closed without
        them might never be valid.
        """
        declared = dict.fromkeys(name for listed in self.all_of("properties") for name in listed)
        variants: dict[str, list[str]] = {name: [] for name in declared}
        for pointer, part in with_conditional(self.plan.document, self.schemas, []).items():
            for name in part.get("properties", ()):
                inner = below(pointer, "properties", name)
                variants.setdefault(name, []).append(inner)
            needs = {**part.get("dependencies", {}), **part.get("dependentRequired", {})}
            for names in (part.get("required", []), *needs.values()):
                for name in names if isinstance(names, list) else ():
                    variants.setdefault(name, [])
        fields = {}
        for name, pointers in variants.items():
            sources: list[Source] = [*member_pointers(self.plan.document, self.schemas, name)]
            if pointers and name not in declared and Merged(self.plan, sources).says_nothing():
                sources = [tuple(pointers) if len(pointers) > 1 else pointers[0]]
            fields[name] = sources
        return fields

    def other_fields(self) -> list[Source]:
        """What the value of a key that is not listed has to satisfy; empty if nothing is said."""
        sources: list[Source] = []
        for pointer, schema in self.schemas.items():
            keywords = [k for k in ("additionalProperties", "unevaluatedProperties") if k in schema]
            rest = [f"{pointer}/{keyword}" for keyword in keywords[:1]]
            patterns = listed(self.plan.document, pointer, schema, "patternProperties")
            sources += [(*patterns, *rest)] if patterns else rest
        return sources

    def items(self) -> list[list[str]]:
        """The subschemas for each of an array's leading items, and last those for the others."""
        positions = range(prefix_length(self.schemas) + 1)
        return [item_pointers(self.schemas, index) for index in positions]

    def says_nothing(self) -> bool:
        """Whether any value will do."""
        return not (self.schemas or self.unions)

    def is_impossible(self) -> bool:
        """Whether a subschema is `false`."""
        return [] in self.all_of("type")


def type_of(value: Any) -> str:
    """The narrowest of JSON Schema's types that has `value`."""
    return next(name for name in ("integer", *KINDS) if KINDS[name] & kind_of(value))


def _covers(kinds: list[str], kind: str) -> bool:
    return kind in kinds or (kind == "integer" and "number" in kinds)


def _modern(schema: Keywords) -> Keywords:
    """`schema` with draft 4's exclusive bounds, which are flags, as numbers."""
    for bound, exclusive in (("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")):
        if isinstance(flag := schema.get(exclusive), bool):
            name = exclusive if flag else bound
            schema = {name if k == bound else k: v for k, v in schema.items() if k != exclusive}
    return schema
