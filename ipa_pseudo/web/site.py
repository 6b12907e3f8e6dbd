"""Write the page as static files, with the engine packed for a Pyodide worker. docs/site.md explains the layout."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..diagnostics import PseudoError
from ..problem import Problem
from .archives import engine_archive, pdf_reader_archive, teachers_archive
from .catalogue import short_digest, sources
from .interface import Interface
from .page import STATIC, assets, data_file, index_html, json_bytes, listed
from .prejudging import prejudged, refuse_broken_key
from .site_folder import replace_site

PYODIDE_VERSION = "314.0.8"
PYODIDE_CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"

_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip")
_RESCUE = b'<script src="rescue.js"></script>'


class _Engine(NamedTuple):
    config: dict[str, str]
    files: dict[str, bytes]

    @property
    def addresses(self) -> list[str]:
        pyodide = [self.config["pyodide"] + name for name in _PYODIDE_FILES]
        return [*pyodide, self.config["archive"], self.config["pdfReader"]]


def write_site(problems: Sequence[Problem], folder: Path, pyodide: Path | None = None) -> None:
    texts = sources(problems)
    engine = _engine(json.dumps(texts).encode(), pyodide)
    for problem in problems:
        refuse_broken_key(problem)
    entries, data = listed(problems, engine.config)
    catalogue = data.pop("problems.json")
    interface = Interface(texts)
    for problem, entry in zip(problems, entries, strict=True):
        if problem.question.can_be_judged:
            entry["prejudged"], data[entry["prejudged"]] = data_file("replies", prejudged(problem, interface))

    app, page = _named_folder("app", assets())
    index = {"engine": engine.config, "problems": entries}
    release = short_digest(index_html(index, app))  # which names every other file, and so changes with each
    html = index_html(index | {"release": release}, app).replace(b"<!-- rescue -->", _RESCUE)
    snapshot = f"page-{release}.html"
    page |= data | {snapshot: html, "rescue.js": (STATIC / "site/rescue.js").read_bytes()}
    kept = {"id": release, "snapshot": snapshot, "page": list(page), "engine": engine.addresses}
    kept["onDemand"] = [engine.config["teaching"]]
    fixed_names = {  # last, so that they never name a file that is not there yet
        ".nojekyll": b"",
        "problems.json": catalogue,
        "index.html": html,
        "sw.js": b"self.RELEASE = %b;\n%b" % (json_bytes(kept), (STATIC / "site/sw.js").read_bytes()),
        "latest.json": json_bytes(
            {"release": release, "keys": {each["name"]: each["key_version"] for each in entries}}
        ),
    }
    replace_site(folder, engine.files | page | fixed_names)


def _engine(problems: bytes, pyodide: Path | None) -> _Engine:
    home, files = _named_folder("pyodide", _pyodide_files(pyodide)) if pyodide else (PYODIDE_CDN, {})
    config = {"kind": "pyodide", "pyodide": home}
    for role, stem, archive in (
        ("archive", "engine", engine_archive(problems)),
        ("pdfReader", "pypdf", pdf_reader_archive()),
        ("teaching", "teaching", teachers_archive()),
    ):
        config[role] = f"{stem}-{short_digest(archive)}.zip"
        files[config[role]] = archive
    return _Engine(config, files)


def _named_folder(kind: str, files: dict[str, bytes]) -> tuple[str, dict[str, bytes]]:
    """One name for all their content, which leaves the addresses among them as they are."""
    digests = {name: short_digest(content) for name, content in files.items()}
    folder = f"{kind}-{short_digest(json_bytes(digests))}/"
    return folder, {folder + name: content for name, content in files.items()}


def _pyodide_files(folder: Path) -> dict[str, bytes]:
    try:
        version = json.loads((folder / "package.json").read_bytes())["version"]
        files = {name: (folder / name).read_bytes() for name in _PYODIDE_FILES}
    except (OSError, ValueError, KeyError, TypeError):
        version = None
    if version != PYODIDE_VERSION:
        raise PseudoError.of("web.not-pyodide", name=str(folder), version=PYODIDE_VERSION)
    return files
