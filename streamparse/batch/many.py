"""`parse_many`: results for any number of replies, lazily and in order, here or on an executor."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any, Final, TypeVar, overload

from streamparse.api import parse
from streamparse.batch.faults import Unreadable
from streamparse.options import DEFAULTS, OptionArguments, options_from
from streamparse.problems import Problem, checked_count
from streamparse.providers.decoder import is_response
from streamparse.result import Result
from streamparse.schema.prepared import Schema, prepare

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

    from typing_extensions import Unpack

T = TypeVar("T")

BATCH_SIZE: Final = 256


class Judge:
    """A schema and options, checked once. It pickles, and has a result for all that a log holds."""

    def __init__(self, schema: object, options: Mapping[str, Any]) -> None:
        checked = options_from(dict(options))
        self._schema = None if schema is None else prepare(schema)
        # A parse is quickest when it has no options to check.
        self._options: dict[str, Any] = {
            name: value
            for name, value in options.items()
            if getattr(checked, name) != getattr(DEFAULTS, name)
        }

    def result(self, reply: Any) -> Result[Any]:
        """The verdict on a text, a `(text, finish_reason)` pair, a response or an `Unreadable`."""
        if isinstance(reply, str):
            return parse(reply, self._schema, **self._options)
        if isinstance(reply, Unreadable):
            return _invalid(reply)
        if isinstance(reply, dict) and is_response(reply):
            try:
                return parse(reply, self._schema, **self._options)
            except TypeError as error:  # in a log, a damaged response is data like any other
                return _invalid(Unreadable(f"The response cannot be read: {error}"))
        is_pair = isinstance(reply, tuple) and len(reply) == 2
        text, finish_reason = reply if is_pair else (reply, None)
        return parse(text, self._schema, finish_reason, **self._options)

    def results(self, replies: list[Any]) -> list[Result[Any]]:
        """The verdict on each."""
        return [self.result(reply) for reply in replies]


def _invalid(row: Unreadable) -> Result[Any]:
    return Result(None, None, [Problem(row.reason, row.code)], [])


@overload
def parse_many(
    texts: Iterable[object],
    schema: type[T] | Schema[T],
    executor: Executor | None = None,
    *,
    batch_size: int = BATCH_SIZE,
    ahead: int | None = None,
    **options: Unpack[OptionArguments],
) -> Iterator[Result[T]]: ...
@overload
def parse_many(
    texts: Iterable[object],
    schema: object = None,
    executor: Executor | None = None,
    *,
    batch_size: int = BATCH_SIZE,
    ahead: int | None = None,
    **options: Unpack[OptionArguments],
) -> Iterator[Result[Any]]: ...
def parse_many(
    texts: Iterable[object],
    schema: object = None,
    executor: Executor | None = None,
    *,
    batch_size: int = BATCH_SIZE,
    ahead: int | None = None,
    **options: Any,
) -> Iterator[Result[Any]]:
    """One result for each of `texts`, lazily and in order.

    Each is what `parse` takes, a `(text, finish_reason)` pair, or an `Unreadable`. An `executor`
    gets them in tasks of `batch_size`, at most `ahead` tasks at a time (two for each core here).
    """
    if ahead is None:
        ahead = 2 * (os.cpu_count() or 1)
    _check_arguments(texts, executor, batch_size=batch_size, ahead=ahead)
    judge = Judge(schema, options)
    if executor is None:
        return (judge.result(text) for text in texts)
    return _results_from(executor, judge, iter(texts), batch_size, ahead)


def _check_arguments(texts: object, executor: object, **counts: object) -> None:
    if isinstance(texts, str | bytes | Mapping) or is_response(texts):
        raise TypeError(f"parse_many takes many replies, not one {type(texts).__name__}; use parse")
    if not (isinstance(texts, Iterable) or hasattr(texts, "__getitem__")):  # as `iter` takes
        kind = type(texts).__name__
        raise TypeError(f"texts must be replies, as a list or from read_transcript, not {kind}")
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise TypeError(f"executor must be an instance of an Executor, not {executor!r:.60}")
    for name, count in counts.items():
        checked_count(name, count)


def _results_from(
    executor: Executor, judge: Judge, texts: Iterator[object], size: int, ahead: int
) -> Iterator[Result[Any]]:
    """Unlike `Executor.map`, this reads only a little ahead of the caller."""
    pending: deque[Future[list[Result[Any]]]] = deque()
    failure: Exception | None = None
    has_more = True
    try:
        while has_more:
            batch: list[object] = []
            try:
                batch.extend(islice(texts, size))
            except Exception as error:
                failure = error  # the replies before it still get their results
            has_more = failure is None and len(batch) == size
            if batch:
                pending.append(executor.submit(judge.results, batch))
            while pending and (not has_more or len(pending) >= ahead or pending[0].done()):
                yield from pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
    if failure is not None:
        raise failure
