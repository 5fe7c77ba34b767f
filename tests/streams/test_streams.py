"""What streams give, and how they treat their source: sync, on asyncio and on trio."""

import asyncio
import copy
import json
import tracemalloc
from collections import deque
from itertools import pairwise, repeat

import pytest
import trio
from hypothesis import given
from hypothesis import strategies as st
from imports import modules_loaded_by
from pydantic import BaseModel
from wire import FORMATS, Reply, tokens

import streamparse as sp
from streamparse._json.plain_data import same_value


class Source:
    """Yields its chunks, raises those that are exceptions, and counts what is done to it."""

    def __init__(self, *chunks):
        self.chunks = deque(chunks)
        self.closes = 0

    def __iter__(self):
        return self

    def __next__(self):
        if not self.chunks:
            raise StopIteration
        chunk = self.chunks.popleft()
        if isinstance(chunk, BaseException):
            raise chunk
        return chunk

    def close(self):
        self.closes += 1


class AsyncSource:
    def __init__(self, source, sleep):
        self.source, self.sleep = source, sleep

    async def __aiter__(self):
        for chunk in self.source:
            await self.sleep(3600 if chunk is STALL else 0)
            yield chunk

    async def close(self):  # as the OpenAI and Anthropic SDKs spell it
        self.source.close()


STALL = object()


class Awaitable:
    """A `Stream` with the methods of an `AsyncStream`, so that one test serves both."""

    def __init__(self, held):
        self.held = held

    def __getattr__(self, name):
        if name not in ("result", "calls", "turn"):
            return getattr(self.held, name)

        async def call():
            return getattr(self.held, name)()

        return call

    def partials(self):
        return Awaitable(self.held.partials())

    def __aiter__(self):
        return self

    async def __anext__(self):
        for member in self.held:
            return member
        raise StopAsyncIteration

    async def __aenter__(self):
        self.held.__enter__()
        return self

    async def __aexit__(self, *exception):
        self.held.__exit__(*exception)


def on_every_loop(test):
    def open_sync(source, *args, **options):
        return Awaitable(sp.stream(source, *args, **options))

    def opener(sleep):
        return lambda source, *a, **options: sp.astream(AsyncSource(source, sleep), *a, **options)

    runs = {
        "sync": lambda: asyncio.run(test(open_sync)),
        "sync source": lambda: asyncio.run(test(sp.astream)),
        "asyncio": lambda: asyncio.run(test(opener(asyncio.sleep))),
        "trio": lambda: trio.run(test, opener(trio.sleep)),
    }

    @pytest.mark.parametrize("loop", runs)
    def run(loop):
        runs[loop]()

    return run


class Row(BaseModel):
    n: int


@on_every_loop
async def test_events_and_result(open_stream):
    source = Source('Here: [{"n": "1"}', ', {"n": "x"}', b', {"n": 3}]')
    stream = open_stream(source, list[Row], watch="*")
    items = [event async for event in stream if isinstance(event, sp.Item)]
    assert [item.valid and item.value for item in items] == [Row(n=1), False, Row(n=3)]
    assert (await stream.result()).errors[0].path == (1, "n")
    assert source.closes >= 1


@on_every_loop
async def test_only_what_is_asked_for_is_read(open_stream):
    source = Source('["a",', '"b",', '"c"]')
    async with open_stream(source, watch="*") as stream:
        assert len(source.chunks) == 3
        assert (await anext(stream)).text == "a"
        assert (await anext(stream)).value == "a"
        assert (len(source.chunks), source.closes, stream.partial) == (2, 0, ["a"])
        assert (await stream.result()).value == ["a", "b", "c"]
    assert (await stream.result()).valid


@on_every_loop
async def test_leaving_closes_the_source_and_gives_no_answer(open_stream):
    source = Source('{"a": 1} No,', ' {"a": 2}')
    async with open_stream(source) as stream:
        async for _ in stream:
            break
    assert source.closes >= 1
    result = await stream.result()
    assert (result.parsed, [error.code for error in result.errors]) == ({"a": 1}, ["truncated"])
    assert [event async for event in stream] == []


@on_every_loop
async def test_an_exception_in_the_body_closes_the_source(open_stream):
    source = Source("{}")
    with pytest.raises(KeyError):
        async with open_stream(source):
            raise KeyError
    assert source.closes >= 1


@on_every_loop
async def test_a_source_error_comes_after_the_events(open_stream):
    error = ConnectionError("dropped")
    source = Source('{"a": 1} and [1', error)
    stream, events = open_stream(source), []
    with pytest.raises(ConnectionError) as raised:
        async for event in stream:
            events.append(event)
    assert raised.value is error
    assert "".join(event.text for event in events[1:]) == " and [1"
    assert (stream.partial, source.closes >= 1) == ({"a": 1}, True)
    assert (await stream.result()).errors == ["The reply failed: ConnectionError: dropped"]


@on_every_loop
async def test_a_source_error_reaches_partials_and_result(open_stream):
    stream, seen = open_stream(Source('{"a": "b', "c", OSError())), []
    with pytest.raises(OSError):
        async for partial in stream.partials():
            seen.append(partial)
    assert seen == [{"a": "b"}, {"a": "bc"}]
    assert stream.partial == (await stream.result()).parsed == {"a": "bc"}
    with pytest.raises(OSError):
        await open_stream(Source("{}", OSError())).result()


@on_every_loop
async def test_an_unknown_chunk_is_named(open_stream):
    source = Source("{}", None)
    stream = open_stream(source)
    with pytest.raises(TypeError, match="NoneType"):
        await stream.result()
    assert source.closes >= 1
    assert not await stream.result()


@on_every_loop
async def test_text_is_kept_only_on_request(open_stream):
    stream = open_stream(Source("a", b"\xc3", b"\xa9", "b"), keep_text=True)
    assert await stream.turn() == [{"role": "assistant", "content": "aéb"}]
    assert stream.text == "aéb"
    with pytest.raises(ValueError, match="keep_text"):
        await open_stream(Source("a")).turn()


def test_a_break_outside_with_closes_the_source():
    source = Source("a", "b")
    for _ in sp.stream(source):
        break
    assert (source.closes, len(source.chunks)) == (1, 1)


def test_closing_partials_that_were_never_read_closes_the_source():
    source = Source("{}")
    asyncio.run(sp.astream(AsyncSource(source, asyncio.sleep)).partials().aclose())
    assert source.closes == 1


def test_a_stream_can_be_read_on_after_a_break():
    async def read():
        stream = sp.astream(AsyncSource(Source("Hi ", '{"a": ', "1", "}"), asyncio.sleep))
        async for _ in stream:
            break
        partials = stream.partials()
        del stream
        await asyncio.sleep(0)
        return [partial async for partial in partials]

    assert asyncio.run(read()) == [{}, {"a": 1}]


@pytest.mark.parametrize("held", [1, 3, 10_000])
def test_partials_of_a_long_string_never_change(held):
    text = "".join(f"{n} é😀"[: 3 + n // 400] for n in range(1500))
    recent = deque(maxlen=held)
    for partial in sp.stream(tokens(json.dumps([text], ensure_ascii=False))).partials():
        recent.append((partial, len(partial[0]) if partial else 0))
        oldest, size = recent[0]
        assert oldest in ([], [text[:size]])
    assert partial == [text]


def test_an_interrupt_closes_the_source():
    source = Source("{}", KeyboardInterrupt())
    stream = sp.stream(source)
    with pytest.raises(KeyboardInterrupt):
        stream.result()
    assert (source.closes, stream.result().valid) == (1, False)


def test_a_validators_own_exception_passes_through():
    class Strict(BaseModel):
        n: int

        def model_post_init(self, _):
            raise KeyError

    source = Source('{"n": 1}')
    with pytest.raises(KeyError):
        sp.stream(source, Strict).result()
    assert source.closes == 1


async def cancel_on_asyncio(read):
    with pytest.raises(asyncio.TimeoutError):
        await asyncio.wait_for(read(asyncio.sleep), 0.01)


async def cancel_on_trio(read):
    with trio.move_on_after(0.01) as scope:
        await read(trio.sleep)
    assert scope.cancelled_caught


@pytest.mark.parametrize("in_body", [False, True])
@pytest.mark.parametrize(
    "cancel", [lambda r: asyncio.run(cancel_on_asyncio(r)), lambda r: trio.run(cancel_on_trio, r)]
)
def test_cancellation_closes_the_source(cancel, in_body):
    source, streams = Source("{}", STALL), []

    async def read(sleep):
        stream = sp.astream(AsyncSource(source, sleep))
        streams.append(stream)
        if in_body:
            async with stream:
                await anext(stream)
                await sleep(3600)
        await stream.result()

    cancel(read)
    assert source.closes == 1
    assert not asyncio.run(streams[0].result())


def test_a_thousand_streams_at_once():
    async def read(n):
        text = f"<think>{n}</think>```json\n{json.dumps([{'n': n}, {'n': -n}])}\n```"
        chunks = FORMATS["anthropic"](Reply(text))[0] if n % 2 else tokens(text)
        async with sp.astream(
            AsyncSource(Source(*chunks), asyncio.sleep), list[Row], "*"
        ) as stream:
            items = [event.value async for event in stream if isinstance(event, sp.Item)]
            return items, (await stream.result()).value

    async def read_all():
        return await asyncio.gather(*map(read, range(1000)))

    assert asyncio.run(read_all()) == [([Row(n=n), Row(n=-n)],) * 2 for n in range(1000)]


@pytest.mark.parametrize("provider", FORMATS)
def test_provider_chunks_and_responses(provider):
    chunks, whole = FORMATS[provider](Reply('{"n": 1', "Hm."))
    stream = sp.stream(chunks, Row, keep_text=True)
    assert next(stream) == sp.Reasoning("Hm.")
    assert stream.result().value == Row(n=1)
    assert stream.text == '{"n": 1'
    assert stream.result() == sp.stream(whole, Row).result() == sp.parse(whole, Row)
    assert not sp.parse(whole, Row, "stop_sequence")


@pytest.mark.parametrize(("finish", "code"), [("length", "truncated"), ("filtered", "refused")])
def test_the_providers_reason_outranks_the_callers(finish, code):
    _, whole = FORMATS["openai"](Reply('{"n": 1', finish=finish))
    result = sp.parse(whole, Row, "stop")
    assert result.errors[0].code == code


@pytest.mark.parametrize("whole", ['{"n": 1}', b'{"n": 1}', bytearray(b'{"n": 1}')])
def test_a_whole_text_is_a_source(whole):
    assert list(sp.stream(whole).partials()) == [{"n": 1}]
    assert asyncio.run(sp.astream(whole).result()).value == {"n": 1}


@pytest.mark.parametrize("source", [None, 3, {"stream": ["{}"]}, Row(n=1)])
@pytest.mark.parametrize("read", [sp.stream, sp.astream, sp.parse])
def test_what_is_no_source_is_named(read, source):
    with pytest.raises(TypeError, match=type(source).__name__):
        read(source)


def test_mistakes_with_async_sources_say_what_to_do():
    with pytest.raises(TypeError, match="astream"):
        sp.stream(AsyncSource(Source(), None))
    request = asyncio.sleep(0)
    with pytest.raises(TypeError, match="await"):
        sp.astream(request)
    request.close()


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e9, 1e9) | st.text(max_size=6),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=12,
)


def grows(old, new):
    if isinstance(old, str):
        return isinstance(new, str) and new.startswith(old)
    if isinstance(old, list):
        return len(old) <= len(new) and all(map(grows, old, new))
    if isinstance(old, dict):
        return all(key in new and grows(member, new[key]) for key, member in old.items())
    return same_value(old, new)


@given(JSON, st.integers(1, 9), st.booleans(), st.sampled_from(["{}", "So:\n```json\n{}\n```"]))
def test_partials_only_grow_and_never_change_afterwards(member, size, is_ascii, frame):
    value = {"v": member}
    data = frame.format(json.dumps(value, ensure_ascii=is_ascii)).encode()
    chunks = [data[start : start + size] for start in range(0, len(data), size)]
    seen = [(partial, copy.deepcopy(partial)) for partial in sp.stream(chunks).partials()]
    assert all(same_value(partial, then) for partial, then in seen)
    assert all(grows(old, new) and old != new for (old, _), (new, _) in pairwise(seen))
    assert same_value(seen[-1][0], value)


def test_partials_share_what_has_closed():
    *_, before, last = sp.stream(['{"a": [1],', '"b": "x', 'y"}']).partials()
    assert before["a"] is last["a"]


@pytest.mark.parametrize("read", [sp.Stream.result, lambda stream: list(stream.partials())])
def test_memory_does_not_follow_the_length_of_the_stream(read):
    read(sp.stream(repeat("Some words. " * 4, 100)))  # so that all is imported
    tracemalloc.start()
    read(sp.stream(repeat("Some words. " * 4, 3000)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 60_000  # the text is 144,000 characters; other tests' threads count too


def test_plain_text_loads_no_more_than_it_needs():
    loaded = modules_loaded_by("import streamparse as sp; sp.stream(['{}']).result()")
    unwanted = ("streamparse.providers", "streamparse.tools", "jsonschema", "pydantic", "asyncio")
    assert "streamparse.streams" in loaded
    assert [name for name in loaded if name.startswith(unwanted)] == []


@pytest.mark.parametrize("wrap", [sp.stream, sp.sse])
def test_a_source_is_closed_even_if_its_iterator_cannot_be(wrap):
    class Stuck(Source):
        def close(self):
            raise OSError

    class Response(Source):
        def __iter__(self):
            return Stuck()

    response = Response()
    with pytest.raises(OSError):
        wrap(response).close()
    assert response.closes == 1
