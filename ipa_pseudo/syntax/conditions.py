"""Build comparisons from their Japanese parts, and join them with `かつ` and `又は`."""

import re
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Literal, NamedTuple

from ..diagnostics import PseudoError
from ..source import Span
from . import nodes as n

_SIGNS = {
    **dict.fromkeys(("=", "=="), "equal"),
    **dict.fromkeys(("≠", "!=", "<>"), "not_equal"),
    **dict.fromkeys(("≦", "<="), "at_most"),
    **dict.fromkeys(("≧", ">="), "at_least"),
    "<": "less",
    ">": "greater",
}
_RELATIONS = (
    ("以上|大きいか|か.*大きい", "at_least"),
    ("以下|小さいか|か.*小さい", "at_most"),
    ("未満|小|少な|下回", "less"),
    ("大|超え|多|上回", "greater"),
    ("異な|以外", "not_equal"),
    ("含まれ|存在|いずれの要素", "is_in"),
    ("を含", "contains"),
    ("", "equal"),
)
_NEGATION = "(?<!少)な(い|く|ければ)"
_NEGATIVE = re.compile(f"{_NEGATION}$")
OPPOSITES = {"equal": "not_equal", "less": "at_least", "greater": "at_most"}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}


class Predicate(NamedTuple):
    """What is said of a subject. `uses` is how often `apply` mentions it."""

    apply: Callable[[n.Expression, Span], n.Expression]
    is_equality: bool = False
    is_bare: bool = False
    uses: int = 1
    alone: n.Expression | None = None  # its meaning with no subject at all, as in `(x ＞ 0) でない`


class Test(NamedTuple):
    """One operand of `かつ` or `又は`: a finished value, or a predicate with or without a subject of its own."""

    span: Span
    subject: n.Expression | None
    predicate: Predicate | None = None


def is_negative(*words: str | None) -> bool:
    return sum(bool(_NEGATIVE.search(word)) for word in words if word) % 2 == 1


def is_condition(value: n.Expression) -> bool:
    """True of a comparison, negated or not: `(y ＞ 5) でない` takes no subject from the test before it."""
    if isinstance(value, n.Operation) and value.name == "not":
        return is_condition(value.operands[0])
    return isinstance(value, n.Logic | n.WithSubject) or (isinstance(value, n.Operation) and value.name in OPPOSITES)


def negated(test: n.Expression, is_negated: bool = True) -> n.Expression:
    if not is_negated:
        return test
    if isinstance(test, n.Operation) and test.name in OPPOSITES:
        return n.Operation(test.span, OPPOSITES[test.name], test.operands)
    return n.Operation(test.span, "not", (test,))


def related(value: n.Expression, words: str, copula: str | None = None) -> Predicate:
    name = next(name for pattern, name in _RELATIONS if re.search(pattern, words))
    is_negated = is_negative(words, copula)
    is_equality = name == "equal" and not is_negated

    def apply(subject: n.Expression, span: Span) -> n.Expression:
        if isinstance(subject, n.AllElements) and subject.is_any and is_equality:
            return n.Operation(span, "is_in", (value, subject.array))
        if isinstance(value, n.AllElements) and value.is_any and is_equality:
            return n.Operation(span, "is_in", (subject, value.array))
        if name == "contains":
            return negated(n.Operation(span, "is_in", (value, subject)), is_negated)
        return negated(n.Operation(span, name, (subject, value)), is_negated)

    return Predicate(apply, is_equality)


def both(first: Predicate, second: Predicate, is_negated: bool) -> Predicate:
    def apply(subject: n.Expression, span: Span) -> n.Expression:
        return negated(n.Logic(span, "and", first.apply(subject, span), second.apply(subject, span)), is_negated)

    return Predicate(apply, uses=2)


def neither(values: Sequence[n.Expression]) -> Predicate:
    def apply(subject: n.Expression, span: Span) -> n.Expression:
        return _chain("and", [n.Operation(span, "not_equal", (subject, value)) for value in values])

    return Predicate(apply, uses=len(values))


def one_of(values: Sequence[n.Expression], copula: str | None) -> Predicate:
    def apply(subject: n.Expression, span: Span) -> n.Expression:
        if is_negative(copula):
            raise PseudoError.of("syntax.unclear-subject", span.place, text=span.shown)
        return _chain("or", [n.Operation(span, "equal", (subject, value)) for value in values])

    return Predicate(apply, uses=len(values))


def said_of_two(
    span: Span, first: n.Expression, second: n.Expression, predicate: Predicate, operator: Literal["and", "or"]
) -> n.Expression:
    """`ともに 0 でない` could mean neither or not both, and a call in the predicate could be meant once or twice."""
    has_call = any(_has_call(part) for part in predicate.apply(first, span).children())
    if has_call or re.search(_NEGATION, span.shown):
        raise PseudoError.of("syntax.unclear-subject", span.place, text=span.shown)
    tests = [_sharing(each, lambda subject: predicate.apply(subject, span)) for each in (first, second)]
    return _chain(operator, tests)


def divisible(divisors: Sequence[n.Expression], is_negated: bool) -> Predicate:
    def apply(subject: n.Expression, span: Span) -> n.Expression:
        if is_negated and len(divisors) > 1:
            raise PseudoError.of("syntax.unclear-negation", span.place, text=span.shown)
        tests = [n.Operation(span, "is_divisible", (subject, divisor)) for divisor in divisors]
        return negated(_chain("and", tests), is_negated)

    return Predicate(apply, uses=len(divisors))


def has_property(word: str, copula: str | None) -> Predicate:
    def apply(subject: n.Expression, span: Span) -> n.Expression:
        if word.startswith("定義"):
            return negated(n.Operation(span, "not_equal", (subject, n.Constant(span, None))), is_negative(word, copula))
        if word[0] in "正負":
            sign = "greater" if word[0] == "正" else "less"
            return negated(n.Operation(span, sign, (subject, n.Constant(span, 0))), is_negative(copula))
        name = {"空": "is_empty", "偶数": "is_even", "奇数": "is_odd"}[word]
        return negated(n.Operation(span, name, (subject,)), is_negative(copula))

    return Predicate(apply)


def signs(span: Span, operands: Sequence[n.Expression], written: Sequence[str]) -> n.Expression:
    """`a ＜ b`, or a range such as `1 ≦ x ≦ n`."""
    names = [_SIGNS[sign] for sign in written]
    if len(names) < 2:
        return n.Operation(span, names[0], tuple(operands)) if names else operands[0]
    is_range = len(names) == 2 and (set(names) <= {"less", "at_most"} or set(names) <= {"greater", "at_least"})
    if not is_range:
        raise PseudoError.of("syntax.chained-comparison", span.place, text=span.shown)
    low, middle, high = operands
    return _sharing(
        middle,
        lambda subject: n.Logic(
            span, "and", n.Operation(span, names[0], (low, subject)), n.Operation(span, names[1], (subject, high))
        ),
    )


def join(tests: Sequence[Test], operators: Sequence[Literal["and", "or"]]) -> n.Expression:
    """A test without a subject takes that of the test before it."""
    tests = _with_alternatives(tests, operators)
    values: list[n.Expression] = []
    between: list[Literal["and", "or"]] = []
    first = 0
    while first < len(tests):
        last = first + 1
        while last < len(tests) and tests[first].predicate and tests[first].subject and not tests[last].subject:
            last += 1
        group, inner = tests[first:last], operators[first : last - 1]
        subject = group[0].subject
        if subject and group[0].predicate and _has_call(subject) and (inner or group[0].predicate.uses > 1):
            neighbours = (*operators[max(first - 1, 0) : first], *operators[last - 1 : last])
            if "or" in inner and "and" in neighbours:
                raise PseudoError.of("syntax.unclear-subject", group[-1].span.place, text=group[-1].span.shown)
            shared = _by_precedence(_said_of(n.Subject(subject.span), group), inner)
            values.append(n.WithSubject(shared.span, subject, shared))
        else:
            values += _said_of(subject, group)
            between += inner
        between += operators[last - 1 : last]
        first = last
    return _by_precedence(values, between)


def _with_alternatives(tests: Sequence[Test], operators: Sequence[Literal["and", "or"]]) -> list[Test]:
    """In `x が 1 又は 2`, the 2 cannot be a condition, so it is another value for x."""
    read = [tests[0]]
    for operator, test in zip(operators, tests[1:], strict=True):
        before, value = read[-1].predicate, test.subject
        is_plain_value = isinstance(value, n.Constant) and type(value.value) is not bool and not test.predicate
        if value and is_plain_value and operator == "or" and before and before.is_bare:
            test = Test(test.span, None, related(value, "")._replace(is_bare=True))
        read.append(test)
    for at, operator in enumerate(operators):
        # `x が 1 又は 2 かつ y が 3` reads as if the two values were in brackets, but `かつ` binds tighter.
        is_listed = operator == "or" and not read[at + 1].subject and (said := read[at].predicate) and said.is_bare
        if is_listed and "and" in operators[max(at - 1, 0) : at + 2]:
            raise PseudoError.of("syntax.unclear-subject", read[at + 1].span.place, text=read[at + 1].span.shown)
    return read


def _said_of(subject: n.Expression | None, group: Sequence[Test]) -> list[n.Expression]:
    values = []
    follows_bare = False
    for span, _, predicate in group:
        if predicate and subject:
            # In `x が 1 又は 2 でない`, the last words could cover both values.
            if follows_bare and not predicate.is_equality:
                raise PseudoError.of("syntax.unclear-subject", span.place, text=span.shown)
            values.append(predicate.apply(subject, span))
            follows_bare = predicate.is_bare
        elif value := (predicate.alone if predicate else subject):
            values.append(value)
        else:
            raise PseudoError.of("syntax.no-subject", span.place, text=span.shown)
    return values


def _sharing(subject: n.Expression, build: Callable[[n.Expression], n.Expression]) -> n.Expression:
    if not _has_call(subject):
        return build(subject)
    test = build(n.Subject(subject.span))
    return n.WithSubject(test.span, subject, test)


def _has_call(value: n.Node) -> bool:
    """Also true of a value with conditions inside, which must not be doubled at each level of nesting."""
    return any(isinstance(node, n.Call | n.MethodCall | n.Logic) for node in n.walk(value))


def _by_precedence(values: Sequence[n.Expression], operators: Sequence[Literal["and", "or"]]) -> n.Expression:
    alternatives = [[values[0]]]
    for operator, value in zip(operators, values[1:], strict=True):
        if operator == "or":
            alternatives.append([])
        alternatives[-1].append(value)
    return _chain("or", [_chain("and", parts) for parts in alternatives])


def _chain(operator: Literal["and", "or"], values: Sequence[n.Expression]) -> n.Expression:
    return reduce(lambda left, right: n.Logic(left.span.to(right.span), operator, left, right), values)
