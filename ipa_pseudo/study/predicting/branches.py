"""Where a condition can lead. It is read from the text alone, so the lines on offer say nothing of the way taken."""

from collections.abc import Iterator
from typing import NamedTuple

from ...analysis import Unit
from ...analysis import lowered as n
from ...source import Span

Target = Span | None
"""A clause, or the end of the function or program."""


class Fork(NamedTuple):
    if_true: Target
    if_false: Target
    astray: Target
    """Where one lands by skipping the rest of the `if`, or by not going round the loop again."""


class _Onward(NamedTuple):
    """What follows a statement, and what follows the loop that this is the test of, if it is one."""

    target: Target
    past_loop: Target


def forks_of(unit: Unit) -> dict[Span, Fork]:
    """By the span of each condition."""
    functions = (*unit.functions, *(method for owner in unit.classes for method in owner.methods))
    bodies = (unit.body, *(function.body for function in functions))
    return {span: fork for body in bodies for span, fork in _forks(body, _Onward(None, None))}


def _forks(body: n.Body, after_body: _Onward) -> Iterator[tuple[Span, Fork]]:
    for position, statement in enumerate(body, 1):
        following = _first(body[position:], None)
        after = _Onward(following, following) if following else after_body
        if isinstance(statement, n.If):
            otherwise = _first(statement.otherwise, after.target)
            for branch in reversed(statement.branches):
                astray = after.past_loop if otherwise == after.target else after.target
                yield branch.span, Fork(_first(branch.body, after.target), otherwise, astray)
                yield from _forks(branch.body, after)
                otherwise = branch.span
            yield from _forks(statement.otherwise, after)
        elif isinstance(statement, n.Loop):
            test = _test_of(statement)
            yield test, Fork(_first(statement.body, test), after.target, after.past_loop)
            yield from _forks(statement.body, _Onward(test, after.target))


def _first(body: n.Body, after: Target) -> Target:
    match body:
        case [n.If(branches=[branch, *_]), *_]:
            return branch.span
        case [n.DoWhile() as loop, *_]:
            return _first(loop.body, loop.closing)
        case [statement, *rest]:  # one that the engine added has no text, and is no step
            return statement.span if statement.span.text.string else _first(tuple(rest), after)
    return after


def _test_of(loop: n.Loop) -> Span:
    return loop.closing if isinstance(loop, n.DoWhile) else loop.span
