"""The rules by which the arguments of one reply's calls are judged and watched."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from streamparse._engine.machine import Machine
from streamparse._engine.watch import Watcher
from streamparse._engine.watch_paths import Pattern, patterns_of
from streamparse._json.written_numbers import WrittenNumbers
from streamparse.events import Event, ToolCall
from streamparse.excerpts import excerpt
from streamparse.options import options_from
from streamparse.outcome import Outcome
from streamparse.problems import Problem, SchemaError
from streamparse.result import Result
from streamparse.schema.lookup import checker_for
from streamparse.tools.arguments.text import SEVERAL_VALUES

if TYPE_CHECKING:
    from streamparse.schema.checker import Checker
    from streamparse.schema.prepared import Schema
    from streamparse.tools.catalog import Catalog

_NOT_AN_OBJECT: Final = "The arguments must be a JSON object"
# What models put before a tool's name.
_NAMESPACES: Final = ("functions.", "functions_", "functions:", "default_api.", "tools.", "tool.")
# These are about finding an answer. Two values as arguments are always ambiguous.
_ANSWER_OPTIONS: Final = ("pick", "in_reasoning")


@final
class ArgumentRules:
    """With no `catalog`, any name and any object will do."""

    def __init__(self, catalog: Catalog | None, watch: Any, options: dict[str, Any]) -> None:
        self.schemas: dict[str, Schema[Any]] | None = None if catalog is None else catalog.schemas
        self.names: dict[str, str] = {} if catalog is None else catalog.names
        if options:
            options = {
                name: given for name, given in options.items() if name not in _ANSWER_OPTIONS
            }
        self.options = options_from(options)
        self._patterns = patterns_of(watch)
        self.is_watching = len(self._patterns) > 0

    def known_spelling(self, name: str) -> str:
        """`name` less any namespace and counter, if that leaves a tool's name or alias; or ""."""
        if not self.names:
            return ""
        if name in self.names:
            return name
        bare = name.removesuffix(".call")  # as in Llama's built-in tools
        for namespace in _NAMESPACES:
            if bare.startswith(namespace):
                bare = bare[len(namespace) :]
                break
        if bare in self.names:
            return bare
        # Kimi counts its calls, in "f:0" or, where a server has sanitised that, "functions_f_0".
        head, _, count = bare.rpartition("_" if name.startswith("functions_") else ":")
        return head if count.isdigit() and head in self.names else ""

    def declared(self, name: str) -> str:
        """The declared name of the tool that the model means by `name`, or ""."""
        return self.names.get(self.known_spelling(name), "")

    def schema_of(self, name: str) -> Schema[Any] | None:
        return None if self.schemas is None else self.schemas.get(self.declared(name))

    def checker_of(self, name: str) -> Checker | None:
        schema = self.schema_of(name)
        return None if schema is None else checker_for(schema)

    def watched_in(self, name: str) -> list[Pattern]:
        """The watched paths that the tool's arguments can have; none for an unknown tool."""
        schema = self.schema_of(name)
        if schema is None:
            return self._patterns if self.schemas is None else []
        return self._paths_of(schema)

    def watched_in_answer(self, schema: Schema[Any] | None) -> list[Pattern]:
        """The same for the answer. A path that is of no use anywhere is a `SchemaError`."""
        if schema is None or not self._patterns:
            return self._patterns
        own = self._paths_of(schema)
        usable = own + [path for name in self.schemas or {} for path in self.watched_in(name)]
        for path in self._patterns:
            if path not in usable:
                raise SchemaError(
                    f"Cannot watch {'.'.join(path)!r}: it is not in the schema or in any tool"
                )
        return own

    def _paths_of(self, schema: Schema[Any]) -> list[Pattern]:
        root = checker_for(schema).root
        return [path for path in self._patterns if root.can_have(path)]

    def machine(self, call_id: str, name: str) -> Machine:
        """A parser for the text of one call's arguments."""
        machine = Machine(self.schema_of(name), self.options, [])
        machine.is_arguments = True
        machine.watcher = self.watcher(call_id, name, machine.events)
        return machine

    def watcher(self, call_id: str, name: str, events: list[Event]) -> Watcher | None:
        """One for the arguments of a call, if they can have a watched path."""
        patterns = self.watched_in(name)
        if not patterns:
            return None
        watcher = Watcher(patterns, self.checker_of(name), self.options, events)
        watcher.call_id, watcher.is_arguments = call_id, True
        return watcher

    def check(self, name: str, value: Any, spellings: WrittenNumbers | None) -> Result[Any]:
        """Judge arguments that have been read already."""
        checker = self.checker_of(name)
        if checker is None:
            return Result(value, value, [], [])
        checked = checker.check(value, self.options, spellings, True)
        return Result(checked.parsed, checked.value, checked.errors, checked.repairs)

    def call(
        self, call_id: str, name: str, arguments: Outcome[Any], objection: Problem | None = None
    ) -> ToolCall:
        """The call whose arguments have been judged by the schema of `name`."""
        errors, declared = errors_as_arguments(arguments), self.declared(name)
        # A name that is missing or cut short is not a wrong choice of tool.
        is_chosen = not errors or (name != "" and errors[0].code != "truncated")
        if self.schemas is not None and not declared and is_chosen:
            errors = [_unknown_tool(name, list(self.schemas)), *errors]
        if objection is not None:
            errors = [objection, *errors]
        call = ToolCall(
            call_id, declared or name, arguments.parsed, arguments._typed, errors, arguments.repairs
        )
        call._checked_by = self.schema_of(name)
        if self.known_spelling(name) != declared:
            call._alias = self.known_spelling(name)
        return call


def errors_as_arguments(value: Outcome[Any]) -> list[Problem]:
    errors = value.errors
    if errors and errors[0].code == "ambiguous":
        return [Problem(SEVERAL_VALUES, "ambiguous")]  # no option picks among arguments
    return errors if errors or isinstance(value.parsed, dict) else [Problem(_NOT_AN_OBJECT, "type")]


def _unknown_tool(name: str, known: list[str]) -> Problem:
    choice = f"The tools are: {', '.join(known)}" if known else "There are no tools"
    return Problem(f'Unknown tool "{excerpt(name)}". {choice}', "unknown_tool")


def refusal(problem: Problem, parsed: Any = None) -> Outcome[Any]:
    """Arguments that cannot be used."""
    return Outcome(parsed, parsed, [problem], [])


def revoke(call: ToolCall, problem: Problem) -> None:
    """Later text has made a call invalid. This is in place, so that no holder of it can run it."""
    if problem not in call.errors:
        call.errors = [problem, *call.errors]
