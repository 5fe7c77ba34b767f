"""Writes a call as each family's chat template does."""

import json
import re
from pprint import pformat

from streamparse.providers.call_ids import is_made_up

ESCAPE = "]<]minimax[>["
DSML = "｜DSML｜"


def as_json(value):
    return json.dumps(value, ensure_ascii=False)


def raw(value, spell=as_json):
    return value if isinstance(value, str) else spell(value)


def qwen(name, arguments):
    def spell(value):
        return as_json(value) if isinstance(value, dict | list) else str(value)

    members = [f"<parameter={k}>\n{raw(v, spell)}\n</parameter>\n" for k, v in arguments.items()]
    return f"<tool_call>\n<function={name}>\n{''.join(members)}</function>\n</tool_call>"


def seed(name, arguments):
    members = [f"<parameter={k}>{raw(v, repr)}</parameter>\n" for k, v in arguments.items()]
    return f"<seed:tool_call>\n<function={name}>\n{''.join(members)}</function>\n</seed:tool_call>"


def claude(name, arguments):
    members = [f'<parameter name="{k}">{raw(v)}</parameter>\n' for k, v in arguments.items()]
    return (
        f'<function_calls>\n<invoke name="{name}">\n{"".join(members)}</invoke>\n</function_calls>'
    )


def deepseek(name, arguments):
    members = [
        f'<{DSML}parameter name="{k}" string="{as_json(isinstance(v, str))}">{raw(v)}'
        f"</{DSML}parameter>\n"
        for k, v in arguments.items()
    ]
    call = f'<{DSML}invoke name="{name}">\n{"".join(members)}</{DSML}invoke>'
    return f"<{DSML}tool_calls>\n{call}\n</{DSML}tool_calls>"


def minicpm(name, arguments):
    def spell(value):
        is_special = isinstance(value, str) and any(char in value for char in "<&\n")
        return f"<![CDATA[{value}]]>" if is_special else raw(value, repr)

    members = [f'<param name="{k}">{spell(v)}</param>' for k, v in arguments.items()]
    return f'<function name="{name}">{"".join(members)}</function>'


def kimi_k3(name, arguments):
    kinds = {str: "string", bool: "boolean", dict: "object", list: "array", type(None): "null"}
    members = [
        f'<|open|>argument key="{k}" type="{kinds.get(type(v), "number")}"<|sep|>{raw(v)}'
        "<|close|>argument<|sep|>"
        for k, v in arguments.items()
    ]
    call = f'<|open|>call tool="{name}" index="1"<|sep|>{"".join(members)}<|close|>call<|sep|>'
    return f"<|open|>tools<|sep|>{call}<|close|>tools<|sep|>"


def glm(name, arguments):
    members = [
        f"<arg_key>{k}</arg_key><arg_value>{raw(v)}</arg_value>" for k, v in arguments.items()
    ]
    return f"<tool_call>{name}{''.join(members)}</tool_call>"


def minimax_m3(name, arguments):
    def content(value):
        if isinstance(value, dict | list):
            pairs = value.items() if isinstance(value, dict) else [("item", v) for v in value]
            return "".join(f"{ESCAPE}<{k}>{content(v)}{ESCAPE}</{k}>" for k, v in pairs)
        return "" if value is None else raw(value)

    call = f'{ESCAPE}<invoke name="{name}">{content(arguments)}{ESCAPE}</invoke>'
    return f"{ESCAPE}<tool_call>\n{call}\n{ESCAPE}</tool_call>"


def cline(name, arguments):
    members = [f"<{k}>\n{raw(v)}\n</{k}>\n" for k, v in arguments.items()]
    return f"<{name}>\n{''.join(members)}</{name}>"


def gemma(name, arguments):
    def spell(value):
        if isinstance(value, dict):
            return "{" + ",".join(f"{k}:{spell(v)}" for k, v in sorted(value.items())) + "}"
        if isinstance(value, list):
            return "[" + ",".join(map(spell, value)) + "]"
        return f'<|"|>{value}<|"|>' if isinstance(value, str) else as_json(value)

    return f"<|tool_call>call:{name}{spell(arguments)}<tool_call|>"


def pythonic(name, arguments):
    return f"[{name}({', '.join(f'{k}={v!r}' for k, v in arguments.items())})]"


def olmo(name, arguments):
    members = ", ".join(f"{k}={json.dumps(v)}" for k, v in arguments.items())
    return f"<function_calls>{name}({members})</function_calls>"


def hermes(name, arguments):
    return f"<tool_call>\n{as_json({'name': name, 'arguments': arguments})}\n</tool_call>"


def mistral(name, arguments):
    return f"[TOOL_CALLS]{name}[ARGS]{as_json(arguments)}"


def llama(name, arguments):
    return as_json({"name": name, "parameters": arguments})


WRITERS = [qwen, seed, claude, deepseek, minicpm, kimi_k3, glm, minimax_m3, cline, gemma]
WRITERS += [pythonic, olmo, hermes, mistral, llama]


def as_chunks(pieces, finish_reason):
    """Text as a server streams it when it has no parser for the model's calls."""
    chunks = [{"choices": [{"delta": {"content": piece}}]} for piece in pieces]
    return [*chunks, {"choices": [{"delta": {}, "finish_reason": finish_reason}]}]


def without_made_up_ids(value):
    """It as text, with one word for all the ids that are made up anew for each stream."""
    return re.sub(
        r"'(\w{9})'", lambda found: "id" if is_made_up(found[1]) else found[0], pformat(value)
    )
