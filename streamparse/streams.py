"""Parsing a source as it is read: `stream` for an iterable, `astream` for an asynchronous one.

A stream pulls only as fast as it is read, and owns its source: it closes it at the end, on an
error, on cancellation, and when it is closed itself. A reply that was not read to its end is
never valid.
"""

from __future__ import annotations

from collections.abc import AsyncIterator, Iterator
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar, overload

from streamparse._drivers.awaiting import AsyncPump, AsyncValues
from streamparse._drivers.blocking import Partials, Values
from streamparse._drivers.opening import async_pump_for, pump_for
from streamparse._drivers.outputs import PLAIN_VALUES, TYPED_VALUES, Output, operations
from streamparse._drivers.reply import Reply

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

    from streamparse._engine.watch_paths import Watch
    from streamparse.events import Candidate, Delta, Event, Item, Reasoning, Restart, Text, ToolCall
    from streamparse.options import OptionArguments
    from streamparse.result import Result
    from streamparse.schema.prepared import Schema
    from streamparse.tools.toolbox import Tools

T = TypeVar("T")


class _HasReply:
    """What can be asked without reading."""

    _reply: Reply

    @property
    def partial(self) -> Any:
        """The answer so far, as written. It is live: later chunks change it in place."""
        return self._reply.machine.partial()

    @property
    def text(self) -> str:
        """The reply so far. A source of plain text needs `keep_text=True` or `tools=` for it."""
        return self._reply.kept_text()


class BaseStream(Generic[T]):
    """What a stream offers, whether it reads one reply or several attempts at one."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @overload
    def partials(self, typed: Literal[True]) -> Iterator[T]: ...
    @overload
    def partials(self, typed: bool = False) -> Iterator[Any]: ...
    def partials(self, typed: bool = False) -> Iterator[Any]:
        """The answer so far, after each chunk that changes it, in place of the events.

        It is as written or, if `typed`, as the schema will have it, with only what is certain.
        A value never changes once it is yielded. Open containers are copied each time, and
        closed ones are shared between values, so treat them as read-only.
        """
        return self._read(TYPED_VALUES if typed else PLAIN_VALUES)

    def patches(self, append: bool = True) -> Iterator[list[dict[str, Any]]]:
        """The changes to the typed value's JSON, from None on, as lists of RFC 6902 operations.

        A string grows by an operation that the standard lacks, unless `append` is false.
        """
        return self._read(operations(append))

    def close(self) -> None:
        raise NotImplementedError

    def _read(self, output: Output) -> Iterator[Any]:
        raise NotImplementedError


class AsyncBaseStream(Generic[T]):
    """`BaseStream` for `async for` and `async with`."""

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.aclose()

    @overload
    def partials(self, typed: Literal[True]) -> AsyncIterator[T]: ...
    @overload
    def partials(self, typed: bool = False) -> AsyncIterator[Any]: ...
    def partials(self, typed: bool = False) -> AsyncIterator[Any]:
        """The answer so far, after each chunk that changes it; see `Stream.partials`."""
        return self._read(TYPED_VALUES if typed else PLAIN_VALUES)

    def patches(self, append: bool = True) -> AsyncIterator[list[dict[str, Any]]]:
        """The changes to the typed value's JSON; see `Stream.patches`."""
        return self._read(operations(append))

    async def aclose(self) -> None:
        raise NotImplementedError

    def _read(self, output: Output) -> AsyncIterator[Any]:
        raise NotImplementedError


class Stream(_HasReply, BaseStream[T]):
    """An iterator over the events of one reply, and a context manager. `stream` makes it."""

    def __init__(self, reply: Reply, source: object) -> None:
        self._reply = reply
        self._pump = pump_for(reply, source)

    def __iter__(self) -> Iterator[Event]:
        return self._pump

    def __next__(self) -> Event:
        return next(self._pump)

    def _read(self, output: Output) -> Iterator[Any]:
        pump = self._pump
        return Partials(pump) if output is PLAIN_VALUES else Values(pump, output.start(pump))

    def result(self) -> Result[T]:
        """Read whatever is left, and give the verdict on the answer."""
        self._pump.drain()
        return self._reply.result()

    def calls(self) -> list[ToolCall]:
        """Read whatever is left, and give the final list of calls, in the order they began."""
        self._pump.drain()
        return self._reply.calls()

    def turn(self) -> list[Any]:
        """Read whatever is left, and give the reply as messages for the next request.

        For a source of plain text this needs `keep_text=True` or `tools=`.
        """
        self._pump.drain()
        return self._reply.turn()

    def close(self) -> None:
        """Close the source. If it had not ended, the result and the calls are invalid."""
        self._pump.close()


class AsyncStream(_HasReply, AsyncBaseStream[T]):
    """A `Stream` for `async for` and `async with`, on any event loop. `astream` makes it."""

    def __init__(self, reply: Reply, source: object) -> None:
        self._reply = reply
        self._pump = async_pump_for(reply, source)

    def __aiter__(self) -> AsyncIterator[Event]:
        return self._pump

    async def __anext__(self) -> Event:
        event: Event = await anext(self._pump)
        return event

    def _read(self, output: Output) -> AsyncIterator[Any]:
        intake = self._pump.intake
        return (AsyncPump if output is PLAIN_VALUES else AsyncValues)(intake, output.start(intake))

    async def result(self) -> Result[T]:
        """Read whatever is left, and give the verdict on the answer."""
        await self._pump.drain()
        return self._reply.result()

    async def calls(self) -> list[ToolCall]:
        """Read whatever is left, and give the final list of calls, in the order they began."""
        await self._pump.drain()
        return self._reply.calls()

    async def turn(self) -> list[Any]:
        """Read whatever is left, and give the reply as messages; see `Stream.turn`."""
        await self._pump.drain()
        return self._reply.turn()

    async def aclose(self) -> None:
        """Close the source. If it had not ended, the result and the calls are invalid."""
        await self._pump.aclose()


if TYPE_CHECKING:
    # A type checker cannot follow a path into a class, but it can tell the items of a list.

    class _ItemOf(Item, Generic[T]):  # type: ignore[misc]
        @property
        def value(self) -> T: ...

    _EventWith = Text | Reasoning | Delta | _ItemOf[T] | Candidate | Restart | ToolCall

    class _ListStream(Stream[list[T]]):
        def __iter__(self) -> Iterator[_EventWith[T]]: ...

    class _AsyncListStream(AsyncStream[list[T]]):
        def __aiter__(self) -> AsyncIterator[_EventWith[T]]: ...


@overload
def stream(
    source: object,
    schema: type[list[T]] | Schema[list[T]],
    watch: Literal["*"],
    tools: None = None,
    keep_text: bool = False,
    **options: Unpack[OptionArguments],
) -> _ListStream[T]: ...
@overload
def stream(
    source: object,
    schema: type[T] | Schema[T],
    watch: Watch = (),
    tools: Tools | None = None,
    keep_text: bool = False,
    **options: Unpack[OptionArguments],
) -> Stream[T]: ...
@overload
def stream(
    source: object,
    schema: object = None,
    watch: Watch = (),
    tools: Tools | None = None,
    keep_text: bool = False,
    **options: Unpack[OptionArguments],
) -> Stream[Any]: ...
def stream(
    source: object,
    schema: object = None,
    watch: Watch = (),
    tools: Tools | None = None,
    keep_text: bool = False,
    **options: Any,
) -> Stream[Any]:
    """The events of a reply, parsed as they are asked for.

    `source` yields `str`, `bytes` or a provider's chunks, or is a whole text or response. With
    `tools`, calls are checked against them, calls written as text are found too, and `watch`
    also applies to their arguments.
    """
    return Stream(Reply(schema, watch, tools, bool(keep_text), options), source)


@overload
def astream(
    source: object,
    schema: type[list[T]] | Schema[list[T]],
    watch: Literal["*"],
    tools: None = None,
    keep_text: bool = False,
    **options: Unpack[OptionArguments],
) -> _AsyncListStream[T]: ...
@overload
def astream(
    source: object,
    schema: type[T] | Schema[T],
    watch: Watch = (),
    tools: Tools | None = None,
    keep_text: bool = False,
    **options: Unpack[OptionArguments],
) -> AsyncStream[T]: ...
@overload
def astream(
    source: object,
    schema: object = None,
    watch: Watch = (),
    tools: Tools | None = None,
    keep_text: bool = False,
    **options: Unpack[OptionArguments],
) -> AsyncStream[Any]: ...
def astream(
    source: object,
    schema: object = None,
    watch: Watch = (),
    tools: Tools | None = None,
    keep_text: bool = False,
    **options: Any,
) -> AsyncStream[Any]:
    """`stream` for an asynchronous source. It also takes whatever `stream` takes."""
    return AsyncStream(Reply(schema, watch, tools, bool(keep_text), options), source)
