"""Made-up ids agree within one reply, and differ between the turns of a conversation."""

import pytest

import streamparse as sp
from streamparse.providers import call_ids

BOX = sp.Toolbox([sp.define_function("now", "The time", {"type": "object"})])


def text():
    return "".join(['<tool_call>{"name": "now", "arguments": {}}</tool_call>'] * 2)


def message():
    call = {"type": "function", "function": {"name": "now", "arguments": "{}"}}
    return {"role": "assistant", "content": None, "tool_calls": [call, call]}


def of_calls(reply):
    return [call.id for call in sp.parse_calls(reply, BOX)]


def of_turn(reply):
    return [call["id"] for call in sp.turn(reply, BOX)[0]["tool_calls"]]


each_shape = pytest.mark.parametrize("ask", [text, message, lambda: text().encode()])


@each_shape
@pytest.mark.parametrize("readings", [(of_calls,), (of_calls, of_turn), (of_turn, of_calls)])
def test_equal_replies_never_share_an_id(ask, readings):
    ids = []
    for _ in range(10):
        reply = ask()
        first, *others = [read(reply) for read in readings * 2]
        assert all(other == first for other in others)
        ids += first
    assert len(set(ids)) == 20


@each_shape
def test_equal_replies_may_be_under_way_together(ask):
    replies = [ask() for _ in range(100)]
    calls = [of_calls(reply) for reply in replies]
    assert [of_turn(reply) for reply in replies] == calls


@each_shape
def test_the_turn_may_be_made_from_a_copy(ask):
    rounds = [(of_calls(ask()), of_turn(ask())) for _ in range(3)]
    assert all(calls == turn for calls, turn in rounds)
    assert len({calls[0] for calls, _ in rounds}) == 3


def test_a_reply_that_is_forgotten_keeps_its_ids(monkeypatch):
    monkeypatch.setattr(call_ids, "_MOST_REMEMBERED", 2)
    replies = [{**message(), "content": f"Reply {n}"} for n in range(10)]
    calls = [of_calls(reply) for reply in replies]
    assert len(call_ids._recent) == 4
    assert [of_turn(reply) for reply in replies] == calls
