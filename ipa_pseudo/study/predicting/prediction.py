"""One thing that the candidate is asked."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple


class Offer(NamedTuple):
    text: str
    slip: str = ""
    """The mistake that leads to it, where one is known."""


class Prediction(NamedTuple):
    step: int
    """Its row and all later ones stay hidden until it is answered."""
    kind: Literal["line", "value"]
    row: int
    """The listing's physical line, from 0."""
    clause: str
    variables: Mapping[str, str]
    """Those that the clause names, as it finds them."""
    prompt: str
    offers: Sequence[Offer]
    right: int
    """A position in `offers`."""
    reason: str
