"""Standard input, read only if the program asks for some."""

import io
import sys

from ..source import decode
from .terminal import Terminal

STDIN_NAME = "標準入力"

_MAX_INPUT_BYTES = 50 << 20


def read_stdin(limit: int) -> str:
    """All of it, in any encoding that a file may have."""
    return decode(sys.stdin.buffer.read(limit + 1), STDIN_NAME, limit=limit) if sys.stdin else ""


class ProgramInput:
    """Gives the next line when called: typed at a prompt, piped in, or `fallback` if there is none at all."""

    def __init__(self, terminal: Terminal, fallback: str = "") -> None:
        self._terminal = terminal
        self._fallback = fallback
        self._rest: io.StringIO | None = None
        self._has_begun = False

    def __call__(self) -> str:
        line = self._rest.readline() if self._rest else self._fetch()
        self._has_begun = True
        return line

    def _fetch(self) -> str:
        is_typed = bool(sys.stdin) and sys.stdin.isatty()
        text = self._prompt() if is_typed else read_stdin(_MAX_INPUT_BYTES)
        if not text.strip() and not self._has_begun and self._fallback:
            text = self._fallback
            self._terminal.say(f"入力がないので、ケース 1 の入力（{' '.join(text.split())[:40]}）を使います。")
        elif is_typed:
            return text
        self._rest = io.StringIO(text)
        return self._rest.readline()

    def _prompt(self) -> str:
        example = " ".join(self._fallback.split())[:40]
        self._terminal.say(
            (f"入力（例: {example}）> " if example and not self._has_begun else "入力> ", "label"), end=""
        )
        return sys.stdin.readline()
