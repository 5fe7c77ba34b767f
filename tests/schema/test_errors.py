"""What a model is told, and the schema echoed back."""

import pytest
from schema_helpers import INTEGER, NUMBER, STRING, check, codes, either, list_of, record

CAT = record(kind={"const": "cat"}, lives=INTEGER)
DOG = record(kind={"const": "dog"}, name=STRING)


@pytest.mark.parametrize(
    ("schema", "value", "code", "detail"),
    [
        (INTEGER, "old", "type", 'expected an integer, got "old"'),
        ({"type": ["string", "null"]}, [], "type", "expected a string or null, got []"),
        ({"enum": ["a", 1]}, "b", "enum", 'expected one of "a", 1, got "b"'),
        ({"enum": [1, False]}, True, "enum", "expected one of 1, false, got true"),
        ({"const": "a"}, "b", "enum", 'expected "a", got "b"'),
        ({**INTEGER, "minimum": 1}, "0", "minimum", "expected at least 1, got 0"),
        ({"minLength": 1}, "", "min_length", 'expected at least 1 character, got 0: ""'),
        ({"maxItems": 1}, [1, 2], "max_items", "expected at most 1 item, got 2: [1, 2]"),
        ({"uniqueItems": True}, [1, 1], "unique_items", "expected no repeated items, got [1, 1]"),
        ({"format": "date"}, "3/4/25", "format", 'expected a date as YYYY-MM-DD, got "3/4/25"'),
        (
            {"pattern": "^a"},
            "\x1b\x9b",
            "pattern",
            r'expected a string that matches ^a, got "\u001b\x9b"',
        ),
        (INTEGER, "\ud800", "type", r'expected an integer, got "\ud800"'),
        (INTEGER, "x" * 999, "type", f'expected an integer, got "{"x" * 59}...'),
        (
            {"oneOf": [INTEGER, NUMBER]},
            1,
            "one_of",
            "expected a value that fits only one alternative, got 1",
        ),
        ({"if": INTEGER, "then": {"maximum": 1}}, 2, "maximum", "expected at most 1, got 2"),
    ],
)
def test_messages(schema, value, code, detail):
    (error,) = check(record(a=list_of(schema)), {"a": [value]}).errors
    assert (error, error.code, error.path) == (f"Invalid value for a[0]: {detail}", code, ("a", 0))


@pytest.mark.parametrize(
    ("schema", "data", "messages"),
    [
        (record(name=STRING, age=NUMBER), {"name": "John"}, ["Missing required field: age"]),
        (record(a=record(b=STRING)), {"a": {}}, ["Missing required field: a.b"]),
        (either(CAT, DOG), {"kind": "dog", "lives": 1}, ["Missing required field: name"]),
        (
            either(CAT, DOG),
            {"kind": "cow"},
            ['Invalid value for kind: expected one of "cat", "dog", got "cow"'],
        ),
        (
            {**record(a=STRING), "additionalProperties": False},
            {"b": 1},
            ["Missing required field: a", "Unexpected field: b (the fields are a)"],
        ),
        (
            {**record(a=STRING), "unevaluatedProperties": False},
            {"a": "", "b": 1},
            ["Unexpected field: b"],
        ),
        (
            {"dependentRequired": {"a": ["b"]}},
            {"a": 1},
            ["Missing required field: b (it goes with a)"],
        ),
        (
            {"type": "object", "propertyNames": {"enum": ["a"]}},
            {"b": 1},
            ['Invalid field name b: expected "a", got "b"'],
        ),
    ],
)
def test_object_messages(schema, data, messages):
    assert check(schema, data).errors == messages


def test_an_invalid_value_is_coerced_as_far_as_it_goes():
    checked = check(list_of(either(CAT, DOG)), [{"kind": "Cat", "lives": "many"}])
    assert checked.parsed == [{"kind": "cat", "lives": "many"}]
    assert [error.path for error in checked.errors] == [(0, "lives")]


ARTICLE = {"title": "Article", **record(["title"], title=STRING, author=STRING)}
LOOSE = record([], city={}, note=STRING)
ABOUT_SCHEMAS = record(type=STRING, properties={"type": "object"})


@pytest.mark.parametrize(
    ("schema", "data"),
    [
        (ARTICLE, ARTICLE),
        (ARTICLE, {"title": "Article", "properties": {"title": STRING}}),
        (ARTICLE, {"properties": ARTICLE["properties"]}),
        (ARTICLE, ARTICLE["properties"]),
        (ARTICLE, {"result": ARTICLE}),
        (ARTICLE, {"title": "string", "author": "string"}),
        (LOOSE, {"note": STRING}),
        (list_of(LOOSE), list_of(LOOSE)),
        (list_of(LOOSE), [list_of(LOOSE)]),
        (list_of(LOOSE), [LOOSE]),
        (list_of(STRING), list_of(STRING)),
        (ABOUT_SCHEMAS, ABOUT_SCHEMAS),
    ],
)
def test_echoes(schema, data):
    checked = check(schema, data)
    assert checked.is_echo
    assert codes(checked.errors) == ["schema_echo"]


@pytest.mark.parametrize(
    ("schema", "data"),
    [
        (ARTICLE, {"title": "string"}),
        (ARTICLE, {"title": "string", "author": "Ann"}),
        (LOOSE, {"city": STRING}),
        (record(column=record(type=STRING, size=INTEGER)), {"column": {**STRING, "size": "8"}}),
        (ABOUT_SCHEMAS, record(type=STRING, name=STRING, age=INTEGER)),
        ({"type": "object"}, ARTICLE),
        (record(in_type=STRING, out_type=STRING), {"in_type": "string", "out_type": "string"}),
    ],
)
def test_answers_that_resemble_schemas(schema, data):
    checked = check(schema, data)
    assert (checked.is_echo, checked.errors) == (False, [])


def test_without_coercion_an_echo_that_fits_is_valid():
    assert check(ARTICLE, ARTICLE, coerce=False).errors == []
