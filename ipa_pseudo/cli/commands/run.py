"""`ipa-run run`: fill the blanks, run the program, and compare it with its cases and its reference solver."""

from argparse import Namespace
from collections.abc import Sequence
from textwrap import indent
from typing import NamedTuple, NotRequired, TypedDict

from ...diagnostics import Diagnostic
from ...engine import LineCount
from ...problem import Case, describe_inputs
from ...runtime import NOTHING, Value, is_abridged, show, to_json, whole
from ...study import MissingParts, Run, Runner, RunRequest, SolverCheck, Solvers, check_with_solver
from .. import options as shared
from .. import status, views
from ..parser import Parser
from ..requests import answered_gaps, run_request
from ..terminal import Terminal

EXAMPLES = """\
  ipa-run toi.txt --choice ウ             貼り付けた問題を、ウを入れて実行する
  ipa-run knight                          付属の問題を実行する
  ipa-run knight --set M=5 --set N=5      大域変数の初期値を変える
  ipa-run knight --fill エ=i+2            空欄の解答を変えてみる
  ipa-run toi.txt -e "f({3, 1, 2})"       関数を呼び出して値を表示する
  ipa-run toi.pseudo --case 1 --count     ケースを実行し、行ごとの回数を見る"""
_OBSTACLES = {"not-covered": "この呼出しは対象外です", "untrusted": "信頼できる Python なら --trust を付けます"}


class Reply(TypedDict):
    output: str
    values: list[object]
    changes: list[object]
    warnings: list[object]
    error: object
    reference: str | None
    difference: NotRequired[dict[str, str]]
    cases: NotRequired[list[object]]
    counts: NotRequired[list[object]]


EMPTY_REPLY = Reply(output="", values=[], changes=[], warnings=[], error=None, reference=None)


def add_arguments(parser: Parser) -> None:
    shared.add_problem(parser)
    shared.add_question(parser)
    shared.add_fills(parser)
    shared.add_run(parser)
    parser.add_argument("--count", action="store_true", help="各行の実行回数と、条件が真になった回数を表示する")
    reference = parser.add_mutually_exclusive_group()
    reference.add_argument("--trust", action="store_true", help="付属のものでない参照プログラム（Python）も実行する")
    reference.add_argument("--no-reference", action="store_true", help="参照プログラムと照合しない")
    parser.add_json()


def execute(options: Namespace, terminal: Terminal) -> int:
    return Report(options, terminal).perform()


class Checked(NamedTuple):
    run: Run
    check: SolverCheck
    error: Diagnostic | None
    """The outcome's error, unless all cases are being run and this one expects it."""

    @property
    def exit_status(self) -> int:
        if self.check.failures:
            return status.UNUSABLE
        return status.FAILED if self.error or self.run.unmet or self.check.difference else status.FINE


class Report:
    """Tells of each run as it goes. `trace` overrides how a run is asked for and shown."""

    def __init__(self, options: Namespace, terminal: Terminal) -> None:
        self._options, self._terminal = options, terminal
        self._is_text = not terminal.wants_json
        self._said: set[str] = set()
        self._is_solver_endless = False  # then the other cases do not wait for it again

    def perform(self) -> int:
        return self._perform(run_request(self._options, self._terminal))

    def _perform(self, request: RunRequest) -> int:
        terminal = self._terminal
        case = shared.chosen_case(self._options, request.problem)
        self._warn(request.problem.warnings())
        try:
            self._runner = self._start(request)
            runs = self._run_all(case)
        except MissingParts as missing:
            return self._perform(answered_gaps(request, missing, self._options, terminal))
        self._finish(runs)
        return max(run.exit_status for run in runs)

    def _start(self, request: RunRequest) -> Runner:
        return Runner(request, self._progress)

    def _finish(self, runs: Sequence[Checked]) -> None:
        if not self._is_text:
            self._terminal.reply(self._reply(runs))

    def _run_all(self, case: Case | None) -> list[Checked]:
        terminal, runner = self._terminal, self._runner
        if self._is_text and terminal.shows_messages:
            views.show_answers(terminal, runner.problem, runner.filling)
        views.say_borrowed(terminal, runner.filling)
        runs = [self._run(each, is_one_of_all=each is not case) for each in runner.cases_to_run(case)]
        if not (runner.has_entry or runner.problem.spec.cases or runs[0].error):
            self._say_how_to_call()
        return runs

    def _run(self, case: Case | None, *, is_one_of_all: bool = False) -> Checked:
        terminal, inputs = self._terminal, self._runner.inputs(case)
        if case and self._is_text:
            terminal.say((f"ケース {case.number}: ", "label"), views.shortened(describe_inputs(inputs)))
        run = self._execute(case)
        case, error = run.case, run.outcome.error
        if is_one_of_all and case and error and error.kind == case.error:
            error = None
        if self._is_text:
            if run.changes:
                terminal.say(("実行で変わった値:", "label"))
                terminal.say(indent("\n".join(change.text for change in run.changes), "  "))
            if self._options.count:
                self._show_counts(run.counts)
            self._warn(run.outcome.warnings)
            terminal.report([error] if error else [])
            for difference in run.unmet:
                views.show_difference(terminal, difference, "ケースの期待")
            if case and case.expects_anything and not run.unmet:
                how = f"（{case.error} のエラー）" if case.error else ""
                terminal.say((f"○ ケースの期待どおりです{how}。", "good"))
        return Checked(run, self._check(run), error)

    def _execute(self, case: Case | None) -> Run:
        terminal, runner = self._terminal, self._runner
        may_draw = terminal.shows_results and runner.problem.spec.drawing and not runner.inputs(case).code
        held: list[str] = []  # a picture needs the whole output
        write = held.append if may_draw else terminal.write if self._is_text else None
        try:
            run = runner.run(case, write, self._show_value)
            if may_draw and (picture := runner.picture(run)):
                from ..pictures import draw

                terminal.clear_status()
                if draw(picture, terminal.console):
                    held.clear()
        finally:
            terminal.write("".join(held))
        return run

    def _show_value(self, value: Value) -> None:
        if self._is_text and value is not NOTHING:
            self._terminal.end_line()
            self._terminal.write((whole(value) if is_abridged(value) else show(value)) + "\n")

    def _progress(self, steps: int, line: int | None) -> None:
        where = f"、{line}行目" if line else ""
        self._terminal.progress(f"実行中… {steps:,} ステップ{where}（Ctrl-C で中断）")

    def _warn(self, warnings: Sequence[Diagnostic]) -> None:
        self._terminal.report(warning for warning in warnings if self._is_text and self._is_new(repr(warning)))

    def _show_counts(self, counts: Sequence[LineCount]) -> None:
        views.show_counts(self._terminal.say, self._runner.program.listing, counts)

    def _is_new(self, message: str) -> bool:
        """Each case would repeat the same warnings and notices."""
        is_new = message not in self._said
        self._said.add(message)
        return is_new

    def _check(self, run: Run) -> SolverCheck:
        options, terminal, name = self._options, self._terminal, self._runner.problem.spec.reference
        if name and not options.no_reference:
            terminal.show_status("参照プログラムと照合中…")
        solvers: Solvers = "none" if options.no_reference else "any" if options.trust else "shipped"
        check = check_with_solver(self._runner, run, "none" if self._is_solver_endless else solvers)
        self._is_solver_endless |= any(each.code == "reference.endless" for each in check.failures)
        if check.obstacle and self._is_new(check.obstacle):
            terminal.say(f"参照プログラム {name} との照合は省きました（{_OBSTACLES[check.obstacle]}）。")
        if self._is_text:
            terminal.report(check.failures)
            if check.difference:
                views.show_difference(terminal, check.difference, "参照プログラム")
            elif check.result == "match":
                terminal.say((f"○ Python の参照プログラム（{name}）の結果と一致しました。", "good"))
        return check

    def _say_how_to_call(self) -> None:
        calls = [f"{name}({', '.join(parameters)})" for name, parameters in self._runner.program.functions]
        if not calls:
            self._terminal.say("このプログラムには、実行する文がありません。")
            return
        self._terminal.say("このプログラムは関数の定義だけです。-e を付け、引数を値に置き換えて呼び出してください。")
        for call in calls:
            self._terminal.say(f'  ipa-run {self._options.problem[0]} -e "{call}"')

    def _reply(self, checked: Sequence[Checked]) -> Reply:
        """Several runs, as of a listing's cases, are joined: outputs and values in order, and counts added up."""
        runs, checks = [each.run for each in checked], [each.check for each in checked]
        errors = [error for each in checked for error in (each.error, *each.check.failures) if error]
        warnings = {repr(warning): warning for run in runs for warning in run.outcome.warnings}
        results = {check.result for check in checks}
        reply = Reply(
            output="".join(run.outcome.output for run in runs),
            values=[to_json(value) for run in runs for value in run.outcome.values],
            changes=[change.to_json() for run in runs for change in run.changes],
            warnings=[warning.to_json() for warning in warnings.values()],
            error=errors[0].to_json() if errors else None,
            reference=next((result for result in ("mismatch", "match", "skipped") if result in results), None),
        )
        if differences := [check.difference for check in checks if check.difference]:
            reply["difference"] = differences[0].to_json()
        if cases := [(run.case, run.unmet) for run in runs if run.case]:
            reply["cases"] = [
                {"number": case.number, "passed": not unmet, "differences": [each.to_json() for each in unmet]}
                for case, unmet in cases
            ]
        if self._options.count:
            reply["counts"] = [_total(same_line) for same_line in zip(*(run.counts for run in runs), strict=True)]
        return reply


def _total(counts: Sequence[LineCount]) -> dict[str, object]:
    first = counts[0]
    true = None if first.true is None else sum(count.true or 0 for count in counts)
    return {"line": first.line, "marker": first.marker, "executed": sum(c.executed for c in counts), "true": true}
