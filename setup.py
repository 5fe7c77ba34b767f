"""Compiles the hot modules with mypyc: all of them or, without a working C compiler, none.

The same files then run as they are. So they do in an editable install, where a library beside the
source would hide edits, and with STREAMPARSE_COMPILE=0.
"""

import os
from glob import glob
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from mypyc.build import mypycify
from setuptools import Distribution, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

# By folder. A star stands for all of its modules.
HOT_MODULES = {
    "": "build events excerpts finish options outcome parser repairs result",
    "_json": "*",
    "_scan": "*",
    "_prose": "*",
    "_engine": "*",
    "_engine/view": "*",
    "_drivers": "blocking forced_call reply",
    "schema": "checker guide keys lookup place values",
    "schema/plan": "*",
    "schema/coerce": "*",
    "schema/errors": "*",
    "schema/typed": "reuse",
    "providers": "anthropic bedrock call_pieces cohere decoder framing gemini gemini_arguments "
    "gemini_interactions langchain ollama openai_chat openai_responses registry repeats "
    "shapes wire",
    "tools": "calls",
    "tools/arguments": "*",
    "tools/native": "*",
    "tools/markup": "openers header section envelope_reader skipping tags written_call",
    "tools/markup/grammars": "*",
    "tools/written": "*",
}
GCC_FLAGS = [
    # Let the compiler inline our functions, which nothing else calls,
    "-fvisibility=hidden",
    "-fno-plt",
    "--param=early-inlining-insns=40",
    "--param=max-inline-insns-auto=120",
    "--param=inline-unit-growth=100",
    # and settle a string's character width once for each loop over it.
    "--param=max-unswitch-insns=300",
    "--param=max-unswitch-level=8",
]


def extensions():
    paths = sorted(
        path
        for folder, names in HOT_MODULES.items()
        for name in names.split()
        for path in glob(os.path.join("streamparse", folder, f"{name}.py"))
        if not path.endswith("__init__.py")
    )
    # Other libraries' types are left out, so that no release of theirs can break this build.
    flags = ["--no-site-packages", "--follow-imports=silent", "--ignore-missing-imports"]
    flags += ["--always-true=COMPILED"]
    modules = mypycify([*flags, *paths], group_name="streamparse.compiled", debug_level="0")
    if os.name != "nt":
        for module in modules:
            module.extra_compile_args = [*module.extra_compile_args, *GCC_FLAGS]
    return modules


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
