"""`parse_many` gives what `parse` gives, lazily and in order, and `Report` adds it up."""

import json
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import nullcontext
from itertools import count, islice
from multiprocessing import get_context

import pytest

import streamparse as sp
from streamparse.batch import report as report_module

SCHEMA = {
    "type": "object",
    "properties": {"items": {"type": "array", "items": {"type": "integer"}}},
    "required": ["items"],
}
TEXTS = ['{"items": [1]}', "{items: ['2', '3',]}", '{"items": ["x", "y"]}', "{}", "Sorry."]
EXECUTORS = {
    "none": nullcontext,
    "threads": lambda: ThreadPoolExecutor(2),
    "processes": lambda: ProcessPoolExecutor(2, get_context("spawn")),
}


@pytest.fixture(scope="module", params=EXECUTORS)
def executor(request):
    with EXECUTORS[request.param]() as executor:
        yield executor


@pytest.mark.parametrize("options", [{}, {"repair": False}, {"limits": sp.Limits(depth=1)}])
def test_results_are_those_of_parse(executor, options):
    texts = TEXTS * 9
    results = sp.parse_many(texts, SCHEMA, executor, batch_size=4, **options)
    assert list(results) == [sp.parse(text, SCHEMA, **options) for text in texts]


def test_an_endless_source_is_read_only_a_little_ahead(executor):
    numbers = count()
    results = sp.parse_many(map(str, numbers), None, executor, batch_size=10, ahead=3)
    assert [result.value for result in islice(results, 25)] == list(range(25))
    assert next(numbers) <= 25 + 3 * 10


def test_results_come_before_the_sources_error(executor):
    def source():
        yield from "123"
        raise OSError("gone")

    results = sp.parse_many(source(), None, executor, batch_size=2)
    assert [result.value for result in islice(results, 3)] == [1, 2, 3]
    with pytest.raises(OSError, match="gone"):
        next(results)


def test_pairs_and_unreadable_rows(executor):
    replies = [("12", "stop"), ("12", "length"), sp.Unreadable('torn: {"a": 1}')]
    results = sp.parse_many(replies, None, executor)
    codes = [[error.code for error in result.errors] for result in results]
    assert codes == [[], ["truncated"], ["unreadable_row"]]


@pytest.mark.parametrize(
    ("texts", "options", "error"),
    [
        ("{}", {}, TypeError),
        ([], {"schema": {"age": int}}, sp.SchemaError),
        ([], {"pik": "first"}, TypeError),
        ([], {"batch_size": 0}, ValueError),
    ],
)
def test_the_callers_mistakes_raise_at_once(texts, options, error):
    with pytest.raises(error):
        sp.parse_many(texts, **options)


def test_report_counts_by_code_and_path():
    report = sp.Report(sp.parse_many(TEXTS, SCHEMA))
    assert (report.total, report.valid, report.invalid) == (5, 2, 3)
    assert report.errors == {("type", "items.*"): 2, ("required", "items"): 1, ("no_json", ""): 1}
    assert report.repairs["string_to_number", "items.*"] == 2
    saved = json.loads(json.dumps(report.to_dict()))
    assert saved["errors"][0] == {"code": "type", "path": "items.*", "count": 2}


def test_reports_add_up_and_pickle():
    parts = [sp.Report([result]) for result in sp.parse_many(TEXTS, SCHEMA)]
    whole = sp.Report(sp.parse_many(TEXTS, SCHEMA))
    assert sum(parts) == sum(reversed(parts), sp.Report()) == pickle.loads(pickle.dumps(whole))
    assert [part.total for part in parts] == [1] * 5
    with pytest.raises(TypeError):
        whole + 1


def test_made_up_keys_do_not_grow_a_report_without_end(monkeypatch):
    monkeypatch.setattr(report_module, "MAX_PLACES", 5)
    texts = [json.dumps({"items": [], f"key{n}": 1}) for n in range(50)]
    report = sp.Report(sp.parse_many(texts, SCHEMA, extra="error"))
    assert (len(report.errors), report.errors["extra", "(other)"]) == (6, 45)


@pytest.mark.parametrize(
    "damaged",
    [
        {"type": "ai", "content": "", "tool_calls": [5], "invalid_tool_calls": [None]},
        {
            "output": {"message": {"content": [5, {"citationsContent": 5}]}},
            "stopReason": "end_turn",
        },
    ],
)
def test_a_response_with_damaged_members_does_not_end_the_run(damaged):
    assert [result.valid for result in sp.parse_many([damaged, "[1]"])] == [False, True]
