"""What a model may call: a name, a description and a schema of arguments."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, get_origin

from streamparse.finish import meaning_of
from streamparse.problems import SchemaError
from streamparse.providers.shapes import json_text
from streamparse.schema.prepared import closed_schema, prepare
from streamparse.schema.values import MAX_DEPTH, OBJECT, is_json
from streamparse.tools.arguments.rules import ArgumentRules, errors_as_arguments
from streamparse.tools.arguments.text import amended
from streamparse.tools.catalog import Catalog

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from streamparse.options import OptionArguments
    from streamparse.result import Result


class Function:
    """A tool's declaration, which can judge arguments. `define_function` makes it."""

    def __init__(
        self,
        name: str,
        description: str,
        parameters: object,
        handler: Callable[..., Any] | None,
    ) -> None:
        if not isinstance(name, str) or not name:
            raise TypeError(f"A function's name must be a string that is not empty, not {name!r}")
        if not isinstance(description, str):
            kind = type(description).__name__
            raise TypeError(f"The description of {name!r} must be a string, not {kind}")
        if handler is not None and not callable(handler):
            kind = type(handler).__name__
            raise TypeError(f"The handler of {name!r} must be a function, not {kind}")
        if parameters is None or parameters == {}:
            parameters = {"type": "object", "properties": {}}
        self.name = name
        self.description = description
        # A class that ignored a key would run the tool with less than the model asked for.
        is_type = isinstance(parameters, type) or get_origin(parameters) is not None
        self.schema = closed_schema(parameters) if is_type else prepare(parameters)
        self.handler = handler
        if not any(shape.kinds & OBJECT for shape in self.schema._checker.root.node.shapes):
            raise SchemaError(f"The parameters of {name!r} must describe an object")

    @property
    def parameters(self) -> dict[str, Any]:
        """The JSON Schema of the arguments."""
        schema = self.schema.json_schema
        return schema if isinstance(schema, dict) else {}

    def validate(self, arguments: object) -> bool:
        """Whether `arguments` is a dict that fits as it stands, with no repair or coercion."""
        if not (isinstance(arguments, dict) and is_json(arguments, MAX_DEPTH)):
            return False
        try:
            # The validator refuses subclasses of `str`, `int` and `float`, which JSON takes.
            plain = json.loads(json.dumps(arguments))
        except ValueError:  # an integer with more digits than Python converts
            return False
        return self.schema._checker.is_valid(plain)

    def parse(
        self,
        arguments: object,
        finish_reason: str | None = None,
        **options: Unpack[OptionArguments],
    ) -> Result[Any]:
        """The verdict on `arguments`, as text or as a dict, with repair and coercion."""
        rules = ArgumentRules(Catalog([(self.name, self.schema)]), (), dict(options))
        machine = rules.machine("", self.name)
        machine.feed(_as_text(arguments))
        result = machine.close("", meaning_of(finish_reason))
        return amended(result, errors_as_arguments(result), [])

    def __repr__(self) -> str:
        return f"Function({self.name!r})"


def _as_text(arguments: object) -> str | bytes:
    if isinstance(arguments, str):
        return arguments
    if isinstance(arguments, bytes | bytearray | memoryview):
        return bytes(arguments)
    try:
        return json_text(arguments)
    except TypeError as error:
        raise TypeError(f"arguments must be text or a dict of JSON data: {error}") from None


def define_function(
    name: str,
    description: str = "",
    parameters: object = None,
    handler: Callable[..., Any] | None = None,
) -> Function:
    """Declare a function whose `parameters` are field rules, a JSON Schema or a Python type.

    A `Toolbox` runs it by calling `handler`: with keyword arguments, or with the instance if
    `parameters` is a model or a dataclass. A Python type rejects unknown keys, as under `@tool`.
    """
    return Function(name, description, parameters, handler)
