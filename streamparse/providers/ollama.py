"""Ollama's chat and generate endpoints, where a chunk and a whole response have the same shape."""

from __future__ import annotations

from streamparse.providers.shapes import Fields, fields, without_nulls
from streamparse.providers.sink import Sink
from streamparse.providers.wire import WireReader


def is_response(response: Fields) -> bool:
    """Whether this is a response, or a chunk of one."""
    return "done" in response and (
        "response" in response or "content" in fields(response.get("message"))
    )


class OllamaReader(WireReader):
    """Reads messages whose calls always come whole."""

    def __init__(self, sink: Sink) -> None:
        super().__init__(sink)
        self._content: list[str] = []
        self._thinking: list[str] = []

    def read(self, chunk: Fields) -> bool:
        """Report a chunk or a whole response."""
        message = fields(chunk.get("message"))
        self.reasoning(message.get("thinking") or chunk.get("thinking"), self._thinking)
        self.text(message.get("content") or chunk.get("response"), self._content)
        for entry in map(fields, message.get("tool_calls") or ()):
            function = fields(entry.get("function"))
            self.whole_call(entry.get("id"), function.get("name"), function.get("arguments"))
        if chunk.get("done"):
            self.finish(chunk.get("done_reason") or "done, with no reason given")
        return "done" in chunk

    def turn(self) -> list[Fields]:
        """One assistant message."""
        if not (self._content or self.calls):
            return []
        calls = [
            without_nulls({"id": c.id, "function": {"name": c.name, "arguments": c.arguments()}})
            for c in self.calls
        ]
        message = {
            "role": "assistant",
            "content": "".join(self._content),
            "thinking": "".join(self._thinking) or None,
            "tool_calls": calls or None,
        }
        return [without_nulls(message)]
