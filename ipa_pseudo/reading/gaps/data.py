"""Constants, tables, and arrays that nothing creates."""

import re
from collections.abc import Iterator
from functools import partial

from ...diagnostics import PseudoError
from ...problem import Problem
from ...problem.gaps import VARIABLE
from ...problem.saving import revised
from ...source import Text, fold
from ...syntax import nodes as n
from .gap import Gap, Need, Offer
from .given import with_given
from .rows import UNDEFINED, Paste
from .structures import class_code, fields_in_tables
from .survey import Survey, name_of, subscripted

_SIZED = re.compile(r".+(?:個|行.+列)\s*の.+")
_CONTAINERS = {"push": Offer("空のスタック", "Stack()"), "enqueue": Offer("空のキュー", "Queue()")}
_MOST_SIZES = 3


def data_needs(survey: Survey) -> Iterator[Need]:
    """The constants come first, since a size or a cell may name one."""
    for part in sorted(survey.lacking(VARIABLE), key=lambda part: name_of(part) in survey.dimensions):
        name, line = name_of(part), survey.line(part)
        if name not in survey.dimensions:
            yield _constant(survey, name, line, str(part.facts["nearby"]))
        elif _is_work_array(survey, name):
            yield array_need(survey, name, line)
        else:
            yield _table(survey, name, line)


def _need(survey: Survey, name: str, gap: Gap) -> Need:
    return Need(gap._replace(draft=f"大域: {name} ← …"), partial(_declared, survey, name))


def _constant(survey: Survey, name: str, line: int | None, nearby: str) -> Need:
    methods = [
        node.name for node in survey.nodes if isinstance(node, n.MethodCall) and subscripted(node.owner)[0] == name
    ]
    offers = tuple(offer for method, offer in _CONTAINERS.items() if method in methods)
    example = f'値を一つ書きます（例: 10、"abc"、{{3, 1, 2}}）。{nearby}'
    return _need(survey, name, Gap(f"name:{name}", "constant", f"{name} の値は何ですか。", example, line, offers))


def _table(survey: Survey, name: str, line: int | None) -> Need:
    example = "問題文や表計算ソフトの表を、そのまま貼り付けます。見出しがあっても構いません。"
    if fields := fields_in_tables(survey).get(name):
        indexes = " ".join(("番号",) if survey.dimensions[name] == 1 else ("行", "列"))
        example = f"1行目に「{indexes} {' '.join(fields)}」、2行目からは要素を1行に一つずつ書きます。"
    question = f"{'二次元' * (survey.dimensions[name] > 1)}配列 {name} の内容は何ですか。"
    return _need(survey, name, Gap(f"name:{name}", "table", question, example, line, is_multiline=True))


def array_need(survey: Survey, name: str, line: int | None) -> Need:
    form = "{0} 個の {1}" if survey.dimensions[name] == 1 else "{0} 行 {0} 列の {1}"
    replies = [form.format(size, value) for size in _loop_ends(survey)[:_MOST_SIZES] for value in ("0", UNDEFINED)]
    question = f"配列 {name} を作る行がありません。大きさと最初の値は何ですか。"
    example = f"「{form.format(10, 0)}」のように書くか、内容を並べます。"
    offers = tuple(Offer(reply, reply) for reply in replies)
    return _need(survey, name, Gap(f"name:{name}", "array", question, example, line, offers))


def _loop_ends(survey: Survey) -> list[str]:
    """Those that the listing prints, and that can be worked out before the run."""
    fixed = _given_names(survey)
    ends = [node.stop for node in survey.nodes if isinstance(node, n.For) and not node.is_descending]
    return list(
        dict.fromkeys(
            end.span.shown
            for end in ends
            if not end.span.place.host
            and not (isinstance(end, n.Constant) and end.value in (0, 1))
            and all(node.name in fixed for node in n.walk(end) if isinstance(node, n.Name))
            and not any(isinstance(node, n.Unknown) for node in n.walk(end))
        )
    )


def _is_work_array(survey: Survey, name: str) -> bool:
    """One that the listing stores into, or hands to a procedure after another argument, as to `copy(a, b)`."""
    if name not in map(name_of, survey.lacking(VARIABLE)):
        return True
    calls = (node for node in survey.nodes if isinstance(node, n.Call))
    return any((name, 0) in map(subscripted, call.arguments[1:]) and survey.is_statement(call) for call in calls)


def _declared(survey: Survey, name: str, reply: str) -> Problem:
    reply = re.sub(rf"^\s*{re.escape(name)}\s*(?:←|=|＝|は)\s*", "", reply)
    problem, value = array_from(survey, name, reply) if name in survey.dimensions else (survey.problem, _value(reply))
    _refuse_late_names(survey, value)
    return with_given(problem, f"大域: {name} ← {value}")


def _refuse_late_names(survey: Survey, value: str) -> None:
    """The listing's own variables have no value yet, and naming a local here would make it global."""
    late = {variable.name for variable in survey.program.resolution.variables.values()} - _given_names(survey)
    for node in n.walk(*survey.program.read(Text.typed("入力", value)).body):
        if isinstance(node, n.Name) and node.name in late:
            raise PseudoError.of("gaps.late-name", node.span.place, name=node.name)


def _given_names(survey: Survey) -> set[str]:
    """The globals that have their values before the listing starts, or will once they are supplied."""
    given = (node for module in survey.program.modules[:-1] for node in n.walk(*module.body))
    declared = {node.target.name for node in given if isinstance(node, n.Declaration)}
    return declared | set(map(name_of, survey.lacking(VARIABLE)))


def _value(reply: str) -> str:
    """Several numbers are an array, which the listing may only ever hand on whole."""
    if re.fullmatch(r"-?\d+(?:\.\d+)?(?:(?:\s+|,\s+|,(?!\d{3}\b))-?\d+(?:\.\d+)?)+", fold(reply).strip()):
        return Paste(reply).row("").code(1)
    if "\n" in reply.strip():
        raise PseudoError.of("gaps.one-line")
    return reply.strip()


def array_from(survey: Survey, name: str, reply: str) -> tuple[Problem, str]:
    """The code of the array, and the problem with the class and the first index that the code relies on."""
    problem, line = survey.problem, " ".join(reply.strip().splitlines())
    if fold(line).startswith(("{", "[")) or re.fullmatch('["“][^"“”]*["”]', line):
        return problem, line
    if _SIZED.fullmatch(line) and "\n" not in reply.strip():
        return problem, f"{{{line}}}"
    constants = _given_names(survey) - survey.dimensions.keys()
    paste, dimensions = Paste(reply, constants), survey.dimensions[name]
    if dimensions > 2:
        raise PseudoError.of("gaps.deep-table", name=name)
    if fields := fields_in_tables(survey).get(name):
        maker = f"{name}_要素"
        table = paste.records(maker, fields, dimensions)
        problem = with_given(problem, class_code(maker, dict.fromkeys(fields, "")))
    else:
        table = paste.row(name) if dimensions == 1 else paste.grid()
    if not fields and len(table.cells) <= 2 and (len(table.cells) == 1 or _is_work_array(survey, name)):
        raise PseudoError.of("gaps.size-or-content", text=line)
    if table.first_number is None or survey.states_first_index:
        return problem, table.code(survey.program.index_base)
    base = min(table.first_number, 1)
    return revised(problem, index_base=base), table.code(base)
