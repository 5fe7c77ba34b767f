"""Characters by code point, which compiled code compares as machine integers."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

END: Final = -1  # there is no more text
FAR: Final = -2  # there may be, but past the lookahead

TAB: Final = 9
LF: Final = 10
CR: Final = 13
SPACE: Final = 32
QUOTE: Final = 34
HASH: Final = 35
DOLLAR: Final = 36
APOSTROPHE: Final = 39
OPEN_PAREN: Final = 40
CLOSE_PAREN: Final = 41
STAR: Final = 42
PLUS: Final = 43
COMMA: Final = 44
MINUS: Final = 45
DOT: Final = 46
SLASH: Final = 47
ZERO: Final = 48
NINE: Final = 57
COLON: Final = 58
LESS: Final = 60
EQUALS: Final = 61
GREATER: Final = 62
OPEN_BRACKET: Final = 91
BACKSLASH: Final = 92
CLOSE_BRACKET: Final = 93
UNDERSCORE: Final = 95
BACKTICK: Final = 96
SMALL_B: Final = 98
SMALL_C: Final = 99
SMALL_E: Final = 101
SMALL_F: Final = 102
SMALL_N: Final = 110
SMALL_R: Final = 114
SMALL_T: Final = 116
SMALL_U: Final = 117
SMALL_Y: Final = 121
OPEN_BRACE: Final = 123
BAR: Final = 124
CLOSE_BRACE: Final = 125
TILDE: Final = 126
FIRST_UNSPACED: Final = 0x0E00  # from Thai on, scripts may put no spaces between words
LEFT_SINGLE: Final = 0x2018
RIGHT_SINGLE: Final = 0x2019
LEFT_DOUBLE: Final = 0x201C
RIGHT_DOUBLE: Final = 0x201D
LOW_DOUBLE: Final = 0x201E
ELLIPSIS: Final = 0x2026
TRIANGLE: Final = 0x25C1  # as in ◁think▷
BOM: Final = 0xFEFF
FULLWIDTH_QUOTE: Final = 0xFF02

_FULLWIDTH_SHIFT: Final = 0xFEE0


def is_digit(c: i64) -> bool:
    return ZERO <= c <= NINE


def is_ascii_letter(c: i64) -> bool:
    return 97 <= (c | 32) <= 122


def is_small_letter(c: i64) -> bool:
    return 97 <= c <= 122


def is_ascii_word(c: i64) -> bool:
    return is_ascii_letter(c) or is_digit(c) or c == UNDERSCORE


def is_word(c: i64) -> bool:
    """A letter, digit, combining mark or underscore of any script."""
    return is_ascii_word(c) if c < 128 else ("a" + chr(c)).isidentifier() and not is_invisible(c)


def is_control_escape(c: i64) -> bool:
    """Whether a backslash and `c` stand for a control character."""
    return c == SMALL_N or c == SMALL_T or c == SMALL_R or c == SMALL_F or c == SMALL_B


def is_line_break(c: i64) -> bool:
    return c == LF or c == CR


def is_invisible(c: i64) -> bool:
    """A space or zero-width character that JSON does not allow between tokens."""
    if c < 0x2000:
        return c == 0xA0 or c == 0xAD or c == 0x0B or c == 0x0C
    return c <= 0x200F or 0x2028 <= c <= 0x202F or 0x205F <= c <= 0x2069 or c == 0x3000 or c == BOM


def is_blank(c: i64) -> bool:
    """White space that stays on its line."""
    return c == SPACE or (not SPACE < c < 128 and (c == TAB or is_invisible(c)))


def is_space(c: i64) -> bool:
    return not SPACE < c < 128 and (c == LF or c == CR or is_blank(c))


def is_quote(c: i64) -> bool:
    return straight_quote(c) != 0


def straight_quote(c: i64) -> i64:
    """The straight form of any quote, or 0."""
    if c == QUOTE or LEFT_DOUBLE <= c <= LOW_DOUBLE or c == FULLWIDTH_QUOTE:
        return QUOTE
    if c == APOSTROPHE or c == LEFT_SINGLE or c == RIGHT_SINGLE:
        return APOSTROPHE
    return 0


def narrow(c: i64) -> i64:
    """The ASCII form of a full-width bracket, comma or colon; any other character as it is."""
    if c > _FULLWIDTH_SHIFT:
        plain = c - _FULLWIDTH_SHIFT
        if plain == COMMA or plain == COLON or is_opener(plain) or is_closer(plain):
            return plain
    return c


def is_opener(c: i64) -> bool:
    return c == OPEN_BRACE or c == OPEN_BRACKET


def is_closer(c: i64) -> bool:
    return c == CLOSE_BRACE or c == CLOSE_BRACKET


def is_one_of(c: i64, characters: str) -> bool:
    return c >= 0 and chr(c) in characters
