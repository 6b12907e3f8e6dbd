"""A problem's choices in another order, and its prose with the labels that they then have."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from ..problem import Problem
from ..problem.paper import Paper
from ..problem.saving import revised, spec_data

_KANA = "ァ-ヺー"
_KANA_WORD = re.compile(f"[{_KANA}]+")
_WORD_OR_ADDRESS = re.compile(rf"!\[[^\]]*\]\([^)]*\)|{_KANA_WORD.pattern}")  # a figure keeps its file's name
_BY_POSITION = re.compile(r"(最初|最後|[上下前後左右次]|[番つ]目)の.{0,3}選択肢|選択肢の(最初|最後|.半|.[番つ]目)")
_CODE = re.compile(r"(`+).+?\1", re.DOTALL)


class Shuffle:
    """The labels stay in their places. `order` gives, for each place, the problem's own label of the choice there."""

    def __init__(self, problem: Problem, order: Sequence[str]) -> None:
        self.own = dict(zip(problem.question.choices, order, strict=True))
        self.seen = {own: seen for seen, own in self.own.items()}

    def paper(self, paper: Paper) -> Paper:
        return paper._replace(choices={seen: paper.choices[own] for seen, own in self.own.items()})

    def relabelled(self, prose: str) -> str:
        """For the explanation, as Markdown or HTML, or a slip, of a problem that `can_shuffle`."""
        return _WORD_OR_ADDRESS.sub(lambda word: self.seen.get(word[0], word[0]), prose)


def shuffled(problem: Problem, order: Sequence[str]) -> Problem:
    """A problem of its own, whose answer, explanation and slips go by the new labels. Only if it `can_shuffle`."""
    shuffle, answer = Shuffle(problem, order), problem.question.answer
    tables = spec_data(problem.spec)["choices"]
    slips = {label: shuffle.relabelled(choice.slip) or None for label, choice in problem.question.choices.items()}
    return revised(
        problem,
        choices={seen: {**tables[own], "slip": slips[own]} for seen, own in shuffle.own.items()},
        answer=answer and shuffle.seen[answer],
        explanation=shuffle.relabelled(problem.spec.explanation) or None,
    )


def can_shuffle(problem: Problem) -> bool:
    """Only if each mention of a choice is sure to be found and is sure to mean one: a lone katakana in the commentary.

    So not where the question itself has such a letter, as a blank, as data or in a choice such as `アとイの両方`.
    """
    spec, choices = problem.spec, problem.question.choices
    labels = [normalize("NFKC", label) for label in choices]
    given = (text.string for text in (problem.listing, *spec.given))
    question = "\n".join([spec.statement, *given, *(choice.text for choice in choices.values())])
    commentary = "\n".join([spec.explanation, *(choice.slip for choice in choices.values())])
    if _BY_POSITION.search(question + commentary):
        return False
    if not all(len(label) == 1 and _KANA_WORD.fullmatch(label) for label in labels):
        label = "|".join(map(re.escape, labels))
        return not re.search(rf"(?<![0-9A-Za-z])({label})(?![0-9A-Za-z])", normalize("NFKC", question + commentary))
    letter = f"[{''.join(labels)}]"
    lone = re.compile(f"(?<![{_KANA}]){letter}(?![{_KANA}])")
    several = rf"(?<![{_KANA}]){letter}({letter}+|\W*?(?:[~〜\-−–…]|\.\.|から)\W*{letter})(?![{_KANA}])"
    code = (found[0] for found in _CODE.finditer(commentary))
    folded = normalize("NFKC", commentary)
    return not (
        lone.search(normalize("NFKC", "\n".join([question, *code])))
        or re.search(several, folded)
        or lone.findall(folded) != lone.findall(commentary)  # in half width, or circled
    )
