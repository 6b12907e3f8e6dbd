"""The latest mock exam of the terminal, kept beside the record of attempts so that it outlives the command."""

import json
import os
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..diagnostics import PseudoError
from ..problem import Problem, load_problem, shipped_problems
from ..source.files import write_files
from ..study.exams import Exam, Item, read_item
from . import record

_VERSION = 1


def now() -> int:
    """In milliseconds since 1970."""
    return time.time_ns() // 1_000_000


@dataclass
class Sitting:
    items: list[Item]
    files: dict[str, str]
    """The listings of the problems that are not shipped, so that it can go on from any folder."""
    started: int
    deadline: int
    current: int = 0
    handed_in: int = 0
    on_disk: bytes | None = None
    """The file as this command last saw it."""

    @classmethod
    def start(cls, exam: Exam, problems: Mapping[str, Problem], last: "Sitting | None") -> "Sitting":
        own = (problems[item.name] for item in exam.items if not problems[item.name].is_shipped)
        files, started = {problem.name: os.path.abspath(problem.listing.document.name) for problem in own}, now()
        return cls(exam.items, files, started, started + exam.minutes * 60_000, on_disk=last.on_disk if last else None)

    @property
    def milliseconds_left(self) -> int:
        return max(self.deadline - max(now(), self.started), 0)

    def problems(self) -> dict[str, Problem]:
        """As they are now, without those that can no longer be read."""
        paths: dict[str, str | Path] = {**shipped_problems(), **self.files}
        found = {}
        for item in self.items:
            with suppress(PseudoError, KeyError):
                found[item.name] = load_problem(paths[item.name])
        return found

    def save(self) -> None:
        """Refuses to write over what another terminal has saved meanwhile."""
        if _content() not in (None, self.on_disk):
            raise PseudoError.of("exam.elsewhere")
        fields = {"version": _VERSION, **vars(self), "items": [item._asdict() for item in self.items]}
        del fields["on_disk"]
        content = json.dumps(fields).encode()
        write_files({_path(): content})
        self.on_disk = content


def saved_sitting() -> Sitting | None:
    content = _content()
    try:
        return None if content is None else _sitting_in(content)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise PseudoError.of("exam.unreadable", name=str(_path())) from None


def _content() -> bytes | None:
    try:
        return _path().read_bytes() if os.path.lexists(_path()) else None
    except OSError:
        raise PseudoError.of("exam.unreadable", name=str(_path())) from None


def _sitting_in(content: bytes) -> Sitting:
    fields = json.loads(content)
    version = fields.pop("version")
    sitting = Sitting(**fields | {"items": list(map(read_item, fields["items"]))}, on_disk=content)
    numbers = sitting.started, sitting.deadline, sitting.current, sitting.handed_in
    is_typed = all(type(each) is int for each in numbers) and all(type(each) is str for each in sitting.files.values())
    if version != _VERSION or not is_typed or sitting.current not in range(len(sitting.items)):
        raise ValueError(version)
    return sitting


def _path() -> Path:
    return record.record_path().with_name("exam.json")
