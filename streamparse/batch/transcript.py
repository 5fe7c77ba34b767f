"""`read_transcript`: the replies in a log file, one for each row."""

from __future__ import annotations

from collections.abc import Iterator
from os import PathLike

from streamparse.batch.log import read_blocks
from streamparse.batch.rows import LoggedReply, RowLayout, decode


def read_transcript(
    path: str | PathLike[str],
    field: str | None = None,
    *,
    rows: str | None = None,
    finish_field: str | None = None,
) -> Iterator[LoggedReply]:
    """Yield the replies in JSON Lines or one JSON document, gzipped or not, in constant memory.

    `field` is the dotted path of the text or the provider's response in each row; without it, the
    row itself is the reply. `rows` is the path of the array, if the log is one JSON object. With
    `finish_field`, text comes as `(text, finish_reason)`.

    A row that has no reply yields an `Unreadable`, so that positions hold. A wrong path, or damage
    that hides the rest of the log, raises `TranscriptError`.
    """
    if not isinstance(path, str | bytes | PathLike):  # `open` would take an int for a descriptor
        raise TypeError(f"path must be the name of a file, not {type(path).__name__}")
    for name, given in (("field", field), ("rows", rows), ("finish_field", finish_field)):
        if not isinstance(given, str | None):
            kind = type(given).__name__
            raise TypeError(f"{name} must be one dotted path, such as 'a.0.b', not {kind}")
    return _replies(path, RowLayout(field, finish_field), rows)


def _replies(
    path: str | PathLike[str], layout: RowLayout, rows: str | None
) -> Iterator[LoggedReply]:
    with open(path, "rb") as file:
        for block in layout.checked(read_blocks(file, rows)):
            for line in block:
                yield layout.reply_in(decode(line))
