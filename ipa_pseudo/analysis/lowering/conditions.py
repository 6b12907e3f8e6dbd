"""Lower conditions: give each test its subject, and group the tests by `かつ` and `又は`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from itertools import pairwise
from typing import Literal

from ...diagnostics import PseudoError
from ...runtime.operations import OPPOSITES, Op
from ...source import Span
from ...syntax import written as w
from ...syntax.wordings import Form
from .. import lowered as n
from .values import Values, has_call

Connective = Literal["and", "or"]
Test = Callable[[n.Expression], n.Expression]


class Conditions(Values):
    def _signs(self, node: w.Signs) -> n.Expression:
        span, ops, operands = node.span, [sign.meaning for sign in node.signs], list(map(self._lower, node.operands))
        if len(ops) == 1:
            return self._operation(span, ops[0], *operands)
        if len(ops) > 2 or not (set(ops) <= {Op.LESS, Op.AT_MOST} or set(ops) <= {Op.GREATER, Op.AT_LEAST}):
            raise PseudoError.of("syntax.chained-comparison", span.place, text=span.shown)
        low, middle, high = operands
        return _sharing(
            middle,
            lambda it: _chain("and", [n.Operation(span, ops[0], (low, it)), n.Operation(span, ops[1], (it, high))]),
        )

    def _joined(self, written: Sequence[n.Expression], connectives: Sequence[Connective]) -> n.Expression:
        """A test without a subject takes that of the test before it."""
        if several := self._with_subjects_listed(written, connectives):
            return self._of_several([several], Form.ANY, lambda it: self._said_of(it, several.predicate, several.span))
        tests = self._with_alternatives(written, connectives)
        values: list[n.Expression] = []
        between: list[Connective] = []
        first = 0
        while first < len(tests):
            last = first + 1
            while last < len(tests) and _lends_subject(tests[first]) and _lacks_subject(tests[last]):
                last += 1
            inner = connectives[first : last - 1]
            group = self._group(tests[first:last], inner)
            if len(group) < last - first:
                neighbours = (*connectives[max(first - 1, 0) : first], *connectives[last - 1 : last])
                if "or" in inner and "and" in neighbours:
                    raise _unclear(tests[last - 1].span)
            else:
                between += inner
            values += group
            between += connectives[last - 1 : last]
            first = last
        return _by_precedence(values, between)

    def _with_subjects_listed(
        self, tests: Sequence[n.Expression], connectives: Sequence[Connective]
    ) -> w.Sentence | None:
        """In `a 又は b が 0`, an `a` that cannot be a condition is another subject."""
        *others, last = tests
        if not (isinstance(last, w.Sentence) and _lends_subject(last)) or set(connectives) != {"or"}:
            return None
        if last.predicate.is_negated or any(self._is_truth(each) is not False for each in others):
            return None
        return w.Sentence(others[0].span.to(last.span), (*others, *last.subjects), last.predicate)

    def _with_alternatives(
        self, tests: Sequence[n.Expression], connectives: Sequence[Connective]
    ) -> list[n.Expression]:
        """In `x が 1 又は 2`, the 2 cannot be a condition, so it is another value for x."""
        read = [tests[0]]
        for connective, test in zip(connectives, tests[1:], strict=True):
            if connective == "or" and _is_bare(read[-1]) and self._is_truth(test) is False:
                test = w.Sentence(test.span, (), w.Predicate(test.span, (test,), None))
            read.append(test)
        for at, connective in enumerate(connectives):
            # `x が 1 又は 2 かつ y が 3` reads as if the two values were in brackets, but `かつ` binds tighter.
            is_listed = connective == "or" and _is_bare(read[at]) and _lacks_subject(read[at + 1])
            if is_listed and "and" in connectives[max(at - 1, 0) : at + 2] and not self._is_flag(read[at + 1]):
                raise _unclear(read[at + 1].span)
        for at in reversed(range(len(connectives))):
            read[at] = _sharing_divisibility(read[at], read[at + 1])
        return read

    def _is_truth(self, written: n.Expression) -> bool | None:
        """None if only the run can tell."""
        match value := w.bare(written):
            case w.Signs() | w.Sentence() | w.Joined():
                return True
            case w.Operator() | w.Phrase() if isinstance(op := value.word.meaning, Op):
                return True if op is Op.NOT else None if op.may_give_truth else False
            case n.Constant():
                return None if type(value.value) is bool else False
        declared = self._declared(value)
        return declared and declared == ("論理型", 0)

    def _is_flag(self, test: n.Expression) -> bool:
        """`ready である` or `(y ＞ 5) でない`, which says nothing of the subject before it."""
        said = test.predicate if isinstance(test, w.Sentence) and not test.subjects else None
        return bool(said and not said.word and said.copula and self._is_truth(said.values[0]))

    def _group(self, tests: Sequence[n.Expression], connectives: Sequence[Connective]) -> list[n.Expression]:
        """A value for each of the tests that share a subject, or one for all if they must share its evaluation."""
        head = tests[0]
        if not isinstance(head, w.Sentence):
            return [self._lower(head)]
        if not head.subjects:
            if head.predicate.word or not head.predicate.copula:
                raise PseudoError.of("syntax.no-subject", head.span.place, text=head.span.shown)
            return [self._alone(head)]
        sentences = [test for test in tests if isinstance(test, w.Sentence)]

        def whole(subject: n.Expression) -> n.Expression:
            return _by_precedence(self._each_said_of(subject, sentences), connectives)

        if head.quantifier:
            return [self._of_several(sentences, head.quantifier.meaning, whole)]
        (written,) = head.subjects
        if isinstance(elements := w.bare(written), w.Elements):
            return [self._of_elements(elements, sentences, whole)]
        subject = self._lower(written)
        if head.is_pair:
            subject = self._partner(written, subject, head.predicate.values[0])
        is_repeated = connectives or head.predicate.upper or len(head.predicate.values) > 1
        return (
            [_sharing(subject, whole)] if is_repeated and has_call(subject) else self._each_said_of(subject, sentences)
        )

    def _each_said_of(self, subject: n.Expression, sentences: Sequence[w.Sentence]) -> list[n.Expression]:
        values = [self._said_of(subject, sentences[0].predicate, sentences[0].span)]
        for before, test in pairwise(sentences):
            said = test.predicate
            is_plain = not (said.word or said.is_bare or isinstance(w.bare(said.values[0]), n.Constant))
            may_be_flag = is_plain and self._is_truth(said.values[0]) is None
            is_equality = not (said.is_negated or said.upper) and (not said.word or said.word.meaning is Op.EQUAL)
            if self._is_flag(test) or (may_be_flag and before.predicate.is_bare and not is_equality):
                values.append(self._alone(test))
            elif before.predicate.is_bare and not is_equality:
                raise _unclear(test.span)  # in `x が 1 又は 2 でない`, the last words could cover both values
            elif may_be_flag:
                either = n.Operation(test.span, Op.FLAG_OR_EQUAL, (subject, self._lower(said.values[0])))
                values.append(_negated(either, said.is_negated))
            else:
                values.append(self._said_of(subject, said, test.span))
        return values

    def _alone(self, flag: w.Sentence) -> n.Expression:
        value: n.Expression = self._lower(flag.predicate.values[0])
        return n.Operation(flag.span, Op.NOT, (value,)) if flag.predicate.is_negated else value

    def _of_several(self, sentences: Sequence[w.Sentence], quantifier: Form, test: Test) -> n.Expression:
        """`ともに 0 でない` could mean neither or not both, and a call in the predicate one call or two."""
        sentence, predicates = sentences[0], [each.predicate for each in sentences if not self._is_flag(each)]
        span, said, last = sentence.span, sentence.predicate, sentence.subjects[-1]
        is_negated = quantifier is Form.EVERY and any(each.is_negated for each in predicates)
        if is_negated or any(has_call(self._lower(value)) for each in sentences for value in each.predicate.values):
            raise _unclear(span)
        subjects = [self._partner(each, self._lower(each), last) for each in sentence.subjects[:-1]]
        subjects.append(self._lower(last))
        if quantifier is Form.ALIKE:
            if said.is_negated or sentences[1:] or any(map(has_call, subjects[1:-1])):
                raise _unclear(span)
            return _chain("and", [self._operation(span, Op.EQUAL, *pair) for pair in pairwise(subjects)])
        return _chain("or" if quantifier is Form.ANY else "and", [_sharing(each, test) for each in subjects])

    def _of_elements(self, elements: w.Elements, sentences: Sequence[w.Sentence], test: Test) -> n.Expression:
        span, array = sentences[0].span.to(sentences[-1].span), self._lower(elements.array)
        if not elements.is_any and any(each.predicate.is_negated for each in sentences):
            raise _unclear(span)  # none of them, or not all
        match each := test(n.Element(elements.span)):
            case n.Operation(op=Op.EQUAL, operands=(n.Element(), sought)) if elements.is_any:
                return n.Operation(span, Op.IS_IN, (sought, array))
        return n.Quantified(span, array, each, elements.is_any)

    def _said_of(self, subject: n.Expression, said: w.Predicate, span: Span) -> n.Expression:
        meaning = said.word.meaning if said.word else Op.EQUAL
        if said.upper:
            limits = (replace(said, copula=None, upper=None), said.upper)
            between = _chain("and", [self._said_of(subject, limit, span) for limit in limits])
            return _negated(between, bool(said.copula and said.copula.is_negated))
        if isinstance(meaning, Op) and len(said.values) == 1 and isinstance(of := w.bare(said.values[0]), w.Elements):
            return self._against_elements(subject, meaning, of, said, span)
        values = list(map(self._lower, said.values))
        if said.word and said.word.row.implied is not None:
            values.append(n.Constant(span, said.word.row.implied))
        if said.word and said.word.row.by_length:
            subject, *values = (n.Operation(each.span, Op.MEASURE, (each,)) for each in (subject, *values))
        if meaning is Op.IS_DIVISIBLE and said.is_negated and values[1:]:
            raise PseudoError.of("syntax.unclear-negation", span.place, text=span.shown)
        if meaning in (Form.ONE_OF, Form.MULTIPLE_OF_ONE) and said.copula and said.copula.is_negated:
            raise _unclear(span)

        def each(op: Op) -> list[n.Expression]:
            return [self._operation(span, op, subject, value) for value in values]

        match meaning:
            case Form.ONE_OF:
                return _chain("and", each(Op.NOT_EQUAL)) if said.is_negated else _chain("or", each(Op.EQUAL))
            case Op():
                test = _chain("and", each(meaning)) if values else n.Operation(span, meaning, (subject,))
            case Form.MULTIPLE_OF_ONE:
                test = _chain("or", each(Op.IS_DIVISIBLE))
            case Form.ABOVE_BY:
                test = n.Operation(span, Op.AT_LEAST, (subject, n.Operation(span, Op.ADD, tuple(values))))
            case Form.BELOW_BY:
                test = n.Operation(span, Op.AT_MOST, (subject, n.Operation(span, Op.SUBTRACT, tuple(values))))
            case Form.CONTAINS | Form.DIVIDES:
                test = n.Operation(span, Op.IS_IN if meaning is Form.CONTAINS else Op.IS_DIVISIBLE, (*values, subject))
            case _:
                within = n.Logic(span, "and", each(Op.AT_LEAST)[0], each(Op.AT_MOST)[1])
                test = _negated(within, meaning is Form.OUTSIDE)
        return _negated(test, said.is_negated)

    def _against_elements(
        self, subject: n.Expression, op: Op, elements: w.Elements, said: w.Predicate, span: Span
    ) -> n.Expression:
        """`x が a の全ての要素より大きい`."""
        if said.is_negated or isinstance(subject, n.Element) or (said.word and said.word.row.by_length):
            raise _unclear(span)
        array = self._lower(elements.array)
        if op is Op.EQUAL and elements.is_any:
            return n.Operation(span, Op.IS_IN, (subject, array))
        element = n.Element(elements.span)
        return _sharing(
            subject, lambda it: n.Quantified(span, array, n.Operation(span, op, (it, element)), elements.is_any)
        )


def _lacks_subject(test: n.Expression) -> bool:
    return isinstance(test, w.Sentence) and not test.subjects


def _lends_subject(test: n.Expression) -> bool:
    return isinstance(test, w.Sentence) and bool(test.subjects) and not test.is_pair


def _is_bare(test: n.Expression) -> bool:
    return isinstance(test, w.Sentence) and test.predicate.is_bare


def _sharing_divisibility(test: n.Expression, following: n.Expression) -> n.Expression:
    """In `x が 3 又は 5 の倍数`, the 3 is a divisor too. A 0 or a 1 would be a value."""
    match test, following:
        case (
            w.Sentence(predicate=w.Predicate(values=(n.Constant(value=int(divisor)),)) as bare) as sentence,
            w.Sentence(subjects=(), predicate=w.Predicate(word=word) as said),
        ) if bare.is_bare and word and word.meaning is Op.IS_DIVISIBLE and not said.is_negated and divisor > 1:
            return replace(sentence, predicate=replace(said, values=bare.values))
    return test


def _unclear(span: Span) -> PseudoError:
    return PseudoError.of("syntax.unclear-subject", span.place, text=span.shown)


def _negated(test: n.Expression, is_negated: bool) -> n.Expression:
    if not is_negated:
        return test
    if isinstance(test, n.Operation) and test.op in OPPOSITES:
        return n.Operation(test.span, OPPOSITES[test.op], test.operands)
    return n.Operation(test.span, Op.NOT, (test,))


def _sharing(subject: n.Expression, test: Test) -> n.Expression:
    if not has_call(subject):
        return test(subject)
    shared = test(n.Subject(subject.span))
    return n.WithSubject(shared.span, subject, shared)


def _by_precedence(values: Sequence[n.Expression], connectives: Sequence[Connective]) -> n.Expression:
    alternatives = [[values[0]]]
    for connective, value in zip(connectives, values[1:], strict=True):
        if connective == "or":
            alternatives.append([])
        alternatives[-1].append(value)
    return _chain("or", [_chain("and", parts) for parts in alternatives])


def _chain(connective: Connective, values: Sequence[n.Expression]) -> n.Expression:
    return reduce(lambda left, right: n.Logic(left.span.to(right.span), connective, left, right), values)
