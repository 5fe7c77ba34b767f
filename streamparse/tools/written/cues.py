"""Whether the prose shows that a marked call is not being made.

Nearly every marked call is made, so a sentence that announces an act lets it run, and any other
needs signs to stop it. The closer a sentence points at the call, the fewer it needs: with a colon,
words that are not understood are enough.
"""

from __future__ import annotations

import re
from itertools import pairwise
from typing import Final

from streamparse.tools.written.announcements import DEFERRED, DISOWNS, VERB, announces
from streamparse.tools.written.sentences import (
    AHEAD,
    ASKS_LEAVE,
    AWAITS_RESULT,
    CALLS,
    CONDITION,
    DENIAL,
    EARLIER,
    ENGLISH,
    EXAMPLE,
    FAULTS,
    HAS_LEAVE,
    HOLDS_BACK,
    INTERJECTS,
    KNOWS_RESULT,
    LEAVE,
    LETS,
    LOOKS,
    NEEDS,
    OFFERS,
    ONESELF,
    ONLY,
    PAST,
    POSTPONES,
    READER,
    READERS_ACT,
    REPORTS,
    RUNS,
    SHOWS,
    SPEAKER,
    STATES,
    TAKES_BACK,
    TEXTS,
    THIS,
    WORKS,
    WOULD,
    Sentence,
    classes_in,
    sentences_of,
)

_NEAR: Final = 400  # characters
_LONGEST_LABEL: Final = 2  # words
# ReAct's thought is a part of its call, and the question before it is the user's.
_THOUGHT: Final = re.compile(r"(?m)(?:^\**Question\**:.*\s+)?^\**Thought ?\d*\**:.*\s*\Z")
_POINTER: Final = re.compile(r"(?:[:：,，→⇒👇⬇]\ufe0f?|[-=]>)[\s*_)]*\Z")
_HEADING: Final = re.compile(r"(?:#|\*\*|\[).*[^.!。！*]\**")
_QUESTION: Final = re.compile("[?？؟]")
_CHINESE: Final = re.compile(r"[^\u3040-\u30ff]*\Z(?<=[\u4e00-\u9fff])")

_UNREAL: Final = DEFERRED | EXAMPLE | REPORTS | WOULD | EARLIER
_MAY_WITHHOLD: Final = DISOWNS | THIS | AHEAD | EXAMPLE | ASKS_LEAVE | OFFERS | LEAVE | RUNS | CALLS


def disowns(before: str) -> bool:
    """Whether the prose that leads up to a call asks leave for it, or only shows it."""
    lead = (_THOUGHT.sub("", before) if "Thought" in before else before)[-_NEAR:]
    anywhere = classes_in(lead)  # most prose needs no closer look
    only_states = lead.rstrip()[-1:] in ".!。！" and not _QUESTION.search(lead)
    if only_states and not anywhere & _MAY_WITHHOLD:
        return False
    sentences = sentences_of(lead)
    if not sentences:
        return False
    last = sentences[-1]
    if anywhere & (ASKS_LEAVE | OFFERS) and _awaits_leave(sentences):
        return True
    if anywhere & (EXAMPLE | SHOWS) and _sets_scene(sentences):
        return True
    if announces(last):
        return False
    if last.is_question():
        return last.says & (READER | ONESELF) != 0 or _is_of_call(last) or not last.says & ENGLISH
    if _points(last, lead.rstrip(" \t").endswith("\n")):
        return _presents(last) or not (_is_understood(last) or _has_announcement(sentences))
    if _HEADING.fullmatch(last.text):
        signs = DISOWNS | DEFERRED if last.says & (LOOKS | WORKS) else DISOWNS | _UNREAL
        return last.says & signs != 0
    is_announced = _has_announcement(sentences)
    for sentence in reversed(sentences):
        if announces(sentence):
            break
        if _denies_call(sentence) or (not is_announced and _withholds(sentence)):
            return True
    return False


def casts_doubt(before: str, after: str) -> bool:
    """Whether the prose after a call takes it back, asks leave for it, or goes on about it."""
    remarks = _remarks(after)
    if any(_takes_back(remark) for remark in remarks):
        return True
    unknown = [r for r in remarks if not (_goes_on(r) or _points(r, True))]
    if not unknown:
        return False
    lead = _remarks(before[-_NEAR:])
    if _has_announcement(lead):
        return False
    if lead and _points(lead[-1], True):
        return True  # the call is set in a text
    # A question that offers nothing more may be asking leave.
    return any(
        r.is_question() or r.says & (REPORTS | READERS_ACT) or _is_of_call(r) for r in unknown
    )


def only_leads_on(between: str) -> bool:
    """Whether the prose between two calls makes up no result of the first."""
    return not any(_may_be_result(remark) for remark in _remarks(between))


# Before the call


def _awaits_leave(sentences: list[Sentence]) -> bool:
    """A look is harmless, and is often taken while leave for something else is awaited."""
    last = sentences[-1]
    if _asks_leave(last) or (last.says & OFFERS and _points(last, True)):
        return True
    return any(_asks_leave(s) for s in sentences) and not (last.says & LOOKS and announces(last))


def _sets_scene(sentences: list[Sentence]) -> bool:
    """Whether one of them presents the prose after it as an example of a reply."""
    return any(
        sentence.says & (EXAMPLE | SHOWS)
        and sentence.says & (THIS | AHEAD)
        and following.clauses
        and not following.text.startswith(("-", "*", "•"))
        and _points(sentence, True)
        and not announces(sentence)
        for sentence, following in pairwise(sentences)
    )


def _points(sentence: Sentence, ends_line: bool) -> bool:
    if not sentence.clauses:
        return False
    if sentence.says & AHEAD or _POINTER.search(sentence.text):
        return True
    last = sentence.clauses[-1]
    return sentence.text[-1].isalpha() and (last.dangles() or (not ends_line and last.size() > 2))


def _presents(pointer: Sentence) -> bool:
    """Whether it says that what follows is something else than an act. Weak signs come in twos."""
    says, last = pointer.says, pointer.clauses[-1]
    if says & (DISOWNS | DEFERRED) or last.says & _UNREAL & ~WOULD or _withholds(pointer):
        return True
    if pointer.clauses[0].opening() & _UNREAL:
        return True
    if last.dangles() and not (says & (LETS | NEEDS) or last.says & (LOOKS | WORKS)):
        return True
    if says & (RUNS | CALLS) and says & (PAST | DENIAL):
        return True
    if says & TEXTS and pointer.text.count(" ") < _LONGEST_LABEL:
        return True
    weak = [says & sign for sign in (TEXTS, READER, WOULD, RUNS | CALLS, THIS)]
    return len(weak) - weak.count(0) > 1


def _withholds(sentence: Sentence) -> bool:
    """For prose that announces no act at all."""
    says = sentence.says
    if says & SHOWS or (says & (HOLDS_BACK | READERS_ACT) and says & (RUNS | THIS)):
        return True
    if sentence.clauses and sentence.clauses[-1].says & HOLDS_BACK:
        return True
    if says & (LEAVE | HAS_LEAVE) == LEAVE and says & (LETS | SPEAKER | NEEDS | DENIAL):
        return True
    if says & EXAMPLE and says & (THIS | ONLY | CALLS):
        return True
    if _is_of_call(sentence) and says & (_UNREAL | DENIAL) and not says & NEEDS:
        return True
    return any(
        clause.says & RUNS
        and clause.says & (LETS | SPEAKER | ONESELF)
        and (clause.says & (DENIAL | WOULD) or says & DEFERRED)
        for clause in sentence.clauses
    )


def _denies_call(sentence: Sentence) -> bool:
    """This holds even after an announcement."""
    says = sentence.says
    signs = SHOWS | HOLDS_BACK | EXAMPLE | POSTPONES | (0 if says & NEEDS else DENIAL)
    return _is_of_call(sentence) and says & signs != 0


# After the call


def _takes_back(remark: Sentence) -> bool:
    says = remark.says
    first = remark.clauses[0]
    is_one_word = " " not in first.text and first.size() <= 2
    if (first.says & INTERJECTS and is_one_word) or _asks_leave(remark):
        return True
    if says & CONDITION:  # it is of what may follow, as "If it fails, I'll try again" is
        return False
    if says & TAKES_BACK:
        return True
    if says & (SHOWS | EXAMPLE) and (says & (THIS | ONLY | CALLS) or remark.text[0] == "("):
        return says & (ONLY | THIS) == ONLY | THIS or not announces(remark)
    if any(clause.says & RUNS and clause.says & DENIAL for clause in remark.clauses):
        return True
    return _is_of_call(remark) and says & (HOLDS_BACK | POSTPONES | EARLIER) != 0


def _goes_on(remark: Sentence) -> bool:
    return remark.says & (AWAITS_RESULT | OFFERS) != 0 or announces(remark)


def _may_be_result(remark: Sentence) -> bool:
    if remark.says & KNOWS_RESULT:
        return True
    if _goes_on(remark) or _points(remark, True) or _HEADING.fullmatch(remark.text):
        return False
    return remark.says & (STATES | PAST) != 0 or not _is_understood(remark)


# On either side


def _remarks(prose: str) -> list[Sentence]:
    return [sentence for sentence in sentences_of(prose) if sentence.clauses]


def _has_announcement(sentences: list[Sentence]) -> bool:
    return any(announces(sentence) for sentence in reversed(sentences))


def _asks_leave(sentence: Sentence) -> bool:
    says = sentence.says
    if says & ASKS_LEAVE:
        return says & (HAS_LEAVE | CONDITION) != HAS_LEAVE
    return says & OFFERS != 0 and _is_of_call(sentence)


def _is_of_call(sentence: Sentence) -> bool:
    return sentence.says & (RUNS | CALLS) != 0 and sentence.says & THIS != 0


def _is_understood(sentence: Sentence) -> bool:
    """Whether it is a mere label, or has words whose signs the lexicon would know."""
    last = sentence.clauses[-1]
    is_label = len(sentence.clauses) == 1 and last.size() <= _LONGEST_LABEL
    if is_label and not sentence.is_question():
        return True
    return (
        sentence.says & (ENGLISH | VERB) != 0
        or sentence.says & (FAULTS | READER) == FAULTS
        or _CHINESE.match(last.text) is not None
    )
