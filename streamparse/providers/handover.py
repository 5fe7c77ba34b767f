"""The text of a model that takes over from another, halfway through a value.

It may go on from where the other stopped, or start again, as it does under a response format.
Nothing in the stream says which, so the text is held back until it shows.
"""

from __future__ import annotations

import re
from typing import Final

from streamparse.providers.wire import object_or_empty

_OPENS_OBJECT: Final = re.compile(r'\s*\{\s*"')
_BARE_NUMBER: Final = re.compile(r"\s*(?:```\w*\s+)?-?\d[\d.eE+-]*")
_FIRST_PIECES: Final = 4


def is_inside_value(text: str) -> bool:
    """Whether it matters if the next model goes on from `text` or starts again."""
    return "{" in text or "[" in text or _BARE_NUMBER.fullmatch(text) is not None


class Handover:
    """The new model's text so far."""

    def __init__(self, before: str) -> None:
        self._awaits_value = before.rstrip().endswith(("[", ",", ":"))
        self._follows_number = _BARE_NUMBER.fullmatch(before) is not None
        self._pieces: list[str] = []

    def add(self, text: str) -> bool:
        """Hold more text. True once it has opened an object where none can go on."""
        self._pieces.append(text)
        if self._awaits_value or len(self._pieces) > _FIRST_PIECES:
            return False
        return _OPENS_OBJECT.match(self.text()) is not None

    def text(self) -> str:
        """All that is held."""
        return "".join(self._pieces)

    def may_do_either(self) -> bool:
        """Digits after the digits of a bare number may be more of it, or a new one."""
        return self._follows_number and self.text()[:1].isdecimal()

    def starts_again(self) -> bool:
        """Whether it holds a value of its own, and closes no bracket that it did not open."""
        text = self.text()
        if object_or_empty(text) or (not self._awaits_value and _OPENS_OBJECT.match(text)):
            return True
        opened = text.count("{") + text.count("[")
        return opened > 0 and opened >= text.count("}") + text.count("]")
