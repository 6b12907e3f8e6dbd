"""What a listing has that a statement can speak of: functions, variables and lines."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property

from ...analysis import lowered
from ...engine.assembly import is_declaration
from ...problem import Problem
from ...problem.moments import line_name
from ...runtime import Op
from ...source import Scan, fold
from ...syntax import nodes as n


class Outline:
    """The first choice is put in the blanks, so that their lines can be read too."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        fills = next((choice.fills for choice in problem.question.choices.values()), {})
        self.program = program = problem.program(fills, is_partial=True)
        self.resolution = resolution = program.resolution
        self.functions = {each.name: each for each in program.module.functions}
        self.globals = resolution.globals
        self.nodes = list(n.walk(*resolution.unit.body, *(routine.node for routine in resolution.routines)))
        self.variables = {*self.globals, *(name for routine in resolution.routines for name in routine.variables)}
        self.statements = [each for each in program.module.body if not is_declaration(each)]
        """Those of the top level."""

    @cached_property
    def root(self) -> str | None:
        """The one function that no other calls."""
        called = {each.name for routine in self.resolution.routines for each in routine.callees if each is not routine}
        roots = [name for name in self.functions if name not in called]
        return roots[0] if len(roots) == 1 else None

    @cached_property
    def bare_call(self) -> n.Evaluation | None:
        """A call after the program, as a site adds to make it run."""
        match self.statements:
            case [n.Evaluation(value=n.Call(name=name)) as call] if name in self.functions:
                return call if call is self.program.module.body[-1] else None
        return None

    @cached_property
    def without_bare_call(self) -> str:
        text = self.problem.listing.document.text
        if self.bare_call is None:
            return text
        return text[: self.problem.listing.document.row_starts[self.bare_call.span.home.row]].rstrip()

    @property
    def some_call(self) -> str:
        """For a hint."""
        return f"{self.root or next(iter(self.functions), 'f')}(…)"

    @property
    def has_state(self) -> bool:
        """Whether a call can leave something behind for the next."""
        return any(each.is_changed_by_calls for each in self.globals.values())

    @cached_property
    def reads_input(self) -> bool:
        return any(isinstance(each, lowered.Operation) and each.op is Op.READ for each in self.nodes)

    @cached_property
    def lacking(self) -> list[str]:
        """The globals that the listing reads, and gives no value."""
        written = [each for each in self.nodes if isinstance(each, n.Assignment | n.For)]
        targets = (each.counter if isinstance(each, n.For) else each.target for each in written)
        top = {id(each) for each in n.walk(*self.resolution.unit.body)}
        assigned = {each.name for each in targets if isinstance(each, n.Name) and id(each) in top}
        valued = {name for name, each in self.program.declared_globals.items() if each.value}
        unread = {name for name, each in self.globals.items() if not each.reads}
        return [name for name in self.globals if name not in assigned | valued | unread]

    @cached_property
    def inputs(self) -> set[str]:
        """The variables whose values come from outside."""
        return {*self.lacking, *(name for each in self.functions for name in self.parameters(each))}

    @cached_property
    def arrays(self) -> list[str]:
        indexed = (each.array for each in self.nodes if isinstance(each, n.Index))
        declared = (name for name in self.variables if (kind := self.type_of(name, None)) and kind.dimensions)
        return sorted({*declared, *(each.name for each in indexed if isinstance(each, n.Name))})

    @cached_property
    def loops(self) -> list[n.Loop]:
        return [each for each in self.nodes if isinstance(each, n.Loop)]

    @cached_property
    def markers(self) -> Mapping[str, str]:
        """The line that each sign in the margin names. A short comment is such a sign too."""
        listing = self.program.listing
        rows = {each.span.home.row for each in self.nodes if each.span.text is listing}
        comments = [each for each in self.program.module.comments if each.home.row in rows]
        signs = {fold(each.shown).strip("/*#←◄-…・ ()[]【】"): line_name(each.home.line) for each in comments}
        short = {sign: line for sign, line in signs.items() if re.fullmatch(r"[^\s0-9ぁ-ん一-龥]{1,2}", sign)}
        return short | {marker: marker for marker in self.program.module.markers.values()}

    @cached_property
    def headers(self) -> set[str]:
        """Calls that only name a function with its parameters."""
        return {f"{name}({','.join(self.parameters(name))})" for name in self.functions if self.parameters(name)}

    def starts_as(self, name: str, value: str) -> bool:
        """Whether a line of the listing gives the variable this very value."""
        wanted = re.escape(Scan(f"{name}←{value}").code.replace(" ", ""))
        return any(re.search(rf"(?<!\w){wanted}(?:,|$)", each) for each in self._codes.values())

    def type_of(self, name: str, function: str | None) -> n.DeclaredType | None:
        routines = sorted(self.resolution.routines, key=lambda each: each.name != function)
        scopes = [each.variables for each in routines]
        scopes.insert(function in self.functions, self.globals)
        return next((scope[name].type for scope in scopes if name in scope), None)

    def parameters(self, function: str) -> list[str]:
        return [each.name for each in self.functions[function].parameters]

    def locals(self, function: str | None) -> set[str]:
        return {name for each in self.resolution.routines if each.name == function for name in each.variables}

    def returns(self, function: str | None) -> bool:
        body = self.functions[function].body if function in self.functions else ()
        return any(isinstance(each, n.Return) and each.value for each in n.walk(*body)) or bool(
            function in self.functions and self.functions[function].result
        )

    def assigning_line(self, name: str) -> str | None:
        """The line that alone gives the variable its values."""
        setters = [each for each in self.nodes if _sets(each, name)]
        is_alone = len(setters) == 1 and isinstance(setters[0], n.Assignment) and name not in self.inputs
        return self.line_of(setters[0]) if is_alone else None

    def comparing_line(self, names: Sequence[str]) -> str | None:
        """The one line that tests these variables, if it is an `if` that makes no other test."""
        tests = (each for each in self._codes.items() if re.match(r"(?:else)?if|while", each[1]))
        words = [rf"(?<![A-Za-z0-9_]){re.escape(name)}(?![A-Za-z0-9_])" for name in names]
        words += [r"\["] * (len(names) < 2)  # the other side is told only as an array's element
        lines = [(line, code) for line, code in tests if all(re.search(word, code) for word in words)]
        is_plain = len(lines) == 1 and not re.search("^while|and|or|かつ|または|又は", lines[0][1])
        return lines[0][0] if is_plain and names else None

    def is_stepped(self, name: str) -> bool:
        """Whether the listing both starts the variable and changes it in a loop, so that it is no input."""
        return (
            name not in self.inputs and not self.reads_input and any(_sets(each, name) for each in n.walk(*self.loops))
        )

    def counted_pass(self, name: str, value: int) -> tuple[str, int] | None:
        """The line of the one, outer loop that counts with this variable, and the pass in which it has the value."""
        match [each for each in self.nodes if _sets(each, name) and not isinstance(each, n.Declaration)]:
            case [n.For(start=n.Constant(value=int(start)), step=n.Constant(value=int(step))) as loop] if step:
                passes, rest = divmod(start - value if loop.is_descending else value - start, step)
                is_inner = any(loop in n.walk(*other.body) for other in self.loops)
                return None if rest or passes < 0 or is_inner else (self.line_of(loop), passes + 1)
        return None

    def lines_of(self, *kinds: type[n.Node]) -> list[str]:
        return list(dict.fromkeys(self.line_of(each) for each in self.nodes if isinstance(each, kinds)))

    def line_of(self, node: n.Node) -> str:
        tested = node.condition if isinstance(node, n.DoWhile) else node
        return line_name(tested.span.home.line)

    def code_at(self, line: str) -> str:
        """Without spaces and comments. Empty if there is no such line."""
        marked = (span.home.line for span, marker in self.program.module.markers.items() if marker == line)
        name = line_name(number) if (number := next(marked, None)) else line
        return self._codes.get(name, "")

    def line_saying(self, code: str) -> str | None:
        """The one line that is worded so."""
        wanted = Scan(code).code.replace(" ", "")
        lines = [line for line, each in self._codes.items() if wanted and wanted in each and len(wanted) > 3]
        whole = [line for line in lines if re.fullmatch(rf"(?:\w+\()?{re.escape(wanted)}\)?", self._codes[line])]
        return whole[0] if len(whole) == 1 else None

    @cached_property
    def _codes(self) -> dict[str, str]:
        listing, codes = self.problem.listing, dict[str, str]()
        for row, code in enumerate(Scan(listing.string).code.split("\n")):
            name = line_name(listing.document.line_number(row))
            codes[name] = codes.get(name, "") + code.replace(" ", "")
        return codes


def _sets(node: n.Node, name: str) -> bool:
    match node:
        case n.Assignment(target=n.Name() as target) | n.For(counter=target) | n.ForEach(counter=target):
            return target.name == name
        case n.Declaration(target=target, value=n.Expression()):
            return target.name == name
    return False
