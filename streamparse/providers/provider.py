"""One row of the registry: all that the library knows of a provider."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from streamparse.providers.call_ids import CallIds
from streamparse.providers.shapes import Fields
from streamparse.providers.sink import Sink
from streamparse.providers.wire import Call, WireReader
from streamparse.schema.export.rules import Rules

COMMON_IMAGES = "image/(png|jpeg|gif|webp)"


@dataclass(frozen=True)
class ToolResult:
    """What the model is told of one call. `images` are pairs of a media type and base64 data."""

    call_id: str
    name: str
    ok: bool
    text: str
    data: Any
    images: list[tuple[str, str]]


@dataclass(frozen=True)
class Dialect:
    """How a request declares tools and asks for constrained output."""

    rules: Rules
    # A definition, from its name and description, its parameters, and whether it is strict.
    tool: Callable[[Fields, Fields, bool], Fields]
    # The request's keyword arguments, from the format's name and its schema.
    response: Callable[[str, Fields], Fields] | None = None
    has_strict_tools: bool = False
    tool_names: str = "[A-Za-z0-9_-]{1,64}"
    parameter_names: str = "(?s).*"
    tool_rules: Rules | None = None
    # A last change to parameters that have been rewritten.
    adapt: Callable[[Fields], Fields] = dict
    tool_list: Callable[[list[Fields]], list[Fields]] = list


def never(_: Fields) -> bool:
    """For a shape that a provider does not have."""
    return False


def no_row(_: Fields) -> object:
    """For a provider that has no batch results."""
    return None


def plain_message(role: str, text: str) -> Fields:
    """The message that most providers take."""
    return {"role": role, "content": text}


def extended(turn: list[Fields], key: str, more: list[Fields]) -> list[Fields]:
    """`turn`, with `more` at the end of a list in its last message."""
    return [*turn[:-1], {**turn[-1], key: [*turn[-1].get(key, ()), *more]}]


def after_lead(turn: list[Fields], lead: str) -> list[Fields]:
    """`turn`, with its text cut down to `lead` if it is one string."""
    last = turn[-1]
    return [*turn[:-1], {**last, "content": lead}] if isinstance(last["content"], str) else turn


@dataclass(frozen=True)
class Provider:
    """The `is_` functions are given a dict, or the fields of an SDK's object."""

    name: str
    dialect: Dialect
    # The messages that carry the results of one turn's calls.
    results: Callable[[list[ToolResult]], list[Fields]]
    # A pattern for the media types of the images that a result may hold.
    image_types: str = "(?!)"
    reader: Callable[[Sink, CallIds], WireReader] = WireReader
    is_chunk: Callable[[Fields], bool] = never
    is_response: Callable[[Fields], bool] = never
    # The keys of an event whose values change from one token to the next, and mean nothing to
    # the reader but for `read_usage`. Spaces separate them.
    varying_keys: str = ""
    # Whether this is a message of a conversation, from any role.
    is_message: Callable[[Fields], bool] = never
    # The response or error body in a row of batch results, or None if it is no such row.
    batch_reply: Callable[[Fields], object] = no_row
    # A turn with calls that were written in its text, from the turn and the text before them.
    with_calls: Callable[[list[Fields], str, list[Call]], list[Fields]] | None = None
    # A message of text, from "user" or "assistant".
    message: Callable[[str, str], Fields] = plain_message
    # Whether two messages in a row must not be from the user.
    alternates: bool = False
