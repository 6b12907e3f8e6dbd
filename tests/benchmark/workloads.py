"""Typical exam programs, beside the same programs in plain Python and beside the peer's interpreter."""

import contextlib
import io
import sys
from importlib import import_module
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from ipa_pseudo.engine import Inputs
from ipa_pseudo.problem import load_problem
from ipa_pseudo.source import Text

from .measure import best_of, call
from .report import Row, Table, duration, require

PROGRAMS = Path(__file__).with_name("programs")


class Workload(NamedTuple):
    title: str
    stem: str
    size: tuple[int, ...]
    size_for_peer: tuple[int, ...] = ()
    shipped: str = ""  # the problem whose listing the workload calls


KNIGHT = Workload("Knight's tour", "knight", (5, 5), (4, 5))
WORKLOADS = [
    KNIGHT,
    Workload("Sieve", "sieve", (1_000_000,), (60_000,)),
    Workload("Insertion sort", "sort", (2500,), (600,)),
    Workload("Table filling", "table", (900,), (250,)),
    Workload("Recursion", "recursion", (31,), (24,)),
    Workload("Linked list", "linked_list", (4000,), (600,)),
    Workload("Strings", "strings", (200_000,), (20_000,)),
    Workload("Matrix product", "matrix", (120,)),
    Workload("Floyd–Warshall", "floyd", (120,)),
    Workload("Matrix chain", "chain", (170,)),
    Workload("Collatz", "collatz", (16_000,)),
    Workload("Digits", "digits", (180_000,)),
    Workload("Modular power and gcd", "power", (50_000,)),
    Workload("`dp-passes`", "passes", (500_000,), shipped="dp-passes"),
    Workload("`quick-ratings`", "ratings", (50_000,), shipped="quick-ratings"),
    Workload("`graph-ferries`", "ferries", (1800,), shipped="graph-ferries"),
]


def against_python(rounds):
    rows, ratios = [], []
    for workload in WORKLOADS:
        python, ours = best_of(rounds, call(_in_python, workload, workload.size), _in_ipa_run(workload, workload.size))
        require(ours.result == python.result, f"{workload.title}: ipa-run and Python disagree")
        ratios.append(ratio := ours.seconds / python.seconds)
        cells = (workload.title, _shown(workload.size), duration(python.seconds), duration(ours.seconds))
        target = 0.8 if workload is KNIGHT else 1.5
        rows.append(Row((*cells, f"{ratio:.2f}×"), f"≤ {target}×", ratio <= target))
    mean = geometric_mean(ratios)
    rows.append(Row(("Geometric mean", "", "", "", f"{mean:.2f}×"), "≤ 1.1×", mean <= 1.1))
    return Table(("Workload", "Size", "Python", "ipa-run", "Ratio"), rows)


def against_peer(rounds):
    headings = ("Workload", "Size", "Peer", "ipa-run", "Faster by")
    try:
        import ipa_pseudocode
    except ImportError:
        return Table(headings, [Row(("Not measured: install the `benchmark` extra", "", "", "", ""))])
    rows = []
    for workload in (each for each in WORKLOADS if each.size_for_peer):
        size = workload.size_for_peer
        stem = "knight_for_peer" if workload is KNIGHT else workload.stem
        ours = _in_ipa_run(workload, size)
        try:
            theirs = call(
                _in_peer, ipa_pseudocode, ipa_pseudocode.parse((PROGRAMS / f"{stem}.pseudo").read_text()), size
            )
            peer, ours = best_of(rounds, theirs, ours)
        except (RuntimeError, IndexError) as error:
            rows.append(Row((workload.title, _shown(size), f"cannot run it: {error}", "", "")))
            continue
        require(ours.result == peer.result, f"{workload.title}: ipa-run and the peer disagree")
        ratio = peer.seconds / ours.seconds
        cells = (workload.title, _shown(size), duration(peer.seconds), duration(ours.seconds), f"{ratio:.0f}×")
        rows.append(Row(cells, "≥ 80×", ratio >= 80))
    return Table(headings, rows)


def _in_ipa_run(workload, size):
    """A measurement of the run alone: Python's and the peer's parsing are not counted either."""
    if workload is KNIGHT:
        problem, inputs = load_problem("knight"), Inputs(dict(zip("MN", size, strict=True)))
    elif workload.shipped:
        caller = Text.typed("benchmark", (PROGRAMS / f"{workload.stem}.pseudo").read_text())
        problem, inputs = load_problem(workload.shipped), Inputs({"size": size[0]}, code=[caller])
    else:
        problem = load_problem(PROGRAMS / f"{workload.stem}.pseudo")
        inputs = Inputs(code=[Text.typed("benchmark", f"compute({size[0]})")])
    program = problem.program(problem.completed(problem.saved_fills(), reveal=True).fills)
    program.run(inputs, max_steps=1)  # compiles, and stops at once

    def run():
        outcome = program.run(inputs)
        require(outcome.error is None, f"{workload.title}: {outcome.error!r}")
        return outcome.values[0] if outcome.values else None, outcome.output.split()

    return call(run)


def _in_python(workload, size):
    compute = import_module(f"{__package__}.programs.{workload.stem}").compute
    with contextlib.redirect_stdout(io.StringIO()) as output:
        return compute(*size), output.getvalue().split()


def _in_peer(peer, tree, size):
    executor = peer.Executor(max_steps=sys.maxsize)
    executor.execute(tree)
    value = executor.call_function("compute", *size)
    output = executor.execute(peer.parse("")).output  # only `execute` hands out what was printed
    return value, " ".join(output).split()


def _shown(size):
    return "×".join(f"{number:,}" for number in size)
