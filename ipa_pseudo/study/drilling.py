"""Choose a drill's next question, for the page and the terminal alike. docs/drill.md gives the rules in words."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Literal, NamedTuple

from .attempts import Entry, Round, knows_key, rounds_of

_PAUSE = 3  # questions between a miss and its return, for each miss in a row

Reason = Literal["review", "new", "first", "more"]
"""It was missed; it was never tried; another problem shows its answers; or it has waited the longest."""


class Subject(NamedTuple):
    """A problem, as far as the choice depends on it."""

    name: str
    is_wanted: bool = True
    """Whether it has the level and the topic that were asked for."""
    has_blanks: bool = True
    can_be_judged: bool = True
    can_be_varied: bool = True
    shows_answers_of: Sequence[str] = ()
    entries: Sequence[Entry] = ()
    fresh_entries: Sequence[Entry] = ()
    """Of all the fresh questions that were made from it."""

    @property
    def is_guarded(self) -> bool:
        return self.has_blanks and not knows_key(self.entries)


class Pick(NamedTuple):
    name: str
    is_fresh: bool
    """A fresh question about a run of its program, rather than the problem itself."""
    reason: Reason


def next_question(subjects: Sequence[Subject], recent: Sequence[str], seed: int) -> Pick | None:
    """`recent` names the problems set in this sitting, in order, so that one which is passed over waits its turn."""
    pool = _pool(subjects)
    Random(seed).shuffle(pool)
    times = [each.at for subject in subjects for each in _rounds(subject)]
    due = [each for subject in pool if subject.name not in recent[-_PAUSE:] for each in _due(subject, times)]
    if due:
        return min(due)[1]
    turns = {name: turn for turn, name in enumerate(recent)}

    def last_met(subject: Subject) -> tuple[int, int]:
        return turns.get(subject.name, -1), max((each.at for each in _rounds(subject)), default=-1)

    # Fresh questions take turns with the problems themselves, or none would come until every problem was solved.
    picks = [_pick(subject) for subject in sorted(pool, key=last_met)]
    fresh = [pick for pick in picks if pick.is_fresh and pick.name not in recent[-_PAUSE:]]
    return next(iter(picks if _was_last_fresh(subjects) else fresh or picks), None)


def _was_last_fresh(subjects: Sequence[Subject]) -> bool:
    logs = [
        (log, is_fresh) for each in subjects for log, is_fresh in ((each.entries, False), (each.fresh_entries, True))
    ]
    return max(((each.at, is_fresh) for log, is_fresh in logs for each in rounds_of(log)), default=(0, False))[1]


def _pool(subjects: Sequence[Subject]) -> list[Subject]:
    """What may be set now. A problem that would give another's blanks away is replaced by that one."""
    by_name = {subject.name: subject for subject in subjects}
    pool = {first.name: first for first in (_first(each, by_name) for each in subjects if each.is_wanted)}
    return [subject for subject in pool.values() if subject.can_be_judged or _may_vary(subject)]


def _first(subject: Subject, others: Mapping[str, Subject]) -> Subject:
    rest = {name: other for name, other in others.items() if name != subject.name}
    for name in subject.shows_answers_of:
        if (other := rest.get(name)) and other.is_guarded and other.can_be_judged:
            return _first(other, rest)  # without this one, since two may show each other's answers
    return subject


def _may_vary(subject: Subject) -> bool:
    return subject.can_be_varied and not subject.is_guarded


def _rounds(subject: Subject) -> list[Round]:
    return [*rounds_of(subject.entries), *rounds_of(subject.fresh_entries)]


def _due(subject: Subject, times: Sequence[int]) -> Iterator[tuple[int, Pick]]:
    """Each with the time of its miss. The pause grows, so that what is always missed leaves room for the rest."""
    logs = ((False, subject.entries, subject.can_be_judged), (True, subject.fresh_entries, _may_vary(subject)))
    for is_fresh, entries, can_be_set in logs:
        rounds = rounds_of(entries)
        misses = next((count for count, each in enumerate(reversed(rounds)) if each.is_clean), len(rounds))
        if can_be_set and misses and sum(at > rounds[-1].at for at in times) >= _PAUSE * misses:
            yield rounds[-1].at, Pick(subject.name, is_fresh, "review")


def _pick(subject: Subject) -> Pick:
    rounds = rounds_of(subject.entries)
    if subject.can_be_judged and not rounds:
        return Pick(subject.name, False, "new" if subject.is_wanted else "first")
    is_fresh = _may_vary(subject)
    latest = (rounds_of(subject.fresh_entries) if is_fresh else rounds)[-1:]
    return Pick(subject.name, is_fresh, "more" if all(each.is_clean for each in latest) else "review")
