"""Read a local model's reply while it is being generated.

pip install torch transformers
python examples/local_model.py    # downloads the model, about 700 MB
"""

from dataclasses import dataclass
from threading import Thread

from transformers import AutoModelForCausalLM, AutoTokenizer, TextIteratorStreamer

import streamparse as sp

MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"


@dataclass
class Planet:
    name: str
    moons: int


@dataclass
class Survey:
    planets: list[Planet]


tokenizer = AutoTokenizer.from_pretrained(MODEL)
model = AutoModelForCausalLM.from_pretrained(MODEL)
messages = [
    {"role": "system", "content": sp.instructions(Survey)},
    {"role": "user", "content": "Extract the planets.\n\nEarth has 1 moon, Mars 2 and Neptune 16."},
]
inputs = tokenizer.apply_chat_template(messages, add_generation_prompt=True, return_tensors="pt")
tokens = TextIteratorStreamer(tokenizer, skip_prompt=True, skip_special_tokens=True)
Thread(target=model.generate, kwargs={**inputs, "streamer": tokens, "max_new_tokens": 150}).start()

with sp.stream(tokens, Survey, watch="planets.*") as events:
    for event in events:
        if isinstance(event, sp.Item):
            print("arrived:", event.value if event.valid else event.errors)
    print(events.result())
