"""Verify many problems, each in a process of its own where that is quicker."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from multiprocessing import TimeoutError, get_context
from pathlib import Path

from ..diagnostics import Diagnostic, PseudoError
from ..problem import load_problem
from ..runtime.machine import Interrupted
from .processes import prepare_worker, usable_cores
from .verify import Check, Progress, Report, verify

_FEWEST_FOR_A_POOL = 4  # starting a process costs as much as verifying a small problem
_MOST_WORKERS = 32
_LAST_WORD_SECONDS = 1


def verify_files(listings: Sequence[Path], *, trust: bool, on_progress: Progress) -> Iterator[Report]:
    """The reports, in the order of `listings`. `on_progress` is told of the steps only of work in this process."""
    workers = min(usable_cores(), len(listings), _MOST_WORKERS)
    if workers == 1 or len(listings) < _FEWEST_FOR_A_POOL:
        yield from (_verify_file(listing, trust, on_progress) for listing in listings)
    else:
        with get_context("spawn").Pool(workers, prepare_worker) as pool:
            results = pool.imap(partial(_verify_in_worker, trust=trust), listings)
            try:
                for result in results:
                    if isinstance(result, Diagnostic):
                        raise Interrupted(result)
                    yield result
            except Interrupted:
                raise
            except KeyboardInterrupt:  # it has ended any solver too, and the worker is about to say which
                with suppress(TimeoutError, StopIteration):
                    if isinstance(result := results.next(_LAST_WORD_SECONDS), Diagnostic):
                        raise Interrupted(result) from None
                raise


def _verify_in_worker(listing: Path, trust: bool) -> Report | Diagnostic:
    try:
        return _verify_file(listing, trust)
    except Interrupted as interruption:
        return interruption.diagnostic


def _verify_file(listing: Path, trust: bool, on_progress: Progress = lambda _: None) -> Report:
    try:
        problem = load_problem(listing)
    except PseudoError as error:
        return Report(listing.stem, [Check("files", "", error.diagnostics)])
    return verify(problem, trust=trust, on_progress=on_progress)
