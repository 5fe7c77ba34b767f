"""Each coercion, with the near misses that must be refused."""

import copy
import json

import pytest
from schema_helpers import INTEGER, NUMBER, STRING, check, codes, either, list_of, record

from streamparse.repairs import COERCIONS

BOOLEAN = {"type": "boolean"}
NULL = {"type": "null"}
LEVEL = {"enum": ["low", "high"]}
POINT = record(x=INTEGER, y=INTEGER)
SEARCH = record([], query=STRING, max_hits=INTEGER)
CAT = record(["kind"], kind={"const": "cat"}, lives=INTEGER)
DOG = record(["kind"], kind={"const": "dog"}, good=BOOLEAN)

# For each code: the schema of a field, what the model wrote there, and what that becomes.
FIELDS = {
    "string_to_number": [
        (INTEGER, '"25"', 25),
        (INTEGER, '" -2 "', -2),
        (INTEGER, '"25.0"', 25),
        (INTEGER, '"2e3"', 2000),
        (INTEGER, '"9007199254740995.0"', 9007199254740995),
        (INTEGER, '"1,234,567"', 1234567),
        (NUMBER, '"1,234.50"', 1234.5),
        (NUMBER, '"0.125"', 0.125),
        (NUMBER, '"-.5"', -0.5),
        (NUMBER, '"1e-3"', 0.001),
        ({"enum": [1, 2]}, '"2"', 2),
        (either(INTEGER, NUMBER, NULL), '"3"', 3),
        (either({"const": "auto"}, INTEGER), '"3"', 3),
        (either(list_of(INTEGER), INTEGER), '"3"', 3),
        ({"allOf": [NUMBER, {"minimum": 1}]}, '"3"', 3),
        ({"prefixItems": [STRING, INTEGER]}, '["1", "2"]', ["1", 2]),
        ({"patternProperties": {"^n": INTEGER}}, '{"n1": "1", "s": "2"}', {"n1": 1, "s": "2"}),
        (either(CAT, DOG), '{"kind": "cat", "lives": "9"}', {"kind": "cat", "lives": 9}),
    ],
    "string_to_boolean": [(BOOLEAN, '"Yes"', True), (BOOLEAN, '"false"', False)],
    "number_to_boolean": [(BOOLEAN, "1", True), (either(BOOLEAN, NULL), "0", False)],
    "string_to_null": [
        (either(INTEGER, NULL), '"null"', None),
        (either(LEVEL, NULL), '"None"', None),
        (either({"type": "string", "format": "date"}, NULL), '"null"', None),
        (either(list_of(STRING), NULL), '"null"', None),
    ],
    "number_to_string": [
        (STRING, "25", "25"),
        (STRING, "1.10", "1.10"),
        (STRING, "1e3", "1e3"),
        (list_of(STRING), "[1.50, 1.5]", ["1.50", "1.5"]),
    ],
    "enum_spelling": [
        (LEVEL, '" HIGH\\n"', "high"),
        ({"enum": ["US", "MB"]}, '"us"', "US"),
        ({"enum": ["YES", "NO"]}, '"No"', "NO"),
        ({"enum": ["LOW"]}, '"Low"', "LOW"),
        *(
            ({"enum": ["on_hold"]}, text, "on_hold")
            for text in ('"On Hold"', '"onHold"', '"on-hold"')
        ),
        ({"enum": ["on hold", "on_hold"]}, '"On Hold"', "on hold"),
        ({"enum": ["none", None]}, '"None"', "none"),
        (either(record(k={"const": "a_b"}), CAT), '{"k": "A B"}', {"k": "a_b"}),
        ({"enum": ["a", "A"]}, '" A"', "A"),
        ({"oneOf": [CAT, DOG]}, '{"kind": "Dog"}', {"kind": "dog"}),
    ],
    "key_spelling": [
        (POINT, '{"X": 1, "y": 2}', {"x": 1, "y": 2}),
        (SEARCH, '{"Max Hits": 1}', {"max_hits": 1}),
        (SEARCH, '{"**Query:**": "q"}', {"query": "q"}),
        (either(SEARCH, NULL), '{"maxHits": 1}', {"max_hits": 1}),
        (list_of(SEARCH), '[{"max\\\\_hits": 1}]', [{"max_hits": 1}]),
    ],
    "json_in_string": [
        (POINT, json.dumps('{"x": 1, "y": 2}'), {"x": 1, "y": 2}),
        (either(list_of(INTEGER), NULL), '"[1, 2]"', [1, 2]),
    ],
    "item_to_list": [
        *(
            (list_of(STRING), json.dumps(text), [text])
            for text in ("one", "New York", "Likes green apples", "北京", "https://a.org/b", "#1")
        ),
        (list_of({"enum": ["rock and roll"]}), '"rock and roll"', ["rock and roll"]),
        (list_of(POINT), '{"x": 1, "y": 2}', [{"x": 1, "y": 2}]),
        (list_of(record(x=list_of(INTEGER))), '{"x": [1]}', [{"x": [1]}]),
    ],
    "list_to_item": [
        (POINT, '[{"x": 1, "y": 2}]', {"x": 1, "y": 2}),
        (either(LEVEL, NULL), '["low"]', "low"),
    ],
    "null_to_absent": [
        (SEARCH, '{"query": null}', {}),
        (list_of(either(CAT, DOG)), '[{"kind": "dog", "good": null}]', [{"kind": "dog"}]),
        (
            either(record(x=INTEGER), record(["x"], x=INTEGER, y=INTEGER)),
            '{"x": 1, "y": null}',
            {"x": 1},
        ),
    ],
}

REFUSED = [
    *((INTEGER, text) for text in ("25.7", '"25.7"', "true", '"007"', '"1e999999999"', '"1e999"')),
    *(
        (INTEGER, text)
        for text in ("9007199254740993.0", "1.0000000000000000001", "1e23", "1e-999")
    ),
    *((NUMBER, f'"{text}"') for text in ("", "50%", "$30", "1,234", "18.000", "2,5", "1_000")),
    *((NUMBER, f'"{text}"') for text in ("NaN", "inf", "0x10", "١٢", "1,23.4", "1e-999", "null")),
    (NUMBER, '"0.12345678901234567890123"'),
    (INTEGER, f'"{"9" * 5000}"'),
    (BOOLEAN, '"partly"'),
    *((BOOLEAN, text) for text in ("2", "-1", "0.5", "1.0")),
    (either(BOOLEAN, STRING), "1"),
    *((STRING, text) for text in ("[]", '["a", "b"]', '[["a"]]', "[null]")),
    (POINT, '{"result": {"x": 1, "y": 2}}'),
    (list_of(STRING), '{"items": ["a"]}'),
    (list_of({"type": "object"}), '{"rejected": [{"a": 1}]}'),
    (either({"type": "string", "pattern": "^[a-z]+$"}, NULL), '"None"'),
    *(({"enum": ["notable", "utc_1", "a"]}, text) for text in ('"not able"', '"UTC-1"', '"A-"')),
    ({"enum": ["on_hold", "on-hold"]}, '"On Hold"'),
    (STRING, "true"),
    (STRING, "null"),
    (either({"type": "integer", "minimum": 10}, STRING), "5"),
    (LEVEL, '"hihg"'),
    *(({"enum": ["MB", "mW", "Mbps"]}, text) for text in ('"Mb"', '"MW"', '"MBps"')),
    *((INTEGER, text) for text in ("25.000", "-830.000")),
    *(
        (list_of(STRING), json.dumps(text))
        for text in (
            *("keine", "No errors found.", "Ninguna conocida", "特になし", "—", "(none)"),
            *("#a #b", "a|b", "a / b", "red/blue", "a\nb", "1. Boil 2. Drain", "salt and pepper"),
            *(
                "Aalto ja Saarinen",
                "北京和上海",
                "パンとバター",
                "猫と犬",
                "red green blue",
                "New  York",
            ),
            *("All seems fine here", "Ошибок не найдено", "Tea, coffee", "NKA", "Tea And Coffee"),
        )
    ),
    ({"enum": ["ab", "AB"]}, '"Ab"'),
    (either({"enum": ["YES"]}, BOOLEAN), '"yes"'),
    (SEARCH, '{"maxHits": 1, "MaxHits": 2}'),
    (SEARCH, '{"maxHits": "many"}'),
    (record(["a_b"], a_b=INTEGER, ab=INTEGER), '{"AB": 1}'),
    (either(record(a=INTEGER, b=STRING), record(a=STRING, b=INTEGER)), '{"a": 1, "b": 2}'),
    (POINT, json.dumps('{"x": 1, "y":')),
    (list_of(POINT), json.dumps('{"x": 1, "y": 2}')),
    (POINT, json.dumps('{"result": {"x": 1, "y": 2}}')),
    *((list_of(STRING), text) for text in ('""', '" "', '"[draft"', '"null"', "null")),
    (list_of(SEARCH), "{}"),
    (list_of(SEARCH), '{"query": ""}'),
    (list_of({"type": "object"}), '{"count": 0}'),
    (list_of(INTEGER), "0"),
    (list_of(STRING), "3"),
    (SEARCH, '{"query": "q", "search_details": {"maxHits": 3, "page": 1}}'),
    (record([], a=INTEGER, b=INTEGER, c=INTEGER), '{"a": 1, "rest": {"b": 2, "c": 3}}'),
    (list_of(SEARCH), '{"query": "all", "searches": [{"query": "q"}]}'),
    (list_of(SEARCH), '{"error": "none found"}'),
    (list_of(list_of(INTEGER)), "[1, 2]"),
    (list_of(list_of(INTEGER)), "1"),
    (list_of(STRING), '{"value": "one"}'),
    *((list_of(STRING), f'{{"{key}": ["a"]}}') for key in ("error", "Errors", "enum", "required")),
    (POINT, '{"error": {"x": 1, "y": 2}}'),
    (POINT, '{"a": {"b": {"x": 1, "y": 2}}}'),
    (POINT, '{"a": {"x": 1, "y": 2}, "b": 1}'),
    (INTEGER, '{"value": 1}'),
    (POINT, '{"x": 1, "y": null}'),
]


@pytest.mark.parametrize(
    ("code", "schema", "text", "expected"),
    [(code, *row) for code, rows in FIELDS.items() for row in rows],
)
def test_coerced(code, schema, text, expected):
    checked = check(record(field=schema), f'{{"field": {text}}}')
    assert checked.errors == []
    assert repr(checked.parsed) == repr({"field": expected})
    assert codes(checked.repairs) == [code]


@pytest.mark.parametrize(
    ("schema", "text"),
    [(NUMBER, "25.000"), *((INTEGER, text) for text in ("25.00", "0.000", "2500.000"))],
)
def test_zeros_that_cannot_be_thousands_are_a_fraction(schema, text):
    assert check(record(field=schema), f'{{"field": {text}}}').errors == []


@pytest.mark.parametrize(
    ("key", "schema", "text", "arguments", "is_doubted"),
    [
        ("preis", NUMBER, "240.000", False, True),
        ("unitPrices", list_of(NUMBER), "[1.5, 12.990]", False, True),
        ("price", NUMBER, "2.50", False, False),
        ("price", {**NUMBER, "maximum": 5}, "1.000", False, False),
        ("weight", NUMBER, "2.500", False, False),
        ("Kaltmiete", NUMBER, "1.200", False, True),
        ("mittelwert", NUMBER, "3.200", False, False),
        ("weight", NUMBER, "2.500", True, True),
        ("weight", NUMBER, "0.500", True, False),
        ("latitude", NUMBER, "48.850", True, False),
    ],
)
def test_a_dot_that_may_group_thousands(key, schema, text, arguments, is_doubted):
    schema, text = record(**{key: schema}), f'{{"{key}": {text}}}'
    errors = check(schema, text, arguments).errors
    assert ["may group thousands" in error for error in errors] == [True] * is_doubted
    assert check(schema, text, arguments, coerce=False).errors == []


def is_made_a_list(member):
    key, _, text = member.partition(": ")
    return check(record(**{key: list_of(STRING)}), {key: text}).parsed == {key: [text]}


@pytest.mark.parametrize(
    "member",
    [
        *("key_facts: Prefers window seats", "cities: München", "tags: sci-fi", "城市: 北京"),
        *("toppings: olives", "inbox: no-reply@a.org", "refs: INV-2041", "due: 2024-01-05"),
        *("areas: Hoàn Kiếm", "landlords: Ada"),
    ],
)
def test_a_string_that_can_only_be_one_item(member):
    assert is_made_a_list(member)


@pytest.mark.parametrize(
    "member",
    [
        *("issues: Runs smoothly", "issues: Spotless", "Mängel: Einwandfrei", "问题: 一切正常"),
        *("missing_fields: Fully filled", "tasks: Already finished", "warnings: not_found"),
        *("days: Mon-Wed", "days: mon-wed", "tags: Q1-Q3", "tags: 9–17", "colors: red+blue"),
        *("authors: Unknown author", "attendees: 5 people", "errors: 0", "quirks: Runs smoothly"),
    ],
)
def test_a_string_that_may_be_no_item_or_several(member):
    assert not is_made_a_list(member)


def test_every_coercion_has_cases():
    assert {*FIELDS, "wrapper_key", "extra_dropped"} == set(COERCIONS)


@pytest.mark.parametrize(("schema", "text"), REFUSED, ids=lambda part: str(part)[:40])
def test_refused(schema, text):
    errors = check(record(n=INTEGER, field=schema), f'{{"n": 1, "field": {text}}}').errors
    assert errors
    assert all(error.path[0] == "field" for error in errors)


@pytest.mark.parametrize(
    ("schema", "data"),
    [
        (either(INTEGER, STRING), "007"),
        (either(STRING, NULL), "null"),
        (either(list_of(STRING), STRING), "[1]"),
        (INTEGER, 25.0),
        (record([], a=either(STRING, NULL)), {"a": None}),
        (record([], a={"type": "integer", "default": 1}), {}),
        (SEARCH, {"query": "q", "Query": "r"}),
        (SEARCH, {"query": "q", "previous": {"query": "r", "max_hits": 1}}),
        (SEARCH, {"query": "q", "index": {"max_hits": 1}}),
        (either(POINT, record(x=STRING)), {"x": "1", "y": 2}),
        ({"type": "object", "additionalProperties": {"type": "object"}}, {"result": {"a": {}}}),
    ],
)
def test_what_fits_is_left_alone(schema, data):
    checked = check(schema, json.dumps(data))
    assert (repr(checked.parsed), checked.errors, checked.repairs) == (repr(data), [], [])


@pytest.mark.parametrize(
    ("schema", "text", "expected"),
    [
        (INTEGER, '{"answer": "4"}', 4),
        (STRING, '{"value": 1.10}', "1.10"),
        (either(INTEGER, NULL), '{"value": null}', None),
        (list_of(STRING), '{"value": []}', []),
        (list_of(record(value=INTEGER)), '{"value": [{"value": 1}]}', [{"value": 1}]),
        (list_of(record(value=INTEGER)), '{"value": 1}', [{"value": 1}]),
        (either(CAT, DOG), '{"value": {"kind": "cat", "lives": null}}', {"kind": "cat"}),
        (either(record(value=INTEGER), CAT), '{"value": {"value": 1}}', {"value": 1}),
        ({"type": "object", "additionalProperties": INTEGER}, '{"result": {"a": 1}}', {"a": 1}),
    ],
)
def test_root_wrappers(schema, text, expected):
    checked = check(schema, text)
    assert (checked.parsed, checked.errors) == (expected, [])


@pytest.mark.parametrize(
    ("schema", "text", "code"),
    [
        (INTEGER, '{"count": 4}', "type"),
        (STRING, '{"error": "no"}', "type"),
        (SEARCH, '{"error": "no"}', "unknown_keys"),
        (SEARCH, '{"error": {"query": "q"}}', "unknown_keys"),
        (SEARCH, '{"result": {"other": 1}}', "unknown_keys"),
        (list_of(SEARCH), '[{"error": "no"}]', "unknown_keys"),
        (SEARCH, json.dumps('{"other": 1}'), "unknown_keys"),
        (either(SEARCH, NULL), '{"a": 1, "b": 2}', "unknown_keys"),
    ],
)
@pytest.mark.parametrize("extra", ["schema", "drop"])
def test_an_answer_to_another_question(schema, text, code, extra):
    assert codes(check(schema, text, extra=extra).errors) == [code]


def test_descriptions_in_place_of_values_are_an_echo():
    schema = record(name={**STRING, "description": "Full name"}, city=STRING, age=INTEGER)
    copied = {"name": "Full name", "city": "", "age": 0}
    assert codes(check(schema, copied).errors) == ["schema_echo"]
    assert codes(check(list_of(schema), [copied]).errors) == ["schema_echo"]
    assert check(schema, {**copied, "name": "Ada"}).errors == []


def test_without_coercion_the_schema_alone_judges():
    assert codes(check(POINT, '{"x": "1", "Y": 2}', coerce=False).errors) == ["required", "type"]
    assert check(SEARCH, '{"other": 1}', coerce=False).errors == []


def test_arguments_keep_numbers_from_becoming_strings():
    checked = check(SEARCH, '{"query": 1, "max_hits": "2"}', arguments=True)
    assert checked.parsed == {"query": 1, "max_hits": 2}
    assert codes(checked.errors) == ["type"]


def test_digits_are_kept_at_the_root_and_inside_a_string():
    assert check(STRING, "1.10").parsed == "1.10"
    assert check(list_of(STRING), '"[1.10]"').parsed == ["1.10"]


def test_repairs_are_counted_by_path_without_indices():
    repairs = check(list_of(POINT), '[{"x": 1, "y": "1"}, {"x": "2", "y": "2"}]').repairs
    assert [(r.path, r.count) for r in repairs] == [((0, "y"), 2), ((1, "x"), 1)]


def test_the_input_is_not_modified():
    data = [{"X": "1", "y": 2, "z": 3}]
    before = copy.deepcopy(data)
    assert check(list_of(POINT), data, extra="drop").parsed == [{"x": 1, "y": 2}]
    assert data == before


@pytest.mark.parametrize("coerce", [True, False])
@pytest.mark.parametrize(
    ("schema", "data", "undeclared"),
    [
        (POINT, {"x": 1, "y": 2, "z": 3}, [("z",)]),
        ({**POINT, "additionalProperties": False}, {"x": 1, "y": 2, "z": 3}, [("z",)]),
        (list_of(either(CAT, DOG)), [{"kind": "cat", "good": True}], [(0, "good")]),
        ({"allOf": [record(x=INTEGER), record(y=INTEGER)]}, {"x": 1, "y": 2, "z": 3}, [("z",)]),
        ({**record(x=INTEGER), "if": {}, "then": record(y=INTEGER)}, {"x": 1, "y": 2}, []),
        ({**record(x=INTEGER), "additionalProperties": INTEGER}, {"x": 1, "y": 2}, []),
        (record(x={"type": "object"}), {"x": {"free": 1}}, []),
    ],
)
def test_extra_fields(schema, data, undeclared, coerce):
    dropped = check(schema, data, extra="drop", coerce=coerce)
    assert dropped.errors == []
    assert [(r.code, r.path) for r in dropped.repairs] == [("extra_dropped", p) for p in undeclared]
    rejected = check(schema, data, extra="error", coerce=coerce)
    assert [(e.code, e.path) for e in rejected.errors] == [("extra", p) for p in undeclared]
