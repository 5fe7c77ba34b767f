"""`streamparse [FILE]`: one reply, read as it arrives."""

from __future__ import annotations

from argparse import Namespace

from streamparse.cli.arguments import options_of
from streamparse.cli.modes import EachCandidate, EachItem, Verdict
from streamparse.cli.schemas import load_schema
from streamparse.cli.source import feed_body, feed_text, open_input, pieces_of
from streamparse.cli.tail import Tail
from streamparse.parser import Parser


def run_reply(arguments: Namespace) -> int:
    """Parse the reply that `arguments` name, and return the exit status."""
    watch = () if arguments.watch is None else arguments.watch
    parser = Parser(load_schema(arguments.schema), watch, **options_of(arguments))
    tail = Tail()
    mode = EachCandidate if arguments.all else Verdict if arguments.watch is None else EachItem
    with open_input(arguments.file) as file:
        if arguments.sse:
            steps = feed_body(parser, pieces_of(file), tail)
        else:
            steps = feed_text(parser, pieces_of(file), tail, arguments.finish_reason)
        if arguments.live:
            from streamparse.cli.live import shown_live

            steps = shown_live(steps, parser, tail)
        return mode(parser, tail, arguments.explain).run(steps)
