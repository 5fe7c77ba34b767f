"""`streamparse batch`: one line for each row, a summary, and no harm to any other file."""

import gzip
import json
import os
import sys

import pytest
from wire import FORMATS, Reply

from streamparse.batch import log

LOG = (
    '{"id": "a", "reply": "{name: \'Ann\', age: \'3\'}"}\n'
    "\n"
    '{"id": "b", "reply": "{\\"age\\": 4}"}\n'
    '{"id": "c", "rep\n'
    '{"id": NaN, "reply": "{\\"name\\": \\"Di\\"}"}'
)
BATCH = "batch in --field reply --schema person.json"


def test_one_line_for_each_row(run):
    ran = run(f"{BATCH} --keep id", LOG)
    first, second, torn, last = ran.values
    assert ran.status == 0
    ann = {"name": "Ann", "age": 3}
    assert first == {"row": 1, "id": "a", "parsed": ann, "errors": [], "valid": True}
    assert (second["row"], second["errors"]) == (2, ["Missing required field: name"])
    assert (torn["row"], torn["id"], torn["parsed"], torn["valid"]) == (3, None, None, False)
    assert (last["row"], last["id"], last["valid"]) == (4, None, True)


def test_the_summary_and_the_report(run, folder):
    (folder / "report.json").write_text("an earlier and longer report" * 100)
    ran = run(f"{BATCH} --report report.json", LOG)
    lines = [line.replace("■", "").split() for line in ran.err.splitlines()]
    assert ran.err.startswith("4 rows: 2 valid (50.0%), 2 invalid\n")
    assert ["name", "required", "1"] in lines
    assert ["unquoted_key", "2"] in lines
    report = json.loads((folder / "report.json").read_text())
    assert (report["total"], report["valid"]) == (4, 2)
    assert {"code": "required", "path": "name", "count": 1} in report["errors"]


@pytest.mark.parametrize(("name", "decode"), [("out", bytes), ("out.gz", gzip.decompress)])
def test_output_to_a_file(run, folder, name, decode):
    assert run(f"{BATCH} -o {name}", LOG).out == ""
    assert decode((folder / name).read_bytes()).decode() == run(BATCH, LOG).out


def test_two_jobs_give_what_one_gives(run, folder, monkeypatch):
    monkeypatch.setattr(log, "BLOCK_BYTES", 300)
    code = "import dataclasses\n@dataclasses.dataclass\nclass Named:\n    name: str"
    (folder / "named.py").write_text(code)
    arguments = "batch in --field reply --keep id --schema named:Named --jobs"
    one, two = (run(f"{arguments} {jobs}", (LOG + "\n") * 50) for jobs in (1, 2))
    assert one == two
    assert [line["row"] for line in two.values] == list(range(1, 201))


def test_rows_of_batch_results(run):
    chat = FORMATS["openai"](Reply('{"name": "Ann"}'))[1]
    message = FORMATS["anthropic"](Reply('{"name": "Bo"}', finish="filtered"))[1]
    rows = [
        {"custom_id": "a", "response": {"status_code": 200, "body": chat}, "error": None},
        {"custom_id": "b", "result": {"type": "succeeded", "message": message}},
        {"custom_id": "c", "result": {"type": "expired"}},
        {"custom_id": "d", "response": {"status_code": 200, "body": {"data": []}}},
        {"custom_id": "e", "response": {"status_code": 200, "body": {**chat, "choices": 7}}},
    ]
    ran = run("batch in --keep custom_id", "\n".join(map(json.dumps, rows)))
    verdicts = {line["custom_id"]: line["valid"] for line in ran.values}
    assert verdicts == {"a": True, "b": False, "c": False, "d": False, "e": False}
    assert run("batch in --field response.body", json.dumps(rows[0])).values[0]["valid"]


def test_a_finish_field_and_rows_in_an_object(run):
    rows = [{"t": "12", "why": "stop"}, {"t": "12", "why": "length"}]
    ran = run("batch in --rows data --field t --finish-field why", json.dumps({"data": rows}))
    assert [line["valid"] for line in ran.values] == [True, False]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--field replies", "The fields are: id, reply"),
        ("--field reply --keep uid", "No row has the field 'uid'"),
        ("--field reply --keep valid", "--keep .valid"),
        ("--field reply --jobs 0", "from 1 to"),
        ("--field reply --report nowhere/report", "nowhere/report: No such file"),
        ("--field reply -o nowhere/out", "nowhere/out: No such file"),
        ("--field reply -o .", "Is a directory"),
    ],
)
def test_wrong_use_leaves_earlier_output_alone(run, folder, flags, words):
    files = [folder / "out", folder / "report"]
    for file in files:
        file.write_text("earlier")
    ran = run(f"batch in -o out --report report {flags}", LOG)
    assert (ran.status, [file.read_text() for file in files]) == (2, ["earlier"] * 2)
    assert words in ran.err


@pytest.mark.parametrize(
    "flags",
    ["-o in", "-o ./in", "-o soft", "-o hard", "--report in", "-o person.json", "-o x --report x"],
)
def test_no_file_is_overwritten_by_another(run, folder, flags):
    (folder / "in").touch()
    os.symlink("in", "soft")
    os.link("in", "hard")
    ran = run(f"{BATCH} {flags}", LOG)
    assert (ran.status, (folder / "in").read_text()) == (2, LOG)
    assert "would overwrite" in ran.err


@pytest.mark.parametrize("schema", ["kept_types.py:Row", "kept_types:Row"])
def test_the_file_of_a_python_type_is_not_overwritten(run, folder, schema):
    (folder / "kept_types.py").write_text("Row = list[int]")
    ran = run(f"batch in --field reply --schema {schema} -o kept_types.py", LOG)
    del sys.modules["kept_types"]
    assert "would overwrite the schema" in ran.err
    assert (folder / "kept_types.py").read_text() == "Row = list[int]"


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_damaged_document_gives_its_first_rows_and_fails(run, jobs):
    ran = run(f"batch in --jobs {jobs}", '["1", "2", "3')
    assert (ran.status, [line["parsed"] for line in ran.values]) == (2, [1, 2])
    assert ran.err.startswith("2 rows")
    assert "past row 2" in ran.err


def test_a_log_of_failed_requests_is_not_a_wrong_field(run):
    ran = run(BATCH, '{"reply": null}\n' * 2)
    assert (ran.status, [line["errors"] for line in ran.values]) == (
        0,
        [["The field 'reply' is null"]] * 2,
    )


def test_an_empty_log(run):
    assert run(BATCH, "") == (0, "", "0 rows\n")


def test_model_text_reaches_the_terminal_as_text(run):
    reply = json.dumps({"name": "\ud800", "\x1b[2J\x9b[/bold]\udc00": 1})
    ran = run(f"{BATCH} --extra error", json.dumps({"reply": reply}))
    assert all(line.isprintable() for line in (ran.out + ran.err).split("\n"))
    assert ran.values[0]["parsed"]["name"] == "\ufffd"
    assert "lone surrogate" in ran.err
