"""The Python that a Pyodide worker unpacks, in three archives, so that nobody downloads more than they use."""

import zipfile
from collections.abc import Iterable, Iterator
from importlib.metadata import PackageNotFoundError, distribution
from io import BytesIO
from pathlib import Path

from ..diagnostics import PseudoError

_PACKAGE = Path(__file__).resolve().parents[1]
_NOT_IN_BROWSER = {"cli", "programs", "static", "__pycache__"}
_FOR_TEACHERS = {"authoring", "teaching"}
_MARKUP = ("authoring/__init__.py", "authoring/markup.py")  # for the prose of a fresh question
_SUFFIXES = (".py", ".toml", ".lark")
_TEACHERS_LIBRARIES = ("jinja2", "markupsafe", "openpyxl", "et_xmlfile", "xlsxwriter", "charset_normalizer")


def engine_archive(sources: bytes) -> bytes:
    ours = (path for path in _package_files() if path.suffix in _SUFFIXES and not _is_for_teachers(path))
    libraries = (*_library("lark"), *_library("markdown-it-py", "markdown_it"), *_library("mdurl"))
    return _archive([*map(_named, ours), *libraries, ("sources.json", sources)])


def pdf_reader_archive() -> bytes:
    return _archive(_library("pypdf"))


def teachers_archive() -> bytes:
    """Without the libraries' compiled parts, which each of them can do without."""
    ours = filter(_is_for_teachers, _package_files())
    return _archive([*map(_named, ours), *(file for name in _TEACHERS_LIBRARIES for file in _library(name))])


def _archive(files: Iterable[tuple[str, bytes]]) -> bytes:
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files:
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)  # undated, so the same each time
    return buffer.getvalue()


def _package_files() -> Iterator[Path]:
    paths = (path.relative_to(_PACKAGE) for path in sorted(_PACKAGE.rglob("[!.]*")) if path.is_file())
    return (path for path in paths if _NOT_IN_BROWSER.isdisjoint(path.parts))


def _is_for_teachers(path: Path) -> bool:
    return not _FOR_TEACHERS.isdisjoint(path.parts) and path.as_posix() not in _MARKUP


def _named(path: Path) -> tuple[str, bytes]:
    return f"{_PACKAGE.name}/{path.as_posix()}", (_PACKAGE / path).read_bytes()


def _library(name: str, package: str = "") -> list[tuple[str, bytes]]:
    try:
        recorded = sorted(distribution(name).files or ())  # a system package may come without this record
        wanted = (file for file in recorded if file.suffix in _SUFFIXES or file.name.startswith(("LICENSE", "LICENCE")))
        files = {file.as_posix(): file.read_binary() for file in wanted if ".." not in file.parts}  # not its commands
    except (PackageNotFoundError, FileNotFoundError):
        files = {}
    if f"{package or name}/__init__.py" not in files:
        raise PseudoError.of("web.missing-package", name=name)
    return list(files.items())
