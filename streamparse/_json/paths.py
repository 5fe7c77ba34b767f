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
    is_ascii_letter,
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
_HEX: Final = r"u[0-9a-fA-F]{4}"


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
    if (
        before in _HERE
        or before[0] == before[-1] == "%"
        or ("." in rest and re.search(_EXTENSION, rest))
    ):
        return _has_bare_part(rest) or _has_folder(rest)
    return len(before) > 2 and before.isidentifier() and re.search(_NO_ESCAPE, rest) is not None


def is_relative(window: Window, pos: i64, before: str, is_first: bool) -> bool:
    """For an escape in a word such as `build\\temp.txt`, anywhere in the string.

    Unless it is the string's first backslash, a bare one has come before it.
    """
    parent = _parent(window, pos, before)
    if not parent:
        return False
    rest = _rest(window, pos)
    if re.search(_VARIABLE, before[-48:]) or (
        parent.isupper() and _is_account(window, pos, before, rest)
    ):
        return True
    is_file = _is_file(rest)
    if is_file and not is_first:
        return True
    if is_file or parent in _HERE:
        return _has_bare_part(rest) or _has_folder(rest)
    return rest[1] != "t" and _has_folder("\\" + rest.split("\\")[1].rstrip("."))


def may_be_relative(window: Window, pos: i64, before: str, is_first: bool) -> bool:
    """Whether such a word reads as well with a backslash as with a tab or a carriage return."""
    parent = _parent(window, pos, before)
    if len(parent) < 3 or not parent[-1].isalpha():
        return False
    return not is_first or (_is_file(_rest(window, pos)) and not _is_table(window, pos))


def may_join_names(window: Window, pos: i64, before: str, key: str) -> bool:
    """Whether an escape between two names, as in `tests\\tmp`, may as well be a backslash.

    `key` is that of the member which the string is in.
    """
    parent = _parent(window, pos, before)
    rest = _rest(window, pos) if len(parent) > 1 else ""
    if len(rest) < 4:
        return False
    c = window.at(pos + 1)
    is_last = is_quote(window.at(pos + len(rest)))
    is_file = _is_file(rest)
    if c == SMALL_N and not (is_last or formulas.name_at(window, pos + 1) == formulas.FOLDER):
        return False
    parts = rest.count("\\")
    is_all = is_last and before == parent
    is_named = ((is_all and parts == 1) or (is_last and is_file)) and key.lower().endswith(
        PATH_KEYS
    )
    is_domain = parent.isupper() and len(parent) > 2
    # Unless two letters can start a word, the first is the escape's, or someone's initial.
    is_word_start = re.match(_WORD_START, rest) is not None
    if c != SMALL_N and c != SMALL_T:
        is_likely = is_named or is_domain or (is_word_start and parent[-1].isalpha())
        return is_likely and re.search("[\b\f\r]", before) is None
    if is_all and is_file and "\\n" not in rest[2:] and len(re.findall(_WORD_START, rest)) == parts:
        return True
    if c == SMALL_T:
        is_account = is_domain and (is_all or before[: -len(parent)].endswith(" "))
        return is_named or ((is_account or _has_folder(rest)) and not _is_table(window, pos))
    if is_named and (is_word_start or is_domain):
        return True
    return parts == 1 and _has_folder(rest) and not rest.startswith(("\\nas", "\\net"))


def _is_account(window: Window, pos: i64, before: str, rest: str) -> bool:
    """As in `CORP\\rsmith`, where that is all of the string, and the escape is a rare one."""
    is_all = len(before) > 2 and _is_name(before) and is_quote(window.at(pos + len(rest)))
    return is_all and rest[1] != "t" and len(rest) > 3 and rest.count("\\") == 1


def _is_table(window: Window, pos: i64) -> bool:
    """Whether another backslash follows the one at `pos`."""
    return window.at(window.skip_to(pos + 1, "\\\"'")) == BACKSLASH


def may_start(window: Window, pos: i64, before: str) -> bool:
    """Whether a string's first backslash, which begins an escape, may as well be a path's."""
    if not is_small_letter(window.at(pos + 2)):
        return False
    if starts_path(window, pos, before, True, False):
        return True
    return window.at(pos + 1) != SMALL_N and (
        is_relative(window, pos, before, True) or may_be_relative(window, pos, before, True)
    )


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
    is_share = c == BACKSLASH and pos > start + 1 and is_word(window.at(pos + 1))
    if is_share:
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
    # Commands may be doubled and bare by turns, as in `\\\\pi\\cdot 2`.
    is_command = window.text[pos + 2 : name - 1].isalpha() and rest[1:].isalpha()
    is_command = is_command and ("$" in before or rest[1:].islower())
    if is_command and not is_all and ("$" in before or not before or name < pos + 9):
        return
    is_bare = _has_bare_part(rest) or _has_folder(rest) or re.search(_BARE_DIGIT, rest) is not None
    if is_bare and not window.starved:
        raise Fault(pos, MIXED_ESCAPES)


def _parent(window: Window, pos: i64, before: str) -> str:
    """The name that `before` ends with, if it may be a folder's and a name follows the escape."""
    if not is_small_letter(window.at(pos + 2)):
        return ""
    start: i64 = len(before)
    while start > 0 and _is_in_name(ord(before[start - 1])):
        start -= 1
    name = before[start:]
    if name in _HERE:
        return name
    return (
        name
        if (name[-1:].isalnum() or name[:1] == name[-1:] == "%") and "." not in name[1:]
        else ""
    )


def _is_file(rest: str) -> bool:
    name = rest.rstrip(".")
    return "." in name and re.search(_EXTENSION, name) is not None and not name.endswith(_SITE)


def _ends_with_drive(before: str) -> bool:
    size: i64 = len(before)
    if size < 2 or ord(before[size - 1]) != COLON:
        return False
    if not is_ascii_letter(ord(before[size - 2])):
        return False
    return size == 2 or not is_ascii_word(ord(before[size - 3]))


def _is_in_name(c: i64) -> bool:
    return is_word(c) or (c > 32 and is_one_of(c, ".-~%"))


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
    for slashes, name in re.findall(_PARTS, re.sub(r"\\" + _HEX, "", rest)):
        is_rare_escape = len(name) > 1 and name[0] in "bfr" and name[1].islower()
        if len(slashes) == 1 and (is_rare_escape or name[:1] not in "bfnrt"):
            return True
    return False


def _has_only_folders(rest: str) -> bool:
    return all(name in FOLDERS for _, name in re.findall(_PARTS, rest))


def _has_folder(rest: str) -> bool:
    return any(slashes == "\\" and name in FOLDERS for slashes, name in re.findall(_PARTS, rest))
