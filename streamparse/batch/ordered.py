"""Running tasks on an executor, in order and only a little ahead of the reader.

`Executor.map` would take in all of its input at once.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future
from typing import TypeVar

T = TypeVar("T")


def run_in_order(
    tasks: Iterator[Callable[[], T]], executor: Executor, ahead: int
) -> Generator[T, None, None]:
    """Each task's outcome. If `tasks` raises, the outcomes of those before come first."""
    pending: deque[Future[T]] = deque()
    failure: Exception | None = None
    try:
        while True:
            try:
                task = next(tasks)
            except StopIteration:
                break
            except Exception as error:
                failure = error
                break
            pending.append(executor.submit(task))
            while pending and (len(pending) >= ahead or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
    if failure is not None:
        raise failure
