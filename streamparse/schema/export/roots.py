"""The root of a rewritten schema, which is never a reference, and for some providers an object."""

from __future__ import annotations

from streamparse.problems import SchemaError
from streamparse.schema.coerce.wrappers import EXPORT_KEYS
from streamparse.schema.export.notes import Keywords, noted
from streamparse.schema.export.trees import children, target_of
from streamparse.schema.keys import normalise_key


def opened(node: Keywords, definitions: dict[str, Keywords]) -> Keywords:
    """What `node` stands for, if it is only a reference, with or without a description."""
    branches = node.get("anyOf", [node])
    if len(branches) > 1 or "$ref" not in branches[0]:
        return node
    return noted(definitions[target_of(branches[0])], [node.get("description", "")])


def _takes_any_key(node: Keywords, definitions: dict[str, Keywords]) -> bool:
    """Whether a wrapper could pass for a value of `node`, and so would not be taken off."""
    if "$ref" in node:
        others = dict(definitions)
        return _takes_any_key(others.pop(target_of(node), {"anyOf": []}), others)
    if "anyOf" in node:
        return any(_takes_any_key(branch, definitions) for branch in node["anyOf"])
    rest = node.get("additionalProperties", not node.get("properties"))
    return node.get("type", "object") == "object" and rest is not False


def wrapped(root: Keywords, definitions: dict[str, Keywords], dialect: str) -> Keywords:
    """`root` under a lone key, which coercion takes off again unless a field has that name."""
    if _takes_any_key(root, definitions):
        raise SchemaError(
            "A value of any type, or a map in a union, at the root cannot be expressed in "
            f"{dialect}: make the root an object"
        )
    tops = (root, *definitions.values())
    fields = (name for top in tops for name in _outermost_fields(top))
    taken = set(map(normalise_key, fields))
    key = next((key for key in EXPORT_KEYS if key not in taken), None)
    if key is None:
        raise SchemaError("No key is free to wrap the root in; make the root an object")
    return {
        "type": "object",
        "properties": {key: root},
        "required": [key],
        "additionalProperties": False,
    }


def _outermost_fields(node: Keywords) -> list[str]:
    if "properties" in node:
        return list(node["properties"])
    return [name for child in children(node) for name in _outermost_fields(child)]
