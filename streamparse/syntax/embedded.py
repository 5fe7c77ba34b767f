"""Reads JSON that a model has put inside a string."""

from __future__ import annotations

from streamparse.options import Options
from streamparse.syntax.attempt import Attempt
from streamparse.syntax.fences import OTHER_LANGUAGE
from streamparse.syntax.found import IN_PROSE, Found
from streamparse.syntax.window import Window


def read_embedded(text: str, options: Options) -> Found | None:
    """The object or array that is all of `text`, or None."""
    text = text.strip()
    if not text.startswith(("{", "[")):
        return None
    window = Window()
    window.advance(0, text)
    window.last = True
    # As in code, a bare word is refused: "[draft]" is text, not a list.
    attempt = Attempt(window, options, Found(0, IN_PROSE), OTHER_LANGUAGE)
    is_whole = attempt.read(0) == len(text) and attempt.found.problem is None
    return attempt.found if is_whole else None
