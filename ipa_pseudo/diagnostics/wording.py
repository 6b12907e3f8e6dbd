"""Look a diagnostic's sentences up. A subject's file is read only when one of its messages is needed."""

import tomllib
from functools import cache
from pathlib import Path

MESSAGES = Path(__file__).with_name("messages")


@cache
def _subject(name: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((MESSAGES / f"{name}.toml").read_text(encoding="utf-8"))


def wording(code: str) -> dict[str, str]:
    """The `kind`, and the `title`, `cause` and `hint` templates, of a code.

    Where the hint is for a problem's author, `answer_hint` is the one for a candidate.
    """
    subject, name = code.split(".")
    return _subject(subject)[name]
