"""The values that could be the answer, and a tally of them that does not grow with their number."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any, Final, final

from mypy_extensions import i64

from streamparse._engine.lookalikes import MOST_SIGNS, signs_of
from streamparse._json.plain_data import same_value
from streamparse._scan.found import Found, Setting
from streamparse.problems import Problem
from streamparse.repairs import Repair

if TYPE_CHECKING:
    from streamparse.schema.checker import Checked

_ENDS_LINE: Final = r"[ \t.。;`*$\\)}\]]*(?:[\r\n<#]|//|\Z)"


@final
class Contender:
    """A value, what the schema made of it (None without one), and what stands around it."""

    def __init__(self, found: Found, checked: Checked | None, setting: Setting) -> None:
        self.found = found
        self.checked = checked
        self.setting = setting
        self.lead: i64 = 0  # the classes of its lead-in's words, once it is weighed
        self.has_failed = not (found.problem is None and setting.flaw is None) or (
            checked is not None and len(checked.errors) > 0
        )

    def errors(self) -> list[Problem]:
        problem = self.found.problem or self.setting.flaw
        if problem is not None:
            return [problem]
        return [] if self.checked is None else self.checked.errors

    def parsed(self) -> Any:
        return self.found.value if self.checked is None else self.checked.parsed

    def repairs(self) -> list[Repair]:
        repairs = self.found.repairs
        if self.checked is not None and self.checked.repairs:
            repairs = repairs + self.checked.repairs
        return repairs if self.setting.surplus is None else [*repairs, self.setting.surplus]

    def signs(self) -> set[str]:
        return signs_of(self.found, self.has_failed)

    def lacks_brackets(self) -> bool:
        """Whether it is a list only by coercion, so that nothing shows where the list ends."""
        is_pending = self.checked is not None and self.checked.pending is not None
        repairs = self.found.repairs if is_pending else self.repairs()  # pending ones wrap nothing
        return any(r.code == "item_to_list" and not r.path for r in repairs)

    def agrees_with(self, other: Contender) -> bool:
        """Two equal items may be a repeat or two items, so they do not."""
        return same_value(self.parsed(), other.parsed()) and not (
            self.lacks_brackets() and other.lacks_brackets()
        )

    def is_scalar_in_sentence(self) -> bool:
        """Whether a sentence runs on through the fence of a scalar."""
        if not self.setting.after or isinstance(self.found.value, (dict, list)):
            return False
        return (
            self.setting.before.rstrip()[-1:].isalnum()
            and self.setting.after.lstrip()[:1].islower()
        )

    def ends_line(self) -> bool:
        setting = self.setting
        return setting.is_fenced or re.match(_ENDS_LINE, setting.after) is not None


@final
class Tally:
    """Values that must agree. It keeps the first, the last, one rival and one failure."""

    def __init__(self) -> None:
        self.first: Contender | None = None
        self.last: Contender | None = None
        self.rival: Contender | None = None
        self.failure: Contender | None = None
        self.signs_let_go: set[str] | None = None

    def add(self, new: Contender, keeps_signs: bool) -> None:
        first = self.first
        if new.has_failed:
            let_go, self.failure = self.failure, new
        elif first is None:
            self.first = self.last = new
            return
        else:
            self.last = new
            if new.agrees_with(first):
                return
            let_go, self.rival = self.rival, new
        if let_go is not None and keeps_signs:
            signs = self.signs_let_go = self.signs_let_go or set()
            if len(signs) < 10 * MOST_SIGNS:
                signs |= let_go.signs()

    def take_alike(self, other: Tally) -> None:
        """Weigh too those of `other` that are like these."""
        own = self.kept()
        signs = {sign for each in own for sign in each.signs()}
        alike = [each for each in other.kept() if not signs.isdisjoint(each.signs())]
        if alike:
            self.first = self.last = self.rival = self.failure = None
            for each in sorted(own + alike, key=_start):
                self.add(each, False)
        if not signs.isdisjoint(other.signs_let_go or ()):
            self.rival = self.rival or other.rival or other.failure

    def kept(self) -> list[Contender]:
        held = [self.first, self.rival, self.last, self.failure]
        return [each for each in dict.fromkeys(held) if each is not None]


def _start(contender: Contender) -> int:
    return contender.found.start
