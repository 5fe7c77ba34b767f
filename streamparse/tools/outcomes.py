"""What came of a call, and what the model is told about it."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any

from streamparse.events import ToolCall


class ToolError(Exception):
    """Raise this in a tool to tell the model what went wrong.

    Of any other exception the model learns only the type, since a message may hold secrets.
    """


@dataclass(slots=True)
class ToolOutcome:
    """What a tool returned (`value`) or raised (`error`). If `call` is invalid, it never ran."""

    call: ToolCall
    value: Any = None
    error: Exception | None = None

    @property
    def ok(self) -> bool:
        """Whether the tool ran and returned."""
        return self.error is None and self.call.valid

    @property
    def data(self) -> Any:
        """`value` as plain JSON data. An object with no JSON form is given as its `str`."""
        from pydantic_core import to_jsonable_python

        return to_jsonable_python(self.value, fallback=str, bytes_mode="base64")

    @property
    def content(self) -> str:
        """For the model: the value as text or JSON, or else what went wrong."""
        if not self.call.valid:
            errors = "".join(f"\n- {error}" for error in self.call.errors)
            return f"Error: this call was not run. Correct it and call again.{errors}"
        if isinstance(self.error, ToolError):
            return f"Error: {self.error}"
        if self.error is not None:
            return f"Error: the tool raised {type(self.error).__name__}"
        data = self.data
        return data if isinstance(data, str) else json.dumps(data, ensure_ascii=False)
