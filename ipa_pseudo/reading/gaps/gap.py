"""One question for the user, and what to do with the reply."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from ...problem import Problem

Kind = Literal["first-index", "structure", "constant", "table", "array", "function", "prose", "division", "call"]


class Offer(NamedTuple):
    """A ready reply."""

    label: str
    reply: str


class Gap(NamedTuple):
    id: str
    kind: Kind
    question: str
    example: str = ""
    """One or two sentences on how to reply."""
    line: int | None = None
    offers: tuple[Offer, ...] = ()
    default: str | None = None
    is_multiline: bool = False
    draft: str = ""
    """What stands for it in a problem file, with … to be filled in. For prose, the words to be replaced."""

    def to_json(self) -> dict[str, object]:
        return {**self._asdict(), "offers": [offer._asdict() for offer in self.offers]}


class Need(NamedTuple):
    gap: Gap
    meet: Callable[[str], Problem]
    """The problem with the reply in it. Whether that can be read is checked afterwards."""
