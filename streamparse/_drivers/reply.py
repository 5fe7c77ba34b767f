"""One reply being read, with no I/O: chunks go in, and events gather in `events`.

Text goes to the parser and calls to `Calls`. The code for providers and for calls is imported
when a chunk first needs it, so a stream of plain text loads none of it.
"""

from __future__ import annotations

import codecs
from collections.abc import Hashable
from contextlib import suppress
from itertools import groupby
from typing import TYPE_CHECKING, Any, Final, final

from streamparse import finish
from streamparse._engine.machine import Machine
from streamparse.events import Event, Reasoning, Restart, ToolCall
from streamparse.options import options_from
from streamparse.problems import Problem
from streamparse.result import Result, Usage

if TYPE_CHECKING:
    from streamparse._drivers.forced_call import ForcedCall
    from streamparse.providers.call_ids import CallIds
    from streamparse.providers.decoder import Decoder
    from streamparse.tools.calls import Calls

_AROUND_A_VALUE: Final = ("", "``````", "```json```")  # less white space


@final
class Reply:
    """It is the `Sink` of its own decoder. `whole` is the reply, where it is all there."""

    def __init__(
        self,
        schema: object,
        watch: Any,
        tools: Any,
        keep_text: bool,
        options: dict[str, Any],
        whole: object = None,
    ) -> None:
        self.events: list[Event] = []
        self.is_over = False
        self.kept: list[str | bytes] | None = [] if keep_text or tools is not None else None
        self._schema = schema
        self._watch = watch
        self._tools = tools
        self._options = options
        self._whole = whole
        self._chunks: Any = None
        self._ids: CallIds | None = None
        self._decoder: Decoder | None = None
        self._calls: Calls | None = None
        self._call_keys: list[Hashable] = []
        self._forced: ForcedCall | None = None
        self._thoughts: list[str] = []
        self._reason: str | None = None
        self._message: str | None = None
        self._result: Result[Any] | None = None
        self._was_left = False
        self._text_machine = self._make_machine()
        # The one whose value is on show: that of the text, or that of a forced call.
        self.machine = self._text_machine

    def _make_machine(self) -> Machine:
        if self._tools is not None:
            return self._open_calls().answer_machine(self._schema, self._options)
        machine = Machine(self._schema, options_from(self._options), self.events)
        machine.watch(self._watch)
        return machine

    def take_from(self, chunks: object) -> None:
        """Say what yields the chunks. A raw body can then leave most of its events undecoded."""
        self._chunks = chunks if hasattr(chunks, "_repeats") else None

    def read(self, chunk: object) -> None:
        """Take text, UTF-8 bytes, or a provider's chunk or whole response."""
        if isinstance(chunk, str):
            self.text(chunk)
        elif self._decoder is not None:
            self._decoder.read(chunk)
        elif isinstance(chunk, (bytes, bytearray, memoryview)):
            self._read_bytes(bytes(chunk))
        else:
            self._make_decoder().read(chunk)

    def _make_decoder(self) -> Decoder:
        from streamparse.providers.decoder import Decoder

        repeats = None if self._chunks is None else self._chunks._repeats()
        self._decoder = Decoder(self, self._call_ids(), repeats)
        self._chunks = None
        self.kept = self.kept or []
        if self._calls is not None:
            self._calls.expect_native_calls()
        return self._decoder

    def _call_ids(self) -> CallIds:
        from streamparse.providers.call_ids import CallIds

        self._ids = self._ids or CallIds(self._whole)
        return self._ids

    def _open_calls(self) -> Calls:
        if self._calls is None:
            from streamparse.tools.calls import Calls

            # Paths that were checked against the answer's schema say nothing of undeclared calls.
            watch = self._watch if self._schema is None or self._tools is not None else ()
            self._calls = Calls(self._tools, watch, self._options, self.events, self._call_ids())
            if self._decoder is not None:
                self._calls.expect_native_calls()
        return self._calls

    def _read_bytes(self, data: bytes) -> None:
        if self.kept is not None:
            self.kept.append(data)
        self._text_machine.feed(data)

    def text(self, text: str) -> None:
        if self.kept is not None:
            self.kept.append(text)
        machine = self._text_machine
        if machine is self.machine:
            machine.feed(text)
            return
        # A value in the text outranks the forced call that is on show.
        earlier = len(self.events)
        machine.feed(text)
        if machine.scanner.value is not None:
            self.events.insert(earlier, Restart("candidate"))
            self._show(machine)

    def reasoning(self, text: str) -> None:
        self.events.append(Reasoning(text))
        self._thoughts.append(text)
        if self._calls is not None:
            self._calls.reasoning(text)

    def commentary(self, text: str) -> None:
        self.events.append(Reasoning(text))

    def call_started(self, key: Hashable, call_id: str | None, name: str) -> None:
        self._call_keys.append(key)
        self._open_calls().start(key, call_id, name)
        if self._forced is not None:
            self._forced.has_rival = True
            self._show_text("candidate")
        elif self._schema is not None and self._tools is None and self.machine.results is None:
            from streamparse._drivers.forced_call import ForcedCall

            forced = ForcedCall(key, self._schema, self._watch, self._plain_options(), self.events)
            self._forced = forced
            if self._text_machine.scanner.value is None:
                self._show(forced.machine)

    def call_arguments(self, key: Hashable, fragment: str) -> None:
        if self._forced is not None and key == self._forced.key:
            self._forced.feed(fragment)
        self._open_calls().add_arguments(key, fragment)

    def call_ended(self, key: Hashable) -> None:
        self._open_calls().end(key)

    def calls_withdrawn(self, reason: str) -> None:
        for key in self._call_keys:
            self._open_calls().drop(key)
        self._call_keys.clear()
        self._show_text(reason)
        self._forced = None
        self._thoughts.clear()

    def text_withdrawn(self, reason: str) -> None:
        if not self.kept:
            return
        self.kept = []
        if not self._call_keys:
            self._calls = None  # and with it the calls that were written in that text
        is_shown = self.machine is self._text_machine
        self._text_machine = self._make_machine()
        if is_shown:
            self.events.append(Restart(reason))
            self._show(self._text_machine)

    def finished(self, reason: str | None, message: str | None) -> None:
        self._reason, self._message = reason, message

    def _plain_options(self) -> dict[str, Any]:
        """For a text that is no continuation of the prompt."""
        return {**self._options, "in_reasoning": False}

    def _show_text(self, reason: str) -> None:
        if self.machine is not self._text_machine:
            self.events.append(Restart(reason))
            self._show(self._text_machine)

    def _show(self, machine: Machine) -> None:
        last, self.machine = self.machine, machine
        machine.scanner.count_on_from(last.scanner)
        machine.results = last.results
        if machine.results is not None:
            machine.results.clear()
        if self._forced is not None:
            self._forced.show(machine is self._forced.machine)

    def close(self, finish_reason: object) -> None:
        """The source has ended. The caller's reason counts unless the provider's is graver."""
        given = finish.meaning_of(finish_reason)
        self._close_decoder()
        if given is not None and self._reason in (None, finish.STOP):
            self._reason = given
        self._end()

    def abandon(self, error: BaseException | None) -> None:
        """The source has raised `error` or, with None, the reader has left before the end."""
        if self.is_over:
            return
        self._close_decoder()
        self._was_left = error is None
        if error is None:
            self._reason, self._text_machine.failure = None, _left_early()
        else:
            self._reason, self._message = finish.ERROR, f"{type(error).__name__}: {error}"
        self._end()

    def _close_decoder(self) -> None:
        if self._decoder is not None:
            self._decoder.close()

    def _end(self) -> None:
        self.is_over = True
        machine = self._text_machine
        machine.text = None if self.kept is None else self.kept_text()
        machine.message = self._message
        counts = None if self._decoder is None else self._decoder.usage()
        machine.usage = None if counts is None else Usage(counts[0], counts[1], counts[2])
        result = machine.close("", self._reason)
        if self._forced is not None:
            result = self._with_forced_call(self._forced, result)
        if self._calls is not None:
            self._calls.close(self._reason, None if self._was_left else machine.failure)
        if self._thoughts and self._reason == finish.STOP and not (machine.text or "").strip():
            result = self._from_reasoning(result)
        self._result = result

    def _with_forced_call(self, forced: ForcedCall, of_text: Result[Any]) -> Result[Any]:
        result = forced.verdict(of_text, self._text_machine.failure)
        if not forced.has_won:
            self._show_text("candidate")
        elif self.machine is not forced.machine:
            self.events.append(Restart("candidate"))
            self._show(forced.machine)
        return result

    def _from_reasoning(self, of_text: Result[Any]) -> Result[Any]:
        """A server that missed the end of the reasoning puts the answer in that field."""
        wants_answer = self._schema is not None or self._tools is None
        if not wants_answer or (self._calls is not None and self._calls.final()):
            return of_text
        thought = "".join(self._thoughts)
        options = options_from(self._plain_options())
        alone = Machine(None, options, None).close(thought, None)
        span = alone.span if alone.valid else None
        if (
            span is None
            or "".join((thought[: span[0]] + thought[span[1] :]).split()) not in _AROUND_A_VALUE
        ):
            return of_text
        machine = Machine(self._schema, options, self.events)
        machine.watch(self._watch if self._tools is None else ())
        machine.text, machine.usage = thought, of_text.usage
        self._show(machine)
        return machine.close(thought, finish.STOP)

    def result(self) -> Result[Any]:
        """The verdict on the answer, once the reply is over."""
        if self._result is None:
            raise ValueError("There is no verdict, as an exception was raised in making it")
        return self._result

    def calls(self) -> list[ToolCall]:
        """The final list of calls, once the reply is over."""
        self.result()
        calls = [] if self._calls is None else self._calls.final()
        if not self._was_left:
            return calls
        # Copies: whoever left on seeing a call may still mean to run it.
        return [
            ToolCall(c.id, c.name, c.parsed, c._typed, [_left_early(), *c.errors], c.repairs)
            for c in calls
        ]

    def kept_text(self) -> str:
        """The text so far, less a character whose last bytes have not come."""
        if self.kept is None:
            raise ValueError("The text was not kept; make the stream with keep_text=True")
        return _joined(self.kept)

    def turn(self) -> list[Any]:
        """The reply as messages for the next request, once it is over."""
        calls = self._calls
        if self._decoder is not None:
            turn = self._decoder.turn({} if calls is None else calls.repaired_arguments())
        else:
            text = self.kept_text()
            turn = [{"role": "assistant", "content": text}] if text else []
        if calls is None or not (turn and calls.written):
            return turn
        from streamparse.tools.turns import with_calls

        return with_calls(turn, self._decoder, calls.lead(), calls.written)

    def retry_messages(self, messages: list[Any], feedback: str) -> list[Any]:
        """`messages`, then this reply and the feedback on it, once it is over."""
        from streamparse.providers.retry_messages import retry_messages

        turn = self.turn() if self._call_keys else []
        return retry_messages(messages, self.result().text or "", feedback, self._decoder, turn)


def _joined(pieces: list[Any]) -> str:
    with suppress(TypeError):  # Most replies have no bytes.
        return "".join(pieces)
    runs = groupby(pieces, lambda piece: isinstance(piece, str))
    return "".join(
        [
            "".join(run) if is_text else codecs.utf_8_decode(b"".join(run), "replace", False)[0]
            for is_text, run in runs
        ]
    )


def _left_early() -> Problem:
    return Problem("The stream was closed before the reply had ended", "truncated")


def read_whole(
    whole: object,
    schema: object,
    tools: Any,
    keep_text: bool,
    finish_reason: object,
    options: dict[str, Any],
) -> Reply:
    """A reply that has read a whole text or response, and is over."""
    reply = Reply(schema, (), tools, keep_text, options, whole)
    check_whole(whole)
    reply.read(whole)
    reply.close(finish_reason)
    return reply


def check_whole(whole: object) -> None:
    """Raise `TypeError` unless `whole` is a text or a provider's whole response."""
    if isinstance(whole, (str, bytes, bytearray, memoryview)):
        return
    from streamparse.providers.decoder import is_response

    if not is_response(whole):
        raise TypeError(
            "Expected text, bytes or a provider's whole response (or, for a stream, an iterable "
            f"of chunks), not this {type(whole).__name__}"
        )
