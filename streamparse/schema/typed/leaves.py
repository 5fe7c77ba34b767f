"""How Pydantic reads one scalar, and where that reading is a guess. No code of the user's runs."""

from __future__ import annotations

import enum
import math
import re
from functools import cached_property
from typing import Any, NamedTuple

from pydantic_core import SchemaValidator, to_json

from streamparse._json.written_numbers import may_be_thousands
from streamparse.schema.coerce.scalars import DOT_MAY_GROUP
from streamparse.schema.typed.cores import TIMES, Core

TIMESTAMP = r"^\s*[+-]?[0-9._]+([eE][+-]?[0-9]+)?\s*$"
_TIMESTAMP = re.compile(TIMESTAMP)
_TEXT_SETTINGS = ("min_length", "max_length", "pattern", "str_min_length", "str_max_length")


class Reading(NamedTuple):
    """What Pydantic makes of a scalar: `built`, which is `plain` if JSON can hold it."""

    built: Any
    plain: Any
    is_guess: bool


class Leaf:
    """The core schema of a scalar, under the configuration in force there."""

    def __init__(self, core: Core, config: Any) -> None:
        self.kind: str = core["type"]
        self.is_time = self.kind in TIMES
        self.takes_any_text = self.kind == "str" and not any(
            setting in core or setting in config for setting in _TEXT_SETTINGS
        )
        self._core = core
        self._config = config

    @cached_property
    def _validator(self) -> SchemaValidator:
        return SchemaValidator(self._core, self._config)

    def read(self, written: Any) -> Reading | None:
        """None if Pydantic refuses the scalar."""
        try:
            built = self._validator.validate_json(to_json(written))
        except ValueError:
            return None
        plain = built.value if isinstance(built, enum.Enum) else built
        return Reading(built, plain, self._is_guess(written, plain))

    def accepts(self, text: str) -> bool:
        """Whether Pydantic takes `text`, and without a guess."""
        reading = self.read(text)
        return reading is not None and not reading.is_guess

    def _is_guess(self, written: Any, plain: Any) -> bool:
        if isinstance(written, bool):
            return not isinstance(plain, bool)
        if self.is_time:
            return not isinstance(written, str) or _TIMESTAMP.match(written) is not None
        if self.kind == "decimal":
            is_doubted = isinstance(written, str) and self._core.get("decimal_places", 0) < 3
            return not plain.is_finite() or (is_doubted and may_be_thousands(written.strip()))
        if isinstance(plain, float) and not math.isfinite(plain):
            return True
        is_number_in_quotes = isinstance(written, str) and type(plain) in (int, float)
        return is_number_in_quotes and DOT_MAY_GROUP.fullmatch(written.strip()) is not None
