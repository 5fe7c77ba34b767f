"""`Parser`, which is fed by hand, and the reading of a whole text. Both only drive a `Machine`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Final, Generic, Literal, final, overload

from streamparse._engine.machine import Machine
from streamparse._engine.watch_paths import Watch
from streamparse.events import Event
from streamparse.finish import meaning_of
from streamparse.options import OptionArguments, options_from
from streamparse.outcome import T_co
from streamparse.result import Result

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from streamparse.schema.prepared import Schema

Chunk = str | bytes | bytearray | memoryview

_NO_EVENTS: Final[Any] = ()


@final
class Parser(Generic[T_co]):
    """Reads one reply, a chunk at a time.

    `feed` each chunk, and read `partial` whenever you like. `close` gives the last events, and
    `result` the verdict. `watch` is a path or a list of paths, such as "answer" or "items.*", to
    raise `Delta` and `Item` events for.
    """

    @overload
    def __init__(
        self,
        schema: type[T_co] | Schema[T_co],
        watch: Watch = (),
        **options: Unpack[OptionArguments],
    ) -> None: ...

    @overload
    def __init__(
        self: Parser[Any],
        schema: object = None,
        watch: Watch = (),
        **options: Unpack[OptionArguments],
    ) -> None: ...

    def __init__(self, schema: object = None, watch: Any = (), **options: Any) -> None:
        self._machine = Machine(schema, options_from(options), [])
        self._machine.watch(watch)
        self._result: Result[T_co] | None = None

    def feed(self, chunk: Chunk) -> Sequence[Event]:
        """Read the next piece of the reply, as text or UTF-8; return the events that it causes."""
        if self._result is not None:
            raise ValueError("This parser is closed; make a new one for each reply")
        self._machine.feed(chunk)
        if not self._machine.events:
            return _NO_EVENTS  # type: ignore[no-any-return]
        return self._take_events()

    @property
    def partial(self) -> Any:
        """The value so far, as written; None until one is under way. It is live, not a copy."""
        return self._machine.partial()

    @property
    def changes(self) -> int:
        """A count that grows whenever `partial` changes."""
        return self._machine.scanner.changes()

    @overload
    def snapshot(self, typed: Literal[True]) -> T_co | None: ...

    @overload
    def snapshot(self, typed: bool = False) -> Any: ...

    def snapshot(self, typed: bool = False) -> Any:
        """`partial` as a value that never changes. Closed parts are shared, not copied.

        If `typed`, it is as the schema will have it, and holds only what is certain so far.
        """
        return self._machine.view(True).value() if typed else self._machine.snapshot()

    def close(self, finish_reason: object = None) -> Sequence[Event]:
        """End the input, and return the last events."""
        if self._result is None:
            self._result = self._machine.close("", meaning_of(finish_reason))
        elif finish_reason is not None and meaning_of(finish_reason) != self._result.finish_reason:
            raise ValueError(
                "This parser is closed; give the finish reason before asking for a result"
            )
        return self._take_events()

    def result(self) -> Result[T_co]:
        """The verdict. Closes the parser if that has not been done."""
        if self._result is None:
            self._result = self._machine.close("", None)
        return self._result

    def _take_events(self) -> Sequence[Event]:
        events = self._machine.events.copy()
        self._machine.events.clear()
        return events


def parse_text(
    text: str | bytes, schema: object, finish_reason: object, options: dict[str, Any]
) -> Result[Any]:
    """The verdict on a whole text."""
    return _read_whole(Machine(schema, options_from(options), None), text, finish_reason)


def parse_each(
    text: object, schema: object, finish_reason: object, options: dict[str, Any]
) -> list[Result[Any]]:
    """The result of every candidate in a whole text."""
    results: list[Result[Any]] = []
    machine = Machine(schema, options_from(options), None)
    machine.results = results
    verdict = _read_whole(machine, text, finish_reason)
    failure = machine.failure
    if failure is None:
        return results
    return [result._failing([failure, *result.errors]) for result in results] or [verdict]


def _read_whole(machine: Machine, text: Any, finish_reason: object) -> Result[Any]:
    if isinstance(text, str):
        machine.text = text
        return machine.close(text, meaning_of(finish_reason))
    machine.feed(text)
    machine.text = str(text, "utf-8", "replace")
    return machine.close("", meaning_of(finish_reason))
