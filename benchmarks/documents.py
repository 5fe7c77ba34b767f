"""Seeded documents of several shapes and sizes, each with a JSON Schema and a Pydantic model.

Every document is `{"items": [...]}`, so that one watched path suits them all.
"""

import inspect
import json
import random
import textwrap
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel, create_model

SIZES = {"0.3 KB": 300, "1.2 KB": 1200, "19 KB": 19_000, "1 MB": 1_000_000}
REPLIES = Path(__file__).parents[1] / "tests" / "data" / "replies.jsonl"

WORDS = [
    "harbour",
    "lamp",
    "invoice",
    "north",
    "depot",
    "route",
    "kettle",
    "shelf",
    "ferry",
    "ledger",
    "amber",
    "signal",
]
THAI = ["สวัสดี", "กาแฟ", "ตลาด", "เชียงใหม่", "อร่อย", "ราคา", "ขอบคุณ", "เดินทาง"]
CHINESE = ["顾客", "包装", "物流", "绿茶", "退款", "明天", "质量", "推荐"]


class Record(BaseModel):
    id: int
    name: str
    price: float
    in_stock: bool
    tags: list[str]


class Branch(BaseModel):
    name: str
    children: list["Branch"]


class Review(BaseModel):
    thai: str
    chinese: str
    stars: int


class SourceFile(BaseModel):
    path: str
    code: str


def record(rng):
    return {
        "id": rng.randrange(10**5),
        "name": " ".join(rng.choices(WORDS, k=3)),
        "price": round(rng.uniform(1, 500), 2),
        "in_stock": rng.random() < 0.5,
        "tags": rng.choices(WORDS, k=2),
    }


def branch(rng, depth=8):
    return {"name": rng.choice(WORDS), "children": [branch(rng, depth - 1)] if depth else []}


def number(rng):
    return rng.choice([rng.randrange(10**6), round(rng.uniform(-99, 99), 3), rng.random()])


def review(rng):
    return {
        "thai": "".join(rng.choices(THAI, k=5)),
        "chinese": "".join(rng.choices(CHINESE, k=8)),
        "stars": rng.randint(1, 5),
    }


def cut(text, size=4):
    return [text[start : start + size] for start in range(0, len(text), size)]


@dataclass
class Document:
    shape: str
    size: str
    value: dict
    item_type: type
    indent: int | None

    @cached_property
    def text(self):
        separators = None if self.indent else (",", ":")
        return json.dumps(self.value, indent=self.indent, separators=separators, ensure_ascii=False)

    @cached_property
    def tokens(self):
        return cut(self.text)

    @cached_property
    def model(self):
        return create_model("Answer", items=(list[self.item_type], ...))

    @cached_property
    def schema(self):
        return self.model.model_json_schema()


def filled(make_item, size, indent):
    """As many items as come closest to `size` bytes."""
    rng = random.Random(size)
    items, length = [], 12
    while True:
        item = make_item(rng)
        separators = None if indent else (",", ":")
        text = json.dumps([[item]], indent=indent, separators=separators, ensure_ascii=False)
        grows = len(text.encode()) - (10 if indent else 3)
        if items and length + grows / 2 > size:
            return items
        items.append(item)
        length += grows


def source_file(size):
    code = inspect.getsource(textwrap)[5000:] + inspect.getsource(random)
    return [{"path": "module.py", "code": (code * (size // len(code) + 1))[: int(size * 0.9)]}]


SHAPES = {
    "records, indented": (lambda size: filled(record, size, 2), Record, 2),
    "records, compact": (lambda size: filled(record, size, None), Record, None),
    "deep nesting": (lambda size: filled(branch, size, None), Branch, None),
    "numbers": (lambda size: filled(number, size, None), float, None),
    "one long string": (source_file, SourceFile, None),
    "Thai and Chinese": (lambda size: filled(review, size, 2), Review, 2),
}


def documents():
    for shape, (make_items, item_type, indent) in SHAPES.items():
        for label, size in SIZES.items():
            yield Document(shape, label, {"items": make_items(size)}, item_type, indent)


def real_token_lists():
    """The tokens of the real replies that are bare, valid JSON, which every peer can read."""
    for line in REPLIES.read_text(encoding="utf-8").splitlines():
        tokens = json.loads(line)["chunks"]
        try:
            if isinstance(json.loads("".join(tokens)), dict | list):
                yield tokens
        except ValueError:
            continue
