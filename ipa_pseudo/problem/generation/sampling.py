"""Choose inputs: all of them if they are few, or else the boundaries and then a seeded sample."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from itertools import cycle, islice, product

from ...diagnostics import PseudoError
from ...engine import Inputs, Program
from ...runtime import Value, show
from .domains import MAX_LISTED, Impossible, Unlistable
from .reading import InputSpec
from .scope import MAX_MAGNITUDE, Row, Scope, mentions, scalars

_TRIES_PER_INPUT = 20
_TRIES_PER_EDGE = 5
_REACHES = (4, None, 8, 16, None)  # of successive inputs: values meet only if all of one input's are small together


class Sample(list[Inputs]):
    is_everything = False


def generate(spec: InputSpec, program: Program, numbers: Sequence[int | float] = ()) -> Sample:
    """Distinct inputs for the key's `program`, smallest first, and the same every time.

    They favour the neighbours of `numbers`, or else of the numbers in the program.
    """
    settings, arguments = _routes(spec, program)
    sampler = _Sampler(spec, Scope(program, settings, numbers))
    rows = sampler.rows()
    if not rows:
        raise PseudoError.of("inputs.none", spec.condition.span().place if spec.condition else spec.place)
    sample = Sample(
        Inputs(
            settings={name: deepcopy(row[name]) for name in settings},
            code=spec.code,
            arguments={name: deepcopy(row[name]) for name in arguments},
            stdin="".join(" ".join(map(show, scalars(row[name]))) + "\n" for name in spec.stdin),
        )
        for row in sorted(rows, key=_size)
    )
    sample.is_everything = sampler.has_seen_everything
    return sample


def _routes(spec: InputSpec, program: Program) -> tuple[list[str], list[str]]:
    """The names that are globals, and those that are arguments. The rest are read, or only shape other inputs."""
    globals_ = {
        *program.declared_globals,
        *(name for name, each in program.resolution.globals.items() if not each.writes),
    }
    shaping = [*spec.expressions, *filter(None, [spec.condition])]
    settings, arguments = [], []
    for name in spec.domains:
        if name in spec.stdin:
            continue
        if name in globals_:
            settings.append(name)
        elif any(mentions(code, name) for code in spec.code):
            arguments.append(name)
        elif not any(mentions(text, name) for text in shaping):
            raise PseudoError.of("inputs.unused", spec.places[name], name=name)
    if not (settings or arguments or spec.stdin):
        name = next(iter(spec.domains))
        raise PseudoError.of("inputs.unused", spec.places[name], name=name)
    return settings, arguments


def _size(row: Row) -> tuple[int, Value, list[tuple[Value, bool]]]:
    """Fewer elements and characters first, then values nearer to zero, then the earlier inputs' smaller values."""
    items = [item for value in scalars(list(row.values())) for item in _numbers(value)]
    total = sum(int(min(abs(item), MAX_MAGNITUDE)) for item in items)
    return len(items), total, [(abs(item), item < 0) for item in items]


def _numbers(value: Value) -> Iterable[Value]:
    return map(ord, value) if isinstance(value, str) else [] if value is None else [value]


class _Sampler:
    def __init__(self, spec: InputSpec, scope: Scope) -> None:
        self._spec = spec
        self._scope = scope
        self._reaches = cycle(_REACHES)
        self._seen: set[str] = set()
        self._kept: list[Row] = []
        self.has_seen_everything = False

    def rows(self) -> list[Row]:
        size = self._spec.size
        everything = self._everything()
        if everything is None or len(everything) > size:
            self._add_edges()
            for _ in range(size * (_TRIES_PER_INPUT if everything is None else 1)):
                self._try({})
        for row in self._scope.dice.shuffled(everything or []):
            self._keep(row)
        self.has_seen_everything = everything is not None and self._seen.issuperset(map(repr, everything))
        return self._kept

    def _everything(self) -> list[Row] | None:
        most = max(MAX_LISTED, self._spec.size)
        rows: list[Row] = [{}]
        for name, domain in self._spec.domains.items():
            longer = ({**row, name: value} for row in rows for value in domain.every(self._scope, row))
            try:
                rows = list(islice(longer, most + 1))
            except Unlistable:
                return None
            if len(rows) > most:
                return None
        return rows

    def _add_edges(self) -> None:
        """The corners, and then each input's edges in turn. A third of the room is left to chance."""
        names: Sequence[str] = list(self._spec.domains)
        for corner in islice(product(range(2), repeat=len(names)), self._spec.size // 6 + 1):
            self._try(dict(zip(names, corner, strict=True)))
        room = self._spec.size * 2 // 3
        for edge in range(room):
            names = [name for name in names if len(self._kept) < room and self._try_edge(name, edge)]

    def _try_edge(self, name: str, edge: int) -> bool:
        """False once the input has run out of edges."""
        exists = False
        for _ in range(_TRIES_PER_EDGE):
            with suppress(Impossible):
                row, exists = self._draw({name: edge}), True
                if self._keep(row):
                    break
        return exists

    def _try(self, edges: Mapping[str, int]) -> None:
        if len(self._kept) < self._spec.size:
            with suppress(Impossible):
                self._keep(self._draw(edges))

    def _draw(self, edges: Mapping[str, int]) -> Row:
        """`edges` says which of its edges an input is to take. The others are drawn."""
        row: dict[str, Value] = {}
        self._scope.reach = next(self._reaches)
        for name, domain in self._spec.domains.items():
            if name not in edges:
                row[name] = domain.draw(self._scope, row)
            elif edges[name] < len(values := domain.edges(self._scope, row)):
                row[name] = values[edges[name]]
            else:
                raise Impossible
        return row

    def _keep(self, row: Row) -> bool:
        identity, condition = repr(row), self._spec.condition
        if identity in self._seen or len(self._kept) >= self._spec.size:
            return False
        self._seen.add(identity)
        if condition and not self._scope.value(condition, deepcopy(row), (bool,), "true か false"):
            return False
        self._kept.append(row)
        return True
