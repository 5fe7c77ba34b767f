"""What all wire formats have in common: the state of one reply, and its reports to the sink.

A call that is known to be cut off stays open, and the finish reason is then never "stop". But a
provider may end a call and only later say that it ran out of tokens, so an ended call's arguments
still have to close their own brackets.
"""

from __future__ import annotations

import json
from typing import Any, Final

from mypy_extensions import i64

from streamparse.finish import ERROR, FILTERED, LENGTH, REFUSED, STOP, meaning_of
from streamparse.providers.call_ids import CallIds
from streamparse.providers.shapes import Fields, count, error_message, json_text
from streamparse.providers.sink import Sink

# Of several finish reasons the gravest stands; among equals, the first.
_GRAVITY: Final = {STOP: 1, LENGTH: 3, FILTERED: 4, REFUSED: 4, ERROR: 5}
_OTHER_GRAVITY: Final = 2
# What a chunk did last. The first three can be done again with another text.
_TEXT: Final = 0
_REASONING: Final = 1
_ARGUMENTS: Final = 2
_OTHER: Final = 3


class Call:
    """A client-side call, as far as it has arrived."""

    def __init__(self, key: int, call_id: str | None, name: str) -> None:
        self.key = key
        self.id = call_id
        self.name = name
        self.fragments: list[str] = []
        self.repaired: Fields = {}
        self.started = False
        self.ended = False

    def arguments(self) -> Fields:
        """The arguments as a request can carry them: as written if that is JSON, else repaired."""
        return object_or_empty("".join(self.fragments)) or self.repaired

    def arguments_text(self) -> str:
        """The same as JSON text."""
        written = "".join(self.fragments)
        return written if object_or_empty(written) else json_text(self.repaired)


def object_or_empty(text: str) -> Fields:
    """The JSON object in `text`, if it is one that can be sent on; otherwise `{}`."""
    try:
        value = json.loads(text)
        json.dumps(value, allow_nan=False, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


class WireReader:
    """One reply being read. Each wire format is a subclass that supplies `read` and `turn`."""

    def __init__(self, sink: Sink, ids: CallIds) -> None:
        self.sink = sink
        # Whether every server of this format says why a reply ended.
        self.always_finishes = True
        self.takes_results = True
        self.usage: Any = None
        # False once a chunk has left more for the turn than its text; see `repeats`.
        self.can_repeat = True
        # The list or the call that the latest text went to.
        self.target: Any = None
        self._last_action: i64 = _OTHER
        self._actions: i64 = 0
        self._latest = ""
        self.calls: list[Call] = []
        self.refusal: list[str] = []
        self._ids = ids
        self._calls_started = 0
        self._reason: str | None = None
        self._message: str | None = None
        self._has_finished = False
        self._has_abandoned_call = False
        self._empty_call: Call | None = None

    def read(self, chunk: Fields) -> bool:
        """Report what a chunk or a whole response holds. False if it is not of this format."""
        return False

    def read_message(self, message: Fields) -> None:
        """Report a message that was taken out of its response."""

    def read_usage(self, chunk: Fields) -> None:
        """Note the running totals in a chunk, for a format that has them in every one."""

    def turn(self) -> list[Fields]:
        """The reply as messages for the next request; none if it was empty."""
        return []

    def token_counts(self, usage: Fields) -> tuple[int, int]:
        """All the input tokens, cached ones too, and all the output tokens, reasoning too."""
        return count(usage, "input_tokens"), count(usage, "output_tokens")

    def text(self, text: Any, kept: list[str]) -> None:
        """Report answer text, if there is any, and keep it for the turn."""
        if text and isinstance(text, str):
            kept.append(text)
            self._note(_TEXT, kept, text)
            self.sink.text(text)

    def reasoning(self, text: Any, kept: list[str]) -> None:
        """Report reasoning, if there is any, and keep it for the turn."""
        if text and isinstance(text, str):
            kept.append(text)
            self._note(_REASONING, kept, text)
            self.sink.reasoning(text)

    def commentary(self, text: Any, kept: list[str]) -> None:
        """Report what the model says of its work, if anything, and keep it for the turn."""
        if text and isinstance(text, str):
            kept.append(text)
            self._note_other()
            self.sink.commentary(text)

    def withdraw_calls(self, reason: str) -> None:
        """Say that the calls so far must not be run, and forget them."""
        self.sink.calls_withdrawn(reason)
        self.calls = []
        self._empty_call, self._has_abandoned_call = None, False

    def has_stopped(self) -> bool:
        """Whether the provider has said that the model finished, and nothing graver."""
        return self._reason == STOP

    def resume(self) -> None:
        """More has come after a finish reason, which does not vouch for it."""
        self._reason, self._message, self._has_finished = None, None, False

    def refuse(self, text: Any) -> None:
        """Note more of a refusal's words, if there are any."""
        if text and isinstance(text, str):
            self.refusal.append(text)
            self._note_other()

    def start_call(self, call_id: Any, name: Any) -> Call:
        """Begin a call. The sink hears of it once it has a name."""
        if self._empty_call is not None:
            self._end(self._empty_call)
        call = Call(self._calls_started, str(call_id) if call_id else None, str(name or ""))
        self._calls_started += 1
        self._note_other()
        self.calls.append(call)
        if call.name:
            self.announce(call)
        return call

    def announce(self, call: Call) -> None:
        """Tell the sink of a call, and of the arguments that came before its name."""
        if not call.started:
            call.started = True
            call.id = call.id or self._ids.new()
            self.sink.call_started(call.key, call.id, call.name)
            for fragment in call.fragments:
                self.sink.call_arguments(call.key, fragment)

    def add_arguments(self, call: Call, arguments: Any) -> None:
        """Report a fragment of JSON text, or arguments that came as an object."""
        if arguments is None:
            return
        fragment = arguments if isinstance(arguments, str) else json_text(arguments)
        if not fragment:
            return
        self._note(_ARGUMENTS if isinstance(arguments, str) else _OTHER, call, fragment)
        if not call.ended:
            call.fragments.append(fragment)
            if call.started:
                self.sink.call_arguments(call.key, fragment)
        elif not fragment.isspace():
            self.fail("arguments arrived for a call that had ended")

    def end_call(self, call: Call) -> None:
        """End a call. One with no arguments waits for proof that they were not cut off."""
        if call.fragments:
            self._end(call)
        else:
            self._empty_call = call

    def abandon_call(self) -> None:
        """Note that the provider gave up on a call, which must not pass for a finished one."""
        self._has_abandoned_call = True

    def whole_call(self, call_id: Any, name: Any, arguments: Any, cut_off: bool = False) -> Call:
        """Report a call that came in one piece."""
        call = self.start_call(call_id, name)
        self.close_call(
            call, arguments if isinstance(arguments, str) else json_text(arguments or {}), cut_off
        )
        return call

    def close_call(self, call: Call, arguments: Any, cut_off: bool) -> None:
        """End a call. `arguments` count only if none were streamed, and `{}` is a placeholder."""
        if arguments and not call.fragments:
            text = arguments if isinstance(arguments, str) else json_text(arguments)
            # The provider closed the object itself; left open, it reads as what it is.
            self.add_arguments(call, text.removesuffix("}") if cut_off else text)
        if not cut_off:
            self.end_call(call)

    def finish(self, spelling: Any, message: Any = None) -> None:
        """Note the provider's finish reason, if it gave one, and its explanation."""
        if not spelling:
            return
        self._note_other()
        reason = meaning_of(spelling)
        words = None if reason == STOP else str(message or getattr(spelling, "value", spelling))
        if not self._has_finished or _gravity(reason) > _gravity(self._reason):
            self._reason, self._message = reason, words
        self._has_finished = True
        if self._reason == STOP and self._has_abandoned_call:
            self.fail("the provider abandoned a call before its arguments were complete")
        if reason == STOP and self._reason == STOP:
            for call in self.calls:
                self._end(call)

    def fail(self, error: Any) -> None:
        """Note an error that the provider sent."""
        self.finish(ERROR, error_message(error))

    def close(self) -> None:
        """Report why the reply ended."""
        if self.refusal and self._reason != ERROR:
            self._reason, self._message = REFUSED, "".join(self.refusal)
        elif not self._has_finished and self.always_finishes:
            self.finish(LENGTH, "the reply ended before the provider said that it was finished")
        for call in self.calls:
            self.announce(call)
        self.sink.finished(self._reason, self._message)

    def sole_text(self) -> str:
        """The text that was added, if that is all that has happened since this was last asked."""
        is_sole, self._actions = self._actions == 1 and self._last_action != _OTHER, 0
        return self._latest if is_sole and self.can_repeat else ""

    def repeat(self, text: str) -> None:
        """Add `text` where the latest text went."""
        if self._last_action == _TEXT:
            self.text(text, self.target)
        elif self._last_action == _REASONING:
            self.reasoning(text, self.target)
        else:
            self.add_arguments(self.target, text)
        self._actions = 0

    def _note(self, action: i64, target: object, text: str) -> None:
        self._last_action, self.target, self._latest = action, target, text
        self._actions += 1

    def _note_other(self) -> None:
        self._note(_OTHER, None, "")

    def _end(self, call: Call) -> None:
        if not call.ended:
            self.announce(call)
            call.ended = True
            self.sink.call_ended(call.key)


def _gravity(reason: str | None) -> int:
    return _GRAVITY.get(reason or "", _OTHER_GRAVITY)
