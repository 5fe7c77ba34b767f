"""The work on one block of a log, from raw rows to finished lines, done in whichever process."""

from __future__ import annotations

import json
from json.encoder import encode_basestring
from typing import Any, NamedTuple

from streamparse.batch.log import Block
from streamparse.batch.many import Judge
from streamparse.batch.report import Report
from streamparse.batch.rows import RowLayout, decode
from streamparse.cli.output import encode_lines, json_text
from streamparse.result import Result

OWN_KEYS = ("row", "parsed", "errors", "valid")


class Finished(NamedTuple):
    """What became of a block."""

    lines: bytes
    report: Report
    has_surrogate: bool


def check_block(layout: RowLayout, judge: Judge, first_row: int, block: Block) -> Finished:
    """The output lines and the totals for rows that are numbered from `first_row`."""
    report = Report()
    lines: list[str] = []
    keep = [(json_text(field.name), field) for field in layout.keep]
    for number, line in enumerate(block, first_row):
        row = decode(line)
        result = judge.result(layout.reply_in(row))
        report.add(result)
        kept = "".join([f"{label}: {_kept(field.of(row))}, " for label, field in keep])
        lines.append(f'{{"row": {number}, {kept}{_verdict(result)}}}')
    data, has_surrogate = encode_lines(lines)
    return Finished(data, report, has_surrogate)


def _verdict(result: Result[Any]) -> str:
    """The members of `to_dict()`, written by hand, which takes half the time."""
    parsed = "null" if result.parsed is None else json_text(result.parsed)
    errors = ", ".join(map(encode_basestring, result.errors))
    return f'"parsed": {parsed}, "errors": [{errors}], "valid": {"false" if errors else "true"}'


def _kept(value: Any) -> str:
    try:
        return json_text(value)
    except ValueError:  # Python writes NaN and Infinity into logs, but they are not JSON
        return json_text(json.loads(json.dumps(value), parse_constant=lambda _: None))
