"""What a problem lacks whichever choice is right, and how its code uses those names."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from ...analysis.bindings import root_of
from ...diagnostics import Diagnostic, PseudoError
from ...engine import Program
from ...problem import Case, Problem, texts_of
from ...problem.gaps import PROSE, missing_parts
from ...source import Fills, find_blanks, fold
from ...syntax import nodes as n
from ...syntax import written as w

NAME = r"[^\W\dぁ-ゖ][^\Wぁ-ゖ]*"


def names_in(text: str) -> list[str]:
    return re.findall(f"[A-Za-z_][A-Za-z0-9_]*|{NAME}", fold(text))


class Survey:
    """Raises PseudoError if not even a partial program can be made."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.cases: list[Case] = [*problem.spec.cases, *problem.question.cases]
        options = [choice.fills for choice in problem.question.choices.values() if choice.fills]
        self._options: list[Fills] = [{**problem.spec.key, **fills} for fills in options]
        self.is_keyed = bool(problem.question.answer or not options)
        self.fillings: list[Fills] = [problem.spec.key] if self.is_keyed else self._options
        """The answers that may be the right ones."""
        self._programs: dict[int, Program] = {}
        self.program = next((each for each in self.programs() if not each.mistakes), None) or min(
            self.programs(), key=lambda each: len(each.mistakes)
        )

    def _program(self, fills: Fills) -> Program:
        if id(fills) not in self._programs:
            self._programs[id(fills)] = self.problem.program(fills, is_partial=True)
        return self._programs[id(fills)]

    def programs(self) -> Iterator[Program]:
        return map(self._program, self.fillings)

    @cached_property
    def printed_names(self) -> set[str]:
        return {name for text in (self.problem.listing, *self.problem.spec.given) for name in names_in(text.string)}

    @cached_property
    def _with_new_names(self) -> list[Program]:
        """The programs of the choices that bring in a name. The others cannot lack anything of their own."""
        return [
            self._program(fills)
            for fills in self._options
            if not self.printed_names.issuperset(names_in(" ".join(texts_of(fills).values())))
        ]

    @cached_property
    def _set_by_runs(self) -> set[str]:
        names = {name for case in self.cases for name in case.inputs.settings}
        code = [self.program.read(text).body for case in self.cases for text in case.inputs.code]
        stores = [node for body in code for node in n.walk(*body) if isinstance(node, n.Assignment | n.Declaration)]
        names |= {node.target.name for node in stores if isinstance(node.target, n.Name)}
        return names | {
            fold(name) for name in (self.problem.spec.inputs.description if self.problem.spec.inputs else ())
        }

    def _parts(self, program: Program) -> dict[tuple[str, object], Diagnostic]:
        parts = missing_parts(self.problem, program, self._set_by_runs)
        return {(part.code, line_of(part) if part.code in PROSE else name_of(part)): part for part in parts}

    @cached_property
    def missing(self) -> list[Diagnostic]:
        """A variable that only some choices leave without a value is their mistake, and so is a name that just one
        wrong choice uses."""
        found = self._parts(self.program)
        for other in self.programs() if found else ():
            if len(other.mistakes) == len(self.program.mistakes):
                also = self._parts(other)
                found = {key: part for key, part in found.items() if key in also}
        users: Counter[object] = Counter()
        for program in self._with_new_names:
            for key, part in self._parts(program).items():
                users[key] += 1
                if part.code not in PROSE and name_of(part) not in self.printed_names and users[key] > self.is_keyed:
                    found.setdefault(key, part)
        return list(found.values())

    def lacking(self, *codes: str) -> list[Diagnostic]:
        return [part for part in self.missing if part.code in codes]

    @cached_property
    def slips(self) -> list[Diagnostic]:
        """Lines that cannot be read, though they are neither prose nor waiting for a blank to be filled."""
        excused = {blank.span.home.line for blank in find_blanks(self.program.listing)}
        excused |= {part.place.line for part in self.lacking(*PROSE) if part.place}
        return [mistake for mistake in self.program.mistakes if self.line(mistake) not in excused]

    def line(self, part: Diagnostic) -> int | None:
        """None for what is outside the listing."""
        place = part.place and (part.place.host or part.place)
        return place.line if place and place.document is self.problem.listing.document else None

    @cached_property
    def nodes(self) -> list[n.Node]:
        units = [program.unit for program in dict.fromkeys([self.program, *self._with_new_names])]
        return [node for unit in units for node in n.walk(*unit.classes, *unit.functions, *unit.body)]

    def calls(self, name: str) -> list[n.Call]:
        return [node for node in self.nodes if isinstance(node, n.Call) and node.name == name]

    def is_statement(self, call: n.Call) -> bool:
        return any(isinstance(node, n.Evaluation) and w.bare(node.value) is call for node in self.nodes)

    @cached_property
    def dimensions(self) -> dict[str, int]:
        """Of each name that is used as an array."""
        found: dict[str, int] = {}
        for node in self.nodes:
            name, depth = subscripted(node.array if isinstance(node, n.ForEach) else node)
            if name and (depth := max(depth, isinstance(node, w.Whole | n.ForEach))):
                found[name] = max(found.get(name, 0), depth)
        return found

    def fields_of(self, name: str) -> list[str]:
        """Those that are used on the variable or on its elements."""
        fields = (node for node in self.nodes if isinstance(node, n.Field))
        return list(dict.fromkeys(node.name for node in fields if subscripted(node.owner)[0] == name))

    @cached_property
    def states_first_index(self) -> bool:
        if self.problem.spec.index_base is None and self.program.index_base:
            with suppress(PseudoError):  # a comment that says 1 is refused beside a 0
                self.problem._replace(spec=self.problem.spec._replace(index_base=0)).program({}, is_partial=True)
                return False
        return True


def subscripted(node: n.Node) -> tuple[str | None, int]:
    """The `a` of `a[i][j]`, and how many indexes it has."""
    if not isinstance(node, n.Expression):
        return None, 0
    node, depth = w.bare(node), 0
    root = w.bare(root_of(node))
    while isinstance(node, n.Index):
        node, depth = node.array, depth + 1
    return root.name if isinstance(root, n.Name) else None, depth


def name_of(part: Diagnostic) -> str:
    return fold(str(part.facts["name"]))


def line_of(part: Diagnostic) -> int | None:
    return part.place and part.place.line
