"""Runaway replies and hard schemas: time must grow linearly, and nothing may crash.

    python benchmarks/runaway.py [WORD]    # on a compiled build; WORD picks cases by name

Each case runs in a process of its own under a 2 GB cap, at one size and at ten times that. The
figures are CPU milliseconds at the larger size and, in brackets, the growth from the smaller.
The exit status is 1 if a case crashes, grows faster than its input, or is slow at any size.
"""

import gc
import math
import multiprocessing
import pickle
import resource
import socket
import sys
import tempfile
import time
from collections import deque
from contextlib import suppress
from functools import partial
from pathlib import Path

import streamparse as sp

MEMORY_CAP = 2 * 2**30
SECONDS_CAP = 120
NAME_WIDTH = 56
DEPTH = 200_000
NO_DEPTH_LIMIT = sp.Limits(depth=10**7)
SIZE = 50_000  # characters
SMALL_SIZE = 20_000  # for the floods that have more readers
MOST_GROWTH = 35  # linear is 10 and quadratic 100; caches and the collector add to the first
TOO_QUICK_TO_TELL = 0.02  # seconds
# A pattern that backtracks within a bounded lookahead is linear, and shows only by its cost.
MOST_SECONDS_A_CHARACTER = 50e-6

# What comes first, what is repeated, and any ending.
FLOODS = [
    *[("", piece) for piece in ["[", "{", "(", '"', "'", "`", "\\", "<", "<think>", "</think>"]],
    *[("", piece) for piece in ['{"', "[1,", "[1] ", "7", " ", "\n", "```json\n", "{/*", "(#"]],
    *[("", piece) for piece in ['{"a": [1]}\n', '{"a": ?} ', '{"a": ', "<think ", "[a, "]],
    *[('{"a": [1]}', piece) for piece in [" ", "}", ","]],
    *[('{"a": [', piece) for piece in [" ", "7", "1,", "x,", "(", "{},", "#\n", "/**/", "x"]],
    *[('{"a": [1 /*', piece) for piece in ["x", "more "]],
    *[('{"a": "', piece) for piece in ["x", 'say "hi" ', "\\", "\\d", "\\d\\n", "\n"]],
    ('{"a": """', '"x'),
    ("{", '"a": [1], '),
    *[('{"a": [1 /*', piece, "*/]}") for piece in ["x", "more ", "1 ", "."]],
    *[('{"a": "', piece, '"}') for piece in ["x", "x, ", "\\d\\n", "\\ud800", " \\n", "[1,"]],
    *[('{"a": [', piece, "1]}") for piece in ["1.50,", "1e23,", '"\\ud800",', '"[1]",']],
]
VALUE = '{"a": [1]}'
CALL = '<tool_call>{"name": "f", "arguments": {"s": "x"}}</tool_call>'
RAW_VALUE = "<tool_call><function=f><parameter=s>"
PHRASES = ["Final answer: ", "Correction: ", "For example, ", "You sent ", "Wait, that's wrong. "]
PHRASES += ["I cannot. Something like ", "If not, ", "最终答案："]
MARKERS = ["<tool_call>", "</tool_call>", "<function=f>", '<invoke name="f">', "<parameter=s>"]
MARKERS += ["[TOOL_CALLS]", "<|python_tag|>", "<|tool_call>call:f{", "<|channel|>", "<f>", "[f("]
MARKERS += ["Action: f\n", "<tool_response>", "]<]minimax[>[", "<｜tool▁call▁begin｜>"]
CALLS = [CALL, f"`{CALL}` ", f"> {CALL}\n", '{"name": "f", "arguments": {}}\n', '[f(s="x")]\n']
CALLS += [f"<think>{CALL}</think>", f"{CALL}</think>", "Action: f\nAction Input: {}\n"]

MARKUP_FLOODS = {
    "marker": [("", piece) for piece in MARKERS + CALLS],
    "argument": [
        *[(RAW_VALUE, piece) for piece in ["</parameter>", "</parameter>x", "\n", "<", CALL]],
        *[(RAW_VALUE, piece) for piece in [RAW_VALUE, "x</parameter><parameter=s>"]],
        (RAW_VALUE + "x</parameter>", " "),
        ("<function=f><parameter=a>", "[", "</parameter></function>"),
        *[("<f><a>", piece, "</a></f>") for piece in ["<item>", "<item>1</item>"]],
        *[("<|tool_call>call:f{a:", piece) for piece in ["[", "{a:", '<|"|>']],
        *[("[f(a=", piece) for piece in ["[", "(", "f(a=", "-", '"x" ', "dict(a="]],
        ("[", 'f(s="x"),', "]"),
        ("<tool_call>", '{"function": '),
        ("<tool_call>f", "<arg_key>s</arg_key>"),
    ],
    "tag": [
        *[("", piece) for piece in ["<think>x</think>", "[THINK]", "<answer>", "<b>", "<code>"]],
        *[("<think>", piece) for piece in ["</thin", "`</think>` ", VALUE]],
        *[("", f"{piece}{VALUE}") for piece in ["</think>", "<answer>", "<p>"]],
        ("<function ", 'a="b" '),
    ],
    "LaTeX": [
        *[("", piece) for piece in ["\\frac{", "\\boxed{[1]} ", "\\[x_{1}\\] ", "$[0, 1)$ "]],
        *[('{"s": "', piece, '"}') for piece in ["\\frac{1}{2}", "$\\to", "\\nu ", "\\(", "\\b"]],
        *[('{"s": "C:', piece, '"}') for piece in ["\\temp", "\\n"]],
        ('{"s": "\\begin{matrix}', "1 \\\\ ", '"}'),
    ],
    "phrase": [
        *[("", f"{phrase}{VALUE}\n") for phrase in PHRASES],
        (VALUE, " Wait, if that is wrong"),
        (VALUE, ' Wait, no. {"b": 1}'),
    ],
    "quote": [("", piece) for piece in [">", "> x\n", f"> {VALUE}\n", f'"{VALUE}" ', "“"]],
    "sentence": [
        ("", piece) for piece in ["See [1, 2] and ", "It is []. ", "at (1, 2) ", "[x](y) "]
    ],
    "row": [
        *[("", piece) for piece in [f"{VALUE},", '{"a": ["1"]}\n', "{a: [1.50]}\n", "[1],\n"]],
        *[("", piece) for piece in ['{"a": "x"}\n', f"{VALUE}\n\nx\n"]],
        ("[", f"{VALUE},", "]"),
    ],
}
# Text that is looked at in one piece, with a run in place of the star, and what the runs repeat.
BURSTS = {
    "announcement": (
        f"{VALUE}\n*x Final answer: {VALUE}\n",
        ["不对", "after review ", "so, ", " "],
    ),
    "example": (f"For example* {VALUE} I cannot. Wait, *\n", [*" \n'‘“「#:", "<a>", " 'a", "**"]),
    "stance": (
        '*If the input is {"n": 1} but* the answer is 2*? Sorry, "continue"\n',
        [" ", ".", "e.g.", ",", "1", "1,", "first ", "例", "?", "$"],
    ),
    "code": (f"```python\n*! {VALUE}*!\n```\n", [" ", "\n", "#", "a", "a:", "```"]),
    "broken value": ('{"a": ?*}\n', ["a", "<", '"', "“", " "]),
    "call": (f"*x\n{CALL}\n", [" ", "\n", "`", "<code ", "not run "]),
    "action": ("Action:*!\n", [" ", "*", "\n", "a ", "`"]),
    "attribute": ("<function *!<\n", ["a", " ", "a=", '="', "|"]),
}
LABELS = {"enum": ["yes", "no"]}
FLOOD_SCHEMA = {"a": {"type": "array", "items": {"type": "integer"}, "required": True}}
ROWS_SCHEMA = {"type": "array", "items": sp.Schema(FLOOD_SCHEMA).json_schema}
LISTS = {"type": "array", "items": {"$ref": "#/properties/a"}}
PARAMETERS = {"type": "object", "properties": {"s": {"type": "string"}, "a": LISTS}}

INTEGERS = {"type": "array", "items": {"type": "integer"}}
ONE_FIELD = {"type": "object", "properties": {"a": {"type": "integer"}}}
TREE = {
    "type": "object",
    "properties": {"n": {"type": "integer"}, "kids": {"items": {"$ref": "#"}}},
}
CYCLE = {"$defs": {"a": {"$ref": "#/$defs/b"}, "b": {"anyOf": [{"$ref": "#/$defs/a"}, INTEGERS]}}}
UNIONS = {
    "anyOf": [
        {"type": "object", "properties": {"x": {"$ref": "#"}, tag: {}}, "required": ["x", tag]}
        for tag in "abc"
    ]
    + [{"type": "integer"}, {"type": "array", "items": {"$ref": "#"}}]
}
BACKTRACKING = {"type": "array", "items": {"type": "string", "pattern": "^(a+)+$"}}
LOOKING_AHEAD = {"type": "string", "pattern": "^(?=(a+)+$)(a|aa)+\\1$"}


def repeated(item, count):
    return f"[{','.join([item] * count)}]"


def many_keys(count):
    return '{"a": 1' + "".join(f', "k{index}": 1' for index in range(count)) + "}"


def nested(opening, core, closing, depth):
    return opening * depth + core + closing * depth


def chains(core, count):
    """A search that tried each branch at each level would take 3**100 steps."""
    return repeated(nested('{"c": 1, "x": ', core, "}", 100), count)


def trees(count):
    branch = nested('{"n": "1", "kids": [', "", "]}", 90)
    return f'{{"kids": {repeated(branch, count)}}}'


# The schema, the text of a given size, the smaller size, and the options.
SCHEMA_CASES = {
    "recursive $ref": (TREE, trees, 10, {}),
    "cyclic $ref": (CYCLE | {"$ref": "#/$defs/a"}, partial(repeated, '"1"'), 10_000, {}),
    "nested unions, coerced": (UNIONS, partial(chains, '"1"'), 1, {}),
    "nested unions, failing": (UNIONS, partial(chains, '"?"'), 1, {}),
    "backtracking pattern": (BACKTRACKING, lambda n: f'["{"a" * n}!"]', 100_000, {}),
    "pattern that looks ahead": (LOOKING_AHEAD, lambda n: f'"{"a" * n}!"', 100, {}),
    "1e999999999 for an integer": (INTEGERS, partial(repeated, '"1e999999999"'), 10_000, {}),
    "a million failing items": (INTEGERS, partial(repeated, '"x"'), 100_000, {}),
    "a million coerced items": (INTEGERS, partial(repeated, '"1"'), 100_000, {}),
    "a million rejected keys": (ONE_FIELD, many_keys, 100_000, {"extra": "error"}),
    "a million dropped keys": (ONE_FIELD, many_keys, 100_000, {"extra": "drop"}),
}


def read_whole(text, schema, **options):
    result = sp.parse(text, schema, **options)
    assert len(result.errors) < 200 and len(result.feedback()) < 10_000
    return result


def read_in_chunks(text, schema, **options):
    parser = sp.Parser(schema, **options)
    for token in tokens(text):
        parser.feed(token)
    return parser.result()


def tokens(text):
    return (text[start : start + 4] for start in range(0, len(text), 4))


def read_patches(text, schema):
    deque(sp.stream(tokens(text), schema).patches(), maxlen=0)


def read_calls(text, tools):
    return sp.stream(tokens(text), tools=tools, watch="s").calls()


def seconds(read, text):
    """The least CPU time of a few runs."""
    times = []
    while len(times) < 3 and sum(times) < 0.1:
        gc.collect()
        start = time.thread_time()  # under a cap on CPU time, process_time() is coarse
        read(text)
        times.append(time.thread_time() - start)
    return min(times)


def measure(text_of, size, readers, most_seconds_a_character=math.inf):
    """Print each reader's time and growth, and exit with 1 unless all grow linearly."""
    is_linear = True
    texts = text_of(size), text_of(10 * size)
    for read in readers:
        read(texts[0][:1000])
        small, large = (seconds(read, text) for text in texts)
        print(f"{large * 1000:8.1f} ({large / small:4.1f}x)", end="")
        is_linear &= large < TOO_QUICK_TO_TELL or large / small < MOST_GROWTH
        is_linear &= large < most_seconds_a_character * len(texts[1])
    sys.exit(0 if is_linear else 1)


def flood(opening, piece, ending=""):
    readers = [
        partial(read_whole, schema=None),
        partial(read_in_chunks, schema=None),
        partial(read_whole, schema=FLOOD_SCHEMA),
        partial(read_in_chunks, schema=FLOOD_SCHEMA, watch=["a", "a.*"]),
    ]
    measure(lambda size: opening + piece * (size // len(piece)) + ending, SIZE, readers)


def markup_readers():
    tools = sp.Toolbox([sp.define_function("f", "", PARAMETERS)])
    return [
        partial(read_whole, schema=None),
        partial(read_patches, schema=sp.Schema(FLOOD_SCHEMA)),
        partial(read_whole, schema=sp.Schema(ROWS_SCHEMA)),
        partial(read_patches, schema=sp.Schema(ROWS_SCHEMA)),
        partial(sp.parse_calls, tools=tools),
        partial(read_calls, tools=tools),
    ]


def markup_flood(opening, piece, ending="", size=SMALL_SIZE):
    def text_of(size):
        return opening + piece * (size // len(piece)) + ending

    measure(text_of, size, markup_readers(), MOST_SECONDS_A_CHARACTER)


def burst(frame, piece):
    """Runs that just fit in the stretches of text that are kept for a closer look."""
    runs = [piece * (length // len(piece)) for length in (60, 170, 900)]
    markup_flood("", "".join(frame.replace("*", run) for run in runs), size=SMALL_SIZE // 3)


def bare_label(piece):
    """A whole reply may be one label, so a short one is searched for it."""
    read = partial(read_whole, schema=sp.Schema(LABELS))
    text = f"a{piece * 190}\na"
    measure(lambda count: [text] * count, 1, [lambda texts: [*map(read, texts)]], 0.005)


def flood_name(opening, piece, ending=""):
    return f"{opening} {piece!r}... {ending}".strip()


def hard_schema(schema, text_of, size, options):
    prepared = sp.Schema.from_json_schema(schema)
    readers = [partial(read, schema=prepared, **options) for read in (read_whole, read_in_chunks)]
    measure(text_of, size, readers)


def outside_references():
    """A `$ref` to a file, or to a server that is listening here, is refused and never opened."""
    with socket.create_server(("127.0.0.1", 0)) as server, tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "schema.json")
        file.write_text("{}")
        for address in (file.as_uri(), f"http://127.0.0.1:{server.getsockname()[1]}/schema.json"):
            with suppress(sp.SchemaError):
                sp.parse("1", sp.Schema.from_json_schema({"$ref": address}))
                sys.exit(f"{address} was followed")
        server.setblocking(False)
        with suppress(BlockingIOError):
            server.accept()
            sys.exit("the server was called")
    print("  refused, and never opened", end="")


def raised_nesting_limit(opening, closing):
    """Anything may be done to a very deep result; at worst Python raises RecursionError."""
    limits = NO_DEPTH_LIMIT
    text = nested(opening, "1", closing, DEPTH)
    result = sp.parse(text, limits=limits)
    uses = {
        "repr": lambda: repr(result),
        "pickle": lambda: pickle.dumps(result),
        "==": lambda: result == sp.parse(text, limits=limits),
        "to_dict": result.to_dict,
        "partials": lambda: list(
            sp.stream([text[:300_000], text[300_000:]], limits=limits).partials()
        ),
        "watch": lambda: read_in_chunks(text, None, watch="*", limits=limits),
        "schema": lambda: read_whole(text, TREE, limits=limits),
        "repeated": lambda: read_whole(f"{text}\n{text}\n{text[:-9]}", None, limits=limits),
    }
    assert result.valid
    try_each(uses)


# What opens a level, its innermost value, and what closes a level.
DEEP_VALUES = [('{"n": "1", "kids": [', "", "]}"), ("[", '"1"', "]"), ('{"function": ', "{}", "}")]
DEEP_CALLS = [
    ('<tool_call>{"name": "f", "arguments": {"a": [', "[", "]", "]}}"),
    ("<tool_call>", '{"function": ', "}", ""),
    ("<function=f><parameter=a>", "[", "]", "</parameter></function>"),
    ("<f><a>", "<item>", "</item>", "</a></f>"),
    ("<|tool_call>call:f{a:", "[", "]", "}<tool_call|>"),
    ("[f(a=", "[", "]", ")]"),
]


def try_each(uses):
    """Compiled code that recursed without a bound would end the process instead."""
    print("  RecursionError from:", end="", flush=True)
    for name, use in uses.items():
        try:
            use()
        except RecursionError:
            print("", name, end="", flush=True)


def deep_value(opening, core, closing):
    text = nested(opening, core, closing, DEPTH)
    halves = [text[: len(text) // 2], text[len(text) // 2 :]]
    schema = sp.Schema.from_json_schema(
        {"anyOf": [TREE, {"type": "array", "items": {"$ref": "#"}}]}
    )
    stream = partial(sp.stream, halves, limits=NO_DEPTH_LIMIT)
    try_each(
        {
            "parse": lambda: read_whole(text, schema, limits=NO_DEPTH_LIMIT),
            "typed": lambda: list(stream(schema).partials(typed=True)),
            "patches": lambda: [list(stream(each).patches()) for each in (None, TREE, schema)],
            "salvage": lambda: sp.parse(text[:-1], schema, limits=NO_DEPTH_LIMIT).salvage("*"),
            "rows": lambda: read_whole(f"{text}\n{text}", ROWS_SCHEMA, limits=NO_DEPTH_LIMIT),
        }
    )


def deep_call(start, opening, closing, end):
    text = start + nested(opening, "1", closing, DEPTH) + end
    tools = [sp.define_function("f", "", PARAMETERS)]
    assert not any(call.valid for call in sp.parse_calls(text, tools))
    stream = partial(sp.stream, [text], tools=tools, limits=NO_DEPTH_LIMIT)
    try_each({"calls": lambda: stream(watch="a.*").calls(), "turn": lambda: stream().turn()})


def deep_native_call():
    """An SDK has parsed these arguments, so no limit of ours was in the way."""
    arguments = {}
    for _ in range(DEPTH):
        arguments = {"a": [arguments]}
    block = {"type": "tool_use", "id": "1", "name": "f", "input": arguments}
    response = {"type": "message", "content": [block], "stop_reason": "tool_use"}
    tool = sp.define_function("f", "", PARAMETERS)
    assert [call.valid for call in sp.parse_calls(response, [tool])] == [False]
    try_each({"parse": lambda: tool.parse(arguments), "turn": lambda: sp.turn(response)})


def million_parses():
    texts = ['{"a": [1]}', "Here: {'A': ['2',],}", '{"a": "x"}', '{"a": [1', "<think>x</think> no"]
    schema = sp.Schema(FLOOD_SCHEMA)
    peaks = []
    for rounds in (20_000, 180_000):
        for index in range(rounds):
            read = partial(read_in_chunks, watch="a.*") if index % 10 == 0 else read_whole
            for text in texts:
                read(text, schema)
        peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
    print(f"  peak memory grew by {peaks[1] - peaks[0]} KiB after the first tenth", end="")
    sys.exit(0 if peaks[1] - peaks[0] < 1024 else 1)


def capped(case):
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS_CAP, SECONDS_CAP))
    case()


def passes(name, case):
    print(f"{name:{NAME_WIDTH}.{NAME_WIDTH}}", end="", flush=True)
    process = multiprocessing.get_context("fork").Process(target=capped, args=(case,))
    process.start()
    process.join()
    print(f"  FAILED ({process.exitcode})" if process.exitcode else "")
    return process.exitcode == 0


def floods():
    return {flood_name(*parts): partial(flood, *parts) for parts in FLOODS}


def markup_floods():
    cases = {
        f"{kind}: {flood_name(*parts)}": partial(markup_flood, *parts)
        for kind, rows in MARKUP_FLOODS.items()
        for parts in rows
    }
    return cases | {
        f"burst: {piece!r} in {name}": partial(burst, frame, piece)
        for name, (frame, pieces) in BURSTS.items()
        for piece in pieces
    }


def other_cases():
    cases = {name: partial(hard_schema, *case) for name, case in SCHEMA_CASES.items()}
    cases |= {f"burst: {piece!r} in label": partial(bare_label, piece) for piece in "*` "}
    cases |= {f"deep value {parts[0]}": partial(deep_value, *parts) for parts in DEEP_VALUES}
    cases |= {f"deep call {parts[0]}{parts[1]}": partial(deep_call, *parts) for parts in DEEP_CALLS}
    return cases | {
        "deep native call": deep_native_call,
        "$ref to a file or a server": outside_references,
        "200,000 nested lists": partial(raised_nesting_limit, "[", "]"),
        "200,000 nested objects": partial(raised_nesting_limit, '{"kids": ', "}"),
        "a million parses": million_parses,
    }


def main(word=""):
    tables = {
        ("whole", "in chunks", "whole, schema", "chunks, watch"): floods(),
        (
            "whole",
            "patches",
            "whole, list",
            "patches, list",
            "calls",
            "calls, chunks",
        ): markup_floods(),
        ("whole", "in chunks"): other_cases(),
    }
    print(
        f"Compiled: {sp.COMPILED}. Floods have {10 * SIZE:,} characters, then {10 * SMALL_SIZE:,}."
    )
    outcomes = []
    for headings, cases in tables.items():
        print(" " * NAME_WIDTH, *[f"{heading:>15}" for heading in headings])
        outcomes += [passes(name, case) for name, case in cases.items() if word in name]
    sys.exit(0 if all(outcomes) else 1)


if __name__ == "__main__":
    main(*sys.argv[1:])
