"""Judging one value by a schema: coercion, then validation or the Python type.

A value that fits exactly costs one call of the validator. Nothing here raises on a model's data
or modifies it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from streamparse._json.written_numbers import WrittenNumbers
from streamparse.options import DEFAULTS, Options
from streamparse.problems import Path, Problem
from streamparse.repairs import Repair
from streamparse.schema.coerce.answer import coerce
from streamparse.schema.coerce.changes import Change, Objection, Summary
from streamparse.schema.coerce.echo import descriptions_of, is_echo
from streamparse.schema.coerce.walk import Coercion
from streamparse.schema.coerce.wrappers import Wrappers
from streamparse.schema.errors.diagnosis import diagnose
from streamparse.schema.errors.messages import beyond_limits, echoed
from streamparse.schema.guide import SchemaGuide
from streamparse.schema.keys import normalise_key
from streamparse.schema.place import Place
from streamparse.schema.plan.marks import ALIASES
from streamparse.schema.plan.nodes import Node, Plan
from streamparse.schema.typed.reuse import Built, note_part, with_parts
from streamparse.schema.values import MAX_DEPTH, NULL, NUMBER, Test, is_json, passes

if TYPE_CHECKING:
    from streamparse.schema.typed.builder import Builder

_AS_IT_STANDS: Final = Options({"coerce": False})
# A refusal, and what a validator raises for a kind of value that it was not written for.
_FAILURES: Final = (ValueError, ArithmeticError, AttributeError, LookupError, TypeError)


@final
class Checked:
    """A value after checking: `parsed` is plain JSON, coerced as far as it goes; `value` is typed.

    If it `is_echo`, the data is the schema echoed back, and `errors` says so. Where Pydantic made
    the only conversions, `parsed` and `repairs` may be `pending` until they are first read.
    """

    def __init__(self, parsed: Any) -> None:
        self.value: Any = parsed
        self.errors: list[Problem] = []
        self.failure: Exception | None = None  # the Python type's, if it refused the value
        self.is_echo = False
        self.pending: Node | None = None  # the node that the data is still to be coerced to
        self._parsed: Any = parsed
        self._repairs: list[Repair] = []

    @property
    def parsed(self) -> Any:
        self._settle()
        return self._parsed

    @property
    def repairs(self) -> list[Repair]:
        self._settle()
        return self._repairs

    def record(self, change: Change | None, path: Path) -> list[Objection]:
        """Take in what coercion did to the value at `path`, and return what it objects to."""
        if change is None:
            return []
        summary = Summary(change, path)
        self._parsed = change.value
        self._repairs = summary.repairs
        return summary.objections

    def _settle(self) -> None:
        node = self.pending
        if node is not None:
            change = coerce(Coercion(DEFAULTS, None, False, None, None), node, self._parsed, ())
            self.record(change, ())
            self.pending = None


@final
class Checker:
    """Checks values against one schema. It can be shared between threads.

    `keys` holds the normalised keys and aliases of the root object, or of a root list's items.
    `wants_numbers` tells that the root is a list of numbers.
    """

    def __init__(self, plan: Plan, builder: Builder | None) -> None:
        node = plan.node([""])
        items = node.item_shapes
        self.root: Final = Place(node, builder, {})
        self.guide: Final = SchemaGuide(self.root)
        self.keys: Final = frozenset(
            [
                normalise_key(name)
                for shape in node.shapes + items
                for name in [*shape.names, *(shape.mark(ALIASES) or ())]
            ]
        )
        self.wants_numbers: Final = any(
            item.kinds & NUMBER != 0 and item.kinds & ~(NUMBER | NULL) == 0 for item in items
        )
        self._wrappers: Final = Wrappers(node)
        self._descriptions: Final = descriptions_of(node.shapes + items)
        self._lenient_test: Test | None = None

    def check(
        self,
        data: Any,
        options: Options,
        spellings: WrittenNumbers | None,
        is_arguments: bool,
        built: dict[Any, Built] | None = None,
    ) -> Checked:
        """Check a whole value. If it `is_arguments` of a tool, it is coerced less freely.

        `built` is a dict, empty at first, that all checks of one candidate share. With it, no
        validator runs twice.
        """
        return self._check(self.root, (), data, options, spellings, is_arguments, built)

    def check_part(
        self,
        place: Place,
        path: Path,
        data: Any,
        options: Options,
        spellings: WrittenNumbers | None,
        is_arguments: bool,
        built: dict[Any, Built] | None = None,
        may_hold_parts: bool = True,
    ) -> Checked:
        """Check the member at `path`, whose schema is at `place`, and keep it in `built`."""
        parts = built if may_hold_parts else None
        checked = self._check(place, path, data, options, spellings, is_arguments, parts)
        if built is not None:
            note_part(built, place, path, data, checked)
        return checked

    def unwraps(self, key: str, is_arguments: bool = False) -> bool:
        """Whether a root object with only this `key` stands for the list or object under it."""
        return self._wrappers.takes_off(key, is_arguments)

    def is_valid(self, data: Any) -> bool:
        """Whether `data` is JSON that fits as it stands, the Python type's validators included."""
        return is_json(data, MAX_DEPTH) and not self.check(data, _AS_IT_STANDS, None, False).errors

    def _check(
        self,
        place: Place,
        path: Path,
        data: Any,
        options: Options,
        spellings: WrittenNumbers | None,
        is_arguments: bool,
        built: dict[Any, Built] | None,
    ) -> Checked:
        if built:
            earlier = built.get(id(data))
            if earlier is not None and earlier.place is place:
                again: Checked = earlier.checked
                return again
        checked = Checked(data)
        node = place.node
        if options.limits.depth > MAX_DEPTH and not is_json(data, MAX_DEPTH):
            return _beyond_limits(checked, path)
        try:
            if options.coerce and not path and is_echo(node, self._descriptions, data):
                return _echoed(checked)
            is_ready = spellings is None or not spellings.may_mislead(node.plan.has_decimals)
            if is_ready and not node.fits_exactly(data):
                is_ready = place is self.root and options.coerce and self._is_lenient_fit(data)
                if is_ready:
                    checked.pending = node
        except (RecursionError, ValueError):
            return _beyond_limits(checked, path)
        if is_ready and place.build is None:
            return checked
        failure: Exception | None = None
        if is_ready:
            failure = _build(place, path, checked, data, options, built, False)
            if failure is None:
                return checked
            checked.pending = None
        coercion = Coercion(
            options, spellings, is_arguments, None if path else self._wrappers, built
        )
        _mend(place, path, checked, coercion, failure)
        return checked

    def _is_lenient_fit(self, data: Any) -> bool:
        if self.root.builder is None:
            return False
        test = self._lenient_test
        if test is None:
            test = self._lenient_test = self.root.node.plan.document.lenient_test()
        return passes(test, data)


def _mend(
    place: Place, path: Path, checked: Checked, coercion: Coercion, failure: Exception | None
) -> None:
    """Coerce the value and judge it. With a `failure`, the Python type has refused it already."""
    node, written = place.node, checked.parsed
    try:
        change = coerce(coercion, node, written, path)
        objections = checked.record(change, path)
        checked.value = checked.parsed
        if change is not None and change.code and not path and is_echo(node, {}, change.value):
            _echoed(checked)  # it was under a wrapper key, or inside a string
            return
        if objections or place.builder is None:
            # Most values that coercion changed now fit, and one call of the validator tells.
            is_mended = change is not None and not objections and node.fits(checked.parsed)
            if not is_mended:
                checked.errors = diagnose(node, checked.parsed, path, objections, coercion.suspects)
    except (RecursionError, ValueError):
        # The caller's stack was deep already, or an integer has more digits than Python converts.
        _beyond_limits(checked, path)
    if place.builder is None or checked.errors:
        return
    options = coercion.options
    if failure is None:
        source = written if change is None or change.is_pydantics else checked.parsed
        failure = _build(
            place, path, checked, source, options, coercion.built, coercion.keeps_strings
        )
    if failure is not None:
        checked.failure = failure
        checked.errors = _explain(failure, place, path, checked, options)
    elif place.builder.needs_audit:
        from streamparse.schema.typed.audit import audit

        checked.errors = audit(node, checked.parsed, checked.value, path, options)


def _build(
    place: Place,
    path: Path,
    checked: Checked,
    source: Any,
    options: Options,
    built: dict[Any, Built] | None,
    keeps_strings: bool,
) -> Exception | None:
    """Give `checked` its typed value, or return what stood in the way."""
    build, builder = place.build, place.builder
    if build is None or builder is None:
        return None
    ready: list[Any] | None = None
    if built:
        ready = []
        source = with_parts(place, path, source, built, ready)
    try:
        if ready or keeps_strings or options.context is not None:
            checked.value = builder.build_with(source, options.context, ready or [], keeps_strings)
        else:
            checked.value = build(source)
    except _FAILURES as error:
        return error
    return None


def _explain(
    failure: Exception, place: Place, path: Path, checked: Checked, options: Options
) -> list[Problem]:
    from streamparse.schema.typed.audit import CRASHED, audit
    from streamparse.schema.typed.errors import type_errors

    try:
        known = diagnose(place.node, checked.parsed, path, [], None)
    except (RecursionError, ValueError):
        return _beyond_limits(checked, path).errors
    if isinstance(failure, ValueError):
        return type_errors(failure, place, checked.parsed, path, known)
    excuses = known or audit(place.node, checked.parsed, CRASHED, path, options)
    if not excuses:  # the data is what the type declares, so the bug is the validator's
        raise failure
    return excuses


def _echoed(checked: Checked) -> Checked:
    checked.errors = [echoed()]
    checked.is_echo = True
    return checked


def _beyond_limits(checked: Checked, path: Path) -> Checked:
    checked.errors = [beyond_limits(path)]
    return checked
