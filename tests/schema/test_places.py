"""Positions in a schema, and what the scanner is told about the root."""

import pytest
from schema_helpers import INTEGER, NUMBER, STRING, either, list_of, record

from streamparse.options import DEFAULTS
from streamparse.schema.lookup import checker_for

ORDER = record(
    line_items=list_of(either(record(unit_price=NUMBER), record(note=STRING))),
    totals={"type": "object", "additionalProperties": NUMBER},
    pair={"type": "array", "prefixItems": [STRING, record(n=INTEGER)], "items": False},
    coded={**record(), "patternProperties": {"^x": INTEGER}},
    free={},
    parent={"$ref": "#"},
)


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("line_items.*.unit_price", True),
        ("lineItems.0.Note", True),
        ("*.*.note", True),
        ("totals.anything", True),
        ("pair.*.n", True),
        ("coded.x1", True),
        ("coded.*", True),
        ("free.a.*.0", True),
        ("parent.parent.totals", True),
        ("line_item", False),
        ("line_items.note", False),
        ("line_items.*.price", False),
        ("line_items.*.note.*", False),
        ("totals.*.x", False),
        ("pair.0.n", False),
        ("pair.2", False),
        ("coded.y", False),
    ],
)
def test_can_have(pattern, expected):
    assert checker_for(ORDER).root.can_have(tuple(pattern.split("."))) is expected


def test_declared_spellings():
    root = checker_for(ORDER).root
    assert [root.declared(key) for key in ("Line Items", "Other")] == ["line_items", "Other"]


def test_a_recursive_schema_has_finitely_many_places():
    parent = checker_for(ORDER).root.child("parent")
    assert parent.child("parent") is parent


def test_a_part_reports_absolute_paths():
    checker = checker_for(ORDER)
    path = ("line_items", 3)
    place = checker.root.child("line_items").child(3)
    checked = checker.check_part(place, path, {"unitPrice": "free"}, DEFAULTS, None, False)
    assert [error.path for error in checked.errors] == [(*path, "unit_price")]
    assert [repair.path for repair in checked.repairs] == [(*path, "unit_price")]


@pytest.mark.parametrize(
    ("schema", "keys", "wants_numbers"),
    [
        (record(user_name=STRING), {"username"}, False),
        (either(record(a=STRING), list_of(record(B=STRING))), {"a", "b"}, False),
        (list_of(INTEGER), set(), True),
        (list[float | None], set(), True),
        ({"type": "array"}, set(), False),
    ],
)
def test_facts_about_the_root(schema, keys, wants_numbers):
    checker = checker_for(schema)
    assert (checker.keys, checker.wants_numbers) == (keys, wants_numbers)
