"""Hypothesis strategies for values, for damaged spellings of them, and for the prose around."""

import json
from itertools import pairwise

from hypothesis import strategies as st

strings = st.text(max_size=12) | st.text("ab \"'\\\n\t{}[],:/#`<>“”😀é", max_size=10)
scalars = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.decimals(-999, 999, places=3).map(float)
    | strings
)
keys = st.sampled_from(["a", "b", "name", "items"]) | strings


def _containers(members):
    return st.lists(members, max_size=4) | st.dictionaries(keys, members, max_size=4)


values = st.recursive(scalars, _containers, max_leaves=12)
containers = _containers(values)
objects = st.dictionaries(keys, values, min_size=1, max_size=4)


@st.composite
def spelled(draw, value):
    """Valid JSON for `value`."""
    return json.dumps(
        value,
        indent=draw(st.sampled_from([None, 0, 2, "\t"])),
        ensure_ascii=draw(st.booleans()),
        separators=draw(st.sampled_from([(",", ":"), (", ", ": "), (" ,\r\n", " : ")])),
    )


FRAGMENTS = [
    *"{}[](),:\"'\\ \n\t#`<>.-+0159ea“”‘，：｛｝\u200b\ufeff😀",
    *['"a"', '"b": ', '{"a": ', '["x", ', "true", "None", "1.50", "1e999", "word", "...", "//"],
    *["/*", "*/", '"""', "\\n", "\\u00e9", "\\ud83d", "\\ude00", "\\frac", "{{", "}}", "\n\n"],
    *["```", "```json\n", "\n```\n", "```python\n", "<think>", "</think>", "[1]", "[1, 2]"],
    *['{"a": 1}', '{"a": "x", "b": [1]}', "<|channel|>final<|message|>", " " * 300, "Text: "],
]
soup = st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join)

prose = st.lists(
    st.sampled_from(
        [
            "Here it is",
            "as two reviews say [1][2] and [3, 4] agree",
            "see [the guide](https://example.com/a)",
            "fill in {name} or {{ order.id }}",
            "it's 27\" wide",
            "rows[0] and data['key'] are set",
            r"so \frac{1}{2} holds",
            "a stray { brace",
            "a stray [ bracket",
            "- [ ] an open task",
            "use `x < 3` here",
            "ผลลัพธ์คือ 结果如下",
        ]
    ),
    max_size=4,
).map(lambda sentences: "".join(f"{sentence}.\n" for sentence in sentences))


def split(text, cuts):
    edges = [0, *sorted(cut % (len(text) + 1) for cut in cuts), len(text)]
    return [text[start:end] for start, end in pairwise(edges)]


cuts = st.lists(st.integers(0, 2000), max_size=30)


class Damage:
    """Writes a value with a random mix of the faults that the library mends."""

    def __init__(self, rng):
        self.rng = rng
        self.rate = rng.choice([0.05, 0.2, 0.5])

    def chance(self):
        return self.rng.random() < self.rate

    def pick(self, usual, *faults):
        return self.rng.choice(faults) if self.chance() else usual

    def write(self, value):
        if isinstance(value, dict):
            members = [
                f"{self.key(key)}{self.pick(':', '：')} {self.write(member)}"
                for key, member in value.items()
            ]
            return self.container(members, self.pick("{}", "｛｝"))
        if isinstance(value, list):
            brackets = self.pick("[]", "()", "［］") if len(value) > 1 else "[]"
            return self.container([self.write(member) for member in value], brackets)
        if isinstance(value, str):
            return self.string(value)
        if value is None or isinstance(value, bool):
            return self.pick(json.dumps(value), repr(value))
        text = repr(value)
        if text.startswith("0.") and text[2].isdigit():
            return self.pick(text, text[1:])
        return text if text.startswith("-") else self.pick(text, f"+{text}")

    def container(self, members, brackets):
        text = brackets[0] + self.gap()
        for index, member in enumerate(members):
            comma = self.pick(",", "\n", ",,", "，") if index else ""
            text += comma + self.gap() + member
        return text + (self.pick("", ",") if members else "") + self.gap() + brackets[1]

    def gap(self):
        return self.pick(" ", "\n", " // a note\n", " /* a note */ ", " # a note\n", "\u200b")

    def key(self, key):
        return key if key.isascii() and key.isalpha() and self.chance() else self.string(key)

    def string(self, text):
        body = json.dumps(text, ensure_ascii=False)[1:-1]
        if "\\" not in text and self.chance():
            body = body.replace("\\n", "\n").replace("\\t", "\t")
        if '"' in text or not self.chance():
            return f'"{body}"'
        if "'" not in text and self.chance():
            return f"'{body}'"
        if not set("“”") & set(text) and self.chance():
            return f"“{body}”"
        return f'"""{body}"""' if text else '""'
