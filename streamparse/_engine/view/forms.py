"""What may be shown of a value before it is whole, at each place of a schema.

A `Form` joins the schema's `Place` with the `Layout` of its Python type, and a `Maker` makes the
unfinished containers of one branch. Both are worked out on first use and kept with the schema.
"""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any, Final, final

from mypy_extensions import i64

from streamparse.schema.plan.unions import choices_of
from streamparse.schema.values import ANY_KIND, ARRAY, NUMBER, OBJECT, STRING

if TYPE_CHECKING:
    from streamparse.schema.place import Place
    from streamparse.schema.plan.nodes import Shape
    from streamparse.schema.typed.layouts import Container, Layout

# The kinds of scalar that each keyword has to see whole.
_JUDGED_BY: Final = {
    **dict.fromkeys(("const", "enum", "if", "not"), ANY_KIND),
    **dict.fromkeys(("format", "pattern"), STRING),
    **dict.fromkeys(("maximum", "minimum", "multipleOf"), NUMBER),
    **dict.fromkeys(("exclusiveMaximum", "exclusiveMinimum"), NUMBER),
}
_MOST_KEPT_KEYS: Final = 1024
_new: Final[Any] = object.__new__

# What a maker makes.
_AS_IS: Final = 0
_MODEL: Final = 1
_DATACLASS: Final = 2
_TUPLE: Final = 3


@final
class Form:
    """With no `place` there is no schema, and with no `layout` the value is plain JSON.

    `kept` holds the kinds of scalar that are shown as they are written; such strings grow. Others
    are checked first, if the form `is_repeatable`: building its value twice harms nothing. A
    container is also checked if the verdict will use what was built, and so `is_buildable`.
    """

    def __init__(
        self, place: Place | None, layout: Layout | None, known: dict[object, Form]
    ) -> None:
        self.place: Final = place
        self.kept: i64 = ANY_KIND if place is None else _kept_kinds(place)
        self.is_repeatable = self.is_buildable = place is not None
        self.objects: list[Maker] = []
        self.array: Maker | None = None
        if layout is not None and place is not None:
            self.kept &= 0 if layout.has_validator else layout.kept
            self.is_repeatable = not (layout.has_validator or layout.runs_user_code)
            is_reused = place.gives_reusable_values and not layout.has_validator
            self.is_buildable = self.is_repeatable or is_reused
        if layout is None or not layout.has_validator:
            self.objects = _makers(place, layout, OBJECT, known)
            arrays = _makers(place, layout, ARRAY, known)
            self.array = arrays[0] if len(arrays) == 1 else None
        shapes = [maker.shape for maker in self.objects if maker.shape is not None]
        self.tags: Final = _tags(shapes) if len(shapes) > 1 else []


@final
class Member:
    """Where a member goes: under `name` in the plain JSON, and `attribute` in the typed value."""

    def __init__(self, name: Any, attribute: Any, form: Form, is_declared: bool) -> None:
        self.name: Final = name
        self.attribute: Final = attribute
        self.form: Final = form
        self.is_declared: Final = is_declared


@final
class Maker:
    """One kind of container. If it `is_class`, only validation makes the finished value."""

    def __init__(
        self,
        place: Place | None,
        shape: Shape | None,
        container: Container | None,
        known: dict[object, Form],
    ) -> None:
        self.shape: Final = shape
        self.is_plain: Final = container is None
        self.is_class = False
        self.blank: dict[str, Any] = {}
        self._place = place
        self._container = container
        self._known = known
        self._members: dict[str, Member | None] = {}
        self._items: dict[int, Form] = {}
        self._last_index: i64 = 0 if shape is None else shape.prefix_length
        self._makes: i64 = _AS_IS
        self._made: Any = None
        self._model: _Model | None = None
        if container is not None:
            self._take_class_of(container)

    def _take_class_of(self, container: Container) -> None:
        made = self._made = container.made
        self.is_class = container.is_class
        self.blank = container.blank()
        if container.holder is not None:
            self._model = _Model(container.holder)
        if made is tuple:
            self._makes = _TUPLE
        elif hasattr(made, "__pydantic_fields_set__"):
            self._makes = _MODEL
            self._model = _Model(made)
        elif made is not dict and made is not list:
            self._makes = _DATACLASS

    def member(self, key: str) -> Member | None:
        """None if the finished value alone can tell what becomes of it."""
        member = self._members.get(key)
        if member is None and key not in self._members:
            member = self._member(key)
            if len(self._members) < _MOST_KEPT_KEYS and self.shape is not None and self.shape.names:
                self._members[key] = member
        return member

    def _member(self, key: str) -> Member | None:
        place, shape = self._place, self.shape
        if place is None or shape is None:
            return Member(key, key, _ANYTHING, True)
        name = place.declared(key)
        is_declared = shape.declares(name) or not shape.lists_keys
        if self._container is None:
            return Member(name, name, _form(place.child(name), None, self._known), is_declared)
        held = self._container.member(name)
        if held is None:
            return None
        return Member(name, held[0], _form(place.child(name), held[1], self._known), is_declared)

    def item(self, index: i64) -> Form:
        place = self._place
        if place is None:
            return _ANYTHING
        step = int(min(index, self._last_index))
        form = self._items.get(step)
        if form is None:
            held = None if self._container is None else self._container.member(step)
            form = _form(place.child(step), None if held is None else held[1], self._known)
            self._items[step] = form
        return form

    def counts_names(self) -> bool:
        """Whether `make` needs to know which attributes have come."""
        return self._makes == _MODEL

    def make(self, content: Any, names: Any) -> Any:
        """The typed value that holds `content`, a dict or a list which is now its own."""
        model = self._model
        if self._makes == _MODEL and model is not None:
            return model.make(content, names)
        if self._makes == _DATACLASS:
            content = _dataclass(self._made, content)
        elif self._makes == _TUPLE:
            content = tuple(content)
        return content if model is None else model.make({"root": content}, {"root"})


@final
class _Model:
    """Makes a Pydantic model as `model_construct` does, less its defaults and its hooks."""

    def __init__(self, made: Any) -> None:
        from streamparse.schema.typed.layouts import private_defaults

        self._made = made
        self._is_root: bool = made.__pydantic_root_model__
        self._takes_extras: bool = made.model_config.get("extra") == "allow"
        self._private = private_defaults(made)

    def make(self, fields: Any, names: Any) -> Any:
        model = _new(self._made)
        object.__setattr__(model, "__dict__", fields)
        object.__setattr__(model, "__pydantic_fields_set__", names)
        private = self._private
        if not self._is_root:
            object.__setattr__(model, "__pydantic_extra__", {} if self._takes_extras else None)
        if not self._is_root or private is not None:
            own = None if private is None else private.copy()
            object.__setattr__(model, "__pydantic_private__", own)
        return model


def _dataclass(made: Any, fields: dict[str, Any]) -> Any:
    instance = _new(made)
    for name, value in fields.items():
        object.__setattr__(instance, name, value)
    return instance


def _kept_kinds(place: Place) -> int:
    kept = 0
    for shape in place.node.shapes:
        kinds = shape.kinds
        for part in shape.parts.values():
            for keyword in part:
                kinds &= ~_JUDGED_BY.get(keyword, 0)
        kept |= kinds
    return kept


def _tags(shapes: list[Shape]) -> list[str]:
    """The fields that have choices in every shape, and no choice in two of them."""
    tags = []
    for name in shapes[0].names:
        choices = [choices_of(shape.member(name).shapes) or [] for shape in shapes]
        every = [repr(choice) for each in choices for choice in each]
        if all(choices) and len(set(every)) == len(every):
            tags.append(name)
    return tags


def _makers(
    place: Place | None, layout: Layout | None, kind: int, known: dict[object, Form]
) -> list[Maker]:
    """One for each branch of that `kind`, or none if the type's are not the schema's."""
    is_anything = layout is not None and layout.kept & kind and not layout.objects + layout.arrays
    if place is None or is_anything:
        return [Maker(None, None, None, known)]
    shapes = [shape for shape in place.node.shapes if shape.kinds & kind]
    containers: list[Container | None] = [None] * len(shapes)
    if layout is not None:
        containers = [*(layout.objects if kind == OBJECT else layout.arrays)]
    if len(containers) != len(shapes) or any(shape.choices is not None for shape in shapes):
        return []
    if len(shapes) == 1:
        return [Maker(place, shapes[0], containers[0], known)]
    makers = []
    for shape, container in zip(shapes, containers, strict=True):
        if container is None:
            makers.append(Maker(place.narrowed(shape, None, None), shape, None, known))
        elif all(name in container.fields for name in shape.names):
            branch = place.narrowed(shape, container.core, container.config)
            makers.append(Maker(branch, shape, container, known))
        else:
            return []
    return makers


def _form(place: Place, layout: Layout | None, known: dict[object, Form]) -> Form:
    form = known.get((place, layout))
    if form is None:
        form = known[place, layout] = Form(place, layout, known)
    return form


_ANYTHING: Final = Form(None, None, {})


@lru_cache(maxsize=256)
def root_form(root: Place | None) -> Form:
    """The form of a whole answer."""
    if root is None:
        return _ANYTHING
    if root.builder is None:
        return _form(root, None, {})
    from streamparse.schema.typed.layouts import root_layout

    return _form(root, root_layout(root.builder), {})
