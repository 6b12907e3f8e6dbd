"""`ipa-run vary`: write fresh questions about runs of each problem's program."""

from argparse import Namespace
from pathlib import Path
from typing import TypedDict

from ...authoring import new
from ...diagnostics import Diagnostic, PseudoError
from ...problem import Problem, find_listings
from ...study.varying import ASKS, fresh_questions
from .. import options as shared
from .. import status
from ..loading import load
from ..parser import Parser, one_of, positive_integer, seed
from ..stdin import STDIN_NAME
from ..terminal import Terminal

EXAMPLES = """\
  ipa-run vary streak --count 10 -o renshu       類題を 10 問作る
  ipa-run vary mondai --count 40 --ask count --seed 2 -o kumi2
                                                 フォルダの各問題から、40 人分
  ipa-run vary qs.pdf --question 2 --answer エ --count 5 -o renshu
                                                 PDF の問2 から作る"""
EMPTY_REPLY: dict[str, object] = {"problems": [], "files": []}
ASK_HELP = "問うもの（value: 戻り値、output: 出力、\ncount: 回数、state: 途中の値）"


class Made(TypedDict):
    name: str
    asked: int
    made: int
    answers: dict[str, str | None]


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    shared.add_problem(parser)
    add("--count", type=positive_integer, default=1, metavar="N", help="一つの問題から作る数（省略すると 1）")
    add("--seed", type=seed, default=1, metavar="S", help="同じ数なら同じ類題になる（省略すると 1）")
    add("--ask", type=one_of(*ASKS), metavar="KIND", help=f"{ASK_HELP}\n省略すると取り混ぜる")
    add("-o", "--output", required=True, metavar="DIR", help="書き出すフォルダ（上書きはしない）")
    shared.add_question(parser)
    parser.add_json()


def execute(options: Namespace, terminal: Terminal) -> int:
    """One problem that gives no question does not stop the others."""
    made: dict[str, list[Problem]] = {}
    mistakes: list[Diagnostic] = []
    names = ["-"] if options.problem == ["-"] else map(str, find_listings(shared.expand(options.problem)))
    for name in names:
        try:
            problem = load(Namespace(**{**vars(options), "problem": [name]}), terminal).problem
            if problem.name == STDIN_NAME:
                problem = problem._replace(name="toi")
            if problem.name in made:
                raise PseudoError.of("vary.same-name", name=problem.name)
            terminal.progress(f"{problem.name} の類題を作成")
            made[problem.name] = fresh_questions(problem, options.count, options.seed, options.ask)
        except PseudoError as error:
            mistakes += error.diagnostics
    terminal.clear_status()
    PseudoError.raise_any(() if made else mistakes)
    draft = new.of_questions(Path(options.output), (each for questions in made.values() for each in questions))
    new.write(draft)
    reply = {
        "problems": [_made(name, options.count, questions) for name, questions in made.items()],
        "files": list(map(str, draft.files)),
    }
    if not terminal.wants_json:
        for name, questions in made.items():
            _show(terminal, name, options, questions)
    if mistakes:
        terminal.fail(mistakes, **reply)
    elif terminal.wants_json:
        terminal.reply({**reply, "error": None})
    is_short = any(len(questions) < options.count for questions in made.values())
    return status.FAILED if mistakes or is_short else status.FINE


def _made(name: str, asked: int, questions: list[Problem]) -> Made:
    answers = {each.name: each.question.answer for each in questions}
    return {"name": name, "asked": asked, "made": len(questions), "answers": answers}


def _show(terminal: Terminal, name: str, options: Namespace, questions: list[Problem]) -> None:
    files = str(Path(options.output, questions[0].name)) + " ほか" * (len(questions) > 1)
    terminal.show((name, "label"), f": {len(questions)} 問を作りました（{files}）。")
    if len(questions) < options.count:
        found = f"手で追えて長さのそろう類題は、{options.count} 問はなく、{len(questions)} 問だけ見つかりました。"
        terminal.show(("  ※ ", "warning"), found)
