"""The classes of words that tell how a reply stands to its value, each as one bit."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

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
RETRACTION: Final = 1 << 23  # only a sign of one, which `cues.takes_back` has to confirm
WORK: Final = 1 << 24
WRONG: Final = 1 << 25

PRESENTS: Final = HANDS_OVER | RESULT | WORK
AT_A_DISTANCE: Final = CONDITION | EARLIER | EXAMPLE | LATER | OTHERS_DATA

_prepared: Final[list[Vocabulary]] = []


def classes_in(text: str, last: i64 = 2**60) -> i64:
    """Of the words in the `last` characters of `text`."""
    if len(_prepared) == 0:
        _prepared.append(word_classes(_words_by_class()))
    return _prepared[0].bits_in(text, last)


def _words_by_class() -> dict[int, str]:
    return {
        APOLOGY: grammar.APOLOGY,
        CONCLUSION: grammar.CONCLUSION,
        CONDITION: grammar.CONDITION,
        CONTRAST: grammar.CONTRAST,
        COURTESY: grammar.COURTESY,
        DENIAL: grammar.DENIAL,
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
        RETRACTION: Phrases(prose.TAKES_BACK + prose.CALLS_WRONG).telling_words(),
        WORK: grammar.OWN_WORK + grammar.CONCLUSION,
        WRONG: grammar.WRONG,
    }
