"""CPU time of calls and of whole commands. Rivals take turns, so that a busy moment falls on all of them."""

import gc
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]


class Timed(NamedTuple):
    seconds: float
    result: object


class Finished(NamedTuple):
    seconds: float
    peak_bytes: int
    status: int
    stdout: str


def best_of(rounds, *measurements):
    """The quickest result of each measurement."""
    turns = [[measure() for measure in measurements] for _ in range(rounds)]
    return [min(results, key=lambda result: result.seconds) for results in zip(*turns, strict=True)]


def call(function, *arguments):
    def measure():
        gc.collect()
        start = time.process_time()
        result = function(*arguments)
        return Timed(time.process_time() - start, result)

    return measure


def command(*arguments):
    def measure():
        launch = [sys.executable, "-I", "-S", Path(__file__).with_name("launcher.py"), *arguments]
        process = subprocess.run(launch, cwd=ROOT, input="", capture_output=True, encoding="utf-8", check=True)
        seconds, peak_bytes, status = process.stderr.splitlines()[-1].split()
        return Finished(float(seconds), int(peak_bytes), int(status), process.stdout)

    return measure


def ipa_run(*arguments):
    return command(Path(sys.executable).with_name("ipa-run"), *arguments)
