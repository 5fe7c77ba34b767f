"""Calls that arrive in numbered pieces, as in Chat Completions and LangChain.

Empty strings mean absent. A new id starts a new call even at a used index. A piece with no id
continues the latest call at its index, or the latest call if it has no index.
"""

from __future__ import annotations

from typing import Any

from streamparse.providers.wire import Call, WireReader


class CallPieces:
    """Works out which call each piece belongs to."""

    def __init__(self, reader: WireReader) -> None:
        self._reader = reader
        self._at_index: dict[object, Call] = {}
        self._with_id: dict[object, Call] = {}

    def at(self, index: Any) -> Call | None:
        """The latest call at a given index."""
        return None if index is None else self._at_index.get(index)

    def add(self, index: Any, call_id: Any, name: Any, arguments: Any) -> Call:
        """Report one piece, and return its call."""
        call = self._at_index.get(index)
        if call is None or call_id or name:
            call = self._identify(index, call_id, name)
        self._reader.add_arguments(call, arguments)
        return call

    def _identify(self, index: Any, call_id: Any, name: Any) -> Call:
        call = self._continued_call(index, call_id, name)
        if call is None:
            call = self._reader.start_call(call_id, name)
            self._with_id[call.id] = self._at_index[None] = call
        elif name and not call.name:
            call.name = str(name)
            self._reader.announce(call)
        self._at_index[index] = call
        return call

    def _continued_call(self, index: Any, call_id: Any, name: Any) -> Call | None:
        latest = self._at_index.get(index)
        if call_id and (latest is None or latest.id != call_id):
            # Some servers give parallel calls one id: a name at a new index tells them apart.
            return None if name and latest is None else self._with_id.get(call_id)
        if latest is not None and name and latest.name:
            is_repeated = name == latest.name and (call_id or index is not None)
            return latest if is_repeated else None
        return latest
