"""Each syntax repair, with an input that needs it; and the near misses that must be refused."""

import json

import pytest
from driving import codes, parse_every_way

import streamparse as sp
from streamparse.repairs import SYNTAX_REPAIRS

MENDED = [
    ("trailing_comma", '{"a": [1, 2,]}', {"a": [1, 2]}),
    ("missing_comma", '{"a": "x" "b": 2}', {"a": "x", "b": 2}),
    ("missing_comma", '{"a": [100\n200\n-3 4]}', {"a": [100, 200, -3, 4]}),
    ("missing_comma", '["a" "b"\n{"c": 1} [2]]', ["a", "b", {"c": 1}, [2]]),
    ("missing_comma", '{\n"a": 1\n"b": 2\n}', {"a": 1, "b": 2}),
    ("missing_quote", '{\n"a": "x,\n"b": y"\n}', {"a": "x", "b": "y"}),
    ("doubled_comma", '["a",, "b"]', ["a", "b"]),
    ("single_quotes", "{'a': 'it\\'s \"so\"'}", {"a": 'it\'s "so"'}),
    ("curly_quotes", '{“a”: “the “best” one”, “b”: “x"}', {"a": "the “best” one", "b": "x"}),
    ("triple_quotes", '{"a": """say "hi""""}', {"a": 'say "hi"'}),
    ("unquoted_key", "{user-id: 1, $ref: 2, 3: 4}", {"user-id": 1, "$ref": 2, "3": 4}),
    ("unquoted_value", '{"a": not in stock, "b": N/A}', {"a": "not in stock", "b": "N/A"}),
    ("unquoted_value", '{"a": help@example.com}', {"a": "help@example.com"}),
    ("unquoted_value", '{"a": Double room}', {"a": "Double room"}),
    ("unquoted_value", "[apple, sweet pear]\n", ["apple", "sweet pear"]),
    ("python_literal", '{"a": [True, False, None]}', {"a": [True, False, None]}),
    ("python_tuple", '{"a": (1, "x"), "b": ()}', {"a": [1, "x"], "b": []}),
    ("comment", '{"a": 1, // "b": 2,\n"c": "x" /* y */ # z\n}', {"a": 1, "c": "x"}),
    ("comment", '{"a": 8 // 1-10\n}', {"a": 8}),
    ("comment", '{"a": 8 // kg\n}', {"a": 8}),
    ("comment", '{"ids": [1, 2 // list of ids\n]}', {"ids": [1, 2]}),
    ("trailing_comma", r'{"a": "x\ty\r\nneq $5\tautumn",}', {"a": "x\ty\r\nneq $5\tautumn"}),
    ("single_quotes", r"{'a': '$5\tcake\t$6'}", {"a": "$5\tcake\t$6"}),
    ("raw_control", '{"a": "x\n\ty"}', {"a": "x\n\ty"}),
    (
        "invalid_escape",
        r'{"a": "C:\Users\Docs", "b": "x\ny"}',
        {"a": r"C:\Users\Docs", "b": "x\ny"},
    ),
    ("inner_quote", '{"a": "say "hi", then go", "b": 1}', {"a": 'say "hi", then go', "b": 1}),
    ("inner_quote", '{"a": "<a href="#top">x</a>"\n}', {"a": '<a href="#top">x</a>'}),
    ("inner_quote", '{"a": "<img src="//host/x">"\n}', {"a": '<img src="//host/x">'}),
    ("inner_quote", '{"a": "print(f"{x}")"}', {"a": 'print(f"{x}")'}),
    (
        "inner_quote",
        '{"a": "„Effi" von F", "b": "“你好"。"}',
        {"a": '„Effi" von F', "b": '“你好"。'},
    ),
    ("inner_quote", """{"a": "5'11"", "b": 1}""", {"a": "5'11\"", "b": 1}),
    ("inner_quote", '{"a": "ש"ח"}', {"a": 'ש"ח'}),
    ("fullwidth_punctuation", '｛"a"：［1，2］｝', {"a": [1, 2]}),
    ("invisible_character", '{\xa0"a":\u200b1}', {"a": 1}),
    ("doubled_braces", '{{"a": {{"b": 1}}}}', {"a": {"b": 1}}),
    ("number_syntax", '{"a": [+1, .5, 5.]}', {"a": [1, 0.5, 5.0]}),
    ("surplus_bracket", '{"a": 1}}', {"a": 1}),
    ("surplus_bracket", '{"a": [1]], "b": 2}', {"a": [1], "b": 2}),
    ("wrong_bracket", '{"a": [1, 2}, "b": 3}', {"a": [1, 2], "b": 3}),
    ("missing_bracket", '```json\n{\n  "a": {"b": 1, "c": 2\n  }\n```', {"a": {"b": 1, "c": 2}}),
    ("missing_bracket", '```json\n{"a": {"b": [1\n```', {"a": {"b": [1]}}),
    ("missing_bracket", '{"a": [{"b": 1], "c": 2}', {"a": [{"b": 1}], "c": 2}),
    ("missing_bracket", '{"a": [{"b": 1]}', {"a": [{"b": 1}]}),
    ("missing_bracket", '[{"a": [1}, {"a": [2]}]', [{"a": [1]}, {"a": [2]}]),
    ("missing_bracket", '```json\n{"a": [1, 2}\n```', {"a": [1, 2]}),
    ("missing_bracket", '[{"a": 1, "b": 2, {"a": 3}]', [{"a": 1, "b": 2}, {"a": 3}]),
    ("wrong_bracket", '[{"a": 1], {"a": 2}]', [{"a": 1}, {"a": 2}]),
    ("bare_backslash", r'{"a": "\frac{1}{2}"}', {"a": r"\frac{1}{2}"}),
    ("invalid_escape", r'{"a": "\“x\” it\'s"}', {"a": "“x” it's"}),
    ("invalid_escape", r'{"a\_b": "in\_use", "c": "$a\_b$"}', {"a_b": "in_use", "c": r"$a\_b$"}),
    ("curly_quotes", "{„a“: „b“, ＂c＂: 1}", {"a": "b", "c": 1}),
    ("joined_strings", '{"a": "x " +\n "y" + "z", "b": "p " + "q"}', {"a": "x yz", "b": "p q"}),
    ("over_escaped", r"{\"a\": [\"x \\\"y\\\"\\n\\\\\", 1]}", {"a": ['x "y"\n\\', 1]}),
    ("over_escaped", r'{"a":\n\t\"\\ud83d\\ude00\"\n}', {"a": "😀"}),
    ("missing_quote", '{\n "a": "x, y,\n "b": "z,"\n}', {"a": "x, y", "b": "z,"}),
    ("missing_quote", '{\r\n "a": "x,\r\n "b": 1\r\n}', {"a": "x", "b": 1}),
    (
        "missing_quote",
        '{"a": x y", b": 1, "c: "z", "d: 2, "e: f": 3}',
        {"a": "x y", "b": 1, "c": "z", "d": 2, "e: f": 3},
    ),
    ("inner_quote", '{"a": "the sign ":" is", "b": 1}', {"a": 'the sign ":" is', "b": 1}),
    ("missing_quote", '[\n "x,\n "y"\n]', ["x", "y"]),
    ("missing_quote", '[\n {\n  "a": "x\n },\n {"a": "y"}\n]', [{"a": "x"}, {"a": "y"}]),
    ("missing_quote", '```json\n{\n "a": ["x\n ]\n}\n```', {"a": ["x"]}),
    ("raw_control", '{\n "a": "x,\ny,\n}, z"\n}', {"a": "x,\ny,\n}, z"}),
    ("literal_case", '{"a": [TRUE, FALSE, NULL, Null]}', {"a": [True, False, None, None]}),
    (
        "python_set",
        "{'a': {'x', 'y'}, 'b': {1, 2}, 'c': {}}",
        {"a": ["x", "y"], "b": [1, 2], "c": {}},
    ),
    ("spare_brace", '{"{"a": 1}', {"a": 1}),
    ("number_syntax", '{"a": -3_600_000, "b": 1_000.5}', {"a": -3600000, "b": 1000.5}),
    ("inner_quote", '{"a": "so {"x": "7", "y": ""}, no"}', {"a": 'so {"x": "7", "y": ""}, no'}),
    ("inner_quote", '{"a": "{"x": ["y", "z"]}", "b": 1}', {"a": '{"x": ["y", "z"]}', "b": 1}),
    ("inner_quote", '{"a": "f("a", ", ") gives `";"`"}', {"a": 'f("a", ", ") gives `";"`'}),
    ("inner_quote", '{"a": "a " " in "x": none"}', {"a": 'a " " in "x": none'}),
    ("inner_quote", '{"a": "press the "+" key"}', {"a": 'press the "+" key'}),
]

REFUSED = [
    ("syntax", r'{"a": "caf\u00e"}'),
    ("syntax", r'{"a": "\u12 x"}'),
    ("syntax", r'{"a": "caf\xe9"}'),
    ("syntax", r'{"a": "\u{1F600}"}'),
    ("syntax", r'{"a": "\u672c\は"}'),
    ("syntax", r'{"a": "C:\Logs\a.txt\nfound"}'),
    ("syntax", r"{\"a\": \"say \"hi\" now\"}"),
    ("syntax", '{"a": ["web1" web2", "web3"]}'),
    ("syntax", '{"a": fullName}'),
    ("syntax", '{"a": full_name}'),
    ("syntax", '{"a": NONE}'),
    ("syntax", '{"a": 2024_01}'),
    ("syntax", '{"a": "x " + name}'),
    ("syntax", "{'a': {'x'}}"),
    ("syntax", "{'a': {'x', 'y': 1}}"),
    ("syntax", '[{"a": 1, {"b": 2}}]'),
    ("syntax", '{\n "a": "Set\n "b": true\nthere"\n}'),
    ("syntax", '{"a": {/* as it was */}}'),
    ("syntax", '{"a": [1\n// y el resto\n]}'),
    ("syntax", '{"a": [1, /* ostatní */]}'),
    ("syntax", '```json\n{"a": [1\n// y el resto\n```'),
    ("truncated", '{\n "a": "x\n}'),
    ("truncated", '```json\n{\n "a": "if (x) {\n}\n```'),
    ("truncated", '{"a": [1, 2}'),
    ("syntax", '{"a": 12", "b": 1}'),
    ("syntax", '["5", tall", "x"]'),
    ("syntax", '{"a": [,1]}'),
    ("syntax", '{"a": [12 345]}'),
    ("syntax", '{"a": [1 -2]}'),
    ("syntax", '{"a": [27", 3"]}'),
    ("syntax", '{"a": [red green\nblue]}'),
    ("syntax", '{"a": 5 kg, "b": 1}'),
    ("syntax", '{"a": 007}'),
    ("syntax", '{"a": 1.2.3}'),
    ("syntax", '{"a": 0x1F}'),
    ("syntax", '{"a": 2024-01-05}'),
    ("syntax", '{"a": 1,234, "b": 2}'),
    ("syntax", '{"a": 1e999}'),
    ("syntax", '{"a": 10 // 3,\n"b": 1}'),
    ("syntax", '{"a": 2 * 3}'),
    ("syntax", '{"a": 10 // 3\n}'),
    ("syntax", '{"a": 10 // n\n}'),
    ("syntax", '{"a": new Date}'),
    ("syntax", '{"a": await fetch}'),
    ("syntax", '{"a": typeof x}'),
    ("syntax", '{"a": x instanceof Y}'),
    ("syntax", '{"a": ["x", 等等]}'),
    ("syntax", '{"a": "2024"", "b": 1}'),
    ("syntax", '{"a": "„x, "b": "y"}'),
    ("syntax", '{"a": [/* list of names */]}'),
    ("syntax", '[{"a": 1}, // 2 to 50 follow the same pattern\n{"a": 51}]'),
    ("syntax", '["a"] * 3'),
    ("syntax", '["a"]*3'),
    ("syntax", '["a"] * n'),
    ("syntax", '{"a": 10 // 3 + 1\n}'),
    ("syntax", '{"a": 10 // 3*2,\n"b": 1}'),
    ("syntax", '{"a": #ff8800,\n"b": 1}'),
    ("syntax", '{"a": (1)}'),
    ("syntax", '{"a": NaN}'),
    ("syntax", '{"a": -Infinity}'),
    ("syntax", '{"a": undefined}'),
    ("syntax", '{"a": None of these}'),
    ("syntax", '{"a": string}'),
    ("syntax", '{"a": yes or no}'),
    ("syntax", '{"a": user.name}'),
    ("syntax", '{"total": total}'),
    ("syntax", '{"a": price - cost}'),
    ("syntax", '```python\nreturn {"a": result}\n```'),
    ("syntax", '{"a": [1, ...]}'),
    ("syntax", '{"a": 1, ...}'),
    ("syntax", '{"a": [1, /* more items */]}'),
    ("syntax", '{"a": [1] // the rest of the fields are the same\n}'),
    ("syntax", '{"a"}'),
    ("syntax", '{"a": "x" or "y"}'),
    ("syntax", '{"a": "x" | "y"}'),
    ("syntax", '{"a": "x, "b": "y"}'),
    ("syntax", '{"a": "say "hi", "b": "y"}'),
    ("syntax", '["x, "y", "z"]'),
    ("syntax", '{"a": "x" #tag more",\n"b": 1}'),
    ("syntax", r'{"a": "C:\dir\", "b": "x"}'),
    ("syntax", r'{"a": "\\server\share"}'),
    ("syntax", '{"a": """x = "\\n"\ny"""}'),
    ("syntax", '{{"a": 1}, {"b": 2}}'),
    ("syntax", '{"x": {"a": [1]], "b": 2}}'),
    ("syntax", '{"a": Room #5, "b": 1\n}'),
    ("syntax", '{"a": １２}'),
    ("syntax", '{"a": low/medium/high}'),
    ("syntax", '{"a": x for x in y}'),
    ("syntax", '{"a": List of names}'),
    ("syntax", '{"a": [Your Name]}'),
    ("syntax", '{"a": TODO}'),
    ("syntax", '{"a": tru}'),
    ("syntax", '{"a": n/2}'),
    ("syntax", '{"user_name": userName}'),
    ("syntax", '{"a": [1, /* (more cities) */ 9]}'),
    ("syntax", '{"a": [1, /* 2 to 8 omitted */ 9]}'),
    ("syntax", '{"a": 1 /* more to come */}'),
    ("syntax", '{"a": [1, 2, and 3]}'),
    ("syntax", '{"a": ("one "\n"string")}'),
    ("syntax", '{"a": (see above, page two)}'),
    ("syntax", '{"a": ["a fact" [1], "another" [2]]}'),
    ("syntax", r"{'a': 'caf\xe9'}"),
    ("syntax", r"""{'a': "l'\xe9t\xe9"}"""),
    ("syntax", r"""{'a': "\sum \pi it's\xa0so"}"""),
    ("syntax", '```json\n{\n  "a": {\n    "b": 1,\n  "c": 2\n}\n```'),
    ("syntax", f"```json\n[\n  [\n{'    1,' * 30}\n  [3]\n]\n```"),
    ("duplicate_key", '{"a": 1, "a": true}'),
    ("duplicate_key", '{"a": {"b": [1]}, "a": {"b": [2]}}'),
    ("truncated", '```json\n{"a": [1,\n```'),
    ("truncated", '```json\n{"a": 1 // note, "b": 2}\n```'),
    ("truncated", '{"a": 1\n```'),
]


def test_each_repair_has_a_case():
    of_calls = {"call_markup", "leaked_markup", "repeated_arguments"}
    assert {code for code, _, _ in MENDED} == set(SYNTAX_REPAIRS) - of_calls


@pytest.mark.parametrize(("code", "text", "value"), MENDED)
def test_mended(code, text, value):
    result = parse_every_way(text)
    assert repr(result.value) == repr(value)
    assert codes(result.repairs) in ([code], ["single_quotes", code])
    if code != "bare_backslash":
        assert codes(parse_every_way(text, repair=False).errors) == ["syntax"]


@pytest.mark.parametrize(("code", "text"), REFUSED)
def test_refused(code, text):
    errors = parse_every_way(text).errors
    assert codes(errors) == [code]
    assert errors[0].startswith("Invalid JSON: ")


@pytest.mark.parametrize(
    ("text", "reason", "value"),
    [
        ('{"a": [1, 2', "stop", {"a": [1, 2]}),
        ('{"a": "x"', "end_turn", {"a": "x"}),
        ('{"a": "x"', "stop_sequence", None),
        ('{"a": "x"', "length", None),
        ('{"a": "x"', None, None),
        ('{"a": "x', "stop", None),
        ('{"a": 1,', "stop", None),
        ('{"a": [', "stop", None),
        ('{"a": 0.', "stop", None),
        ('{"a": tr', "stop", None),
        ('{"a": 1 // note', "stop", None),
    ],
)
def test_brackets_are_supplied_only_if_the_model_had_finished(text, reason, value):
    result = parse_every_way(text, finish_reason=reason)
    assert (result.value if result.valid else None) == value
    assert codes(result.errors) == ([] if value else ["truncated"])


@pytest.mark.parametrize(
    "remark",
    [
        "more details below",
        "rounded; other sources say 32",
        "estimated...",
        "1 more than last year",
        "seconds omitted",
        "no other fields apply",
        "remaining days until renewal",
        "其他来源为32",
        "height 5'11\"",
    ],
)
def test_a_remark_on_a_member_is_dropped(remark):
    text = f'{{"a": 1, // {remark}\n"b": 2 // {remark}\n}}'
    assert parse_every_way(text).value == {"a": 1, "b": 2}


@pytest.mark.parametrize(
    "words",
    [
        "and 47 others",
        "(continued)",
        "repeat for each user",
        "the list goes on",
        "同上",
        "más",
        "TODO",
        "usw.",
        "생략",
    ],
)
@pytest.mark.parametrize("frame", ['[{"a": 1}\n// %s\n]', '{"a": 1, /* %s */}'])
def test_a_comment_that_stands_for_the_last_members_is_refused(frame, words):
    assert "in place of data" in parse_every_way(frame % words).errors[0]


@pytest.mark.parametrize(
    ("member", "advice"),
    [
        ('"x" | "y"', "just one"),
        ('1, "b" "x"', "then a colon"),
        ("NaN", "finite number"),
        ("1,250", "cannot hold a comma"),
    ],
)
def test_a_common_mistake_is_named(member, advice):
    assert advice in parse_every_way(f'{{"a": {member}}}').errors[0]


@pytest.mark.parametrize(
    "text",
    [
        "2031-05-09",
        "2031-05-09T10:30:00+02:00",
        "09:30",
        "1.2.3",
        "v2.0.1-rc.1",
        "02134",
        "555-010-2000",
        "550e8400-e29b-41d4-a716-446655440000",
        "f47ac10b-58cc-4372-a567-0e02b2c3d479",
    ],
)
def test_a_date_or_an_id_needs_no_quotes_where_the_schema_asks_for_a_string(text):
    schema = {"a": {"type": "string"}, "b": {"type": "number"}}
    assert parse_every_way(f'{{"a": {text}, "b": 1}}', schema).value == {"a": text, "b": 1}
    assert not parse_every_way(f'{{"b": {text}}}', schema).valid


@pytest.mark.parametrize("text", ["10-3", "1/2", "2 + 2", "3*4", "12 kg", "userId2", "0x1F"])
def test_arithmetic_and_code_are_no_string(text):
    assert not parse_every_way(f'{{"a": {text}}}', {"a": {"type": "string"}}).valid


def test_an_identifier_is_text_if_the_schema_lists_it():
    schema = {"a": {"type": "string", "enum": ["in_use", "free"]}}
    assert parse_every_way('{"a": in_use}', schema).value == {"a": "in_use"}


@pytest.mark.parametrize(
    ("text", "rule", "is_read"),
    [
        ('{"b": vrai}', None, False),
        ('{"a": "x", "b": active}', None, True),
        ('{"a": "x", "b": nulo}', {"type": "string", "nullable": True}, False),
        ('{"a": "x", "b": open}', {"type": "string"}, True),
        ('{"a": "x", "b": open}', {"enum": ["open", None]}, True),
        ('{"a": "x", "b": yes}', {"type": "boolean"}, True),
        ('{"a": "x", "b": Oslo}', None, True),
        ('{a: "x", b: open}', None, True),
    ],
)
def test_a_bare_word_is_refused_where_it_may_be_a_literal(text, rule, is_read):
    assert sp.parse(text, rule and sp.Schema.from_fields({"b": rule})).valid == is_read


@pytest.mark.parametrize("items", ['"Heat it and "\n"stir."', '"Heat it" " and stir"', "'a' 'b'"])
def test_strings_that_may_be_one_get_no_comma(items):
    assert "expected a comma" in parse_every_way(f'{{"a": [{items}]}}').errors[0]


@pytest.mark.parametrize(
    ("items", "is_read"),
    [
        ("1,\n2 // ja 40 muuta", False),
        ("1,\n2 // (loput pois)", False),
        ('{"b": 1},\n{"b": 2} // loput on jätetty pois', False),
        ("1, // week 1\n2 // week 2", True),
        ("1, // 40 kg\n2", True),
        ("1,\n2 // a rough guess", True),
        ('{"b": 1},\n{"b": 2} // newest', True),
    ],
)
def test_a_lone_comment_on_the_last_item_may_stand_for_more(items, is_read):
    assert parse_every_way(f'{{"a": [\n{items}\n]}}').valid == is_read


def test_a_comma_is_shown_once_it_is_known_to_be_in_the_string():
    parser = sp.Parser()
    parser.feed('{\n "a": "x,')
    assert parser.partial == {"a": "x"}
    parser.feed(" y,")
    assert parser.partial == {"a": "x, y"}
    assert parser.result().parsed == {"a": "x, y,"}


def test_a_doubled_brace_may_be_spare():
    assert parse_every_way('{{"a": 1}').value == {"a": 1}
    assert not parse_every_way('{{"a": 1}', finish_reason="length").valid


@pytest.mark.parametrize("ending", ["x”,", "x',", "x, ", "x},", "x, // note", "{x,"])
def test_a_quote_is_not_supplied_after_what_may_be_structure(ending):
    text = f'{{\n "o": {{\n  "a": "{ending}\n  "b": "y"\n }}\n}}'
    assert not parse_every_way(text, finish_reason="stop").valid


@pytest.mark.parametrize("key", ["{", "{'a': 1", "a: ", 'a: 1 "b', "{ "])
def test_an_odd_key_in_valid_json_is_left_alone(key):
    result = parse_every_way(json.dumps({key: "x"}))
    assert (result.value, result.repairs) == ({key: "x"}, [])


def test_a_set_of_one_is_read_where_the_schema_asks_for_a_list():
    assert parse_every_way("{'a': {'x'}}", {"a": {"type": "array"}}).value == {"a": ["x"]}


def test_a_repair_says_where_and_how_often():
    [repair] = sp.parse('Here: {"a": {"b": True, "c": None}}').repairs
    assert (repair.path, repair.offset, repair.count) == (("a", "b"), 18, 2)
    assert repair.meaning == SYNTAX_REPAIRS["python_literal"]


def test_a_syntax_error_says_where_and_keeps_what_was_read():
    result = parse_every_way('Sure.\r\n{\r\n  "a": 1,\r\n  "b": <n>\r\n}')
    [error] = result.errors
    assert (error.line, error.column, error.path) == (4, 8, ("b",))
    assert error.endswith("(line 4, column 8)")
    assert result.parsed == {"a": 1}


@pytest.mark.parametrize(
    ("text", "is_read"),
    [
        ('{"a": [[1], [2, [3]]}', False),
        ("[[1, 2], [3, 4, [5, 6]]", False),
        ('{"a": [["x", [1]], ["y", [2]]}', True),
        ('{"a": [[1], [2]}', True),
        ('{"b": {"c": 1, "d": 2}', False),
        ('{"d": 2, "b": {"c": 1, "e": 2}', True),
        ('{\n"x": "one”,\n"d": 2\n}', False),
        ('{\n"x": "one，\n"d": 2\n}', False),
        ('{\n"x": "“one” more,\n"d": 2\n}', True),
    ],
)
def test_a_missing_mark_is_supplied_only_if_it_has_one_place(text, is_read):
    schema = {"type": "object", "properties": {"b": {"properties": {"c": {}}}, "d": {}}}
    assert sp.parse(text, schema if '"d"' in text else None, "stop").valid == is_read


def test_a_numbered_name_is_not_cut_at_its_sign():
    assert not parse_every_way("{address: Flat # 4 Larch Row\n}")
    assert parse_every_way("{city: Denholt # the nearest\n, n: 1}").value == {
        "city": "Denholt",
        "n": 1,
    }
