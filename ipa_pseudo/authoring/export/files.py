"""A quiz as the files of one format, which the suffix of their name picks. Nothing here touches a disk."""

from collections.abc import Callable, Sequence
from pathlib import PurePath
from typing import NamedTuple

from ...diagnostics import Diagnostic, PseudoError
from ...judge import Caution
from ..quiz import RECORD_SUFFIX, Quiz
from ..versions import UNVARIED, WAYS
from .charts import printed_charts
from .forms import forms_script
from .keys import solve
from .moodle import moodle_xml
from .pages import key_page, worksheet_page

PAGE_SUFFIXES = (".html", ".htm")
_FOR_SERVICES: dict[str, Callable[[Quiz], tuple[str, Sequence[Diagnostic]]]] = {".xml": moodle_xml, ".gs": forms_script}
SUFFIXES = (*PAGE_SUFFIXES, *_FOR_SERVICES)


class Exported(NamedTuple):
    files: dict[str, bytes]
    """By name: the one that was asked for, a worksheet's key, and the record if there are versions or points."""
    warnings: Sequence[Diagnostic]
    cautions: Sequence[Caution] = ()


def export_files(quiz: Quiz, file_name: str, *, with_flowcharts: bool = False) -> Exported:
    suffix = PurePath(file_name).suffix.lower()
    if suffix in PAGE_SUFFIXES:
        files, warnings, cautions = _pages(quiz, file_name, with_flowcharts)
    elif suffix in _FOR_SERVICES:
        text, warnings = _FOR_SERVICES[suffix](quiz)
        files, cautions = {file_name: text.encode(errors="replace")}, ()
    else:
        raise PseudoError.of("export.not-html", name=file_name)
    record = {record_name(file_name): quiz.to_bytes()} if quiz.shows_points else {}
    unvaried = [
        Diagnostic("quiz.unvaried", number=at + 1, name=quiz.problems[at].name, reason=WAYS[way])
        for at, way in enumerate(quiz.ways)
        if way in UNVARIED
    ]
    unshown = [fault for problem in quiz.problems for fault in problem.figure_faults]
    return Exported(files | record, [*warnings, *unshown, *unvaried], cautions)


def key_name(file_name: str) -> str:
    path = PurePath(file_name)
    return str(path.with_stem(f"{path.stem}-key"))


def record_name(file_name: str) -> str:
    return str(PurePath(file_name).with_suffix(RECORD_SUFFIX))


def _pages(quiz: Quiz, file_name: str, with_flowcharts: bool) -> Exported:
    solved = solve(quiz)
    charts, undrawn = printed_charts(quiz) if with_flowcharts else ({}, [])
    pages = {file_name: worksheet_page(quiz, charts), key_name(file_name): key_page(quiz, solved)}
    warnings = [warning for each in solved for warning in each.solution.warnings] + undrawn
    cautions = [
        caution._replace(message=f"問{each.number}: {caution.message}")
        for each in solved
        for caution in each.solution.cautions
    ]
    return Exported({name: page.encode(errors="replace") for name, page in pages.items()}, warnings, cautions)
