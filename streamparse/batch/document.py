"""The rows of one huge JSON document, read by ijson and handed on as the lines they would be.

A row must mean here what it means to `json.loads`, and ijson's C backend differs: it alters or
rejects lone surrogates, rejects NaN and Infinity, and crashes on a very long integer. So these
get stand-ins on the way in, which are taken out again once a row is text.
"""

from __future__ import annotations

import re
import secrets
from collections import deque
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain
from json.encoder import encode_basestring_ascii
from string import ascii_letters, digits
from typing import Any, Final

import ijson

from streamparse.batch.faults import TranscriptError
from streamparse.problems import excerpt, printable

# Each stand-in is valid both inside a string and outside, so nobody need know which it is in.
_MARK: Final = b"%d" % (10**30 + secrets.randbelow(10**30))
_NAN: Final = _MARK + b"1"
_INFINITY: Final = _MARK + b"2"
_BACKSLASH_U: Final = b"t" + _MARK + b"3"
_POINT: Final = b"." + _MARK + b"4"

_SURROGATE: Final = re.compile(rb"\\u(?=[dD][89a-fA-F])")
_LONGEST_INTEGER: Final = 4300
_LONG_INTEGER: Final = re.compile(rb"(?<![\d.])\d{%d}(?=\d)" % _LONGEST_INTEGER)
_DIGITS_TO_ZERO: Final = bytes.maketrans(digits.encode(), b"0" * 10)
_WORD_BYTES: Final = (ascii_letters + digits + "\\").encode()
_FAULTS: Final = (ijson.JSONError, UnicodeDecodeError, ArithmeticError)
_LITERALS: Final = {None: "null", True: "true", False: "false"}
_ARRAYS_SHOWN: Final = 20

_Events = Iterator[tuple[str, Any]]


def document_lines(pieces: Iterator[bytes], rows: str) -> Iterator[bytes]:
    """The members of the array at the dotted path `rows`, which is empty for the top level."""
    events = chain.from_iterable(_read_events(pieces))
    count = 0
    try:
        _find_array(events, rows)
        for line in _members(events):
            count += 1
            yield line
        deque(events, maxlen=0)  # What follows the array must be sound too.
    except _FAULTS as error:
        raise TranscriptError(f"The log cannot be read past row {count}: {_cause(error)}") from None


def _read_events(pieces: Iterator[bytes]) -> Iterator[list[tuple[str, Any]]]:
    # Not `ijson.items`, whose memory grows with the square of the depth.
    events = ijson.sendable_list()
    reader = ijson.basic_parse_coro(events)
    try:
        for piece in _whole_words(pieces):
            reader.send(_disguised(piece))
            yield events
            events.clear()
        reader.close()
    except _FAULTS:
        yield events
        raise
    yield events


def _find_array(events: _Events, rows: str) -> None:
    """Read up to the opening bracket of the array at `rows`."""
    keys: list[str] = []
    arrays: list[str] = []
    open_arrays = 0
    for event, value in events:
        if open_arrays:
            open_arrays += (event == "start_array") - (event == "end_array")
        elif event == "start_map":
            keys.append("")
        elif event == "map_key":
            keys[-1] = value
        elif event == "end_map":
            keys.pop()
        elif event == "start_array":
            if ".".join(keys[: len(rows) + 1]) == rows:
                return
            if len(arrays) < _ARRAYS_SHOWN:
                arrays.append(excerpt(".".join(keys)) or "the top level")
            open_arrays = 1
    known = ", ".join(arrays) or "none"
    raise TranscriptError(f"The log has no array at {rows!r}. Its arrays are: {known}")


def _members(events: _Events) -> Iterator[bytes]:
    """Write each member out again, up to the array's closing bracket."""
    parts: list[str] = []
    depth = 0
    for event, value in events:
        if event == "string":
            parts += encode_basestring_ascii(value), ","
        elif event == "map_key":
            parts += encode_basestring_ascii(value), ":"
        elif event == "number":
            parts += str(value) if type(value) is int else _fraction(value), ","
        elif event in ("start_map", "start_array"):
            parts.append("{" if event == "start_map" else "[")
            depth += 1
        elif event in ("null", "boolean"):
            parts += _LITERALS[value], ","
        elif depth:
            if parts[-1] == ",":
                parts.pop()
            parts += "}" if event == "end_map" else "]", ","
            depth -= 1
        else:
            return
        if not depth:
            yield _restored("".join(parts[:-1]).encode())
            parts.clear()


def _fraction(value: Decimal) -> str:
    text = str(value)
    return f"{text}e0" if text.lstrip("-").isdigit() else text  # 1.5e1 must not become an integer


def _whole_words(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """The same bytes, never cut inside something that may need a stand-in, and never empty."""
    held = bytearray()
    for piece in pieces:
        end = len(piece.rstrip(_WORD_BYTES))
        if end:
            yield b"".join((held, piece[:end]))
            held.clear()
        held += piece[end:]
    if held:
        yield bytes(held)


def _disguised(data: bytes) -> bytes:
    data = data.replace(b"NaN", _NAN).replace(b"Infinity", _INFINITY)
    data = _SURROGATE.sub(rb"\\" + _BACKSLASH_U, data)
    if b"0" * _LONGEST_INTEGER in data.translate(_DIGITS_TO_ZERO):
        data = _LONG_INTEGER.sub(rb"\g<0>" + _POINT, data)
    return data


def _restored(line: bytes) -> bytes:
    if _MARK not in line:
        return line
    line = line.replace(_POINT, b"").replace(_BACKSLASH_U, b"u")
    return line.replace(_NAN, b"NaN").replace(_INFINITY, b"Infinity")


def _cause(error: Exception) -> str:
    if isinstance(error, ArithmeticError):
        return "a number is out of range"
    detail = error.args[0]
    words = detail.decode(errors="replace") if isinstance(detail, bytes) else str(detail)
    if isinstance(error, UnicodeDecodeError) or "UTF8" in words:
        return "it is not UTF-8"
    if "premature EOF" in words:
        return "it is cut off"
    return printable(words.partition("\n")[0])
