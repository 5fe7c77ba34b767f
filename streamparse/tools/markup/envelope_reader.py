"""Reads a JSON object that holds a whole call, and pauses where that call's arguments begin.

They then get a reader of their own, so that they stream under their tool's schema.
"""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from streamparse._json.tree import A_VALUE, NOTHING
from streamparse._json.window import Window
from streamparse.problems import Problem
from streamparse.tools.arguments.rules import ArgumentRules
from streamparse.tools.markup import envelopes
from streamparse.tools.markup.grammars.objects import JsonReader
from streamparse.tools.markup.written_call import WrittenCall


@final
class EnvelopeReader:
    def __init__(self, window: Window, rules: ArgumentRules) -> None:
        self.json = JsonReader(window, rules.options, None)
        self.name = ""  # of the tool at whose arguments it has paused
        self.has_paused = False  # it does so only once
        self._window = window
        self._rules = rules

    def read(self, pos: i64) -> i64:
        """It is read up to each brace in turn, as that may begin the arguments."""
        json, tree = self.json, self.json.tree
        self.name = ""
        while not self.has_paused and tree.expected != NOTHING:
            brace: i64 = self._window.text.find("{", pos)
            if brace < 0:
                break
            pos = json.read_to(pos, brace)
            if pos < brace or tree.expected == NOTHING:
                break
            self.name = self._tool_of_next_value() if pos == brace else ""
            if self.name:
                self.has_paused = True
                return pos
            pos = json.read_to(pos, brace + 1)
            if pos <= brace:
                break
        return pos if tree.expected == NOTHING else json.read(pos)

    def given_id(self) -> str | None:
        return envelopes.id_in(self.json.tree.frames[0].members)

    def _tool_of_next_value(self) -> str:
        """The tool whose arguments come next, or ""."""
        tree = self.json.tree
        top = tree.top
        if tree.depth == 0 or tree.expected != A_VALUE or self.json.json.strings.is_open:
            return ""
        if top.repeated or tree.depth > envelopes.MOST_WRAPPERS + 1:
            return ""
        if any(key not in envelopes.WRAPPER_KEYS for key in tree.path(False)):
            return ""
        name = envelopes.name_in(top.members) if top.key in envelopes.ARGUMENT_KEYS else ""
        if tree.depth == 1 and top.count == 0 and top.key not in envelopes.WRAPPER_KEYS:
            name = top.key
        return name if self._rules.declared(name) else ""

    def calls(self, streamed: WrittenCall | None, problem: Problem | None) -> list[WrittenCall]:
        """Those in the object so far. `streamed` is the one at which it paused."""
        tree = self.json.tree
        calls = envelopes.open_envelopes(self.json.value(), self._rules.declared)
        if streamed is not None and len(calls) == 1:
            streamed.name, streamed.given_id = calls[0].name or streamed.name, calls[0].given_id
            streamed.problem = calls[0].problem
            calls = [streamed]
        for call in calls:
            if call is not streamed and tree.depth == 0:
                call.spellings = tree.spellings_for(0)
            own = [r for r in call.repairs if all(r.code != o.code for o in tree.repairs)]
            call.repairs = [repair.copy() for repair in tree.repairs] + own
            call.problem = problem or call.problem
        return calls
