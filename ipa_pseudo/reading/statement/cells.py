"""Cut each choice into a cell for every blank of the asking sentences, and put the cells in."""

import re
from collections.abc import Mapping, Sequence

from ...diagnostics import PseudoError
from ..choices import Choices
from .asked import Asked
from .facts import Fact, Setup
from .outline import Outline
from .prose import HOLE, as_value, shown
from .values import closing, items_of
from .wordings import Says

_LETTERS = "abcdefgh"


def filled(asked: Asked, choices: Choices, outline: Outline) -> dict[str, list[Fact]]:
    """The facts as each choice would have them."""
    if asked.inputs is not None:
        return {
            label: [
                fact._replace(setup=_with_input(fact.setup, _words(text), asked.inputs, outline))
                for fact in asked.facts
            ]
            for label, text in choices.texts.items()
        }
    facts, labels = _labelled(asked.facts)
    rows = _rows(choices, labels)
    return {label: [_with_cells(fact, cells, outline) for fact in facts] for label, cells in rows.items()}


def _words(text: str) -> str:
    return as_value(text).strip(" 。")


def _mapped(fact: Fact, change: Mapping[str, str]) -> Fact:
    def put(text: str) -> str:
        return HOLE.sub(lambda found: change.get(found[1], found[0]), text)

    setup = fact.setup._replace(
        calls=tuple(map(put, fact.setup.calls)),
        arguments=tuple(map(put, fact.setup.arguments)),
        bindings=tuple((name, put(value)) for name, value in fact.setup.bindings),
    )
    return fact._replace(setup=setup, values=list(map(put, fact.values)))


def _labelled(facts: Sequence[Fact]) -> tuple[Sequence[Fact], list[str]]:
    """Results whose blanks have no letters get them in order."""
    if sum("⟦⟧" in value for fact in facts for value in fact.values) > 1:
        letters = iter(_LETTERS)
        facts = [
            fact._replace(values=[each.replace("⟦⟧", f"⟦{next(letters, '')}⟧") for each in fact.values])
            for fact in facts
        ]
    texts = (text for fact in facts for text in (*fact.setup.texts, *fact.values))
    return facts, sorted({label for text in texts for label in HOLE.findall(text)})


def _rows(choices: Choices, labels: Sequence[str]) -> dict[str, dict[str, str]]:
    if len(labels) == 1:
        return {
            choice: {labels[0]: re.sub(f"^{labels[0]}:" if labels[0] else "^$", "", _words(text))}
            for choice, text in choices.texts.items()
        }
    if cells := next(choices.readings(labels), None):
        return {choice: {label: _words(text) for label, text in row.items()} for choice, row in cells.items()}
    return {
        choice: dict(zip(labels, _cut(_words(text), labels), strict=True)) for choice, text in choices.texts.items()
    }


def _cut(text: str, names: Sequence[str]) -> list[str]:
    """A value for each name: as `x=1, y=2` in any order, or as `1, 2` in theirs."""
    spellings = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    _, *parts = re.split(rf"(?<![A-Za-z_])({spellings})(?:の値)?(?:[=:←]|は|が)", text)
    if sorted(parts[::2]) == sorted(names):
        values = dict(zip(parts[::2], parts[1::2], strict=True))
        return [values[name].strip(" ,/;で") for name in names]
    if len(names) == 1:
        return [text]
    items = items_of(text[1:-1] if text.startswith("(") and closing(text, 0) == len(text) else text, ", /と")
    if parts or len(items) != len(names):
        raise PseudoError.of("statement.cells", labels="、".join(names), words=shown(text))
    return items


def _with_cells(fact: Fact, cells: Mapping[str, str], outline: Outline) -> Fact:
    is_one_blank = len(fact.values) == 1 and HOLE.fullmatch(fact.values[0])
    fact = _mapped(fact, cells)
    if is_one_blank and fact.says is Says.VARIABLES:
        names = fact.subjects or [each for each in _names_in(fact.values[0]) if each in outline.variables]
        return fact._replace(subjects=names, values=_cut(fact.values[0], names) if names else fact.values)
    return fact


def _names_in(text: str) -> list[str]:
    return re.findall(r"([^\W\d]\w*?)(?:[=:]|は)", text)


def _with_input(setup: Setup, text: str, names: Sequence[str], outline: Outline) -> Setup:
    function, bracket, _ = text.partition("(")
    if bracket and function in outline.functions:
        return setup._replace(function=function, calls=(text,))
    names = names or [each for each in _names_in(text) if each in outline.variables]
    if names:
        return setup._replace(bindings=(*setup.bindings, *zip(names, _cut(text, names), strict=True)))
    is_bracketed = text.startswith("(") and closing(text, 0) == len(text)
    return setup._replace(calls=(), arguments=tuple(items_of(text[1:-1] if is_bracketed else text, ", と")))
