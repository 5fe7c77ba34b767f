"""How numbers were written, for coercion that must keep the digits or notice rounding."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

_EXACT_DIGITS: Final = 15


@final
class WrittenNumbers:
    """The text of each number whose `repr` may differ from it, by its container and step.

    Most are never asked for, so they are only listed as they come, and indexed on demand. A
    value that is taken on its own has no container, so `single_out` says where it stood.
    """

    def __init__(self) -> None:
        self._alone_in: object = None
        self._alone_at: object = None
        self._log: list[Any] = []  # container, step, text, container, ...
        self._index: dict[tuple[int, object], str] | None = None
        self._indexed: i64 = 0
        self._examined: i64 = 0
        self._has_doubtful = False
        self._has_rounded = False

    def add(self, container: object, step: object, written: str, is_whole: bool) -> None:
        """`is_whole` tells that the number was read as a float with no fraction."""
        self._log.append(container)
        self._log.append(step)
        self._log.append(written)
        if may_be_thousands(written) or (is_whole and is_false_integer(written)):
            self._has_doubtful = True

    def get(self, owner: int, step: object) -> str:
        """The text at `step` of the container whose id is `owner` (0 for none), or ""."""
        if owner == 0:
            if step is not None:
                return ""
            owner, step = id(self._alone_in), self._alone_at
        log = self._log
        if self._index is None:
            self._index = {}
        while self._indexed < len(log):
            slot = id(log[self._indexed]), log[self._indexed + 1]
            self._index[slot] = log[self._indexed + 2]
            self._indexed += 3
        return self._index.get((owner, step), "")

    def single_out(self, container: object, step: object) -> None:
        self._alone_in = container
        self._alone_at = step

    def absorb(self, other: WrittenNumbers) -> None:
        """Take in the spellings of JSON that was inside a string."""
        self._log += other._log
        self._has_doubtful = self._has_doubtful or other._has_doubtful

    def may_mislead(self, has_decimals: bool) -> bool:
        """Whether a float may not be the number that was meant, as far as the schema cares."""
        while has_decimals and not self._has_rounded and self._examined < len(self._log):
            self._has_rounded = is_rounded(self._log[self._examined + 2])
            self._examined += 3
        return self._has_doubtful or (has_decimals and self._has_rounded)


def may_be_thousands(written: str) -> bool:
    """Whether `written` is like 2.500, whose last zero is needless unless the dot groups digits."""
    if len(written) < 5 or written[-4] != "." or written[-1] != "0":
        return False
    whole = written[:-4].lstrip("+-")
    return len(whole) <= 3 and whole[:1] not in ("", "0") and written[-3:].isdigit()


def is_false_integer(written: str) -> bool:
    """Whether the JSON number `written` is read as a whole float that may not be its value."""
    if not _may_be_rounded(written):
        return False
    number = float(written)
    return number.is_integer() and significant(str(int(number))) != significant(written)


def is_rounded(written: str) -> bool:
    """Whether the JSON number `written` is read as a float that shows other digits."""
    return _may_be_rounded(written) and significant(repr(float(written))) != significant(written)


def _may_be_rounded(written: str) -> bool:
    return "e" in written or "E" in written or (len(written) > _EXACT_DIGITS and "." in written)


def significant(number: str) -> tuple[str, int]:
    """The digits of `number` without outer zeros, and the power of ten that they go with."""
    mantissa, _, power = number.lower().lstrip("+-").partition("e")
    whole, _, fraction = mantissa.partition(".")
    digits = (whole + fraction).lstrip("0")
    trimmed = digits.rstrip("0")
    if not trimmed:
        return "", 0
    # Nine digits are far outside any float, and int() refuses thousands of them.
    exponent = int(power.lstrip("+-0")[:9] or "0") * (-1 if power.startswith("-") else 1)
    return trimmed, exponent - len(fraction) + len(digits) - len(trimmed)
