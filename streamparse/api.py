"""Parsing a reply that is all there: its answer, its calls and its turn.

`_drivers.reply` is imported late, since the answer in a plain text needs none of it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeVar, overload

from streamparse.parser import parse_each, parse_text
from streamparse.result import Result

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from streamparse.events import ToolCall
    from streamparse.options import OptionArguments
    from streamparse.schema.prepared import Schema
    from streamparse.tools.toolbox import Tools

T = TypeVar("T")


@overload
def parse(
    text: object,
    schema: type[T] | Schema[T],
    finish_reason: object = None,
    **options: Unpack[OptionArguments],
) -> Result[T]: ...
@overload
def parse(
    text: object,
    schema: object = None,
    finish_reason: object = None,
    **options: Unpack[OptionArguments],
) -> Result[Any]: ...
def parse(
    text: object, schema: object = None, finish_reason: object = None, **options: Any
) -> Result[Any]:
    """The verdict on a reply, given as text, UTF-8 bytes, a provider's response or its message.

    `schema` is field rules, a JSON Schema, a Python type or a `Schema`. `finish_reason` is why
    the model stopped, in any provider's spelling. Nothing that the model wrote makes this raise.
    """
    if isinstance(text, (str, bytes)):
        return parse_text(text, schema, finish_reason, options)
    from streamparse._drivers.reply import read_whole

    return read_whole(text, schema, None, False, finish_reason, options).result()


@overload
def parse_all(
    text: str | bytes,
    schema: type[T] | Schema[T],
    finish_reason: object = None,
    **options: Unpack[OptionArguments],
) -> list[Result[T]]: ...
@overload
def parse_all(
    text: str | bytes,
    schema: object = None,
    finish_reason: object = None,
    **options: Unpack[OptionArguments],
) -> list[Result[Any]]: ...
def parse_all(
    text: str | bytes, schema: object = None, finish_reason: object = None, **options: Any
) -> list[Result[Any]]:
    """A result for every JSON value outside the reasoning, in order, each judged on its own."""
    return parse_each(text, schema, finish_reason, options)


@overload
def loads(
    text: object,
    schema: type[T] | Schema[T],
    finish_reason: object = None,
    **options: Unpack[OptionArguments],
) -> T: ...
@overload
def loads(
    text: object,
    schema: object = None,
    finish_reason: object = None,
    **options: Unpack[OptionArguments],
) -> Any: ...
def loads(text: object, schema: object = None, finish_reason: object = None, **options: Any) -> Any:
    """The value in a reply: `parse(...).value`. Raises `ParseError` if there is no valid one."""
    return parse(text, schema, finish_reason, **options).value


def parse_calls(
    reply: object, tools: Tools, finish_reason: object = None, **options: Unpack[OptionArguments]
) -> list[ToolCall]:
    """The calls in a text or a provider's whole response, each checked against `tools`."""
    from streamparse._drivers.reply import read_whole

    if tools is None:
        raise TypeError("parse_calls needs the tools to check the calls against")
    return read_whole(reply, None, tools, False, finish_reason, dict(options)).calls()


def turn(
    reply: object,
    tools: Tools | None = None,
    finish_reason: object = None,
    **options: Unpack[OptionArguments],
) -> list[Any]:
    """A provider's whole response, or a text, as messages for the next request.

    With `tools`, calls that are written as text are in it under the ids that `parse_calls` gives.
    """
    from streamparse._drivers.reply import read_whole

    return read_whole(reply, None, tools, True, finish_reason, dict(options)).turn()
