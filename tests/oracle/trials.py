"""One random program, from its seed to a verdict."""

import signal
from contextlib import contextmanager
from hashlib import blake2b
from random import Random
from typing import NamedTuple

from ipa_pseudo.diagnostics import PseudoError

from .comparison import difference, disagreement, expected, load, shrunk
from .features import contents, optimisations_made
from .programs import case_from
from .values import OutOfScope

MAX_STATEMENTS = 1500  # a random program that runs longer most likely never ends
CLEAN = "ended without error"


class Trial(NamedTuple):
    seed: int
    skipped: str | None = None  # why nothing was compared
    digest: bytes = b""
    lines: int = 0
    features: frozenset = frozenset()
    finding: str | None = None  # a listing, with the disagreement in its comments


def seeds_from(seed):
    """The first is the seed itself, so that any program can be run again alone."""
    random = Random(seed)
    while True:
        yield seed
        seed = random.getrandbits(48)


@contextmanager
def cpu_limit(seconds):
    """Wrongly compiled code may loop without counting its steps."""

    def expire(*_):
        raise TimeoutError

    previous = signal.signal(signal.SIGVTALRM, expire)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


def trial(seed, other_check=None):
    """`other_check` is given each case that ends without error, and answers as `disagreement` does."""
    case = case_from(seed)
    try:
        program = load(case)
        wanted, _ = expected(case, program, MAX_STATEMENTS)
        with optimisations_made() as made, cpu_limit(10):
            found, check = difference(case, program, wanted), disagreement
    except PseudoError:
        return Trial(seed, "refused")
    except OutOfScope:
        return Trial(seed, "beyond the oracle")
    if other_check and not (found or wanted.error):
        found, check = other_check(case), other_check
    features = made | contents(program) | (set() if wanted.error else {CLEAN})
    digest = blake2b(repr((case.listing, case.base, case.settings)).encode(), digest_size=12).digest()
    finding = _finding(seed, case, check) if found else None
    return Trial(seed, None, digest, case.listing.count("\n") + 1, frozenset(features), finding)


def _finding(seed, case, check):
    def limited(each):
        with cpu_limit(2):
            return check(each)

    small = shrunk(case, limited)
    remarks = f"seed {seed}\n{small._replace(listing='…')}\n{limited(small)}"
    return small.listing + "\n" + "".join(f"// {line}\n" for line in remarks.splitlines())
