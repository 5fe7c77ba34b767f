"""Schemas as a caller meets them: through `parse`, with the digits that the reader saw."""

import json
import pickle
from decimal import Decimal

import pytest
from pydantic import BaseModel
from schema_helpers import INTEGER, STRING, codes, list_of, record

import streamparse as sp

RULES = {"name": {"type": "string", "required": True}, "age": {"type": "number", "required": True}}


class Line(BaseModel):
    sku: str
    price: Decimal
    quantity: int = 1


def test_field_rules():
    result = sp.parse('Here:\n```json\n{"name": "John", "age": "25"}\n```\nDone.', RULES)
    assert result.to_dict() == {"parsed": {"name": "John", "age": 25}, "errors": [], "valid": True}
    assert sp.parse('{"name": "John"}', RULES).errors == ["Missing required field: age"]
    assert sp.parse('{"name": "John", "age": "old"}', RULES).errors[0].path == ("age",)


@pytest.mark.parametrize(
    ("text", "schema", "value"),
    [
        ("1.10", STRING, "1.10"),
        ("[1.10, 1e3, -0, 1.1]", list_of(STRING), ["1.10", "1e3", "-0", "1.1"]),
        ('{"Version": 2.50}', record(version=STRING), {"version": "2.50"}),
        ('{"ids": "[1.10, 2,]"}', record(ids=list_of(STRING)), {"ids": ["1.10", "2"]}),
        ("[0.1000000000000000000001]", list[Decimal], [Decimal("0.1000000000000000000001")]),
    ],
)
def test_digits_are_kept_as_written(text, schema, value):
    parser = sp.Parser(schema)
    for char in text:
        parser.feed(char)
    assert sp.loads(text, schema) == parser.result().value == value


@pytest.mark.parametrize("number", ["9007199254740993.0", "1.0000000000000000001", "1e-999"])
def test_a_rounded_float_is_not_an_integer(number):
    assert codes(sp.parse(f'{{"n": {number}}}', record(n=INTEGER)).errors) == ["type"]


def test_the_answer_after_an_echo_is_taken():
    schema = record([], title=STRING)
    assert sp.loads(f'{json.dumps(schema)}\n{{"title": "Tides"}}', schema) == {"title": "Tides"}


def test_watched_items_are_typed_and_a_bad_one_stops_nothing():
    parser = sp.Parser(list[Line], watch="*")
    events = parser.feed('[{"sku": "a"}, {"SKU": 1.10, "price": "2.50", "quantity": null}]')
    first, second = (event for event in events if isinstance(event, sp.Item))
    assert first.errors == ["Missing required field: [0].price"]
    assert second.value == Line(sku="1.10", price=Decimal("2.50"))


def test_errors_survive_pickling():
    (error,) = pickle.loads(pickle.dumps(sp.parse('{"name": "John"}', RULES))).errors
    assert (error.code, error.path) == ("required", ("age",))
