"""One row of a log: decoding it, and finding the reply and other fields in it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, Final

from jiter import from_json

from streamparse.batch.faults import TranscriptError, Unreadable
from streamparse.batch.log import Block
from streamparse.excerpts import excerpt
from streamparse.providers.decoder import is_response

# Text, text with its finish reason, a provider's whole response, or the reason for having none.
LoggedReply = str | tuple[str, str | None] | dict[str, Any] | Unreadable

ROWS_SEARCHED: Final = 1000
_FIELDS_SHOWN: Final = 30
_ABSENT: Final = object()
_INDEX: Final = re.compile(r"-?[0-9]{1,9}")
_BRACKETED_INDEX: Final = re.compile(r"\[(-?[0-9]+)\]")
_KINDS: Final = {
    dict: "an object that is not a provider's response",
    list: "an array",
    type(None): "null",
    bool: "a boolean",
}


def decode(line: bytes) -> Any:
    """The row as `json.loads` reads it, or an `Unreadable`."""
    try:
        return from_json(line, cache_mode="keys")
    except ValueError:
        pass  # Lone surrogates and a BOM are no faults, though jiter refuses them.
    try:
        return json.loads(line.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        byte = error.object[error.start]
        return Unreadable(
            f"The row is not UTF-8: byte {error.start + 1} is {byte:#04x}", "not_utf8"
        )
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at")
        return Unreadable(f"The row is torn or is not JSON: {cause} at column {error.colno}")
    except ValueError:
        return Unreadable("The row has an integer with too many digits")
    except RecursionError:
        return Unreadable("The row is nested too deeply")


class Field:
    """A path into a row, such as `choices.0.text` or `messages[-1].content`; empty for the row."""

    def __init__(self, name: str) -> None:
        self.name = name
        dotted = _BRACKETED_INDEX.sub(r".\1", name).removeprefix(".")
        keys = dotted.split(".") if dotted else []
        self._steps = [(key, int(key) if _INDEX.fullmatch(key) else None) for key in keys]

    def of(self, row: Any, default: Any = None) -> Any:
        """The value at this path. A key that is the whole path, dots and all, comes first."""
        if isinstance(row, dict) and self.name in row and self._steps:
            return row[self.name]
        for key, index in self._steps:
            if isinstance(row, dict) and key in row:
                row = row[key]
            elif isinstance(row, list) and index is not None and -len(row) <= index < len(row):
                row = row[index]
            else:
                return default
        return row


class RowLayout:
    """Where a log's rows have the reply, its finish reason, and the fields to carry along."""

    def __init__(self, field: str | None, finish: str | None, keep: Sequence[str] = ()) -> None:
        self._field = Field(field or "")
        self._finish = Field(finish) if finish else None
        self.keep = [Field(name) for name in keep]

    def reply_in(self, row: Any) -> LoggedReply:
        """The reply in a decoded row."""
        if isinstance(row, Unreadable):
            return row
        reply = self._field.of(row, _ABSENT)
        if isinstance(reply, str):
            if self._finish is None:
                return reply
            reason = self._finish.of(row)
            if reason is None or isinstance(reason, str):
                return reply, reason
            return Unreadable(f"The finish reason in {self._finish.name!r} is not a string")
        if isinstance(reply, dict) and is_response(reply):
            return reply
        if reply is _ABSENT:
            return Unreadable(f"The row has no field {self._field.name!r}", "no_reply")
        place = f"The field {self._field.name!r}" if self._field.name else "The row"
        return Unreadable(f"{place} is {_KINDS.get(type(reply), 'a number')}", "no_reply")

    def checked(self, blocks: Iterator[Block]) -> Iterator[Block]:
        """The same blocks, held back until each path has been seen in some row.

        Raises TranscriptError for a path that none of the first rows has.
        """
        held: Block = []
        unseen = [self._field, *filter(None, [self._finish]), *self.keep]
        try:
            for block in blocks:
                held += block
                for row in map(decode, block):
                    unseen = [field for field in unseen if not self._has(row, field)]
                    if not unseen:
                        break
                if not unseen or len(held) >= ROWS_SEARCHED:
                    break
        except TranscriptError:
            if self._field not in unseen:
                yield held
            raise
        if unseen and held:
            raise TranscriptError(self._describe_missing(unseen[0], held))
        yield held
        yield from blocks

    def _has(self, row: Any, field: Field) -> bool:
        value = field.of(row, _ABSENT)
        if field is self._field:  # null is what a failed request leaves in the right place
            return value is None or isinstance(value, str) or is_response(value)
        return value is not _ABSENT

    def _describe_missing(self, field: Field, lines: Block) -> str:
        rows = [decode(line) for line in lines]
        readable = [row for row in rows if not isinstance(row, Unreadable)]
        searched = (
            "No row" if len(rows) < ROWS_SEARCHED else f"None of the first {len(rows):,} rows"
        )
        if not readable:
            return f"{searched} can be read. Row 1: {rows[0].reason}"
        if field is not self._field:
            fault = f"{searched} has the field {field.name!r}"
        elif field.name:
            fault = f"{searched} has text or a provider's response in {field.name!r}"
        else:
            fault = f"{searched} is text or a provider's response; name one with --field (field=)"
        found = dict.fromkeys(path for row in readable for path in _paths_in(row))
        paths = sorted(found, key=lambda path: path.count("."))
        more = ", ..." if len(paths) > _FIELDS_SHOWN else ""
        return f"{fault}. The fields are: {', '.join(paths[:_FIELDS_SHOWN]) or 'none'}{more}"


def _paths_in(value: Any, path: tuple[str, ...] = ()) -> Iterator[str]:
    """The paths of a row's leaves, with the two ends of each array standing for all of it."""
    members: list[tuple[str, Any]] = []
    if isinstance(value, dict) and not (path and is_response(value)):
        members = list(islice(value.items(), _FIELDS_SHOWN + 1))
    elif isinstance(value, list):
        members = [(str(index), value[index]) for index in (0, -1)[: len(value)]]
    if members and len(path) < 6:
        for key, member in members:
            yield from _paths_in(member, (*path, excerpt(key)))
    elif path:
        yield ".".join(path)
