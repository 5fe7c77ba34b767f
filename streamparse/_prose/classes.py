"""The classes of words that tell how a reply stands to its value, each as one bit."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from streamparse._json.chars import DOT, LF, SPACE, is_space
from streamparse._prose.cues import DOUBTS_AFTER
from streamparse._prose.phrases import Phrases, word_classes
from streamparse._prose.vocabulary import Vocabulary
from streamparse.lexicon import grammar, prose

APOLOGY: Final = 1 << 0
CONCLUSION: Final = 1 << 1
CONDITION: Final = 1 << 2
CONTRAST: Final = 1 << 3
COURTESY: Final = 1 << 4
DENIAL: Final = 1 << 5
DISTANCE: Final = 1 << 6
EARLIER: Final = 1 << 7
EXAMPLE: Final = 1 << 8
FICTION: Final = 1 << 9
GAP: Final = 1 << 10
HANDS_OVER: Final = 1 << 11
INABILITY: Final = 1 << 12
LATER: Final = 1 << 13
LINK: Final = 1 << 14
NEXT: Final = 1 << 15
OTHERS_DATA: Final = 1 << 16
PART: Final = 1 << 17
QUESTION: Final = 1 << 18
READER: Final = 1 << 19
REQUEST: Final = 1 << 20
REST: Final = 1 << 21
RESULT: Final = 1 << 22
WORK: Final = 1 << 23
WRONG: Final = 1 << 24
SOURCE: Final = 1 << 25
# These are only signs of a phrase, which `cues` has to confirm.
DISCLAIMER: Final = 1 << 26
RETRACTION: Final = 1 << 27

PRESENTS: Final = HANDS_OVER | RESULT | WORK
AT_A_DISTANCE: Final = CONDITION | EARLIER | EXAMPLE | LATER | OTHERS_DATA

NEAR: Final = 400  # characters before the value
SHORT: Final = 48  # so few are all taken for the lead-in
_SHORTEST_SENTENCE: Final = 12

_prepared: Final[list[Vocabulary]] = []


def classes_in(text: str, last: i64 = 2**60) -> i64:
    """Of the words in the `last` characters of `text`."""
    if not text:
        return 0
    if len(_prepared) == 0:
        _prepared.append(word_classes(_words_by_class()))
    return _prepared[0].bits_in(text, last)


def classes_of_lead_in(before: str) -> i64:
    """Of the last sentence, and perhaps of a little more."""
    size: i64 = len(before)
    if size < SHORT:
        return classes_in(before)
    pos = size - 1
    while pos > 0 and is_space(ord(before[pos])):
        pos -= 1
    pos -= _SHORTEST_SENTENCE
    while pos > 3 and size - pos < NEAR and not _follows_sentence(before, pos):
        pos -= 1
    if pos <= 3:
        return classes_in(before)
    return classes_in(before, size - pos)


def _follows_sentence(text: str, pos: i64) -> bool:
    c: i64 = ord(text[pos])
    is_abbreviation = ord(text[pos - 3]) == DOT
    return (c == LF or c == SPACE) and ord(text[pos - 1]) == DOT and not is_abbreviation


def _words_by_class() -> dict[int, str]:
    return {
        APOLOGY: grammar.APOLOGY,
        CONCLUSION: grammar.CONCLUSION,
        CONDITION: grammar.CONDITION,
        CONTRAST: grammar.CONTRAST,
        COURTESY: grammar.COURTESY,
        DENIAL: grammar.DENIAL + grammar.EMPTY,
        DISCLAIMER: Phrases(prose.CITES_INPUT + prose.REJECTS).telling_words(),
        DISTANCE: grammar.REPORTS + prose.DISTANCES,
        EARLIER: grammar.EARLIER,
        EXAMPLE: grammar.EXAMPLE,
        FICTION: grammar.FICTION,
        GAP: prose.EXPLAINS_GAP,
        HANDS_OVER: grammar.HANDS_OVER,
        INABILITY: grammar.INABILITY,
        LATER: grammar.LATER,
        LINK: grammar.LINKS,
        NEXT: grammar.NEXT,
        OTHERS_DATA: grammar.OTHERS_DATA,
        PART: prose.MAY_TELL_OF_PART,
        QUESTION: grammar.QUESTION_WORDS,
        READER: grammar.READER,
        REQUEST: grammar.REQUEST,
        REST: prose.PROMISES_REST,
        RESULT: grammar.RESULT,
        RETRACTION: DOUBTS_AFTER.telling_words(),
        SOURCE: grammar.SOURCE,
        WORK: grammar.OWN_WORK + grammar.CONCLUSION,
        WRONG: grammar.WRONG,
    }
