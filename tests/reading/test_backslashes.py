"""Backslashes that stand for themselves, and the escapes that look like them."""

import json
import sysconfig
from pathlib import Path

import pytest
from driving import codes, cut, feed, parse_every_way
from hypothesis import given
from hypothesis import strategies as st

import streamparse as sp

# Written between quotes as they are, but for ⏎, which is JSON's \n.
MEANT_AS_WRITTEN = [
    r"\frac{1}{2}",
    r"\boxed{42}",
    r"2 \times 3",
    r"5 \text{ cm}",
    r"e^{i\theta}",
    r"$\tan x$",
    r"$ x \to 0 $",
    r"$a \ne b$, so",
    r"$E = h\nu$",
    r"$\nu = 3$",
    r"$3 \nmid n$",
    r"$\neg p$",
    r"$\tau = 2$",
    r"x \neq 3",
    r"a \to b",
    r"\(x\neq 3\)",
    r"$$x \to 0$$",
    r"A^\top",
    r"\tan x = \frac{a}{b}",
    r"\pi \approx 3, x \ne 0 and h\nu",
    r"3 \not\equiv 1 \pmod m",
    r"\left( \beta \right) \rho \nabla",
    r"\underline{x} \uparrow \bigsqcap \fcolorbox \textcircled{1} \rank A, v^\top.",
    r"\begin{pmatrix} 1 \\ 2 \\-3\\x \end{pmatrix}",
    r"\begin{cases}⏎a = 1 \\⏎b = 2 \\[2pt] c \\\hline⏎\end{cases}",
    r"\[⏎u = \sin x⏎\]⏎Let⏎u = 2 and⏎e = 3, so⏎i = 1",
    r"\[⏎e^{i\pi} = -1⏎\]⏎e.g. this⏎e) that⏎i think",
    r"\[⏎\tan x = 1⏎\]",
    r"$\alpha$:⏎eq. 1 holds",
    r"C:\temp\new",
    r"C:\new",
    r"c:\users\bob\notes.txt",
    r"D:\data\t1",
    r"C:\Program Files\nginx\bin",
    r"Saved to C:\temp\report.txt.⏎Next",
    r"Open D:\training.csv now",
    r"C:\Logs\a.txt⏎D:\Logs\b.txt",
    r"copy C:\temp\a.txt D:\nightly",
    r"E:\tv shows\new",
    r"z:\tools\run",
    r"%APPDATA%\npm",
    r"src\tests\run.py",
    r"docs\Guide\table.md",
    r".\temp",
    r".\build\release\tool.exe --help",
    r"del build\temp.txt",
    r"venv\Scripts\activate && python tools\train.py",
    r"Saved in data\raw under a new name",
    r"\tau = RC",
    r"\tan x",
    r"E = h\nu",
    r"\toprule a & b \\ \midrule",
    r"CORP\rsmith",
    r"cd $env:USERPROFILE\repos",
    r"HKEY_CURRENT_USER\Software\nvidia",
    r"Documents\taxes\2023",
    r"\bin\release",
    r"5\,\rm kg",
    r"$\rank(A) = 2$",
    r"\nicefrac{1}{2}",
    r"a\neq b",
    r"2\tau",
    r"in %APPDATA%\npm\node_modules.",
    r"A \ni x",
    r"\tan x + \tanh y",
    r"\tg x = 1",
    r"error\b.*",
    r"\tan^2 x",
    r"^https?:\/\/\w+\.com",
    r"sed 's/\/usr\/bin/\/opt/g' run.sh",
    r"/a\/b/gi",
    r"\bword\b",
    r"\b\d{3}\b",
    r"^(?:a|b)\b",
    r"\b(cat|dog)s?\b",
    r"\d\b",
    r"print('it\'s')",
    r"echo 'it'\''s'",
    r"f(r'a', 'O\'Brien', 'l\'eau')",
]

RIGHTLY_ESCAPED = [
    "x = 1\n\tfrac, t = modf(t)\neq = a\nmid = b\neq(a, b)",
    "if a:\n\text = b\n\top := 1\n\tan.run()\n\tag(x)",
    "ext {\n\text{\n}",
    "class C:\npass\nclass D:\ndef f(): pass",
    "Vitamin C:\nessential",
    "A:\tfoo\nB:\tbar\nC:\tbaz",
    "Q:\nwhat",
    "if it\nexists, run in\nparallel",
    "echo $a\ne=$b\n\to $c",
    "It costs $5\ne costa $6",
    "$5\tan apple\t$6",
    "tea\to\tan\top\text",
    "pane \ne vino\ni think\nu know\not",
    "$$\nu = x^2\n$$",
    "\\[\nu = 3x\n\\]\n\\(a +\nu\\)",
    "\\frac{a}{b} \\neq c\ne^x \\\\ d",
    "C:\\Users\\bob\nnext",
    "first\nsecond",
    "id\tfile.txt",
    "name\tage",
    "\\new\0\\u00e9W",
    "f('''a\n''', 'b',\n')')",
    "INFO\tserver started",
    "src\nmain.py",
    "echo %PATH%\npause",
    "metric\tvalue\nunit\times",
    "one\fChapter 2\f\n",
    "\b",
    "abc\b\bd",
    "b\bbo\bof\bf",
    "50%\rdone",
    "line one\rline two",
    "copying a.txt\rb.txt next",
    "name\treport.pdf\nsize\t12",
    "the site\texample.com",
    "cd ..\nnpm install",
    "\tau revoir",
    "\tau = 1\n\tb = 2",
    "\tan apple",
    "x = menu\nu",
    "\\item\tfirst",
    "\\\\server\\share",
]

TWO_READINGS = [
    r"logs\today.txt",
    r"open the file logs\today.txt now",
    r"\d+ in group\tom",
    r"CORP\tsmith",
    r"the frequency \nu is high",
    r"printf('%d\n', x);",
    r"log in as CORP\fmeyer please",
    r"logs\nightly.txt",
    r"tests\tmp",
    r"cd frontend\node_modules",
    r"the app\routes folder",
    r"\\nas\Team Docs",
    r"\\server\share",
    r"\\nas01\factures\2024",
    r"\\server\temp",
    r"\\srv\c$\x",
    r"copy it to \\server\share now",
    r"\\files.corp\Team Docs\a.txt",
    r"^[A-Z]:\\\w+",
]


@pytest.mark.parametrize("text", TWO_READINGS)
def test_a_backslash_with_two_readings_is_refused(text):
    assert "write each literal one" in parse_every_way(f'{{"a": "{text}"}}').errors[0]
    assert parse_every_way(json.dumps([text])).value == [text]


@pytest.mark.parametrize("text", MEANT_AS_WRITTEN)
def test_a_bare_backslash_is_kept(text):
    written = text.replace("⏎", r"\n")
    result = parse_every_way(f'{{"a": "{written}"}}')
    assert result.value == {"a": text.replace("⏎", "\n")}
    assert set(codes(result.repairs)) & {"bare_backslash", "invalid_escape"}


@pytest.mark.parametrize("text", RIGHTLY_ESCAPED + MEANT_AS_WRITTEN)
def test_rightly_escaped_text_is_unchanged(text):
    result = parse_every_way(json.dumps([text]))
    assert (result.value, result.repairs) == ([text], [])


def test_doubled_and_bare_commands_may_be_mixed():
    assert sp.loads(r'["\\frac{1}{2} \times \( \\pi \)"]') == [r"\frac{1}{2} \times \( \pi \)"]
    assert sp.loads(r'["\\pi\cdot 2", "\\alpha\beta"]') == [r"\pi\cdot 2", r"\alpha\beta"]


@pytest.mark.parametrize("extra", ["", '"', "'\"", "\\'", "\x7f", "\u2028", "\\\\"])
def test_a_long_string_in_single_quotes_is_read_as_python_reads_it(extra):
    value = {"a": ("say \"so\" or 'so'\n\t" * 6 + extra) * 5}
    assert parse_every_way(repr(value).replace(r"\x7f", "\x7f")).value == value


def test_a_key_shows_that_underscores_are_escaped_as_in_markdown():
    assert parse_every_way(r'{"a\_b": "c\_d.pdf"}').value == {"a_b": "c_d.pdf"}
    assert parse_every_way(r'{"a_b": "c\_d.pdf"}').value == {"a_b": r"c\_d.pdf"}


@pytest.mark.parametrize("size", range(2, 28))
def test_the_size_limit_may_fall_inside_an_escape(size):
    result = parse_every_way(r'{"a": "\u00e9\\ \sum \\ \nb"}', limits=sp.Limits(size=size))
    assert codes(result.errors) == ["limit"]


def test_a_key_may_tell_what_its_value_is():
    assert not parse_every_way(r'{"path": "open Documents\travail now"}').valid
    assert not parse_every_way(r'{"user": "corp\tjones"}').valid
    assert not parse_every_way(r'{"paths": ["lib\nuance"]}').valid
    assert parse_every_way(r'{"row": "corp\tjones"}').value == {"row": "corp\tjones"}
    assert parse_every_way(r'{"regex": ["foo\b", "\w\t"]}').value == {"regex": [r"foo\b", r"\w\t"]}


def test_without_repair_valid_json_is_read_as_json():
    text = r'["\frac{1}{2} C:\temp \bword\b"]'
    assert parse_every_way(text, repair=False).value == json.loads(text)


ESCAPES = [f"\\{name}" for name in "ntbfr\\\"'()_"] + [r"\u00e9", r"\u003a", r"\ud83d", r"\ude00"]
WORDS = [r"\sum", r"\begin", "C:", "eq", "rac", "emp", ".txt", "word " * 35, *"euo$,' \n\"{"]
PIECES = st.sampled_from(ESCAPES + WORDS)


@given(st.lists(PIECES, max_size=14), st.sampled_from(['["%s"]', '{\n"a": "%s",\n"b": 1}']))
def test_chunking_never_matters(pieces, frame):
    parse_every_way(frame % "".join(pieces))


LAYOUTS = {
    "as it is": lambda source: source,
    "tabs": lambda source: source.replace("    ", "\t"),
    "no indentation": lambda source: "\n".join(line.lstrip() for line in source.split("\n")),
    "CRLF": lambda source: source.replace("\n", "\r\n"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("module", ["_strptime", "bisect", "ntpath", "shlex", "statistics", "glob"])
def test_source_code_is_unchanged(module, layout):
    path = Path(sysconfig.get_path("stdlib"), f"{module}.py")
    source = LAYOUTS[layout](path.read_text(encoding="utf-8"))
    text = json.dumps({"code": source})
    for result in sp.parse(text), feed(cut(text, 61))[0]:
        assert (result.value, result.repairs) == ({"code": source}, [])


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r"\tau", r"\tau"),
        (r"http:\/\/a.example\/b\\d", r"http://a.example/b\d"),
        (r"<a href='/x'>y<\/a>", "<a href='/x'>y</a>"),
        (r"\nuts", "\nuts"),
        (r"{\rm kg}", r"{\rm kg}"),
        (r"{\rmore}", "{\rmore}"),
        (r"x \\ y \\ \frac{1}{2}", r"x \\ y \\ \frac{1}{2}"),
        (r"x \\ y \\frac{1}{2}", r"x \ y \frac{1}{2}"),
        (r"D:\\My Work\temp\new.txt", r"D:\My Work\temp\new.txt"),
        (r"D:\\work\nfound", "D:\\work\nfound"),
        (r"D:\\a.txt\test", "D:\\a.txt\test"),
        (r"\cite{a} Andr\'e", r"\cite{a} Andr\'e"),
        (r"qu\'il \sum", r"qu'il \sum"),
        (r"\\d+\\.\d", r"\d+\.\d"),
        (r"G\"odel \cite{a}", None),
        (r"Andr\'e \cite{a}", None),
        (r"G\"odel, Erd\H{o}s", None),
        (r"\w\\\w", None),
        (r"[\\/]\d", None),
        (r"\d[^\\]", r"\d[^\\]"),
        (r"\d[^\\\\]", r"\d[^\\]"),
    ],
)
def test_the_rest_of_the_string_decides(written, meant):
    result = parse_every_way(f'["{written}"]')
    assert (result.parsed[0] if result.valid else None) == meant
