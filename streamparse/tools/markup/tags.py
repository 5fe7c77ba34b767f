"""Recognises one marker of any family, by the table in `families`."""

from __future__ import annotations

import re
from typing import Final, final

from mypy_extensions import i64

from streamparse._json.chars import (
    BAR,
    CLOSE_BRACKET,
    GREATER,
    LESS,
    OPEN_BRACE,
    OPEN_BRACKET,
    SLASH,
    UNDERSCORE,
    is_line_break,
    is_word,
)
from streamparse._json.window import Window
from streamparse.tools.markup.families import FAMILIES, TAG_ESCAPE

# The roles, in the order of a `Family`'s fields.
OPENS: Final = 0
NAMES: Final = 1
JOINS: Final = 2
IDS: Final = 3
LABELS: Final = 4
ENDS: Final = 5
PARAMETER: Final = 6
KEY: Final = 7
TYPE: Final = 8
VALUE: Final = 9
QUOTES: Final = 10
RESPONDS: Final = 11
FRAMES: Final = 12
OTHER: Final = 13  # a tag that is not in the table
NO_ROLE: Final = 14  # no tag at all

_WIDE_BAR: Final = 0xFF5C
_MOST_KNOWN: Final = 1024
_OPEN: Final = "<|open|>"
_CLOSE: Final = "<|close|>"
_SEP: Final = "<|sep|>"
_ELEMENT: Final = re.compile(
    r"(?P<start></?|<\|open\|>|<\|close\|>)(?P<head>(?P<bars>[|｜]+\w+[|｜]+ ?)?[\w.:|-]*[\w-])"
    r"(?P<rest>[ =][^<]*?)?(?P<slash>/?)(?P<end>>|<\|sep\|>|)"
)
_ATTRIBUTE: Final = re.compile(r"""(\w*) ?= ?(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")
_NAMED: Final = re.compile(r'=[\w.-]+ *|(?: \w+="[^"]*")+ *')
_NAME_ATTRIBUTES: Final = ("", "name", "tool", "key")


def _plain(marker: str) -> str:
    return marker.lower().replace("｜", "|").replace("▁", "_")


_ROLES: Final[dict[str, int]] = {
    _plain(marker): role
    for family in FAMILIES.values()
    for role, markers in enumerate(family)
    for marker in markers.split()
}


@final
class Tag:
    """A marker as it is written. One object serves each place where that text stands."""

    def __init__(self, text: str) -> None:
        self.size: i64 = len(text)
        self.role: i64 = NO_ROLE
        self.is_token = False  # no prose would hold it by chance
        self.is_escaped = text.startswith(TAG_ESCAPE)
        self.is_closer = False
        self.is_empty = False  # it closes itself
        self.lacks_end = False
        self.head = ""  # an element's name, with its prefix
        self.prefix = ""
        self.name = ""  # of the tool or the parameter
        self.has_equals = False  # the name follows the head, as in <function=f>
        self.attributes: dict[str, str] = {}
        # How this element's two tags start.
        self.opener = self.closer = ""


NO_TAG: Final = Tag("")
_known: Final[dict[str, Tag]] = {}


def may_start_tag(c: i64) -> bool:
    return c == LESS or c == OPEN_BRACKET or c == CLOSE_BRACKET


def tag_at(window: Window, pos: i64) -> Tag:
    """The tag at `pos`, or `NO_TAG`."""
    end = _tag_end(window, pos)
    if end == pos or window.starved:
        return NO_TAG
    text = window.text[pos:end]
    tag = _known.get(text)
    if tag is None:
        if len(_known) > _MOST_KNOWN:
            _known.clear()
        tag = _known[text] = _read(text)
    return tag


def _tag_end(window: Window, start: i64) -> i64:
    pos = start
    if window.at(pos) == CLOSE_BRACKET and window.spells(pos, TAG_ESCAPE):
        pos += len(TAG_ESCAPE)
    c = window.at(pos)
    if c == OPEN_BRACKET:
        pos += 1
        while ord("A") <= window.at(pos) <= ord("Z") or window.at(pos) == UNDERSCORE:
            pos += 1
        return pos + 1 if window.at(pos) == CLOSE_BRACKET else start
    if c != LESS:
        return start
    c = window.at(pos + 1)
    if not (c == SLASH or c == BAR or c == _WIDE_BAR or (c > 0 and is_word(c))):
        return start
    is_spelt_out = c == BAR and (window.spells(pos, _OPEN) or window.spells(pos, _CLOSE))
    pos += len(_CLOSE) if is_spelt_out else 1
    c = window.at(pos)
    while c >= 0 and c != LESS and c != OPEN_BRACE and not is_line_break(c):
        pos += 1
        if c == GREATER and not is_spelt_out:
            return pos
        c = window.at(pos)
    if is_spelt_out:
        return pos + len(_SEP) if window.spells(pos, _SEP) else start
    return pos if c >= 0 else start


def _read(text: str) -> Tag:
    tag = Tag(text)
    bare = text.removeprefix(TAG_ESCAPE)
    plain = _plain(bare)
    is_token = plain.startswith(("[", "<|")) or plain.endswith("|>")
    if is_token and plain in _ROLES:
        tag.role, tag.is_token = _ROLES[plain], True
        return tag
    match = _ELEMENT.fullmatch(bare)
    if match is None:
        return NO_TAG
    start, head, rest = match["start"], match["head"], match["rest"] or ""
    is_spelt_out = start in (_OPEN, _CLOSE)
    escape = TAG_ESCAPE if tag.is_escaped else ""
    tag.head = head
    tag.opener = escape + (_OPEN if is_spelt_out else "<") + head
    tag.closer = escape + (_CLOSE if is_spelt_out else "</") + head
    tag.is_token = is_spelt_out or tag.is_escaped or match["bars"] is not None
    tag.is_closer = start in ("</", _CLOSE)
    tag.is_empty = match["slash"] != "" and not tag.is_closer
    tag.lacks_end = match["end"] == ""
    for name, double, single, word in _ATTRIBUTE.findall(rest):
        value = double or single or word
        tag.attributes[name] = (
            value.replace("&quot;", '"').replace("&amp;", "&") if is_spelt_out else value
        )
    tag.has_equals = rest.startswith("=")
    if tag.has_equals and len(tag.attributes) == 1:
        tag.attributes[""] = rest[1:].strip(" \"'")  # a key may hold spaces
    tag.name = next((tag.attributes[a] for a in _NAME_ATTRIBUTES if a in tag.attributes), "")
    words = [word for word in re.split(r"[|: ]", _plain(head)) if word]
    tag.prefix = words[0] if len(words) > 1 else ""
    markers = [_OPEN + head] if is_spelt_out else [f"<{word}>" for word in [head, *words[::-1]]]
    # Inside bars, a word that is not known is a wrapper that is misspelt.
    unknown = OTHER if match["bars"] is None else OPENS
    tag.role = next((_ROLES[marker] for marker in markers if marker in _ROLES), unknown)
    if tag.is_closer and tag.role <= NAMES:
        tag.role = ENDS
    is_whole = not tag.lacks_end or tag.is_closer or _NAMED.fullmatch(rest) is not None
    return tag if is_whole else NO_TAG
