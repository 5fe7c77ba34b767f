"""What a backslash in a string means, decided from the text before it and a bounded look ahead.

Models forget to double backslashes, and `\\frac`, `\\times` and `C:\\new` begin with JSON escapes.
A verdict is ESCAPE, or the flags that tell why the backslash stands for itself. A string gathers
them, as what it has `shown`. Most verdicts come at a `glance`; the rest need `weigh`.
"""

from __future__ import annotations

import re
from typing import Final

from mypy_extensions import i64

from streamparse._json import formulas, paths
from streamparse._json.chars import (
    APOSTROPHE,
    BACKSLASH,
    COLON,
    CR,
    END,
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
from streamparse._json.faults import MIXED_ESCAPES, Fault
from streamparse._json.quotes import is_string_prefix
from streamparse._json.window import Window
from streamparse.lexicon.values import PATTERN_KEYS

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
PATTERN: Final = 256  # it is a regular expression, whose escapes are its own
SLASHES: Final = 128  # \/, taken as an escape

DAMAGED_CODE: Final = "a \\u escape needs four hex digits"
_IS_STRAY: Final = bytes([chr(code) not in "bfnrtu\"'/\\_" for code in range(128)])
_LONGEST_ESCAPE: Final = 12
_BOUNDED: Final = r'(?:[^"\\]|\\[^bnrtfu])*[\w)\]}+*?]\\b(?![\w\\])|\w{3}|[(\[]|\\[dwsDWS]'
# In a regular expression's [...], where two backslashes are needed to match one.
_IN_CLASS: Final = r"(?<!\\)\[[^\]\s]{0,24}(?<!\\)\\[/\]]"
# LaTeX's accents inside a word. French elides after one letter, or after "qu".
_TAKES_ACUTE: Final = r"[A-Za-z][a-z](?<![Qq]u)"
_UMLAUT: Final = r'(?:[A-Z]|[a-z]{2})"[aou][a-z]'
_IN_TABLE: Final = r"(?s)\S\t.*[^\W\d]{2}\Z"
# As in sed's s/a/b/, and in JavaScript's split(/a/).
_OPEN_PATTERN: Final = (
    r"(?:(?<![\w/.-])[0-9]*s/|[(~] ?/|/\^|(?:sed|awk)(?: -\w+)* ['\"]/)[^\n]*(?<!<)\Z"
)
_PATTERN_SIGN: Final = r"\(\?[:i=!<]|\[(?:a-z|A-Z|0-9)|\.[*+]|\([\w|]+\|\w+\)\Z"


def glance(window: Window, pos: i64, shown: i64, known_from: i64) -> i64:
    """The verdict or UNSURE. From `known_from` to `pos`, no character is written as a code."""
    c = window.at(pos + 1)
    if c == QUOTE:
        return ESCAPE
    if c == SLASH:
        return ESCAPE if shown & SLASHES else BARE if shown & BARE else UNSURE
    if c == BACKSLASH:
        if shown == 0 and paths.share_name_at(window, pos + 2) > 0:
            return UNSURE
        if shown & BARE:
            return ESCAPE if _is_name_at(window, pos + 2) else UNSURE
        may_be_spaced = pos <= known_from or ord(window.text[pos - 1]) == SPACE
        return UNSURE if may_be_spaced and window.at(pos + 2) == SPACE else ESCAPE
    if c == SMALL_U:
        return ESCAPE if hex_unit(window, pos + 2) >= 0 else UNSURE
    is_escape = is_control_escape(c)
    if is_escape and shown & PATTERN:
        return BARE
    if shown & PATH or c == SMALL_B or c == UNDERSCORE or c == APOSTROPHE or c > 127:
        is_sure = c == SMALL_B and shown & (PATH | COMMANDS) == COMMANDS
        return _command(window, pos) if is_sure else UNSURE
    if is_escape and not is_ascii_letter(window.at(pos + 2)):
        return ESCAPE
    if shown & COMMANDS == 0 and _needs_text_before(window, pos, shown, known_from):
        return UNSURE
    if c == SMALL_F and shown & COMMANDS:
        return BARE
    if not is_escape:
        return _stray(window, pos)
    kind = formulas.name_at(window, pos + 1)
    if kind == formulas.SURE and (c != SMALL_T or shown & COMMANDS):
        return BARE | COMMANDS
    is_plain = c == SMALL_N or (c == SMALL_T and shown & BARE == 0)
    return ESCAPE if is_plain and kind == formulas.NO_COMMAND else UNSURE


def weigh(window: Window, pos: i64, shown: i64, before: str, is_key: bool, key: str) -> i64:
    """The verdict where a glance is not enough. `before` is the end of the string so far."""
    c = window.at(pos + 1)
    if c == BACKSLASH:
        if shown & COMMANDS == 0:
            return _weigh_pair(window, pos, shown, before)
        return BARE if _is_row_break(window, pos, shown, before) else ESCAPE
    if c == SLASH:
        return BARE if _is_slash_in_pattern(window, pos, before) else ESCAPE
    if c == APOSTROPHE:
        return BARE if _is_meant_before_apostrophe(window, pos, shown, before) else NEEDLESS
    if is_quote(c) or (c == UNDERSCORE and _is_markdown(window, pos, shown, before, is_key)):
        return NEEDLESS
    if _is_in_path(window, pos, shown, before):
        return BARE | PATH
    if not is_control_escape(c):
        _check_stray(window, pos, shown, before)
        is_pattern = shown == 0 and re.search(PATTERN_KEYS, key) is not None
        return BARE | PATTERN if is_pattern else _stray(window, pos)
    if c == SMALL_B and shown & COMMANDS:
        return _command(window, pos)
    kind = formulas.command_at(window, pos + 1)
    among_bare = shown & COMMANDS != 0
    if kind == formulas.SURE and not among_bare and _is_next_cell(window, pos, before):
        return ESCAPE
    if kind == formulas.SURE or (
        kind != formulas.NO_COMMAND and formulas.is_command(window, pos, kind, before, among_bare)
    ):
        return _command(window, pos)
    may_be_path = c != SMALL_N and (shown == 0 or shown & BARE != 0)
    if may_be_path and paths.is_relative(window, pos, before, shown == 0):
        return BARE | PATH
    if c == SMALL_B and (shown & BARE or _is_word_boundary(window, pos, before)):
        return BARE
    is_rare = c != SMALL_N and c != SMALL_T and is_ascii_letter(window.at(pos + 2))
    if (is_rare and shown & BARE) or (c == SMALL_B and re.search(PATTERN_KEYS, key)):
        return BARE
    is_weighed = is_rare or shown == 0 or (c == SMALL_T and shown & BARE != 0)
    if is_weighed and formulas.is_unlisted_command(window, pos, before, among_bare):
        return BARE | COMMANDS
    is_doubtful = may_be_path and paths.may_be_relative(window, pos, before, shown == 0)
    if is_doubtful or ((is_rare or shown == 0) and paths.may_join_names(window, pos, before, key)):
        raise Fault(pos, MIXED_ESCAPES)
    return ESCAPE


def escapes_end(window: Window, pos: i64, stop: i64, shown: i64) -> tuple[i64, i64]:
    """How far from the backslash at `pos` all is plainly JSON, and what is `shown` by then.

    Raw control characters, and the digits of a \\u escape, are not looked at.
    """
    text = window.text
    known_from = pos
    shown |= SEEN
    stop -= _LONGEST_ESCAPE
    quote: i64 = -1
    while 0 <= pos < stop:
        if ord(text[pos]) != BACKSLASH:
            if quote < pos:
                quote = text.find('"', pos, stop)
                quote = stop if quote < 0 else quote
            pos = text.find("\\", pos, quote)
            if pos < 0:
                return quote, shown
        c: i64 = ord(text[pos + 1])
        if c == SMALL_U:
            shown |= CODES
            known_from = pos = pos + 6
            continue
        if not (c == SMALL_N or c == SMALL_T) or is_ascii_letter(ord(text[pos + 2])):
            window.look_from(pos)
            if glance(window, pos, shown, known_from) != ESCAPE or window.ran_out:
                break
        pos += 2
    return pos, shown


def is_stray(c: i64) -> bool:
    """Whether a backslash before `c` can only stand for itself, whatever else the string holds."""
    is_stray = _IS_STRAY
    return 0 <= c < 128 and is_stray[c] != 0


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
        if re.search(_IN_CLASS + r"\Z", before[-32:] + "\\" + chr(c)):
            return BARE
    return ESCAPE


def _needs_text_before(window: Window, pos: i64, shown: i64, known_from: i64) -> bool:
    """Whether a path may begin here."""
    if shown == 0 or pos <= known_from or ord(window.text[pos - 1]) == COLON:
        return True
    return shown & BARE == 0 and not is_control_escape(window.at(pos + 1))


def _is_next_cell(window: Window, pos: i64, before: str) -> bool:
    """Whether a word and `\\t` stand in a table that has real tabs."""
    return window.at(pos + 1) == SMALL_T and re.search(_IN_TABLE, before) is not None


def _is_slash_in_pattern(window: Window, pos: i64, before: str) -> bool:
    """For a string's first `\\/`. Whoever escapes slashes for JSON's sake escapes them all."""
    if re.search(_OPEN_PATTERN, before):
        return True
    is_delimited = before.startswith("/")
    while window.at(pos) >= SPACE and window.at(pos) != QUOTE:
        if window.at(pos) == BACKSLASH:
            pos += 1
            if is_stray(window.at(pos)):
                return True
        elif is_delimited and window.at(pos) == SLASH:
            return is_one_of(window.at(pos + 1), '"gim') and not _is_name_at(window, pos + 2)
        pos += 1
    return False


def _is_name_at(window: Window, pos: i64) -> bool:
    return is_ascii_letter(window.at(pos)) and is_ascii_letter(window.at(pos + 1))


def hex_unit(window: Window, pos: i64, digits: i64 = 4) -> i64:
    """The value of the hex digits, or -1."""
    unit: i64 = 0
    end = pos + digits
    while pos < end:
        c = window.at(pos)
        if is_digit(c):
            unit = unit * 16 + c - 48
        elif 97 <= (c | 32) <= 102:
            unit = unit * 16 + (c | 32) - 87
        else:
            return -1
        pos += 1
    return unit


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
        reason = DAMAGED_CODE
    elif shown & BARE == 0 and before.endswith("\\") and not _is_name_at(window, pos + 1):
        reason = MIXED_ESCAPES  # if the third of three is bare, the first two may be as well
    elif shown != 0 and shown & BARE == 0 and _has_lost_backslash(window, pos, shown, before):
        reason = MIXED_ESCAPES
    if reason and not window.starved:
        raise Fault(pos, reason)


def _has_lost_backslash(window: Window, pos: i64, shown: i64, before: str) -> bool:
    """Whether a string's first bare backslash shows that an earlier one may have been meant."""
    if not _is_name_at(window, pos + 1):
        return re.search(_IN_CLASS, before) is not None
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


def _is_word_boundary(window: Window, pos: i64, before: str) -> bool:
    """Whether `\\b` stands in a regular expression. A backspace follows what it rubs out."""
    previous: i64 = ord(before[-1]) if before else END
    if previous == END or is_one_of(previous, " (|^/'\"`)]"):
        end = pos + 2
        while window.at(end) >= SPACE and window.at(end) != QUOTE and end < pos + 64:
            end += 1
        if re.match(_BOUNDED, window.text[pos + 2 : end]):
            return True
    return previous > SPACE and re.search(_PATTERN_SIGN, before) is not None
