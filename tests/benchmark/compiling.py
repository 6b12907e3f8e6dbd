"""What it costs to read and compile a line, beside the earlier release and beside Python's own compiler."""

import functools
import json
import os
import subprocess
import sys
import tempfile

from ipa_pseudo.problem import load_problem, shipped_problems

from . import released
from .measure import ROOT, best_of, call
from .report import Row, Table, require
from .scaling import SUBJECTS
from .workloads import KNIGHT, PROGRAMS, WORKLOADS


def a_line(rounds):
    stems = [each.stem for each in WORKLOADS if each is not KNIGHT and not each.shipped]
    workloads = [((PROGRAMS / f"{stem}.pseudo").read_text(encoding="utf-8"), ["compute(1)"]) for stem in stems]
    twins = [(PROGRAMS / f"{stem}.py").read_text(encoding="utf-8") for stem in stems]
    (python,) = best_of(3 * rounds, call(lambda: [compile(twin, "twin", "exec") for twin in twins]))
    (ours,) = _seconds(workloads, [ROOT], rounds)
    rows = [Row(_cells("The workloads", workloads, ours, "Python's `compile` of their twins", python.seconds))]

    if earlier := released.checkout():
        shipped = list(_shipped())
        shipped = [each for each, time in zip(shipped, _times(shipped, earlier), strict=True) if time is not None]
        long = [(listing_of(size), []) for title, listing_of, size in SUBJECTS if title.startswith("Listing")]
        for title, listings in (("The shipped listings", shipped), ("Three long listings", long)):
            ours, theirs = _seconds(listings, [ROOT, earlier], rounds)
            rows.append(Row(_cells(title, listings, ours, released.COMMIT, theirs), "≤ 0.5×", ours <= theirs / 2))
    else:
        rows.append(Row((f"Not measured: set IPA_RUN_RELEASED to a checkout of {released.COMMIT}", *[""] * 5)))
    return Table(("Listings", "Lines", "A line", "Against", "Its time for a line", "Ratio"), rows)


def _shipped():
    """Each with its key filled in, and the code of its first case."""
    for path in shipped_problems().values():
        problem = load_problem(path)
        listing, given = problem.filled(problem.completed({}, reveal=True).fills)
        code = [text.string for case in problem.spec.cases[:1] for text in case.inputs.code]
        yield "\n".join(text.string for text in (*given, listing)), code


def _seconds(listings, checkouts, rounds):
    """For each checkout, the sum of every listing's best time. Short runs are the noisiest, so they get more rounds."""
    turns = [[_times(listings, checkout) for checkout in checkouts] for _ in range(2 * rounds)]
    require(all(None not in times for times in turns[0]), "compiling: a listing was refused")
    return [sum(map(min, zip(*own, strict=True))) for own in zip(*turns, strict=True)]


def _times(listings, checkout):
    script = (PROGRAMS.parent / "compile_each.py").read_text(encoding="utf-8")
    command = [sys.executable, "-c", script]  # with -c, it is the folder's own ipa_pseudo that is imported
    environment = os.environ | {"XDG_CACHE_HOME": _cache_of(checkout).name}
    given = json.dumps(listings).encode()
    return json.loads(subprocess.check_output(command, cwd=checkout, env=environment, input=given))


@functools.cache
def _cache_of(checkout):
    """One each, or the releases would keep replacing each other's grammar."""
    return tempfile.TemporaryDirectory()


def _cells(title, listings, ours, rival, theirs):
    lines = sum(bool(line.strip()) for listing, code in listings for line in "\n".join((listing, *code)).splitlines())
    return (
        title,
        f"{lines:,}",
        f"{ours / lines * 1000:.2f} ms",
        rival,
        f"{theirs / lines * 1000:.3f} ms",
        f"{ours / theirs:.2f}×",
    )
