"""Whether a call starts at a place in the prose, decided within the window's lookahead.

Besides the tags of `families`, a few plain phrases mark a call, and some calls have no marker.
"""

from __future__ import annotations

import re
from typing import Final

from mypy_extensions import i64

from streamparse._json.chars import (
    APOSTROPHE,
    BACKSLASH,
    CLOSE_PAREN,
    COLON,
    COMMA,
    END,
    GREATER,
    LESS,
    LF,
    OPEN_BRACE,
    OPEN_BRACKET,
    OPEN_PAREN,
    QUOTE,
    STAR,
    is_ascii_letter,
    is_line_break,
    is_one_of,
)
from streamparse._json.window import Window
from streamparse.tools.arguments.rules import ArgumentRules
from streamparse.tools.markup import envelopes, tags
from streamparse.tools.markup.grammars.literals import key_at, word_end
from streamparse.tools.markup.tags import NO_TAG, Tag, tag_at

# What an object with no marker is, by its first members.
NO_ENVELOPE: Final = 0
MAY_BE_ENVELOPE: Final = 1  # only the whole of it can tell
AN_ENVELOPE: Final = 2

GEMMA_CALL: Final = "call:"
_LABEL: Final = r"\*{0,2}Action ?[0-9]{0,3}"
_INPUT: Final = rf"{_LABEL} ?Input ?[0-9]{{0,3}}\*{{0,2}}:"
_MARKS: Final = r"[*`\"' ]{0,8}"
# It neither starts nor ends with a space, or a run of them could be divided in many ways.
_NAME: Final = r"(?!\s)[^\n*`\"'({\[:]{1,128}?(?<!\s)"
_REACT_INPUT: Final = re.compile(_INPUT)
_REACT: Final = re.compile(
    rf"{_LABEL}\*{{0,2}}:{_MARKS}(?:[ \t]*(?P<name>{_NAME}){_MARKS}"
    rf"(?=(?P<input>\s+{_INPUT})|[(\[]|\s*\{{)|\s*(?=(?:```\w*\s*)?(?:\[\s*)?\{{))"
)
_OBSERVATION: Final = re.compile(r"\*{0,2}Observation ?[0-9]{0,3}\*{0,2}:")
_OTHER_KEYS: Final = (
    envelopes.NAME_KEYS + envelopes.ID_KEYS + envelopes.REMARK_KEYS + envelopes.WRAPPER_KEYS
)
_NO_TOOLS: Final = ("user", "all", "self")


def marker_at(window: Window, pos: i64, rules: ArgumentRules) -> Tag:
    """The tag at `pos`, or a tag that stands for the phrase there."""
    c = window.at(pos)
    if tags.may_start_tag(c):
        return tag_at(window, pos)
    if c == GREATER:
        return _functionary(window, pos, rules)
    if window.spells(pos, "to="):
        return _recipient(window, pos)
    if window.spells(pos, "functools[") and window.at(window.skip_spaces(pos + 10)) == OPEN_BRACE:
        return _phrase(tags.OPENS, len("functools"), "")
    if window.spells(pos, "function call<|role_sep|>"):
        return _phrase(tags.OPENS, len("function call"), "")
    word = pos + 2 if c == STAR and window.at(pos + 1) == STAR else pos
    if window.spells(word, "Action"):
        return _react(window, pos, rules)
    if window.spells(word, "Observation") and _match(window, pos, _OBSERVATION, 1) is not None:
        return _phrase(tags.RESPONDS, 0, "")
    return NO_TAG


def _phrase(role: i64, size: i64, name: str) -> Tag:
    tag = Tag("")
    tag.role, tag.size, tag.name = role, size, name
    return tag


def _recipient(window: Window, pos: i64) -> Tag:
    """Harmony's `to=functions.f`, which a token follows."""
    end = word_end(window, pos + 3)
    after = window.skip_blanks(end)
    if window.spells(after, "json") or window.spells(after, "code"):
        after = window.skip_blanks(after + 4)
    name = window.text[pos + 3 : end]
    is_header = window.spells(after, "<|") or (
        name.startswith("functions.")
        and (window.at(after) == END or window.at(after) == OPEN_BRACE)
    )
    if not name or not is_header:
        return NO_TAG
    role = (
        tags.RESPONDS if name == "assistant" else tags.FRAMES if name in _NO_TOOLS else tags.NAMES
    )
    tag = _phrase(role, end - pos, name)
    tag.is_token = True
    return tag


def _functionary(window: Window, pos: i64, rules: ArgumentRules) -> Tag:
    if not window.spells(pos, ">>>"):
        return NO_TAG
    end = word_end(window, pos + 3)
    name = window.text[pos + 3 : end]
    if not name or not is_line_break(window.at(end)):
        return NO_TAG
    is_call = rules.declared(name) != "" or window.spells(window.skip_spaces(end), '{"')
    return _phrase(tags.NAMES, end - pos, name) if is_call else NO_TAG


def _react(window: Window, pos: i64, rules: ArgumentRules) -> Tag:
    colon = pos
    while is_ascii_letter(window.at(colon)) or is_one_of(window.at(colon), "* 0123456789"):
        colon += 1
        if colon > pos + 24:
            return NO_TAG
    stars = window.skip_run(colon + 1, STAR)
    if window.at(colon) != COLON or window.starved:
        return NO_TAG
    if _REACT_INPUT.fullmatch(window.text, pos, colon + 1):
        return _phrase(tags.JOINS, stars - pos, "")
    match = _match(window, pos, _REACT, 4)
    if match is None:
        return NO_TAG
    name = (match["name"] or "").strip()
    if name and not (match["input"] or rules.declared(name)):
        return NO_TAG
    return _phrase(tags.NAMES if name else tags.OPENS, match.end() - pos, name)


def _match(window: Window, pos: i64, pattern: re.Pattern[str], lines: i64) -> re.Match[str] | None:
    """A match within so many lines. The pattern is tried after each character that may end one."""
    end = pos
    while lines > 0:
        c = window.at(end)
        if c < 0:
            break
        end += 1
        if c == LF:
            lines -= 1
        elif c == COLON or c == OPEN_BRACE or c == OPEN_BRACKET or c == OPEN_PAREN:
            match = pattern.match(window.text, pos, end)
            if match is not None:
                return match
    return None


def opens_call(window: Window, pos: i64, tag: Tag, rules: ArgumentRules, starts_line: bool) -> bool:
    """Whether the marker at `pos` has a call after it, or plainly tries to."""
    end = pos + tag.size
    start = window.skip_spaces(end)
    c = window.at(start)
    following = tag_at(window, start)
    if is_tool_element(tag, rules):
        is_closed = following.closer == tag.closer and following.is_closer
        is_member = following.head != "" and not (following.is_closer or following.attributes)
        return (
            tag.is_empty or is_closed or is_member or c == OPEN_BRACE or (c == END and starts_line)
        )
    if (tag.role == tags.PARAMETER or tag.role == tags.KEY) and not tag.is_closer:
        if rules.declared(tag.name):  # by mistake for the call's own tag
            return following.role == tags.PARAMETER
        return starts_line and (tag.has_equals or tag.is_token or tag.role == tags.KEY)
    if tag.role > tags.NAMES and not (tag.role == tags.IDS and c != END):
        return False
    is_tool = rules.declared(tag.name) != ""
    if not tag.head and tag.name != "":  # a phrase, which has been looked past
        return True
    if following.role < tags.QUOTES or following.is_escaped or c == OPEN_BRACE:
        return True
    if tag.role == tags.NAMES and not tag.is_token:  # an element that any XML may have
        is_tool = is_tool or (
            not tag.name and window.text[end : word_end(window, end)] in rules.names
        )
        return is_tool and (starts_line or tag.is_empty or following is not NO_TAG)
    if c == OPEN_BRACKET or window.spells(start, "```") or is_tool:
        return True
    name_end = header_word_end(window, start)
    if name_end > start and is_one_of(window.at(name_end), "<[({"):
        return True
    is_alone = c == END or is_line_break(window.at(window.skip_blanks(name_end)))
    is_alone = is_alone or window.at(name_end) == END or is_line_break(window.at(end))
    return rules.declared(window.text[start:name_end]) != "" or (starts_line and is_alone)


def is_tool_element(tag: Tag, rules: ArgumentRules) -> bool:
    """As Cline writes a call."""
    is_plain = tag.role == tags.OTHER and not tag.is_closer and not tag.attributes
    return is_plain and tag.head in rules.names


def header_word_end(window: Window, pos: i64) -> i64:
    """Where a name or an id ends. It may hold colons."""
    end = word_end(window, pos)
    while end > pos and window.at(end) == COLON and word_end(window, end + 1) > end + 1:
        end = word_end(window, end + 1)
    return end


def opens_named_call(window: Window, pos: i64, rules: ArgumentRules) -> bool:
    """Whether a tool's name is at `pos`, with no marker before it and its arguments after it."""
    is_listed = window.at(pos) == OPEN_BRACKET
    start = window.skip_spaces(pos + 1) if is_listed else pos
    end = header_word_end(window, start)
    if end == start or window.starved:
        return False
    is_tool = rules.declared(window.text[start:end].removeprefix(GEMMA_CALL)) != ""
    if window.at(end) == OPEN_PAREN and (is_tool or is_listed):
        first = window.skip_spaces(end + 1)
        c = window.at(first)
        if key_at(window, first) or (c == CLOSE_PAREN and is_tool):
            return True
        return is_tool and (is_listed or c == QUOTE or c == APOSTROPHE or c == OPEN_BRACE)
    if is_listed or not is_tool:
        return False
    first = window.skip_spaces(end)
    return window.at(first) == OPEN_BRACE or tag_at(window, first).role == tags.KEY


def name_before_marker(window: Window, pos: i64, rules: ArgumentRules) -> i64:
    """The end of a tool's name that stands before its call's marker, as in Inkling; or `pos`."""
    end = word_end(window, pos)
    if window.at(end) != LESS or window.text[pos:end] not in rules.names:
        return pos
    tag = tag_at(window, end)
    return end if tag.role == tags.OPENS and tag.is_token else pos


def envelope_at(window: Window, pos: i64, rules: ArgumentRules) -> i64:
    """What the object at `pos`, or the first in the list there, is."""
    if window.at(pos) == OPEN_BRACKET:
        pos = window.skip_spaces(pos + 1)
    if window.at(pos) != OPEN_BRACE:
        return NO_ENVELOPE
    name = ""
    verdict: i64 = NO_ENVELOPE
    while True:
        start = window.skip_spaces(pos + 1)
        end = _string_end(window, start)
        colon = window.skip_spaces(end)
        if end == start or window.at(colon) != COLON:
            return verdict
        key = window.text[start + 1 : end - 1]
        pos = window.skip_spaces(colon + 1)
        if key in envelopes.ARGUMENT_KEYS:
            return AN_ENVELOPE if rules.declared(name) else MAY_BE_ENVELOPE
        verdict = MAY_BE_ENVELOPE
        if key in envelopes.WRAPPER_KEYS and window.at(pos) == OPEN_BRACE:
            continue
        if key not in _OTHER_KEYS:
            return MAY_BE_ENVELOPE if rules.declared(name) else NO_ENVELOPE
        end = _string_end(window, pos)
        if key in envelopes.NAME_KEYS and end > pos:
            name = window.text[pos + 1 : end - 1]
        if end == pos or window.at(window.skip_spaces(end)) != COMMA:
            return verdict
        pos = window.skip_spaces(end)


def _string_end(window: Window, pos: i64) -> i64:
    """The end of the quoted string at `pos`; or `pos`."""
    quote = window.at(pos)
    if quote != QUOTE and quote != APOSTROPHE:
        return pos
    end = pos + 1
    while window.at(end) != quote:
        if window.at(end) < 0:
            return pos
        end += 2 if window.at(end) == BACKSLASH else 1
    return end + 1
