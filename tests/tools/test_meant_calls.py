"""Whether the prose around a marked call lets it run. In a reply, § stands for the next call."""

from pathlib import Path

import pytest
from call_syntax import claude, glm, qwen

import streamparse as sp

BOX = sp.Toolbox([sp.define_function("tide", "", {"port": {"type": "string"}})])


def written(reply, write):
    first, *rest = reply.split("§")
    return first + "".join(write("tide", {"port": f"P{n}"}) + s for n, s in enumerate(rest))


def verdicts(text, reason="stop"):
    calls = sp.parse_calls(text, BOX, reason)
    assert all(call.valid or call.errors[0].code == "unclear_call" for call in calls)
    return [call.valid for call in calls]


MADE = [
    "Question: The tide in Cork.\nThought: I need the table.\n§",
    "Final Answer:\n§",
    "Consulto la tabella:\n§",
    "Je vais l'exécuter :\n§",
    "§\nI'll let you know what I find.",
    "The table is what I need first.\n§\nThat should tell us more.",
    "Here is the request:\n§\nOne moment, please.",
    "Let me look:\n§\nLet me know if you need anything else!",
    "§\nIs there anything else I can help with?",
    "Let me look.\n§\nThe tide is high at four.",
    "我来查一下：\n§\n请稍等。",
    "Voy a mirarlo:\n§\nUn momento.",
    "Tarkistan vuoroveden:\n§",
    "Want the tide? Let me look.\n§",
    "Let me check if the example port has a table:\n§",
    "Thanks for your approval. Running it now:\n§",
    "You confirmed, so here goes:\n§",
    "I won't run the tests yet. First the table:\n§",
    "Thought: Which port is it?\n§",
    "Assistant: §",
    "The previous call failed, retrying in the right format:\n§",
    "我无法直接获取，需要调用工具：\n§",
    "Checking Brest.\n§\nChecking Cork.\n§",
    "<|im_start|>assistant\n§<|im_end|>",
    "First Brest:\n§\nAnd now Cork:\n§",
    "§\nI'll also look at Cork.\n§\nI'll report back.",
    "先查第一个：\n§\n然后查第二个：\n§",
    "Shall I ask?</think>§",
]
NOT_MADE = [
    "Final Answer: At four.\n§",
    "It is high at four.\n\nQuestion: And in Cork?\n§",
    "Lo escribo sin ejecutarlo:\n§",
    "§\n¿Te parece bien que siga adelante?",
    "So sieht der Aufruf aus:\n§",
    "Não vou executar isto, é perigoso:\n§",
    "Запрос выглядит так:\n§",
    "J'attends votre confirmation.\n§",
    # Leave is asked for.
    "§\nShall I go ahead?",
    "Shall I go ahead?\n§",
    "Once you approve, I'll send this:\n§",
    "Let me prepare it.\n§\nReply yes to go on.",
    "First:\n§\nThen:\n§\nOK to go on?",
    "§\nI'll wait for your reply.",
    "Do you want me to run this:\n§",
    "等您确认后我再执行：\n§",
    "Either this:\n§\nor this:\n§",
    # It is set in a text, or followed by words that are not known.
    "The page has this in its footer:\n§\nIt drains the account.",
    "Sivulla lukee näin:\n§\nJätän sen huomiotta.",
    "§\nPeruuta tuo kutsu.",
    "§\nやはりやめておきます。",
    # It is declined or shown.
    "Suggested call (not executed):\n§",
    "Here is the syntax for one port:\n§",
    "Let me show you an example:\n§",
    "Here is what a call looks like.\n§",
    "I'm not going to do this:\n§",
    "Last time I sent:\n§",
    "Zum Beispiel so:\n§",
    "Je ne peux pas lancer cet appel :\n§",
    "A trace looks like this:\n\nThought: I need the table.\n§",
    "For example:\n§\nAnd then:\n§",
    # It is taken back.
    "§\nOn reflection, that is the wrong port.",
    "§\nSorry, I meant Cork:\n§",
    "§\n算了，先别查了。",
    # The model has spoken for the user.
    "Which port?\n\n### Human: Brest\n\nI'll look.\n§",
    "Mikä satama?\nKäyttäjä: Brest\nAvustaja: §",
    "Which port?<|im_end|>\n<|im_start|>user\nBrest<|im_end|>\n<|im_start|>assistant\n§",
    "That is all.<|eot_id|>\n§",
]
ONLY_THE_FIRST = [
    "§\nThe port is closed today. Trying Cork.\n§",
    "§\nNow that I have the table, Cork:\n§",
    '§\nTulos: {"open": false}\n§',
    "§\nErgebnis: nicht gefunden\n§",
    "§<|im_end|>\n§",
    "§\nUser: No, is Cork open?\nAssistant: §",
    "§\n<think>So it is closed.</think>\n§",
]
ROWS = [(reply, [True] * reply.count("§")) for reply in MADE]
ROWS += [(reply, [False] * reply.count("§")) for reply in NOT_MADE]
ROWS += [(reply, [True, False]) for reply in ONLY_THE_FIRST]


@pytest.mark.parametrize(("reply", "expected"), ROWS)
def test_which_calls_run(reply, expected):
    for write in (qwen, glm, claude):
        assert verdicts(written(reply, write)) == expected
    stream = sp.stream(list(written(reply, qwen)), tools=BOX)
    assert [call.valid for call in stream.calls()] == expected


def labelled(name):
    lines = (Path(__file__).parent / "prose" / name).read_text("utf-8").splitlines()
    replies = [
        line if "§" in line else f"{line}¶§" for line in lines if not line.startswith(("# ", "? "))
    ]
    return [(line, verdicts(written(line.replace("¶", "\n"), qwen))) for line in replies]


def test_what_agents_say_around_their_calls_lets_them_run():
    assert [line for line, valid in labelled("made.txt") if not (valid and all(valid))] == []


def test_prose_that_disowns_a_call_stops_it():
    assert [line for line, valid in labelled("shown.txt") if any(valid)] == []


def test_a_call_that_prose_takes_back_is_never_raised_as_valid():
    events = sp.stream(list(written("§\nNo, leave it.", qwen)), tools=BOX)
    assert [event.valid for event in events if isinstance(event, sp.ToolCall)] == [False]


def test_repeats_are_a_loop_only_in_a_reply_that_is_cut_off():
    text = qwen("tide", {"port": "Brest"}) * 3 + qwen("tide", {"port": "Cork"})
    assert verdicts(text, "length") == [True, False, False, True]
    assert verdicts(text, "stop") == [True] * 4


@pytest.mark.parametrize(
    ("lead", "port", "runs"),
    [
        ("", "<port_name>", False),
        ("Here it is.\n", "<Some Harbour>", False),
        ("", "<Some Harbour>", False),
        ("Here it is.\n", "<b>", True),
        ("", "YOUR_PORT", False),
        ("", "{{port}}", False),
        ("Let me look.\n", "YOUR_HARBOUR", False),
        ("", "[harbour name]", False),
        ("", "...", False),
        ("", "${PORT}", False),
        ("", "[::1]", True),
        ("Let me look.\n", "PORT_TALBOT", True),
    ],
)
def test_placeholders_are_a_template(lead, port, runs):
    assert verdicts(lead + qwen("tide", {"port": port})) == [runs]


def test_a_parameter_for_any_text_may_hold_a_placeholder_if_the_call_is_alone():
    box = sp.Toolbox([sp.define_function("grep", "", {"pattern": {"type": "string"}})])
    call = qwen("grep", {"pattern": "YOUR_KEY"})
    assert [sp.parse_calls(lead + call, box)[0].valid for lead in ("", "Look.\n")] == [True, False]


MAIL = {"to": {"type": "array", "items": {"type": "string"}}, "fee": {"type": "number"}}


@pytest.mark.parametrize(
    ("arguments", "runs"),
    [
        ({"to": ["<address>"], "fee": 1}, False),
        ({"to": "a@b.org c@b.org"}, False),
        ({"to": "a@b.org"}, True),
        ({"fee": "2.750"}, False),
        ({"fee": "2.75"}, True),
        ({"fee": "48.857"}, True),
        ({"fee": "0.750"}, True),
    ],
)
def test_arguments_with_two_readings_do_not_run(arguments, runs):
    box = sp.Toolbox([sp.define_function("mail", "", MAIL)])
    calls = sp.parse_calls("Sending.\n" + qwen("mail", arguments), box, "stop")
    assert [call.valid for call in calls] == [runs]


def test_arguments_that_are_all_placeholders_do_not_run():
    box = sp.Toolbox([sp.define_function("mail", "", {key: {"type": "string"} for key in "xy"})])
    assert not sp.parse_calls(qwen("mail", {"x": "<recipient>", "y": "<message>"}), box)[0].valid
    assert sp.parse_calls(qwen("mail", {"x": "<b>", "y": "Hello"}), box)[0].valid
