"""`ipa-run practice`: set a problem, and judge answers until one is right. It reads no .fill."""

from argparse import Namespace
from functools import partial

from .. import options as shared
from .. import status
from ..dialogue import Dialogue
from ..focus import show_focus
from ..loading import load
from ..parser import Parser
from ..prompt import asker
from ..terminal import Terminal

EXAMPLES = """\
  ipa-run practice knight       付属の問題を解く（問題の名前は ipa-run list で）
  ipa-run practice toi.pseudo   問題ファイル toi.toml のある問題を解く"""
EMPTY_REPLY: dict[str, object] = {}


def add_arguments(parser: Parser) -> None:
    shared.add_problem(parser)
    shared.add_question(parser)


def execute(options: Namespace, terminal: Terminal) -> int:
    problem = load(options, terminal).problem
    practice = Dialogue(problem, terminal, asker(terminal), on_verdict=partial(show_focus, terminal, options))
    try:
        practice.run()
    except EOFError:
        terminal.show("終了します。")
    except KeyboardInterrupt:
        terminal.show("中断しました。")
        return status.INTERRUPTED
    return status.FINE if practice.is_solved else status.FAILED
