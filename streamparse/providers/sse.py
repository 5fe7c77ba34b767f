"""`sse` and `asse`: a raw HTTP body as the payload dicts that `stream` and `astream` read.

They are classes underneath because a generator that was never started ignores `close()`.
"""

from __future__ import annotations

from collections import deque
from collections.abc import AsyncIterable, Iterable
from typing import Any, Final

from streamparse.providers.framing import MAX_EVENT_BYTES, BodyDecoder
from streamparse.sources import SourceCloser

_END: Final = object()


class Payloads:
    """An iterator over a body's payloads. It closes its source when it ends, fails or is closed."""

    def __init__(self, chunks: Iterable[object], max_event_bytes: int) -> None:
        self._chunks = iter(chunks)
        self._closer = SourceCloser(chunks, self._chunks)
        self._body = BodyDecoder(max_event_bytes)
        self._ready: deque[dict[str, Any]] = deque()

    def __iter__(self) -> Payloads:
        return self

    def __next__(self) -> dict[str, Any]:
        try:
            while not self._ready:
                if self._body.is_done:
                    raise StopIteration
                self._ready.extend(_decode(self._body, next(self._chunks, _END)))
        except BaseException:
            self.close()
            raise
        return self._ready.popleft()

    def close(self) -> None:
        """Stop reading, and close the source."""
        self._body.is_done = True
        self._ready.clear()
        self._closer.close()


class AsyncPayloads:
    """`Payloads` for an asynchronous source, under any event loop."""

    def __init__(self, chunks: AsyncIterable[bytes | str], max_event_bytes: int) -> None:
        self._chunks = aiter(chunks)
        self._closer = SourceCloser(chunks, self._chunks)
        self._body = BodyDecoder(max_event_bytes)
        self._ready: deque[dict[str, Any]] = deque()

    def __aiter__(self) -> AsyncPayloads:
        return self

    async def __anext__(self) -> dict[str, Any]:
        try:
            while not self._ready:
                if self._body.is_done:
                    raise StopAsyncIteration
                self._ready.extend(_decode(self._body, await anext(self._chunks, _END)))
        except BaseException:
            await self.aclose()
            raise
        return self._ready.popleft()

    async def aclose(self) -> None:
        """Stop reading, and close the source."""
        self._body.is_done = True
        self._ready.clear()
        await self._closer.aclose()


def sse(
    chunks: Iterable[bytes | str] | bytes, *, max_event_bytes: int = MAX_EVENT_BYTES
) -> Payloads:
    """The JSON payloads of a body of server-sent events or JSON lines, which may be cut anywhere.

    A body that cannot be read, or an event over `max_event_bytes`, ends with an error payload.
    """
    if isinstance(chunks, str | bytes | bytearray | memoryview):
        return Payloads([chunks], max_event_bytes)
    if not isinstance(chunks, Iterable):
        raise TypeError(
            f"sse takes a body's chunks, such as response.iter_bytes(), not {type(chunks).__name__}"
            "; asse takes asynchronous ones"
        )
    return Payloads(chunks, max_event_bytes)


def asse(
    chunks: AsyncIterable[bytes | str], *, max_event_bytes: int = MAX_EVENT_BYTES
) -> AsyncPayloads:
    """`sse` for an asynchronous body."""
    if not isinstance(chunks, AsyncIterable):
        raise TypeError(
            "asse takes a body's asynchronous chunks, such as response.aiter_bytes(), "
            f"not {type(chunks).__name__}; sse takes ordinary ones"
        )
    return AsyncPayloads(chunks, max_event_bytes)


def _decode(body: BodyDecoder, chunk: object) -> list[dict[str, Any]]:
    return body.close() if chunk is _END else body.feed(chunk)
