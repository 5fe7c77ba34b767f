"""Whether a backslash separates the parts of a Windows path."""

from __future__ import annotations

import re
from typing import Final

from mypy_extensions import i64

from streamparse._json import formulas
from streamparse._json.chars import (
    BACKSLASH,
    COLON,
    DOLLAR,
    DOT,
    MINUS,
    QUOTE,
    SMALL_N,
    SMALL_T,
    SPACE,
    is_ascii_word,
    is_control_escape,
    is_one_of,
    is_quote,
    is_small_letter,
    is_word,
)
from streamparse._json.faults import MIXED_ESCAPES, Fault
from streamparse._json.window import Window
from streamparse.lexicon.values import FOLDERS, PATH_KEYS

NOT_IN_PATH: Final = 0
MAY_SEPARATE: Final = 1  # the text reads as well with JSON's escape
SEPARATES: Final = 2

_DRIVE: Final = r"(?a)\b[A-Za-z]:\Z"
_PART: Final = r"[\w.~$%@&+#()-]{0,64}(?: [\w.&()-]{1,32}){0,3}"
_FROM_DRIVE: Final = r"[A-Za-z]:(?:\\[\w .~$&()-]{1,64})+"
_EXTENSION: Final = r"\w\.[A-Za-z]\w{0,4}\Z"
_SITE: Final = (".com", ".org", ".net", ".edu", ".gov", ".io")
_HERE: Final = (".", "..", "~")
_PARTS: Final = r"(\\+)([^\W\d_]*)"
_BARE_DIGIT: Final = r"(?<!\\)\\[0-9]"
_VARIABLE: Final = r"(?:\$env:\w+|\$PSScriptRoot|%[A-Za-z_]{3,}%)\Z"
_WORD_START: Final = r"\\(?:.|[bf]l|[bft]r|th)[aeiou]"
_NO_ESCAPE: Final = r"\A\\[A-Z]|\w{3}\\[^bfnrtu\\]"
_PAIR_OR_CODE: Final = r"(\\\\)|\\u[0-9a-fA-F]{4}"


def starts_path(window: Window, pos: i64, before: str, is_first: bool, among_bare: bool) -> bool:
    """After a drive letter; or, for a string's first backslash, if all of the string is a path."""
    if _ends_with_drive(before):
        rest = _rest(window, pos)
        drive = before[-2]
        if _has_bare_part(rest) or (_has_folder(rest) and (among_bare or "\\" not in before)):
            return True
        if not ("C" <= drive <= "H" or "c" <= drive <= "e") or "\\\\" in rest:
            return False  # other letters label options, questions and speakers
        is_all = window.at(pos + len(rest)) == QUOTE
        if among_bare or (len(before) == 2 and (is_all or drive.isupper())):
            return True
        is_tab = window.at(pos + 1) != SMALL_N and before[-3:-2] == " " and drive.isupper()
        return is_tab and re.search(_EXTENSION, rest.rstrip(".")) is not None
    if not (is_first and _is_name(before)):
        return False
    rest = _rest(window, pos)
    if not is_quote(window.at(pos + len(rest))):
        return False
    if not before:
        return rest.count("\\") > 1 and _has_only_folders(rest)
    is_file = "." in rest and re.search(_EXTENSION, rest) is not None
    if is_file or before in _HERE or before[0] == before[-1] == "%":
        return _has_bare_part(rest) or _has_folder(rest)
    return len(before) > 2 and before.isidentifier() and re.search(_NO_ESCAPE, rest) is not None


def between_names(
    window: Window, pos: i64, before: str, key: str, is_first: bool, among_bare: bool
) -> i64:
    """SEPARATES, MAY_SEPARATE or NOT_IN_PATH, for an escape in a word such as `build\\temp.txt`.

    `key` is that of the member which the string is in.
    """
    parent = _parent(before) if is_small_letter(window.at(pos + 2)) else ""
    if not parent:
        return NOT_IN_PATH
    c = window.at(pos + 1)
    rest = _rest(window, pos)
    is_last = is_quote(window.at(pos + len(rest)))
    is_all = is_last and before == parent
    if c == SMALL_N and is_first and formulas.name_at(window, pos + 1) == formulas.FOLDER:
        is_after_variable = re.search(_VARIABLE, before[-48:]) is not None
        if is_after_variable and _has_only_folders(rest):
            return SEPARATES
    if c != SMALL_N and (is_first or among_bare):
        is_domain = is_all and len(parent) > 2 and parent.isupper() and rest.count("\\") == 1
        if (is_domain and c != SMALL_T and len(rest) > 3) or _is_plain_path(
            before, parent, rest, is_first
        ):
            return SEPARATES
        is_name = len(parent) > 2 and parent[-1].isalpha()
        if is_name and (among_bare or (_is_file(rest) and not _is_table(window, pos))):
            return MAY_SEPARATE
    if len(parent) < 2 or len(rest) < 4 or not (is_first or (c != SMALL_N and c != SMALL_T)):
        return NOT_IN_PATH
    is_one_name = (is_all and rest.count("\\") == 1) or (is_last and _is_file(rest))
    # A path's member has no use for one tab, though it may have several lines.
    is_one_name = is_one_name or (c == SMALL_T and " " in before and not _is_table(window, pos))
    is_named = is_one_name and key.lower().endswith(PATH_KEYS)
    if _may_be_path(window, pos, before, parent, rest, is_all, is_named):
        return MAY_SEPARATE
    return NOT_IN_PATH


def _is_plain_path(before: str, parent: str, rest: str, is_first: bool) -> bool:
    is_file = _is_file(rest)
    if (is_file and not is_first) or re.search(_VARIABLE, before[-48:]):
        return True
    if is_file or parent in _HERE:
        return _has_bare_part(rest) or _has_folder(rest)
    return rest[1] != "t" and _has_folder("\\" + rest.split("\\")[1].rstrip("."))


def _may_be_path(
    window: Window, pos: i64, before: str, parent: str, rest: str, is_all: bool, is_named: bool
) -> bool:
    """`is_all` tells that the word is the whole string, and `is_named` that its key is a path's."""
    c = window.at(pos + 1)
    if c == SMALL_N and not (
        is_all or is_named or formulas.name_at(window, pos + 1) == formulas.FOLDER
    ):
        return False
    parts = rest.count("\\")
    is_domain = parent.isupper() and len(parent) > 2
    # Unless two letters can start a word, the first is the escape's, or someone's initial.
    is_word_start = re.match(_WORD_START, rest) is not None
    if c != SMALL_N and c != SMALL_T:
        is_likely = is_named or is_domain or (is_word_start and parent[-1].isalpha())
        return is_likely and re.search("[\b\f\r]", before) is None
    are_words = len(re.findall(_WORD_START, rest)) == parts
    if is_all and are_words and _is_file(rest) and "\\n" not in rest[2:]:
        return True
    if c == SMALL_T:
        is_account = is_domain and (is_all or before[: -len(parent)].endswith(" "))
        return is_named or ((is_account or _has_folder(rest)) and not _is_table(window, pos))
    if is_named and (is_word_start or is_domain):
        return True
    is_folder = _has_only_folders(rest) or (parts == 1 and _has_folder(rest))
    return is_folder and not rest.startswith(("\\nas", "\\net"))


def _is_table(window: Window, pos: i64) -> bool:
    """Whether another backslash follows the one at `pos`."""
    return window.at(window.skip_to(pos + 1, "\\\"'")) == BACKSLASH


def may_start(window: Window, pos: i64, before: str) -> bool:
    """Whether a string's first backslash, which begins an escape, may as well be a path's."""
    if is_small_letter(window.at(pos + 2)) and starts_path(window, pos, before, True, False):
        return True
    return between_names(window, pos, before, "", True, False) != NOT_IN_PATH


def goes_on(window: Window, pos: i64, before: str) -> bool:
    """For a backslash after one that was part of a path."""
    part = before[before.rfind("\\") + 1 :]
    if not re.fullmatch(_PART, part):
        return False
    if window.at(pos + 1) != SMALL_N:
        return not is_control_escape(window.at(pos + 1)) or is_word(window.at(pos + 2))
    if not is_small_letter(window.at(pos + 2)) or window.at(pos + 3) == COLON:
        return False
    rest = _rest(window, pos)
    if _has_folder(rest) or _has_bare_part(rest):
        return True
    is_last_part = re.search(_EXTENSION, part) or re.search(r" [a-z]|\.\Z", part)
    if (is_last_part or "\n" in before) and not window.starved:
        raise Fault(pos, MIXED_ESCAPES)
    return True


def ends_doubled_path(window: Window, pos: i64, before: str) -> bool:
    """Whether all of the string is a path from a drive, whose backslashes were doubled so far."""
    if before[1:3] != ":\\" or not re.fullmatch(_FROM_DRIVE, before):
        return False
    rest = _rest(window, pos)
    if window.at(pos + len(rest)) != QUOTE or re.search(_EXTENSION, before):
        return False
    is_folder = formulas.name_at(window, pos + 1) == formulas.FOLDER
    return is_folder and _has_only_folders(rest)


def share_name_at(window: Window, start: i64) -> i64:
    """If a server's name and one backslash are at `start`, where the name after them is; or 0."""
    pos = start
    c = window.at(pos)
    while is_ascii_word(c) or c == MINUS or c == DOT:
        pos += 1
        c = window.at(pos)
    if c == BACKSLASH and pos > start + 1 and is_word(window.at(pos + 1)):
        return pos + 1
    return 0


def refuse_share(window: Window, pos: i64, before: str) -> None:
    """For a string's first two backslashes: in `\\\\server\\share`, they may be one or two."""
    name = share_name_at(window, pos + 2)
    if name == 0 or (before and not is_one_of(ord(before[-1]), " '(=")):
        return
    rest = _rest(window, name - 1)
    if formulas.command_at(window, name) != formulas.NO_COMMAND:
        return
    following = window.at(name - 1 + len(rest))
    is_all = not before and (is_quote(following) or following == DOLLAR)  # c$ is a share
    # Commands may be doubled and bare by turns, as in `\\pi\cdot 2`.
    is_command = window.text[pos + 2 : name - 1].isalpha() and rest[1:].isalpha()
    is_command = is_command and ("$" in before or rest[1:].islower())
    if is_command and not is_all and ("$" in before or not before or name < pos + 9):
        return
    is_bare = _has_bare_part(rest) or _has_folder(rest) or re.search(_BARE_DIGIT, rest) is not None
    if is_bare and not window.starved:
        raise Fault(pos, MIXED_ESCAPES)


def _parent(before: str) -> str:
    """The name that `before` ends with, if it may be a folder's."""
    start: i64 = len(before)
    while start > 0 and _is_in_name(ord(before[start - 1])):
        start -= 1
    name = before[start:]
    is_folder = (name[-1:].isalnum() or name[:1] == name[-1:] == "%") and "." not in name[1:]
    return name if is_folder or name in _HERE else ""


def _is_file(rest: str) -> bool:
    name = rest.rstrip(".")
    return "." in name and re.search(_EXTENSION, name) is not None and not name.endswith(_SITE)


def _ends_with_drive(before: str) -> bool:
    return before.endswith(":") and re.search(_DRIVE, before[-3:]) is not None


def _is_in_name(c: i64) -> bool:
    return is_word(c) or (c > SPACE and is_one_of(c, ".-~%"))


def _is_name(text: str) -> bool:
    pos: i64 = len(text) - 1
    while pos >= 0 and _is_in_name(ord(text[pos])):
        pos -= 1
    return pos < 0


def _rest(window: Window, start: i64) -> str:
    """The names and backslashes from `start` on."""
    end = start
    while _is_in_name(window.at(end)) or window.at(end) == BACKSLASH:
        end += 1
    return window.text[start:end]


def _has_bare_part(rest: str) -> bool:
    """Whether a part begins with what is no escape, or with one that no word follows."""
    for slashes, name in re.findall(_PARTS, re.sub(_PAIR_OR_CODE, r"\1", rest)):
        is_rare_escape = len(name) > 1 and name[0] in "bfr" and name[1].islower()
        if len(slashes) == 1 and (is_rare_escape or name[:1] not in "bfnrt"):
            return True
    return False


def _has_only_folders(rest: str) -> bool:
    return all(name in FOLDERS for _, name in re.findall(_PARTS, rest))


def _has_folder(rest: str) -> bool:
    return any(slashes == "\\" and name in FOLDERS for slashes, name in re.findall(_PARTS, rest))
