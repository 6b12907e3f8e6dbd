"""Slightly wrong copies of the key. One that the judge accepts is right too, or shows that inputs are missing."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..engine import Program
from ..problem import Problem
from ..source import Answer, Fills, Scan, fold, is_line_edit
from ..source.fills import DELETION
from ..syntax import nodes as n
from .judge import spelling
from .slips import Peers, slips

_LIKE_TYPES = {"実数型": "整数型", "文字型": "文字列型"}


class Mutant(NamedTuple):
    """`text` stands for the key's answer to `label`. It is empty for a line edit that was left out."""

    label: str
    text: str
    kind: str

    def fills(self, problem: Problem) -> Fills:
        """The whole key with this one mistake in it."""
        others = {label: answer for label, answer in problem.spec.key.items() if label != self.label}
        return others | ({self.label: Answer.typed(self.label, self.text)} if self.text else {})

    def styled(self, problem: Problem) -> "Mutant":
        """With its signs typed and spaced as the key's are, so that they do not show which text was changed."""
        key, text = problem.spec.key[self.label].text.string, self.text
        if Scan(key).strings:
            return self
        if re.search("[-+<>=]", key) and not re.search("[＋－＜＞＝]", key):
            text = text.translate(str.maketrans("＋－＜＞＝", "+-<>="))
        is_tight = re.search(r"[\w)\]][-+＋－×*][\w(]", key)
        return self._replace(text=text if is_tight else re.sub(r"(?<=[\w)\]])([-+＋－])(?=1)", r" \1 ", text))

    def is_declared_equivalent(self, problem: Problem) -> bool:
        declared = set(map(spelling, problem.spec.equivalent.get(self.label, ())))
        return any(spelling(each.text) in declared for each in (self, self.styled(problem)))


def mutants(problem: Problem) -> Iterator[Mutant]:
    """Each differs from the key in one place. They are made from the text alone, so some cannot be read."""
    key = problem.spec.key
    program = problem.program(key)
    for label, answer in key.items():
        text = answer.text.string
        variants = list(_kept_lines(text) if label == DELETION else slips(text, _peers(program, label)))
        if is_line_edit(label) and sum(map(is_line_edit, key)) > 1:  # with no edit at all, the key's are borrowed
            variants.append(("行の変更の抜け", ""))
        seen = {spelling(text)}
        for kind, variant in variants:
            if spelling(variant) not in seen:
                seen.add(spelling(variant))
                yield Mutant(label, variant, kind)


def _kept_lines(deleted: str) -> Iterator[tuple[str, str]]:
    parts = [part.strip() for part in fold(deleted).split(",")]
    if len(parts) > 1:
        for kept in parts:
            yield "行の削除の抜け", ", ".join(part for part in parts if part != kept)


def _peers(program: Program, label: str) -> Peers:
    """Among the variables of the function that holds the answer, those of a like type and as many dimensions."""
    unit = program.unit
    functions = [node for node in n.walk(*unit.classes, *unit.functions) if isinstance(node, n.Function)]
    homes = [function for function in functions if any(_is_in_answer(node, label) for node in n.walk(function))]
    names = dict.fromkeys(node.name for node in n.walk(*(homes or unit.body)) if isinstance(node, n.Name))
    code = Scan(program.listing.string).code
    declared = _declared_types(*unit.body, *homes)
    dimensions = {name: declared[name].dimensions if name in declared else _dimensions(name, code) for name in names}
    elements = {name: _LIKE_TYPES.get(each.element, each.element) for name, each in declared.items() if each.element}

    def are_alike(one: str, other: str) -> bool:
        is_untyped = one not in elements or other not in elements
        return dimensions[one] == dimensions[other] and (is_untyped or elements[one] == elements[other])

    return {name: [other for other in names if other != name and are_alike(name, other)] for name in names}


def _declared_types(*scopes: n.Node) -> dict[str, n.DeclaredType]:
    """A later scope hides an earlier one."""
    return {
        node.name if isinstance(node, n.Parameter) else node.target.name: node.type
        for node in n.walk(*scopes)
        if isinstance(node, n.Parameter | n.Declaration) and node.type
    }


def _is_in_answer(node: n.Node, label: str) -> bool:
    return any(piece.origin.blank == label for piece in node.span.pieces)


def _dimensions(name: str, code: str) -> int:
    """As far as the way it is used tells."""
    start = rf"(?<![A-Za-z0-9_]){re.escape(name)} *"
    if re.search(start + r"\[(?:[^\[\]]|\[[^\[\]]*\])*?(?:,|\] *\[)", code):
        return 2
    return int(bool(re.search(start + r"(?:\[|の *(?:要素数|末尾))", code)))
