"""When two spellings of a key are the same key."""

from __future__ import annotations


def normalise_key(key: str) -> str:
    """`key` without letter case, spaces, underscores, hyphens and backslashes."""
    return key.casefold().replace("_", "").replace(" ", "").replace("-", "").replace("\\", "")
