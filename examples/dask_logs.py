"""Check many logs on a Dask cluster, and add up their reports.

    python examples/dask_logs.py logs/*.jsonl.gz --field reply --schema order.json

Without --scheduler, a cluster is started on this machine. With it, the workers need
streamparse-llm installed, and must see the logs at the same paths.
"""

import argparse
import json
from pathlib import Path

from dask.distributed import Client

import streamparse as sp


def check_log(path: Path, field: str | None, schema: sp.Schema | None) -> sp.Report:
    """Runs on a worker, which reads the log itself: only the small report travels."""
    return sp.Report(sp.parse_many(sp.read_transcript(path, field), schema))


def check_logs(
    client: Client, paths: list[Path], field: str | None, schema: sp.Schema | None
) -> sp.Report:
    """One task for each log."""
    # Not pure: a log may have changed since a task with the same arguments ran.
    reports = client.map(check_log, paths, field=field, schema=schema, pure=False)
    return sum(client.gather(reports), sp.Report())


def main() -> None:
    parser = argparse.ArgumentParser(description="Check many logs on a Dask cluster.")
    parser.add_argument("logs", nargs="+", type=Path)
    parser.add_argument("--field", help="where a row has the reply")
    parser.add_argument("--schema", type=Path, help="a file of JSON Schema or field rules")
    parser.add_argument("--scheduler", help="the address of a running cluster")
    arguments = parser.parse_args()
    schema = arguments.schema and sp.Schema(json.loads(arguments.schema.read_bytes()))
    paths = [path.resolve() for path in arguments.logs]
    with Client(arguments.scheduler) as client:
        report = check_logs(client, paths, arguments.field, schema)
    print(json.dumps(report.to_dict(), indent=2))


if __name__ == "__main__":
    main()
