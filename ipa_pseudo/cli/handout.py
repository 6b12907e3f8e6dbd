"""The quiz that a sheet answers: the record that `export` wrote, if there is one, and otherwise the problems."""

import os.path
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from ..authoring.quiz import RECORD_SUFFIX, Quiz, Version, make_quiz
from ..diagnostics import Diagnostic, PseudoError
from ..problem import Problem, find_listing, load_problem
from ..problem.version import key_version


class Handout(NamedTuple):
    quiz: Quiz
    record: Path | None = None
    notices: Sequence[Diagnostic] = ()
    was_found: bool = False

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """A teacher who named no record could not tell why a column for versions is wanted."""
        try:
            yield
        except PseudoError as error:
            found = [Diagnostic("quiz.found-record", record=str(self.record))] * self.was_found
            raise PseudoError(*error.diagnostics, *found) from None


def find_handout(names: Sequence[str], sheet: Path, *, may_search: bool = True) -> Handout:
    """`names` are problems, a record, or both. Raises rather than guess which key the class was given."""
    named = list(dict.fromkeys(Path(name) for name in names if name.lower().endswith(".json")))
    listings = dict.fromkeys(find_listing(name) for name in names if Path(name) not in named)
    problems = list(map(load_problem, listings))
    if len(named) > 1:
        raise PseudoError.of("quiz.several-records", names="、".join(map(str, named)))
    if named:
        return _named(named[0], problems)
    folders = [sheet.parent, Path(), *(each.folder for each in problems if each.folder and not each.is_shipped)]
    return _searched(problems, folders if may_search else [])


def _named(record: Path, problems: Sequence[Problem]) -> Handout:
    quiz = _read(record)
    if problems and not _is_of(quiz, problems):
        raise PseudoError.of("quiz.other-problems", record=str(record), names=_names(quiz.problems))
    changed = _changed(quiz, problems or list(_beside(record, quiz)))
    notices = [Diagnostic("quiz.as-handed-out", record=str(record), names=_names(changed))] if changed else []
    return Handout(quiz, record, notices)


def _searched(problems: Sequence[Problem], folders: Sequence[Path]) -> Handout:
    paths = {path.resolve(): path for folder in folders for path in sorted(folder.glob(f"*{RECORD_SUFFIX}"))}
    fitting: dict[bytes, tuple[Path, Quiz]] = {}  # one quiz may have been exported in several formats
    notices = []
    for path in paths.values():
        try:
            quiz = _read(path)
        except PseudoError:
            notices.append(Diagnostic("quiz.skipped-record", record=str(path)))
            continue
        if _is_of(quiz, problems):
            fitting.setdefault(quiz._replace(title="").to_bytes(), (path, quiz))
        elif quiz.labels and {each.name for each in quiz.problems} & {each.name for each in problems}:
            notices.append(Diagnostic("quiz.unused-record", record=str(path), names=_names(quiz.problems)))
    if not fitting:
        return Handout(make_quiz(problems), None, notices)
    if len(fitting) > 1:
        raise PseudoError.of("quiz.several-records", names="、".join(str(path) for path, _ in fitting.values()))
    ((record, quiz),) = fitting.values()
    if changed := _changed(quiz, problems):
        by_name = {each.name: each for each in problems}
        mended = make_quiz([by_name[each.name] for each in quiz.problems])
        if quiz.labels or mended.points.keys() != quiz.points.keys():
            raise PseudoError.of("quiz.changed-problems", record=str(record), names=_names(changed))
        quiz = quiz._replace(versions=[Version("", mended.problems)])  # the record gives only the points
    is_reordered = _names(quiz.problems) != _names(problems)
    notices = [Diagnostic("quiz.other-order", record=str(record), names=_names(quiz.problems))] * is_reordered
    return Handout(quiz, record, notices, was_found=True)


def _read(record: Path) -> Quiz:
    try:
        return Quiz.from_bytes(record.read_bytes(), str(record))
    except OSError as error:
        raise PseudoError.of("quiz.unreadable-record", name=str(record), reason=error.strerror) from None


def _is_of(quiz: Quiz, problems: Sequence[Problem]) -> bool:
    """In any order: the record has the one that was printed."""
    return sorted(each.name for each in quiz.problems) == sorted(each.name for each in problems)


def _changed(quiz: Quiz, problems: Sequence[Problem]) -> list[Problem]:
    sources = {problem.name: source for problem, source in zip(quiz.problems, quiz.sources, strict=True)}
    return [each for each in problems if key_version(each) != sources.get(each.name, key_version(each))]


def _beside(record: Path, quiz: Quiz) -> Iterator[Problem]:
    """The record's problems as they now stand in its folder or in the current one."""
    for stem in {folder.resolve() / each.name for folder in (record.parent, Path()) for each in quiz.problems}:
        try:
            if os.path.isfile(f"{stem}.pseudo"):
                yield load_problem(f"{stem}.pseudo")
        except PseudoError:  # the record needs none of them
            continue


def _names(problems: Sequence[Problem]) -> str:
    return "、".join(dict.fromkeys(each.name for each in problems))
