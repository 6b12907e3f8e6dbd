"""The nodes that say how something was worded. `analysis.lowering` replaces them all with operations."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from ..diagnostics import Diagnostic
from ..runtime.operations import Op
from ..source import Span
from . import nodes as n
from .wordings import Form, Word


class Wrapped(n.Expression):
    """Words around a value that, by themselves, leave it as it is."""

    inner: n.Expression


class Bracketed(Wrapped):
    pass


class Filler(Wrapped):
    """`x の値`."""


class Whole(Wrapped):
    """`a[]`."""


def bare(value: n.Expression) -> n.Expression:
    while isinstance(value, Wrapped):
        value = value.inner
    return value


class Operator(n.Expression):
    """A sign before one operand, between two, or round one."""

    word: Word[Op | Form]
    operands: tuple[n.Expression, ...]


class Phrase(n.Expression):
    """Words after the first operand, among which the others stand. A pair reads `a と b の…`."""

    word: Word[Op | Form]
    operands: tuple[n.Expression, ...]
    is_pair: bool = False


class Elements(n.Expression):
    """`a の全ての要素`, or `a のいずれかの要素`. It has a meaning only in certain sentences."""

    array: n.Expression
    is_any: bool


class Backward(n.Expression):
    """An array whose elements are taken `末尾から順に`."""

    array: n.Expression


class Below(n.Expression):
    """`n 未満まで`, as the end of a `for`."""

    limit: n.Expression


class Signs(n.Expression):
    """`a ＜ b`, or a chain such as `1 ≦ x ≦ n`."""

    operands: tuple[n.Expression, ...]
    signs: tuple[Word[Op], ...]


class Predicate(n.Node):
    """What is said of a subject: with no `word`, a value, as in `x が 1`. `upper` is the end of `1 以上 5 以下`."""

    values: tuple[n.Expression, ...]
    word: Word[Op | Form] | None
    copula: Word[None] | None = None
    upper: "Predicate | None" = None

    @property
    def is_bare(self) -> bool:
        return not (self.word or self.copula)

    @property
    def is_negated(self) -> bool:
        return bool(self.word and self.word.is_negated) != bool(self.copula and self.copula.is_negated)


class Sentence(n.Expression):
    """Several subjects have a `quantifier`. In a pair, `a と b が等しい`, the predicate's value is the second."""

    subjects: tuple[n.Expression, ...]
    predicate: Predicate
    quantifier: Word[Form] | None = None
    is_pair: bool = False


class Joined(n.Expression):
    """Tests with `かつ` or `又は` between them, not yet grouped: a test may borrow the subject before it."""

    tests: tuple[n.Expression, ...]
    connectives: tuple[Word[Literal["and", "or"]], ...]


class Change(n.Statement):
    """`x を 2 増やす`."""

    target: n.Target
    word: Word[Op]
    amount: n.Expression


class Finish(n.Statement):
    """`処理を終了する`, which does not say what ends."""


class Unreadable(n.Statement):
    pass


class Module(NamedTuple):
    """One parsed text. With `mistakes` it is partial: a line that could not be read is `Unreadable` or `Unknown`."""

    classes: tuple[n.Class, ...]
    functions: tuple[n.Function, ...]
    body: n.Body
    words: tuple[Word[object], ...]
    comments: tuple[Span, ...]
    markers: Mapping[Span, str]  # the α or L1 beside a clause, by the clause's span
    mistakes: tuple[Diagnostic, ...]
    warnings: tuple[Diagnostic, ...]
