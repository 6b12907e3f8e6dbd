"""CPU time of calls and of whole commands. Rivals take turns, so that a busy moment falls on all of them."""

import gc
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
IPA_RUN = str(Path(sys.executable).with_name("ipa-run"))
MEMORY_CAP = 2 << 30
CPU_CAP_SECONDS = 60


class Timed(NamedTuple):
    seconds: float
    result: object


class Finished(NamedTuple):
    seconds: float
    peak_bytes: int
    status: int
    stdout_file: object

    def stdout(self):
        self.stdout_file.seek(0)
        return self.stdout_file.read().decode()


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
        stdout = tempfile.TemporaryFile()  # noqa: SIM115 - the result owns it
        streams = {"stdin": subprocess.DEVNULL, "stdout": stdout, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen(arguments, cwd=ROOT, preexec_fn=_cap_resources, **streams)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        return Finished(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024, process.returncode, stdout)

    return measure


def _cap_resources():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_CAP_SECONDS, CPU_CAP_SECONDS))
