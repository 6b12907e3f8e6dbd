"""`verify` for a teacher who sees only the form: each finding in their words, with what can be done about it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ...diagnostics import Diagnostic, PseudoError
from ...judge import Judge
from ...judge.mutants import Mutant
from ...judge.trials import MAX_GENERATED_STEPS
from ...problem import VALUE, Problem, describe_inputs, generated_inputs
from ...problem.saving import revised
from ...runtime import NOTHING, brief
from ..drafting import drafted_inputs
from ..suggest import Suggestion, suggest
from ..verify import Report, verify
from .form import BLANKS, Form, Offered, inputs_of
from .reopening import claimed, with_inputs

_CHOICES = 4
_RUNS_SHOWN = 4
_EXAMPLES_OFFERED = 3
_OF_FILES = re.compile(
    r"\[\[?(?:inputs|cases|question|equivalent|choices|phrases)|ipa-run |--[a-z]|問題ファイル|\.toml| = "
)
_OF_NO_USE = ("authoring.no-reference", "authoring.survivors", "authoring.worked-out-inputs")
# By the code of a finding: its wording for the form, and the field in which to mend it.
_REWORDED = {
    "authoring.case": ("teach.example-differs", "examples"),
    "authoring.no-generated-inputs": ("teach.few-inputs", "examples"),
    "authoring.key-fails": ("teach.key-fails", "ranges"),
    "authoring.several-right": ("teach.several-right", "choices"),
    "authoring.none-right": ("teach.none-right", "choices"),
    "authoring.undecided-choice": ("teach.undecided-choice", "choices"),
    "authoring.weak-inputs": ("teach.weak-inputs", "examples"),
    "authoring.not-equivalent": ("teach.not-alternative", "alternatives"),
    "authoring.unreached": ("teach.unreached", "examples"),
    "judge.no-inputs": ("teach.no-examples", "examples"),
    "inputs.unused": ("teach.unused-range", "ranges"),
    "inputs.none": ("teach.no-inputs", "ranges"),
    "problem.wrong-value": ("teach.wrong-value", "ranges"),
    "written.no-result": ("teach.no-result", "call"),
    "written.failed-run": ("teach.failed-run", "call"),
}


class Remedy(NamedTuple):
    label: str
    form: Form


class Finding(NamedTuple):
    diagnostic: Diagnostic
    field: str = ""
    remedies: Sequence[Remedy] = ()

    @property
    def is_fault(self) -> bool:
        return self.diagnostic.kind != "warning"

    @property
    def advice(self) -> str:
        """The hint, less any sentence that would send the teacher to a file or a command."""
        return "".join(each for each in re.split("(?<=。)", self.diagnostic.hint) if not _OF_FILES.search(each))


class Review(NamedTuple):
    findings: Sequence[Finding]
    facts: Sequence[tuple[str, str]]
    """What was tried and what came of it, so that the teacher can see that the program does what they meant."""

    @property
    def is_sound(self) -> bool:
        return not any(finding.is_fault for finding in self.findings)


def reworded(diagnostic: Diagnostic, field: str = "") -> Finding:
    if diagnostic.code == "name.unknown-type":
        return Finding(diagnostic, "given")
    if diagnostic.code not in _REWORDED:
        return Finding(diagnostic, field)
    code, usual = _REWORDED[diagnostic.code]
    return Finding(Diagnostic(code, **diagnostic.facts), field or usual)


def review(problem: Problem, form: Form | None) -> Review:
    """Without a form there are no remedies."""
    report = verify(problem)
    diagnostics = [each for check in report.checks for each in check.findings]
    distinct = {each.message: each for each in diagnostics if each.code not in _OF_NO_USE}
    findings = [reworded(each) for each in distinct.values()]
    if form and form.ask != BLANKS:
        findings = [each._replace(field="call") if each.field == "examples" else each for each in findings]
    wider = _wider_forms(problem, form) if form and report.survivors else []
    for at, finding in enumerate(findings):
        if finding.diagnostic.code == "teach.weak-inputs":
            own = [each for each in report.survivors if each.label == finding.diagnostic.facts["label"]]
            findings[at] = finding._replace(remedies=_widening(own, wider))
    for mutant in report.plausible:
        survivor = Diagnostic("teach.survivor", label=mutant.label, text=mutant.text)
        remedies = [_accepting(form, mutant), *_widening([mutant], wider)] if form else []
        findings.append(Finding(survivor, "examples", remedies))
    if form and report.held and not form.choices:
        findings.append(_asking_for_examples(form, report.held))
    findings.sort(key=lambda finding: not finding.is_fault)
    return Review(findings, list(_facts(problem, report)) if report.checks[0].passed else [])


def drafted(problem: Problem, form: Form) -> Form | None:
    """With ranges for the teacher to correct, which keep what the examples show."""
    with suppress(PseudoError):
        bare = revised(problem, inputs=None, choices=None, answer=None, key=_key(problem))
        if table := drafted_inputs(bare):
            return with_inputs(form, table)
    return None


def with_suggestions(problem: Problem, form: Form) -> Form:
    """A set of four if there are no choices, or else one more."""
    found = suggest(problem, 1 if form.choices else _CHOICES - 1)
    offered = [Offered(each.answers) if isinstance(each, Suggestion) else claimed(each.table) for each in found]
    return form._replace(choices=[*form.choices, *offered])


def _key(problem: Problem) -> Mapping[str, str]:
    return {label: answer.text.string for label, answer in problem.spec.key.items()}


def _asking_for_examples(form: Form, held: Sequence[tuple[Mutant, str]]) -> Finding:
    inputs = list(dict.fromkeys(each for _, each in held))[:_EXAMPLES_OFFERED]
    slips = "".join(f"「{mutant.text}」" for mutant, _ in held[:_EXAMPLES_OFFERED])
    added = form._replace(examples="\n".join([*form.examples.splitlines(), *inputs]))
    remark = Diagnostic("teach.held-slips", slips=slips, inputs="、".join(inputs))
    return Finding(remark, "examples", [Remedy("この入力を例に加える", added)])


def _accepting(form: Form, mutant: Mutant) -> Remedy:
    texts = [*form.alternatives.get(mutant.label, ()), mutant.text]
    return Remedy("別解として認める", form._replace(alternatives={**form.alternatives, mutant.label: texts}))


def _wider_forms(problem: Problem, form: Form) -> list[tuple[Form, Judge]]:
    """Those on whose inputs the key still runs, the least daring first."""
    start = form if form.ranges else drafted(problem, form)
    found = []
    for downwards in (False, True) if start else ():
        assert start
        wider = start._replace(ranges=[each.widened(downwards=downwards) for each in start.ranges])
        with suppress(PseudoError):
            widened = revised(problem, inputs=inputs_of(wider))
            key = widened.program(widened.spec.key)
            if not any(key.run(each, max_steps=MAX_GENERATED_STEPS).error for each in generated_inputs(widened, key)):
                found.append((wider, Judge(widened)))
    return found


def _widening(survivors: Sequence[Mutant], wider: Sequence[tuple[Form, Judge]]) -> list[Remedy]:
    for form, judge in wider:
        if any(judge.attempt(mutant.fills(judge.problem)).mark == "wrong" for mutant in survivors):
            ranges = "。".join(each.description for each in form.ranges)
            return [Remedy(f"入力を広げて誤答にする（{ranges}）", form)]
    return []


def _facts(problem: Problem, report: Report) -> Iterator[tuple[str, str]]:
    summaries = {check.name: check.summary for check in report.checks if check.summary not in ("", "なし")}
    names = {"answer": VALUE, "choices": "選択肢", "inputs": "試した入力", "mutants": "よくある誤り"}
    yield from ((name, summaries[check]) for check, name in names.items() if check in summaries)
    remarks = (each for check in report.checks for each in check.findings)
    yield from (("入力の前提", str(each.facts["assumptions"])) for each in remarks if "assumptions" in each.facts)
    program = problem.program(problem.spec.key)
    for case in islice(problem.spec.cases, _RUNS_SHOWN):
        outcome = program.run(case.inputs, max_steps=MAX_GENERATED_STEPS)
        results = [brief(value, 60) for value in outcome.values if value is not NOTHING]
        if not outcome.error and (shown := [*results, *outcome.output.split("\n")[:3]]):
            yield "例の結果", f"{describe_inputs(case.inputs)} → {' '.join(shown).strip()[:120] or '（なし）'}"
