"""Add to the code that a problem takes for granted."""

import re

from ...problem import Problem
from ...problem.saving import revised
from .survey import NAME, names_in

_GLOBAL = re.compile(rf"大域: (?:\w+: )?({NAME}|\w+) ←(.*)")


def with_given(problem: Problem, code: str) -> Problem:
    """A global that is already declared in the same words, as a shared queue may be, is not declared again."""
    lines = [line for text in problem.spec.given for line in text.string.splitlines()]
    for line in code.splitlines():
        if not (declared := _GLOBAL.fullmatch(line)):
            lines.append(line)
        elif line not in lines:
            lines = _with_users_last([*lines, line], declared[1], {line})
    return revised(problem, given="\n".join(lines) + "\n")


def _with_users_last(lines: list[str], name: str, behind: set[str]) -> list[str]:
    """Globals get their values from the top down, whatever the order in which they were supplied."""
    for line in lines:
        if line not in behind and (user := _GLOBAL.fullmatch(line)) and name in names_in(user[2]) and _is_whole(line):
            lines = _with_users_last([*(each for each in lines if each != line), line], user[1], {*behind, line})
    return lines


def _is_whole(line: str) -> bool:
    return line.count("{") == line.count("}") and line.count("(") == line.count(")")
