"""The `streamparse` command. Data goes to standard output, and all else to standard error.

Each command imports what it needs when it runs, so that the plain one starts quickly.
"""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from collections.abc import Sequence

import streamparse
from streamparse.cli.arguments import read_arguments
from streamparse.cli.exits import (
    CLOSED_PIPE,
    INTERRUPTED,
    OK,
    WRONG_USE,
    UsageError,
    exit_on_terminate,
)
from streamparse.cli.output import say, standard_output, write_whole
from streamparse.problems import SchemaError


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command with `argv`, or the process's arguments, and return its exit status."""
    if sys.stderr is None:  # started with it closed; the exit status still tells
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    try:
        with exit_on_terminate():
            return _run(read_arguments(sys.argv[1:] if argv is None else argv))
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return CLOSED_PIPE
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        say(f"streamparse: {place}{error.strerror or error}")
    except (UsageError, SchemaError) as error:
        say(f"streamparse: {error}")
    return WRONG_USE


def _run(arguments: Namespace) -> int:
    if arguments.command == "batch":
        from streamparse.cli.batch import run_batch

        return run_batch(arguments)
    if arguments.command == "demo":
        from streamparse.cli.demo import run_demo

        return run_demo(arguments.delay)
    if arguments.version:
        return _print_version()
    from streamparse.cli.reply import run_reply

    return run_reply(arguments)


def _print_version() -> int:
    try:
        version = streamparse.__version__
    except AttributeError as error:
        raise UsageError(str(error)) from None
    write_whole(standard_output(), f"streamparse {version}\n".encode())
    return OK
