"""The calls and the turn of a reply that is all there."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from streamparse.reply import Reply, read_whole

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from streamparse.events import ToolCall
    from streamparse.options import OptionArguments
    from streamparse.tools.toolbox import Tools


def parse_calls(
    reply: object, tools: Tools, finish_reason: object = None, **options: Unpack[OptionArguments]
) -> list[ToolCall]:
    """The calls in a text or a provider's whole response, each checked against `tools`."""
    if tools is None:
        raise TypeError("parse_calls needs the tools to check the calls against")
    return read_whole(Reply(None, (), tools, False, dict(options)), reply, finish_reason).calls()


def turn(
    reply: object,
    tools: Tools | None = None,
    finish_reason: object = None,
    **options: Unpack[OptionArguments],
) -> list[dict[str, Any]]:
    """A provider's whole response, or a text, as messages for the next request.

    With `tools`, calls that are written as text are in it under the ids that `parse_calls` gives.
    """
    return read_whole(Reply(None, (), tools, True, dict(options)), reply, finish_reason).turn()
