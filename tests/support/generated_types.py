"""Random Python types whose validators count their calls, each with a writer of untidy data."""

import dataclasses
import datetime
import enum
from collections import Counter
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field, create_model, model_validator
from typing_extensions import TypedDict

NAMES = ["title", "user_name", "due_day", "count", "notes", "inner_part", "score"]
TEXTS = ["", "a", "two words", "é 😀 ~/x", "line\nbreak", "25", "null"]


class Level(enum.Enum):
    HIGH = "high"
    HIGHER = "higher"


# Each type, with ways in which a model may write its values.
SCALARS = [
    (str, TEXTS),
    (str | None, [*TEXTS, None]),
    (int, [0, -12, 1234, "25", 3.0]),
    (float, [1.5, 2, "2.25"]),
    (bool, [True, False, "true"]),
    (Level, ["high", "HIGH", "Higher"]),
    (datetime.date, ["2027-05-01"]),
    (Decimal, ["1.10", 2.5]),
    (Annotated[str, Field(pattern="^[a-z]{3}$")], ["abc"]),
    (Annotated[int, Field(ge=10)], [10, "100"]),
    (int | str, [1, "12", "x"]),
    (Any, [None, "any thing", {"a/b": [1, "x"]}]),
]


class Types:
    """`calls` counts the runs of each validator."""

    def __init__(self, rng):
        self.rng = rng
        self.calls = Counter()
        self.made = 0
        self.has_only_models = True

    def root(self):
        return self.rng.choice([self.record, self.record, self.sequence, self.union])(2)

    def any(self, depth):
        if depth <= 0 or self.rng.random() < 0.45:
            hint, spellings = self.rng.choice(SCALARS)
            return hint, lambda: self.rng.choice(spellings)
        makers = [self.record, self.sequence, self.sequence, self.mapping, self.union]
        return self.rng.choice(makers)(depth - 1)

    def sequence(self, depth):
        hint, write = self.any(depth)
        kind = self.rng.choice([list[hint], list[hint], tuple[hint, ...]])
        return kind, lambda: [write() for _ in range(self.rng.randrange(4))]

    def mapping(self, depth):
        hint, write = self.any(depth)
        return dict[str, hint], lambda: {key: write() for key in self.rng.sample(["k", "a/~"], 2)}

    def union(self, depth):
        (one, first), (other, second) = self.record(depth, "one"), self.record(depth, "other")
        tagged = Annotated[one | other, Field(discriminator="kind")]
        return self.rng.choice([one | other, tagged]), lambda: self.rng.choice([first, second])()

    def record(self, depth, tag=None):
        fields = {
            name: self.field(depth) for name in self.rng.sample(NAMES, self.rng.randint(1, 3))
        }
        if tag:
            fields["kind"] = Literal[tag], lambda: tag
        hints = {name: hint for name, (hint, _) in fields.items()}

        def write():
            names = self.rng.sample(list(fields), len(fields))
            return {self.spelt(name): fields[name][1]() for name in names}

        return self.rng.choice([self.model, self.model, self.dataclass, self.typed_dict])(
            self.name(), hints
        ), write

    def field(self, depth):
        hint, write = self.any(depth)
        if self.rng.random() < 0.15:
            return Annotated[hint, AfterValidator(self.counting())], write
        return hint, write

    def model(self, name, hints):
        checks = {}
        if self.rng.random() < 0.3:
            checks["check"] = model_validator(mode="after")(self.counting())
        fields = {name: (hint, ...) for name, hint in hints.items()}
        return create_model(name, __validators__=checks, unsent=(int, 7), **fields)

    def dataclass(self, name, hints):
        self.has_only_models = False
        return dataclasses.make_dataclass(name, hints.items(), slots=self.rng.random() < 0.5)

    def typed_dict(self, name, hints):
        self.has_only_models = False
        return TypedDict(name, hints)

    def counting(self):
        name = self.name()

        def validator(value):
            self.calls[name] += 1
            return value

        return validator

    def name(self):
        self.made += 1
        return f"Type{self.made}"

    def spelt(self, name):
        first, *rest = name.split("_")
        return first + "".join(map(str.title, rest)) if self.rng.random() < 0.2 else name


def shown_fields(value):
    """The fields of an object that have come, or None if `value` is no object."""
    if isinstance(value, BaseModel):
        return {name: getattr(value, name) for name in value.model_fields_set}
    if dataclasses.is_dataclass(value):
        members = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        return {name: member for name, member in members.items() if member is not None}
    return value if isinstance(value, dict) else None


def is_start_of(shown, final):
    """Whether all that `shown` holds is in `final`, but for the ends of strings and lists."""
    if type(shown) is not type(final):
        return False
    if (fields := shown_fields(shown)) is not None:
        whole = shown_fields(final)
        return all(name in whole and is_start_of(fields[name], whole[name]) for name in fields)
    if isinstance(shown, list | tuple):
        return len(shown) <= len(final) and all(map(is_start_of, shown, final))
    return final.startswith(shown) if type(shown) is str else shown == final
