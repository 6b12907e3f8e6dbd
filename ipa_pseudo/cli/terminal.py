"""All printing. Standard output is for results; everything said about them goes to standard error."""

from __future__ import annotations

import codecs
import io
import os
import sys
import time
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TextIO

from ..diagnostics import Diagnostic, Part, display_width, layout

if TYPE_CHECKING:
    from rich.console import Console

Styled = str | tuple[str, str]
"""Text, or text and its role: a key of `_STYLES`."""

_STYLES = {
    "error": "bold red",
    "warning": "bold yellow",
    "good": "bold green",
    "gutter": "dim",
    "caret": "bold red",
    "label": "bold",
    "answer": "bold black on bright_yellow",
    "text": "",
}
_CONTROLS = {code: "\ufffd" for code in (*range(0x20), *range(0x7F, 0xA0)) if chr(code) not in "\n\t"}
_SUBSTITUTES = {"−": "-", "—": "-", "≤": "<=", "≥": ">=", "◄": "<", "²": "^2", "³": "^3", "\ufffd": "?"}
_PROGRESS_DELAY = 1.0
_PROGRESS_INTERVAL = 0.2
_MAX_REPORTED = 20


def _substitute(error: UnicodeError) -> tuple[str, int]:
    """What cp932 lacks is printed as a look-alike or by its number, so that printing never fails."""
    assert isinstance(error, UnicodeEncodeError)
    char = error.object[error.start]
    return _SUBSTITUTES.get(char, ascii(char)[1:-1]), error.start + 1


codecs.register_error("ipa-run", _substitute)


def _is_typed() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty()


def _prepared(stream: TextIO | None) -> TextIO:
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="ipa-run")
    return stream or io.StringIO()


class Terminal:
    """rich is imported only where a stream really is a terminal."""

    def __init__(self, *, wants_json: bool = False) -> None:
        self.wants_json = wants_json
        self.empty_reply: Mapping[str, object] = {}
        self.remarks: dict[str, object] = {}  # fields for the JSON object, however the command ends
        self._out, self._err = _prepared(sys.stdout), _prepared(sys.stderr)
        self.shows_results = self._out.isatty() and not wants_json
        self.shows_messages = self._err.isatty()
        self.can_ask = self.shows_results and _is_typed()
        self._is_mid_line = False
        self._status_width = 0
        self._next_progress = time.monotonic() + _PROGRESS_DELAY

    @cached_property
    def console(self) -> Console:
        """For drawing on standard output."""
        return _console(self._out)

    @cached_property
    def _error_console(self) -> Console:
        return _console(self._err)

    def write(self, text: str) -> None:
        """A result."""
        if self.shows_results:
            self.clear_status()
            text = text.translate(_CONTROLS)
        self._out.write(text)
        self._is_mid_line = not text.endswith("\n") if text else self._is_mid_line

    def write_source(self, text: str) -> None:
        """A result that Python will read: UTF-8 in a pipe or a file, whatever the system's own encoding."""
        if isinstance(self._out, io.TextIOWrapper) and not self.shows_results:
            self._out.reconfigure(encoding="utf-8", errors="ipa-run")
        self.write(text)

    def end_line(self) -> None:
        if self._is_mid_line:
            self.write("\n")

    def reply(self, fields: Mapping[str, object]) -> None:
        """The one object of `--json`."""
        import json

        self.clear_status()
        self._out.write(json.dumps({"format": 1, **fields, **self.remarks}) + "\n")

    def say(self, *parts: Styled, end: str = "\n") -> None:
        """A message. Its text is never taken for markup."""
        self.clear_status()
        if self.shows_results:
            self.end_line()
        self._out.flush()
        _print(self._err, self._error_console if self.shows_messages else None, parts, end)
        self._err.flush()

    def show(self, *parts: Styled) -> None:
        """A line of a result that is not a program's output, such as a verdict."""
        self.clear_status()
        _print(self._out, self.console if self.shows_results else None, parts, "\n")

    def show_diagnostic(self, diagnostic: Diagnostic) -> None:
        *parts, (last, role) = _layout(diagnostic)
        self.show(*parts, (last.rstrip("\n"), role))

    def show_markdown(self, text: str) -> None:
        from ..problem.figures import figure_names, in_words

        if figure_names(text):
            text = f"{in_words(text).rstrip()}\n\n※ 図は端末に表示できません。ipa-run serve のページで見られます。"
        if self.shows_results:
            from .markdown import Markdown

            self.console.print(Markdown(text.translate(_CONTROLS), hyperlinks=False))
        else:
            self.show(text.strip("\n"))

    def report(self, diagnostics: Iterable[Diagnostic]) -> None:
        found = list(diagnostics)
        for diagnostic in found[:_MAX_REPORTED]:
            self.say(*_layout(diagnostic))
        if len(found) > _MAX_REPORTED:
            self.say(f"ほかに {len(found) - _MAX_REPORTED} 件あります。")

    def fail(self, diagnostics: Sequence[Diagnostic], **fields: object) -> None:
        """Report why a command could not do its work, as text or as its JSON object."""
        if self.wants_json:
            errors = [diagnostic.to_json() for diagnostic in diagnostics]
            self.reply({**self.empty_reply, "error": errors[0], "errors": errors, **fields})
        else:
            self.report(diagnostics)

    def progress(self, text: str) -> None:
        """Show that long work goes on: on a terminal, and only after the first second."""
        if self.shows_messages and time.monotonic() >= self._next_progress:
            self._next_progress = time.monotonic() + _PROGRESS_INTERVAL
            self.show_status(text)

    def show_status(self, text: str) -> None:
        """One line that the next output erases."""
        if self.shows_messages and not (self.shows_results and self._is_mid_line):
            self._out.flush()
            self.clear_status()
            self._err.write(text)
            self._err.flush()
            self._status_width = display_width(text, wide_ambiguous=True) + len("^C")

    def clear_status(self) -> None:
        if self._status_width:
            self._err.write(f"\r{' ' * self._status_width}\r")
            self._err.flush()
            self._status_width = 0

    def flush(self) -> None:
        self.clear_status()
        if self.shows_results:
            self.end_line()
        self._out.flush()

    def discard_output(self) -> None:
        """After standard output has failed, so that Python does not fail again flushing it at exit."""
        os.dup2(os.open(os.devnull, os.O_WRONLY), self._out.fileno())


def _layout(diagnostic: Diagnostic) -> Iterable[Part]:
    return layout(diagnostic, wide_ambiguous=os.environ.get("IPA_RUN_AMBIGUOUS_WIDTH") == "2")


def _print(stream: TextIO, console: Console | None, parts: Sequence[Styled], end: str) -> None:
    styled = [(part, "text") if isinstance(part, str) else part for part in parts]
    if console:
        from rich.text import Text

        line = Text.assemble(*((text.translate(_CONTROLS), _STYLES[role]) for text, role in styled))
        console.print(line, end=end, soft_wrap=True)
    else:
        stream.write("".join(text for text, _ in styled).translate(_CONTROLS) + end)


def _console(stream: TextIO) -> Console:
    from rich.console import Console

    return Console(file=stream, markup=False, highlight=False, emoji=False)
