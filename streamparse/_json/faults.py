"""Why the reading of a candidate stops."""

from __future__ import annotations

from mypy_extensions import i64

from streamparse._json.window import Window
from streamparse.problems import Path, Problem

CUT_OFF = "the text is cut off before the value is complete"
LEFT_OPEN = "the reply ends before a string, comment or bracket is closed; check its quotes"
ELIDED = '"..." stands in place of data; write all of it out'
COMMA_IN_NUMBER = "a number cannot hold a comma; write it as 1250 or 12.5"
MIXED_ESCAPES = (
    "a backslash could be an escape or part of a path or formula; write each literal one as \\\\"
)


class Fault(Exception):
    """Raised inside the reader, at a position in the window, and caught by whoever runs it."""

    def __init__(self, pos: int, reason: str, code: str = "syntax") -> None:
        self.pos = pos
        self.reason = reason
        self.code = code


def located(
    window: Window, pos: i64, reason: str, code: str = "syntax", path: Path = ()
) -> Problem:
    """The problem that a fault at `pos` comes to."""
    line, column = window.line_and_column(pos)
    problem = Problem(f"Invalid JSON: {reason} (line {line}, column {column})", code, path)
    problem.offset, problem.line, problem.column = window.base + pos, line, column
    return problem
