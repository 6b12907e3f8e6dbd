"""One chart for each function and method of a listing, and one for its top level."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ...engine import Program
from ...engine.assembly import is_declaration
from ...source import Span
from ...syntax import Module
from ...syntax import nodes as n
from .flow import FlowBuilder
from .layout import Block, laid_out
from .lettering import LINE_HEIGHT
from .svg import to_svg
from .unreadable import drawable
from .words import Wording


class Flowchart(NamedTuple):
    name: str
    svg: str
    block: Block


class _Part(NamedTuple):
    name: str
    header: Span | None
    body: n.Body

    @property
    def start(self) -> int:
        return (self.header or self.body[0].span).start


def flowcharts(program: Program) -> list[Flowchart]:
    """In the listing's order. The program may be partial. Raises PseudoError for a mistake that no blank explains."""
    program.refuse_if_hidden()
    program = drawable(program)
    wording = Wording(program.listing)
    parts = sorted(_parts(program.module), key=lambda part: part.start)
    charts = []
    names: Counter[str] = Counter()
    for part in parts:
        names[part.name] += 1
        name = part.name if names[part.name] == 1 else f"{part.name}（{names[part.name]}）"
        builder = FlowBuilder(program, wording)
        block = laid_out(builder.chart(part.header, part.body))
        for clause, marker in program.module.markers.items():
            if clause not in builder.marked and _part_holding(clause, parts) is part:
                note = f"{marker}: {clause.line}行目の {wording.code(clause)[:20]}"
                block.label(note, -block.left, block.height + LINE_HEIGHT)
        charts.append(Flowchart(name, to_svg(block, f"{name} の流れ図"), block))
    return charts


def _parts(module: Module) -> Iterator[_Part]:
    for owner in module.classes:
        yield from (_Part(f"{owner.name}.{method.name}", method.span, method.body) for method in owner.methods)
    yield from (_Part(function.name, function.span, function.body) for function in module.functions)
    if module.body:
        yield _Part("大域変数" if all(map(is_declaration, module.body)) else "メイン", None, module.body)


def _part_holding(clause: Span, parts: list[_Part]) -> _Part:
    """The top level's statements may stand on both sides of a function."""
    starts = {part.start: part for part in parts} | {each.span.start: part for part in parts for each in part.body}
    ordered = sorted(starts)
    return starts[ordered[max(bisect_right(ordered, clause.start) - 1, 0)]]
