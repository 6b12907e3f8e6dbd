"""Read listings as JSON, and print the CPU time that each takes to read and compile. Any release can run this."""

import json
import sys
import time

from ipa_pseudo.diagnostics import PseudoError
from ipa_pseudo.engine import Inputs, Program
from ipa_pseudo.source import Text


def seconds(listing, code):
    """None if this release refuses it."""
    start = time.process_time()
    try:
        program = Program(Text.typed("listing", listing))
        program.run(Inputs(code=[Text.typed("code", each) for each in code]), max_steps=1)  # compiles, and stops
    except PseudoError:
        return None
    return time.process_time() - start


if __name__ == "__main__":
    listings = json.load(sys.stdin)
    for _ in range(2):  # the first pass also compiles the lexer's patterns, which start-up counts
        times = [seconds(*each) for each in listings]
    json.dump(times, sys.stdout)
