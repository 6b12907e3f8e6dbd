"""`ipa-run practice`: set a problem, and judge answers until one is right. It reads no .fill."""

from argparse import Namespace

from ...judge import Verdict
from ...study.attempts import Kind
from .. import options as shared
from .. import status
from ..dialogue import Dialogue
from ..focus import show_focus
from ..loading import load
from ..parser import Parser
from ..prompt import asker
from ..record import VERDICT_KINDS, Record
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
    record, has_outcome = Record(), False

    def note(kind: Kind) -> None:
        nonlocal has_outcome
        if not has_outcome:
            has_outcome = True
            record.add(problem, "afresh")
        record.add(problem, kind)

    def on_verdict(verdict: Verdict) -> None:
        if kind := VERDICT_KINDS.get(verdict.verdict):
            note(kind)
        show_focus(terminal, options, verdict)

    practice = Dialogue(problem, terminal, asker(terminal), on_verdict=on_verdict, on_key=lambda: note("key"))
    try:
        practice.run()
    except EOFError:
        terminal.show("終了します。")
    except KeyboardInterrupt:
        terminal.show("中断しました。")
        return status.INTERRUPTED
    return status.FINE if practice.is_solved else status.FAILED
