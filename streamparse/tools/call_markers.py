"""The markers with which open models write a call as text: one table, and a search through it.

A marker that holds a name is followed by the arguments. One that holds none is followed by an
envelope, which has both. The table has forms whose arguments are never JSON as well, so that such
a call is reported as invalid and nothing inside it is taken for another call or for the answer.
"""

from __future__ import annotations

import re
from typing import NamedTuple

_NAME = r"(?P<name>[\w.-]{1,128})"

# For each form: all that comes before its JSON, and what ends a call that has none.
_FORMS = {
    "hermes": (rf"<tool_call>\s*(?:<function=)?{_NAME}?>?", "</tool_call>"),
    "mistral": (
        rf"\[TOOL_CALLS\]\s*{_NAME}?(?:\[CALL_ID\](?P<id>\w{{1,64}}))?(?:\[ARGS\])?",
        r"(?=\[TOOL_CALLS\])",
    ),
    "llama": (rf"<\|python_tag\|>\s*{_NAME}?", r"<\|eo[mt]_id\|>"),
    "llama_tag": (rf"<function={_NAME}?>?", "</function>"),
    "deepseek": (
        r"(?:<｜tool▁calls▁begin｜>\s{0,8})?<｜tool▁call▁begin｜>\s*"
        rf"(?:function<｜tool▁sep｜>(?=\w))?{_NAME}?(?:<｜tool▁sep｜>)?",
        "<｜tool▁call▁end｜>",
    ),
    "deepseek_dsml": (
        rf'(?:<｜DSML｜function_calls>\s{{0,8}})?<｜DSML｜invoke(?: name="{_NAME}">)?',
        "</｜DSML｜invoke>",
    ),
    "kimi": (
        r"(?:<\|tool_calls_section_begin\|>\s{0,8})?<\|tool_call_begin\|>\s*"
        rf"(?:(?P<id>(?:functions\.)?{_NAME}:[0-9]{{1,9}})\s*)?(?:<\|tool_call_argument_begin\|>)?",
        r"<\|tool_call_end\|>",
    ),
    "harmony": (
        r"(?:<\|start\|>assistant|<\|channel\|>\w{1,16}|\A(?= ?to=functions\.)){1,2} ?"
        rf"to=(?:functions\.)?{_NAME}(?:[^{{\n]{{0,80}}?<\|message\|>)?",
        r"<\|(?:call|end)\|>",
    ),
    "cohere": (r"<\|START_ACTION\|>", r"<\|END_ACTION\|>"),
    "gemma": (rf"<\|tool_call>(?:call:{_NAME})?", r"<tool_call\|>"),
    "function_gemma": (rf"<start_function_call>(?:call:{_NAME})?", "<end_function_call>"),
    "lfm": (rf"<\|tool_call_start\|>\s*\[?{_NAME}?", r"<\|tool_call_end\|>"),
    "olmo": (rf"<function_calls>\s*{_NAME}?", "</function_calls>"),
    "pythonic": (rf"^\[{_NAME}\((?=\w{{1,64}}=|\)[,\]])", r"\)\]"),
    "react": (
        r"\bAction ?[0-9]{0,3}\*{0,2}:[*`\"' ]{0,8}(?P<name>[^\n*`\"']{1,128}?)[*`\"'\s]{1,16}"
        r"Action ?[0-9]{0,3} ?Input ?[0-9]{0,3}\*{0,2}:\*{0,2}",
        r"^(?=\*{0,2}(?:Observation|Thought|Action|Final Answer)\b)",
    ),
}
_HEADS = "|".join(
    f"(?P<{form}>{head.replace('(?P<', f'(?P<{form}_')})" for form, (head, _) in _FORMS.items()
)
# Looking at the first character spares trying every form at every position.
_ANY_FORM = re.compile(rf"(?=[<\[A]|\A)(?:{_HEADS})", re.MULTILINE)
_ENDS = {form: re.compile(end, re.MULTILINE) for form, (_, end) in _FORMS.items()}
_QUOTES = ("`", '"', "'")


class Marker(NamedTuple):
    """The start of a call, from `start` to `end` in the prose."""

    start: int
    end: int
    name: str
    call_id: str | None
    closer: re.Pattern[str]


def next_marker(prose: str, pos: int) -> Marker | None:
    """The first marker from `pos` on. One in quotes or in inline code is only spoken of."""
    for match in _ANY_FORM.finditer(prose, pos):
        start, end = match.span()
        if prose.endswith(_QUOTES, 0, start) and prose.startswith(_QUOTES, end):
            continue
        form, groups = str(match.lastgroup), match.groupdict()
        name = groups.get(f"{form}_name") or ""
        return Marker(start, end, name, groups.get(f"{form}_id"), _ENDS[form])
    return None
