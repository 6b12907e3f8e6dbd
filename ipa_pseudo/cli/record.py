"""What a candidate has done in `ipa-run drill` and `practice`, kept in the user's data folder (docs/saved-work.md)."""

import json
import os
import sys
import time
from hashlib import sha256
from pathlib import Path

from ..diagnostics import Diagnostic, PseudoError
from ..problem import Problem, texts_of
from ..source.files import write_files
from ..study.attempts import KINDS, Entry, Kind
from .terminal import Terminal

_VERSION = 1

VERDICT_KINDS: dict[str, Kind] = {"correct": "solved", "wrong": "missed"}

Logs = dict[str, list[Entry]]


def record_path() -> Path:
    base = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_DATA_HOME")
    return Path(base or os.path.expanduser("~/.local/share")) / "ipa-run" / "attempts.json"


class Record:
    """A file that cannot be read or written is reported once and left alone, and the sitting goes on from memory."""

    def __init__(self, terminal: Terminal | None = None) -> None:
        """Without a terminal, nothing is reported."""
        self._terminal, self._path = terminal, record_path()
        self._logs: Logs = {}
        self._is_kept = True
        self._read()

    def entries(self, problem: Problem, *, is_fresh: bool = False) -> list[Entry]:
        """The oldest first: of the problem itself, or of the fresh questions made from it."""
        return self._logs.get(_name(problem, is_fresh), [])

    def add(self, problem: Problem, kind: Kind, *, is_fresh: bool = False) -> None:
        self._read()  # another terminal may have added to it
        log = self._logs.setdefault(_name(problem, is_fresh), [])
        latest = max((each[-1].at for each in self._logs.values() if each), default=0)
        log.append(Entry(kind, max(time.time_ns() // 1_000_000, latest + 1)))  # a clock may be set back
        if self._is_kept:
            self._write()

    def _read(self) -> None:
        if not (self._is_kept and os.path.lexists(self._path)):
            return
        try:
            self._logs = _logs_in(self._path.read_bytes())
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            self._give_up("drill.unreadable-record")

    def _write(self) -> None:
        history = {name: [entry._asdict() for entry in log] for name, log in self._logs.items()}
        try:
            write_files({self._path: json.dumps({"version": _VERSION, "history": history}).encode()})
        except PseudoError:
            self._give_up("drill.unwritable-record")

    def _give_up(self, code: str) -> None:
        self._is_kept = False
        if self._terminal:
            self._terminal.report([Diagnostic(code, name=str(self._path))])


def _logs_in(content: bytes) -> Logs:
    """Raises for anything that writing the result back would lose."""
    file = json.loads(content)
    logs = {name: [Entry(**entry) for entry in log] for name, log in file["history"].items()}
    is_sound = all(kind in KINDS and isinstance(at, int) for log in logs.values() for kind, at in log)
    if file["version"] != _VERSION or not is_sound:
        raise ValueError(file["version"])
    return logs


def _name(problem: Problem, is_fresh: bool) -> str:
    """Two folders may each have a `toi1`, and a problem whose program or key has changed is a new one."""
    deciding = json.dumps([problem.listing.document.text, texts_of(problem.spec.key)])
    return f"{'fresh/' * is_fresh}{problem.name}@{sha256(deciding.encode()).hexdigest()[:12]}"
