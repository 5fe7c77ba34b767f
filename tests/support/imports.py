"""Runs a piece of code in an interpreter of its own, and finds out what it imports."""

import subprocess
import sys
from pathlib import Path

import streamparse


def run_python(code):
    """What `code` prints. Raises unless the exit status is 0."""
    # `-c` imports from the working folder first, so start where the copy under test is.
    home = Path(streamparse.__file__).parents[1]
    return subprocess.check_output([sys.executable, "-c", code], cwd=home, text=True)


def modules_loaded_by(code):
    return set(run_python(f"{code}; import sys; print(*sys.modules)").split())
