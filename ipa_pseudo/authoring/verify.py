"""Find what would make a problem unfair: a key that fails, a second right choice, inputs that miss a mistake."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from ..diagnostics import Diagnostic, PseudoError
from ..engine import Inputs, Program, count_lines
from ..judge import Judge
from ..judge.mutants import Mutant, mutants
from ..judge.trials import MAX_GENERATED_STEPS
from ..judge.written import ValueJudge
from ..problem import Difference, Problem, Written, describe_inputs, generated_inputs, item_of, load_solver, run_case
from ..problem.writing import toml_key, toml_string

Progress = Callable[[str], None]

_FEW_SURVIVORS = 2  # so many may be right even if nothing is caught, as for a first value that is never read


class Check(NamedTuple):
    """One question asked of a problem. It has failed if any finding is more than a warning."""

    name: str
    summary: str
    findings: Sequence[Diagnostic] = ()

    @property
    def passed(self) -> bool:
        return all(finding.kind == "warning" for finding in self.findings)


class Report(NamedTuple):
    name: str
    checks: Sequence[Check]
    survivors: Sequence[Mutant] = ()
    """The mutants that are judged correct, and are not declared equivalent."""
    unreached: Sequence[int] = ()
    paste: str = ""
    """The `[equivalent]` table that would declare the plausible survivors too."""
    plausible: Sequence[Mutant] = ()
    """The survivors in blanks where most mutants are caught, so that these may well be right."""
    held: Sequence[tuple[Mutant, str]] = ()
    """The mutants that fail only on a made-up input, with that input. Marking holds such answers for review."""

    @property
    def passed(self) -> bool:
        return all(check.passed for check in self.checks)

    def to_json(self) -> dict[str, object]:
        findings = [finding for check in self.checks for finding in check.findings]
        return {
            "name": self.name,
            "passed": self.passed,
            "checks": {check.name: check.passed for check in self.checks},
            "errors": [finding.to_json() for finding in findings if finding.kind != "warning"],
            "warnings": [finding.to_json() for finding in findings if finding.kind == "warning"],
            "survivors": [mutant.to_json() for mutant in self.survivors],
            "unreached": list(self.unreached),
        }


def verify(
    problem: Problem, *, trust: bool = False, most_mutants: int | None = None, on_progress: Progress = lambda _: None
) -> Report:
    """Never raises for a fault in the problem. `most_mutants` limits how many are tried for each answer."""
    return _Verifier(problem, trust, most_mutants, on_progress).report()


def first_fault(judge: Judge) -> Diagnostic | None:
    """From the checks that are quick and run nothing but pseudocode: no mutants, and no reference solver."""
    return _Verifier(judge.problem, False, 0, lambda _: None).first_fault(judge)


class _Verifier:
    _program: Program

    def __init__(self, problem: Problem, trust: bool, most_mutants: int | None, on_progress: Progress) -> None:
        self._problem, self._spec = problem, problem.spec
        self._trust, self._most_mutants, self._on_progress = trust, most_mutants, on_progress
        self._generated: list[Inputs] = []  # those on which the key ends well
        self._made_up: list[Inputs] = []
        self._survivors: list[Mutant] = []
        self._plausible: list[Mutant] = []
        self._held: list[tuple[Mutant, str]] = []
        self._unreached: list[int] = []

    def report(self) -> Report:
        checks = [_guarded("key", self._key)]
        if checks[0].passed:
            checks += [_guarded("cases", self._cases)] if self._spec.cases else []
            checks += [_guarded("inputs", self._inputs), _guarded("reference", self._reference)]
        if all(check.passed for check in checks if check.name != "reference"):  # the rest would repeat the fault
            checks += [_guarded("choices", self._choices)] if self._spec.question.choices else []
            if isinstance(self._spec.question, Written):
                checks.append(_guarded("answer", self._answer))
            elif self._spec.key:
                checks.append(_guarded("mutants", self._mutants))
            checks.append(_guarded("lines", self._lines))
        checks += [_guarded("figures", self._figures)] if self._problem.figures else []
        paste = self._equivalent_table()
        return Report(self._problem.name, checks, self._survivors, self._unreached, paste, self._plausible, self._held)

    def first_fault(self, judge: Judge) -> Diagnostic | None:
        self._judge, question = judge, self._spec.question
        checks = [self._key, self._cases, self._inputs]
        checks += [self._choices] * bool(question.choices) + [self._answer] * isinstance(question, Written)
        findings = (finding for check in checks for finding in _guarded("", check).findings)
        return next((finding for finding in findings if finding.kind != "warning"), None)

    def _key(self) -> tuple[str, list[Diagnostic]]:
        spec = self._spec
        if not self._problem.has_problem_file:
            raise PseudoError.of("authoring.no-problem-file", name=self._problem.name)
        if spec.question.choices and spec.question.takes_written_answers and not spec.key:
            raise PseudoError.of("judge.no-right-choice", name=self._problem.name)
        self._program = self._problem.program(spec.key)
        PseudoError.raise_any(
            self._whole_program_error() if not (spec.cases or spec.inputs or spec.question.cases) else ()
        )
        return "読み取れます" + (f"（{'、'.join(spec.key)}）" if spec.key else ""), self._problem.warnings()

    def _figures(self) -> tuple[str, list[Diagnostic]]:
        faults = self._problem.figure_faults
        failure = [Diagnostic("figure.unshown", count=len(faults))] if faults else []
        return f"{len(self._problem.figures)} 枚", [*faults, *failure]

    def _whole_program_error(self) -> Iterator[Diagnostic]:
        if not (self._program.has_entry or self._spec.key):
            yield Diagnostic("judge.no-inputs", name=self._problem.name)
        elif error := self._program.run().error:
            yield error

    def _cases(self) -> tuple[str, list[Diagnostic]]:
        findings: list[Diagnostic] = []
        for case in self._spec.cases:
            self._on_progress(f"ケース {case.number}")
            for unmet in run_case(self._program, case)[:1]:
                findings.append(_difference("authoring.case", case.inputs, unmet, number=case.number))
                findings += [unmet.error] if unmet.error else []
        return f"{len(self._spec.cases)} 件", findings

    def _inputs(self) -> tuple[str, list[Diagnostic]]:
        if not self._spec.inputs:
            is_compared = self._spec.key and not isinstance(self._spec.question, Written)
            return self._worked_out_inputs() if is_compared else ("なし", [])
        failed: list[tuple[Inputs, Diagnostic]] = []
        warnings: dict[str, Diagnostic] = {}
        for number, inputs in enumerate(generated_inputs(self._problem, self._program), 1):
            self._on_progress(f"入力 {number}")
            outcome = self._program.run(inputs, max_steps=MAX_GENERATED_STEPS)
            warnings = {warning.code: warning for warning in outcome.warnings} | warnings
            if outcome.error:
                failed.append((inputs, outcome.error))
            else:
                self._generated.append(inputs)
        findings = list(warnings.values())
        for inputs, error in failed[:1]:
            findings += [Diagnostic("authoring.key-fails", count=len(failed), input=describe_inputs(inputs)), error]
        return f"{len(self._generated) + len(failed):,} 通り", findings

    def _worked_out_inputs(self) -> tuple[str, list[Diagnostic]]:
        self._on_progress("入力を作成")
        search = self._judge.trials.search
        if search is None:
            return "なし", [Diagnostic("authoring.no-generated-inputs")]
        self._made_up = [find.inputs for find in search.finds]
        assumed = "。".join(dict.fromkeys(each for space in search.spaces for each in space.assumptions))
        remark = Diagnostic("authoring.worked-out-inputs", assumptions=assumed or "引数の型")
        return f"自動で作った {len(search.finds):,} 通り", [remark]

    def _reference(self) -> tuple[str, list[Diagnostic]]:
        name = self._spec.reference
        if name is None:
            return "なし", [Diagnostic("authoring.no-reference")]
        solver = load_solver(self._problem, trust=self._trust)
        if solver is None:
            raise PseudoError.of("authoring.untrusted", name=name)
        compared = 0
        for inputs in filter(solver.covers, self._given_inputs()):
            self._on_progress(f"参照解 {compared + 1}")
            outcome = self._program.run(inputs)
            if not outcome.error:
                compared += 1
                if difference := solver.compare(self._program, inputs, outcome):
                    return name, [_difference("authoring.disagrees", inputs, difference, name=name)]
        if not compared:
            raise PseudoError.of("authoring.never-compared", name=name)
        return f"{name} と {compared:,} 通りで一致", []

    def _choices(self) -> tuple[str, list[Diagnostic]]:
        question = self._spec.question
        verdicts = {label: self._judge.judge_choice(label) for label in question.choices}
        right = [label for label, verdict in verdicts.items() if verdict.verdict == "correct"]
        findings: list[Diagnostic] = []
        if len(right) > 1:
            findings.append(Diagnostic("authoring.several-right", labels="、".join(right)))
        elif not right:
            findings.append(Diagnostic("authoring.none-right"))
        elif question.answer not in (None, right[0]):
            findings.append(Diagnostic("authoring.other-right", stated=question.answer, label=right[0]))
        for label, verdict in verdicts.items():
            if missing := [blank for blank, mark in verdict.blanks.items() if mark == "unanswered"]:
                findings.append(Diagnostic("authoring.partial-choice", label=label, blanks="、".join(missing)))
            elif verdict.verdict == "invalid":
                findings += [Diagnostic("authoring.unreadable-choice", label=label), *verdict.mistakes[:1]]
            elif verdict.verdict == "undecided":
                findings.append(
                    Diagnostic("authoring.undecided-choice", label=label, reason=verdict.cautions[0].message)
                )
        return f"{len(verdicts)} 個のうち、正しいのは {'、'.join(right) or 'なし'}", findings

    def _answer(self) -> tuple[str, list[Diagnostic]]:
        question = self._spec.question
        assert isinstance(question, Written)
        values = ValueJudge(self._problem, question)
        actual = " / ".join(values.result.text.splitlines())
        mistake = Diagnostic("written.other-answer", stated=question.stated_answer, actual=actual)
        return actual, [mistake] if values.cautions else []

    def _mutants(self) -> tuple[str, list[Diagnostic]]:
        problem, judge = self._problem, self._judge
        obstacles = judge.doubts.obstacles(judge.labels)
        every = [mutant for mutant in mutants(problem) if item_of(mutant.label) not in obstacles]
        tried = [
            mutant
            for label in self._spec.key
            for mutant in [each for each in every if each.label == label][: self._most_mutants]
        ]
        marks = []
        for number, mutant in enumerate(tried, 1):
            self._on_progress(f"変異 {number}/{len(tried)}")
            attempt = judge.attempt(mutant.fills(problem))
            marks.append(attempt.mark)
            if (example := attempt.counterexample) and example.inferred and not attempt.mistakes:
                self._held.append((mutant, example.input))
            if marks[-1] == "correct" and not mutant.is_declared_equivalent(problem):
                self._survivors.append(mutant)
        findings = [
            Diagnostic(f"judge.{kind}", labels="、".join(label for label in obstacles if obstacles[label].kind == kind))
            for kind in dict.fromkeys(each.kind for each in obstacles.values())
        ]
        findings += self._sort_survivors([each for each, mark in zip(tried, marks, strict=True) if mark == "wrong"])
        for label, texts in self._spec.equivalent.items():
            findings += [
                Diagnostic("authoring.not-equivalent", label=label, text=text)
                for text in texts
                if judge.attempt(Mutant(label, text, "").fills(problem)).mark != "correct"
            ]
        declared = marks.count("correct") - len(self._survivors)
        summary = f"{len(marks) - marks.count('invalid')} 個のうち、{marks.count('wrong')} 個を不正解と判定"
        return summary * bool(tried) + (f"（{declared} 個は別解）" if declared else ""), findings

    def _sort_survivors(self, caught: Sequence[Mutant]) -> Iterator[Diagnostic]:
        """Where most slips go unnoticed, it is the inputs that are at fault: the slips cannot all be right."""
        for label in self._spec.key:
            own = [mutant for mutant in self._survivors if mutant.label == label]
            if len(own) > max(sum(mutant.label == label for mutant in caught), _FEW_SURVIVORS):
                examples = "".join(f"「{mutant.text}」" for mutant in own[:3])
                yield Diagnostic("authoring.weak-inputs", label=label, count=len(own), examples=examples)
            else:
                self._plausible += own
        if self._plausible:
            yield Diagnostic("authoring.survivors", count=len(self._plausible))

    def _lines(self) -> tuple[str, list[Diagnostic]]:
        unreached: dict[int, int] | None = None
        for inputs in [*self._given_inputs(), *self._made_up] or [Inputs()]:
            _, counts = count_lines(self._program, inputs, max_steps=MAX_GENERATED_STEPS)
            missed = {count.row: count.line for count in counts if not count.executed}
            unreached = {row: line for row, line in missed.items() if unreached is None or row in unreached}
            if not unreached:
                return "全ての行を実行", []
        self._unreached = list(dict.fromkeys((unreached or {}).values()))
        lines = "、".join(map(str, self._unreached))
        return f"{len(self._unreached)} 行が未実行", [Diagnostic("authoring.unreached", lines=lines)]

    def _given_inputs(self) -> list[Inputs]:
        stored = [*self._spec.cases, *self._spec.question.cases]
        return [*self._generated, *(case.inputs for case in stored if case.error != "step-limit")] or [
            Inputs()
        ] * self._program.has_entry

    @cached_property
    def _judge(self) -> Judge:
        return Judge(self._problem)

    def _equivalent_table(self) -> str:
        if not self._plausible:
            return ""
        table = {label: [f"  {toml_string(text)}," for text in texts] for label, texts in self._spec.equivalent.items()}
        for mutant in self._plausible:
            table.setdefault(mutant.label, []).append(f"  {toml_string(mutant.text)},  # 正しい理由:")
        rows = [row for label, items in table.items() for row in (f"{toml_key(label)} = [", *items, "]")]
        return "\n".join(["[equivalent]", *rows])


def _guarded(name: str, check: Callable[[], tuple[str, list[Diagnostic]]]) -> Check:
    try:
        return Check(name, *check())
    except PseudoError as error:
        return Check(name, "", error.diagnostics)


def _difference(code: str, inputs: Inputs, difference: Difference, **facts: object) -> Diagnostic:
    return Diagnostic(code, input=describe_inputs(inputs), **difference.to_json(), **facts)
