"""The page's files. `serve` and `site` offer the same ones."""

import json
from collections.abc import Sequence
from pathlib import Path

from ..problem import Problem
from .catalogue import catalogue

_STATIC = Path(__file__).with_name("static")
CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}


def page_files(problems: Sequence[Problem], engine: dict[str, str]) -> dict[str, bytes]:
    """By relative path. `engine` tells the page how to reach the interface."""
    paths = (path for path in sorted(_STATIC.rglob("*")) if path.suffix in CONTENT_TYPES)
    files = {path.relative_to(_STATIC).as_posix(): path.read_bytes() for path in paths}
    index = {"format": 1, "engine": engine, "problems": catalogue(problems)}
    return files | {"problems.json": json.dumps(index, ensure_ascii=False).encode(errors="replace")}
