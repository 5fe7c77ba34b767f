"""A log's bytes as blocks of rows, whether it is JSON Lines or one document, gzipped or not.

Nothing seeks, so a pipe does as well as a file. Memory follows the longest row.
"""

from __future__ import annotations

import gzip
import io
import json
import re
import zlib
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from itertools import chain
from typing import Final

from streamparse.batch.faults import TranscriptError

# Rows that were read together, each still as JSON text, so that a worker can do the decoding.
Block = list[bytes]

BLOCK_BYTES: Final = 128 * 1024
MAX_LINE_BYTES: Final = 256 * 2**20
_HEAD_BYTES: Final = 2**20
_GZIP_MARK: Final = b"\x1f"
_ARRAY_OF_ROWS: Final = re.compile(rb'\[\s*(?:[\[\]{"]|null)')
_INDENTED_OBJECT: Final = re.compile(rb'\{[ \t]*[\r\n]\s*"')
_SECOND_LINE: Final = re.compile(rb"[\r\n][ \t]*\S")
_NAME_THE_ROWS: Final = "if it is one JSON object, name the array in it with --rows (rows=)"


def read_blocks(file: io.BufferedReader, rows: str | None) -> Iterator[Block]:
    """The log's rows. `rows` is the path of their array, if the log is one JSON object."""
    pieces = _pieces(file)
    head = _head(pieces)
    if head.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) or head[:4].count(0) in (2, 3):
        raise TranscriptError("The log is UTF-16, UTF-32 or not text at all; save it as UTF-8")
    if rows is not None or _is_one_array(head):
        from streamparse.batch.document import document_lines

        yield from _gathered(document_lines(chain([head], pieces), rows or ""))
    elif _INDENTED_OBJECT.match(head):
        raise TranscriptError(f"The log does not have one row on each line; {_NAME_THE_ROWS}")
    else:
        yield from _line_blocks(chain([head], pieces))


def _pieces(file: io.BufferedReader) -> Iterator[bytes]:
    source = gzip.GzipFile(fileobj=file) if file.peek(1).startswith(_GZIP_MARK) else file
    try:
        while piece := source.read1(BLOCK_BYTES):
            yield piece
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise TranscriptError(f"The gzip file is cut off or damaged: {error}") from None


def _head(pieces: Iterator[bytes]) -> bytes:
    """Enough of the start to tell the format: up to the second line, within reason."""
    head = b""
    for piece in pieces:
        head = (head + piece).removeprefix(BOM_UTF8).lstrip()
        if len(head) >= _HEAD_BYTES or _SECOND_LINE.search(head):
            break
    return head


def _is_one_array(head: bytes) -> bool:
    """Tells an array of rows from JSON Lines whose rows are arrays."""
    if not _ARRAY_OF_ROWS.match(head):
        return False
    second_line = _SECOND_LINE.search(head)
    if second_line is None:
        return True
    try:
        json.loads(head[: second_line.start()])
    except (ValueError, RecursionError):
        return True
    return False


def _line_blocks(pieces: Iterator[bytes]) -> Iterator[Block]:
    unfinished = bytearray()
    for piece in chain(pieces, [b"\n"]):
        end = max(piece.rfind(b"\n"), piece.rfind(b"\r")) + 1
        if end:
            lines = b"".join((unfinished, piece[:end])).splitlines()
            unfinished.clear()
            yield [line for line in lines if line.strip()]
        unfinished += piece[end:]
        if len(unfinished) > MAX_LINE_BYTES:
            size = MAX_LINE_BYTES // 2**20
            raise TranscriptError(f"The log has a line of more than {size} MiB; {_NAME_THE_ROWS}")


def _gathered(lines: Iterator[bytes]) -> Iterator[Block]:
    block: Block = []
    size = 0
    try:
        for line in lines:
            block.append(line)
            size += len(line)
            if size >= BLOCK_BYTES:
                yield block
                block, size = [], 0
    except TranscriptError:
        yield block
        raise
    yield block
