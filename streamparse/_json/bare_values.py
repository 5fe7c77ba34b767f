"""Values without quotes: the literals, and words or ids that can only be meant as a string."""

from __future__ import annotations

import re
from typing import Final

from mypy_extensions import i64

from streamparse._json.chars import (
    CLOSE_BRACE,
    CLOSE_PAREN,
    COMMA,
    ELLIPSIS,
    FAR,
    HASH,
    SMALL_N,
    SMALL_T,
    is_blank,
    is_closer,
    is_digit,
    is_line_break,
    is_one_of,
    is_quote,
    is_small_letter,
    is_space,
    is_word,
    narrow,
)
from streamparse._json.faults import CUT_OFF, ELIDED, Fault
from streamparse._json.guide import Guide
from streamparse._json.lookahead import starts_comment
from streamparse._json.numbers import UNUSUAL
from streamparse._json.tree import Tree
from streamparse._json.window import Window
from streamparse.excerpts import excerpt
from streamparse.lexicon.values import (
    AND_SO_ON,
    BARE_PLACEHOLDER,
    FOREIGN_LITERALS,
    TITLE,
    TYPE_NAMES,
    YES_AND_NO,
)
from streamparse.problems import Path

_LITERALS: Final = frozenset(
    ["true", "false", "null", "none", "nil", "undefined", "tru", "fals", "nul"]
)
_NOT_FINITE: Final = frozenset(["nan", "infinity", "inf"])
_URL: Final = r"[a-z][a-z0-9+.-]*://[^\s\"'<>{\[|\\^`]+"
_CODE_OR_CHOICE: Final = (
    r"[-/] | [-/]|[-/]\Z|\.\S|\s'|'\s|'\Z|/.*/| if .* else | for \w+ in "
    r"|\A[a-z][-/][0-9]|\Anew [A-Z]\w*\Z"
    r"|\A(?:await|typeof|async|lambda|yield|void) | (?:instanceof|as const)\b"
)
_LACKS_OPENING_QUOTE: Final = r'\w[^"\\{\[]*"'
_NOT_APPLICABLE: Final = r"[^\W\d]/[^\W\d]|NA"
_IDENTIFIER: Final = r"[a-z][a-z0-9]*[A-Z]\w*|[a-z_][a-z0-9]*_\w*|_"
# Dates, times, versions and ids. With one sign between two numbers, it may be arithmetic.
_CODE: Final = (
    r"[0-9]{4}-[0-9]{2}(?:-[0-9]{2}(?:[T ][0-9:.]{5,18}(?:Z|[-+][0-9:]{2,5})?)?)?"
    r"|[0-9]{1,2}(?::[0-9]{2}){1,2}|0[0-9]+|[0-9]+(?:[-/][0-9]+){2,}"
    r"|v?[0-9]+(?:\.[0-9]+){2,}(?:[-+][A-Za-z0-9.]+)?|v[0-9]+\.[0-9]+"
    r"|(?![0-9]+[eE]-?[0-9]+\Z|0[xob])(?=.*[A-Za-z])(?=.*[0-9])[0-9A-Za-z]{2,}(?:-[0-9A-Za-z]+)*"
)


def add_literal(tree: Tree, word: str, pos: i64) -> i64:
    first: i64 = ord(word[0])
    if not is_small_letter(first):
        tree.mend("python_literal" if word in ("True", "False", "None") else "literal_case", pos)
    first |= 32  # its small form
    end = pos + len(word)
    tree.add(None if first == SMALL_N else first == SMALL_T, end)
    return end


def _bare_value_end(window: Window, pos: i64) -> i64:
    end = pos
    while True:
        c = narrow(window.at(pos))
        if c < 0:
            return pos
        if c == COMMA or c == CLOSE_PAREN or is_closer(c) or is_line_break(c):
            return end
        pos += 1
        if not is_blank(c):
            end = pos
        elif starts_comment(window, pos):
            return end


def read_code(window: Window, tree: Tree, guide: Guide, start: i64) -> i64:
    """Add the date, version or id at `start`, if a string belongs there, and return its end.

    Returns `start` to wait, and UNUSUAL for anything else.
    """
    window.look_from(start)
    end = _bare_value_end(window, start)
    if window.starved:
        return start
    text = window.text[start:end]
    is_whole = not window.ran_out and window.at(end) != FAR
    if not (is_whole and _may_be_code(text) and guide.wants_string(tree.path(True))):
        return UNUSUAL
    tree.mend("unquoted_value", start)
    tree.add(text, end)
    return end


def bare_value(window: Window, start: i64, tree: Tree, guide: Guide | None) -> str:
    """The unquoted text at `start`, if it is plainly a string; "" to wait.

    It may end with the quote that it should have started with too.
    """
    end = _bare_value_end(window, start)
    glued_comma = window.at(end) == COMMA and not is_space(window.at(end + 1))
    mark = window.skip_blanks(end)
    is_numbered = window.at(mark) == HASH and (  # Room #5, Flat # 4
        not is_space(window.at(mark + 1)) or is_digit(window.at(window.skip_blanks(mark + 1)))
    )
    top = tree.top
    is_odd_item = top.closer != CLOSE_BRACE and top.count > 0 and not top.is_bare
    is_last = is_odd_item and not _precedes_quoted_item(window, end)
    if window.starved:
        return ""
    if window.ran_out:
        raise Fault(end, CUT_OFF, "truncated")
    text = window.text[start:end]
    if "..." in text or chr(ELLIPSIS) in text:
        raise Fault(start, ELIDED)
    key = top.key
    lacks_quote = key != "" and re.fullmatch(_LACKS_OPENING_QUOTE, text) is not None
    if lacks_quote or (guide is not None and _is_asked_for(guide, tree.path(True), text)):
        plain = True
    elif re.fullmatch(_URL, text):
        # A comma with no space after it may belong to the URL.
        plain = key != "" or not glued_comma
    else:
        plain = (
            _is_plain(text)
            and text not in (key, key.lower())
            and not re.fullmatch(_IDENTIFIER, text)
            and not _may_be_literal(text, tree, guide)
            and not (is_odd_item and _may_be_remark(text, top.last_member(), is_last))
        )
    if not plain or is_numbered or window.at(end) == FAR:
        raise Fault(start, f'"{excerpt(text)}" is not a JSON value; {_advice(text.lower())}')
    return text


def _may_be_literal(text: str, tree: Tree, guide: Guide | None) -> bool:
    """Whether `text` may stand for true, false or null, in any language."""
    path = tree.path(True)
    if guide is not None and not guide.takes_word_or_literal(path):
        return False
    if text.lower() in FOREIGN_LITERALS:
        return True
    top = tree.top
    codes = [repair.code for repair in tree.repairs]
    members = [] if "unquoted_value" in codes else top.items or top.members.values()
    has_quoted = any(isinstance(member, str) for member in members)
    is_short_form = re.fullmatch(_NOT_APPLICABLE, text) is not None
    if guide is not None and guide.wants_string(path):  # the schema itself offers both
        is_careful = has_quoted or (top.key != "" and "unquoted_key" not in codes)
        return is_short_form or (is_careful and "@" not in text)
    return has_quoted and (is_short_form or text.lower() in YES_AND_NO)


def _precedes_quoted_item(window: Window, pos: i64) -> bool:
    comma = window.skip_spaces(pos)
    return window.at(comma) == COMMA and is_quote(window.at(window.skip_spaces(comma + 1)))


def _may_be_remark(text: str, previous: object, is_last: bool) -> bool:
    """Whether bare text among other items may say "and so on", rather than be one of them."""
    if not isinstance(previous, str):
        return True
    if text.istitle() and previous[:1].isupper():
        return False
    return is_last or " " in text or text.endswith(".") or not text.isascii()


def _advice(word: str) -> str:
    if word in _LITERALS or word in FOREIGN_LITERALS:
        return "write true, false or null"
    return "write a finite number, or null" if word in _NOT_FINITE else "text needs double quotes"


def _is_asked_for(guide: Guide, path: Path, text: str) -> bool:
    if guide.lists(path, text):
        return text.lower() not in TYPE_NAMES
    is_code = _may_be_code(text) and not re.fullmatch(_IDENTIFIER, text)
    return is_code and guide.wants_string(path)


def _may_be_code(text: str) -> bool:
    return re.fullmatch(_CODE, text) is not None


def _is_plain(text: str) -> bool:
    if not text or not is_word(ord(text[0])) or text[0].isdigit():
        return False
    if not all(is_word(ord(c)) or is_one_of(ord(c), " -./'’@!?") for c in text):
        return False
    first = text.split()[0].rstrip(".?").lower()
    is_title = re.fullmatch(TITLE, text) is not None
    is_keyword = first in _LITERALS or first in _NOT_FINITE or first in AND_SO_ON
    if is_keyword or (first in TYPE_NAMES and not is_title) or re.fullmatch(BARE_PLACEHOLDER, text):
        return False
    return re.search(_CODE_OR_CHOICE, text.replace(".", "") if "@" in text else text) is None
