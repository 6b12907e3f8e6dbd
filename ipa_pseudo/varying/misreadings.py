"""The slips made in tracing a program, each as the program that the candidate then really follows."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from functools import cache, cached_property, partial
from itertools import pairwise
from typing import NamedTuple

from ..diagnostics import PseudoError
from ..engine import Inputs, Program, Step
from ..judge.excerpt import Excerpt
from ..judge.slips import slips
from ..runtime import Op
from ..source import Span, Text
from ..syntax import nodes as n
from ..syntax import written as w
from .runs import Run
from .sheet import Sheet

LIKELY, POSSIBLE, UNLIKELY, RARE = range(4)
_COMMON = ("1 のずれ", "要素番号と値の取り違え")
_ORDERINGS = (Op.LESS, Op.AT_MOST, Op.GREATER, Op.AT_LEAST)
_CLOSING = re.compile(r"\s*(end ?(?:if|while|for))\s*")
_SIMPLE = (n.Assignment, n.Append, n.Remove, n.Swap, n.Evaluation, n.Break, n.Print, w.Change)
_TESTS_LEFT = "ipaTestsLeft"
# Wrapped round a loop's condition, it gets one test wrong. A pass that it adds is the last.
_MISJUDGE = f"""大域: 整数型: {_TESTS_LEFT} ← 0
大域: 論理型: ipaHasAdded ← false
○論理型: ipaMisjudge(論理型: truth)
  {_TESTS_LEFT} ← {_TESTS_LEFT} － 1
  if ({_TESTS_LEFT} ＝ 0)
    ipaHasAdded ← not truth
    return ipaHasAdded
  endif
  return truth and not (ipaHasAdded and ({_TESTS_LEFT} ＝ -1))"""


class Misreading(NamedTuple):
    cause: str
    """A clause that ends in と: `5 行目の繰返しを 1 回早く終えると`."""
    rank: int
    span: Span | None
    """What is misread, if it is in one place."""
    program: Callable[[], Program | None]
    """None if that is no program."""
    misjudges: Callable[[list[bool | None]], int] | None = None
    """For a loop: given the outcomes of its tests, which one is got wrong. They count from 1, and 0 is none."""

    def is_on(self, lines: Container[int]) -> bool:
        return self.span is None or self.span.line in lines

    def inputs(self, run: Run) -> Inputs:
        inputs = run.start.inputs
        if self.misjudges is None:
            return inputs
        tests = [step.truth for step in run.steps if step.point.node.span == self.span]
        return inputs._replace(settings={**inputs.settings, _TESTS_LEFT: self.misjudges(tests)})


class Misreadings:
    """They are parsed only when they are tried, and then once for all of a problem's questions."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._text = sheet, sheet.listing

    def met_in(self, steps: Iterable[Step]) -> list[Misreading]:
        lines = {step.point.span.line for step in steps}
        return [each for each in self._all if each.is_on(lines)]

    @cached_property
    def _all(self) -> list[Misreading]:
        of_nodes = (each for node in self._sheet.nodes for each in (*self._of_loop(node), *self._of_statement(node)))
        return [*self._of_indexes(), *of_nodes, *self._of_words()]

    def _of_indexes(self) -> Iterator[Misreading]:
        indexes = [w.bare(node.index) for node in self._sheet.nodes if isinstance(node, n.Index)]
        names = {index.name for index in indexes if isinstance(index, n.Name)}
        other = 1 - self._sheet.program.index_base
        if indexes:
            program = partial(self._sheet.changed, self._text, base=other)
            yield Misreading(f"要素番号が {other} から始まると考えると", LIKELY, None, _if_readable(program))
        for node in self._sheet.nodes:
            if isinstance(node, n.Return) and isinstance(node.value, n.Name) and node.value.name in names:
                new = f"{node.value.name} {'＋' if other else '－'} 1"
                yield self._changed(f"で返す要素番号を {other} から数えると", LIKELY, node.value.span, new)

    def _of_loop(self, node: n.Node) -> Iterator[Misreading]:
        if isinstance(node, n.For):
            on, back = "－＋" if node.is_descending else "＋－"
            stop = node.stop.limit if isinstance(node.stop, w.Below) else node.stop
            step = _code(node.step.span) if isinstance(node.step, n.Name) else getattr(node.step, "value", 1)
            for end, sign, cause, rank in (
                (stop, back, "を 1 回早く終える", LIKELY),
                (stop, on, "を 1 回多く行う", POSSIBLE),
                (node.start, on, "の最初の 1 回を飛ばす", POSSIBLE),
            ):
                yield self._changed(f"の繰返し{cause}と", rank, end.span, f"(({_code(end.span)}) {sign} {step})")
            if step == 1 and stop is node.stop:
                way = "増やす" if node.is_descending else "減らす"
                ends = f"({_code(stop.span)}) から ({_code(node.start.span)}) まで"
                header = f"for ({_code(node.counter.span)} を {ends} 1 ずつ{way})"
                yield self._changed("の繰返しを逆の順に行うと", UNLIKELY, node.span, header)
        elif isinstance(node, n.While | n.DoWhile):
            span = node.condition.span
            listing = self._text.replace([(span.start, span.end, f"ipaMisjudge(({_code(span)}))")])
            program = _if_readable(partial(self._sheet.changed, listing, Text.typed("", _MISJUDGE)))
            # The loop may be run many times over, so the cause says which one test it is.
            for cause, rank, test in (
                ("最後に真になる所だけを偽と誤り、繰返しを 1 回早く終える", LIKELY, partial(_last, True)),
                ("最後に偽になる所だけを真と誤り、繰返しを 1 回多く行う", LIKELY, partial(_last, False)),
                ("初めて 2 回続けて真になる所で、2 回目を調べずに繰返しを終える", RARE, _first_repeat),
            ):
                yield Misreading(f"{span.line} 行目の条件が{cause}と", rank, node.span, program, test)

    def _of_nesting(self, node: n.Statement) -> Iterator[Misreading]:
        """A statement next to the end of a block is taken to be on its other side."""
        text, (_, start, end) = self._text.string, node.span
        above, below = text[:start].rpartition("\n")[0], text[end:].partition("\n")[2]
        for offset, row, side in (
            (above.rfind("\n") + 1, above.rpartition("\n")[2], "内"),
            (len(text) - len(below), below.partition("\n")[0], "外"),
        ):
            if (closing := _CLOSING.fullmatch(row)) and "\n" not in text[start:end]:
                first, last = (offset + each for each in closing.span(1))
                swapped = self._text.replace([(start, end, closing[1]), (first, last, text[start:end])])
                cause = f"{node.span.line} 行目が {closing[1]} の{side}側にあると考えると"
                yield Misreading(cause, POSSIBLE, node.span, _if_readable(partial(self._sheet.changed, swapped)))

    def _of_statement(self, node: n.Node) -> Iterator[Misreading]:
        if isinstance(node, _SIMPLE):
            rows = "\n" * _code(node.span).count("\n")
            yield self._changed(f"の「{node.span.shown}」を見落とすと", POSSIBLE, node.span, rows)
            yield from self._of_nesting(node)
        if isinstance(node, n.Assignment) and isinstance(node.value, n.Name | n.Index):
            reverse = f"{_code(node.value.span)} ← {_code(node.target.span)}"
            yield self._changed("の代入の向きを逆に読むと", UNLIKELY, node.span, reverse)
        if isinstance(node, n.Branch):
            for truth, words in (("true", "常に成り立つ"), ("false", "一度も成り立たない")):
                yield self._changed(f"の条件が{words}と考えると", UNLIKELY, node.condition.span, truth)

    def _of_words(self) -> Iterator[Misreading]:
        """Of the mistakes that candidates write into blanks, those that they also read into code."""
        old, nodes = self._text.string, self._sheet.nodes
        indent, ending = old[: len(old) - len(old.lstrip())], old[len(old.rstrip()) :]
        parts = (node.span for node in nodes if isinstance(node, n.Expression | n.Statement) and node.children())
        spans = sorted(parts, key=lambda span: span.end - span.start)
        bounds = [node.span for node in nodes if isinstance(node, n.For)]
        elements = [node.span for node in nodes if isinstance(node, n.Index)]
        earlier: Counter[tuple[str, Span]] = Counter()
        for kind, variant, oddness in slips(Excerpt(self._sheet.program, self._text), defaultdict(list)):
            new = indent + variant + ending
            if oddness > 1 or kind == "文の抜け" or new == old:
                continue
            start = _shared_length(old, new)
            end = len(old) - _shared_length(old[start:][::-1], new[start:][::-1])
            span = next((each for each in spans if each.start <= start and end <= each.end), None)
            changes_number = len(new) - len(old) + end > start and new[start].isdigit()
            adds_division = sum(map(new.count, "÷/")) > sum(map(old.count, "÷/"))  # with no word on its fraction
            is_far_fetched = changes_number or adds_division or (oddness and span not in elements)
            if span and not is_far_fetched and not any(each.start <= start < each.end for each in bounds):
                rank = RARE if oddness else self._rank(kind, span, earlier[kind, span])
                earlier[kind, span] += not oddness
                misread = new[span.start : span.end + len(new) - len(old)]
                cause = f"の「{span.shown}」を「{' '.join(misread.split())}」と取り違えると"
                yield self._changed(cause, min(rank, RARE), span, misread)

    def _rank(self, kind: str, span: Span, earlier: int) -> int:
        """An ordering is first misread at its boundary, then reversed. A loop that never ran would be noticed."""
        if kind != "比較の向きや境界の誤り":
            return (POSSIBLE if kind in _COMMON else UNLIKELY) + earlier
        words = (word for word in self._sheet.program.module.words if span.start <= word.span.end <= span.end)
        if any(word.meaning in _ORDERINGS for word in words):
            if not earlier:
                return LIKELY
        elif earlier:
            return RARE
        loops = (node.condition.span for node in self._sheet.nodes if isinstance(node, n.While | n.DoWhile))
        return UNLIKELY if any(each.start <= span.start < each.end for each in loops) else POSSIBLE

    def _changed(self, cause: str, rank: int, span: Span, new: str) -> Misreading:
        def program() -> Program:
            return self._sheet.changed(self._text.replace([(span.start, span.end, new)]))

        return Misreading(f"{span.line} 行目{cause}", rank, span, _if_readable(program))


def _last(outcome: bool, tests: list[bool | None]) -> int:
    return max((at for at, truth in enumerate(tests, 1) if truth is outcome), default=0)


def _first_repeat(tests: list[bool | None]) -> int:
    return next((at for at, pair in enumerate(pairwise(tests), 2) if all(pair)), 0)


def _shared_length(one: str, other: str) -> int:
    return bisect_left(range(len(one)), True, key=lambda at: one[: at + 1] != other[: at + 1])


def _code(span: Span) -> str:
    return span.text.string[span.start : span.end]


def _if_readable(build: Callable[[], Program]) -> Callable[[], Program | None]:
    @cache
    def program() -> Program | None:
        try:
            return build()
        except PseudoError:
            return None

    return program
