"""What the fuzzer checks. A target takes any bytes, and returns all that the library made of them.

The first `HEADER` bytes choose the settings, and the rest is the input. A target raises only if
a guarantee is broken.
"""

import json
import math
import random
import re
from functools import cache

import jsonpatch
import jsonschema_rs
from call_syntax import WRITERS, as_chunks, without_made_up_ids
from driving import codes, cut, facts, feed, joined
from generated_types import Types
from replies import Damage

import streamparse as sp

HEADER = 4


def record(required=(), **properties):
    return {"type": "object", "properties": properties, "required": list(required)}


def list_of(items):
    return {"type": "array", "items": items}


INTEGER, NUMBER, STRING = {"type": "integer"}, {"type": "number"}, {"type": "string"}
PERSON = record(
    ["name"],
    name=STRING,
    age={"type": "integer", "minimum": 0},
    is_ok={"type": "boolean"},
    kind={"enum": ["cat", "Dog", 1, None]},
    price={"type": ["number", "null"]},
    tags=list_of(STRING),
)
SHAPES = [
    PERSON,
    list_of(PERSON),
    list_of(list_of(NUMBER)),
    list_of(INTEGER),
    record(a=INTEGER, items=list_of({**PERSON, "additionalProperties": False})),
    record(a={"anyOf": [INTEGER, list_of({"$ref": "#"}), {"$ref": "#"}]}, b=STRING),
    {"oneOf": [record(["a"], a=INTEGER), record(["b"], b=list_of(STRING)), NUMBER]},
    {"type": "object", "additionalProperties": {"type": ["boolean", "integer"]}},
]
SCHEMAS = [sp.Schema.from_json_schema(shape) for shape in SHAPES]
VALIDATORS = [jsonschema_rs.validator_for(shape) for shape in SHAPES]
SMALL_LIMITS = sp.Limits(depth=3, size=40, digits=5)


def pieces(data, seed):
    """`data` cut evenly for a small seed, and at random for any other."""
    if seed < 128:
        return cut(data, 1 + seed % 8)
    edges = sorted(random.Random(seed).choices(range(len(data) + 1), k=6))
    return [data[a:b] for a, b in zip([0, *edges], [*edges, len(data)], strict=True)]


def settings(flags, choice):
    options = {
        "repair": flags & 7 != 1,
        "in_reasoning": flags & 7 == 2,
        "pick": {3: "first", 4: "last"}.get(flags & 7, "only"),
        "finish_reason": [None, None, "stop", "length"][flags >> 3 & 3],
        "schema": SCHEMAS[choice % len(SCHEMAS)] if choice >= 160 else None,
    }
    return options | {"limits": SMALL_LIMITS} if flags >> 5 == 7 else options


def reply(data):
    """The scanner and the reader: chunking never matters, and valid JSON is read as JSON."""
    flags, choice, seed, mode = data[:HEADER].ljust(HEADER, b"\0")
    body = data[HEADER:]
    text = body.decode(errors="ignore")
    source = body if mode & 3 == 3 else text
    options = settings(flags, choice)
    watch = ["*"] if options["schema"] else [[], ["*"], ["*.*", "a"], ["*", "*.*"]][mode >> 2 & 3]
    whole, events = feed([source], watch=watch, **options)
    split, split_events = feed(pieces(source, seed), peek=mode & 16, watch=watch, **options)
    assert facts(whole) == facts(split) == facts(sp.parse(source, **options))
    assert events == split_events
    agrees_with_json(text)
    return facts(whole), events, whole.feedback()


def agrees_with_json(text):
    strict = sp.parse(text, repair=False)
    if strict.valid:
        unquoted = re.sub(r"\n[ \t>]+", "\n", text[slice(*strict.span)])  # out of a block quote
        assert repr(strict.parsed) == repr(json.loads(unquoted))
    try:
        expected = json.loads(text, parse_constant=finite, parse_float=finite)
    except (ValueError, RecursionError):
        return
    result = sp.parse(text)
    if "bare_backslash" in codes(result.repairs):
        assert re.search(r"\\[bfnrt/]", text)
        if result.valid:
            assert without_backslashes(result.parsed) == without_backslashes(expected)
        result = strict
    elif not result.valid and "a backslash could be" in result.errors[0]:  # a path, or an escape
        assert re.search(r"\\[bfnrt]", text)
        result = strict
    elif not result.valid and re.search(
        "hold a comma|place of data|straight quote", result.errors[0]
    ):
        assert re.search(r"[0-9],-?[0-9]|\.\.\.|…|”|\\u", text)
        result = strict
    if result.valid:
        assert (repr(result.parsed), result.repairs) == (repr(expected), [])
    else:
        assert result.errors[0].code in ("duplicate_key", "limit")


def without_backslashes(value):
    """The same for two readings that differ only in which backslashes begin an escape."""
    return json.dumps(value).replace("\\", "")


def finite(written):
    if not math.isfinite(float(written)):
        raise ValueError(written)
    return float(written)


def spell(data, words):
    """Text in which an ASCII byte is itself, and any other is one of `words`."""
    return "".join(chr(byte) if byte < 128 else words[(byte - 128) % len(words)] for byte in data)


PROSE = ['{"name": "Ann"}', '{"name": "Bo", "age": 3}', '{"name": "<name>"}', '{"a": 1}', "[1, 2]"]
PROSE += ["[3]", "[]", '{"name": ', "```json\n", "```python\n", "\n```\n", "~~~", "x = ", "\n\n"]
PROSE += ["<think>", "</think>", "<answer>", "</answer>", "[THINK]", "[/THINK]", "◁think▷", "\n> "]
PROSE += ["<|channel|>analysis<|message|>", "<|channel|>final<|message|>", "<|end|>", "\r\n"]
PROSE += ["Final answer:", "Correction: ", "For example, ", "You sent ", "Wait, ", "I cannot "]
PROSE += [
    "The answer is ",
    "that is wrong",
    "最终答案：",
    "。",
    "“",
    "”",
    "「",
    "…",
    "...",
    "// more",
]
PROSE += [
    "\\boxed{",
    "\\[",
    "\\]",
    "$$",
    "- [x] ",
    "](http://a.b)",
    "{{x}}",
    "\ufeff",
    "true",
    "cat",
]


def scanner(data):
    """As `reply`, with whole values, tags and phrases at one byte each."""
    return reply(data[:HEADER] + spell(data[HEADER:], PROSE).encode())


ESCAPED = [f"\\{name}" for name in "ntbfr\\\"'()[]_/"] + ["\\u00e9", "\\ud83d", "\\ude00", "\\u"]
ESCAPED += [
    "\\frac{",
    "\\boxed{",
    "\\times",
    "\\text{",
    "\\to",
    "\\neq",
    "\\nu",
    "\\sum",
    "\\right",
]
ESCAPED += [
    "\\begin{matrix}",
    "\\\\ ",
    "$",
    "$$",
    "C:",
    "\\Users",
    "\\temp",
    "\\new",
    ".txt",
    "\\d+",
]
ESCAPED += ["\\bword\\b", "word " * 12, "é", "公式"]
FRAMES = ['["%s"]', '{\n"a": "%s",\n"b": 1}', '{"%s": 1}', '"%s"', "{'a': '%s'}", '{"a": ["%s']


def backslashes(data):
    """A string reads alike however it is cut, and rightly escaped text comes back unchanged."""
    flags, _, seed, _ = data[:HEADER].ljust(HEADER, b"\0")
    content = spell(data[HEADER:], ESCAPED)
    text = FRAMES[flags % len(FRAMES)] % content
    whole, events = feed([text], watch="*")
    split, split_events = feed(pieces(text, seed), peek=flags & 64, watch="*")
    assert facts(whole) == facts(split) == facts(sp.parse(text))
    assert events == split_events
    agrees_with_json(text)

    escaped = json.dumps([content], ensure_ascii=flags < 128)
    agrees_with_json(escaped)
    if not re.search("[\b\f\n\r\t]", content):  # whose escapes may also begin a command
        result, _ = feed(pieces(escaped, seed))
        assert (result.value, result.repairs) == ([content], [])
    return facts(whole), events


CHANGES_OF_SHAPE = {"json_in_string", "item_to_list", "wrapper_key", "null_to_absent"}
KEYS = ["name", "Name", "age", "is_ok", "isOk", "kind", "price", "tags", "a", "A", "b", "items"]
KEYS += ["result", "error", "type", "properties"]
SCALARS = ["null", "true", "0", "-1", "2.0", "2.50", "1e22", "9007199254740993.0", '""', '"x"']
SCALARS += ['"25"', '" Yes"', '"None"', '"dog "', '"1,234.5"', '"1e999"', '"string"', '"\\ud800"']


def grow(choices, depth):
    """JSON text, with the keys and scalars that the schemas care about."""
    choice = next(choices, 0)
    kind, count = choice & 7 if depth else 0, choice >> 3
    if kind < 3:
        return SCALARS[count % len(SCALARS)]
    if kind == 3:
        return json.dumps("".join(chr(next(choices, 48)) for _ in range(count % 12)))
    if kind == 4:
        return json.dumps(grow(choices, depth - 1))
    if kind == 5:
        return f"[{', '.join(grow(choices, depth - 1) for _ in range(count % 4))}]"
    keys = dict.fromkeys(KEYS[next(choices, 0) % len(KEYS)] for _ in range(count % 5))
    return "{" + ", ".join(f'"{key}": {grow(choices, depth - 1)}' for key in keys) + "}"


def coercion(data):
    """A valid result fits the schema and needs no more coercion, and each change is logged."""
    flags, choice, seed, _ = data[:HEADER].ljust(HEADER, b"\0")
    text = grow(iter(data[HEADER:]), 6)
    schema = SCHEMAS[choice % len(SCHEMAS)]
    options = {"extra": ["schema", "drop", "error"][flags % 3], "coerce": flags < 224}
    whole, events = feed([text], schema, watch="*", **options)
    split, split_events = feed(pieces(text, seed), schema, watch="*", **options)
    assert (facts(whole), events) == (facts(split), split_events)
    if whole.valid:
        written = json.dumps(whole.parsed)
        encodable = json.loads(
            json.dumps(whole.parsed, ensure_ascii=False).encode(errors="replace")
        )
        assert VALIDATORS[choice % len(SCHEMAS)].is_valid(encodable)
        assert bool(whole.repairs) == (written != json.dumps(json.loads(text)))
        if CHANGES_OF_SHAPE.isdisjoint(codes(whole.repairs)):  # one may make way for another
            assert json.dumps(sp.loads(written, schema, **options)) == written
    return facts(whole), events, whole.feedback()


STEP = record(to=NUMBER, label=STRING)
SAVE = record(["path"], path=STRING, content=STRING, count=INTEGER, tags=list_of(STRING))
SAVE["properties"] |= {"force": {"type": "boolean"}, "steps": list_of(STEP)}
BOX = sp.Toolbox([sp.define_function("save", "", SAVE), sp.define_function("wipe")])
SAMPLE = {"path": "a", "count": 1, "tags": ["b"]}
MARKUP = sorted(
    {tag for write in WRITERS for tag in re.findall("<[^<>]+>", write("save", SAMPLE))}
    | {"[TOOL_CALLS]", "[ARGS]", "save", "wipe", "path", "Action: ", "\nAction Input: ", "]]>"}
    | {"\nObservation: ", "<think>", "</think>", "```", "null", "True", "&amp;", "蜂", "[wipe()]"}
    | {'{"name": "wipe", "arguments": {}}', "<|python_tag|>", "<tool_response>", "For example: "}
)


def read_calls(chunks, finish_reason, **options):
    stream = sp.stream(as_chunks(chunks, finish_reason), tools=BOX, **options)
    events = [event for event in stream if isinstance(event, sp.Text | sp.Reasoning)]
    return described(stream.calls()), facts(stream.result()), joined(events)


def described(found):
    return [(call.name, repr(call.parsed), call.errors, call.repairs) for call in found]


def calls(data):
    """Any text holds the same calls however it is cut, and a valid call fits its tool."""
    flags, _, seed, mode = data[:HEADER].ljust(HEADER, b"\0")
    body = data[HEADER:]
    text = spell(body, MARKUP) if mode & 1 else body.decode(errors="ignore")
    reason = [None, "stop", "stop", "length"][flags & 3]
    options = {"written_calls": "any" if flags & 4 else "clear", "in_reasoning": flags >= 240}
    streaming = {"schema": SCHEMAS[0] if mode & 2 else None, "watch": "*" if mode & 4 else ()}
    whole = read_calls([text], reason, **streaming, **options)
    assert whole == read_calls(pieces(text, seed), reason, **streaming, **options)
    for call in sp.parse_calls(text, BOX, reason, **options):
        assert not call.valid or call.name == "wipe" or isinstance(call.parsed["path"], str)
    return without_made_up_ids(whole)


def arguments(data):
    """A call, as a family's template writes it, comes back equal or is refused."""
    flags, choice, seed, _ = data[:HEADER].ljust(HEADER, b"\0")
    content, *others = [spell(part, MARKUP) for part in data[HEADER:].split(b"\0")]
    optional = {"count": seed - 9, "force": seed < 99, "tags": others}
    optional["steps"] = [{"to": seed / 8, "label": label} for label in others]
    sent = {key: value for bit, (key, value) in enumerate(optional.items()) if flags >> bit & 1}
    sent = {"path": "a"} | (
        {"content": content} | sent if flags & 16 else sent | {"content": content}
    )
    text = WRITERS[choice % len(WRITERS)]("save", sent)
    found = sp.parse_calls(text, BOX)
    assert described(found) == described(sp.stream(pieces(text, seed), tools=BOX).calls())
    assert found
    for call in found:
        # A value may spell a model's slip exactly, such as a next parameter with no closer before.
        if call.valid and {"bare_backslash", "call_markup"}.isdisjoint(codes(call.repairs)):
            assert (call.name, call.parsed) == ("save", sent)
    return described(found)


@cache
def generated_type(seed):
    """The schemas of a generated type, itself and as a dict, and a damaged reply to it."""
    rng = random.Random(seed)
    hint, write = Types(rng).root()
    schema = sp.Schema(hint)
    return [schema, sp.Schema(schema.json_schema)], Damage(rng).write(write())


def view_case(data):
    """A schema, chunks and options: a generated type's reply with edits, or JSON that was grown."""
    flags, choice, seed, mode = data[:HEADER].ljust(HEADER, b"\0")
    body = data[HEADER:]
    if mode & 3 == 0:
        schema, text = [*SCHEMAS, None][choice % (len(SCHEMAS) + 1)], grow(iter(body), 6)
    else:
        schemas, text = generated_type(choice)
        schema = schemas[mode & 3 == 1]
        inserts = [*PROSE, *SCALARS, *[f'"{key}": ' for key in KEYS], text]
        for place, cut_out, insert in zip(body[::3], body[1::3], body[2::3], strict=False):
            start = place * (len(text) + 1) // 256
            added = spell([insert], inserts) if insert else ""
            text = text[:start] + added + text[start + max(cut_out - 224, 0) :]
    options = {"pick": ["only", "only", "first", "last"][flags & 3], "coerce": flags < 224}
    return schema, pieces(text, seed), options | {"extra": ["schema", "drop", "error"][flags % 3]}


def typed(data):
    """Typed partial values never change once yielded, and end at the result."""
    schema, chunks, options = view_case(data)
    stream = sp.stream(chunks, schema, **options)
    shown = [(value, repr(value)) for value in stream.partials(typed=True)]
    assert all(repr(value) == picture for value, picture in shown)
    result = sp.parse("".join(chunks), schema, **options)
    assert facts(stream.result()) == facts(result)
    if result.valid and result.value is not None:
        assert shown[-1][0] == result.value
    return [picture for _, picture in shown], facts(result)


def patches(data):
    """Patches always apply, and end at the result's `parsed`."""
    schema, chunks, options = view_case(data)
    stream = sp.stream(chunks, schema, **options)
    sent = [json.dumps(patch) for patch in stream.patches(append=len(data) % 2 == 0)]
    document = None
    for operation in (operation for patch in sent for operation in json.loads(patch)):
        if operation["op"] == "append":
            before = jsonpatch.JsonPointer(operation["path"]).resolve(document)
            operation |= {"op": "replace", "value": before + operation["value"]}
        document = jsonpatch.apply_patch(document, [operation], in_place=True)
    result = sp.parse("".join(chunks), schema, **options)
    assert facts(stream.result()) == facts(result)
    if result.valid:
        assert json.dumps(document, sort_keys=True) == json.dumps(result.parsed, sort_keys=True)
    return sent


def sse(data):
    """The payloads of a body are the same however it is cut, and a sound event comes through."""
    flags, _, seed, _ = data[:HEADER].ljust(HEADER, b"\0")
    body = data[HEADER:]
    limit = flags if flags >= 192 else 2**20
    payloads = repr(list(sp.sse([body], max_event_bytes=limit)))
    assert payloads == repr(list(sp.sse(pieces(body, seed), max_event_bytes=limit)))
    sound = {"text": body.decode(errors="ignore")}
    event = f"data: {json.dumps(sound, ensure_ascii=False)}\r\n\r\n".encode()
    assert list(sp.sse(pieces(event, seed))) == [sound]
    return payloads


TARGETS = {
    target.__name__: target
    for target in (reply, scanner, backslashes, coercion, calls, arguments, typed, patches, sse)
}
