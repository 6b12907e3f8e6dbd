"""Read standard input back into the inputs that `[inputs]` says it holds."""

from contextlib import suppress

from ...diagnostics import PseudoError
from ...engine import Inputs, Program
from ...runtime import Value, show
from ...source import Text
from .domains import Domain, Grid, Options, Range, Series
from .reading import InputSpec


def named_stdin(spec: InputSpec, text: str) -> dict[str, Value] | None:
    """None if the text does not have the shape described, as a case's or a user's may not."""
    reader = _Reader(text)
    with suppress(ValueError, IndexError, PseudoError):
        for name in spec.stdin:
            reader.row[name] = reader.value(spec.domains[name])
        return reader.row
    return None


class _Reader:
    def __init__(self, text: str) -> None:
        self.row: dict[str, Value] = {}
        self._words = [(row, word) for row, line in enumerate(text.splitlines()) for word in line.split()][::-1]

    def value(self, domain: Domain | None) -> Value:
        if isinstance(domain, Grid):
            rows, columns = self._length(domain.rows), self._length(domain.columns)
            if rows is None or columns is None:
                raise ValueError
            return [[self.value(domain.items) for _ in range(columns)] for _ in range(rows)]
        if isinstance(domain, Series) and not domain.is_string:
            length = self._length(domain.length)
            return [self.value(domain.items) for _ in range(self._left_in_line() if length is None else length)]
        _, word = self._words.pop()
        if isinstance(domain, Options):
            return domain.values[[show(option) for option in domain.values].index(word)]
        if isinstance(domain, Series):
            return word
        return int(word) if word.lstrip("+-").isdecimal() else float(word)

    def _length(self, length: Range) -> int | None:
        """None unless the inputs read so far settle it."""
        if isinstance(length.low, int):
            return length.low if length.low == length.high else None
        if length.low is length.high:
            with suppress(PseudoError):
                values = Program(Text.typed("", "")).run(Inputs(code=[length.low], arguments=self.row)).values
                return values[0] if values and isinstance(values[0], int) else None
        return None

    def _left_in_line(self) -> int:
        return sum(row == self._words[-1][0] for row, _ in self._words)
