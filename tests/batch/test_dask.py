"""Two Dask workers on loopback give the same results as one process."""

import json
import runpy
from pathlib import Path

import pytest
from dask.distributed import Client, LocalCluster

import streamparse as sp

ROOT = Path(__file__).parents[2]
ROWS = [json.loads(line) for line in (ROOT / "tests/data/replies.jsonl").read_bytes().splitlines()]
TEXTS = ["".join(row["chunks"]) for row in ROWS]
SCHEMA = sp.Schema(ROWS[0]["schema"])


@pytest.fixture(scope="module")
def client():
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
    )
    with cluster, Client(cluster) as client:
        yield client


def test_parse_many_on_a_clients_executor(client):
    results = sp.parse_many(TEXTS * 2, SCHEMA, client.get_executor(), batch_size=48)
    assert list(results) == list(sp.parse_many(TEXTS * 2, SCHEMA))


def test_the_example_adds_up_many_logs(client, tmp_path):
    paths = [tmp_path / f"{number}.jsonl" for number in range(4)]
    for number, path in enumerate(paths):
        path.write_text("".join(json.dumps({"reply": text}) + "\n" for text in TEXTS[number::4]))
    check_logs = runpy.run_path(str(ROOT / "examples/dask_logs.py"))["check_logs"]
    report = check_logs(client, paths, "reply", SCHEMA)
    assert report == sp.Report(sp.parse_many(TEXTS, SCHEMA))
    assert 0 < report.valid < report.total == len(TEXTS)
