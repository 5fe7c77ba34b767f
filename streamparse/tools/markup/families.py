"""The markers with which open models write a call: one row for each family.

A row says what each marker does, not what follows it. The text that follows tells the grammar,
so families may share markers, and a model may mix them.

An element, such as `<invoke>`, stands for its closing tag too, and takes any letter case, prefix,
suffix or attribute. A token, such as `<|call|>` or `[ARGS]`, stands only for itself.
"""

from __future__ import annotations

from typing import NamedTuple


class Family(NamedTuple):
    """Markers by their role, with spaces between them. `tags` numbers the roles in this order."""

    opens: str = ""  # a call, or several
    names: str = ""  # one call, with the tool's name in the tag
    joins: str = ""  # the parts of a call's header
    ids: str = ""  # the next word is the call's id
    labels: str = ""  # the next word is neither a name nor text
    ends: str = ""
    parameters: str = ""  # a raw value, with its key in the tag
    keys: str = ""
    types: str = ""
    values: str = ""
    quotes: str = ""  # the two ends of a raw string
    responds: str = ""  # what follows is the tool's, not the model's
    frames: str = ""  # of messages, and no part of their text


FAMILIES = {
    "Hermes, Qwen, Granite 4": Family(
        opens="<tool_call>", responds="<tool_response>", frames="<|im_end|> <|end_of_text|>"
    ),
    "Qwen3-Coder, Nemotron 3, Seed-OSS, MiMo": Family(
        names="<function>", parameters="<parameter>", frames="<seed:eos>"
    ),
    "ZAYA, IQuest, LongCat, dots": Family(
        opens="<zyphra_tool_call> <iquest_tool_call> <longcat_tool_call> <dots_function_call>"
    ),
    "Claude, MiniMax, ERNIE, DeepSeek V3.2 and V4": Family(
        opens="<function_calls> <tool_calls>", names="<invoke>", responds="<function_results>"
    ),
    "MiniCPM5": Family(parameters="<param>"),
    "Kimi K3": Family(
        opens="<|open|>tools",
        names="<|open|>call",
        joins="<|open|>json",
        parameters="<|open|>argument",
        frames="<|open|>response <|open|>message <|end_of_msg|>",
    ),
    "GLM, Laguna, Ling, Hunyuan, K2 Horizon": Family(
        joins="<tool_sep>",
        keys="<arg_key>",
        types="<arg_type>",
        values="<arg_value>",
        responds="<|observation|>",
        frames="<|role_end|>",
    ),
    "Xing": Family(keys="<param_key>", values="<param_value>"),
    "Gemma 4": Family(
        opens="<|tool_call>", ends="<tool_call|>", quotes='<|"|>', responds="<|tool_response>"
    ),
    "FunctionGemma": Family(
        opens="<start_function_call>",
        ends="<end_function_call>",
        quotes="<escape>",
        responds="<start_function_response>",
    ),
    "Llama": Family(
        opens="<|python_tag|> <|python_start|>",
        ends="<|python_end|> <|eom_id|> <|eot_id|> <|eom|> <|eot|>",
    ),
    "LFM2": Family(
        opens="<|tool_call_start|>", ends="<|tool_call_end|>", responds="<|tool_response_start|>"
    ),
    "Mistral": Family(
        opens="[TOOL_CALLS]", joins="[ARGS]", ids="[CALL_ID]", responds="[TOOL_RESULTS]"
    ),
    "DeepSeek V3, Step 3": Family(
        opens="<|tool_calls_begin|> <|tool_call_begin|>",
        joins="<|tool_sep|>",
        ends="<|tool_calls_end|>",
        responds="<|tool_outputs_begin|> <|tool_output_begin|>",
        frames="<|end_of_sentence|>",
    ),
    "Kimi K2": Family(
        opens="<|tool_calls_section_begin|>",
        joins="<|tool_call_argument_begin|>",
        ends="<|tool_calls_section_end|>",
    ),
    "Harmony, Beam, Muse": Family(
        joins="<|message|>",
        labels="<|start|> <|channel|> <|constrain|>",
        ends="<|call|> <|end|>",
        frames="<|return|>",
    ),
    "Cohere": Family(
        opens="<|START_ACTION|>",
        ends="<|END_ACTION|>",
        responds="<|START_TOOL_RESULT|>",
        frames="<|START_RESPONSE|> <|END_RESPONSE|> <|START_TEXT|> <|END_TEXT|> "
        "<|END_OF_TURN_TOKEN|>",
    ),
    "GigaChat 3": Family(opens="<|function_call|>", ends="<|message_sep|>", joins="<|role_sep|>"),
    "Granite 3, Nemotron Nano": Family(opens="<|tool_call|> <TOOLCALL>"),
    "InternLM": Family(opens="<|action_start|>", joins="<|plugin|>", ends="<|action_end|>"),
    "Ergo": Family(opens="<ctrl3>", ends="<ctrl4>"),
    "Inkling": Family(
        opens="<|content_invoke_tool_json|>",
        ends="<|end_message|>",
        frames="<|message_model|> <|content_text|> <|content_model_end_sampling|>",
    ),
    "Apertus": Family(opens="<|tools_prefix|>", ends="<|tools_suffix|>"),
    "Solar Open": Family(
        opens="<|tool_calls|>",
        ids="<|tool_call:begin|>",
        joins="<|tool_call:name|> <|tool_call:args|>",
        labels="<|begin|>",
        ends="<|tool_call:end|> <|calls|>",
        frames="<|content|>",
    ),
    "PLaMo 3": Family(
        opens="<|plamo:begin_tool_requests:plamo|> <|plamo:begin_tool_request:plamo|> "
        "<|plamo:begin_tool_name:plamo|>",
        joins="<|plamo:end_tool_name:plamo|> <|plamo:begin_tool_arguments:plamo|> <|plamo:msg|>",
        labels="<|plamo:constrain|>",
        ends="<|plamo:end_tool_arguments:plamo|> <|plamo:end_tool_request:plamo|> "
        "<|plamo:end_tool_requests:plamo|>",
    ),
    "Ends of a turn": Family(frames="<|endoftext|> <end_of_turn> <turn|> <end_of_sentence>"),
    "Prompted XML": Family(
        opens="<function_call> <tool_use> <tool_code>",
        joins="<name> <tool_name> <arguments> <parameters> <args>",
        responds="<tool_result> <tool_output> <function_result> <function_response>",
    ),
}

# One line break at each end of a raw value is layout after `<parameter=k>`, and data after any
# other tag. These prefixes of a call's tags say otherwise.
BREAKS_ARE_LAYOUT = {"rfl": True, "seed": False}
# MiniMax M3 writes this before each tag.
TAG_ESCAPE = "]<]minimax[>["
# A regular expression for the tokens that end the model's turn, or begin another's.
TURN_TOKENS = (
    r"(?i)<[|｜]?(?:im_end|eot(?:_id)?|end[_▁]?of[_▁]?(?:text|turn|sentence)(?:_token)?|seed:eos|/s)"
    r"[|｜]?>|<turn\|>|<[|｜](?:return|user|user_token)[|｜]>|\[/?INST\]|\[e~\["
    r"|<[^<>\s]{1,24}[|n]>(?:user|tool|ipython)\b"
)
