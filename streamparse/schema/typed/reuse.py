"""Parts of a value that were built while it streamed, and are put in its place at the end."""

from __future__ import annotations

from typing import Any, Final, final

from streamparse._json.plain_data import same_value
from streamparse.problems import Path
from streamparse.schema.place import Place
from streamparse.schema.values import ARRAY, NULL, OBJECT

# Containers are kept by their ids. Scalars, whose ids may be shared, are kept by their paths, and
# the latest under this key too.
_A_SCALAR: Final = "scalar"


@final
class Built:
    """How `data` was `checked` at `place`. It keeps the id of `data` taken."""

    def __init__(self, data: Any, place: Place, checked: Any) -> None:
        self.data: Final = data
        self.place: Final = place
        self.checked: Final = checked


def note_part(built: dict[Any, Built], place: Place, path: Path, data: Any, checked: Any) -> None:
    """Keep a part that is worth reusing: a container, or a scalar that a validator has seen."""
    builder = place.builder
    if builder is not None:
        if isinstance(data, (dict, list)):
            built[id(data)] = Built(data, place, checked)
        elif place.validates_scalar:
            built[path] = built[_A_SCALAR] = Built(data, place, checked)


def note_copy(built: dict[Any, Built], original: Any, copy: Any) -> None:
    """Let `copy`, which coercion made of `original`, find the part that was built from that."""
    part = built.get(id(original))
    if part is not None and isinstance(copy, (dict, list)) and part.checked.parsed == copy:
        built[id(copy)] = Built(copy, part.place, part.checked)


def with_parts(
    place: Place, path: Path, data: Any, built: dict[Any, Built], ready: list[Any]
) -> Any:
    """`data` with each part in place, or a token for it if it is added to `ready`."""
    whole = data
    has_scalars = _A_SCALAR in built
    if isinstance(data, dict):
        for key, member in data.items():
            if has_scalars or isinstance(member, (dict, list)):
                whole = _with_part(place, path, data, whole, key, built, ready)
    elif isinstance(data, list):
        for index, item in enumerate(data):
            if has_scalars or isinstance(item, (dict, list)):
                whole = _with_part(place, path, data, whole, index, built, ready)
    return whole


def _with_part(
    holder: Place,
    path: Path,
    data: Any,
    whole: Any,
    step: str | int,
    built: dict[Any, Built],
    ready: list[Any],
) -> Any:
    """`whole`, which is `data` or a copy of it, with the parts at or under `step` in place."""
    place, member = holder.child(step), data[step]
    if place.builder is None or place.is_provisional:
        return whole
    if _A_SCALAR in built:
        path = (*path, step)
    part = built.get(id(member)) if isinstance(member, (dict, list)) else built.get(path)
    if part is None or not _stands_for(part, place, member):
        stand_in = with_parts(place, path, member, built, ready)
    elif place.passes_as_instance and not part.checked.errors:
        stand_in = part.checked.value
    else:
        stand_in = place.builder.first_token + len(ready)
        ready.append(part.checked.failure or part.checked.value)
    if stand_in is not member:
        whole = data.copy() if whole is data else whole
        whole[step] = stand_in
    return whole


def _stands_for(part: Built, place: Place, member: Any) -> bool:
    if not place.can_reuse(part.place) or (part.checked.errors and not _fails_again(part, place)):
        return False
    return part.data is member or same_value(part.checked.parsed, member)


def _fails_again(part: Built, place: Place) -> bool:
    """Whether a token can repeat the failure: the member's own schema must refuse it unseen."""
    if part.place is not place or type(part.checked.failure).__name__ != "ValidationError":
        return False
    return place.node.kinds & ~(OBJECT | ARRAY | NULL) == 0 and not place.node.is_opaque
