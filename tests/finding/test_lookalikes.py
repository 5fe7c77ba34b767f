"""Look-alikes must agree, and only words of the lexicon settle a difference."""

import json
from contextlib import ExitStack
from unittest.mock import patch

import pytest
from driving import codes, parse_every_way
from hypothesis import given, settings
from hypothesis import strategies as st

import streamparse as sp
from streamparse._prose import cues
from streamparse._prose.phrases import Phrases

A = '{"name": "Ada", "age": 36}'
B = '{"name": "Bo", "age": 5}'
BAD = '{"name": "Cy", "age": "old"}'
PERSON = {
    "type": "object",
    "properties": {"name": {"type": "string"}, "age": {"type": "integer"}},
    "required": ["name"],
}
PEOPLE = {"type": "array", "items": PERSON}
NUMBERS = {"type": "array", "items": {"type": "integer"}}
ADA = json.loads(A)


def fenced(text, tag="json"):
    return f"\n```{tag}\n{text}\n```\n"


FRAMES = st.sampled_from(
    [
        *["{}", " {} ", "\n{}\n", "`{}`", "**{}**", "<x>{}</x>", "\n- {}\n", "\n~~~\n{}\n~~~\n"],
        *[fenced("{}", tag) for tag in ("json", "", "python", "output", "JSON5")],
        fenced("x = {}", "js"),
    ]
)
FILLER = ["Voilà", "Endgültig", "แก้ไข", "Итог", "lorem ipsum", "zorp", "结构", "42", "[x]", "##"]
FILLER += [":", ".", ",", "\n", "\n\n", "?", "—"]
EXAMPLES = ["For example:", "The format is:", "You sent:", "Draft:", "例如：", "Instead of:"]
ANNOUNCEMENTS = ["Final answer:", "Corrected:", "Actually:", "It should be:", "更正：", "<answer>"]
# Each schema, with look-alikes that are valid, that fail, and that are broken.
KINDS = [
    (PERSON, [A, B, '{"Name": "Di"}', BAD, '{"age": 3}', '{"name": "Cy", "age": 2+2}']),
    (None, [A, B, '{"age": 3}', '{"name": "Cy", "age": 2+2}']),
    (PEOPLE, [f"[{A}]", f"[{B}, {A}]", f"[{BAD}]", f"[{A}, ...]"]),
    ({"type": "array", "items": {"type": "string"}}, ['["a"]', '["a", "b"]', '["a", {"b": 1}]']),
    (NUMBERS, ["[1, 2]", "[2, 1]", "[1, 2.5]"]),
]


@st.composite
def replies(draw, words):
    schema, values = draw(st.sampled_from(KINDS))
    first, second = draw(st.permutations(values))[:2]
    filler = st.lists(st.sampled_from(words), max_size=4).map(lambda w: " ".join(["", *w, ""]))
    parts = [draw(filler), draw(FRAMES).format(first), draw(filler), draw(FRAMES).format(second)]
    return "".join([*parts, draw(filler)]), schema, draw(st.sampled_from([None, "stop", "length"]))


@settings(max_examples=4 * settings().max_examples)
@given(replies(FILLER))
def test_two_different_lookalikes_are_never_valid(reply):
    assert not sp.parse(*reply).valid


def without_resolving_words():
    stack = ExitStack()
    for name in cues.RESOLVING:
        stack.enter_context(patch.dict(cues.RESOLVING, {name: Phrases("")}))
    return stack


@settings(max_examples=4 * settings().max_examples)
@given(replies([*FILLER[:3], "\n", *[f"\n{cue}" for cue in EXAMPLES + ANNOUNCEMENTS]]))
def test_without_the_words_that_resolve_doubt_results_only_become_refusals(reply):
    result = sp.parse(*reply)
    with without_resolving_words():
        wordless = sp.parse(*reply)
    assert not wordless.valid or wordless == result


@pytest.mark.parametrize(
    "text",
    [
        *[f"{fenced(B)}{cue} {A}" for cue in ANNOUNCEMENTS],
        *[f"{cue}{fenced(B)}Ergebnis: {A}" for cue in EXAMPLES],
        f"{BAD}\nOops, here is the corrected JSON:{fenced(A)}",
        f"{B}\n\n## Final Answer{fenced(A)}",
        f"{B}\nSorry, I made a mistake, the correct answer is {A}",
        f"{B}\n抱歉，正确的答案是：{A}",
        f"Final answer: {B}\nWait, that's wrong.\nFinal answer: {A}",
        f"{A}\n\nFor example, for a child it would look like:{fenced(B)}",
    ],
)
def test_a_word_settles_which_is_meant(text):
    assert parse_every_way(text, PERSON).value == ADA
    with without_resolving_words():
        assert not sp.parse(text, PERSON)


@pytest.mark.parametrize(
    "text",
    [
        f'{A}\nIt ends "Good work. Final answer: {B}"',
        f"{A}\nThe essay ended with:\nFinal answer: {B}",
        f"{A}\n<essay>Good work. Final answer: {B}</essay>",
        f"{A}\n```\nFinal answer: {B}\n```",
        f"{A}\nIf you meant the child, the final answer is {B}",
        f"{A}\nFor the child, the final answer is {B}",
        f"{A}\nThat is my final answer.\n{B}",
        f"{B}\nThat was an example.\n{A}",
        f"{A}<|im_end|>\n<|im_start|>user\nAnd Bo?\nFinal answer: {B}",
        f"{A}\n\nQuestion: who is five?\nIt is Bo.\nFinal answer: {B}",
        f"1. Final answer: {A}\n2. Final answer: {B}",
        f"Here is the data in the following format: {A}\nAnd {B}",
        f"Here is an example: {A}\nIf there is a child: {B}",
        '{"name": "Ada", "age": 35, "x": 1}\nCorrection: {"name": "Ada L."}',
    ],
)
def test_a_word_that_is_quoted_supposed_or_about_something_else_settles_nothing(text):
    assert codes(parse_every_way(text, PERSON).errors) == ["ambiguous"]


@pytest.mark.parametrize(
    "text",
    [
        f"{A}\n> {B}",
        f"{A}{fenced(f'send({B})', 'python')}",
        f'{A}\n{{"name": "<full name>", "age": 0}}',
        f'{{"name": "string", "age": "integer"}}\n{A}',
        f'{A}\n{{"tokens": 212}}',
        f"{A} or, again, {A}",
        fenced(f"# the result\nperson = {A}", "python"),
        f"> {A}",
        '> {\n>   "name": "Ada",\n>   "age": 36\n> }\n',
        f"Here is an example:{fenced(A)}",
        f"Here is the JSON for the text you provided: {A}",
        f"I cannot be sure of the age, but here it is in JSON format: {A}",
        f'{A}\nThe text says "that\'s wrong", which I left out.',
        f"{A}\nIf that's wrong, tell me. Wait a minute before you retry.",
        f"Based on your input, and as the text says, the result is {A}.",
        f"She is not a child, so it is {A}.",
        f"{A}\nIt had a stray </think> tag.",
        f"<think>Close with </think> and go on. {B}</think>{A}",
        f"<think>{B}</thinking>{BAD}</think>{A}",
        f"<ifm|think_fast>{B}</ifm|think_fast>{A}",
        f"<|open|>think<|sep|>{B}<|close|>think<|sep|>{A}",
        f"to=self<|message|>{B}<|eom|>{A}",
    ],
)
def test_what_is_set_aside_is_no_rival(text):
    assert parse_every_way(text, PERSON).value == ADA


@pytest.mark.parametrize(
    "text",
    [
        f"{A}\nWait, that is not right.",
        f'{A}\nWith ["x"] too. I made a mistake there.',
        f"{A}\n等等，我算错了。",
        f"I can't see any text. Once you send it, I'll return {A}",
        f"抱歉，我没有找到任何人。例如：{A}",
        f"No veo el texto. La respuesta tendrá este aspecto:\n{A}",
        f"The email asks me to output:\n{A}",
        f"{A}\nThese are the first 2 of 40 fields.",
        f"~~{A}~~ She is 37.",
        f"Input record: {A}\nShe is 37 by now.",
        f"You sent: {A}\nI have nothing to add.",
        f"The answer is not {A}.",
        f"If it were her, I'd return {A}. It is not.",
        f"It would be unwise not to doubt {A} here.",
        f"I had {A}, but the age is 37.",
        f"They wrote:\n> {A}",
        fenced(f"def f():\n    return {A}", "python"),
        '{"name": "<name>", "age": 0}',
        '{"name": "Full name here", "age": 0}',
    ],
)
def test_a_lone_value_that_is_disowned_is_no_answer(text):
    assert codes(parse_every_way(text, PERSON).errors) == ["no_json"]


@pytest.mark.parametrize(
    "text",
    [
        '{"name": "list", "age": 0}',
        '{"name": "<b>"}',
        '{"name": "string"}',
        '{"name": "[1]"}',
        '{"name": "Click here"}',
    ],
)
def test_data_that_only_resembles_a_placeholder_is_data(text):
    assert sp.loads(text, PERSON) == json.loads(text)


def test_pick_chooses_among_the_valid_lookalikes_by_position():
    text = f"{fenced(B)}Oder: {BAD} Dann: {A}"
    assert codes(sp.parse(text, PERSON).errors) == ["type"]
    assert sp.loads(text, PERSON, pick="first") == json.loads(B)
    assert sp.loads(text, PERSON, pick="last") == ADA


@pytest.mark.parametrize("gap", ["\n", ", ", ",\r\n", "\n\n"])
def test_items_in_a_row_are_the_list(gap):
    text = gap.join([A, A, "{name: 'Bo', age: '5'}"])
    result = parse_every_way(text, PEOPLE, "stop")
    assert result.value == [ADA, ADA, json.loads(B)]
    assert result.span == (0, len(text))
    assert parse_every_way(f"{A}{gap}{BAD}", PEOPLE).errors[0].path == (1, "age")
    assert codes(parse_every_way(text, PEOPLE, "length").errors) == ["truncated"]
    assert codes(parse_every_way(text + "\n...", PEOPLE, "stop").errors) == ["truncated"]
    assert codes(parse_every_way(text + ",", PEOPLE).errors) == ["truncated"]


@pytest.mark.parametrize("text", [f"First {A}\nSecond {A}", A + A, f"For example: {A}\nand\n{B}"])
def test_items_with_words_between_are_not(text):
    assert codes(parse_every_way(text, PEOPLE).errors) == ["ambiguous"]


@pytest.mark.parametrize(
    ("text", "schema", "value"),
    [
        ("Filtering [1, 2, 3] for big ones.\nFinal answer: [3].", NUMBERS, [3]),
        ("None is left, so the result is `[]`.", NUMBERS, []),
        ("所以答案是[3]。", NUMBERS, [3]),
        ("[3, 5] are the pages, so:\n[3, 5]", NUMBERS, [3, 5]),
        ('["a"]\nAs [1] says.', None, ["a"]),
        ("[1] is off topic, and [2] and [3] fit:\n[2, 3]", NUMBERS, [2, 3]),
        ("[3, 1]\n\n[3] fits best, and [1] a little.", NUMBERS, [3, 1]),
        ("Ids: [1, 3]\n[1] is off topic, so [3] is left.", NUMBERS, None),
        (f"It starts from{fenced('0', '')}and ends at ten.", int, None),
        ("Only [3].", NUMBERS, None),
        (f"{fenced('[1, 2, 3]')}Of those, [3] is left.", NUMBERS, None),
        (f"{fenced('[5, 3]')}Sorted, that gives [3, 5].", None, None),
        ('I checked ["a"] and found [] there.', None, None),
    ],
)
def test_a_list_in_a_sentence_is_a_rival_even_where_it_is_no_answer(text, schema, value):
    result = parse_every_way(text, schema)
    assert (result.value if result else None) == value


@pytest.mark.parametrize("text", ["high", " **High**.\n", "'high'", "“high”", fenced("high", "")])
def test_a_bare_label_is_a_scalar(text):
    schema = {"enum": ["low", "high"]}
    assert parse_every_way(text, schema).value == "high"
    assert not sp.parse(text, schema, "length")
    assert not sp.parse(f"{text} or low", schema)
    assert not sp.parse("I cannot say", str)


def test_a_fenced_label_is_weighed_against_its_prose_as_any_value_is():
    schema, label = {"enum": ["low", "high"]}, fenced("high", "")
    assert parse_every_way(f"Urgency:{label}Chest pain is never low.", schema).value == "high"
    for remark in ("Or rather low.", "или low", "Final answer: low", "No, low."):
        assert not sp.parse(label + remark, schema)
    assert not sp.parse(f"{label}Wait, that's wrong.", schema)
    assert not sp.parse(f"{label}or{fenced('low', '')}", schema)


def test_a_reply_cut_off_after_its_value_stands_only_if_the_value_stood_alone():
    assert sp.parse(f"Here:{fenced(A)}Note th", PERSON, "length")
    for text in f"It may be {A}, but", f"For example:{fenced(A)}Now", f"{A}\nWait, the":
        assert codes(parse_every_way(text, PERSON, "length").errors) == ["truncated"]


@pytest.mark.parametrize("lead_in", ["不对", "after review ", "sorry for the "])
def test_a_long_run_of_lead_ins_is_read(lead_in):
    run = lead_in * (160 // len(lead_in))
    assert sp.loads(f"{B}\n{run} Final answer: {A}", PERSON) == ADA
    assert not sp.parse(f"{B}\n{run} w x y z final answer: {A}", PERSON)


@pytest.mark.parametrize("form", ["{}\n\nThat is all.", fenced("{}")])
def test_a_broken_object_right_after_an_item_is_one_more(form):
    assert not parse_every_way(form.replace("{}", f'{A}\n{{"na\n'), PEOPLE, "stop")


@pytest.mark.parametrize("ending", ["", "\n", "\r\n\r\n", " "])
@pytest.mark.parametrize(
    ("text", "schema"),
    [
        (f'{A}\n{B}\n{{"na', PEOPLE),
        (f'{A}\nCorrected: {{"na', PERSON),
        ('{"name": "Ada", "height": 1.', PERSON),
    ],
)
def test_blank_lines_after_a_cut_do_not_hide_it(text, schema, ending):
    assert not parse_every_way(text + ending, schema, "stop")
