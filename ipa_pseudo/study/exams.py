"""Compose a mock exam of 科目B, and mark it. The terminal and the page keep the clock and the answers."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from ..diagnostics import PseudoError
from ..judge import Verdict
from ..problem import Claims, Problem
from ..problem.generation.dice import Dice
from ..problem.paper import paper_of
from ..problem.version import key_version
from ..varying.shuffling import Shuffle, can_shuffle
from .judging import Examiner

LEVEL = "基本情報"
MIX = {"基本要素": 4, "データ構造及びアルゴリズム": 8, "諸分野への適用": 4}
SIZE = sum(MIX.values())
MINUTES_EACH = 5

_OTHER = "その他"
_FIELDS = [*MIX, _OTHER]

Outcome = Literal["correct", "wrong", "unanswered", "changed", "unsound"]
"""The last two are not counted: the problem is no longer what was set, or its key is in doubt."""


class Item(NamedTuple):
    """A question as it was set, and what the candidate has done with it."""

    name: str
    key_version: str
    order: Sequence[str]
    """As `Shuffle` takes it."""
    choice: str = ""
    """By the label that the candidate saw."""
    is_for_later: bool = False
    was_opened: bool = False
    milliseconds: int = 0


class Exam(NamedTuple):
    items: list[Item]
    minutes: int
    notices: list[str]
    """Where it falls short of a whole, new exam."""


class Mark(NamedTuple):
    """Its labels are those that the candidate saw."""

    outcome: Outcome
    title: str
    field: str
    topic: str
    choice: str
    milliseconds: int
    answer: str = ""
    attempt: Literal["solved", "missed"] | None = None
    """What the history is told. A question that was never opened loses its point, but was not attempted."""

    @property
    def is_counted(self) -> bool:
        return self.outcome not in ("changed", "unsound")


class Tally(NamedTuple):
    name: str
    correct: int
    counted: int
    milliseconds: int


class Result(NamedTuple):
    marks: list[Mark]
    total: Tally
    fields: list[Tally]
    topics: list[Tally]


class Review(NamedTuple):
    """One question, after the exam."""

    shuffle: Shuffle
    verdict: Verdict | None
    """None if it was not answered."""
    traced: str
    """The problem's own label of the choice to step through: the one that was made, or else the right one."""


def compose(problems: Sequence[Problem], seed: int, last: Collection[str] = ()) -> Exam:
    """`last` names the problems of the exam before. A new program counts for more than the mix of fields does."""
    dice = Dice(seed)
    pool = _one_of_each_program(dice.shuffled(sorted(_eligible(problems), key=lambda problem: problem.name)))
    if not pool:
        raise PseudoError.of("exam.no-problems")
    met = {_program(problem) for problem in problems if problem.name in last}
    fresh = _drawn([problem for problem in pool if _program(problem) not in met], [])
    chosen = _drawn([problem for problem in pool if _program(problem) in met], fresh)
    chosen = sorted(dice.shuffled(chosen), key=lambda problem: _FIELDS.index(_field(problem)))
    items = [Item(problem.name, key_version(problem), _order(problem, dice)) for problem in chosen]
    size, minutes, notices = len(items), len(items) * MINUTES_EACH, []
    if size < SIZE:
        notices.append(f"出題できる問題が {SIZE} 問に満たないため、{size} 問、{minutes} 分に縮めています。")
    if repeats := size - len(fresh):
        notices.append(f"問題が足りないため、{repeats} 問は前回と同じプログラムです。")
    return Exam(items, minutes, notices)


def _eligible(problems: Sequence[Problem]) -> Iterable[Problem]:
    """One that shows another's answers is left out, so a program with blanks comes only as its blanks question."""
    names = {problem.name for problem in problems}
    for problem in problems:
        spec, question = problem.spec, problem.question
        has_answer = question.answer or isinstance(question, Claims)
        gives_away = names.intersection(spec.shows_answers_of) - {problem.name}
        if LEVEL in spec.level and question.choices and has_answer and not gives_away:
            paper = paper_of(problem)
            if not (paper.written or paper.asks_for_edits) or isinstance(question, Claims):
                yield problem


def _one_of_each_program(problems: Sequence[Problem]) -> list[Problem]:
    return list({_program(problem): problem for problem in problems}.values())


def _program(problem: Problem) -> str:
    """The same for every question about one listing, whichever of its lines they mark."""
    parts = (part for line in paper_of(problem).listing for part in line.parts if part.kind != "comment")
    return "".join("".join(part.text for part in parts).split())


def _field(problem: Problem) -> str:
    return next((field for field in MIX if field in problem.spec.field), _OTHER)


def _drawn(pool: Sequence[Problem], chosen: Sequence[Problem]) -> list[Problem]:
    """`chosen`, made up to a whole exam: first what each field lacks, and then the rest, field by field in turn."""
    taken = Counter(map(_field, chosen))

    def fullness(problem: Problem) -> tuple[bool, float]:
        field = _field(problem)
        taken[field] += 1
        return taken[field] > MIX.get(field, 0), taken[field] / MIX.get(field, SIZE)

    return [*chosen, *sorted(_evenly_mixed(pool), key=fullness)][:SIZE]


def _evenly_mixed(pool: Sequence[Problem]) -> list[Problem]:
    """Any run of a field's problems has blanks and traces in proportion, which leaves the next exam its share."""
    kinds: dict[tuple[str, bool], list[Problem]] = {}
    for problem in pool:
        kinds.setdefault((_field(problem), isinstance(problem.question, Claims)), []).append(problem)
    places = {problem.name: at / len(kind) for kind in kinds.values() for at, problem in enumerate(kind)}
    return sorted(pool, key=lambda problem: places[problem.name])


def _order(problem: Problem, dice: Dice) -> list[str]:
    labels = problem.choice_labels()
    return dice.shuffled(labels) if can_shuffle(problem) else labels


def shuffle_of(item: Item, problem: Problem | None) -> Shuffle | None:
    """None if the problem is gone, or is no longer the one that was set."""
    if problem is None or key_version(problem) != item.key_version:
        return None
    labels = list(problem.question.choices)
    fits = sorted(item.order) == sorted(labels) and item.choice in ("", *labels)
    return Shuffle(problem, item.order) if fits and (list(item.order) == labels or can_shuffle(problem)) else None


def mark(items: Sequence[Item], problems: Mapping[str, Problem]) -> Result:
    marks = [_mark(item, problems.get(item.name)) for item in items]
    counted = [each for each in marks if each.is_counted]
    fields, topics = (dict.fromkeys(names) for names in ([m.field for m in counted], [m.topic for m in counted]))
    return Result(
        marks,
        _tally("全体", marks),
        [_tally(field, [each for each in counted if each.field == field]) for field in fields],
        [_tally(topic, [each for each in counted if each.topic == topic]) for topic in topics],
    )


def _mark(item: Item, problem: Problem | None) -> Mark:
    about = (problem.title, _field(problem), problem.spec.topic or _OTHER) if problem else (item.name, "", "")
    uncounted = Mark("changed", *about, item.choice, item.milliseconds)
    if problem is None or (shuffle := shuffle_of(item, problem)) is None:
        return uncounted
    try:
        outcome, answer = _judged(Examiner(problem), shuffle.own.get(item.choice))
    except PseudoError:
        outcome, answer = "unsound", None
    if answer is None:
        return uncounted._replace(outcome=outcome)
    counted = uncounted._replace(outcome=outcome, answer=shuffle.seen[answer])
    if item.choice or item.was_opened:
        return counted._replace(attempt="solved" if outcome == "correct" else "missed")
    return counted


def _judged(examiner: Examiner, choice: str | None) -> tuple[Outcome, str | None]:
    """With the right choice, in the problem's own labels. Another that does just what the key does is right too."""
    answer = examiner.known.answer
    if answer is None or examiner.known.cautions:
        return "unsound", None
    if choice is None:
        return "unanswered", answer
    is_right = choice == answer or examiner.choice(choice).verdict.verdict == "correct"
    return "correct" if is_right else "wrong", answer


def _tally(name: str, marks: Sequence[Mark]) -> Tally:
    correct, counted = sum(each.outcome == "correct" for each in marks), sum(each.is_counted for each in marks)
    return Tally(name, correct, counted, sum(each.milliseconds for each in marks))


def review(item: Item, problem: Problem | None) -> Review:
    if problem is None or (shuffle := shuffle_of(item, problem)) is None:
        raise PseudoError.of("exam.changed", name=item.name)
    examiner = Examiner(problem)
    if not item.choice:
        return Review(shuffle, None, examiner.known.answer or item.order[0])
    verdict = examiner.choice(shuffle.own[item.choice]).verdict
    return Review(shuffle, verdict._replace(slip=shuffle.relabelled(verdict.slip)), shuffle.own[item.choice])


def read_item(saved: object) -> Item:
    """From the JSON of `Item._asdict`. Raises ValueError for anything else."""
    sample = Item("", "", [])._asdict()
    if not isinstance(saved, dict) or any(type(saved.get(key)) is not type(value) for key, value in sample.items()):
        raise ValueError(saved)
    if not all(isinstance(label, str) for label in saved["order"]):
        raise ValueError(saved)
    return Item(**{key: saved[key] for key in sample})
