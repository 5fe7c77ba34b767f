"""The things that a stream can yield."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, NamedTuple

from streamparse._drivers.blocking import Intake
from streamparse.events import Restart


class Output(NamedTuple):
    # Makes the function that gives the next of them, or None until more is read.
    start: Callable[[Intake], Callable[[], Any]]
    # Makes the one that tells a reader that the model is asked again, if there is such a one.
    retry: Callable[[], Any] | None = None


EVENTS: Final = Output(lambda intake: intake.next_event, lambda: Restart("retry"))
PLAIN_VALUES: Final = Output(lambda intake: intake.fresh_partial)
TYPED_VALUES: Final = Output(lambda intake: intake.fresh_typed)
NOTHING: Final = Output(lambda intake: intake.drop_events)


def operations(append: bool) -> Output:
    return Output(
        lambda intake: intake.start_patches(bool(append)),
        lambda: [{"op": "replace", "path": "", "value": None}],
    )
