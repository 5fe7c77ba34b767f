"""Two ways to run the command in an empty folder: in this process, and as one of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

import streamparse
from streamparse.cli import main

PERSON = {"name": {"type": "string", "required": True}, "age": {"type": "integer"}}


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def values(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The working folder, which holds person.json."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE", "LINES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "100")
    (tmp_path / "person.json").write_text(json.dumps(PERSON))
    return tmp_path


@pytest.fixture
def run(folder, capsys):
    """`run("in --all", text)` writes the text to the file `in`, and runs the command."""

    def run(arguments, content=b""):
        (folder / "in").write_bytes(content.encode() if isinstance(content, str) else content)
        try:
            status = main(arguments.split())
        except SystemExit as exit:
            status = exit.code
        return Ran(status, *capsys.readouterr())

    return run


@pytest.fixture
def start():
    """Starts the command with pipes, in a process group of its own, as a shell would."""
    started = []

    def start(arguments, **streams):
        package_home = str(Path(streamparse.__file__).parents[1])
        process = subprocess.Popen(
            [sys.executable, "-m", "streamparse", *arguments.split()],
            env={**os.environ, "PYTHONPATH": package_home, "TERM": "xterm", "PYTHONUNBUFFERED": ""},
            start_new_session=True,
            **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | streams,
        )
        started.append(process)
        return process

    yield start
    for process in started:
        with process:
            process.kill()
