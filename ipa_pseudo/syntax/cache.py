"""Keep the grammar's tables between runs, in a folder that only this user can write.

lark's own cache rebuilds every table entry in Python, which takes several times as long as unpickling them.
"""

import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, cast

from ..source.files import write_files

T = TypeVar("T")


def cached(key: bytes, make: Callable[[], T]) -> T:
    """What `make` gave when it was last called with this key. Without a usable cache, it is called again."""
    path = _private_file()
    if path is None:
        return make()
    with suppress(Exception), path.open("rb") as file:  # a damaged pickle can raise anything
        if file.read(len(key)) == key:
            return cast("T", pickle.load(file))
    value = make()
    with suppress(Exception):
        write_files({path: key + pickle.dumps(value)})
    return value


def _private_file() -> Path | None:
    """A pickle can run code, so a folder that anyone else can write to is never used."""
    base = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME")
    try:
        folder = (Path(base) if base else Path.home() / ".cache") / "ipa-run"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = folder.lstat()
    except (OSError, RuntimeError):  # a read-only or missing home folder
        return None
    if sys.platform != "win32" and (status.st_uid != os.getuid() or status.st_mode & 0o077):
        return None
    return folder / f"grammar-{sys.implementation.cache_tag}.pickle"
