"""The mistakes that candidates make, found in the tree of an answer and spliced into its text."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from ..runtime.operations import OPPOSITES, Op
from ..source import Span, fold
from ..syntax import nodes as n
from ..syntax import written as w
from ..syntax.wordings import FAMILIES, Word
from .excerpt import Excerpt

Peers = Mapping[str, Sequence[str]]
"""For each variable, those that it could be confused with."""
Confusions = Mapping[str, Mapping[object, Sequence[str]]]
"""By a wording's family and meaning, what is written in its place."""

_COMPARISONS: Confusions = {
    "SIGN": {
        Op.LESS: ("≦", "＞"),
        Op.AT_MOST: ("＜", "≧"),
        Op.GREATER: ("≧", "＜"),
        Op.AT_LEAST: ("＞", "≦"),
        Op.EQUAL: ("≠", "≧", "≦"),
        Op.NOT_EQUAL: ("＝", "＜", "＞"),
    },
    "RELATION": {
        Op.LESS: ("以下", "より大きい"),
        Op.AT_MOST: ("より小さい", "以上"),
        Op.GREATER: ("以上", "より小さい"),
        Op.AT_LEAST: ("より大きい", "以下"),
        Op.EQUAL: ("と等しくない", "以上", "以下"),
        Op.NOT_EQUAL: ("と等しい",),
    },
    "RELATION by length": {
        Op.LESS: ("文字以下", "より長い"),
        Op.AT_MOST: ("より短い", "文字以上"),
        Op.GREATER: ("文字以上", "より短い"),
        Op.AT_LEAST: ("より長い", "文字以下"),
    },
    "LIKENESS": {Op.EQUAL: ("が等しくない",), Op.NOT_EQUAL: ("が等しい",)},
    "COMPARATIVE": {Op.LESS: ("が大きい",), Op.GREATER: ("が小さい",)},
    "COPULA": {None: ("でない", "である")},
    "DIVISIBLE": {Op.IS_DIVISIBLE: ("で割り切れない", "で割り切れる")},
}
_OPERATORS: Confusions = {
    "OPERATOR": {
        Op.ADD: ("－", "×"),
        Op.SUBTRACT: ("＋",),
        Op.MULTIPLY: ("＋", "÷"),
        Op.DIVIDE: ("×",),
        Op.REMAINDER: ("÷",),
        Op.SHIFT_LEFT: (">>",),
        Op.SHIFT_RIGHT: ("<<",),
        Op.BIT_AND: ("∨", "▽"),
        Op.BIT_OR: ("∧", "▽"),
        Op.BIT_XOR: ("∧", "∨"),
    },
    "PREFIX": {Op.NEGATE: ("",)},
    "PHRASE": {Op.QUOTIENT: ("の余り",), Op.REMAINDER: ("の商",)},
    "DIRECTION": {Op.ADD: ("減らす",), Op.SUBTRACT: ("増やす",)},
}
_LOGIC: Confusions = {
    "CONNECTIVE": {"and": ("又は",), "or": ("かつ",)},
    "PREFIX": {Op.NOT: ("",)},
    "CONSTANT": {True: ("false",), False: ("true",)},
}
_IN_ASCII = {"≦": "<=", "≧": ">=", "≠": "!=", "＝": "==", "＜": "<", "＞": ">", "又は": "or", "かつ": "and"}
_TAKES_A_PLACE = (n.Index, n.Field, n.MethodCall, n.Assignment, n.Declaration, n.Append, n.For, n.ForEach, w.Change)
_SIZES = (Op.LENGTH, Op.ROW_COUNT, Op.COLUMN_COUNT)
_RAISES_LEFT = {Op.GREATER: True, Op.AT_MOST: True, Op.LESS: False, Op.AT_LEAST: False}


class Slip(NamedTuple):
    """`oddness` counts what would give it away as a choice: an added term, and one amid other arithmetic."""

    changes: Sequence[tuple[Span, str]]
    oddness: int = 0


def slips(answer: Excerpt, peers: Peers) -> Iterator[tuple[str, str, int]]:
    """Each variant of the answer: the kind of mistake, its text and its oddness."""
    for kind, find in _KINDS:
        for changes, oddness in find(answer, peers):
            yield kind, answer.with_changes(changes), oddness


def _reworded(confusions: Confusions, answer: Excerpt) -> Iterator[Slip]:
    for word in answer.words:
        meaning, written = word.meaning, fold(answer.text_of(word.span))
        if word.is_negated and isinstance(meaning, Op):
            meaning = OPPOSITES.get(meaning, meaning)
        family = next(name for name, rows in FAMILIES.items() if word.row in rows)
        others = confusions.get(family + " by length" * word.row.by_length, {}).get(meaning, ())
        if family in ("COPULA", "DIVISIBLE"):  # the same words, with the negation put in or taken out
            others = [others[word.is_negated]] if others else []
        is_ascii = written.isascii() and len(written) > 1
        for other in others:
            yield Slip([(word.span, _IN_ASCII.get(other, other) if is_ascii else answer.signed(other))])


def _comparison(answer: Excerpt, peers: Peers) -> Iterator[Slip]:
    yield from _reworded(_COMPARISONS, answer)
    for node in answer.nodes:
        if isinstance(node, w.Sentence) and node.predicate.is_bare:  # `i が n`, with no word for "equals"
            for ending in (" でない", " 以上", " 以下"):
                yield Slip([(node.span, answer.text_of(node.span) + ending)])


def _off_by_one(answer: Excerpt, peers: Peers) -> Iterator[Slip]:
    for node in answer.nodes:
        if _is_offset(node) and _number(answer, node.children()[1]) == 1:
            yield Slip([(node.span, answer.text_of(node.children()[0].span))])
    for node in answer.nodes:
        if (number := _number(answer, node)) is not None:
            sign = answer.parents.get(node)
            is_signed = isinstance(sign, w.Operator) and (sign.word.meaning is Op.NEGATE or _is_offset(sign))
            yield from (Slip([(node.span, str(each))]) for each in (number + 1, number - 1) if each >= is_signed)


def _added_one(answer: Excerpt, peers: Peers) -> Iterator[Slip]:
    offset_already = {node.children()[0].span.end for node in answer.nodes if _is_offset(node)}
    for node in answer.nodes:
        parent = answer.parents[node] if isinstance(node, n.Name) or _is_size(node) else None
        if parent is None or node.span.end in offset_already:
            continue
        is_first = parent.children()[0] is node
        if not (is_first and (isinstance(parent, _TAKES_A_PLACE) or _is_size(parent))):
            for sign in "＋－":
                if sign != _shift_of_boundary(answer, node):
                    shifted = answer.gap.join((answer.text_of(node.span), answer.signed(sign), "1"))
                    yield Slip([(node.span, shifted)], 1 + (is_first and isinstance(parent, w.Operator)))


def _number(answer: Excerpt, node: n.Node) -> int | None:
    """One that is written in digits, and not implied by a wording."""
    is_written = isinstance(node, n.Constant) and answer.text_of(node.span).isdecimal()
    return int(answer.text_of(node.span)) if is_written else None


def _is_offset(node: n.Node) -> bool:
    match node:
        case w.Operator(word=Word(meaning=Op.ADD | Op.SUBTRACT), operands=(_, n.Constant(value=int()))):
            return True
    return False


def _is_size(node: n.Node) -> bool:
    return isinstance(node, w.Phrase) and node.word.meaning in _SIZES


def _shift_of_boundary(answer: Excerpt, side: n.Node) -> str | None:
    """The shift of a comparison's whole side that only repeats another slip: `x ＞ b－1` is `x ≧ b`."""
    match answer.parents.get(side):
        case (
            w.Signs(operands=(left, _), signs=(word,))
            | w.Sentence(subjects=(left,), predicate=w.Predicate(word=Word() as word))
        ):
            is_left = side is left
        case w.Predicate(word=Word() as word):
            is_left = False
        case _:
            return None
    if word not in answer.words or word.is_negated or word.meaning not in _RAISES_LEFT:
        return None
    return "＋" if _RAISES_LEFT[word.meaning] == is_left else "－"


def _swapped(answer: Excerpt, peers: Peers) -> Iterator[Slip]:
    for one, other in combinations(answer.names, 2):
        if other.name in peers[one.name] and _role(answer, one) != _role(answer, other):
            yield Slip([(one.span, answer.text_of(other.span)), (other.span, answer.text_of(one.span))])


def _role(answer: Excerpt, node: n.Node) -> object:
    """The same for two operands whose order does not matter, such as the terms that one sum subtracts."""
    match parent := answer.parents.get(node):
        case w.Operator(word=Word(meaning=Op.ADD | Op.SUBTRACT | Op.MULTIPLY as op)):
            is_subtracted = op is Op.SUBTRACT and node is parent.operands[1]
            chained = (Op.MULTIPLY,) if op is Op.MULTIPLY else (Op.ADD, Op.SUBTRACT)
            while isinstance(outer := answer.parents.get(parent), w.Operator) and outer.word.meaning in chained:
                parent = outer
            return parent, is_subtracted
        case w.Signs(signs=(Word(meaning=Op.EQUAL | Op.NOT_EQUAL),)) | n.Swap() | w.Phrase(is_pair=True):
            return parent
    return node


def _index_for_element(answer: Excerpt, peers: Peers) -> Iterator[Slip]:
    for outer in (node for node in answer.nodes if isinstance(node, n.Index)):
        for node in n.walk(outer.index):
            if isinstance(node, n.Index) and node.array.span != node.span != answer.parents[node].span:
                yield Slip([(node.span, answer.text_of(node.index.span))])


def _operator(answer: Excerpt, peers: Peers) -> Iterator[Slip]:
    yield from _reworded(_OPERATORS, answer)
    if len(answer.nodes) == 1 and (number := _number(answer, answer.nodes[0])):
        yield Slip([(answer.nodes[0].span, f"-{number}")], 1)


def _bit_pattern(answer: Excerpt, peers: Peers) -> Iterator[Slip]:
    for node in (each for each in answer.nodes if isinstance(each, n.BinaryDigits)):
        value = int(node.digits, 2)
        for other in (value ^ 0xFF, value << 1 & 0xFF, value >> 1, value ^ 1, int(node.digits[::-1], 2)):
            yield Slip([(node.span, f"{other:08b}")])


def _another_variable(answer: Excerpt, peers: Peers) -> Iterator[Slip]:
    return (Slip([(name.span, other)]) for name in answer.names for other in peers[name.name])


def _dropped_statement(answer: Excerpt, peers: Peers) -> Iterator[Slip]:
    statements = [node for node in answer.nodes if isinstance(node, n.Statement)]
    lines = [node for node in statements if not isinstance(answer.parents.get(node), n.Several)]
    return (Slip([(node.span, "")]) for node in lines if lines[1:] and not isinstance(node, n.If | n.Loop))


_KINDS: Sequence[tuple[str, Callable[[Excerpt, Peers], Iterator[Slip]]]] = (
    ("比較の向きや境界の誤り", _comparison),
    ("1 のずれ", _off_by_one),
    ("1 のずれ", _added_one),
    ("変数や添字の入れ違い", _swapped),
    ("要素番号と値の取り違え", _index_for_element),
    ("演算子や符号の誤り", _operator),
    ("ビット列の誤り", _bit_pattern),
    ("論理の誤り", lambda answer, _: _reworded(_LOGIC, answer)),
    ("別の変数との取り違え", _another_variable),
    ("文の抜け", _dropped_statement),
)
