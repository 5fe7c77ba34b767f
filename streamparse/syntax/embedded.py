"""Reads JSON that a model has put inside a string."""

from __future__ import annotations

from streamparse.options import Options
from streamparse.syntax.attempt import Attempt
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
    attempt = Attempt(window, options, Found(0, IN_PROSE))
    attempt.reader.in_code = True  # "[draft]" is text, not a list of one bare word
    is_whole = attempt.read(0) == len(text) and attempt.found.problem is None
    return attempt.found if is_whole else None
