"""Calls that open models write as text."""

import json
import pickle
import re
from itertools import pairwise

import pytest
from call_syntax import as_chunks, claude, gemma, glm, pythonic, qwen, without_made_up_ids
from hypothesis import given
from hypothesis import strategies as st

import streamparse as sp
from streamparse.providers.call_ids import is_made_up


@sp.tool
def tide(port: str, days: int = 1):
    return f"{port} {days}"


@sp.tool
def note(text: str, title: str | None = None, tags: tuple[str, ...] = (), urgent: bool = False):
    return text


@sp.tool
def now():
    return "noon"


BOX = sp.Toolbox([tide, now, note])
ARGS = '{"port": "Brest"}'
CALL = f'{{"name": "tide", "arguments": {ARGS}}}'
HERMES = f"<tool_call>\n{CALL}\n</tool_call>"
BREST = ("tide", {"port": "Brest"})
NOW = ("now", {})
BEGIN, SEP, END = "<｜tool▁call▁begin｜>", "<｜tool▁sep｜>", "<｜tool▁call▁end｜>"
KIMI = "<|tool_call_begin|>functions.{}<|tool_call_argument_begin|>{}<|tool_call_end|>"
THOUGHT = "<|channel|>analysis<|message|>Tides.<|end|><|start|>assistant"

QWEN = qwen("tide", {"port": "Brest"})
TWO_DAYS = ("tide", {"port": "Brest", "days": 2})
Q = '<|"|>'


def noted(text, **more):
    return [("note", {"text": text, **more})]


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
    "bare": (f"\ufeff{CALL}\r\n", [BREST]),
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
    "functionary": (f"tide\n{ARGS}>>>now\n{{}}<|eot_id|>", [BREST, NOW]),
    "functionary, after text": (f"all\nLet me look.>>>tide\n{ARGS}", [BREST]),
    "gigachat": (f"<|message_sep|>\n\nfunction call<|role_sep|>\n{CALL}<|message_sep|>", [BREST]),
    "ergo": (f"Tides.<ctrl2>Looking.<ctrl3>{CALL}<ctrl4>", [BREST]),
    "phi, after text": (f"Sure. functools[{CALL}]", [BREST]),
    "inkling, from the prompt": (f"tide<|content_invoke_tool_json|>{CALL}<|end_message|>", [BREST]),
    "command r": (
        f'Action: ```json\n[\n{{"tool_name": "tide", "parameters": {ARGS}}}\n]```',
        [BREST],
    ),
    "llama, built-in": ('<|python_tag|>tide.call(port="Brest")<|eom_id|>', [BREST]),
    "gemma 3": ('```tool_code\ntide(port="Brest")\n```', [BREST]),
    "olmo, lines": ('<function_calls>tide(port="Brest")\nnow()</function_calls>', [BREST, NOW]),
    "iquest": (
        "<iquest_tool_call>tide<arg_key>port</arg_key><arg_value>Brest</arg_value></iquest_tool_call>",
        [BREST],
    ),
    "hunyuan 4": (
        "<tool_calls:x1><tool_call:x1>tide<arg_key:x1>port</arg_key:x1><arg_value:x1>Brest"
        "</arg_value:x1></tool_call:x1></tool_calls:x1>",
        [BREST],
    ),
    "k2 horizon, typed": (
        "<ifm|tool_call>note\n<ifm|arg_key>text</ifm|arg_key>\n<ifm|arg_type>string</ifm|arg_type>\n"
        "<ifm|arg_value>7</ifm|arg_value>\n</ifm|tool_call>",
        noted("7"),
    ),
    "kimi k3, as JSON": (
        '<|open|>call tool="tide" index="1"<|sep|><|open|>json type="object"<|sep|>'
        f"{ARGS}<|close|>json<|sep|><|close|>call<|sep|>",
        [BREST],
    ),
    "claude, namespace": (
        '<ns:invoke name="tide"><ns:parameter name="port">Brest</ns:parameter></ns:invoke>',
        [BREST],
    ),
    "prompted XML": (
        f"<tool_use><name>tide</name><arguments>{ARGS}</arguments></tool_use>",
        [BREST],
    ),
    "prompted XML, elements": (
        "<function_calls>\n<invoke>\n<tool_name>tide</tool_name>\n<parameters>\n<port>Brest</port>\n"
        "</parameters>\n</invoke>\n</function_calls>",
        [BREST],
    ),
    "cline": ("I'll look.\n\n<tide>\n<port>Brest</port>\n</tide>\n<now>\n</now>", [BREST, NOW]),
    "cline, own closer inside": ("<note><text>a </text> b</text></note>", noted("a </text> b")),
    "cline, items": (
        "<note><text>a</text><tags>\n<item>1</item>\n</tags></note>",
        noted("a", tags=["1"]),
    ),
    "a list under a key": (
        f'{{"tool_calls": [{CALL}, {{"name": "now", "args": {{}}}}]}}',
        [BREST, NOW],
    ),
    "bare, name last": (f'{{"arguments": {ARGS}, "name": "tide"}}', [BREST]),
    "bare, after reasoning": (f"<think>Tides.</think>\n{CALL}", [BREST]),
    "fenced, alone": (f"```xml\n{HERMES}\n```", [BREST]),
    "fenced, twice": (f"```json\n{CALL}\n```\n\n```json\n{CALL}\n```\n", [BREST, BREST]),
    "after a closed fence": (f"Try:\n```sh\nls\n```\n{HERMES}", [BREST]),
    "after a quotation": (f'You said "Brest", the 5" one, and `x`. {HERMES}', [BREST]),
    "after a block quote": (f"> When is high tide?\n\n{HERMES}", [BREST]),
    "after a mention": (f"I will use a <tool_call> tag and `<function=f>`.\n{HERMES}", [BREST]),
    "after a broken value": (f'It was {{"a": [1, 2\n{HERMES}', [BREST]),
    "after an unfinished sentence": (f"Let me look{HERMES}", [BREST]),
    "before a new sentence": (f"Let me look: {HERMES} One moment.", [BREST]),
    "between sentences": (f"{HERMES}\nThen the time.\n<now/>", [BREST, NOW]),
    "after a plain observation": (f"Observation: it is late.\n{HERMES}", [BREST]),
    "before a made-up result": (f"{HERMES}\n<tool_response>4</tool_response>\n{QWEN}", [BREST]),
    "before a made-up observation": (
        f"Action: tide\nAction Input: {ARGS}\nObservation: 4\nAction: now\nAction Input: {{}}",
        [BREST],
    ),
    "no opening tag": (f"I will look.\n{CALL}\n</tool_call>", [BREST]),
    "a brace short": (f"<tool_call>{CALL[:-1]}\n</tool_call>", [BREST]),
    "qwen, CRLF": (QWEN.replace("\n", "\r\n"), [BREST]),
    "qwen, one line": (QWEN.replace("\n", ""), [BREST]),
    "qwen, no last break": (QWEN.replace("Brest\n", "Brest") + QWEN, [BREST, BREST]),
    "qwen, last value open": (QWEN.replace("</parameter>\n", "") + QWEN, [BREST, BREST]),
    "qwen, misspelt closer": (QWEN.replace("</parameter>", "</parameter1>"), [BREST]),
    "qwen, closer cut short": (QWEN.replace("</parameter>", "</parameter"), [BREST]),
    "qwen, closer named after the key": (QWEN.replace("</parameter>", "</port>"), [BREST]),
    "qwen, no > after the name": (QWEN.replace("tide>", "tide"), [BREST]),
    "qwen, quoted names": (QWEN.replace("=tide", '="tide"').replace("=port", '="port"'), [BREST]),
    "qwen, one value inline": (QWEN.replace("</f", "<parameter=days>2</parameter></f"), [TWO_DAYS]),
    "qwen, null": (qwen("note", {"text": None, "title": None}), noted("None", title=None)),
    "qwen, a call in a value": (qwen("note", {"text": QWEN}), noted(QWEN)),
    "qwen, calls in a value": (
        qwen("note", {"text": f"{QWEN}\n{QWEN}\n"}),
        noted(f"{QWEN}\n{QWEN}\n"),
    ),
    "qwen, code": (qwen("note", {"text": "a<b=c <function"}), noted("a<b=c <function")),
    "glm, value left open": (glm(*BREST).replace("</arg_value>", ""), [BREST]),
    "glm, first value left open": (glm(*TWO_DAYS).replace("</arg_value>", "", 1), [TWO_DAYS]),
    "glm, lines, value left open": (
        "<tool_call>tide\n<arg_key>port</arg_key>\n<arg_value>Brest\n</tool_call>",
        [BREST],
    ),
    "glm, a later key's tag": (glm(*TWO_DAYS).replace("<arg_key>days", "days"), [TWO_DAYS]),
    "glm, stray closer": (glm(*BREST).replace("tide", "tide</arg_value>"), [BREST]),
    "glm, a call in a value": (glm("note", {"text": glm(*BREST)}), noted(glm(*BREST))),
    "claude, a call in a value": (claude("note", {"text": claude(*BREST)}), noted(claude(*BREST))),
    "gemma, no first delimiter": (gemma(*TWO_DAYS).replace(Q, "", 1), [TWO_DAYS]),
    "gemma, no comma after a number": (gemma(*TWO_DAYS).replace(",", ""), [TWO_DAYS]),
    "gemma, no comma after a string": (
        f"<|tool_call>call:tide{{port:{Q}Brest{Q}days:2}}",
        [TWO_DAYS],
    ),
    "gemma, delimiters as quotes": (
        gemma("note", {"text": f"<a href={Q}http://x{Q}>, say({Q}hi{Q}, 2)"}),
        noted('<a href="http://x">, say("hi", 2)'),
    ),
    "gemma, no comma in a list": (
        gemma("note", {"text": "a", "tags": ["b", "c"]}).replace(",", "", 1),
        noted("a", tags=["b", "c"]),
    ),
    "gemma, a brace short": (gemma(*BREST).replace("}", ""), [BREST]),
    "glm, no opening tag": ("I will look.\n" + glm(*BREST).removeprefix("<tool_call>"), [BREST]),
    "llama, no > after the name": (f"<function=tide{ARGS}</function>", [BREST]),
    "llama, the name in its element": (f"<function>tide</function>{ARGS}", [BREST]),
    "claude, qwen's call in a value": (claude("note", {"text": QWEN}), noted(QWEN)),
    "after saying what failed": (f"I could not use the cache, so I'll ask:\n{HERMES}", [BREST]),
    "gemma, JSON": (f"<|tool_call>call:tide{ARGS}<tool_call|>", [BREST]),
    "python, quoted numbers": ('[tide(port="Brest", days="2")]', [TWO_DAYS]),
    "python, a comma in a string": (
        "[note(text='a, b=1', urgent=true)]",
        noted("a, b=1", urgent=True),
    ),
    "python, inner quotes": (
        "[note(text='print('a', end='') isn't')]",
        noted("print('a', end='') isn't"),
    ),
    "python, escapes": (
        r'[note(text="\x41\u00e9\ud83d\udc1d\\d", title=r"\n")]',
        noted("Aé🐝\\d", title="\\n"),
    ),
    "python, a path": (r'[note(text="C:\Users\new")]', noted(r"C:\Users\new")),
    "python, a tab": (r"[note(text='name\tvalue')]", noted("name\tvalue")),
    "python, nothing escaped": ("[note(text='a\n\\d\\t')]", noted("a\n\\d\\t")),
    "python, by position": ("[tide('Brest', 2)]", [TWO_DAYS]),
}
NO_CALLS = {
    "reasoning": f"<think>{HERMES}</think>No need.",
    "open reasoning": f"<think>{HERMES}",
    "lone tag": f"{HERMES}</think>No need.",
    "an empty list": "[TOOL_CALLS]\n[]",
}
# These are no calls either, and all of each is text.
SHOWN = {
    "mention": "Write `<tool_call>` and then the call.",
    "mention, at the end": "Never write <function=now>",
    "mentions in a row": "It takes <tool_call> <function=tide> tags, in that order.",
    "mention, at a line's start": "<tool_call> is the tag that Hermes uses.",
    "mention of an open value": "Start with `<function=note><parameter=text>` and go on.",
    "parameters in a quotation": 'It reads: "\n<parameter=port>\nBrest" and no more.',
    "a person": '{"name": "Ann", "age": 3}',
    "a name alone": '{"name": "tide"}',
    "a definition": '{"name": "now", "description": "The time", "parameters": {}}',
    "lists in a sentence": 'Pick from ["x", "y"] or [1], not {"a": 1}.\n```json\n[2]\n```\n',
    "code": f"```python\ncall = {CALL}\n```",
    "code that calls": 'So:\n```python\nimport sea\ntide(port="Brest")\n```',
    "code with a variable": "So:\n```python\ntide(port=home)\n```",
    "a function in a sentence": "now() gives the time.",
    "an action alone": "Action: none needed.\nFinal Answer: 4",
    "a final action": '{"action": "Final Answer", "action_input": "4"}',
    "bare, in a sentence": f"Calling {CALL} now.",
    "bare, ending a sentence": f"I won't run {CALL}",
    "bare, before prose": f"{CALL}\nThat is what I would send.",
    "fenced, before prose": f"```\n{QWEN}\n```\nShall I?",
    "inline code": f"Send `<tool_call>{CALL}</tool_call>`",
    "inline code over lines": f"Send `{QWEN}`",
    "curly quotes": f"It says “<tool_call>{CALL}</tool_call>”",
    "single quotes": f"It says '<tool_call>{CALL}</tool_call>'",
    "a long quotation": f'The note reads: "Hello,\n\n{HERMES}\n\nBye" and no more.',
    "block quote": "It reads\n> " + QWEN.replace("\n", "\n> "),
    "an element around it": f"<example>\n{HERMES}\n</example>",
    "a list of earlier calls": "So far:\n1. <function=now>{}</function>\nThat is all.",
    "a tool's response": f"<tool_response>\n{HERMES}\n</tool_response>\nOdd.",
    "a full stop after it": "The syntax is <function=now>{}</function>.",
    "a sentence in Chinese": "不要写<function=now>{}</function>这样的调用",
    "other XML": '<function name="area">\n<doc>Of a circle</doc>\n</function>',
    "a Python session": ">>>x\n3",
}
INVALID = {
    "unknown": ('<tool_call>{"name": "moon", "arguments": {}}', "moon", "unknown_tool"),
    "unknown, bare": ('{"action": "moon", "params": {}}', "moon", "unknown_tool"),
    "unknown, python": ("[moon(full=True)]", "moon", "unknown_tool"),
    "unknown, qwen": (qwen("moon", {"full": True}), "moon", "unknown_tool"),
    "number for a string": ('<function=tide>{"port": 29}', "tide", "type"),
    "missing argument": ("<function=tide>{}", "tide", "required"),
    "no name": (f"<tool_call>{ARGS}</tool_call>", "", "required"),
    "words for a call": ("<tool_call>\nplease look it up\n</tool_call>", "please", "unknown_tool"),
    "stray argument": (CALL[:-1] + ', "days": 2}', "tide", "syntax"),
    "fragment": (f'<function=tide>{ARGS}, "days": 2}}', "tide", "syntax"),
    "two values": (f'<function=tide>{ARGS}\n{{"port": "Cork"}}', "tide", "ambiguous"),
    "cut off": (f"<tool_call>{CALL[:-1]}", "tide", "truncated"),
    "cut off, bare": ('{"name": "tide", "argu', "tide", "truncated"),
    "cut off in the name": ('<tool_call>{"name": "ti', "ti", "truncated"),
    "cut off after the name": ("[TOOL_CALLS]now", "now", "truncated"),
    "cut off after a value": (QWEN.split("</function>")[0], "tide", "truncated"),
    "react, plain": ("Action: tide\nAction Input: Brest", "tide", "syntax"),
    "bare, after prose": (f"I will look.\n{CALL}", "tide", "unclear_call"),
    "python, after prose": (f"I will look.\n{pythonic(*BREST)}\n", "tide", "unclear_call"),
    "fenced, after prose": (f"I will look.\n```xml\n{QWEN}\n```", "tide", "unclear_call"),
    "in a fence left open": (f"```python\nx = 1\n{HERMES}", "tide", "unclear_call"),
    "in a quotation left open": (f'It reads: "Hello,\n{HERMES}', "tide", "unclear_call"),
    "declined": (f"I won't run {HERMES}", "tide", "unclear_call"),
    "an example": (f"A call looks like this:\n{HERMES}\nI sent none.", "tide", "unclear_call"),
    "in a sentence": (f"If I were to send\n{HERMES}\nthen it would run.", "tide", "unclear_call"),
    "the subject of a sentence": (f"{HERMES} is how it is done.", "tide", "unclear_call"),
    "a call in a broken one": (
        f'<tool_call>{{"name": "note", "arguments": {{"text": ??? {HERMES}}}}}</tool_call>',
        "note",
        "syntax",
    ),
    "a value that ends the call early": (
        qwen("note", {"text": "a\n</parameter>\n</function>\n</tool_call>\nb"}),
        "note",
        "syntax",
    ),
    "a doubled closer": (
        QWEN.replace("</parameter>", "</parameter>\n</parameter>"),
        "tide",
        "syntax",
    ),
    "an open value before another's tag": (
        QWEN.replace("</parameter>", "<parameter=moon>\n1\n</parameter>"),
        "tide",
        "syntax",
    ),
    "a value with no tag": (
        qwen(*TWO_DAYS).replace("<parameter=days>", ""),
        "tide",
        "syntax",
    ),
    "a misspelt value tag": (glm(*BREST).replace("<arg_value>", "<argvalue>"), "tide", "syntax"),
    "parameters with no call": (QWEN.split("tide>\n")[1], "", "syntax"),
    "a call after an unclear end": (
        claude("note", {"text": 'a</parameter></parameter></invoke>\n<invoke name="now">'}),
        "note",
        "syntax",
    ),
    "layout in doubt": (
        "<function=note>\n<parameter=text>\na\nb</parameter><parameter=title>c</parameter></function>",
        "note",
        "syntax",
    ),
    "gemma, bare word": (
        f"<|tool_call>call:note{{text:a,title:{Q}b{Q}}}<tool_call|>",
        "note",
        "syntax",
    ),
    "python, a path or a line break": (r"[note(text='C:\new')]", "note", "syntax"),
    "python, a path or a tab": (r"[note(text='logs\today.txt')]", "note", "syntax"),
    "python, a sum": ("[note(text='a ' + 'b')]", "note", "syntax"),
    "python, joined strings": ("[note(text='a' 'b')]", "note", "syntax"),
    "python, arithmetic": ("[tide(port='a', days=1+1)]", "tide", "syntax"),
    "python, a method": ("[note(text=', '.join('ab'))]", "note", "syntax"),
    "python, escaped in part": ("[note(text='a\\n\nb')]", "note", "syntax"),
    "python, unpaired quotes": ("[note(text='5' a', title='6' b')]", "note", "syntax"),
    "python, repeated key": ("[tide(port='a', port='b')]", "tide", "duplicate_key"),
}
TEXTS = [text for text, *_ in [*VALID.values(), *INVALID.values()]]
TEXTS += [*NO_CALLS.values(), *SHOWN.values()]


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


def all_but_ids(chunks, **options):
    """What `run` gives, with one id in place of those that are made up anew for each stream."""
    events, _, result, turn = run(chunks, **options)
    return without_made_up_ids(([e.__reduce__() for e in events], result.to_dict(), turn))


def chat_text(chunks, **options):
    return "".join(e.text for e in run(chunks, **options)[0] if isinstance(e, sp.Text))


def made(calls):
    return [(call.name, call.parsed) for call in calls if call.valid]


@pytest.mark.parametrize("row", named(VALID))
def test_valid_calls(row):
    text, expected = row
    events, calls, _, _ = run([text])
    assert made(calls) == expected == made(sp.parse_calls(text, BOX))
    assert [e for e in events if isinstance(e, sp.ToolCall) and e.valid] == calls
    assert len({call.id for call in calls}) == len(calls)


@pytest.mark.parametrize("text", named(NO_CALLS | SHOWN))
def test_what_is_no_call(text):
    events, calls, _, _ = run([text], written_calls="any")
    assert calls == []
    assert not any(event.valid for event in events if isinstance(event, sp.ToolCall))


@pytest.mark.parametrize("text", named(SHOWN))
def test_what_is_only_shown_reaches_the_chat_window(text):
    assert chat_text([text]) == text


@pytest.mark.parametrize("row", named(INVALID))
def test_invalid_calls(row):
    text, name, code = row
    [call] = sp.parse_calls(text, BOX)
    assert (call.name, call.errors[0].code) == (name, code)
    assert not BOX.run(call).ok
    assert not sp.stream(text, tools=BOX).result()


@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_chunking_never_matters(text):
    watch = ["port", "text", "tags.*"]
    whole = all_but_ids([text], watch=watch)
    assert all_but_ids(list(text), watch=watch) == whole
    assert all_but_ids([bytes([byte]) for byte in text.encode()]) == all_but_ids([text])


@given(st.lists(st.sampled_from([*TEXTS, "\n", " and ", "}", "`", '"']), max_size=4), st.data())
def test_chunking_never_matters_in_any_mixture(parts, data):
    text = "".join(parts)
    text = text[: data.draw(st.integers(0, len(text))) + 40]
    cuts = [0, *sorted(data.draw(st.lists(st.integers(0, len(text))))), len(text)]
    assert all_but_ids([text[a:b] for a, b in pairwise(cuts)]) == all_but_ids([text])


@pytest.mark.parametrize(
    ("reason", "valid"),
    [("stop", True), ("stop_sequence", False), ("length", False), (None, False)],
)
@pytest.mark.parametrize("text", [f"<tool_call>{CALL[:-1]}", QWEN.split("</function>")[0]])
def test_closers_are_supplied_only_after_a_normal_finish(text, reason, valid):
    assert sp.parse_calls(text, BOX, reason)[0].valid is valid


@pytest.mark.parametrize("reason", ["refusal", "content_filter", "error"])
def test_no_call_of_a_failed_reply_is_valid(reason):
    assert [call.valid for call in sp.parse_calls(HERMES * 2, BOX, reason)] == [False, False]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"<think>Tides.\n{QWEN}", [BREST]),
        (f"<think>Not {HERMES}. First the time:\n<now/>\n</think>\n", [NOW]),
        (f"Tides.\n{QWEN}\n</think>", [BREST]),
        (f"<think>{QWEN}\nOr not.</think>", []),
        (f"<think>{QWEN}</think>High tide is at four.", []),
        (f"<think>Tides.\n{CALL}</think>", []),
    ],
)
def test_a_marked_call_that_ends_a_reply_of_reasoning_counts(text, expected):
    assert made(sp.parse_calls(text, BOX, "stop")) == expected
    assert sp.parse_calls(text, BOX, "length") == []


@pytest.mark.parametrize(
    ("mode", "expected"), [("clear", [1, 0, 0]), ("any", [1, 1, 0]), ("none", [0, 0, 0])]
)
def test_written_calls_option(mode, expected):
    texts = [HERMES, INVALID["bare, after prose"][0], INVALID["in a quotation left open"][0]]
    assert [len(made(sp.parse_calls(text, BOX, written_calls=mode))) for text in texts] == expected


def test_a_parameter_after_the_end_of_its_call_stops_the_call():
    calls = sp.parse_calls(f"{QWEN}\n<parameter=days>\n2\n</parameter>\n</function>", BOX)
    assert [call.errors[0].code for call in calls] == ["syntax", "syntax"]


def test_with_no_written_calls_markup_is_text():
    assert chat_text([f"So. {HERMES}"], written_calls="none") == f"So. {HERMES}"


def test_messages_say_what_is_wrong():
    [unknown] = sp.parse_calls(INVALID["unknown"][0], BOX)
    assert unknown.errors == ['Unknown tool "moon". The tools are: tide, now, note']
    [unclear] = sp.parse_calls(INVALID["bare, after prose"][0], BOX)
    assert "send the call alone" in BOX.run(unclear).content


def test_repairs_are_logged():
    [call] = sp.parse_calls('<function=tide>{"port": "B", "days": "2",}}</function>', BOX)
    codes = [repair.code for repair in call.repairs]
    assert codes == ["trailing_comma", "surplus_bracket", "string_to_number"]


@pytest.mark.parametrize("slip", ["qwen, misspelt closer", "glm, value left open", "gemma, JSON"])
def test_a_slip_is_a_repair(slip):
    [call] = sp.parse_calls(VALID[slip][0], BOX)
    assert [repair.code for repair in call.repairs] == ["call_markup"]
    assert made(sp.parse_calls(VALID[slip][0], BOX, repair=False)) == []


@pytest.mark.parametrize(
    "broken",
    [
        INVALID["a call in a broken one"][0],
        INVALID["gemma, bare word"][0],
        '[TOOL_CALLS]tide[ARGS]{"port": ?}',
    ],
)
def test_calls_go_on_after_one_that_cannot_be_read(broken):
    calls = sp.parse_calls(broken + VALID["mistral, no mark"][0], BOX)
    assert [call.valid for call in calls] == [False, True]


@pytest.mark.parametrize("write", [qwen, gemma, pythonic, claude])
def test_the_size_limit_holds(write):
    text = write("note", {"text": "x" * 200})
    for chunks in ([text], list(text)):
        [call] = run(chunks, limits=sp.Limits(size=100))[1]
        assert call.errors[0].code == "limit"


def test_ids_are_the_models_own_where_they_can_be_unique():
    text = VALID["kimi"][0] + VALID["mistral, id"][0] + VALID["cohere"][0]
    *own, last = [call.id for call in sp.parse_calls(text, BOX)]
    assert own == ["functions.tide:0", "functions.now:1", "a1b2c3d4e"] and is_made_up(last)


def test_ids_differ_between_turns():
    assert len({call.id for _ in range(3) for call in run([HERMES * 2])[1]}) == 6


def test_an_alias_is_read_back_and_kept_for_the_turn():
    box = sp.Toolbox([sp.define_function("sea.tide", "", {"port": {"type": "string"}})])
    stream = sp.stream(qwen("sea_tide", {"port": "7"}), tools=box)
    assert made(pickle.loads(pickle.dumps(stream.calls()))) == [("sea.tide", {"port": "7"})]
    assert stream.turn()[0]["tool_calls"][0]["function"]["name"] == "sea_tide"


@pytest.mark.parametrize(
    "name", [name for name in VALID if not name.startswith(("after a", "before a made-up"))]
)
def test_no_markup_reaches_the_chat_window(name):
    assert not re.search(r"[<\[{`]|to=|Action", chat_text([VALID[name][0]]))


def test_chat_text_is_not_held_back():
    def source():
        yield 'Pick ["x", '
        yield '"y"]:\n```json\n{"city": "Br'
        raise AssertionError("read too far")

    text = ""
    for event in sp.stream(source(), tools=BOX):
        text += event.text if isinstance(event, sp.Text) else ""
        if text.endswith("Br"):
            break
    assert text == 'Pick ["x", "y"]:\n```json\n{"city": "Br'


def test_an_echo_of_a_native_call_is_never_raised():
    chunks = as_chunks([HERMES, "\nDone."], "tool_calls")
    native = {"index": 0, "id": "c1", "function": {"name": "tide", "arguments": ARGS}}
    chunks.insert(2, {"choices": [{"delta": {"tool_calls": [native]}}]})
    events, calls, _, turn = run(chunks)
    assert [e.id for e in events if isinstance(e, sp.ToolCall)] == ["c1"] == [c.id for c in calls]
    assert len(turn[0]["tool_calls"]) == 1


def test_in_plain_text_a_call_is_raised_when_the_next_begins():
    chunks = iter([QWEN, "\n" + QWEN[:50], "unread"])
    assert next(e for e in sp.stream(chunks, tools=BOX) if type(e) is sp.ToolCall).valid
    assert next(chunks) == "unread"


def test_an_answer_beside_a_call_keeps_its_items():
    schema = {"name": {"type": "string", "required": True}}
    stream = sp.stream(f'{{"name": "Ann"}}\n{HERMES}', schema, ["name", "port"], BOX)
    items = [(e.value, e.call_id) for e in stream if isinstance(e, sp.Item)]
    assert items == [("Ann", None), ("Brest", stream.calls()[0].id)]
    assert stream.result().value == {"name": "Ann"}


def test_json_in_a_raw_value_is_not_the_answer():
    stream = sp.stream(qwen("note", {"text": json.dumps({"a": 1})}), {"type": "object"}, tools=BOX)
    assert stream.result().errors[0].code == "no_json"


def test_the_deltas_of_what_was_only_shown_are_taken_back():
    events = run([f"{CALL}\nis how it looks."], watch="port")[0]
    assert [type(e) for e in events] == [sp.Delta, sp.Item, sp.Restart, sp.Text]
    assert events[2].call_id == events[0].call_id is not None


def test_an_unknown_name_is_the_answer_where_one_is_expected():
    stream = sp.stream('{"name": "ls", "arguments": ["-l"]}', {"type": "object"}, tools=BOX)
    assert (stream.calls(), stream.result().valid) == ([], True)
