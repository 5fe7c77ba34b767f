"""Reading a scalar as another without loss."""

from __future__ import annotations

import re
from typing import Final

from streamparse._json.written_numbers import is_rounded, significant
from streamparse.lexicon.keys import (
    BOOLEAN_WORDS,
    CONJUNCTIONS,
    DENIALS,
    NO_ITEM_WORDS,
    NULL_WORDS,
    TWO_LETTER_WORDS,
    UNSPACED_AND,
    UNSPACED_DENIAL,
)
from streamparse.schema.coerce.changes import Change
from streamparse.schema.plan.nodes import Node
from streamparse.schema.values import BOOLEAN, NULL, NUMBER, STRING, kind_of

_PLAIN: Final = re.compile(r"[+-]?(0|[1-9][0-9]*|(?=\.))(\.[0-9]+)?([eE][+-]?[0-9]{1,3})?")
# Commas group thousands for certain only if there are several, or a decimal point follows.
_GROUPED: Final = re.compile(r"[+-]?[1-9][0-9]{0,2}((,[0-9]{3}){2,}|(,[0-9]{3})+\.[0-9]+)")
# Eighteen in one country, eighteen thousand in another.
DOT_MAY_GROUP: Final = re.compile(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}")
# Signs between terms, and a second tag.
_LIST_SIGN: Final = re.compile(
    r"[\s,;，；、،؛|｜•·・／→]|\A[^\W\d_]+(?:/[^\W\d_]+)+\Z|\A[#@][^#@]+[#@]"
)
_PLAIN_WORD: Final = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*\.?")
# Scripts that put no spaces between words.
_UNSPACED: Final = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff]")
_LONGEST_UNSPACED: Final = 4  # characters
_SENTENCE_ENDS: Final = (".", "!", "?", "。", "！", "？")
_LONGEST_TERM: Final = 3  # words
# The least that Python can be set to convert between int and str.
_MAX_DIGITS: Final = 640


def string_readings(node: Node, text: str, max_digits: int) -> list[Change]:
    """Each scalar that `text` could stand for at `node`."""
    readings: list[Change] = []
    kinds = node.kinds
    if kinds & NUMBER:
        number = _read_number(text, max_digits)
        if number is not None:
            readings.append(Change(number, "string_to_number"))
    if kinds & (BOOLEAN | NULL):
        word = text.strip().lower()
        if kinds & BOOLEAN and word in BOOLEAN_WORDS:
            readings.append(Change(BOOLEAN_WORDS[word], "string_to_boolean"))
        if kinds & BOOLEAN and word in ("0", "1") and not kinds & NUMBER:
            readings.append(Change(word == "1", "string_to_boolean"))
        if kinds & NULL and word in NULL_WORDS and not node.is_open_to(STRING):
            readings.append(Change(None, "string_to_null"))
    for shape in node.shapes:
        if shape.choices is not None:
            matches = shape.choices_like(text)
            if text.strip() in matches:
                matches = [text.strip()]
            elif any(_is_another_symbol(text.strip(), match) for match in matches):
                continue
            readings += [Change(match, "enum_spelling") for match in matches]
    return readings


def conversion_code(written: object, converted: object) -> str:
    """The coercion that turns one scalar into the other; "" if they are of one kind."""
    before, after = kind_of(written), kind_of(converted)
    if before == STRING:
        return "string_to_number" if after & NUMBER else "string_to_boolean" * (after == BOOLEAN)
    if before & NUMBER:
        return "number_to_string" if after == STRING else "number_to_boolean" * (after == BOOLEAN)
    return ""


def is_one_item(text: str, is_argument: bool) -> bool:
    """Whether `text` can only be one item of a list: not none, and not several in one string.

    It is one word, or outside a tool's arguments a short name or label, such as "New York".
    """
    words = text.strip().split(" ", _LONGEST_TERM)
    if len(words) > (1 if is_argument else _LONGEST_TERM) or _may_mean_none(text):
        return False
    if len(words) == 1:
        word = words[0]
        if _LIST_SIGN.search(word) or re.search(UNSPACED_AND, word):
            return False
        return len(word) <= _LONGEST_UNSPACED or not _UNSPACED.search(word)
    # More words in lower case may be tags, and in any language a small word may join or deny.
    has_small_word = any(len(word) <= 3 and word.islower() for word in words)
    is_term = len(words) == 2 or words[0][0].isupper()
    is_label = is_term and all(_PLAIN_WORD.fullmatch(word) for word in words)
    return is_label and not has_small_word and CONJUNCTIONS.isdisjoint(text.lower().split())


def _may_mean_none(text: str) -> bool:
    phrase = text.strip().strip(" .。!()[]<>*_-–—?").lower()
    words = phrase.split()
    if not words or phrase in NO_ITEM_WORDS or not DENIALS.isdisjoint(words):
        return True
    return re.search(UNSPACED_DENIAL, phrase) is not None


def _is_another_symbol(written: str, choice: str) -> bool:
    """Whether letter case may tell the two apart, as it does Mb from MB, and mW from MW."""
    if len(written) > 4 or written.islower() or choice.islower():
        return False
    if len(written) == 2:
        return written.lower() not in TWO_LETTER_WORDS
    return not (written.isupper() or written.istitle())


def is_one_word(text: str) -> bool:
    """Whether `text` is too short to be a sentence, even in a script without spaces."""
    if len(text.split()) > 1 or text.endswith(_SENTENCE_ENDS):
        return False
    return len(text) <= _LONGEST_TERM or all(char < "\u0e00" for char in text)


def _read_number(text: str, max_digits: int) -> int | float | None:
    """The number that `text` spells, if it is the same in every country and can be held."""
    text = text.strip()
    if len(text) > min(max_digits, _MAX_DIGITS):
        return None
    if "," in text and _GROUPED.fullmatch(text):
        text = text.replace(",", "")
    elif not _PLAIN.fullmatch(text) or DOT_MAY_GROUP.fullmatch(text):
        return None
    digits, exponent = significant(text)
    if exponent >= 0:
        if len(digits) + exponent > 309 and "e" in text.lower():
            return None
        whole = int(digits + "0" * exponent or "0")
        return -whole if text.startswith("-") else whole
    return None if is_rounded(text) else float(text)
