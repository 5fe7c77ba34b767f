"""Where a string ends.

A quote is kept as text only if it is an apostrophe, an inch mark, or one of a pair that reads
as a quotation. Anything else has two readings. That is what stops a string from swallowing the
members after it: if one of its own quotes is missing, the rest cannot pair up.
"""

from __future__ import annotations

import re
from typing import Final

from mypy_extensions import i64

from streamparse._json.chars import (
    APOSTROPHE,
    BACKSLASH,
    BACKTICK,
    BAR,
    CLOSE_BRACE,
    CLOSE_BRACKET,
    CLOSE_PAREN,
    COLON,
    COMMA,
    CR,
    END,
    FIRST_UNSPACED,
    LF,
    OPEN_PAREN,
    PLUS,
    QUOTE,
    SPACE,
    is_ascii_letter,
    is_ascii_word,
    is_closer,
    is_digit,
    is_line_break,
    is_one_of,
    is_opener,
    is_quote,
    is_space,
    is_word,
    narrow,
    straight_quote,
)
from streamparse._json.faults import Fault
from streamparse._json.lookahead import (
    skip_bare_key,
    skip_key,
    starts_comment,
    starts_fence,
    starts_member,
    starts_value,
)
from streamparse._json.open_string import LOOKBACK
from streamparse._json.tree import Tree
from streamparse._json.window import Window
from streamparse.finish import STOP

ENDS: Final = 0
MARK: Final = 1
OPENS: Final = 2
CLOSES: Final = 3
DOUBT: Final = 4

UNENDED_KEY: Final = "a key must end with its quote and then a colon"
WRONG_CLOSING_QUOTE: Final = 'a string must end with a straight quote ("), before any comma'
_FEET_AND_INCHES: Final = r"[0-9]['’] ?[0-9]{1,2}(?:\.[0-9])?\Z"
_OPEN_CURLY_QUOTATION: Final = r'[„“][^„“”"]+\Z'


def surely_ends(c: i64) -> bool:
    """Whether `c`, right after a string's first unescaped quote, shows that the string is over."""
    return c == COMMA or c == LF or c == CLOSE_BRACE or c == CLOSE_BRACKET or c == CR


def plain_role(window: Window, pos: i64, previous: i64, in_quotation: bool, closer: i64) -> i64:
    """OPENS or CLOSES if the character before the quote at `pos` is enough to tell; else DOUBT."""
    if in_quotation:
        return CLOSES if _closes_quotation(window, pos, previous, closer) else DOUBT
    is_invited = previous == SPACE or previous == OPEN_PAREN or previous == BACKTICK
    return OPENS if is_invited and is_word(window.at(pos + 1)) else DOUBT


def role_of_quote(
    window: Window, pos: i64, before: str, in_quotation: bool, follows_quotation: bool, closer: i64
) -> i64:
    """What the quote at `pos` does. `before` is the end of the string so far."""
    previous: i64 = ord(before[len(before) - 1]) if before else END
    single = straight_quote(window.at(pos)) == APOSTROPHE
    following = window.at(pos + 1)
    if single and is_word(previous) and is_word(following):
        return MARK
    role = plain_role(window, pos, previous, in_quotation, closer)
    if role != DOUBT:
        return role
    if in_quotation:
        return CLOSES if _is_in_code(before) else DOUBT
    if _ends_string(window, pos, previous, closer):
        # Not so in f("a", ", "), nor in the sign ":".
        may_open = (following == COLON or follows_quotation) and _invites_quotation(previous)
        may_open = may_open and (following == COLON or _is_in_code(before))
        return OPENS if may_open and before and _quotes_marks(window, pos) else ENDS
    if not single and _closes_other_mark(before, following):
        return MARK if _closes_quotation(window, pos, previous, closer) else DOUBT
    if is_word(previous) if single else is_digit(previous):
        # In a list, the next item may have lost its opening quote, as in ["web1" web2"].
        may_end_item = not single and closer != CLOSE_BRACE and is_space(following)
        return DOUBT if is_digit(following) or is_quote(following) or may_end_item else MARK
    is_nested = previous == APOSTROPHE and not single and not before[-2:-1].isalnum()
    if not (_invites_quotation(previous) or is_nested or is_string_prefix(before)):
        return DOUBT
    if is_space(following) or is_one_of(following, "+|;、；"):
        is_sign = closer == CLOSE_BRACE and _quotes_marks(window, pos)
        return OPENS if is_sign or _is_in_code(before) else DOUBT
    return OPENS


def why_in_doubt(window: Window, pos: i64, is_key: bool) -> str:
    if window.at(window.skip_blanks(pos + 1)) == BAR:
        return '"|" offers a choice; write just one of the values'
    if is_key:
        return UNENDED_KEY
    return 'this quote may or may not end the string; write a quote in a string as \\"'


def joint_end(window: Window, pos: i64, before: str) -> i64:
    """The end of the joint, such as `" + "`, that starts at `pos`; or else `pos`."""
    plus = window.skip_blanks(pos + 1)
    if window.at(plus) != PLUS:
        return pos
    second = window.skip_spaces(plus + 1)
    if window.at(second) != window.at(pos):
        return pos
    may_quote_plus = second <= plus + 2 and window.at(plus + 1) != LF
    if may_quote_plus and (not before or _invites_quotation(ord(before[-1]))):
        return second + 1 if second > plus + 1 and is_word(window.at(second + 1)) else pos
    return second + 1


def leads_to_next_string(window: Window, pos: i64, before: str) -> bool:
    """Whether the ” at `pos` closes nothing, and leads to another string, as in ["a”, “b"]."""
    if not 0 < len(before) < LOOKBACK or "“" in before or "”" in before or "„" in before:
        return False
    mark = window.skip_blanks(pos + 1)
    if not is_one_of(narrow(window.at(mark)), ",:、]}"):
        return False
    while is_one_of(narrow(window.at(mark)), ",:、[]{}") or is_space(window.at(mark)):
        mark += 1
    return is_one_of(window.at(mark), "“”")


def lacks_closing_quote(
    window: Window, pos: i64, tree: Tree, after_comma: bool, is_first_break: bool
) -> bool:
    """Whether the line after the raw break at `pos` plainly goes on with the value's structure."""
    start = window.skip_spaces(pos)
    c = window.at(start)
    if is_quote(c):
        end = window.skip_blanks(skip_key(window, start))
        if tree.top.closer == CLOSE_BRACE:
            if window.at(end) != COLON:
                return False
            value = window.skip_blanks(end + 1)
            return starts_value(window, value) or (after_comma and _lacks_opener(window, value))
        is_indented = window.at(start - 1) != LF
        if not (after_comma and is_first_break and is_indented):
            return False
        return is_line_break(window.at(end + 1 if window.at(end) == COMMA else end))
    if after_comma or not is_first_break:
        return False
    depth = tree.depth
    while depth > 0 and c == tree.frames[depth - 1].closer:
        depth -= 1
        start = window.skip_spaces(start + 1)
        c = window.at(start)
    if depth == 0:
        return starts_fence(window, start) or (c == END and window.finish_reason == STOP)
    if depth == tree.depth or c != COMMA:
        return False
    c = window.at(window.skip_spaces(start + 1))
    return is_quote(c) or is_opener(c)


def _lacks_opener(window: Window, pos: i64) -> bool:
    """Whether the line from `pos` on is a string with only its closing quote."""
    if not is_word(window.at(pos)):
        return False
    while window.at(pos) >= SPACE and window.at(pos) != QUOTE:
        pos += 1
    if window.at(pos) != QUOTE or window.at(pos - 1) == BACKSLASH:
        return False
    return is_line_break(window.at(pos + 2 if window.at(pos + 1) == COMMA else pos + 1))


def unclosed_key_end(window: Window, pos: i64) -> i64:
    """The colon after the key that opens at `pos`, if it lacks its closing quote; else `pos`."""
    colon = skip_bare_key(window, pos + 1)
    if colon == pos + 1 or window.at(colon) != COLON:
        return pos
    end = window.skip_blanks(colon + 1)
    if window.at(end) == QUOTE:
        return colon if is_word(window.at(end + 1)) else pos
    while window.at(end) >= SPACE and window.at(end) != QUOTE:
        end += 1
    is_over = is_line_break(window.at(end)) or (
        window.at(end) == QUOTE and is_word(window.at(end + 1)) and window.at(end - 1) != BACKSLASH
    )
    return colon if is_over and starts_value(window, window.skip_blanks(colon + 1)) else pos


def skip_string(window: Window, pos: i64, quote: i64, is_triple: bool) -> tuple[i64, bool]:
    """Pass over a string of a broken value: how far that got, and whether the string ended."""
    while pos < window.size:
        c: i64 = ord(window.text[pos])
        end = pos + 1
        if c == BACKSLASH:
            if end == window.size:
                break
            end += 1
        elif straight_quote(c) == quote:
            window.look_from(pos)
            if is_triple:
                end = window.skip_run(pos, c)
            is_over = end >= pos + 3 if is_triple else _precedes_mark(window, pos)
            if window.starved:
                break
            if is_over:
                return end, True
        pos = end
    return pos, False


def is_whole(text: str, pos: i64) -> bool:
    """Whether `text` can be all of a string that has lost its quote, with no structure in it.

    It is a fault if it ends in a mark that was meant as the quote, or as a comma.
    """
    if text[-1:] in " \t,'’”" or " //" in text or _closed_brackets(text) != 0:
        return False
    is_unpaired = text.endswith("“") and sum([text.count(mark) for mark in "“”„"]) % 2 == 1
    if is_unpaired or text.endswith(("，", "＂", "″")):
        raise Fault(pos, WRONG_CLOSING_QUOTE)
    return True


def _closed_brackets(text: str) -> i64:
    """How many more brackets `text` closes than it opens; -1 if it leaves one open."""
    closed: i64 = 0
    pos: i64 = len(text)
    while pos > 0 and closed >= 0:
        pos -= 1
        c: i64 = ord(text[pos])
        if is_closer(c) or c == CLOSE_PAREN:
            closed += 1
        elif is_opener(c) or c == OPEN_PAREN:
            closed -= 1
    return closed


def is_string_prefix(before: str) -> bool:
    """As in print(f"...")."""
    return len(before) > 1 and before[-1] in "frb" and not is_ascii_word(ord(before[-2]))


def _is_in_code(before: str) -> bool:
    """Whether the string is inside brackets or backticks of its own."""
    if _closed_brackets(before) < 0:
        return True
    tick: i64 = before.rfind("`")
    return tick >= 0 and (tick == 0 or ord(before[tick - 1]) <= SPACE) and "\n" not in before[tick:]


def _quotes_marks(window: Window, pos: i64) -> bool:
    """Whether the quote at `pos` has a partner after a few marks, as in ", " and "+1"."""
    end = pos + 1
    while end < pos + 6 and window.at(end) != window.at(pos):
        c = window.at(end)
        if c < SPACE or is_ascii_letter(c) or is_closer(c):
            return False
        end += 1
    following = window.at(end + 1)
    return window.at(end) == window.at(pos) and not (is_word(following) or is_quote(following))


def _precedes_mark(window: Window, pos: i64) -> bool:
    """Whether what follows the quote at `pos` may follow any string."""
    c = narrow(window.at(window.skip_blanks(pos + 1)))
    return c < 0 or c == COLON or surely_ends(c)


def _closes_other_mark(before: str, following: i64) -> bool:
    """As in 5'11" and in „Effi", or inside a Hebrew abbreviation."""
    if "א" <= before[-1:] <= "ת" and ord("א") <= following <= ord("ת"):
        return True
    if "„" in before or "“" in before:
        return re.search(_OPEN_CURLY_QUOTATION, before) is not None
    return before[-1:].isdigit() and re.search(_FEET_AND_INCHES, before) is not None


def _ends_string(window: Window, pos: i64, previous: i64, closer: i64) -> bool:
    if _precedes_mark(window, pos):
        return True
    after = window.skip_blanks(pos + 1)
    spaced = after > pos + 1
    c = narrow(window.at(after))
    if c == CLOSE_PAREN:
        return closer == CLOSE_PAREN
    if starts_comment(window, after) or starts_fence(window, after):
        # Not so in href="#top" or src="//host".
        return spaced or (previous != END and not _invites_quotation(previous))
    if closer == CLOSE_BRACE:
        return (spaced or is_quote(c)) and starts_member(window, after)
    return spaced and (is_quote(c) or is_opener(c))


def _closes_quotation(window: Window, pos: i64, previous: i64, closer: i64) -> bool:
    if is_one_of(previous, ",[{:") and not is_space(window.at(pos + 1)):
        return False
    if is_space(previous) and is_word(window.at(pos + 1)):
        return False
    after = window.skip_spaces(pos + 1)
    c = narrow(window.at(after))
    if c == COLON:  # it may have been a key
        return not starts_value(window, window.skip_spaces(after + 1))
    if c == COMMA:
        after = window.skip_spaces(after + 1)
    elif after == pos + 1:
        return True
    if closer == CLOSE_BRACE:
        return not starts_member(window, after)
    return not is_quote(window.at(after))


def _invites_quotation(previous: i64) -> bool:
    # Scripts that put no space between words put none before a quotation.
    unspaced_script = previous >= FIRST_UNSPACED and not is_quote(previous)
    return previous <= SPACE or unspaced_script or is_one_of(previous, "([{=:,->/*`«¿¡\xa0")
