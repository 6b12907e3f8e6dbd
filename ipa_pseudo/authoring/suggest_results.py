"""Choices for a question about a run: the results that slips in tracing it lead to."""

import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..diagnostics import PseudoError
from ..judge.written import ValueJudge
from ..problem import Case, Claims, Problem, Written
from ..problem.asking import ASKS, Ask
from ..problem.saving import revised, spec_data
from ..problem.writing import Data, toml_file
from ..varying import choices_for

_SEEDS = 8  # each gives three wrong results, and not always the same three


class ResultSuggestion(NamedTuple):
    label: str
    table: Data
    """As the problem file has it."""

    @property
    def is_right(self) -> bool:
        return "slip" not in self.table

    def to_json(self) -> dict[str, object]:
        return {"label": self.label, "answers": {}, "mistakes": [], "counterexample": None, "claim": self.table}

    def to_toml(self) -> str:
        heading, rows = toml_file({"choices": {self.label: self.table}}).strip().split("\n", 1)
        return "\n".join([heading, *["# 正解"] * self.is_right, rows])


def suggest_results(problem: Problem, count: int, labels: Sequence[str]) -> list[ResultSuggestion]:
    """Up to `count` wrong ones that the problem lacks, and the right one if it has no choices."""
    question = problem.question
    unit = question.asking.unit if isinstance(question, Written) else ""
    taken = {_words(choice.text) for choice in _bare(problem).choices.values()}
    right: list[Data] = []
    wrong: list[Data] = []
    for table, text in _offered(problem):
        if _words(text) not in taken:
            taken.add(_words(text))
            shown = {"text": f"{text.removesuffix(' 回')} {unit}"} if unit else {}
            (wrong if "slip" in table else right).append({**shown, **table})
        if len(wrong) >= count and (right or question.choices):
            break
    if not wrong:
        raise PseudoError.of("authoring.no-suggestion", name=problem.name)
    tables = sorted(wrong[:count] + right * (not question.choices), key=lambda each: zlib.crc32(repr(each).encode()))
    return list(map(ResultSuggestion, labels, tables))


def _words(text: str) -> str:
    return " ".join(text.replace(",", " ").replace(" / ", " ").split())


def _bare(problem: Problem) -> Claims | Written:
    """Its question, with each choice worded as what it claims."""
    question = problem.question
    if isinstance(question, Claims):
        return Claims(question.stated, {label: each._replace(wording="") for label, each in question.choices.items()})
    assert isinstance(question, Written)
    return question


def _offered(problem: Problem) -> Iterator[tuple[Data, str]]:
    """Each choice's table, and what it claims in words."""
    case, ask = _asked(problem)
    stated = {
        key: value for key, value in spec_data(problem.spec).get("question", {}).items() if key not in ("ask", "unit")
    }
    for seed in range(_SEEDS):
        tables = choices_for(problem, case, ask, seed).choices
        claims = revised(problem, question=stated, choices=tables, answer=None).question.choices
        yield from ((tables[label], claim.text) for label, claim in claims.items())


def _asked(problem: Problem) -> tuple[Case, Ask]:
    question = _bare(problem)
    if isinstance(question, Written):
        return question.asking.run, ValueJudge(problem, question).result.ask
    results = (case for case in question.cases if case.error is None)
    case = next(results, Case())
    asks = [ask for ask in ASKS if getattr(case, ask) not in (None, {})]
    is_one_result = len(asks) == 1 and len(case.executed) + len(case.times_true) < 2
    if not is_one_result or any(claim.is_input for claim in question.choices.values()):
        raise PseudoError.of("authoring.nothing-to-vary", name=problem.name)
    return case, asks[0]
