"""The pump for an asynchronous source. It awaits only the source, so any event loop will do.

This module is not compiled: mypyc's coroutines pass a cancellation on in a way that Python 3.12
deprecates, which under `-W error` would replace it with a warning. Nor is it a generator, which an
event loop may close before its time, and which cannot close the source before it has started.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from streamparse._drivers.blocking import NULL_ANSWER, Intake


class AsyncPump:
    """An asynchronous iterator of what `take` gives: events, or partial values."""

    def __init__(self, intake: Intake, take: Callable[[], Any]) -> None:
        self.intake = intake
        self._take = take
        self._read = intake.reply.read
        self._next_chunk = intake.chunks.__anext__

    def __aiter__(self) -> AsyncPump:
        return self

    async def __anext__(self) -> Any:
        intake, take = self.intake, self._take
        while (taken := take()) is None:
            if not intake.can_go_on():
                raise StopAsyncIteration
            try:
                try:
                    chunk = await self._next_chunk()
                except StopAsyncIteration:
                    intake.reply.close(None)
                else:
                    self._read(chunk)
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
            await anext(AsyncPump(self.intake, self.intake.drop_events))

    async def aclose(self) -> None:
        """Stop reading."""
        try:
            self.intake.leave()
        finally:
            await self.intake.closer.aclose()


class AsyncValues(AsyncPump):
    """For a `take` that may run a user's code, or give a null answer."""

    async def __anext__(self) -> Any:
        try:
            taken = await AsyncPump.__anext__(self)
        except StopAsyncIteration:
            raise
        except Exception:
            await self.aclose()
            raise
        return None if taken is NULL_ANSWER else taken
