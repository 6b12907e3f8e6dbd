"""`ipa-run suggest`: print wrong choices as text for the end of the problem file."""

from argparse import Namespace

from ...authoring.suggest import suggest
from .. import options as shared
from .. import status
from ..parser import Parser, positive_integer
from ..terminal import Terminal

EXAMPLES = """\
  ipa-run suggest toi             正解と誤答三つの解答群を作る
  ipa-run suggest toi --count 5   誤答を五つにする"""
EMPTY_REPLY: dict[str, object] = {"choices": [], "text": ""}


def add_arguments(parser: Parser) -> None:
    shared.add_problem(parser)
    parser.add_argument("--count", type=positive_integer, default=3, metavar="N", help="誤答の数（省略すると 3）")
    parser.add_json()


def execute(options: Namespace, terminal: Terminal) -> int:
    problem = shared.one_problem(options.problem)
    choices = suggest(problem, options.count, lambda step: terminal.progress(f"作成中 {step}"))
    text = "".join(f"\n{choice.to_toml()}\n" for choice in choices)
    if terminal.wants_json:
        terminal.reply({"choices": [choice.to_json() for choice in choices], "text": text, "error": None})
        return status.FINE
    terminal.show(text)
    wrong = sum(not choice.is_right for choice in choices)
    if wrong < options.count:
        terminal.say(f"互いに違う誤答は、{wrong} 個しか作れませんでした。")
    terminal.say(f"{problem.name}.toml の末尾に貼り付けて、ipa-run verify で検査してください。")
    return status.FINE
