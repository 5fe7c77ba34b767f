"""Whether a value could be meant as the answer: it looks like it, and is no template."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any, Final

from streamparse._json.chars import LESS, OPEN_BRACE, OPEN_BRACKET, SMALL_Y
from streamparse._scan.found import Found
from streamparse.lexicon.prose import PLACEHOLDERS
from streamparse.lexicon.values import TYPE_NAMES
from streamparse.schema.keys import normalise_key
from streamparse.schema.values import ARRAY, OBJECT

if TYPE_CHECKING:
    from streamparse.schema.checker import Checker

MOST_SIGNS: Final = 1000
_DEPTH_IN_FAILURE: Final = 3  # the answer may be under wrappers
_DEEPEST_TEMPLATE: Final = 8
_KEY: Final = r"""["'“‘]([^"'”’\n]{1,64})["'”’] ?[:：=]|\b(\w{1,64})["'”’]? ?\??[:：=]"""
_BRACKETED: Final = r"<[^<>/=@\n]+>|\{\{?[^{}\n]+\}\}?|\[[^\[\]\n]+\]"

# What a value holds, from the least to the most telling.
_BLANK: Final = 0
_WORD: Final = 1  # such as <amount>, which could also be a tag or a token
_PLACEHOLDER: Final = 2
_DATA: Final = 3


def signs_of(found: Found, has_failed: bool) -> set[str]:
    """What it can share with a look-alike: its outer keys or, with none, its kind."""
    return _keys_of(found, has_failed) or {_kind(found.value).upper()}  # as no normalised key is


def resembles(found: Found, checker: Checker) -> bool:
    """Whether a value that has failed shares a key with the schema or, with none, its kind."""
    keys = _keys_of(found, True)
    value = found.value
    if checker.keys and (keys or found.problem is None):
        return not keys.isdisjoint(checker.keys)
    if found.problem is not None and not checker.keys:
        return True
    if isinstance(value, dict) and len(value) == 1 and not checker.root.node.kinds & OBJECT:
        value = next(iter(value.values()))  # it may be a wrapper
    kinds = {"list": ARRAY, "object": OBJECT, "scalar": ~(ARRAY | OBJECT)}[_kind(value)]
    return value is None or checker.root.node.kinds & kinds != 0


def _keys_of(found: Found, has_failed: bool) -> set[str]:
    keys = [quoted or bare for quoted, bare in re.findall(_KEY, found.unread)]
    depth = _DEPTH_IN_FAILURE if has_failed else 1
    level = [found.value]
    while depth > 0 and level:  # lists are looked through
        objects = [member for member in level if isinstance(member, dict)]
        lists = [member for member in level if isinstance(member, list)]
        level = [item for items in lists for item in items[:20]][:MOST_SIGNS]
        if objects:
            depth -= 1
            keys += [key for members in objects for key in members]
            level += [member for members in objects for member in members.values()][:MOST_SIGNS]
    return {normalise_key(key) for key in keys[:MOST_SIGNS] if key}


def _kind(value: Any) -> str:
    return "list" if isinstance(value, list) else "object" if isinstance(value, dict) else "scalar"


def is_template(found: Found, has_failed: bool) -> bool:
    """Whether it holds placeholders or type names, and besides them only blanks such as 0."""
    held = _held_in(found.value, "", _DEEPEST_TEMPLATE)
    if found.problem is not None and held != _DATA:
        rest = re.sub(r"(?://|#)[^\n]*", "", found.unread)
        words = re.findall(r"<[^<>\n]*>|\.\.\.|[^\s\"'{}\[\]:,;|?]+", re.sub(_KEY, ",", rest))
        held = max([held, *[_held_in(word, "", 0) for word in words]])
    if has_failed or held != _PLACEHOLDER:
        return _BLANK < held < _DATA and has_failed
    value = found.value
    if isinstance(value, dict) and len(value) == 1:  # a lone word can be the true answer
        value = next(iter(value.values()))
    return not (isinstance(value, str) and value.isalpha())


def _held_in(value: Any, key: str, depth: int) -> int:
    if isinstance(value, str):
        return _held_in_text(value, key) if value else _BLANK
    if not isinstance(value, (dict, list)) or depth == 0:
        return _DATA if value else _BLANK
    held = _BLANK
    if isinstance(value, dict):
        for name, member in value.items():
            more = _held_in(member, name, depth - 1)
            held = _PLACEHOLDER if held == more == _WORD and "type" not in name else max(held, more)
            if held == _DATA:
                break
    else:
        for item in value:
            held = max(held, _held_in(item, key or "type", depth - 1))
            if held == _DATA:
                break
    return held


def _held_in_text(text: str, key: str) -> int:
    first = ord(text[0])
    if len(text) > 80:
        return _DATA
    if text in TYPE_NAMES:
        # "list" or "date" may be a command.
        return _PLACEHOLDER if text == "string" and "type" not in key.lower() else _WORD
    if first != LESS and first != OPEN_BRACKET and first != OPEN_BRACE:
        is_blank = text in ("...", "…") or (
            first | 32 == SMALL_Y and re.fullmatch(PLACEHOLDERS, text)
        )
        return _PLACEHOLDER if is_blank or _asks_for(key, text) else _DATA
    if re.fullmatch(_BRACKETED, text) is None:
        return _DATA
    inside = text.strip("<>[]{} ")
    names_field = key != "" and normalise_key(key) in normalise_key(inside)
    if first != LESS:  # it may be JSON, or a template that the model was asked to write
        return _PLACEHOLDER if names_field and re.fullmatch(r"[\w ]+", inside) else _DATA
    is_word = re.fullmatch(r"[a-z0-9]+|\|.*\|", inside) and inside not in TYPE_NAMES
    return _WORD if is_word and not names_field else _PLACEHOLDER


def _asks_for(key: str, text: str) -> bool:
    """As "Full name here" does under `name`."""
    return text.endswith(" here") and len(key) > 2 and normalise_key(key) in normalise_key(text)
