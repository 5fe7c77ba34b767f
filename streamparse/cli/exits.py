"""How the command ends: its exit statuses, wrong use, and signals."""

from __future__ import annotations

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, Final

OK: Final = 0
INVALID: Final = 1
WRONG_USE: Final = 2
# As a shell reports a death by SIGINT, SIGPIPE and SIGTERM.
INTERRUPTED: Final = 130
CLOSED_PIPE: Final = 141
TERMINATED: Final = 143


class UsageError(Exception):
    """The command cannot do what it was asked. The message says why."""


@contextmanager
def handling(number: signal.Signals, handler: Any) -> Iterator[Any]:
    """Handle a signal differently for a while. Gives the handler that it had before."""
    before = signal.signal(number, handler)
    try:
        yield before
    finally:
        signal.signal(number, before)


@contextmanager
def exit_on_terminate() -> Iterator[None]:
    """Let SIGTERM unwind the stack as Ctrl-C does, which closes files and stops workers."""

    def terminate(number: int, frame: FrameType | None) -> None:
        raise SystemExit(TERMINATED)

    with handling(signal.SIGTERM, terminate):
        yield


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Put off Ctrl-C and SIGTERM until the block ends. A second one is obeyed at once."""
    received: list[int] = []

    def put_off(number: int, frame: FrameType | None) -> None:
        if received:
            raise KeyboardInterrupt
        received.append(number)

    try:
        with handling(signal.SIGINT, put_off), handling(signal.SIGTERM, put_off):
            yield
    finally:
        if received:
            signal.raise_signal(received[0])
