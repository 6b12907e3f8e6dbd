"""Every wording that has a choice of meanings, one to a row. Each family of rows is a terminal of the grammar."""

from collections.abc import Mapping, Sequence

from . import conditions, statements, values
from .row import Form, Reach, Word, Wording

FAMILIES: Mapping[str, Sequence[Wording[object]]] = {**conditions.FAMILIES, **values.FAMILIES, **statements.FAMILIES}

__all__ = ["FAMILIES", "Form", "Reach", "Word", "Wording"]
