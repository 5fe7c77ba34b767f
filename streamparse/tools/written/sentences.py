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

_CLASSES: Final[dict[int, str]] = {}


def _bit_for(words: str) -> int:
    bit = 1 << len(_CLASSES)
    _CLASSES[bit] = words
    return bit


LETS: Final = _bit_for(calls.LETS)
SPEAKER: Final = _bit_for(calls.SPEAKER)
ONESELF: Final = _bit_for(calls.ONESELF)
LOOKS: Final = _bit_for(calls.LOOKS)
WORKS: Final = _bit_for(calls.WORKS)
STEPS: Final = _bit_for(calls.STEPS)
NEEDS: Final = _bit_for(calls.NEEDS)
FAULTS: Final = _bit_for(calls.FAULTS)
AGAIN: Final = _bit_for(calls.AGAIN)
RUNS: Final = _bit_for(calls.RUNS)
CALLS: Final = _bit_for(calls.CALLS)
THIS: Final = _bit_for(calls.THIS)
AHEAD: Final = _bit_for(calls.AHEAD)
DANGLES: Final = _bit_for(grammar.LINKS + calls.DANGLES)
SHOWS: Final = _bit_for(calls.SHOWS)
HOLDS_BACK: Final = _bit_for(calls.HOLDS_BACK)
READERS_ACT: Final = _bit_for(calls.READERS_ACT)
ASKS_LEAVE: Final = _bit_for(calls.ASKS_LEAVE)
HAS_LEAVE: Final = _bit_for(calls.HAS_LEAVE)
OFFERS: Final = _bit_for(calls.OFFERS)
READER: Final = _bit_for(calls.READER)
LEAVE: Final = _bit_for(calls.LEAVE)
DENIAL: Final = _bit_for(grammar.DENIAL + calls.DENIAL)
CONDITION: Final = _bit_for(grammar.CONDITION)
WHEN: Final = _bit_for(calls.WHEN)
WOULD: Final = _bit_for(calls.WOULD)
EARLIER: Final = _bit_for(calls.EARLIER)
PAST: Final = _bit_for(calls.PAST)
POSTPONES: Final = _bit_for(calls.POSTPONES)
EXAMPLE: Final = _bit_for(grammar.EXAMPLE + grammar.FICTION + calls.SPECIMEN)
ONLY: Final = _bit_for(calls.ONLY)
REPORTS: Final = _bit_for(calls.REPORTS)
TEXTS: Final = _bit_for(calls.TEXTS)
INTERJECTS: Final = _bit_for(calls.INTERJECTS)
TAKES_BACK: Final = _bit_for(calls.TAKES_BACK)
AWAITS_RESULT: Final = _bit_for(calls.AWAITS_RESULT)
KNOWS_RESULT: Final = _bit_for(calls.KNOWS_RESULT)
STATES: Final = _bit_for(calls.STATES)
ENGLISH: Final = _bit_for(calls.ENGLISH)

# What is quoted says nothing, and nor does the name of a file or a function.
_BLOCK: Final = re.compile(r"(?ms)```.*?```|\A.*?```|^[ \t]*>[^\n]*|^\]$")
_SILENT: Final = re.compile(
    r"""`[^`\n]+`|"[^"\n]*"|“[^“”\n]*”|「[^「」\n]*」|«[^«»\n]*»|</?[^<>\s]{1,40}>"""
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
    return word_classes(_CLASSES)
