"""What can go wrong: the model's mistakes as data, the caller's as exceptions."""

from __future__ import annotations

from typing import Any

from streamparse.excerpts import EXCERPT_LENGTH, excerpt

Path = tuple[str | int, ...]


class Problem(str):
    """An error message that also has a `code` and the `path` of the value that it is about.

    A syntax error has the `offset`, `line` and `column` of the fault in the text as well.
    """

    code: str
    path: Path
    offset: int | None = None
    line: int | None = None
    column: int | None = None

    def __new__(cls, message: str, code: str = "invalid", path: Path = ()) -> Problem:
        """Make a problem from its message, code and path."""
        problem = str.__new__(cls, message)
        problem.code = code
        problem.path = path
        return problem


class SchemaError(ValueError):
    """The schema, or a path into it, cannot be used. The message says what to write."""


class ParseError(ValueError):
    """`.value` was asked of something invalid, which `result` holds.

    After `extract`, `attempts` holds the result of every attempt.
    """

    def __init__(self, result: Any, attempts: list[Any] | None = None) -> None:
        super().__init__(result, attempts)
        self.result = result
        self.attempts = [result] if attempts is None else attempts

    def __str__(self) -> str:
        errors = self.result.errors
        more = f" (and {len(errors) - 3} more)" if len(errors) > 3 else ""
        text = getattr(self.result, "text", None)
        if not text:
            return "; ".join(errors[:3]) + more
        span = self.result.span or (0, 0)
        start = max(0, errors[0].offset - EXCERPT_LENGTH // 2) if errors[0].offset else span[0]
        shown = ("..." if start else "") + excerpt(text[start : start + EXCERPT_LENGTH + 1])
        return f"{'; '.join(errors[:3])}{more}\nThe reply: {shown}"


class UnmatchedValue(ParseError, AttributeError):
    """An invalid event's `ParseError`, which makes `case Item(value=v)` pass the event over."""


def checked_count(name: str, count: object) -> int:
    """`count`, which is the caller's argument `name` and must be a positive int."""
    if not isinstance(count, int):
        raise TypeError(f"{name} must be an int, not {type(count).__name__}")
    if count < 1:
        raise ValueError(f"{name} must be at least 1, not {count}")
    return count
