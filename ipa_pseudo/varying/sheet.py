"""A problem's program as a question about a run prints it: whole, with no trace of its blanks."""

import re
import textwrap
from collections.abc import Iterable, Mapping
from functools import cached_property

from ..analysis import index_base
from ..diagnostics import PseudoError
from ..engine import Inputs, Point, Probe, Program
from ..problem import Problem
from ..problem.moments import is_on_line, line_name
from ..runtime import Value, literal
from ..source import Scan, Span, Text, read_listing
from ..syntax import nodes as n

_MARKERS = "αβγδεζηθ"
_TELLTALE = re.compile("空欄|解答|正解|例[:：えは )）]")


class Sheet:
    """A program, with what it takes to build it again with a change."""

    def __init__(self, problem: Problem, listing: Text, given: list[Text]) -> None:
        self.problem, self.listing, self.given = problem, listing, given
        self.program = self.changed(listing)

    @classmethod
    def as_printed(cls, problem: Problem) -> "Sheet":
        """Its lines keep the problem's own numbers."""
        return cls(problem, *_filled(problem))

    @classmethod
    def rewritten(cls, problem: Problem) -> "Sheet":
        listing, given = _filled(problem)
        comments = (text.span(*region) for text in (*given, listing) for region in Scan(text.string).comments)
        whole = problem._replace(spec=problem.spec._replace(index_base=index_base(comments, problem.spec.index_base)))
        joined = "\n".join(_clean_copy(text.string) for text in given).strip()
        try:
            return cls.typed(whole, _clean_copy(listing.string), joined)
        except PseudoError:
            cls.as_printed(problem)  # which points to where the mistake was typed
            raise

    @classmethod
    def typed(cls, problem: Problem, listing: str, given: str) -> "Sheet":
        return cls(problem, read_listing(problem.name, listing), [Text.typed("given", given)] if given else [])

    def changed(self, listing: Text, *more_given: Text, base: int | None = None) -> Program:
        """Every run here is short, so optimising would cost more than it saves."""
        spec = self.problem.spec
        base = spec.index_base if base is None else base
        return Program(listing, [*self.given, *more_given], index_base=base, division=spec.division, optimise=False)

    @cached_property
    def nodes(self) -> list[n.Node]:
        """The listing's, as written."""
        module = self.program.module
        return list(n.walk(*module.classes, *module.functions, *module.body))

    def point_on(self, line: str, inputs: Inputs) -> Point | None:
        """The first clause on a marked or numbered line."""
        probe = Probe()
        self.program.run(inputs, probe=probe, max_steps=1)
        found = (point for point in probe.points if is_on_line(point, line, self.program))
        return min(found, key=lambda point: point.span.start, default=None)

    def marking(self, point: Point) -> tuple[str, list[tuple[Span, str]]]:
        """What a question calls the point's line, and the comment that marks it so, if it has room for one."""
        text, start, _ = point.span
        markers = list(self.program.unit.markers.values())
        if point.marker and markers.count(point.marker) == 1:
            return point.marker, []
        end = (text.string + "\n").index("\n", start)
        is_taken = point.marker or any(start < comment.start < end for comment in self.program.module.comments)
        free = [each for each in _MARKERS if not any(each in other.string for other in (text, *self.given))]
        if is_taken or point.span.end > end or not free:
            return line_name(point.span.line), []
        return free[0], [(text.span(end, end), f"  /* {free[0]} */")]

    def initial_values(self, settings: Mapping[str, Value]) -> dict[str, tuple[Span, str]]:
        """For each setting whose declaration has a value, the change that prints it there instead."""
        changes = {}
        for name, value in settings.items():
            declaration = self.program.declared_globals.get(name)
            is_node = name in self.program.nodes.variables  # in a listing, `{3, 1, 2}` would be an array
            if declaration and declaration.value and not (declaration.sizes or is_node):
                is_bits = bool(declaration.type and declaration.type.element == "8ビット型")
                changes[name] = declaration.value.span, spelled(value, is_bits=is_bits)
        return changes

    def data_changes(self, inputs: Inputs) -> list[tuple[Span, str]]:
        """Those that print a run's data in the program."""
        in_given = [(self.given[0].span(at.start, at.end), literal(value)) for at, value in inputs.literals.items()]
        return [*in_given, *self.initial_values(inputs.settings).values()]

    def texts(self, changes: Iterable[tuple[Span, str]]) -> tuple[str, str]:
        """The listing and `given`. Every line stays on its row."""
        edits = [(span, _on_as_many_rows(new, span)) for span, new in changes]
        listing, *given = (
            text.replace((span.start, span.end, new) for span, new in edits if span.text is text).string
            for text in (self.listing, *self.given)
        )
        return listing + "\n", "\n".join(given)


def spelled(value: Value, *, is_bits: bool) -> str:
    if is_bits and isinstance(value, list):
        return "{" + ", ".join(spelled(item, is_bits=True) for item in value) + "}"
    return f"{value:08b}" if is_bits and type(value) is int else literal(value)


def _filled(problem: Problem) -> tuple[Text, list[Text]]:
    if missing := [label for label in problem.blank_labels if label not in problem.spec.key]:
        raise PseudoError.of("vary.no-key", name=problem.name, labels="、".join(missing))
    return problem.filled(problem.spec.key)


def _clean_copy(code: str) -> str:
    """Without the comments that speak of the old question, or the rows that captions and deleted lines left."""
    for start, end in reversed(Scan(code).comments):
        if _TELLTALE.search(code[start:end]):
            code = code[:start] + code[end:]
    rows = textwrap.dedent("\n".join(row.rstrip() for row in code.split("\n")))
    return re.sub(r"\n{3,}", "\n\n", rows).strip("\n")


def _on_as_many_rows(new: str, old: Span) -> str:
    text, start, end = old
    breaks = re.findall(r"\n[ \t\u3000]*", text.string[start:end])
    if breaks:
        new = new.replace("}, ", "}," + breaks[-1], len(breaks))
    return new + "\n" * (len(breaks) - new.count("\n"))
