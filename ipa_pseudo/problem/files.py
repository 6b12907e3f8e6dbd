"""Find a problem's files, on disk or among those shipped in the package."""

import os.path
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..diagnostics import PseudoError, suggestion
from ..source import Text, read_file, read_listing
from .problem import SHIPPED, Problem
from .spec import read_spec

_LISTING_SUFFIXES = (".pseudo", ".pseudo.txt", ".txt")
_OTHERS_TOML = ("pyproject.toml", "ruff.toml")
_COMPANION_SUFFIXES = (".toml", ".fill", ".py")


def shipped_problems() -> dict[str, Path]:
    return {path.stem: path for path in sorted(SHIPPED.glob("*.pseudo"), key=lambda path: path.stem)}


def find_listing(name: str | Path) -> Path:
    """The listing that `name` means: the file itself, one with that stem, or else a shipped problem."""
    path = Path(name)
    is_companion = path.suffix.lower() in _COMPANION_SUFFIXES
    if os.path.exists(path) and not os.path.isdir(path) and not is_companion:
        return path
    if found := _first_file(path.with_suffix("") if is_companion else path, _LISTING_SUFFIXES):
        return found
    shipped = shipped_problems()
    if str(name) in shipped:
        return shipped[str(name)]
    if is_companion:
        return path.with_suffix(".pseudo")
    if path.suffix or len(path.parts) != 1 or os.path.isdir(path):
        return path  # reading it will say what is wrong
    known = [*shipped, *(other.stem for other in Path().glob("*.pseudo"))]
    raise PseudoError.of("problem.unknown", name=str(name), nearby=suggestion(str(name), known))


def find_listings(names: Iterable[str]) -> list[Path]:
    """A folder stands for every problem in it and below it. A problem file that has lost its listing counts too."""
    listings: list[Path] = []
    for name in names:
        if not os.path.isdir(name):
            listings.append(find_listing(name))
        elif found := sorted(_problems_under(Path(name)), key=lambda path: path.with_suffix("")):
            listings += found
        else:
            raise PseudoError.of("authoring.empty-folder", name=name)
    return list(dict.fromkeys(listings))


def _problems_under(folder: Path) -> Iterator[Path]:
    for path in folder.rglob("*"):
        name = path.name.lower().removesuffix(".txt")
        is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if name.endswith((".pseudo", ".toml")) and name not in _OTHERS_TOML and not is_hidden:
            yield path if name.endswith(".pseudo") else find_listing(path.with_name(path.name[: len(name)]))


def load_problem(name: str | Path) -> Problem:
    """Read the listing that `name` means, with the problem file and the fill-in file that share its stem."""
    path = find_listing(name)
    listing = read_listing(_shown(path), read_file(path))
    stem = path.parent / path.stem.removesuffix(".pseudo")
    # Notepad adds .txt to a name, and Windows then hides it.
    toml, fill = (_first_file(stem, (suffix, f"{suffix}.txt")) for suffix in (".toml", ".fill"))
    return Problem(
        name=stem.name,
        listing=listing,
        spec=read_spec(_shown(toml), read_file(toml)) if toml else read_spec("", ""),
        has_problem_file=toml is not None,
        fill_file=Text.typed(_shown(fill), read_file(fill)) if fill else None,
        folder=path.parent,
    ).with_figures(path.parent)


def _first_file(stem: Path, suffixes: tuple[str, ...]) -> Path | None:
    # Unlike Path.is_file, this does not raise for a name that is too long, as a mistyped command can be.
    return next((Path(f"{stem}{end}") for end in suffixes if os.path.isfile(f"{stem}{end}")), None)


def _shown(path: Path) -> str:
    return path.name if path.parent == SHIPPED else str(path)
