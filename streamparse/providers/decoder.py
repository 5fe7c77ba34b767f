"""The way in: finds a reply's wire format from its first chunk, and hands the rest to it."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from itertools import islice
from typing import Any, Final

from streamparse.providers import (
    anthropic,
    bedrock,
    gemini,
    langchain,
    ollama,
    openai_chat,
    openai_responses,
)
from streamparse.providers.shapes import Fields, fields
from streamparse.providers.sink import Sink
from streamparse.providers.wire import WireReader

_Test = Callable[[Fields], bool]
# For each format: its reader, what a chunk looks like, and what a whole response looks like.
_FORMATS: Final[list[tuple[Callable[[Sink], WireReader], _Test, _Test]]] = [
    (openai_chat.ChatReader, openai_chat.is_chunk, openai_chat.is_response),
    (openai_responses.ResponsesReader, openai_responses.is_chunk, openai_responses.is_response),
    (anthropic.AnthropicReader, anthropic.is_chunk, anthropic.is_response),
    (langchain.LangChainReader, langchain.is_response, langchain.is_response),
    (ollama.OllamaReader, ollama.is_response, ollama.is_response),
    (bedrock.BedrockReader, bedrock.is_chunk, bedrock.is_response),
    (gemini.GeminiReader, gemini.is_response, gemini.is_response),
]
_KEEP_ALIVES: Final = ("ping", "keepalive")
_ERROR_BODY_KEYS: Final = frozenset({"error", "type", "request_id"})
_BATCH_RESULTS: Final = ("succeeded", "errored", "canceled", "expired")
_KEYS_SHOWN: Final = 8


class Decoder:
    """Turns one reply, as chunks or as a whole response, into calls on a sink."""

    def __init__(self, sink: Sink) -> None:
        self._sink = sink
        self._reader: WireReader | None = None
        self._early_error: Any = None
        self._is_closed = False

    def read(self, chunk: object) -> None:
        """Report what a chunk, a whole response or a row of batch results holds.

        Raises TypeError for a shape that is not known.
        """
        if self._is_closed:
            raise ValueError("The decoder is closed")
        given = fields(chunk)
        reader = self._reader
        if reader is None:
            if _is_batch_row(given):
                self.read(_batch_reply(given))
                return
            reader = self._reader = self._reader_for(given)
        is_known = reader is not None and reader.read(given)
        if given.get("error") or given.get("type") == "error":
            self._fail(given.get("error") or given)
        elif not is_known and given.get("type") not in _KEEP_ALIVES:
            raise TypeError(_describe_unknown(chunk, reader is not None))

    def close(self) -> None:
        """Report why the reply ended. Closing again does nothing."""
        if self._is_closed:
            return
        self._is_closed = True
        if self._reader is None and self._early_error is None:
            self._sink.finished(None, None)
            return
        reader = self._reader or WireReader(self._sink)
        if self._early_error is not None:
            reader.fail(self._early_error)
        reader.close()

    def turn(self, repaired: dict[Hashable, Fields]) -> list[dict[str, Any]]:
        """What was read, as messages for the provider's next request; none if it was empty.

        Arguments that are not a JSON object go back as `repaired` has them by key, or as `{}`.
        """
        if self._reader is None:
            return []
        for call in self._reader.calls:
            call.repaired = repaired.get(call.key, {})
        return self._reader.turn()

    def _reader_for(self, chunk: Fields) -> WireReader | None:
        for reader, is_chunk, is_whole in _FORMATS:
            if is_chunk(chunk) or is_whole(chunk):
                return reader(self._sink)
        return None

    def _fail(self, error: Any) -> None:
        if self._reader is not None:
            self._reader.fail(error)
        elif self._early_error is None:
            self._early_error = error


def is_response(obj: object) -> bool:
    """Whether `obj` is a provider's whole response, its error body, or a row of batch results.

    Chunks of Gemini, Ollama and LangChain count too, since they have the shape of a response.
    """
    given = fields(obj)
    is_error = bool(given.get("error")) and _ERROR_BODY_KEYS.issuperset(given)
    return is_error or _is_batch_row(given) or any(is_whole(given) for _, _, is_whole in _FORMATS)


def _is_batch_row(row: Fields) -> bool:
    return "custom_id" in row and (
        fields(row.get("result")).get("type") in _BATCH_RESULTS
        or "body" in fields(row.get("response"))
        or bool(row.get("error"))
    )


def _batch_reply(row: Fields) -> object:
    """The response in a row of Anthropic's or OpenAI's batch results, or else an error body."""
    result, response = fields(row.get("result")), fields(row.get("response"))
    if result.get("type") == "succeeded":
        return _response_or_error(result.get("message"))
    if result:
        return {"error": result.get("error") or f"the request was not run: {result.get('type')}"}
    status = response.get("status_code", 200)
    if row.get("error") or status != 200:
        error = row.get("error") or fields(response.get("body")).get("error")
        return {"error": error or f"HTTP status {status}"}
    return _response_or_error(response["body"])


def _response_or_error(body: object) -> object:
    # A batch can also be of embeddings or moderations.
    return body if is_response(body) else {"error": "the batch row holds no model's reply"}


def _describe_unknown(chunk: object, is_mid_stream: bool) -> str:
    if chunk is None:
        return 'Unknown chunk: NoneType. Pass the chunks whole, or write `delta.content or ""`'
    shape = type(chunk).__name__
    keys = [repr(str(key)[:40]) for key in islice(fields(chunk), _KEYS_SHOWN)]
    if keys:
        shape += f" with the fields {', '.join(keys)}"
    if is_mid_stream:
        return f"Unknown chunk: {shape}, which is not in the format of the chunks before it"
    return (
        f"Unknown chunk: {shape}. Expected a chunk or response of OpenAI, Anthropic, Gemini, "
        "Ollama, Bedrock or LangChain; for any other source, pass its text"
    )
