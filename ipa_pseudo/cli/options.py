"""The arguments that several commands share, and the problem, answers and inputs that they describe."""

import glob
import os.path
import re
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from ..diagnostics import PseudoError
from ..engine import DEFAULT_MAX_STEPS, DIVISIONS, Inputs
from ..problem import Case, Problem, find_listing, find_listings, load_problem, shipped_problems
from ..source import MAX_FILE_BYTES, Answer, Text, fold, is_deletion, parse_fills, parse_label, read_file
from ..study import Answers
from .parser import Parser, one_of, positive_integer, refusal
from .stdin import STDIN_NAME, read_stdin

_FILL_SIGN = re.compile(r"[=＝：]|:(?![\\/])")  # C:\ opens a path


def add_problem(parser: Parser) -> None:
    parser.add_argument(
        "problem",
        nargs="+",
        metavar="PROBLEM",
        help="問題（テキストか PDF）やプログラムのファイル、\n付属の問題の名前、又は -（標準入力から読む）",
    )


def add_paths(parser: Parser) -> None:
    """What `page_problems` reads."""
    parser.add_argument("paths", nargs="*", metavar="PATH", help="問題のファイルやフォルダ（省略すると付属の問題）")


def add_fills(parser: Parser) -> None:
    add = parser.add_argument
    add("--fill", action="append", default=[], metavar="LABEL=TEXT", help="空欄の解答、又は解答ファイル（何度でも）")
    add("--reveal", action="store_true", help="正解の字句を隠さずに表示する")


def add_question(parser: Parser) -> None:
    """What `loading` reads: which question, and what the user knows of it."""
    add = parser.add_argument
    add("--question", type=_question_number, metavar="N", help="問題が幾つもあるファイルの、問 N を使う")
    add("--answer", metavar="LABEL|FILE", help="正解の記号、又は解答例のファイル（PDF も可）")
    add("--key", action="append", default=[], metavar="LABEL=TEXT", help="空欄の正解、又はそのファイル（何度でも）")
    add("--set", action="append", default=[], type=_setting, metavar="NAME=EXPR", help="大域変数の初期値を変える")
    add("-e", "--eval", action="append", default=[], metavar="CODE", help="実行する式や文、関数の呼出し（何度でも）")
    add("--given", action="append", default=[], metavar="FILE", help="プログラムの前に読む宣言や関数のファイル")
    add_conventions(parser)


def add_conventions(parser: Parser) -> None:
    add = parser.add_argument
    add("--index-base", type=one_of(0, 1), metavar="N", help="配列の要素番号の始まり（0 か 1）")
    add(
        "--division", type=one_of(*DIVISIONS), metavar="MODE", help="整数どうしの ÷ の結果\n（real: 実数、integer: 商）"
    )


def add_inputs(parser: Parser) -> None:
    add = parser.add_argument
    add("--choice", metavar="LABEL", help="解答群のこの選択肢を入れて実行する")
    add("--case", type=positive_integer, metavar="N", help="問題ファイルの N 番目のケースを実行する")


def add_run(parser: Parser) -> None:
    """What `run_request` and `chosen_case` read."""
    add_inputs(parser)
    parser.add_argument(
        "--max-steps",
        type=positive_integer,
        default=DEFAULT_MAX_STEPS,
        metavar="N",
        help=f"繰返しと呼出しの回数の上限\n（省略すると {DEFAULT_MAX_STEPS:,}）",
    )


def _question_number(text: str) -> int:
    return positive_integer(text.removeprefix("問"))


def _setting(text: str) -> tuple[str, Text]:
    found = re.fullmatch(r"\s*(\w+)\s*[=＝←]\s*(\S.*)", text, re.DOTALL)
    if not found:
        raise refusal(text, "M=5 のような「名前=式」")
    return fold(found[1]), Text.typed(f"--set {found[1]}", found[2])


def expand(patterns: Iterable[str]) -> list[str]:
    """Expand `*` and `?`, which Windows shells leave to the program. What matches nothing stays as it is."""
    paths: list[str] = []
    for pattern in patterns:
        is_pattern = re.search("[*?]", pattern) and not os.path.exists(pattern)
        paths += (is_pattern and sorted(glob.glob(pattern.replace("[", "[[]")))) or [pattern]
    return paths


def one_problem(names: list[str]) -> Problem:
    if names == ["-"]:
        return Problem.from_texts(STDIN_NAME, read_stdin(MAX_FILE_BYTES))
    return load_problem(one_listing(names))


def one_listing(names: list[str]) -> Path:
    """`knight.*` names several files, but one problem."""
    listings = list(dict.fromkeys(map(find_listing, expand(names))))
    if len(listings) > 1:
        raise PseudoError.of("cli.several-problems", names="、".join(path.name for path in listings[:5]))
    return listings[0]


def page_problems(names: list[str]) -> list[Problem]:
    """A page keeps progress by a problem's name, so no two may share one."""
    listings = find_listings(expand(names)) if names else shipped_problems().values()
    problems: dict[str, Problem] = {}
    for problem in map(load_problem, listings):
        if problems.setdefault(problem.name, problem) is not problem:
            raise PseudoError.of("web.same-name", name=problem.name)
    return list(problems.values())


def typed_call(options: Namespace) -> Inputs:
    return Inputs(dict(options.set), [Text.typed("-e", text) for text in options.eval])


def file_text(name: str) -> Text:
    return Text.typed(name, read_file(Path(name)))


def read_answers(arguments: Iterable[str], option: str = "--fill") -> Answers:
    """`ウ=` with nothing after it empties that blank."""
    answers: list[Answer | Text | str] = []
    for argument in arguments:
        spelling, *text = _FILL_SIGN.split(argument, maxsplit=1)
        if not os.path.exists(argument) and is_deletion(argument):
            answers += parse_fills(Text.typed(f"{option} 削除", argument)).values()
        elif not text or os.path.exists(argument):
            answers += map(file_text, expand([argument]))
        elif (label := parse_label(spelling)) is None:
            wanted = "ウ=i+1 のような「空欄の記号=解答」か、解答ファイルの名前"
            raise PseudoError.of("cli.bad-value", option=option, text=argument, wanted=wanted)
        else:
            answers.append(Answer.typed(label, text[0], f"{option} {label}") if text[0].strip() else label)
    return answers


def chosen_case(options: Namespace, problem: Problem) -> Case | None:
    cases = problem.spec.cases
    number: int | None = options.case
    if number is None:
        return None
    if not cases:
        raise PseudoError.of("cli.no-cases")
    if number > len(cases):
        raise PseudoError.of("cli.bad-value", option="--case", text=number, wanted=f"1 から {len(cases)} まで")
    return cases[number - 1]
