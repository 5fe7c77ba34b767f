"""Finding out why a value does not fit: a descent into the members that fail, and no others.

The validator's own list of errors is built whole, which a million failing items make too slow.
Here the search stops at the cap, and under a union it follows only the likeliest branch.
"""

from __future__ import annotations

from typing import Any, Final, final

from streamparse.excerpts import spell_path
from streamparse.problems import Path, Problem
from streamparse.schema.coerce.changes import MISFIT, Objection
from streamparse.schema.errors import messages
from streamparse.schema.errors.messages import MAX_ERRORS, capped
from streamparse.schema.plan.keywords import listed
from streamparse.schema.plan.marks import LEAF
from streamparse.schema.plan.nodes import Node, Shape
from streamparse.schema.plan.unions import choices_of, likeliest
from streamparse.schema.values import NUMBER, below, kind_of, passes

# For a container, by its id: the container, the shape that coercion took it for, and the steps of
# the only members that may not fit.
Suspects = dict[int, tuple[Any, Shape, list[Any]]]

# Subschemas that overlap at each level can repeat one error beyond counting.
_MOST_REPEATS: Final = 10_000


def diagnose(
    node: Node, value: Any, path: Path, objections: list[Objection], suspects: Suspects | None
) -> list[Problem]:
    """The errors of `value` at `node`, and those of the `objections`: capped, each said once."""
    search = _Search(suspects)
    search.member(node, value, path)
    if not search.count and not node.fits(value):  # the last word is the validator's
        search = _Search(None)
        search.misfit(node, value, path)
    for objection in objections:
        search.objection(objection)
    return search.problems if len(search.problems) <= MAX_ERRORS else capped(search.problems)


def own_errors(node: Node, value: Any, path: Path) -> list[Problem]:
    """The errors of `value` itself and of its tag, but not those of its other members."""
    shapes = node.shapes_for(value)
    plain = _plain_error(node, shapes, value, path)
    if plain is not None:
        return [plain]
    shape = likeliest(shapes, value)
    return [e for part in shape.parts.values() for e in _keyword_errors(shape, part, value, path)]


@final
class _Search:
    def __init__(self, suspects: Suspects | None) -> None:
        self.problems: Final[list[Problem]] = []
        self.count = 0  # with repeats
        self._suspects: Final = suspects
        self._seen: Final[set[tuple[str, Path]]] = set()

    def _add(self, problem: Problem) -> None:
        self.count += 1
        key = problem.code, problem.path
        if key not in self._seen and not self._is_full():
            self._seen.add(key)
            self.problems.append(problem)

    def _is_full(self) -> bool:
        return len(self.problems) > MAX_ERRORS or self.count > _MOST_REPEATS

    def objection(self, objection: Objection) -> None:
        mark, path, subject = objection
        if self._is_full():
            return
        if mark != MISFIT:
            self._add(messages.objection(objection))
            return
        before = self.count
        self.misfit(subject[0], subject[1], path)
        if self.count == before:
            self._add(messages.guessed(path, subject[1]))

    def member(self, node: Node, value: Any, path: Path) -> None:
        """Add the errors of `value`, if it has any."""
        known = None if self._suspects is None else self._suspects.get(id(value))
        if known is not None and known[1].is_plain and _is_only_shape(known[1], node, value):
            self._required(known[1], value, path)
            self._steps(known[1], value, known[2], path)
        elif not node.fits(value):
            self.misfit(node, value, path)

    def misfit(self, node: Node, value: Any, path: Path) -> None:
        """Add the errors of a `value` that does not fit. A JSON Schema has at least one."""
        shapes = node.shapes_for(value)
        plain = _plain_error(node, shapes, value, path)
        if plain is not None:
            self._add(plain)
            return
        shape = likeliest(shapes, value)
        before = self.count
        self._required(shape, value, path)
        for pointer, part in shape.parts.items():
            for problem in _keyword_errors(shape, part, value, path):
                self._add(problem)
            self._conditions(shape, pointer, part, value, path)
            if isinstance(value, dict):
                self._keys(shape, pointer, part, value, path)
        if isinstance(value, (dict, list)):
            known = None if self._suspects is None else self._suspects.get(id(value))
            steps = value if isinstance(value, dict) else range(len(value))
            self._steps(shape, value, known[2] if known and known[1] is shape else steps, path)
        if self.count == before and not shape.plan.is_typed:
            self._first_breach(shape, value, path)

    def _required(self, shape: Shape, value: Any, path: Path) -> None:
        if isinstance(value, dict):
            for key in shape.required:
                if key not in value:
                    self._add(messages.missing((*path, key)))

    def _steps(self, shape: Shape, value: Any, steps: Any, path: Path) -> None:
        for step in steps:
            if self._is_full():
                return
            node = shape.child(step)
            if node.shapes or isinstance(step, int) or step in shape.names:
                self.member(node, value[step], path + (step,))  # noqa: RUF005 (it is faster)
            else:
                self._add(messages.unexpected((*path, step), shape.names))

    def _conditions(self, shape: Shape, pointer: str, part: Any, value: Any, path: Path) -> None:
        plan = shape.plan
        if "not" in part and plan.node([f"{pointer}/not"]).fits(value):
            expected = f"a value that does not match {messages.show(part['not'])}"
            self._add(messages.mismatch(path, expected, value, "not"))
        if "oneOf" in part and not plan.is_typed:
            branches = listed(plan.document, pointer, part, "oneOf")
            if sum([plan.node([branch]).fits(value) for branch in branches]) > 1:
                expected = "a value that fits only one alternative"
                self._add(messages.mismatch(path, expected, value, "one_of"))
        if "if" in part:
            outcome = "then" if plan.node([f"{pointer}/if"]).fits(value) else "else"
            if outcome in part:
                self._also(shape, f"{pointer}/{outcome}", value, path)
        if "contains" in part and isinstance(value, list):
            count = sum(map(plan.node([f"{pointer}/contains"]).fits, value))
            least, most = part.get("minContains", 1), part.get("maxContains", count)
            if not least <= count <= most:
                bound = f"at least {least}" if count < least else f"at most {most}"
                detail = f"expected {bound} of the items to match {messages.show(part['contains'])}"
                self._add(messages.invalid(path, f"{detail}, got {count}", "contains"))

    def _keys(
        self, shape: Shape, pointer: str, part: Any, value: dict[str, Any], path: Path
    ) -> None:
        plan = shape.plan
        for keyword in ("dependentRequired", "dependentSchemas", "dependencies"):
            for key, needs in part.get(keyword, {}).items():
                if key in value and isinstance(needs, list):
                    reason = f" (it goes with {spell_path((key,))})"
                    for needed in needs:
                        if needed not in value:
                            self._add(messages.missing((*path, needed), reason))
                elif key in value:
                    self._also(shape, below(pointer, keyword, key), value, path)
        if "propertyNames" in part:
            names = plan.node([f"{pointer}/propertyNames"])
            for key in value:
                if not self._is_full() and not names.fits(key):
                    errors = diagnose(names, key, (), [], None)
                    rule = errors[0].partition(": ")[2] if errors else "it is not allowed"
                    message = f"Invalid field name {spell_path((*path, key))}: {rule}"
                    self._add(Problem(message, "property_names", (*path, key)))

    def _also(self, shape: Shape, pointer: str, value: Any, path: Path) -> None:
        """The errors under a further subschema for the same value, unless a cycle led to it."""
        if pointer not in shape.parts and not self._is_full():
            self.member(shape.plan.node([pointer]), value, path)

    def _first_breach(self, shape: Shape, value: Any, path: Path) -> None:
        """The validator's first error, for keywords that the descent does not follow."""
        document = shape.plan.document
        breaches = [document.first_breach(pointer, value) for pointer in shape.node.pointers]
        keyword, inner, members = next(filter(None, breaches), ("schema", (), []))
        for step in members[: MAX_ERRORS + 1]:
            self._add(messages.unexpected((*path, *inner, step)))
        if not members:
            detail = f'it breaks the schema\'s "{keyword}" rule'
            self._add(messages.invalid((*path, *inner), detail, messages.code(keyword)))


def _is_only_shape(shape: Shape, node: Node, value: Any) -> bool:
    shapes = node.shapes_for(value)
    return len(shapes) == 1 and shapes[0] is shape


def _plain_error(node: Node, shapes: list[Shape], value: Any, path: Path) -> Problem | None:
    """The one error of a value that is of the wrong kind, or picks no choice or branch."""
    if not node.shapes:
        return messages.unexpected(path)
    choices = choices_of(shapes or node.shapes)
    if choices is not None and (not shapes or value not in choices):
        return messages.wrong_choice(path, choices_of(node.shapes) or choices, value)
    if not shapes:
        for shape in node.shapes:
            leaf = shape.mark(LEAF)
            if leaf is not None and leaf.is_time and kind_of(value) & NUMBER:
                return messages.broken_keyword(path, "format", shape.mark("format"), value)
        return messages.wrong_kind(path, node.kinds, value)
    if len(shapes) > 1 and isinstance(value, dict):
        for key in shapes[0].names:
            members = [shape.member(key) for shape in shapes]
            tags = choices_of([shape for member in members for shape in member.shapes])
            if tags and key in value and not any(member.fits(value[key]) for member in members):
                return messages.wrong_choice((*path, key), tags, value[key])
    return None


def _keyword_errors(shape: Shape, part: Any, value: Any, path: Path) -> list[Problem]:
    problems: list[Problem] = []
    for keyword, argument in part.items():
        # Draft 4 writes an exclusive bound as a flag, which means nothing alone.
        is_flag = keyword.startswith("exclusive") and isinstance(argument, bool)
        is_choice = keyword in ("enum", "const")
        if is_flag or not (is_choice or keyword in messages.EXPECTATIONS):
            continue
        if passes(shape.keyword_test(keyword, argument), value):
            continue
        if is_choice:
            problems.append(
                messages.wrong_choice(path, argument if keyword == "enum" else [argument], value)
            )
        else:
            problems.append(messages.broken_keyword(path, keyword, argument, value))
    return problems
