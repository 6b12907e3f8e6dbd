"""Slightly wrong copies of the key. One that the judge accepts is right too, or shows that inputs are missing."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..engine import Program
from ..problem import Problem
from ..runtime.operations import Op
from ..source import Answer, Fills, fold, is_line_edit
from ..source.fills import DELETION
from ..syntax import nodes as n
from ..syntax import written as w
from ..syntax.wordings import Word
from .excerpt import Excerpt
from .slips import Peers, slips
from .spelling import spelling

_LIKE_TYPES = {"実数型": "整数型", "文字型": "文字列型"}


class Mutant(NamedTuple):
    """`text` stands for the key's answer to `label`. It is empty for a line edit that was left out."""

    label: str
    text: str
    kind: str
    oddness: int = 0  # how much it looks made up

    def fills(self, problem: Problem) -> Fills:
        """The whole key with this one mistake in it."""
        others = {label: answer for label, answer in problem.spec.key.items() if label != self.label}
        return others | ({self.label: Answer.typed(self.label, self.text)} if self.text else {})

    def is_declared_equivalent(self, problem: Problem) -> bool:
        return spelling(self.text) in map(spelling, problem.spec.equivalent.get(self.label, ()))

    def to_json(self) -> dict[str, str]:
        return {"label": self.label, "text": self.text, "kind": self.kind}


def mutants(problem: Problem, labels: Iterable[str] | None = None) -> Iterator[Mutant]:
    """Of those answers, or of all. Each differs from the key in one place. None is parsed, so some cannot be read."""
    key = problem.spec.key
    program = problem.program(key)
    for label in key if labels is None else labels:
        text = key[label].text
        if label == DELETION:
            variants = list(_kept_lines(text.string))
        else:
            answer = Excerpt(program, text)
            variants = list(slips(answer, _peers(program, answer)))
        if is_line_edit(label) and sum(map(is_line_edit, key)) > 1:  # with no edit at all, the key's are borrowed
            variants.append(("行の変更の抜け", "", 0))
        seen = {spelling(text.string)}
        for kind, variant, oddness in variants:
            if (spelt := spelling(variant)) not in seen:
                seen.add(spelt)
                yield Mutant(label, variant, kind, oddness)


def _kept_lines(deleted: str) -> Iterator[tuple[str, str, int]]:
    parts = [part.strip() for part in fold(deleted).split(",")]
    if len(parts) > 1:
        for kept in parts:
            yield "行の削除の抜け", ", ".join(part for part in parts if part != kept), 0


def _peers(program: Program, answer: Excerpt) -> Peers:
    """Among the variables of the function that holds the answer, those of a like type and as many dimensions."""
    functions = (node for node in answer.parents.values() if isinstance(node, n.Function))
    homes = [each for each in dict.fromkeys(functions) if not set(answer.names).isdisjoint(n.walk(each))]
    names = [node for node in n.walk(*(homes or program.unit.body)) if isinstance(node, n.Name)] + answer.names
    dimensions: Counter[str] = Counter()
    for node in (each for each in answer.parents if isinstance(each, n.Name)):
        dimensions[node.name] = max(dimensions[node.name], _depth_used(node, answer))
    elements = {}
    for node in names:
        if (variable := program.resolution.variables.get(node)) and (declared := variable.type):
            dimensions[node.name] = declared.dimensions
            elements[node.name] = _LIKE_TYPES.get(declared.element, declared.element)

    def are_alike(one: str, other: str) -> bool:
        is_untyped = not (elements.get(one) and elements.get(other))
        return dimensions[one] == dimensions[other] and (is_untyped or elements[one] == elements[other])

    known = dict.fromkeys(node.name for node in names)
    return {
        name.name: [each for each in known if each != name.name and are_alike(name.name, each)] for name in answer.names
    }


def _depth_used(node: n.Node, answer: Excerpt) -> int:
    """How many dimensions this one use shows it to have."""
    match answer.parents.get(node):
        case n.Index(array=array) as element if array is node:
            return 1 + _depth_used(element, answer)
        case n.Append(target=array) | w.Phrase(word=Word(meaning=Op.LENGTH | Op.LAST), operands=(array,)):
            return int(array is node)
    return 0
