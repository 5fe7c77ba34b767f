"""Pydantic's refusal, in the words that a JSON Schema's errors have and about what was written."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, NamedTuple, get_args

from pydantic_core import ValidationError, core_schema

from streamparse.excerpts import printable
from streamparse.problems import Path, Problem
from streamparse.schema.errors import messages
from streamparse.schema.errors.diagnosis import own_errors
from streamparse.schema.place import Place
from streamparse.schema.typed.assembly import MEMBER_LABEL, TOKEN_LABEL, is_about_tokens
from streamparse.schema.values import MAX_DEPTH, NULL, is_json

_PYDANTICS_OWN = frozenset(get_args(core_schema.ErrorType)) - {"value_error", "assertion_error"}
_STRUCTURAL = ("missing", "_type", "literal_error", "enum", "extra_forbidden")
_MAX_REASON = 300


class _Located(NamedTuple):
    """One of Pydantic's errors, at the nearest value that was written."""

    detail: Any
    place: Place
    path: Path
    written: Any
    rest: Path  # the steps of its location that the data lacks
    union: Path | None  # the outermost union above it, in which it may be another branch's
    is_opaque: bool  # the user's code had the value first


def type_errors(
    error: ValueError, place: Place, data: Any, path: Path, known: list[Problem]
) -> list[Problem]:
    """The errors that are `known` of `data`, and those that only Pydantic's `error` tells."""
    if not isinstance(error, ValidationError):
        return known or [messages.invalid(path, _reason(str(error)), "invalid")]
    if len(known) > messages.MAX_ERRORS:
        return known
    details = error.errors(include_url=False, include_context=False)
    located = (_locate(d, place, data, path) for d in details if not is_about_tokens(d))
    exact = {problem.path for problem in known}
    above = {each[:length] for each in exact for length in range(len(each) + 1)}
    further = islice(_further_errors(located, exact, above), 10 * messages.MAX_ERRORS)
    firsts: dict[tuple[str, Path], Problem] = {}
    for problem in chain(known, further):
        firsts.setdefault((problem.code, problem.path), problem)
    return messages.capped(firsts.values())


def _further_errors(
    located: Iterator[_Located], exact: set[Path], above: set[Path]
) -> Iterator[Problem]:
    """Those that say more than the errors at the `exact` paths, which have the paths `above`."""
    in_unions: dict[Path, list[_Located]] = {}
    for each in located:
        if each.union is not None:
            if each.union not in above:
                in_unions.setdefault(each.union, []).append(each)
        elif not any(each.path[:length] in exact for length in range(len(each.path) + 1)):
            is_known = (*each.path, *each.rest[:1]) in above and not _is_a_validators(each)
            if not is_known:
                yield from _worded(each)
    for group in in_unions.values():
        # The data fits some branch, so errors of structure come from the others.
        telling = [each for each in group if not each.detail["type"].endswith(_STRUCTURAL)]
        for each in telling or group:
            yield from _worded(each)


def _locate(detail: Any, place: Place, data: Any, path: Path) -> _Located:
    """A location also names branches and validators, which are no part of the data."""
    union = None
    rest: Path = ()
    is_opaque = place.node.is_opaque
    for step in detail["loc"]:
        if step in (MEMBER_LABEL, TOKEN_LABEL):
            continue
        names_branch = not rest and sum(shape.kinds != NULL for shape in place.node.shapes) > 1
        if names_branch and union is None:
            union = path
        if names_branch or not _has(data, step):
            rest = (*rest, step)
        else:
            place, data, path, rest = place.child(step), data[step], (*path, step), ()
            is_opaque = is_opaque or place.node.is_opaque
    return _Located(detail, place, path, data, rest, union, is_opaque)


def _has(data: Any, step: str | int) -> bool:
    if isinstance(data, list):
        return isinstance(step, int) and 0 <= step < len(data)
    return isinstance(data, dict) and step in data


def _is_a_validators(located: _Located) -> bool:
    return located.detail["type"] not in _PYDANTICS_OWN


def _worded(located: _Located) -> list[Problem]:
    detail, place, path, written, rest, union, is_opaque = located
    if detail["type"] == "missing" and rest:
        return [messages.missing((*path, *(rest if union is None else rest[-1:])))]
    if detail["type"] == "extra_forbidden" and not rest:
        return [messages.unexpected(path)]
    seen = detail["input"] if is_opaque else written
    is_explained = is_opaque and _is_a_validators(located)
    is_of_a_member = bool(rest) and union is None
    if not is_explained and not is_of_a_member and is_json(seen, MAX_DEPTH):
        errors = own_errors(place.node, seen, path)
        if errors:
            return errors if seen == written else [_requoted(each, written) for each in errors]
    reason = detail["msg"].removeprefix("Value error, ").removeprefix("Assertion failed, ")
    return [messages.invalid(path, f"{_reason(reason)}, got {messages.show(written)}", "invalid")]


def _requoted(problem: Problem, written: Any) -> Problem:
    """`problem` is about what a validator made of the value, which the model never saw."""
    expected = problem.partition(", got ")[0]
    return Problem(f"{expected}, got {messages.show(written)}", problem.code, problem.path)


def _reason(text: str) -> str:
    return printable(text[:_MAX_REASON].rstrip("."))
