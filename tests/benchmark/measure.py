"""CPU time of calls and of whole commands. Rivals take turns, so that a busy moment falls on all of them."""

import atexit
import functools
import gc
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
IPA_RUN = (sys.executable, "-m", "ipa_pseudo")  # from ROOT, so that it is this checkout which is measured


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
        process = subprocess.run(
            launch, cwd=ROOT, env=_warm_environment(), input="", capture_output=True, encoding="utf-8", check=True
        )
        seconds, peak_bytes, status = process.stderr.splitlines()[-1].split()
        return Finished(float(seconds), int(peak_bytes), int(status), process.stdout)

    return measure


def ipa_run(*arguments):
    return command(*IPA_RUN, *arguments)


@functools.cache
def _warm_environment():
    """pip compiles what it installs, but a checkout may have no bytecode. Here every command has it."""
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)
    environment = os.environ | {"PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": "", "PYTHONUNBUFFERED": ""}
    for name in ("run", "check"):
        subprocess.run(
            [*IPA_RUN, name, "knight"], cwd=ROOT, env=environment, input=b"", capture_output=True, check=True
        )
    return environment
