"""A part that was built while the value streamed is not built again."""

import datetime as dt
from collections import Counter
from dataclasses import dataclass
from typing import Annotated, Literal

import pytest
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PrivateAttr,
    model_validator,
)

import streamparse as sp
from streamparse.options import DEFAULTS
from streamparse.schema.lookup import checker_for

RUNS = Counter()


def counted(name):
    return lambda value: RUNS.update([name]) or value


class Toy(BaseModel):
    size: Annotated[int, BeforeValidator(counted("size"))]

    @model_validator(mode="after")
    def check(self):
        return counted("toy")(self)


class Cat(BaseModel):
    kind: Literal["cat"]
    toys: Annotated[list[Toy], AfterValidator(lambda v, info: counted("toys")(v))] = []


@dataclass
class Dog:
    kind: Literal["dog"]
    toys: list[Toy]

    def __post_init__(self):
        RUNS.update(["dog"])


class Home(BaseModel):
    model_config = ConfigDict(strict=True)
    built_on: dt.date
    all_pets: list[Annotated[Cat | Dog, Field(discriminator="kind")]]
    spare: dict[str, Toy | None] = {}
    _key: int = PrivateAttr(7)


def home(key="all_pets", **more):
    pets = [{"kind": kind, "toys": [{"size": "1"}, {"size": 2}]} for kind in ("Cat", "dog")]
    return {"built_on": "2025-03-04", key: pets, "spare": {"a": {"size": 3}}, **more}


def check_as_it_closes(checker, place, path, data, built):
    steps = data if isinstance(data, dict) else range(len(data))
    for step in steps:
        if isinstance(data[step], dict | list) and place.child(step).gives_reusable_values:
            check_as_it_closes(checker, place.child(step), (*path, step), data[step], built)
    return checker.check_part(place, path, data, DEFAULTS, None, False, built)


def stream(data, inner):
    checker, built = checker_for(Home), {}
    parts = {
        key: check_as_it_closes(checker, checker.root.child(key), (key,), member, built).value
        for key, member in inner.items()
        if isinstance(member, dict | list)
    }
    return checker.check(data, DEFAULTS, None, False, built), parts


@pytest.mark.parametrize("key", ["all_pets", "allPets"])
@pytest.mark.parametrize("is_wrapped", [False, True])
def test_each_validator_runs_once(key, is_wrapped):
    inner = home(key)
    data = {"result": inner} if is_wrapped else inner
    RUNS.clear()
    expected = checker_for(Home).check(data, DEFAULTS, None, False).value
    once = RUNS.copy()
    RUNS.clear()
    checked, parts = stream(data, inner)
    assert RUNS == once == {"size": 5, "toy": 5, "toys": 1, "dog": 1}
    assert (checked.value, checked.value._key) == (expected, 7)
    assert checked.value.all_pets is parts[key]


def test_errors_are_the_same_around_built_parts():
    data = home(built_on="2025-02-30", spare={"a": {"size": 1}, "b": {"size": "big"}})
    expected = checker_for(Home).check(data, DEFAULTS, None, False).errors
    assert stream(data, data)[0].errors == expected
    assert [error.path for error in expected] == [("built_on",), ("spare", "b", "size")]


@pytest.mark.parametrize("watch", ["*.size", "0.size", ["*", "*.size"]])
def test_a_watched_scalar_is_validated_once(watch):
    RUNS.clear()
    events = sp.stream(['[{"size": 1}, {"size": 1}, {"Size": "2"}]'], list[Toy], watch=watch)
    assert [toy.size for toy in events.result().value] == [1, 1, 2]
    assert dict(RUNS) == {"size": 3, "toy": 3}


def not_seven(size):
    if counted(size)(size) == 7:
        raise ValueError("is unlucky")
    return size


class Box(BaseModel):
    colour: Annotated[Literal["red", "blue"], AfterValidator(counted("colour"))]
    size: Annotated[int, AfterValidator(not_seven)]


@pytest.mark.parametrize("watch", ["*", "*.*", "*.*.colour", ["*", "*.*", "*.*.colour"]])
@pytest.mark.parametrize("size", ["2", "7", '"big"'])
def test_watching_runs_no_validator_again_even_in_an_invalid_reply(watch, size):
    text = '[[{"colour": "red", "size": 1}, {"colour": "blue", "size": ' + size + "}]]"
    RUNS.clear()
    expected, once = sp.parse(text, list[list[Box]]), RUNS.copy()
    RUNS.clear()
    result = sp.stream(text, list[list[Box]], watch=watch).result()
    assert once == RUNS and once["colour"] == 2
    assert result.errors == expected.errors and result.valid == (size == "2")


def test_a_part_that_a_validator_gets_first_is_provisional():
    root = checker_for(list[Annotated[list[Toy], BeforeValidator(reversed)]]).root
    assert [root.child(0).is_provisional, root.child(0).child(0).is_provisional] == [False, True]
