"""Build the node of a clause. Each method is a rule of the grammar."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeGuard

from ..diagnostics import PseudoError, suggestion
from ..runtime.operations import Op
from ..source import Span
from . import nodes as n
from . import written as w
from .automaton import Move, evaluate
from .clauses import Clause
from .lexer import BLOCK_WORDS, Lexer, Token
from .members import Members
from .type_names import declared_type
from .values import Expressions, ValueBuilder
from .wordings import Form, Word

MAX_EXPRESSION_DEPTH = 250  # CPython's compiler recurses in C
_MOST_LEVELS_PER_TOKEN = 8  # generous: it only spares short clauses the measuring

Parameters = tuple[n.Parameter, ...]
Stride = tuple[n.Expression | None, Word[Op]]


class Builder(ValueBuilder):
    def __init__(self, lexer: Lexer, *, allows_values: bool) -> None:
        super().__init__(lexer)
        self._allows_values = allows_values
        self._members = Members()

    def clause(self, moves: Sequence[Move]) -> Clause:
        built = evaluate(moves, self, self._lexer.span)
        clause = self._members.read(built if isinstance(built, Clause) else Clause("", built.span, built))
        if clause.node and len(moves) * _MOST_LEVELS_PER_TOKEN > MAX_EXPRESSION_DEPTH:
            _check_depth(clause.node, clause.span)
        return clause

    def _type(self, token: Token | None, dimensions: tuple[Expressions, ...] = ()) -> n.DeclaredType | None:
        return declared_type(token, sum(len(sizes) or 1 for sizes in dimensions))

    # ---- Headers and declarations

    def function_header(
        self, span: Span, word: Token, name: Token, parameters: Parameters | None, result: Token | None
    ) -> Clause:
        return Clause("function", span, n.Function(span, str(name), parameters or (), self._type(result), ()))

    def procedure_header(self, span: Span, name: Token, parameters: Parameters | None, result: Token | None) -> Clause:
        return Clause("○", span, n.Function(span, str(name), parameters or (), self._type(result), ()))

    def typed_header(self, span: Span, result: Token, name: Token, parameters: Parameters) -> Clause:
        return self.procedure_header(span, name, parameters, result)

    def class_header(self, span: Span, name: Token) -> Clause:
        return Clause("class", span, n.Class(span, str(name), (), ()))

    def parameters(self, span: Span, *parameters: n.Parameter) -> Parameters:
        return parameters

    def parameter(self, span: Span, type_name: Token | None, name: Token, *dimensions: Expressions) -> n.Parameter:
        return n.Parameter(span, str(name), self._type(type_name, dimensions))

    def dimension(self, span: Span, *sizes: n.Expression) -> Expressions:
        return sizes

    def declarator(self, span: Span, name: Token, *rest: Expressions | n.Expression | None) -> n.Declaration:
        dimensions = tuple(part for part in rest if isinstance(part, tuple))
        value = rest[-1] if isinstance(rest[-1], n.Expression) else None
        sizes = tuple(size for sizes in dimensions for size in sizes)
        return n.Declaration(span, self._name(name), self._type(None, dimensions), sizes, value)

    def declarators(self, span: Span, *parts: n.Declaration | Token) -> tuple[n.Declaration | Token, ...]:
        return parts

    def local_declaration(
        self, span: Span, type_name: Token | None, parts: tuple[n.Declaration | Token, ...], is_global: bool = False
    ) -> n.Statement:
        is_global = is_global or bool(type_name and type_name.startswith("大域"))
        declarations = []
        for part in parts:
            if isinstance(part, Token):
                type_name = part
            else:
                declared = declared_type(type_name, part.type.dimensions if part.type else 0)
                declarations.append(n.Declaration(part.span, part.target, declared, part.sizes, part.value, is_global))
        return n.Several(span, tuple(declarations))

    def global_declaration(
        self, span: Span, type_name: Token | None, parts: tuple[n.Declaration | Token, ...]
    ) -> n.Statement:
        return self.local_declaration(span, type_name, parts, is_global=True)

    # ---- Blocks

    def if_clause(self, span: Span, condition: n.Expression) -> Clause:
        return Clause("if", span, n.Branch(span, condition, ()))

    def elseif_clause(self, span: Span, condition: n.Expression) -> Clause:
        return Clause("elseif", span, n.Branch(span, condition, ()))

    def else_clause(self, span: Span) -> Clause:
        return Clause("else", span)

    def while_clause(self, span: Span, condition: n.Expression) -> Clause:
        return Clause("while", span, n.While(span, condition, ()))

    def do_clause(self, span: Span) -> Clause:
        return Clause("do", span)

    def for_clause(self, span: Span, loop: n.Statement) -> Clause:
        return Clause("for", span, replace(loop, span=span))

    def end_clause(self, span: Span, word: Word[str]) -> Clause:
        return Clause(word.meaning, span)

    def counter(self, span: Span, *words: Token) -> n.Name:
        return self._name(words[-1])

    def stride(self, span: Span, step: n.Expression | None, verb: Word[Op]) -> Stride:
        return step, verb

    def counted(
        self, span: Span, counter: n.Name, start: n.Expression, stop: n.Expression, stride: Stride | None
    ) -> n.For:
        step, is_descending = (stride[0], stride[1].meaning is Op.SUBTRACT) if stride else (None, False)
        return n.For(span, counter, start, stop, step or n.Constant(span, 1), is_descending, ())

    def counted_below(
        self, span: Span, counter: n.Name, start: n.Expression, limit: n.Expression, stride: Stride | None
    ) -> n.For:
        return self.counted(span, counter, start, w.Below(limit.span, limit), stride)

    def step_first(
        self, span: Span, counter: n.Name, start: n.Expression, step: n.Expression, stop: n.Expression, verb: Word[Op]
    ) -> n.For:
        return self.counted(span, counter, start, stop, (step, verb))

    def counted_to(
        self, span: Span, counter: n.Name, start: n.Expression, to: Word[Op], stop: n.Expression, step: n.Expression
    ) -> n.For:
        return self.counted(span, counter, start, stop, (step, to))

    def each(self, span: Span, counter: n.Name, array: n.Expression) -> n.ForEach:
        return n.ForEach(span, counter, array, ())

    def each_of(self, span: Span, array: n.Name, name: Token) -> n.ForEach:
        return self.each(span, self._name(name), array)

    def each_backward(self, span: Span, counter: n.Name, array: n.Expression) -> n.ForEach:
        return self.each(span, counter, w.Backward(array.span, array))

    def each_backward_of(self, span: Span, array: n.Name, name: Token) -> n.ForEach:
        return self.each_backward(span, self._name(name), array)

    # ---- Statements

    def assignments(self, span: Span, *parts: n.Statement) -> n.Statement:
        return parts[0] if len(parts) == 1 else n.Several(span, parts)

    def assignment(
        self, span: Span, target: n.Expression, value: n.Expression, manner: n.Filling | None = None
    ) -> n.Statement:
        if isinstance(every := w.bare(target), w.Elements) and not every.is_any:
            target, manner = every.array, n.Filling.EVERY_ELEMENT
        elif isinstance(target, w.Whole) and manner is not n.Filling.EVERY_ELEMENT:
            manner = n.Filling.WHOLE
        if isinstance(w.bare(target), n.Unknown):
            return n.Evaluation(span, value)
        return n.Fill(span, _target(target), value, manner) if manner else n.Assignment(span, _target(target), value)

    def become(self, span: Span, target: n.Expression, value: n.Expression, verb: Word[n.Filling]) -> n.Statement:
        return self.assignment(span, target, value, verb.meaning)

    def all_become(self, span: Span, target: n.Expression, value: n.Expression, verb: Word[object]) -> n.Statement:
        return self.assignment(span, target, value, n.Filling.EVERY_ELEMENT)

    def store_in(self, span: Span, value: n.Expression, target: n.Expression) -> n.Statement:
        return self.assignment(span, target, value)

    def change(self, span: Span, target: n.Expression, amount: n.Expression, verb: Word[Op]) -> n.Statement:
        return w.Change(span, _target(target), verb, amount)

    def change_by_one(self, span: Span, target: n.Expression, verb: Word[Op]) -> n.Statement:
        return self.change(span, target, n.Constant(span, 1), verb)

    def add(self, span: Span, target: n.Expression, value: n.Expression, verb: Word[n.Adding]) -> n.Statement:
        return self._append(span, target, value, n.End.LAST, verb)

    def add_to(self, span: Span, value: n.Expression, target: n.Expression, verb: Word[n.Adding]) -> n.Statement:
        return self._append(span, target, value, n.End.LAST, verb)

    def add_at(
        self,
        span: Span,
        target: n.Expression,
        end: Word[n.End],
        value: n.Expression,
        verb: Word[n.Adding] | None = None,
    ) -> n.Statement:
        return self._append(span, target, value, end.meaning, verb)

    def _append(
        self, span: Span, target: n.Expression, value: n.Expression, end: n.End, verb: Word[n.Adding] | None
    ) -> n.Statement:
        if isinstance(value, w.Elements) and not value.is_any:
            return n.Append(span, _target(target), value.array, end, n.Adding.JOINED)
        return n.Append(span, _target(target), value, end, verb.meaning if verb else n.Adding.ELEMENT)

    def remove(self, span: Span, target: n.Expression, end: Word[n.End | None] | None = None) -> n.Statement:
        return n.Remove(span, _target(target), end.meaning if end else None)

    def insert(self, span: Span, place: n.Expression, value: n.Expression) -> n.Statement:
        if not (isinstance(place, w.Phrase) and place.word.meaning is Form.PLACE):
            raise _misplaced(span)
        return n.Several(span, (n.Append(span, _target(place.operands[0]), value), n.Evaluation(span, place)))

    def remove_at(self, span: Span, array: n.Expression, position: n.Expression, verb: Word[Op]) -> n.Statement:
        return n.Evaluation(span, w.Phrase(span, verb, (_target(array), position)))

    def sort(self, span: Span, array: n.Expression, verb: Word[Op]) -> n.Statement:
        return n.Evaluation(span, w.Phrase(span, verb, (_target(array),)))

    def empty(self, span: Span, kind: Word[n.Filling], name: Token) -> n.Statement:
        return n.Fill(span, self._name(name), n.Call(kind.span, str(kind.detail), ()), kind.meaning)

    def take_out(self, span: Span, source: n.Expression, verb: Word[Op], target: n.Expression | None) -> n.Statement:
        value = w.Phrase(source.span.to(verb.span), verb, (source,))
        return self.assignment(span, target, value) if target else n.Evaluation(span, value)

    def series(self, span: Span, *items: n.Expression) -> Expressions:
        return items

    def swap(self, span: Span, items: Expressions) -> n.Statement:
        if len(items) != 2:
            raise PseudoError.of("syntax.swap-count", span.place, count=len(items))
        return n.Swap(span, _target(items[0]), _target(items[1]))

    def swap_with(self, span: Span, *items: n.Expression) -> n.Statement:
        return self.swap(span, items)

    def print(
        self,
        span: Span,
        items: n.Expression | Expressions,
        verb: Word[str | None] | None = None,
        and_new_line: Token | None = None,
    ) -> n.Statement:
        if verb and verb.detail:
            if not isinstance(every := items if isinstance(items, tuple) else w.bare(items), w.Elements):
                raise _misplaced(verb.span)
            items = replace(every, array=w.Backward(every.span, every.array))
        ending = (n.NewLine(span),) if and_new_line else ()
        return n.Print(span, (items if isinstance(items, tuple) else (items,)) + ending, verb.meaning if verb else None)

    def print_and_finish(
        self, span: Span, items: n.Expression | Expressions, verb: Word[str | None], and_finish: Token
    ) -> n.Statement:
        return n.Several(span, (self.print(span, items, verb), self.finish(span)))

    def print_newline(self, span: Span) -> n.Statement:
        return n.Print(span, (n.NewLine(span),), None)

    def read(self, span: Span, target: n.Expression) -> n.Statement:
        return n.Assignment(span, _target(target), n.Call(span, "入力", ()))

    def evaluation(self, span: Span, written: n.Expression) -> n.Statement:
        value = w.bare(written)
        if isinstance(value, n.NewLine):
            return self.print_newline(span)
        is_field = isinstance(value, n.Name) and self._members.expects_fields and value.name != "end"
        if self._allows_values or is_field or isinstance(value, n.Call | n.MethodCall | n.Unknown):
            return n.Evaluation(span, written)
        first = value.tests[0] if isinstance(value, w.Joined) else value
        if isinstance(first, w.Signs) and first.signs[0].meaning is Op.EQUAL and len(first.signs[0].span.shown) == 1:
            raise PseudoError.of("syntax.equals-for-arrow", first.signs[0].span.place)
        if isinstance(value, n.Name) and value.name in ("end", "continue"):
            raise PseudoError.of("syntax.bare-end" if value.name == "end" else "syntax.continue", span.place)
        keywords = suggestion(value.name, (*BLOCK_WORDS, "return", "break")) if isinstance(value, n.Name) else ""
        raise PseudoError.of("syntax.no-effect", span.place, text=span.shown[:40], nearby=keywords)

    def invocation(self, span: Span, value: n.Expression) -> n.Statement:
        return self.evaluation(span, n.Call(value.span, value.name, ()) if isinstance(value, n.Name) else value)

    def return_value(self, span: Span, value: n.Expression | None = None) -> n.Statement:
        return n.Return(span, value)

    def leave_loop(self, span: Span, words: Word[n.Leaving]) -> n.Statement:
        return n.Break(span, words.meaning, words.detail)

    def leave_named_loop(self, span: Span, name: Token, words: Word[n.Leaving]) -> n.Statement:
        return n.Break(span, words.meaning, str(name))

    def finish(self, span: Span) -> n.Statement:
        return w.Finish(span)

    def end_program(self, span: Span, words: Word[Op]) -> n.Statement:
        return n.Evaluation(span, w.Phrase(span, words, ()))

    def nothing(self, span: Span) -> n.Statement:
        return n.Several(span, ())


def _check_depth(root: n.Node, span: Span) -> None:
    pending = [(root, 1)]
    for node, depth in pending:
        if depth > MAX_EXPRESSION_DEPTH:
            raise PseudoError.of("limit.expression", span.place, limit=MAX_EXPRESSION_DEPTH)
        is_chain = isinstance(node, w.Joined | w.Predicate | w.Sentence)  # each part will be a level deeper
        pending += [(child, depth + (len(node.children()) if is_chain else 1)) for child in node.children()]


def _misplaced(span: Span) -> PseudoError:
    return PseudoError.of("syntax.misplaced-phrase", span.place, text=span.shown)


def _target(written: n.Expression) -> n.Target:
    value = w.bare(written)
    if isinstance(value, w.Phrase) and value.word.meaning is Op.CHARACTER:
        return n.Index(value.span, _target(value.operands[0]), value.operands[1], is_ordinal=True)
    if not isinstance(value, n.Target):
        raise PseudoError.of("syntax.not-assignable", value.span.place, text=value.span.shown)
    return replace(value, array=_target(value.array)) if _has_wrapped_array(value) else value


def _has_wrapped_array(target: n.Expression) -> TypeGuard[n.Index]:
    """`a の値[1]` must store into `a`, as `a[1]` does."""
    return isinstance(target, n.Index) and (isinstance(target.array, w.Wrapped) or _has_wrapped_array(target.array))
