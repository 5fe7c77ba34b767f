"""Compiles the hot modules with mypyc. Without a C compiler, the same files run as they are."""

import os
from glob import glob

from setuptools import setup

SCHEMA_MODULES = "changes checker coercion echo keys lookup place plan scalars unions values"
PROVIDER_MODULES = (
    "anthropic bedrock decoder gemini gemini_arguments langchain ollama openai_chat "
    "openai_responses pieces reply shapes"
)
HOT_MODULES = [
    "build",
    "events",
    "finish",
    "judge",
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
    "values",
    "watch",
    "syntax/[a-z]*",
    *[f"schema/{name}" for name in SCHEMA_MODULES.split()],
    *[f"providers/{name}" for name in PROVIDER_MODULES.split()],
    "tools/calls",
]


def extensions():
    if os.environ.get("STREAMPARSE_COMPILE") == "0":
        return []
    from mypyc.build import mypycify

    paths = sorted(path for name in HOT_MODULES for path in glob(f"streamparse/{name}.py"))
    # The other modules need libraries that are not there at build time; CI checks their types.
    flags = ["--follow-imports=silent", "--ignore-missing-imports", "--always-true=COMPILED"]
    modules = mypycify([*flags, *paths], group_name="streamparse.compiled", debug_level="0")
    for module in modules:
        module.optional = True
        if os.name != "nt":  # lets the compiler inline our functions, which nothing else calls
            module.extra_compile_args = [
                *module.extra_compile_args,
                "-fvisibility=hidden",
                "-fno-plt",
            ]
    return modules


setup(ext_modules=extensions())
