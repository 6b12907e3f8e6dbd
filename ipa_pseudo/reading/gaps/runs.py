"""What only a run shows to be missing: the call, an array's creation, the first index, or the meaning of `÷`."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from ...diagnostics import Diagnostic, PseudoError
from ...engine import Inputs, Outcome, Program
from ...judge import Judge
from ...judge.behaviour import Observer, symptom
from ...judge.inference import Search
from ...judge.inference.templates import templates_of
from ...problem import Case, Claims, Problem, Written, run_case
from ...problem.saving import revised, spec_data
from ...runtime import Op
from ...source import Text, find_blanks, fold
from ...syntax import nodes as n
from ...syntax import written as w
from .data import array_need
from .gap import Gap, Need, Offer
from .given import with_given
from .survey import Survey, subscripted

_STEPS = 200_000  # a run that is still going by then lacks nothing that it needed to start
_MOST_TRIED = 30


def run_needs(survey: Survey) -> list[Need]:
    """At most one, since each changes what the next run does."""
    if find_blanks(survey.program.listing) or survey.problem.spec.inputs:
        return []
    try:
        need = _first_need(survey)
    except PseudoError:
        return []  # no reply can mend it, and whoever runs the problem is told
    return [need] if need else []


def _first_need(survey: Survey) -> Need | None:
    program, stated = survey.program, _stated_runs(survey)
    runs = stated or _made_up_runs(survey)
    errors = failures(survey, runs)
    for error in errors:
        if array := _uncreated_array(survey, error):
            return array_need(survey, array, survey.line(error))
    if any(error.kind == "index" for error in errors) and stated and not survey.states_first_index:
        from_zero = Survey(_changed(survey.problem, index_base=0))
        if len(failures(from_zero, runs)) < len(errors):
            return first_index_need(survey)
    if not stated and program.functions and not (runs and _can_be_made_up(survey, errors)):
        return _call_need(survey)
    return _division_need(survey, runs)


def _stated_runs(survey: Survey) -> list[Inputs]:
    cases, has_entry = [case for case in survey.cases if case.error is None], survey.program.has_entry
    runs = [case.inputs for case in cases if case.inputs.code or (has_entry and case.value is None)]
    return runs or [Inputs()] * (has_entry and not cases)


def _made_up_runs(survey: Survey) -> list[Inputs]:
    """Only answers are compared on made-up calls. A result or a plain run needs the call that the question means."""
    if not survey.problem.question.takes_written_answers:
        return []
    templates = templates_of(survey.problem, survey.program)
    return [template.base for template in templates if not template.is_sequence]


def _can_be_made_up(survey: Survey, errors: Sequence[Diagnostic]) -> bool:
    """Whether the judge will find a sound call of every function that no other calls."""
    program = survey.program
    called = {callee for routine in program.resolution.routines for callee in routine.callees - {routine}}
    own = {name for name, _ in program.functions}
    outermost = [each for each in program.resolution.routines if each.name in own and each not in called]
    if len(_made_up_runs(survey)) < len(outermost):
        return False
    are_typed = all(parameter.type for each in outermost for parameter in each.node.parameters)
    if are_typed and not errors:
        return True
    if survey.is_keyed and not are_typed:
        return _reaches_every_blank(survey.problem)
    served: set[int] = set()
    for find in _search(survey).as_found():
        served |= set() if find.space.template.is_sequence else {id(find.space)}
        if len(served) >= len(outermost):
            return True
    return False


def _reaches_every_blank(problem: Problem) -> bool:
    try:
        return not Judge(problem).doubts.obstacles(problem.items)
    except PseudoError:
        return False


def _search(survey: Survey) -> Search:
    return Search(survey.problem, survey.program, Observer((), survey.program))


def failures(survey: Survey, runs: Sequence[Inputs]) -> list[Diagnostic]:
    """The errors of the runs that fail whichever choice is right."""
    errors = []
    for inputs in runs:
        outcomes = (each.run(inputs, max_steps=_STEPS) for each in survey.programs() if _is_sound(each, survey))
        first = next(outcomes)
        if first.error and _has_failed(first) and all(map(_has_failed, outcomes)):
            errors.append(first.error)
    return errors


def _is_sound(program: Program, survey: Survey) -> bool:
    return program is survey.program or not (program.mistakes or program.resolution.errors)


def _has_failed(outcome: Outcome) -> bool:
    return outcome.error is not None and outcome.error.kind not in ("step-limit", "error-exit", "input")


def _uncreated_array(survey: Survey, error: Diagnostic) -> str | None:
    """The global whose element could not be read, if all that the code does is store into its elements."""
    if error.kind not in ("index", "undefined") or error.place is None:
        return None
    created = {
        node.target.name
        for node in survey.nodes
        if isinstance(node, n.Assignment | n.Declaration) and isinstance(node.target, n.Name)
    }
    created |= {name for case in survey.cases for name in case.inputs.settings}
    for node in survey.nodes:
        name, depth = subscripted(node)
        if name and depth and name not in created and _overlaps(node, error) and _updates_itself(survey, name):
            return name if survey.program.resolution.variables[_root(node)].scope == "global" else None
    return None


def _root(node: n.Node) -> n.Name:
    return next(each for each in n.walk(node) if isinstance(each, n.Name))


def _overlaps(node: n.Node, error: Diagnostic) -> bool:
    here, there = node.span.place, error.place
    return there is not None and here.document is there.document and here.start < there.end and there.start < here.end


def _updates_itself(survey: Survey, name: str) -> bool:
    """False if a function that never reads the array fills it: then a call of that function is what is missing."""
    uses = [
        [node for node in n.walk(function) if isinstance(node, n.Name) and node.name == name]
        for function in survey.program.module.functions
    ]
    stored = {_root(node.target) for node in survey.nodes if isinstance(node, n.Assignment)}
    return bool(_stated_runs(survey)) or not any(each and stored.issuperset(each) for each in uses)


def _changed(problem: Problem, **fields: Any) -> Problem:
    return problem._replace(spec=problem.spec._replace(**fields))


def _picked(gap: Gap, reply: str) -> str:
    replies = [offer.reply for offer in gap.offers]
    if (word := fold(reply).strip()) not in replies:
        raise PseudoError.of("gaps.not-offered", replies="」か「".join(replies))
    return word


def first_index_need(survey: Survey) -> Need:
    offers = (Offer("1 から始まる", "1"), Offer("0 から始まる", "0"))
    question, example = (
        "配列の要素番号（添字）は、いくつから始まりますか。",
        "0 から始まる配列が一つでもあれば 0 です。",
    )
    gap = Gap("first-index", "first-index", question, example, None, offers, "1")
    return Need(gap, lambda reply: revised(survey.problem, index_base=int(_picked(gap, reply))))


def _division_need(survey: Survey, runs: Sequence[Inputs]) -> Need | None:
    """A listing that speaks of reals or of `の商` tells the two divisions apart by itself."""
    problem, real = survey.problem, survey.program
    signs = [node for node in survey.nodes if isinstance(node, w.Operator) and node.word.meaning is Op.DIVIDE]
    if problem.spec.states_division or not signs or re.search("実数型|の商", real.listing.string):
        return None
    whole = Survey(_changed(problem, division="integer")).program
    examples = [case for case in survey.cases if case.expects_anything]
    if _meets_any(real, examples) and not _meets_any(whole, examples):
        return None
    observer = Observer((), real)
    for inputs in _with_neighbours(survey, runs):
        one, other = (observer.observe(program, inputs, _STEPS) for program in (real, whole))
        if not other.outcome.error and (symptom(one, other) or (not one.shows_something and one.differing(other))):
            place = signs[0].span.place
            return _asking_division(problem, (place.host or place).line)
    return None


def _asking_division(problem: Problem, line: int) -> Need:
    offers = (Offer("3（小数点以下を切り捨てる）", "3"), Offer("3.5", "3.5"))
    question = "割り算の端数の扱いで、結果が変わります。この問題では 7 ÷ 2 はいくつですか。"
    gap = Gap("division", "division", question, "", line, offers)
    return Need(gap, lambda reply: revised(problem, division="integer" if _picked(gap, reply) == "3" else "real"))


def _meets_any(program: Program, cases: Sequence[Case]) -> bool:
    return any(not run_case(program, case, max_steps=_STEPS) for case in cases)


def _with_neighbours(survey: Survey, runs: Sequence[Inputs]) -> Iterator[Inputs]:
    """Answers are compared on more inputs than those that are stated."""
    yield from runs
    if survey.problem.question.takes_written_answers:
        search = _search(Survey(_changed(survey.problem, division="integer")))
        yield from (find.inputs for find in islice(search.finds if search.has_freedom else (), _MOST_TRIED))


def _call_need(survey: Survey) -> Need:
    headers = [f"{name}({', '.join(parameters)})" for name, parameters in survey.program.functions]
    question = f"どのように呼び出しますか。関数は {'、'.join(headers)} です。"
    example = (
        "引数に値を入れた呼出しを、実行する順に1行に一つずつ書きます。結果が変数に残るなら、その名前も1行に書きます。"
    )
    offers = tuple(Offer(header, header) for header in headers if header.endswith("()"))
    gap = Gap("call", "call", question, example, None, offers, is_multiline=True, draft=headers[0])
    return Need(gap, partial(_called, survey))


def with_calls(problem: Problem, lines: list[str]) -> dict[str, object]:
    """The keys of the problem file that hold these calls."""
    data: dict[str, Any] = dict(spec_data(problem.spec))
    if isinstance(problem.question, Claims | Written):
        return {"question": {**data.get("question", {}), "eval": lines}}
    cases = data.get("cases", [])
    return {"cases": [case if case.get("eval") else {**case, "eval": lines} for case in cases or [{}]]}


def _locals_among(survey: Survey, lines: list[str]) -> list[str]:
    """Variables that a function leaves its result in. Each can be made global without changing what a call does."""
    routines = survey.program.resolution.routines
    owners = {name: [each for each in routines if name in each.variables] for name in map(fold, lines)}
    return [
        name
        for name, found in owners.items()
        if len(found) == 1 and not found[0].is_recursive and name not in survey.program.resolution.globals
        if not found[0].variables[name].is_declared
    ]


def _called(survey: Survey, reply: str) -> Problem:
    lines = [line.strip() for line in reply.splitlines() if line.strip()]
    if results := _locals_among(survey, lines):
        survey = Survey(with_given(survey.problem, f"大域: {', '.join(results)}"))
    settings = next((case.inputs.settings for case in survey.cases), {})
    errors = failures(survey, [Inputs(settings, [Text.typed("入力", line) for line in lines])])
    problem = revised(survey.problem, **with_calls(survey.problem, lines))
    if errors and not run_needs(Survey(problem)):  # unless it fails for want of something else
        raise PseudoError(*errors)
    return problem
