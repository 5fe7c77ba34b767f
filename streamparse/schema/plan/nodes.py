"""What a schema expects at each position of a value, worked out on first use and kept.

A `Node` is all that applies to one value. Its `shapes` are the alternatives that its unions
allow, each with `$ref` and `allOf` flattened. The plan guides coercion and the search for errors;
whether a value fits is always the validator's word. Lazy fields are assigned whole, so threads
that race only repeat work.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from streamparse.schema.keys import normalise_key, normalise_label
from streamparse.schema.plan import keywords
from streamparse.schema.plan.keywords import Parts, flatten, item_pointers, listed, member_pointers
from streamparse.schema.plan.marks import ALIASES, DECIMAL, OPAQUE, STRICT
from streamparse.schema.values import ARRAY, Test, below, kind_of, passes

if TYPE_CHECKING:
    from streamparse.schema.sources.document import Document

# Unions that apply to one value multiply. Past this many shapes the rest are left undivided.
MAX_SHAPES: Final = 256
_UNIONS: Final = ("anyOf", "oneOf")


@final
class Plan:
    """The nodes of one document, which `is_typed` if it describes a Python type.

    If that `is_closed`, its classes reject the keys that they would otherwise ignore.
    """

    def __init__(self, document: Document, is_typed: bool = False, is_closed: bool = False) -> None:
        self.is_closed: Final = is_closed
        self.is_typed: Final = is_typed
        self.document: Final = document
        self.has_decimals: Final[bool] = is_typed and document.uses({DECIMAL})
        self._nodes: dict[tuple[str, ...], Node] = {}

    def node(self, pointers: list[str]) -> Node:
        """The node for a value that must fit all of `pointers`."""
        key = tuple(dict.fromkeys(pointers))
        node = self._nodes.get(key)
        if node is None:
            node = self._nodes.setdefault(key, Node(self, list(key), []))
        return node

    def shapes(self, pointers: list[str]) -> list[Shape]:
        """One shape for each way of choosing a branch of every union at `pointers`."""
        shapes: list[Shape] = []
        pending: list[tuple[list[str], list[str]]] = [(pointers, [])]
        while pending:
            chosen, divided = pending.pop()
            parts = flatten(self.document, chosen)
            unions = [
                listed(self.document, pointer, part, keyword)
                for pointer, part in parts.items()
                for keyword in _UNIONS
                if keyword in part and f"{pointer}/{keyword}/0" not in divided
            ]
            if unions and (len(divided) < 2 or len(shapes) + len(pending) < MAX_SHAPES):
                branches = unions[0]
                pending += [([*chosen, b], [*divided, branches[0]]) for b in branches[::-1]]
            else:
                undivided = [branch for union in unions for branch in union]
                shapes.append(Shape(self, chosen, parts, undivided))
        return [shape for shape in shapes if shape.kinds]


@final
class Node:
    """One value's schema: all of `pointers` or, if there are `options`, any of those."""

    def __init__(self, plan: Plan, pointers: list[str], options: list[Node]) -> None:
        self.plan: Final = plan
        self.pointers: Final = pointers
        self.options: Final = options
        self._tests: list[Test] | None = None
        self._exact_tests: list[Test] | None = None
        self._shapes: list[Shape] | None = None
        self._kinds = -1
        self._only_kinds = 0  # the kinds, if they are all that it asks, which spares the validator

    def fits(self, value: object) -> bool:
        """Whether `value` is valid here as it stands."""
        if self.options:
            return any(option.fits(value) for option in self.options)
        if self._only_kinds and not isinstance(value, (dict, list)):
            return self._only_kinds & kind_of(value) != 0
        tests = self._tests
        if tests is None:
            parts = [self.plan.document.at(pointer) for pointer in self.pointers]
            if all(keywords.is_only_a_type(part) for part in parts):
                self._only_kinds = self.kinds
            tests = self._tests = [self.plan.document.test(pointer) for pointer in self.pointers]
        return _passes_all(tests, value)

    def fits_exactly(self, value: object) -> bool:
        """True only if `value` is valid here and has no undeclared key at any depth."""
        if self.options:
            return any(option.fits_exactly(value) for option in self.options)
        tests = self._exact_tests
        if tests is None:
            tests = [
                t for pointer in self.pointers for t in self.plan.document.exact_tests(pointer)
            ]
            self._exact_tests = tests
        return _passes_all(tests, value)

    @property
    def shapes(self) -> list[Shape]:
        """The alternatives; none if no value can fit."""
        shapes = self._shapes
        if shapes is None:
            if self.options:
                shapes = [shape for option in self.options for shape in option.shapes]
            else:
                shapes = self.plan.shapes(self.pointers)
            self._shapes = shapes
        return shapes

    @property
    def item_shapes(self) -> list[Shape]:
        """The alternatives for the first item, if the value may be a list."""
        return [item for s in self.shapes if s.kinds & ARRAY for item in s.item(0).shapes]

    @property
    def kinds(self) -> int:
        """The kinds of value that some shape allows."""
        if self._kinds < 0:
            kinds = 0
            for shape in self.shapes:
                kinds |= shape.kinds
            self._kinds = kinds
        return self._kinds

    @property
    def is_opaque(self) -> bool:
        """Whether a validator of the user's may be handed the value, which so stays as written."""
        return self.plan.is_typed and any(shape.is_opaque for shape in self.shapes)

    @property
    def is_strict(self) -> bool:
        """Whether the value is in a strict field."""
        return self.plan.is_typed and any(shape.is_strict for shape in self.shapes)

    def shapes_for(self, value: object) -> list[Shape]:
        """The shapes that allow the kind of value that `value` is."""
        kind, shapes = kind_of(value), self.shapes
        if len(shapes) == 1 and shapes[0].kinds & kind:
            return shapes
        return [shape for shape in shapes if shape.kinds & kind]

    def is_open_to(self, kinds: int) -> bool:
        """Whether some shape allows one of `kinds` without listing the values."""
        return any(shape.kinds & kinds != 0 and shape.choices is None for shape in self.shapes)


def _passes_all(tests: list[Test], value: object) -> bool:
    if len(tests) == 1:
        return passes(tests[0], value)
    return all(passes(test, value) for test in tests)


@final
class Shape:
    """One alternative: subschemas that all apply, with what they say of members and items."""

    def __init__(self, plan: Plan, pointers: list[str], parts: Parts, undivided: list[str]) -> None:
        self.plan: Final = plan
        self.parts: Final = parts
        self.node: Final = plan.node(pointers)
        self.choices: Final = keywords.choices_in(parts)
        self.kinds: Final = keywords.kinds_in(parts, self.choices)
        self.required: Final = keywords.names_in(parts, ("required",))
        self.prefix_length: Final = keywords.prefix_length(parts)
        possible = keywords.with_conditional(plan.document, parts, undivided)
        self.names: Final = keywords.names_in(possible, ("properties", "required"))
        # Whether keys other than `names` count as undeclared, rather than as entries of a map.
        self.lists_keys: Final = keywords.lists_keys(possible)
        self.is_plain: Final = not undivided and keywords.is_plain(parts)
        self._keyword_tests: Final[dict[tuple[str, int], Test]] = {}
        self.takes_any_key: Final = keywords.takes_any_key(parts)
        self.is_opaque: Final = self.mark(OPAQUE) is not None
        self.is_strict: Final = self.mark(STRICT) is not None
        self._conditional: Final = {p: part for p, part in possible.items() if p not in parts}
        self._labels: dict[tuple[bool, str], list[str]] | None = None
        self._patterns: Final[list[Test]] = [
            plan.document.keyword_test("pattern", pattern)
            for pattern in keywords.names_in(possible, ("patternProperties",))
        ]
        self._spellings: Final = keywords.by_normal_form(self.names, parts)
        self._members: Final[dict[str | None, Node]] = {}
        self._items: list[Node] = []

    @property
    def has_patterns(self) -> bool:
        """Whether some keys are declared by a pattern."""
        return bool(self._patterns)

    def mark(self, name: str) -> Any:
        """What the description of a Python type notes here under `name`, or None."""
        if self.plan.is_typed:
            for part in self.parts.values():
                if name in part:
                    return part[name]
        return None

    def keyword_test(self, keyword: str, argument: Any) -> Test:
        """Tells whether a value satisfies one keyword of `parts`."""
        key = keyword, id(argument)
        test = self._keyword_tests.get(key)
        if test is None:
            test = self._keyword_tests[key] = self.plan.document.keyword_test(keyword, argument)
        return test

    def choices_like(self, text: str) -> list[str]:
        """The choices that differ from `text` only in letter case, or else in how words join."""
        if self.choices is None:
            return []
        index = self._labels
        if index is None:
            index = {}
            for choice in self.choices:
                if isinstance(choice, str):
                    index.setdefault((True, choice.strip().casefold()), []).append(choice)
                    index.setdefault((False, normalise_label(choice)), []).append(choice)
            self._labels = index
        alike = index.get((True, text.strip().casefold()))
        return alike or index.get((False, normalise_label(text)), [])

    def is_never_null(self, key: str) -> bool:
        """Whether only conditions, such as `then`, declare `key`, and none lets it be null."""
        pointers = [
            below(pointer, "properties", key)
            for pointer, part in self._conditional.items()
            if key in part.get("properties", ())
        ]
        return bool(pointers) and not any(self.plan.node([p]).fits(None) for p in pointers)

    def declares(self, key: str) -> bool:
        """Whether `key`, so spelt, is named or matches a pattern."""
        return key in self.names or any(passes(test, key) for test in self._patterns)

    def aliased(self, key: str) -> str | None:
        """The field of a Python type for which `key` is another name."""
        aliases = self.mark(ALIASES)
        return None if aliases is None else aliases.get(key)

    def spelling(self, key: str) -> str | None:
        """The declared key that `key` stands for, if there is exactly one."""
        if self.declares(key):
            return key
        name = self.aliased(key) or self._spellings.get(normalise_key(key))
        # In a map, any key is meant as written, unless a required one is missing.
        return name if self.lists_keys or name in self.required else None

    def count_undeclared(self, value: dict[str, Any]) -> int:
        """How many keys of `value` are undeclared under any spelling."""
        return sum(self.spelling(key) is None for key in value) if self.lists_keys else 0

    def is_foreign(self, value: object) -> bool:
        """Whether `value` has keys, but none of those that this shape lists."""
        if not isinstance(value, dict) or not value or not self.names:
            return False
        return self.lists_keys and all(self.spelling(key) is None for key in value)

    def member(self, key: str) -> Node:
        """The node for the member under `key`."""
        node = self._members.get(key)
        if node is not None:
            return node
        slot = key if key in self.names else None  # without patterns, all other keys are alike
        node = self._members.get(slot)
        if node is None:
            node = self.plan.node(member_pointers(self.plan.document, self.parts, key))
            if slot is not None or not self._patterns:
                self._members[slot] = node
        return node

    def item(self, index: int) -> Node:
        """The node for the item at `index`."""
        if not self._items:
            positions = range(self.prefix_length + 1)
            self._items = [self.plan.node(item_pointers(self.parts, each)) for each in positions]
        return self._items[min(index, self.prefix_length)]

    def child(self, step: str | int) -> Node:
        return self.member(step) if isinstance(step, str) else self.item(step)
