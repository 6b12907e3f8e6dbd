"""Write the page as static files, with the engine packed for a Pyodide worker."""

import hashlib
import json
import zipfile
from collections.abc import Iterator, Sequence
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path

from ..diagnostics import PseudoError
from ..problem import Problem
from .catalogue import sources
from .page import page_files

PYODIDE_VERSION = "314.0.8"
PYODIDE_CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"

_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip")
_PACKAGE = Path(__file__).resolve().parents[1]
_NOT_IN_BROWSER = {"cli", "authoring", "programs", "static"}
_MANIFEST = "ipa-run-site.json"  # the files written last time, which are the only ones that may be replaced


def write_site(problems: Sequence[Problem], folder: Path, pyodide: Path | None = None) -> None:
    archive = _engine_archive(problems)
    engine = {
        "kind": "pyodide",
        "pyodide": "pyodide/" if pyodide else PYODIDE_CDN,
        "archive": f"engine-{hashlib.sha256(archive).hexdigest()[:12]}.zip",  # so that no cache serves an old one
    }
    files = page_files(problems, engine) | {engine["archive"]: archive, ".nojekyll": b""}
    files |= _pyodide_files(pyodide) if pyodide else {}
    try:
        _replace(folder, files)
    except OSError as error:
        raise PseudoError.of("web.unwritable", name=str(error.filename or folder)) from None


def _replace(folder: Path, files: dict[str, bytes]) -> None:
    previous = _previous_files(folder)
    for name in files:
        path = folder / name
        if (path.exists() or path.is_symlink()) and previous.get(name) != _digest(path.read_bytes()) != _digest(
            files[name]
        ):
            raise PseudoError.of("web.would-overwrite", name=str(path))
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    for path in folder.glob("engine-*.zip"):  # an old one would keep the keys of problems that were taken down
        if path.name not in files and previous.get(path.name) == _digest(path.read_bytes()):
            path.unlink()
    (folder / _MANIFEST).write_text(json.dumps({name: _digest(content) for name, content in files.items()}, indent=0))


def _previous_files(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / _MANIFEST).read_bytes()))
    except FileNotFoundError:
        return {}
    except (ValueError, TypeError):
        raise PseudoError.of("web.would-overwrite", name=str(folder / _MANIFEST)) from None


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


def _engine_archive(problems: Sequence[Problem]) -> bytes:
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in (*_engine_files(), ("sources.json", json.dumps(sources(problems)).encode())):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)  # undated, so the same each time
    return buffer.getvalue()


def _engine_files() -> Iterator[tuple[str, bytes]]:
    for path in sorted(_PACKAGE.rglob("*")):
        name = path.relative_to(_PACKAGE.parent)
        if path.suffix in (".py", ".toml", ".lark") and _NOT_IN_BROWSER.isdisjoint(name.parts):
            yield name.as_posix(), path.read_bytes()
    for file in sorted(distribution("lark").files or ()):
        if file.suffix in (".py", ".lark") or file.name.startswith("LICENSE"):
            yield file.as_posix(), file.read_binary()
