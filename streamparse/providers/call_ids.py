"""Ids for calls that come with none, which their results need to quote.

Providers reject a conversation that holds one id twice. A stream is read once, so its ids are
random. A whole reply is read twice, for its calls and for its turn, and must give the same ids
both times, so they follow from its content. An equal reply must not, so recent ones are remembered.
"""

from __future__ import annotations

import os
import re
from base64 import b32encode
from collections import OrderedDict
from hashlib import blake2b
from threading import Lock
from typing import Final, NamedTuple

# Nine letters and digits, which is all that Mistral's models accept.
_MADE_UP: Final = re.compile("sp[A-Z2-7]{7}")
_MOST_REMEMBERED: Final = 1024


class _Known(NamedTuple):
    reply: object  # held, so that no other object gets its address
    seed: bytes
    readings: set[bool]  # the values of `is_for_turn` so far


# Each reply by its digest and address, and the latest of equal ones by its digest alone.
_recent: Final[OrderedDict[object, _Known]] = OrderedDict()
_lock: Final = Lock()


class CallIds:
    """The ids of one stream, or of one reading of a `whole` reply."""

    def __init__(self, whole: object = None, is_for_turn: bool = False) -> None:
        self._whole = whole
        self._is_for_turn = is_for_turn
        self._state = b""

    def new(self) -> str:
        """The next id."""
        if not self._state:
            whole = self._whole
            self._state = os.urandom(16) if whole is None else _seed_of(whole, self._is_for_turn)
        self._state = blake2b(self._state).digest()
        return "sp" + b32encode(self._state[:5]).decode()[:7]


def _seed_of(reply: object, is_for_turn: bool) -> bytes:
    """One object keeps its seed. An equal one is taken for a copy only as the other reading."""
    content = bytes(reply) if isinstance(reply, bytearray | memoryview) else reply
    digest = blake2b(str(content).encode("utf-8", "surrogatepass")).digest()
    with _lock:
        known, latest = _recent.pop((digest, id(reply)), None), _recent.pop(digest, None)
        if known is None:
            if latest is None:
                known = _Known(reply, digest, set())
            elif is_for_turn in latest.readings:
                known = _Known(reply, blake2b(latest.seed, person=b"repeat").digest(), set())
            else:
                known = latest._replace(reply=reply)
            latest = known
        known.readings.add(is_for_turn)
        _recent[digest, id(reply)], _recent[digest] = known, latest or known
        while len(_recent) > 2 * _MOST_REMEMBERED:
            _recent.popitem(last=False)
    return known.seed


def own_id(call_id: str | None) -> str | None:
    """`call_id`, unless it is made up: where ids are optional, such a call goes back with none."""
    return None if call_id is None or is_made_up(call_id) else call_id


def is_made_up(call_id: str) -> bool:
    """Whether `call_id` came from `CallIds`."""
    return _MADE_UP.fullmatch(call_id) is not None
