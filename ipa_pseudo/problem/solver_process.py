"""Keep a solver in a process of its own, since nothing else can stop any Python whatever."""

import pickle
import signal
import subprocess
import sys
import time
import weakref
from contextlib import suppress
from types import SimpleNamespace
from typing import Any

from ..runtime.values import Instance
from . import solving
from .solving import SolverFailure

_ENDED_BY_CTRL_C = (-signal.SIGINT, 0xC000013A)  # the second on Windows


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        """A listing's classes exist only in this process, so an object goes as its fields."""
        if isinstance(value, Instance):
            return SimpleNamespace, (), {f"v_{name}": field for name, field in value.contents().items()}
        return NotImplemented


class SolverProcess:
    def __init__(self) -> None:
        command = [sys.executable, "-P", solving.__file__]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._end = weakref.finalize(self, _end, self._process)
        self._send(sys.path)

    def call(self, seconds: float, method: str, *arguments: object) -> Any:
        """A method of `Solving`."""
        assert self._process.stdout
        deadline = time.monotonic() + seconds
        try:
            self._send((seconds, method, arguments))
            result, failure = pickle.load(self._process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            status = self._process.wait()
            if status in _ENDED_BY_CTRL_C:
                raise KeyboardInterrupt from None
            if time.monotonic() >= deadline:
                raise SolverFailure("reference.endless", {"seconds": round(seconds)}) from None
            raise SolverFailure("reference.failed", {"error": f"終了コード {status}"}) from None
        except KeyboardInterrupt:
            self._end()
            raise
        if failure:
            raise SolverFailure(*failure)
        return result

    def _send(self, message: object) -> None:
        assert self._process.stdin
        _Pickler(self._process.stdin).dump(message)
        self._process.stdin.flush()


def _end(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), process:
        process.kill()
