"""Fuzz one reader: `python -m tests.fuzz listing|fill|problem|question|pdf|sheet FOLDER [libFuzzer flags]`.

The first input to show each kind of fault is saved in FOLDER/findings, and the run goes on.
"""

import signal
import sys
import traceback
from pathlib import Path
from random import Random

import atheris

with atheris.instrument_imports(include=["ipa_pseudo"]):
    from .targets import TARGETS, listing_seeds

from .mutation import Mutator

SLOW_CPU_SECONDS = 5


class TooSlow(BaseException):
    pass


def interrupt(*_):
    raise TooSlow


def record(error, data, folder):
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if "ipa_pseudo" in frame.filename]
    place = f"{Path(frames[-1].filename).stem}-{frames[-1].lineno}" if frames else "harness"
    path = folder / f"{type(error).__name__}-{place}"
    if not path.exists():
        path.write_bytes(data)
        path.with_suffix(".traceback").write_text("".join(traceback.format_exception(error, limit=-12)), "utf-8")


def main(name, folder, *flags):
    target, read_seeds = TARGETS[name]
    corpus, findings = Path(folder, "corpus"), Path(folder, "findings")
    for each in (corpus, findings):
        each.mkdir(parents=True, exist_ok=True)
    seeds = read_seeds()
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed.encode())
    change = Mutator(seeds + listing_seeds() if name == "fill" else seeds)

    def mutate(data, max_size, seed):
        random = Random(seed)
        if random.random() < 0.1:
            return atheris.Mutate(data, max_size)
        return change(data.decode(errors="ignore"), random).encode()[:max_size]

    def attempt(data):
        signal.setitimer(signal.ITIMER_PROF, SLOW_CPU_SECONDS)
        try:
            target(data)
        except (Exception, TooSlow) as error:
            record(error, data, findings)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)

    signal.signal(signal.SIGPROF, interrupt)
    defaults = ["-max_total_time=600", "-max_len=12000", "-print_final_stats=1", f"-artifact_prefix={findings}/"]
    atheris.Setup([sys.argv[0], str(corpus), *defaults, *flags], attempt, custom_mutator=mutate)
    atheris.Fuzz()


main(*sys.argv[1:])
