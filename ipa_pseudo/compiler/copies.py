"""Skip the copies that nobody can observe: those of an array that nothing else refers to."""

from functools import cache

from ..analysis import Resolution, Routine, Types
from ..analysis import lowered as n
from ..analysis.types import ARRAY, GROWING


class Copies:
    def __init__(self, resolution: Resolution, types: Types) -> None:
        self._resolution = resolution
        self._types = types
        self._returns_its_own = cache(self._returns_only_its_own)

    def is_needed(self, value: n.Expression) -> bool:
        known = self._types.of(value)
        if not known.may_be(ARRAY) or n.is_new_array(value):
            return False
        callee = self._resolution.callees.get(value) if isinstance(value, n.Call) else None
        return known.may_be(GROWING) or not (callee and self._returns_its_own(callee))

    def _returns_only_its_own(self, routine: Routine) -> bool:
        """A local's array dies with the call, since every store into or out of it was a copy."""
        results = (node.value for node in n.walk(*routine.node.body) if isinstance(node, n.Return) and node.value)
        return all(
            n.is_new_array(value) or (isinstance(value, n.Name) and self._resolution.variables[value].scope == "local")
            for value in results
        )
