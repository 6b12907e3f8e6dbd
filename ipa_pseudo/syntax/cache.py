"""Keep lark's built parser between runs, in a folder that only this user can write.

lark's own cache rebuilds every table entry in Python, which takes several times as long as unpickling them.
"""

import os
import pickle
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import TypeVar, cast

from lark.parsers.lalr_analysis import Reduce, Shift

from ..source.files import write_files

T = TypeVar("T")

_SINGLETONS = (Shift, Reduce, re)  # lark compares the first two by identity, and a module cannot be pickled


class _Pickler(pickle.Pickler):
    def persistent_id(self, value: object) -> int | None:
        return next((index for index, singleton in enumerate(_SINGLETONS) if value is singleton), None)


class _Unpickler(pickle.Unpickler):
    def persistent_load(self, index: int) -> object:
        return _SINGLETONS[index]


def cached(key: bytes, make: Callable[[], T]) -> T:
    """What `make` gave when it was last called with this key. Without a usable cache, it is called again."""
    path = _private_file()
    if path is None:
        return make()
    with suppress(Exception), path.open("rb") as file:  # a damaged pickle can raise anything
        if file.read(len(key)) == key:
            return cast("T", _Unpickler(file).load())
    value = make()
    with suppress(Exception):
        pickled = BytesIO()
        _Pickler(pickled).dump(value)
        write_files({path: key + pickled.getvalue()})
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
