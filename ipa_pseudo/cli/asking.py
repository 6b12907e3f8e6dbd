"""Meet a problem's gaps: ask on a terminal and keep the replies beside the input, or else list them."""

import os.path
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import count, takewhile
from pathlib import Path

from ..diagnostics import Diagnostic, Place, PseudoError
from ..problem import Problem, describe_inputs, load_problem
from ..problem.saving import problem_file, refuse_existing, revised, save_problem
from ..reading.gaps import Gap, draft, next_gaps
from ..source.files import write_files
from ..study.supplying import given_with
from .interview import interview, list_gaps
from .status import Ended
from .terminal import Terminal

_SUFFIXES = (".pseudo", ".toml", ".fill", ".txt")


def completed(problem: Problem, folder: Path, terminal: Terminal, needless: Collection[str] = ()) -> Problem:
    """Ends the command if gaps remain, other than those with the `needless` ids."""

    def gaps_of(problem: Problem) -> list[Gap]:
        return [gap for gap in next_gaps(problem) if gap.id not in needless]

    gaps = gaps_of(problem)
    if gaps and (kept := _kept_for(problem, folder)):
        terminal.say(f"前に答えた内容（{folder / kept.name}.toml）を使います。")
        problem = _with_replies(problem, kept)
        gaps = gaps_of(problem)
    if gaps and terminal.can_ask and (answered := interview(problem, terminal)) is not problem:
        problem, gaps = answered, gaps_of(answered)
        _keep(problem, folder, terminal, is_whole=not gaps)
    if gaps:
        _report(problem, gaps, terminal)
        raise Ended
    return problem


def _report(problem: Problem, gaps: Sequence[Gap], terminal: Terminal) -> None:
    if problem.question.answer:  # the draft must not give it away
        problem = revised(problem, answer=None, explanation=None)
    if terminal.wants_json:
        errors = [Diagnostic("question.gap", _place(problem, gap), question=gap.question) for gap in gaps]
        terminal.fail(errors, gaps=[gap.to_json() for gap in gaps], skeleton=draft(problem, gaps))
    else:
        list_gaps(terminal, problem, gaps)


def _place(problem: Problem, gap: Gap) -> Place | None:
    document = problem.listing.document
    starts = (start for row, start in enumerate(document.row_starts) if document.line_number(row) == gap.line)
    return next((document.place(start, start) for start in starts), None)


def _kept_for(problem: Problem, folder: Path) -> Problem | None:
    """The files last saved for this very question. Those of a paste that has since been replaced do not count."""
    for stem in reversed(list(takewhile(_is_taken, _stems(problem, folder)))):
        with suppress(PseudoError):
            kept = load_problem(f"{stem}.pseudo")
            if _as_printed(kept) == _as_printed(problem):
                return kept
    return None


def _as_printed(problem: Problem) -> tuple[str, str]:
    return problem.listing.document.text.strip(), problem.spec.statement.strip()


def _with_replies(problem: Problem, kept: Problem) -> Problem:
    """What this command was told comes before what an earlier one was."""
    spec, saved = problem.spec, kept.spec
    calls = {describe_inputs(case.inputs) for case in saved.cases}
    merged = saved._replace(
        question=spec.question,
        given=given_with(saved.given, spec.given),
        cases=[*saved.cases, *(case for case in spec.cases if describe_inputs(case.inputs) not in calls)],
        index_base=saved.index_base if spec.index_base is None else spec.index_base,
        division=spec.division if spec.states_division else saved.division,
        states_division=spec.states_division or saved.states_division,
    )
    return problem._replace(spec=merged)


def _keep(problem: Problem, folder: Path, terminal: Terminal, *, is_whole: bool) -> None:
    """A folder that cannot be written to does not cost the user the verdict."""
    try:
        if problem.folder and is_whole:  # a listing in a file of its own lacks only its problem file
            path = folder / f"{problem.name}.toml"
            refuse_existing(path)
            write_files({path: problem_file(problem.spec).encode()})
        else:
            stem = next(stem for stem in _stems(problem, folder) if not _is_taken(stem))
            path = save_problem(problem._replace(name=stem.name, fill_file=None), folder).with_suffix(".toml")
    except PseudoError as error:
        terminal.report(error.diagnostics)
    else:
        terminal.say(f"\n答えた内容を {path} に保存しました。次からは、同じことを尋ねません。\n")


def _stems(problem: Problem, folder: Path) -> Iterator[Path]:
    """A listing's own stem is not among them: with a problem file, it would be asked nothing more."""
    yield from () if problem.folder else [folder / problem.name]
    yield from (folder / f"{problem.name}-{number}" for number in count(2))


def _is_taken(stem: Path) -> bool:
    return any(os.path.lexists(f"{stem}{suffix}") for suffix in _SUFFIXES)
