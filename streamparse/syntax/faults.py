"""Why the reading of a candidate stops."""

from __future__ import annotations

from streamparse.problems import Path, Problem

CUT_OFF = "the text is cut off before the value is complete"
ELIDED = '"..." stands in place of data; write all of it out'


class Fault(Exception):
    """Raised inside the reader, at a position in the window, and caught by the scanner."""

    def __init__(self, pos: int, reason: str, code: str = "syntax") -> None:
        self.pos = pos
        self.reason = reason
        self.code = code


def located(reason: str, code: str, path: Path, offset: int, line: int, column: int) -> Problem:
    """The problem that a fault in the text comes to."""
    problem = Problem(f"Invalid JSON: {reason} (line {line}, column {column})", code, path)
    problem.offset, problem.line, problem.column = offset, line, column
    return problem
