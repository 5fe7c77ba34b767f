"""The manual's samples run, its links lead somewhere, and its tables agree with the source."""

import ast
import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import pytest

import streamparse
from streamparse._engine import machine
from streamparse.repairs import COERCIONS, SYNTAX_REPAIRS
from streamparse.schema.errors import messages

ROOT = Path(__file__).parents[1]
MANUAL = sorted(ROOT.glob("docs/*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL]
FENCE = re.compile(r"^(`{3,})(\w*)\n(.*?)^\1$", re.MULTILINE | re.DOTALL)
# What takes an error's code as an argument.
MAKERS = {"Problem", "Fault", "Unreadable", "invalid", "mismatch", "located"}


def read(page):
    return page.read_text(encoding="utf-8")


def samples(page):
    """Each Python block, padded so that a traceback gives its line in the page."""
    text = read(page)
    blocks = [block for block in FENCE.finditer(text) if block[2] == "python"]
    assert len(blocks) == text.count("```python\n"), f"{page.name} has an indented or open block"
    return ["\n" * text.count("\n", 0, block.start(3)) + block[3] for block in blocks]


@pytest.mark.parametrize("page", [*filter(samples, PAGES)], ids=lambda page: page.name)
def test_the_samples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    module = ModuleType("sample")  # dataclasses and Pydantic look a class's module up
    monkeypatch.setitem(sys.modules, "sample", module)
    for sample in samples(page):
        if "from mcp" in sample:
            pytest.importorskip("mcp.server.mcpserver", reason="the last sample needs mcp 2")
        exec(compile(sample, page, "exec"), vars(module))


def test_the_commands_print_what_the_manual_shows(tmp_path):
    blocks = FENCE.findall(read(ROOT / "docs/command-line.md"))
    console = "".join(text for _, language, text in blocks if language == "console")
    steps = [step.split("\n", 1) for step in re.split(r"^\$ ", console, flags=re.MULTILINE)[1:]]
    assert any("batch" in command for command, _ in steps)
    define = f'streamparse() {{ {shlex.quote(sys.executable)} -m streamparse "$@"; }}'
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    for command, shown in steps:
        if command.startswith("cat "):  # the page shows a file that later commands read
            (tmp_path / command.removeprefix("cat ")).write_text(shown, encoding="utf-8")
            continue
        script = f"{define}; {command} 2>&1"
        run = subprocess.run(
            ["sh", "-c", script], cwd=tmp_path, capture_output=True, encoding="utf-8", check=False
        )
        assert doctest.OutputChecker().check_output(shown, run.stdout, flags), run.stdout


def prose(page):
    return FENCE.sub("", read(page))


def links(page):
    targets = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`.*?`", "", prose(page)))
    return [target.partition("#") for target in targets if "://" not in target]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", [*filter(links, PAGES)], ids=lambda page: page.name)
def test_relative_links_lead_somewhere(page):
    for path, _, anchor in links(page):
        target = page.parent / (path or page.name)
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), anchor


def test_the_readme_lists_every_page():
    assert set(MANUAL) <= {ROOT / path for path, _, _ in links(ROOT / "README.md")}


def listed_codes(page, heading):
    """The codes in the first column of the tables under a heading."""
    section = read(ROOT / "docs" / page).split(f"\n## {heading}\n")[1].split("\n## ")[0]
    cells = re.findall(r"^\| (.*?) \|", section, re.MULTILINE)
    return set(re.findall(r"`(\w+)`", " ".join(cells)))


def test_the_manual_has_every_repair_and_coercion():
    manual = "".join(map(read, MANUAL))
    assert [code for code in SYNTAX_REPAIRS | COERCIONS if f"`{code}`" not in manual] == []


def codes_in(node):
    if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in MAKERS:
        given = [*node.args, *(keyword.value for keyword in node.keywords)]
    elif isinstance(node, ast.AnnAssign) and ast.unparse(node.target) == "code":
        given = [node.value]
    else:
        return []
    texts = [part.value for part in given if isinstance(part, ast.Constant)]
    return [text for text in texts if isinstance(text, str) and re.fullmatch("[a-z0-9_]+", text)]


def test_the_manual_has_every_error_code():
    sources = Path(streamparse.__file__).parent.rglob("*.py")
    nodes = (node for source in sources for node in ast.walk(ast.parse(read(source))))
    codes = {code for node in nodes for code in codes_in(node)}
    codes |= {code for code, _ in machine._FAILURES.values()}
    codes |= set(map(messages.code, messages.EXPECTATIONS))
    assert listed_codes("errors.md", "Error codes") == codes
