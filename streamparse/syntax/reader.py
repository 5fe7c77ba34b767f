"""Reads one JSON value, tolerantly, from chunks: a state machine with an explicit stack.

`read` goes as far as it can, and returns the position that it reached. It stops short of the
end of the window when the value is `done`, or when a decision needs more text. Text that cannot
be read in exactly one way raises a `Fault`.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from streamparse import finish
from streamparse.build import COMPILED
from streamparse.options import Options
from streamparse.problems import excerpt
from streamparse.syntax import brackets, bulk, numbers, words
from streamparse.syntax.chars import (
    APOSTROPHE,
    CLOSE_BRACE,
    CLOSE_BRACKET,
    CLOSE_PAREN,
    COLON,
    COMMA,
    CR,
    DOT,
    ELLIPSIS,
    HASH,
    LF,
    MINUS,
    NINE,
    OPEN_BRACE,
    OPEN_BRACKET,
    OPEN_PAREN,
    PLUS,
    QUOTE,
    SPACE,
    STAR,
    TAB,
    ZERO,
    is_closer,
    is_digit,
    is_invisible,
    is_opener,
    is_quote,
    is_space,
    narrow,
)
from streamparse.syntax.comments import Comment
from streamparse.syntax.faults import CUT_OFF, ELIDED, Fault
from streamparse.syntax.lookahead import (
    literal_at,
    precedes_closer,
    skip_bare_key,
    starts_comment,
    starts_fence,
    starts_member,
    starts_value,
)
from streamparse.syntax.runs import key_between, plain_end, spaces_end
from streamparse.syntax.strings import StringReader, surely_ends
from streamparse.syntax.tree import Tree
from streamparse.syntax.window import Window

# What is expected next.
_VALUE: Final = 0
_KEY: Final = 1
_COLON: Final = 2
_COMMA: Final = 3

_SHORT_KEY: Final = 24


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Reader:
    """For one candidate."""

    def __init__(self, window: Window, options: Options) -> None:
        self.tree = Tree(window, options.repair)
        self.strings = StringReader(window, self.tree)
        self.done = False
        self.in_fence = False
        self.in_code = False  # where a bare word is a variable
        self.finish_reason: str | None = None
        self._window = window
        self._most_depth: i64 = options.limits.depth
        self._most_digits: i64 = options.limits.digits
        self._expected: i64 = _VALUE
        self._number: numbers.NumberText | None = None
        self._comment: Comment | None = None
        self._unfinished = False  # a string, number or comment is under way
        self._number_on_line = False
        self._may_be_cut = False  # the last member is a bare word, or a comment may hide more
        self._guessed_bracket = False
        self._closed_at_margin = False
        self.rests_on_guess = False  # members follow a bracket of the wrong kind

    @property
    def in_member(self) -> bool:
        return self._expected == _VALUE

    def read(self, pos: i64, stop: i64) -> i64:
        """The tokens of valid JSON are told apart here, and all others in `_read_rare_token`."""
        text = self._window.text
        while pos < stop:
            if self._unfinished:
                pos = self._resume(pos, stop)
                if self._unfinished or self.done:
                    break
                continue
            c: i64 = ord(text[pos])
            if c == SPACE:
                pos += 1
                continue
            expected = self._expected
            if c == COLON and expected == _COLON:
                self._expected = _VALUE
                pos += 1
            elif c == COMMA and expected == _COMMA:
                self._expect_member()
                pos += 1
            elif c == LF:
                self._window.note_break(pos)
                self._number_on_line = False
                pos = spaces_end(text, pos + 1, stop)
            else:
                start = pos
                if c == QUOTE and expected <= _KEY:
                    pos = self._read_string(c, text, pos, stop)
                elif expected == _VALUE and (ZERO <= c <= NINE or c == MINUS):
                    pos = self._read_number(text, pos)
                elif c == CLOSE_BRACE or c == CLOSE_BRACKET:
                    pos = self._close(c, pos)
                elif expected == _VALUE and (c == OPEN_BRACE or c == OPEN_BRACKET):
                    pos = self._open(c, pos) if COMPILED else self._open_or_decode(c, pos, stop)
                elif c == TAB or c == CR:
                    pos += 1
                else:
                    pos = self._read_rare_token(c, pos, stop)
                if self.done or (
                    pos == start and self._expected == expected and not self._unfinished
                ):
                    break
        return pos

    def end_of_text(self, pos: i64) -> None:
        """Complete the value if the model showed that it had finished; else it is cut off."""
        finished = self.finish_reason == finish.STOP
        number = self._number
        if number is not None and (finished or self.tree.depth == 0) and not number.may_be_cut():
            self._add_number(number, pos)
        if not self.done:
            self._supply_closers(pos, finished and not self._unfinished)

    def _read_rare_token(self, c: i64, pos: i64, stop: i64) -> i64:
        """To wait for more text, returns `pos` and changes nothing."""
        window = self._window
        if self._expected <= _KEY and is_quote(c):
            code = "single_quotes" if c == APOSTROPHE else "curly_quotes"
            self.tree.mend(code, pos, self._expected == _VALUE)
            return self._read_string(c, window.text, pos, stop)
        window.look_from(pos)
        literal = literal_at(window, pos) if self._expected == _VALUE else ""
        is_comment = starts_comment(window, pos)
        is_fence = starts_fence(window, pos)
        if window.starved:
            return pos
        if literal:
            return self._member_done(words.add_literal(self.tree, literal, pos))
        if is_comment:
            return self._begin_comment(c, pos)
        if is_fence:
            self._supply_closers(pos, self.in_fence)
            return pos
        if is_invisible(c):
            self.tree.mend("invisible_character", pos, False)
            return pos + 1
        end = self._read_misplaced(narrow(c), pos)
        if end > pos and narrow(c) != c:
            self.tree.mend("fullwidth_punctuation", pos, False)
        return end

    def _read_misplaced(self, c: i64, pos: i64) -> i64:
        """A full-width mark, here in its ASCII form, or a token that JSON does not have here."""
        expected = self._expected
        if is_closer(c) or c == CLOSE_PAREN:
            return self._close(c, pos)
        if c == COMMA and (expected == _COMMA or self._follows_comma()):
            if expected != _COMMA:
                self.tree.mend("doubled_comma", pos, False)
            self._expect_member()
            return pos + 1
        if expected == _COLON:
            if c != COLON:
                raise self._unexpected(pos, "a colon after the key")
            self._expected = _VALUE
            return pos + 1
        if expected == _COMMA:
            self._supply_comma(c, pos)
            return pos
        if expected == _KEY:
            return self._read_bare_key(c, pos)
        return self._open(c, pos) if is_opener(c) else self._read_bare(c, pos)

    def _resume(self, pos: i64, stop: i64) -> i64:
        strings = self.strings
        if strings.is_open:
            pos = strings.read(pos, stop)
            if not strings.is_open:
                self._unfinished = False
                if strings.is_key:
                    self._name(strings.take(pos))
                else:
                    self.tree.settle(strings.take(pos), pos)
                    self._member_done(pos)
        elif self._number is not None:
            pos = self._number.collect(self._window.text, pos, stop)
            if pos < stop:
                self._add_number(self._number, pos)
        elif self._comment is not None:
            pos = self._comment.read(self._window, pos, stop)
            self._unfinished = self._comment.is_open
            self._may_be_cut = self._may_be_cut or self._comment.has_closer
        return pos

    def _read_string(self, quote: i64, text: str, pos: i64, stop: i64) -> i64:
        start = pos + 1
        end = plain_end(text, start, stop, quote) if quote <= APOSTROPHE else start
        if end + 1 < stop and ord(text[end]) == quote and surely_ends(ord(text[end + 1])):
            # The usual string is all here, with nothing in it to decide.
            if self._expected == _KEY:
                self._name(key_between(text, start, end))
                if ord(text[end + 1]) != COLON:
                    return end + 1
                self._expected = _VALUE
                return end + 2
            self.tree.add(text[start:end], end + 1)
            return self._member_done(end + 1)
        may_wait = end + 1 >= stop and stop == self._window.size and not self._window.last
        if may_wait and self._expected == _KEY and quote == QUOTE and end - pos < _SHORT_KEY:
            return pos  # nothing shows of a key until it is whole, and one piece costs less
        self._unfinished = True
        return self.strings.begin(quote, self._expected == _KEY, start, end, stop)

    def _name(self, key: str) -> None:
        self.tree.name(key)
        self._expected = _COLON

    def _read_number(self, text: str, pos: i64) -> i64:
        window = self._window
        end = numbers.read_usual(self.tree, text, pos, window.size, self._most_digits)
        if end > pos:
            self._number_on_line = True
            return self._member_done(end)
        if end == numbers.UNUSUAL or window.last:
            self._number = numbers.NumberText(self._most_digits)
            self._unfinished = True
        return pos

    def _add_number(self, number: numbers.NumberText, end: i64) -> None:
        self._number = None
        self._unfinished = False
        number.add_to(self.tree, end)
        self._member_done(end)
        self._number_on_line = True

    def _read_bare(self, c: i64, pos: i64) -> i64:
        if c == PLUS or c == DOT:
            return self._read_number(self._window.text, pos)
        if c == OPEN_PAREN:
            self.tree.mend("python_tuple", pos)
            return self._open(c, pos)
        if c == COMMA or c == COLON:
            raise self._unexpected(pos, "a value")
        value = words.bare_value(self._window, pos, self.tree.top.key)
        if not value:
            return pos
        end = pos + len(value)
        if self.in_code or self.tree.top.closer == CLOSE_PAREN:
            raise Fault(pos, f'"{excerpt(value)}" is code, not a JSON value')
        self.tree.mend("unquoted_value", pos)
        self.tree.add(value, end)
        self._may_be_cut = True
        return self._member_done(end)

    def _read_bare_key(self, c: i64, pos: i64) -> i64:
        top = self.tree.top
        if c == OPEN_BRACE and top.count == 0 and not top.doubled:
            self.tree.mend("doubled_braces", pos, False)
            top.doubled = True
            return pos + 1
        window = self._window
        end = skip_bare_key(window, pos)
        is_key = starts_member(window, pos)
        if window.starved:
            return pos
        if not is_key:
            raise self._unexpected(pos, "a key in double quotes")
        self.tree.mend("unquoted_key", pos, False)
        self._name(key_between(window.text, pos, end))
        return end

    def _begin_comment(self, c: i64, pos: i64) -> i64:
        following = self._window.at(pos + 1)
        # After an object's last member, with no comma, a comment is a remark on that member.
        is_remark = self._expected == _COMMA and self.tree.top.closer == CLOSE_BRACE
        ends_members = not is_remark and precedes_closer(self._window, pos)
        if self._window.starved:
            return pos
        if c == HASH and not is_space(following) and self._expected == _VALUE:
            raise self._unexpected(pos, "a value")  # such as #ff8800
        self.tree.mend("comment", pos, False)
        is_block = c != HASH and following == STAR
        self._comment = Comment(is_block, ends_members, c != HASH and self._number_on_line)
        self._unfinished = True
        return pos + 1 if c == HASH else pos + 2

    def _expect_member(self) -> None:
        self._expected = _KEY if self.tree.top.closer == CLOSE_BRACE else _VALUE
        self._number_on_line = self._may_be_cut = False
        self.rests_on_guess = self._guessed_bracket

    def _follows_comma(self) -> bool:
        top = self.tree.top
        return top.count > 0 and self._expected == (_KEY if top.closer == CLOSE_BRACE else _VALUE)

    def _supply_comma(self, c: i64, pos: i64) -> None:
        window = self._window
        if self.tree.top.closer == CLOSE_BRACE:
            is_member = is_quote(c) or starts_member(window, pos)
        elif self._number_on_line:
            # 12 345 may be one number, 1 -2 a sum and 27" a length.
            is_member = is_digit(c) and not _is_group(window, pos)
        else:
            is_member = starts_value(window, pos) and brackets.may_lack_comma(self.tree.top, c)
        if window.starved:
            return
        if not is_member:
            raise self._unexpected(pos, f'a comma or "{chr(self.tree.top.closer)}"')
        self.tree.mend("missing_comma", pos, False)
        self._expect_member()

    def _open_or_decode(self, c: i64, pos: i64, stop: i64) -> i64:
        window = self._window
        tree = self.tree
        is_worth_trying = stop - pos > bulk.WORTH_BULK and window.bulk_tries > 0
        if (
            not is_worth_trying
            or tree.observer is not None
            or self._most_digits < bulk.LONGEST_NUMBER
        ):
            return self._open(c, pos)
        value, end = bulk.decode_container(window.text, pos, stop, self._most_depth - tree.depth)
        if value is None:
            window.bulk_tries -= 1
            return self._open(c, pos)
        window.count_lines(end)
        tree.add(value, end)
        self._closed_at_margin = window.starts_line(end - 1)
        self._number_on_line = self._may_be_cut = False
        return self._member_done(end)

    def _open(self, c: i64, pos: i64) -> i64:
        if self.tree.depth >= self._most_depth:
            raise Fault(pos, f"nesting is deeper than {self._most_depth} (Limits.depth)", "limit")
        if c == OPEN_BRACE:
            self.tree.open(CLOSE_BRACE)
            self._expected = _KEY
        else:
            self.tree.open(CLOSE_BRACKET if c == OPEN_BRACKET else CLOSE_PAREN)
        return pos + 1

    def _close(self, c: i64, pos: i64) -> i64:
        tree = self.tree
        top = tree.top
        after_member = self._expected == _COMMA
        end = pos + 1
        if not after_member and self._expected != _KEY and top.closer == CLOSE_BRACE:
            raise Fault(pos, f'the key "{excerpt(top.key)}" has no value')
        if c != top.closer or top.doubled or c == CLOSE_PAREN:
            window = self._window
            window.look_from(pos)
            was_cut_off = self.finish_reason == finish.LENGTH
            may_be_surplus = (
                c != top.closer and c != CLOSE_PAREN and after_member and tree.depth == 1
            )
            if may_be_surplus and brackets.is_surplus(window, pos, was_cut_off):
                return pos if window.starved else self._drop_closer(pos)
            if top.doubled:
                end = brackets.second_brace_end(window, pos)
            if window.starved:
                return pos
            brackets.check_closer(tree, c, pos, after_member)
            self._guessed_bracket = self._guessed_bracket or c != top.closer
        if not after_member and top.count > 0:
            tree.mend("trailing_comma", pos, False)
        tree.close(end)
        self._closed_at_margin = self._window.starts_line(pos)
        self._number_on_line = self._may_be_cut = False
        return self._member_done(end)

    def _drop_closer(self, pos: i64) -> i64:
        if self.rests_on_guess:
            raise Fault(pos, brackets.TWO_NESTINGS)
        self.tree.mend("surplus_bracket", pos, False)
        return pos + 1

    def _supply_closers(self, pos: i64, model_finished: bool) -> None:
        if not model_finished or self._expected != _COMMA or self._may_be_cut:
            raise Fault(pos, CUT_OFF, "truncated")
        if self.rests_on_guess or (self._closed_at_margin and brackets.may_nest_twice(self.tree)):
            raise Fault(pos, brackets.TWO_NESTINGS)
        while not self.done:
            self.tree.mend("missing_bracket", pos, False)
            self.tree.close(pos)
            self._member_done(pos)

    def _member_done(self, end: i64) -> i64:
        self._expected = _COMMA
        if self.tree.depth == 0:
            if self.tree.repairs:
                self.strings.check_repaired_candidate(end)
            self.done = True
        return end

    def _unexpected(self, pos: i64, wanted: str) -> Fault:
        c: i64 = ord(self._window.text[pos])
        if c == ELLIPSIS or (c == DOT and self._expected == _KEY):
            return Fault(pos, ELIDED)
        return Fault(pos, f'expected {wanted}, found "{excerpt(chr(c))}"')


def _is_group(window: Window, pos: i64) -> bool:
    """Whether exactly three digits come next."""
    end = pos
    while is_digit(window.at(end)):
        end += 1
    return end - pos == 3
