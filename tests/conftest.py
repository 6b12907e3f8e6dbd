import io
import json
import sys
from typing import NamedTuple

import pytest

from ipa_pseudo.cli import main


class Reply(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.out.isascii()
        return json.loads(self.out)


@pytest.fixture(autouse=True, scope="session")
def _own_record(tmp_path_factory):
    """No command that a test starts may touch the developer's record of attempts."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(
            "LOCALAPPDATA" if sys.platform == "win32" else "XDG_DATA_HOME", str(tmp_path_factory.mktemp("data"))
        )
        yield


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPA_RUN_DEBUG", "1")
    monkeypatch.setattr("ipa_pseudo.cli.record.record_path", lambda: tmp_path / "data/attempts.json")

    def call(*arguments, stdin="", terminal=False):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        for stream in (sys.stdout, sys.stderr):
            monkeypatch.setattr(stream, "isatty", lambda: terminal)
        return Reply(main(arguments), *capsys.readouterr())

    return call
