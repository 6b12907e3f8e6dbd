"""Step through the LALR tables that lark builds.

The reader must ask whether a token fits before it takes one, which lark's own driver cannot say. A step depends only on
the stack of states, and clauses are much alike, so each is worked out once.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from .grammar import Rule, tables

END = "$END"
_ONE_PART = ((-1, False),)

Stack = tuple[int, ...]


class Step(NamedTuple):
    """What a token does: the rules that it completes, and the states once it is taken."""

    rules: tuple[Rule, ...]
    stack: Stack


Move = tuple[Step, int, int, object]  # with its token's start, end and value


@lru_cache(maxsize=4096)
def step(stack: Stack, terminal: str) -> Step | None:
    """None if the token does not fit. LALR tables also list tokens that fail after some reductions."""
    actions, rules = tables().actions, []
    while isinstance(action := actions[stack[-1]].get(terminal), Rule):
        if not (action.passes_single and action.layout == _ONE_PART and action.size == 1):  # or it changes nothing
            rules.append(action)
        stack = stack[: -action.size]
        stack += (tables().jumps[stack[-1]][action.symbol],)
        if terminal == END and stack[-1] == tables().end:
            return Step(tuple(rules), stack)
    return None if action is None else Step(tuple(rules), (*stack, action))


def unreduced(moves: Iterable[Move]) -> list[int]:
    """Where the tokens start that no rule has taken in yet."""
    starts: list[int | None] = []
    for (rules, _), start, _, _ in moves:
        for rule in rules:
            starts[-rule.size :] = [None]
        starts.append(start)
    return [start for start in starts if start is not None]


def evaluate(moves: Iterable[Move], builder: object, span_of: Callable[[int, int], object]) -> Any:
    """The value of a whole clause. Each rule calls the builder's method with its span and its parts."""
    values: list[Any] = []
    starts: list[int] = []
    end = 0
    for (rules, _), token_start, token_end, token in moves:
        for _, size, method, layout, passes_single in rules:
            if method and layout == _ONE_PART and size == 1:  # most rules, such as `atom: NAME`
                values[-1] = getattr(builder, method)(span_of(starts[-1], end), values[-1])
                continue
            parts: list[object] = []
            for at, is_spliced in layout:
                if is_spliced and not parts:
                    parts = values[at]  # not copied, or a long list would take quadratic time
                elif is_spliced:
                    parts += values[at]
                else:
                    parts.append(values[at] if at else None)
            if size > 1:
                del values[1 - size :], starts[1 - size :]
            if passes_single and len(parts) == 1:
                values[-1] = parts[0]
            else:
                values[-1] = getattr(builder, method)(span_of(starts[-1], end), *parts) if method else parts
        values.append(token)
        starts.append(token_start)
        end = token_end
    return values[0]
