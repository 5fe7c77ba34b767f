"""Which of a reply's values is the answer, if any is: look-alikes must agree.

Each value is set aside or tallied once its setting is known, and `Selection.verdict` chooses.
"""

from __future__ import annotations

import json
import re
from typing import TYPE_CHECKING, Any, Final, final

from mypy_extensions import i64

from streamparse._engine.lookalikes import is_template, resembles
from streamparse._engine.tally import Contender, Tally
from streamparse._json.plain_data import are_numbers
from streamparse._prose import cues, stance
from streamparse._prose.classes import DISCLAIMER, RESULT, classes_of_lead_in
from streamparse._scan.found import AFTER_COLON, IN_SENTENCE
from streamparse.finish import LENGTH, STOP
from streamparse.options import Options
from streamparse.problems import Problem
from streamparse.schema.values import ARRAY

if TYPE_CHECKING:
    from streamparse.schema.checker import Checker

_AMBIGUOUS: Final = (
    'The reply holds several different JSON values; pick="first" or pick="last" takes one, '
    "and parse_all gives all"
)
_NO_ANSWER: Final = "The reply gives no answer: its JSON is "
_CUT_OFF: Final = "The reply is cut off, and its JSON may not be the whole answer"
_MOST_MENTIONS: Final = 3


@final
class Selection:
    """For one reply."""

    def __init__(self, checker: Checker | None, options: Options) -> None:
        self._checker = checker
        self._options = options
        self._cut: Contender | None = None
        self._answers: Tally | None = None  # with no schema, those in a fence
        self._in_prose: Tally | None = None  # only with no schema
        self._examples: Tally | None = None
        self._quoted: Tally | None = None
        self._stray: Contender | None = None  # the likeliest of those that cannot be the answer
        self._stray_rank: i64 = -1
        self._why_stray = ""
        self._has_code = False  # with a look-alike in it
        self._mentions: dict[str, tuple[int, Any]] | None = None  # the latest, with their offsets
        self._announced: Contender | None = None
        self._said_since = ""  # the prose after the last look-alike

    def mention(self, written: str, offset: int, numbers: Any) -> None:
        """A list of numbers, or an empty one, stands inside a sentence.

        Most are never weighed, so with `numbers` None they are read from `written` only then.
        Otherwise `written` serves only to tell one list from another.
        """
        mentions = self._mentions = self._mentions or {}
        mentions.pop(written, None)
        mentions[written] = offset, numbers
        if len(mentions) > _MOST_MENTIONS:
            del mentions[next(key for key in mentions if key != "[]")]

    def add(self, new: Contender, is_only: bool) -> None:
        """`is_only` tells that the reply has no other value, so that less needs weighing."""
        found, setting, checker = new.found, new.setting, self._checker
        new.lead = classes_of_lead_in(setting.before)
        if found.is_cut and self._cut is None:
            self._cut = new
        takes_list = checker is not None and checker.root.node.kinds & ARRAY != 0
        is_next_item = takes_list and setting.follows and found.problem is not None
        is_row = (setting.is_joined or is_next_item) and isinstance(found.value, dict)
        is_alike = (
            checker is None or not new.has_failed or is_only or is_row or resembles(found, checker)
        )
        why = self._why_set_aside(new, is_only)
        if why or not is_alike:
            self._set_aside(new, why, is_alike)
        elif setting.is_quoted:
            self._quoted = _with(self._quoted, new, False)
        elif not is_only and cues.shows_example(setting.before) and not new.lacks_brackets():
            self._examples = _with(self._examples, new, False)
            self._said_since = self._said_since if self._answers or self._in_prose else ""
        else:
            if not is_only or self._mentions is not None:
                self._heed_announcement(new)
            if checker is None and not setting.is_fenced:
                self._in_prose = _with(self._in_prose, new, True)
            else:
                self._answers = _with(self._answers, new, False)
            self._said_since = setting.after
            return
        if len(self._said_since) < 10_000:
            self._said_since += "\n" + setting.after

    def verdict(
        self, reason: str | None, all_quoted: bool
    ) -> tuple[Contender | None, Problem | None]:
        """The answer, or the value whose errors are the reply's; and what more is wrong with it."""
        if self._cut is not None:
            return self._cut, None
        tally = self._answers or self._in_prose or self._examples
        if tally is None and not (all_quoted and self._quoted):
            return self._without_answer()
        tally = tally or self._quoted
        assert tally is not None
        if tally is self._answers and self._in_prose is not None:
            tally.take_alike(self._in_prose)
        pick = self._options.pick
        winner = tally.last if pick == "last" else tally.first
        if winner is None or (pick == "only" and tally.failure is not None):
            return tally.failure, None
        if pick == "only" and (tally.rival is not None or self._has_unsure_rival(winner, tally)):
            return winner, Problem(_AMBIGUOUS, "ambiguous")
        return winner, self._doubt_about(winner, tally, reason)

    def _why_set_aside(self, new: Contender, is_only: bool) -> str:
        found, setting = new.found, new.setting
        if setting.is_code:
            return "only a part of some code"
        if new.checked is not None and new.checked.is_echo:
            return "the schema"
        # With no schema to fill in, a reply that is just JSON is read as it stands.
        has_schema = self._checker is not None and self._options.coerce
        if (has_schema or not is_only or setting.before) and is_template(found, new.has_failed):
            return "only a template, with placeholders for data"
        is_struck = setting.before.endswith("~~") and setting.after.startswith("~~")
        if is_struck or (new.lead & DISCLAIMER and cues.disclaims(setting.before)):
            return "given as the input, or as wrong"
        numbers = found.value
        if setting.is_phrase:
            return "only a part of a sentence"
        if setting.after and not new.has_failed and are_numbers(numbers) and not new.ends_line():
            self.mention(str(hash(tuple(numbers))), found.start, numbers)
            return "only a list of numbers inside a sentence"
        return ""

    def _set_aside(self, new: Contender, why: str, is_alike: bool) -> None:
        self._has_code = self._has_code or (is_alike and new.setting.is_code)
        is_echo = new.checked is not None and new.checked.is_echo
        rank = 0 if is_echo else (is_alike << 41) + (new.setting.is_fenced << 40)
        rank += 0 if is_echo else new.found.end - new.found.start
        if rank >= self._stray_rank:
            self._stray, self._stray_rank, self._why_stray = new, rank, why

    def _heed_announcement(self, new: Contender) -> None:
        """Set aside all that is before a correction or the final answer."""
        kind = cues.announcement(new.setting.before)
        if not kind:
            return
        tally = self._answers or self._in_prose
        earlier = None if tally is None else tally.last
        if earlier is not None and kind == "final" and earlier is self._announced:
            is_withdrawn = cues.takes_back(self._said_since, earlier.found.value)
            if not is_withdrawn and cues.announcement(earlier.setting.before) == "final":
                return  # two final answers may answer two questions
        if earlier is not None and 2 * len(new.signs()) <= len(earlier.signs()):
            return  # it may give only the fields that change
        self._announced = new
        self._answers = self._in_prose = self._examples = None

    def _without_answer(self) -> tuple[Contender | None, Problem | None]:
        stray, why = self._stray, self._why_stray
        if self._quoted is not None and (stray is None or not why):
            stray, why = self._quoted.kept()[0], "only quoted"
        if stray is None or stray.has_failed:
            return stray, None
        return stray, Problem(_NO_ANSWER + why, "no_json")

    def _has_unsure_rival(self, winner: Contender, tally: Tally) -> bool:
        """Whether a value set aside or outranked, or a list in a sentence, may be meant."""
        examples = self._examples
        if examples is tally and (self._quoted is not None or self._has_code):
            return True
        if examples is not None and examples is not tally:
            others = [e for e in examples.kept() if e.has_failed or not e.agrees_with(winner)]
            outranks = tally is self._in_prose and any(
                e.setting.is_fenced and e.signs().isdisjoint(winner.signs()) for e in others
            )
            before = winner.setting.before
            follows_one = any(other.found.start < winner.found.start for other in others)
            if outranks or (others and cues.supposes(before)):
                return True
            if follows_one and stance.may_add_example(before):
                return True
        outranked = None if self._in_prose is None else self._in_prose.last
        is_named = outranked is not None and outranked.lead & RESULT != 0
        if is_named and outranked is not None and not outranked.agrees_with(winner):
            return True
        return self._mentions is not None and self._is_contradicted(winner, self._mentions)

    def _is_contradicted(self, winner: Contender, mentions: dict[str, tuple[int, Any]]) -> bool:
        value = winner.parsed()
        if not isinstance(value, list) or (self._checker is None and "LIST" not in winner.signs()):
            return False
        lists = [(offset, known or _numbers_in(text)) for text, (offset, known) in mentions.items()]
        since = 0 if self._announced is None else self._announced.found.start
        # "[1] is off topic and [4] fits" names passages, unless it may be picking from the winner.
        has_labels = sum([len(numbers) == 1 for _, numbers in lists]) > 1
        is_numeric = not value or are_numbers(value)
        for offset, numbers in lists:
            is_outside = offset < winner.found.start or not winner.setting.before.strip()
            is_label = has_labels and len(numbers) == 1 and is_outside
            if (
                offset >= since
                and not is_label
                and numbers != value
                and (is_numeric or not numbers)
            ):
                return True
        return False

    def _doubt_about(self, winner: Contender, tally: Tally, reason: str | None) -> Problem | None:
        """Why the value that all agree on is no answer after all."""
        latest = winner if tally.rival is not None or tally.last is None else tally.last
        setting = latest.setting
        after = self._said_since if latest is tally.last else setting.after
        code = "truncated" if reason == LENGTH else "no_json"
        if setting.before or after:
            is_inline = setting.position == IN_SENTENCE and latest is not self._announced
            objection = stance.objection_to(
                latest.found.value, setting.before, latest.lead, after, is_inline
            )
            if objection:
                return Problem(_NO_ANSWER + objection, code)
        if latest.is_scalar_in_sentence():
            return Problem(_NO_ANSWER + "only a part of a sentence", code)
        if reason == LENGTH:
            position = setting.position
            in_sentence = position == IN_SENTENCE or (
                position == AFTER_COLON and not latest.ends_line()
            )
            has_new_fence = re.search(r"(?<!`)```(?:js?|jso)\Z", after) is not None
            may_go_on = (
                in_sentence
                or has_new_fence
                or latest.lacks_brackets()
                or cues.shows_example(setting.before)
                or stance.may_be_unfinished(setting.before, after, setting.is_fenced)
            )
        else:
            has_comma = reason != STOP and after.startswith(",")
            goes_on = has_comma or (len(after) > 0 and after.lstrip().startswith(("...", "…")))
            may_go_on = goes_on and latest.lacks_brackets()
        return Problem(_CUT_OFF, "truncated") if may_go_on else None


def _with(tally: Tally | None, new: Contender, keeps_signs: bool) -> Tally:
    tally = tally or Tally()
    tally.add(new, keeps_signs)
    return tally


def _numbers_in(written: str) -> list[Any]:
    try:
        numbers: list[Any] = json.loads(written)
    except ValueError:  # a range such as [1-3], which equals no list
        return [written, written]
    return numbers
