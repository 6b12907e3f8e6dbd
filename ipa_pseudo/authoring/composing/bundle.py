"""A quiz as one zip file: a folder for each problem, as the commands read it, and a note of the rest."""

import io
import json
import zlib
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from ...diagnostics import PseudoError
from ...problem import Problem
from ...source import decode

_NOTE = "quiz.json"
_FORMAT = "ipa-run-quiz-files"
_VERSION = 1
_MOST_BYTES = 50 << 20


class Files(NamedTuple):
    name: str
    listing: str
    problem_file: str
    figures: Mapping[str, bytes]


def zipped(problems: list[Files], note: Mapping[str, object]) -> bytes:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        archive.writestr(_NOTE, json.dumps({"format": _FORMAT, "version": _VERSION, **note}, ensure_ascii=False))
        for name, listing, problem_file, figures in problems:
            archive.writestr(f"{name}/{name}.pseudo", listing)
            archive.writestr(f"{name}/{name}.toml", problem_file)
            for figure, content in figures.items():
                archive.writestr(f"{name}/{figure}", content)
    return buffer.getvalue()


def opened(chosen: Mapping[str, bytes]) -> tuple[list[Files], dict[str, Any]]:
    """The problems among zip files and loose ones, and the note if there is one."""
    files = {PurePosixPath(name): content for each in chosen.items() for name, content in _unzipped(*each)}
    files = {path: content for path, content in files.items() if not path.name.startswith(".")}
    problems = [_problem(path, files) for path in files if path.suffix == ".pseudo"]
    note = next((_note(content) for path, content in files.items() if path.name == _NOTE), {})
    if not (problems or note):
        raise PseudoError.of("teach.no-problems")
    return problems, note


def _problem(path: PurePosixPath, files: Mapping[PurePosixPath, bytes]) -> Files:
    toml = path.with_suffix(".toml")
    if toml not in files:
        raise PseudoError.of("teach.lone-listing", name=path.stem)
    listing, problem_file = (decode(files[each], each.name) for each in (path, toml))
    folder = path.parent
    beside = {str(each.relative_to(folder)): content for each, content in files.items() if each.is_relative_to(folder)}
    problem = Problem.from_texts(path.stem, listing, problem_file).with_figures(beside)
    return Files(path.stem, listing, problem_file, problem.figure_files)


def _unzipped(name: str, content: bytes) -> Iterator[tuple[str, bytes]]:
    if not name.lower().endswith(".zip"):
        yield name, content
        return
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            if sum(each.file_size for each in archive.infolist()) > _MOST_BYTES:
                raise PseudoError.of("file.too-large", name=name, megabytes=_MOST_BYTES >> 20)
            yield from ((each.filename, archive.read(each)) for each in archive.infolist() if not each.is_dir())
    except (BadZipFile, RuntimeError, zlib.error):
        raise PseudoError.of("teach.damaged", name=name) from None


def _note(content: bytes) -> dict[str, Any]:
    try:
        note = json.loads(content)
    except ValueError:
        note = None
    if not isinstance(note, dict) or (note.get("format"), note.get("version")) != (_FORMAT, _VERSION):
        raise PseudoError.of("teach.damaged", name=_NOTE)
    return note
