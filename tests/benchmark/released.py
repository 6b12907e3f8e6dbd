"""The release that some targets are measured against."""

import atexit
import functools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from .measure import ROOT

COMMIT = "e07303a"


@functools.cache
def checkout():
    """The folder that IPA_RUN_RELEASED names, or else one made from git. None if git does not have the commit."""
    if named := os.environ.get("IPA_RUN_RELEASED"):
        return Path(named).resolve()
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    archive = folder / "released.zip"
    try:
        subprocess.run(["git", "archive", "-o", archive, COMMIT], cwd=ROOT, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    shutil.unpack_archive(archive, folder)
    return folder
