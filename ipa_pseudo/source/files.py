"""Write files so that a failure loses nothing."""

import errno
import os
import shutil
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from ..diagnostics import PseudoError


def write_files(files: Mapping[Path, bytes]) -> None:
    """Write all of the files or none, making their folders. No reader ever sees half a file."""
    with ExitStack() as scratch, ExitStack() as undo:
        try:
            drafts = {}
            for path, content in files.items():
                target = Path(os.path.realpath(path))  # a link stays a link
                target.parent.mkdir(parents=True, exist_ok=True)
                beside = TemporaryDirectory(prefix=".ipa-run-", dir=target.parent, ignore_cleanup_errors=True)
                drafts[path] = target, *_stage(content, target, Path(scratch.enter_context(beside)))
            for path in files:
                target, draft, earlier = drafts[path]
                draft.replace(target)
                undo.callback(earlier.replace if earlier else Path.unlink, target)
        except OSError as error:
            raise PseudoError.of("file.unwritable", name=str(path), reason=error.strerror) from None
        undo.pop_all()


def _stage(content: bytes, target: Path, folder: Path) -> tuple[Path, Path | None]:
    """The new file, and a copy of the one that it will replace."""
    draft = folder / "draft"
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    if not target.exists():
        return draft, None
    if not (target.is_file() and os.access(target, os.W_OK)):  # renaming would replace even a read-only file
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    shutil.copymode(target, draft)
    return draft, Path(shutil.copy2(target, folder / "earlier"))
