"""Looks for thousands of words at once, in one pass over a text.

It is a trie of letters, kept as a hash table of its edges, so a word that starts no entry costs a
lookup or two. Letter case and the marks between words are passed over.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from streamparse._json.chars import SPACE, is_ascii_letter, is_digit

_NO_LETTER: Final = 0
_ROOT: Final = -1  # any other node is the slot of the edge that leads to it
_FIRST_BITS: Final = 0x555555555555555
_LONGEST_PHRASE: Final = 64  # characters


@final
class Vocabulary:
    """Each entry has some bits. One that ends in `~` is a stem, which any letters may follow."""

    def __init__(self, entries: list[tuple[str, int]]) -> None:
        slots = 1 << (2 * sum([len(entry) for entry, _ in entries]) + 1).bit_length()
        self._last_slot: i64 = slots - 1
        self._letters = [_NO_LETTER] * slots
        self._parents = [_ROOT] * slots
        self._bits = [0] * slots
        for entry, bits in entries:
            self._add(entry, bits)

    def bits_in(self, text: str, last: i64 = 2**60) -> i64:
        """The bits of all entries that are in the `last` characters of `text`."""
        return self._scan(text, last, False)

    def has_pair_in(self, text: str, last: i64) -> bool:
        """Whether entries that stand close together have both of the bits 2n and 2n + 1."""
        return _has_pair(self._scan(text, last, True))

    def _add(self, entry: str, bits: int) -> None:
        node: i64 = _ROOT
        in_word = False
        for character in entry[:-1] if entry.endswith("~") else entry + " ":
            c = _letter(ord(character))
            if in_word and not _is_spaced(c):
                node = self._grow(node, SPACE)
            if c != _NO_LETTER:
                node = self._grow(node, c)
            in_word = _is_spaced(c)
        if node != _ROOT:
            self._bits[node] |= bits

    def _grow(self, node: i64, c: i64) -> i64:
        slot = self._child(node, c)
        if slot < 0:
            slot = ~slot
            self._letters[slot], self._parents[slot] = c, node
        return slot

    def _child(self, node: i64, c: i64) -> i64:
        """Where `c` leads from `node`; or else `~slot`, of a free slot for that edge."""
        slot = (node * 7919 + c * 40503) & self._last_slot
        while True:
            letter: i64 = self._letters[slot]
            if letter == _NO_LETTER:
                return ~slot
            if letter == c:
                parent: i64 = self._parents[slot]
                if parent == node:
                    return slot
            slot = (slot + 1) & self._last_slot

    def _scan(self, text: str, last: i64, wants_pair: bool) -> i64:
        size: i64 = len(text)
        pos: i64 = 0
        if size > last:
            pos = size - last
        latest: i64 = 0
        seen: i64 = 0
        while pos < size:
            c = _letter(ord(text[pos]))
            if c == _NO_LETTER:
                pos += 1
                continue
            bits = self._bits_at(text, pos, size)
            if bits:
                if wants_pair and pos - latest > _LONGEST_PHRASE:
                    seen = 0
                seen |= bits
                latest = pos
                if wants_pair and _has_pair(seen):
                    break
            pos += 1
            if _is_spaced(c):
                while pos < size and _continues_word(ord(text[pos])):
                    pos += 1
        return seen

    def _bits_at(self, text: str, pos: i64, size: i64) -> i64:
        """Of the entries that start at `pos`."""
        if size > pos + _LONGEST_PHRASE:
            size = pos + _LONGEST_PHRASE
        bits: i64 = 0
        node: i64 = _ROOT
        in_word = False
        while pos < size or in_word:
            c: i64 = _NO_LETTER
            if pos < size:
                c = _letter(ord(text[pos]))
            if in_word and not _is_spaced(c):
                c = SPACE
                in_word = False
            else:
                in_word = _is_spaced(c)
                pos += 1
            if c != _NO_LETTER:
                node = self._child(node, c)
                if node < 0:
                    break
                more: i64 = self._bits[node]
                bits |= more
        return bits


def _letter(c: i64) -> i64:
    """The small form of a letter or a digit."""
    if is_ascii_letter(c) or is_digit(c):
        return c | 32
    if c < 0xC0 or c == 0xD7 or c == 0xF7 or 0x60C <= c <= 0x61F or c == 0x964:
        return _NO_LETTER
    if 0x2000 <= c < 0x3040 or c >= 0xFE00:
        return _NO_LETTER
    if c < 0x530 or 0x1E00 <= c < 0x2000:
        return ord(chr(c).lower()[0])
    return c


def _continues_word(c: i64) -> bool:
    return is_ascii_letter(c) or _is_spaced(_letter(c))


def _is_spaced(c: i64) -> bool:
    """Whether `c` is of a script that sets its words apart. In the others, one starts anywhere."""
    return 0 < c < 0xE00 or 0x1E00 <= c < 0x2000


def _has_pair(bits: i64) -> bool:
    return bits & (bits >> 1) & _FIRST_BITS != 0
