"""Count from 0, as Python does, in an innermost loop whose counter is little but an index that starts at 1."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager

from ..analysis import Variable
from ..analysis import lowered as n
from . import templates as py
from .context import Context


def is_mostly_an_index(loop: n.For, context: Context) -> bool:
    """A global is left alone: a run that fails still shows its value."""
    variables = context.resolution.variables
    counter = variables[loop.counter]
    if context.base != 1 or counter.scope != "local":
        return False
    mentions = indexes = 0
    for node in n.walk(*loop.body):
        if isinstance(node, n.Loop):
            return False
        mentions += isinstance(node, n.Name) and variables[node] is counter
        indexes += isinstance(node, n.Index) and isinstance(node.index, n.Name) and variables[node.index] is counter
    return mentions - indexes < min(indexes, 2)


@contextmanager
def counting_offsets(counter: Variable, context: Context) -> Iterator[ast.expr]:
    """Gives the variable to count in. Inside, the counter reads as one more, which an index takes off for nothing."""
    offset = context.temporary()
    context.stand_ins[counter] = py.expression("offset + 1", offset=offset)
    yield offset
    del context.stand_ins[counter]
