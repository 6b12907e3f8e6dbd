"""Replace, insert and delete whole lines, by the numbers that they had before any edit."""

import re

from ..diagnostics import Diagnostic, Place
from .fills import DELETION, LINE_EDIT, Answer, Fills
from .scan import fold
from .text import Text

_LINE_RANGE = re.compile(
    r"([0-9]{1,7})(?: *行目?)?(?: *(?:[-~〜]|から) *([0-9]{1,7})(?: *行目?)?(?:まで)?)?|([^ ,と\n])"
)

Change = tuple[int, int, Text | str]


def indent_at(text: Text, position: int) -> str:
    line = text.string[text.string.rfind("\n", 0, position) + 1 : position]
    return line[: len(line) - len(line.lstrip())]


def indented(text: Text, indent: str) -> Text:
    """With `indent` before every line but the first."""
    return text.replace((found.end(), found.end(), indent) for found in re.finditer("\n", text.string))


def apply_line_edits(listing: Text, fills: Fills, mistakes: list[Diagnostic]) -> Text:
    if DELETION not in fills and not any(map(LINE_EDIT.fullmatch, fills)):
        return listing
    editor = _Editor(listing, mistakes)
    for label, answer in fills.items():
        if label == DELETION:
            editor.delete(answer)
        elif edit := LINE_EDIT.fullmatch(label):
            editor.write(int(edit[1]), edit[2], answer)
    return listing.replace(editor.changes)


class _Editor:
    def __init__(self, listing: Text, mistakes: list[Diagnostic]) -> None:
        self.changes: list[Change] = []
        self._listing = listing
        self._mistakes = mistakes
        self._changed: set[int] = set()
        self._lines: dict[int, list[tuple[int, int]]] = {}  # several stretches if the numbering restarts
        document = listing.document
        end = -1
        for row, line in enumerate(listing.string.split("\n")):
            end += 1 + len(line)
            first = end - len(line.lstrip())
            if not document.margins or row in document.margins:
                self._lines.setdefault(document.line_number(row), []).append((first, end))
            elif line.strip() and row in document.printed_numbers:
                stretches = self._lines[document.line_number(row)]
                stretches[-1] = (stretches[-1][0], end)

    def delete(self, answer: Answer) -> None:
        deleted: set[int] = set()
        for found in _LINE_RANGE.finditer(
            re.sub("#.*", lambda comment: " " * len(comment[0]), fold(answer.text.string))
        ):
            place = answer.text.span(*found.span()).place
            if found[3] or int(found[2] or found[1]) < int(found[1]):
                self._mistakes.append(Diagnostic("fill.bad-deletion", place))
                return
            for number in range(int(found[1]), int(found[2] or found[1]) + 1):
                if number in deleted:
                    continue
                deleted.add(number)
                stretch = self._claim(number, place)
                if stretch is None:
                    return
                self.changes.append((*stretch, ""))

    def write(self, number: int, side: str | None, answer: Answer) -> None:
        stretch = self._find(number, answer.label_place) if side else self._claim(number, answer.label_place)
        if stretch is None:
            return
        start, end = stretch
        indent = indent_at(self._listing, start)
        if side == "の後":  # after a header, only the next line says how deep the body is
            following = re.compile(r"\S").search(self._listing.string, end)
            indent = max(indent, indent_at(self._listing, following.start()) if following else "", key=len)
        if not side and answer.text.string == DELETION:
            self.changes.append((start, end, ""))
            return
        text = indented(answer.text, indent)
        if side == "の後":
            start, text = end, text.replace([(0, 0, "\n" + indent)])
        elif side == "の前":
            end, text = start, text.suffixed("\n" + indent)
        self.changes.append((start, end, text.labelled(answer.label, is_hidden=answer.is_hidden)))

    def _claim(self, number: int, place: Place) -> tuple[int, int] | None:
        if number in self._changed:
            self._mistakes.append(Diagnostic("fill.edited-twice", place, line=number))
            return None
        self._changed.add(number)
        return self._find(number, place)

    def _find(self, number: int, place: Place) -> tuple[int, int] | None:
        stretches = self._lines.get(number, [])
        if len(stretches) == 1:
            return stretches[0]
        code = "fill.ambiguous-line" if stretches else "fill.no-such-line"
        self._mistakes.append(Diagnostic(code, place, line=number, first=min(self._lines), last=max(self._lines)))
        return None
