"""Parse a whole text, and report its independent mistakes together."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..diagnostics import Diagnostic, PseudoError
from ..source import Scan, Text
from ..source.names import collect_names
from . import nodes as n
from . import remarks
from .blocks import Nester
from .lexer import Lexer
from .reader import Reader

_MAX_MISTAKES = 20
_FOREIGN_NOTATIONS = ("syntax.common-test", "syntax.drawn-notation")
_DEFINED = re.compile(r"^ *(?:function|手続き?|関数|○) *+(?:[^\n(:]*: *)?(\w+)", re.MULTILINE)


class Vocabulary(NamedTuple):
    """What a program's texts declare. The lexer needs it before it can read any of them."""

    names: frozenset[str]
    functions: frozenset[str]

    @classmethod
    def of(cls, texts: Iterable[Text]) -> "Vocabulary":
        code = "\n".join(remarks.take_markers(text, Scan(text.string))[0] for text in texts)
        return cls(collect_names(code), frozenset(_DEFINED.findall(code)))

    def including(self, names: Iterable[str]) -> "Vocabulary":
        return self._replace(names=self.names.union(names))


def parse(text: Text, vocabulary: Vocabulary, *, allows_values: bool = False) -> n.Module:
    """With `allows_values`, as after `-e`, a bare expression is a statement."""
    scan = Scan(text.string)
    code, markers = remarks.take_markers(text, scan)
    reader = Reader(Lexer(text, code, *vocabulary), allows_values=allows_values)
    clauses = []
    for clause in reader.clauses():
        clauses.append(clause)
        if len(reader.mistakes) >= _MAX_MISTAKES:
            break
    PseudoError.raise_any([mistake for mistake in reader.mistakes if mistake.code in _FOREIGN_NOTATIONS][:1])
    unclosed = [Diagnostic("syntax.unclosed-string", text.span(*region).place) for region in scan.unclosed_strings]
    if scan.unclosed_comment:
        raise PseudoError.of("syntax.unclosed-comment", text.span(*scan.unclosed_comment).place)
    explained = set(map(_row, unclosed))
    mistakes = unclosed + [mistake for mistake in reader.mistakes if _row(mistake) not in explained]
    if len(mistakes) >= _MAX_MISTAKES or any(clause.word == "?" for clause in clauses):
        PseudoError.raise_any(sorted(mistakes, key=_row)[:_MAX_MISTAKES])
    nester = Nester(clauses)
    PseudoError.raise_any(sorted(mistakes + nester.mistakes, key=_row)[:_MAX_MISTAKES])
    return n.Module(
        tuple(nester.classes),
        tuple(nester.functions),
        tuple(nester.body),
        remarks.attach(markers, clauses, code),
        remarks.index_bases(text, scan),
        tuple(remarks.suspect_slashes(text, scan)),
    )


def parse_expression(text: Text, vocabulary: Vocabulary) -> n.Expression:
    module = parse(text, vocabulary, allows_values=True)
    match module.body:
        case (n.Evaluation(value=value),) if not (module.functions or module.classes):
            return value
    raise PseudoError.of("syntax.not-a-value", text.span().place)


def _row(mistake: Diagnostic) -> int:
    place = mistake.place
    return (place.host or place).row if place else 0
