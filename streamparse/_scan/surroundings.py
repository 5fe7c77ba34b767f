"""Works out the `Setting` of each value, from what the scanner passes before and after it."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from streamparse._json.chars import COMMA, is_closer, narrow
from streamparse._json.faults import ELIDED, located
from streamparse._json.lookahead import last_token
from streamparse._json.window import Window
from streamparse._scan import fences, tails
from streamparse._scan.enclosure import FRAGMENT, Enclosure
from streamparse._scan.found import LINE_START, Found, Listener, Setting
from streamparse._scan.stretch import Stretch
from streamparse._scan.value import ValueScan
from streamparse.problems import Problem
from streamparse.repairs import Repair

_OPEN_ENDED: Final = "its closing brackets are missing and text follows, so it may go on"


@final
class Surroundings:
    """A setting is reported when the next value begins, or the reply ends."""

    def __init__(
        self, window: Window, fence: fences.Fence, enclosure: Enclosure, may_repair: bool
    ) -> None:
        self.setting: Setting | None = None  # of the latest value, until it is reported
        self.prose = Stretch()  # since the latest value
        self.may_be_code = False  # that value is in a fence of another language
        self.found: Found | None = None  # that value, once it has ended
        self.value_end: i64 = -1
        self._window = window
        self._fence = fence
        self._enclosure = enclosure
        self._may_repair = may_repair

    def begin_value(self, pos: i64, token: i64, position: i64, listener: Listener) -> None:
        """A value begins at `pos`. `token` is the last place before it that is not white space."""
        window, fence, enclosure = self._window, self._fence, self._enclosure
        previous = narrow(window.behind(token))
        gap_start = last_token(window, token) if previous == COMMA else token
        follows = window.base + gap_start + 1 == self.value_end and self.setting is not None
        is_joined = enclosure.begin_value(window.at(pos), previous) or (
            follows and previous == COMMA
        )
        setting = self.setting = Setting(self.settle(is_joined, listener), position)
        self.found = None
        setting.follows = follows
        setting.is_joined = is_joined
        setting.is_quoted = enclosure.in_block_quote
        is_first = fence.admit_value() or (follows and fence.is_owned)
        self.may_be_code = fence.is_code()
        if self.may_be_code:
            setting.is_code = not (is_first or tails.starts_code(setting.before))
        elif fence.kind != fences.NO_FENCE:
            setting.is_fenced = fence.is_owned or position >= LINE_START

    def flaw_in_tail(self, value: ValueScan, found: Found, pos: i64, token: i64) -> str:
        """Why the value that ends at `pos`, with `token` next, is not whole after all; or ""."""
        window = self._window
        if found.problem is not None:
            return ""
        if is_closer(narrow(window.at(token))):
            may_close_more = self._enclosure.may_be_member or value.reader.rests_on_guess()
            return FRAGMENT if may_close_more or not self._may_repair else ""
        if self._enclosure.continues(window, pos, found.value):
            return FRAGMENT
        in_json_fence = self._fence.kind == fences.JSON
        return ELIDED if tails.is_followed_by_elision(window, token, in_json_fence) else ""

    def void(self, pos: i64, reason: str) -> None:
        if self.setting is not None:
            self.setting.flaw = located(self._window, pos, reason)

    def forget(self) -> None:
        """All so far was reasoning."""
        self.prose.take()
        self.setting = None

    def settle(self, is_joined: bool, listener: Listener) -> str:
        """Report the setting of the latest value, and return the prose after it."""
        after = self.prose.take()
        setting, found = self.setting, self.found
        if setting is None or found is None:
            return after
        setting.after = after
        setting.is_joined = setting.is_joined or is_joined
        if self.may_be_code and not tails.ends_code(after):
            setting.is_code = True
        flaw = setting.flaw
        if flaw is not None and self._may_repair and tails.repeats_ending(found.value, after):
            setting.flaw, setting.surplus = None, Repair("surplus_bracket", (), flaw.offset)
        elif found.repairs and flaw is None and tails.may_go_on(found, after):
            setting.flaw = Problem(f"Invalid JSON: {_OPEN_ENDED}", "truncated")
        listener.settled(setting)
        return after
