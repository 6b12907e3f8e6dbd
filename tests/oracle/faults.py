"""Seed faults into the compiler and type inference, one at a time, and count those that the oracle catches."""

import argparse
import multiprocessing
import sys
from contextlib import contextmanager, suppress
from itertools import chain, islice, zip_longest
from random import Random
from typing import NamedTuple

from ipa_pseudo.diagnostics import PseudoError

from .comparison import Case, Loaded, Result, difference, expected, load
from .mutants import modules, mutants_of
from .programs import case_from
from .trials import MAX_STATEMENTS, cpu_limit, seeds_from
from .values import OutOfScope


class Witness(NamedTuple):
    """A program on which the sound compiler agrees with the oracle."""

    case: Case
    program: Loaded
    wanted: Result
    lines: set  # of the compiler, that it passes through


@contextmanager
def lines_run(files):
    lines, previous = set(), sys.gettrace()

    def note(frame, *_):
        lines.add((frame.f_code.co_filename, frame.f_lineno))
        return note

    sys.settrace(lambda frame, *_: note if frame.f_code.co_filename in files else None)
    try:
        yield lines
    finally:
        sys.settrace(previous)


def witnesses_from(seed):
    files = {module.__file__ for module in modules()}
    for case in map(case_from, seeds_from(seed)):
        with suppress(PseudoError, OutOfScope):
            program = load(case)
            wanted, _ = expected(case, program, MAX_STATEMENTS)
            with lines_run(files) as lines:
                found = difference(case, program, wanted)
            if not found:
                yield Witness(case, program, wanted, lines)


def sampled(count, seed):
    """From each module in turn, so that a small optimisation is not passed over."""
    shuffled = [Random(seed).sample(each, len(each)) for each in map(mutants_of, modules())]
    return list(islice(filter(None, chain(*zip_longest(*shuffled))), count))


def caught_at(mutant, witnesses):
    """The number of the first program to show the fault, or None."""
    lines = mutant.lines
    with mutant.applied():
        for number, (case, program, wanted, passed) in enumerate(witnesses, 1):
            with cpu_limit(1):
                if not lines.isdisjoint(passed) and difference(case, program, wanted):
                    return number
    return None


def caught_apart(mutant, witnesses):
    """In a process of its own, or what one fault left in the compiler's caches would be blamed on the next."""
    forking = multiprocessing.get_context("fork")
    number = forking.Value("i", 0)

    def attempt():
        number.value = caught_at(mutant, witnesses) or 0

    process = forking.Process(target=attempt)
    process.start()
    process.join()
    if process.exitcode:
        raise RuntimeError(f"could not try {mutant}")
    return number.value


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m tests.oracle.faults", description=__doc__)
    parser.add_argument("--faults", type=int, default=40, help="how many to seed (default: %(default)s)")
    parser.add_argument("--programs", type=int, default=1000, help="tried on each (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0, help="of both (default: %(default)s)")
    options = parser.parse_args(arguments)
    witnesses = list(islice(witnesses_from(options.seed), options.programs))
    mutants, caught = sampled(options.faults, options.seed), 0
    for mutant in mutants:
        number = caught_apart(mutant, witnesses)
        caught += bool(number)
        print(f"Caught by program {number}:" if number else "SURVIVED:", mutant, flush=True)
    print(f"{caught} of {len(mutants)} faults caught within {len(witnesses):,} programs")


if __name__ == "__main__":
    main()
