"""Calls that open models write as text."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import streamparse as sp


@sp.tool
def tide(port: str, days: int = 1):
    return f"{port} {days}"


@sp.tool
def now():
    return "noon"


BOX = sp.Toolbox([tide, now])
ARGS = '{"port": "Brest"}'
CALL = f'{{"name": "tide", "arguments": {ARGS}}}'
HERMES = f"<tool_call>\n{CALL}\n</tool_call>"
BREST = ("tide", {"port": "Brest"})
NOW = ("now", {})
BEGIN, SEP, END = "<｜tool▁call▁begin｜>", "<｜tool▁sep｜>", "<｜tool▁call▁end｜>"
KIMI = "<|tool_call_begin|>functions.{}<|tool_call_argument_begin|>{}<|tool_call_end|>"
THOUGHT = "<|channel|>analysis<|message|>Tides.<|end|><|start|>assistant"

VALID = {
    "hermes": (f"Let me look.\n{HERMES}", [BREST]),
    "hermes, parallel": (f'{HERMES}\n<tool_call>{{"name": "now"}}</tool_call>', [BREST, NOW]),
    "hermes, unclosed": (f"<tool_call>{CALL}", [BREST]),
    "hermes, two in one": (f"<tool_call>{CALL}\n{CALL}</tool_call>", [BREST, BREST]),
    "hermes, fenced": (f"<tool_call>\n```json\n{CALL}\n```\n</tool_call>", [BREST]),
    "hermes, repaired": ("<tool_call>{'name': 'tide', 'arguments': {port: 'Brest',}}", [BREST]),
    "mistral, old": (f'[TOOL_CALLS] [{CALL}, {{"name": "now", "arguments": {{}}}}]', [BREST, NOW]),
    "mistral, new": (f"[TOOL_CALLS]tide[ARGS]{ARGS}[TOOL_CALLS]now[ARGS]{{}}", [BREST, NOW]),
    "mistral, id": (f"[TOOL_CALLS]tide[CALL_ID]a1b2c3d4e[ARGS]{ARGS}", [BREST]),
    "mistral, no mark": (f"[TOOL_CALLS]tide{ARGS}", [BREST]),
    "llama": (f'<|python_tag|>{{"name": "tide", "parameters": {ARGS}}}<|eom_id|>', [BREST]),
    "llama, joined": (f'<|python_tag|>{CALL}; {{"name": "now"}}', [BREST, NOW]),
    "llama, no tag": (f'{{"name": "tide", "parameters": {ARGS}}}; {CALL}', [BREST, BREST]),
    "llama, custom": (
        f"<function=tide>{ARGS}</function><function=now>{{}}</function>",
        [BREST, NOW],
    ),
    "deepseek 3": (
        f"<｜tool▁calls▁begin｜>{BEGIN}function{SEP}tide\n```json\n{ARGS}\n```{END}\n"
        f"{BEGIN}function{SEP}now\n```json\n{{}}\n```{END}<｜tool▁calls▁end｜>",
        [BREST, NOW],
    ),
    "deepseek 3.1": (f"{BEGIN}tide{SEP}{ARGS}{END}{BEGIN}now{SEP}{{}}{END}", [BREST, NOW]),
    "kimi": (
        "<|tool_calls_section_begin|>" + KIMI.format("tide:0", ARGS) + KIMI.format("now:1", "{}"),
        [BREST, NOW],
    ),
    "harmony": (
        f"{THOUGHT}<|channel|>commentary to=functions.tide <|constrain|>json<|message|>{ARGS}",
        [BREST],
    ),
    "harmony, recipient first": (
        f"{THOUGHT} to=functions.tide<|channel|>commentary json<|message|>{ARGS}",
        [BREST],
    ),
    "harmony, from the prompt": (
        f" to=functions.tide<|channel|>analysis<|message|>{ARGS}",
        [BREST],
    ),
    "harmony, analysis": ("<|channel|>analysis to=functions.now<|message|>{}<|call|>", [NOW]),
    "cohere": (
        f'<|START_ACTION|>[{{"tool_call_id": "0", "tool_name": "tide", "parameters": {ARGS}}}]',
        [BREST],
    ),
    "react": (f"Thought: I need the table.\nAction: tide\nAction Input: {ARGS}", [BREST]),
    "react, numbered": ("Action 1: now\nAction 1 Input: {}\n", [NOW]),
    "react, markdown": (f"**Action:** `tide`\n**Action Input:**\n```json\n{ARGS}\n```", [BREST]),
    "bare": (f"Calling {CALL} now.", [BREST]),
    "bare, action": (
        f'```json\n{{"thought": "x", "action": "tide", "params": {ARGS}}}```',
        [BREST],
    ),
    "bare, openai": (
        '{"type": "function", "function": '
        '{"name": "tide", "arguments": "{\\"port\\": \\"Brest\\"}"}}',
        [BREST],
    ),
    "coerced": ('<function=tide>{"Port": "x", "days": "2"}', [("tide", {"port": "x", "days": 2})]),
    "marker in a string": (
        '<function=tide>{"port": "<function=now>{}"}',
        [("tide", {"port": "<function=now>{}"})],
    ),
    "after reasoning": (f"<think><function=now>{{}}</think>{HERMES}", [BREST]),
    "after a lone tag": (f'<tool_call>{{"name": "now"}} Hm.</think>{HERMES}', [BREST]),
}
NO_CALLS = {
    "reasoning": f"<think>{HERMES}</think>No need.",
    "open reasoning": f"<think>{HERMES}",
    "lone tag": f"{HERMES}</think>No need.",
    "mention": "Write `<tool_call>` and then the call.",
    "a person": '{"name": "Ann", "age": 3}',
    "a name alone": '{"name": "tide"}',
    "a definition": '{"name": "now", "description": "The time", "parameters": {}}',
    "code": f"```python\ncall = {CALL}\n```",
    "an action alone": "Action: none needed.\nFinal Answer: 4",
    "an empty list": "[TOOL_CALLS]\n[]",
}
INVALID = {
    "unknown": ('<tool_call>{"name": "moon", "arguments": {}}', "moon", "unknown_tool"),
    "unknown, bare": ('{"action": "moon", "params": {}}', "moon", "unknown_tool"),
    "number for a string": ('<function=tide>{"port": 29}', "tide", "type"),
    "missing argument": ("<function=tide>{}", "tide", "required"),
    "no name": (f"<tool_call>{ARGS}</tool_call>", "", "required"),
    "stray argument": (CALL[:-1] + ', "days": 2}', "tide", "syntax"),
    "fragment": (f'<function=tide>{ARGS}, "days": 2}}', "tide", "syntax"),
    "two values": (f'<function=tide>{ARGS}\n{{"port": "Cork"}}', "tide", "ambiguous"),
    "cut off": (f"<tool_call>{CALL[:-1]}", "tide", "truncated"),
    "cut off, bare": ('{"name": "tide", "argu', "tide", "truncated"),
    "cut off in the name": ('<tool_call>{"name": "ti', "ti", "truncated"),
    "cut off after the name": ("[TOOL_CALLS]now", "now", "truncated"),
    "qwen3-coder": (
        f"<tool_call>\n<function=tide>\n<parameter=port>\n{CALL}\n</parameter>\n</function>\n"
        "</tool_call>",
        "tide",
        "syntax",
    ),
    "glm": ("<tool_call>tide<arg_key>port</arg_key><arg_value>B</arg_value>", "tide", "syntax"),
    "llama built-in": ('<|python_tag|>tide(port="Brest")<|eom_id|>', "tide", "syntax"),
    "pythonic": ('[tide(port={"a": 1}), now()]', "tide", "syntax"),
    "lfm": ('<|tool_call_start|>[tide(port="B")]<|tool_call_end|>', "tide", "syntax"),
    "olmo": ('<function_calls>tide(port="B")</function_calls>', "tide", "syntax"),
    "dsml": ('<｜DSML｜invoke name="tide"><｜DSML｜parameter name="port">B', "tide", "syntax"),
    "gemma": ('<|tool_call>call:tide{port:<|"|>B<|"|>}<tool_call|>', "tide", "syntax"),
    "function gemma": ("<start_function_call>call:tide{port:<escape>B<escape>}", "tide", "syntax"),
    "react, plain": ("Action: tide\nAction Input: Brest", "tide", "syntax"),
}
TEXTS = [text for text, *_ in [*VALID.values(), *INVALID.values()]] + list(NO_CALLS.values())


def named(table):
    return [pytest.param(row, id=name) for name, row in table.items()]


def run(chunks, **options):
    """The events, with adjacent pieces of text joined, then the calls, the result and the turn."""
    stream = sp.stream(chunks, tools=BOX, **options)
    events = []
    for event in stream:
        last = events[-1] if events else None
        if isinstance(event, sp.Text | sp.Reasoning | sp.Delta) and type(last) is type(event):
            last.text += event.text
        else:
            events.append(event)
    return events, stream.calls(), stream.result(), stream.turn()


@pytest.mark.parametrize("row", named(VALID))
def test_valid_calls(row):
    text, expected = row
    events, calls, result, _ = run([text])
    assert [(call.name, call.value) for call in calls] == expected
    assert [e for e in events if isinstance(e, sp.ToolCall) and e.valid] == calls
    assert len({call.id for call in calls}) == len(calls)
    assert result.errors[0].code == "no_json"
    assert sp.parse_calls(text, BOX) == calls


@pytest.mark.parametrize("text", named(NO_CALLS))
def test_what_is_no_call(text):
    events, calls, _, _ = run([text])
    assert calls == []
    assert not any(event.valid for event in events if isinstance(event, sp.ToolCall))


@pytest.mark.parametrize("row", named(INVALID))
def test_invalid_calls(row):
    text, name, code = row
    [call] = sp.parse_calls(text, BOX)
    assert (call.name, call.errors[0].code) == (name, code)
    assert not BOX.run(call).ok
    assert not sp.stream(text, tools=BOX).result()


@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_chunking_never_matters(text):
    whole = run([text], watch="port")
    assert run(list(text), watch="port") == whole
    assert run([bytes([byte]) for byte in text.encode()], watch="port") == whole


@given(st.lists(st.sampled_from([*TEXTS, "\n", " and ", "}"]), max_size=4), st.data())
def test_chunking_never_matters_in_any_mixture(parts, data):
    text = "".join(parts)
    text = text[: data.draw(st.integers(0, len(text))) + 40]
    cuts = [0, *sorted(data.draw(st.lists(st.integers(0, len(text))))), len(text)]
    assert run([text[a:b] for a, b in pairwise(cuts)]) == run([text])


@pytest.mark.parametrize("row", named(VALID))
@pytest.mark.parametrize("reason", [None, "length"])
def test_no_prefix_gives_a_call_that_the_whole_does_not(row, reason):
    text, expected = row
    for end in range(text.find("</think>") + 8, len(text)):
        calls = sp.parse_calls(text[:end], BOX, reason)
        valid = [(call.name, call.value) for call in calls if call.valid]
        assert valid == expected[: len(valid)]


@pytest.mark.parametrize(
    ("reason", "valid"),
    [("stop", True), ("stop_sequence", False), ("length", False), (None, False)],
)
def test_brackets_are_supplied_only_after_a_normal_finish(reason, valid):
    assert sp.parse_calls(f"<tool_call>{CALL[:-1]}", BOX, reason)[0].valid is valid


@pytest.mark.parametrize("reason", ["refusal", "content_filter", "error"])
def test_no_call_of_a_failed_reply_is_valid(reason):
    assert [call.valid for call in sp.parse_calls(HERMES * 2, BOX, reason)] == [False, False]


def test_messages_say_what_is_wrong():
    [unknown, foreign] = sp.parse_calls(INVALID["unknown"][0] + INVALID["glm"][0], BOX)
    assert unknown.errors == ['Unknown tool "moon". The tools are: tide, now']
    assert "not written as JSON" in foreign.errors[0]


def test_repairs_are_logged():
    [call] = sp.parse_calls('<function=tide>{"port": "B", "days": "2",}}</function>', BOX)
    codes = [repair.code for repair in call.repairs]
    assert codes == ["trailing_comma", "string_to_number", "surplus_bracket"]


def test_a_call_goes_on_after_one_that_is_not_json():
    calls = sp.parse_calls(INVALID["qwen3-coder"][0] + HERMES, BOX)
    assert [call.valid for call in calls] == [False, True]


def test_ids_are_the_models_own_where_it_gives_them():
    text = VALID["kimi"][0] + VALID["mistral, id"][0] + HERMES
    ids = [call.id for call in sp.parse_calls(text, BOX)]
    assert ids == ["functions.tide:0", "functions.now:1", "a1b2c3d4e", "text00003"]


def test_an_answer_beside_a_call_keeps_its_items():
    schema = {"name": {"type": "string", "required": True}}
    stream = sp.stream(f'{{"name": "Ann"}}\n{CALL}', schema, ["name", "port"], BOX)
    items = [e for e in stream if isinstance(e, sp.Item | sp.Restart)]
    last_restart = max(n for n, event in enumerate(items) if isinstance(event, sp.Restart))
    assert [(i.value, i.call_id) for i in items[last_restart + 1 :] if not i.call_id] == [
        ("Ann", None)
    ]
    assert ("Brest", "text00000") in [(i.value, i.call_id) for i in items if type(i) is sp.Item]
    assert stream.result().value == {"name": "Ann"}


def test_marked_arguments_are_not_watched_as_the_answer():
    events = run([f"<function=tide>{ARGS}"], watch="port")[0]
    assert [type(event) for event in events] == [sp.Text, sp.Delta, sp.Item, sp.ToolCall]
    assert events[1] == sp.Delta(("port",), "Brest", "text00000")


def test_an_unknown_name_is_the_answer_where_one_is_expected():
    stream = sp.stream('{"name": "ls", "arguments": ["-l"]}', {"type": "object"}, tools=BOX)
    assert (stream.calls(), stream.result().valid) == ([], True)
