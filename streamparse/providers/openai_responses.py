"""OpenAI Responses.

Each `.done` event and the final response repeat what was streamed. They are reported only where
no delta came, which is also how a whole response is read.
"""

from __future__ import annotations

from typing import Any, Final

from streamparse.finish import LENGTH, meaning_of
from streamparse.providers.shapes import Fields, fields, plain, without_nulls
from streamparse.providers.sink import Sink
from streamparse.providers.wire import Call, WireReader

_LAST_EVENTS: Final = ("response.completed", "response.incomplete", "response.failed")
# For each family of `.delta` and `.done` events: its kind of item, and the `.done` field.
_FAMILIES: Final = {
    "response.output_text": ("message", "text"),
    "response.refusal": ("message", "refusal"),
    "response.reasoning_text": ("reasoning", "text"),
    "response.reasoning_summary_text": ("reasoning", "text"),
    "response.function_call_arguments": ("function_call", "arguments"),
}
_DELTAS: Final = {f"{family}.delta": family for family in _FAMILIES}
_DONES: Final = {f"{family}.done": family for family in _FAMILIES}


def is_chunk(chunk: Fields) -> bool:
    """Whether this is an event of a response stream."""
    return str(chunk.get("type")).startswith("response.")


def is_response(response: Fields) -> bool:
    """Whether this is a whole response."""
    return response.get("object") == "response" and "output" in response


class _Item:
    """One output item."""

    def __init__(self, kind: Any) -> None:
        self.kind = kind
        self.source: Any = None
        self.is_done = False
        self.call: Call | None = None
        self.text: list[str] = []
        self.parts_seen: set[tuple[str, object]] = set()


class ResponsesReader(WireReader):
    """Reads the output items, which may overlap."""

    def __init__(self, sink: Sink) -> None:
        super().__init__(sink)
        self._items: list[_Item] = []
        self._by_key: dict[object, _Item] = {}

    def read(self, chunk: Fields) -> bool:
        """Report an event or a whole response."""
        kind = chunk.get("type")
        if not isinstance(kind, str):
            if not is_response(chunk):
                return False
            self._read_response(chunk, chunk.get("status") or "completed")
        elif kind in _DELTAS:
            self._read_part(_DELTAS[kind], chunk, False)
        elif kind in _DONES:
            self._read_part(_DONES[kind], chunk, True)
        elif kind in ("response.output_item.added", "response.output_item.done"):
            source = fields(chunk.get("item"))
            item = self._item(chunk.get("output_index"), source.get("id"), source.get("type"))
            self._read_item(item, chunk.get("item"), kind.endswith("done"))
        elif kind in _LAST_EVENTS:
            self._read_response(fields(chunk.get("response")), kind.removeprefix("response."))
        return True

    def _item(self, index: Any, item_id: Any, kind: Any) -> _Item:
        key = (kind, item_id if index is None else index)
        item = self._by_key.get(key)
        if item is None:
            item = self._by_key[key] = _Item(kind)
            self._items.append(item)
            if item_id:
                self._by_key[kind, item_id] = item
        return item

    def _read_part(self, family: str, event: Fields, is_repeat: bool) -> None:
        kind, field = _FAMILIES[family]
        item = self._item(event.get("output_index"), event.get("item_id"), kind)
        text = event.get(field if is_repeat else "delta")
        part = (family, event.get("content_index") or event.get("summary_index") or 0)
        if not text or (is_repeat and part in item.parts_seen):
            return
        item.parts_seen.add(part)
        if item.call is not None:
            self.add_arguments(item.call, text)
        elif kind == "reasoning":
            self.reasoning(text, item.text)
        elif field == "text":
            self.text(text, item.text)
        elif field == "refusal":
            self.refuse(text)
        else:
            item.call = self.start_call(None, None)
            self.add_arguments(item.call, text)

    def _read_item(self, item: _Item, source: Any, is_done: bool) -> None:
        if item.is_done:
            return
        item.source, item.is_done = source, is_done
        given = fields(source)
        if item.kind == "function_call":
            self._read_call(item, given)
        elif is_done and not item.parts_seen and item.kind in ("message", "reasoning"):
            report = self.text if item.kind == "message" else self.reasoning
            for part in map(fields, [*(given.get("summary") or ()), *(given.get("content") or ())]):
                report(part.get("text"), item.text)
                self.refuse(part.get("refusal"))

    def _read_call(self, item: _Item, given: Fields) -> None:
        call = item.call = item.call or self.start_call(None, None)
        if not call.started:
            call.id, call.name = given.get("call_id"), given.get("name") or ""
            self._by_key[item.kind, call.id] = item
        if call.name:
            self.announce(call)
        if not item.is_done:
            return
        if not call.fragments:
            self.add_arguments(call, given.get("arguments"))
        if given.get("status") == "incomplete":
            self.abandon_call()
        else:
            self.end_call(call)

    def _read_response(self, response: Fields, status: str) -> None:
        streamed, self._by_key = self._by_key, {}
        for index, source in enumerate(response.get("output") or ()):
            given = fields(source)
            kind = given.get("type")
            # The final list may leave items out, so position is the last thing to go by.
            keys = [(kind, name) for name in (given.get("id"), given.get("call_id")) if name]
            known = [streamed[key] for key in (*keys, (kind, index)) if key in streamed]
            self._read_item(known[0] if known else self._item(index, None, kind), source, True)
        self._by_key.update(streamed)
        if response.get("error"):
            self.fail(response["error"])
        reason = fields(response.get("incomplete_details")).get("reason")
        if reason:
            self.finish(meaning_of(reason) or LENGTH, reason)
        elif status not in ("queued", "in_progress"):
            self.finish(status)

    def turn(self) -> list[Fields]:
        """The output items. Reasoning is accepted back only with the item that followed it."""
        items = [sent for sent in map(_turn_item, self._items) if sent]
        while items and items[-1].get("type") == "reasoning":
            items.pop()
        return items


def _turn_item(item: _Item) -> Fields:
    source = plain(item.source)
    if item.call is not None:
        call = {"type": item.kind, "call_id": item.call.id, "name": item.call.name}
        source.pop("status", None)
        return without_nulls({**source, **call, "arguments": item.call.arguments_text()})
    if item.kind == "message":
        if item.is_done:
            content = [without_nulls(plain(part)) for part in source.get("content") or ()]
        else:
            text = {"type": "output_text", "text": "".join(item.text), "annotations": []}
            content = [text] if item.text else []
            source.update(type="message", role="assistant", status="incomplete")
        return without_nulls({**source, "content": content}) if content else {}
    if not item.is_done:
        return {}
    return without_nulls(source) if item.kind == "reasoning" else source
