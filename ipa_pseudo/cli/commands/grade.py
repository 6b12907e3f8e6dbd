"""`ipa-run grade`: mark a class's answers from a spreadsheet."""

from argparse import Namespace
from pathlib import Path

from ...authoring import grading
from ...diagnostics import PseudoError
from ...problem import find_listing
from .. import grade_report, status
from ..options import expand
from ..parser import Parser, refusal
from ..terminal import Terminal

EXAMPLES = """\
  ipa-run grade knight 回答.csv                   採点して、画面に表示する
  ipa-run grade knight 回答.xlsx -o 結果.xlsx     結果をファイルに書く
  ipa-run grade toi1 toi2 回答.csv --points 5     問1 と問2 を、各空欄 5 点で
  ipa-run grade knight 回答.csv --column ウ=D     空欄ウの列を指定する"""
EMPTY_REPLY: dict[str, object] = {"rows": []}


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add("problem", nargs="+", metavar="PROBLEM", help="問題（複数なら、問1、問2、… の順に）")
    add("answers", metavar="SHEET", help="答案の表（CSV、TSV 又は xlsx）")
    add("--id", metavar="COLUMN", help="学生を見分ける列（見出しか、A などの列名）")
    add("--points", action="append", default=[], metavar="[LABEL=]N", help="空欄の配点（何度でも。省略すると 1 点）")
    add(
        "--column",
        action="append",
        default=[],
        type=_column,
        metavar="LABEL=COLUMN",
        help="空欄の解答がある列（見出しで決まらないとき）",
    )
    add("--sheet", metavar="NAME", help="xlsx の中の、採点するシート")
    add("-o", "--output", type=Path, metavar="FILE", help="結果を書くファイル（.xlsx 又は .csv）")
    add("--force", action="store_true", help="-o のファイルが既にあれば上書きする")
    parser.add_json()


def _column(text: str) -> tuple[str, str]:
    label, _, column = text.replace("＝", "=", 1).partition("=")
    if not (label.strip() and column.strip()):
        raise refusal(text, "ウ=D のような「空欄=列」")
    return label, column


def execute(options: Namespace, terminal: Terminal) -> int:
    sheet, *others = map(Path, expand([options.answers]))
    if others:
        raise PseudoError.of("cli.bad-value", option="SHEET", text=options.answers, wanted="一つのファイルだけ")
    if options.output:
        grading.check_destination(options.output, sheet, overwrite=options.force)
    tables = grading.read_tables(str(sheet), grading.sheet_bytes(sheet), options.sheet)
    questions = grading.read_questions(list(dict.fromkeys(map(find_listing, expand(options.problem)))))
    layout = grading.find_layout(tables, questions, grading.Hints(options.id, options.column))
    points = grading.read_points(options.points, questions, layout)
    marks = grading.mark_class(
        questions, layout, points, lambda done, total: terminal.progress(f"採点中… {done:,} / {total:,} 通り")
    )
    if options.output:
        grading.write_marks(marks, options.output, overwrite=options.force)
    if terminal.wants_json:
        terminal.reply(grade_report.to_json(marks))
    else:
        grade_report.show(terminal, marks, options.output)
    return status.FINE
