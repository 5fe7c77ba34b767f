"""The policy of asking again, with no I/O: what to send, when to stop, what to fall back on."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any, Final

from streamparse import finish
from streamparse._drivers.reply import Reply
from streamparse.problems import checked_count
from streamparse.result import Result
from streamparse.retry.extraction import NO_FALLBACK
from streamparse.retry.stop_early import EarlyStop
from streamparse.schema.prepared import prepare

Messages = str | Sequence[Any]
# The messages are `Any` so that they can be handed to any SDK's own typed parameter.
Ask = Callable[[list[Any]], object]

_REFUSALS: Final = (finish.REFUSED, finish.FILTERED)


class Conversation:
    """`reply` is the attempt that is being read, or the last. `results` has those that are over.

    The caller's mistakes are raised here, before a request is paid for.
    """

    def __init__(
        self,
        ask: Ask,
        messages: Messages,
        schema: object,
        watch: Any,
        attempts: int,
        fallback: Any,
        stop_early: bool,
        options: dict[str, Any],
    ) -> None:
        if not callable(ask):
            raise TypeError(f"ask must be a function of the messages, not {type(ask).__name__}")
        if isinstance(messages, bytes | bytearray) or not isinstance(messages, Sequence):
            raise TypeError(f"messages must be a str or a list, not {type(messages).__name__}")
        checked_count("attempts", attempts)
        self.results: list[Result[Any]] = []
        self._early_stop: EarlyStop | None = None
        self._ask = ask
        is_prompt = isinstance(messages, str)
        self._turns = [{"role": "user", "content": messages}] if is_prompt else list(messages)
        self._schema = None if schema is None else prepare(schema)
        self._watch = watch
        self._attempts = attempts
        self._fallback = fallback
        self._stop_early = stop_early
        self._options = options
        self._is_ended = False
        self.reply = self._new_reply()

    def goes_on(self) -> bool:
        """Whether to ask, or ask again."""
        if self._is_ended or not self.results:
            return not self._is_ended
        last = self.results[-1]
        has_room = len(self.results) < self._attempts
        return has_room and not last.valid and last.finish_reason not in _REFUSALS

    def ask(self) -> object:
        """Begin an attempt, and give its source. `ask` gets a copy, which it may change."""
        if self.results:
            self._turns = self.reply.retry_messages(self._turns, self.results[-1].feedback())
            self.reply = self._new_reply()
        self._early_stop = None
        if self._stop_early and self._schema and len(self.results) + 1 < self._attempts:
            self._early_stop = EarlyStop(self._schema, self.reply)
        return self._ask(deepcopy(self._turns))

    def guarded(self, take: Callable[[], Any]) -> Callable[[], Any]:
        """`take`, watched over by `stop_early` if that applies to this attempt."""
        return take if self._early_stop is None else self._early_stop.guarding(take)

    def record(self) -> None:
        """The reply is over, or was left."""
        result = self.reply.result()
        faults = self._early_stop and self._early_stop.faults
        self.results.append(result._failing(faults) if faults else result)

    def end(self, is_under_way: bool) -> None:
        """Ask no more. An attempt that `is_under_way`, or the first, counts as far as it came."""
        if not self._is_ended and (is_under_way or not self.results):
            with suppress(Exception):  # a validator's, which has been raised once already
                self.reply.abandon(None)
                self.record()
        self._is_ended = True

    def stand_in(self) -> Any:
        """The value that the fallback supplies, if one is needed."""
        last = self.results[-1] if self.results else self.reply.result()
        if last.valid:
            return NO_FALLBACK
        return self._fallback(last) if callable(self._fallback) else self._fallback

    def _new_reply(self) -> Reply:
        return Reply(self._schema, self._watch, None, True, self._options)
