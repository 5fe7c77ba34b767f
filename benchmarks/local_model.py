"""How often a small local model's reply is valid: with `instructions`, and with a pasted schema.

    pip install torch transformers
    python benchmarks/local_model.py [--temperature 0.7] [--show]

Every prompt goes through `aextract`, and the requests of each round are generated as one batch.
The wording of both system prompts was chosen on other schemas and texts than these.
"""

import argparse
import asyncio
import json

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

import streamparse as sp

MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
ATTEMPTS = 3
MOST_TOKENS = 160


def record(optional=(), **fields):
    required = [name for name in fields if name not in optional]
    return {"type": "object", "properties": fields, "required": required}


def array(items):
    return {"type": "array", "items": items}


def one_of(*words):
    return {"type": "string", "enum": list(words)}


TEXT, INTEGER, NUMBER = {"type": "string"}, {"type": "integer"}, {"type": "number"}
BOOLEAN, DATE = {"type": "boolean"}, {"type": "string", "format": "date"}

# A request, its schema, and texts with the (model-labelled) facts that a right answer holds.
TASKS = [
    (
        "Extract the person.",
        record(name=TEXT, age={**INTEGER, "minimum": 0}, city=TEXT),
        {
            "Maria, 34, lives in Lisbon.": ["Maria", 34, "Lisbon"],
            "Kenji moved to Osaka last year and has just turned 52.": ["Kenji", 52, "Osaka"],
            "Our youngest member is Amara from Lagos, aged nineteen.": ["Amara", 19, "Lagos"],
            "At 71, Piotr is the oldest baker in Gdansk.": ["Piotr", 71, "Gdansk"],
        },
    ),
    (
        "Rate this review.",
        record(
            sentiment=one_of("positive", "negative", "neutral"),
            confidence={**NUMBER, "minimum": 0, "maximum": 1},
        ),
        {
            "The soup was cold and the waiter was rude.": ["negative"],
            "Best headphones I have ever owned!": ["positive"],
            "It broke after two days. Never again.": ["negative"],
            "A lovely stay, and we will be back.": ["positive"],
        },
    ),
    (
        "Extract the invoice.",
        record(vendor=TEXT, total=NUMBER, due=DATE),
        {
            "Acme bills 120.50, due on 3 April 2025.": ["Acme", 120.5, "2025-04-03"],
            "Pay Northwind 89 by July 15, 2026.": ["Northwind", 89, "2026-07-15"],
            "Invoice from Globex. Total: 1450. Due: 2025-11-30.": ["Globex", 1450, "2025-11-30"],
            "By 1 February 2024 we owe Initech 42.75.": ["Initech", 42.75, "2024-02-01"],
        },
    ),
    (
        "Extract the order.",
        record(customer=TEXT, items=array(record(product=TEXT, quantity=INTEGER))),
        {
            "Sam wants 2 lamps and 4 chairs.": ["Sam", "lamp", 2, "chair", 4],
            "Send Ines three notebooks.": ["Ines", "notebook", 3],
            "Order for Omar: 6 mugs, 1 kettle.": ["Omar", "mug", 6, "kettle", 1],
            "Lee ordered 12 pens and 5 folders.": ["Lee", "pen", 12, "folder", 5],
        },
    ),
    (
        "List the countries.",
        array(TEXT),
        {
            "She toured Spain, France and Italy.": ["Spain", "France", "Italy"],
            "Trade between Japan and Brazil is growing.": ["Japan", "Brazil"],
            "The river runs from Sudan into Egypt.": ["Sudan", "Egypt"],
            "Canada beat Norway and then Chile.": ["Canada", "Norway", "Chile"],
        },
    ),
    (
        "File this support ticket.",
        record(
            category=one_of("billing", "bug", "feature"),
            summary={**TEXT, "description": "One short sentence"},
            urgent=BOOLEAN,
        ),
        {
            "I was charged twice this month.": ["billing"],
            "The app crashes whenever I log in. Help, now!": ["bug"],
            "It would be nice to have a dark mode one day.": ["feature"],
            "My receipt shows the wrong tax.": ["billing"],
        },
    ),
    (
        "Extract the weather.",
        record(city=TEXT, temperature=record(degrees=NUMBER, unit=one_of("celsius", "fahrenheit"))),
        {
            "It is 31 degrees Celsius in Bangkok.": ["Bangkok", 31, "celsius"],
            "Chicago is at 45 F this morning.": ["Chicago", 45, "fahrenheit"],
            "Helsinki woke up to -8 C.": ["Helsinki", -8, "celsius"],
            "Expect 99 Fahrenheit in Phoenix.": ["Phoenix", 99, "fahrenheit"],
        },
    ),
    (
        "Extract the contact.",
        record(name=TEXT, email={**TEXT, "format": "email"}, phone=TEXT, optional=["phone"]),
        {
            "Write to Ada at ada@example.com.": ["Ada", "ada@example.com"],
            "Bo: bo@example.org, 555-0100.": ["Bo", "bo@example.org", "555-0100"],
            "Questions go to help@example.net, which Cy reads.": ["Cy", "help@example.net"],
            "Call Di on 555-0199 or mail di@example.com.": ["Di", "di@example.com", "555-0199"],
        },
    ),
    (
        "Extract the films.",
        array(record(title=TEXT, year=INTEGER)),
        {
            "I love Jaws (1975) and Alien (1979).": ["Jaws", 1975, "Alien", 1979],
            "Casablanca came out in 1942.": ["Casablanca", 1942],
            "They showed Up, from 2009, then Heat, from 1995.": ["Up", 2009, "Heat", 1995],
            "Vertigo (1958) was followed by Psycho (1960).": ["Vertigo", 1958, "Psycho", 1960],
        },
    ),
    (
        "Extract the recipe.",
        record(dish=TEXT, minutes={**INTEGER, "description": "Total time"}, needs=array(TEXT)),
        {
            "An omelette takes 10 minutes, with eggs and butter.": ["omelette", 10, "egg"],
            "For pesto, blend basil, oil and nuts for 5 minutes.": ["pesto", 5, "basil", "nut"],
            "Risotto needs rice, stock and 35 minutes.": ["risotto", 35, "rice", "stock"],
            "Bake flour, water and yeast for 40 minutes to get bread.": ["bread", 40, "yeast"],
        },
    ),
]


def pasted_schema(schema):
    return (
        f"Write your answer as JSON that is an instance of this JSON Schema:\n{json.dumps(schema)}"
        "\nFill in real values; do not repeat the schema. Reply with only JSON, no markdown."
    )


class BatchedModel:
    """An `ask` function that answers all the requests of one turn of the event loop together."""

    def __init__(self, temperature):
        self.tokenizer = AutoTokenizer.from_pretrained(MODEL, padding_side="left")
        self.model = AutoModelForCausalLM.from_pretrained(MODEL, dtype=torch.bfloat16)
        self.sampling = {"do_sample": True, "temperature": temperature} if temperature else {}
        self.waiting = []

    async def __call__(self, messages):
        self.waiting.append((messages, reply := asyncio.Future()))
        await asyncio.sleep(0)
        if batch := self.waiting:
            self.waiting = []
            for (_, future), response in zip(batch, self.generate(batch), strict=True):
                future.set_result(response)
            await asyncio.sleep(0)  # so that this caller joins the others in the next batch
        return await reply

    def generate(self, batch):
        inputs = self.tokenizer.apply_chat_template(
            [messages for messages, _ in batch],
            add_generation_prompt=True,
            padding=True,
            return_tensors="pt",
        )
        outputs = self.model.generate(**inputs, max_new_tokens=MOST_TOKENS, **self.sampling)
        for tokens in outputs[:, inputs["input_ids"].shape[1] :].tolist():
            text = self.tokenizer.decode(tokens, skip_special_tokens=True)
            reason = "stop" if self.tokenizer.eos_token_id in tokens else "length"
            choice = {"message": {"role": "assistant", "content": text}, "finish_reason": reason}
            yield {"object": "chat.completion", "choices": [{"index": 0, **choice}]}


def holds(value, fact):
    if isinstance(value, dict | list):
        return any(holds(v, fact) for v in (value.values() if isinstance(value, dict) else value))
    return fact.lower() in str(value).lower() if isinstance(fact, str) else fact == value


async def measure(ask, system_prompt, show):
    runs, labels = [], []
    for request, schema, texts in TASKS:
        system = {"role": "system", "content": system_prompt(schema)}
        for text, facts in texts.items():
            messages = [system, {"role": "user", "content": f"{request}\n\n{text}"}]
            runs.append(sp.aextract(ask, messages, schema, attempts=ATTEMPTS))
            labels.append(facts)
    done = await asyncio.gather(*runs)
    right = [
        d.valid and all(holds(d.value, f) for f in fs) for d, fs in zip(done, labels, strict=True)
    ]
    if show:
        for extraction, is_right in zip(done, right, strict=True):
            print(is_right, extraction)
    valid = [sum(d.valid and len(d.attempts) <= n + 1 for d in done) for n in range(ATTEMPTS)]
    cells = [f"{count} ({count / len(done):.0%})" for count in (*valid, sum(right))]
    print(f"| {system_prompt.__name__} | {len(done)} | {' | '.join(cells)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--temperature", type=float, default=0, help="0 decodes greedily")
    parser.add_argument("--show", action="store_true", help="print every attempt")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(0)
    ask = BatchedModel(arguments.temperature)
    print("| System prompt | Prompts | Valid after 1 | after 2 | after 3 | Holds the facts |")
    for system_prompt in (sp.instructions, pasted_schema):
        asyncio.run(measure(ask, system_prompt, arguments.show))


if __name__ == "__main__":
    main()
