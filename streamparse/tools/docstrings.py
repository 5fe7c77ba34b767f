"""What a docstring in Google, NumPy or Sphinx style says of a function and its parameters."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable
from typing import Any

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


def parameter_notes(function: Callable[..., Any]) -> dict[str, str]:
    """The description of each parameter that has one."""
    docstring = _docstring(function)
    sections = [("sphinx", docstring)]
    for section in _PARAMETER_SECTION.finditer(docstring + "\n"):
        sections += [(style, body) for style, body in section.groupdict().items() if body]
    return {
        entry["name"]: " ".join(entry["text"].split())
        for style, body in sections
        for entry in re.finditer(_ENTRIES[style], body, re.M)
    }


def _docstring(function: Callable[..., Any]) -> str:
    if inspect.isclass(function):  # its base's, such as Pydantic's own manual, is not about it
        return inspect.cleandoc(function.__doc__ or "")
    return inspect.getdoc(function) or ""
