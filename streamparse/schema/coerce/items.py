"""Whether a lone value, where a list belongs, is the list's only item.

It may instead say that there are none ("All good"), or stand for several ("Mon-Wed"). No list of
words can tell all of those, so ordinary words are an item only where the key speaks for that too.
"""

from __future__ import annotations

import re
from typing import Any, Final

from streamparse.lexicon import keys as words
from streamparse.schema.coerce.wrappers import arguments_key
from streamparse.schema.keys import is_among, normalise_label
from streamparse.schema.plan.nodes import Node, Shape
from streamparse.schema.values import BOOLEAN, NUMBER, OBJECT, kind_of

_THINGS: Final = words.PLAIN_NOUNS | words.HOLDER_KEYS | words.OTHER_THINGS | words.PLAIN_ADJECTIVES
_SEPARATOR: Final = re.compile(r"[^\S ]|[,;，；、،؛|｜•·・／→>]|[#@][^#@]+[#@]")
_ADDRESS: Final = re.compile(r"[^ @]+@[^ @]+|[a-z]+://[^ ]+")
# Two terms in one word: red/blue, a+b, 1..5, or like ends around a hyphen (Mon-Wed, Q1-Q3).
_JOINED: Final = re.compile(
    r"\w(?:[–—~〜～+&]|\.\.+)\w|\A[\w-]+(?:/[\w-]+)+\Z|\A[^-\d]*\d[^-]*-[^-\d]*\d[^-]*\Z"
    r"|\A[^\W\d]+-[^\W\da-z][^\W\d]*\Z|" + words.UNSPACED_AND
)
_IDENTIFIER: Final = re.compile(r"[#@./]*[a-z][a-z_./]*|[!-/:-~]*[0-9][!-~]*")
_PLAIN_WORD: Final = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*\.?")
# Scripts that put no spaces between words.
_UNSPACED: Final = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff]")
_LONGEST_UNSPACED: Final = 4  # characters
_LONGEST_TERM: Final = 3  # words


def is_only_item(node: Node, value: Any, key: str, is_argument: bool) -> bool:
    """Whether `value`, which is under `key`, can only mean the list `[value]` at `node`."""
    items = node.item_shapes
    if isinstance(value, dict):
        return _is_record(items, value)
    if not isinstance(value, str):
        # Zero and false say "none", and a number in place of strings may count them.
        return bool(value) and any(item.kinds & kind_of(value) for item in items)
    if any(item.choices_like(value) for item in items):
        return True
    text = value.strip()
    if _SEPARATOR.search(text):
        return False
    if _ADDRESS.fullmatch(text):
        return True
    if _may_mean_none(text) or _JOINED.search(text):
        return False
    if _IDENTIFIER.fullmatch(text) and text[-1] != ".":
        return True
    if " " in text and (is_argument or not _is_term(text.split(" "))):
        return False
    if _UNSPACED.search(text) and len(text) > _LONGEST_UNSPACED:
        return False
    return _has_room_for(key, text)


def _has_room_for(key: str, text: str) -> bool:
    """Under known things, such as `key_facts`, any term will do; under other plurals, a name."""
    parts = normalise_label(key).split(" ")
    if all(is_among(part, _THINGS) for part in parts):
        return not is_among(parts[-1], words.REMARKED_ON)
    is_name = text.istitle() and text[-1] != "."
    return is_name and key.endswith("s") and not any(is_among(p, words.REMARKED_ON) for p in parts)


def _may_mean_none(text: str) -> bool:
    phrase = normalise_label(text.strip(" .。!()[]<>*_-–—?"))
    if not phrase or not words.NOT_ITEMS.isdisjoint(phrase.split(" ")):
        return True
    return re.search(words.UNSPACED_DENIAL, phrase) is not None


def _is_term(parts: list[str]) -> bool:
    """A short name or label, such as "New York". In any language a small word may join or deny."""
    if len(parts) > (_LONGEST_TERM if parts[0].istitle() else 2) or parts[0].isdigit():
        return False
    return all(
        _PLAIN_WORD.fullmatch(word) is not None
        and not (len(word) <= 3 and word.islower())
        and word.lower() not in words.CONJUNCTIONS
        for word in parts
    )


def _is_record(items: list[Shape], value: dict[str, Any]) -> bool:
    """False for a blank, and for what may be a wrapper: `{"title": ..., "films": [{...}]}`."""
    call_key = arguments_key(value)
    if call_key and not _declares(items, call_key):
        return False
    if all(member is None or member == "" for member in value.values()):
        return False
    if len(value) == 1:
        ((key, member),) = value.items()
        return _declares(items, key) or (kind_of(member) & (NUMBER | BOOLEAN) != 0 and bool(member))
    return not any(
        isinstance(member, list)
        and any(isinstance(item, dict) for item in member)
        and not _declares(items, key)
        for key, member in value.items()
    )


def _declares(items: list[Shape], key: str) -> bool:
    return any(item.kinds & OBJECT != 0 and item.spelling(key) is not None for item in items)
