"""`extract` and its three siblings. All drive one policy, `Conversation`, which does no I/O."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, overload

from streamparse.retry.conversation import Ask, Conversation, Messages
from streamparse.retry.extraction import NO_FALLBACK, Extraction
from streamparse.retry.streams import AsyncExtractionStream, ExtractionStream

if TYPE_CHECKING:
    from typing_extensions import Never, TypeVar, Unpack

    from streamparse._engine.watch_paths import Watch
    from streamparse.options import OptionArguments
    from streamparse.result import Result
    from streamparse.schema.prepared import Schema

    T = TypeVar("T")
    F = TypeVar("F", default=Never)  # of the fallback, if there is one


@overload
def extract(
    ask: Ask,
    messages: Messages,
    schema: type[T] | Schema[T],
    attempts: int = 3,
    *,
    fallback: Callable[[Result[T]], F],
    stop_early: bool = False,
    **options: Unpack[OptionArguments],
) -> Extraction[T | F]: ...
@overload
def extract(
    ask: Ask,
    messages: Messages,
    schema: type[T] | Schema[T],
    attempts: int = 3,
    *,
    fallback: F = ...,
    stop_early: bool = False,
    **options: Unpack[OptionArguments],
) -> Extraction[T | F]: ...
@overload
def extract(
    ask: Ask,
    messages: Messages,
    schema: object = None,
    attempts: int = 3,
    *,
    fallback: object = ...,
    stop_early: bool = False,
    **options: Unpack[OptionArguments],
) -> Extraction[Any]: ...
def extract(
    ask: Ask,
    messages: Messages,
    schema: object = None,
    attempts: int = 3,
    *,
    fallback: object = NO_FALLBACK,
    stop_early: bool = False,
    **options: Any,
) -> Extraction[Any]:
    """Call `ask(messages)` until a reply fits `schema`, at most `attempts` times.

    `ask` returns text, a provider's response or a stream, and its exceptions pass through. Each
    retry adds the failed reply and its feedback to a copy of `messages`. A refusal is not retried.
    If no reply is valid, `fallback` supplies the value: it is one, or a function of the last
    result. `stop_early` closes a stream at the first member that cannot be mended.
    """
    policy = Conversation(ask, messages, schema, (), attempts, fallback, stop_early, options)
    return ExtractionStream(policy).result()


@overload
async def aextract(
    ask: Ask,
    messages: Messages,
    schema: type[T] | Schema[T],
    attempts: int = 3,
    *,
    fallback: Callable[[Result[T]], Awaitable[F]],
    stop_early: bool = False,
    **options: Unpack[OptionArguments],
) -> Extraction[T | F]: ...
@overload
async def aextract(
    ask: Ask,
    messages: Messages,
    schema: type[T] | Schema[T],
    attempts: int = 3,
    *,
    fallback: Callable[[Result[T]], F],
    stop_early: bool = False,
    **options: Unpack[OptionArguments],
) -> Extraction[T | F]: ...
@overload
async def aextract(
    ask: Ask,
    messages: Messages,
    schema: type[T] | Schema[T],
    attempts: int = 3,
    *,
    fallback: F = ...,
    stop_early: bool = False,
    **options: Unpack[OptionArguments],
) -> Extraction[T | F]: ...
@overload
async def aextract(
    ask: Ask,
    messages: Messages,
    schema: object = None,
    attempts: int = 3,
    *,
    fallback: object = ...,
    stop_early: bool = False,
    **options: Unpack[OptionArguments],
) -> Extraction[Any]: ...
async def aextract(
    ask: Ask,
    messages: Messages,
    schema: object = None,
    attempts: int = 3,
    *,
    fallback: object = NO_FALLBACK,
    stop_early: bool = False,
    **options: Any,
) -> Extraction[Any]:
    """`extract` where `ask` and `fallback` may be asynchronous, and so may the stream."""
    policy = Conversation(ask, messages, schema, (), attempts, fallback, stop_early, options)
    return await AsyncExtractionStream(policy).result()


@overload
def stream_extract(
    ask: Ask,
    messages: Messages,
    schema: type[T] | Schema[T],
    watch: Watch = (),
    attempts: int = 3,
    *,
    fallback: Callable[[Result[T]], F],
    stop_early: bool = False,
    **options: Unpack[OptionArguments],
) -> ExtractionStream[T, T | F]: ...
@overload
def stream_extract(
    ask: Ask,
    messages: Messages,
    schema: type[T] | Schema[T],
    watch: Watch = (),
    attempts: int = 3,
    *,
    fallback: F = ...,
    stop_early: bool = False,
    **options: Unpack[OptionArguments],
) -> ExtractionStream[T, T | F]: ...
@overload
def stream_extract(
    ask: Ask,
    messages: Messages,
    schema: object = None,
    watch: Watch = (),
    attempts: int = 3,
    *,
    fallback: object = ...,
    stop_early: bool = False,
    **options: Unpack[OptionArguments],
) -> ExtractionStream[Any, Any]: ...
def stream_extract(
    ask: Ask,
    messages: Messages,
    schema: object = None,
    watch: Watch = (),
    attempts: int = 3,
    *,
    fallback: object = NO_FALLBACK,
    stop_early: bool = False,
    **options: Any,
) -> ExtractionStream[Any, Any]:
    """`extract` as one stream over all attempts, with `Restart("retry")` between them."""
    policy = Conversation(ask, messages, schema, watch, attempts, fallback, stop_early, options)
    return ExtractionStream(policy)


@overload
def astream_extract(
    ask: Ask,
    messages: Messages,
    schema: type[T] | Schema[T],
    watch: Watch = (),
    attempts: int = 3,
    *,
    fallback: Callable[[Result[T]], Awaitable[F]],
    stop_early: bool = False,
    **options: Unpack[OptionArguments],
) -> AsyncExtractionStream[T, T | F]: ...
@overload
def astream_extract(
    ask: Ask,
    messages: Messages,
    schema: type[T] | Schema[T],
    watch: Watch = (),
    attempts: int = 3,
    *,
    fallback: Callable[[Result[T]], F],
    stop_early: bool = False,
    **options: Unpack[OptionArguments],
) -> AsyncExtractionStream[T, T | F]: ...
@overload
def astream_extract(
    ask: Ask,
    messages: Messages,
    schema: type[T] | Schema[T],
    watch: Watch = (),
    attempts: int = 3,
    *,
    fallback: F = ...,
    stop_early: bool = False,
    **options: Unpack[OptionArguments],
) -> AsyncExtractionStream[T, T | F]: ...
@overload
def astream_extract(
    ask: Ask,
    messages: Messages,
    schema: object = None,
    watch: Watch = (),
    attempts: int = 3,
    *,
    fallback: object = ...,
    stop_early: bool = False,
    **options: Unpack[OptionArguments],
) -> AsyncExtractionStream[Any, Any]: ...
def astream_extract(
    ask: Ask,
    messages: Messages,
    schema: object = None,
    watch: Watch = (),
    attempts: int = 3,
    *,
    fallback: object = NO_FALLBACK,
    stop_early: bool = False,
    **options: Any,
) -> AsyncExtractionStream[Any, Any]:
    """`stream_extract` where `ask` and `fallback` may be asynchronous, and so may the stream."""
    policy = Conversation(ask, messages, schema, watch, attempts, fallback, stop_early, options)
    return AsyncExtractionStream(policy)
