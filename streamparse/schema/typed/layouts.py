"""How a Python type holds its data, for showing a value of it that is not yet whole.

This is read from Pydantic's core schema. Whatever is not known here to keep data as it was
written is opaque, and is shown only once Pydantic has built it.
"""

from __future__ import annotations

import dataclasses
import operator
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from pydantic_core import PydanticUndefined

from streamparse.schema.typed.builder import Builder
from streamparse.schema.typed.cores import CLASSES, Core, choices, field_keys, named_fields, nested
from streamparse.schema.values import ANY_KIND, BOOLEAN, FRACTION, INTEGER, NULL, STRING

_COLLECTIONS = ("list", "tuple", "dict", "set", "frozenset")
_KINDS = {
    "any": ANY_KIND,
    "none": NULL,
    "bool": BOOLEAN,
    "int": INTEGER,
    "float": FRACTION,
    "str": STRING,
}
# Settings of a scalar that neither change it nor judge its beginning.
_HARMLESS = {"type", "ref", "metadata", "serialization", "strict", "allow_inf_nan"}
_HARMLESS |= {"min_length", "max_length", "coerce_numbers_to_str"}
_STRING_CHANGES = ("str_strip_whitespace", "str_to_lower", "str_to_upper")
_EMPTY_FACTORIES = (list, dict, set, tuple, frozenset)
_ANYTHING: Core = {"type": "any"}
_NONE: Core = {"type": "none"}


class Layout:
    """The type at one position.

    `kept` holds the kinds of scalar that are their own values. `objects` and `arrays` are the
    containers that can be filled member by member. `has_validator` tells of a validator that gets
    this very value, other than a class's own.
    """

    def __init__(self, core: Core, config: Any, layouts: _Layouts) -> None:
        self.kept = 0
        self.objects: list[Container] = []
        self.arrays: list[Container] = []
        self.has_validator = False
        self._core = core
        self._layouts = layouts
        self._chooses_by_fit = True
        self._seen: set[int] = set()
        self._add(core, config or {})
        if not self._chooses_by_fit:
            self.kept &= NULL
            self.objects, self.arrays = [], []

    @cached_property
    def runs_user_code(self) -> bool:
        """Whether building a value twice could be noticed."""
        return self._layouts.runs_user_code(self._core)

    def _add(self, core: Core, config: Any) -> None:
        if id(core) in self._seen:
            return
        self._seen.add(id(core))
        kind = core["type"]
        inner = _under_functions(core)
        if kind in _KINDS:
            self.kept |= _KINDS[kind] if _is_kept(core, config) else 0
        elif kind in _COLLECTIONS:
            self._add_collection(core, config)
        elif inner["type"] in CLASSES and (inner is core or "ref" not in inner):
            self._add_class(core, inner, inner.get("config", config))
        elif branches := self._branches(core):
            for branch in branches:
                self._add(branch, config)
        elif core.get("on_error", "raise") != "raise" or self._layouts.runs_user_code(core):
            self.has_validator = True

    def _branches(self, core: Core) -> list[Core]:
        """What `core` hands its value on to, unchanged."""
        match core["type"]:
            case "definition-ref":
                return [self._layouts.resolved(core)]
            case "nullable":
                return [core["schema"], _NONE]
            case "definitions" | "default" | "custom-error":
                return [core["schema"]] if core.get("on_error", "raise") == "raise" else []
            case "json-or-python":
                return [core["json_schema"]]
            case "union":
                takes_enum = any(self._layouts.resolved(c)["type"] == "enum" for c in choices(core))
                self._chooses_by_fit &= core.get("mode", "smart") == "smart" and not takes_enum
                return choices(core)
            case "tagged-union":
                self._chooses_by_fit &= not callable(core["discriminator"])
                return choices(core)
        return []

    def _add_collection(self, core: Core, config: Any) -> None:
        layouts = self._layouts
        if core["type"] == "list":
            item = core.get("items_schema", _ANYTHING)
            self.arrays.append(Container(core, config, layouts, list, item))
        elif core.get("variadic_item_index") == 0 and len(core["items_schema"]) == 1:
            self.arrays.append(Container(core, config, layouts, tuple, core["items_schema"][0]))
        elif core["type"] == "dict":
            key, value = core.get("keys_schema", _ANYTHING), core.get("values_schema", _ANYTHING)
            if layouts.layout(key, config).kept & STRING:
                self.objects.append(Container(core, config, layouts, dict, value))

    def _add_class(self, core: Core, inner: Core, config: Any) -> None:
        fields = inner if inner["type"] == "typed-dict" else inner["schema"]
        sees_input = inner.get("custom_init") or any(
            function["type"] != "function-after" for function in _functions(core)
        )
        if inner.get("root_model"):
            if not sees_input:
                self._add_root_model(core, inner, config)
            return
        made = dict if inner["type"] == "typed-dict" else inner["cls"]
        container = Container(core, config, self._layouts, made, None)
        container.is_class = True
        if not sees_input and fields is _under_functions(fields):
            container.fields = dict(_fields(fields, config))
        self.objects.append(container)

    def _add_root_model(self, core: Core, inner: Core, config: Any) -> None:
        root = Layout(inner["schema"], config, self._layouts)
        containers = root.objects + root.arrays
        if len(containers) == 1 and not (root.has_validator or containers[0].is_class):
            containers[0].holder = inner["cls"]
            containers[0].core = core
            containers[0].is_class = True
            self.objects += root.objects
            self.arrays += root.arrays


class Container:
    """One kind of object or array, `made` as a dict, a list, a tuple, a model or a dataclass.

    A class has `fields`, each by its key; a root model is the `holder` of its one container.
    """

    def __init__(self, core: Core, config: Any, layouts: _Layouts, made: Any, member: Core) -> None:
        self.core = core
        self.config = config
        self.made = made
        self.holder: Any = None
        self.is_class = False
        self.fields: dict[str, tuple[str, Core]] = {}
        self._member = member
        self._layouts = layouts

    def member(self, step: str | int) -> tuple[str | int, Layout] | None:
        """The attribute or key that holds the member at `step`, and its layout."""
        if self._member is None:
            field = self.fields.get(str(step))
            return field and (field[0], self._layouts.layout(field[1], self.config))
        return step, self._layouts.layout(self._member, self.config)

    def blank(self) -> dict[str, Any]:
        """The attributes of an instance to which nothing has come."""
        if dataclasses.is_dataclass(self.made):
            return dict.fromkeys(field.name for field in dataclasses.fields(self.made))
        return dict.fromkeys(getattr(self.made, "__pydantic_fields__", ()))


def private_defaults(model: Any) -> dict[str, Any] | None:
    """The private attributes of `model` that need no code to be run."""
    defaults = {name: each.default for name, each in model.__private_attributes__.items()}
    given = {
        name: default for name, default in defaults.items() if default is not PydanticUndefined
    }
    return given if defaults else None


def root_layout(builder: Builder) -> Layout:
    """The layout of the whole type that `builder` builds."""
    return _Layouts(builder).layout(builder.core, None)


class _Layouts:
    """Those of one type."""

    def __init__(self, root: Builder) -> None:
        self.resolved = root.family.resolved
        self._known: dict[tuple[int, bool], Layout] = {}

    def layout(self, core: Core, config: Any) -> Layout:
        key = id(core), _changes_strings(config or {})
        return self._known.get(key) or self._known.setdefault(key, Layout(core, config, self))

    def runs_user_code(self, core: Core) -> bool:
        pending, seen = [core], set()
        while pending:
            for found in nested(pending.pop()):
                if _calls_user_code(found):
                    return True
                if found["type"] == "definition-ref" and found["schema_ref"] not in seen:
                    seen.add(found["schema_ref"])
                    pending.append(self.resolved(found))
        return False


def _calls_user_code(core: Core) -> bool:
    if core.get("post_init") or core.get("custom_init"):
        return True
    validator = core.get("function", {}).get("function")
    function = validator or core.get("default_factory") or core.get("discriminator")
    if not callable(function) or function in _EMPTY_FACTORIES:
        return False
    if isinstance(function, operator.attrgetter):  # for `use_enum_values`
        return False
    # Pydantic checks paths, URLs and the like with functions of its own.
    module = getattr(getattr(function, "func", function), "__module__", None) or ""
    return module.partition(".")[0] != "pydantic" or module.endswith("_v1")


def _functions(core: Core) -> Iterator[Core]:
    while core["type"].startswith("function-") and "schema" in core:
        yield core
        core = core["schema"]


def _under_functions(core: Core) -> Core:
    functions = list(_functions(core))
    return functions[-1]["schema"] if functions else core


def _fields(fields: Core, config: Any) -> Iterator[tuple[str, tuple[str, Core]]]:
    for name, field in named_fields(fields).items():
        if field.get("init", True) and not field.get("init_only"):
            yield from ((key, (name, field["schema"])) for key in field_keys(name, field, config))


def _changes_strings(config: Any) -> bool:
    return any(config.get(setting) for setting in _STRING_CHANGES)


def _is_kept(core: Core, config: Any) -> bool:
    if core["type"] == "str" and _changes_strings(config):
        return False
    return all(key in _HARMLESS or setting is None for key, setting in core.items())
