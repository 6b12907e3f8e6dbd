"""What the key shows of a problem: the answers, the code with the answers in it, and one run."""

from collections.abc import Sequence
from typing import NamedTuple

from ...diagnostics import Diagnostic, PseudoError
from ...judge import Caution, Judge
from ...judge.written import ValueJudge
from ...problem import VALUE, Problem, Written, shown_lines, texts_of
from ...problem.paper import Paper, Part, PrintedLine, has_blanks, paper_of, split_indent
from ...source import Text, substitute
from .example import Example, example_of


class Solution(NamedTuple):
    question: Paper
    choice: str | None
    answers: dict[str, str]
    """By blank or line edit. A choice without blanks has its text under ""."""
    explanation: str
    given: list[PrintedLine]
    listing: list[PrintedLine]
    """Here a blank's text is its answer."""
    example: Example | None
    warnings: list[Diagnostic]
    cautions: Sequence[Caution] = ()
    """How far the judge can be trusted with other answers than the key's."""
    is_exhaustive: bool = False


def solution_of(problem: Problem) -> Solution:
    """A key that is missing, does not run or fails the traced case gives a warning in place of the trace."""
    spec, question, paper = problem.spec, problem.question, paper_of(problem)
    answers = texts_of(spec.key) | ({"": question.answer_text} if question.answer_text else {})
    if isinstance(question, Written):
        try:
            answers |= {VALUE: ValueJudge(problem, question).result.text}
        except PseudoError as error:
            warning = Diagnostic("export.not-judged", name=problem.name, reason=error.diagnostics[0].cause)
            return Solution(paper, None, answers, spec.explanation, [], [], None, [warning])
    solution = Solution(paper, question.answer, answers, spec.explanation, [], [], None, [])
    if (question.choices and not question.answer) or not set(paper.labels) <= answers.keys():
        return solution._replace(warnings=[Diagnostic("export.no-key", name=problem.name)])
    try:
        listing, given = substitute(problem.listing, spec.given, spec.key, ())
        filled_given = [line for text in given for line in _filled_lines(text, is_numbered=False)]
        solution = solution._replace(
            given=filled_given if has_blanks(filled_given) else [], listing=_filled_lines(listing, is_numbered=True)
        )
        solution = solution._replace(example=example_of(problem))
    except PseudoError as error:
        warning = Diagnostic("export.no-trace", name=problem.name, reason=error.diagnostics[0].cause)
        return solution._replace(warnings=[warning])
    return _with_cautions(solution, problem) if spec.key and question.takes_written_answers else solution


def _with_cautions(solution: Solution, problem: Problem) -> Solution:
    try:
        judge = Judge(problem)
        obstacles = judge.doubts.obstacles(judge.labels)
        weak = judge.doubts.cautions([label for label in judge.labels if label not in obstacles])
    except PseudoError as error:
        warning = Diagnostic("export.not-judged", name=problem.name, reason=error.diagnostics[-1].cause)
        return solution._replace(warnings=[warning])
    cautions = [*dict.fromkeys(obstacles.values()), *weak]
    return solution._replace(cautions=cautions, is_exhaustive=judge.trials.is_exhaustive and not obstacles)


def _filled_lines(filled: Text, *, is_numbered: bool) -> list[PrintedLine]:
    lines: list[PrintedLine] = []
    last = None
    for line in shown_lines(filled):
        if last and any(not row.strip() for row in filled.document.rows[last.row + 1 : line.row]):
            lines.append(PrintedLine(None, 0, []))
        indent, _ = split_indent("".join(text for text, _ in line.parts))
        parts: list[Part] = []
        for text, label in line.parts:
            if parts or (text := text.lstrip()):
                parts.append(Part("blank" if label and text.strip() else "text", text))
        has_number = is_numbered and not (last and last.number == line.number)
        lines.append(PrintedLine(line.number if has_number else None, indent, parts))
        last = line
    return lines
