"""Reads one comment, and refuses one that stands for data or has swallowed some.

"And so on" can be said in any language. So where a comment could mean that, it is dropped only if
it is short, is like the comments before it, or is in a language whose words for that are known.
"""

from __future__ import annotations

import re
from typing import Final, final

from mypy_extensions import i64

from streamparse._json.chars import (
    CLOSE_BRACE,
    LF,
    SLASH,
    STAR,
    is_closer,
    is_line_break,
    is_space,
    narrow,
)
from streamparse._json.faults import Fault
from streamparse._json.frames import Frame
from streamparse._json.lookahead import starts_fence
from streamparse._json.tree import A_COMMA, Tree
from streamparse._json.window import Window
from streamparse.lexicon.values import (
    AND_THE_REST,
    AS_BEFORE,
    CUT_SHORT,
    ENGLISH,
    LEFT_OUT,
    MORE,
    OTHER_LANGUAGES,
    STAND_IN_VALUE,
    THE_REST,
)

_DOTS: Final = r"\W{0,8}(?:\.\.\.|…)"
_COUNT_OR_ASIDE: Final = r"\d|\A[(\[（<]"
# No minus, as "// 1 - 10" gives a range.
_DIVISOR: Final = r"(?:[0-9.]{1,20}|[A-Za-z])(?: ?(?:[+*]|//) ?[0-9.]{1,20}){0,8},?"
_ABBREVIATION: Final = r"(?:[^\W\d]{1,3}\. ?){2,3}|[^\W\d]{2,4}\."  # such as "osv." and "m.m."
# Scripts with no spaces have about two characters to a word.
_WORD: Final = r"[\u0e00-\u0eff]{1,4}|[\u3040-\u9fff]{1,2}|[^\W\d_\u3040-\u9fff][^\s\u3040-\u9fff]*"

_LONGEST_REMARK: Final = 400  # characters that are read

# Where a comment stands.
BESIDE_MEMBER: Final = 0
BEFORE_MEMBER: Final = 1  # on the line of the member before, where another could follow
IN_PLACE_OF_MEMBER: Final = 2


def stands_for_data(words: str) -> bool:
    """Whether a comment says so, wherever it stands."""
    return bool(re.match(_DOTS, words) or re.search(LEFT_OUT, words))


def _may_end_early(words: str, place: i64, top: Frame) -> bool:
    """For a container's last comment."""
    longest = top.longest_comment
    if place == IN_PLACE_OF_MEMBER or re.match(AND_THE_REST, words):
        return True
    # Among other remarks, "tools, tests, etc." is one more. Only its start can speak of the rest.
    start = " ".join(words.split()[:2]) if longest >= 0 else words
    if place == BEFORE_MEMBER and (re.search(_DOTS, start) or re.search(MORE, start)):
        return True
    size = _count_words(words)
    if top.closer == CLOSE_BRACE:
        if longest >= 0 and size <= longest + 1:  # one remark among others
            return False
        is_read = _is_english(words) or re.search(OTHER_LANGUAGES, words)
        is_on_member = top.key.lower() in re.findall(r"\w+", words.lower())
        if re.search(THE_REST, words) or (size > 1 and re.search(AS_BEFORE, words)):
            return True
        return size > 2 and not (is_read or is_on_member)
    if re.search(THE_REST, start):
        return True
    if longest < 0:
        is_record = isinstance(top.last_member(), dict)
        if re.search(_COUNT_OR_ASIDE, words) or size > (2 if is_record else 3):
            return True
    is_odd = size > max(longest, 0) + 1 or re.fullmatch(_ABBREVIATION, words) is not None
    return is_odd and not _is_english(words)


def _may_skip_members(words: str, top: Frame) -> bool:
    """For a comment that stands where a member would, and has one after it."""
    if (
        re.search(_DOTS + r"\W*\Z", words)
        or re.search(THE_REST, words)
        or re.search(AS_BEFORE, words)
    ):
        return True
    if top.closer == CLOSE_BRACE or top.count == 0 or top.longest_comment >= 0:
        return False
    # A list's first comment is no heading, if the first items have none.
    if re.search(_COUNT_OR_ASIDE, words) or re.match(AND_THE_REST, words):
        return True
    return bool(re.search(MORE, words)) if _is_english(words) else _count_words(words) > 1


def _count_words(words: str) -> i64:
    return len(re.findall(_WORD, words))


def _is_english(words: str) -> bool:
    return words.isascii() and re.search(ENGLISH, words) is not None


@final
class Comment:
    """From after its opening `mark`, which is the last of its one or two, up to the next token."""

    def __init__(self, window: Window, tree: Tree, mark: i64) -> None:
        self.is_open = True
        self.has_closer = False
        self.place: i64 = BESIDE_MEMBER
        self._top = top = tree.top
        self._is_block = mark == STAR
        self._may_divide = mark == SLASH and tree.follows_number()
        self._after_star = False
        self._has_ended = False
        self._pieces: list[str] = []
        is_on_own_line = window.line_start > tree.member_end
        if top.count == 0 or is_on_own_line or (tree.follows_comma() and self._is_block):
            self.place = IN_PLACE_OF_MEMBER
        elif tree.follows_comma() or top.closer != CLOSE_BRACE:
            self.place = BEFORE_MEMBER
        is_after_member = tree.expected == A_COMMA or tree.follows_comma()
        is_beside = is_after_member and not is_on_own_line
        self._is_on_container = is_beside and isinstance(top.last_member(), (dict, list))

    def read(self, window: Window, start: i64, stop: i64) -> i64:
        pos = start if self._has_ended else self._read_words(window, start, stop)
        while self._has_ended and pos < stop:
            c: i64 = ord(window.text[pos])
            if not is_space(c):
                window.look_from(pos)
                is_last = is_closer(narrow(c)) or starts_fence(window, pos)
                if not window.starved:
                    self._check(is_last, pos)
                break
            if c == LF:
                window.note_break(pos)
            pos += 1
        return pos

    def _read_words(self, window: Window, start: i64, stop: i64) -> i64:
        text = window.text
        pos = start
        while pos < stop and not self._has_ended:
            c: i64 = ord(text[pos])
            if self._is_block:
                self._has_ended = self._after_star and c == SLASH
                self._after_star = c == STAR
                if c == LF:
                    window.note_break(pos)
                pos += 1
            elif is_line_break(c):
                self._has_ended = True
            else:
                pos += 1
        self._pieces.append(text[start:pos])
        return pos

    def _check(self, is_last: bool, pos: i64) -> None:
        self.is_open = False
        words = "".join(self._pieces).strip()
        remark = words.removesuffix("*/").rstrip()[:_LONGEST_REMARK]
        if is_last:
            is_gap = _may_end_early(remark, self.place, self._top)
        else:
            is_gap = self.place == IN_PLACE_OF_MEMBER and _may_skip_members(remark, self._top)
        if self._is_on_container and not is_gap:
            is_gap = bool(re.search(CUT_SHORT, remark) or re.match(THE_REST, remark))
        if is_gap or stands_for_data(remark) or re.match(STAND_IN_VALUE, remark):
            raise Fault(pos, "this comment may stand in place of data; write all of it out")
        self._top.longest_comment = max(self._top.longest_comment, _count_words(remark))
        if self._is_block:
            return
        self.has_closer = "}" in words or "]" in words
        if words.count('"') % 2 and re.search(r'(?<![0-9])",?\Z', words):
            raise Fault(pos, "this comment could also be the end of the string before it")
        if re.fullmatch(_DIVISOR, words) and self._may_divide:
            raise Fault(pos, "this comment could also be a division")
