"""Every liberty that the library may take with a reply, and the record of those taken."""

from __future__ import annotations

from typing import Any, Final, final

SYNTAX_REPAIRS: Final = {
    "trailing_comma": "Dropped a comma before a closing bracket",
    "missing_comma": "Supplied a comma between two members",
    "doubled_comma": "Dropped a repeated comma",
    "single_quotes": "Read a string in single quotes",
    "curly_quotes": "Read a string in curly quotes",
    "triple_quotes": "Read a string in triple quotes",
    "joined_strings": "Joined strings that have + between them",
    "over_escaped": "Read quotes and white space that are escaped once too often",
    "missing_quote": "Supplied one of a string's two quotes",
    "unquoted_key": "Read a key without quotes",
    "unquoted_value": "Read plain words, a URL, a date or an id as a string",
    "python_literal": "Read True, False or None",
    "literal_case": "Read TRUE, FALSE or NULL",
    "python_tuple": "Read a tuple as an array",
    "python_set": "Read a set as an array",
    "comment": "Dropped a comment",
    "raw_control": "Kept a raw line break or other control character in a string",
    "invalid_escape": "Kept a backslash that starts no escape, or dropped a needless one",
    "bare_backslash": "Kept the backslash of a formula, path or pattern that starts an escape",
    "inner_quote": "Kept an unescaped quote inside a string",
    "fullwidth_punctuation": "Read a full-width bracket, comma or colon",
    "invisible_character": "Dropped an invisible character between tokens",
    "doubled_braces": "Read doubled braces as single ones",
    "spare_brace": "Dropped a second opening brace that nothing closes",
    "number_syntax": "Read a number written as +1, .5, 5. or 1_000",
    "surplus_bracket": "Dropped a closing bracket that closes nothing",
    "wrong_bracket": "Read a closing bracket of the wrong kind",
    "missing_bracket": "Supplied closing brackets, where the model showed that they belong",
    "call_markup": "Read a call in which a tag or a delimiter is missing, misspelt or stray",
    "leaked_markup": "Took a call's own tags out of its name, or off the end of a string argument",
    "repeated_arguments": "Dropped {} before a call's arguments, or an earlier sending of them",
}

COERCIONS: Final = {
    "string_to_number": 'Read "25", "25.0" or "1,234.50" as a number',
    "string_to_boolean": 'Read "true", "false", "yes" or "no" as a boolean',
    "string_to_null": 'Read "null" or "None" as null, where a string is not allowed',
    "number_to_boolean": "Read 1 or 0 as a boolean",
    "number_to_string": "Turned a number into a string, with the digits as written",
    "enum_spelling": "Matched an enum value apart from letter case and how its words are joined",
    "key_spelling": "Matched a key apart from letter case, spaces, hyphens and underscores",
    "json_in_string": "Read the JSON inside a string",
    "item_to_list": "Wrapped one item, or several in a row, in a list",
    "list_to_item": "Took the only item of a list",
    "wrapper_key": "Took the answer from under a neutral key, or out of a call's envelope",
    "null_to_absent": "Dropped null from an optional field that cannot be null",
    "extra_dropped": 'Dropped an undeclared field, as extra="drop" asks',
}


@final
class Repair:
    """One kind of change, made `count` times.

    The first was at `path` in the value and, for a syntax repair, at `offset` in the text.
    """

    def __init__(
        self, code: str, path: tuple[str | int, ...], offset: int | None = None, count: int = 1
    ) -> None:
        self.code = code
        self.path = path
        self.offset = offset
        self.count = count

    @property
    def meaning(self) -> str:
        """What this kind of change is, in words."""
        return SYNTAX_REPAIRS.get(self.code) or COERCIONS[self.code]

    def copy(self) -> Repair:
        """A record that can be counted up without changing this one."""
        return Repair(self.code, self.path, self.offset, self.count)

    def __reduce__(self) -> tuple[Any, ...]:
        return Repair, (self.code, self.path, self.offset, self.count)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Repair) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash((self.code, self.path, self.offset))

    def __repr__(self) -> str:
        return f"Repair({self.code!r}, path={self.path}, offset={self.offset}, count={self.count})"


def count_again(log: list[Repair], code: str) -> bool:
    """Count one more repair of a kind that is in `log` already; false if it is not."""
    for repair in log:
        if repair.code == code:
            repair.count += 1
            return True
    return False


def log_repair(log: list[Repair], code: str, path: tuple[str | int, ...], offset: int) -> None:
    """Add a syntax repair to `log`, which has one record for each kind."""
    if not count_again(log, code):
        log.append(Repair(code, path, offset))
