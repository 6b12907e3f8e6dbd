"""Keep a question that shows a program with its key filled in from giving away blanks that are still to be solved."""

from collections.abc import Sequence
from contextlib import suppress

from ..diagnostics import PseudoError
from ..problem import Problem, load_problem
from ..study.attempts import has_blanks, knows_key
from .prompt import Ask, says_yes
from .record import Record
from .terminal import Terminal


def given_away(problem: Problem, record: Record) -> list[Problem]:
    """The problems, itself among them, whose unsolved blanks `problem` would answer if it were shown with its key."""
    shown = [*answered_in(problem), problem]
    return [each for each in shown if has_blanks(each) and not knows_key(record.entries(each))]


def answered_in(problem: Problem) -> list[Problem]:
    """Those of its `shows_answers_of` that stand beside it."""
    found = []
    for name in problem.spec.shows_answers_of if problem.folder else ():
        with suppress(PseudoError):
            found.append(load_problem(f"{problem.folder}/{name}"))
    return [each for each in found if each.name != problem.name]


def agrees_to_see(problems: Sequence[Problem], record: Record, terminal: Terminal, ask: Ask) -> bool:
    """Asks nothing if `problems` is empty. Agreeing is recorded as seeing their keys."""
    if not problems:
        return True
    titles = "".join(f"「{problem.title}」" for problem in problems)
    terminal.show(f"この先には、まだ解いていない{titles}の正解が出てきます。")
    if not says_yes(ask("正解を見て進みますか（y/N）> ")):
        return False
    for problem in problems:
        record.add(problem, "key")
    return True
