"""Mark a class. An answer goes through the judge, then the policies, the corrections and the rulings."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from ...diagnostics import Diagnostic, PseudoError
from ...judge import Mark, spelling
from ...problem import item_of
from ...problem.version import key_version
from ..quiz import Quiz
from ..verify import first_fault
from .answers import Response, read_response
from .cells import Cell
from .changes import find_changes, scores_by_student
from .columns import Hints, Layout, find_layout
from .corrections import Amendment, Corrections
from .decisions import POLICIES, Decisions, Policy, Ruling
from .identity import id_text
from .items import mark_item, overruled, with_unread
from .judging import Judgement, Task, judge_all
from .marking import Marked, Marks, Paper
from .points import Item, read_points
from .policies import says_dont_know
from .questions import WHOLE, Question, item_key
from .resubmissions import find_superseded
from .roster import Roster, take_roll
from .rulings import Rulings, basis
from .sheets import Row, Table, listed
from .versions import version_named

Progress = Callable[[int, int], None]

_SHIFTED = "見出しよりセルが多く、列がずれているおそれがあります"
_NO_VERSION = "どの版の答案なのか分かりません"
_UNKNOWN = "?"  # as the version of an answer


class _Entry(NamedTuple):
    """What one row says to one problem."""

    version: str
    """Empty if the problem is the same in every version."""
    cells: Mapping[str, Cell]
    response: Response
    task: Task


class Marker:
    """Remembers its verdicts, so marking again with other decisions judges nothing twice."""

    def __init__(self, quiz: Quiz, *, in_parallel: bool = False) -> None:
        names = [problem.name for problem in quiz.problems]
        if repeated := [name for name in names if names.count(name) > 1]:
            raise PseudoError.of("sheet.same-name", name=repeated[0])
        self._quiz, self._in_parallel = quiz, in_parallel
        self._variants: list[dict[str, Question]] = []
        self.bases: dict[str, str] = {}
        for at, name in enumerate(names):
            problems = {version.label: version.problems[at] for version in quiz.versions}
            fingerprints = list(map(key_version, problems.values()))
            if len(set(fingerprints)) == 1:
                problems, fingerprints = {"": quiz.problems[at]}, fingerprints[:1]
            number = at + 1 if quiz.shows_points else None
            asked = {label: Question.of(problem)._replace(printed_number=number) for label, problem in problems.items()}
            self._variants.append(asked)
            self.bases[name] = sha256("".join(fingerprints).encode()).hexdigest()[:12]
        self.questions = [next(iter(each.values())) for each in self._variants]
        self._every = [question for each in self._variants for question in each.values()]
        self._corrections = Corrections(self.questions, self._variants)
        self._judged: dict[Task, Judgement] = {}
        self._wordings: dict[str, str] = {}

    def grade(
        self,
        tables: Sequence[Table],
        hints: Hints,
        decisions: Decisions,
        roster: Roster | None = None,
        points: Sequence[str] = (),
        progress: Progress = lambda done, total: None,
    ) -> Marks:
        """Every row is marked, superseded ones too, in the sheet's order. `points` are as `--points` takes them."""
        layout = find_layout(tables, self.questions, hints, self._quiz.labels)
        allotted = read_points(points, self._quiz, self.questions, layout)
        amendments, idle, of_corrections = self._corrections.read(decisions.corrections, list(allotted), self.bases)
        rulings = Rulings(decisions.rulings, self.questions, allotted)
        policies = [policy for policy in POLICIES if policy in decisions.policies]
        versions = [self._versions(row, layout) for row in layout.rows]
        entries = [list(self._entries(*pair, layout)) for pair in zip(layout.rows, versions, strict=True)]
        self._judge([entry.task for row in entries for entry in row], progress)
        self._judge([self._lenient(entry, policies) for row in entries for entry in row], progress)

        superseded, of_rows = find_superseded(layout)
        if shifted := [row for row in layout.rows if _is_shifted(row, layout)]:
            of_rows.append(Diagnostic("sheet.long-rows", rows=listed(shifted)))
        if lost := [row for row, own in zip(layout.rows, versions, strict=True) if _UNKNOWN in own]:
            of_rows.append(Diagnostic("quiz.unknown-versions", rows=listed(lost), labels="、".join(self._quiz.labels)))
        blank = [_paper(row, layout, superseded, own) for row, own in zip(layout.rows, versions, strict=True)]
        blank = list(_told_apart(blank, layout))

        def marked(policies: Sequence[Policy], amendments: Sequence[Amendment]) -> list[Paper]:
            pairs = zip(blank, entries, strict=True)
            return [self._marked(*pair, allotted, policies, amendments, rulings) for pair in pairs]

        stages = [("", marked([], []))]
        stages += [("採点の方針", marked(policies, []))] if policies else []
        stages += [(each.cause, marked(policies, amendments[:count])) for count, each in enumerate(amendments, 1)]
        papers = stages[-1][1]
        counted = [paper for paper in papers if paper.superseded_by is None]
        used, unused = rulings.account([each for paper in counted for each in paper.items.values()])
        roll = None if roster is None else take_roll(roster, layout, {paper.row for paper in counted})
        notices = [*layout.notices, *of_rows, *(roll.notices if roll else ()), *self._faults]
        notices += [*of_corrections, *unused.values()]
        corrections = [*(each.correction for each in amendments), *idle]
        kept = Decisions([*used, *unused], policies, corrections, scores_by_student(counted), self.bases)
        changed = [name for name, now in self.bases.items() if decisions.bases.get(name, now) != now]
        changes = find_changes(stages, decisions.scores, changed)
        labels, title, variants = self._quiz.labels, self._quiz.title, self._variants
        return Marks(
            self.questions, layout, allotted, papers, notices, labels, kept, [*unused], roll, changes, title, variants
        )

    @cached_property
    def _faults(self) -> list[Diagnostic]:
        return [
            Diagnostic("ruling.unsound", name=question.name, title=fault.title, cause=fault.cause)
            for question in self.questions
            if (fault := first_fault(question.judge))
        ]

    def _versions(self, row: Row, layout: Layout) -> list[str]:
        """For each problem, since Moodle draws each one's version on its own."""
        labels = self._quiz.labels
        named = [version_named(row.at(column).text, labels) for column in layout.versions]
        return [_UNKNOWN if at is None else labels[at] for at in named] or [""] * len(self.questions)

    def _entries(self, row: Row, versions: Sequence[str], layout: Layout) -> Iterator[_Entry]:
        shift = _SHIFTED * _is_shifted(row, layout)
        for variants, version, columns in zip(self._variants, versions, layout.answers, strict=True):
            own = "" if "" in variants else version
            question = variants.get(own) or next(iter(variants.values()))
            cells = {label: row.at(at) for label, at in columns.items()}
            if shift or own == _UNKNOWN:
                cells = {
                    label: Cell(cell.text, shift or cell.damage or _NO_VERSION * bool(cell.text))
                    for label, cell in cells.items()
                }
            response = read_response(question, cells)
            # The first way in which some words were typed stands for all the others.
            fills = tuple((label, self._wordings.setdefault(spelling(t), t)) for label, t in response.fills.items())
            position = next(at for at, each in enumerate(self._every) if each is question)
            yield _Entry(own, cells, response, Task(position, response.choice, fills))

    def _judge(self, tasks: Sequence[Task], progress: Progress) -> None:
        new = [task for task in dict.fromkeys(tasks) if task not in self._judged]
        judgements = judge_all(self._every, new, in_parallel=self._in_parallel)
        for done, (task, judgement) in enumerate(zip(new, judgements, strict=True), 1):
            self._judged[task] = judgement
            progress(done, len(new))

    def _lenient(self, entry: _Entry, policies: Collection[Policy]) -> Task:
        """The answers as the policies read them."""
        task, judgement = entry.task, self._judged[entry.task]
        readings = {label: text for label, (text, needs) in judgement.readings.items() if needs <= set(policies)}
        fills = tuple(
            (label, readings.get(label, text))
            for label, text in task.fills
            if not ("dont-know" in policies and judgement.blanks.get(label) != "correct" and says_dont_know(text))
        )
        return Task(task.question, readings.get(WHOLE, task.choice), fills)

    def _marked(
        self,
        paper: Paper,
        entries: Sequence[_Entry],
        points: Mapping[Item, Decimal],
        policies: Sequence[Policy],
        amendments: Sequence[Amendment],
        rulings: Rulings,
    ) -> Paper:
        items: dict[Item, Marked] = {}
        judgements = []
        for at, entry in enumerate(entries):
            task = self._lenient(entry, policies)
            judgement = with_unread(self._judged[task], entry.response)
            response = entry.response._replace(choice=task.choice, fills=dict(task.fills))
            judged = {
                item[1]: mark_item(item[1], entry.cells, entry.response, judgement) for item in points if item[0] == at
            }
            for label, marked in judged.items():
                marked = self._under_policies((at, label), entry, marked, policies)
                is_corrected = False
                for each in amendments:
                    if each.item == (at, label) and (corrected := each.applied(marked, response)):
                        marked, is_corrected = corrected, corrected.mark == "correct"
                items[at, label] = rulings.applied((at, label), marked, is_corrected=is_corrected)
            if any(each.item[0] == at and each.correction.kind == "key" for each in amendments):
                judgement = judgement._replace(feedback="", lessons={})  # its input failed against the old key
            judgements.append(overruled(judgement, judged, {label: items[at, label] for label in judged}))
        return paper._replace(judgements=judgements, items=items)

    def _under_policies(self, item: Item, entry: _Entry, marked: Marked, policies: Sequence[Policy]) -> Marked:
        """With a note of what they did, and the ruling to fill in, which no policy changes."""
        strict = mark_item(item[1], entry.cells, entry.response, self._judged[entry.task]).mark
        needed = self._settling(item[1], entry, marked, strict)
        if needed and needed <= set(policies):
            note = "、".join(words for each, words in POLICIES.items() if each in needed)
            marked = marked._replace(note=note)
            if "dont-know" in needed:
                marked = Marked(marked.answer, "unanswered", note=note)
        else:
            marked = marked._replace(settled_by=needed)
        doubted = self._judged[self._lenient(entry, policies)].wrong_if_made_up
        if marked.mark == "undecided" and any(item[1] in (WHOLE, item_of(label)) for label in doubted):
            marked = marked._replace(settled_by=frozenset(["trust-inputs"]))
            if "trust-inputs" in policies:
                marked = Marked(marked.answer, "wrong", note=POLICIES["trust-inputs"])
        made_on = basis(self.bases[self.questions[item[0]].name], strict)
        return marked._replace(ruling=Ruling(item_key(self.questions, item), marked.answer, "", entry.version, made_on))

    def _settling(self, item: str, entry: _Entry, marked: Marked, strict: Mark) -> frozenset[Policy]:
        """The policies under which an answer reads otherwise."""
        is_sound = all(cell.damage != _SHIFTED for cell in entry.cells.values())
        if is_sound and strict != "correct" and says_dont_know(marked.answer):
            return frozenset(["dont-know"])
        readings = self._judged[entry.task].readings
        return frozenset(each for label, (_, needs) in readings.items() if item_of(label) == item for each in needs)


def _paper(row: Row, layout: Layout, superseded: Mapping[int, int], versions: Sequence[str]) -> Paper:
    version = "/".join(versions) if len(set(versions)) > 1 else versions[0]
    identity = layout.identity
    who = id_text(row, identity.id), id_text(row, identity.name)
    group = " ".join(row.at(column).shown for column in identity.groups)
    return Paper(row.number, *who, group, superseded.get(row.number), [], {}, version)


def _told_apart(papers: Sequence[Paper], layout: Layout) -> Iterator[Paper]:
    namesakes: dict[str, list[Row]] = {}
    for paper, row in zip(papers, layout.rows, strict=True):
        if paper.who and paper.superseded_by is None:
            namesakes.setdefault(paper.who, []).append(row)
    for paper, row in zip(papers, layout.rows, strict=True):
        rows = namesakes.get(paper.who, [])
        telling = (
            f"{layout.header.texts[at]} {row.at(at).shown}".strip()
            for at in layout.identity.others
            if len({each.at(at).shown for each in rows}) == len(rows)
        )
        yield paper._replace(distinction=next(telling, f"{row.number}行目")) if rows[1:] else paper


def _is_shifted(row: Row, layout: Layout) -> bool:
    """An unquoted comma, as in `a[i, j]`, pushes the rest of a text file's row to the right."""
    return layout.worksheet is None and any(cell.text for cell in row.cells[len(layout.header.texts) :])
