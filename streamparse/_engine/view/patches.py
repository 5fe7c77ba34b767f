"""Changes to plain JSON, as RFC 6902 operations and one more: `append`, for a growing string.

No operation holds a container that anything else does, so a client may apply them in place.
"""

from __future__ import annotations

from typing import Any, Final, final

Operation = dict[str, Any]

ROOT: Final = ""


def pointer_to(parent: str, step: object) -> str:
    """The JSON Pointer of the member at `step` of `parent`."""
    if not isinstance(step, str):
        return parent + "/" + str(step)
    return parent + "/" + step.replace("~", "~0").replace("/", "~1")


@final
class Patch:
    """Gathers operations until they are taken."""

    def __init__(self, may_append: bool) -> None:
        self._may_append = may_append
        self._operations: list[Operation] = []

    def take(self) -> list[Operation] | None:
        operations = self._operations
        if not operations:
            return None
        self._operations = []
        return operations

    def add(self, pointer: str, value: Any) -> None:
        self._operations.append({"op": "add", "path": pointer, "value": _copy(value)})

    def replace(self, pointer: str, value: Any) -> None:
        if pointer == ROOT:
            self._operations.clear()
        self._operations.append({"op": "replace", "path": pointer, "value": _copy(value)})

    def extend(self, pointer: str, text: str, known: int) -> None:
        """The string at `pointer` is now `text`, whose first `known` characters it had."""
        if self._may_append:
            self._operations.append({"op": "append", "path": pointer, "value": text[known:]})
        else:
            self.replace(pointer, text)

    def change(self, pointer: str, old: Any, new: Any) -> None:
        """Turn `old` into `new`, with no work for the parts that they share."""
        pending = [(pointer, old, new)]
        while pending:
            pointer, old, new = pending.pop()
            if isinstance(old, dict) and isinstance(new, dict):
                for key in old:
                    if key not in new:
                        self._operations.append({"op": "remove", "path": pointer_to(pointer, key)})
                for key, member in new.items():
                    if key not in old:
                        self.add(pointer_to(pointer, key), member)
                    elif old[key] is not member:
                        pending.append((pointer_to(pointer, key), old[key], member))
            elif isinstance(old, list) and isinstance(new, list) and len(old) <= len(new):
                for index, item in enumerate(new):
                    if index >= len(old):
                        self.add(pointer_to(pointer, index), item)
                    elif old[index] is not item:
                        pending.append((pointer_to(pointer, index), old[index], item))
            elif type(old) is not type(new) or old != new:
                if isinstance(old, str) and isinstance(new, str) and new.startswith(old):
                    self.extend(pointer, new, len(old))
                else:
                    self.replace(pointer, new)


def _copy(value: Any) -> Any:
    """A deep copy that takes no stack, however deep the limits let a value be."""
    if not isinstance(value, (dict, list)):
        return value
    whole = value.copy()
    pending: list[Any] = [whole] if value else []
    while pending:
        container = pending.pop()
        steps: Any = container if isinstance(container, dict) else range(len(container))
        for step in steps:
            member = container[step]
            if isinstance(member, (dict, list)):
                member = container[step] = member.copy()
                pending.append(member)
    return whole
