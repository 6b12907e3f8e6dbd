"""Answer requests in other processes, so that a runaway program blocks nothing and can be stopped."""

import multiprocessing
import signal
import time
from collections.abc import Callable, Mapping
from multiprocessing.connection import Connection
from threading import Lock, Semaphore

from .interface import Interface

MAX_WORKERS = 8
MAX_SECONDS = 300  # the steps bound a run; this is for whatever they might miss
_IDLE_WORKERS = 2
_POLL_SECONDS = 0.1

Sources = Mapping[str, Mapping[str, str]]


def _work(connection: Connection, sources: Sources) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    interface = Interface(sources)
    try:
        while True:
            connection.send_bytes(interface.answer(connection.recv_bytes().decode(errors="replace")).encode())
    except (EOFError, OSError):
        pass


class _Worker:
    def __init__(self, sources: Sources) -> None:
        context = multiprocessing.get_context("spawn")
        self.connection, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(theirs, sources), daemon=True)
        self._process.start()
        theirs.close()

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.connection.close()


class Workers:
    """One is ready from the start. If it `is_single`, there is never a second, and it starts when it is first asked."""

    def __init__(self, sources: Sources, *, is_single: bool = False) -> None:
        self._sources = sources
        self._lock = Lock()
        self._seats = Semaphore(1 if is_single else MAX_WORKERS)
        self._idle = [] if is_single else [_Worker(sources)]

    def answer(self, request: bytes, is_abandoned: Callable[[], bool]) -> bytes | None:
        """Waits for a free worker. None if the worker died, or nobody is waiting for the reply any more."""
        while not self._seats.acquire(timeout=_POLL_SECONDS):
            if is_abandoned():
                return None
        try:
            with self._lock:
                worker = self._idle.pop() if self._idle else None
            worker = worker or _Worker(self._sources)
            reply = _exchange(worker, request, is_abandoned)
            with self._lock:
                if reply is not None and len(self._idle) < _IDLE_WORKERS:
                    self._idle.append(worker)
                    return reply
            worker.stop()
            return reply
        finally:
            self._seats.release()

    def close(self) -> None:
        with self._lock:
            while self._idle:
                self._idle.pop().stop()


def _exchange(worker: _Worker, request: bytes, is_abandoned: Callable[[], bool]) -> bytes | None:
    deadline = time.monotonic() + MAX_SECONDS
    try:
        worker.connection.send_bytes(request)
        while not worker.connection.poll(_POLL_SECONDS):
            if is_abandoned() or time.monotonic() > deadline:
                return None
        return worker.connection.recv_bytes()
    except (EOFError, OSError):
        return None
