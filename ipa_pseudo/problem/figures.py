"""The pictures that a problem's prose names, as in `![図](zu.png)`. Only files inside its folder are ever read."""

import os
import re
from base64 import b64encode
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import unquote

from ..diagnostics import Diagnostic

MAX_FIGURE_BYTES = 5 << 20
_SIGNATURES = {"png": rb"\x89PNG\r\n", "jpeg": rb"\xff\xd8\xff", "gif": rb"GIF8[79]a", "webp": rb"(?s)RIFF....WEBP"}
_EMBEDDED = re.compile(rf"data:image/(?:{'|'.join(_SIGNATURES)});", re.IGNORECASE)
# Wider than Markdown's own rule, which would take `![図](図 1.png)` for plain text.
_MENTION = re.compile(
    r"""(?P<fence>`+|~~~+)(?s:.+?)(?P=fence) | \\.
    | !\[ (?P<description> (?:[^\[\]]|\[[^\[\]]*\])*+ ) \]
      (?: [(（] (?P<address> (?:[^()（）\n]++|[(（][^()（）\n]*+[)）])*+ ) [)）] | (?:\[ (?P<label>[^\[\]]*) \])? )""",
    re.VERBOSE,
)
_DEFINITION = re.compile(r"^ {0,3}\[([^\[\]]+)\]:(.+)", re.MULTILINE)
_TITLE = re.compile(r"""\s(?:"[^"]*"|'[^']*')$""")


class Figure(NamedTuple):
    kind: str
    """Told by its content, whatever its name says."""
    content: bytes

    def data_address(self) -> str:
        return f"data:image/{self.kind};base64,{b64encode(self.content).decode()}"


Figures = Mapping[str, Figure | Diagnostic]
"""By the name that the prose uses, each figure or the reason why it cannot be shown."""


def replace_figures(prose: str, replacement: Callable[[str, str], str]) -> str:
    """`replacement` is given each figure's description and name."""
    defined = {label.casefold(): address for label, address in _DEFINITION.findall(prose)}

    def replaced(found: re.Match[str]) -> str:
        if found["description"] is None:
            return found[0]
        address = found["address"]
        if address is None and not (address := defined.get((found["label"] or found["description"]).casefold())):
            return found[0]
        name = _TITLE.sub("", address.strip()).strip().removeprefix("<").removesuffix(">")
        return replacement(found["description"], name)

    return _MENTION.sub(replaced, prose) if "![" in prose else prose


def figure_names(prose: str) -> list[str]:
    names: list[str] = []

    def note(_description: str, name: str) -> str:
        names.append(name)
        return ""

    replace_figures(prose, note)
    return list(dict.fromkeys(names))


def is_embedded(name: str) -> bool:
    return bool(_EMBEDDED.match(name))


def in_words(prose: str) -> str:
    """For a place that can show no picture."""

    def words(description: str, name: str) -> str:
        parts = [description if description != "図" else "", "" if name.startswith("data:") else name]
        return f"（図: {' '.join(filter(None, parts)) or '画像'}）"

    return replace_figures(prose, words)


def path_of(name: str) -> str:
    """For the name of a figure that could be read."""
    return "/".join(_parts(name))


def read_figures(problem: str, prose: Collection[str], files: Path | Mapping[str, bytes]) -> Figures:
    """From the problem's folder, or from files that are already in memory."""
    names = (name for text in prose for name in figure_names(text) if not is_embedded(name))
    return {name: _figure(problem, name, files) for name in names}


def _figure(problem: str, name: str, files: Path | Mapping[str, bytes]) -> Figure | Diagnostic:
    try:
        content = _from_folder(files, name) if isinstance(files, Path) else _from_memory(files, name)
        if len(content) > MAX_FIGURE_BYTES:
            raise _Unusable("figure.too-large")
        for kind, signature in _SIGNATURES.items():
            if re.match(signature, content):
                return Figure(kind, content)
        raise _Unusable("figure.not-a-picture")
    except _Unusable as fault:
        code = str(fault)
    except (OSError, ValueError):
        code = "figure.missing"
    return Diagnostic(code, problem=problem, name=name[:200], megabytes=MAX_FIGURE_BYTES >> 20)


class _Unusable(Exception):
    """Holds the code of the message."""


def _from_folder(folder: Path, name: str) -> bytes:
    path = folder
    for part in _parts(name):
        path /= _closest(part, os.listdir(path))
        if path.is_symlink():
            raise _Unusable("figure.outside")
    if not (path.is_file() and path.resolve().is_relative_to(folder.resolve())):  # a junction is no link to Python
        raise _Unusable("figure.missing")
    with path.open("rb") as file:
        return file.read(MAX_FIGURE_BYTES + 1)


def _from_memory(files: Mapping[str, bytes], name: str) -> bytes:
    return files[_closest(path_of(name), files)]


def _parts(name: str) -> list[str]:
    parts = re.split(r"[/\\]", name)
    if re.match(r"[/\\]|~[/\\]|[A-Za-z][\w+.-]*:", name) or ".." in map(unquote, parts):
        raise _Unusable("figure.outside")
    return [part for part in parts if part not in ("", ".")]


def _closest(wanted: str, names: Collection[str]) -> str:
    """A problem must work on every system, and they differ in letter case and in how they store `ガ`."""
    if wanted in names:
        return wanted
    spellings = {_folded(wanted), _folded(unquote(wanted))}
    alike = [name for name in names if _folded(name) in spellings]
    if len(alike) != 1:
        raise _Unusable("figure.ambiguous" if alike else "figure.missing")
    return alike[0]


def _folded(name: str) -> str:
    return normalize("NFKC", name).casefold()
