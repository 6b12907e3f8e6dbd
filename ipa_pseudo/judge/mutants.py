"""Slightly wrong copies of the key. One that the judge accepts is right too, or shows that inputs are missing."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..engine import Program
from ..problem import Problem
from ..source import Answer, Fills, Scan, fold, is_line_edit
from ..source.fills import DELETION
from ..syntax import nodes as n
from .judge import Judge, spelling
from .slips import Peers, slips


class Mutant(NamedTuple):
    """`text` stands for the key's answer to `label`. It is empty for a line edit that was left out."""

    label: str
    text: str
    kind: str

    def fills(self, problem: Problem) -> Fills:
        """The whole key with this one mistake in it."""
        others = {label: answer for label, answer in problem.spec.key.items() if label != self.label}
        return others | ({self.label: Answer.typed(self.label, self.text)} if self.text else {})

    def is_declared_equivalent(self, problem: Problem) -> bool:
        return spelling(self.text) in map(spelling, problem.spec.equivalent.get(self.label, ()))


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


def survivors(judge: Judge) -> Iterator[Mutant]:
    """The mutants that are marked correct, those declared equivalent included."""
    return (each for each in mutants(judge.problem) if judge.attempt(each.fills(judge.problem)).mark == "correct")


def _kept_lines(deleted: str) -> Iterator[tuple[str, str]]:
    parts = [part.strip() for part in fold(deleted).split(",")]
    if len(parts) > 1:
        for kept in parts:
            yield "行の削除の抜け", ", ".join(part for part in parts if part != kept)


def _peers(program: Program, label: str) -> Peers:
    """Among the variables of the function that holds the answer, arrays go with arrays of as many dimensions."""
    unit = program.unit
    functions = [node for node in n.walk(*unit.classes, *unit.functions) if isinstance(node, n.Function)]
    homes = [function for function in functions if any(_is_in_answer(node, label) for node in n.walk(function))]
    names = dict.fromkeys(node.name for node in n.walk(*(homes or unit.body)) if isinstance(node, n.Name))
    code = Scan(program.listing.string).code
    dimensions = {name: _dimensions(name, code) for name in names}
    return {
        name: [other for other in names if other != name and dimensions[other] == dimensions[name]] for name in names
    }


def _is_in_answer(node: n.Node, label: str) -> bool:
    return any(piece.origin.blank == label for piece in node.span.pieces)


def _dimensions(name: str, code: str) -> int:
    """As far as the way it is used tells."""
    start = rf"(?<![A-Za-z0-9_]){re.escape(name)} *"
    if re.search(start + r"\[(?:[^\[\]]|\[[^\[\]]*\])*?(?:,|\] *\[)", code):
        return 2
    return int(bool(re.search(start + r"(?:\[|の *(?:要素数|末尾))", code)))
