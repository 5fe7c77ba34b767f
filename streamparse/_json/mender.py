"""Reads the tokens that JSON lacks, or lacks where they stand: each is mended, or is a `Fault`.

A method that needs more text returns its position and changes nothing.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from streamparse._json import bare_values, brackets
from streamparse._json.chars import (
    BACKSLASH,
    CLOSE_BRACE,
    CLOSE_BRACKET,
    CLOSE_PAREN,
    COLON,
    COMMA,
    DOT,
    ELLIPSIS,
    HASH,
    OPEN_BRACE,
    OPEN_PAREN,
    is_closer,
    is_digit,
    is_invisible,
    is_one_of,
    is_opener,
    is_quote,
    is_space,
    narrow,
)
from streamparse._json.comments import Comment
from streamparse._json.faults import COMMA_IN_NUMBER, CUT_OFF, ELIDED, Fault
from streamparse._json.guide import Guide
from streamparse._json.lookahead import (
    skip_bare_key,
    skip_digits,
    starts_comment,
    starts_fence,
    starts_member,
    starts_value,
)
from streamparse._json.members import check_members
from streamparse._json.quotes import unclosed_key_end
from streamparse._json.tree import A_COLON, A_COMMA, A_KEY, A_VALUE, Tree
from streamparse._json.window import Window
from streamparse.excerpts import excerpt

# Where a value stands.
UNFENCED: Final = 0
FENCED: Final = 1
IN_CODE: Final = 2  # so that a bare word is a name, not a string


@final
class Mender:
    """For one candidate, which is UNFENCED, FENCED or IN_CODE, as `fence` tells."""

    def __init__(self, window: Window, tree: Tree, fence: i64, guide: Guide | None) -> None:
        self.comment: Comment | None = None  # while one is open
        self._window = window
        self._tree = tree
        self._fence = fence
        self._guide = guide
        self._changes_at_guess: i64 = -1  # when a bracket of the wrong kind was first taken

    def rests_on_guess(self) -> bool:
        """Whether members have followed a bracket of the wrong kind."""
        return 0 <= self._changes_at_guess < self._tree.changes

    def read(self, c: i64, pos: i64) -> i64:
        """Read the token that starts with `c`. The window is looking from `pos`."""
        window = self._window
        if is_closer(c):
            return self._close(c, pos)
        is_comment = starts_comment(window, pos)
        is_fence = starts_fence(window, pos)
        is_escaped_space = c == BACKSLASH and is_one_of(window.at(pos + 1), "ntr")
        if window.starved:
            return pos
        if is_escaped_space:
            self._tree.mend("over_escaped", pos, False)
            return pos + 2
        if is_comment:
            return self._begin_comment(c, pos)
        if is_fence:
            self.supply_closers(pos, self._fence != UNFENCED)
            return pos
        if is_invisible(c):
            self._tree.mend("invisible_character", pos, False)
            return pos + 1
        end = self._read_misplaced(narrow(c), pos)
        if end > pos and narrow(c) != c:
            self._tree.mend("fullwidth_punctuation", pos, False)
        return end

    def read_key_start(self, pos: i64) -> i64:
        """For a key in quotes that holds a brace, or runs on past its colon."""
        window = self._window
        tree = self._tree
        colon = unclosed_key_end(window, pos)
        is_spare = tree.changes == 1 and brackets.starts_over(window, pos)
        if window.starved:
            return pos
        if is_spare:
            tree.mend("spare_brace", pos, False)
            return pos + 2
        if colon > pos:
            tree.mend("missing_quote", colon, False)
            tree.name(window.text[pos + 1 : colon])
        return colon

    def read_comment(self, pos: i64, stop: i64) -> i64:
        comment = self.comment
        assert comment is not None
        pos = comment.read(self._window, pos, stop)
        if not comment.is_open:
            self.comment = None
            if comment.has_closer:
                self._tree.doubtful_end = self._tree.member_end
        return pos

    def supply_closers(self, pos: i64, model_finished: bool) -> None:
        """Close all that is open at `pos`, which is the end of the text or of its fence."""
        tree = self._tree
        if not model_finished or tree.expected != A_COMMA or tree.member_end == tree.doubtful_end:
            raise Fault(pos, CUT_OFF, "truncated")
        if self.rests_on_guess() or brackets.may_nest_twice(tree):
            raise Fault(pos, brackets.TWO_NESTINGS)
        while tree.depth > 0:
            self._supply_closer(pos)

    def _supply_closer(self, pos: i64) -> None:
        if brackets.may_belong_earlier(self._tree, self._guide):
            raise Fault(pos, brackets.TWO_NESTINGS)
        self._tree.mend("missing_bracket", pos, False)
        self._tree.close(pos)

    def _read_misplaced(self, c: i64, pos: i64) -> i64:
        """`c` is in its ASCII form, if the text has a full-width one."""
        tree = self._tree
        expected = tree.expected
        if is_closer(c) or c == CLOSE_PAREN:
            return self._close(c, pos)
        if c == COMMA and (expected == A_COMMA or tree.follows_comma()):
            if expected != A_COMMA:
                if self._leaves_hole(pos):
                    raise self._unexpected(pos, "a value")
                tree.mend("doubled_comma", pos, False)
            tree.expect_member()
            return pos + 1
        if expected == A_COLON:
            if c != COLON:
                raise self._unexpected(pos, "a colon after the key")
            tree.expected = A_VALUE
            return pos + 1
        if expected == A_COMMA:
            self._supply_comma(c, pos)
            return pos
        return self._read_bare_key(c, pos) if expected == A_KEY else self._read_bare_value(c, pos)

    def _leaves_hole(self, pos: i64) -> bool:
        """Whether the second comma, at `pos`, leaves room for an item, as in [1, , 3]."""
        tree = self._tree
        is_spaced = self._window.base + pos > tree.member_end + 1
        is_on_line = tree.member_line == self._window.line_start
        return is_spaced and is_on_line and tree.top.closer != CLOSE_BRACE

    def _read_bare_value(self, c: i64, pos: i64) -> i64:
        tree = self._tree
        if c == OPEN_PAREN:
            tree.mend("python_tuple", pos)
        if c == OPEN_PAREN or is_opener(c):
            return tree.open(c, pos)
        if c == COMMA or c == COLON:
            raise self._unexpected(pos, "a value")
        value = bare_values.bare_value(self._window, pos, tree, self._guide)
        if not value:
            return pos
        if self._fence == IN_CODE or tree.top.closer == CLOSE_PAREN:
            raise Fault(pos, f'"{excerpt(value)}" is code, not a JSON value')
        end = pos + len(value)
        tree.mend("missing_quote" if value.endswith('"') else "unquoted_value", pos)
        tree.top.is_bare = tree.top.is_bare or tree.top.count == 0
        tree.add(value.removesuffix('"'), end)
        tree.doubtful_end = tree.member_end
        return end

    def _read_bare_key(self, c: i64, pos: i64) -> i64:
        tree = self._tree
        top = tree.top
        if c == OPEN_BRACE and top.count == 0 and not top.doubled:
            tree.mend("doubled_braces", pos, False)
            top.doubled = True
            return pos + 1
        window = self._window
        if c == OPEN_BRACE and brackets.starts_next_item(window, tree, pos):
            self._supply_closer(pos)
            tree.expect_member()
            return pos
        end = skip_bare_key(window, pos)
        is_key = end > pos and starts_member(window, pos)
        has_quote = end > pos and window.spells(end, '":')
        if window.starved:
            return pos
        if has_quote and not is_digit(c):
            tree.mend("missing_quote", pos, False)
            tree.name(window.text[pos:end])
            return end + 1
        if not is_key:
            if is_digit(c) and window.base + pos == tree.member_end + 1:
                raise Fault(pos, COMMA_IN_NUMBER)
            raise self._unexpected(pos, "a key in double quotes")
        tree.mend("unquoted_key", pos, False)
        tree.name(window.text[pos:end])
        return end

    def _begin_comment(self, c: i64, pos: i64) -> i64:
        tree = self._tree
        following = self._window.at(pos + 1)
        if self._window.starved:
            return pos
        if c == HASH and not is_space(following) and tree.expected == A_VALUE:
            raise self._unexpected(pos, "a value")  # such as #ff8800
        tree.mend("comment", pos, False)
        if c == HASH:
            self.comment = Comment(self._window, tree, c)
            return pos + 1
        self.comment = Comment(self._window, tree, following)
        return pos + 2

    def _supply_comma(self, c: i64, pos: i64) -> None:
        window = self._window
        tree = self._tree
        if tree.top.closer == CLOSE_BRACE:
            is_member = is_quote(c) or (starts_member(window, pos) and not self._is_label(pos))
        elif tree.follows_number():
            # 12 345 may be one number, 1 -2 a sum and 27" a length.
            is_member = is_digit(c) and skip_digits(window, pos) != pos + 3
        else:
            is_member = starts_value(window, pos) and brackets.may_lack_comma(window, tree.top, pos)
        if window.starved:
            return
        if not is_member:
            raise self._unexpected(pos, f'a comma or "{chr(tree.top.closer)}"')
        tree.mend("missing_comma", pos, False)
        tree.expect_member()

    def _is_label(self, pos: i64) -> bool:
        """Whether a bare word starts its line after quoted keys, as "Confidence: 0.9" may."""
        at_margin = self._window.base + pos == self._window.line_start
        return at_margin and all(repair.code != "unquoted_key" for repair in self._tree.repairs)

    def _close(self, c: i64, pos: i64) -> i64:
        window = self._window
        tree = self._tree
        top = tree.top
        after_member = tree.expected == A_COMMA
        if top.is_set and c == CLOSE_BRACE:
            c = CLOSE_BRACKET
        if not after_member and tree.expected != A_KEY and top.closer == CLOSE_BRACE:
            raise Fault(pos, f'the key "{excerpt(top.key)}" has no value')
        may_be_surplus = c != top.closer and c != CLOSE_PAREN and after_member and tree.depth == 1
        if may_be_surplus and brackets.is_surplus(window, pos):
            return pos if window.starved else self._drop_closer(pos)
        is_skipped = after_member and brackets.closes_parent(window, tree, c, pos)
        end = brackets.second_brace_end(window, pos, tree.depth) if top.doubled else pos + 1
        if window.starved:
            return pos
        if is_skipped:
            self._supply_closer(pos)
            tree.close(pos + 1)
            return pos + 1
        if top.doubled and end == pos + 1:
            tree.mend("spare_brace", pos, False)
        brackets.check_closer(tree, c, pos, after_member)
        if top.count > 1:
            check_members(top, pos)
        if c != top.closer and self._changes_at_guess < 0:
            self._changes_at_guess = tree.changes
        if not after_member and top.count > 0:
            tree.mend("trailing_comma", pos, False)
        tree.close(end)
        return end

    def _drop_closer(self, pos: i64) -> i64:
        if self.rests_on_guess():
            raise Fault(pos, brackets.TWO_NESTINGS)
        self._tree.mend("surplus_bracket", pos, False)
        return pos + 1

    def _unexpected(self, pos: i64, wanted: str) -> Fault:
        c: i64 = ord(self._window.text[pos])
        if c == ELLIPSIS or (c == DOT and self._tree.expected == A_KEY):
            return Fault(pos, ELIDED)
        return Fault(pos, f'expected {wanted}, found "{excerpt(chr(c))}"')
