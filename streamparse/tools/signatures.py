"""A Python function's parameters as a type to parse into, described by its docstring."""

from __future__ import annotations

import inspect
import json
import re
import typing
from collections.abc import Callable
from types import SimpleNamespace
from typing import Annotated, Any

import pydantic
import pydantic_core
import typing_extensions
from pydantic.fields import FieldInfo

from streamparse.problems import SchemaError

_HEADINGS = (
    "Args|Arguments|Parameters|Params|Keyword Args|Keyword Arguments|Other Parameters",
    "Returns?|Yields?|Raises",
)
# Google's "Args:", NumPy's underlined "Parameters", and Sphinx's ":param city:".
_SECTION = re.compile(
    rf"^(?:(?:{'|'.join(_HEADINGS)})(?::|\n-{{3,}}$)|:(?:param|type|returns?|rtype|raises)\b)", re.M
)
_PARAMETER_SECTION = re.compile(
    rf"^(?:{_HEADINGS[0]})(?::\n(?P<google>(?: .*\n|\n)*)"
    r"|\n-{3,}\n(?P<numpy>(?:(?!.*\n---).*\n)*))",
    re.M,
)
_MORE_LINES = r"(?:\n+(?P=indent) +.*)*"
_ENTRIES = {
    "google": rf"^(?P<indent> +)(?P<name>\w+)(?: *\(.*?\))?:(?P<text>.*{_MORE_LINES})",
    "numpy": rf"^(?P<indent>)(?P<name>\w+)(?: *:.*)?(?P<text>{_MORE_LINES})",
    "sphinx": rf"^(?P<indent>):param (?:[^:\n]* )?(?P<name>\w+):(?P<text>.*{_MORE_LINES})",
}


def description_of(function: Callable[..., Any]) -> str:
    """The docstring, up to its first section on parameters or results."""
    return _SECTION.split(_docstring(function), maxsplit=1)[0].strip()


def _docstring(function: Callable[..., Any]) -> str:
    if inspect.isclass(function):  # its base's, such as Pydantic's own manual, is not about it
        return inspect.cleandoc(function.__doc__ or "")
    return inspect.getdoc(function) or ""


def arguments_type(function: Callable[..., Any], name: str) -> Any:
    """A `TypedDict` of the keyword arguments that `function` takes, which allows no others."""
    parameters = list(inspect.signature(function).parameters.values())
    if parameters and parameters[0].name in ("self", "cls"):
        del parameters[0]
    hints = _hints(function, parameters, name)
    notes = _parameter_notes(_docstring(function))
    fields = {}
    for parameter in parameters:
        if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            raise SchemaError(
                f"Tool {name!r}: {parameter.name!r} is {parameter.kind.description}, "
                "but a model can pass only named parameters"
            )
        hint = hints.get(parameter.name, Any)
        fields[parameter.name] = _field(hint, parameter.default, notes.get(parameter.name))
    make: Any = typing_extensions.TypedDict
    arguments = make(name, fields)
    arguments.__pydantic_config__ = pydantic.ConfigDict(extra="forbid")
    return arguments


def _hints(
    function: Callable[..., Any], parameters: list[inspect.Parameter], name: str
) -> dict[str, Any]:
    # Only the parameters: the result's type may well be imported for type checkers alone.
    written = {p.name: p.annotation for p in parameters if p.annotation is not p.empty}
    scope = getattr(inspect.unwrap(function), "__globals__", {})
    try:
        holder = SimpleNamespace(__annotations__=written)
        return typing.get_type_hints(holder, scope, include_extras=True)
    except NameError as error:
        raise SchemaError(
            f"Tool {name!r}: {error}; define the type at module level, before the function"
        ) from None


def _field(hint: Any, default: Any, note: str | None) -> Any:
    extras = typing.get_args(hint)[1:] if typing.get_origin(hint) is Annotated else ()
    note = next((extra for extra in extras if isinstance(extra, str)), note)
    given = [extra for extra in (*extras, default) if isinstance(extra, FieldInfo)]
    if note and not any(field.description for field in given):
        hint = Annotated[hint, pydantic.Field(description=note)]
    if default is inspect.Parameter.empty:
        return hint
    if isinstance(default, FieldInfo):
        return Annotated[hint, default]
    # The function applies its own default; the schema only shows it.
    shown = Annotated[hint, pydantic.Field(json_schema_extra=_shown_default(default))]
    return typing_extensions.NotRequired[shown]


def _shown_default(default: Any) -> dict[str, Any]:
    try:
        value = pydantic_core.to_jsonable_python(default)
        json.dumps(value, allow_nan=False)
    except ValueError:  # a sentinel, or infinity
        return {}
    return {"default": value}


def _parameter_notes(docstring: str) -> dict[str, str]:
    sections = [("sphinx", docstring)]
    for section in _PARAMETER_SECTION.finditer(docstring + "\n"):
        sections += [(style, body) for style, body in section.groupdict().items() if body]
    return {
        entry["name"]: " ".join(entry["text"].split())
        for style, body in sections
        for entry in re.finditer(_ENTRIES[style], body, re.M)
    }
