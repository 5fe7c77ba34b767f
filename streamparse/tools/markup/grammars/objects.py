"""Arguments in JSON, which the reader of answers reads."""

from __future__ import annotations

from typing import Any, final

from mypy_extensions import i64

from streamparse._json.faults import Fault
from streamparse._json.mender import UNFENCED
from streamparse._json.tree import A_COMMA
from streamparse.tools.markup import tags
from streamparse.tools.markup.grammars.base import ArgumentReader


@final
class JsonReader(ArgumentReader):
    """It starts at the brace."""

    def fence(self) -> i64:
        return UNFENCED

    def read(self, pos: i64) -> i64:
        return self.read_to(pos, self.window.size)

    def read_to(self, pos: i64, stop: i64) -> i64:
        self.window.pass_lines(pos)
        try:
            return self.json.read(pos, stop)
        except Fault as fault:
            return self._close_at_marker(fault)

    def _close_at_marker(self, fault: Fault) -> i64:
        """The end of the call shows that the model has finished, as the end of a fence does."""
        window, mender = self.window, self.json.mender
        pos: i64 = fault.pos
        if mender is None or self.tree.expected != A_COMMA or self.json.strings.is_open:
            raise fault
        window.look_from(pos)
        tag = tags.tag_at(window, pos)
        if not window.starved:
            if tag.role != tags.ENDS or fault.code != "syntax":
                raise fault
            mender.supply_closers(pos, True)
        return pos

    def end_of_text(self, pos: i64) -> None:
        self.json.end_of_text(pos)

    def absorbs(self, chunk: str) -> bool:
        return self.json.strings.is_open and self.json.strings.absorbs(chunk)

    def value(self) -> Any:
        if self.json.strings.is_ahead_of_tree:
            self.json.strings.show(False)
        return ArgumentReader.value(self)
