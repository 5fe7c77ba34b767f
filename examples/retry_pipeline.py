"""Ask for an invoice, tell the model what was wrong, and ask again. It needs no key.

To use a real model, replace `ask`:

    def ask(messages):
        shape = sp.response_format(Invoice, "openai")
        return client.chat.completions.create(model=..., messages=messages, stream=True, **shape)
"""

from dataclasses import dataclass
from datetime import date

import streamparse as sp


@dataclass
class Invoice:
    due: date
    vendor: str
    total: float


REPLIES = iter(
    [
        '{"due": "03/04/2025", "vendor": "Acme", "total": 120.5}',
        '{"due": "2025-04-03", "vendor": "Acme", "tot',
        "```json\n{'due': '2025-04-03', 'vendor': 'Acme', 'total': '120.50',}\n```",
    ]
)


def ask(messages):
    """A scripted model that streams a wrong date, then a cut-off reply, then one that will do."""
    print(f"\n\nuser: {messages[-1]['content']}\nmodel: ", end="")
    for character in next(REPLIES):
        print(character, end="")
        yield character


messages = [
    {"role": "system", "content": sp.instructions(Invoice)},
    {"role": "user", "content": "Acme bills 120.50, due on 3 April 2025."},
]
print(f"system: {messages[0]['content']}", end="")
done = sp.extract(ask, messages, Invoice, attempts=3, fallback=None, stop_early=True)
print(f"\n\nAfter {len(done.attempts)} attempts: {done.value}")
