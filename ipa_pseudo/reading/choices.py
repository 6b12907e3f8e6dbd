"""Read a list of choices: each one's text, and for several blanks, its cells."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from textwrap import dedent
from typing import NamedTuple

from ..source import Scan, fold, parse_label
from .code import SYMBOL
from .labels import label_runs, likelihood

Cells = Mapping[str, Mapping[str, str]]
"""By the choice's label, and then the blank's."""

_BLANK = rf"[a-hA-HXYZア-ク①-⑧]|{SYMBOL}"
_LABELLED = re.compile(
    rf"(?:^|(?<=[\s,/;|]))(?:空欄 *)?(?:[(\[【] *({_BLANK}|[1-8]) *[)\]】] *[:=…]?|({_BLANK}) *[:…]) *", re.MULTILINE
)
_AFTER_NAME = r'(?: *= *| +(?!mod|and|or)(?=[A-Za-z0-9"({])|(?<=[①-⑧]) *)'
_HEADING = re.compile(r"^.*(?:[解回]答群|選択肢)\W*", re.MULTILINE)
_GROUP_HEADING = re.compile(r"^\W*(?:空欄)?(\w(?: *[,~〜と] *\w)*) *(?:に関する|の)(?:[解回]答群|選択肢)", re.MULTILINE)


class Choices(NamedTuple):
    """`columns` are the blanks that a table's header, or the cells themselves, name."""

    texts: Mapping[str, str]
    columns: Sequence[str]

    def readings(self, blanks: Sequence[str]) -> Iterator[Cells]:
        """Each way of cutting every choice into a cell for each blank, the likeliest first."""
        columns = self.columns if sorted(self.columns) == sorted(blanks) else blanks
        labelled = {label: _labelled(text) for label, text in self.texts.items()}
        if all(sorted(cells) == sorted(blanks) for cells in labelled.values()):
            yield labelled
        for cut in _CUTS if blanks[1:] else [lambda text: [text]]:
            rows = {label: [cell.strip() for cell in cut(text) if cell.strip()] for label, text in self.texts.items()}
            if all(len(row) == len(columns) for row in rows.values()):
                yield _unnamed({label: dict(zip(columns, row, strict=True)) for label, row in rows.items()})


def _unnamed(cells: Cells) -> Cells:
    """`a = …` and `① …` are names only if every cell of a table opens with its own."""
    rows: dict[str, dict[str, str]] = {label: {} for label in cells}
    for label, row in cells.items():
        for blank, text in row.items():
            name = re.match(re.escape(blank) + _AFTER_NAME, fold(text))
            if not name or len(row) < 2:
                return cells
            rows[label][blank] = text[name.end() :]
    return rows


def has_several_lists(text: str) -> bool:
    """As in the older papers, where each blank has choices of its own."""
    return len(_GROUP_HEADING.findall(fold(text))) > 1


def read_choices(text: str) -> Choices:
    text = _HEADING.sub("", _without_markdown(text), count=1)
    runs = [run for run in label_runs(text) if all(text[a.end : b.start].strip() for a, b in pairwise(run))]
    if not runs:
        return Choices({}, ())
    run = max(runs, key=lambda run: (*likelihood(run), -run[0].start))
    ends = [*(mark.start for mark in run[1:]), len(text)]
    lines = {
        mark.label: _lines(text[mark.end : end])
        for mark, end in sorted(zip(run, ends, strict=True), key=lambda pair: pair[0].label)
    }
    while len({tuple(each[-1:]) for each in lines.values()}) == 1 and _is_button(next(iter(lines.values()))):
        lines = {label: each[:-1] for label, each in lines.items()}
    texts = {label: "\n".join(each) for label, each in lines.items()}
    named = [list(_labelled(each)) for each in texts.values()]
    header = [
        parse_label(word) or word
        for word in re.findall(rf"(?<!\w)(?:空欄)?({_BLANK}|(?<=\()[1-8](?=\)))(?!\w)", fold(text[: run[0].start]))
    ]
    return Choices(texts, named[0] if all(each == named[0] for each in named) and named[0] else header)


def _without_markdown(text: str) -> str:
    """A table's rows become cells between tabs."""
    rows = (line for line in text.replace("`", "").split("\n") if not re.fullmatch(r"[ |:-]*\|[ |:-]*", line))
    return "\n".join(
        re.sub(r" *\| *", "\t", line.strip()[1:-1]) if re.fullmatch(r" *\|.*\| *", line) else line for line in rows
    )


def _lines(text: str) -> list[str]:
    first, *rest = text.strip().split("\n")
    return [
        line.rstrip() for line in (first, *dedent("\n".join(rest).replace("\u3000", "  ")).split("\n")) if line.strip()
    ]


def _is_button(lines: Sequence[str]) -> bool:
    """The same short words under every choice, with nothing of a program in them."""
    return len(lines) > 1 and not re.search(r"[!-~←]|(?:出力|表示|終了|追加)する|返す", fold(lines[-1]))


def _labelled(text: str) -> dict[str, str]:
    marks = list(_LABELLED.finditer(Scan(text).code))
    if not marks or marks[0].start():
        return {}
    ends = [*(mark.start() for mark in marks[1:]), len(text)]
    cells = {
        mark[1] or mark[2]: text[mark.end() : end].strip().rstrip(",，、/／;|").strip()
        for mark, end in zip(marks, ends, strict=True)
    }
    return cells if all(cells.values()) else {}


def _outside_brackets(signs: str) -> Callable[[str], list[str]]:
    def cut(text: str) -> list[str]:
        cells, depth, start = [], 0, 0
        for at, char in enumerate(Scan(text).code):
            depth += (char in "([{") - (char in ")]}")
            if depth == 0 and char != "\ue000" and text[at] in signs:
                cells.append(text[start:at])
                start = at + 1
        return [*cells, text[start:]]

    return cut


_CUTS: Sequence[Callable[[str], list[str]]] = (
    lambda text: text.split("\t"),
    lambda text: text.split("\n"),
    lambda text: re.split(r"\s{2,}|[\u3000\t\n]", text),
    *map(_outside_brackets, ("／/", "｜|", "，,、", "；;")),
)
