"""What the text right after a value says of it, and whether it is only a part of some code."""

from __future__ import annotations

import json
import re
from typing import Any, Final

from mypy_extensions import i64

from streamparse._json.chars import COMMA, DOT, ELLIPSIS, LF
from streamparse._json.comments import stands_for_data
from streamparse._json.lookahead import starts_comment
from streamparse._json.window import Window
from streamparse._scan.found import Found

_COMMENTS: Final = r"(?:\s|(?:#|//)[^\n]*(?![^\n]))*"
_ASSIGNED: Final = (
    rf"(?:```|~~~)[^\n]*\n{_COMMENTS}(?:(?:[\w$.]+ ){{0,2}}[\w$.]+(?:: ?[^=\n]+)? ?:?= ?)?\Z"
)
_ENDS_CODE: Final = rf"[;,]?{_COMMENTS}(?:```|~~~|\Z)"


def is_followed_by_elision(window: Window, token: i64, in_json_fence: bool) -> bool:
    """Whether dots, or a comment to that effect, stand for more values from `token` on."""
    has_comma = window.at(token) == COMMA
    if not (has_comma or in_json_fence):
        return False
    pos = window.skip_spaces(token + 1) if has_comma else token
    if not starts_comment(window, pos):
        return window.at(pos) == ELLIPSIS or (window.at(pos) == DOT and window.spells(pos, "..."))
    end = pos
    while window.at(end) >= 0 and window.at(end) != LF:
        end += 1
    words = window.text[pos:end].strip("/*# \r")
    return has_comma or stands_for_data(words)


def repeats_ending(value: Any, after: str) -> bool:
    """Whether all that follows an object is the end of its last string, and its closers, again."""
    if not isinstance(value, dict) or '"' not in after:
        return False
    key = closers = ""
    while isinstance(value, (dict, list)) and value:
        closers = ("}" if isinstance(value, dict) else "]") + closers
        step: Any = next(reversed(value)) if isinstance(value, dict) else -1
        key, value = f'"{step}":' if step != -1 else "", value[step]
    try:
        ending = key + json.dumps(value, ensure_ascii=False) + closers
    except ValueError:  # an integer with more digits than Python converts
        return False
    return "".join(ending.split()).endswith("".join(after.split()).rstrip("`"))


def starts_code(before: str) -> bool:
    """Whether only comments and an assignment stand between a fence's opening and the value."""
    return re.search(_ASSIGNED, before[-300:]) is not None


def ends_code(after: str) -> bool:
    return re.match(_ENDS_CODE, after) is not None


def may_go_on(found: Found, after: str) -> bool:
    """Whether closing brackets were supplied at a fence, and prose follows it."""
    was_open = any(repair.code == "missing_bracket" for repair in found.repairs)
    return was_open and re.sub(r"<[^<>]*>|[\s`~]", "", after) != ""
