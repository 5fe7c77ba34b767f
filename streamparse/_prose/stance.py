"""Whether a reply stands by the one value that it holds.

Ordinary replies are full of single words of doubt, so none counts alone. Each rule asks for two
signs, mostly a lead-in that keeps the value at a distance, and more prose that bears that out.
"""

from __future__ import annotations

import re
from typing import Any, Final

from mypy_extensions import i64

from streamparse._json.plain_data import are_numbers, one_number
from streamparse._prose import cues
from streamparse._prose.account import (
    Account,
    classes_at_start,
    classes_of,
    has_question_mark,
    sentences_of,
)
from streamparse._prose.classes import (
    APOLOGY,
    AT_A_DISTANCE,
    CONCLUSION,
    CONDITION,
    CONTRAST,
    DENIAL,
    DISTANCE,
    EARLIER,
    EXAMPLE,
    FICTION,
    HANDS_OVER,
    INABILITY,
    LATER,
    LINK,
    NEAR,
    NEXT,
    OTHERS_DATA,
    PART,
    PRESENTS,
    QUESTION,
    READER,
    REQUEST,
    REST,
    RESULT,
    RETRACTION,
    SHORT,
    SOURCE,
    WORK,
    WRONG,
    classes_in,
)
from streamparse._prose.phrases import spaced
from streamparse.lexicon import prose

_LONGEST_LABEL: Final = 24  # characters
_CLAUSE_END: Final = r"[,，、،;；]"
_NUMBER: Final = r"-?\d+(?:[.,]\d+)*"
_ENDS_IN_NUMBER: Final = r"(.*[^\d.,-])[ *$`]*-?\d[\d.,]*[ *$`]*[^\W\d]{0,6}[.!。]?"
_ENDS_IN_COLON: Final = r"[:：][\s*]*\Z"
_NUMBERED: Final = r"([^\W\d]{1,2}) ?([0-8](?!\d)|\b[A-C]\b)"
_NUMERALS: Final = str.maketrans("一二三四五", "12345")


def objection_to(value: Any, before: str, lead: i64, after: str, is_inline: bool) -> str:
    """What the prose makes of the value, if that is less than the answer; else "".

    `lead` is `classes_of_lead_in(before)`.
    """
    later = classes_in(after)
    if later & RETRACTION and cues.takes_back(after, value):
        return "taken back"
    if not (is_inline or _may_be_disowned(value, before, lead, after, later)):
        return ""
    account = Account(before, after)
    if _is_regretted(account) and not cues.is_judgement(value):
        return "taken back"
    if _is_example(account):
        return "only an example"
    if is_inline and account.is_open and _is_only_spoken_of(account, value):
        return "only spoken of"
    if _is_conditional(account):
        return "given only on a condition"
    if _is_exhibit(account):
        return "shown, but not as the answer"
    if _is_starting_point(account):
        return "given as the input, or as a first try"
    if _is_instalment(account, value):
        return "only a part of what was asked for"
    if _is_outdone(account, value) or (_is_numeric(value) and _counts_on(account)):
        return "only a step towards it"
    return ""


def may_be_unfinished(before: str, after: str, is_fenced: bool) -> bool:
    """For a reply that is cut off in the prose after its value: whether that was only a step."""
    if not after.strip():
        return False
    account = Account(before, after)
    lead = account.lead
    if len(account.sentences_after) == 1 and classes_at_start(after.lstrip()) & CONTRAST:
        return True  # an objection that was not heard out
    if not before.strip():
        return False
    if _is_label(account) and lead & (EARLIER | EXAMPLE | OTHERS_DATA) and not lead & WORK:
        return True
    runs_on = account.is_open and account.lead_in[-1].isalnum() and after.lstrip()[0].islower()
    ends_in_lead_in = len(account.sentences_after) <= 2 and re.search(_ENDS_IN_COLON, after[-20:])
    if runs_on or ends_in_lead_in or _counts_on(account):
        return True
    signs = WRONG | NEXT if is_fenced else WRONG | NEXT | CONTRAST | DENIAL
    return account.later & signs != 0 and not lead & PRESENTS


def may_add_example(before: str) -> bool:
    """For a value after an example: whether it may be one more, for all that its lead-in says."""
    account = Account(before, "")
    is_presented = account.lead & (PRESENTS | LINK) != 0 and not account.lead & CONDITION
    return account.is_open and not is_presented


def names_any(after: str, choices: list[str]) -> bool:
    """Whether the prose after a label names one of `choices`, other than right after a denial."""
    words = " " + spaced(after)
    for choice in choices:
        leads = words.split(" " + spaced(choice))[:-1] if spaced(choice) else []
        if any(not classes_in(lead.rpartition(" ")[2]) & DENIAL for lead in leads):
            return True
    return False


def _may_be_disowned(value: Any, before: str, lead: i64, after: str, later: i64) -> bool:
    """False if no rule can hold for a value outside a sentence. It is so for most, and quick."""
    around = later | lead
    if len(before) >= SHORT:
        around |= classes_in(before, NEAR)
    if around & (FICTION | REST) or later & APOLOGY:
        return True
    if around & PART and _holds_list(value):
        return True
    if after and _is_numeric(value):
        return True
    if lead & AT_A_DISTANCE and (after or around & (INABILITY | REQUEST | QUESTION | SOURCE)):
        return True
    if (lead & READER and later & WRONG) or (lead & WRONG and later & DENIAL) or around & REQUEST:
        return True
    return around & QUESTION != 0 and (has_question_mark(after) or has_question_mark(before))


def _is_regretted(account: Account) -> bool:
    """As in: A Sorry, that is mistaken."""
    classes = classes_in("".join(account.sentences_after[:1]))
    return classes & (APOLOGY | EARLIER) == APOLOGY and classes & (WRONG | DENIAL) != DENIAL


def _is_example(account: Account) -> bool:
    """As in: I see no text. It would look like this: A"""
    is_offered = account.points and account.lead & (EXAMPLE | LATER) != 0
    is_made_up = (classes_of(account.sentences_before[-3:]) | account.later) & FICTION != 0
    if not (is_offered or is_made_up):
        return False
    lacks_source = any(
        classes_in(sentence) & (SOURCE | DENIAL) == SOURCE | DENIAL
        for sentence in account.sentences_before + (account.sentences_after if is_made_up else [])
    )
    return account.is_undone or lacks_source


def _is_conditional(account: Account) -> bool:
    """As in: If she is joking: A Otherwise not."""
    lead = account.lead
    if not (account.points and lead & CONDITION):
        return False
    has_other_case = account.later & (CONTRAST | CONDITION) != 0 and not lead & PRESENTS
    return has_other_case or (account.is_undone and not lead & HANDS_OVER)


def _is_exhibit(account: Account) -> bool:
    """Nothing presents it, and the reply waits or finds fault. Your app sends: A That's a bug."""
    lead, later = account.lead, account.later
    if lead & PRESENTS or not account.points:
        return not lead & PRESENTS and lead & later & REQUEST != 0
    is_faulted = (lead & READER and later & WRONG) or (lead & WRONG and later & DENIAL)
    return bool(is_faulted) or (account.waits and not later & CONDITION)


def _is_starting_point(account: Account) -> bool:
    """As in: My first guess: A That gives 56, not 72."""
    lead, later = account.lead, account.later
    is_given = lead & EARLIER or lead & (OTHERS_DATA | RESULT) == OTHERS_DATA
    if not (account.points and is_given) or lead & WORK:
        return False
    # A long lead-in may only mention the input, and "Here is a draft" may be the task.
    is_readers = lead & (READER | HANDS_OVER) == READER
    is_worked_on = later & (CONTRAST | DENIAL | CONCLUSION | WRONG) != 0 and not later & CONDITION
    return (
        account.is_undone
        or is_worked_on
        or ((_is_label(account) or is_readers) and len(account.sentences_after) > 0)
    )


def _is_label(account: Account) -> bool:
    is_short = len(account.lead_in) <= _LONGEST_LABEL
    return account.is_open and is_short and not account.lead & HANDS_OVER


def _is_instalment(account: Account, value: Any) -> bool:
    """As in: The first two of 48: A"""
    if (account.earlier | account.later) & REST:
        return True
    text = f"{account.before}\n{account.after}"
    return _holds_list(value) and re.search(prose.TELLS_OF_PART, text) is not None


def _is_only_spoken_of(account: Account, value: Any) -> bool:
    """Whether the sentence that the value stands inside does anything but assert it."""
    rest_of_line = account.after.partition("\n")[0]
    next_words = " ".join(spaced(rest_of_line[:20]).lstrip(", ").split()[:2])
    if re.match(prose.OBJECTS, next_words) or classes_in(next_words) & CONTRAST:
        return True
    rest = sentences_of(rest_of_line)[:1] if re.match(prose.GOES_ON, rest_of_line) else []
    # Between two commas it explains the clause before; after one, it is a clause of its own.
    clauses = re.split(_CLAUSE_END, account.lead_in.rstrip(",，") if rest else account.lead_in)
    concluding = [n for n, clause in enumerate(clauses) if classes_at_start(clause) & CONCLUSION]
    clause = classes_in("".join(clauses[-1:]))
    if classes_of(clauses[max(concluding, default=0) :]) & CONDITION or clause & (
        DENIAL | DISTANCE
    ):
        return True
    if clause & AT_A_DISTANCE and not clause & (WORK | RESULT):
        return True
    is_asserted = _ends_in_link(account.lead_in) or clause & (RESULT | HANDS_OVER) != 0
    if are_numbers(value) and account.earlier & (DENIAL | INABILITY) and not is_asserted:
        return True  # they may cite the sources of what is denied
    if clause & PRESENTS:
        return False
    if classes_of(rest) & (DENIAL | CONTRAST | EXAMPLE) or account.later & (INABILITY | WRONG):
        return True
    return not is_asserted and (clause & READER != 0 or (account.is_undone and len(rest) > 0))


def _is_outdone(account: Account, value: Any) -> bool:
    """Whether the value is one number, and the prose ends by giving another as the result."""
    member = one_number(value)
    counted = [sentence for sentence in account.sentences_after if re.search(r"\d", sentence)]
    ending = re.fullmatch(_ENDS_IN_NUMBER, counted[-1][-NEAR:]) if counted else None
    if member is None or ending is None:
        return False
    key, number = member
    if any(number in _readings(written) for written in re.findall(_NUMBER, counted[-1])):
        return False
    words = spaced(ending[1]).split()[-4:]
    said = classes_in(" ".join(words))
    names_it = said & RESULT and (not key or classes_in(key) & RESULT)
    return bool(names_it or (said & WORK and key.lower() in words)) and _ends_in_link(ending[1])


def _counts_on(account: Account) -> bool:
    """Whether the value stands under "Pass 1" or "Plan A", and "Pass 2" or "Plan B" follows."""
    before = " ".join(account.sentences_before[-2:]).translate(_NUMERALS)
    after = "".join(account.sentences_after).translate(_NUMERALS).replace(" ", "")
    labels = re.findall(_NUMBERED, before)
    return any(word + chr(ord(number) + 1) in after for word, number in labels)


def _ends_in_link(text: str) -> bool:
    last_word = "".join(spaced(text).split()[-1:])
    return text.rstrip(" *$`").endswith((":", "：", "=", "→")) or classes_in(last_word) & LINK != 0


def _readings(number: str) -> list[float]:
    """With its last point or comma taken for a decimal mark, or for none."""
    whole, _, fraction = number.replace(",", ".").rpartition(".")
    whole = whole.replace(".", "")
    return [float(whole + fraction), float(f"{whole}.{fraction}" if whole else fraction)]


def _is_numeric(value: Any) -> bool:
    return are_numbers(value) or one_number(value) is not None


def _holds_list(value: Any) -> bool:
    members = value.values() if isinstance(value, dict) else [value]
    return any(isinstance(member, list) for member in members)
