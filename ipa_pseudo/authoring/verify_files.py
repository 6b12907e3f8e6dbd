"""Verify many problems, each in a process of its own where that is quicker."""

import os
import signal
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from ..diagnostics import PseudoError
from ..problem import find_listing, load_problem
from .verify import Check, Progress, Report, verify

_FEWEST_FOR_A_POOL = 4  # starting a process costs as much as verifying a small problem
_MOST_WORKERS = 32
_OTHERS_TOML = ("pyproject.toml", "ruff.toml")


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


def verify_files(listings: Sequence[Path], *, trust: bool, on_progress: Progress) -> Iterator[Report]:
    """The reports, in the order of `listings`. `on_progress` is told of the steps only of work in this process."""
    workers = min(os.cpu_count() or 1, len(listings), _MOST_WORKERS)
    if workers == 1 or len(listings) < _FEWEST_FOR_A_POOL:
        yield from (_verify_file(listing, trust, on_progress) for listing in listings)
    else:
        with get_context("spawn").Pool(workers, _start_worker) as pool:
            yield from pool.imap(partial(_verify_file, trust=trust), listings)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent reports it, and ends the pool
    sys.set_int_max_str_digits(0)


def _verify_file(listing: Path, trust: bool, on_progress: Progress = lambda _: None) -> Report:
    try:
        problem = load_problem(listing)
    except PseudoError as error:
        return Report(listing.stem, [Check("files", "", error.diagnostics)])
    return verify(problem, trust=trust, on_progress=on_progress)
