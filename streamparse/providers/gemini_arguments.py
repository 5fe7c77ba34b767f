"""Gemini's partial arguments, a series of (JSON path, scalar), rewritten as JSON text."""

from __future__ import annotations

import json
import re
from typing import Any, Final

from streamparse.providers.shapes import json_text

_STEP: Final = re.compile(
    r"""\.([^.\[]+) | \[(\d{1,9})\] | \[ (?: "((?:[^"\\]|\\.)*)" | '((?:[^'\\]|\\.)*)' ) \]""",
    re.VERBOSE,
)
_QUOTE_OR_ESCAPE: Final = re.compile(r'"|\\.')
_REQUOTED: Final = {'"': '\\"', "\\'": "'"}


class ArgumentWriter:
    """Writes one call's arguments. Paths must come in the order of a document."""

    def __init__(self) -> None:
        self._path: list[str | int] = []
        self._in_string = False

    def write(self, json_path: str, value: Any) -> str:
        """The text that this piece adds. ValueError if it cannot follow the pieces before it."""
        path = _steps(json_path)
        if self._in_string and path == self._path and (value is None or isinstance(value, str)):
            return json_text(value or "")[1:-1]
        shared = 0
        while shared < min(len(path), len(self._path)) and path[shared] == self._path[shared]:
            shared += 1
        if not self._follows(path, shared):
            raise ValueError("partial arguments arrived out of order")
        text = self._close_to(shared + 1) + ("," if self._path else "{") + _key(path[shared])
        for step in path[shared + 1 :]:
            text += "[" if isinstance(step, int) else "{" + _key(step)
        self._path, self._in_string = path, isinstance(value, str)
        # Numbers travel as doubles, so 3 arrives as 3.0.
        if isinstance(value, float) and value.is_integer() and abs(value) <= 2**53:
            value = int(value)
        return text + (json_text(value)[:-1] if self._in_string else json_text(value))

    def close(self) -> str:
        """The text that ends the arguments."""
        return self._close_to(0)

    def _follows(self, path: list[str | int], shared: int) -> bool:
        if shared == len(path) or any(isinstance(s, int) and s > 0 for s in path[shared + 1 :]):
            return False
        if shared == len(self._path):
            return shared == 0 and isinstance(path[0], str)
        before, step = self._path[shared], path[shared]
        return step == before + 1 if isinstance(before, int) else isinstance(step, str)

    def _close_to(self, depth: int) -> str:
        brackets = ["]" if isinstance(step, int) else "}" for step in reversed(self._path[depth:])]
        return ('"' if self._in_string else "") + "".join(brackets)


def _key(step: str | int) -> str:
    return json_text(step) + ":" if isinstance(step, str) else ""


def _steps(json_path: str) -> list[str | int]:
    steps: list[str | int] = []
    position = 1
    while match := _STEP.match(json_path, position):
        name, index, double_quoted, single_quoted = match.groups()
        steps.append(
            int(index) if index else name or _unquote(double_quoted or single_quoted or "")
        )
        position = match.end()
    if not json_path.startswith("$") or position != len(json_path):
        raise ValueError("a partial argument has a path that cannot be read")
    return steps


def _unquote(name: str) -> str:
    escaped = _QUOTE_OR_ESCAPE.sub(lambda match: _REQUOTED.get(match[0], match[0]), name)
    return str(json.loads(f'"{escaped}"'))
