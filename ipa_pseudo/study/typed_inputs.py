"""Read what is typed into a call's box: code, or an input as `describe_inputs` words it, such as `M=5, N=5`."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise

from ..diagnostics import PseudoError
from ..engine import Inputs, Program, evaluate
from ..problem import Problem, describe_inputs
from ..problem.generation.scope import mentions
from ..source import Fills, Scan, Text, fold
from ..syntax import nodes as n

_BOX = "呼出し"
_NAMED = re.compile(r" *([^\W\d]\w*) *=(?!=) *")
_ASSIGNED = re.compile(r"([^\W\d]\w*)\s*(?:←|[<＜][-－])([^;←]+)")
# Its words run to the end of the line, or to a comma that no number follows.
_STDIN = re.compile(r" *標準入力[ :]+(.*?)(?:, +(?![-+]?[0-9])|$)")


def typed_inputs(problem: Problem, fills: Fills, call: str, stdin: str = "") -> Inputs:
    """`name=value` is an input only before the first code. After that it is a comparison."""
    program = cache(lambda: problem.program(problem.completed(fills).fills, is_partial=True))
    named: dict[str, Text] = {}
    read: list[str] = []
    lines = [line for line in Text.typed(_BOX, call).string.split("\n") if line.strip()]
    while lines and (rest := _after_input(lines[0], problem, program, named, read)) is not None:
        lines[:1] = [rest] if rest.strip() else []
    if read and stdin.strip():
        raise PseudoError.of("inputs.stdin-twice")
    code = _stored_code(problem, lines) or [piece for line in lines for piece in _pieces(line, program)]
    assigned = [_ASSIGNED.fullmatch(part.strip()) for line in lines for part in _parts(line)]
    if code and all(assigned) and program().has_entry:  # as code, they would run after the program and change nothing
        named |= {fold(found[1]): _code(found[2]) for found in assigned if found}
        code = []
    arguments = {
        name: evaluate(value)
        for name, value in named.items()
        if any(mentions(text, name) for text in code) and not _is_global(name, program())
    }
    settings = {name: value for name, value in named.items() if name not in arguments}
    return Inputs(settings, code, arguments, " ".join(read) or stdin)


def _after_input(
    line: str, problem: Problem, program: Callable[[], Program], named: dict[str, Text], read: list[str]
) -> str | None:
    """Notes the input that opens the line, and gives the rest. None if the line opens with code."""
    if line.strip() == describe_inputs(Inputs()):
        return ""
    if found := _STDIN.match(fold(line)):
        read.append(line[found.start(1) : found.end(1)])
        return line[found.end() :]
    if found := _NAMED.match(fold(line)):
        end = next(_ends(line))
        named[found[1]] = Text.typed(_BOX, line[found.end() : end].strip())
        return line[end + 1 :]
    if problem.spec.given and ":" in fold(line):
        first = next(_pieces(line, program))
        if values := _redeclared(first, program()):
            named |= values
            return line.lstrip()[len(first) :].lstrip()[1:]
    return None


def _redeclared(code: Text, program: Program) -> dict[str, Text]:
    """A made-up input shows a changed `given` by its declaration."""
    given = n.walk(*(statement for module in program.modules[:-1] for statement in module.body))
    names = {node.target.name for node in given if isinstance(node, n.Declaration)}
    match program.read(code).body:
        case (n.Several(parts=parts),) if all(
            isinstance(part, n.Declaration) and part.target.name in names for part in parts
        ):
            values = {part.target.name: part.value for part in parts if isinstance(part, n.Declaration)}
            return {name: Text.typed(_BOX, value.span.shown) for name, value in values.items() if value}
    return {}


def _is_global(name: str, program: Program) -> bool:
    variable = program.resolution.globals.get(name)
    return name in program.declared_globals or (variable is not None and not variable.writes)


def _stored_code(problem: Problem, lines: Sequence[str]) -> Sequence[Text]:
    """The problem's own code, if that is what the lines say: `f(1), a を出力する` alone would read as one statement."""
    stored = [case.inputs.code for case in (*problem.spec.cases, *problem.question.cases)]
    stored += [problem.spec.inputs.code] if problem.spec.inputs else []
    words = " ".join(lines).split()
    return next((code for code in stored if describe_inputs(Inputs(code=code)).split() == words), ())


def _pieces(line: str, program: Callable[[], Program]) -> Iterator[Text]:
    """A line is cut at a comma only where it cannot be read across it."""
    while line.strip():
        *commas, whole = _ends(line)
        readable = (end for end in (whole, *reversed(commas)) if not program().read(_code(line[:end])).mistakes)
        end = next(readable, whole) if commas else whole
        yield _code(line[:end])
        line = line[end + 1 :]


def _code(text: str) -> Text:
    return Text.typed(_BOX, text.strip())


def _parts(line: str) -> list[str]:
    return [line[start + 1 : end] for start, end in pairwise([-1, *_ends(line)])]


def _ends(line: str) -> Iterator[int]:
    """Each comma outside brackets and strings, and then the end."""
    depth = 0
    for at, char in enumerate(Scan(line).code):
        depth += (char in "([{") - (char in ")]}")
        if char == "," and depth == 0:
            yield at
    yield len(line)
