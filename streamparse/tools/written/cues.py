"""Whether the prose shows that a marked call is not being made.

A sentence that points at a call, as by a colon, says what the call is. So it must be known for
the model's word that it is acting now. Any other sentence needs a reason to stop the call.
"""

from __future__ import annotations

import re
from itertools import pairwise
from typing import Final

from streamparse.lexicon import calls
from streamparse.tools.written.sentences import (
    AHEAD,
    ASKS_LEAVE,
    AWAITS_RESULT,
    CALLS,
    CONDITION,
    CONTRAST,
    DENIAL,
    EARLIER,
    ENGLISH,
    EXAMPLE,
    HAS_LEAVE,
    HOLDS_BACK,
    KNOWS_RESULT,
    LEAVE,
    LETS,
    LOOKS,
    NEEDS,
    PAST,
    POSTPONES,
    READERS_ACT,
    REPORTS,
    RUNS,
    SHOWS,
    SPEAKER,
    STEPS,
    TAKES_BACK,
    THIS,
    WHEN,
    WORKS,
    WOULD,
    Clause,
    Sentence,
    classes_in,
    said_by,
    sentences_of,
)

_NEAR: Final = 400  # characters
_LONGEST_STEP: Final = 9  # words, in a lead-in with no verb that is known
_LONGEST_LABEL: Final = 3
_MOST_CLAUSES: Final = 24
_THOUGHT: Final = re.compile(r"(?m)^\**Thought ?\d*\**:.*\s*\Z")
_POINTER: Final = re.compile(
    r"(?:[:：,，→⇒👇⬇]\ufe0f?|[-=]>)[\s*_)]*\Z|\A(?:#|\*\*|\[).*[^.!。！*]\**\Z"
)
_QUESTION: Final = re.compile("[?？؟]")
_OWN_LABEL: Final = re.compile(calls.OWN_LABEL)
_CHINESE: Final = re.compile(r"[^\u3040-\u30ff]*\Z(?<=[\u4e00-\u9fff])")

_VERB: Final = LOOKS | WORKS | RUNS
_DISOWNS: Final = SHOWS | HOLDS_BACK | READERS_ACT
_UNREAL: Final = DENIAL | PAST | EARLIER | WOULD
_DEFERRED: Final = CONDITION | POSTPONES
_SPECIMEN: Final = EXAMPLE | REPORTS
_POINTERS: Final = THIS | AHEAD
_MAY_WITHHOLD: Final = (
    _DISOWNS | _DEFERRED | _POINTERS | WHEN | EXAMPLE | ASKS_LEAVE | LEAVE | RUNS | CALLS
)


def disowns(before: str) -> bool:
    """Whether the prose that leads up to a call asks leave for it, or only shows it."""
    lead = _THOUGHT.sub("", before) if "Thought" in before else before  # ReAct's is of its call
    lead = lead[-_NEAR:]
    anywhere = classes_in(lead)  # most prose needs no closer look
    only_states = lead.rstrip()[-1:] in ".!。！" and not _QUESTION.search(lead)
    if only_states and not anywhere & _MAY_WITHHOLD:
        return False
    sentences = sentences_of(lead)
    if not sentences:
        return False
    if anywhere & ASKS_LEAVE and any(_asks_leave(sentence) for sentence in sentences):
        return True
    if anywhere & (EXAMPLE | SHOWS) and _sets_scene(sentences):
        return True
    if _points(sentences[-1], lead.rstrip(" \t").endswith("\n")):
        return not (_announces(sentences[-1]) or _is_label_in_a_plan(sentences))
    for sentence in reversed(sentences):
        if _announces(sentence):
            break
        if _withholds(sentence):
            return True
    return False


def casts_doubt(before: str, after: str, is_last: bool) -> bool:
    """Whether `after` leaves it open that the call is unmeant. If `is_last`, no call follows."""
    remarks = _remarks(after) if is_last else _between_calls(after)
    if any(_doubts(remark) for remark in remarks):
        return True
    unknown = [remark for remark in remarks if not _goes_on(remark)]
    if not unknown:
        return False
    if not all(_is_in_known_language(remark) for remark in unknown):
        return True
    lead = _remarks(before[-_NEAR:])
    if lead:  # unless it announces an act, the call is set in a text
        return not _announces(lead[-1])
    return is_last and any(remark.says & (REPORTS | CALLS | THIS) for remark in unknown)


def only_leads_on(between: str) -> bool:
    """Whether the prose between two calls is known to make up no result of the first."""
    return all(_goes_on(s) and not s.says & KNOWS_RESULT for s in _between_calls(between))


# Before the call


def _asks_leave(sentence: Sentence) -> bool:
    says = sentence.says
    return says & ASKS_LEAVE != 0 and says & (HAS_LEAVE | CONDITION) != HAS_LEAVE


def _sets_scene(sentences: list[Sentence]) -> bool:
    """Whether one of them presents the prose after it as an example."""
    return any(
        sentence.says & (EXAMPLE | SHOWS)
        and following.clauses
        and _points(sentence, True)
        and not _announces(sentence)
        for sentence, following in pairwise(sentences)
    )


def _points(sentence: Sentence, ends_line: bool) -> bool:
    if not sentence.clauses:
        return False
    if sentence.says & AHEAD or _POINTER.search(sentence.text):
        return True
    last = sentence.clauses[-1]
    return sentence.text[-1].isalpha() and (last.dangles() or (not ends_line and last.size() > 2))


def _is_label_in_a_plan(sentences: list[Sentence]) -> bool:
    """As the last of "I'll look up both. Paris:" is."""
    doubts = _DISOWNS | _DEFERRED | _SPECIMEN | _POINTERS | _UNREAL & ~DENIAL | CALLS | LETS
    return (
        not sentences[-1].says & doubts
        and not sentences[-1].clauses[-1].dangles()
        and any(_announces(sentence) for sentence in sentences[:-1])
    )


def _withholds(sentence: Sentence) -> bool:
    """For one that announces no act."""
    says = sentence.says
    if says & (_DISOWNS | EXAMPLE) or says & (LEAVE | HAS_LEAVE) == LEAVE:
        return True
    doubts = _DEFERRED if says & (LETS | SPEAKER) else 0
    if says & THIS:
        doubts |= _DEFERRED | REPORTS
    if says & (RUNS | CALLS):  # it speaks of some call, and with THIS of this one
        doubts |= _DEFERRED | DENIAL | WOULD | EARLIER | REPORTS | THIS
    return says & doubts != 0 or sentence.is_question()


# The model's word that it is acting


def _announces(sentence: Sentence) -> bool:
    clauses = sentence.clauses[-_MOST_CLAUSES:]
    if not clauses or sentence.is_question():
        return False
    if _OWN_LABEL.fullmatch(clauses[-1].text):
        return not sentence.says & (_DISOWNS | _UNREAL | _DEFERRED | EXAMPLE)
    for index in reversed(range(len(clauses))):
        before, act, after = clauses[:index], clauses[index], clauses[index + 1 :]
        if act.says & LETS or (act.says & SPEAKER and (act.says & _VERB or act.size() > 2)):
            return _is_own_act(act, after) and _is_at_once(before, act, after)
        if _is_step(act, after) and _is_at_once(before, act, after):
            return True
    return False


def _is_own_act(act: Clause, after: list[Clause]) -> bool:
    """For a clause in the first person. The less its verb is known, the less else it may say."""
    says, later = act.says, said_by(after)
    is_of_call = says & RUNS != 0 and says & THIS != 0
    doubts = later_doubts = SHOWS | HOLDS_BACK
    if is_of_call or not says & LOOKS:  # "I'll check whether you can change it" is an act
        doubts |= READERS_ACT
    if is_of_call or says & CALLS:  # and so is "I'll update the example"
        doubts |= EXAMPLE
    if not says & _VERB:
        doubts |= _UNREAL | _SPECIMEN | _POINTERS | CALLS | LEAVE
        later_doubts = doubts
    if not says & LETS:  # a bare "ich" or "saya" goes with any tense and with a denial
        doubts |= _UNREAL | (0 if says & (LOOKS | WORKS) else EXAMPLE)
        later_doubts |= _SPECIMEN | AHEAD
    if (says | later) & (RUNS | CALLS):
        later_doubts |= READERS_ACT | (DENIAL if later & RUNS else 0)
    last = after[-1] if after else act
    is_unfinished = not last.says & (LETS | RUNS) and last.dangles()
    return not (says & doubts or later & later_doubts or is_unfinished)


def _is_step(act: Clause, after: list[Clause]) -> bool:
    """As "Now the tests" and "Add the export" are. They name nobody, so may be the reader's."""
    opening, says = act.opening(), act.says
    doubts = _DISOWNS | _UNREAL | _POINTERS | EXAMPLE | LEAVE
    if opening & _VERB:
        is_step = act.size() > 1 or says & SPEAKER != 0 or not opening & RUNS
    else:
        is_short = act.size() <= _LONGEST_STEP
        is_step = says & NEEDS != 0 or (opening & STEPS != 0 and (is_short or says & _VERB != 0))
    if says & NEEDS or (says & STEPS and says & (LOOKS | WORKS)):
        doubts &= ~_POINTERS  # "Now fix this", unlike "Use this"
    if not says & _VERB or act.size() <= 2:  # it may be a noun, as in "Search results"
        doubts |= REPORTS | CALLS
    later = said_by(after)
    last = after[-1] if after else act
    return is_step and not (says & doubts or later & (doubts | REPORTS | CALLS) or last.dangles())


def _is_at_once(before: list[Clause], act: Clause, after: list[Clause]) -> bool:
    """Whether the act waits on nothing. What is looked for may have any time or condition."""
    says, later = act.says, said_by(after)
    looks = says & LOOKS or (later & LOOKS and not (says & RUNS and says & THIS))
    deferred = 0 if looks else _DEFERRED
    for clause in before:
        if clause.says & (SHOWS | deferred) or clause.opening() & (CONDITION | EXAMPLE):
            return False
        declines = clause.says & HOLDS_BACK or (clause.says & DENIAL and clause.says & RUNS)
        if declines and (clause.says & THIS or not says & (LETS | SPEAKER)):
            return False
    if act.opening() & (CONDITION | deferred):
        return False
    is_work = says & (WORKS | RUNS) == WORKS  # of which a condition may be a part
    return not (later & deferred or says & deferred & (POSTPONES if is_work else _DEFERRED))


# After the call


def _remarks(prose: str) -> list[Sentence]:
    return [sentence for sentence in sentences_of(prose) if sentence.clauses]


def _between_calls(prose: str) -> list[Sentence]:
    """The remarks, less a bare label of the next call, which `disowns` has judged."""
    remarks = _remarks(prose)
    if remarks and remarks[-1].text.endswith(":") and not remarks[-1].says:
        return remarks[:-1] if remarks[-1].text.count(" ") < _LONGEST_LABEL else remarks
    return remarks


def _goes_on(sentence: Sentence) -> bool:
    return sentence.says & AWAITS_RESULT != 0 or _announces(sentence)


def _doubts(sentence: Sentence) -> bool:
    doubts = _DISOWNS | TAKES_BACK | ASKS_LEAVE | DENIAL | CONTRAST | EXAMPLE | WOULD | POSTPONES
    says = sentence.says
    is_past_call = says & (RUNS | CALLS) != 0 and says & EARLIER != 0
    return says & doubts != 0 or is_past_call or sentence.is_question()


def _is_in_known_language(sentence: Sentence) -> bool:
    return sentence.says & ENGLISH != 0 or _CHINESE.match(sentence.clauses[-1].text) is not None
