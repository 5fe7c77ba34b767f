"""Calls that stand together in a reply, and what their place in its text says of them."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from streamparse._json.chars import (
    BACKTICK,
    LESS,
    is_one_of,
    is_word,
)
from streamparse.tools.markup.section import Section
from streamparse.tools.markup.written_call import WrittenCall

PLAIN: Final = 0
APART: Final = 1  # unmarked or fenced: it counts if the reply holds nothing else
DOUBTFUL: Final = 2  # perhaps quoted: it never runs
SHOWN: Final = 3


@final
class Passage:
    def __init__(self, standing: i64, last_mark: str, starts_line: bool) -> None:
        self.standing = standing
        self.last_mark = last_mark  # of the sentence that it stands in, or ""
        self.starts_line = starts_line
        self.is_disowned = False
        self.calls: list[WrittenCall] = []
        self.text: list[str] = []
        self.gap: list[str] = []  # white space and fence marks after it
        self.is_json = False  # the scanner has read it as a value

    def is_mid_sentence(self) -> bool:
        return not self.starts_line and self.last_mark not in ("", ":", "：")

    def is_broken_code(self, section: Section) -> bool:
        """Whether it is a line of Python that only begins as a call does."""
        is_broken = any(call.problem is not None for call in self.calls)
        is_bracketed = "".join(self.text).lstrip("` \r\n").removeprefix("json").lstrip()[:1] in "[{"
        return is_broken and not section.is_marked and not is_bracketed

    def sentence_goes_on(self, section: Section) -> bool:
        c = section.next_char
        if c < 0 or c == LESS:
            return False
        is_small = chr(c).islower()
        if not section.next_is_on_line:
            return is_small and self.last_mark not in ("", ":", "：")
        if (
            is_small
            or is_one_of(c, ",;:)\"'”’»，；）—–-")
            or (c == BACKTICK and self.standing != APART)
        ):
            return True
        is_in_sentence = not self.starts_line and self.last_mark != ""
        if is_one_of(c, ".!?。！？"):
            return is_in_sentence
        return is_word(c) and (self.is_mid_sentence() or (is_in_sentence and not chr(c).isupper()))
