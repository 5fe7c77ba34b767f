"""Containers, keys and scalars, as both Gemma and Python write them. Only their strings differ."""

from __future__ import annotations

import re
from typing import Final

from mypy_extensions import i64

from streamparse._json.chars import (
    CLOSE_BRACE,
    CLOSE_BRACKET,
    CLOSE_PAREN,
    COLON,
    COMMA,
    DOT,
    END,
    EQUALS,
    FAR,
    MINUS,
    OPEN_BRACE,
    OPEN_BRACKET,
    OPEN_PAREN,
    PLUS,
    is_one_of,
    is_space,
    is_word,
)
from streamparse._json.faults import Fault
from streamparse._json.tree import A_COLON, A_COMMA, A_KEY, A_VALUE
from streamparse._json.window import Window
from streamparse.excerpts import excerpt
from streamparse.tools.markup import tags
from streamparse.tools.markup.grammars.base import CUT_OFF, WORDS, ArgumentReader

_SCALAR: Final = re.compile(
    rf"{'|'.join(WORDS)}|[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
)
_LEADING_ZERO: Final = re.compile(r"[-+]?0[0-9]")


def word_end(window: Window, pos: i64) -> i64:
    """Where the name, bare key or number at `pos` ends."""
    c = window.at(pos)
    while c > 0 and (is_word(c) or c == DOT or c == MINUS or c == PLUS or is_one_of(c, "$@/")):
        pos += 1
        c = window.at(pos)
    return pos


def key_at(window: Window, pos: i64) -> str:
    """The bare key at `pos` that a colon or an equals sign follows, or ""."""
    end = word_end(window, pos)
    sign = window.skip_blanks(end) if end > pos else pos
    c = window.at(sign)
    is_key = c == COLON or (c == EQUALS and window.at(sign + 1) != EQUALS)
    return window.text[pos:end] if is_key else ""


class LiteralReader(ArgumentReader):
    """Abstract. It starts at the bracket around the arguments."""

    def is_python(self) -> bool:
        """If so, they end in a parenthesis, their keys are bare, and no comma may be missing."""
        raise NotImplementedError

    def read_string(self, pos: i64) -> i64:
        raise NotImplementedError

    def start_string(self, pos: i64) -> i64:
        """Open the string that starts at `pos`, if one does, and return where its text starts."""
        raise NotImplementedError

    def start_unnamed(self, pos: i64) -> i64:
        """At a value that stands where a key should."""
        raise NotImplementedError

    def start_bare_value(self, pos: i64) -> i64:
        """At a value that is no literal."""
        word = self.window.text[pos : max(word_end(self.window, pos), pos + 1)]
        raise Fault(pos, f'"{excerpt(word)}" is code, not a value; nothing is evaluated')

    def step(self, pos: i64) -> i64:
        if self.mark != 0:
            return self.read_string(pos)
        tree = self.tree
        c = self.window.at(pos)
        expected = tree.expected
        if tree.depth == 0:
            return tree.open(OPEN_BRACE, pos)
        if is_space(c):
            return pos + 1
        if expected == A_COLON:
            if c != COLON and c != EQUALS:
                raise self.unexpected(pos, "a colon after the key")
            tree.expected = A_VALUE
            return pos + 1
        if c == CLOSE_BRACE or c == CLOSE_BRACKET or c == CLOSE_PAREN:
            return self._close(c, pos)
        if expected == A_COMMA:
            return self._read_comma(c, pos)
        may_be_string = expected == A_VALUE or tree.depth > 1 or not self.is_python()
        end = self.start_string(pos) if may_be_string else pos
        if end > pos or self.window.starved:
            return end
        return self._read_key(pos) if expected == A_KEY else self._read_value(c, pos)

    def end_string(self, end: i64) -> i64:
        if self.tree.expected == A_KEY:
            self.tree.name(self.take_string())
        else:
            self.tree.add(self.take_string(), end)
        return end

    def unexpected(self, pos: i64, wanted: str) -> Fault:
        return Fault(pos, f'expected {wanted}, found "{excerpt(self.window.text[pos])}"')

    def _close(self, c: i64, pos: i64) -> i64:
        tree = self.tree
        top = tree.top
        closer: i64 = CLOSE_PAREN if tree.depth == 1 and self.is_python() else top.closer
        if c != closer or (tree.expected == A_VALUE and top.closer == CLOSE_BRACE):
            raise self.unexpected(pos, "a value or another bracket")
        if top.closer == CLOSE_PAREN and top.count == 1 and tree.expected == A_COMMA:
            raise Fault(pos, "one value in parentheses may or may not be a list")
        tree.close(pos + 1)
        return pos + 1

    def _read_comma(self, c: i64, pos: i64) -> i64:
        if c != COMMA:
            is_object = self.tree.top.closer == CLOSE_BRACE
            is_member = key_at(self.window, pos) != "" if is_object else is_one_of(c, "<{")
            is_over = self.tree.depth == 1 and tags.tag_at(self.window, pos).role == tags.ENDS
            if self.window.starved:
                return pos
            if is_over:
                self.tree.mend("missing_bracket", pos, False)
                self.tree.close(pos)
                return pos
            if self.is_python() or not is_member:
                raise self.unexpected(pos, "a comma")
            self.tree.mend("missing_comma", pos, False)
        self.tree.expect_member()
        return pos + 1 if c == COMMA else pos

    def _read_key(self, pos: i64) -> i64:
        key = key_at(self.window, pos)
        if self.window.starved:
            return pos
        if not key:
            return self.start_unnamed(pos)
        self.tree.name(key)
        return pos + len(key)

    def _read_value(self, c: i64, pos: i64) -> i64:
        window, tree = self.window, self.tree
        if c == OPEN_BRACE or c == OPEN_BRACKET or c == OPEN_PAREN:
            return tree.open(c, pos)
        end = word_end(window, pos)
        following = window.at(end)
        if window.starved:
            return pos
        if following == END:
            raise Fault(pos, CUT_OFF, "truncated")
        word = window.text[pos:end]
        match = _SCALAR.match(word)
        written = "" if match is None else match[0]
        # With no comma, the next key is joined to the scalar.
        is_whole = written == word or (following == COLON and self.awaits(word[len(written) :]))
        if not written or not is_whole or following == FAR or _LEADING_ZERO.match(written):
            return self.start_bare_value(pos)
        if not self.ends_scalar(end):
            return pos if window.starved else self.start_bare_value(pos)
        end = pos + len(written)
        if written in WORDS:
            tree.add(WORDS[written], end)
        else:
            self.add_number(written, end)
        return end

    def ends_scalar(self, pos: i64) -> bool:
        return True
