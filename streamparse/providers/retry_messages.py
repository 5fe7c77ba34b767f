"""The messages of a retry, in the shape that the conversation already has."""

from __future__ import annotations

from typing import Any

from streamparse.providers import openai_chat, registry
from streamparse.providers.decoder import Decoder
from streamparse.providers.provider import Provider, ToolResult, extended, plain_message
from streamparse.providers.shapes import fields


def retry_messages(
    messages: list[Any],
    text: str,
    feedback: str,
    decoder: Decoder | None,
    turn: list[Any],
) -> list[Any]:
    """`messages`, then the failed reply and the feedback on it. `decoder` is what read the reply.

    Calls go back in their `turn`, each with the feedback as its result, unless the caller
    translates the messages for the provider and so expects only text.
    """
    replier = None if decoder is None else decoder.provider
    provider = _shape_of(messages) or replier
    said = [text] if text.strip() else []  # Providers reject an empty turn.
    if provider is None and messages and all(isinstance(message, str) for message in messages):
        return [*messages, *said, feedback]
    provider = provider or openai_chat.PROVIDER
    if decoder is not None and replier is not None and replier.message is provider.message:
        calls = decoder.calls_to_answer()
        results = [ToolResult(c.id or "", c.name, False, feedback, None, []) for c in calls]
        if results:
            return [*messages, *turn, *replier.results(results)]
    asking = provider.message("user", feedback)
    if provider.alternates and not said and messages and fields(messages[-1]).get("role") == "user":
        return extended(messages, "content", asking["content"])
    return [*messages, *(provider.message("assistant", text) for text in said), asking]


def _shape_of(messages: list[Any]) -> Provider | None:
    """A provider whose shape the messages have, and above all one whose shape is its own."""
    shapes = [shape for message in messages if (shape := registry.of_message(fields(message)))]
    return min(shapes, key=lambda shape: shape.message is plain_message, default=None)
