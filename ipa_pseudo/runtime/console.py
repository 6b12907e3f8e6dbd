"""A program's output and input."""

import re
import unicodedata
from collections import deque
from collections.abc import Callable
from io import StringIO

from .faults import Fault
from .limits import MAX_OUTPUT_BYTES


class Console:
    def __init__(self, stdin: str | Callable[[], str], on_output: Callable[[str], object] | None) -> None:
        self.words_read = 0
        self._output = StringIO()
        self._on_output = on_output
        self._bytes = 0
        self._last_was_string: bool | None = None  # None at the start of a line
        self._next_line = stdin if callable(stdin) else lambda: ""
        self._words = deque(() if callable(stdin) else _words(stdin))

    @property
    def output(self) -> str:
        return self._output.getvalue()

    def output_from(self, position: int) -> str:
        """What was printed after the first `position` characters."""
        self._output.seek(position)
        return self._output.read()

    def write(self, text: str) -> None:
        self._bytes += len(text) if text.isascii() else len(text.encode(errors="replace"))
        if self._bytes > MAX_OUTPUT_BYTES:
            raise Fault("limit.output", megabytes=MAX_OUTPUT_BYTES // 1_000_000)
        self._output.write(text)
        if self._on_output:
            self._on_output(text)

    def continue_line(self, text: str, is_string: bool) -> None:
        is_joined = self._last_was_string is None or (self._last_was_string and is_string)
        self._last_was_string = is_string
        self.write(text if is_joined else " " + text)

    def end_line(self) -> None:
        self._last_was_string = None
        self.write("\n")

    def finish(self) -> None:
        if self._last_was_string is not None and self._bytes < MAX_OUTPUT_BYTES:
            self.end_line()

    def read_word(self) -> str:
        while not self._words:
            line = self._next_line()
            if not line:
                raise Fault("value.no-input", count=self.words_read)
            self._words += _words(line)
        self.words_read += 1
        return self._words.popleft()


def _words(text: str) -> list[str]:
    return text.replace("\ufeff", "").split()


def numeral(text: str) -> str | None:
    """The text in ASCII if it is a number, as `－１２` is."""
    plain = unicodedata.normalize("NFKC", text).replace("−", "-").strip()
    is_number = re.fullmatch(r"[-+]?[0-9]+(\.[0-9]+)?", plain) and not re.search(r"[^\d\s+＋.．−－-]", text)
    return plain if is_number else None
