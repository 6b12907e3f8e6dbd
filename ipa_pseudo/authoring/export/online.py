"""A quiz's questions as a service needs them: with their tags, and with every choice already judged."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from ...diagnostics import Diagnostic, PseudoError
from ...judge import Judge, Verdict
from ...problem import LINE_EDITS, Choice, texts_of
from ...problem.paper import Paper, Part, PrintedLine, paper_of
from ...source import is_line_edit
from ...source.blanks import UNLABELLED
from ..allotting import WHOLE
from ..markup import markdown_html
from ..quiz import Quiz
from ..tags import Tag, tag_name
from .choices import in_order

_HOW_TO_EDIT = (
    "「3行目 = 新しい内容」「3行目の後 = 加える内容」「3行目 = 削除」のように、1 行に一つずつ書いてください。"
)


class Posed(NamedTuple):
    number: int
    tag: Tag
    paper: Paper
    points: dict[str, Decimal]
    """By item, in the order in which they are answered."""
    judge: Judge
    verdicts: dict[str, Verdict]
    right: list[str]
    """The choices that earn the points."""

    @property
    def heading(self) -> str:
        return f"問{self.number} {self.paper.title}"

    def html_of(self, prose: str) -> str:
        return markdown_html(prose, self.paper.labels, self.paper.figures)

    def listings(self) -> Iterator[tuple[str, Sequence[PrintedLine]]]:
        """Each with its caption, which is empty where the listing has its own."""
        for caption, lines in (
            ("〔プログラムの前にある宣言〕", self.paper.given),
            ("〔プログラム〕", self.paper.listing),
        ):
            if lines:
                first = lines[0].parts[0]
                yield "" if first.kind == "comment" and first.text.startswith(("〔", "【")) else caption, lines

    def how_to_answer(self, item: str) -> str:
        if item == LINE_EDITS:
            return _HOW_TO_EDIT
        return f"単位は「{self.paper.unit}」です。" if self.paper.unit else ""


def pose(quiz: Quiz) -> tuple[list[list[Posed]], list[Diagnostic]]:
    """By version, its questions. Raises for a problem that `grade` or the service could not mark rightly."""
    names = [tag_name(problem.name) for problem in quiz.problems]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise PseudoError.of("sheet.same-name", name=repeated[0])
    versions = [
        [
            _posed(at + 1, Tag(names[at], version.label), Judge(problem), quiz.points_of(at))
            for at, problem in enumerate(version.problems)
        ]
        for version in quiz.versions
    ]
    warnings = [
        Diagnostic("service.several-right", question=f"問{each.number}{each.tag}", labels="、".join(each.right))
        for questions in versions
        for each in questions
        if len(each.right) > 1
    ]
    return versions, warnings


def _posed(number: int, tag: Tag, judge: Judge, points: dict[str, Decimal]) -> Posed:
    problem = judge.problem
    answer = problem.question.answer
    verdicts = {label: judge.judge_choice(label, explain=False) for label in problem.question.choices}
    right = [
        label
        for label, each in verdicts.items()
        if each.verdict == "correct" or (each.verdict == "undecided" and label == answer)
    ]
    if verdicts and (answer not in right if answer else not right):
        raise PseudoError.of("service.no-right-choice", name=problem.name)
    items = [WHOLE] if WHOLE in points else in_order(points)
    return Posed(number, tag, paper_of(problem), {item: points[item] for item in items}, judge, verdicts, right)


def choice_lines(choice: Choice) -> list[str]:
    """One for each blank that it fills."""
    texts = texts_of(choice.fills)
    if len(texts) > 1 or any(map(is_line_edit, texts)):
        return [f"{label}: {texts[label] or '削除'}" for label in in_order(texts)]
    return list(texts.values()) or [choice.text]


def boxed(label: str) -> str:
    """A blank in plain text. The spaces keep it from being read as an index."""
    return f"［　{'　' if label == UNLABELLED else label}　］"


def with_numbers(lines: Sequence[PrintedLine], padding: str) -> list[tuple[str, PrintedLine]]:
    """Each line after its number. They are all of one width."""
    numbers = ["" if line.number is None else str(line.number) for line in lines]
    width = max(map(len, numbers))
    return [(number.rjust(width, padding), line) for number, line in zip(numbers, lines, strict=True)]


def line_text(parts: Sequence[Part]) -> str:
    return "".join(boxed(part.text) if part.kind == "blank" else part.text for part in parts)
