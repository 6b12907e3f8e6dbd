"""Offer a readable text near an answer that cannot be read.

A repair draws only on the answer and on the names that the candidate can see. It is kept because it can be read, and is
never run, so it says nothing about the key. It is offered and never applied, which is why it may guess.
"""

import re
from collections.abc import Iterator, Sequence
from copy import copy

from ..diagnostics import Diagnostic, Place, PseudoError, nearby
from ..engine import Inputs
from ..problem import Problem
from ..source import Answer, Fills, Scan, find_blanks, is_line_edit
from ..source.names import collect_names

_MAX_READINGS = 40
_MAX_LENGTH = 500
_NAME = r"[A-Za-z_][A-Za-z0-9_]*"
_PLACE = rf"{_NAME}(?:\[[^\]\n]*\]|\.{_NAME})*"
_PARTNERS = {"(": ")", "[": "]", "{": "}"}
_SUPERSCRIPTS = {"2": "²", "3": "³"}
_ENDS_OPERAND = re.compile(r" *(?:[<>=≦≧≠←がを]|と等|より|以[上下]|未満|$)", re.MULTILINE)
_SUM_BEFORE_PRODUCT = re.compile(r"[^*/()\n]*[-+][^*/()\n]*?(?= *(?:[*/%]|mod))")

# By the mistake's code: patterns over the folded answer, and what to write for them. `{1}` is a group as it was typed.
_REWRITES: dict[str, Sequence[tuple[str, str]]] = {
    "syntax.equals-for-arrow": [(r"(^[^=←\n]*?):?=(?!=)", "{1}←")],
    "syntax.no-effect": [(r"(^[^=←\n]*?)(?:<=|==?)", "{1}←")],
    "syntax.assignment-in-condition": [("←|<-", "＝")],
    "syntax.right-arrow": [(r"^(.+?) *[→⇒] *(.+)$", "{2} ← {1}")],
    "syntax.compound-assignment": [
        ("=?/=(?<==/=)", "≠"),
        (rf"({_PLACE}) *([-+])\2", "{1} ← {1} {2} 1"),
        (rf"({_PLACE}) *([-+*/])= *([\w.\[\]]+)$", "{1} ← {1} {2} {3}"),
        (rf"({_PLACE}) *([-+*/])= *(.+)$", "{1} ← {1} {2} ({3})"),
    ],
    "syntax.x-for-times": [(r"(?<=[\w)\]])( +)[xX]( +)(?=[\w(])", "{1}×{2}"), (r"(?<=[0-9)\]])[xX](?=[\w(])", "×")],
    "syntax.middle-dot": [("[・·]", "×")],
    "syntax.missing-times": [(r"(?<![A-Za-z_0-9])([0-9]+)(?=[A-Za-z(])|(\))(?=[A-Za-z0-9(])", "{1}{2}×")],
    "syntax.bit-sign": [(" *&+ *", " and "), (r" *\|+ *", " or ")],
    "syntax.elsif": [("els?if", "elseif")],
    "syntax.not-assignable": [(rf"^({_NAME})\(([^()]*)\)", "{1}[{2}]")],
    "fill.double-slash": [("// *([0-9]+)", "÷ {1} の商")],
}
_FOR_ANY_MISTAKE = (
    (r" *[。.,;?]+$", ""),
    (rf"({_NAME})(?:\.(?:length|size)(?:\(\))?|要素数)", "{1}の要素数"),
    ("=>", "≧"),
    ("=<", "≦"),
    ("><", "≠"),
    ("(?<=[\\w)\\]]) *(?:たす|足す) *(?=[\\w(])", " ＋ "),
    ("(?<=[\\w)\\]]) *(?:ひく|引く) *(?=[\\w(])", " － "),
    ("(?<=[\\w)\\]]) *(?:かける|掛ける) *(?=[\\w(])", " × "),
    ("(?<=[\\w)\\]]) *(?:わる|割る) *(?=[\\w(])", " ÷ "),
    (" *イコール *", " ＝ "),
    (rf"({_NAME})\{{([^{{}}]*)\}}", "{1}({2})"),
    # These words run either way, depending on the quantity, so the language refuses them.
    ("より *(?:上|右|良い|よい|新しい)", "より大きい"),
    ("より *(?:下|左|悪い|古い)", "より小さい"),
    ("の *大きさ", "の要素数"),
    ("余りが *ない", "余りが 0"),
    ("一つ", " 1 "),
    ("(?<=[0-9]) *(?:個|回|ちょうど)$", ""),
    (rf"^({_PLACE}) *[,か] *(?={_PLACE} *の)", "{1} と "),
    ("で割る$", "で割った値"),
    ("を足す$", "を足した値"),
    ("を引く$", "を引いた値"),
)


def for_candidate(problem: Problem, fills: Fills, mistakes: Sequence[Diagnostic], inputs: Inputs) -> list[Diagnostic]:
    """The mistakes with a candidate's hints, and each answer's first with a repair. `inputs` are any legal ones."""
    told = [copy(mistake) for mistake in mistakes]
    untried = dict(fills)
    for mistake in told:
        mistake.is_for_candidate = True
        if mistake.place and (answer := untried.pop(_label_at(problem, fills, mistake.place), None)):
            mistake.suggestion = _Repairer(problem, fills, answer.label, inputs).repaired(answer.text.string)
        if mistake.suggestion and "nearby" in mistake.facts:  # one guess is enough
            mistake.facts = mistake.facts | {"nearby": ""}
    return told


def _label_at(problem: Problem, fills: Fills, place: Place) -> str:
    """A mistake that shows in the listing's own words is put down to an answer on that line."""
    blanks = (each for each in find_blanks(problem.listing) if each.label in fills)
    beside = (
        each.label for each in blanks if (each.span.home.document, each.span.home.row) == (place.document, place.row)
    )
    return place.blank or next(beside, "")


class _Repairer:
    def __init__(self, problem: Problem, fills: Fills, label: str, inputs: Inputs) -> None:
        self._problem, self._label, self._inputs = problem, label, inputs
        self._others = {each: fills[each] for each in fills if is_line_edit(each) and is_line_edit(label)}
        self._visible = "\n".join(Scan(text.string).code for text in (*problem.spec.given, problem.listing))
        self._names = {*collect_names(self._visible), *re.findall(_NAME, self._visible)}

    def repaired(self, typed: str) -> str | None:
        """Breadth first, so the fewest changes win."""
        texts = [typed] if len(typed) <= _MAX_LENGTH else []
        for count, text in enumerate(texts):
            if count == _MAX_READINGS:
                break
            mistake = self._first_mistake(text)
            if mistake is None:
                return text if count else None
            texts += [
                each for each in dict.fromkeys(self._changes(text, mistake)) if each.strip() and each not in texts
            ]
        return None

    def _first_mistake(self, text: str) -> Diagnostic | None:
        problem, fills = self._problem, self._others | {self._label: Answer.typed(self._label, text)}
        try:
            problem.program(problem.completed(fills).fills).resolution_with(self._inputs)
        except PseudoError as error:
            return error.diagnostics[0]
        return None

    def _changes(self, text: str, mistake: Diagnostic) -> Iterator[str]:
        place = mistake.place
        is_inside = place and place.blank == self._label and place.document.text == text
        if place and is_inside and mistake.kind == "name":
            yield from self._renamings(text, place.start, place.end)
        for pattern, template in (*_REWRITES.get(mistake.code, ()), *_FOR_ANY_MISTAKE):
            yield _rewritten(text, pattern, template)
        yield _balanced(text)
        if place and is_inside and mistake.code == "syntax.unknown-words":
            yield from _with_particle(text, place.start)

    def _renamings(self, text: str, start: int, end: int) -> Iterator[str]:
        """For the names between `start` and `end`, wherever else they stand too."""
        for name in dict.fromkeys(re.findall(rf"{_NAME}|[^\W -~ぁ-ゖ]+", Scan(text).code[start:end])):
            whole = rf"(?<![A-Za-z0-9_]){re.escape(name)}(?![A-Za-z0-9_])"
            if name.isupper():
                yield _rewritten(text, rf"{whole}(?=\()", name.lower())
            if name in self._names:
                yield _rewritten(text, rf"({whole}) *\(((?:[^()]|\([^()]*\))*)\)", "{1}[{2}]")
                yield _rewritten(text, rf"({whole})\[([^\[\]]*)\]", "{1}({2})")
                yield _rewritten(text, rf"({whole})(?! *[(\[])", "{1}()")
            else:
                yield from (_rewritten(text, whole, meant) for meant in self._meanings(name))

    def _meanings(self, name: str) -> Iterator[str]:
        """What an unknown name may stand for, the likeliest first."""
        names = self._names
        yield from sorted(each for each in names if each.casefold() == name.casefold())
        for cut in range(1, len(name)):
            first, rest = name[:cut], name[cut:]
            if first not in names:
                continue
            if re.search(rf"\b{first}\[|配列 *: *{first}\b", self._visible):
                yield from [f"{first}[{rest}]"] if rest in names or rest.isdigit() else []
            elif rest in _SUPERSCRIPTS:
                yield first + _SUPERSCRIPTS[rest]
            elif rest in names:
                yield f"{first}×{rest}"
            elif rest[0] in "xX" and (rest[1:] in names or rest[1:].isdigit()):
                yield f"{first}×{rest[1:]}"
        yield from nearby(name, names)


def _rewritten(text: str, pattern: str, template: str) -> str:
    """Strings and comments are left alone, and so is the spelling of everything that is kept."""
    for found in reversed(list(re.finditer(pattern, Scan(text).code, re.MULTILINE))):
        groups = [text[slice(*found.span(number))] for number in range(found.re.groups + 1)]
        text = text[: found.start()] + template.format(*groups) + text[found.end() :]
    return text


def _balanced(text: str) -> str:
    """With the first bracket that has no partner given one."""
    code = Scan(text).code
    opened: list[int] = []
    for at, char in enumerate(code):
        if char in _PARTNERS:
            opened.append(at)
        elif char in _PARTNERS.values():
            if not opened:
                return text[:at] + text[at + 1 :] if char != ")" or at == len(text) - 1 else "(" + text
            if char != (closer := _PARTNERS[code[opened.pop()]]):
                return text[:at] + closer + text[at + (not opened) :]
    if not opened:
        return text
    start = opened[-1]
    # A bracket that only groups was opened for a reason: to add before multiplying.
    is_group = code[start] == "(" and not re.search(rf"{_NAME}$", code[:start])
    if is_group and (terms := _SUM_BEFORE_PRODUCT.match(code, start + 1)):
        end = terms.end()
    else:
        end = found.start() if (found := _ENDS_OPERAND.search(code, start)) else len(text)
    return text[:end] + _PARTNERS[code[start]] + text[end:]


def _with_particle(text: str, at: int) -> Iterator[str]:
    """Where two operands stand side by side."""
    before, after = text[:at].rstrip(), text[at:]
    if re.search(r"[^\sぁ-ゖ]$", before) and not re.match("[ぁ-ゖ]", after):
        yield from (f"{before} {particle} {after}" for particle in "がをに")
