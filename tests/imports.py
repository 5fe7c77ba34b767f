"""Finds out what a piece of code imports, in an interpreter of its own."""

import subprocess
import sys
from pathlib import Path

import streamparse


def modules_loaded_by(code):
    # `-c` imports from the working folder first, so start where the copy under test is.
    home = Path(streamparse.__file__).parents[1]
    command = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    return set(subprocess.check_output(command, cwd=home, text=True).split())
