"""The pump for an asynchronous source. It awaits only the source, so any event loop will do.

Its readers are generators, since an event loop closes one that is dropped, and so the source.

This module is not compiled: mypyc's coroutines pass a cancellation on in a way that Python 3.12
deprecates, which under `-W error` would replace it with a warning.
"""

from __future__ import annotations

from collections.abc import AsyncGenerator, Callable
from typing import Any

from streamparse.pumps import Intake

Take = Callable[[], Any]


class AsyncPump:
    """Holds its readers, so that one that is left by a `break` can be read again."""

    def __init__(self, intake: Intake) -> None:
        self.intake = intake
        self._readers: dict[Take, Any] = {}

    def reader(self, take: Take) -> AsyncGenerator[Any, None]:
        """An iterator of what `take` gives: events, or partial values."""
        if take not in self._readers:
            self._readers[take] = _read(self.intake, take)
        reader: AsyncGenerator[Any, None] = self._readers[take]
        return reader

    async def drain(self) -> None:
        """Read to the end, passing over the events."""
        try:
            await anext(_read(self.intake, self.intake.reply.events.clear), None)
        finally:
            await self._end_readers()

    async def aclose(self) -> None:
        """Stop reading."""
        try:
            await _stop(self.intake)
        finally:
            await self._end_readers()

    async def _end_readers(self) -> None:
        for reader in list(self._readers.values()):
            if not reader.ag_running:
                await reader.aclose()


async def _read(intake: Intake, take: Take) -> AsyncGenerator[Any, None]:
    read, next_chunk = intake.reply.read, intake.chunks.__anext__
    intake.readers += 1
    try:
        while True:
            while (taken := take()) is not None:
                yield taken
            if not intake.can_go_on():
                return
            try:
                try:
                    chunk = await next_chunk()
                except StopAsyncIteration:
                    intake.reply.close(None)
                else:
                    read(chunk)
                    continue
            except Exception as error:
                intake.fail(error)
            await intake.closer.aclose()
    except BaseException as error:
        if intake.readers == 1 or not isinstance(error, GeneratorExit):
            await _stop(intake)
        raise
    finally:
        intake.readers -= 1


async def _stop(intake: Intake) -> None:
    try:
        intake.leave()
    finally:
        await intake.closer.aclose()
