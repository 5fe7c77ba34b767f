"""Cuts the prose around a call into sentences and clauses, and finds the classes of their words.

Each class of the lexicon is one bit, so what a clause says is a number.
"""

from __future__ import annotations

import re
from functools import cache
from typing import Final, final

from streamparse._prose.phrases import word_classes
from streamparse._prose.vocabulary import Vocabulary
from streamparse.lexicon import calls, grammar

LETS: Final = 1 << 0
SPEAKER: Final = 1 << 1
LOOKS: Final = 1 << 2
WORKS: Final = 1 << 3
STEPS: Final = 1 << 4
NEEDS: Final = 1 << 5
RUNS: Final = 1 << 6
THIS: Final = 1 << 7
AHEAD: Final = 1 << 8
DANGLES: Final = 1 << 9
SHOWS: Final = 1 << 10
HOLDS_BACK: Final = 1 << 11
READERS_ACT: Final = 1 << 12
ASKS_LEAVE: Final = 1 << 13
HAS_LEAVE: Final = 1 << 14
WHEN: Final = 1 << 15
WOULD: Final = 1 << 16
PAST: Final = 1 << 17
POSTPONES: Final = 1 << 18
REPORTS: Final = 1 << 19
TAKES_BACK: Final = 1 << 20
AWAITS_RESULT: Final = 1 << 21
KNOWS_RESULT: Final = 1 << 22
ENGLISH: Final = 1 << 23
DENIAL: Final = 1 << 24
CONDITION: Final = 1 << 25
CONTRAST: Final = 1 << 26
EXAMPLE: Final = 1 << 27
CALLS: Final = 1 << 28
EARLIER: Final = 1 << 29
LEAVE: Final = 1 << 30

# What is quoted says nothing, and nor does the name of a file or a function.
_BLOCK: Final = re.compile(r"(?ms)```.*?```|\A.*?```|^[ \t]*>[^\n]*|^\]$")
_SILENT: Final = re.compile(
    r"""`[^`\n]+`|"[^"\n]*"|“[^”\n]*”|「[^」\n]*」|«[^»\n]*»|</?[^<>\s]{1,40}>"""
    r"|(?a:(?<![\w./])[\w./]*\w\w[./_]\w[\w./]*\w)"
)
_SENTENCE: Final = re.compile(
    r"\0|(?:[^.!?\n\0。！？؟।]+|(?<=e\.g)\.|[.!?](?=[\w=]))+[.!?。！？؟।]*"
)
_WORDS: Final = re.compile(r"[^\W\d_](?:.*[\w\u0600-\u0eff])?")
_UNSPACED: Final = re.compile(r"[\u3040-\u9fff]")
_MAY_BE_SILENT: Final = re.compile(r"[`\"“「«<_/]|\.\w")
_SAYS_SOMETHING: Final = re.compile(rf"\0|(?!(?:{calls.COURTESY})\Z)[\W\d_]*[^\W\d_]")
_CLAUSE_BREAK: Final = re.compile(calls.CLAUSE_BREAK)
_FALSE_FRIENDS: Final = re.compile(calls.FALSE_FRIENDS)
_SPEAKERS_VERB: Final = re.compile(calls.SPEAKERS_VERB)
_UNREAL_VERB: Final = re.compile(calls.UNREAL_VERB)


@final
class Clause:
    """`text` is in small letters, and starts and ends with a word."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.says = classes_in(text)
        if _SPEAKERS_VERB.search(text):
            self.says |= SPEAKER
        if _UNREAL_VERB.search(text):
            self.says |= DENIAL
        if self.says & WHEN and self.opening() & (WHEN | STEPS) == WHEN:
            self.says |= CONDITION

    def size(self) -> int:
        """In words, of which one is about two letters where a script has no spaces."""
        return len(self.text.split()) + len(_UNSPACED.findall(self.text)) // 2

    def opening(self) -> int:
        """The classes of the phrases that it starts with."""
        if _UNSPACED.match(self.text):
            return classes_in(self.text[:4])
        first, *rest = self.text.split()[:3]
        classes = classes_in(first)
        for size in range(1, len(rest) + 1):
            later = " ".join(rest[:size])
            classes |= classes_in(f"{first} {later}") & ~classes_in(later)
        return classes

    def dangles(self) -> bool:
        """Whether its last word wants more, as "is" does."""
        last = self.text[-1] if self.text[-1] > "\u3040" else self.text.split()[-1]
        return classes_in(last) & DANGLES != 0


@final
class Sentence:
    """One with no clauses may stand for a fence or a block quote. Few are ever looked into."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._clauses: list[Clause] | None = None

    @property
    def clauses(self) -> list[Clause]:
        if self._clauses is None:
            parts = _CLAUSE_BREAK.split(_FALSE_FRIENDS.sub(" ", self.text))
            self._clauses = [Clause(words) for part in parts for words in _WORDS.findall(part)]
        return self._clauses

    @property
    def says(self) -> int:
        return said_by(self.clauses)

    def is_question(self) -> bool:
        return self.text.rstrip("*_ ").endswith(("?", "？", "؟"))


def sentences_of(prose: str) -> list[Sentence]:
    text = prose.replace("İ", "i").replace("’", "'").lower()
    if "```" in text or ">" in text or "]" in text:
        text = _BLOCK.sub("\0", text)
    if _MAY_BE_SILENT.search(text):
        text = _SILENT.sub(" ", text)
    texts = [text.strip() for text in _SENTENCE.findall(text)]
    return [Sentence(text) for text in texts if _SAYS_SOMETHING.match(text)]


def said_by(clauses: list[Clause]) -> int:
    says = 0
    for clause in clauses:
        says |= clause.says
    return says


def classes_in(text: str) -> int:
    return _vocabulary().bits_in(text)


@cache
def _vocabulary() -> Vocabulary:
    return word_classes(
        {
            LETS: calls.LETS,
            SPEAKER: calls.SPEAKER,
            LOOKS: calls.LOOKS,
            WORKS: calls.WORKS,
            STEPS: calls.STEPS,
            NEEDS: calls.NEEDS,
            RUNS: calls.RUNS,
            CALLS: calls.CALLS,
            EARLIER: calls.EARLIER,
            LEAVE: calls.LEAVE,
            THIS: calls.THIS,
            AHEAD: calls.AHEAD,
            DANGLES: grammar.LINKS + calls.DANGLES,
            SHOWS: calls.SHOWS,
            HOLDS_BACK: calls.HOLDS_BACK,
            READERS_ACT: calls.READERS_ACT,
            ASKS_LEAVE: calls.ASKS_LEAVE,
            HAS_LEAVE: calls.HAS_LEAVE,
            WHEN: calls.WHEN,
            WOULD: calls.WOULD,
            PAST: calls.PAST,
            POSTPONES: calls.POSTPONES,
            REPORTS: calls.REPORTS,
            TAKES_BACK: calls.TAKES_BACK,
            AWAITS_RESULT: calls.AWAITS_RESULT,
            KNOWS_RESULT: calls.KNOWS_RESULT,
            ENGLISH: calls.ENGLISH,
            DENIAL: grammar.DENIAL + calls.DENIAL,
            CONDITION: grammar.CONDITION,
            CONTRAST: grammar.CONTRAST,
            EXAMPLE: grammar.EXAMPLE + grammar.FICTION + calls.SPECIMEN,
        }
    )
