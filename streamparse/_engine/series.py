"""Gathers the items of a list that is written without its brackets."""

from __future__ import annotations

from typing import final

from streamparse._engine.tally import Contender
from streamparse._json.plain_data import same_value
from streamparse._json.written_numbers import WrittenNumbers
from streamparse._scan.found import Found, Setting
from streamparse.options import Limits
from streamparse.problems import Problem
from streamparse.repairs import Repair


def is_item(contender: Contender) -> bool:
    """For a schema that takes a list and no object."""
    if not isinstance(contender.found.value, dict) or contender.found.problem is not None:
        return False
    is_echo = contender.checked is not None and contender.checked.is_echo
    return not is_echo and (contender.has_failed or contender.lacks_brackets())


@final
class Series:
    """Items with only commas or line breaks between them."""

    def __init__(self, first: Contender, limits: Limits) -> None:
        self.first = self.last = first
        self._limits = limits
        self._items = [first.found.value]
        self._repairs = {repair.code: repair.copy() for repair in first.found.repairs}
        self._spellings = WrittenNumbers()
        self._note_spellings(first.found)

    def takes(self, item: Contender) -> bool:
        """Add `item`, if it is the next."""
        found, last = item.found, self.last
        if not (item.setting.follows and is_item(item)) or last.setting.flaw is not None:
            return False
        if found.start == last.found.end and same_value(found.value, last.found.value):
            return False  # a server that repeats itself leaves no gap
        self.last = item
        if not self._is_too_long():
            self._items.append(found.value)
            self._note_spellings(found)
            for repair in found.repairs:
                path = (len(self._items) - 1, *repair.path)
                kept = Repair(repair.code, path, repair.offset, 0)
                self._repairs.setdefault(repair.code, kept).count += repair.count
        return True

    def found(self) -> Found:
        repairs = [*self._repairs.values(), Repair("item_to_list", (), None, len(self._items))]
        found = Found(self.first.found.start, self.last.found.end, self._items, repairs)
        found.spellings = self._spellings
        if self._is_too_long():
            message = f"The list is longer than {self._limits.size} characters (Limits.size)"
            found.problem, found.is_cut = Problem(message, "limit"), True
        return found

    def setting(self) -> Setting:
        first, last = self.first.setting, self.last.setting
        setting = Setting(first.before, first.position)
        setting.is_fenced, setting.is_quoted = first.is_fenced, first.is_quoted
        setting.is_code = first.is_code or last.is_code
        setting.after, setting.flaw, setting.surplus = last.after, last.flaw, last.surplus
        return setting

    def _is_too_long(self) -> bool:
        return self.last.found.end - self.first.found.start > self._limits.size

    def _note_spellings(self, found: Found) -> None:
        if found.spellings is not None:
            self._spellings.absorb(found.spellings)
