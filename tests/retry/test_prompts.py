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


def record(**fields):
    return {"type": "object", "properties": fields}


TO_CODE = {"$ref": "#/$defs/Code"}


@pytest.mark.parametrize(
    ("schema", "words"),
    [
        ({"type": "string", "not": TO_CODE}, 'must not fit "a" | "b"'),
        ({"type": "array", "contains": TO_CODE}, 'contains an item that fits "a" | "b"'),
        ({"propertyNames": TO_CODE}, 'keys fit "a" | "b"'),
        ({"patternProperties": {"^x": TO_CODE, "^y": False}}, '{"^x": "a" | "b", "^y": never}'),
        ({"if": record(k=TO_CODE), "then": {"required": ["v"]}}, 'fits {"k"?: "a" | "b"}; then'),
        ({"dependencies": {"k": record(v=TO_CODE), "v": ["k"]}}, '"a" | "b"}, "v": ["k"]}'),
        ({"type": "string", "not": {"$ref": "#/$defs/List"}}, "type List = List[]"),
    ],
)
def test_a_condition_is_said_without_references(schema, words):
    definitions = {"Code": {"enum": ["a", "b"]}, "List": {"items": {"$ref": "#/$defs/List"}}}
    prompt = sp.instructions(sp.Schema.from_json_schema(schema | {"$defs": definitions}))
    assert words in prompt
    assert "$ref" not in prompt


def test_a_large_shape_is_written_once_and_a_small_one_in_place():
    large = record(**{f"line{n}": {"type": "string"} for n in range(50)})
    uses = {
        f"{name}{n}": {"$ref": f"#/$defs/{name}"} for name in ("Large", "Small") for n in (1, 2)
    }
    small = record(x={"type": "number"}, y={"type": "number"})
    prompt = sp.instructions(record(**uses) | {"$defs": {"Large": large, "Small": small}})
    assert (prompt.count('"line7"'), prompt.count(": Large"), prompt.count('"x"')) == (1, 2, 2)
    assert "type Large = {" in prompt


def test_the_prompt_grows_no_faster_than_the_schema():
    down = [{"$ref": f"#/$defs/d{level + 1}"} for level in range(40)]
    levels = {f"d{n}": record(a=to, b=to) for n, to in enumerate(down)} | {"d40": {"type": "null"}}
    schema = {"$ref": "#/$defs/d0", "$defs": levels}
    assert len(sp.instructions(schema)) < 4 * len(str(schema))


@pytest.mark.parametrize(
    ("annotations", "line"),
    [
        ({"title": "Date of birth"}, '"birth_day"?: string // Date of birth\n'),
        ({"title": "Date of birth", "description": "When"}, '"birth_day"?: string // When\n'),
        ({"title": "Birth Day"}, '"birth_day"?: string\n'),
    ],
)
def test_a_title_is_shown_if_nothing_else_says_as_much(annotations, line):
    assert line in sp.instructions(record(birth_day={"type": "string", **annotations}))
