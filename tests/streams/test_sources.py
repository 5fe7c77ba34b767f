"""A source is closed once, also when its stream is dropped or Python exits."""

import gc

import pytest
from imports import run_python

import streamparse as sp


class Source:
    """An iterable whose iterator is another object, as an SDK's stream is."""

    def __init__(self, error=None):
        self.closed = []
        self.error = error

    def __iter__(self):
        try:
            yield from ["Here ", "it ", "is: ", '{"a": ', "1}"]
        finally:
            self.closed.append("iterator")
            if self.error:
                raise self.error

    def close(self):
        self.closed.append("iterable")


def events(source):
    return sp.stream(source)


def partials(source):
    return sp.stream(source).partials()


def attempts(source):
    return sp.stream_extract(lambda _: source, "?")


@pytest.mark.parametrize("read", [events, partials, attempts])
def test_a_dropped_stream_closes_its_source(read):
    source = Source()
    held = read(source)
    next(held)
    assert source.closed == []
    del held
    assert source.closed == ["iterator", "iterable"]


def test_so_does_one_in_a_cycle():
    source = Source()
    cycle = [sp.stream(source)]
    cycle.append(cycle)
    del cycle
    gc.collect()
    assert source.closed == ["iterable"]


def test_the_iterable_is_closed_once_even_if_the_iterator_fails():
    source = Source(OSError("reset"))
    held = sp.stream(source)
    next(held)
    with pytest.raises(OSError, match="reset"):
        held.close()
    del held
    assert source.closed == ["iterator", "iterable"]


LEFT_OPEN = """
import os
import streamparse as sp

class Source:
    def __iter__(self):
        return iter([b'data: {{"choices": [{{"delta": {{"content": "Hi "}}}}]}}\\n\\n'] * 9)

    def close(self, write=os.write):
        write(1, b"closed")
        {then}

held = sp.stream({source})
next(held)
"""


@pytest.mark.parametrize("source", ["Source()", "sp.sse(Source())"])
@pytest.mark.parametrize("then", ["pass", "raise OSError"])
def test_python_exits_cleanly_with_a_stream_open(source, then):
    assert run_python(LEFT_OPEN.format(source=source, then=then)) == "closed"
