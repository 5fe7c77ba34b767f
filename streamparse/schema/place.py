"""Positions in a schema, for following a value while it is still being read."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final, final

from streamparse.schema.plan.nodes import Node, Shape
from streamparse.schema.values import ARRAY, OBJECT

if TYPE_CHECKING:
    from streamparse.schema.typed.builder import Builder

_MAX_INDEX_DIGITS: Final = 18


@final
class Place:
    """A position in the schema: its `node`, and the `builder` of its Python type, if any.

    Under a union it stands for any branch, since which one applies is not yet known.
    """

    def __init__(self, node: Node, builder: Builder | None, known: dict[object, Place]) -> None:
        self.node: Final = node
        self.builder: Final = builder
        self.build: Final[Callable[[Any], Any] | None] = None if builder is None else builder.build
        self.gives_reusable_values: Final = builder is not None and builder.gives_reusable_values
        # A tag has to stay in the data, where Pydantic looks for it.
        self.validates_scalar: Final = (
            builder is not None
            and builder.runs_validator
            and (not builder.family.has_tags or all(s.choices is None for s in node.shapes))
        )
        self.passes_as_instance: Final = builder is not None and builder.passes_as_instance
        # Code of the user's gets the value first, so what fails here may yet be accepted.
        self.is_provisional: Final = node.plan.is_typed and (
            builder is None or builder.is_provisional
        )
        self._known: Final = known  # shared, so that a recursive schema has finitely many places
        self._objects: Final = [shape for shape in node.shapes if shape.kinds & OBJECT]
        self._arrays: Final = [shape for shape in node.shapes if shape.kinds & ARRAY]
        self._prefix_length: Final = max([0] + [shape.prefix_length for shape in self._arrays])
        self._names: Final = {name for shape in self._objects for name in shape.names}
        self._children: Final[dict[str | int, Place]] = {}

    def child(self, step: str | int) -> Place:
        """The place of the member at `step`; it allows anything where nothing is declared."""
        if isinstance(step, int) and step > self._prefix_length:
            step = self._prefix_length
        child = self._children.get(step)
        if child is not None:
            return child
        if isinstance(step, int):
            nodes = [shape.item(step) for shape in self._arrays]
        else:
            step = self.declared(step)
            nodes = [shape.member(step) for shape in self._holders(step)]
        child = self._place(nodes, step)
        if isinstance(step, int) or step in self._names:
            self._children[step] = child
        return child

    def narrowed(self, shape: Shape, core: Any, config: Any) -> Place:
        """This place, once its union is known to be `shape`, whose core schema is `core`."""
        builder = None if self.builder is None else self.builder.narrowed(core, config)
        return self._shared(builder, [shape.node])

    def can_reuse(self, other: Place) -> bool:
        """Whether a value that was built at `other` is just what would be built here."""
        if other is self or self.builder is None or other.builder is None:
            return other is self and self.gives_reusable_values
        return self.builder.can_reuse(other.builder)

    def takes(self, step: str | int) -> bool:
        """Whether the kind of container that has such a `step` can stand here."""
        return len(self._arrays if isinstance(step, int) else self._objects) > 0

    def _holders(self, key: str) -> list[Shape]:
        return [shape for shape in self._objects if shape.declares(key) or not shape.lists_keys]

    def _place(self, nodes: list[Node], step: str | int) -> Place:
        nodes = [node for node in dict.fromkeys(nodes) if node.shapes]
        builder = None if self.builder is None else self.builder.child(step)
        return self._shared(builder, nodes)

    def _shared(self, builder: Builder | None, nodes: list[Node]) -> Place:
        key = (builder, *nodes)
        place = self._known.get(key)
        if place is None:
            node = nodes[0] if len(nodes) == 1 else Node(self.node.plan, [], nodes)
            place = self._known.setdefault(key, Place(node, builder, self._known))
        return place

    def declared(self, key: str) -> str:
        """The declared spelling that coercion would give `key`, or else `key` itself."""
        if key in self._names:
            return key
        names = {shape.spelling(key) for shape in self._objects} - {None}
        return names.pop() or key if len(names) == 1 else key

    def can_have(self, pattern: tuple[str, ...]) -> bool:
        """Whether a value here can have a member at `pattern`, where "*" is any step."""
        places = [self]
        for step in pattern:
            children = [place.child(s) for place in places for s in place._steps(step)]
            places = list(dict.fromkeys(children))
        return bool(places)

    def _steps(self, step: str) -> list[str | int]:
        """The steps from here that one step of a pattern stands for, or examples of them."""
        keys = [self.declared(step)]
        indices: list[int] = []
        if step == "*":
            keys += list(self._names)
            indices = list(range(self._prefix_length + 1))
        elif step.isascii() and step.isdigit():
            indices = [int(step[:_MAX_INDEX_DIGITS])]
        steps: list[str | int] = [key for key in keys if self._can_have_key(key)]
        return steps + [i for i in indices if any(shape.item(i).shapes for shape in self._arrays)]

    def _can_have_key(self, key: str) -> bool:
        if key == "*" and any(shape.has_patterns for shape in self._objects):
            return True
        return any(shape.member(key).shapes for shape in self._holders(key))
