"""Finds the lexicon's phrases in prose.

Nearly all prose has none, so a quick pass first looks for the two longest words of each phrase.
"""

from __future__ import annotations

import re
from typing import Final, final

from mypy_extensions import i64

from streamparse._prose.vocabulary import Vocabulary

_SPACED_LETTER: Final = r"[a-z0-9\u00c0-\u060b\u0620-\u0963\u0966-\u0dff\u1e00-\u1fff]"
# A tag, "e.g.", a word of a script that has spaces, any other letter, or a mark that matters.
_TOKEN: Final = (
    rf"<\w+>|e\.g\.?|{_SPACED_LETTER}+(?:'{_SPACED_LETTER}+)?|[^\W_]|[\u0e00-\u0eff]"
    r"|[.!?;\n。！？；؟।,，、،:：\"“”]"
)
_MARKS: Final = {
    **dict.fromkeys("!?;\n。！？；؟।", "."),
    **dict.fromkeys("，、،", ","),
    **dict.fromkeys("“”", '"'),
    "：": ":",
}
_ANY_WORDS: Final = r"(?:[^ .:\"]+ ){0,3}"
_MOST_PAIRS: Final = 30


def spaced(text: str) -> str:
    """`text` as small words and marks, each with a space after it. A full stop ends a sentence."""
    tokens = re.findall(_TOKEN, text.replace("İ", "i").lower().replace("’", "'"))
    return "".join([_MARKS.get(token, token) + " " for token in tokens])


def word_classes(classes: dict[int, str]) -> Vocabulary:
    """For lists that have one place a line, each under its own bit."""
    return Vocabulary(
        [(word, bit) for bit, rows in classes.items() for word in rows.replace("/", " ").split()]
    )


@final
class Phrases:
    """One list of the lexicon. It is prepared when it is first needed."""

    def __init__(self, rows: str) -> None:
        self._rows = rows
        self._telling: Vocabulary | None = None
        self._pattern = ""

    def may_be_in(self, text: str, last: i64 = 2**60) -> bool:
        """False if the `last` characters of the raw `text` surely have none of the phrases."""
        telling = self._telling
        if telling is None:
            telling = self._telling = _telling_words(self._places())
        return telling.has_pair_in(text, last)

    def telling_words(self) -> str:
        """As a list of plain words: the longest of each phrase, which it cannot do without."""
        return " ".join(["/".join(_needed_places(row)[-1]) for row in self._places()])

    def pattern(self) -> str:
        """A regular expression for any of the phrases, in spaced text."""
        if not self._pattern:
            rows = ["".join([_place_pattern(place) for place in row]) for row in self._places()]
            self._pattern = f"(?<![^ ])(?:{'|'.join(rows) or '(?!)'})"
        return self._pattern

    def are_in(self, words: str) -> bool:
        return re.search(self.pattern(), words) is not None

    def end(self, words: str) -> bool:
        return re.search(self.pattern() + r"\Z", words) is not None

    def _places(self) -> list[list[str]]:
        return [row.split() for row in self._rows.split("\n") if row]


def _place_pattern(place: str) -> str:
    if place == "*" or place == "^":
        return _ANY_WORDS if place == "*" else r"(?<![^.:] )"
    choices = [
        re.escape(spaced(choice)[:-1]) + ("[^ ]* " if choice.endswith("~") else " ")
        for choice in place.rstrip("?").split("/")
    ]
    return f"(?:{'|'.join(choices)})" + ("?" if place.endswith("?") else "")


def _telling_words(rows: list[list[str]]) -> Vocabulary:
    """A phrase has two bits, for the two of its places whose words are longest, and needs both."""
    entries: list[tuple[str, int]] = []
    for index, row in enumerate(rows):
        places = _needed_places(row)[-2:]
        for half, place in enumerate(places):
            bits = (3 if len(places) == 1 else 1 << half) << (index % _MOST_PAIRS * 2)
            entries += [(choice, bits) for choice in place]
    return Vocabulary(entries)


def _needed_places(row: list[str]) -> list[list[str]]:
    """The choices of those that must hold a word, from the shortest words to the longest."""
    needed = [place.split("/") for place in row if not place.endswith("?")]
    return sorted([place for place in needed if _shortest(place) > 0], key=_shortest)


def _shortest(choices: list[str]) -> int:
    return min([len(choice.strip('^*.,:"')) for choice in choices])
