"""Put a site's files in a folder, in place of the last ones and of nothing else."""

import hashlib
import json
from pathlib import Path

from ..diagnostics import PseudoError
from ..source.files import write_files

_MANIFEST = "ipa-run-site.json"  # the files written last time, which are the only ones that may be replaced


def replace_site(folder: Path, files: dict[str, bytes]) -> None:
    """The files appear in the order given."""
    try:
        _replace(folder, files)
    except OSError as error:
        raise PseudoError.of("file.unwritable", name=str(error.filename or folder), reason=error.strerror) from None


def _replace(folder: Path, files: dict[str, bytes]) -> None:
    ours = _unchanged_files(folder)
    for name, content in files.items():
        path = folder / name
        if path.is_symlink() or (path.exists() and name not in ours and path.read_bytes() != content):
            raise PseudoError.of("web.would-overwrite", name=str(path))
    manifest = json.dumps({"format": 1, "files": {name: _digest(content) for name, content in files.items()}}, indent=0)
    write_files({folder / name: content for name, content in (files | {_MANIFEST: manifest.encode()}).items()})
    for name in ours - files.keys():  # an old archive would keep the keys of problems that were taken down
        (folder / name).unlink()
        for parent in Path(name).parents[:-1]:
            if not any((folder / parent).iterdir()):
                (folder / parent).rmdir()


def _unchanged_files(folder: Path) -> set[str]:
    """Those in the folder that are still as the last run wrote them."""
    try:
        digests = dict(json.loads((folder / _MANIFEST).read_bytes())["files"])
    except FileNotFoundError:
        return set()
    except (ValueError, TypeError, KeyError):
        raise PseudoError.of("web.would-overwrite", name=str(folder / _MANIFEST)) from None
    found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {name for name in found.keys() & digests if _digest(found[name].read_bytes()) == digests[name]}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
