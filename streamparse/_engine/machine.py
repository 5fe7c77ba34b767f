"""The push machine behind every way of parsing: text goes in, and events gather in `events`.

It checks each value that the scanner finds, and builds the result once, from `select`'s verdict.
"""

from __future__ import annotations

import codecs
from typing import TYPE_CHECKING, Any, Final, final

from mypy_extensions import i64

from streamparse._engine.salvage import Remains
from streamparse._engine.select import Selection
from streamparse._engine.series import Series, is_item
from streamparse._engine.tally import Contender
from streamparse._engine.view.view import View
from streamparse._engine.watch import Watcher
from streamparse._engine.watch_paths import patterns_of
from streamparse._json.tree import Tree
from streamparse._prose import stance
from streamparse._scan import citations, scalars
from streamparse._scan.found import FIRST, Found, Listener, Setting
from streamparse._scan.scanner import Scanner
from streamparse.events import Candidate, Event, Reasoning, Restart, Text
from streamparse.excerpts import printable
from streamparse.finish import ERROR, FILTERED, LENGTH, REFUSED, STOP
from streamparse.options import Options
from streamparse.problems import Problem
from streamparse.result import Result, Usage
from streamparse.schema.lookup import checker_for
from streamparse.schema.values import ARRAY, OBJECT, STRING

if TYPE_CHECKING:
    from streamparse.schema.checker import Checked, Checker

_LONGEST_PROVIDER_MESSAGE: Final = 500
_FAILURES: Final = {
    REFUSED: ("refused", "The model refused to answer"),
    FILTERED: ("refused", "The provider filtered the reply"),
    ERROR: ("provider_error", "The reply failed"),
}


@final
class Machine(Listener):
    """For one reply. Whoever takes the `events` empties the list."""

    def __init__(self, schema: object, options: Options, events: list[Event] | None) -> None:
        checker = None if schema is None else checker_for(schema)
        self.checker: Checker | None = checker
        self.options = options
        self.events: list[Event] = [] if events is None else events
        self.scanner = Scanner(
            options, _wanted(checker), None if checker is None else checker.guide
        )
        self.scanner.wants_text = events is not None
        self.watcher: Watcher | None = None
        self.is_arguments = False
        self.results: list[Result[Any]] | None = None  # if set, all go here and none is chosen
        self.failure: Problem | None = None  # of the reply as a whole
        self.message: str | None = None  # the provider's, if its finish reason is a failure
        self.text: str | None = None  # for the result, where the reply is kept
        self.usage: Usage | None = None
        self._schema = schema
        self._view: View | None = None
        self._built: dict[Any, Any] | None = None  # the latest value's parts, if any are checked
        self._whole: Contender | None = None  # the latest value, if it has closed and is valid
        self._answer: Contender | None = None  # once the verdict is valid
        self._cut_series: Found | None = None  # the items before one that is broken
        self._selection = Selection(checker, options)
        self._remains: Remains | None = None  # which valid results share
        self._series: Series | None = None
        self._found: Found | None = None  # until it is settled
        self._checked: Checked | None = None
        self._count: i64 = 0
        self._undecoded = b""  # the first bytes of a character
        self._takes_text = True

    def watch(self, paths: Any, call_id: str | None = None) -> None:
        """Before feeding: raise `Delta` and `Item` events for `paths`."""
        if not isinstance(paths, tuple) or len(paths) > 0:
            patterns = patterns_of(paths)
            if patterns:
                self.watcher = Watcher(patterns, self.checker, self.options, self.events)
                self.watcher.call_id, self.watcher.is_arguments = call_id, self.is_arguments

    def feed(self, chunk: object) -> None:
        """Read text or UTF-8."""
        if isinstance(chunk, str) and self._takes_text:
            self.scanner.feed(chunk, self)
        elif self.failure is None:
            self._feed_bytes(chunk)
        if self.watcher is not None:
            self.watcher.flush()

    def partial(self) -> Any:
        value = self.scanner.value
        return None if value is None else value.partial()

    def snapshot(self) -> Any:
        value = self.scanner.value
        return None if value is None else value.snapshot()

    def view(self, for_snapshot: bool) -> View:
        """The typed view, brought up to date."""
        view = self._view
        if view is None:
            view = self._view = View(self.checker, self.options, self.is_arguments)
        if for_snapshot:
            view.make_typed()
        value, whole = self.scanner.value, self._answer or self._whole
        # A list that lacks its brackets may have more items, until the reply ends.
        if whole is not None and (whole is self._answer or not whole.lacks_brackets()):
            tree = value.tree if value is not None and value.found is whole.found else None
            view.settle(tree, whole.parsed(), _typed(whole))
        elif value is not None:
            if value.strings.is_ahead_of_tree:
                value.strings.show(for_snapshot)
            if self._built is None:
                self._built = {}
            view.follow(value.tree, self._built)
        return view

    def close(self, text: str, reason: str | None) -> Result[Any]:
        """Read the last `text`, and give the verdict."""
        prose = self.scanner.close(text, reason, self)
        if not self._takes_text and self.failure is None and reason != LENGTH:
            self._refuse_encoding("it ends inside a character")
        if self.failure is None and reason is not None and reason in _FAILURES:
            self.failure = _failure(reason, self.message)
        if self._count == 0 and self.checker is not None and reason != LENGTH:
            self._read_label(prose, self.checker)
        self._end_series()
        chosen, objection = self._selection.verdict(reason, self.scanner.is_all_quoted())
        if chosen is None and self.failure is None:
            objection = _no_candidate(reason, self.scanner.is_in_reasoning())
        result = self._result(chosen, self.failure, objection, reason)
        self._answer = None if result.errors else chosen
        if self.watcher is not None:
            self.watcher.flush()
            if (self._count > 1 or self.scanner.calls is not None) and not result.errors:
                self.watcher.candidate_won(result)
        return result

    def prose(self, text: str) -> None:
        calls = self.scanner.calls
        if calls is None:
            self.events.append(Text(text))
        else:
            calls.prose(text)

    def reasoning(self, text: str) -> None:
        if self.scanner.calls is not None:
            self.scanner.calls.reasoning(text)
        self.events.append(Reasoning(text))

    def mentioned(self, numbers: str, offset: int) -> None:
        if self.results is None:
            self._selection.mention(numbers, offset, None)

    def began(self, tree: Tree) -> None:
        if self.watcher is not None:
            self.watcher.begin(tree)
        self._built = None if self.watcher is None else self.watcher.built
        self._whole = None

    def ended(self, found: Found) -> None:
        watcher = self.watcher
        if watcher is not None:
            watcher.flush()
        self._found = None
        if self.scanner.calls is not None and self.scanner.calls.claims(found):
            if watcher is not None:  # it was watched as the answer
                watcher.candidate_ended(Result(None, None, [], []), True)
            return
        self._report(found, self._check(found, self._built))

    def settled(self, setting: Setting) -> None:
        found = self._found
        if found is None:
            return
        contender = Contender(found, self._checked, setting)
        if self.results is not None:
            self.results.append(self._result(contender, None, None, None))
        elif self._series is None or not self._series.takes(contender):
            if self._series is not None and setting.follows and found.problem is not None:
                self._cut_series = self._series.found()
            self._end_series()
            if self._takes_only_lists() and is_item(contender):
                self._series = Series(contender, self.options.limits)
            else:
                self._selection.add(contender, self._count == 1 and setting.is_last)

    def was_reasoning(self) -> None:
        self._selection = Selection(self.checker, self.options)
        self._series = self._found = self._whole = self._cut_series = None
        if self._view is not None:
            self._view.forget()
        if self.results is not None:
            self.results.clear()
        if self.watcher is not None:
            self.watcher.forget()
        self.events.append(Restart("reasoning"))

    def _check(self, found: Found, built: dict[Any, Any] | None) -> Checked | None:
        if found.problem is not None or self.checker is None:
            return None
        return self.checker.check(
            found.value, self.options, found.spellings, self.is_arguments, built
        )

    def _report(self, found: Found, checked: Checked | None) -> None:
        self._found, self._checked = found, checked
        if self.scanner.wants_text:
            contender = Contender(found, checked, _NO_SETTING)
            result = self._result(contender, None, None, None)
            self._whole = None if contender.has_failed else contender
            if self.watcher is not None and found.problem is None:
                self.watcher.candidate_ended(result, result.parsed is not found.value)
            fields = result.parsed, result._typed, result.errors, result.repairs
            self.events.append(Candidate(self._count, *fields))
        self._count += 1

    def _result(
        self,
        chosen: Contender | None,
        failure: Problem | None,
        objection: Problem | None,
        reason: str | None,
    ) -> Result[Any]:
        errors = [objection] if objection is not None else [] if chosen is None else chosen.errors()
        if failure is not None:
            errors = [failure, *errors]
        remains = None if errors else self._remains
        if remains is None:
            remains = Remains(self._schema, self.checker, self.options)
            self._remains = None if errors else remains
        if chosen is None:
            return Result(None, None, errors, [], None, reason, self.text, self.usage, remains)
        found, checked = chosen.found, chosen.checked
        if errors:
            remains.found = self._cut_series or found
        typed, span = _typed(chosen), (found.start, found.end)
        is_pending = checked is not None and checked.pending is not None
        parsed, repairs = (None, []) if is_pending else (chosen.parsed(), chosen.repairs())
        result: Result[Any] = Result(
            parsed, typed, errors, repairs, span, reason, self.text, self.usage, remains
        )
        result._pending = chosen if is_pending else None
        return result

    def _takes_only_lists(self) -> bool:
        checker = self.checker
        if checker is None or not (self.options.coerce and self.options.repair):
            return False
        return checker.root.node.kinds & (ARRAY | OBJECT) == ARRAY

    def _end_series(self) -> None:
        series, self._series = self._series, None
        if series is not None:
            whole = series.first
            if series.last is not whole:
                found = series.found()
                whole = Contender(found, self._check(found, None), series.setting())
            self._selection.add(whole, False)

    def _read_label(self, prose: str, checker: Checker) -> None:
        """With no JSON in it, the reply may be a scalar that lacks its double quotes."""
        node = checker.root.node
        if node.kinds & (ARRAY | OBJECT) or not self.options.repair:
            return
        takes_any_text = any(s.kinds & STRING and s.choices is None for s in node.shapes)
        label = scalars.label_in(prose, self.scanner.offset(), not takes_any_text)
        checked = None if label is None else self._check(label[0], None)
        if label is None or checked is None or checked.errors:
            return
        found, setting = label
        choices = [choice for shape in node.shapes for choice in shape.choices or ()]
        others = [
            choice for choice in choices if isinstance(choice, str) and choice != checked.parsed
        ]
        if not stance.names_any(setting.after, others):
            self._report(found, checked)
            self.settled(setting)

    def _feed_bytes(self, chunk: object) -> None:
        if isinstance(chunk, str):
            if chunk:
                self._refuse_encoding("a character is incomplete")
            return
        if not isinstance(chunk, (bytes, bytearray, memoryview)):
            raise TypeError(
                f"Expected text or UTF-8 bytes, not {type(chunk).__name__}; "
                "stream and parse read a provider's chunks and responses"
            )
        data = self._undecoded + bytes(chunk)
        try:
            text, used = codecs.utf_8_decode(data, "strict", False)
        except UnicodeDecodeError as error:
            self.scanner.feed(data[: error.start].decode(), self)
            self._refuse_encoding(f"byte 0x{data[error.start]:02x} does not start a character")
        else:
            self._undecoded = data[used:]
            self._takes_text = used == len(data)
            self.scanner.feed(text, self)

    def _refuse_encoding(self, cause: str) -> None:
        offset = self.scanner.offset()
        problem = Problem(f"The reply is not UTF-8: after {offset} characters, {cause}", "encoding")
        problem.offset = offset
        self.failure = problem
        self._takes_text = False


_NO_SETTING: Final = Setting("", FIRST)


def _typed(contender: Contender) -> Any:
    return contender.found.value if contender.checked is None else contender.checked.value


def _wanted(checker: Checker | None) -> i64:
    if checker is None:
        return citations.ANY_LIST
    if checker.wants_numbers:
        return citations.NUMBER_LIST
    return citations.OTHER_LIST if checker.root.node.kinds & ARRAY else citations.NO_LIST


def _no_candidate(reason: str | None, in_reasoning: bool) -> Problem:
    if in_reasoning and reason != STOP:
        return Problem("The reply is cut off inside its reasoning, before any JSON", "truncated")
    if reason == LENGTH:
        return Problem("The reply is cut off at the token limit, before any JSON", "truncated")
    return Problem("No JSON found in the reply", "no_json")


def _failure(reason: str, message: str | None) -> Problem:
    code, summary = _FAILURES[reason]
    if message:
        summary += f": {printable(message[:_LONGEST_PROVIDER_MESSAGE])}"
    return Problem(summary, code)
