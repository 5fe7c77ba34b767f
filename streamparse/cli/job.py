"""The work on one block of a log, from raw rows to finished lines, done in whichever process."""

from __future__ import annotations

import json
from typing import Any, NamedTuple

from streamparse.batch.log import Block
from streamparse.batch.many import Assessor
from streamparse.batch.report import Report
from streamparse.batch.rows import Layout, decode
from streamparse.cli.output import encode_lines, json_text

OWN_KEYS = ("row", "parsed", "errors", "valid")


class Checked(NamedTuple):
    """What became of a block."""

    lines: bytes
    report: Report
    has_surrogate: bool


def check_block(layout: Layout, assessor: Assessor, first_row: int, block: Block) -> Checked:
    """The output lines and the totals for rows that are numbered from `first_row`."""
    report = Report()
    lines: list[str] = []
    for number, line in enumerate(block, first_row):
        row = decode(line)
        result = assessor.result(layout.reply_in(row))
        report.add(result)
        kept = "".join([f"{json_text(key.name)}: {_kept(key.of(row))}, " for key in layout.keep])
        verdict = json_text(result.to_dict())
        lines.append(f'{{"row": {number}, {kept}{verdict[1:]}')
    data, has_surrogate = encode_lines(lines)
    return Checked(data, report, has_surrogate)


def _kept(value: Any) -> str:
    try:
        return json_text(value)
    except ValueError:  # Python writes NaN and Infinity into logs, but they are not JSON
        return json_text(json.loads(json.dumps(value), parse_constant=lambda _: None))
