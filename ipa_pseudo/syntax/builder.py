"""Turn lark's tree for a clause into a node. Each method is a rule of the grammar."""

import re
from dataclasses import replace

from lark import Token, Tree

from ..diagnostics import PseudoError, suggestion
from ..source import Span, fold
from . import nodes as n
from .clauses import Clause
from .lexer import BLOCK_WORDS, Lexer
from .members import Members
from .phrases import as_whole
from .type_names import declared_type
from .values import Expressions, ValueBuilder

MAX_EXPRESSION_DEPTH = 250  # CPython's compiler recurses in C

_PRINT_CALLS = ("print", "出力", "出力する", "表示", "表示する", "印字", "印字する")
_SEPARATORS = (("コンマ|カンマ", ","), ("空白|スペース", " "), ("改行(区切|で区切)", "\n"))
_CHANGES = {
    **dict.fromkeys(("INCREASE", "ADD"), "add"),
    **dict.fromkeys(("DECREASE", "SUBTRACT"), "subtract"),
    **dict.fromkeys(("MULTIPLY", "MULTIPLY_BY"), "multiply"),
    "DIVIDE": "divide",
}

Parameters = tuple[n.Parameter, ...]
Stride = tuple[n.Expression | None, bool]


class Builder(ValueBuilder):
    def __init__(self, lexer: Lexer, *, allows_values: bool) -> None:
        super().__init__(lexer)
        self._allows_values = allows_values
        self._members = Members()

    def clause(self, tree: Tree[Token]) -> Clause:
        built = self._build(tree)
        clause = self._members.read(built if isinstance(built, Clause) else Clause("", built.span, built))
        level = [clause.node] if clause.node else []
        for _ in range(MAX_EXPRESSION_DEPTH):
            level = list({child: None for node in level for child in node.children()})
            if not level:
                return clause
        raise PseudoError.of("limit.expression", clause.span.place, limit=MAX_EXPRESSION_DEPTH)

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
        self._types[str(name)] = declared = self._type(type_name, dimensions)
        return n.Parameter(span, str(name), declared)

    def dimension(self, span: Span, *sizes: n.Expression) -> Expressions:
        return sizes

    def declarator(self, span: Span, name: Token, *rest: Expressions | n.Expression | None) -> n.Declaration:
        dimensions = tuple(part for part in rest if isinstance(part, tuple))
        value = rest[-1] if isinstance(rest[-1], n.Expression) else None
        sizes = tuple(size for sizes in dimensions for size in sizes)
        return n.Declaration(span, n.Name(self._span(name), str(name)), self._type(None, dimensions), sizes, value)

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
                self._types[part.target.name] = declared
                declarations.append(replace(part, type=declared, is_global=is_global))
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

    def end_clause(self, span: Span, word: Token) -> Clause:
        return Clause(word.lower().replace(" ", "").replace("procedure", "function"), span)

    def counter(self, span: Span, *words: Token) -> Token:
        return words[-1]

    def stride(self, span: Span, step: n.Expression | None, verb: Token) -> Stride:
        return step, verb.type == "DECREASE"

    def counted(self, span: Span, name: Token, start: n.Expression, stop: n.Expression, stride: Stride | None) -> n.For:
        step, is_descending = stride or (None, False)
        if isinstance(step, n.Constant) and type(step.value) is int and step.value < 0 and not is_descending:
            step, is_descending = n.Constant(step.span, -step.value), True
        counter = n.Name(self._span(name), str(name))
        return n.For(span, counter, as_whole(start), as_whole(stop), step or n.Constant(span, 1), is_descending, ())

    def step_first(
        self, span: Span, name: Token, start: n.Expression, step: n.Expression, stop: n.Expression, verb: Token
    ) -> n.For:
        return self.counted(span, name, start, stop, self.stride(span, step, verb))

    def counted_to(
        self, span: Span, name: Token, start: n.Expression, word: Token, stop: n.Expression, step: n.Expression | None
    ) -> n.For:
        return self.counted(span, name, start, stop, (step, word.lower() != "to"))

    def each(self, span: Span, name: Token, array: n.Expression) -> n.ForEach:
        return n.ForEach(span, n.Name(self._span(name), str(name)), array, ())

    def each_of(self, span: Span, array: Token, name: Token) -> n.ForEach:
        return self.each(span, name, n.Name(self._span(array), str(array)))

    # ---- Statements

    def assignments(self, span: Span, *parts: n.Statement) -> n.Statement:
        return parts[0] if len(parts) == 1 else n.Several(span, parts)

    def assignment(self, span: Span, target: n.Expression, value: n.Expression) -> n.Statement:
        if isinstance(target, n.AllElements) and not target.is_any:
            return n.Fill(span, target.array, value)
        is_plain = isinstance(value, n.Constant) and isinstance(value.value, int | float)
        if is_plain and self._names_whole_array(span, target):
            return n.Fill(span, target, value)
        return n.Assignment(span, _target(target), value)

    set_to = assignment

    def _names_whole_array(self, span: Span, target: n.Expression) -> bool:
        """True of `a[] ← 0`, and of `a を 0 で初期化する` where a is declared as an array."""
        words = fold(span.text.string[target.span.end : span.end]).replace(" ", "")
        declared = self._types.get(target.name) if isinstance(target, n.Name) else None
        return bool(
            re.match(r"\[,*\]", words) or (declared and declared.dimensions and re.search("[でに]初期化", words))
        )

    def store_in(self, span: Span, value: n.Expression, target: n.Expression) -> n.Statement:
        return self.assignment(span, target, value)

    def change(self, span: Span, target: n.Expression, amount: n.Expression, verb: Token) -> n.Statement:
        return n.Assignment(span, _target(target), n.Operation(span, _CHANGES[verb.type], (target, amount)))

    def change_by_one(self, span: Span, target: n.Expression, verb: Token) -> n.Statement:
        name = "add" if "インクリメント" in verb else "subtract"
        return n.Assignment(span, _target(target), n.Operation(span, name, (target, n.Constant(span, 1))))

    def prepend(self, span: Span, target: n.Expression, value: n.Expression) -> n.Statement:
        return n.Append(span, _target(target), value, is_first=True)

    def append(self, span: Span, target: n.Expression, value: n.Expression) -> n.Statement:
        return n.Append(span, _target(target), value)

    def append_to(self, span: Span, value: n.Expression, target: n.Expression) -> n.Statement:
        return self.append(span, target, value)

    def remove(self, span: Span, target: n.Expression, words: Token) -> n.Statement:
        return n.Remove(span, _target(target), "先頭" in words)

    def series(self, span: Span, *items: n.Expression) -> Expressions:
        return items

    def swap(self, span: Span, items: Expressions) -> n.Statement:
        if len(items) != 2:
            raise PseudoError.of("syntax.swap-count", span.place, count=len(items))
        return n.Swap(span, _target(items[0]), _target(items[1]))

    def swap_with(self, span: Span, *items: n.Expression) -> n.Statement:
        return self.swap(span, items)

    def print(self, span: Span, items: n.Expression | Expressions, words: str = "") -> n.Statement:
        items = items if isinstance(items, tuple) else (items,)
        separator = next((sign for pattern, sign in _SEPARATORS if re.search(pattern, words)), None)
        spread = tuple(item.array if isinstance(item, n.AllElements) and not item.is_any else item for item in items)
        ending = (n.NewLine(span),) if re.search("して?,?改行", words) else ()
        return n.Print(span, spread + ending, separator or (" " if spread != items else None))

    def print_newline(self, span: Span) -> n.Statement:
        return n.Print(span, (n.NewLine(span),), None)

    def read(self, span: Span, target: n.Expression) -> n.Statement:
        return n.Assignment(span, _target(target), n.Call(span, "入力", ()))

    def evaluation(self, span: Span, value: n.Expression) -> n.Statement:
        if isinstance(value, n.Call) and value.name in _PRINT_CALLS and value.name not in self._lexer.functions:
            return self.print(span, value.arguments)
        if isinstance(value, n.NewLine):
            return self.print_newline(span)
        is_field = isinstance(value, n.Name) and self._members.expects_fields and value.name != "end"
        if self._allows_values or is_field or isinstance(value, n.Call | n.MethodCall):
            return n.Evaluation(span, value)
        if equals := re.match(r"[^=＝<>＜＞!！]*([=＝])(?![=＝])", span.text.string[span.start : span.end]):
            sign = Span(span.text, span.start + equals.start(1), span.start + equals.end(1))
            raise PseudoError.of("syntax.equals-for-arrow", sign.place)
        if isinstance(value, n.Name) and value.name in ("end", "continue"):
            raise PseudoError.of("syntax.bare-end" if value.name == "end" else "syntax.continue", span.place)
        keywords = suggestion(value.name, (*BLOCK_WORDS, "return", "break")) if isinstance(value, n.Name) else ""
        raise PseudoError.of("syntax.no-effect", span.place, text=span.shown[:40], nearby=keywords)

    def invocation(self, span: Span, value: n.Expression) -> n.Statement:
        return self.evaluation(span, n.Call(value.span, value.name, ()) if isinstance(value, n.Name) else value)

    def return_value(self, span: Span, value: n.Expression | None = None) -> n.Statement:
        return n.Return(span, value)

    def leave_loop(self, span: Span, words: Token) -> n.Statement:
        marker, is_named, _ = words.partition("の行から")
        return n.Break(span, marker.strip("()") if is_named else None)

    def leave_program(self, span: Span) -> n.Statement:
        return n.Evaluation(span, n.Operation(span, "exit", ()))

    def nothing(self, span: Span) -> n.Statement:
        return n.Several(span, ())


def _target(value: n.Expression) -> n.Target:
    if isinstance(value, n.Operation) and value.name == "character" and isinstance(value.operands[0], n.Target):
        return n.Index(value.span, value.operands[0], value.operands[1], is_ordinal=True)
    if not isinstance(value, n.Target):
        raise PseudoError.of("syntax.not-assignable", value.span.place, text=value.span.shown)
    return value
