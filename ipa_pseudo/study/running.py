"""Run a problem with somebody's answers in it, or list all that it lacks."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from ..diagnostics import PseudoError
from ..engine import Inputs, LineCount, LineCounter, Outcome, Probe, Program
from ..problem import Case, Difference, Gaps, Picture, find_gaps, read_picture, unmet_expectations
from ..problem.cases import unmet_at_moment
from ..problem.question import item_of
from ..runtime import NOTHING, Value
from ..source import Text
from .changes import Arguments, Change, changes
from .requests import RunRequest, fills_of


class MissingParts(PseudoError):
    """A listing without a problem file cannot start. These are all its gaps, not just those that stopped it."""

    gaps: Gaps


class Run(NamedTuple):
    inputs: Inputs
    """Its `stdin` is the text that was read."""
    outcome: Outcome
    """Its warnings open with those about the problem file."""
    counts: Sequence[LineCount]
    case: Case | None
    """None too if the request changed the case's inputs, since what it expects is for others."""
    unmet: Sequence[Difference]
    changes: Sequence[Change] = ()
    """Only if the run has nothing else to show."""
    borrowed: Sequence[str] = ()
    """The blanks that the key filled. Line edits are one item, since which lines it edits is part of the key."""


class Runner:
    """Raises PseudoError, here or in a run, if the program cannot start. A failure after that is in the outcome."""

    shows_lines = False

    def __init__(self, request: RunRequest, on_progress: Callable[[int, int | None], object] | None = None) -> None:
        self.request, self.problem, self._on_progress = request, request.problem, on_progress
        self.filling = self.problem.completed(fills_of(request.answers), reveal=request.reveal)
        if self.shows_lines or request.with_counts:
            self.problem.guard_key(self.filling.fills)
        with self._listing_gaps():
            self.program = self._read()
        self._lines_read: list[str] = []

    def _read(self) -> Program:
        return self.problem.program(self.filling.fills)

    @property
    def has_entry(self) -> bool:
        """False if the request would only define functions, and call none."""
        return self.program.has_entry or bool(self.request.inputs.code)

    def cases_to_run(self, chosen: Case | None) -> Sequence[Case | None]:
        """A program that would call nothing is run on each of its cases."""
        return [chosen] if chosen or self.has_entry else self.problem.spec.cases or [None]

    def inputs(self, case: Case | None) -> Inputs:
        """A case's inputs get the request's settings over them, and its code after them."""
        own = self.request.inputs
        if case is None:
            return own
        return case.inputs._replace(
            settings={**case.inputs.settings, **own.settings}, code=[*case.inputs.code, *own.code]
        )

    def run(
        self,
        case: Case | None = None,
        on_output: Callable[[str], object] | None = None,
        on_value: Callable[[Value], object] | None = None,
    ) -> Run:
        counter = LineCounter() if self.request.with_counts or (case and case.needs_counts) else None
        arguments = Arguments()
        run = self._result(case, self._execute(case, counter, on_output, on_value, arguments.note), counter)
        outcome = run.outcome
        if outcome.output or outcome.error or any(value is not NOTHING for value in outcome.values):
            return run
        counters = {name for name, variable in self.program.resolution.globals.items() if variable.is_counter}
        after = {name: value for name, value in outcome.variables.items() if name not in counters}
        return run._replace(
            changes=changes(self._globals_before(run.inputs) if after else {}, after, arguments, run.outcome)
        )

    def picture(self, run: Run) -> Picture | None:
        """Only the whole program's output is drawn, not that of a call."""
        drawing = None if run.inputs.code else self.problem.spec.drawing
        return drawing and read_picture(drawing, self.program, run.inputs, run.outcome.output)

    def _globals_before(self, inputs: Inputs) -> Mapping[str, Value]:
        """As the inputs' code finds them or, if there is none, as they are declared."""
        idle = inputs._replace(code=[Text.typed("", "0")], declarations_only=not inputs.code)
        with suppress(PseudoError):  # the program may use a global that only the code creates
            return self.program.run(idle, max_steps=self.request.max_steps).variables
        return {}

    def _execute(
        self,
        case: Case | None,
        probe: Probe | None,
        on_output: Callable[[str], object] | None = None,
        on_value: Callable[[Value], object] | None = None,
        on_passed: Callable[[str, Value], object] | None = None,
    ) -> Outcome:
        inputs = self.inputs(case)
        if callable(inputs.stdin):
            inputs = inputs._replace(stdin=self._from_first_line(inputs.stdin).__next__)
        with self._listing_gaps():
            return self.program.run(
                inputs,
                max_steps=self.request.max_steps,
                on_output=on_output,
                on_value=on_value,
                on_progress=self._on_progress,
                on_passed=on_passed,
                probe=probe,
            )

    def _from_first_line(self, read_line: Callable[[], str]) -> Iterator[str]:
        """Each line is asked for once, however often the program runs."""
        yield from self._lines_read
        while True:
            self._lines_read.append(read_line())
            yield self._lines_read[-1]

    def _result(self, case: Case | None, outcome: Outcome, counter: LineCounter | None) -> Run:
        inputs, counts = self.inputs(case), counter.counts(self.program) if counter else []
        if callable(inputs.stdin):
            inputs = inputs._replace(stdin="".join(self._lines_read))
        case = None if self.request.inputs.settings or self.request.inputs.code else case
        outcome = outcome._replace(warnings=[*self.problem.warnings(), *outcome.warnings])
        unmet = (unmet_expectations(case, outcome, counts) or unmet_at_moment(self.program, case)) if case else []
        borrowed = list(dict.fromkeys(map(item_of, self.filling.borrowed)))
        return Run(inputs, outcome, counts, case, unmet, borrowed=borrowed)

    @contextmanager
    def _listing_gaps(self) -> Iterator[None]:
        try:
            yield
        except PseudoError as error:
            problem, known = self.problem, self.request.inputs.settings
            if not problem.has_problem_file and (gaps := find_gaps(problem, self.filling.fills, error, known)):
                missing = MissingParts(*gaps.diagnostics)
                missing.gaps = gaps
                raise missing from None
            raise
