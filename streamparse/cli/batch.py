"""`streamparse batch`: a log in, one line for each row out, and a summary."""

from __future__ import annotations

import io
import json
import os
import stat
from argparse import Namespace
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import IO

from streamparse.batch.faults import TranscriptError
from streamparse.batch.log import Block, read_blocks
from streamparse.batch.many import Judge
from streamparse.batch.report import Report
from streamparse.batch.rows import RowLayout
from streamparse.cli.arguments import options_of
from streamparse.cli.blocks import OWN_KEYS, Finished, check_block
from streamparse.cli.exits import OK, UsageError
from streamparse.cli.output import SURROGATE_NOTE, say, standard_output, write_whole
from streamparse.cli.schemas import load_schema, schema_file
from streamparse.cli.source import open_input
from streamparse.cli.summary import print_summary, progress_bar


def run_batch(arguments: Namespace) -> int:
    """Check the log that `arguments` name, and return the exit status."""
    for name in arguments.keep:
        if name in OWN_KEYS:
            raise UsageError(f"Each line has its own {name!r}; write --keep .{name} to have both")
    layout = RowLayout(arguments.field, arguments.finish_field, list(dict.fromkeys(arguments.keep)))
    judge = Judge(load_schema(arguments.schema), options_of(arguments))
    with open_input(arguments.log) as log:
        _refuse_overwriting(log, arguments)
        try:
            blocks = layout.checked(read_blocks(log, arguments.rows))
            # A wrong path shows with the first block, before any earlier output is overwritten.
            tasks = _Tasks(partial(check_block, layout, judge), chain([next(blocks)], blocks))
            _write_all(iter(tasks), log, arguments)
            if tasks.damage is not None:
                raise tasks.damage
        except TranscriptError as error:
            raise UsageError(f"{arguments.log}: {error}") from None
    return OK


@dataclass
class _Tasks:
    """One for each block. They end early at `damage`, so the rows before it are seen through."""

    check: Callable[[int, Block], Finished]
    blocks: Iterator[Block]
    damage: TranscriptError | None = None

    def __iter__(self) -> Iterator[Callable[[], Finished]]:
        first_row = 1
        try:
            for block in self.blocks:
                yield partial(self.check, first_row, block)
                first_row += len(block)
        except TranscriptError as error:
            self.damage = error


def _write_all(
    tasks: Iterator[Callable[[], Finished]], log: io.BufferedReader, arguments: Namespace
) -> None:
    report = Report()
    has_surrogate = False
    with ExitStack() as stack:
        # A wrong name shows now, but an earlier report stays until there is a new one.
        saved = arguments.report and stack.enter_context(open(arguments.report, "ab", buffering=0))
        if arguments.output == "-":
            output = standard_output()
        else:
            output = stack.enter_context(open(arguments.output, "wb", buffering=0))
        show_progress = stack.enter_context(progress_bar(log, report, not output.isatty()))
        for finished in stack.enter_context(closing(_outcomes(tasks, arguments.jobs))):
            write_whole(output, finished.lines, arguments.output.endswith(".gz"))
            report += finished.report
            has_surrogate |= finished.has_surrogate
            show_progress()
        if saved:
            if _identity(saved) is not None:
                saved.truncate(0)
            write_whole(saved, json.dumps(report.to_dict(), indent=2).encode() + b"\n")
    print_summary(report)
    if has_surrogate:
        say(SURROGATE_NOTE)


def _outcomes(
    tasks: Iterator[Callable[[], Finished]], jobs: int
) -> Generator[Finished, None, None]:
    if jobs == 1:
        return (task() for task in tasks)
    from streamparse.cli.workers import run_on_workers

    return run_on_workers(tasks, jobs)


def _refuse_overwriting(log: io.BufferedReader, arguments: Namespace) -> None:
    """No two of the command's files may be one, by whatever name, link or redirection."""
    roles: dict[object, str] = {}
    for role, file in (
        ("the log", log),
        ("the schema", schema_file(arguments.schema)),
        ("the output", standard_output() if arguments.output == "-" else arguments.output),
        ("the report", arguments.report),
    ):
        identity = _identity(file)
        if identity is not None and roles.setdefault(identity, role) != role:
            raise UsageError(f"{role.capitalize()} would overwrite {roles[identity]}")


def _identity(file: IO[bytes] | str | None) -> object:
    """What a regular file has in common with itself under another name; None for all else."""
    if isinstance(file, str) and not os.path.exists(file):
        return os.path.realpath(file)
    if file is not None:
        with suppress(io.UnsupportedOperation):
            status = os.stat(file if isinstance(file, str) else file.fileno())
            if stat.S_ISREG(status.st_mode):
                return status.st_dev, status.st_ino
    return None
