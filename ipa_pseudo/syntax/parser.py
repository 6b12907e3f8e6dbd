"""Parse a whole text, and keep what could be read beside its independent mistakes."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import takewhile

from ..diagnostics import Diagnostic, PseudoError
from ..source import Scan, Span, Text
from ..source.names import collect_names
from . import nodes as n
from . import remarks
from .blocks import Nester
from .lexer import Lexer
from .reader import Reader
from .written import Module

MAX_MISTAKES = 20
_FOREIGN_NOTATIONS = ("syntax.common-test", "syntax.drawn-notation")
_BLANK = "\ue001"

Vocabulary = frozenset[str]


@lru_cache(maxsize=4)  # a program's texts are scanned for their names, and at once again to be parsed
def scanned(text: Text) -> tuple[Scan, str, dict[int, str]]:
    """The scan, the code without its markers, and the markers by offset."""
    scan = Scan(text.string)
    return scan, *remarks.take_markers(text, scan)


def vocabulary_of(texts: Iterable[Text]) -> Vocabulary:
    """The names that a program's texts declare. The lexer needs them before it can read any of the texts."""
    return collect_names("\n".join(scanned(text)[1] for text in texts))


def parse(text: Text, vocabulary: Vocabulary, *, allows_values: bool = False, blanks: Sequence[Span] = ()) -> Module:
    """With `allows_values`, as after `-e`, a bare expression is a statement. Each of `blanks` is read as a value."""
    scan, code, markers = scanned(text)
    code = with_blanks(code, blanks)
    comments = tuple(text.span(*region) for region in scan.comments)
    reader = Reader(Lexer(text, code, vocabulary), allows_values=allows_values)
    clauses = []
    for clause in reader.clauses():
        clauses.append(clause)
        if len(reader.mistakes) >= MAX_MISTAKES:
            break
    nester = Nester(clauses, comments)
    mistakes = _mistakes(text, scan, reader.mistakes)
    is_nesting_known = len(reader.mistakes) < MAX_MISTAKES and all(clause.word != "?" for clause in clauses)
    if is_nesting_known and not (scan.unclosed_comment or any(each.code in _FOREIGN_NOTATIONS for each in mistakes)):
        mistakes += nester.mistakes
    return Module(
        tuple(nester.classes),
        tuple(nester.functions),
        tuple(nester.body),
        tuple(reader.words),
        comments,
        remarks.attach(markers, clauses, code),
        tuple(sorted(mistakes, key=_row)[:MAX_MISTAKES]),
        (*nester.warnings, *remarks.suspect_comments(comments, scan.code)),
    )


def with_blanks(code: str, blanks: Iterable[Span]) -> str:
    """Each becomes one token, which is read as a value."""
    for _, start, end in blanks:
        code = code[:start] + _BLANK * (end - start) + code[end:]
    return code


def clauses_in(text: Text, vocabulary: Vocabulary) -> int | None:
    """How many clauses the text holds, whether or not they nest. None if any cannot be read."""
    scan, code, _ = scanned(text)
    reader = Reader(Lexer(text, code, vocabulary))
    count = sum(1 for _ in takewhile(lambda _: not reader.mistakes, reader.clauses()))
    return None if reader.mistakes or scan.unclosed_strings else count


def _mistakes(text: Text, scan: Scan, unreadable: list[Diagnostic]) -> list[Diagnostic]:
    """Another notation or an open comment explains all the rest, and an open string the rest of its line."""
    if foreign := [mistake for mistake in unreadable if mistake.code in _FOREIGN_NOTATIONS]:
        return foreign[:1]
    if scan.unclosed_comment:
        return [Diagnostic("syntax.unclosed-comment", text.span(*scan.unclosed_comment).place)]
    unclosed = [Diagnostic("syntax.unclosed-string", text.span(*region).place) for region in scan.unclosed_strings]
    explained = set(map(_row, unclosed))
    return unclosed + [mistake for mistake in unreadable if _row(mistake) not in explained]


def parse_expression(text: Text, vocabulary: Vocabulary) -> n.Expression:
    module = parse(text, vocabulary, allows_values=True)
    PseudoError.raise_any(module.mistakes)
    match module.body:
        case (n.Evaluation(value=value),) if not (module.functions or module.classes):
            return value
    raise PseudoError.of("syntax.not-a-value", text.span().place)


def _row(mistake: Diagnostic) -> int:
    place = mistake.place
    return (place.host or place).row if place else 0
