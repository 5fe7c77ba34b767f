"""Whether a sentence is the model's word that it is acting now."""

from __future__ import annotations

import re
from typing import Final

from streamparse.lexicon import calls
from streamparse.tools.written.sentences import (
    AGAIN,
    AHEAD,
    CALLS,
    CONDITION,
    DENIAL,
    EARLIER,
    EXAMPLE,
    HOLDS_BACK,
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
    TEXTS,
    THIS,
    WORKS,
    WOULD,
    Clause,
    Sentence,
    said_by,
)

VERB: Final = LOOKS | WORKS | RUNS
DISOWNS: Final = SHOWS | HOLDS_BACK | READERS_ACT
DEFERRED: Final = CONDITION | POSTPONES
_UNREAL: Final = DENIAL | PAST | EARLIER | WOULD
_SPECIMEN: Final = EXAMPLE | REPORTS
_POINTERS: Final = THIS | AHEAD

_LONGEST_STEP: Final = 9  # words, if it has no verb that is known
_MOST_CLAUSES: Final = 24
_OWN_LABEL: Final = re.compile(calls.OWN_LABEL)


def announces(sentence: Sentence) -> bool:
    clauses = sentence.clauses[-_MOST_CLAUSES:]
    if not clauses or sentence.is_question():
        return False
    if _OWN_LABEL.fullmatch(clauses[-1].text):
        return (
            not sentence.says & (DISOWNS | _UNREAL | DEFERRED)
            and not said_by(clauses[:-1]) & EXAMPLE
        )
    is_retry = any(c.says & (AGAIN | _UNREAL | _SPECIMEN) == AGAIN for c in clauses)
    if is_retry and not sentence.says & (DISOWNS | DEFERRED | WOULD):
        return True
    for index in reversed(range(len(clauses))):
        before, act, after = clauses[:index], clauses[index], clauses[index + 1 :]
        if act.says & LETS or (act.says & SPEAKER and (act.says & VERB or act.size() > 2)):
            return _is_own_act(act, after) and _is_at_once(before, act, after)
        if _is_step(act, after) and _is_at_once(before, act, after):
            return True
    return False


def _is_own_act(act: Clause, after: list[Clause]) -> bool:
    """For a clause in the first person. The less its verb is known, the less else it may say."""
    says, later = act.says, said_by(after)
    is_of_call = says & RUNS != 0 and says & THIS != 0
    doubts = later_doubts = SHOWS | HOLDS_BACK
    if is_of_call or not says & LOOKS:
        doubts |= READERS_ACT
    elif not says & CALLS:  # anything may be looked for
        doubts = HOLDS_BACK
    if is_of_call or says & CALLS:  # and so is "I'll update the example"
        doubts |= EXAMPLE
    if not says & VERB:
        doubts |= _UNREAL | _SPECIMEN | _POINTERS | CALLS | LEAVE | TEXTS
        later_doubts = doubts
    if not says & LETS:  # a bare "ich" or "saya" goes with any tense and with a denial
        doubts |= _UNREAL
    if not says & (LETS | LOOKS | WORKS):
        doubts |= EXAMPLE
        later_doubts |= _SPECIMEN | AHEAD
    if (says | later) & (RUNS | CALLS):
        later_doubts |= READERS_ACT | (DENIAL if later & RUNS else 0)
    last = after[-1] if after else act
    is_unfinished = not last.says & (LETS | RUNS) and last.dangles()
    return not (says & doubts or later & later_doubts or is_unfinished)


def _is_step(act: Clause, after: list[Clause]) -> bool:
    """As "Now the tests" and "Add the export" are. They name nobody, so may be the reader's."""
    opening, says = act.opening(), act.says
    doubts = DISOWNS | _UNREAL | _POINTERS | REPORTS | EXAMPLE
    if opening & VERB:
        is_step = act.size() > 1 or says & SPEAKER != 0 or not opening & RUNS
    else:
        is_short = act.size() <= _LONGEST_STEP
        is_step = says & NEEDS != 0 or (opening & STEPS != 0 and (is_short or says & VERB != 0))
    if opening & WORKS:
        doubts &= ~AHEAD
    if says & NEEDS or (says & STEPS and says & (LOOKS | WORKS)):
        doubts &= ~_POINTERS  # "Now fix this", unlike "Use this"
    if opening & (LOOKS | WORKS | STEPS) and act.size() > 2 and not says & (CALLS | AHEAD):
        doubts &= ~EXAMPLE  # it names the task, as in "Add the template"
    if not says & VERB:
        doubts |= CALLS
    later = said_by(after)
    last = after[-1] if after else act
    return is_step and not (says & doubts or later & (doubts | CALLS) or last.dangles())


def _is_at_once(before: list[Clause], act: Clause, after: list[Clause]) -> bool:
    """Whether the act waits on nothing. What is looked for may have any time or condition."""
    says, later = act.says, said_by(after)
    looks = says & LOOKS or (later & LOOKS and not (says & RUNS and says & THIS))
    deferred = 0 if looks else DEFERRED
    for clause in before:
        if clause.says & (SHOWS | deferred) or clause.opening() & (CONDITION | EXAMPLE):
            return False
        declines = clause.says & HOLDS_BACK or (clause.says & DENIAL and clause.says & RUNS)
        if declines and (clause.says & THIS or not says & (LETS | SPEAKER)):
            return False
    if act.opening() & (CONDITION | deferred):
        return False
    is_work = says & (WORKS | RUNS) == WORKS  # of which a condition may be a part
    return not (later & deferred or says & deferred & (POSTPONES if is_work else DEFERRED))
