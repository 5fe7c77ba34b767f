"""The processes behind `--jobs`, which stay quiet on Ctrl-C and never outlive the command."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from threading import Thread

from streamparse.cli.exits import TERMINATED, UsageError, handling


@contextmanager
def worker_pool(count: int) -> Iterator[Executor]:
    """An executor with `count` running processes."""
    # Not forked: the progress bar has a thread, which may hold a lock at that moment.
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        # A task starts a process, and this way each ignores Ctrl-C from its first instruction.
        with handling(signal.SIGINT, signal.SIG_IGN):
            for _ in range(count):
                pool.submit(int)
        yield pool
    except BrokenProcessPool:
        raise UsageError("A worker process died, perhaps for lack of memory") from None
    finally:
        if sys.version_info < (3, 11, 5):
            # These wait for ever to hand a task to workers that have died (CPython gh-94777).
            pool._call_queue._reader.close()  # type: ignore[attr-defined]
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(TERMINATED)
