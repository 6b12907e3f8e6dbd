"""Write facts that have no blanks left as one case of a problem file."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from ...diagnostics import PseudoError
from ...problem.moments import Moment, line_in_words
from ...source import fold
from ...syntax import nodes as n
from .facts import Fact
from .outline import Outline
from .printing import lines_printing, lines_printing_one_value
from .prose import shown, unveiled
from .runs import Run, run_of
from .values import NUMBER, UNIT, items_of, value_code
from .wordings import Says

Keys = dict[str, Any]
INPUTS = ("set", "eval", "stdin")

_NEVER = re.compile("(?:[1一][度回]も)?(?:(?:実行|出力|表示|呼び出)されない|(?:真に|true に)?ならない|成り立たない)")
_COUNT = re.compile("([0-9]{1,9})(?:[個つ]|[回度](?:だけ)?(?:実行される|呼び出される|真になる|繰り返される)?)?")
_SILENCE = re.compile("(?:何も|なにも)(?:出力|表示)(?:されない|しない)|出力なし")
COUNTS = {Says.EXECUTED: "executed", Says.CALLS: "executed", Says.PRINTS: "executed"}
COUNTS |= {Says.TRUE: "times_true", Says.PASSES: "times_true", Says.PRINTED_VALUES: "executed"}


def case_of(facts: Sequence[Fact], data: Mapping[str, str], outline: Outline) -> Keys:
    """The top level runs before any call. So a call that it makes is left to it, and it may disturb no other."""
    case = _case(facts, data, outline)
    if outline.bare_call or not outline.statements:
        return case
    top = list(n.walk(*outline.statements))
    own = [
        fold(each.span.shown).replace(" ", "")
        for each in top
        if isinstance(each, n.Call) and each.name in outline.functions
    ]
    calls = [each for each in case.get("eval", ()) if re.match(r"\{?\w+\(", each)]
    is_undisturbed = not (own or any(isinstance(each, n.Print) for each in top)) or (
        not outline.has_state and case.keys() <= {*INPUTS, "value"}
    )
    if not calls or is_undisturbed:
        return case
    if own != [fold(each).replace(" ", "") for each in calls] or ("value" in case and calls[-1] == case["eval"][-1]):
        raise PseudoError.of("statement.runs-twice", call=calls[-1])
    return {
        key: value
        for key, value in (case | {"eval": [each for each in case["eval"] if each not in calls]}).items()
        if value != []
    }


def _case(facts: Sequence[Fact], data: Mapping[str, str], outline: Outline) -> Keys:
    """Raises if a value does not suit what it is said of, or one case cannot hold all the facts."""
    named = [_variable(each) for fact in facts if _is_final(fact) for each in fact.subjects]
    runs = [run_of(fact.setup, data, outline, named) for fact in facts]
    case = _Case(outline)
    for fact, run in zip(facts, runs, strict=True):
        case.add(fact, run)
    return case.keys(runs)


def _is_final(fact: Fact) -> bool:
    return fact.says is Says.VARIABLES and fact.moment is None


def _variable(expression: str) -> str:
    return re.split(r"[-+*/\[]|の(?:要素数|文字数|先頭|末尾|[0-9])", expression)[0]


class _Case:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._keys: Keys = {}
        self._values: list[tuple[str, str]] = []  # an expression for after the run, and its value
        self._states: list[tuple[str, str]] = []
        self._outputs: list[str] = []
        self._moments: set[Moment] = set()
        self._returning: list[Run] = []

    def add(self, fact: Fact, run: Run) -> None:
        outline, says, text = self._outline, fact.says, ",".join(fact.values)
        if says is Says.RESULT or (says is Says.OUTPUT and not outline.lines_of(n.Print)):
            says = Says.VALUE if outline.returns(run.function) else Says.OUTPUT
        if says in (Says.VALUE, Says.PART) and outline.returns(run.function) and run.function and not fact.moment:
            part = fact.subjects[0] if says is Says.PART else ""
            kind = _type_of_part(outline.functions[run.function].result, part)
            self._values.append((run.steps[-1] + part, _code(text, kind)))
            self._returning.append(run)
        elif says in (Says.OUTPUT, Says.ONE_OUTPUT) and outline.lines_of(n.Print):
            self._add_output(fact, self._printed(text))
        elif says is Says.VARIABLES and fact.subjects:
            values = fact.values if len(fact.values) == len(fact.subjects) else [text]
            if len(values) != len(fact.subjects):
                raise _unsuited(text)
            for expression, value in zip(fact.subjects, values, strict=True):
                self._add_variable(expression, value, fact.moment, run)
        elif says in COUNTS and not fact.moment:
            count = _COUNT.fullmatch(text.translate(str.maketrans("一二三四五六七八九", "123456789", ",")))
            if not (count or _NEVER.fullmatch(text)):
                raise _unsuited(text)
            self._keys.setdefault(COUNTS[says], {})[self._line(fact)] = int(count[1]) if count else 0
        else:
            raise PseudoError.of("statement.no-such-result")

    def _line(self, fact: Fact) -> str:
        outline = self._outline
        if fact.says is Says.CALLS:
            return outline.line_of(outline.functions[fact.subjects[0]])
        lines = fact.subjects
        if fact.says is Says.PRINTED_VALUES:
            lines = lines_printing_one_value(outline)
        elif fact.says in (Says.PRINTS, Says.ONE_OUTPUT):
            lines = lines_printing(fact.subjects[0], outline) if fact.subjects else outline.lines_of(n.Print)
        if len(lines) != 1 or not outline.code_at(lines[0]) or outline.code_at(lines[0]).startswith("end"):
            raise PseudoError.of("statement.no-such-line")
        return lines[0]

    def _printed(self, text: str) -> str:
        if _SILENCE.fullmatch(text):
            return ""
        listing = self._outline.program.listing.string
        names = "|".join(re.escape(each) for each in self._outline.variables if f'"{each}' not in listing) or "^$"
        text = re.sub(f"(?:^|(?<=[, ]))(?:{names})[=:は]", "", text)
        words = items_of(re.sub("(?:の順)?[とがにを]?(?:(?:出力|表示)(?:される|する))?$", "", text, count=1))
        numbers = [re.fullmatch(f"({NUMBER})({UNIT})", each) for each in words]
        words = [
            number[1] if number and number[2] not in listing else word
            for number, word in zip(numbers, words, strict=True)
        ]
        if any(each not in listing for word in words for each in re.findall("[ぁ-ん]{2,}|…|[.・]{3}|[~〜]", word)):
            raise _unsuited(text)  # it tells of the output, and does not quote it
        return unveiled(" ".join(words).replace('"', ""))

    def _add_output(self, fact: Fact, printed: str) -> None:
        if fact.moment is None:
            self._outputs.append(printed)
            return
        line = self._line(fact) if fact.says is Says.ONE_OUTPUT else fact.moment.line
        if "printed" in self._keys or not re.search("出力|表示|印字|print", self._outline.code_at(line or "")):
            raise PseudoError.of("statement.no-such-line")
        self._moments.add(fact.moment._replace(line=line, is_before=False))
        self._keys |= {"printed": printed, "loose": True}

    def _add_variable(self, expression: str, value: str, moment: Moment | None, run: Run) -> None:
        outline, name = self._outline, _variable(expression)
        kind = _type_of_part(outline.type_of(name, run.function), expression[len(name) :])
        if moment and not moment.time:
            if not items_of(value.strip("{}"))[1:]:
                raise PseudoError.of("statement.which-time", line=line_in_words(moment.line or ""))
            kind = kind and kind._replace(dimensions=kind.dimensions + 1)
        pair = expression, _code(value, kind)
        is_passed = any(step.startswith(f"{name} ←") for step in run.steps)
        is_local = name in outline.locals(run.function)
        if (
            moment
            and moment.is_before
            and outline.code_at(moment.line or "").startswith((f"for({name}を", f"for{name}←"))
        ):
            raise PseudoError.of("statement.two-readings", one=f"{name} を進める前の値", other="進めた後の値")
        if moment or (is_local and not is_passed and name not in outline.globals):
            self._moments.add(moment or Moment())
            self._states.append(pair)
        elif is_passed or name in outline.globals:
            self._values.append(pair)
        else:
            raise PseudoError.of("statement.no-such-variable", name=name)

    def keys(self, runs: Sequence[Run]) -> Keys:
        run, keys = runs[0], dict(self._keys)
        code = list(run.steps)
        if any(each != run for each in runs):
            is_alike = len(runs) in (len(self._returning), len(self._outputs))
            is_apart = not self._outline.has_state and all(
                each._replace(steps=(), function=None) == run._replace(steps=(), function=None) and len(each.steps) == 1
                for each in runs
            )
            if not (is_alike and is_apart):
                raise PseudoError.of("statement.several-runs")
            code = [] if self._returning else [each.steps[0] for each in runs]
        elif len(self._outputs) > 1 or (
            len(self._returning) > 1 and (keys or self._outputs or self._outline.has_state)
        ):
            raise PseudoError.of("statement.several-runs")
        elif self._returning:
            code.pop()
            self._values.sort(key=lambda pair: not pair[0].startswith(run.steps[-1]))
        if self._values:
            expressions, values = zip(*self._values, strict=True)
            code.append(_together(expressions))
            keys["value"] = _together(values)
            if not run.steps and not self._outline.statements and "main" in self._outline.functions:
                code.insert(0, "main()")
        if self._outputs:
            keys |= {"output": " ".join(self._outputs), "loose": True}
        if len(self._moments) > 1:
            raise PseudoError.of("statement.several-runs")
        for moment in self._moments:
            at = {
                "line": moment.line,
                "time": moment.time,
                "before": moment.is_before,
                "show": [each for each, _ in self._states],
            }
            keys["at"] = {key: value for key, value in at.items() if value}
        if self._states:
            keys["state"] = _together([value for _, value in self._states])
        return run.keys(code) | keys


def _type_of_part(kind: n.DeclaredType | None, part: str) -> n.DeclaredType | None:
    for _ in range(sum(map(part.count, "[,")) + part.endswith("の要素")):
        kind = kind and kind.indexed()
    return None if part.endswith("数") else kind


def _together(codes: Sequence[str]) -> str:
    return codes[0] if len(codes) == 1 else "{" + ", ".join(codes) + "}"


def _code(text: str, kind: n.DeclaredType | None) -> str:
    text = re.sub("(?:である|[とに]なる|を返す|が返る|が返される)$", "", text)
    code = value_code(text, kind) or (f'"{text}"' if kind is None and re.fullmatch("[A-Za-z]+", text) else None)
    if code is None:
        raise _unsuited(text)
    return code


def _unsuited(text: str) -> PseudoError:
    return PseudoError.of("statement.unclear-value", words=shown(text))
