"""A union of Python types takes the branch that the data names, and drops nothing to fit."""

from datetime import datetime
from typing import Annotated, Literal

import pytest
from driving import codes
from pydantic import BaseModel, Field

import streamparse as sp


class Search(BaseModel):
    query: str
    limit: int = 10


class Ask(BaseModel):
    query: str


class Total(BaseModel):
    total: float


class Failure(BaseModel):
    error: str | None = None


class Cat(BaseModel):
    kind: Literal["cat"] = "cat"


class Dog(BaseModel):
    kind: Literal["dog"] = "dog"


@pytest.mark.parametrize("union", [Search | Ask, list[Ask | Search]])
@pytest.mark.parametrize("limit", ["true", '"18.000"', '"all"'])
def test_a_bad_field_is_neither_converted_nor_dropped(union, limit):
    [error] = sp.parse(f'{{"query": "q", "limit": {limit}}}', union).errors
    assert (error.code, error.path[-1]) == ("type", "limit")


def test_a_field_of_the_named_branch_is_coerced_and_logged():
    result = sp.parse('{"query": "q", "limit": "5"}', Ask | Search)
    assert result.value == Search(query="q", limit=5)
    assert codes(result.repairs) == ["string_to_number"]


def test_a_branch_with_no_required_field_does_not_take_everything():
    [error] = sp.parse('[{"total": "$30"}]', list[Total | Failure]).errors
    assert error.path == (0, "total")


def test_a_json_schema_keeps_its_own_meaning():
    schema = sp.Schema(Search | Ask).json_schema
    assert sp.loads('{"query": "q", "limit": true}', schema) == {"query": "q", "limit": True}


def test_a_year_in_a_string_is_not_a_timestamp():
    assert sp.loads('["2024"]', list[datetime | str]) == ["2024"]


def test_keys_further_in_name_the_branch_too():
    [error] = sp.parse('[{"query": "q", "limit": true}]', list[Search] | list[Ask]).errors
    assert error.path == (0, "limit")


def test_a_tag_outweighs_another_branchs_key():
    class Feline(BaseModel):
        kind: Literal["cat", "lion"]
        lives: int = 9

    class Canine(BaseModel):
        kind: Literal["dog", "wolf"]

    assert sp.loads('{"kind": "dog", "lives": 1}', Feline | Canine) == Canine(kind="dog")


def test_a_wrong_tag_lists_every_branch():
    pet = Annotated[Cat | Dog, Field(discriminator="kind")]
    assert 'one of "cat", "dog"' in sp.parse('{"kind": "cow"}', pet).errors[0]
