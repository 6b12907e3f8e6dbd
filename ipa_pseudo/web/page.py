"""The page's files. `serve` and `site` offer the same ones."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ..problem import Problem
from .catalogue import catalogue, short_digest
from .requests import Json

STATIC = Path(__file__).with_name("static")
CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
_DETAILS = {"statement", "given", "listing", "cases"}  # what the list of problems does without
_ASSET_ADDRESS = re.compile(r'(?<=")(?=(?:css/|js/|icons/|icon\.svg|manifest\.json))')


class Listed(NamedTuple):
    entries: list[Json]
    """As light as the list of problems allows. Each names the file with the rest, as its `details`."""
    files: dict[str, bytes]


def page_files(problems: Sequence[Problem], engine: dict[str, str]) -> dict[str, bytes]:
    """By relative path, for `serve`. `engine` tells the page how to reach the interface."""
    entries, files = listed(problems, engine)
    return assets() | files | {"index.html": index_html({"engine": engine, "problems": entries})}


def assets() -> dict[str, bytes]:
    """The scripts, styles and icons, which refer to each other by relative addresses."""
    paths = (path for path in sorted(STATIC.rglob("*")) if path.suffix in CONTENT_TYPES)
    files = {path.relative_to(STATIC).as_posix(): path for path in paths}
    return {name: path.read_bytes() for name, path in files.items() if not name.startswith(("index.html", "site/"))}


def listed(problems: Sequence[Problem], engine: dict[str, str]) -> Listed:
    whole = catalogue(problems)
    entries, files = [], {}
    for entry in whole:
        name, files[name] = data_file("problem", entry)
        light = {field: value for field, value in entry.items() if field not in _DETAILS}
        entries.append(light | {"choices": [{"label": each["label"]} for each in entry["choices"]], "details": name})
    # The page does not read this one. It is for other programs.
    return Listed(entries, files | {"problems.json": json_bytes({"format": 1, "engine": engine, "problems": whole})})


def index_html(index: Mapping[str, object], assets_folder: str = "") -> bytes:
    """The index is part of the page, so that no cache can pair the two wrongly."""
    html = _ASSET_ADDRESS.sub(assets_folder, (STATIC / "index.html").read_text(encoding="utf-8"))
    return html.encode().replace(b"{{index}}", json_bytes(index).replace(b"<", rb"\u003c"))


def data_file(kind: str, value: object) -> tuple[str, bytes]:
    content = json_bytes(value)
    return f"data/{kind}-{short_digest(content)}.json", content


def json_bytes(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
