"""The pumps for an asynchronous source. They await only the source, so any event loop will do.

This module is not compiled: mypyc's coroutines pass a cancellation on in a way that Python 3.12
deprecates, which under `-W error` would replace it with a warning.
"""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from streamparse.events import Event
from streamparse.pumps import Intake


class AsyncPump:
    """An asynchronous iterator of events."""

    def __init__(self, intake: Intake) -> None:
        self.intake = intake

    def __aiter__(self) -> AsyncPump:
        return self

    def __anext__(self) -> Awaitable[Event]:
        return self.pull_until(self.intake.next_event)

    async def pull_until(self, take: Callable[[], Any]) -> Any:
        """Read chunks until `take` gives something."""
        intake = self.intake
        while (taken := take()) is None:
            if not intake.can_go_on():
                raise StopAsyncIteration
            try:
                try:
                    chunk = await intake.chunks.__anext__()
                except StopAsyncIteration:
                    intake.reply.close(None)
                else:
                    intake.read(chunk)
                    continue
            except Exception as error:
                intake.fail(error)
            except BaseException:
                await self.aclose()
                raise
            await intake.closer.aclose()
        return taken

    async def drain(self) -> None:
        """Read to the end, passing over the events."""
        with suppress(StopAsyncIteration):
            await self.pull_until(self.intake.reply.events.clear)

    async def aclose(self) -> None:
        """Stop reading."""
        try:
            self.intake.leave()
        finally:
            await self.intake.closer.aclose()


class AsyncPartials:
    """An asynchronous iterator of partial values."""

    def __init__(self, pump: AsyncPump) -> None:
        self._pump = pump
        self._take = pump.intake.fresh_partial

    def __aiter__(self) -> AsyncPartials:
        return self

    def __anext__(self) -> Awaitable[Any]:
        return self._pump.pull_until(self._take)

    async def aclose(self) -> None:
        """Close the stream."""
        await self._pump.aclose()
