"""`ipa-run drill`: practise without end, fill in a trace table, or sit a mock exam."""

import os.path
from argparse import Namespace
from importlib import import_module
from secrets import randbelow

from ...diagnostics import PseudoError
from ...problem import Problem
from .. import ranges
from ..loading import load
from ..options import add_question, expand, page_problems
from ..parser import Parser, positive_integer
from ..record import Record
from ..terminal import Terminal

EXAMPLES = """\
  ipa-run drill --level 基本     基本情報の問題で練習する
  ipa-run drill --fresh streak   一つのプログラムで、値を変えて何問も解く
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
    ranges.add_range(parser)
    add("--count", type=positive_integer, metavar="N", help="N 問で終える（省略すると :q まで続ける）")
    add("--seed", type=positive_integer, metavar="S", help="乱数の種（同じ種と記録なら同じ出題）")
    add_question(parser)
    mode = parser.add_mutually_exclusive_group().add_argument
    mode("--fresh", action="store_true", help="値を変えたトレースの問題だけを出す（もう一問）")
    mode("--trace", dest="mode", action="store_const", const="predicting", help="トレース表を 1 行ずつ埋める")
    mode("--exam", dest="mode", action="store_const", const="exams", help="模擬試験（16 問、80 分）を受ける")


def execute(options: Namespace, terminal: Terminal) -> int:
    problems = _within_range(_problems(options, terminal), options)
    options.seed = options.seed or 1 + randbelow(_SEEDS)
    status: int = import_module(f"...{options.mode or 'drilling'}", __name__).run(
        options, terminal, problems, Record(terminal)
    )
    return status


def _problems(options: Namespace, terminal: Terminal) -> list[Problem]:
    """A single name may be a pasted question or a PDF too, and takes the options that complete one."""
    if len(names := expand(options.paths)) == 1 and not os.path.isdir(names[0]):
        return [load(Namespace(**vars(options), problem=names), terminal).problem]
    completing = {
        "--question": options.question,
        "--answer": options.answer,
        "--key": options.key,
        "--set": options.set,
        "--eval": options.eval,
        "--given": options.given,
        "--index-base": options.index_base,
        "--division": options.division,
    }
    if given := [option for option, value in completing.items() if value not in (None, [])]:
        raise PseudoError.of("drill.needs-one-problem", option=given[0])
    return page_problems(options.paths)


def _within_range(problems: list[Problem], options: Namespace) -> list[Problem]:
    if found := [each for each in problems if ranges.is_within(options, each.spec._asdict())]:
        return found
    offered = (
        f"{heading}は {'、'.join(dict.fromkeys(getattr(each.spec, field) or '（なし）' for each in problems))} です。"
        for field, heading in ranges.HEADINGS.items()
        if getattr(options, field)
    )
    raise PseudoError.of("drill.empty-range", asked=ranges.in_words(options), offered="".join(offered))
