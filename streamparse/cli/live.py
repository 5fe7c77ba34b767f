"""The live view, on standard error: the model's text beside the value as it grows.

Only the ends of both are looked at, so a frame costs the same however long the reply is.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Any, Final

from rich.console import Console, ConsoleOptions, RenderResult
from rich.highlighter import JSONHighlighter
from rich.live import Live
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from streamparse.cli.output import json_text
from streamparse.cli.source import Reading, Steps
from streamparse.cli.tail import Tail
from streamparse.excerpts import printable

_MAX_LINES: Final = 60
_MAX_CHARACTERS: Final = 4000
_MAX_WIDTH: Final = 120
# Borders, and room for the command above and the verdict below.
_OTHER_LINES: Final = 12


def shown_live(steps: Steps, reading: Reading, coerced: bool = False) -> Steps:
    """The same steps, each shown. Off a terminal, only the last frame is drawn.

    A `coerced` value is copied for each frame, so that is for short replies.
    """
    console = Console(stderr=True)
    first = _Frame(reading.tail, None)
    with Live(first, console=console, refresh_per_second=20, redirect_stdout=False) as live:
        for events in steps:
            machine = reading.reply.machine
            value = machine.view(True).value() if coerced else machine.partial()
            live.update(_Frame(reading.tail, value))
            yield events
        result = reading.reply.result()
        verdict = ("valid", "green") if result.valid else ("invalid", "red")
        live.update(_Frame(reading.tail, result.parsed, *verdict))
    if not console.is_terminal or console.is_dumb_terminal:
        console.line()  # there, rich leaves the frame's last line open


class _Frame:
    """One picture. It is drawn on another thread, so it takes copies of what it shows."""

    def __init__(
        self, tail: Tail, value: Any, title: str = "value so far", colour: str = "blue"
    ) -> None:
        self._text = tail.between(tail.length - _MAX_CHARACTERS, tail.length)
        self._value = [] if value is None else _last_lines(value)
        self._title = title
        self._colour = colour

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        # Two columns stay free for the echo of Ctrl-C, which would otherwise shift the frame.
        width = min(options.max_width - 2, _MAX_WIDTH) // 2
        most = min(max(options.size.height - _OTHER_LINES, 3), _MAX_LINES)
        written = self._text.replace("\r\n", "\n").expandtabs(4).split("\n")
        texts = (_inert(written[-most:]), JSONHighlighter()(_inert(self._value)))
        left, right = (list(text.wrap(console, max(width - 4, 2)))[-most:] for text in texts)
        height = max(len(left), len(right)) + 2
        grid = Table.grid()
        grid.add_row(
            _panel(left, "model", "bright_black", width, height),
            _panel(right, self._title, self._colour, width, height),
        )
        yield grid


def _panel(lines: list[Text], title: str, colour: str, width: int, height: int) -> Panel:
    body = Text("\n", no_wrap=True, overflow="crop").join(lines)
    return Panel(
        body, title=title, title_align="left", border_style=colour, width=width, height=height
    )


def _inert(lines: list[str]) -> Text:
    return Text("\n".join(map(printable, lines)))


def _last_lines(value: Any) -> list[str]:
    return list(islice(_lines_backwards(value, "", "", ""), _MAX_LINES))[::-1]


def _lines_backwards(value: Any, indent: str, label: str, comma: str) -> Iterator[str]:
    """The lines of `value` as indented JSON, from the last to the first."""
    if not (value and isinstance(value, dict | list)):
        yield f"{indent}{label}{_shortened(value)}{comma}"
        return
    is_object = isinstance(value, dict)
    opening, closing = "{}" if is_object else "[]"
    yield f"{indent}{closing}{comma}"
    for position, entry in enumerate(reversed(value)):
        name, member = (f"{_shortened(entry)}: ", value[entry]) if is_object else ("", entry)
        yield from _lines_backwards(member, indent + "  ", name, "," if position else "")
    yield f"{indent}{label}{opening}"


def _shortened(value: Any) -> str:
    if isinstance(value, str) and len(value) > _MAX_CHARACTERS:
        return json_text("..." + value[-_MAX_CHARACTERS:])
    return json_text(value)
