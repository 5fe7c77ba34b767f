"""The prose around a value, cut into sentences, with the classes of their words."""

from __future__ import annotations

import re
from typing import Final, final

from mypy_extensions import i64

from streamparse._prose.classes import (
    APOLOGY,
    COURTESY,
    DENIAL,
    EARLIER,
    EXAMPLE,
    FICTION,
    GAP,
    HANDS_OVER,
    INABILITY,
    NEAR,
    NEXT,
    QUESTION,
    REQUEST,
    WRONG,
    classes_in,
)
from streamparse._prose.cues import without_quotations

_SENTENCE: Final = r"(?:[^.!?\n。！？؟।]+|[.!?](?=[\w,])|(?<=e\.g)\.)+[.!?。！？؟।]?"
_OPEN_END: Final = r"(?:[^.!?。！？؟।]|e\.g\.)\Z"
_FIRST_WORDS: Final = 12  # characters


@final
class Account:
    """Quotations are left out, and so are the courtesies after the value."""

    def __init__(self, before: str, after: str) -> None:
        self.before = before[-NEAR:]
        self.after = after
        self.sentences_before = sentences_of(without_quotations(before)[-NEAR:])
        self.sentences_after = [
            sentence
            for sentence in sentences_of(without_quotations(after))
            if classes_in(sentence) & (COURTESY | FICTION) != COURTESY
        ]
        self.lead_in = "".join(self.sentences_before[-1:])
        self.lead = classes_of([self.lead_in])
        self.earlier = classes_of(self.sentences_before)  # the lead-in is among them
        self.later = classes_of(self.sentences_after)
        # The lead-in has no full stop, so it runs on into the value.
        self.is_open = re.search(_OPEN_END, self.lead_in[-4:]) is not None
        self.points = self.is_open or self.lead & HANDS_OVER != 0  # at the value
        self.waits = (self.earlier | self.later) & REQUEST != 0  # for the reader
        # The task is not done: the reply waits, or declines.
        self.is_undone = self.waits or (self.earlier | self.later) & INABILITY != 0


def sentences_of(text: str) -> list[str]:
    sentences = [sentence.strip(" \t\r*_") for sentence in re.findall(_SENTENCE, text)]
    return [sentence for sentence in sentences if re.search(r"[^\W_]", sentence)]


def classes_of(sentences: list[str]) -> i64:
    """As `classes_in`, less those that depend on a word's place in its sentence."""
    found: i64 = 0
    for sentence in sentences:
        classes = classes_in(sentence)
        if classes & (GAP | FICTION | EXAMPLE) == GAP:  # to say why a field is null
            classes &= ~INABILITY
        if classes & (APOLOGY | DENIAL) == APOLOGY and classes & (EARLIER | WRONG):  # for a slip
            classes &= ~INABILITY
        if classes & NEXT and not classes_at_start(sentence) & NEXT:
            classes &= ~NEXT
        if classes & QUESTION and has_question_mark(sentence[-1:]):
            classes |= REQUEST
        found |= classes
    return found


def has_question_mark(text: str) -> bool:
    return "?" in text or "？" in text or "؟" in text


def classes_at_start(text: str) -> i64:
    return classes_in(text[:_FIRST_WORDS])
