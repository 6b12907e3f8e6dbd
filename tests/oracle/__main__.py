"""Compare the compiler with the oracle on random programs, for as long as asked. Ctrl-C stops with the totals."""

import argparse
import os
import secrets
import signal
import sys
import tempfile
import time
from collections import Counter, deque
from contextlib import closing, suppress
from itertools import islice
from multiprocessing import Pool
from pathlib import Path

from .features import CONTENTS, OPTIMISATIONS
from .trials import CLEAN, seeds_from, trial

BATCH = 20
PROGRESS_SECONDS = 10


class Totals:
    def __init__(self):
        self.digests, self.skipped, self.features = set(), Counter(), Counter()
        self.lines = self.disagreements = 0

    def __len__(self):
        return len(self.digests)

    def add(self, result):
        self.disagreements += bool(result.finding)
        if result.skipped or result.digest in self.digests:
            self.skipped[result.skipped or "repeated"] += 1
        else:
            self.digests.add(result.digest)
            self.features.update(result.features)
            self.lines += result.lines

    def headline(self):
        return f"{len(self):,} programs compared, {self.disagreements:,} disagreements"

    def report(self):
        count = len(self) or 1
        skipped = ", ".join(f"{number:,} {why}" for why, number in sorted(self.skipped.items()))
        shares = [f"{self.features[name] / count:7.1%}  {name}" for name in (CLEAN, *CONTENTS, *OPTIMISATIONS)]
        size = f"Mean size: {self.lines / count:.1f} lines"
        return "\n".join([self.headline(), f"Not counted: {skipped or 'none'}", size, *shares])


def batch_of_trials(seeds, checks_python):
    if not checks_python:
        return [trial(seed) for seed in seeds]
    from tests.converting.agreement import python_disagreement  # it imports the converter, which is seldom wanted

    return [trial(seed, python_disagreement) for seed in seeds]


def trials(seed, jobs, checks_python):
    """Without end, and in the order of their seeds, so that the totals do not depend on `jobs`."""
    seeds, waiting = seeds_from(seed), deque()
    while jobs == 1:
        yield from batch_of_trials([next(seeds)], checks_python)
    with Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        while True:
            waiting.append(pool.apply_async(batch_of_trials, (list(islice(seeds, BATCH)), checks_python)))
            if len(waiting) > 4 * jobs:
                yield from waiting.popleft().get()


def positive(kind):
    def number(text):
        if not kind(text) > 0:
            raise argparse.ArgumentTypeError("must be more than 0")
        return kind(text)

    return number


def options_from(arguments):
    parser = argparse.ArgumentParser(prog="python -m tests.oracle", description=__doc__)
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--minutes", type=positive(float), default=1, help="how long to run (default: 1)")
    length.add_argument("--programs", type=positive(int), help="how many distinct programs to compare")
    parser.add_argument("--seed", type=int, default=secrets.randbits(32), help="default: a new one")
    parser.add_argument("--jobs", type=positive(int), default=os.cpu_count(), help="default: all cores")
    parser.add_argument("--python", action="store_true", help="also check the conversion to Python")
    findings = Path(tempfile.gettempdir(), "oracle-findings")
    parser.add_argument("--findings", type=Path, default=findings, help="folder for disagreements (%(default)s)")
    return parser.parse_args(arguments)


def main(arguments=None):
    options, totals = options_from(arguments), Totals()
    print(f"Seed {options.seed}", flush=True)
    started = shown = time.monotonic()
    with suppress(KeyboardInterrupt), closing(trials(options.seed, options.jobs, options.python)) as results:
        for result in results:
            totals.add(result)
            if result.finding:
                options.findings.mkdir(parents=True, exist_ok=True)
                path = options.findings / f"{result.seed}.pseudo"
                path.write_text(result.finding, encoding="utf-8")
                print(f"Disagreement: {path}", flush=True)
            now = time.monotonic()
            if len(totals) == options.programs or (not options.programs and now - started >= 60 * options.minutes):
                break
            if now - shown >= PROGRESS_SECONDS:
                shown = now
                print(f"{now - started:5.0f} s  {totals.headline()}", flush=True)
    print(totals.report())
    return 1 if totals.disagreements else 0


if __name__ == "__main__":
    sys.exit(main())
