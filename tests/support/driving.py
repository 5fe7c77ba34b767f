"""Ways of putting one text through the parser, for tests that compare them."""

import streamparse as sp


def cut(text, size):
    return [text[start : start + size] for start in range(0, len(text), size)]


def feed(chunks, schema=None, finish_reason=None, peek=False, **options):
    """The result, and the events with adjacent text pieces joined."""
    parser = sp.Parser(schema, **options)
    events = []
    for chunk in chunks:
        events += parser.feed(chunk)
        if peek:
            parser.partial  # noqa: B018
    events += parser.close(finish_reason)
    return parser.result(), joined(events)


def joined(events):
    merged = []
    for event in events:
        last = merged[-1] if merged else None
        if type(event) is type(last) and isinstance(event, sp.Text | sp.Reasoning):
            merged[-1] = type(event)(last.text + event.text)
        elif type(event) is type(last) is sp.Delta and event.path == last.path:
            merged[-1] = sp.Delta(event.path, last.text + event.text)
        else:
            merged.append(event)
    return merged


def facts(result):
    """All that a result says, in a form that tells true from 1."""
    errors = [(str(error), error.code, error.path, error.offset) for error in result.errors]
    return repr(result.parsed), errors, result.repairs, result.span


def parse_every_way(text, schema=None, finish_reason=None, **options):
    """The result of `parse`, once it is seen that chunking changes neither it nor the events."""
    result = sp.parse(text, schema, finish_reason, **options)
    _, events = feed([text], schema, finish_reason, **options)
    for size in (1, 2, 7):
        streamed, streamed_events = feed(
            cut(text, size), schema, finish_reason, size < 7, **options
        )
        assert facts(streamed) == facts(result)
        assert streamed_events == events
    return result


def codes(problems):
    return [problem.code for problem in problems]
