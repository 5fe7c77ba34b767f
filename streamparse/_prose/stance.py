"""Whether a reply stands by the one value that it holds.

Ordinary replies are full of single words of doubt, so none counts alone. A value is disowned when
its lead-in keeps it at a distance and the rest of the prose shows that the work was not done.
"""

from __future__ import annotations

import re
from typing import Any, Final, final

from mypy_extensions import i64

from streamparse._json.chars import is_digit
from streamparse._prose.cues import without_quotations
from streamparse._prose.phrases import spaced, word_classes
from streamparse._prose.vocabulary import Vocabulary
from streamparse.lexicon import grammar, prose

_DENIAL: Final = 1 << 0
_CONDITION: Final = 1 << 1
_CONTRAST: Final = 1 << 2
_EXAMPLE: Final = 1 << 3
_FICTION: Final = 1 << 4
_OTHERS_DATA: Final = 1 << 5
_EARLIER: Final = 1 << 6
_LATER: Final = 1 << 7
_INABILITY: Final = 1 << 8
_REQUEST: Final = 1 << 9
_WORK: Final = 1 << 10
_RESULT: Final = 1 << 11
_HANDS_OVER: Final = 1 << 12
_LINK: Final = 1 << 13
_COURTESY: Final = 1 << 14
_DISTANCE: Final = 1 << 15
_CONCLUSION: Final = 1 << 16
_GAP: Final = 1 << 17
_PART: Final = 1 << 18
_REST: Final = 1 << 19
_WRONG: Final = 1 << 20
_APOLOGY: Final = 1 << 21
_READER: Final = 1 << 22
_QUESTION: Final = 1 << 23
_NEXT: Final = 1 << 24
_CLASSES: Final = {
    _DENIAL: grammar.DENIAL,
    _CONDITION: grammar.CONDITION,
    _CONTRAST: grammar.CONTRAST,
    _EXAMPLE: grammar.EXAMPLE,
    _FICTION: grammar.FICTION,
    _OTHERS_DATA: grammar.OTHERS_DATA,
    _EARLIER: grammar.EARLIER,
    _LATER: grammar.LATER,
    _INABILITY: grammar.INABILITY,
    _REQUEST: grammar.REQUEST,
    _WORK: grammar.OWN_WORK + grammar.CONCLUSION,
    _RESULT: grammar.RESULT,
    _HANDS_OVER: grammar.HANDS_OVER,
    _LINK: grammar.LINKS,
    _COURTESY: grammar.COURTESY,
    _DISTANCE: grammar.REPORTS + prose.DISTANCES,
    _CONCLUSION: grammar.CONCLUSION,
    _GAP: prose.EXPLAINS_GAP,
    _PART: prose.MAY_TELL_OF_PART,
    _REST: prose.PROMISES_REST,
    _WRONG: grammar.WRONG,
    _APOLOGY: grammar.APOLOGY,
    _READER: grammar.READER,
    _QUESTION: grammar.QUESTION_WORDS,
    _NEXT: grammar.NEXT,
}
_PRESENTS: Final = _WORK | _RESULT | _HANDS_OVER
_AT_A_DISTANCE: Final = _CONDITION | _EXAMPLE | _OTHERS_DATA | _EARLIER | _LATER
_TROUBLE: Final = _FICTION | _INABILITY | _REQUEST | _QUESTION | _WRONG | _PART | _REST

_NEAR: Final = 400  # characters
_LONGEST_LEAD_IN: Final = 200
_LONGEST_LABEL: Final = 24
_SENTENCE: Final = r"(?:[^.!?\n。！？؟।]|[.!?](?=[\w,])|(?<=e\.g)\.)+[.!?。！？؟।]?"
_OPEN_END: Final = r"(?:[^.!?。！？؟।]|e\.g\.)\Z"
_CLAUSE_END: Final = r"[,，、،;；]"
_NUMBER: Final = r"-?\d+(?:[.,]\d+)*"
_ENDS_IN_NUMBER: Final = rf"(.*?)[ *$`]*({_NUMBER})[ *$`]*[.!。]?"
_NUMBERED: Final = r"([^\W\d]{2}) ?(\d{1,2})(?!\d)"

_prepared: Final[list[Vocabulary]] = []


def _classes_in(text: str, last: i64 = 2**60) -> i64:
    if not _prepared:
        _prepared.append(word_classes(_CLASSES))
    return _prepared[0].bits_in(text, last)


def objection_to(value: Any, before: str, after: str, is_inline: bool) -> str:
    """What the prose makes of the value, if that is less than the answer; else ""."""
    reach = _lead_in_size(before)
    lead = _classes_in(before, reach)
    around = _classes_in(after) | (lead if reach == len(before) else _classes_in(before, _NEAR))
    may_object = is_inline or lead & _AT_A_DISTANCE or around & _TROUBLE
    if may_object or (after and _has_digit(after)):
        return _Account(before, after).objection_to(value, is_inline)
    return ""


def may_be_unfinished(before: str, after: str, is_fenced: bool) -> bool:
    """For a reply that is cut off in the prose after its value: whether that was only a step."""
    if not (before.strip() and after.strip()):
        return False
    account = _Account(before, after)
    if account.counts_on() or (account.points and account.lead & (_EARLIER | _OTHERS_DATA)):
        return not account.lead & _WORK or account.counts_on()
    if account.lead & _PRESENTS:
        return False
    return account.later & (_WRONG | _NEXT | (0 if is_fenced else _CONTRAST | _DENIAL)) != 0


def names_result(before: str) -> bool:
    return _classes_in(before, _lead_in_size(before)) & _RESULT != 0


def may_add_example(before: str) -> bool:
    """For a value after an example: whether it may be one more, for all that its lead-in says."""
    account = _Account(before, "")
    is_presented = account.lead & (_PRESENTS | _LINK) != 0 and not account.lead & _CONDITION
    return account.points and not is_presented


@final
class _Account:
    """The classes of the words in the lead-in, in all that is near before, and in what follows."""

    def __init__(self, before: str, after: str) -> None:
        self._text = f"{before[-_NEAR:]}\n{after}"
        self._before = _sentences(without_quotations(before)[-_NEAR:])
        self._after = [s for s in _sentences(without_quotations(after)) if not _is_courtesy(s)]
        self._rest_of_line = after.partition("\n")[0]
        self._goes_on = re.match(prose.GOES_ON, after) is not None  # the value's own sentence
        self._lead_in = self._before[-1] if self._before else ""
        self.lead = _classes_of(self._before[-1:])
        self.points = re.search(_OPEN_END, self._lead_in) is not None
        self.earlier = _classes_of(self._before)
        self.later = _classes_of(self._after)

    def objection_to(self, value: Any, is_inline: bool) -> str:
        around = self.earlier | self.later
        is_undone = around & (_REQUEST | _INABILITY) != 0
        if any(_classes_in(s) & _APOLOGY and _classes_in(s) & _WRONG for s in self._after[:2]):
            return "taken back"
        is_offered = self.lead & (_EXAMPLE | _LATER) and (self.points or self.lead & _HANDS_OVER)
        if is_undone and (is_offered or (_classes_of(self._before[-3:]) | self.later) & _FICTION):
            return "only an example"
        if self.lead & _REQUEST and self.later & _REQUEST and not self.lead & _PRESENTS:
            return "shown, but not as the answer"
        if self.points or self.lead & _HANDS_OVER:
            if is_inline and self.points and self._is_only_spoken_of(value):
                return "only spoken of"
            objection = self._objection_to_lead_in(is_undone)
            if objection:
                return objection
        if around & _REST or (_holds_list(value) and re.search(prose.TELLS_OF_PART, self._text)):
            return "only a part of what was asked for"
        if self._gives_other_number(value) or (_holds_only_numbers(value) and self.counts_on()):
            return "only a step towards it"
        return ""

    def counts_on(self) -> bool:
        """Whether the value stands under "Pass 1", and "Pass 2" follows."""
        after = " ".join(self._after).lower().replace(" ", "")
        labels = re.findall(_NUMBERED, " ".join(self._before[-2:]).lower())
        return any(f"{word}{int(number) + 1}" in after for word, number in labels)

    def _objection_to_lead_in(self, is_undone: bool) -> str:
        lead, later = self.lead, self.later
        goes_on = is_undone or len(self._after) > 0
        if lead & _CONDITION:
            has_other_case = later & (_CONTRAST | _CONDITION) != 0 and not lead & _PRESENTS
            if has_other_case or (is_undone and not lead & _HANDS_OVER):
                return "given only on a condition"
        if lead & _WORK or not goes_on:
            return ""
        waits = (self.earlier | later) & _REQUEST != 0
        is_faulted = later & _WRONG != 0 and lead & _READER != 0
        is_warning = lead & _WRONG != 0 and later & _DENIAL != 0
        if not lead & _PRESENTS and (
            is_faulted or is_warning or (waits and not later & _CONDITION)
        ):
            return "shown, but not as the answer"
        # A long lead-in may only mention the input, and "Here is a draft" may be the task.
        is_label = len(self._lead_in) <= _LONGEST_LABEL and not lead & _HANDS_OVER
        is_worked_on = later & (_CONTRAST | _DENIAL | _CONCLUSION | _WRONG) != 0
        if not (is_label or is_undone or (is_worked_on and not later & _CONDITION)):
            return ""
        if lead & _OTHERS_DATA and not lead & _RESULT:
            return "given as the input, or as someone else's"
        return "only an earlier state or a try" if lead & _EARLIER else ""

    def _is_only_spoken_of(self, value: Any) -> bool:
        """For a value inside a sentence: whether the sentence does anything but assert it."""
        next_words = " ".join(spaced(self._rest_of_line[:20]).lstrip(", ").split()[:2])
        if re.match(prose.OBJECTS, next_words) or _classes_in(next_words) & _CONTRAST:
            return True
        sentence = _since_conclusion(self._lead_in)
        clauses = [clause for clause in re.split(_CLAUSE_END, sentence) if clause.strip()]
        clause = _classes_in(clauses[-1]) if clauses else 0
        if _classes_in(sentence) & _CONDITION or clause & (_DENIAL | _DISTANCE):
            return True
        if clause & _AT_A_DISTANCE and not clause & (_WORK | _RESULT):
            return True
        is_linked = _classes_in(" ".join(spaced(sentence).split()[-1:])) & _LINK != 0
        if clause & _READER and not (is_linked or clause & _PRESENTS):
            return True
        rest = _classes_of(_sentences(self._rest_of_line)[:1] if self._goes_on else [])
        if rest & (_DENIAL | _INABILITY | _WRONG | _CONTRAST) and not clause & _PRESENTS:
            return True
        # Numbers that nothing joins to their sentence may cite sources for what it denies.
        is_cited = _holds_only_numbers(value) and not (
            is_linked or clause & (_RESULT | _HANDS_OVER)
        )
        return is_cited and self.earlier & (_DENIAL | _INABILITY) != 0

    def _gives_other_number(self, value: Any) -> bool:
        """Whether the value is one number, and the prose ends by giving another as the result."""
        key = ""
        if isinstance(value, dict) and len(value) == 1:
            key, value = next(iter(value.items()))
        counted = [sentence for sentence in self._after if _has_digit(sentence)]
        if not counted or not (type(value) is int or type(value) is float):
            return False
        ending = re.fullmatch(_ENDS_IN_NUMBER, counted[-1])
        if ending is None or any(_spells(n, value) for n in re.findall(_NUMBER, counted[-1])):
            return False
        words = spaced(ending[1]).split()[-4:]
        is_linked = (
            ending[1].endswith((":", "：", "=")) or _classes_in(" ".join(words[-1:])) & _LINK
        )
        said = _classes_in(" ".join(words))
        is_result = said & _RESULT and (not key or _classes_in(key) & _RESULT)
        is_named = is_result or (said & _WORK and key.lower() in words)
        return bool(is_linked and is_named)


def _lead_in_size(before: str) -> i64:
    """How many of the last characters surely hold the last sentence."""
    size: i64 = len(before)
    return size if size < _LONGEST_LEAD_IN else _LONGEST_LEAD_IN


def _sentences(text: str) -> list[str]:
    sentences = [sentence.strip(" \t\r*_") for sentence in re.findall(_SENTENCE, text)]
    return [sentence for sentence in sentences if any(c.isalnum() for c in sentence)]


def _is_courtesy(sentence: str) -> bool:
    classes = _classes_in(sentence)
    return classes & _COURTESY != 0 and not classes & _FICTION


def _classes_of(sentences: list[str]) -> i64:
    """To say why one field is null is not to decline."""
    found: i64 = 0
    for sentence in sentences:
        classes = _classes_in(sentence)
        is_note = classes & _GAP != 0 and not classes & (_FICTION | _EXAMPLE)
        if is_note:
            classes &= ~_INABILITY
        if classes & _NEXT and not _classes_in(sentence[:12]) & _NEXT:
            classes &= ~_NEXT
        if classes & _QUESTION and sentence[-1] in "?？؟":
            classes |= _REQUEST
        found |= classes
    return found


def _since_conclusion(sentence: str) -> str:
    """What follows its last "so" or "therefore"."""
    clauses = re.split(_CLAUSE_END, sentence)
    starts = [n for n, clause in enumerate(clauses) if _classes_in(clause[:12]) & _CONCLUSION]
    return ",".join(clauses[max(starts, default=0) :])


def _has_digit(text: str) -> bool:
    size: i64 = len(text)
    pos: i64 = 0
    while pos < size and not is_digit(ord(text[pos])):
        pos += 1
    return pos < size


def _spells(written: str, number: float) -> bool:
    return re.sub(r"\D", "", written).strip("0") == re.sub(r"\D", "", repr(number)).strip("0")


def _holds_list(value: Any) -> bool:
    members = value.values() if isinstance(value, dict) else [value]
    return any(isinstance(member, list) for member in members)


def _holds_only_numbers(value: Any) -> bool:
    return (
        isinstance(value, list)
        and len(value) > 0
        and all(type(item) in (int, float) for item in value)
    )
