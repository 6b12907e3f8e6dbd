"""Ask for a line: with editing and history on a terminal, and plainly from a pipe."""

import sys
from collections.abc import Callable

from ..source import MAX_FILE_BYTES, clean, decode, fold
from .stdin import STDIN_NAME
from .terminal import Terminal

Ask = Callable[[str], str]
"""Shows a prompt and gives what was typed. Raises EOFError when the input has ended."""


def asker(terminal: Terminal) -> Ask:
    return _editor(terminal) if terminal.shows_results and sys.stdin and sys.stdin.isatty() else _reader(terminal)


def says_yes(reply: str) -> bool:
    return fold(reply).strip().lower() in ("y", "yes", "はい")


def timed_asker(terminal: Terminal, seconds_left: Callable[[], float], status: Callable[[], str]) -> Ask:
    """A terminal keeps `status` up to date under the prompt, and raises TimeoutError there when no time is left."""
    if not terminal.can_ask:
        return _reader(terminal)
    from prompt_toolkit import PromptSession

    session: PromptSession[str] = PromptSession(bottom_toolbar=status, refresh_interval=0.5)

    def end_if_late(_: object) -> None:  # a timer of its own would stand still while the computer sleeps
        if seconds_left() <= 0 and session.app.is_running and not session.app.is_done:
            session.app.exit(exception=TimeoutError)

    session.app.after_render += end_if_late

    def ask(prompt: str) -> str:
        terminal.flush()
        return clean(session.prompt([("bold", prompt)]))

    return ask


def _editor(terminal: Terminal) -> Ask:
    # A terminal's own line editing erases half of a wide character, and Windows has no readline.
    from prompt_toolkit import PromptSession

    session: PromptSession[str] = PromptSession()

    def ask(prompt: str) -> str:
        terminal.flush()
        return clean(session.prompt([("bold", prompt)]))

    return ask


def _reader(terminal: Terminal) -> Ask:
    def ask(prompt: str) -> str:
        terminal.write(prompt)
        terminal.flush()
        data = sys.stdin.buffer.readline(MAX_FILE_BYTES + 1) if sys.stdin else b""
        if not data:
            terminal.end_line()
            raise EOFError
        line = decode(data, STDIN_NAME).rstrip("\n")
        terminal.write(line + "\n")  # nothing else echoes it, and the output should read as a dialogue
        return line

    return ask
