"""Whose score moved, and why."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from .marking import Change, Move, Paper


def scores_by_student(counted: Sequence[Paper]) -> dict[str, float]:
    return {student: paper.score for student, paper in _students(counted)}


def find_changes(
    stages: Sequence[tuple[str, Sequence[Paper]]], last_scores: Mapping[str, float], changed: Sequence[str]
) -> list[Change]:
    """Each stage is the one before it with one more decision. `changed` names the problems edited since last time."""
    papers = stages[-1][1]
    changes = []
    for (_, earlier), (cause, later) in pairwise(stages):
        moves = (Move(paper, old.score, new.score) for paper, old, new in zip(papers, earlier, later, strict=True))
        changes.append(Change(cause, [each for each in moves if each.before != each.after and _counts(each.paper)]))
    told = {(paper.row, before, after) for change in changes for paper, before, after in change.moves}
    since = [
        Move(paper, before, paper.score)
        for student, paper in _students(list(filter(_counts, papers)))
        if (before := last_scores.get(student, paper.score)) != paper.score
        and (paper.row, before, paper.score) not in told
    ]
    cause = "前回の採点から" + f"（問題 {'、'.join(changed)} が変わりました）" * bool(changed)
    return [*changes, Change(cause, since)] if since else changes


def _counts(paper: Paper) -> bool:
    return paper.superseded_by is None


def _students(counted: Sequence[Paper]) -> Iterator[tuple[str, Paper]]:
    """Namesakes are told apart by their rows."""
    uses = Counter(paper.who for paper in counted)
    return ((paper.who + f"#{paper.row}" * (uses[paper.who] > 1), paper) for paper in counted)
