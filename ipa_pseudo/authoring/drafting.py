"""Write the inputs that the judge works out as an `[inputs]` table, for the author to correct.

The judge drops a made-up input on which the key fails, and a table cannot. So for each such input the table gains a
`where` condition that excludes it, and that every input on which the key was seen to work meets.
"""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

from ..judge import Judge
from ..judge.inference import Space
from ..judge.inference.rules import Grid, Numbers, Options, Rule, Series
from ..judge.inference.ties import Measure, Tie
from ..judge.inference.trees import Tree
from ..judge.trials import MAX_GENERATED_STEPS
from ..problem import Problem, generated_inputs
from ..problem.saving import revised
from ..problem.writing import Data
from ..runtime import Value
from ..source import fold

Named = Mapping[str, Value]

_MOST_CONDITIONS = 6
_OPTIONS = {"where", "eval", "stdin"}
_SIGNS: Mapping[str, Callable[[Value, Value], bool]] = {"≧": operator.ge, "≦": operator.le, "≠": operator.ne}


class _Condition(NamedTuple):
    left: Measure
    sign: str
    right: Measure | int

    def holds(self, row: Named) -> bool:
        left, right = (
            end if isinstance(end, int) else row[end.name] if end.axis is None else end.of(row[end.name])
            for end in (self.left, self.right)
        )
        return _SIGNS[self.sign](left, right)

    def __str__(self) -> str:
        return f"{_code(self.left)} {self.sign} {self.right if isinstance(self.right, int) else _code(self.right)}"


def drafted_inputs(problem: Problem) -> Data | None:
    """For the first function whose calls show every blank at work. None if the judge does better without a table."""
    search = Judge(problem).trials.search
    if search is None:
        return None
    for space in search.spaces:
        names = [slot.name for slot in space.template.slots]
        legal = [dict(zip(names, find.row, strict=True)) for find in search.finds if find.space is space]
        if names and legal and _can_be_tabled(space, problem) and _OPTIONS.isdisjoint(names):
            table = _made_safe(problem, space, legal)
            if table and not Judge(revised(problem, inputs=table)).doubts.obstacles(problem.items):
                return table
    return None


def _can_be_tabled(space: Space, problem: Problem) -> bool:
    """Whether a table can say all that was learnt from the examples, and make calls like theirs."""
    template = space.template
    if template.is_made_up:
        return True
    if space.is_narrow or len(template.base.code) != 1 or not all(map(_is_plain, space.rules)):
        return False
    call = "".join(fold(template.base.code[0].string).split()).partition("(")[0]
    functions = problem.program(problem.spec.key).module.functions
    names = [slot.name for slot in template.slots]
    return any(each.name == call and [one.name for one in each.parameters] == names for each in functions)


def _is_plain(rule: Rule) -> bool:
    if isinstance(rule, Series):
        return isinstance(rule.items, Options) if rule.is_string else _is_plain(rule.items)
    if isinstance(rule, Grid):
        return not rule.traits and _is_plain(rule.items)
    return _is_plain(rule.values) if isinstance(rule, Tree) else isinstance(rule, Numbers | Options)


def _made_safe(problem: Problem, space: Space, legal: Sequence[Named]) -> Data | None:
    key = problem.program(problem.spec.key)
    domains, conditions = _domains(space)
    call = space.template.base.code[0].string.partition("(")[0]
    has_result = any(function.result for function in key.module.functions if function.name == call)
    heads = list(space.template.base.settings)
    changed = heads if has_result else [name for name, value in legal[0].items() if isinstance(value, list)]
    code = [f"{call}({', '.join(name for name in legal[0] if name not in heads)})", *changed]
    true_so_far = [each for each in _conditions(space, legal) if all(map(each.holds, legal))]
    for _ in range(_MOST_CONDITIONS):
        table = {**domains, "where": " かつ ".join(conditions) or None, "eval": code}
        sample = generated_inputs(revised(problem, inputs=table), key)
        failing = next((each for each in sample if key.run(each, max_steps=MAX_GENERATED_STEPS).error), None)
        if failing is None:
            return table
        excluding = [each for each in true_so_far if not each.holds({**failing.settings, **failing.arguments})]
        if not excluding:
            break
        conditions.append(str(excluding[0]))
    return None


def _domains(space: Space) -> tuple[dict[str, object], list[str]]:
    """Arrays come first. A tie to an earlier input becomes a bound, and any other a condition."""
    pairs = sorted(
        zip(space.template.slots, space.rules, strict=True),
        key=lambda pair: not isinstance(pair[1], Series | Grid | Tree),
    )
    order = [slot.name for slot, _ in pairs]
    bounds: dict[Measure, tuple[str, bool]] = {}
    conditions = []
    for found, *_ in space.ties:
        is_backwards = found.is_equality and order.index(found.left.name) < order.index(found.right.name)
        tie = Tie(found.right, found.left, -found.offset) if is_backwards else found
        limit = _code(tie.right) + (f" {'＋' if tie.offset > 0 else '－'} {abs(tie.offset)}" if tie.offset else "")
        if order.index(tie.left.name) > order.index(tie.right.name) and tie.left not in bounds:
            bounds[tie.left] = limit, tie.is_equality
        else:
            conditions.append(f"{_code(tie.left)} {'＝' if tie.is_equality else '≦'} {limit}")
    domains = {}
    for slot, rule in pairs:
        own = {measure.axis: bound for measure, bound in bounds.items() if measure.name == slot.name}
        domains[slot.name] = _domain(rule, own, is_bits=bool(slot.declared and slot.declared.element == "8ビット型"))
    return domains, conditions


def _domain(rule: Rule, bounds: Mapping[int | None, tuple[str, bool]], *, is_bits: bool) -> object:
    def between(axis: int | None, low: float, high: float) -> str:
        limit, is_exact = bounds.get(axis, (str(high), False))
        return limit if is_exact else f"{low}..{limit}"

    match rule:
        case Numbers(low=low, high=high, is_real=is_real):
            ends = (float(low), float(high)) if is_real else (int(low), int(high))
            return "8ビット型" if is_bits else between(None, *ends)
        case Series(items=Numbers(low=1), is_permutation=True, order=None):
            return {"permutation": between(0, rule.shortest, rule.longest)}
        case Series():
            is_distinct = rule.is_distinct or rule.is_permutation
            shape = {"length": between(0, rule.shortest, rule.longest)}
            traits = {key: each for key, each in (("order", rule.order), ("distinct", is_distinct)) if each}
            if rule.is_string and isinstance(rule.items, Options):
                return {**shape, "letters": "".join(rule.items.values), **traits}
            return {**shape, "of": _domain(rule.items, {}, is_bits=is_bits), **traits}
        case Tree(values=values):
            lengths, kind = between(0, values.shortest, values.longest), "search" if rule.is_search_tree else "any"
            return {"length": lengths, "of": _domain(values.items, {}, is_bits=is_bits), "tree": kind}
        case Grid(rows=rows, columns=columns):
            shape = {"rows": between(0, rows[0], rows[-1]), "columns": between(1, columns[0], columns[-1])}
            return {**shape, "of": _domain(rule.items, {}, is_bits=is_bits)}
    assert isinstance(rule, Options)  # `_can_be_tabled` lets no other rule through
    return list(rule.values)


def _conditions(space: Space, legal: Sequence[Named]) -> Iterator[_Condition]:
    """The likeliest reasons for a failure first."""
    measures = [
        Measure(slot.role, slot.name, axis)
        for slot, rule in zip(space.template.slots, space.rules, strict=True)
        for axis in ([None] if isinstance(rule, Numbers) else _axes(rule))
    ]
    pairs = list(permutations(measures, 2))
    yield from (_Condition(left, "≦", right) for left, right in pairs)
    for measure in measures:
        seen = [measure.of(row[measure.name]) for row in legal]
        yield from (_Condition(measure, *test) for test in (("≧", min(seen)), ("≦", max(seen)), ("≠", 0)))
    yield from (_Condition(left, "≠", right) for left, right in pairs)


def _axes(rule: Rule) -> list[int | None]:
    return [0, 1] if isinstance(rule, Grid) else [0] if isinstance(rule, Series) else []


def _code(measure: Measure) -> str:
    return measure.name + {None: "", 0: "の要素数", 1: "の列数"}[measure.axis]
