"""What a teacher says of a problem, and the problem that it makes."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import MappingProxyType
from typing import NamedTuple

from ...diagnostics import PseudoError
from ...engine import Inputs, evaluate
from ...judge import Judge
from ...problem import VALUE, Problem
from ...problem.asking import COUNTS
from ...problem.moments import LAST
from ...problem.paper import paper_of
from ...problem.saving import make_problem, revised
from ...problem.table import is_storable
from ...problem.writing import KANA_LABELS, Data
from ...source import Scan, Text, clean, fold
from ..new import MARK, cut_answers
from .ranges import Range, domains_of

ReadCall = Callable[[Problem, str], Inputs]
"""Reads an input as it is typed into the page, such as `f(3)` or `N=5`."""

BLANKS = "blanks"
GIVES = "→"
MARKER = "α"

_GIVES = re.compile(f"{GIVES}|⇒|[-−=]>")
_OUTER_COMMA = re.compile(r"[,，、](?![^\[]*\])")


class Offered(NamedTuple):
    """A choice. Its label is its place."""

    texts: Mapping[str, str]
    """By blank, or under `VALUE` for a question about a run."""
    slip: str = ""


class Form(NamedTuple):
    title: str = ""
    statement: str = ""
    adds_task: bool = False
    """The sentence that says what to answer follows the statement, and so keeps up with the call and the choices."""
    explanation: str = ""
    program: str = ""
    """Whole, with each blank's answer marked `《so》`."""
    ask: str = BLANKS
    """Or what is asked of a run: `value`, `output`, `executed`, `times_true` or `state`."""
    index_base: str = ""
    division: str = ""
    given: str = ""
    call: str = ""
    """The run that is asked about."""
    line: str = MARKER
    time: str = "1"
    """Which run of the line a `state` is about; -1 for the last."""
    show: str = ""
    examples: str = ""
    """An input on each line, and after `→` the value that it should give, if the teacher knows it."""
    ranges: Sequence[Range] = ()
    """With none, the judge works out inputs."""
    where: str = ""
    code: str = ""
    """What is run on each input of the ranges."""
    choices: Sequence[Offered] = ()
    alternatives: Mapping[str, Sequence[str]] = MappingProxyType({})
    rest: str = ""
    """The keys of an opened problem file that have no field here, so that they are not lost."""


class FormError(PseudoError):
    """Its mistakes are in one field of the form."""

    field = "program"


def problem_of(name: str, form: Form, read_call: ReadCall) -> Problem:
    """Raises `FormError`."""
    problem = _unworded(name, form, read_call)
    is_followed = form.adds_task and form.statement.strip()
    statement = f"{form.statement.rstrip()}\n\n{paper_of(problem).statement}" if is_followed else form.statement
    return revised(problem, statement=statement if statement.strip() else None)


def _unworded(name: str, form: Form, read_call: ReadCall) -> Problem:
    with _in("program"):
        problem = _program(name, form)
    if form.ask != BLANKS:
        with _in("call"):
            run = _run(problem, form.call, read_call)
            if not run["eval"] and (form.ask == "value" or not problem.program({}).has_entry):
                raise PseudoError.of("teach.no-call")
            problem = revised(problem, question=_question(form, run))
        with _in("choices"):
            return _with_claims(problem, form)
    with _in("examples"):
        cases = [_case(problem, line, read_call) for line in _lines(form.examples)]
        problem = revised(problem, cases=[*tomllib.loads(form.rest).get("cases", ()), *cases] or None)
    with _in("ranges"):
        problem = revised(problem, inputs=inputs_of(form))
    with _in("choices"):
        return _with_options(problem, form)


def inputs_of(form: Form) -> Data | None:
    if domains := domains_of(form.ranges):
        kept = tomllib.loads(form.rest).get("inputs", {})
        return {**domains, "where": form.where.strip() or None, "eval": _lines(form.code) or None, **kept}
    return None


def marks_in(program: str) -> list[re.Match[str]]:
    return list(MARK.finditer(Scan(program).code))


def unmarked(program: str, *, keeps_columns: bool = False) -> str:
    """The program with its answers in place."""
    for mark in reversed(marks_in(program)):
        start, end = mark.span("answer") if mark["answer"] else (mark.start(), mark.start())
        answer = program[start:end].strip()
        if keeps_columns:
            answer = " " * (start - mark.start()) + program[start:end] + " " * (mark.end() - end)
        program = program[: mark.start()] + answer + program[mark.end() :]
    return program


def conventions(form: Form) -> Data:
    """The keys that the program needs in order to be read."""
    kept = {key: value for key, value in tomllib.loads(form.rest).items() if key not in ("cases", "inputs")}
    return kept | {
        "index_base": 0 if form.index_base == "0" else kept.get("index_base"),
        "division": form.division or kept.get("division"),
        "given": form.given if form.given.strip() else None,
    }


def _program(name: str, form: Form) -> Problem:
    program = clean(form.program)
    if not program.strip():
        raise PseudoError.of("teach.no-program")
    if form.ask != BLANKS:
        listing, key = unmarked(program), dict[str, str]()
    elif marks_in(program):
        listing, key = cut_answers(name, program, "ap" if "endfunction" in program else "fe")
    else:
        raise PseudoError.of("teach.no-blank")
    # Without a title, the paper would show the name of a file that the teacher has never seen.
    title = form.title.strip() or ("空欄の補充" if form.ask == BLANKS else "プログラムの実行")
    prose = {"title": title, "explanation": form.explanation}
    problem = make_problem(name, listing, **prose, **conventions(form), key=key or None)
    problem.program(problem.spec.key)
    return problem


def _question(form: Form, run: Data) -> Data:
    if form.ask in ("value", "output"):
        return {**run, "ask": form.ask}
    if not form.line.endswith("行目") and form.line not in form.program:
        raise PseudoError.of("teach.no-line")
    if form.ask in COUNTS:
        return {**run, "ask": form.ask, "at": {"line": form.line}}
    show, time = [each.strip() for each in _OUTER_COMMA.split(form.show) if each.strip()], fold(form.time).strip()
    if not show or not re.fullmatch(f"[1-9][0-9]{{0,5}}|{LAST}", time):
        raise PseudoError.of("teach.no-moment")
    return {**run, "ask": form.ask, "at": {"line": form.line, "time": int(time), "show": show}}


def _run(problem: Problem, typed: str, read_call: ReadCall) -> Data:
    """A problem file has no place for arguments, so they are kept as settings."""
    inputs, program = read_call(problem, typed), problem.program(problem.spec.key)
    if mistakes := [each for code in inputs.code for each in program.read(code).mistakes]:
        raise PseudoError(*mistakes)
    named = {**inputs.settings, **inputs.arguments}
    values = {name: evaluate(value) if isinstance(value, Text) else value for name, value in named.items()}
    for name, value in values.items():
        if not is_storable(value):
            raise PseudoError.of("teach.not-plain", name=name)
    return {"set": values or None, "eval": [text.string for text in inputs.code] or None, "stdin": inputs.stdin or None}


def _case(problem: Problem, line: str, read_call: ReadCall) -> Data:
    gives = _GIVES.search(Scan(line).code)
    if not gives:
        return _run(problem, line, read_call)
    run, expected = _run(problem, line[: gives.start()], read_call), line[gives.end() :].strip()
    if not run["eval"]:
        return {**run, "output": expected}
    evaluate(Text.typed(GIVES, expected))  # a mistake in it belongs to this field
    return {**run, "value": expected}


def _with_options(problem: Problem, form: Form) -> Problem:
    """What was said of a blank that has since been undone is passed over."""
    key = problem.spec.key
    options = {
        label: {blank: each.texts[blank] for blank in key if each.texts.get(blank, "").strip()}
        | {"slip": each.slip or None}
        for label, each in _labelled(form)
    }
    for label, option in options.items():
        if missing := [blank for blank in key if blank not in option]:
            raise PseudoError.of("teach.empty-choice", label=label, blanks="、".join(missing))
    equivalent = {label: list(texts) for label, texts in form.alternatives.items() if label in key and texts}
    return revised(problem, choices=options or None, equivalent=equivalent or None)


def _with_claims(problem: Problem, form: Form) -> Problem:
    """The run decides which is right."""
    if not form.choices:
        return problem
    claims = {label: {**_claim(form, label, each), "slip": each.slip or None} for label, each in _labelled(form)}
    problem = revised(problem, choices=claims)
    judge = Judge(problem)
    right = [label for label in claims if judge.judge_choice(label).verdict == "correct"]
    return revised(problem, answer=right[0]) if len(right) == 1 else problem


def _claim(form: Form, label: str, choice: Offered) -> Data:
    text = choice.texts.get(VALUE, "").strip()
    if not text:
        raise PseudoError.of("teach.empty-choice", label=label, blanks=VALUE)
    if form.ask not in COUNTS:
        return {form.ask: text}
    count = re.fullmatch(r"([0-9]{1,18}) *回?", fold(text))
    if not count:
        raise PseudoError.of("teach.not-a-count", label=label)
    return {form.ask: {form.line: int(count[1])}}


def _labelled(form: Form) -> Iterator[tuple[str, Offered]]:
    if len(form.choices) > len(KANA_LABELS):
        raise PseudoError.of("teach.many-choices", most=len(KANA_LABELS))
    return zip(KANA_LABELS, form.choices, strict=False)


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


@contextmanager
def _in(field: str) -> Iterator[None]:
    try:
        yield
    except PseudoError as error:
        located = FormError(*error.diagnostics)
        located.field = field
        raise located from None
