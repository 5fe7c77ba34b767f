"""Arguments that are yet to be filled in, as `<city>` is."""

from __future__ import annotations

import re
from typing import Any, Final

from streamparse.excerpts import excerpt
from streamparse.lexicon.arguments import ELEMENTS, FILLER, SLOT, TEXT_PARAMETER
from streamparse.problems import Problem
from streamparse.schema.keys import normalise_key

_SLOT: Final = re.compile(SLOT)
_FILLER: Final = re.compile(FILLER)
_LONGEST_SLOT: Final = 64


def placeholder_in(value: Any, has_prose: bool, key: str = "") -> Problem | None:
    """A parameter that takes any text may mean one, if the reply has no prose."""
    if isinstance(value, str):
        return _judge(value, has_prose, key) if len(value) <= _LONGEST_SLOT else None
    problem = None
    if isinstance(value, dict):
        for name, member in value.items():
            problem = problem or placeholder_in(member, has_prose, name)
    elif isinstance(value, list):
        for member in value:
            problem = problem or placeholder_in(member, has_prose, key)
    return problem


def _judge(text: str, has_prose: bool, key: str) -> Problem | None:
    is_slot = _SLOT.fullmatch(text) is not None
    if not (is_slot or _FILLER.fullmatch(text) or ("_" in key and text == key.upper())):
        return None
    name, said = normalise_key(key), normalise_key(text.strip("<>{}[]"))
    message = f'"{excerpt(text)}" is a placeholder. Send the call with the real value'
    if len(name) <= 2 or name.removesuffix("s") not in said:  # it is not named after its key
        takes_text = re.search(TEXT_PARAMETER, key) is not None
        if said in ELEMENTS.split() or (takes_text and not (is_slot and has_prose)):
            return None
        message += ", or alone if that text is meant" if takes_text else ""
    return Problem(message, "unclear_call")
