"""From a problem back to the form that would make it."""

from collections.abc import Sequence
from contextlib import suppress
from string import ascii_lowercase
from typing import Any

from ...diagnostics import PseudoError
from ...problem import VALUE, Case, Claims, Problem, Written, describe_inputs, texts_of
from ...problem.asking import ASKS, COUNTS
from ...problem.saving import spec_data
from ...problem.writing import Data, toml_file
from ...source import find_blanks
from .form import GIVES, Form, Offered, ReadCall, problem_of
from .ranges import domains_of, ranges_of

_IN_FIELDS = ("title", "statement", "explanation", "given", "key", "answer", "question", "choices", "equivalent")


def form_of(problem: Problem, read_call: ReadCall) -> Form | None:
    """None unless the form makes the same problem again: line edits, for one, have no place in it."""
    with suppress(PseudoError):
        form = _form(problem)
        if _gist(problem_of(problem.name, form, read_call)) == _gist(problem):
            return form
    return None


def with_inputs(form: Form, table: Data) -> Form:
    code = table.get("eval") or []
    lines = code if isinstance(code, str) else "\n".join(code)
    return form._replace(ranges=ranges_of(table), where=table.get("where") or "", code=lines)


def claimed(table: Data) -> Offered:
    """From the table of a choice that claims one result."""
    results = (table[ask] for ask in ASKS if ask in table)
    result: Any = next(results, "")
    text = "、".join(map(str, result.values())) if isinstance(result, dict) else result
    return Offered({VALUE: text.strip("\n")}, table.get("slip", ""))


def _form(problem: Problem) -> Form:
    spec, data = problem.spec, spec_data(problem.spec)
    rest = {key: value for key, value in data.items() if key not in _IN_FIELDS}
    form = Form(
        title=problem.title,
        statement=spec.statement,
        explanation=spec.explanation,
        program=_marked(problem),
        index_base=str(rest.pop("index_base")) if spec.index_base == 0 else "",
        division=rest.pop("division") if spec.division == "integer" else "",
        given=data.get("given", ""),
        alternatives=spec.equivalent,
    )
    if isinstance(problem.question, Claims | Written):
        return _about_run(form, problem.question, data)._replace(rest=toml_file(rest))
    inputs, cases = rest.pop("inputs", {}), rest.pop("cases", [])
    form = with_inputs(form, inputs)
    shown = {"where", "eval", *(each.name for each in form.ranges)}
    rest["inputs"] = {key: value for key, value in inputs.items() if key not in shown} or None
    lines = list(map(_example, spec.cases))
    rest["cases"] = [table for table, line in zip(cases, lines, strict=True) if not line] or None
    choices = [Offered(texts_of(each.fills), each.slip) for each in problem.question.choices.values()]
    return form._replace(examples="\n".join(filter(None, lines)), choices=choices, rest=toml_file(rest))


def _about_run(form: Form, question: Claims | Written, data: Data) -> Form:
    tables: Sequence[Data] = list(data.get("choices", {}).values())
    run = question.stated if isinstance(question, Claims) else question.asking.run
    asks = (ask for table in tables for ask in ASKS if ask in table)
    ask = data.get("question", {}).get("ask") or next(asks, "value" if run.inputs.code else "output")
    form = form._replace(ask=ask, call=_typed(run), choices=list(map(claimed, tables)))
    if run.at:
        show = ", ".join(each.string for each in run.at.show)
        return form._replace(line=run.at.line or form.line, time=str(run.at.time or 1), show=show)
    return form._replace(line=next(iter(tables[0][ask]), form.line)) if tables and ask in COUNTS else form


def _marked(problem: Problem) -> str:
    """A mark names its blank only where the order does not."""
    text, key = problem.listing.document.text, texts_of(problem.spec.key)
    blanks = find_blanks(problem.listing)
    is_in_order = "endfunction" not in text and [each.label for each in blanks] == list(ascii_lowercase[: len(blanks)])
    for label, span, _ in reversed(blanks):
        if label in key:
            name = "" if is_in_order else f"{label}: "
            text = f"{text[: span.home.start]}《{name}{key[label]}》{text[span.home.end :]}"
    return text


def _example(case: Case) -> str:
    """Empty for a case that says more than a line can."""
    is_plain = not case._replace(value=None).expects_anything and not case.at and _typed(case)
    line = _typed(case) + (f" {GIVES} {case.value.string}" if case.value else "")
    return line if is_plain and "\n" not in line and len(case.inputs.code) < 2 else ""


def _typed(case: Case) -> str:
    inputs = case.inputs
    return describe_inputs(inputs) if inputs.code or inputs.settings or inputs.stdin else ""


def _gist(problem: Problem) -> Data:
    data = dict(spec_data(problem.spec))
    table = data.pop("inputs", {})
    form = with_inputs(Form(), table)
    nested = [each for each in table.values() if isinstance(each, dict)]
    question = {key: value for key, value in data.pop("question", {}).items() if key != "ask" and value != ""}
    return {
        **data,
        "key": {label: text.split() for label, text in texts_of(problem.spec.key).items()},
        "title": problem.title,
        "answer": None,
        "question": question,
        "choices": {label: (each.text, each.slip) for label, each in problem.question.choices.items()},
        "inputs": (domains_of(form.ranges), form.where, form.code, table.get("stdin")),
        "shapes": [{key: isinstance(value, dict) for key, value in each.items() if value} for each in nested],
        "cases": sorted(map(repr, data.get("cases", ()))),
    }
