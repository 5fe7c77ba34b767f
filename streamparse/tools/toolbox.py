"""A set of tools, and running the model's calls on them.

A call runs only if it is valid by this toolbox's own schema for it. What a tool raises is kept
on its outcome. Only the caller's mistakes raise, and they do so before anything has run.
"""

from __future__ import annotations

import inspect
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from functools import partial
from typing import TYPE_CHECKING, Any

from streamparse.events import ToolCall
from streamparse.tools.arguments.rules import ArgumentRules
from streamparse.tools.catalog import Catalog
from streamparse.tools.decorator import as_function, declaration_of
from streamparse.tools.functions import Function
from streamparse.tools.outcomes import ToolOutcome

if TYPE_CHECKING:
    from streamparse.schema.prepared import Schema

Tools = Iterable[Function | Callable[..., Any]]


class Toolbox:
    """Tools by name: `@tool` functions and methods, plain functions, and `define_function`s."""

    def __init__(self, tools: Tools) -> None:
        functions = list(map(as_function, _listed(tools)))
        self._catalog = Catalog((function.name, function.schema) for function in functions)
        self._functions = {function.name: function for function in functions}
        self._async_names = {f.name for f in self if inspect.iscoroutinefunction(f.handler)}

    @classmethod
    async def from_mcp(cls, session: Any) -> Toolbox:
        """The tools of an open MCP client session, to run with `arun` or `arun_all`."""
        from streamparse.tools.mcp_tools import functions_of

        return cls(await functions_of(session))

    @property
    def schemas(self) -> dict[str, Schema[Any]]:
        """The schema of each tool's arguments, by name."""
        return dict(self._catalog.schemas)

    def __iter__(self) -> Iterator[Function]:
        return iter(self._functions.values())

    def __getstate__(self) -> dict[str, Any]:
        # A schema that was made from a signature pickles only by way of its function.
        return {**vars(self), "_catalog": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._catalog = Catalog((function.name, function.schema) for function in self)

    def __repr__(self) -> str:
        return f"Toolbox({list(self._functions)})"

    def definitions(self, provider: str, *, strict: bool | None = None) -> list[Any]:
        """What the `tools` argument of `provider`'s SDK takes; for Bedrock, `toolConfig["tools"]`.

        By default each tool is strict if the provider's strict mode can express it. With
        `strict=True` one that it cannot is a `SchemaError`, and with `strict=False` none is strict.
        A name that the provider forbids gets an alias, which is read back.
        """
        from streamparse.providers.requests import tool_definitions

        return tool_definitions(self, provider, strict=strict, aliases=self._catalog.aliases)

    def run(self, call: ToolCall) -> ToolOutcome:
        """Run `call` if it is valid."""
        return self._run(self._admit(call, can_await=False))

    def run_all(self, calls: Iterable[ToolCall]) -> list[ToolOutcome]:
        """Run the valid calls one after another. Every call gets an outcome, in order."""
        return [self._run(call) for call in self._admit_all(calls, can_await=False)]

    async def arun(self, call: ToolCall) -> ToolOutcome:
        """`run` for any tool. One that is not async runs in a thread, which needs asyncio."""
        return await self._arun(self._admit(call, can_await=True))

    async def arun_all(
        self,
        calls: Iterable[ToolCall],
        timeout: float | None = None,
        max_concurrency: int | None = None,
    ) -> list[ToolOutcome]:
        """Run the valid calls concurrently, on asyncio. Every call gets an outcome, in order.

        A call that runs for `timeout` seconds fails with a `TimeoutError`, and gives up its place
        among the `max_concurrency` that run at once. An async tool is then cancelled; any other
        cannot be stopped, and goes on in its thread.
        """
        from streamparse.tools.concurrency import require_asyncio, run_together

        _check_positive("timeout", timeout, (int, float), "a number of seconds")
        _check_positive("max_concurrency", max_concurrency, (int,), "a whole number")
        require_asyncio("arun_all", "start arun for each call")
        run = partial(self._arun, may_be_abandoned=timeout is not None)
        admitted = self._admit_all(calls, can_await=True)
        return await run_together(run, admitted, timeout, max_concurrency)

    def _admit_all(self, calls: Iterable[ToolCall], can_await: bool) -> list[ToolCall]:
        if not isinstance(calls, Iterable):
            raise TypeError(f"calls must be a list of ToolCalls, not {type(calls).__name__}")
        return [self._admit(call, can_await) for call in calls]

    def _admit(self, call: ToolCall, can_await: bool) -> ToolCall:
        """`call`, judged anew if it was not read with this toolbox."""
        if not isinstance(call, ToolCall):
            raise TypeError(f"Expected a ToolCall, not {type(call).__name__}")
        if call.errors:
            return call
        function = self._functions.get(self._catalog.names.get(call.name, ""))
        is_checked = function is not None and call._checked_by is function.schema
        judged = call if is_checked else self._judge(call)
        if function is None or judged.errors:
            return judged
        if function.handler is None:
            raise TypeError(f"{judged.name!r} cannot be run; give define_function a handler")
        if not can_await and judged.name in self._async_names:
            raise _needs_await(judged)
        _detach_parsed(call)
        if judged is not call:
            _detach_parsed(judged)
        return judged

    def _judge(self, call: ToolCall) -> ToolCall:
        rules = ArgumentRules(self._catalog, (), {})
        judged = rules.call(call.id, call.name, rules.check(call.name, call.parsed, None))
        judged.repairs = call.repairs + judged.repairs
        return judged

    def _start(self, call: ToolCall) -> ToolOutcome | Awaitable[Any] | AsyncGenerator[Any]:
        """The outcome, or what an async tool has returned, which is still to be awaited."""
        if call.errors:
            return ToolOutcome(call)
        handler: Any = self._functions[call.name].handler
        arguments = call._typed
        try:
            value = handler(**arguments) if isinstance(arguments, dict) else handler(arguments)
        except Exception as error:
            return ToolOutcome(call, None, error)
        is_pending = inspect.isawaitable(value) or inspect.isasyncgen(value)
        return value if is_pending else ToolOutcome(call, value)

    def _run(self, call: ToolCall) -> ToolOutcome:
        started = self._start(call)
        if isinstance(started, ToolOutcome):
            return started
        if inspect.iscoroutine(started):  # a decorator hid that the tool is async
            started.close()
        return ToolOutcome(call, None, _needs_await(call))

    async def _arun(self, call: ToolCall, may_be_abandoned: bool = False) -> ToolOutcome:
        value: Any
        if call.errors or call.name in self._async_names:
            value = self._start(call)
        else:
            from streamparse.tools.concurrency import in_thread, require_asyncio

            require_asyncio(f"arun of {call.name!r}, which is not async,", "use run in a thread")
            value = await in_thread(partial(self._start, call), may_be_abandoned)
        if isinstance(value, ToolOutcome):
            return value
        try:
            if inspect.isawaitable(value):
                value = await value
            if inspect.isasyncgen(value):
                value = [item async for item in value]
        except Exception as error:
            return ToolOutcome(call, None, error)
        return ToolOutcome(call, value)


def catalog_of(tools: Tools) -> Catalog:
    """The names and schemas of what was given as `tools=`. No schema is prepared twice."""
    if isinstance(tools, Toolbox):
        return tools._catalog
    return Catalog((name, schema) for name, _, schema in map(declaration_of, _listed(tools)))


def _listed(tools: Tools) -> Tools:
    if isinstance(tools, str | Mapping) or not isinstance(tools, Iterable):
        kind = type(tools).__name__
        raise TypeError(f"Tools are given as a list, even if there is only one, not as {kind}")
    return tools


def _check_positive(name: str, given: Any, kinds: tuple[type, ...], wanted: str) -> None:
    is_number = isinstance(given, kinds) and not isinstance(given, bool)
    if given is not None and not (is_number and given > 0):
        error = ValueError if is_number else TypeError
        raise error(f"{name} must be {wanted} above zero, or None, not {given!r}")


def _detach_parsed(call: ToolCall) -> None:
    """A tool may change its arguments, and `parsed` goes back to the model in the turn."""
    with suppress(RecursionError):  # only under `Limits` far wider than the default
        call.parsed = deepcopy(call.parsed)


def _needs_await(call: ToolCall) -> TypeError:
    return TypeError(f"{call.name!r} is async; use arun or arun_all")
