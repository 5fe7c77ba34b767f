"""Text that may say that members are left out, and lists that may not be what JSON reads."""

import json

import pytest
from driving import codes, parse_every_way

import streamparse as sp


def parse_member(text, schema=None):
    return parse_every_way(f'{{"a": {text}}}'.replace("⏎", "\n"), schema)


@pytest.mark.parametrize(
    "text",
    [
        '["a", "b", entre otras]',
        '["a", "b", osv]',
        '["苹果", "香蕉", 诸如此类]',
        '["a", ja niin edelleen, "z"]',
        "[1, 2, jne]",
        '["enero", // primero⏎"febrero" // y así sucesivamente⏎]',
        '["jan", "feb" // bis Dezember⏎]',
        '["jan", "feb" // m.m.⏎]',
        '["jan", "feb" // you get the idea⏎]',
        '{"v": 2 // остальные поля без изменений⏎}',
        '{"v": 2 // reszta pól bez zmian⏎}',
        '{"v": 2 // rest unchanged⏎}',
        '{"v": 2,⏎// existing fields unchanged⏎"w": 3}',
        "[1, 2,⏎// pozostałe elementy⏎9]",
        "[1, 2,⏎// 3 through 8⏎9]",
        "[⏎// vorherige Einträge ...⏎9]",
        '[1, 2], // only the first two⏎"b": 1',
        "0 // placeholder⏎",
        "0 /* unknown, please fill in */",
        "[1, , 3]",
        '"x", "phone": N/A',
        '"x", "aktiv": ja',
    ],
)
def test_words_that_may_not_be_data_are_refused(text):
    assert codes(parse_member(text).errors) == ["syntax"]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ('["apple", banana, "cherry"]', ["apple", "banana", "cherry"]),
        ('["Paris", "Lyon", Le Havre]', ["Paris", "Lyon", "Le Havre"]),
        ("30 // estimated from context⏎", 30),
        ("30 // estimada según el texto⏎", 30),
        ("[30] // ages in years⏎", [30]),
        ("30 // placeholder width⏎", 30),
        ('["x", // servers⏎"y" // pages, tooling, etc.⏎]', ["x", "y"]),
        ("30 // 根据上下文推测⏎", 30),
        ('["x", // yksi⏎"y" // kaksi⏎]', ["x", "y"]),
        ('[⏎// Obst⏎"x",⏎// grünes Gemüse⏎"y"]', ["x", "y"]),
        ('["x",⏎// second group⏎"y"]', ["x", "y"]),
    ],
)
def test_plain_words_and_remarks_are_read(text, value):
    assert parse_member(text).value == {"a": value}


def test_no_bare_word_is_read_where_the_schema_takes_text_or_null():
    assert not parse_member("ei tiedossa", {"a": {"type": "string", "nullable": True}}).valid
    assert parse_member("ei tiedossa", {"a": {"type": "string"}}).value == {"a": "ei tiedossa"}


@pytest.mark.parametrize(
    "text",
    [
        "[1,99, 2,49]",
        "[8,336,817, 3,979,576]",
        "[950, 1,200]",
        "[-3,5, 22,3, 19]",
        "[\n 1,299.99,\n 2,499.50\n]",
        '["Alabama", "Alaska", "...", "Wyoming"]',
        '[1, 2, "…"]',
        '[{"b": 1}, "... 40 more"]',
        '{"b": 1, "...": "..."}',
        '["苹果”, “香蕉", "橙子"]',
        '["科技”，“教育"]',
        '"x”, “b”: “y"',
    ],
)
def test_valid_json_with_a_second_reading_is_read_only_without_repair(text):
    assert codes(parse_member(text).errors) == ["syntax"]
    assert sp.loads(f'{{"a": {text}}}', repair=False) == {"a": json.loads(text)}


@pytest.mark.parametrize(
    "text",
    [
        "[1,2, 3]",
        "[100,200,300]",
        "[1,0,0, 0,1,0]",
        "[0,0, 1,1]",
        '["Wait", "for", "...", "me"]',
        '["hi", "!", "..."]',
        '["ok", "..."]',
        '"他说“好”，“行”"',
        '"”ja”, ”nej”"',
        '"5” nails, 6” screws"',
    ],
)
def test_valid_json_that_only_looks_so_is_read(text):
    result = parse_member(text)
    assert (result.value, result.repairs) == ({"a": json.loads(text)}, [])
