"""On every shipped problem, the independent evaluator finds exactly one choice of a fresh question right."""

import re
import zlib
from collections import Counter

import pytest
from oracle.evaluator import NOTHING, Evaluator, has_call
from oracle.values import Line, Object, show

from ipa_pseudo.analysis import lowered as n
from ipa_pseudo.problem import load_problem, shipped_problems
from ipa_pseudo.varying import fresh_question


class Witness(Evaluator):
    """Also counts the passes of one line, and notes a variable after each. It knows a few more built-ins."""

    def __init__(self, unit, program, division, case, line):
        super().__init__(unit, program.index_base, division, dict(case.inputs.settings))
        self.words, self.shown = case.inputs.stdin.split(), case.at and case.at.show[0].string
        self.counts, self.states = Counter(), []
        nodes = list(n.walk(*unit.classes, *unit.functions, *unit.body))
        tests = [node.condition for node in nodes if isinstance(node, n.Branch | n.While | n.DoWhile)]
        simple = [node for node in nodes if isinstance(node, n.Statement) and not isinstance(node, n.If | n.Loop)]
        on_line = [node for node in (*tests, *simple) if node.span.text is program.listing and node.span.line == line]
        self.asked = next(iter(on_line), None)

    def result(self, node):
        is_asked = node is self.asked and isinstance(node, n.Statement)
        self.counts["executed"] += is_asked
        result = super().result(node)
        if is_asked and self.shown:
            self.states.append(show(self.variable(self.shown).value, is_inside=True))
        return result

    def holds(self, condition):
        truth = super().holds(condition)
        if condition is self.asked:
            self.counts.update(executed=1, times_true=int(truth))
        return truth

    def on_Operation(self, node):
        if node.op.name == "ROW_SUM":
            table, row = map(self.value, node.operands[:2])
            return sum(table[row - self.base])
        return int(self.words.pop(0)) if node.op.name == "READ" else super().on_Operation(node)

    def on_Linked(self, node):
        """Enough for the shipped problems: a list of ListElement, or a search tree whose first member is its key."""
        values, first = self.value(*node.operands), None
        if not isinstance(values, list):
            return values
        if node.action.name == "BY_INSERTION":
            key = self.classes[node.owner].fields[0].target.name
            for value in values:
                first = inserted(first, key, Object(node.owner, {key: value, "left": None, "right": None}))
            return first
        for value in reversed(values):
            first = Object(node.owner, {"val": value, "next": first})
        return first

    def on_MethodCall(self, node):
        if has_call(node.owner) or not isinstance(line := self.value(node.owner), Line):
            return super().on_MethodCall(node)
        if node.name in ("push", "enqueue"):
            line.items.append(self.value(*node.arguments))
            return NOTHING
        if node.name in ("pop", "dequeue"):
            return line.items.pop(line.out)
        return (
            line.items[line.out]
            if node.name == "peek"
            else {"size": len(line.items), "isEmpty": not line.items}[node.name]
        )


def inserted(tree, key, leaf):
    if tree:
        side = "left" if leaf.fields[key] < tree.fields[key] else "right"
        tree.fields[side] = inserted(tree.fields[side], key, leaf)
    return tree or leaf


def unlinked(value):
    if not isinstance(value, Object):
        return value
    return [value.fields["val"], *(unlinked(value.fields["next"]) or [])]


def without_newlines(node):
    """The evaluator declines 改行, and only the words of an output are compared."""
    return n.Constant(node.span, "") if isinstance(node, n.NewLine) else node.with_children(without_newlines)


def words(output):
    return re.sub(r"[\s,]", "", output)


def right_choices(question):
    program, case = question.program({}), question.question.cases[0]
    marker = next(iter({**case.executed, **case.times_true}), case.at and case.at.line)
    lines = {name: span.line for span, name in program.unit.markers.items()}
    line = marker and (lines.get(marker) or int(marker.removesuffix("行目")))
    code = [each for entry in program.resolution_with(case.inputs).unit.entry for each in entry]
    last = [code.pop().value if case.value else n.Constant(code[-1].span, 0)] if code else []
    unit = program.resolution.unit
    unit = unit._replace(functions=tuple(map(without_newlines, unit.functions)), body=(*unit.body, *code))
    witness = Witness(unit, program, question.spec.division, case, line)
    values = [show(unlinked(value), is_inside=True) for value in witness.run(last)]

    def is_right(claim):
        if claim.output is not None:
            return words(claim.output) == words("".join(witness.lines))
        if claim.value or claim.state:
            return (claim.value or claim.state).string == (
                values[0] if claim.value else witness.states[case.at.time - 1]
            )
        aspect = "executed" if claim.executed else "times_true"
        return getattr(claim, aspect) == {marker: witness.counts[aspect]}

    return [label for label, choice in question.question.choices.items() if is_right(choice.part)]


@pytest.mark.parametrize("name", shipped_problems())
def test_exactly_one_choice_is_right(name):
    question = fresh_question(load_problem(name), zlib.crc32(name.encode()) % 100)
    assert len(question.question.choices) == 4
    assert right_choices(question) == [question.question.answer]
    assert not question.blank_labels
    assert "空欄" not in question.spec.statement + question.listing.string
