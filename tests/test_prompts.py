"""`instructions`: the outline of a schema, and examples that are known to fit it."""

import datetime
import re
from typing import Any, Literal

import pytest
from pydantic import BaseModel, Field

import streamparse as sp


class Line(BaseModel):
    """One thing bought."""

    sku: str = Field(pattern="^[A-Z]+$", alias="SKU")
    count: int = Field(1, ge=1, description="How many,\n  in all")


class Order(BaseModel):
    due: datetime.date
    lines: list[Line]
    state: Literal["open", "paid"] | None = None


class Folder(BaseModel):
    inside: list["Folder"]


ORDER = """\
{
  "due": "YYYY-MM-DD",
  "lines": [{ // One thing bought.
    "SKU": string, // matching /^[A-Z]+$/
    "count"?: integer // How many, in all; default 1; at least 1
  }, ...],
  "state"?: "open" | "paid" | null
}"""


@pytest.mark.parametrize(
    ("schema", "outline"),
    [
        (Order, ORDER),
        ({"âge": {"type": "number", "required": True}}, '{\n  "âge": number\n}'),
        (list[str], "string[]"),
        (list[int | str], "[integer | string, ...]"),
        (set[int], "integer[] // no item twice"),
        (tuple[int, str], "[integer, string] // 2 or fewer items; 2 or more items"),
        (dict[str, Any], "{\n  [key: string]: any\n}"),
        (Folder, '{\n  "inside": Folder[]\n}\ntype Folder = {\n  "inside": Folder[]\n}'),
    ],
)
def test_the_outline(schema, outline):
    prompt = sp.instructions(schema)
    assert f":\n{outline}\n\n" in prompt
    assert "only JSON, no markdown" in prompt


def test_examples_are_shown_as_json():
    examples = [{"SKU": "A"}, ("Two of B", Line(SKU="B", count=2))]
    assert sp.instructions(Line, examples=examples).endswith(
        '\n\nExample reply: {"SKU": "A"}'
        '\n\nExample input: Two of B\nExample reply: {"SKU": "B", "count": 2}'
    )


@pytest.mark.parametrize(
    ("example", "reason"),
    [
        ({}, "Missing required field: SKU"),
        ({"SKU": "A", "count": "2"}, "count"),
        (("input", {"SKU": "lower"}), "SKU"),
    ],
)
def test_an_example_must_fit_without_coercion(example, reason):
    with pytest.raises(sp.SchemaError, match=rf"examples\[1\].*{re.escape(reason)}"):
        sp.instructions(Line, examples=[{"SKU": "A"}, example])


def test_one_example_is_not_a_list_of_them():
    with pytest.raises(TypeError, match="must be a list"):
        sp.instructions(Line, examples={"SKU": "A"})
