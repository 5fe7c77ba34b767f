"""Whether a bracket in prose opens a JSON value.

Citations, checkboxes, placeholders, templates, LaTeX and subscripts do not. The decision rests
on where the bracket stands and on a bounded look ahead, and is never revisited.
"""

from __future__ import annotations

from mypy_extensions import i64

from streamparse._json.chars import (
    BACKSLASH,
    BACKTICK,
    CLOSE_BRACE,
    CLOSE_BRACKET,
    CLOSE_PAREN,
    COLON,
    COMMA,
    DOLLAR,
    DOT,
    END,
    EQUALS,
    FAR,
    GREATER,
    LESS,
    MINUS,
    OPEN_BRACE,
    OPEN_BRACKET,
    OPEN_PAREN,
    PLUS,
    SMALL_N,
    STAR,
    is_ascii_word,
    is_blank,
    is_digit,
    is_line_break,
    is_quote,
    is_space,
    is_word,
    narrow,
    straight_quote,
)
from streamparse._json.lookahead import (
    ends_line,
    literal_at,
    next_on_line,
    skip_bare_key,
    skip_gap,
    skip_key,
    starts_fence,
    starts_tuple,
    starts_value,
    word_before,
)
from streamparse._json.window import Window
from streamparse._prose import cues
from streamparse._scan import citations
from streamparse._scan.found import AFTER_COLON, FIRST, FIRST_IN_JSON_FENCE, IN_SENTENCE, LINE_START
from streamparse.lexicon.prose import ANSWER_TAGS


def position_of(window: Window, pos: i64, after_value: bool) -> i64:
    """`after_value` tells that the window's floor is the end of a candidate."""
    pos -= 1
    while is_blank(window.behind(pos)):
        pos -= 1
    margin = pos - 1 if window.behind(pos) == GREATER else pos  # of a block quote
    c = window.behind(margin)
    if is_line_break(c) or c == FAR or (c == END and not after_value):
        return LINE_START
    return AFTER_COLON if _ends_label(window, pos) else IN_SENTENCE


def _ends_label(window: Window, pos: i64) -> bool:
    """Whether the character at `pos` ends "Result:", "**Result:**" or "<answer>"."""
    if window.behind(pos) == GREATER:
        name = word_before(window, pos)
        return name in ANSWER_TAGS and window.behind(pos - len(name) - 1) == LESS
    while window.behind(pos) == STAR:
        pos -= 1
    return narrow(window.behind(pos)) == COLON


def opens_value(window: Window, pos: i64, position: i64, wanted: i64) -> bool:
    c = narrow(window.at(pos))
    if c == OPEN_PAREN:
        return position >= FIRST and starts_tuple(window, pos)
    if position == FIRST_IN_JSON_FENCE:
        return True
    if c == OPEN_BRACE:
        return _opens_object(window, pos, position)
    return _opens_array(window, pos, position, wanted)


def _opens_object(window: Window, pos: i64, position: i64) -> bool:
    if position >= LINE_START and is_quote(window.at(window.skip_spaces(pos + 1))):
        return True  # as most answers do
    inside = window.skip_run(pos + 1, OPEN_BRACE)
    if inside > pos + 2:
        return window.at(inside) == FAR
    key = skip_gap(window, inside)
    c = narrow(window.at(key))
    if c < 0:
        return c == FAR or position > IN_SENTENCE
    if c == CLOSE_BRACE:
        return window.skip_spaces(pos + 1) == key and _empty_counts(window, pos, key, position)
    if is_quote(c):
        return position >= LINE_START or _opens_with_quoted_key(window, pos, key)
    return _is_disguised(window, pos, key, position) or _opens_with_bare_key(
        window, pos, key, position
    )


def _opens_with_quoted_key(window: Window, pos: i64, key: i64) -> bool:
    key_end = skip_key(window, key)
    following = narrow(window.at(skip_gap(window, key_end)))
    previous = window.behind(pos - 1)
    first = window.at(key + 1)
    is_in_quotes = is_quote(previous) and (previous == window.at(key) or previous == first)
    if (is_in_quotes or previous == BACKTICK or is_blank(first)) and not is_word(first):
        return following == COLON  # the brace itself may be what is quoted
    is_closed = key_end > key + 1 and is_quote(window.at(key_end - 1))
    return not is_closed or (following != COMMA and following != CLOSE_BRACE)  # as in a set


def _opens_with_bare_key(window: Window, pos: i64, key: i64, position: i64) -> bool:
    """A broken object counts too, so that no part of it and no example stands in for it."""
    previous = window.behind(pos - 1)
    if previous == BACKSLASH or previous == DOLLAR or is_ascii_word(previous):
        return False
    key_end = skip_bare_key(window, key)
    if key_end > key and is_quote(window.at(key_end)) and window.at(key_end + 1) == COLON:
        return True
    colon = skip_gap(window, key_end)
    while position > IN_SENTENCE and is_word(window.at(colon)):  # a key of several words
        colon = window.skip_blanks(skip_bare_key(window, colon))
    following = narrow(window.at(colon))
    if key_end > key and position > IN_SENTENCE and (following == END or following == EQUALS):
        return True
    if key_end == key or following != COLON:
        # A brace alone on the first line is JSON, whatever follows.
        is_alone = is_line_break(window.at(pos + 1)) and narrow(window.at(key)) != OPEN_BRACE
        return position == FIRST and is_alone
    # Not so the format field {x:d}.
    after = window.at(colon + 1)
    return position >= LINE_START or after < 0 or is_space(after) or starts_value(window, colon + 1)


def _is_disguised(window: Window, pos: i64, key: i64, position: i64) -> bool:
    """Whether the first member is behind a backslash or a block quote's mark."""
    c = window.at(key)
    if c == BACKSLASH:
        following = window.at(key + 1)
        is_break = following == SMALL_N and not is_word(window.at(key + 2))  # a written \n
        return position > IN_SENTENCE and (is_quote(following) or is_break)
    return c == GREATER and is_line_break(window.at(pos + 1))


def _opens_array(window: Window, pos: i64, position: i64, wanted: i64) -> bool:
    first = skip_gap(window, pos + 1)
    previous = window.behind(pos - 1)
    is_subscript = is_ascii_word(previous) or previous == CLOSE_BRACKET or previous == CLOSE_PAREN
    if (is_subscript or previous == BACKSLASH) and narrow(window.at(first)) != OPEN_BRACE:
        return False
    if is_subscript and word_before(window, pos) == "cdata":
        return False
    depth: i64 = 1
    c = narrow(window.at(first))
    while c == OPEN_BRACKET or c == OPEN_PAREN:
        depth += 1
        first = skip_gap(window, first + 1)
        c = narrow(window.at(first))
    if c < 0:
        return c == FAR or position > IN_SENTENCE
    if c == OPEN_BRACE:
        is_empty = narrow(window.at(skip_gap(window, first + 1))) == CLOSE_BRACE
        return is_empty or _opens_object(window, first, min(position, LINE_START))
    if _is_disguised(window, pos, first, position):
        return True
    mention = citations.mention_at(window, pos, wanted) if wanted > citations.ANY_LIST else ""
    if mention and "," not in mention and citations.is_announced(window, pos, pos + len(mention)):
        return True
    if c == CLOSE_BRACKET:
        return depth > 1 or (
            window.skip_spaces(pos + 1) == first and _empty_counts(window, pos, first, position)
        )
    if is_quote(c):
        return _opens_strings(window, first, previous, position)
    literal = literal_at(window, first)
    if literal:
        after = narrow(window.at(window.skip_blanks(first + len(literal))))
        if after == CLOSE_BRACKET:
            end = window.skip_blanks(first + len(literal)) + 1
            return depth > 1 or (position > IN_SENTENCE and not is_word(next_on_line(window, end)))
        return after == COMMA or after < 0 or is_line_break(after) or position == FIRST
    if is_digit(c) or c == MINUS or c == PLUS or c == DOT:
        expected = wanted == citations.NUMBER_LIST
        is_set_apart = position > IN_SENTENCE
        if is_set_apart and not expected:
            is_set_apart = not cues.cites_sources(window.text_behind(pos))
        return citations.numbers_count(window, first, is_set_apart, depth, expected)
    return position == FIRST and (is_line_break(window.at(pos + 1)) or _is_word_list(window, first))


def _opens_strings(window: Window, pos: i64, previous: i64, position: i64) -> bool:
    """Not so a bracket in quotes, `["` in inline code, or the class ["'] of a pattern."""
    quote = window.at(pos)
    if previous == quote:
        return is_word(window.at(pos + 1))
    if position > IN_SENTENCE or window.at(pos + 1) == quote:
        return True
    is_class = is_quote(window.at(pos + 1)) and window.at(pos + 2) == CLOSE_BRACKET
    is_class = is_class and straight_quote(window.at(pos + 3)) != straight_quote(quote)
    return not is_class and not (previous == BACKTICK and window.at(pos + 1) == BACKTICK)


def _is_word_list(window: Window, pos: i64) -> bool:
    """Whether several bare words and a bracket are all the rest of the reply or the fence."""
    several = False
    c = window.at(pos)
    while is_word(c) or is_blank(c) or c == COMMA or c == MINUS:
        several = several or c == COMMA
        pos += 1
        c = window.at(pos)
    if not several or c != CLOSE_BRACKET:
        return False
    pos = window.skip_spaces(pos + 1)
    return window.at(pos) == END or starts_fence(window, pos)


def _empty_counts(window: Window, pos: i64, closer: i64, position: i64) -> bool:
    if position == FIRST and closer == pos + 1:
        return True
    return position > IN_SENTENCE and ends_line(window, closer + 1)
