"""Judge the value that a candidate writes for a question about a run that has no choices."""

import re
from collections.abc import Iterator
from functools import cached_property

from ..diagnostics import Diagnostic, PseudoError
from ..problem import Difference, Problem, Written, describe_inputs
from ..problem.asking import COUNTS, OUTPUTS
from ..runtime import literal
from ..source import Text, fold
from .focus import Focus, find_focus
from .numerals import read_number
from .trials import UnsoundProblem
from .values import Finding, compare_output, compare_value, items_of
from .verdict import Caution, Counterexample, Verdict

_LONGEST = 10_000
_SENTENCE = re.compile(r"(?:(?:答え?|解答|結果|戻り値|出力)\s*[:=は]\s*)?(.+?)\s*(?:です|である)?。?", re.DOTALL)
_IS = r"(?:\s*の値)?\s*[=:←は]"
_ASKED_UNIT = re.compile(r"何 *([A-Za-z%]+|[ァ-ヺー]+)")


class ValueJudge:
    """Runs the question once. Raises PseudoError if it has no result that could be written."""

    def __init__(self, problem: Problem, question: Written) -> None:
        self._asking, self._stated = question.asking, question.stated_answer
        self._program = problem.program(problem.completed({}).fills)
        try:
            self.result = self._asking.result(self._program)
        except PseudoError as error:
            raise UnsoundProblem(*error.diagnostics) from None
        asked_units = _ASKED_UNIT.findall(fold(problem.spec.statement))
        self._unit = self.result.unit or (asked_units[0] if len(asked_units) == 1 else "")

    @cached_property
    def cautions(self) -> list[Caution]:
        agrees = self._stated is None or self._compare(self._stated).mark == "correct"
        return [] if agrees else [Caution.of("written.stated-value-disagrees")]

    def judge(self, text: str, *, explain: bool = True) -> Verdict:
        if not text.strip():
            return Verdict("incomplete", {})
        mark, reason = self._compare(text)
        if mark == "invalid":
            return Verdict(mark, {}, mistakes=[Diagnostic(reason, unit=self._unit)])
        if mark == "undecided":
            return Verdict(mark, {}, 1, cautions=[Caution.of(reason)])
        if mark == "correct":
            return Verdict(mark, {}, 1)
        inputs, focus = self._asking.run.inputs, self._focus(fold(text).strip()) if explain else None
        example = Counterexample(
            inputs, describe_inputs(inputs), self.result.text, text.strip(), "written", focus=focus
        )
        return Verdict(mark, {}, 1, example)

    def agrees(self, text: str, other: str) -> bool:
        """Whether `text` gives the number `other`, which need not be the right one."""
        numeral = read_number(fold(other).strip())
        if numeral is None or numeral.number != int(numeral.number):
            return False
        readings = self._readings(fold(text).strip())
        return any(compare_value(each, int(numeral.number), self._unit).mark == "correct" for each in readings)

    def _compare(self, text: str) -> Finding:
        if len(text) > max(_LONGEST, 2 * len(self.result.text)):
            return Finding("invalid", "written.too-long")
        ask, value, _ = self.result
        compare = compare_output if ask in OUTPUTS else compare_value
        findings = [compare(each, value, self._unit) for each in self._readings(fold(text).strip())]
        return next((each for each in findings if each.mark == "correct"), findings[-1])

    def _readings(self, text: str) -> Iterator[str]:
        """As it stands, which a string may need; then without the words around the value."""
        yield text
        if (sentence := _SENTENCE.fullmatch(text)) and sentence[1] != text:
            yield (text := sentence[1])
        if names := self._names:
            spellings = "|".join(r"\s*".join(map(re.escape, name)) for name in sorted(names, key=len, reverse=True))
            before, *parts = re.split(rf"(?<![A-Za-z0-9_])({spellings}){_IS}", text)
            named = ["".join(name.split()) for name in parts[::2]]
            if not before and sorted(named) == sorted(names):
                values = dict(zip(named, (part.strip(" ,\n") for part in parts[1::2]), strict=True))
                yield ", ".join(values[name] for name in names)

    @property
    def _names(self) -> list[str]:
        """What the values are of, as in `i = 2, j = 5`."""
        run = self._asking.run
        if run.at and self.result.ask == "state":
            names = [fold(each.string) for each in run.at.show]
        elif self.result.ask == "value":
            last = fold(run.inputs.code[-1].string).strip()
            names = items_of(last) if last.startswith("{") else [last]
        else:
            names = []
        return ["".join(name.split()) for name in names]

    def _focus(self, text: str) -> Focus | None:
        ask, value, _ = self.result
        run = self._asking.run
        if ask in COUNTS and run.at:
            numeral = read_number(text)
            claimed = str(int(min(numeral.number, value) if numeral else value))
            return find_focus(self._program, run._replace(at=None), Difference(ask, claimed, "", run.at.line))
        case = run._replace(output=text, value=Text.typed("", "0"))
        actual = " ".join(value.split()) if ask in OUTPUTS else literal(value)
        return find_focus(self._program, case, Difference(ask, text, actual, run.at and run.at.description))
