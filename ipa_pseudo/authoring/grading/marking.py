"""A class's marks, as a value."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from ...diagnostics import Diagnostic
from ...judge import Caution, Mark
from ...judge.verdict import Overall
from .columns import Layout
from .decisions import Decisions, Policy, Ruling
from .judging import Judgement
from .points import Item, as_number
from .questions import WHOLE, Question, item_key, item_title
from .roster import Roll

FOR_REVIEW: tuple[Mark, ...] = ("invalid", "undecided")
WORST_FIRST = ("invalid", "wrong", "undecided", "incomplete", "unanswered", "correct")
_SIGNS = {"correct": "○", "wrong": "×", "invalid": "要確認", "undecided": "要確認", "unanswered": "未解答"}


class Marked(NamedTuple):
    """One student's answer to one item."""

    answer: str
    mark: Mark
    reason: str = ""
    """Why it needs review, or did until it was ruled on."""
    repair: str = ""
    """A readable text near an answer that cannot be read."""
    repair_mark: Mark | None = None
    note: str = ""
    """The policy or correction that decided it."""
    settled_by: frozenset[Policy] = frozenset()
    """The policies that would spare it a review."""
    judged: Mark = "unanswered"
    """The mark before the ruling."""
    earned: Decimal = Decimal()
    ruling: Ruling = Ruling("", "", "")
    """The one that was applied; or, with nothing given, the one to fill in."""

    @property
    def sign(self) -> str:
        return "△" if self.mark == "wrong" and self.earned else _SIGNS[self.mark]


class Paper(NamedTuple):
    row: int
    id: str
    name: str
    group: str
    superseded_by: int | None
    judgements: Sequence[Judgement]
    items: Mapping[Item, Marked]
    version: str = ""
    """Empty for a sole version, `?` if the row does not say which, `A/B/A` if it differs by problem."""
    distinction: str = ""
    """What tells it from another student's paper with the same `who`."""

    @property
    def who(self) -> str:
        return " ".join(filter(None, (self.group, self.id, self.name)))

    @property
    def score(self) -> float:
        return as_number(sum((each.earned for each in self.items.values()), Decimal()))

    @property
    def verdict(self) -> Overall:
        return min((each.verdict for each in self.judgements), key=WORST_FIRST.index)

    @property
    def needs_review(self) -> bool:
        return any(each.mark in FOR_REVIEW for each in self.items.values())


class Move(NamedTuple):
    paper: Paper
    before: float
    after: float


class Change(NamedTuple):
    cause: str
    moves: Sequence[Move]


class Marks(NamedTuple):
    questions: Sequence[Question]
    """The first version's."""
    layout: Layout
    points: Mapping[Item, Decimal]
    papers: Sequence[Paper]
    notices: Sequence[Diagnostic]
    versions: Sequence[str]
    """Empty for a sole version."""
    decisions: Decisions
    """What to keep for the next marking, the unused rulings too."""
    unused: Sequence[Ruling]
    roll: Roll | None
    changes: Sequence[Change]
    quiz_title: str
    variants: Sequence[Mapping[str, Question]]
    """Each problem by version, or under the empty text if it is the same in them all."""

    @property
    def counted(self) -> list[Paper]:
        return [paper for paper in self.papers if paper.superseded_by is None]

    @property
    def full_score(self) -> float:
        return as_number(sum(self.points.values(), Decimal()))

    @property
    def cautions(self) -> list[Caution]:
        """About the answers that earned points, each said once."""
        names = [f"{question.name}: " * (len(self.questions) > 1) for question in self.questions]
        found = (
            Caution(kind, name + message)
            for paper in self.counted
            for name, judgement in zip(names, paper.judgements, strict=True)
            for kind, message in judgement.cautions
        )
        return list(dict.fromkeys(found))

    @property
    def exhausted(self) -> list[str]:
        """The problems whose right answers were tried on every input."""
        return [
            question.name
            for at, question in enumerate(self.questions)
            if any(paper.judgements[at].is_exhaustive for paper in self.papers)
        ]

    def key(self, item: Item) -> str:
        return item_key(self.questions, item)

    def title(self, item: Item) -> str:
        return item_title(self.questions, item)

    def worded(self, item: Item, version: str, answer: str) -> str:
        """A choice's label with its text. Any other answer stays as it is."""
        question = self.variants[item[0]].get(version)
        choice = question.choices.get(answer) if question and item[1] == WHOLE else None
        return f"{answer}（{choice.text}）" if choice else answer

    def feedback(self, paper: Paper) -> str:
        lines = []
        for at, judgement in enumerate(paper.judgements):
            own = {self.title(item): each for item, each in paper.items.items() if item[0] == at}
            if wrong := [title for title, each in own.items() if each.sign == _SIGNS["wrong"]]:
                lines.append(f"{'、'.join(wrong)} が違います。{judgement.feedback}")
            for title, each in own.items():
                if each.mark in FOR_REVIEW:
                    lines.append(f"{title} は確認中です。{each.reason}。")
                elif each.mark == "wrong" and (each.earned or each.reason):
                    partly = "は部分点です。" if each.earned else "について: "
                    lines.append(f"{title} {partly}{each.reason and each.reason + '。'}")
        return "\n".join(lines)
