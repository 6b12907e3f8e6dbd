"""Change what counts as right after the test: for everybody, for one more answer, or for another instead."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from typing import NamedTuple

from ...diagnostics import Diagnostic, PseudoError
from ...judge import Mark, spelling
from ...judge.values import compare_output
from ...problem import item_of
from ...source import Answer, fold
from .answers import Response, read_response
from .cells import Cell
from .decisions import CORRECTIONS, Correction
from .headings import plain
from .judging import Judgement, Task, judge_task
from .marking import FOR_REVIEW, Marked
from .points import Item
from .questions import WHOLE, Question, item_key, item_title
from .shuffles import shuffles_of


class Accepted:
    """Tells whether an answer is the one that a correction names, in its words or in its effect."""

    def __init__(self, question: Question, label: str, correction: Correction) -> None:
        self._question, self._label = question, label
        self._named = read_response(question, {label: Cell(correction.answer.strip())})
        if reason := self._named.unread.get(label):
            raise _refusal(correction, reason)
        self._rekeyed: Question | None = None
        self._judged: dict[Task, Judgement] = {}
        if self._named.fills:
            try:
                self._rekeyed = _with_key(question, self._named.fills)
            except PseudoError as error:
                if correction.kind == "key":  # an answer may be accepted as well though it does not run
                    raise _refusal(correction, error.diagnostics[0].title) from None

    @property
    def choice(self) -> str:
        return self._named.choice or ""

    def relabelled(self, labels: Mapping[str, str]) -> "Accepted":
        """The same answer, in a version that has the choices under other labels."""
        other = copy(self)
        other._named = self._named._replace(choice=labels.get(self.choice, self._named.choice))
        return other

    def mark(self, response: Response) -> Mark:
        if self._label in response.unread:
            return "invalid"
        if self._label == WHOLE:
            return "correct" if self._is_named(response.choice or "") else "wrong"
        fills = {label: text for label, text in response.fills.items() if item_of(label) == self._label}
        if _wording(fills) == _wording(self._named.fills):
            return "correct"
        if not (fills and self._rekeyed):
            return "wrong"
        task = Task(0, None, tuple(fills.items()))
        if task not in self._judged:
            self._judged[task] = judge_task([self._rekeyed], task)
        marks = {self._judged[task].blanks[label] for label in fills}
        return marks.pop() if len(marks) == 1 else "wrong"

    def _is_named(self, choice: str) -> bool:
        named, values = self.choice, self._question.judge.values
        if fold(choice) == fold(named) or not (values and choice):
            return fold(choice) == fold(named)
        return values.agrees(choice, named) or compare_output(fold(choice), fold(named), "").mark == "correct"


class Amendment(NamedTuple):
    """A correction, for one item."""

    correction: Correction
    item: Item
    cause: str
    accepted: Mapping[str, Accepted]
    """By version. Empty for 全員正解."""

    def applied(self, marked: Marked, response: Response) -> Marked | None:
        """None if it has nothing to say of this answer."""
        kind, version = self.correction.kind, marked.ruling.version
        mark: Mark = "correct"
        if kind != "everyone":
            if version not in self.accepted or marked.mark == "unanswered":
                return None
            mark = self.accepted[version].mark(response)
        elif self.correction.version not in ("", version):
            return None
        stays_held = marked.mark == "invalid" or (marked.mark == "undecided" and self.item[1] == WHOLE)
        if mark != "correct" and (kind == "also" or stays_held):
            return None
        reason = "変更した正解と同じ働きかどうか、決められません" * (mark in FOR_REVIEW)
        return marked._replace(mark=mark, reason=reason, repair="", repair_mark=None, note=self.cause)


class Corrections:
    """Reads corrections against a quiz, and remembers what it judged for them."""

    def __init__(self, questions: Sequence[Question], variants: Sequence[Mapping[str, Question]]) -> None:
        self._questions, self._variants = questions, variants
        self._accepted: dict[tuple[Item, str, str, str], Accepted] = {}

    def read(
        self, corrections: Sequence[Correction], items: Sequence[Item], bases: Mapping[str, str]
    ) -> tuple[list[Amendment], list[Correction], list[Diagnostic]]:
        """Those to apply, those only to keep, and notices. A new one that cannot be read is refused."""
        amendments: dict[Correction, Amendment] = {}
        idle: dict[Correction, Diagnostic] = {}
        notices: list[Diagnostic] = []
        for each in corrections:
            try:
                own = [self._amendment(each, item, bases) for item in self._named_items(each, items)]
            except PseudoError as error:
                if not each.basis:
                    raise
                idle[each] = Diagnostic("ruling.idle-correction", reason=error.diagnostics[0].cause)
                continue
            is_stale = each.basis not in ("", own[0].correction.basis)
            if is_stale and each.kind != "everyone":
                idle[each] = Diagnostic("ruling.stale-correction", what=_described(each))
                continue
            notices += [Diagnostic("ruling.kept-correction", what=own[0].cause)] * is_stale
            amendments |= {_content(amendment.correction): amendment for amendment in own}
        kept = [each for each in idle if _content(each) not in amendments]
        # A key is changed first, so that it does not take back what is accepted as well. The last one stands.
        keys = {(each.item, frozenset(each.accepted)): each for each in amendments.values() if _is_key(each)}
        ordered = [*keys.values(), *(each for each in amendments.values() if not _is_key(each))]
        return ordered, kept, [*notices, *self._versions_left(ordered), *(idle[each] for each in kept)]

    def _versions_left(self, amendments: Sequence[Amendment]) -> Iterator[Diagnostic]:
        for item in dict.fromkeys(each.item for each in amendments if each.accepted):
            reached = {version for each in amendments if each.item == item for version in each.accepted}
            if left := [version for version in self._variants[item[0]] if version not in reached]:
                title = item_title(self._questions, item)
                yield Diagnostic("ruling.versions-left", item=title, versions="、".join(left))

    def _named_items(self, correction: Correction, items: Sequence[Item]) -> list[Item]:
        def names(item: Item) -> list[str]:
            problem = self._questions[item[0]].name, item_title(self._questions, (item[0], WHOLE))
            return [*problem, item[1], *(name + item[1] for name in problem)]

        found = [item for item in items if item_key(self._questions, item) == correction.item]
        found = found or [item for item in items if _bare(correction.item) in map(_bare, names(item))]
        if len({at for at, _ in found}) != 1 or (found[1:] and correction.kind != "everyone"):
            titles = "、".join(item_title(self._questions, item) for item in found or items)
            raise _refusal(correction, f"{titles} のどれなのか分かりません")
        return found

    def _amendment(self, correction: Correction, item: Item, bases: Mapping[str, str]) -> Amendment:
        variants, version = self._variants[item[0]], plain(correction.version).upper().removesuffix("版").strip()
        if version and version not in variants:
            is_same = "" in variants
            raise _refusal(
                correction, "この問題は、版で変わりません" if is_same else f"版は {'、'.join(variants)} です"
            )
        accepted = {}
        if (correction.kind == "everyone") == bool(correction.answer.strip()):
            raise _refusal(correction, "全員正解には、解答を書きません" if correction.answer else "解答がありません")
        if correction.kind != "everyone":
            if not version and "" not in variants and item[1] == WHOLE:
                raise _refusal(correction, f"正解が版ごとに違うので、版（{'、'.join(variants)}）の指定が要ります")
            for label in [version] if version else variants:
                known = item, label, correction.kind, correction.answer
                if known not in self._accepted:
                    self._accepted[known] = Accepted(variants[label], item[1], correction)
                accepted[label] = self._accepted[known]
        cause = _described(correction._replace(item=item_title(self._questions, item), version=version, place=""))
        if version and accepted and (shuffles := shuffles_of(version, variants)):
            alike = {label: accepted[version].relabelled(labels) for label, labels in shuffles.items()}
            named = (f"{label} 版" + f"の「{each.choice}」" * bool(each.choice) for label, each in alike.items())
            accepted |= alike
            cause += f"（{'、'.join(named)}も同じ扱い）"
        basis = bases[self._questions[item[0]].name]
        kept = correction._replace(item=item_key(self._questions, item), version=version, basis=basis)
        return Amendment(kept, item, cause, accepted)


def _with_key(question: Question, fills: Mapping[str, str]) -> Question:
    problem, changed = question.problem, set(map(item_of, fills))
    asked = copy(problem.question)
    asked.key = {label: each for label, each in asked.key.items() if item_of(label) not in changed}
    asked.key |= {label: Answer.typed(label, text) for label, text in fills.items()}
    asked.choices, asked.answer = {}, None
    return Question.of(problem._replace(spec=problem.spec._replace(question=asked)))


def _is_key(amendment: Amendment) -> bool:
    return amendment.correction.kind == "key"


def _content(correction: Correction) -> Correction:
    return correction._replace(basis="", place="")


def _wording(fills: Mapping[str, str]) -> dict[str, str]:
    return {label: spelling(text) for label, text in fills.items()}


def _bare(name: str) -> str:
    return plain(name).replace(" ", "").replace(":", "")


def _described(correction: Correction) -> str:
    version, answer = (
        correction.version and f"（{correction.version}）",
        correction.answer and f"「{correction.answer}」",
    )
    place = correction.place and f"（{correction.place}）"
    return f"{correction.item.removesuffix(f':{WHOLE}')}{version}: {CORRECTIONS[correction.kind]}{answer}{place}"


def _refusal(correction: Correction, reason: str) -> PseudoError:
    return PseudoError.of("ruling.bad-correction", what=_described(correction), reason=reason)
