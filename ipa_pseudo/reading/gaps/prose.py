"""A line of the listing, or a condition in one, that is written in prose."""

import re
from collections.abc import Iterator
from functools import partial

from ...diagnostics import PseudoError
from ...problem import Problem
from ...problem.gaps import PROSE, words_of
from ...problem.saving import revised
from ...source import Text, find_blanks, fold
from .data import array_from
from .gap import Gap, Need, Offer
from .survey import Survey, names_in

_HEADER = re.compile(r"(?:if|else ?if|while|for)\s*[(（]\s*(.+?)\s*[)）](?:\s*then)?")
_ONLY_NUMBERS = re.compile(r"[-\d\s,.|]+")


def prose_needs(survey: Survey) -> Iterator[Need]:
    asked = set()
    for part in survey.lacking(*PROSE):
        line = words_of(survey.problem, part)
        words = _inside_header(line)
        if words in asked:
            continue
        asked.add(words)
        names = names_in(words)
        array = next((name for name in names if name in survey.dimensions), None) if "初期" in words else None
        example = f"同じ意味の{'処理' if words == line else '条件'}を擬似言語の1行で書きます。"
        example += f"{array} に入れる数の表を貼り付けても構いません。" if array else ""
        offers = tuple(_offers(survey, words, names)) if words == line and not _labels(words) else ()
        question = f"「{words}」は、擬似言語ではどう書けますか。"
        gap = Gap(f"prose:{words}", "prose", question, example, survey.line(part), offers, None, bool(array), words)
        yield Need(gap, partial(_reworded, survey, words, array))


def _inside_header(line: str) -> str:
    header = _HEADER.fullmatch(line)
    return header[1] if header else line


def _labels(code: str) -> set[str]:
    return {blank.label for blank in find_blanks(Text.typed("", code))}


def _offers(survey: Survey, words: str, names: list[str]) -> Iterator[Offer]:
    variables = {variable.name for variable in survey.program.resolution.variables.values()}
    named = list(dict.fromkeys(name for name in names if name in variables))
    for name in named[:1]:
        if name in survey.dimensions:
            yield Offer(f"{name} の全ての要素を 0 にする", f"{name} の全ての要素に 0 を代入する")
            yield Offer(f"{name} を昇順に整列する", f"{name} を昇順に整列する")
        else:
            for owner in survey.program.unit.classes:
                yield Offer(f"{name} を新しい {owner.name} にする", f"{name} ← {owner.name}()")
            yield Offer(f"{name} を 0 にする", f"{name} ← 0")
        yield Offer(f"{name} を出力する", f"print({name})")
    if len(named) == 2:
        yield Offer(f"{named[0]} と {named[1]} を入れ替える", f"{named[0]} と {named[1]} の値を入れ替える")
        yield Offer(f"{named[0]} を {named[1]} にコピーする", f"{named[1]} ← {named[0]}")
    if '"' not in words:
        yield Offer("この行を通ったことが分かるように、文をそのまま出力する", f'print("{words}")')
    yield Offer("何もしない（結果に関係しない）", "何もしない")


def _reworded(survey: Survey, words: str, array: str | None, reply: str) -> Problem:
    problem, code = survey.problem, _inside_header(reply.strip())
    if array and _ONLY_NUMBERS.fullmatch(fold(reply)):
        problem, value = array_from(survey, array, reply)
        code = f"{array} ← {value}"
    if lost := _labels(words) - _labels(code):
        raise PseudoError.of("gaps.blank-lost", label=min(lost))
    return revised(problem, phrases={**{each.words: each.code.string for each in problem.spec.phrases}, words: code})
