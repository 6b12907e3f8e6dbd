"""PROBLEM for `run`, `check`, `trace` and `practice`: a problem's files, or a whole question as text or PDF."""

import os.path
import sys
from argparse import Namespace
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..diagnostics import PseudoError
from ..problem import Problem, load_problem
from ..source import decode, read_file
from ..study.pasted import is_pdf, is_whole_question
from ..study.supplying import given_with, with_call, with_key
from .options import expand, file_text, one_listing, read_answers, typed_call
from .stdin import STDIN_NAME
from .terminal import Terminal

_MAX_BYTES = 21 << 20  # more than any reader accepts, so that each refuses in its own words
_LONGEST_LABEL = 2  # a half-width kana may have a voicing mark


class Source(NamedTuple):
    """What PROBLEM names. Exactly one of `problem` and `text` is set."""

    path: Path | None
    problem: Problem | None = None
    text: str = ""

    @property
    def name(self) -> str:
        return str(self.path or STDIN_NAME)


class Loaded(NamedTuple):
    problem: Problem
    is_pasted: bool


def load(options: Namespace, terminal: Terminal, *, only_runs: bool = False) -> Loaded:
    """A command that only runs has no need of the choices, and takes `-e` and `--set` for itself."""
    source = read_source(options.problem)
    if source.problem is None:
        from .pasted import load_question

        problem = load_question(source, options, terminal, only_runs=only_runs)
    elif options.question in (None, 1):
        problem = supplied(source.problem, options, options.question, only_runs=only_runs)
    else:
        raise PseudoError.of("question.missing", name=source.name, number=options.question, numbers=1)
    is_pasted = source.problem is None
    # A bare listing that is only run is asked about once it has failed to start, so that no plain run pays for it.
    if is_pasted or (options.key and not only_runs and not problem.has_problem_file):
        problem = without_gaps(problem, source.path.parent if source.path else Path(), options, terminal, only_runs)
    return Loaded(problem, is_pasted)


def without_gaps(problem: Problem, folder: Path, options: Namespace, terminal: Terminal, only_runs: bool) -> Problem:
    from .asking import completed

    needless = ["call", *(f"name:{name}" for name, _ in options.set)] if only_runs else []
    return completed(problem, folder, terminal, needless)


def read_source(names: list[str]) -> Source:
    if names == ["-"]:
        path, data = None, sys.stdin.buffer.read(_MAX_BYTES) if sys.stdin else b""
    else:
        path = one_listing(names)
        data = _bytes_of(path) if is_pdf(_bytes_of(path, 1024)) else b""
    if is_pdf(data):
        from ..study.questions import text_of

        return Source(path, text=text_of(data, str(path or STDIN_NAME)))
    problem = load_problem(path) if path else Problem.from_texts(STDIN_NAME, decode(data, STDIN_NAME))
    return Source(path, text=problem.listing.document.text) if is_whole_question(problem) else Source(path, problem)


def _bytes_of(path: Path, limit: int = _MAX_BYTES) -> bytes:
    """Nothing of a pipe, which can be read only once, or of a file that the reader of listings will complain of."""
    with suppress(OSError):
        if os.path.isfile(path):
            with path.open("rb") as file:
                return file.read(limit)
    return b""


def supplied(problem: Problem, options: Namespace, number: int | None, *, only_runs: bool = False) -> Problem:
    """With the options of `add_question` laid over it."""
    spec, call = problem.spec, typed_call(options)
    spec = spec._replace(
        given=given_with(spec.given, map(file_text, expand(options.given))),
        index_base=spec.index_base if options.index_base is None else options.index_base,
        division=options.division or spec.division,
        states_division=bool(options.division) or spec.states_division,
    )
    problem = problem._replace(spec=spec)
    if options.answer is not None and (problem.question.choices or not only_runs):
        problem = problem.with_answer(problem.choice_label(_answer_label(options.answer, number)))
    if options.key:
        problem = with_key(problem, read_answers(options.key, "--key"))
    return with_call(problem, call) if (call.code or call.settings) and not only_runs else problem


def is_sheet(answer: str) -> bool:
    return len(answer.strip()) > _LONGEST_LABEL


def _answer_label(answer: str, number: int | None) -> str:
    if not is_sheet(answer):
        return answer
    from ..study.questions import answer_on_sheet

    return answer_on_sheet(sheet_text(answer), number, answer)


@cache
def sheet_text(name: str) -> str:
    from ..study.questions import text_of

    data = _bytes_of(Path(name))
    return text_of(data, name) if data else read_file(Path(name))
