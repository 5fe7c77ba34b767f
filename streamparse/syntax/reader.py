"""Reads one JSON value, tolerantly, from chunks: a state machine with an explicit stack.

`read` goes as far as it can, and returns the position that it reached. It stops short of the
end of the window when the value is `done`, or when a decision needs more text. Text that cannot
be read in exactly one way raises a `Fault`.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from streamparse import finish
from streamparse.options import Options
from streamparse.problems import excerpt
from streamparse.syntax import numbers, words
from streamparse.syntax.chars import (
    APOSTROPHE,
    BACKTICK,
    CLOSE_BRACE,
    CLOSE_BRACKET,
    CLOSE_PAREN,
    COLON,
    COMMA,
    CR,
    DOT,
    ELLIPSIS,
    END,
    HASH,
    LF,
    MINUS,
    OPEN_BRACE,
    OPEN_BRACKET,
    OPEN_PAREN,
    PLUS,
    QUOTE,
    SPACE,
    STAR,
    TAB,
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
    skip_bare_key,
    starts_comment,
    starts_fence,
    starts_member,
    starts_value,
)
from streamparse.syntax.strings import StringReader, plain_end, surely_ends
from streamparse.syntax.tree import Tree
from streamparse.syntax.window import Window

# What is expected next.
_VALUE: Final = 0
_KEY: Final = 1
_COLON: Final = 2
_COMMA: Final = 3
_NOTHING: Final = 4


@final
class Reader:
    """For one candidate."""

    def __init__(self, window: Window, options: Options) -> None:
        self.tree = Tree(window, options.repair)
        self.strings = StringReader(window, self.tree)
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
        self.rests_on_guess = False  # members follow a bracket of the wrong kind

    @property
    def done(self) -> bool:
        return self._expected == _NOTHING

    @property
    def in_member(self) -> bool:
        return self._expected == _VALUE

    def read(self, pos: i64, stop: i64) -> i64:
        text = self._window.text
        while pos < stop and self._expected != _NOTHING:
            start = pos
            if self._unfinished:
                pos = self._resume(pos, stop)
                if self._unfinished:
                    break
                continue
            c: i64 = ord(text[pos])
            if c == SPACE or c == TAB or c == CR:
                pos += 1
            elif c == LF:
                self._number_on_line = False
                pos += 1
            else:
                pos = self._read_token(c, pos, stop)
                if pos == start and not self._unfinished:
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

    def _read_token(self, c: i64, pos: i64, stop: i64) -> i64:
        """Returns `pos` to wait for more text."""
        expected = self._expected
        if expected == _COMMA:
            if c == COMMA:
                self._expect_member()
                return pos + 1
        elif expected == _COLON:
            if c == COLON:
                self._expected = _VALUE
                return pos + 1
        elif c == QUOTE:
            return self._read_string(c, pos, stop)
        elif expected == _VALUE:
            if is_digit(c) or c == MINUS:
                return self._read_number(pos)
            if is_opener(c):
                return self._open(c, pos)
        if is_closer(c):
            return self._close(c, pos)
        self._window.look_from(pos)
        return self._read_rare_token(c, pos, stop)

    def _read_rare_token(self, c: i64, pos: i64, stop: i64) -> i64:
        window = self._window
        if self._expected == _VALUE:
            literal = literal_at(window, pos)
            if window.starved:
                return pos
            if literal:
                pos = words.add_literal(self.tree, literal, pos)
                self._member_done(pos)
                return pos
        if is_invisible(c):
            self.tree.mend("invisible_character", pos, False)
            return pos + 1
        if narrow(c) != c:
            end = self._read_token(narrow(c), pos, stop)
            if end > pos:
                self.tree.mend("fullwidth_punctuation", pos, False)
            return end
        if c == CLOSE_PAREN:
            return self._close(c, pos)
        is_comment = starts_comment(window, pos)
        is_fence = c == BACKTICK and starts_fence(window, pos)
        if window.starved:
            return pos
        if is_comment:
            return self._begin_comment(c, pos)
        if is_fence:
            self._supply_closers(pos, self.in_fence)
            return pos
        if c == COMMA and self._follows_comma():
            self.tree.mend("doubled_comma", pos, False)
            return pos + 1
        if self._expected == _COMMA:
            return self._supply_comma(c, pos, stop)
        if self._expected == _COLON:
            raise self._unexpected(pos, "a colon after the key")
        if is_quote(c):
            code = "single_quotes" if c == APOSTROPHE else "curly_quotes"
            self.tree.mend(code, pos, self._expected == _VALUE)
            return self._read_string(c, pos, stop)
        return self._read_bare_key(c, pos) if self._expected == _KEY else self._read_bare(c, pos)

    def _resume(self, pos: i64, stop: i64) -> i64:
        if self.strings.is_open:
            pos = self.strings.read(pos, stop)
            if not self.strings.is_open:
                self._unfinished = False
                string = self.strings.take(pos)
                if self.strings.is_key:
                    self._add_string(string, pos)
                else:
                    self.tree.settle(string, pos)
                    self._member_done(pos)
        elif self._number is not None:
            pos = self._number.collect(self._window.text, pos, stop)
            if pos < stop:
                self._add_number(self._number, pos)
        elif self._comment is not None:
            pos = self._comment.read(self._window.text, pos, stop)
            self._unfinished = self._comment.is_open
            self._may_be_cut = self._may_be_cut or self._comment.has_closer
        return pos

    def _read_string(self, quote: i64, pos: i64, stop: i64) -> i64:
        text = self._window.text
        is_key = self._expected == _KEY
        if quote <= APOSTROPHE:
            # The usual string is all here, with nothing in it to decide.
            end = plain_end(text, pos + 1, stop, quote)
            if end + 1 < stop and ord(text[end]) == quote and surely_ends(ord(text[end + 1])):
                self._add_string(text[pos + 1 : end], end + 1)
                return end + 1
        self.strings.begin(quote, is_key)
        self._unfinished = True
        return pos + 1

    def _add_string(self, string: str, end: i64) -> None:
        if self._expected == _KEY:
            self.tree.name(string)
            self._expected = _COLON
        else:
            self.tree.add(string, end)
            self._member_done(end)

    def _read_number(self, pos: i64) -> i64:
        window = self._window
        end = numbers.read_usual(self.tree, window.text, pos, window.size, self._most_digits)
        if end > pos:
            self._member_done(end)
            self._number_on_line = True
            return end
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
            return self._read_number(pos)
        if c == OPEN_PAREN:
            self.tree.mend("python_tuple", pos)
            return self._open(c, pos)
        if c == COMMA or c == COLON:
            raise self._unexpected(pos, "a value")
        value = words.bare_value(self._window, pos, self.tree.top.key)
        if not value:
            return pos
        end = pos + len(value)
        if self.in_code:
            raise Fault(pos, f'"{excerpt(value)}" is code, not a JSON value')
        self.tree.mend("unquoted_value", pos)
        self._add_string(value, end)
        self._may_be_cut = True
        return end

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
        self._add_string(window.text[pos:end], end)
        return end

    def _begin_comment(self, c: i64, pos: i64) -> i64:
        following = self._window.at(pos + 1)
        if self._window.starved:
            return pos
        if c == HASH and not is_space(following) and self._expected == _VALUE:
            raise self._unexpected(pos, "a value")  # such as #ff8800
        self.tree.mend("comment", pos, False)
        self._comment = Comment(c != HASH and following == STAR)
        self._unfinished = True
        return pos + 1 if c == HASH else pos + 2

    def _expect_member(self) -> None:
        self._expected = _KEY if self.tree.top.closer == CLOSE_BRACE else _VALUE
        self._number_on_line = self._may_be_cut = False
        self.rests_on_guess = self._guessed_bracket

    def _follows_comma(self) -> bool:
        top = self.tree.top
        return top.count > 0 and self._expected == (_KEY if top.closer == CLOSE_BRACE else _VALUE)

    def _supply_comma(self, c: i64, pos: i64, stop: i64) -> i64:
        window = self._window
        if self.tree.top.closer == CLOSE_BRACE:
            is_member = is_quote(c) or starts_member(window, pos)
        elif self._number_on_line:
            # 12 345 may be one number, 1 -2 a sum and 27" a length.
            is_member = is_digit(c) and not _is_group(window, pos)
        else:
            is_member = starts_value(window, pos)
        if window.starved:
            return pos
        if not is_member:
            raise self._unexpected(pos, f'a comma or "{chr(self.tree.top.closer)}"')
        self.tree.mend("missing_comma", pos, False)
        self._expect_member()
        return self._read_token(c, pos, stop)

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
        end = pos + 1
        if self._expected == _COLON or (self._expected == _VALUE and top.closer == CLOSE_BRACE):
            raise Fault(pos, f'the key "{excerpt(top.key)}" has no value')
        if c != top.closer or top.doubled or c == CLOSE_PAREN:
            self._window.look_from(pos)
            is_surplus = c != top.closer and self._is_surplus(c, pos)
            if top.doubled and not is_surplus:
                end = self._second_brace_end(pos)
            if self._window.starved:
                return pos
            if is_surplus:
                tree.mend("surplus_bracket", pos, False)
                return pos + 1
            self._check_odd_closer(c, pos)
        if self._expected != _COMMA and top.count > 0:
            tree.mend("trailing_comma", pos, False)
        tree.close(end)
        self._number_on_line = self._may_be_cut = False
        self._member_done(end)
        return end

    def _is_surplus(self, c: i64, pos: i64) -> bool:
        """Whether a wrong closer in the outermost container leaves it open."""
        if self.tree.depth > 1 or self._expected != _COMMA or c == CLOSE_PAREN:
            return False
        after = self._window.skip_spaces(pos + 1)
        following = self._window.at(after)
        if following == END and self.finish_reason == finish.LENGTH:
            return True
        if self.rests_on_guess and not self._window.starved:
            raise Fault(pos, _TWO_NESTINGS)
        return following == COMMA or is_closer(following) or is_quote(following)

    def _second_brace_end(self, pos: i64) -> i64:
        second = self._window.skip_spaces(pos + 1)
        if self._window.at(second) != CLOSE_BRACE and not self._window.starved:
            raise Fault(pos, 'an object that opens with "{{" must close with "}}"')
        return second + 1

    def _check_odd_closer(self, c: i64, pos: i64) -> None:
        top = self.tree.top
        if c == top.closer:
            if c == CLOSE_PAREN and top.count == 1 and self._expected == _COMMA:
                raise Fault(pos, "one value in round brackets may or may not be a list")
        elif c == CLOSE_PAREN or top.closer == CLOSE_PAREN or self._expected != _COMMA:
            raise self._unexpected(pos, f'"{chr(top.closer)}"')
        else:
            self.tree.mend("wrong_bracket", pos, False)
            self._guessed_bracket = True

    def _supply_closers(self, pos: i64, model_finished: bool) -> None:
        if not model_finished or self._expected != _COMMA or self._may_be_cut:
            raise Fault(pos, CUT_OFF, "truncated")
        if self.rests_on_guess:
            raise Fault(pos, _TWO_NESTINGS)
        while not self.done:
            self.tree.mend("missing_bracket", pos, False)
            self.tree.close(pos)
            self._member_done(pos)

    def _member_done(self, end: i64) -> None:
        if self.tree.depth > 0:
            self._expected = _COMMA
            return
        if self.tree.repairs:
            self.strings.check_repaired_candidate(end)
        self._expected = _NOTHING

    def _unexpected(self, pos: i64, wanted: str) -> Fault:
        c: i64 = ord(self._window.text[pos])
        if c == ELLIPSIS or (c == DOT and self._expected == _KEY):
            return Fault(pos, ELIDED)
        return Fault(pos, f'expected {wanted}, found "{excerpt(chr(c))}"')


_TWO_NESTINGS: Final = "the brackets do not match, and could be mended in more than one way"


def _is_group(window: Window, pos: i64) -> bool:
    """Whether exactly three digits come next."""
    end = pos
    while is_digit(window.at(end)):
        end += 1
    return end - pos == 3
