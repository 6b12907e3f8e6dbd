"""A function that the question describes in prose: picked from stock, or written as one line."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache, partial
from importlib.resources import files
from string import Template
from textwrap import indent
from typing import NamedTuple

from ...problem import Problem
from ...problem.gaps import FUNCTION
from ...source import Text, fold
from ...syntax import nodes as n
from .gap import Gap, Need, Offer
from .given import with_given
from .structures import class_names
from .survey import Survey, name_of, names_in, subscripted


class Stock(NamedTuple):
    label: str
    hints: str
    parameters: str
    body: str
    shares: str = ""
    """The built-in class of the one global that it works on."""


@cache
def stock() -> list[Stock]:
    text = files(__package__).joinpath("stock.toml").read_text(encoding="utf-8")
    return [Stock(**row) for row in tomllib.loads(text)["helpers"]]


def helper_needs(survey: Survey) -> Iterator[Need]:
    classes = class_names(survey)
    for part in survey.lacking(FUNCTION):
        if (name := name_of(part)) in classes or not (calls := survey.calls(name)):
            continue
        parameters = _parameters(calls[0])
        gives_value = not all(map(survey.is_statement, calls))
        header = f"{name}({', '.join(parameters)})"
        question = f"{header} は、{'何を返す関数' if gives_value else '何をする手続'}ですか。"
        example = f"{'返す値の式' if gives_value else '処理'}を擬似言語の1行で書きます。{part.facts['nearby']}"
        offers = tuple(_offers(survey, name, len(parameters), gives_value))
        gap = Gap(f"function:{name}", "function", question, example, survey.line(part), offers)
        meet = partial(_defined, survey, name, header, gives_value)
        yield Need(gap._replace(draft=_function(header, "…")), meet)


def _parameters(call: n.Call) -> list[str]:
    """Named as the arguments are, where that is possible and gives no answer away."""
    names = [name for name, depth in map(subscripted, call.arguments) if name and not depth]
    is_named = len(set(names)) == len(call.arguments) and not call.span.place.host
    return names if is_named else [f"x{at + 1}" for at in range(len(call.arguments))]


def _offers(survey: Survey, name: str, count: int, gives_value: bool) -> Iterator[Offer]:
    first = survey.program.index_base
    arrays = [each for each in survey.dimensions if each in survey.program.resolution.globals]
    fitting = [
        each for each in stock() if len(names_in(each.parameters)) == count and ("return" in each.body) == gives_value
    ]
    for helper in sorted(fitting, key=lambda each: not re.search(each.hints, name, re.IGNORECASE)):
        for array in arrays if "$array" in helper.body else [""]:
            facts = {"first": first, "last": "a の要素数" + " － 1" * (not first), "name": name, "array": array}
            label, body = (Template(text).substitute(facts) for text in (helper.label, helper.body))
            shared = f"大域: {helper.shares}: 共有{helper.shares} ← {helper.shares}()\n" if helper.shares else ""
            yield Offer(label, shared + _function(f"{name}({helper.parameters})", _with_own_counters(body)))


def _with_own_counters(body: str) -> str:
    """Or the helper could step a global of the listing's that has the same name."""
    counters: Sequence[str] = re.findall(r"for \((\w+) を", body)
    return f"整数型: {', '.join(counters)}\n{body}" if counters else body


def _function(header: str, body: str) -> str:
    return f"function {header}\n{indent(body, '  ')}\nendfunction"


def _defined(survey: Survey, name: str, header: str, gives_value: bool, reply: str) -> Problem:
    if re.search(r"^\s*(function|[○〇◯●]|(手続|関数)\s)", fold(reply), re.MULTILINE):
        return with_given(survey.problem, reply)
    body = reply.strip()
    if own := re.fullmatch(rf"({re.escape(name)}\s*[(（][\w\s,，]*[)）])\s*[=＝:：]\s*(.+)", body):
        header, body = own.groups()
    if gives_value and _is_value(survey, body):
        body = f"return {body}"
    return with_given(survey.problem, _function(header, body))


def _is_value(survey: Survey, code: str) -> bool:
    body = survey.program.read(Text.typed("", code)).body
    return len(body) == 1 and isinstance(body[0], n.Evaluation)
