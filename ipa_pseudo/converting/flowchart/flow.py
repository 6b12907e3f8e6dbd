"""Choose a symbol for each statement, and say where control goes from it. Nothing here has a position."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ...analysis.lowering.statements import PRINT_CALLS
from ...analysis.resolve import loop_left_by
from ...engine import Program
from ...runtime import Op
from ...source import Span
from ...syntax import nodes as n
from ...syntax import written as w
from .lettering import Run, Words
from .symbols import Kind, Symbol, symbol
from .words import Wording

_END = symbol(Kind.TERMINAL, [Run("終了")])
# The exams' loop limits give the condition that ends a loop, and a `while` gives its opposite.
_GOES_ON = Run("続ける条件: ")
_READ_CALLS = ("入力", "入力する")
_RETURNS = re.compile(r"return(?![A-Za-z0-9_])|.*を(返す|返します|返却する)$")


class Stop(NamedTuple):
    """A symbol that no line leaves: a terminal, or the connector of a jump."""

    symbol: Symbol


class Branch(NamedTuple):
    decision: Symbol
    body: "Flow"


class Choice(NamedTuple):
    branches: Sequence[Branch]
    otherwise: "Flow"


class Repetition(NamedTuple):
    start: Symbol
    body: "Flow"
    end: Symbol
    landing: Symbol | None  # the connector after the loop, if anything jumps out


Step = Symbol | Stop | Choice | Repetition
Flow = Sequence[Step]


class FlowBuilder:
    """For one chart, whose loops and connectors it numbers."""

    def __init__(self, program: Program, wording: Wording) -> None:
        self._program = program
        self._wording = wording
        unit = program.unit
        self._functions = {each.name for each in unit.functions}
        self._functions |= {method.name for owner in unit.classes for method in owner.methods}
        self._loops_drawn = 0
        self._open_loops: list[n.Loop] = []
        self._landings: dict[n.Loop, Symbol] = {}
        self.marked: set[Span] = set()
        """The clauses whose markers stand beside a symbol."""

    def chart(self, header: Span | None, body: n.Body) -> Flow:
        start = (
            self._symbol(Kind.TERMINAL, header, self._wording.of_head(header))
            if header
            else symbol(Kind.TERMINAL, [Run("開始")])
        )
        flow = [start, *self._body(body)]
        return [*flow, Stop(_END)] if _goes_on(flow) else flow

    def _symbol(self, kind: Kind, clause: Span, *paragraphs: Words) -> Symbol:
        self.marked.add(clause)
        return symbol(kind, *paragraphs, place=clause.home, marker=self._program.module.markers.get(clause))

    def _body(self, body: n.Body) -> Flow:
        flow: list[Step] = []
        for phrase, group in groupby(body, lambda statement: self._wording.phrase_at(statement.span)):
            statements = list(group)
            if phrase and self._is_one_process(phrase, statements):
                flow.append(self._symbol(Kind.PROCESS, statements[0].span, self._wording.of(phrase)))
            else:
                flow += (step for statement in statements for step in self._statement(statement))
        return flow

    def _is_one_process(self, phrase: Span, statements: Sequence[n.Statement]) -> bool:
        """Whether a line of prose stands for all these statements, and control always comes out at their end."""
        inner = [node for node in n.walk(*statements) if isinstance(node, n.Statement)]
        return (
            len(inner) > 1
            and statements[0].span.start == phrase.start
            and all(each.span.end <= phrase.end for each in inner)
            and not any(isinstance(each, n.Break) or self._ends(each) for each in inner)
        )

    def _statement(self, statement: n.Statement) -> Iterator[Step]:
        span, words = statement.span, self._wording.of(statement.span)
        match statement:
            case n.If():
                yield Choice([self._branch(each) for each in statement.branches], self._body(statement.otherwise))
            case n.While() | n.DoWhile() | n.For() | n.ForEach():
                yield self._repetition(statement)
            case n.Break():
                yield self._symbol(Kind.PROCESS, span, words)
                yield Stop(self._landing(statement))
            case _ if self._ends(statement):
                yield Stop(self._symbol(Kind.TERMINAL, span, words))
            case _:
                yield self._symbol(self._kind(statement), span, words)
                if isinstance(statement, n.Several) and any(map(self._ends, statement.parts)):
                    yield Stop(_END)

    def _branch(self, branch: n.Branch) -> Branch:
        decision = self._symbol(Kind.DECISION, branch.span, self._wording.of_head(branch.span))
        return Branch(decision, self._body(branch.body))

    def _repetition(self, loop: n.Loop) -> Repetition:
        if isinstance(loop, n.While) and self._wording.code(loop.span).startswith("for"):
            # A `for` that a blank makes unreadable stands in the tree as a `while`.
            loop = n.ForEach(loop.span, n.Name(loop.span, ""), loop.condition, loop.body)
        self._loops_drawn += 1
        name = [Run(f"ループ{self._loops_drawn}")]
        if isinstance(loop, n.DoWhile):
            start = self._symbol(Kind.LOOP_START, loop.span, name)
            end = self._symbol(Kind.LOOP_END, loop.closing, name, [_GOES_ON, *self._wording.of_head(loop.closing)])
        else:
            head = self._wording.of_head(loop.span)
            words = [_GOES_ON, *head] if isinstance(loop, n.While) else head
            start, end = self._symbol(Kind.LOOP_START, loop.span, name, words), symbol(Kind.LOOP_END, name)
        self._open_loops.append(loop)
        body = self._body(loop.body)
        self._open_loops.pop()
        return Repetition(start, body, end, self._landings.get(loop))

    def _landing(self, jump: n.Break) -> Symbol:
        loop = loop_left_by(jump, self._open_loops, self._program.module.markers)
        return self._landings.setdefault(loop, symbol(Kind.CONNECTOR, [Run(str(len(self._landings) + 1))]))

    def _ends(self, statement: n.Statement) -> bool:
        """Whether it ends the function or the program."""
        match statement:
            case n.Evaluation(value=w.Phrase(word=word)):
                return word.meaning in (Op.EXIT, Op.FAIL)
            case n.Evaluation(value=n.Call(name="exit")):
                return "exit" not in self._functions
            case w.Unreadable():
                return bool(_RETURNS.match(self._wording.code(statement.span)))
        return isinstance(statement, n.Return | w.Finish)

    def _kind(self, statement: n.Statement) -> Kind:
        nodes = list(n.walk(statement))
        called = {node.name for node in nodes if isinstance(node, n.Call | n.MethodCall)}
        built_in = {node.name for node in nodes if isinstance(node, n.Call)} - self._functions
        if any(isinstance(node, n.Print) for node in nodes) or built_in & {*PRINT_CALLS, *_READ_CALLS}:
            return Kind.DATA
        is_call = isinstance(statement, n.Evaluation) and isinstance(statement.value, n.Call | n.MethodCall)
        return Kind.PREDEFINED if is_call or called & self._functions else Kind.PROCESS


def _goes_on(flow: Flow) -> bool:
    """Whether a line leaves its end."""
    last = flow[-1] if flow else None
    if isinstance(last, Choice):
        return _goes_on(last.otherwise) or any(_goes_on(branch.body) for branch in last.branches)
    return not isinstance(last, Stop)
