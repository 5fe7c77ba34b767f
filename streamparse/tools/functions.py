"""Declaring what a model may call: from a schema, or from a Python function."""

from __future__ import annotations

import functools
import inspect
import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ParamSpec, Protocol, TypeVar, cast, overload

from streamparse.problems import SchemaError
from streamparse.schema.prepared import prepare
from streamparse.schema.values import OBJECT
from streamparse.tools.arguments import ArgumentRules

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from streamparse.options import OptionArguments
    from streamparse.result import Result

P = ParamSpec("P")
R = TypeVar("R")
R_co = TypeVar("R_co", covariant=True)


class Function:
    """A name, a description and a schema of arguments. `define_function` makes it."""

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
        self.name = name
        self.description = description
        self.schema = prepare(parameters or {"type": "object", "properties": {}})
        self.handler = handler
        if not any(shape.kinds & OBJECT for shape in self.schema.checker.root.node.shapes):
            raise SchemaError(f"The parameters of {name!r} must describe an object")

    @property
    def parameters(self) -> dict[str, Any]:
        """The JSON Schema of the arguments."""
        schema = self.schema.json_schema
        return schema if isinstance(schema, dict) else {}

    def validate(self, arguments: object) -> bool:
        """Whether `arguments` is a dict that fits as it stands, with no repair or coercion."""
        return isinstance(arguments, dict) and self.schema.checker.is_valid(arguments)

    def parse(
        self,
        arguments: object,
        finish_reason: str | None = None,
        **options: Unpack[OptionArguments],
    ) -> Result[Any]:
        """The verdict on `arguments`, as text or as a dict, with repair and coercion."""
        rules = ArgumentRules({self.name: self.schema}, (), dict(options))
        parser = rules.parser("", self.name)
        parser.feed(arguments if isinstance(arguments, str | bytes) else json.dumps(arguments))
        parser.close(finish_reason)
        result = parser.result()
        result.errors = rules.call("", self.name, result).errors
        return result

    def __repr__(self) -> str:
        return f"Function({self.name!r})"


def define_function(
    name: str,
    description: str = "",
    parameters: object = None,
    handler: Callable[..., Any] | None = None,
) -> Function:
    """Declare a function whose `parameters` are field rules, a JSON Schema or a Python type.

    A `Toolbox` runs it by calling `handler`: with keyword arguments, or with the instance if
    `parameters` is a model or a dataclass.
    """
    return Function(name, description, parameters, handler)


class Tool(Protocol[P, R_co]):
    """A function under `@tool`: called as before, and with the members of a `Function`."""

    __name__: str
    name: str
    description: str
    parameters: dict[str, Any]
    declaration: Function

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R_co:
        """Call the function itself, with no checks."""

    @overload
    def __get__(self, instance: None, owner: type, /) -> Tool[P, R_co]: ...
    @overload
    def __get__(self, instance: object, owner: type, /) -> Tool[..., R_co]: ...

    def validate(self, arguments: object) -> bool:
        """See `Function.validate`."""

    def parse(
        self,
        arguments: object,
        finish_reason: str | None = None,
        **options: Unpack[OptionArguments],
    ) -> Result[Any]:
        """See `Function.parse`."""


@overload
def tool(
    function: Callable[P, R], /, *, name: str | None = None, description: str | None = None
) -> Tool[P, R]: ...
@overload
def tool(
    *, name: str | None = None, description: str | None = None
) -> Callable[[Callable[P, R]], Tool[P, R]]: ...
def tool(
    function: Callable[..., Any] | None = None,
    /,
    *,
    name: str | None = None,
    description: str | None = None,
) -> Any:
    """Make a function or a method, sync or async, into a tool.

    The schema comes from its signature and the descriptions from its docstring. Arguments
    arrive as their annotated types, and unknown ones make a call invalid.
    """
    if function is None:
        return functools.partial(tool, name=name, description=description)
    declared = declare(function, name, description)
    wrapper = _wrapper(function)
    vars(wrapper).update(
        name=declared.name,
        description=declared.description,
        parameters=declared.parameters,
        declaration=declared,
        validate=declared.validate,
        parse=declared.parse,
    )
    return cast("Tool[..., Any]", wrapper)


def declare(
    function: Callable[..., Any], name: str | None = None, description: str | None = None
) -> Function:
    """The `Function` that a Python function's signature and docstring describe."""
    from streamparse.tools.signatures import arguments_type, description_of

    name = name or getattr(function, "__name__", None)
    if not callable(function) or name is None:
        raise TypeError(f"A tool is a function with a name, not {function!r:.60}")
    if description is None:
        description = description_of(function)
    return Function(name, description, arguments_type(function, name), function)


def _wrapper(function: Callable[..., Any]) -> Callable[..., Any]:
    """A real function, so that it binds, pickles and is inspected as the original is."""

    def call(*args: Any, **kwargs: Any) -> Any:
        return function(*args, **kwargs)

    async def await_call(*args: Any, **kwargs: Any) -> Any:
        return await function(*args, **kwargs)

    return functools.wraps(function)(await_call if inspect.iscoroutinefunction(function) else call)
