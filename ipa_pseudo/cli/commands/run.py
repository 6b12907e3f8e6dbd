"""`ipa-run run`: fill the blanks, run the program, and compare it with its cases and its reference solver."""

from argparse import Namespace
from collections.abc import Sequence
from typing import NamedTuple

from ...diagnostics import Diagnostic, PseudoError
from ...engine import Inputs, LineCount, LineCounter, Outcome, Program
from ...problem import (
    Case,
    Difference,
    Filling,
    Problem,
    describe_inputs,
    find_gaps,
    load_solver,
    read_picture,
    unmet_expectations,
)
from ...runtime import NOTHING, Value, show, to_json
from .. import options as shared
from .. import status, views
from ..parser import Parser
from ..stdin import ProgramInput
from ..terminal import Terminal

EXAMPLES = """\
  ipa-run knight                          付属の問題を実行する
  ipa-run knight --set M=5 --set N=5      大域変数の初期値を変える
  ipa-run knight --fill エ=i+2            空欄の解答を変えてみる
  ipa-run toi.txt -e "f({3, 1, 2})"       関数を呼び出して値を表示する
  ipa-run toi.pseudo --case 1 --count     ケースを実行し、行ごとの回数を見る"""
EMPTY_REPLY: dict[str, object] = {"output": "", "values": [], "warnings": [], "error": None, "reference": None}


def add_arguments(parser: Parser) -> None:
    shared.add_problem(parser)
    shared.add_fills(parser)
    shared.add_inputs(parser)
    parser.add_argument("--count", action="store_true", help="各行の実行回数と、条件が真になった回数を表示する")
    reference = parser.add_mutually_exclusive_group()
    reference.add_argument("--trust", action="store_true", help="付属のものでない参照プログラム（Python）も実行する")
    reference.add_argument("--no-reference", action="store_true", help="参照プログラムと照合しない")
    parser.add_json()


def execute(options: Namespace, terminal: Terminal) -> int:
    return perform(Runner, options, terminal)


def perform(kind: type["Runner"], options: Namespace, terminal: Terminal) -> int:
    problem = shared.open_problem(options)
    case = shared.chosen_case(options, problem)
    filling = problem.completed(shared.read_fills(options.fill, problem.saved_fills()), reveal=options.reveal)
    if options.count:
        problem.guard_key(filling.fills)
    if not terminal.wants_json:
        terminal.report(problem.warnings())
    try:
        runner = kind(problem, filling, options, terminal)
        runs = runner.run(case)
    except PseudoError as error:
        known = dict(options.set)
        gaps = None if problem.has_problem_file else find_gaps(problem, filling.fills, error, known)
        if gaps is None:
            raise
        if terminal.wants_json:
            terminal.fail(gaps.diagnostics, skeleton=gaps.skeleton)
        else:
            views.show_gaps(terminal, problem, gaps)
        return status.FAILED
    own_fields = runner.finish()
    if terminal.wants_json:
        terminal.reply(_reply(problem, runs, with_counts=options.count) | own_fields)
    return max(run.exit_status for run in runs)


class _Check(NamedTuple):
    """The comparison with the reference solver. `failure` is why the solver could not be used."""

    result: str | None
    difference: Difference | None = None
    failure: Diagnostic | None = None


class _Run(NamedTuple):
    outcome: Outcome
    counts: Sequence[LineCount]
    case: Case | None
    unmet: Sequence[Difference]
    check: _Check
    error: Diagnostic | None
    """The outcome's error, unless all cases are being run and this one expects it."""

    @property
    def exit_status(self) -> int:
        if self.check.failure:
            return status.UNUSABLE
        return status.FAILED if self.error or self.unmet or self.check.difference else status.FINE


class Runner:
    """Chooses the inputs and checks each run. `trace` overrides how a run is executed and shown."""

    def __init__(self, problem: Problem, filling: Filling, options: Namespace, terminal: Terminal) -> None:
        self._problem, self._filling, self._options, self._terminal = problem, filling, options, terminal
        self._program: Program = problem.program(filling.fills)
        self._is_text = not terminal.wants_json
        self._said: set[str] = set()

    def run(self, case: Case | None) -> list[_Run]:
        terminal, cases = self._terminal, self._problem.spec.cases
        if self._is_text and terminal.shows_messages:
            views.show_answers(terminal, self._problem, self._filling)
        views.say_borrowed(terminal, self._filling)
        if case:
            return [self._run(case.inputs, case)]
        has_entry = self._program.has_entry or self._options.eval
        if cases and not has_entry:
            return [self._run(case.inputs, case, is_one_of_all=True) for case in cases]
        fallback = cases[0].inputs.stdin if cases else ""
        run = self._run(Inputs(stdin=ProgramInput(terminal, str(fallback))))
        if not has_entry and not run.error:
            self._say_how_to_call()
        return [run]

    def finish(self) -> dict[str, object]:
        """Called after the last run. Gives any further fields of the JSON reply."""
        return {}

    def _run(self, inputs: Inputs, case: Case | None = None, *, is_one_of_all: bool = False) -> _Run:
        options, terminal = self._options, self._terminal
        inputs = shared.with_options(inputs, options)
        if case and self._is_text:
            terminal.say((f"ケース {case.number}: ", "label"), views.shortened(describe_inputs(inputs)))
        if options.set or options.eval:
            case = None  # what it expects is for other inputs
        outcome, counts = self._execute(inputs, with_counts=options.count or bool(case and case.needs_counts))
        if isinstance(inputs.stdin, ProgramInput):
            inputs = inputs._replace(stdin="".join(inputs.stdin.lines))
        is_expected = is_one_of_all and case and outcome.error and outcome.error.kind == case.error
        error = None if is_expected else outcome.error
        unmet = unmet_expectations(case, outcome, counts) if case else []
        if self._is_text:
            self._show(outcome, counts, error)
            for difference in unmet:
                views.show_difference(terminal, difference, "ケースの期待")
            if case and case.expects_anything and not unmet:
                terminal.say(
                    (f"○ ケースの期待どおりです{f'（{case.error} のエラー）' if case.error else ''}。", "good")
                )
        return _Run(outcome, counts, case, unmet, self._check(inputs, outcome), error)

    def _execute(self, inputs: Inputs, *, with_counts: bool) -> tuple[Outcome, Sequence[LineCount]]:
        terminal, program, max_steps = self._terminal, self._program, self._options.max_steps
        drawing = self._problem.spec.drawing if terminal.shows_results and not inputs.code else None
        held: list[str] = []  # a picture needs the whole output
        write = held.append if drawing else terminal.write if self._is_text else None
        counter = LineCounter() if with_counts else None
        try:
            outcome = program.run(
                inputs,
                max_steps=max_steps,
                on_output=write,
                on_value=self._show_value,
                on_progress=self._progress,
                probe=counter,
            )
            if drawing and (picture := read_picture(drawing, program, inputs, outcome.output)):
                from ..pictures import draw

                terminal.clear_status()
                if draw(picture, terminal.console):
                    held.clear()
        finally:
            terminal.write("".join(held))
        return outcome, counter.counts(program) if counter else []

    def _show_value(self, value: Value) -> None:
        if self._is_text and value is not NOTHING:
            self._terminal.end_line()
            self._terminal.write(show(value) + "\n")

    def _progress(self, steps: int, line: int | None) -> None:
        where = f"、{line}行目" if line else ""
        self._terminal.progress(f"実行中… {steps:,} ステップ{where}（Ctrl-C で中断）")

    def _show(self, outcome: Outcome, counts: Sequence[LineCount], error: Diagnostic | None) -> None:
        terminal = self._terminal
        if self._options.count:
            self._show_counts(counts)
        terminal.report(warning for warning in outcome.warnings if self._is_new(repr(warning)))
        terminal.report([error] if error else [])

    def _show_counts(self, counts: Sequence[LineCount]) -> None:
        views.show_counts(self._terminal.say, self._program.listing, counts)

    def _is_new(self, message: str) -> bool:
        """Each case would repeat the same warnings and notices."""
        is_new = message not in self._said
        self._said.add(message)
        return is_new

    def _check(self, inputs: Inputs, outcome: Outcome) -> _Check:
        terminal, name = self._terminal, self._problem.spec.reference
        if name is None:
            return _Check(None)
        if self._options.no_reference or outcome.error:
            return _Check("skipped")
        try:
            solver = load_solver(self._problem, trust=self._options.trust)
            if solver is None or not solver.covers(inputs):
                why = "この呼出しは対象外です" if solver else "信頼できる Python なら --trust を付けます"
                if self._is_new(why):
                    terminal.say(f"参照プログラム {name} との照合は省きました（{why}）。")
                return _Check("skipped")
            terminal.show_status("参照プログラムと照合中…")
            difference = solver.compare(self._program, inputs, outcome)
        except PseudoError as error:
            terminal.report(error.diagnostics if self._is_text else [])
            return _Check("skipped", failure=error.diagnostics[0])
        if self._is_text and difference:
            views.show_difference(terminal, difference, "参照プログラム")
        elif self._is_text:
            terminal.say((f"○ Python の参照プログラム（{name}）の結果と一致しました。", "good"))
        return _Check("mismatch" if difference else "match", difference)

    def _say_how_to_call(self) -> None:
        calls = [f"{name}({', '.join(parameters)})" for name, parameters in self._program.functions]
        if not calls:
            self._terminal.say("このプログラムには、実行する文がありません。")
            return
        self._terminal.say("このプログラムは関数の定義だけです。-e を付け、引数を値に置き換えて呼び出してください。")
        for call in calls:
            self._terminal.say(f'  ipa-run {self._options.problem[0]} -e "{call}"')


def _reply(problem: Problem, runs: Sequence[_Run], *, with_counts: bool) -> dict[str, object]:
    """Several runs, as of a listing's cases, are joined: outputs and values in order, and counts added up."""
    errors = [error for run in runs if (error := run.error or run.check.failure)]
    warnings = {repr(warning): warning for run in runs for warning in (*problem.warnings(), *run.outcome.warnings)}
    results = {run.check.result for run in runs}
    reply: dict[str, object] = {
        "output": "".join(run.outcome.output for run in runs),
        "values": [to_json(value) for run in runs for value in run.outcome.values],
        "warnings": [warning.to_json() for warning in warnings.values()],
        "error": errors[0].to_json() if errors else None,
        "reference": next((result for result in ("mismatch", "match", "skipped") if result in results), None),
    }
    if differences := [run.check.difference for run in runs if run.check.difference]:
        reply["difference"] = differences[0]._asdict()
    if cases := [(run.case, run.unmet) for run in runs if run.case]:
        reply["cases"] = [
            {"number": case.number, "passed": not unmet, "differences": [each._asdict() for each in unmet]}
            for case, unmet in cases
        ]
    if with_counts:
        reply["counts"] = [_total(same_line) for same_line in zip(*(run.counts for run in runs), strict=True)]
    return reply


def _total(counts: Sequence[LineCount]) -> dict[str, object]:
    first = counts[0]
    true = None if first.true is None else sum(count.true or 0 for count in counts)
    return {"line": first.line, "marker": first.marker, "executed": sum(c.executed for c in counts), "true": true}
