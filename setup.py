"""Compiles the hot modules with mypyc: all of them or, without a working C compiler, none.

The same files then run as they are. So they do in an editable install, where a library beside the
source would hide edits, and with STREAMPARSE_COMPILE=0.
"""

import ast
import json
import os
import re
from glob import glob
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from mypyc.build import mypycify
from mypyc.namegen import NameGenerator
from setuptools import Distribution, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

SCHEMA_MODULES = "changes checker coercion echo keys lookup naming place plan scalars unions values"
PROVIDER_MODULES = (
    "anthropic bedrock decoder gemini gemini_arguments langchain ollama openai_chat "
    "openai_responses pieces shapes wire"
)
HOT_MODULES = [
    "build",
    "collector",
    "events",
    "finish",
    "judge",
    "likeness",
    "options",
    "outcome",
    "parser",
    "patterns",
    "pumps",
    "repairs",
    "reply",
    "reporter",
    "result",
    "spellings",
    "plain_data",
    "watch",
    "syntax/[a-z]*",
    *[f"schema/{name}" for name in SCHEMA_MODULES.split()],
    *[f"providers/{name}" for name in PROVIDER_MODULES.split()],
    "tools/argument_text",
    "tools/calls",
]

# In mypyc's C: a class, a method and a property, up to their doc, which is at most a signature.
DOC = r'(?:NULL|(?P<signature>"(?:[^"\\]|\\.)*"))'
DOC_PLACES = [
    r"(?P<head>CPyType_(?P<name>\w+)_template_ = \{[^}]*?PyDoc_STR\()" + DOC,
    r"(?P<head>CPyPy_(?P<name>\w+),\n.*PyDoc_STR\()" + DOC,
    r"(?P<head>\(getter\)(?P<name>\w+),\s+NULL, )" + DOC,
]


def extensions():
    paths = sorted(path for name in HOT_MODULES for path in glob(f"streamparse/{name}.py"))
    # Other libraries' types are left out, so that no release of theirs can break this build.
    flags = ["--no-site-packages", "--follow-imports=silent", "--ignore-missing-imports"]
    flags += ["--always-true=COMPILED"]
    modules = mypycify([*flags, *paths], group_name="streamparse.compiled", debug_level="0")
    docs = {name: ast.get_docstring(node) for name, node in definitions(paths)}
    for source in map(Path, modules[0].sources):  # the library; the rest are shims that load it
        source.write_text(documented(source.read_text("utf-8"), docs), "utf-8")
    for module in modules:
        if os.name != "nt":  # lets the compiler inline our functions, which nothing else calls
            module.extra_compile_args = [
                *module.extra_compile_args,
                "-fvisibility=hidden",
                "-fno-plt",
                "--param=early-inlining-insns=40",
                # and settle a string's character width once for each loop over it
                "--param=max-unswitch-insns=300",
                "--param=max-unswitch-level=8",
            ]
    return modules


def definitions(paths):
    """Each class and member, after its name in C."""
    modules = [".".join(Path(path).with_suffix("").parts) for path in paths]
    c_name = NameGenerator([modules], separate=False).private_name
    for path, module in zip(paths, modules, strict=True):
        for owner in ast.parse(Path(path).read_bytes()).body:
            if isinstance(owner, ast.ClassDef):
                name = c_name(module, owner.name)
                yield name, owner
                for member in owner.body:
                    if isinstance(member, ast.FunctionDef):
                        yield c_name(module, f"{owner.name}.{member.name}"), member
                        yield f"{name}_get_{member.name}", member  # if it is a property


def documented(code, docs):
    """`code` with the docstrings that mypyc leaves out."""

    def with_doc(found):
        doc = docs.get(found["name"])
        return found["head"] + (found["signature"] or "") + json.dumps(doc) if doc else found[0]

    for place in DOC_PLACES:
        code = re.sub(place, with_doc, code)
    return code


class CompileAllOrNone(build_ext):
    """Runs mypyc only here, since an installer reads this file several times for metadata."""

    def run(self):
        if self.editable_mode:
            return
        self.remove_libraries()  # an earlier build's
        self.distribution.ext_modules = extensions()
        compile_c = build_ext(self.distribution)
        compile_c.ensure_finalized()
        try:
            compile_c.run()
        except (CCompilerError, ExecError, PlatformError) as error:
            self.remove_libraries()
            self.warn(f"streamparse is installed uncompiled: {error}")

    def remove_libraries(self):
        for library in Path(self.build_lib).rglob(f"*{EXTENSION_SUFFIXES[-1]}"):
            library.unlink()


class Compilable(Distribution):
    def has_ext_modules(self):
        return os.environ.get("STREAMPARSE_COMPILE") != "0"


setup(distclass=Compilable, cmdclass={"build_ext": CompileAllOrNone})
