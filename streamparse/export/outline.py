"""A rewritten schema as a TypeScript-like type, which a model reads better than JSON Schema."""

from __future__ import annotations

from streamparse.export.notes import Node, as_json
from streamparse.export.trees import target_of


def inline_outline(node: Node) -> str:
    """The outline of `node` on one line."""
    return _with_note(node, None)


def outline(root: Node) -> str:
    """The outline of a whole schema, a field to a line, followed by its definitions."""
    definitions = root.get("$defs", {}).items()
    named = [f"where {name} is {_with_note(body, '')}" for name, body in definitions]
    return "\n".join([_with_note(root, ""), *named])


def _with_note(node: Node, indent: str | None) -> str:
    return _type(node, indent) + (f" ({_note(node)})" if "description" in node else "")


def _note(node: Node) -> str:
    return " ".join(node["description"].split())


def _type(node: Node, indent: str | None) -> str:
    """`indent` is that of the current line, or None to stay on it."""
    if "$ref" in node:
        return target_of(node)
    if "anyOf" in node:
        return " | ".join(_with_note(branch, indent) for branch in node["anyOf"])
    if "enum" in node:
        return " | ".join(map(as_json, node["enum"]))
    kind: str = node.get("type", "any")
    if kind == "object":
        return _object(node, indent)
    return _array(node, indent) if kind == "array" else kind


def _array(node: Node, indent: str | None) -> str:
    members = [_with_note(member, indent) for member in node.get("prefixItems", ())]
    if "items" in node or not members:
        members += [_with_note(node.get("items", {}), indent), "..."]
    return f"[{', '.join(members)}]"


def _object(node: Node, indent: str | None) -> str:
    required = node.get("required", ())
    members = {
        as_json(name) + ("" if name in required else "?"): member
        for name, member in node["properties"].items()
    }
    rest = node.get("additionalProperties", True)
    if isinstance(rest, dict) or (rest and not members):
        members["[key: string]"] = {} if rest is True else rest
    if indent is None or not members:
        return "{" + ", ".join(f"{k}: {inline_outline(m)}" for k, m in members.items()) + "}"
    inner = indent + "  "
    lines = [f"{inner}{key}: {_with_note(member, inner)}" for key, member in members.items()]
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
