"""What users can reach: only names that the manual has, and nothing that leaks."""

import ast
import gc
import re
import weakref
from pathlib import Path

import pytest
from pydantic import BaseModel, field_validator

import streamparse as sp

ROOT = Path(__file__).parents[1]
MANUAL = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md"))
WORDS = {word for code in re.findall(r"`([^`\n]+)`", MANUAL) for word in re.findall(r"\w+", code)}


@sp.tool
def note(text: str) -> str:
    """Keep a note."""
    return text


def public_objects():
    text = '<think>x</think>Hi {"a": "b"} {"a": "c"}'
    yield from sp.stream([text], watch="a")
    yield from sp.parse_calls('{"name": "note", "arguments": {"text": "x"}}', [note])
    yield from (sp.Parser(), sp.parse(text), sp.Schema(int), sp.stream([]), sp.astream([]))


def test_no_public_name_is_missing_from_the_manual():
    objects = list(public_objects())
    assert len(set(map(type, objects))) == 12
    names = {(type(o).__name__, name) for o in objects for name in dir(o) if name[0] != "_"}
    assert sorted(pair for pair in names if pair[1] not in WORDS) == []


class Session:
    pass


def through_the_value(session):
    class Model(BaseModel):
        a: int

    session.events = sp.stream(['{"a": 1}'], Model)
    session.events.result().value._owner = session


def through_a_watched_item(session):
    session.events = sp.stream(['{"a": [{"b": 1}], "c": "x'], watch="a.*")
    next(session.events).value["owner"] = session


def through_the_partial(session):
    session.parser = sp.Parser()
    session.parser.feed('{"a": [1.50, "x')
    session.parser.partial["a"].insert(0, session)


def through_the_context(session):
    session.events = sp.stream(['{"a": 1} {"a": '], dict[str, int], context=session)
    session.events.result()


def through_a_validator(session):
    class Model(BaseModel):
        a: int

        @field_validator("a")
        @classmethod
        def allowed(cls, a):
            return session and a

    session.events = sp.stream(['{"a": 1}'], Model)
    session.events.result()


@pytest.mark.parametrize(
    "tie",
    [
        through_the_value,
        through_a_watched_item,
        through_the_partial,
        through_the_context,
        through_a_validator,
    ],
)
def test_a_cycle_through_a_users_object_is_collected(tie):
    session = Session()
    tie(session)
    watcher = weakref.ref(session)
    del session
    if tie is through_a_validator:  # until the cache of schemas has let the model go
        for index in range(1100):
            sp.parse("1", {"const": index})
    gc.collect()
    assert watcher() is None


def test_a_class_that_the_collector_cannot_see_into_holds_only_plain_data():
    plain = {"str", "bytes", "bool", "int", "i64", "list", "None", "Final"}
    sources = [ast.parse(path.read_bytes()) for path in Path(sp.__file__).parent.rglob("*.py")]
    classes = [n for source in sources for n in source.body if isinstance(n, ast.ClassDef)]
    hidden = [n for n in classes if "acyclic=True" in "".join(map(ast.unparse, n.decorator_list))]
    assert hidden
    assert all(
        n in hidden for n in classes if "free_list" in "".join(map(ast.unparse, n.decorator_list))
    )
    plain |= {node.name for node in hidden}
    for node in hidden:
        parts = [part for part in node.body if getattr(part, "name", "") == "__init__"]
        held = [arg.annotation for part in parts for arg in part.args.args[1:]]
        held += [part.annotation for part in ast.walk(node) if isinstance(part, ast.AnnAssign)]
        assert set(re.findall(r"\w+", " ".join(map(ast.unparse, held)))) <= plain, node.name
