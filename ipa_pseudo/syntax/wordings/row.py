"""A row of the tables of wordings, and a row as it was found in a text."""

from enum import Enum, auto
from typing import Generic, NamedTuple, TypeVar

from ...source import Span

Meaning = TypeVar("Meaning", covariant=True)

SURU = "(する|します|せよ)"
ASCENDING = "(の(全ての|すべての)?要素)?を,?(値の)?(昇|小さい)順に"
DESCENDING = "(の(全ての|すべての)?要素)?を,?(値の)?(降|大きい)順に"


class Form(Enum):
    """A meaning that is no single operation. `analysis.lowering` spells it out."""

    EVERY = auto()
    EACH = auto()  # as EVERY, but a negation is plainly said of each
    ANY = auto()
    ALIKE = auto()
    ORDINAL = auto()
    PLACE = auto()  # where an element is inserted
    DISTANCE = auto()
    CARET = auto()
    FIRST_CHARACTERS = auto()
    CHARACTERS_FROM = auto()
    CHARACTERS_ONWARD = auto()
    CONTAINS = auto()
    DIVIDES = auto()
    ONE_OF = auto()
    MULTIPLE_OF_ONE = auto()
    ABOVE_BY = auto()
    BELOW_BY = auto()
    WITHIN = auto()
    OUTSIDE = auto()
    NEW_LINE = auto()
    EMPTY_ARRAY = auto()
    EMPTY_CONTAINER = auto()


class Reach(Enum):
    """What a phrase covers when it follows an operator."""

    OPERAND = auto()
    DIVISION = auto()  # the division just before it, which it needs
    ROUNDING = auto()  # that division if there is one, and otherwise it is unclear
    CONVERSION = auto()  # unclear after × or ÷, or on a number written out: there it could be meant for the result
    UNCLEAR = auto()  # the operand or more, so it is refused


class Wording(NamedTuple, Generic[Meaning]):
    """`pattern` sees folded text with no spaces beside Japanese. It may have the groups `negated` and `detail`.

    A test runs `example`, which must use this row. What it prints, or else its last value, must be `gives`.
    """

    pattern: str
    meaning: Meaning
    example: str
    reach: Reach = Reach.OPERAND
    implied: int | None = None  # an operand that the words hold, as 2 in `の二乗`
    by_length: bool = False  # an array or a string stands for its length
    is_ordinal: bool = False  # it counts from 1, which is unclear if indexes start at 0
    gives: str = "true"
    priority: int = 0  # over another terminal that matches the same words


class Word(NamedTuple, Generic[Meaning]):
    row: Wording[Meaning]
    span: Span
    is_negated: bool
    detail: str | None

    @property
    def meaning(self) -> Meaning:
        return self.row.meaning
