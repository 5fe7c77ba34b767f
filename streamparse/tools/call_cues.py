"""What the prose says of a marked call: `before` leads up to it, and `after` follows it.

A model that makes a call ends its turn with it. So prose before a call needs a reason to stop
it, and prose after a call needs a reason not to.
"""

from __future__ import annotations

import re
from typing import Final

from streamparse._prose import cues
from streamparse._prose.phrases import Phrases, spaced
from streamparse.lexicon import calls
from streamparse.tools.families import TURN_TOKENS

_NEAR: Final = 200  # characters
_DISOWNS: Final = Phrases(calls.DISOWNS_CALL)
_WITHHOLDS: Final = Phrases(calls.WITHHOLDS_CALL)
_PRESENTS: Final = Phrases(calls.PRESENTS_CALL)
_DECLINES: Final = Phrases(calls.DECLINES_CALL)
_DOUBTS: Final = Phrases(calls.DOUBTS_CALL + calls.WITHHOLDS_CALL)
_ACTS: Final = Phrases(calls.ANNOUNCES_ACT)
_AWAITS: Final = Phrases(calls.AWAITS_RESULT)
_COURTESIES: Final = Phrases(calls.COURTESIES)
_GOES_ON: Final = Phrases(calls.GOES_ON + calls.ANNOUNCES_ACT + calls.AWAITS_RESULT)
_KNOWS: Final = Phrases(calls.KNOWS_RESULT)
_ENGLISH: Final = Phrases(calls.ENGLISH)

_QUESTION_MARKS: Final = ("?", "？", "؟")
_QUESTION: Final = r"[?؟](?![\w=])|[？¿]"
_SENTENCE: Final = r"(?:[^.!?\n。！？]|[.!?](?=\w))+[.!?。！？]?"
_THOUGHT: Final = r"(?m)^\**Thought ?\d*\**:.*\Z"
_TAG: Final = r"</?[^<>\s]{1,40}>"
_LABEL: Final = r"(?im)^[ \t#*\[<]{{0,8}}(?:{})[ \d*]{{0,4}}(?:[:：\]>]|\r?$)"
_USERS_TURN: Final = _LABEL.format(calls.USER_LABELS)
_TOOLS_TURN: Final = _LABEL.format(calls.RESULT_LABELS)
# An answer that has been given, or a question that is no echo at the start of the reply.
_NEXT_TASK: Final = (
    rf"(?im)^[ \t#*]{{0,8}}(?:(?:{calls.ANSWER_LABELS})\**[:：][\s*]{{0,8}}[^\s*]"
    rf"|(?<=[\s\S]{{9}})(?:{calls.QUESTION_LABELS})[ \d*]{{0,4}}[:：])"
)
# JSON, with or without a label, or a figure under a label.
_DATA: Final = r"""\s*(?:(?:\w+[:：]\s*)?(?:```\w*\s*)?(?:\{|\[\s*["'\d{\]])|\w+[:：] ?\S{0,3}\d)"""
# Two speakers, whatever they are called, of whom the second says the call.
_DIALOGUE: Final = r"(?m)^\**(?!Thought)(\w+)\**[:：].+\n\s*\**(?!\1|Action|Call)\w+\**[:：][* ]*\Z"


def disowns(before: str) -> bool:
    """Whether the last words, of which there are few, ask leave for the call or only show it."""
    lead = before.rstrip()
    if "Thought" in lead:  # ReAct's is a part of its call
        lead = re.sub(_THOUGHT, "", lead).rstrip()
    lead = lead.rstrip("*_")
    if not lead:
        return False
    if lead.endswith(_QUESTION_MARKS):
        return not lead.rpartition("\n")[2].lstrip().startswith(">")  # which quotes the user
    if _DISOWNS.may_be_in(lead) and _DISOWNS.end(spaced(lead.rstrip(":："))):
        return True
    if _WITHHOLDS.may_be_in(lead) and _WITHHOLDS.are_in(_last_sentence(lead)):
        return True
    if lead[-1] in ".!。！…>" or _announces_act(lead):
        return False
    words = _last_sentence(lead)
    if _PRESENTS.are_in(words) or _DECLINES.are_in(words.rpartition(", ")[2]):
        return True
    return cues.supposes(lead) or cues.disclaims(lead)


def has_other_turn(before: str) -> bool:
    """Whether the model's turn has ended, or it has spoken for the user."""
    if "<" in before or "[" in before:
        token = re.search(TURN_TOKENS, before)
        if token is not None and before[: token.start()].strip():
            return True
    if (":" in before or "：" in before) and re.search(_NEXT_TASK, before.lstrip()):
        return True
    if "\n" not in before.strip():
        return False
    return bool(re.search(_USERS_TURN, before) or re.search(_DIALOGUE, before[-_NEAR * 2 :]))


def end_of_turn(after: str) -> int:
    """Where a result or a turn that the model has made up begins; or -1."""
    if re.match(_DATA, after):
        return 0
    turns = [re.search(turn, after) for turn in (TURN_TOKENS, _USERS_TURN, _TOOLS_TURN)]
    return min([turn.start() for turn in turns if turn is not None], default=-1)


def casts_doubt(before: str, after: str, is_last: bool) -> bool:
    """Whether `after` leaves it open that the call is unmeant. If `is_last`, no call follows."""
    sentences = _sentences(after)
    if any(re.search(_QUESTION, s) or _DOUBTS.are_in(_words(s)) for s in sentences):
        return True
    sentences = [sentence for sentence in sentences if not _AWAITS.are_in(_words(sentence))]
    if not sentences:
        return False
    if cues.takes_back("\n".join(sentences), None):
        return True
    unknown = " ".join([sentence for sentence in sentences if not _goes_on(_words(sentence))])
    if _sentences(before[-_NEAR:]) and not _announces_act(before):  # the call is set in a text
        return is_last or unknown != ""
    return not _is_known(" ".join(sentences)) and (is_last or unknown != "")


def only_leads_on(between: str) -> bool:
    """Whether the prose between two calls is known to make up no result of the first."""
    sentences = [_words(sentence) for sentence in _sentences(between)]
    return all(_goes_on(words) and not _KNOWS.are_in(words) for words in sentences)


def _goes_on(words: str) -> bool:
    return _GOES_ON.are_in(words) or re.match(calls.UNDER_WAY, words) is not None


def _is_known(text: str) -> bool:
    """Whether it is English or Chinese, whose words of doubt the lexicon has."""
    if re.search("[\u4e00-\u9fff]", text):
        return re.search("[\u3040-\u30ff]", text) is None
    words = _words(text)
    return _ENGLISH.are_in(words) or re.match(calls.UNDER_WAY, words) is not None


def _announces_act(before: str) -> bool:
    words = _last_sentence(before)
    return _ACTS.are_in(words) or re.search(calls.UNDER_WAY, words) is not None


def _last_sentence(before: str) -> str:
    return _words("".join(_sentences(before[-_NEAR:])[-1:]))


def _sentences(text: str) -> list[str]:
    """Those that have words, and are more than a courtesy."""
    return [
        sentence
        for sentence in re.findall(_SENTENCE, re.sub(_TAG, " ", text))
        if any(c.isalpha() for c in sentence)
        and not re.fullmatch(_COURTESIES.pattern(), _words(sentence))
    ]


def _words(sentence: str) -> str:
    return spaced(sentence).strip(". ") + " . "
