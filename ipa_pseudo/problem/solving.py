"""Load and call a solver's Python. Run as a script, it does so for `SolverProcess`, and imports nothing of ipa-run."""

import io
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from copy import deepcopy
from types import FunctionType
from typing import Any

_KEPT_CHARACTERS = 50_000_000  # no listing prints more


class SolverFailure(Exception):
    """Its arguments are a message's code and facts."""


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        return super().write(text) if self.tell() <= _KEPT_CHARACTERS else len(text)


class Solving:
    def load(self, name: str, source: str) -> tuple[str, ...]:
        """The parameters of `solve`."""
        namespace: dict[str, Any] = {"__name__": "reference"}
        with _guarded():
            exec(compile(source, name, "exec", dont_inherit=True), namespace)
        solve = namespace.get("solve")
        if not isinstance(solve, FunctionType):
            raise SolverFailure("reference.no-solve", {})
        self._solve, compiled = solve, solve.__code__
        return compiled.co_varnames[: compiled.co_argcount + compiled.co_kwonlyargcount]

    def solve(self, arguments: Mapping[str, object]) -> tuple[Any, str]:
        """What it returns, and what it prints."""
        with _guarded() as printed:
            return _plain(self._solve(**deepcopy(arguments))), printed.getvalue()


@contextmanager
def _guarded() -> Iterator[io.StringIO]:
    try:
        with redirect_stdout(_Printed()) as printed:
            yield printed
    except SolverFailure:
        raise
    except (Exception, SystemExit) as error:
        raise SolverFailure("reference.failed", {"error": f"{type(error).__name__}: {error}"}) from None


def _plain(result: object) -> object:
    """Without any class of the solver's own, which another process would not know."""
    if isinstance(result, list | tuple):
        return [_plain(item) for item in result]
    if result is None or isinstance(result, bool):
        return result
    if isinstance(result, str):
        return str.__str__(result)
    if isinstance(result, int | float):
        return int(result) if isinstance(result, int) else float(result)
    raise SolverFailure("reference.bad-result", {"found": type(result).__name__})


def _serve() -> None:
    """A request is the seconds allowed, a method of `Solving` and its arguments. A reply is a result or a failure."""
    import faulthandler
    import pickle
    import signal
    from queue import SimpleQueue
    from threading import Thread

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends the process, so no `except` can swallow it
    sys.set_int_max_str_digits(0)
    incoming, outgoing, nowhere = open(os.dup(0), "rb"), open(os.dup(1), "wb"), os.open(os.devnull, os.O_RDWR)  # noqa: SIM115
    for stream in (0, 1):
        os.dup2(nowhere, stream)
    sys.path[:] = pickle.load(incoming)
    requests: SimpleQueue[tuple[float, str, tuple[object, ...]]] = SimpleQueue()

    def listen() -> None:
        try:
            while True:
                requests.put(pickle.load(incoming))
        finally:
            os._exit(0)  # nobody is waiting any more

    Thread(target=listen, daemon=True).start()
    solving = Solving()
    while True:
        seconds, method, arguments = requests.get()
        # This timer is a thread in C, so it fires even inside `sum(itertools.count())`.
        faulthandler.dump_traceback_later(seconds, file=nowhere, exit=True)
        try:
            reply: tuple[object, object] = getattr(solving, method)(*arguments), None
        except SolverFailure as failure:
            reply = None, failure.args
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(reply, outgoing)
        outgoing.flush()


if __name__ == "__main__":
    _serve()
