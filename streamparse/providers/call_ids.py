"""Ids for calls that come with none, which their results need to quote."""

from __future__ import annotations

import re


def made_up_id(number: int, is_written: bool = False) -> str:
    """Nine letters and digits, which is all that Mistral's models accept."""
    return f"{'text' if is_written else 'call'}{number:05}"


def is_made_up(call_id: str) -> bool:
    """Whether `call_id` came from `made_up_id`."""
    return re.fullmatch(r"(text|call)[0-9]{5}", call_id) is not None
