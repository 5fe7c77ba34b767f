"""Compiles the hot modules with mypyc. Without a C compiler, the same files run as they are."""

import os
from glob import glob

from setuptools import setup

HOT_MODULES = [
    "events",
    "finish",
    "judge",
    "options",
    "outcome",
    "parser",
    "repairs",
    "reporter",
    "result",
    "values",
    "watch",
    "syntax/[a-z]*",
]


def extensions():
    if os.environ.get("STREAMPARSE_COMPILE") == "0":
        return []
    from mypyc.build import mypycify

    paths = sorted(path for name in HOT_MODULES for path in glob(f"streamparse/{name}.py"))
    # The other modules need libraries that are not there at build time; CI checks their types.
    flags = ["--follow-imports=silent", "--ignore-missing-imports"]
    modules = mypycify([*flags, *paths], group_name="streamparse.compiled", debug_level="0")
    for module in modules:
        module.optional = True
    return modules


setup(ext_modules=extensions())
