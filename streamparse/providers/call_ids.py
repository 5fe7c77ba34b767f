"""Ids for calls that come with none, which their results need to quote."""

from __future__ import annotations

import os
import re
from base64 import b32encode
from hashlib import blake2b
from typing import Final

# Nine letters and digits, which is all that Mistral's models accept.
_MADE_UP: Final = re.compile("sp[A-Z2-7]{7}")


class CallIds:
    """The ids of one reply, which differ from those of the other turns.

    A whole reply may be read twice, for its calls and for its turn, so its ids follow from it.
    A stream is read once, and its calls need ids before it is known, so they are random.
    """

    def __init__(self, whole: object = None) -> None:
        self._whole = whole
        self._state = b""

    def new(self) -> str:
        """The next id."""
        self._state = blake2b(self._state or self._seed()).digest()
        return "sp" + b32encode(self._state[:5]).decode()[:7]

    def _seed(self) -> bytes:
        whole = self._whole
        if whole is None:
            return os.urandom(16)
        if isinstance(whole, (bytes, bytearray, memoryview)):
            return bytes(whole)
        return str(whole).encode("utf-8", "surrogatepass")


def own_id(call_id: str | None) -> str | None:
    """`call_id`, unless it is made up: where ids are optional, such a call goes back with none."""
    return None if call_id is None or is_made_up(call_id) else call_id


def is_made_up(call_id: str) -> bool:
    """Whether `call_id` came from `CallIds`."""
    return _MADE_UP.fullmatch(call_id) is not None
