"""Whether a backslash that JSON reads as an escape begins a LaTeX command.

`\\frac` can be nothing else. `\\neq` is also a line break and "eq", so it counts only where a
formula is plainly under way, and the command fits what stands on either side of it.
"""

from __future__ import annotations

import re
from typing import Final

from mypy_extensions import i64

from streamparse._json.chars import (
    BACKSLASH,
    CLOSE_BRACE,
    CLOSE_BRACKET,
    CLOSE_PAREN,
    DOLLAR,
    END,
    EQUALS,
    LF,
    MINUS,
    OPEN_BRACE,
    QUOTE,
    SMALL_N,
    SMALL_T,
    SPACE,
    TAB,
    is_ascii_letter,
    is_ascii_word,
    is_control_escape,
    is_digit,
    is_one_of,
    is_small_letter,
    is_word,
)
from streamparse._json.faults import MIXED_ESCAPES, Fault
from streamparse._json.lookahead import skip_digits
from streamparse._json.window import Window
from streamparse.lexicon.values import FOLDERS

# Kinds of command.
NO_COMMAND: Final = 0
SURE: Final = 1  # less its first letter, it is no word
_WITH_ARGUMENT: Final = 2  # sure before a brace
_OPERATOR: Final = 3
_RELATION: Final = 4  # less its first letter, it is a single letter
_NU: Final = 5
FOLDER: Final = 6  # no command, but a name that paths often have

_COMMANDS: Final = {
    FOLDER: " ".join(sorted(FOLDERS)),  # first, so that a command of the same name prevails
    SURE: "backslash bar barwedge because begin beta beth big bigcap bigcirc bigcup bigg "
    "biggl biggr bigl bigodot bigoplus bigotimes bigr bigskip bigsqcup bigstar "
    "bigtriangleup bigvee bigwedge binom blacksquare blacktriangle bmod bold boldsymbol "
    "bot bowtie boxed boxplus boxtimes breve bullet fbox flat footnote forall frac "
    "framebox frown nabla newcommand newline newpage noindent nolimits nonumber notin "
    "nearrow rangle rbrace rbrack rceil renewcommand rfloor rho right rm rightarrow "
    "rightharpoonup rightleftharpoons rvert rVert textbackslash textbf textcolor "
    "textdegree textdollar textit textnormal textrm textsf textstyle textsubscript "
    "textsuperscript texttt therefore theta thinspace tilde times triangle triangledown "
    "triangleleft triangleq triangleright toprule bottomrule textwidth textheight "
    "tableofcontents tabularnewline thispagestyle twoheadrightarrow raggedright raggedleft "
    "raisebox resizebox rotatebox rowcolor rightleftarrows rightsquigarrow footnotesize "
    "bfseries bibliography bibitem baselineskip newenvironment newtheorem normalsize "
    "textmu texteuro textcelsius textperthousand textquotedblleft textquotedblright textendash "
    "textemdash textless textgreater textasciitilde textregistered texttrademark textcopyright "
    "textpm textohm textyen textsterling textbullet textunderscore textbar tikz frontmatter "
    "backmatter rightarrowtail nleftarrow nLeftarrow nleftrightarrow nLeftrightarrow nvdash rank",
    _WITH_ARGUMENT: "bf bm bra ref rule tag tbinom text textsc textup tfrac title",
    _OPERATOR: "nRightarrow ncong neg neq nequiv nexists ngeq ngeqslant ngtr nleq nleqslant nless "
    "nmid not notag nparallel nrightarrow nsim nsubset nsubseteq nsupseteq rtimes tan "
    "tanh tau tg tiny to top tr tt",
    _RELATION: "ne ni",
    _NU: "nu",
}
_ROW: Final = 64
_IN_TABLE: Final = r"(?s)\S\t.*[^\W\d]{2}\Z"

# What the rest of a line shows.
_DOLLAR_CLOSES: Final = 1
_PAREN_CLOSES: Final = 2
_DISPLAY_CLOSES: Final = 4
_BARE_COMMAND: Final = 8
_DOUBLED: Final = 16


def _make_trie() -> list[int]:
    """A row for each prefix: its kind, then for each letter where the next row starts, or 0."""
    trie = [0] * _ROW
    for kind, names in _COMMANDS.items():
        for name in names.split():
            row = 0
            for letter in name:
                slot = row + ord(letter) % _ROW
                if trie[slot] == 0:
                    trie[slot] = len(trie)
                    trie += [0] * _ROW
                row = trie[slot]
            trie[row] = kind
    return trie


_TRIE: Final = _make_trie()


def command_at(window: Window, pos: i64) -> i64:
    """The kind of the command that the letters at `pos` spell."""
    kind = name_at(window, pos)
    if kind == FOLDER:
        return NO_COMMAND
    return kind


def name_at(window: Window, pos: i64) -> i64:
    """The same, or FOLDER. It reads no more than it must."""
    trie = _TRIE
    row: i64 = 0
    c = window.at(pos)
    while is_ascii_letter(c):
        row = trie[row + (c & (_ROW - 1))]
        if row == 0:
            return NO_COMMAND
        pos += 1
        c = window.at(pos)
    kind: i64 = trie[row]
    if kind != _WITH_ARGUMENT or c != OPEN_BRACE:
        return kind
    if window.at(pos + 1) == LF or window.spells(pos + 1, "\\n"):  # it opens a block of code
        return kind
    return SURE


def is_command(window: Window, pos: i64, before: str, among_bare: bool) -> bool:
    """Whether the backslash at `pos`, which comes after `before`, begins a known command."""
    kind = command_at(window, pos + 1)
    if kind == NO_COMMAND:
        return False
    if kind == SURE:  # but for the next cell of a table that has real tabs
        is_tab = window.at(pos + 1) == SMALL_T and not among_bare and "\t" in before
        return not (is_tab and re.search(_IN_TABLE, before))
    end = _word_end(window, pos + 1)
    previous: i64 = ord(before[-1]) if before else END
    is_break = window.at(pos + 1) == SMALL_N
    following = window.at(end)
    operand = window.skip_blanks(end)
    if not is_break and is_one_of(previous, "^"):
        return True
    if among_bare and not is_break and previous != LF and previous != TAB:
        return True
    if not before and following == QUOTE and (kind == _OPERATOR or kind == _NU):
        return True
    if previous == OPEN_BRACE and window.spells(pos, "\\bf "):
        return True
    if _is_whole_formula(window, pos, end, before):
        return True
    is_name = is_one_of(window.at(operand), "=.,;:)") and not window.spells(pos, "\\not=")
    if is_name and kind != _NU and not window.spells(pos, "\\tau"):
        return False
    is_spaced = previous == SPACE and following == SPACE and before[-2:-1] > " "
    if among_bare and kind <= _OPERATOR:
        return True
    if is_spaced and (window.spells(pos, "\\neq ") or window.spells(pos, "\\to ")):
        return True
    if not among_bare and (previous == LF or previous == TAB):
        return False
    ahead = _rest_of_line(window, end)
    among_bare = among_bare or ahead & _BARE_COMMAND != 0
    # Who doubles backslashes means a line break, unless no line would break just so.
    if not among_bare and not is_spaced and (ahead & _DOUBLED or "\\" in before):
        return False
    if _is_inside_line_formula(before[before.rfind("\n") + 1 :], ahead):
        return kind != _RELATION or not is_one_of(window.at(operand), "^_")
    if not (among_bare or (is_spaced and _is_inside_display(before))):
        is_alone = is_spaced and "\n" not in before and "\t" not in before
        is_alone = is_alone and (kind == _NU or not is_break) and _is_last_line(window, end)
        if is_alone and not window.starved:
            raise Fault(pos, MIXED_ESCAPES)  # as in "the frequency \nu is"
        return False
    if kind == _RELATION:
        return _ends_operand(before.rstrip(" ")) and _starts_operand(window, operand)
    if kind == _NU:
        if is_one_of(previous, "([{=+-*/_^,") or before.endswith(("+ ", "- ", "= ", "/ ")):
            return not before.endswith("\\[")
        return _ends_operand(before.rstrip(" ")) and _is_factor(window, previous, operand)
    return True


def is_unlisted_command(window: Window, pos: i64, before: str, among_bare: bool) -> bool:
    """For an escape and a word that spell no command that is known."""
    c = window.at(pos + 1)
    if not is_small_letter(window.at(pos + 2)):
        return False
    end = _word_end(window, pos + 1)
    if window.at(end) == OPEN_BRACE and among_bare and c == SMALL_T:
        return True
    is_apart = not before or is_one_of(ord(before[-1]), " $(")
    if is_apart and window.at(end) == OPEN_BRACE and "\n" not in before and "\t" not in before:
        closer = _word_end(window, skip_digits(window, end + 1))
        if closer > end + 1 and window.at(closer) == CLOSE_BRACE:
            return True
    if c == SMALL_N or (c == SMALL_T and not is_apart):
        return False
    ahead = _rest_of_line(window, end)
    if ahead & _BARE_COMMAND and c != SMALL_T:
        return True
    return not ahead & _DOUBLED and _is_inside_line_formula(before[before.rfind("\n") + 1 :], ahead)


def has_bare_command(window: Window, pos: i64) -> bool:
    """Whether the rest of the line has one."""
    return _rest_of_line(window, pos) & _BARE_COMMAND != 0


def _is_whole_formula(window: Window, pos: i64, end: i64, before: str) -> bool:
    """As in `\\tau = RC`, `a\\neq b` and `E = h\\nu`: one line, with single letters for names."""
    if "\n" in before or "\t" in before or (before[-2:].isalpha() and len(before) > 1):
        return False
    name = window.text[pos + 1 : end]
    operand = window.skip_blanks(end)
    c = window.at(operand)
    is_operand = is_digit(c) or (is_word(c) and not is_word(window.at(operand + 1)))
    if name == "nu":
        is_used = c == QUOTE and "=" in before and before[-1].isalpha()
    elif before and name == "tau":
        is_used = is_one_of(c, '"=+-/^_)') and before[-1] != " "
    elif before:
        is_used = name in ("ne", "neq", "ni", "nmid", "to", "tan") and is_operand and operand > end
        is_used = is_used and _ends_operand(before.rstrip(" "))
    elif name == "tau":
        is_used = is_one_of(c, "=^_")
    else:
        is_used = name in ("tan", "tanh", "tg", "neg", "text") and (
            is_operand or is_one_of(c, "(^{")
        )
    return is_used and _is_last_line(window, end)


def _is_last_line(window: Window, pos: i64) -> bool:
    """Whether the string ends before any line break or tab."""
    pos = window.skip_to(pos, '"\\')
    while window.at(pos) == BACKSLASH:
        if is_one_of(window.at(pos + 1), "nt") and command_at(window, pos + 1) == NO_COMMAND:
            return False
        pos = window.skip_to(pos + 2, '"\\')
    return window.at(pos) == QUOTE


def _word_end(window: Window, pos: i64) -> i64:
    while is_ascii_letter(window.at(pos)):
        pos += 1
    return pos


def _rest_of_line(window: Window, pos: i64) -> i64:
    shown: i64 = 0
    has_dollar = False
    c = window.at(pos)
    while c >= SPACE and c != QUOTE:
        following = window.at(pos + 1)
        if c == DOLLAR and not has_dollar:
            has_dollar = True
            if following == DOLLAR:
                shown |= _DISPLAY_CLOSES
            elif not (is_ascii_word(following) or is_one_of(following, "({@<?#")):
                shown |= _DOLLAR_CLOSES
        elif c == BACKSLASH:
            pos += 1
            if following == BACKSLASH:
                shown |= _DOUBLED
                following = window.at(pos + 1)
            elif is_control_escape(following):
                kind = command_at(window, pos)
                if kind == NO_COMMAND and following == SMALL_N:
                    break
                shown |= _BARE_COMMAND if kind == SURE else 0
            elif is_ascii_letter(following) and not is_one_of(following, "u"):
                shown |= _BARE_COMMAND if is_ascii_letter(window.at(pos + 1)) else 0
            if following == CLOSE_PAREN:
                shown |= _PAREN_CLOSES
            elif following == CLOSE_BRACKET:
                shown |= _DISPLAY_CLOSES
        pos += 1
        c = window.at(pos)
    return shown


def _is_inside_line_formula(line: str, ahead: i64) -> bool:
    """Whether a formula opens in `line`, and closes on what would be the same line."""
    if ahead & _PAREN_CLOSES and line.rfind("\\(") > line.rfind("\\)"):
        return True
    if ahead & _DISPLAY_CLOSES and _is_inside_display(line):
        return True
    start = line.rfind("$")
    if start < 0 or not ahead & _DOLLAR_CLOSES or line[start + 1 : start + 2] in ("/", "'", '"'):
        return False
    return not line[start - 1 : start].isalnum() and "\t" not in line[start:]


def _is_inside_display(before: str) -> bool:
    return before.rfind("\\[") > before.rfind("\\]") or before.count("$$") % 2 == 1


def _ends_operand(text: str) -> bool:
    return text[-1:].isalnum() or text.endswith((")", "]", "}", "|", "'"))


def _starts_operand(window: Window, pos: i64) -> bool:
    c = window.at(pos)
    following = window.at(pos + 1)
    if c == MINUS:
        return following != SPACE
    if is_ascii_letter(c):
        return not (is_ascii_letter(following) and is_ascii_letter(window.at(pos + 2)))
    return is_ascii_word(c) or c == BACKSLASH or is_one_of(c, "(|")


def _is_factor(window: Window, previous: i64, operand: i64) -> bool:
    """As in `h\\nu`; not so where the next line starts with `u =` or `u(x)`."""
    c = window.at(operand)
    return (previous == SPACE or is_ascii_letter(previous)) and not (
        c == EQUALS or is_one_of(c, "('")
    )
