"""Choose the command, and turn every way that it can end into a message and an exit status."""

import atexit
import errno
import gc
import os
import sys
from collections.abc import Sequence
from itertools import pairwise

from .. import __version__
from ..diagnostics import Diagnostic, PseudoError
from . import status
from .commands import COMMANDS, load_command
from .parser import Parser
from .terminal import Terminal

_OVERVIEW = """\
使い方: ipa-run [コマンド] 問題 [オプション]

情報処理技術者試験の擬似言語を、印刷されたとおりに実行します。

コマンド:
{commands}

例:
  ipa-run check toi.txt --answer エ --choice ウ
                                       貼り付けた問題で、ウが誤る理由を見る
  ipa-run knight                       付属の問題「ナイトの巡歴」を実行する
  ipa-run knight --set M=5 --set N=5   盤面の大きさを変える
  ipa-run knight --fill エ=i+2         空欄の解答を変えてみる
  ipa-run toi.txt -e "f(3)"            貼り付けたプログラムの関数を呼び出す

オプションは ipa-run run --help のように、版は ipa-run --version で表示します。
"""


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:  # the process is ours
        _collect_garbage_rarely()
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    sys.set_int_max_str_digits(0)  # the language has its own, higher limit
    terminal = Terminal(wants_json=_wants_json(arguments))
    try:
        exit_status = _reported(arguments, terminal)
        terminal.flush()
    except OSError as error:
        terminal.discard_output()
        if _is_closed_pipe(error):  # the reader has seen enough, as with `| head`
            return status.FINE
        terminal.report([Diagnostic("cli.unwritable", reason=error.strerror)])
        return status.UNUSABLE
    except KeyboardInterrupt:
        return status.INTERRUPTED
    return exit_status


def _is_closed_pipe(error: OSError) -> bool:
    """Windows says EINVAL, as it does of a bad file name."""
    is_windows_pipe = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or is_windows_pipe


def _collect_garbage_rarely() -> None:
    """Nearly all that start-up allocates lives to the end, so searching it for cycles, then or at exit, is wasted."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def _wants_json(arguments: list[str]) -> bool:
    """Known before the arguments are read, so that a mistake in them is reported as JSON too."""
    return "--json" in arguments or "--format=json" in arguments or ("--format", "json") in pairwise(arguments)


def _reported(arguments: list[str], terminal: Terminal) -> int:
    try:
        return _dispatch(arguments, terminal)
    except PseudoError as error:
        terminal.fail(error.diagnostics)
        return status.status_of(error.diagnostics[0])
    except status.Ended:
        return status.FAILED
    except KeyboardInterrupt as interruption:
        terminal.fail([getattr(interruption, "diagnostic", None) or Diagnostic("cli.interrupted")])
        return status.INTERRUPTED
    except SystemExit:  # how argparse ends after --help
        return status.FINE
    except Exception as error:
        if isinstance(error, OSError) or os.environ.get("IPA_RUN_DEBUG"):
            raise
        terminal.fail([Diagnostic("cli.internal", error=f"{type(error).__name__}: {error}"[:200])])
        return status.UNUSABLE


def _dispatch(arguments: list[str], terminal: Terminal) -> int:
    if not arguments or arguments[0] in ("-h", "--help", "help"):
        commands = "\n".join(f"  {name:<10}{summary}" for name, summary in COMMANDS.items())
        terminal.write(_OVERVIEW.format(commands=commands))
        return status.FINE
    if arguments[0] == "--version":
        terminal.write(f"ipa-run {__version__}\n")
        return status.FINE
    name, *rest = arguments if arguments[0] in COMMANDS else ["run", *arguments]
    command = load_command(name)
    terminal.empty_reply = command.EMPTY_REPLY
    parser = Parser(f"ipa-run {name}", COMMANDS[name], command.EXAMPLES)
    command.add_arguments(parser)
    return command.execute(parser.read(rest), terminal)
