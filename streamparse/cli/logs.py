"""`streamparse batch`: a log in, one line for each row out, and a summary."""

from __future__ import annotations

import gzip
import io
import json
import os
import stat
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import chain
from typing import IO, cast

from streamparse.batch.faults import TranscriptError
from streamparse.batch.log import Block, read_blocks
from streamparse.batch.many import Assessor
from streamparse.batch.ordered import run_in_order
from streamparse.batch.report import Report
from streamparse.batch.rows import Layout
from streamparse.cli.arguments import options_of
from streamparse.cli.exits import OK, UsageError, uninterrupted
from streamparse.cli.job import OWN_KEYS, Checked, check_block
from streamparse.cli.output import SURROGATE_NOTE, say, standard_output, write_whole
from streamparse.cli.schemas import load_schema, schema_file
from streamparse.cli.source import open_input
from streamparse.cli.summary import print_summary, progress_bar


def run_batch(arguments: Namespace) -> int:
    """Check the log that `arguments` name, and return the exit status."""
    for name in arguments.keep:
        if name in OWN_KEYS:
            raise UsageError(f"Each line has its own {name!r}; write --keep .{name} to have both")
    layout = Layout(arguments.field, arguments.finish_field, list(dict.fromkeys(arguments.keep)))
    assessor = Assessor(load_schema(arguments.schema), options_of(arguments))
    with open_input(arguments.log) as log:
        _refuse_overwriting(log, arguments)
        try:
            blocks = layout.checked(read_blocks(log, arguments.rows))
            # A wrong path shows with the first block, before any earlier output is overwritten.
            tasks = _tasks(layout, assessor, chain([next(blocks)], blocks))
            _write_all(tasks, log, arguments)
        except TranscriptError as error:
            raise UsageError(f"{arguments.log}: {error}") from None
    return OK


def _tasks(
    layout: Layout, assessor: Assessor, blocks: Iterator[Block]
) -> Iterator[Callable[[], Checked]]:
    first_row = 1
    for block in blocks:
        yield partial(check_block, layout, assessor, first_row, block)
        first_row += len(block)


def _write_all(
    tasks: Iterator[Callable[[], Checked]], log: io.BufferedReader, arguments: Namespace
) -> None:
    report = Report()
    has_surrogate = False
    damage: TranscriptError | None = None
    with ExitStack() as stack:
        saved = arguments.report and stack.enter_context(open(arguments.report, "w"))
        output = _open_output(arguments.output, stack)
        outcomes = _outcomes(tasks, arguments.jobs, stack)
        try:
            with progress_bar(log, report, is_wanted=not output.isatty()) as show_progress:
                for checked in outcomes:
                    write_whole(output, checked.lines)
                    report += checked.report
                    has_surrogate |= checked.has_surrogate
                    show_progress()
        except TranscriptError as error:
            damage = error  # the rows before it still get their summary
        if saved:
            saved.write(json.dumps(report.to_dict(), indent=2) + "\n")
    print_summary(report)
    if has_surrogate:
        say(SURROGATE_NOTE)
    if damage is not None:
        raise damage


def _open_output(path: str | None, stack: ExitStack) -> IO[bytes]:
    if path is None or path == "-":
        return standard_output()
    if path.endswith(".gz"):
        return cast("IO[bytes]", stack.enter_context(gzip.GzipFile(path, "wb", compresslevel=6)))
    return stack.enter_context(open(path, "wb"))


def _outcomes(
    tasks: Iterator[Callable[[], Checked]], jobs: int, stack: ExitStack
) -> Iterator[Checked]:
    if jobs == 1:
        return (task() for task in tasks)
    from streamparse.cli.workers import worker_pool

    pool = stack.enter_context(worker_pool(jobs))
    return stack.enter_context(closing(run_in_order(tasks, pool, 3 * jobs, uninterrupted)))


def _refuse_overwriting(log: io.BufferedReader, arguments: Namespace) -> None:
    """No two of the command's files may be one, by whatever name, link or redirection."""
    to_stdout = arguments.output in (None, "-")
    roles: dict[object, str] = {}
    for role, file in (
        ("the log", log),
        ("the schema", schema_file(arguments.schema)),
        ("the output", standard_output() if to_stdout else arguments.output),
        ("the report", arguments.report),
    ):
        identity = _identity(file)
        if identity is not None and roles.setdefault(identity, role) != role:
            raise UsageError(f"{role.capitalize()} would overwrite {roles[identity]}")


def _identity(file: IO[bytes] | IO[str] | str | None) -> object:
    """What a regular file has in common with itself under another name; None for all else."""
    if isinstance(file, str) and not os.path.exists(file):
        return os.path.realpath(file)
    if file is not None:
        with suppress(io.UnsupportedOperation):
            status = os.stat(file if isinstance(file, str) else file.fileno())
            if stat.S_ISREG(status.st_mode):
                return status.st_dev, status.st_ino
    return None
