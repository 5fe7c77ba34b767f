"""A type checker follows the schema's type to the value, through every way of parsing."""

import os
import subprocess
import sys
from pathlib import Path

import streamparse

PROGRAM = """
from dataclasses import dataclass
from typing import Any

from typing_extensions import assert_type

import streamparse as sp


@dataclass
class Person:
    name: str


def ask(messages: list[Any]) -> str:
    return ""


assert_type(sp.loads("", Person), Person)
assert_type(sp.loads("", list[Person], pick="last"), list[Person])
assert_type(sp.loads("", sp.Schema(Person)), Person)
assert_type(sp.loads("", {"name": {"type": "string"}}), Any)
assert_type(sp.parse("", Person).value, Person)
assert_type(sp.parse_all("", Person)[0].value, Person)
assert_type(next(sp.parse_many([""], Person)).value, Person)
assert_type(sp.Parser(Person, watch="name").result().value, Person)
assert_type(sp.stream([""], Person).result().value, Person)
assert_type(sp.extract(ask, "", Person).value, Person)
assert_type(sp.extract(ask, "", Person, fallback=None).value, Person | None)


async def main() -> None:
    assert_type((await sp.astream([""], Person).result()).value, Person)
    assert_type((await sp.aextract(ask, "", Person)).value, Person)


# Under --strict, an ignore that is not needed is an error.
sp.parse("", pick="best")  # type: ignore[call-overload]
sp.prase("")  # type: ignore[attr-defined]
"""


def test_mypy_infers_the_schemas_type(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    # On PYTHONPATH the library counts as installed, so its types are used only if it has py.typed.
    environment = {**os.environ, "PYTHONPATH": str(Path(streamparse.__file__).parents[1])}
    command = [sys.executable, "-m", "mypy", "--strict", "program.py"]
    checked = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout + checked.stderr
