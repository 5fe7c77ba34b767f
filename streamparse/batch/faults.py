"""What can be wrong with a log: one row, which is data, or the whole, which is an exception."""

from __future__ import annotations

from dataclasses import dataclass


class TranscriptError(ValueError):
    """The log cannot be read any further, or does not have the field that was asked for."""


@dataclass(frozen=True)
class Unreadable:
    """Takes the place of a row that yields no reply. `parse_many` makes it an invalid result."""

    reason: str
    code: str = "unreadable_row"
