"""The runs that a problem shows, with slots where their values stand."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from copy import deepcopy
from typing import NamedTuple

from ...analysis import lowered as n
from ...diagnostics import Place
from ...engine import Inputs, Nodes, Program
from ...problem import Problem
from ...problem.generation.dice import Dice
from ...runtime import Value, literal, show
from ...source import Span, Text
from ...syntax import written as w
from .literals import Literal, literals_in, value_of
from .statement import table_in

Row = tuple[Value, ...]

_SEQUENCES = 6
_BY_TYPE = {
    "整数型": "3",
    "実数型": "2.5",
    "論理型": "true",
    "文字型": '"a"',
    "文字列型": '"abca"',
    "8ビット型": "00001101",
}
_ARRAYS = {
    "整数型": "{3, 1, 2}",
    "実数型": "{2.5, 1.5}",
    "論理型": "{true, false}",
    "文字型": '{"a", "b"}',
    "文字列型": '{"a", "b"}',
}
_TREES = {"整数型": "{2, 1, 3}", "実数型": "{2.5, 1.5}", "文字型": '{"b", "a", "c"}', "文字列型": '{"b", "a", "c"}'}


class Slot(NamedTuple):
    """Slots with one `role`, such as a function's first argument, keep one rule. `where` is how its value is given."""

    name: str
    role: Hashable
    where: Literal | str | int  # a literal, a setting's name, or a line of standard input
    declared: n.DeclaredType | None = None


class Template(NamedTuple):
    """`rows` are the examples, unless `is_made_up`: their values then come from the types, and show nothing."""

    base: Inputs
    slots: Sequence[Slot]
    rows: list[Row]
    is_made_up: bool = False
    is_sequence: bool = False  # of calls taken from the other templates

    def inputs(self, row: Row) -> Inputs:
        """With every value supplied, so that all rows share one compilation."""
        values = [(slot.where, value) for slot, value in zip(self.slots, deepcopy(row), strict=True)]
        lines = [value if isinstance(value, list) else [value] for where, value in values if isinstance(where, int)]
        return self.base._replace(
            settings={**self.base.settings, **{where: value for where, value in values if isinstance(where, str)}},
            literals={where.span.place: value for where, value in values if isinstance(where, Literal)},
            stdin="".join(" ".join(map(show, line)) + "\n" for line in lines) or self.base.stdin,
        )

    def written_out(self, row: Row) -> tuple[Inputs, list[str]]:
        """The same run with its code as a user would type it, and the lines of `given` that it changes."""
        inputs = self.inputs(row)
        changes = [
            (slot.where, value) for slot, value in zip(self.slots, row, strict=True) if isinstance(slot.where, Literal)
        ]

        def rewritten(span: Span) -> str:
            text, start, end = span
            edits = [(*each.span[1:], each.spelled(value)) for each, value in changes if each.span.text is text]
            inside = [(first, last, new) for first, last, new in edits if start <= first < end]
            return text.replace([(0, start, ""), *inside, (end, len(text), "")]).string

        in_given = [each for each, _ in changes if each.span.text not in inputs.code]
        kept: Mapping[Place, Value] = {each.span.place: inputs.literals[each.span.place] for each in in_given}
        code = [Text.typed("-e", rewritten(text.span())) for text in inputs.code]
        lines = [rewritten(span) for span in dict.fromkeys(each.statement for each in in_given)]
        return inputs._replace(code=code, literals=kept), lines


def templates_of(problem: Problem, key: Program) -> list[Template]:
    """Cases that differ only in their values share a template."""
    runs = [case.inputs for case in (*problem.spec.cases, *problem.question.cases) if case.error is None]
    made_up = [] if runs or key.has_entry else _calls_by_type(key, table_in(problem.spec.statement))
    reader = _Reader(key, runs)
    merged: dict[Hashable, Template] = {}
    for inputs in runs or made_up or [Inputs()] * key.has_entry:
        template = reader.template(inputs)._replace(is_made_up=bool(made_up))
        if (first := merged.setdefault(_outline(template), template)) is not template:
            first.rows.extend(template.rows)
    sequences = (reader.template(inputs)._replace(is_sequence=True) for inputs in reader.sequences(runs or made_up))
    return [*merged.values(), *sequences]


def _outline(template: Template) -> Hashable:
    hollow, _ = template.written_out(tuple(0 for _ in template.slots))
    fixed = {name: getattr(value, "string", value) for name, value in hollow.settings.items()}
    return repr((sorted(fixed.items()), [text.string for text in hollow.code], hollow.stdin))


class _Reader:
    def __init__(self, key: Program, runs: Sequence[Inputs]) -> None:
        self._key = key
        given = [statement for module in key.modules[:-1] for statement in module.body]
        own = {node.target.name for node in n.walk(*given) if isinstance(node, n.Declaration)}
        self._initial = {
            name: value
            for name, declaration in key.declared_globals.items()
            if declaration.value
            and (value := value_of(declaration.value)) is not None
            and not declaration.value.span.is_hidden
        }
        called = [
            [node.name for text in inputs.code for node in n.walk(*key.read(text).body) if isinstance(node, n.Call)]
            for inputs in runs
        ]
        self._repeated = {name for names in called for name in names if names.count(name) > 1}
        self._set = list(dict.fromkeys(name for inputs in runs for name in inputs.settings))
        self._data = [name for name, value in self._initial.items() if name in own and _is_data(value)]
        self._sizes = [name for name, value in self._initial.items() if name in own and type(value) is int]
        self._in_given = [each for each in literals_in(given, key, with_assigned=False) if not each.span.is_hidden]

    def template(self, inputs: Inputs) -> Template:
        # Text from a TOML string with escapes has no exact places, and a call may be repeated.
        code = [Text.typed("-e", text.string) for text in inputs.code]
        found = [each for text in code for each in literals_in(self._key.read(text).body, self._key)]
        linked = Nodes(self._key.unit._replace(entry=tuple(self._key.read(text).body for text in code))).variables
        types: dict[Hashable, n.DeclaredType] = {name: n.DeclaredType(kind) for name, kind in linked.items()}
        slots = [
            (Slot(each.name, each.role, each, each.declared or types.get(each.role)), each.value)
            for each in (*found, *self._in_given)
        ]
        settings = {name: self._initial[name] for name in self._set if name in self._initial}
        for name, value in self._key.with_structures_read(inputs).settings.items():
            settings[name] = _plain(value, self._key, is_node=name in self._key.nodes.variables)
        # What `given` declares is the data only if the cases bring none. Beside theirs, it is the program's own tables.
        if not (self._set or any(isinstance(value, list) for _, value in slots)):
            data = {name: self._initial[name] for name in self._data}
            lengths = {len(value) for value in data.values()}
            settings = (
                data | {name: self._initial[name] for name in self._sizes if self._initial[name] in lengths} | settings
            )
        declared = {name: each.type for name, each in self._key.declared_globals.items()}
        slots += [
            (Slot(name, name, name, declared.get(name)), value) for name, value in settings.items() if value is not None
        ]
        slots += [(Slot("標準入力", ("stdin", at), at), value) for at, value in enumerate(_numbers_read(inputs.stdin))]
        return Template(inputs._replace(code=code), [slot for slot, _ in slots], [tuple(value for _, value in slots)])

    def sequences(self, runs: Sequence[Inputs]) -> Iterator[Inputs]:
        """For a program that keeps state, as a stack does: its calls in other orders, then what a case looks at."""
        calls = [text for inputs in runs for text in inputs.code if self._is_operation(text)]
        if not calls:
            return
        dice, longest = Dice(), max(runs, key=lambda inputs: len(inputs.code))
        changing = [at for at, text in enumerate(longest.code) if self._is_operation(text)] or [len(longest.code)]
        adding = [text for text in calls if literals_in(self._key.read(text).body, self._key)]
        taking = [text for text in calls if text not in adding] or calls
        for size in range(1, _SEQUENCES + 1 if adding else 0):
            # It fills, is stirred, and is then emptied as far as that is safe, which shows all that it held.
            stirred = [text for _ in range(size) for text in (dice.pick(taking), dice.pick(adding))] * (size % 2 == 0)
            middle = [*(dice.pick(adding) for _ in range(size % 4 + 1)), *stirred]
            middle += [dice.pick(taking) for _ in range(size % 4 + 1 if taking is not calls else 0)]
            yield longest._replace(code=[*longest.code[: changing[0]], *middle, *longest.code[changing[-1] + 1 :]])

    def _is_operation(self, text: Text) -> bool:
        match self._key.read(text).body:
            case (n.Evaluation(value=n.MethodCall(owner=n.Name())),):
                return True
            case (n.Evaluation(value=n.Call(name=name, arguments=arguments)),):
                resolution = self._key.resolution
                takes_scalars = all(not isinstance(value_of(each), list | None) for each in arguments)
                # One that counts through its data is a stage of the work, to be called once and in its turn.
                steps = (
                    each
                    for each in resolution.namesakes(name, None)
                    if not any(isinstance(node, n.For) for node in n.walk(each.node))
                )
                return takes_scalars and (name in self._repeated or any(map(resolution.state_of, steps)))
        return False


def _is_data(value: Value) -> bool:
    return isinstance(value, list) and len(value) > 1


def _plain(setting: Text | Value, key: Program, *, is_node: bool) -> Value:
    if not isinstance(setting, Text):
        return setting
    match key.read(setting).body:
        case (n.Evaluation(value=written),) if not isinstance(w.bare(written), n.BinaryDigits):
            return value_of(written, has_gaps=is_node)
    return None


def _numbers_read(stdin: object) -> list[Value]:
    """A few numbers on a line are several inputs, and more are one array. None unless all the words are integers."""
    lines = [line.split() for line in stdin.splitlines()] if isinstance(stdin, str) else []
    if not all(word.removeprefix("-").isdecimal() and len(word) < 19 for words in lines for word in words):
        return []
    numbers = [list(map(int, words)) for words in lines]
    return [value for line in numbers for value in ([line] if len(line) > 3 else line)]


def _calls_by_type(key: Program, table: Value) -> list[Inputs]:
    """A call of each function of the listing that no other calls."""
    resolution = key.resolution
    called = {callee for routine in resolution.routines for callee in routine.callees - {routine}}
    own = {function.name for function in key.module.functions}
    calls, heads = [], _head_settings(key)
    for routine in resolution.routines:
        if routine.name in own and routine not in called:
            arguments = [
                _example_of_nodes(each.type, key)
                or _example_of(each.type or _type_by_use(routine.node, each.name), table)
                for each in routine.node.parameters
            ]
            if all(arguments):
                calls.append(Inputs(heads, [Text.typed("-e", f"{routine.name}({', '.join(arguments)})")]))
    return calls


def _head_settings(key: Program) -> dict[str, Text]:
    """A list or a tree for the one global that holds it, unless another global, such as a count, may depend on it."""
    declared, nodes = key.declared_globals, key.nodes
    for name in nodes.variables:
        is_alone = declared.keys() == {name, *nodes.tails_of(name)}
        is_empty = isinstance(declared[name].value, n.Constant | None) if is_alone else False
        if is_empty and (example := _example_of_nodes(declared[name].type, key)):
            return {name: Text.typed(name, example)}
    return {}


def _example_of_nodes(declared: n.DeclaredType | None, key: Program) -> str:
    """A tree is a search tree, which most programs on trees accept."""
    match key.nodes.data_types(declared):
        case [element] if key.nodes.is_tree(declared):
            return _TREES.get(element or "整数型", "")
        case [element]:
            return _ARRAYS.get(element or "整数型", "")
    return ""


def _example_of(declared: n.DeclaredType | None, table: Value) -> str:
    if declared is None or declared.dimensions > 2:
        return ""
    if declared.dimensions == 2:
        return literal(table or [[3, 1], [2, 4]]) if declared.element in ("整数型", "実数型", "") else ""
    return (_ARRAYS if declared.dimensions else _BY_TYPE).get(declared.element or "整数型", "")


def _type_by_use(function: n.Function, name: str) -> n.DeclaredType | None:
    """None for an object, which nothing says how to make."""
    dimensions = 0
    for node in n.walk(function):
        match node:
            case n.Field(owner=n.Name() as used) | n.MethodCall(owner=n.Name() as used) if used.name == name:
                return None
            case n.Index(array=n.Index(array=n.Name() as used)) if used.name == name:
                dimensions = 2
            case n.Index(array=n.Name() as used) if used.name == name:
                dimensions = max(dimensions, 1)
            case n.Operation(operands=(n.Name() as used, *_)) if used.name == name and node.op.takes_sequence:
                dimensions = max(dimensions, 1)
    return n.DeclaredType("整数型", dimensions)
