"""What `streamparse batch` shows on standard error: a progress bar, then bar charts."""

from __future__ import annotations

import io
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final

from rich.console import Console
from rich.table import Table
from rich.text import Text

from streamparse.batch.report import Report
from streamparse.excerpts import printable

_BARS_SHOWN: Final = 12
_BAR_WIDTH: Final = 24
_PROGRESS_WIDTH: Final = 16


@contextmanager
def progress_bar(
    log: io.BufferedReader, report: Report, is_wanted: bool
) -> Iterator[Callable[[], None]]:
    """Gives a function that brings the bar up to date. There is a bar only on a terminal."""
    if not (is_wanted and sys.stderr.isatty()):
        yield lambda: None
        return
    from rich import progress

    size = os.fstat(log.fileno()).st_size if log.seekable() else None
    with progress.Progress(
        progress.BarColumn(_PROGRESS_WIDTH),
        progress.TaskProgressColumn(),
        progress.TextColumn("{task.description}"),
        progress.TimeRemainingColumn() if size else progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("", total=size)
        yield lambda: bar.update(task, completed=size and log.tell(), description=_share(report))


def print_summary(report: Report) -> None:
    """The valid share, errors by field, and repairs by kind."""
    console = Console(stderr=True)
    invalid = f", {report.invalid:,} invalid" if report.invalid else ""
    console.print(Text(_share(report) + invalid, "bold"))
    errors: Counter[tuple[str, ...]] = Counter()
    repairs: Counter[tuple[str, ...]] = Counter()
    for (code, path), count in report.errors.items():
        errors[path or "(whole reply)", code] += count
    for (code, _), count in report.repairs.items():
        repairs[(code,)] += count
    mark = "#" if console.options.ascii_only else "■"
    for title, counts, colour in (
        ("Errors by field", errors, "red"),
        ("Repairs by kind", repairs, "yellow"),
    ):
        if counts:
            console.print(Text(f"\n{title}", "bold"), _chart(counts, Text(mark, colour)))
        if len(counts) > _BARS_SHOWN:
            console.print(Text(f"  and {len(counts) - _BARS_SHOWN:,} more (see --report)", "dim"))


def _share(report: Report) -> str:
    rows = f"{report.total:,} row{'s' * (report.total != 1)}"
    if not report.total:
        return rows
    percent = 1000 * report.valid // report.total / 10  # rounded down, so that 100% means all
    return f"{rows}: {report.valid:,} valid ({percent}%)"


def _chart(counts: Counter[tuple[str, ...]], mark: Text) -> Table:
    shown = counts.most_common(_BARS_SHOWN)
    labels, highest = shown[0]
    table = Table(box=None, show_header=False, padding=(0, 0, 0, 2))
    for _ in labels:
        table.add_column(overflow="fold")
    table.add_column(justify="right", no_wrap=True)
    table.add_column(no_wrap=True)
    for labels, count in shown:
        bar = Text(mark.plain * max(round(_BAR_WIDTH * count / highest), 1), mark.style)
        table.add_row(*[Text(printable(label)) for label in labels], f"{count:,}", bar)
    return table
