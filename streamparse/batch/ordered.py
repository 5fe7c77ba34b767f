"""Running tasks on an executor, in order and only a little ahead of the reader.

`Executor.map` would take in all of its input at once.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future
from contextlib import AbstractContextManager, nullcontext
from typing import TypeVar

T = TypeVar("T")


def run_in_order(
    tasks: Iterator[Callable[[], T]],
    executor: Executor,
    ahead: int,
    shield: Callable[[], AbstractContextManager[None]] = nullcontext,
) -> Generator[T, None, None]:
    """Each task's outcome. If `tasks` raises, the outcomes of those before come first.

    `shield` surrounds each use of the executor. An interrupt there can leave a lock held for good.
    """

    def next_is_done() -> bool:
        with shield():
            return pending[0].done()

    def next_outcome() -> T:
        with shield():
            return pending.popleft().result()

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
            with shield():
                pending.append(executor.submit(task))
            while pending and (len(pending) >= ahead or next_is_done()):
                yield next_outcome()
        while pending:
            yield next_outcome()
    finally:
        with shield():
            for future in pending:
                future.cancel()
    if failure is not None:
        raise failure
