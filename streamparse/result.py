"""The verdict on a reply."""

from __future__ import annotations

from typing import Any, final

from streamparse.finish import STOP
from streamparse.outcome import Outcome, T_co
from streamparse.problems import Problem
from streamparse.repairs import Repair


@final
class Result(Outcome[T_co]):
    """The verdict on a reply: `parsed`, `errors`, `valid`, `value` and `repairs`. True if valid.

    `span` is where the JSON stands in the text, in characters, or None if there is none.
    `finish_reason` is why the reply ended, if that is known.
    """

    def __init__(
        self,
        parsed: Any,
        typed: Any,
        errors: list[Problem],
        repairs: list[Repair],
        span: tuple[int, int] | None = None,
        finish_reason: str | None = None,
    ) -> None:
        super().__init__(parsed, typed, errors, repairs)
        self.span = span
        self.finish_reason = finish_reason

    def ended_by_itself(self) -> bool:
        """Whether the model is known to have finished."""
        return self.finish_reason == STOP

    def __bool__(self) -> bool:
        return not self.errors

    def __reduce__(self) -> tuple[Any, ...]:
        fields = self.parsed, self.typed, self.errors, self.repairs, self.span, self.finish_reason
        return Result, fields

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self.__reduce__() == other.__reduce__()

    def __repr__(self) -> str:
        return f"Result({self.describe()})"
