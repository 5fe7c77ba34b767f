"""The text of the string that is being read, and its showing in the tree as it grows."""

from __future__ import annotations

from typing import Final

from streamparse._json.chars import COMMA
from streamparse._json.growing import GrowingText
from streamparse._json.tree import Tree

LOOKBACK: Final = 300  # characters of the string so far that a decision may see


class OpenString:
    """Serves the strings of one candidate, in turn."""

    def __init__(self, tree: Tree) -> None:
        self.is_open = False
        self.is_key = False
        self.is_ahead_of_tree = False
        self._tree = tree
        self._text = GrowingText()
        self._observed = False
        # Where members have lines of their own, a comma that ends a line may be outside a string
        # that has lost its closing quote. It is held back until the next character.
        self._may_lose_quote = False
        self._holds_comma = False

    def keep(self, piece: str) -> None:
        """Add characters to the string."""
        if self._may_lose_quote and (self._holds_comma or ord(piece[len(piece) - 1]) == COMMA):
            piece = self._hold_comma(piece)
            if not piece:
                return
        self._text.add(piece)
        if not self.is_key:
            self.is_ahead_of_tree = True
            tree = self._tree
            if tree.repeat_depth == 0:
                tree.changes += 1
            if self._observed and tree.observer is not None:
                tree.observer.string_grew(tree, piece)

    def release_comma(self) -> None:
        """The string cannot be one that has lost its closing quote."""
        self._may_lose_quote = False
        if self._holds_comma:
            self._holds_comma = False
            self.keep(",")

    def show(self, is_for_snapshot: bool) -> None:
        """Put the string so far into the tree."""
        self.is_ahead_of_tree = False
        top = self._tree.top
        if not is_for_snapshot and self._text.is_about_to_grow():
            top.show("")  # with no other reference to it, the string is not copied
        top.show(self._text.so_far(is_for_snapshot))

    def take(self) -> str:
        """The string that has closed."""
        self.release_comma()
        self.is_ahead_of_tree = False
        return self._text.take()

    def ending(self) -> str:
        """The last characters of the string so far."""
        text = self._text.ending(LOOKBACK)
        return text + "," if self._holds_comma else text

    def _open(self, is_key: bool, may_lose_quote: bool) -> None:
        self.is_open = True
        self.is_key = is_key
        self._may_lose_quote = may_lose_quote and not is_key
        if not is_key:
            self.is_ahead_of_tree = True
            self._observed = self._tree.is_observed()
            self._tree.note_change()

    def _hold_comma(self, piece: str) -> str:
        """`piece`, with the comma that was held, and without one at its end."""
        if self._holds_comma:
            piece = "," + piece
        self._holds_comma = piece.endswith(",")
        return piece.removesuffix(",")
