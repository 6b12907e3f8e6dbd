"""A problem as the candidate meets it. The terminal, the page and the worksheet all show this one value."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from types import MappingProxyType
from typing import Literal, NamedTuple

from ..diagnostics import display_width
from ..source import Scan, Text, find_blanks, fold
from .cases import describe_inputs
from .figures import Figures
from .moments import line_in_words
from .problem import Problem
from .question import LINE_EDITS, Choice, Claims, Written, item_of

Kind = Literal["text", "comment", "blank"]

_INDENTS = " \t\u3000"


class Part(NamedTuple):
    kind: Kind
    text: str
    """For a blank, its label."""


class PrintedLine(NamedTuple):
    number: int | None
    """None in `given`, and for an empty line, a caption or the rest of a numbered line."""
    indent: int
    """In columns. The parts start after it."""
    parts: list[Part]


class Paper(NamedTuple):
    """It has no field for the key or the right choice, so nothing that shows it can give them away."""

    title: str
    source: str
    statement: str
    """Markdown."""
    given: list[PrintedLine]
    listing: list[PrintedLine]
    labels: list[str]
    choices: Mapping[str, Choice]
    written: list[str]
    """The blanks that no choice fills, whose answers are written out."""
    asks_for_edits: bool
    unit: str | None = None
    """That of the value to write, perhaps empty. None unless a value is asked for."""
    figures: Figures = MappingProxyType({})


def paper_of(problem: Problem) -> Paper:
    spec, choices, labels, named = problem.spec, problem.question.choices, problem.blank_labels, problem.answered_labels
    asking = problem.question.asking if isinstance(problem.question, Written) else None
    chosen = {label for choice in choices.values() for label in choice.fills}
    given = [line for text in spec.given for line in _trimmed(list(_lines(text, named)))]
    return Paper(
        title=problem.title,
        source=spec.source,
        statement=spec.statement or _stock_statement(problem),
        # A statement says in prose what `given` says in code, and the code may show how to solve the problem.
        given=given if has_blanks(given) or not spec.statement else [],
        listing=_trimmed(list(_numbered(problem.listing, _lines(problem.listing, named)))),
        labels=labels,
        choices=choices,
        written=[label for label in labels if label not in chosen and not asking],
        asks_for_edits=LINE_EDITS in map(item_of, spec.key.keys() - chosen) and not asking,
        unit=asking and asking.unit_shown,
        figures=problem.figures,
    )


def has_blanks(lines: Sequence[PrintedLine]) -> bool:
    return any(part.kind == "blank" for line in lines for part in line.parts)


def split_indent(line: str) -> tuple[int, str]:
    """The columns of a line's indentation, and what follows it."""
    rest = line.lstrip(_INDENTS)
    return display_width(line[: len(line) - len(rest)].expandtabs(4)), rest


def _lines(text: Text, named: Collection[str]) -> Iterator[PrintedLine]:
    # By character, the part that it belongs to. The offset keeps two blanks that touch apart.
    owners: list[tuple[Kind, str, int]] = [("text", "", 0)] * len(text)
    for start, end in Scan(text.string).comments:
        owners[start:end] = [("comment", "", start)] * (end - start)
    for label, span, _ in find_blanks(text, named):
        owners[span.start : span.end] = [("blank", label, span.start)] * (span.end - span.start)
    end = -1
    for line in text.string.split("\n"):
        end += 1 + len(line)
        indent, rest = split_indent(line)
        runs = groupby(range(end - len(rest), end - len(rest) + len(rest.rstrip())), owners.__getitem__)
        parts = [Part(kind, label or "".join(text.string[at] for at in run)) for (kind, label, _), run in runs]
        yield PrintedLine(None, indent, parts)


def _numbered(listing: Text, lines: Iterator[PrintedLine]) -> Iterator[PrintedLine]:
    """Also puts back the captions that reading set aside, since a statement may refer to them."""
    document = listing.document
    for row, line in enumerate(lines):
        caption = document.rows[row][document.margins.get(row, 0) :].strip()
        if line.parts:
            has_number = row in document.margins or not document.margins
            yield line._replace(number=document.line_number(row) if has_number else None)
        elif caption and not fold(caption).startswith(("```", "~~~")):
            yield PrintedLine(None, 0, [Part("comment", caption)])
        else:
            yield line


def _trimmed(lines: list[PrintedLine]) -> list[PrintedLine]:
    rows = [row for row, line in enumerate(lines) if line.parts]
    return lines[rows[0] : rows[-1] + 1] if rows else []


def _stock_statement(problem: Problem) -> str:
    spec, question = problem.spec, problem.question
    if isinstance(question, Claims):
        task = _claim_task(question)
    elif isinstance(question, Written):
        run = question.asking.run.inputs
        inputs = f" `{describe_inputs(run)}` で" if run.code or run.settings or run.stdin else ""
        task = f"次のプログラムを{inputs}実行したときの{'、' * bool(question.asking.run.at)}{question.asking.subject}"
    elif problem.blank_labels:
        task = "次のプログラム中の空欄に入れる適切な字句"
    elif question.key:
        task = "次のプログラムが正しく動くようにするための、行の変更"
    else:
        inputs = f" `{describe_inputs(spec.cases[0].inputs)}` で" if spec.cases else ""
        task = f"次のプログラムを{inputs}実行した結果"
    base = "" if spec.index_base is None else f"ここで、配列の要素番号は {spec.index_base} から始まる。"
    return f"{task}を{'、解答群の中から選べ' if question.choices else '答えよ'}。{base}"


def _claim_task(question: Claims) -> str:
    claim = next(iter(question.choices.values()))
    case = claim.completing(question.stated)
    if claim.is_input:
        result = case.value.string if case.value else " ".join((case.output or case.error or "").split())
        return f"次のプログラムの結果が `{result}` になる入力" if result else "次のプログラムへの正しい入力"
    counts = [f"{line_in_words(marker)}の実行回数" for marker in case.executed]
    counts += [f"{marker} の条件が真になる回数" for marker in case.times_true]
    if case.at:
        counts.append(f"、{case.at.description}の {'、'.join(each.string for each in case.at.show) or '出力'}")
    return f"次のプログラムを `{describe_inputs(case.inputs)}` で実行したときの{'と'.join(counts) or '結果'}"
