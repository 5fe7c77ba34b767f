"""An agent loop: run the model's calls and send back the results, until it answers.

It needs no key. To use a real model, replace `ask`:

    def ask(messages):
        request = {"messages": messages, "tools": box.definitions("openai"), "stream": True}
        return client.chat.completions.create(model=..., **request)
"""

from dataclasses import dataclass
from typing import Literal

import streamparse as sp


@sp.tool
def get_weather(city: str, units: Literal["celsius", "fahrenheit"] = "celsius") -> dict:
    """Get the current weather.

    Args:
        city: The city's name in English.
    """
    return {"temperature": {"Bangkok": 33, "Oslo": 4}[city], "units": units}


@dataclass
class Answer:
    warmer: str


REPLIES = iter(
    [
        '<tool_call>{"name": "get_weather", "arguments": {"city": "Bangkok"}}</tool_call>'
        '<tool_call>{"name": "get_weather", "arguments": {"town": "Oslo"}}</tool_call>',
        '<tool_call>{"name": "get_weather", "arguments": {"city": "Oslo"}}</tool_call>',
        '{"warmer": "Bangkok"}',
    ]
)


def ask(messages):
    return iter(next(REPLIES))


box = sp.Toolbox([get_weather])
messages = [{"role": "user", "content": "Which is warmer, Bangkok or Oslo?"}]
for _ in range(5):
    with sp.stream(ask(messages), Answer, tools=box) as reply:
        calls = reply.calls()
    if not calls:
        print(reply.result().value)
        break
    outcomes = box.run_all(calls)
    for outcome in outcomes:
        print(outcome.call.parsed, "->", outcome.content)
    messages += reply.turn() + sp.tool_messages(outcomes, "openai")
