"""Reading the subschemas that apply to one value: gathering them, and what they say together."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from streamparse.schema.keys import normalise_key
from streamparse.schema.plan.marks import ALIASES
from streamparse.schema.values import ANY_KIND, KINDS, below, kind_of, passes

if TYPE_CHECKING:
    from streamparse.schema.sources.document import Document

Parts = dict[str, Any]  # subschemas by pointer

_ONLY_A_TYPE: Final = frozenset(["type", "title", "description", "default", "examples"])
# What says nothing of a container but what its members are, and which of them it must have.
_PLAIN: Final = _ONLY_A_TYPE | frozenset(
    [
        *("properties", "required", "additionalProperties", "items", "prefixItems"),
        *("$ref", "$defs", "definitions", "$schema", "$id", "$comment", "allOf", "anyOf"),
    ]
)


def flatten(document: Document, pointers: list[str]) -> Parts:
    """The subschemas at `pointers`, and all that they include by `$ref` and `allOf`."""
    parts: Parts = {}
    pending = pointers[::-1]
    while pending:
        pointer = pending.pop()
        if pointer in parts:
            continue
        part = _keywords_at(document, pointer)
        parts[pointer] = part
        pending += listed(document, pointer, part, "allOf")[::-1]
        target = document.target(pointer) if "$ref" in part else None
        if target is not None:
            pending.append(target)
    return parts


def _keywords_at(document: Document, pointer: str) -> Any:
    part = document.at(pointer)
    if not isinstance(part, dict):
        return {"type": []} if part is False else {}
    if "$ref" in part and document.ref_hides_siblings:
        return {"$ref": part["$ref"]}
    return part


def listed(document: Document, pointer: str, part: Any, keyword: str) -> list[str]:
    """The pointers of the subschemas in the list or the map under `keyword`."""
    held = part.get(keyword, [])
    steps: list[Any] = list(held) if isinstance(held, dict) else list(range(len(held)))
    return [below(pointer, keyword, step) for step in steps]


def member_pointers(document: Document, parts: Parts, key: str) -> list[str]:
    """The subschemas that `parts` apply to the member under `key`."""
    pointers: list[str] = []
    for pointer, part in parts.items():
        own = [
            below(pointer, "patternProperties", pattern)
            for pattern in part.get("patternProperties", ())
            if passes(document.keyword_test("pattern", pattern), key)
        ]
        if key in part.get("properties", ()):
            own.append(below(pointer, "properties", key))
        if not own and "additionalProperties" in part:
            own.append(f"{pointer}/additionalProperties")
        pointers += own
    return pointers


def item_pointers(parts: Parts, index: int) -> list[str]:
    """The subschemas that `parts` apply to the item at `index`."""
    pointers: list[str] = []
    for pointer, part in parts.items():
        is_draft_7_tuple = isinstance(part.get("items"), list)
        rest = "additionalItems" if is_draft_7_tuple else "items"
        if index < len(_prefix(part)):
            pointers.append(f"{pointer}/{'items' if is_draft_7_tuple else 'prefixItems'}/{index}")
        elif rest in part:
            pointers.append(f"{pointer}/{rest}")
    return pointers


def with_conditional(document: Document, parts: Parts, undivided: list[str]) -> Parts:
    """`parts`, and the subschemas that apply to the same value only under some condition."""
    possible = dict(parts)
    pending = undivided + [c for p, part in parts.items() for c in _conditional(document, p, part)]
    while pending:
        for pointer, part in flatten(document, [pending.pop()]).items():
            if pointer not in possible:
                possible[pointer] = part
                pending += _conditional(document, pointer, part)
                pending += listed(document, pointer, part, "anyOf") + listed(
                    document, pointer, part, "oneOf"
                )
    return possible


def _conditional(document: Document, pointer: str, part: Any) -> list[str]:
    pointers = [f"{pointer}/{keyword}" for keyword in ("if", "then", "else") if keyword in part]
    pointers += listed(document, pointer, part, "dependentSchemas")
    return pointers + listed(document, pointer, part, "dependencies")


def prefix_length(parts: Parts) -> int:
    """How many leading items have subschemas of their own."""
    return max([0] + [len(_prefix(part)) for part in parts.values()])


def _prefix(part: Any) -> Any:
    items = part.get("items")
    return items if isinstance(items, list) else part.get("prefixItems", ())


def choices_in(parts: Parts) -> list[Any] | None:
    """The shortest list of allowed values, if there is one."""
    lists = [[part["const"]] for part in parts.values() if "const" in part]
    lists += [part["enum"] for part in parts.values() if "enum" in part]
    return min(lists, key=len) if lists else None


def kinds_in(parts: Parts, choices: list[Any] | None) -> int:
    kinds = ANY_KIND if choices is None else sum({kind_of(choice) for choice in choices})
    for part in parts.values():
        if "type" in part:
            allowed = 0
            for name in [part["type"]] if isinstance(part["type"], str) else part["type"]:
                allowed |= KINDS[name]
            kinds &= allowed
    return kinds


def names_in(parts: Parts, keywords: tuple[str, ...]) -> dict[str, None]:
    """The keys that `keywords` name, as an ordered set."""
    return {
        name: None
        for part in parts.values()
        for keyword in keywords
        for name in part.get(keyword, ())
    }


def by_normal_form(names: dict[str, None], parts: Parts) -> dict[str, str | None]:
    """The name that each normalised key stands for; None where it could be either of two."""
    keys = [(name, name) for name in names]
    for part in parts.values():
        keys += part.get(ALIASES, {}).items()
    spellings: dict[str, str | None] = {}
    for key, name in keys:
        normal = normalise_key(key)
        spellings[normal] = name if normal and spellings.get(normal, name) == name else None
    return spellings


def takes_any_key(parts: Parts) -> bool:
    """Whether the schema goes out of its way to allow other keys."""
    rules = [part.get("additionalProperties") for part in parts.values()]
    return any(rule is True or rule == {} for rule in rules) and False not in rules


def lists_keys(parts: Parts) -> bool:
    open_ended = ("additionalProperties", "unevaluatedProperties")
    for part in parts.values():
        if "$dynamicRef" in part or "$recursiveRef" in part:
            return False
        if any(isinstance(part.get(keyword), dict) and part[keyword] for keyword in open_ended):
            return False
    return any(
        "properties" in part or part.get("additionalProperties") is False for part in parts.values()
    )


def is_plain(parts: Parts) -> bool:
    """Whether the members of a container are all that `parts` judge."""
    return all(part.keys() <= _PLAIN for part in parts.values())


def is_only_a_type(part: Any) -> bool:
    return isinstance(part, dict) and part.keys() <= _ONLY_A_TYPE
