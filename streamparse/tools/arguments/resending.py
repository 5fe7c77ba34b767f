"""Servers that send a call's arguments more than once: as `{}` first, or all so far each time."""

from __future__ import annotations

import re
from typing import Final, final

from mypy_extensions import i64

from streamparse._json.chars import OPEN_BRACE
from streamparse._json.embedded import read_embedded
from streamparse.finish import STOP
from streamparse.options import DEFAULTS

_EMPTY_SO_FAR: Final = re.compile(r"\s{0,8}(?:\{\s{0,8}(?:\}\s{0,8})?)?")
_PLACEHOLDER: Final = re.compile(r"(?:\s{0,8}\{\s{0,8}\}\s{0,8}(?=\{))+")


@final
class Resending:
    """Takes the fragments of one call, and gives back the text that they mean."""

    def __init__(self) -> None:
        self.has_dropped_text = False
        self._given: list[str] = []
        self._size: i64 = 0
        self._held = ""
        self._is_cumulative = False

    def fresh_part(self, fragment: str) -> str:
        """What `fragment` adds, as far as that is sure."""
        size: i64 = len(fragment)
        if size == 0:
            return ""
        if self._size == 0:
            return self._give(self._first_part(fragment))
        if size < self._size and len(self._held) == 0:
            return self._give(fragment)
        held, self._held = self._held, ""
        if held and not fragment.startswith(held):
            return self._give(held + fragment)
        if len(fragment) < self._size or ord(fragment[0]) != OPEN_BRACE:
            return self._give(fragment)
        so_far = "".join(self._given)
        if not fragment.startswith(so_far):
            return self._give(fragment)
        if not (held or self._is_cumulative) and so_far.rstrip()[-1:] in ":[,":
            self._held = fragment  # or else it is a nested object with the same first keys
            return ""
        self._is_cumulative = self.has_dropped_text = True
        return self._give(fragment[self._size :])

    def _first_part(self, fragment: str) -> str:
        held, self._held = self._held, ""
        if held == "{" and fragment.startswith(('{"', "{}")):
            held, self.has_dropped_text = "", True
        text = held + fragment
        if text.strip(" \t\r\n{") and "}" not in text:
            return text
        placeholder = _PLACEHOLDER.match(text)
        if placeholder is not None:
            text, self.has_dropped_text = text[placeholder.end() :], True
        if _EMPTY_SO_FAR.fullmatch(text):
            self._held = text
            return ""
        return text

    def _give(self, text: str) -> str:
        self._given.append(text)
        self._size += len(text)
        return text

    def holds_empty_object(self) -> bool:
        return self._size == 0 and self._held.rstrip().endswith("}")

    def last_part(self, reason: str | None) -> str:
        """What was held back. If it is a whole object, nothing has closed one around it."""
        held, self._held = self._held, ""
        whole = read_embedded(held, DEFAULTS) if self._size > 0 and reason == STOP else None
        if whole is None or whole.repairs:
            return held
        self.has_dropped_text = True
        return held[self._size :]
