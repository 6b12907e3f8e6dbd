"""Tell which versions of a problem differ only in the order of their choices."""

from collections.abc import Mapping
from copy import copy

from ...problem.version import key_version
from .questions import Question


def shuffles_of(version: str, variants: Mapping[str, Question]) -> dict[str, dict[str, str]]:
    """By each other such version, its label for each of `version`'s choices."""
    own = variants[version]
    return {
        label: dict(zip(_in_text_order(own), _in_text_order(other), strict=True))
        for label, other in variants.items()
        if label != version and _unshuffled(other) == _unshuffled(own)
    }


def _in_text_order(question: Question) -> list[str]:
    return sorted(question.choices, key=lambda label: question.choices[label].text)


def _unshuffled(question: Question) -> str:
    problem, asked = question.problem, copy(question.problem.question)
    if question.choices:
        places = {label: str(at) for at, label in enumerate(_in_text_order(question))}
        asked.choices = {place: question.choices[label] for label, place in places.items()}
        asked.answer = places.get(asked.answer or "")
    return key_version(problem._replace(spec=problem.spec._replace(question=asked)))
