"""When two spellings are the same key, or the same label."""

from __future__ import annotations

import re
from typing import Final

# A hyphen before a digit may be a minus sign or a range, so it stays.
_BETWEEN_WORDS: Final = re.compile(r"(?<=[^\W_])(?:[\s_]+(?=\w)|-(?=[^\W\d]))|(?<=[a-z])(?=[A-Z])")


def normalise_key(key: str) -> str:
    """`key` without letter case, spaces, underscores, hyphens, backslashes and Markdown.

    An underscore or a hyphen at the start stays, since `_id` is another field than `id`.
    """
    key = key.casefold().replace(" ", "").replace("\\", "").replace("**", "").strip("\t\n`:")
    rest = key.lstrip("_-")
    return key[: len(key) - len(rest)] + rest.replace("_", "").replace("-", "")


def normalise_label(label: str) -> str:
    """`label` as lower-case words: "In Progress", `in_progress` and `inProgress` are one."""
    return _BETWEEN_WORDS.sub(" ", label.strip()).casefold()


def singulars(word: str) -> list[str]:
    """`word` as a normalised key, and each English word that it could be the plural of."""
    word = normalise_key(word)
    forms = [word]
    if word.endswith("s"):
        forms.append(word[:-1])
        if word.endswith("ies"):
            forms.append(word[:-3] + "y")
        elif word.endswith(("ses", "xes", "ches", "shes", "oes")):
            forms.append(word[:-2])
        elif word.endswith("zzes"):
            forms.append(word[:-3])
    return forms


def is_among(word: str, nouns: frozenset[str]) -> bool:
    """Whether `word` is one of `nouns`, or the plural of one."""
    return not nouns.isdisjoint(singulars(word))
