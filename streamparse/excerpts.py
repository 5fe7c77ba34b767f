"""Quoting a model's text in a message: briefly, and with nothing that a terminal would obey."""

from __future__ import annotations

from typing import Final

EXCERPT_LENGTH: Final = 60


def printable(text: str) -> str:
    """`text` with control codes and lone surrogates escaped, so that it is safe to print."""
    if text.isprintable():
        return text
    return "".join(char if _is_harmless(char) else ascii(char)[1:-1] for char in text)


def _is_harmless(char: str) -> bool:
    # Joiners are part of spelling in many scripts, and of emoji.
    return char.isprintable() or char in "\u200c\u200d"


def excerpt(text: str) -> str:
    """A short, printable piece of the model's text, for a message."""
    return printable(text[:EXCERPT_LENGTH]) + ("..." if len(text) > EXCERPT_LENGTH else "")


def spell_path(path: tuple[str | int, ...]) -> str:
    """`("items", 3, "price")` as `items[3].price`; a very long path loses its middle."""
    if len(path) > 16:
        return f"{spell_path(path[:8])}...{spell_path(path[-8:])}"
    spelt = ""
    for step in path:
        spelt += f"[{step}]" if isinstance(step, int) else f".{excerpt(step)}"
    return spelt.removeprefix(".")
