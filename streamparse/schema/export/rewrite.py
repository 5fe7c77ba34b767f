"""The one walk that rewrites any JSON Schema under a provider's `Rules`.

What comes out is in a small dialect: each schema is a `$ref` to a top-level definition, an
`anyOf`, one `type` with its keywords, or no type at all. Constraints that the rules do not accept
are said in descriptions, and a shape that they cannot express is a `SchemaError`.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from streamparse.excerpts import spell_path
from streamparse.problems import Path, SchemaError
from streamparse.schema.export.merging import Merged, Source, Union, type_of
from streamparse.schema.export.notes import (
    CONDITIONS,
    CONSTRAINTS,
    Keywords,
    as_json,
    nearest,
    noted,
)
from streamparse.schema.export.outline import inline_outline
from streamparse.schema.export.roots import opened, wrapped
from streamparse.schema.export.rules import PROMPT, Rules
from streamparse.schema.export.trees import make_cycles_optional, reachable
from streamparse.schema.plan.nodes import Plan
from streamparse.schema.sources.document import Document
from streamparse.schema.values import KINDS, below

# Writing out shared definitions, and crossing unions, can multiply a small schema without end.
_MOST_SCHEMAS = 20_000
_DEEPEST = 80
# A model follows a shape best where it is written in place. So an outline names one only if it
# is not short and its copies add up, in characters of JSON Schema.
_SHORT = 80
_MOST_REPEATED = 1000
_GIVE_A_TYPE = "give it a type"


def rewrite(schema: Any, rules: Rules) -> Keywords:
    """`schema` in the dialect of `rules`. It shares nothing that can be changed with `schema`."""
    walk = _Walk(Plan(Document(schema)), rules)
    root = walk.whole()
    if root is None:
        raise SchemaError("No value can satisfy this schema")
    definitions = walk.definitions
    if rules.recursion == "optional":
        make_cycles_optional(definitions, rules.name)
    root = opened(root, definitions)
    if rules.object_root and root.get("type") != "object":
        root = wrapped(root, definitions, rules.name)
    used = {name: definitions[name] for name in reachable(root, definitions)}
    outlined, named = walk.outliner.outlined, walk.outliner.definitions
    mentioned = {name: named[name] for name in reachable({"anyOf": outlined}, named)}
    if walk.outliner is walk:
        used |= mentioned
    else:
        root = noted(root, after=[f"type {n} = {inline_outline(b)}" for n, b in mentioned.items()])
    return deepcopy({**root, "$defs": used} if used else root)


def _union(options: list[Keywords | None]) -> Keywords | None:
    """Any of `options`, where None is a schema that no value satisfies."""
    branches = {
        as_json(branch): branch
        for option in options
        if option is not None
        for branch in (option["anyOf"] if list(option) == ["anyOf"] else [option])
    }
    if "{}" in branches:
        return {}
    if len(branches) > 1:
        return {"anyOf": list(branches.values())}
    return next(iter(branches.values()), None)


def _or_null(node: Keywords) -> Keywords:
    branches = node.get("anyOf", [{k: v for k, v in node.items() if k != "description"}])
    if any(branch.get("type") == "null" for branch in branches):
        return node
    return noted({"anyOf": [*branches, {"type": "null"}]}, [node.get("description", "")])


class _Walk:
    """One schema being rewritten. Methods return None for a schema that no value satisfies."""

    def __init__(self, plan: Plan, rules: Rules) -> None:
        self._plan = plan
        self.rules = rules
        self.definitions: dict[str, Keywords] = {}
        # The walk that puts the subschemas of conditions into words, and what this one so wrote.
        self.outliner: _Walk = self if rules is PROMPT else _Walk(plan, PROMPT)
        self.outlined: list[Keywords] = []
        self._names: dict[object, str] = {}
        self._open: set[object] = set()
        self._written: Counter[object] = Counter()
        self._visits = 0
        # What `whole` keeps from one pass to the next.
        self._named: set[object] = set()
        self._impossible: set[object] = set()
        self._is_stale = False

    def whole(self) -> Keywords | None:
        """The root's schema. The walk is repeated if it learns too late how to write a part."""
        while True:
            root = self._value([""], ())
            if not (self._is_stale or self.outliner._is_stale):
                return root
            for walk in (self, self.outliner):
                walk.definitions, walk._names, walk._written = {}, {}, Counter()
                walk.outlined, walk._visits, walk._is_stale = [], 0, False

    def _refuse(self, path: Path, what: str, advice: str) -> SchemaError:
        place = spell_path(path) or "the root"
        return SchemaError(f"{what} at {place} cannot be expressed in {self.rules.name}: {advice}")

    def _value(
        self, sources: Sequence[Source], path: Path, settled: Merged | None = None
    ) -> Keywords | None:
        """The schema for a value that has to satisfy all of `sources`: in place, or a reference."""
        self._visits += 1
        if self._visits > _MOST_SCHEMAS or len(self._open) > _DEEPEST:
            raise self._refuse(path, "So large a schema", "ask for the answer in parts")
        merged = Merged(self._plan, sources, settled)
        identity = merged.identity
        if merged.is_impossible() or identity in self._impossible:
            return None
        local, own = merged.annotations
        is_shared = self.rules.shares_definitions and merged.definition is not None
        is_shared = identity in self._named or (is_shared and not any(nearest(local)))
        if identity in self._open:
            if self.rules.recursion == "none":
                raise self._refuse(path, "Recursion", "write out as many levels as are needed")
            self._named.add(identity)
        elif not (is_shared and identity in self._names):
            self._open.add(identity)
            body = self._branches(merged, path)
            self._open.remove(identity)
            if body is None:
                self._impossible.add(identity)
                self._is_stale |= identity in self._names
                return None
            if not (is_shared or identity in self._named or self._is_repeated(merged, body)):
                return noted(body, nearest(local + own))
            self.definitions[self._name_for(merged, path)] = noted(body, nearest(own))
        return noted({"$ref": f"#/$defs/{self._name_for(merged, path)}"}, nearest(local))

    def _is_repeated(self, merged: Merged, body: Keywords) -> bool:
        """Count one more copy, and tell whether an outline has had enough of them."""
        if self.outliner is not self:
            return False
        size = len(as_json(noted(body, nearest(merged.annotations[1]))))
        if size > _SHORT and self._written[merged.identity] * size > _MOST_REPEATED:
            self._named.add(merged.identity)
            self._is_stale = True
        self._written[merged.identity] += 1
        return merged.identity in self._named

    def _name_for(self, merged: Merged, path: Path) -> str:
        if merged.identity not in self._names:
            keys = [step for step in path if isinstance(step, str) and step != "*"]
            word = (merged.definition or "/".join(keys[-1:])).rpartition("/")[2]
            name = re.sub(r"\W+", "_", word, flags=re.ASCII).strip("_")
            name = "Node" if not name or merged.definition == "" else name
            while name in self._names.values() or name in (*KINDS, "any", "never"):
                name += f"_{len(self._names)}"
            self._names[merged.identity] = name
        return self._names[merged.identity]

    def _outline(self, source: Source, path: Path) -> str:
        node = self.outliner._value([source], path)
        if node is None:
            return "never"
        self.outliner.outlined.append(node)
        return inline_outline(node)

    def _branches(self, merged: Merged, path: Path) -> Keywords | None:
        if merged.unions:
            union = merged.unions[0]
            if merged.all_of("properties") and self._only_picks_keys(union):
                body = self._branches(Merged(self._plan, [], merged), path)
                return body and noted(body, after=[f"must fit one of {self._outline(union, path)}"])
            return _union([self._value([branch], path, merged) for branch in union])
        choices = merged.choices()
        if choices is not None:
            return self._choices(choices, path)
        kinds = merged.types()
        if kinds is not None:
            return _union([self._typed(kind, merged, path) for kind in kinds])
        if self.rules.closed:
            raise self._refuse(path, "A value of any type", _GIVE_A_TYPE)
        return self._constrained({}, merged, path)

    def _only_picks_keys(self, union: Union) -> bool:
        branches = map(self._plan.document.at, union)
        return all(isinstance(b, dict) and set(b) <= {"required", "not"} for b in branches)

    def _choices(self, values: list[Any], path: Path) -> Keywords | None:
        by_type: dict[str, list[Any]] = {}
        for value in values:
            by_type.setdefault(type_of(value), []).append(value)
        if "number" in by_type:
            by_type["number"] += by_type.pop("integer", [])
        return _union([self._enum(kind, listed, path) for kind, listed in by_type.items()])

    def _enum(self, kind: str, values: list[Any], path: Path) -> Keywords:
        node: Keywords = {"type": kind}
        is_taken = kind.replace("integer", "number") in self.rules.enum_types
        if kind == "null":
            return node
        if not is_taken and self.rules.closed:
            raise self._refuse(path, f"An enum that holds an {kind}", "list only plain values")
        if kind == "object":  # a tool's parameters are its properties, whatever else is said
            node["properties"] = {
                key: self._choices([value[key] for value in values if key in value], (*path, key))
                for key in dict.fromkeys(key for value in values for key in value)
            }
            node["required"] = [key for key in values[0] if all(key in v for v in values)]
        values = list({as_json(value): value for value in values}.values())
        if is_taken:
            return node | {"enum": values}
        return noted(node, ["exactly " + " or ".join(map(as_json, values))])

    def _typed(self, kind: str, merged: Merged, path: Path) -> Keywords | None:
        if kind == "array":
            return self._array(merged, path)
        node = self._object(merged, path) if kind == "object" else {"type": kind}
        return node and self._constrained(node, merged, path)

    def _constrained(self, node: Keywords, merged: Merged, path: Path, **implied: Any) -> Keywords:
        """`node` with each constraint on its type, as a keyword if it can be and else in words."""
        kind = node.get("type", "")
        own_kinds = (None, kind.replace("integer", "number"))
        notes = []
        for pointer, schema in [("", implied), *merged.schemas.items()]:
            for keyword, condition in CONDITIONS.items():
                if keyword in schema and condition.kind in own_kinds:
                    notes.append(condition.say(self._condition(pointer, keyword, path)))
            for keyword, constraint in CONSTRAINTS.items():
                if keyword in schema and constraint.kind in own_kinds:
                    value, accepts = schema[keyword], self.rules.constraints.get(keyword)
                    if accepts and accepts(value, kind) and node.get(keyword, value) == value:
                        node[keyword] = value
                    else:
                        notes.append(constraint.say(value))
        return noted(node, after=notes)

    def _condition(self, pointer: str, keyword: str, path: Path) -> str:
        """The subschema under `keyword`, or the map of them, as an outline."""
        at = f"{pointer}/{keyword}"
        if keyword not in ("patternProperties", "dependentSchemas", "dependencies"):
            return self._outline(at, path)
        document = self._plan.document
        held, rest = document.at(at), document.at(pointer).get("additionalProperties")
        if keyword == "patternProperties" and len(held) == 1 and not isinstance(rest, dict):
            return as_json(*held)  # the object shows what such a key holds
        entries = []
        for key, rule in held.items():
            inner = below(at, key)
            said = as_json(rule) if isinstance(rule, list) else self._outline(inner, path)
            entries.append(f"{as_json(key)}: {said}")
        return "{" + ", ".join(entries) + "}"

    def _object(self, merged: Merged, path: Path) -> Keywords | None:
        required = {name for names in merged.all_of("required") for name in names}
        adds_null = self.rules.all_required and self.rules.null_for_absent
        properties = {}
        for name, sources in merged.fields().items():
            member = self._value(sources, (*path, name))
            if member is not None:
                stands_in = adds_null and name not in required
                properties[name] = _or_null(member) if stands_in else member
            elif name in required:
                return None
        node: Keywords = {"type": "object", "properties": properties}
        if required or self.rules.all_required:
            node["required"] = [n for n in properties if self.rules.all_required or n in required]
        return node | self._other_fields(merged, bool(properties), path)

    def _other_fields(self, merged: Merged, has_fields: bool, path: Path) -> Keywords:
        sources = merged.other_fields()
        others = Merged(self._plan, sources)
        if others.is_impossible():
            return {"additionalProperties": False}
        # An object that lists its keys and merely tolerates others loses nothing by being closed.
        lists_keys = has_fields or bool(merged.all_of("properties"))
        has_free_keys = not (lists_keys and others.says_nothing())
        if self.rules.closed:
            if has_free_keys or (sources and not has_fields):
                advice = "list its properties, or use a list of key and value objects"
                raise self._refuse(path, "An object with free keys", advice)
            return {"additionalProperties": False}
        if not sources and not (has_free_keys and self.rules.closed_by_default):
            return {}
        rest = self._value(sources, (*path, "*"))
        return {"additionalProperties": rest or rest is not None}

    def _array(self, merged: Merged, path: Path) -> Keywords | None:
        *leading, others = merged.items()
        members = [self._value(sources, (*path, index)) for index, sources in enumerate(leading)]
        longest = members.index(None) if None in members else None
        positions = [member for member in members[:longest] if member is not None]
        most = min(merged.all_of("maxItems"), default=None)
        rest = None
        if longest is None and (most is None or most > len(positions)):
            is_untyped = Merged(self._plan, others).says_nothing()
            if is_untyped and not self.rules.untyped_items and not positions:
                raise self._refuse((*path, "*"), "An item of any type", _GIVE_A_TYPE)
            rest = {} if is_untyped and self.rules.closed else self._value(others, (*path, "*"))
        if rest is None and max(merged.all_of("minItems"), default=0) > len(positions):
            return None
        length = {"maxItems": len(positions)} if rest is None else {}
        return self._constrained(self._items(positions, rest), merged, path, **length)

    def _items(self, positions: list[Keywords], rest: Keywords | None) -> Keywords:
        node: Keywords = {"type": "array"}
        if positions and not self.rules.tuples:
            order = "in this order: " + ", ".join(map(inline_outline, positions))
            untyped_rest = rest == {} and self.rules.closed
            items = _union([*positions, None if untyped_rest else rest])
            return noted({**node, "items": items}, [order])
        if positions:
            node["prefixItems"] = positions
        if rest or not (positions or self.rules.untyped_items):
            node["items"] = rest or {"type": "null"}
        return node
