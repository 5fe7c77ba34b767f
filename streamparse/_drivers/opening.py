"""From whatever was passed as a source to the pump that reads it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from streamparse._drivers.awaiting import AsyncPump
from streamparse._drivers.blocking import Intake, Pump
from streamparse._drivers.reply import Reply, check_whole
from streamparse.sources import SourceCloser


def pump_for(reply: Reply, source: object) -> Pump:
    if is_async_only(source):
        raise TypeError(f"{type(source).__name__} is asynchronous; use astream")
    chunks = _chunks(source)
    pump = Pump(reply, chunks, iter(chunks))
    pump.closer.closes_when_dropped = True
    return pump


def async_pump_for(reply: Reply, source: object) -> AsyncPump:
    chunks: Any = source if hasattr(source, "__aiter__") else _Awaited(_chunks(source))
    intake = Intake(reply, chunks, aiter(chunks))
    return AsyncPump(intake, intake.next_event)


def is_async_only(source: object) -> bool:
    # Here and below, `hasattr` takes a fraction of the time of an abstract class's `isinstance`.
    return hasattr(source, "__aiter__") and not hasattr(source, "__iter__")


def _chunks(source: Any) -> Iterable[Any]:
    if hasattr(source, "__await__"):
        raise TypeError(f"The source is a {type(source).__name__}; await it first")
    if hasattr(source, "__iter__") and not _is_one_piece(source):
        chunks: Iterable[Any] = source
        return chunks
    check_whole(source)
    return (source,)


def _is_one_piece(source: object) -> bool:
    """Texts, dicts and Pydantic models can be iterated, but not over chunks."""
    is_text = isinstance(source, (str, bytes, bytearray, memoryview))
    return is_text or hasattr(source, "keys") or hasattr(source, "model_dump")


class _Awaited:
    """An ordinary iterable as an asynchronous one."""

    def __init__(self, source: Iterable[Any]) -> None:
        self._chunks = iter(source)
        self._closer = SourceCloser(source, self._chunks)

    def __aiter__(self) -> _Awaited:
        return self

    async def __anext__(self) -> Any:
        for chunk in self._chunks:
            return chunk
        raise StopAsyncIteration

    def close(self) -> None:
        self._closer.close()
