"""`ipa-run drill`: practise without end, fill in a trace table, or sit a mock exam."""

from argparse import Namespace
from importlib import import_module
from secrets import randbelow

from ..options import page_problems
from ..parser import Parser, positive_integer
from ..record import Record
from ..terminal import Terminal

EXAMPLES = """\
  ipa-run drill --trace knight   トレース表を埋める
  ipa-run drill --exam           模擬試験を受ける"""
EMPTY_REPLY: dict[str, object] = {}

_SEEDS = 1_000_000


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add(
        "paths",
        nargs="*",
        metavar="PROBLEM",
        help="問題のファイルやフォルダ、付属の問題の名前\n（省略すると付属の問題全て）",
    )
    add("--seed", type=positive_integer, metavar="S", help="乱数の種（同じ種と記録なら同じ出題）")
    mode = parser.add_mutually_exclusive_group().add_argument
    mode("--trace", dest="mode", action="store_const", const="predicting", help="トレース表を 1 行ずつ埋める")
    mode("--exam", dest="mode", action="store_const", const="exams", help="模擬試験（16 問、80 分）を受ける")


def execute(options: Namespace, terminal: Terminal) -> int:
    problems = page_problems(options.paths)
    options.seed = options.seed or 1 + randbelow(_SEEDS)
    status: int = import_module(f"...{options.mode}", __name__).run(options, terminal, problems, Record(terminal))
    return status
