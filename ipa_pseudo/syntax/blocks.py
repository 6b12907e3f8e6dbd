"""Nest clauses into blocks, functions and classes."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from ..diagnostics import Diagnostic, PseudoError
from ..source import Span
from . import nodes as n
from . import written as w
from .clauses import CLOSERS, HEADERS, MAX_BLOCKS, MAX_LOOPS, Clause, indent_of
from .do_loops import closing_whiles
from .remarks import says_nothing_is_done

_ENDS_A_BODY = ("elseif", "else", "endif", "endwhile", "endfor", "endfunction", "endclass", "■", *HEADERS)


class Nester:
    def __init__(self, clauses: Sequence[Clause], comments: Sequence[Span]) -> None:
        self.mistakes: list[Diagnostic] = []
        self.warnings: list[Diagnostic] = []
        self.classes: list[n.Class] = []
        self.functions: list[n.Function] = []
        self.body: list[n.Statement] = []
        self._clauses = clauses
        self._position = 0
        self._open: list[Clause] = []
        self._comments = comments
        self._misaligned: list[Clause] = []  # blocks closed by a word to the left of their opening
        try:
            self._closing_whiles = closing_whiles(clauses)
            self._top_level()
        except PseudoError as error:
            self.mistakes = list(error.diagnostics)

    def _top_level(self) -> None:
        while clause := self._peek():
            if clause.word == "class":
                self.classes.append(self._class())
            elif clause.word in HEADERS:
                self.functions.append(self._function())
            elif clause.word in _ENDS_A_BODY:
                self._stray()
            else:
                self.body.append(self._statement())

    def _peek(self) -> Clause | None:
        return self._clauses[self._position] if self._position < len(self._clauses) else None

    def _take(self) -> Clause:
        self._position += 1
        return self._clauses[self._position - 1]

    def _take_if(self, *words: str) -> Clause | None:
        clause = self._peek()
        return self._take() if clause and clause.word in words else None

    def _stray(self) -> None:
        clause = self._take()
        opener = next((opener for opener, closer in CLOSERS.items() if closer == clause.word), "if")
        code = "syntax.drawn-notation" if clause.word == "■" else "syntax.stray-word"
        self.mistakes.append(Diagnostic(code, clause.span.place, word=clause.word, opener=opener))

    def _class(self) -> n.Class:
        header = self._take()
        assert isinstance(header.node, n.Class)
        self._open.append(header)
        fields: list[n.Declaration] = []
        methods: list[n.Function] = []
        while (clause := self._peek()) and clause.word not in ("endclass", "class"):
            if clause.word in HEADERS:
                methods.append(self._function())
            elif declarations := _declarations(clause):
                fields += declarations
                self._take()
            elif clause.word in _ENDS_A_BODY:
                self._stray()
            elif isinstance(clause.node, w.Unreadable):  # reported already
                self._take()
            else:
                self.mistakes.append(Diagnostic("syntax.statement-in-class", self._statement().span.place))
        self._close(header)
        return replace(header.node, fields=tuple(fields), methods=tuple(methods))

    def _function(self) -> n.Function:
        header = self._take()
        assert isinstance(header.node, n.Function)
        self._misaligned.clear()
        if header.word == "function":
            self._open.append(header)
            body = self._body()
            self._close(header)
            return replace(header.node, body=body)
        first = self._peek()
        is_indented = first is not None and first.indent > header.indent
        has_end_word = any(clause.word in ("■", "endfunction") for clause in self._up_to_next_header())
        statements: list[n.Statement] = []
        while (clause := self._peek()) and clause.word not in (*HEADERS, "endclass", "endfunction", "■"):
            if clause.word in _ENDS_A_BODY:
                self._stray()
            elif not has_end_word and (
                clause.indent <= header.indent if is_indented else self._ends_flat_function(statements, clause)
            ):
                break
            else:
                statements.append(self._statement())
        if self._take_if("■", "endfunction"):
            pass
        elif is_indented:
            self._check_dedent(header.node, statements)
        elif call := _endless_call(header.node, statements):
            self.mistakes.append(Diagnostic("syntax.unclear-function-end", call.span.place, name=call.name))
        return replace(header.node, body=tuple(statements))

    def _check_dedent(self, function: n.Function, body: Sequence[n.Statement]) -> None:
        """Only the indentation ended the function, so lines that stray from it leave its end in doubt."""
        following, depth = [], 0
        for clause in self._up_to_next_header():
            depth -= clause.word in ("endif", "endwhile", "endfor")
            following += [clause] if depth == 0 and clause.word in ("", "if", "while", "for") else []
            depth += clause.word in ("if", "while", "for", "do")
        body_indent = indent_of(body[0].span) if body else 0
        strays = [each.span for each in body if indent_of(each.span) < body_indent and _endless_call(function, [each])]
        if any(clause.indent >= body_indent for clause in following[1:]) and not _always_returns(body):
            strays.append(following[0].span)
        if strays:
            self.mistakes.append(Diagnostic("syntax.ragged-indentation", strays[0].place, name=function.name))

    def _ends_flat_function(self, statements: Sequence[n.Statement], clause: Clause) -> bool:
        """With no indentation to go by, only what could never belong to the function ends it."""
        if _always_returns(statements):
            return not isinstance(clause.node, n.Return)
        if not any(declaration.is_global for declaration in _declarations(clause)):
            return False
        return all(map(_declarations, self._up_to_next_header()))

    def _up_to_next_header(self) -> Iterator[Clause]:
        rest = (self._clauses[at] for at in range(self._position, len(self._clauses)))
        return takewhile(lambda clause: clause.word not in HEADERS, rest)

    def _body(self) -> n.Body:
        statements = []
        opening = self._clauses[self._position - 1]
        while (clause := self._peek()) and not self._closes_do(clause):
            if clause.word not in _ENDS_A_BODY:
                statements.append(self._statement())
            elif clause.word in ("elseif", "else") and all(block.word != "if" for block in self._open):
                self._stray()
            else:
                break
        if clause and not statements and not self._has_remark(opening.span, clause.span):
            self.warnings.append(Diagnostic("syntax.empty-block", opening.span.place, word=opening.word))
        return tuple(statements)

    def _has_remark(self, opening: Span, closing: Span) -> bool:
        """Whether a comment says that the block is empty on purpose."""
        first, last = (
            bisect_left(self._comments, each.start, key=lambda span: span.start) for each in (opening, closing)
        )
        return any(map(says_nothing_is_done, self._comments[first:last]))

    def _closes_do(self, clause: Clause) -> bool:
        if clause.word != "while" or self._open[-1].word != "do":
            return False
        if self._closing_whiles is None:
            return clause.indent <= self._open[-1].indent
        return self._position in self._closing_whiles

    def _statement(self) -> n.Statement:
        clause = self._take()
        if clause.word in ("", "?"):
            assert isinstance(clause.node, n.Statement)
            return clause.node
        self._open.append(clause)
        if len(self._open) > MAX_BLOCKS + sum(block.word in HEADERS for block in self._open[:2]):
            raise PseudoError.of("limit.nesting", clause.span.place, limit=MAX_BLOCKS)
        if sum(block.word in ("while", "for", "do") for block in self._open) > MAX_LOOPS:
            raise PseudoError.of("limit.loops", clause.span.place, limit=MAX_LOOPS)
        if clause.word == "if":
            return self._if(clause)
        body = self._body()
        closing = self._close(clause)
        if isinstance(clause.node, n.While | n.For | n.ForEach):
            return replace(clause.node, body=body)
        condition = closing.node.condition if closing and isinstance(closing.node, n.While) else None
        return n.DoWhile(clause.span, body, condition or n.Constant(clause.span, False), (closing or clause).span)

    def _if(self, opening: Clause) -> n.If:
        branches = []
        clause: Clause | None = opening
        while clause:
            assert isinstance(clause.node, n.Branch)
            branches.append(replace(clause.node, body=self._body()))
            clause = self._take_if("elseif")
        otherwise: n.Body = ()
        if last := self._take_if("else"):
            otherwise = self._body()
            while extra := self._take_if("elseif", "else"):
                self.mistakes.append(
                    Diagnostic("syntax.after-else", extra.span.place, word=extra.word, line=last.span.line)
                )
                self._body()
        self._close(opening)
        return n.If(opening.span, tuple(branches), otherwise)

    def _close(self, opening: Clause) -> Clause | None:
        self._open.pop()
        wanted = CLOSERS[opening.word]
        if closing := self._take_if(wanted):
            if closing.indent < opening.indent:
                self._misaligned.append(opening)
            return closing
        found = self._peek()
        is_block_end = found is not None and found.word in ("endif", "endwhile", "endfor")
        belongs_outside = found and any(CLOSERS[block.word] == found.word for block in self._open)
        if (
            found
            and is_block_end
            and (not belongs_outside or 0 < found.indent == opening.indent != self._open[-1].indent)
        ):
            self._take()
            facts = {"word": found.word, "opener": opening.word, "line": opening.span.line, "wanted": wanted}
            self.mistakes.append(Diagnostic("syntax.mismatched-end", found.span.place, **facts))
            return None
        # An inner block that took this one's closing word is the one that lacks its own.
        inner = (
            inner for inner in self._misaligned if inner.word == opening.word and inner.span.start > opening.span.start
        )
        unclosed = next(inner, opening)
        self._misaligned.clear()
        facts = {"opener": unclosed.word, "line": unclosed.span.line, "wanted": wanted}
        self.mistakes.append(Diagnostic("syntax.missing-end", unclosed.span.place, **facts))
        return None


def _always_returns(body: Sequence[n.Statement]) -> bool:
    last = body[-1] if body else None
    if isinstance(last, n.If):
        return _always_returns(last.otherwise) and all(_always_returns(branch.body) for branch in last.branches)
    return isinstance(last, n.Return)


def _endless_call(function: n.Function, body: Sequence[n.Statement]) -> n.Call | None:
    """A call to itself that nothing can avoid. It was meant to stand after the function, whose end is then unknown."""
    for statement in body:
        nodes = list(n.walk(statement))
        calls = [node for node in nodes if isinstance(node, n.Call)]
        if any(isinstance(node, n.Return) for node in nodes) or any(call.name == "exit" for call in calls):
            return None
        if not any(isinstance(node, n.If | n.Loop | w.Joined) for node in nodes):
            for call in calls:
                if call.name == function.name and len(call.arguments) == len(function.parameters):
                    return call
    return None


def _declarations(clause: Clause) -> list[n.Declaration]:
    parts = clause.node.parts if isinstance(clause.node, n.Several) else ()
    return [part for part in parts if isinstance(part, n.Declaration)]
