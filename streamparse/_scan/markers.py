"""The delimiters that models put around their reasoning."""

from __future__ import annotations

import re
from typing import Final

from mypy_extensions import i64

from streamparse._json.chars import (
    BACKTICK,
    BAR,
    FIRST_UNSPACED,
    GREATER,
    LESS,
    OPEN_BRACKET,
    SLASH,
    SMALL_C,
    SPACE,
    TRIANGLE,
    is_ascii_letter,
    is_blank,
    is_line_break,
    is_one_of,
    is_quote,
    is_small_letter,
    is_word,
)
from streamparse._json.window import Window

NO_MARKER: Final = 0
OPENS: Final = 1
CLOSES: Final = 2
ENDS_MESSAGE: Final = 3  # other models end their whole turn so, and alone it closes nothing
STARTS_ANSWER: Final = 4


# In small letters: each tag's name, and each other opener with its closer.
_TAGS: Final = frozenset(
    [
        "think",
        "thinking",
        "reasoning",
        "thought",
        "thoughts",
        "scratchpad",
        "seed:think",
        "mm:think",
        "think:opensource",
        "ifm|think",
        "ifm|think_fast",
        "ifm|think_faster",
    ]
)
_PAIRS: Final[list[tuple[str, str, int]]] = [
    ("[think]", "[/think]", CLOSES),
    ("◁think▷", "◁/think▷", CLOSES),
    ("<|channel>thought", "<channel|>", CLOSES),
    ("<|start_thinking|>", "<|end_thinking|>", CLOSES),
    ("<|begin_of_thought|>", "<|end_of_thought|>", CLOSES),
    ("<|open|>think<|sep|>", "<|close|>think<|sep|>", CLOSES),
    ("<ctrl1>", "<ctrl2>", CLOSES),
    ("<|inner_prefix|>", "<|inner_suffix|>", CLOSES),
    ("<|channel|>analysis<|message|>", "<|end|>", ENDS_MESSAGE),
    ("<|think|>", "<|end|>", ENDS_MESSAGE),
    ("<|content_thinking|>", "<|end_message|>", ENDS_MESSAGE),
]
_ANSWER_CHANNEL: Final = "<|channel|>final<|message|>"


def may_start_marker(c: i64) -> bool:
    return c == LESS or c == OPEN_BRACKET or c == TRIANGLE


def marker_at(window: Window, pos: i64) -> tuple[i64, str, i64]:
    """The kind of the marker at `pos`, the closer of its block, and its end."""
    second = window.at(pos + 1)
    if is_ascii_letter(second) or second == SLASH or second == BAR:
        kind, closer, end = _token_at(window, pos)
        if kind == NO_MARKER and window.at(pos) == LESS:
            kind, closer, end = _tag_at(window, pos)
        if kind != NO_MARKER and not _is_spoken_of(window, pos, end):
            return kind, closer, end
    return NO_MARKER, "", pos


def _token_at(window: Window, pos: i64) -> tuple[i64, str, i64]:
    if window.at(pos) == LESS and window.at(pos + 1) != BAR and window.at(pos + 1) | 32 != SMALL_C:
        return NO_MARKER, "", pos
    for opener, closer, kind in _PAIRS:
        if _spells_in_any_case(window, pos, closer):
            return kind, closer, pos + len(closer)
        # A Harmony message with a recipient is a call, on any channel.
        if _spells_in_any_case(window, pos, opener) and not _follows(window, pos, r"to=[^>]*"):
            return OPENS, closer, pos + len(opener)
    if _spells_in_any_case(window, pos, _ANSWER_CHANNEL):
        return STARTS_ANSWER, "", pos + len(_ANSWER_CHANNEL)
    if window.spells(pos, "<|message|>") and _follows(window, pos, "to=self"):
        return OPENS, "<|eom|>", pos + len("<|message|>")
    if window.spells(pos, "<|eom|>"):
        return ENDS_MESSAGE, "<|eom|>", pos + len("<|eom|>")
    return NO_MARKER, "", pos


def _tag_at(window: Window, start: i64) -> tuple[i64, str, i64]:
    """A tag may have attributes."""
    closes = window.at(start + 1) == SLASH
    pos = name_start = start + 2 if closes else start + 1
    while is_ascii_letter(window.at(pos)) or is_one_of(window.at(pos), ":|_"):
        pos += 1
    name = window.text[name_start:pos].lower()
    c = window.at(pos)
    if name in _TAGS and (c == GREATER or is_blank(c)):
        while c >= 0 and c != GREATER and c != LESS and not is_line_break(c):
            pos += 1
            c = window.at(pos)
        if c == GREATER and window.at(pos - 1) != SLASH:
            return CLOSES if closes else OPENS, f"</{name}>", pos + 1
    return NO_MARKER, "", start


def _spells_in_any_case(window: Window, pos: i64, word: str) -> bool:
    index: i64 = 0
    while index < len(word):
        c = window.at(pos + index)
        if (c | 32 if is_ascii_letter(c) else c) != ord(word[index]):
            return False
        index += 1
    return True


def _follows(window: Window, pos: i64, pattern: str) -> bool:
    return re.search(pattern + r"\Z", window.text_behind(pos)) is not None


def _is_spoken_of(window: Window, start: i64, end: i64) -> bool:
    """Whether the marker is in quotes or in inline code, or has a sentence on both sides of it."""
    before = window.behind(start - 1)
    if before < 0 or is_line_break(before):
        return False
    after = window.at(end)
    if is_quote(before) and is_quote(after):
        return True
    if (before == BACKTICK or after == BACKTICK) and _follows(window, start, r"(?<!`)`[^`\n]*"):
        return True
    word = window.behind(start - 2) if before == SPACE else before
    if not is_word(word) or (before != SPACE and word < FIRST_UNSPACED):
        return False
    following = window.at(end + 1) if after == SPACE else after
    if following >= FIRST_UNSPACED or after != SPACE:
        is_unspaced = min(word, following) >= FIRST_UNSPACED and is_word(following)
        return is_unspaced or is_one_of(following, ".,;:)。，")
    return is_small_letter(following) or window.spells(end + 1, "<")
