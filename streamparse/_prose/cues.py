"""What the prose says of a value: `before` is the prose up to it, and `after` that which follows.

Words inside a quotation or a fence say nothing.
"""

from __future__ import annotations

import re
from typing import Final

from streamparse._json.plain_data import one_number
from streamparse._prose.phrases import Phrases, spaced
from streamparse.lexicon import prose
from streamparse.schema.keys import normalise_key

_NEAR: Final = 200  # characters
_LAST_WORDS: Final = 80
_QUOTATION: Final = (
    r'(?ms)```.*?```|(?<!`)`[^`\n]+`|"[^"\n]*"|“[^”]*”|「[^」]*」|«[^»]*»|^[ \t]*>[^\n]*'
    r"|(?<!\w)['‘](?:[^'‘’\n]|\B['’]\w|\b['’]\b)*['’](?!\w)"
)
_OPEN_QUOTATION: Final = r"""(?s)```|["“「«]|(?<!\w)['‘]\w|<(\w+)>(?!.*</\1>|\W*\Z)"""
# Words on an earlier line point ahead only as a label, a heading or a tag does.
_POINTS_AHEAD: Final = r"(?:[:：>]|(?:\A|\n)\s*(?:#|\*\*)[^\n]*[^\s.!])[\s*_]*\Z|[^\s.!。][ *_`]*\Z"

# The words that can make a reply with two look-alikes valid.
RESOLVING: Final = {
    "correction": Phrases(prose.ANNOUNCES_CORRECTION),
    "final": Phrases(prose.ANNOUNCES_FINAL),
    "example": Phrases(prose.SHOWS_EXAMPLE),
    "input": Phrases(prose.CITES_INPUT),
    "rejection": Phrases(prose.REJECTS),
    "answer": Phrases(prose.NAMES_ANSWER),
}
_LEADS_IN: Final = Phrases(prose.LEADS_IN)
_SUPPOSITIONS: Final = Phrases(prose.SUPPOSES)
_RETRACTIONS: Final = Phrases(prose.TAKES_BACK)
_HESITATIONS: Final = Phrases(prose.HESITATES)
_CONFIRMATIONS: Final = Phrases(prose.CONFIRMS)
_CALLS_WRONG: Final = Phrases(prose.CALLS_WRONG)
DOUBTS_AFTER: Final = Phrases(prose.TAKES_BACK + prose.HESITATES + prose.CALLS_WRONG)
_SOURCES: Final = Phrases(prose.CITES_SOURCES)


def announcement(before: str) -> str:
    """What a sentence of the model's own, on no condition, calls the value; or ""."""
    if re.search(prose.STARTS_TURN, before):
        return ""
    for kind in ("correction", "final"):
        phrases = RESOLVING[kind]
        lead = _lead(before, phrases)
        start = _start_of_announcement(lead, phrases) if lead else -1
        if start >= 0:
            earlier = lead[:start].rstrip(". ") + " "
            is_reported = earlier.endswith(": ") or RESOLVING["input"].are_in(earlier)
            if not (is_reported or _SUPPOSITIONS.are_in(earlier.rpartition(". ")[2])):
                return kind
    return ""


def _start_of_announcement(lead: str, phrases: Phrases) -> int:
    """Where a sentence starts that has only lead-ins and then ends in one of `phrases`; or -1.

    It is worked out from the end, a word at a time. Lead-ins overlap, so one pattern that
    repeated them would try exponentially many ways to divide a long run.
    """
    if not phrases.end(lead):
        return -1
    ending = re.compile(phrases.pattern())
    lead_in = re.compile(f"{_LEADS_IN.pattern()}|{DOUBTS_AFTER.pattern()}|, ")
    starts: list[int] = []
    for pos in reversed([word.start() for word in re.finditer("[^ ]+", lead)]):
        ends = starts[::-1] if lead_in.match(lead, pos) else []
        if ending.fullmatch(lead, pos) or any(lead_in.fullmatch(lead, pos, end) for end in ends):
            starts.append(pos)
    return min([pos for pos in starts if pos == 0 or lead[pos - 2] == "."], default=-1)


def shows_example(before: str) -> bool:
    return _introduces(before, RESOLVING["example"])


def disclaims(before: str) -> bool:
    """Whether the value is introduced as the input, or as what the answer is not."""
    return _introduces(before, RESOLVING["input"]) or _introduces(before, RESOLVING["rejection"])


def names_answer(before: str) -> bool:
    return _introduces(before, RESOLVING["answer"])


def cites_sources(before: str) -> bool:
    return _introduces(before, _SOURCES)


def supposes(before: str) -> bool:
    """Whether the value is given on a condition, or as one more."""
    return _SUPPOSITIONS.are_in(_last_sentence(before))


def takes_back(after: str, value: object) -> bool:
    if not DOUBTS_AFTER.may_be_in(after):
        return False
    supposed = rf"(?:(?<![^.] ){_SUPPOSITIONS.pattern()}|{prose.STARTS_CONDITION})[^.]*"
    words = re.sub(supposed, "", _own_words(after) + ". ")
    if _RETRACTIONS.are_in(words) or (_CALLS_WRONG.are_in(words) and not is_judgement(value)):
        return True
    return _HESITATIONS.are_in(words) and not _confirms(words, value)


def _confirms(words: str, value: object) -> bool:
    """Whether a check denies nothing, arrives at the value's one number, and then says yes."""
    member = one_number(value)
    ending = re.fullmatch(r"(.* )(\d{1,18}) [.,] (\D*)", words)
    if member is None or ending is None or int(ending[2]) != member[1]:
        return False
    says_yes = re.fullmatch(rf"(?:{_CONFIRMATIONS.pattern()}|[.,] )+", ending[3]) is not None
    has_words = ending[3].strip("., ") != ""
    return says_yes and has_words and not re.search(prose.STARTS_OBJECTION, ending[1])


def is_judgement(value: object) -> bool:
    """Whether the value gives a verdict, so that "that is wrong" may be its reason."""
    return isinstance(value, dict) and not prose.JUDGING_KEYS.isdisjoint(map(normalise_key, value))


def _last_sentence(before: str) -> str:
    return _own_words(before[-_NEAR:]).rstrip(".: ").rpartition(". ")[2] + " "


def _introduces(before: str, phrases: Phrases) -> bool:
    lead = _lead(before, phrases)
    return lead != "" and phrases.end(lead)


def _lead(before: str, phrases: Phrases) -> str:
    """The words that lead up to the value, if they may end in one of `phrases`; else ""."""
    if not phrases.may_be_in(before, _LAST_WORDS):
        return ""
    text = re.sub(_QUOTATION, " \0 ", before.lstrip('"”'))  # which ends one around the last value
    if re.search(_OPEN_QUOTATION, text) or not re.search(_POINTS_AHEAD, text[-_NEAR:]):
        return ""
    return spaced(text[-_NEAR:].replace("\0", '"')).rstrip(".:, ") + " "


def _own_words(text: str) -> str:
    return spaced(without_quotations(text))


def without_quotations(text: str) -> str:
    return re.sub(_QUOTATION, ' " ', text)
