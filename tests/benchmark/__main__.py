"""Prints each section as a Markdown table. The exit status is 1 if a target is missed."""

import argparse
import os
import platform
import sys
import time

from . import (
    commands,
    compiling,
    grading,
    inference,
    limits,
    marking,
    page,
    questions,
    scaling,
    tracing,
    varying,
    workloads,
)

# A section is a function from the number of rounds to a `report.Table`.
SECTIONS = {
    "workloads": workloads.against_python,
    "peer": workloads.against_peer,
    "start-up": commands.start_up,
    "compiling": compiling.a_line,
    "verdicts": commands.verdicts,
    "questions": questions.brought,
    "inference": inference.without_tables,
    "vary": varying.against_verdicts,
    "grading": grading.a_class,
    "scaling": scaling.ten_times,
    "tracing": tracing.endless,
    "limits": limits.crossed,
    "page": page.first_verdicts,
    "class-in-page": marking.against_the_command,
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmark", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)} (default: all)")
    parser.add_argument("--rounds", type=int, default=3, help="how many runs to take the best of (default: 3)")
    options = parser.parse_args()
    if unknown := [name for name in options.sections if name not in SECTIONS]:
        parser.error(f"no such section: {', '.join(unknown)}")
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")

    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"Python {platform.python_version()}, {machine}, best of {options.rounds}.")
    rows = []
    for name in options.sections or SECTIONS:
        start = time.monotonic()
        table = SECTIONS[name](options.rounds)
        print(f"\n## {name}\n\n{table.markdown()}", flush=True)
        print(f"({name} took {time.monotonic() - start:.0f} s)", file=sys.stderr)
        rows += table.rows
    return 0 if all(row.is_met for row in rows) else 1


if __name__ == "__main__":
    raise SystemExit(main())
