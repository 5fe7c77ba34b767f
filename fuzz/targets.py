"""What the fuzzer checks. A target takes any bytes, and returns all that the library made of them.

The first `HEADER` bytes choose the settings, and the rest is the input. A target raises only if
a guarantee is broken.
"""

import json
import math
import random

import jsonschema_rs
from driving import codes, cut, facts, feed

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
        assert repr(strict.parsed) == repr(json.loads(text[slice(*strict.span)]))
    try:
        expected = json.loads(text, parse_constant=finite, parse_float=finite)
    except (ValueError, RecursionError):
        return
    result = sp.parse(text)
    if result.valid:
        assert (repr(result.parsed), result.repairs) == (repr(expected), [])
    else:
        assert result.errors[0].code in ("duplicate_key", "limit")


def finite(written):
    if not math.isfinite(float(written)):
        raise ValueError(written)
    return float(written)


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


TARGETS = {"reply": reply, "coercion": coercion, "sse": sse}
