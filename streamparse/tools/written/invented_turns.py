"""Finds where a model has gone on past its own turn, to write the user's or a tool's."""

from __future__ import annotations

import re
from typing import Final

from streamparse.lexicon.turns import ANSWER_LABELS, QUESTION_LABELS, RESULT_LABELS, USER_LABELS
from streamparse.tools.markup.families import TURN_TOKENS

_NEAR: Final = 400  # characters
_LABEL: Final = r"(?im)^[ \t#*\[<]{{0,8}}(?:{})[ \d*]{{0,4}}(?:[:：\]>]|\r?$)"
_USERS_TURN: Final = _LABEL.format(USER_LABELS)
_TOOLS_TURN: Final = _LABEL.format(RESULT_LABELS)
# An answer that has been given, or a question that is no echo at the start of the reply.
_NEXT_TASK: Final = (
    rf"(?im)^[ \t#*]{{0,8}}(?:(?:{ANSWER_LABELS})\**[:：][\s*]{{0,8}}[^\s*]"
    rf"|(?<=[\s\S]{{9}})(?:{QUESTION_LABELS})[ \d*]{{0,4}}[:：])"
)
# JSON, with or without a label, or a figure under a label.
_DATA: Final = r"""\s*(?:(?:\w+[:：]\s*)?(?:```\w*\s*)?(?:\{|\[\s*["'\d{\]])|\w+[:：] ?\S{0,3}\d)"""
# Two speakers, whatever they are called, of whom the second says the call.
_DIALOGUE: Final = r"(?m)^\**(?!Thought)(\w+)\**[:：].+\n\s*\**(?!\1|Action|Call)\w+\**[:：][* ]*\Z"


def has_other_turn(before: str) -> bool:
    """Whether the model's turn has ended, or it has spoken for the user."""
    if "<" in before or "[" in before:
        token = re.search(TURN_TOKENS, before)
        if token is not None and before[: token.start()].strip():
            return True
    if (":" in before or "：" in before) and re.search(_NEXT_TASK, before.lstrip()):
        return True
    if "\n" not in before.strip():
        return False
    return bool(re.search(_USERS_TURN, before) or re.search(_DIALOGUE, before[-_NEAR:]))


def end_of_turn(after: str) -> int:
    """Where a result or a turn that the model has made up begins; or -1."""
    if re.match(_DATA, after):
        return 0
    turns = [re.search(turn, after) for turn in (TURN_TOKENS, _USERS_TURN, _TOOLS_TURN)]
    return min([turn.start() for turn in turns if turn is not None], default=-1)
