"""What the command writes: whole lines of JSON that jq reads, and messages. Both are inert."""

from __future__ import annotations

import gzip
import json
import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import IO, Final

from streamparse.cli.exits import UsageError, uninterrupted
from streamparse.excerpts import printable

SURROGATE_NOTE: Final = "note: a lone surrogate is written as U+FFFD, since jq cannot read one"

# What JSON allows raw, but a terminal obeys or a reader takes for the end of a line.
_ACTIVE: Final = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_SURROGATE: Final = re.compile("[\ud800-\udfff]")

json_text: Final = json.JSONEncoder(
    ensure_ascii=False, allow_nan=False, check_circular=False
).encode


def encode_lines(lines: Iterable[str]) -> tuple[bytes, bool]:
    """Texts of JSON as lines of UTF-8, and whether a lone surrogate had to be replaced."""
    text = "\n".join([*lines, ""])
    if text.isascii() and "\x7f" not in text:
        return text.encode(), False
    text = _ACTIVE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
    text, replaced = _SURROGATE.subn("\ufffd", text)
    return text.encode(), replaced > 0


def standard_output() -> IO[bytes]:
    """Where the data goes, unless the command was started without it."""
    if sys.stdout is None:
        raise UsageError("Standard output is closed; to discard the output, send it to /dev/null")
    # Unbuffered, or Python would try a failed write again as it exits.
    return getattr(sys.stdout.buffer, "raw", sys.stdout.buffer)


def write_whole(file: IO[bytes], data: bytes, is_gzipped: bool = False) -> None:
    """Write lines to an unbuffered file. Neither Ctrl-C nor a full disk leaves one torn."""
    if is_gzipped:  # as a member of its own, so that the file is sound after each write
        data = gzip.compress(data, compresslevel=6, mtime=0)
    written = 0
    with uninterrupted():
        try:
            while written < len(data):  # a signal can cut a write short
                written += file.write(memoryview(data)[written:]) or 0
        except OSError as error:
            whole = 0 if is_gzipped else data.rfind(b"\n", 0, written) + 1
            if written > whole:
                with suppress(OSError):  # only a regular file can give bytes back
                    file.truncate(file.seek(whole - written, os.SEEK_CUR))
            error.filename = file.name
            raise


def say(*lines: str) -> None:
    """Write to standard error, with any control codes spelt out."""
    sys.stderr.write("".join([printable(line) + "\n" for line in lines]))


class Printer:
    """Collects values for standard output, and writes them before anything else can happen."""

    def __init__(self) -> None:
        self._output = standard_output()
        self._lines: list[str] = []
        self._has_noted_surrogate = False

    def line(self, text: str) -> None:
        """Add a value's JSON text."""
        self._lines.append(text)

    def say(self, *lines: str) -> None:
        """Write to standard error, after the values so far."""
        self.flush()
        say(*lines)

    def flush(self) -> None:
        """Write the values so far."""
        if not self._lines:
            return
        data, has_surrogate = encode_lines(self._lines)
        self._lines.clear()
        write_whole(self._output, data)
        if has_surrogate and not self._has_noted_surrogate:
            self._has_noted_surrogate = True
            say(SURROGATE_NOTE)
