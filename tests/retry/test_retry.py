"""`extract` and its streams. Cases run both blocking and awaiting, as they share one policy."""

import asyncio
import datetime
import json
import pickle
from typing import Annotated, Literal

import jsonpatch
import pytest
import trio
from pydantic import BaseModel, BeforeValidator, OnErrorOmit

import streamparse as sp


class Bill(BaseModel):
    total: int
    due: datetime.date | None = None
    parts: list[int] = []
    type: Literal["bill"] = "bill"


class Lenient(BaseModel):
    total: Annotated[int, BeforeValidator(len)]
    parts: list[OnErrorOmit[int]]


BILLS = {"type": "array", "items": {"type": "object", "required": ["total"]}}
GOOD, BAD = '{"total": 5}', '{"total": "lots", "parts": [1, 2, 3]}'


class Model:
    """Replies from a script. A `str` is streamed by the character, and a list by the item."""

    def __init__(self, *replies):
        self.replies, self.requests, self.sent, self.closed = list(replies), [], [], 0

    def __call__(self, messages):
        self.requests.append(messages)
        reply = self.replies.pop(0)
        return self.chunks(reply) if isinstance(reply, str | list) else reply

    def chunks(self, reply):
        self.sent.append("")
        try:
            for chunk in reply:
                self.sent[-1] += chunk
                yield chunk
        finally:
            self.closed += 1


async def asynchronous(chunks):
    try:
        for chunk in chunks:
            yield chunk
    finally:
        chunks.close()


def through_aextract(ask, *arguments, **options):
    async def awaited(messages):
        reply = ask(messages)
        return asynchronous(reply) if hasattr(reply, "send") else reply

    return asyncio.run(sp.aextract(awaited, *arguments, **options))


@pytest.fixture(params=[sp.extract, through_aextract])
def extract(request):
    return request.param


def response(content, finish_reason="stop", **fields):
    message = {"role": "assistant", "content": content, **fields}
    choice = {"index": 0, "message": message, "finish_reason": finish_reason}
    return {"object": "chat.completion", "choices": [choice]}


@pytest.mark.parametrize("reply", [GOOD, GOOD.encode(), response(GOOD)])
def test_a_good_reply_is_asked_for_once(extract, reply):
    model = Model(reply)
    done = extract(model, "Bill me", Bill, fallback=lambda last: 1 / 0)
    assert (done.value, bool(done), done.used_fallback) == (Bill(total=5), True, False)
    assert model.requests == [[{"role": "user", "content": "Bill me"}]]


def test_a_retry_adds_the_reply_and_specific_feedback(extract):
    wrong = '{"total": 5, "due": "03/04/2025"}'
    model = Model(response(wrong), GOOD)
    done = extract(model, "Bill me", Bill)
    assert [attempt.valid for attempt in done.attempts] == [False, True]
    _, reply, feedback = model.requests[1]
    assert reply == {"role": "assistant", "content": wrong}
    assert feedback == {"role": "user", "content": done.attempts[0].feedback()}
    assert all(word in feedback["content"] for word in ("due", "YYYY-MM-DD", "03/04/2025"))


def test_a_cut_off_reply_is_told_so(extract):
    model = Model(response('{"total": 5', "length"), GOOD)
    assert extract(model, "Bill me", Bill).valid
    assert "cut off" in model.requests[1][-1]["content"]


@pytest.mark.parametrize("reply", ["", " \n", response(None)])
def test_an_empty_reply_adds_no_turn(extract, reply):
    model = Model(reply, GOOD)
    extract(model, "Bill me", Bill)
    assert [turn["role"] for turn in model.requests[1]] == ["user", "user"]


def test_the_messages_are_never_changed(extract):
    def meddle(messages):
        seen.append(len(messages))
        messages[0]["content"] = "changed"
        messages.clear()
        return BAD

    seen, messages = [], [{"role": "user", "content": "Bill me"}]
    extract(meddle, messages, Bill)
    assert (seen, messages) == ([1, 3, 5], [{"role": "user", "content": "Bill me"}])


def test_without_a_fallback_the_value_raises_with_every_attempt(extract):
    done = pickle.loads(pickle.dumps(extract(Model(BAD, "No."), "Bill me", Bill, attempts=2)))
    with pytest.raises(sp.ParseError) as caught:
        _ = done.value
    assert [attempt.errors[0].code for attempt in caught.value.attempts] == ["type", "no_json"]
    assert done.errors == caught.value.result.errors == done.attempts[1].errors


@pytest.mark.parametrize(
    ("fallback", "value"), [(None, None), (0, 0), (lambda last: last.parsed["total"], "lots")]
)
def test_a_fallback_supplies_the_value_but_not_validity(extract, fallback, value):
    done = extract(Model(BAD), "Bill me", Bill, attempts=1, fallback=fallback)
    assert (done.value, done.valid, done.used_fallback) == (value, False, True)


@pytest.mark.parametrize(
    ("reply", "attempts"),
    [
        (response(None, refusal="No"), 1),
        (response(GOOD, "content_filter"), 1),
        (response("", "error"), 2),
    ],
)
def test_a_refusal_is_not_retried_but_a_failure_is(extract, reply, attempts):
    assert len(extract(Model(reply, GOOD), "Bill me", Bill).attempts) == attempts


def test_exceptions_pass_through(extract):
    def breaks_midway(messages):
        yield '{"to'
        raise ConnectionError

    with pytest.raises(ConnectionError):
        extract(breaks_midway, "Bill me", Bill, fallback=None)
    with pytest.raises(IndexError):
        extract(Model(), "Bill me", Bill, fallback=None)


def test_parse_options_apply(extract):
    done = extract(Model('{"total": "5"}', GOOD), "Bill me", Bill, coerce=False)
    assert len(done.attempts) == 2


@pytest.mark.parametrize(
    ("mistake", "error"),
    [
        ({"attempts": 0}, ValueError),
        ({"coerse": False}, TypeError),
        ({"schema": {"total": int}}, sp.SchemaError),
        ({"messages": {"role": "user", "content": "Bill me"}}, TypeError),
    ],
)
def test_a_mistake_is_raised_before_asking(extract, mistake, error):
    with pytest.raises(error):
        extract(Model(), **{"messages": "Bill me", "schema": Bill, **mistake})


@pytest.mark.parametrize(
    ("schema", "read", "unread", "path"),
    [
        (Bill, '{"total": "lots",', ' "parts": [1]}', ("total",)),
        (Bill, '{"Total": 5, "parts": [1, 2.5,', " 3]}", ("parts", 1)),
        (Bill, 'Here it is:\n```json\n{"total": 2.5,', ' "parts": [1]}\n```', ("total",)),
        (Bill, '<think>Hm.</think>{"total": 2.5,', ' "parts": [1]}', ("total",)),
        (list[Bill], '[{"total": 1}, {"total": "x"},', ' {"total": 3}]', (1, "total")),
        (list[Bill], '{"value": [{"total": 1}, {"total": "x"},', ' {"total": 3}]}', (1, "total")),
        (BILLS, '[{"total": 1}, {"sum": 2},', ' {"total": 3}]', (1, "total")),
        (dict[str, int], '{"a": 1, "b": "x",', ' "c": 2}', ("b",)),
    ],
)
def test_a_doomed_stream_is_closed_except_the_last(extract, schema, read, unread, path):
    model = Model(read + unread, read + unread)
    done = extract(model, "Bill me", schema, attempts=2, stop_early=True)
    assert len(model.sent[0]) <= len(read) + len(' "parts":')
    assert (model.sent[1], model.closed) == (read + unread, 2)
    assert model.sent[0] != model.sent[1]
    assert [error.path for error in done.attempts[0].errors] == [path]
    assert model.requests[1][1] == {"role": "assistant", "content": model.sent[0]}
    assert "cut off" not in model.requests[1][2]["content"]


@pytest.mark.parametrize(
    ("schema", "reply"),
    [
        (Bill, '{"total": "5", "parts": null, "more": 1}'),
        (Bill, '{"bill": {"total": 5}, }'),
        (Bill, f"{json.dumps(Bill.model_json_schema())}\n{GOOD}"),
        (Bill, f'{{"type": "object", "properties": {{"total": {{"type": "integer"}}}}}}\n{GOOD}'),
        (Bill, f'{{"total": {{"type": "integer"}}, "due": {{"type": "string"}}}}\n{GOOD}'),
        (Bill, f'{{"total": "integer", "due": "YYYY-MM-DD"}}\n{GOOD}'),
        (Bill, f'{{"total": "<amount>", "parts": []}}\n{GOOD}'),
        (Bill, f"{'Let me think. ' * 10}A draft:\n{BAD}\nSo yours is:\n{GOOD}"),
        (Bill, f"I had {BAD}, but that is wrong. Correction:\n{GOOD}"),
        (Bill, f"<think>{BAD}</think>{GOOD}"),
        (Bill, f"```json\n{GOOD}\n```\nand not {BAD}"),
        (Bill, [f"{BAD}\nSorry:\n", GOOD]),
        (dict[str, int], '{"result": {"a": 1, "b": 2} }'),
        (list[int], '{"value": ["1", 2, 3]}'),
        (Lenient, '{"total": "lots", "parts": ["x", 2, 3]}'),
        (int, "5"),
        (None, GOOD),
    ],
)
def test_a_stream_that_can_still_come_right_is_read_on(extract, schema, reply):
    assert extract(Model(reply), "Bill me", schema, stop_early=True).valid


def test_streams_run_to_their_end_by_default(extract):
    model = Model(BAD, GOOD)
    extract(model, "Bill me", Bill)
    assert model.sent == [BAD, GOOD]


def test_aextract_takes_an_async_generator_and_an_async_fallback_on_any_loop():
    async def ask(messages):
        yield BAD

    async def fallback(last):
        return last.parsed["parts"]

    done = trio.run(lambda: sp.aextract(ask, "Bill me", Bill, fallback=fallback))
    assert (done.value, len(done.attempts)) == ([1, 2, 3], 3)


def test_the_usage_is_that_of_all_attempts(extract):
    def costing(text, read, written):
        return response(text) | {"usage": {"prompt_tokens": read, "completion_tokens": written}}

    done = extract(Model(costing(BAD, 10, 5), "No.", costing(GOOD, 30, 2)), "Bill me", Bill)
    assert (done.usage.input_tokens, done.usage.output_tokens, len(done.usage.raw)) == (40, 7, 2)
    assert extract(Model(GOOD), "Bill me", Bill).usage is None


def read_blocking(way, ask, *arguments, **options):
    with sp.stream_extract(ask, *arguments, **options) as stream:
        return list(way(stream)), stream.result()


def read_awaiting(way, ask, *arguments, **options):
    async def read():
        stream = sp.astream_extract(lambda m: asynchronous(ask(m)), *arguments, **options)
        async with stream:
            return [each async for each in way(stream)], await stream.result()

    return asyncio.run(read())


@pytest.fixture(params=[read_blocking, read_awaiting])
def read(request):
    return request.param


FIRST, SECOND = ['{"parts": [1, ', '"x"], "total', '": 1}'], ['{"parts": ["2", ', '3], "total": 5}']


@pytest.mark.parametrize("stop_early", [False, True])
def test_the_events_of_each_attempt_come_with_a_restart_between(read, stop_early):
    model = Model(FIRST, SECOND)
    events, done = read(lambda s: s, model, "Bill me", Bill, "parts.*", stop_early=stop_early)
    told = [getattr(e, "parsed", e) for e in events if isinstance(e, sp.Item | sp.Restart)]
    assert told == [1, "x", sp.Restart("retry"), 2, 3]
    assert (done.value, model.closed) == (Bill(total=5, parts=[2, 3]), 2)
    assert (model.sent[0] != "".join(FIRST)) == stop_early


@pytest.mark.parametrize("stop_early", [False, True])
def test_partial_values_and_patches_run_over_all_attempts(read, stop_early):
    def each(way):
        return read(way, Model(FIRST, SECOND), "Bill me", Bill, stop_early=stop_early)

    values, done = each(lambda stream: stream.partials(typed=True))
    assert (values[0].parts, values[-2].parts, values[-1]) == ([1], [2], done.value)
    assert each(lambda stream: stream.partials())[0][-1] == {"parts": ["2", 3], "total": 5}
    documents = [None]
    for operations in each(lambda stream: stream.patches(append=False))[0]:
        documents.append(jsonpatch.apply_patch(documents[-1], operations))
    assert documents[-3:] == [None, {"parts": [2]}, done.attempts[-1].parsed]


def test_no_restart_follows_the_last_attempt(read):
    events, done = read(lambda s: s, Model(BAD, BAD), "Bill me", Bill, attempts=2, fallback=0)
    assert [type(event) for event in events] == [sp.Candidate, sp.Restart, sp.Candidate]
    assert (done.value, done.valid) == (0, False)


def test_a_stream_asks_only_when_it_is_read_and_leaving_asks_no_more():
    model = Model(FIRST, SECOND)
    with sp.stream_extract(model, "Bill me", Bill, "parts.*") as stream:
        assert model.requests == []
        assert (next(stream).value, stream.partial, stream.attempts) == (1, {"parts": [1]}, [])
    assert [attempt.errors[0].code for attempt in stream.result().attempts] == ["truncated"]
    assert (len(model.requests), model.closed, list(stream)) == (1, 1, [])


def test_the_result_reads_the_attempts_that_are_left():
    stream = sp.stream_extract(Model(FIRST, SECOND), "Bill me", Bill)
    assert next(stream.partials(typed=True)).parts == [1]
    assert stream.result() is stream.result()
    assert [attempt.valid for attempt in stream.attempts] == [False, True]


def test_cancelling_closes_the_source():
    closed = []

    async def ask(messages):
        try:
            yield '{"parts": [1,'
            await trio.sleep_forever()
        finally:
            closed.append(True)

    async def main():
        with trio.CancelScope() as scope:
            async for _ in sp.astream_extract(ask, "Bill me", Bill).patches():
                scope.cancel()
        return list(closed)

    assert trio.run(main) == [True]


def test_a_path_that_cannot_be_watched_is_raised_before_asking():
    with pytest.raises(sp.SchemaError):
        sp.stream_extract(Model(), "Bill me", Bill, watch="total.x")
