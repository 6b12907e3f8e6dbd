"""The rows of values that a template may be run with."""

from collections.abc import Container, Iterator, Sequence
from itertools import product

from ...engine import SEARCH_TREE, Program
from ...problem import Problem
from ...problem.generation.dice import Dice
from ...problem.generation.scope import scalars
from ...runtime import Value
from .learning import Evidence, Landmarks, learn
from .rules import Chance, Grid, Kept, Numbers, Options, Rule, Series, Spelling
from .statement import Statement, table_in
from .templates import Row, Template
from .ties import Measure, Tie, find_ties
from .trees import learn_tree


class Space:
    def __init__(
        self,
        template: Template,
        rules: Sequence[Rule],
        ties: Sequence[Tie],
        marks: Sequence[Value],
        linked: Container[object] = (),
    ) -> None:
        """`linked` holds the roles whose values stand for the nodes of a list."""
        self.template = template
        self.rules = rules
        self._marks, self._linked = marks, linked
        slots = list(enumerate(template.slots))
        # A role that is there several times, as in a sequence of calls, is tied call by call.
        self.ties = [
            (tie, left, right)
            for tie in ties
            for lefts, rights in [
                [[at for at, slot in slots if slot.role == end.role] for end in (tie.left, tie.right)]
            ]
            for left, right in (
                zip(lefts, rights, strict=True) if len(lefts) == len(rights) else product(lefts, rights)
            )
        ]
        self.free = [at for at, rule in enumerate(rules) if not _is_fixed(rule)]

    def fits(self, row: Row) -> bool:
        return all(rule.fits(value) for rule, value in zip(self.rules, row, strict=True)) and all(
            tie.holds(row[left], row[right]) for tie, left, right in self.ties
        )

    def varied(self, row: Row, dice: Dice, gap: int | float) -> Row | None:
        """A row near `row`, or now and then far from it. None if the attempt broke a rule."""
        values = list(row)
        for at in (
            self.free if not gap and dice.one_in(3) else [dice.pick(self.free) for _ in range(dice.pick((1, 1, 1, 2)))]
        ):
            sizes = [len(value) for value in values if isinstance(value, list)]
            chance = Chance(dice, [*dice.pick((self._marks, list(scalars(values)))), *sizes] or [0], gap)
            if self.rules[at].fits(value := self.rules[at].varied(values[at], chance)):
                values = self._settled([*values[:at], value, *values[at + 1 :]], at, chance)
        return tuple(values) if self.fits(tuple(values)) else None

    def simpler(self, row: Row) -> Iterator[Row]:
        chance = Chance(Dice(), ())
        for at in sorted(self.free, key=lambda at: not isinstance(row[at], list | str)):
            for value in filter(self.rules[at].fits, self.rules[at].simpler(row[at])):
                if self.fits(other := tuple(self._settled([*row[:at], value, *row[at + 1 :]], at, chance))):
                    yield other
        # Equal values often must stay equal for the fault to show.
        for number in dict.fromkeys(value for value in scalars(list(row)) if type(value) is int and abs(value) > 1):
            for smaller in (1, 2, int(number / 2), number - 1):
                if self.fits(other := tuple(_replaced(list(row), number, smaller))):
                    yield other

    def _settled(self, values: list[Value], changed: int, chance: Chance) -> list[Value]:
        """The other inputs follow the one that changed."""
        pending, done = [changed], set()
        for moved in pending:
            for tie, left, right in self.ties:
                if (
                    moved in (left, right)
                    and (tie, left) not in done
                    and not tie.pairs
                    and not tie.holds(values[left], values[right])
                ):
                    done.add((tie, left))
                    if moved == right:
                        at, end, size = left, tie.left, tie.right.of(values[right]) + tie.offset
                    else:
                        at, end, size = right, tie.right, tie.left.of(values[left]) - tie.offset
                    values[at] = self._with_measure(at, values[at], end, size, chance)
                    pending.append(at)
        return values

    def _with_measure(self, at: int, value: Value, measure: Measure, size: int, chance: Chance) -> Value:
        match self.rules[at]:
            case Series() as rule:
                return rule.resized(value, max(size, 0), chance)
            case Grid() as rule:
                return rule.resized(value, min(size, max(rule.rows[-1], rule.columns[-1])), chance, measure.axis or 0)
        return size if measure.axis is None else value

    @property
    def is_narrow(self) -> bool:
        """Whether some input had to keep the size or the shape of its examples."""
        return any(isinstance(rule, Kept | Spelling) for rule in self.rules) or any(tie.pairs for tie, *_ in self.ties)

    @property
    def assumptions(self) -> list[str]:
        names = {self.template.slots[at].name: self._words(at) for at in self.free}
        return [
            *(f"{name} は {words}" for name, words in names.items()),
            *dict.fromkeys(str(tie) for tie, *_ in self.ties if str(tie.left) != str(tie.right)),
        ]

    def _words(self, at: int) -> str:
        rule = self.rules[at]
        is_linked = self.template.slots[at].role in self._linked
        return rule.words_as("連結リスト") if is_linked and isinstance(rule, Series) else rule.words


def _is_fixed(rule: Rule) -> bool:
    return isinstance(rule, Kept) or (isinstance(rule, Options) and len(rule.values) == 1)


def _replaced(value: Value, old: int, new: int) -> Value:
    return (
        [_replaced(item, old, new) for item in value]
        if isinstance(value, list)
        else new
        if type(value) is int and value == old
        else value
    )


def size_of(row: Row) -> tuple[int, float]:
    """Fewer elements and characters first, then values nearer to zero."""
    given = [item for item in scalars(list(row)) if item is not None]  # a tree has gaps
    items = [part for item in given for part in (map(ord, item) if isinstance(item, str) else [item])]
    return len(items), sum(abs(item) + (item < 0) / 2 + (item % 1 > 0) for item in items)


def spaces_of(
    problem: Problem, templates: Sequence[Template], key: Program, answer: Program | None = None
) -> list[Space]:
    landmarks = Landmarks.of(key, answer)
    slots = {slot.role: slot for template in templates for slot in template.slots}
    statement = Statement(problem.spec.statement, {slot.name for slot in slots.values()})
    are_real = not any(template.is_made_up for template in templates)
    shown = [(template.slots, row) for template in templates for row in template.rows if not template.is_sequence]
    examples = [{slot.role: value for slot, value in zip(own[::-1], row[::-1], strict=True)} for own, row in shown]
    shapes = {role: shape for role, slot in slots.items() if (shape := key.nodes.shape(slot.declared))}
    trees = {role: shape for role, shape in shapes.items() if shape.is_tree}
    names = {role: slot.name for role, slot in slots.items() if role not in trees}
    ties = find_ties(examples, names, statement, are_real=are_real)
    of_any_length = {end.role for tie in ties for end in (tie.left, tie.right)}
    of_any_length |= {*shapes, *(role for role, name in names.items() if name in SEARCH_TREE)}
    rules: dict[object, Rule] = {}
    for role, slot in slots.items():
        values = [value for own, row in shown for each, value in zip(own, row, strict=True) if each.role == role]
        values = list({repr(value): value for value in values}.values())
        # Beside other arguments, a 0 or a 1 that never changes is where the work starts, as in `sort(a, 1, n)`.
        is_start = are_real and len(slots) > 1 and repr(values) in ("[0]", "[1]", "[-1]", "[[]]", "['']")
        is_start = is_start and not statement.gives_range_of(slot.name)
        is_real = are_real or values == [table_in(problem.spec.statement)]
        evidence = Evidence(values, is_real, slot.declared, statement.of(slot.name), landmarks, role in of_any_length)
        is_linked = role in landmarks.link_tables and isinstance(values[0], list)
        if role in trees:
            rules[role] = learn_tree(evidence) if len(trees[role].data) == 1 else Kept()
        else:
            rules[role] = Options(values) if is_start else Kept() if is_linked else learn(evidence)
    for tie in ties:
        if tie.is_equality and isinstance(rule := rules[tie.left.role], Numbers):  # it follows its array
            rules[tie.left.role] = rule._replace(low=min(rule.low, max(1 + tie.offset, 0)), high=max(rule.high, 12))
    return [
        Space(each, [rules[slot.role] for slot in each.slots], ties, landmarks.numbers, shapes) for each in templates
    ]
