"""Write the page as static files, with the engine packed for a Pyodide worker."""

import hashlib
import json
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path

from ..diagnostics import PseudoError
from ..problem import Problem
from ..source.files import write_files
from .catalogue import sources
from .page import page_files

PYODIDE_VERSION = "314.0.8"
PYODIDE_CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"

_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip")
_PACKAGE = Path(__file__).resolve().parents[1]
_NOT_IN_BROWSER = {"cli", "authoring", "programs", "static"}
_MANIFEST = "ipa-run-site.json"  # the files written last time, which are the only ones that may be replaced


def write_site(problems: Sequence[Problem], folder: Path, pyodide: Path | None = None) -> None:
    archive = _archive([*_engine_files(), ("sources.json", json.dumps(sources(problems)).encode())])
    pdf_reader = _archive(_library_files("pypdf"))  # apart, because only a visitor who opens a PDF needs it
    engine = {
        "kind": "pyodide",
        "pyodide": "pyodide/" if pyodide else PYODIDE_CDN,
        "archive": f"engine-{_digest(archive)[:12]}.zip",  # so that no cache serves an old one
        "pdfReader": f"pypdf-{_digest(pdf_reader)[:12]}.zip",
    }
    files = page_files(problems, engine) | {
        engine["archive"]: archive,
        engine["pdfReader"]: pdf_reader,
        ".nojekyll": b"",
    }
    files |= _pyodide_files(pyodide) if pyodide else {}
    try:
        _replace(folder, files)
    except OSError as error:
        raise PseudoError.of("file.unwritable", name=str(error.filename or folder), reason=error.strerror) from None


def _replace(folder: Path, files: dict[str, bytes]) -> None:
    ours = _unchanged_files(folder)
    for name, content in files.items():
        path = folder / name
        if path.is_symlink() or (path.exists() and name not in ours and path.read_bytes() != content):
            raise PseudoError.of("web.would-overwrite", name=str(path))
    manifest = json.dumps({"format": 1, "files": {name: _digest(content) for name, content in files.items()}}, indent=0)
    write_files({folder / name: content for name, content in (files | {_MANIFEST: manifest.encode()}).items()})
    for name in ours - files.keys():  # an old archive would keep the keys of problems that were taken down
        (folder / name).unlink()


def _unchanged_files(folder: Path) -> set[str]:
    """Those in the folder that are still as the last run wrote them."""
    try:
        digests = dict(json.loads((folder / _MANIFEST).read_bytes())["files"])
    except FileNotFoundError:
        return set()
    except (ValueError, TypeError, KeyError):
        raise PseudoError.of("web.would-overwrite", name=str(folder / _MANIFEST)) from None
    found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {name for name in found.keys() & digests if _digest(found[name].read_bytes()) == digests[name]}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _pyodide_files(folder: Path) -> dict[str, bytes]:
    try:
        version = json.loads((folder / "package.json").read_bytes())["version"]
        files = {f"pyodide/{name}": (folder / name).read_bytes() for name in _PYODIDE_FILES}
    except (OSError, ValueError, KeyError, TypeError):
        version = None
    if version != PYODIDE_VERSION:
        raise PseudoError.of("web.not-pyodide", name=str(folder), version=PYODIDE_VERSION)
    return files


def _archive(files: Iterable[tuple[str, bytes]]) -> bytes:
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files:
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)  # undated, so the same each time
    return buffer.getvalue()


def _engine_files() -> Iterator[tuple[str, bytes]]:
    for path in sorted(_PACKAGE.rglob("*")):
        name = path.relative_to(_PACKAGE.parent)
        if path.suffix in (".py", ".toml", ".lark") and _NOT_IN_BROWSER.isdisjoint(name.parts):
            yield name.as_posix(), path.read_bytes()
    yield from _library_files("lark")


def _library_files(name: str) -> Iterator[tuple[str, bytes]]:
    for file in sorted(distribution(name).files or ()):
        if file.suffix in (".py", ".lark") or file.name.startswith("LICENSE"):
            yield file.as_posix(), file.read_binary()
