"""A program as plain Python that prints what its runs print, or a refusal that names a line.

The lowered tree is written out as text. Wherever the inferred kinds do not show that Python's own operator means the
same, a helper from `prelude.py` is called, and is copied into the file.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...analysis import lowered as n
from ...diagnostics import PseudoError
from ...engine import Inputs, Program
from ...runtime import literal
from ...runtime.limits import MAX_DEPTH, recursion_room
from .code import Block, Line
from .context import Context
from .definitions import Definitions
from .effects import Effects, all_nodes
from .expressions import Expressions
from .layout import spaced, text_of, with_comments, with_unread_lines
from .script import Script, script_of
from .statements import Statements
from .top_level import TopLevel

__all__ = ["Translation", "to_python"]

_FRAMES = 10_000  # the translator recurses over the tree, whose depth the parser limits
_TITLE = "擬似言語のプログラムを Python にしたもの。"
_FROM_ZERO = "Python の添字は 0 から始まるので、要素番号から 1 を引いている。"
_FOR_THESE_INPUTS = "この入力に合わせて書き方を選んでいる。入力を変えるときは、書き換えずに変換し直す。"
_NOT_NEGATIVE = "たとえば // と % は、負の数では擬似言語の商、余りと違う。"


class Translation(NamedTuple):
    text: str
    rows: Mapping[int, list[int]]
    """For a row of the listing, the rows of `text` that it became. Both count from 0."""


def to_python(program: Program, runs: Sequence[Inputs] = (Inputs(),)) -> Translation:
    """Each run starts afresh. A partial program keeps its blanks, and one with a hidden answer is refused."""
    with recursion_room(_FRAMES):
        script = script_of(program, runs or [Inputs()])
        context = Context(script)
        comments = [comment for module in program.modules for comment in module.comments]
        code = with_comments(with_unread_lines(_code(script, context), program.mistakes), comments)
        block = _file(code, context)
    rows: dict[int, list[int]] = {}
    for at, line in enumerate(block):
        if line.home and line.home.document is program.listing.document:
            rows.setdefault(line.home.row, []).append(at)
    return Translation(text_of(block), rows)


def _code(script: Script, context: Context) -> Block:
    statements, resolution = Statements(Expressions(context)), script.resolution
    definitions, top_level = Definitions(statements), TopLevel(statements)
    constants, remaining = top_level.opening(script.runs)
    runs = [top_level.run(run, is_last=run is remaining[-1]) for run in remaining]
    classes = [definitions.owner(owner) for owner in resolution.unit.classes]
    functions = [definitions.function(routine) for routine in resolution.routines if routine.owner is None]
    is_short = all(len(run) == 1 for run in runs)
    opening = spaced([_settings(script), constants], 1)
    return spaced([opening, *classes, *functions, spaced(runs, 0 if is_short else 1)], 2)


def _settings(script: Script) -> Block:
    """Python's own limits are lower than the engine's."""
    outcomes = [run.outcome for run in script.runs if run.outcome]
    shown = (text for each in outcomes for text in (each.output, *map(literal, each.values)))
    block = Block()
    if _may_recurse(script):
        block.append(Line(f"sys.setrecursionlimit({MAX_DEPTH + 100:_})"))
    if any(len(digits) > 4000 for text in shown for digits in re.findall("[0-9]+", text)):
        block.append(Line("sys.set_int_max_str_digits(0)"))
    return block


def _may_recurse(script: Script) -> bool:
    effects = Effects(script.resolution)
    return any(routine in effects.reached(routine.node) for routine in script.resolution.routines)


def _file(code: Block, context: Context) -> Block:
    try:
        imports, helpers = context.helpers.used_by(text_of(code))
        compile(text_of(code), "", "exec", dont_inherit=True)
    except (SyntaxError, RecursionError, MemoryError) as error:  # Python nests less deeply than the engine
        row = getattr(error, "lineno", None)
        raise PseudoError.of("python.too-large", code[row - 1].home if row else None) from None
    has_indexes = any(isinstance(node, n.Index) for node in all_nodes(context.resolution))
    divides = any(re.search(" (//|%)=? ", line.text.partition("#")[0]) for line in code)
    notes = [_FROM_ZERO] * (has_indexes and context.base == 1) + [_FOR_THESE_INPUTS] + [_NOT_NEGATIVE] * divides
    title = list(map(Line, [f'"""{_TITLE}', "", *notes, '"""']))
    rest = spaced([*(list(map(Line, helper.split("\n"))) for helper in helpers), code], 2)
    first = next((line.text for line in rest if not line.text.startswith("#")), "")
    head = spaced([title, list(map(Line, imports))], 1)
    return spaced([head, rest], 2 if first.startswith(("def ", "class ", "@")) else 1)
