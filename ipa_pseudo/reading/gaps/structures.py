"""A structure or a class that the listing uses, from one line of field names."""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import partial

from ...diagnostics import PseudoError
from ...problem import Problem
from ...problem.gaps import FIELD, FUNCTION, METHOD, PROSE, TYPE, VARIABLE, words_of
from ...source import fold
from ...syntax import nodes as n
from .gap import Gap, Need, Offer
from .given import with_given
from .survey import Survey, name_of

_UNNAMED = "構造体"
_FIELD = re.compile(r'([^\W\d]\w*)(?:\s*(?:←|=|<-)\s*(\{[^{}]*\}|"[^"]*"|[^\s,、]+))?[\s,、]*')


def fields_in_tables(survey: Survey) -> dict[str, list[str]]:
    """For each missing array of structures, its fields, unless the listing names a class that they may belong to."""
    arrays = [name for name in map(name_of, survey.lacking(VARIABLE)) if name in survey.dimensions]
    fields = {name: survey.fields_of(name) for name in arrays}
    loose = [field for field in _members(survey, FIELD) if not any(field in each for each in fields.values())]
    if len(arrays) == 1 and not class_names(survey) and _copies_element(survey, arrays[0]):
        fields[arrays[0]] += loose
    return {name: each for name, each in fields.items() if each}


def _copies_element(survey: Survey, array: str) -> bool:
    """As in `p ← a[i]`, before `p.x` is used."""
    return any(
        survey.fields_of(node.target.name)
        for node in survey.nodes
        if isinstance(node, n.Assignment) and isinstance(node.target, n.Name) and isinstance(node.value, n.Index)
        if isinstance(node.value.array, n.Name) and node.value.array.name == array
    )


def class_names(survey: Survey) -> list[str]:
    """The unknown types, and the unknown functions that are called as constructors are."""
    has_members = bool(survey.lacking(FIELD, METHOD))
    made = [
        name
        for name in map(name_of, survey.lacking(FUNCTION))
        for call in survey.calls(name)
        if fold(call.span.shown).startswith("new ")
        or (has_members and name[0].isupper() and not survey.is_statement(call))
    ]
    return list(dict.fromkeys([*map(name_of, survey.lacking(TYPE)), *made]))


def _members(survey: Survey, code: str) -> list[str]:
    return list(map(name_of, survey.lacking(code)))


def structure_needs(survey: Survey) -> Iterator[Need]:
    names, fields, methods = class_names(survey), _members(survey, FIELD), _members(survey, METHOD)
    if not names:
        tabled = {field for each in fields_in_tables(survey).values() for field in each}
        fields = [field for field in fields if field not in tabled]
    if not (names or fields or methods):
        return
    prose = " ".join(fold(words_of(survey.problem, part)) for part in survey.lacking(*PROSE))
    offered = ", ".join(dict.fromkeys([*re.findall(r"[^\W\d]\.([A-Za-z_]\w*)", prose, re.ASCII), *fields]))
    taken = {owner.name for owner in survey.program.unit.classes}
    unnamed = next(name for at in range(len(taken) + 1) if (name := f"{_UNNAMED}{at or ''}") not in taken)
    for name in names or [unnamed]:
        parts = [part for part in survey.missing if part.facts.get("name") == name] or survey.lacking(FIELD, METHOD)
        question = f"{f'{name} ' if names else 'プログラムで使う構造体'}には、どんなメンバがありますか。"
        example = "名前を1行に並べます。初期値は「total ← 0」のように添えます。"
        example += f"{name}(…) の引数は、並べた順にメンバに入ります。"
        if methods:
            example = f"メソッド {'、'.join(methods)} も必要です。class {name} から endclass までを書きます。"
        offers = (Offer(f"プログラムで使っているメンバ（{offered}）", offered),) if offered and not methods else ()
        gap = Gap(f"structure:{name}", "structure", question, example, survey.line(parts[0]), offers)
        gap = gap._replace(is_multiline=bool(methods), draft=f"class {name}\n  …\nendclass")
        if offered:
            gap = gap._replace(draft=class_code(name, dict.fromkeys(offered.split(", "), ""), _counts(survey, name)))
        yield Need(gap, partial(_defined, survey, name, [*fields, *methods] if len(names) < 2 else []))


def _counts(survey: Survey, name: str) -> set[int]:
    return {len(call.arguments) for call in survey.calls(name)}


def _defined(survey: Survey, name: str, needed: list[str], reply: str) -> Problem:
    if re.match(r"\s*(class|クラス)\s", fold(reply)):
        return with_given(survey.problem, reply)
    line = " ".join(reply.split())
    if named := re.match(r"(\w+)\s*[:：]\s*", line):
        name, line = fold(named[1]) if name.startswith(_UNNAMED) else name, line[named.end() :]
    line = line.translate(str.maketrans("，＝｛｝", ",={}"))
    if _FIELD.sub("", line):
        raise PseudoError.of("gaps.not-fields", text=line)
    fields = {fold(field): value for field, value in _FIELD.findall(line)}
    if left_out := [member for member in needed if member not in fields]:
        raise PseudoError.of("gaps.members-left-out", members="、".join(left_out))
    return with_given(survey.problem, class_code(name, fields, {0, *_counts(survey, name)}))


def class_code(name: str, fields: Mapping[str, str], counts: Collection[int] = ()) -> str:
    """`fields` have their initial values, or "". A constructor takes the first few: each of `counts`, and all."""
    lines = [f"class {name}", *(f"  {field} ← {value or '未定義の値'}" for field, value in fields.items())]
    for count in sorted({*counts, len(fields)}):
        taken = list(fields)[:count]
        body = [f"    this.{field} ← {field}" for field in taken] or ["    何もしない"]
        lines += [f"  function {name}({', '.join(taken)})", *body, "  endfunction"]
    return "\n".join([*lines, "endclass"])
