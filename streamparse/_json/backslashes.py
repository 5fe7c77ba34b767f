"""What a backslash in a string means, decided from the text before it and a bounded look ahead.

Models forget to double backslashes, and `\\frac`, `\\times` and `C:\\new` begin with JSON escapes.
A verdict is ESCAPE, or the flags that tell why the backslash stands for itself. A string gathers
them, as what it has `shown`. Most verdicts come at a `glance`; the rest need `weigh`.
"""

from __future__ import annotations

import re
from typing import Final

from mypy_extensions import i64

from streamparse._json import formulas, paths, regexes
from streamparse._json.chars import (
    APOSTROPHE,
    BACKSLASH,
    COLON,
    CR,
    LF,
    MINUS,
    OPEN_BRACE,
    OPEN_BRACKET,
    OPEN_PAREN,
    QUOTE,
    SLASH,
    SMALL_B,
    SMALL_F,
    SMALL_N,
    SMALL_T,
    SMALL_U,
    SPACE,
    UNDERSCORE,
    is_ascii_letter,
    is_ascii_word,
    is_control_escape,
    is_digit,
    is_one_of,
    is_quote,
    is_small_letter,
    is_word,
)
from streamparse._json.escapes import hex_unit, is_stray
from streamparse._json.faults import MIXED_ESCAPES, Fault
from streamparse._json.quotes import is_string_prefix
from streamparse._json.window import Window

ESCAPE: Final = 0
UNSURE: Final = -1
NEEDLESS: Final = -2  # it escapes a character that needs no escaping, and is dropped

BARE: Final = 1
COMMANDS: Final = 2
ROWS: Final = 4  # \begin, so there may be a matrix
PATH: Final = 8  # the latest backslash was in one
SEEN: Final = 16  # a backslash of any kind
CODES: Final = 32  # a \u escape
DROPPED: Final = 64  # a needless one
SLASHES: Final = 128  # \/, taken as an escape
PATTERN: Final = 256  # it is a regular expression, whose escapes are its own

_DAMAGED_CODE: Final = "a \\u escape needs four hex digits"
_FOREIGN_CODE: Final = (
    "JSON has no such escape; write the character itself, or the backslash as \\\\"
)
_LONGEST_ESCAPE: Final = 12
# LaTeX's accents inside a word. French elides after one letter, or after "qu".
_TAKES_ACUTE: Final = r"[A-Za-z][a-z](?<![Qq]u)"
_UMLAUT: Final = r'(?:[A-Z]|[a-z]{2})"[aou][a-z]'
# A line's first quote, which opens the argument of a call.
_OPEN_ARGUMENT: Final = r"""[^'"]*\w\([fb]?(['"])[^'"]*(?<!\\)"""


def is_stray_among_commands(c: i64, shown: i64) -> bool:
    """The commonest backslash of a formula, before `c`: it begins no escape, and tells no more."""
    return shown & (COMMANDS | PATH) == COMMANDS and is_stray(c)


def shown_by_escape(c: i64) -> i64:
    if c == SLASH:
        return SEEN | SLASHES
    if c == SMALL_U:
        return SEEN | CODES
    return SEEN


def glance(window: Window, pos: i64, shown: i64, previous: i64) -> i64:
    """The verdict or UNSURE, for the backslash at `pos`, after the character `previous`."""
    c = window.at(pos + 1)
    if not is_control_escape(c):
        return _glance_at_other(window, pos, shown, previous, c)
    if shown & PATTERN:
        return BARE
    if shown & PATH or (c == SMALL_B and shown & COMMANDS == 0):
        return UNSURE
    if c == SMALL_B:
        return _command(window, pos)
    following = window.at(pos + 2)
    if not is_ascii_letter(following):
        return UNSURE if c == SMALL_N and _ends_argument(window, pos, following) else ESCAPE
    if shown == 0 or (previous == COLON and shown & COMMANDS == 0):  # a path may begin here
        return UNSURE
    if c == SMALL_F and shown & COMMANDS:
        return BARE
    kind = formulas.name_at(window, pos + 1)
    if kind == formulas.SURE and (c != SMALL_T or shown & COMMANDS):
        return BARE | COMMANDS
    is_common = c == SMALL_N or (c == SMALL_T and shown & BARE == 0)
    return ESCAPE if is_common and kind == formulas.NO_COMMAND else UNSURE


def _glance_at_other(window: Window, pos: i64, shown: i64, previous: i64, c: i64) -> i64:
    """For a backslash and `c`, which stand for no control character."""
    if c == BACKSLASH:
        if shown & BARE:
            return ESCAPE if _is_name_at(window, pos + 2) else UNSURE
        if shown == 0 and paths.share_name_at(window, pos + 2) > 0:
            return UNSURE
        return UNSURE if previous == SPACE and window.at(pos + 2) == SPACE else ESCAPE
    if c == QUOTE:
        return ESCAPE
    if c == SLASH:
        return ESCAPE if shown & SLASHES else BARE if shown & BARE else UNSURE
    if c == SMALL_U:
        return ESCAPE if hex_unit(window, pos + 2) >= 0 else UNSURE
    may_begin_path = shown & COMMANDS == 0 and previous == COLON
    if shown & (BARE | PATH) != BARE or may_begin_path or not is_stray(c):
        return UNSURE
    return _stray(window, pos)


def weigh(window: Window, pos: i64, shown: i64, before: str, key: str | None) -> i64:
    """The verdict where a glance is not enough.

    `before` is the end of the string so far, and `key` is its key, or None if it is one itself.
    """
    c = window.at(pos + 1)
    if c == BACKSLASH:
        if shown & COMMANDS == 0:
            return _weigh_pair(window, pos, shown, before)
        return BARE if _is_row_break(window, pos, shown, before) else ESCAPE
    if c == SLASH:
        return BARE if regexes.is_slash_in_pattern(window, pos, before) else ESCAPE
    if c == APOSTROPHE:
        return BARE if _is_meant_before_apostrophe(window, pos, shown, before) else NEEDLESS
    if is_quote(c) or (c == UNDERSCORE and _is_markdown(window, pos, shown, before, key is None)):
        return NEEDLESS
    if _is_in_path(window, pos, shown, before):
        return BARE | PATH
    if is_control_escape(c):
        return _weigh_escape(window, pos, shown, before, key or "")
    _check_stray(window, pos, shown, before)
    if shown == 0 and key is not None and regexes.is_pattern_key(key):
        return BARE | PATTERN
    return _stray(window, pos)


def _weigh_escape(window: Window, pos: i64, shown: i64, before: str, key: str) -> i64:
    """For a backslash that JSON would read as the start of a control character's escape."""
    c = window.at(pos + 1)
    is_bare, among_commands = shown & BARE != 0, shown & COMMANDS != 0
    if c == SMALL_B and (among_commands or formulas.command_at(window, pos + 1) == formulas.SURE):
        return _command(window, pos)
    following = window.at(pos + 2)
    if is_ascii_letter(following) and formulas.is_command(window, pos, before, among_commands):
        return _command(window, pos)
    place = paths.between_names(window, pos, before, key, shown == 0, is_bare)
    if place == paths.SEPARATES:
        return BARE | PATH
    if c == SMALL_B and (is_bare or regexes.is_word_boundary(window, pos, before, key)):
        return BARE
    is_rare = c != SMALL_N and c != SMALL_T  # hardly ever meant before a letter
    if is_rare and is_bare and is_ascii_letter(following):
        return BARE
    may_be_command = is_rare or shown == 0 or (c == SMALL_T and is_bare)
    if may_be_command and formulas.is_unlisted_command(window, pos, before, among_commands):
        return BARE | COMMANDS
    may_be_in_code = c == SMALL_N and _ends_argument(window, pos, following)  # printf('%d\n')
    if may_be_in_code and re.fullmatch(_OPEN_ARGUMENT, before[before.rfind("\n") + 1 :]):
        raise Fault(pos, MIXED_ESCAPES)
    if place == paths.MAY_SEPARATE and not window.starved:
        raise Fault(pos, MIXED_ESCAPES)
    return ESCAPE


def escapes_end(window: Window, pos: i64, stop: i64, shown: i64, quote: i64) -> tuple[i64, i64]:
    """How far from the escape at `pos` all is plainly JSON, and what is `shown` by then.

    Raw control characters, and the digits of a \\u escape, are not looked at.
    """
    text = window.text
    mark = '"' if quote == QUOTE else "'"
    stop -= _LONGEST_ESCAPE
    next_quote: i64 = -1
    c: i64 = ord(text[pos + 1])
    while True:
        shown |= shown_by_escape(c)
        pos += 2
        if c == SMALL_U:
            pos += 4
        after_escape = pos
        if pos >= stop:
            break
        if ord(text[pos]) != BACKSLASH:
            if next_quote < pos:
                next_quote = text.find(mark, pos, stop)
                if next_quote < 0:
                    next_quote = stop
            pos = text.find("\\", pos, next_quote)
            if pos < 0:
                return next_quote, shown
        is_after_code = c == SMALL_U and pos == after_escape
        c = ord(text[pos + 1])
        if c == SMALL_U or c == quote or (c == SMALL_N and ord(text[pos + 2]) == SPACE):
            continue
        window.look_from(pos)
        previous: i64 = ord(text[pos - 1])
        if is_after_code:
            previous = hex_unit(window, pos - 4)
        if glance(window, pos, shown, previous) != ESCAPE or window.ran_out:
            break
    return pos, shown


def _ends_argument(window: Window, pos: i64, following: i64) -> bool:
    """Whether a quote and then a comma or a bracket follow the escape at `pos`."""
    if following == APOSTROPHE:
        return is_one_of(window.at(pos + 3), ",)")
    is_quoted = following == BACKSLASH and window.at(pos + 3) == QUOTE
    return is_quoted and is_one_of(window.at(pos + 4), ",)")


def _weigh_pair(window: Window, pos: i64, shown: i64, before: str) -> i64:
    """For two backslashes, where no bare command has come yet."""
    c = window.at(pos + 2)
    if c == SPACE:
        may_end_row = before.endswith(" ") and "\\" not in before
        return BARE | COMMANDS if may_end_row and formulas.has_bare_command(window, pos) else ESCAPE
    if shown == 0:
        paths.refuse_share(window, pos, before)
    elif shown & (BARE | PATH) == BARE and c > SPACE:
        if c == BACKSLASH and is_stray(window.at(pos + 3)) and not window.starved:
            raise Fault(pos, MIXED_ESCAPES)
        if regexes.ends_class(before, c):
            return BARE
    return ESCAPE


def _is_name_at(window: Window, pos: i64) -> bool:
    return is_ascii_letter(window.at(pos)) and is_ascii_letter(window.at(pos + 1))


def _command(window: Window, pos: i64) -> i64:
    return BARE | COMMANDS | (ROWS if window.spells(pos + 1, "begin") else 0)


def _stray(window: Window, pos: i64) -> i64:
    """For a backslash that begins no escape."""
    c = window.at(pos + 1)
    is_command = c == OPEN_PAREN or c == OPEN_BRACKET or _is_name_at(window, pos + 1)
    return BARE | COMMANDS if is_command else BARE


def _check_stray(window: Window, pos: i64, shown: i64, before: str) -> None:
    c = window.at(pos + 1)
    reason = ""
    if (c == SMALL_U and not _is_word_with_u(window, pos + 2)) or (c > 127 and shown & CODES):
        reason = _DAMAGED_CODE
    elif shown & BARE == 0 and before.endswith("\\") and not _is_name_at(window, pos + 1):
        reason = MIXED_ESCAPES  # if the third of three is bare, the first two may be as well
    elif shown != 0 and shown & BARE == 0 and _has_lost_backslash(window, pos, shown, before):
        reason = MIXED_ESCAPES
    elif shown == 0 and _may_be_foreign_code(window, pos, before):
        reason = _FOREIGN_CODE
    if reason and not window.starved:
        raise Fault(pos, reason)


def _may_be_foreign_code(window: Window, pos: i64, before: str) -> bool:
    """As in `caf\\xe9`: another language's code for a letter, in text that is no source code."""
    is_letter = window.at(pos + 1) == ord("x") and hex_unit(window, pos + 2, 2) >= 0xC0
    is_code = (is_letter and before[-1:].isalpha()) or window.spells(pos + 1, "U000")
    return is_code and re.search(r"""['"`(\[=]""", before) is None


def _has_lost_backslash(window: Window, pos: i64, shown: i64, before: str) -> bool:
    """Whether a string's first bare backslash shows that an earlier one may have been meant."""
    is_accent = window.at(pos + 2) == OPEN_BRACE  # as in Erd\H{o}s
    if not (is_accent or _is_name_at(window, pos + 1)):
        return regexes.has_backslash_in_class(before)
    if shown & DROPPED and re.search(_TAKES_ACUTE + "'[aeiou]", before):
        return True
    return '"' in before and re.search(_UMLAUT, before) is not None


def _is_word_with_u(window: Window, start: i64) -> bool:
    """Whether letters that are not all hex digits follow the u, as in `\\underline`."""
    pos = start
    is_hex = True
    while pos < start + 4 and is_small_letter(window.at(pos)):
        is_hex = is_hex and window.at(pos) <= SMALL_F
        pos += 1
    return not is_hex and (pos == start + 4 or not is_digit(window.at(pos)))


def _is_in_path(window: Window, pos: i64, shown: i64, before: str) -> bool:
    if shown & PATH and paths.goes_on(window, pos, before):
        return True
    if shown & BARE == 0 and paths.ends_doubled_path(window, pos, before):
        return True
    c = window.at(pos + 1)
    is_name = is_small_letter(window.at(pos + 2)) if is_control_escape(c) else is_word(c)
    if not is_name or shown & COMMANDS:
        return False
    return paths.starts_path(window, pos, before, shown == 0, shown & BARE != 0)


def _is_row_break(window: Window, pos: i64, shown: i64, before: str) -> bool:
    """For two backslashes among bare commands. Before a command, they are one that is doubled."""
    c = window.at(pos + 2)
    if before.endswith("\\"):
        return False
    if c == BACKSLASH:
        return is_ascii_letter(window.at(pos + 3))
    if c == SPACE or c == LF or c == CR:
        return True
    if shown & ROWS == 0:
        return False
    if c == OPEN_BRACKET:  # \\[2pt]
        return is_digit(window.at(pos + 3))
    is_one_letter = is_ascii_letter(c) and not is_ascii_letter(window.at(pos + 3))
    return is_one_letter or is_digit(c) or c == MINUS or is_one_of(c, "&")


def _is_meant_before_apostrophe(window: Window, pos: i64, shown: i64, before: str) -> bool:
    """As in `print('it\\'s')`, in `'it'\\''s'` and in `\\'{e}`."""
    following = window.at(pos + 2)
    if shown & DROPPED:
        return False
    if following == OPEN_BRACE and before[-1:].isalpha():
        return True
    may_be_accent = shown & COMMANDS != 0 and is_one_of(following, "aeiou")
    if may_be_accent and re.search(_TAKES_ACUTE + r"\Z", before[-2:]):
        return True
    if following == APOSTROPHE and before.endswith("'"):
        return True
    is_open = False
    previous: i64 = SPACE
    index: i64 = before.rfind("\n") + 1
    while index < len(before):
        c: i64 = ord(before[index])
        if c == APOSTROPHE and previous != BACKSLASH:
            is_open = not is_open and (not is_word(previous) or is_string_prefix(before[:index]))
        previous = c
        index += 1
    return is_open


def _is_markdown(window: Window, pos: i64, shown: i64, before: str, is_key: bool) -> bool:
    """Whether the string is one name, such as `tool\\_name`, escaped as if it were Markdown."""
    if shown & BARE or not (is_key or before.isidentifier()):
        return False
    while is_ascii_word(window.at(pos)) or window.spells(pos, "\\_"):
        pos += 1
    return is_key or is_quote(window.at(pos))
