"""One stream over all the attempts of a `Conversation`, blocking or awaiting."""

from __future__ import annotations

from collections.abc import AsyncIterator, Awaitable, Coroutine, Iterator
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from streamparse._drivers.awaiting import AsyncPump, AsyncValues
from streamparse._drivers.blocking import Pump, Values
from streamparse._drivers.opening import async_pump_for, is_async_only, pump_for
from streamparse._drivers.outputs import EVENTS, NOTHING, Output
from streamparse.retry.conversation import Conversation
from streamparse.retry.extraction import Extraction
from streamparse.retry.stop_early import DOOMED
from streamparse.streams import AsyncBaseStream, BaseStream

if TYPE_CHECKING:
    from streamparse.events import Event
    from streamparse.result import Result

T = TypeVar("T")
V = TypeVar("V")  # of the extraction's value, which may be the fallback


class _Attempts:
    """What can be asked without reading."""

    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self._output: Output | None = None  # that was last taken from the current attempt
        self._extraction: Extraction[Any] | None = None

    @property
    def attempts(self) -> list[Result[Any]]:
        """The results of the attempts that are over."""
        return list(self._conversation.results)

    @property
    def partial(self) -> Any:
        """The latest attempt's answer so far, as written. It is live."""
        return self._conversation.reply.machine.partial()


class ExtractionStream(_Attempts, BaseStream[T], Generic[T, V]):
    """An iterator over the events of all attempts, and a context manager."""

    _pump: Pump | None = None
    _taken: Values

    def __iter__(self) -> Iterator[Event]:
        return self

    def __next__(self) -> Event:
        event: Event = self._next(EVENTS)
        return event

    def _read(self, output: Output) -> Iterator[Any]:
        return _Reading(self, output)

    def result(self) -> Extraction[V]:
        """Read whatever is left, asking again as needed, and give the outcome."""
        if self._extraction is None:
            next(_Reading(self, NOTHING), None)
            stand_in = _synchronous("fallback", self._conversation.stand_in())
            self._extraction = Extraction(self._conversation.results, stand_in)
        return self._extraction

    def close(self) -> None:
        """Close the source, and ask no more."""
        pump, self._pump = self._pump, None
        try:
            if pump is not None:
                pump.close()
        finally:
            self._conversation.end(pump is not None)

    def _next(self, output: Output) -> Any:
        conversation = self._conversation
        try:
            while self._pump is not None or conversation.goes_on():
                if self._pump is None:
                    source = _synchronous("ask", conversation.ask())
                    self._pump, self._output = pump_for(conversation.reply, source), None
                if self._output is not output:
                    take = conversation.guarded(output.start(self._pump))
                    self._taken, self._output = Values(self._pump, take), output
                if (taken := next(self._taken, DOOMED)) is not DOOMED:
                    return taken
                self._pump.close()
                self._pump = None
                conversation.record()
                if output.retry is not None and conversation.goes_on():
                    return output.retry()
        except BaseException:
            self.close()
            raise
        raise StopIteration


class _Reading:
    def __init__(self, stream: ExtractionStream[Any, Any], output: Output) -> None:
        self._next, self.close, self._output = stream._next, stream.close, output

    def __iter__(self) -> _Reading:
        return self

    def __next__(self) -> Any:
        return self._next(self._output)


def _synchronous(name: str, value: object) -> object:
    if isinstance(value, Awaitable) or is_async_only(value):
        if isinstance(value, Coroutine):
            value.close()  # or Python also warns that it was never awaited
        raise TypeError(f"{name} is asynchronous; use aextract or astream_extract")
    return value


class AsyncExtractionStream(_Attempts, AsyncBaseStream[T], Generic[T, V]):
    """An `ExtractionStream` for `async for` and `async with`, on any event loop."""

    _pump: AsyncPump | None = None
    _taken: AsyncValues

    def __aiter__(self) -> AsyncIterator[Event]:
        return self

    async def __anext__(self) -> Event:
        event: Event = await self._next(EVENTS)
        return event

    def _read(self, output: Output) -> AsyncIterator[Any]:
        return _AsyncReading(self, output)

    async def result(self) -> Extraction[V]:
        """Read whatever is left, asking again as needed, and give the outcome."""
        if self._extraction is None:
            await anext(_AsyncReading(self, NOTHING), None)
            stand_in = await _settled(self._conversation.stand_in())
            self._extraction = Extraction(self._conversation.results, stand_in)
        return self._extraction

    async def aclose(self) -> None:
        """Close the source, and ask no more."""
        pump, self._pump = self._pump, None
        try:
            if pump is not None:
                await pump.aclose()
        finally:
            self._conversation.end(pump is not None)

    async def _next(self, output: Output) -> Any:
        conversation = self._conversation
        try:
            while self._pump is not None or conversation.goes_on():
                if self._pump is None:
                    source = await _settled(conversation.ask())
                    self._pump, self._output = async_pump_for(conversation.reply, source), None
                if self._output is not output:
                    take = conversation.guarded(output.start(self._pump.intake))
                    self._taken, self._output = AsyncValues(self._pump.intake, take), output
                if (taken := await anext(self._taken, DOOMED)) is not DOOMED:
                    return taken
                await self._pump.aclose()
                self._pump = None
                conversation.record()
                if output.retry is not None and conversation.goes_on():
                    return output.retry()
        except BaseException:
            await self.aclose()
            raise
        raise StopAsyncIteration


class _AsyncReading:
    def __init__(self, stream: AsyncExtractionStream[Any, Any], output: Output) -> None:
        self._next, self.aclose, self._output = stream._next, stream.aclose, output

    def __aiter__(self) -> _AsyncReading:
        return self

    def __anext__(self) -> Awaitable[Any]:
        return self._next(self._output)


async def _settled(value: object) -> object:
    return await value if isinstance(value, Awaitable) else value
