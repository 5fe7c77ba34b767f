"""What Pydantic accepts as written gives its value, unless it would guess or lose data."""

import datetime as dt
import enum
import json
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any, Literal

import pytest
from pydantic import (
    AfterValidator,
    AliasChoices,
    AliasPath,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    HttpUrl,
    InstanceOf,
    Json,
    OnErrorOmit,
    PlainValidator,
    StrictBool,
    StrictInt,
    StringConstraints,
    Tag,
    TypeAdapter,
    WithJsonSchema,
    WrapValidator,
    create_model,
    model_validator,
)
from pydantic.json_schema import SkipJsonSchema
from schema_helpers import check, codes

import streamparse as sp
from streamparse.schema.prepared import closed_schema


def holding(hint, default=..., **config):
    return create_model("Holder", x=(hint, default), __config__=ConfigDict(**config))


def split(value):
    return value.split(",") if isinstance(value, str) else value


def as_is(value):
    return value


def refuse(value):
    raise ValueError("not today")


class Level(enum.Enum):
    LOW = "low"


class Mood(enum.Enum):
    OTHER = "other"

    @classmethod
    def _missing_(cls, value):
        return cls.OTHER


class Cat(BaseModel):
    lives: int


class Dog(BaseModel):
    tricks: list[str] = []


class Renaming(BaseModel):
    full_name: str = ""
    age: int = 0
    born: dt.date | None = None

    @model_validator(mode="before")
    @classmethod
    def rename(cls, data):
        if "who" in data:
            data["full_name"] = data.pop("who")
        return data


Cents = Annotated[int, Field(le=10_000), BeforeValidator(lambda v: round(float(v) * 100))]
Trimmed = Annotated[int, BeforeValidator(lambda text: text.strip())]
Pet = Annotated[
    Annotated[Cat, Tag("cat")] | Annotated[Dog, Tag("dog")],
    Discriminator(lambda value: "cat" if "lives" in value else "dog"),
]


@pytest.mark.parametrize(
    ("model", "written"),
    [
        (holding(Cents), "25.00"),
        (holding(Cents), "18.000"),
        (holding(Trimmed), " 25 "),
        (holding(Annotated[int, BeforeValidator(lambda v: v or 0)], 7), None),
        (holding(Annotated[list[str], BeforeValidator(split)]), "a,b"),
        (holding(Annotated[int, PlainValidator(len)]), {"result": 1}),
        (holding(Annotated[int, WrapValidator(lambda v, inner: inner(v[0]))]), [1, 2]),
        (holding(Annotated[dt.date, BeforeValidator(as_is)]), 0),
        (holding(Mood), "OTHER?"),
        (holding(Pet), {"lives": "9"}),
        (holding(Annotated[str, StringConstraints(strip_whitespace=True, max_length=2)]), " ab "),
        (holding(str, str_strip_whitespace=True, str_max_length=2), " ab "),
        (holding(Annotated[int, AfterValidator(abs), Field(gt=0)]), -1),
        (holding(list[OnErrorOmit[Level]]), ["low", "LOW", 3]),
        (holding(HttpUrl), "https://example.org/köln"),
        (holding(dt.datetime), "2025-03-04"),
        (holding(dt.datetime | str), "2025-03-04T10:00"),
        (holding(dt.timedelta), "1 day, 02:00:00"),
        (holding(set[int]), [1, 1]),
        (holding(dict[int, int]), {"01": 1}),
        (holding(bool), "off"),
        (holding(int), "007"),
        (holding(bool | int), "1"),
        (holding(str, coerce_numbers_to_str=True), 1.5),
        (holding(Json[list[int]]), "[1]"),
        (holding(int | SkipJsonSchema[None], 1), None),
        (holding(Annotated[int, WithJsonSchema({"type": "string"})]), 5),
        (holding(InstanceOf[range] | int), 5),
        (holding(tuple[dt.date, Level], strict=True), ["2025-03-04", "low"]),
        (holding(int, Field(validation_alias=AliasPath("x", "a", 1))), {"a": [0, "5"]}),
        (holding(int, Field(validation_alias=AliasChoices(AliasPath("x", 0), "y"))), [5]),
        (holding(Renaming), {"who": "Ann", "age": "3"}),
    ],
    ids=lambda part: "" if isinstance(part, type) else str(part),
)
def test_accepted_as_written(model, written):
    text = json.dumps({"x": written})
    assert repr(sp.loads(text, model)) == repr(model.model_validate_json(text))


@pytest.mark.parametrize(
    ("hint", "written", "code"),
    [
        *((hint, True, "type") for hint in (int, float, int | str)),
        (Literal[1, 2], True, "enum"),
        *((float, text, "type") for text in ("18.000", " 1.500", "nan", "-inf", "1e999")),
        (int, "18.000", "type"),
        *((hint, 0, "format") for hint in (dt.date, dt.datetime, dt.time, dt.timedelta)),
        (dt.datetime, "86400", "format"),
        (Annotated[int, BeforeValidator(as_is)], True, "type"),
        (Annotated[list[float], BeforeValidator(as_is)], ["nan"], "type"),
        (list[OnErrorOmit[int]], [True, "x"], "type"),
        (Pet, {"lives": True}, "type"),
        (Renaming, {"age": True}, "type"),
        (Renaming, {"born": 0}, "format"),
        (Renaming, {"fullName": "Ann"}, "extra"),
        (dict[float, int], {"1": 1, "1.0": 2}, "property_names"),
    ],
    ids=str,
)
def test_a_guess_or_a_loss_is_refused(hint, written, code):
    text = json.dumps({"x": written})
    holding(hint).model_validate_json(text)
    assert codes(sp.parse(text, holding(hint)).errors) == [code]


@pytest.mark.parametrize(
    ("model", "written"),
    [
        (holding(StrictBool), "yes"),
        (holding(StrictBool), 1),
        (holding(StrictInt), "25"),
        (holding(StrictInt), [25]),
        (holding(StrictInt, 0), None),
        (holding(Level, strict=True), "LOW"),
        (holding(list[str], strict=True), "a"),
        (holding(Annotated[Level, BeforeValidator(as_is)]), "LOW"),
    ],
)
def test_no_help_in_a_strict_field_or_ahead_of_a_validator(model, written):
    result = sp.parse(json.dumps({"x": written}), model)
    assert (result.valid, result.repairs) == (False, [])


def test_help_beside_them():
    class Order(BaseModel):
        price: Cents
        paid: StrictBool
        level: Level
        cat: Cat

    text = '{"result": {"Price": "25.00", "paid": true, "level": "LOW", "cat": [{"lives": "9"}]}}'
    result = sp.parse(text, Order)
    assert result.parsed == {"price": "25.00", "paid": True, "level": "low", "cat": {"lives": 9}}
    assert result.value.price == 2500


@pytest.mark.parametrize("other", ["1", '"1"', '"1,000,000"', '"many"'])
def test_a_validator_sees_what_was_written_once(other):
    seen = []

    class Model(BaseModel):
        a: Annotated[list[int], BeforeValidator(lambda v: seen.append(v) or v)]
        b: int

    sp.parse(f'{{"a": ["2"], "b": {other}}}', Model).to_dict()
    assert seen == [["2"]]


def test_what_pydantic_converts_is_logged():
    model = create_model("Model", n=(int, ...), ok=(bool, ...))
    for text in ('{"n": "25", "ok": "yes"}', '{"n": "025", "ok": "on"}'):
        result = sp.parse(text, model)
        assert codes(result.repairs) == ["string_to_number", "string_to_boolean"]
        assert repr(result.parsed) == repr({"n": 25, "ok": True})
        assert codes(sp.parse(text, model, coerce=False).errors) == ["type", "type"]


@pytest.mark.parametrize(
    ("hint", "written", "code", "message"),
    [
        (Cents, "250.00", "maximum", 'x: expected at most 10000, got "250.00"'),
        (Annotated[int, BeforeValidator(refuse)], "a", "invalid", 'x: not today, got "a"'),
        (Annotated[int, BeforeValidator(as_is)], "a", "type", 'x: expected an integer, got "a"'),
        (Trimmed, [1], "type", "x: expected an integer, got [1]"),
        (Renaming, 5, "type", "x: expected an object, got 5"),
        (Renaming, {"age": []}, "type", "x.age: expected an integer, got []"),
        (Pet, {"lives": []}, "type", "x.lives: expected an integer, got []"),
        (
            Annotated[str, Field(pattern=r"^\w$")],
            "éé",
            "pattern",
            r"that matches ^\w$, got " '"éé"',
        ),
    ],
)
def test_errors_are_about_what_was_written(hint, written, code, message):
    (error,) = sp.parse(json.dumps({"x": written}), holding(hint)).errors
    assert (error.code, error[-len(message) :]) == (code, message)


def test_errors_of_the_schema_and_of_validators_come_together():
    model = create_model("Model", a=(Annotated[int, AfterValidator(refuse)], ...), b=(int, ...))
    assert codes(sp.parse('{"a": 1}', model).errors) == ["required", "invalid"]


def test_a_validator_that_fails_on_its_declared_type_has_a_bug():
    with pytest.raises(AttributeError):
        sp.parse('{"x": 25}', holding(Trimmed))


def test_a_union_drops_no_field_that_a_validator_refuses():
    small = create_model("Small", q=(str, ...))
    large = create_model("Large", q=(str, ...), limit=(Annotated[int, AfterValidator(refuse)], 1))
    (error,) = sp.parse('{"q": "a", "limit": 9}', large | small).errors
    assert "without limit" in error


def test_an_alias_may_be_a_keyword():
    assert sp.loads('{"$ref": "1"}', holding(int, Field(alias="$ref"))).x == 1


def test_context_reaches_validators():
    model = holding(Annotated[int, AfterValidator(lambda v, info: v * info.context["rate"])])
    assert sp.loads('{"x": "2"}', model, context={"rate": 3}).x == 6


def test_an_answer_without_declared_keys_is_refused_unless_they_are_renamed():
    assert sp.loads('{"who": "Ann"}', Renaming).full_name == "Ann"
    assert codes(sp.parse('{"error": "none"}', Renaming).errors) == ["unknown_keys"]


def test_a_type_without_a_json_schema_is_only_refused_one():
    schema = sp.Schema(holding(InstanceOf[range], range(1)))
    assert sp.loads("{}", schema).x == range(1)
    with pytest.raises(sp.SchemaError, match="no JSON Schema"):
        _ = schema.json_schema


def test_an_adapter_s_configuration_holds():
    assert not sp.parse('["low", "LOW"]', TypeAdapter(list[Level], config={"strict": True}))


def test_a_decimal_keeps_its_digits():
    assert sp.loads('{"x": 0.12345678901234567891}', holding(Decimal)).x == Decimal(
        "0.12345678901234567891"
    )


def test_digits_that_a_validator_cannot_be_handed_are_not_lost():
    model = holding(Annotated[list[Decimal], BeforeValidator(as_is)])
    (error,) = sp.parse('{"x": [1.10, 0.12345678901234567891]}', model).errors
    assert (error.path, "in quotes" in error) == (("x", 1), True)


@dataclass
class Filter:
    status: str = ""


class Open(BaseModel):
    model_config = ConfigDict(extra="allow")
    user_name: str = ""


class Purge(BaseModel):
    filters: list[Filter] = []
    person: Renaming | None = None
    notes: Open | None = None
    free: dict[str, Any] = {}


@pytest.mark.parametrize(
    ("data", "unexpected"),
    [
        ({"filters": [{"state": "old"}]}, [("filters", 0, "state")]),
        ({"filters": [], "force": True}, [("force",)]),
        ({"person": {"age": 3, "alive": False}}, [("person", "alive")]),
        ({"person": {"who": "Ann"}, "filters": [{"Status": "old"}]}, []),
        ({"notes": {"userName": "a"}, "free": {"any": {"key": 1}}}, []),
    ],
)
def test_a_closed_schema_ignores_no_key(data, unexpected):
    errors = check(closed_schema(Purge), data, arguments=True).errors
    assert [(error.code, error.path) for error in errors] == [("extra", p) for p in unexpected]


def test_a_closed_schema_shows_that_it_is():
    shown = closed_schema(Purge).json_schema
    closed = [name for name, part in shown["$defs"].items() if not part["additionalProperties"]]
    assert (shown["additionalProperties"], closed) == (False, ["Filter", "Renaming"])


@pytest.mark.parametrize("hint", [Decimal, Decimal | None])
def test_a_decimal_whose_dot_may_group_thousands_is_refused(hint):
    (error,) = sp.parse('["18.000"]', list[hint]).errors
    assert error.endswith("write 18000 or 18")
    assert sp.loads('["18.125", "0.500"]', list[hint]) == [Decimal("18.125"), Decimal("0.5")]


def test_a_bare_decimal_is_a_fraction_even_as_money():
    assert sp.loads('{"price": 12.500}', dict[str, Decimal]) == {"price": Decimal("12.500")}


def test_a_decimal_with_three_declared_places_is_a_fraction():
    assert sp.loads('["18.000"]', list[Annotated[Decimal, Field(decimal_places=3)]]) == [18]


def test_a_second_spelling_with_another_value_is_not_dropped():
    class Person(BaseModel):
        age: int | None

    assert [e.code for e in sp.parse('{"age": null, "Age": 4}', Person).errors] == ["duplicate_key"]
    assert sp.loads('{"age": 4, "Age": 4}', Person) == Person(age=4)
