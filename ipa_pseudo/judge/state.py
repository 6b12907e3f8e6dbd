"""Decide whether a variable that ends with another value than the key's is a result, or only scratch.

A number that the program keeps from call to call, or writes for nobody but the user, is a result. Of the rest, no
declaration says which they are, so the key's own mutants are asked. If the things on which the answer agrees
would show most of the slips that this variable shows, the program's result lies in them, and the variable is scratch.
"""

from collections.abc import Collection, Iterable, Mapping

from ..analysis.flow import Usage, names_in
from ..engine import Program
from ..engine.assembly import is_declaration
from ..runtime import Instance, Value
from ..syntax import nodes as n

SHOWN = ""  # stands among the names for the output and the values
_WORKING, _KEPT, _SHOWN = range(3)


def _results_of_top_level(key: Program) -> set[str]:
    """The variables whose initial value the statements go on from, other than those that steer a loop."""
    body = key.resolution.unit.body
    declared = {name for name, declaration in key.declared_globals.items() if declaration.value}
    usage = Usage(tuple(statement for statement in body if not is_declaration(statement)))
    steering = names_in(*(node.condition for node in n.walk(*body) if isinstance(node, n.While | n.DoWhile)))
    return declared & usage.read_before_assigned & usage.assigned - steering


class Standing:
    """How likely each thing is to be what the program is for."""

    def __init__(self, key: Program, states: Iterable[Mapping[str, Value]], *, shows_something: bool) -> None:
        resolution = key.resolution
        carried = {name for routine in resolution.routines for name in resolution.state_of(routine)}
        self._results = carried | (set() if shows_something else _results_of_top_level(key))
        self._ranks = {SHOWN: _SHOWN} if shows_something else {}
        for state in states:
            for name, value in state.items():
                is_kept = name in self._results or isinstance(value, list | Instance)
                if isinstance(value, list | Instance):  # the cells that are out of use may hold anything
                    self._results.discard(name)
                self._ranks[name] = max(self._ranks.get(name, _WORKING), _KEPT if is_kept else _WORKING)

    def is_surely_result(self, differing: Collection[str]) -> bool:
        """Whether one of them is surely a result, or nothing else could be."""
        return not (self._results.isdisjoint(differing) and self._witnesses(differing))

    def is_result(self, differing: Collection[str], mutants: Iterable[Collection[str]]) -> bool:
        """`mutants` gives, for each slip in the same blanks, all that it changes."""
        witnesses, foremost = self._witnesses(differing), set(self.foremost(differing))
        if self.is_surely_result(differing):
            return True
        unwitnessed = [witnesses.isdisjoint(changed) for changed in mutants if not foremost.isdisjoint(changed)]
        if not unwitnessed:
            return self._rank(differing) == _KEPT or self._rank(witnesses) == _WORKING
        return 2 * sum(unwitnessed) > len(unwitnessed)

    def foremost(self, names: Collection[str]) -> list[str]:
        return [name for name in names if self._rank([name]) == self._rank(names)]

    def kept(self, names: Collection[str]) -> list[str]:
        """Those that outlast a call."""
        return [name for name in names if self._rank([name]) == _KEPT]

    def _rank(self, names: Collection[str]) -> int:
        return max(self._ranks.get(name, _WORKING) for name in names)

    def _witnesses(self, differing: Collection[str]) -> set[str]:
        return {name for name, rank in self._ranks.items() if name not in differing and rank >= self._rank(differing)}
