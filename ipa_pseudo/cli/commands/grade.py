"""`ipa-run grade`: mark a class's answers from a spreadsheet."""

import re
from argparse import Namespace
from functools import partial
from pathlib import Path

from ...authoring import grading
from ...authoring.grading.decisions import POLICIES, CorrectionKind
from ...diagnostics import PseudoError
from .. import grade_report, status
from ..handout import find_handout
from ..options import expand
from ..parser import Parser, one_of, refusal
from ..terminal import Terminal

EXAMPLES = """\
  ipa-run grade knight 回答.csv                   採点して、画面に表示する
  ipa-run grade knight 回答.xlsx -o 結果.xlsx     結果をファイルに書く
  ipa-run grade toi1 toi2 回答.csv --points 5     問1 と問2 を、各空欄 5 点で
  ipa-run grade knight 回答.csv --column ウ=D     空欄ウの列を指定する
  ipa-run grade toi1 toi2 回答.csv --accept 問2=エ  問2 は、エも正解にする

--policy の名前:
""" + "\n".join(f"  {name:<13}  {words}" for name, words in POLICIES.items())
EMPTY_REPLY: dict[str, object] = {"rows": []}


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add(
        "problem",
        nargs="+",
        metavar="PROBLEM",
        help="問題（複数なら、問1、問2、… の順に）か、\nexport が書き出した記録（○○.quiz.json）",
    )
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
    add("--version-column", metavar="COLUMN", help="版（A、B、…）が書いてある列")
    add("--no-record", action="store_true", help="export が書き出した記録を探さない")
    add("--roster", type=Path, metavar="FILE", help="名簿（欠席者を表示する）")
    add(
        "--policy",
        action="append",
        default=[],
        type=one_of(*POLICIES),
        metavar="NAME",
        help="採点の方針（何度でも。名前は下を参照）",
    )
    correct = partial(add, action="append", default=[], dest="corrections")
    correct("--all-correct", type=partial(_correction, "everyone"), metavar="ITEM", help="全員正解にする（問2 など）")
    correct("--accept", type=partial(_correction, "also"), metavar="ITEM=ANSWER", help="この解答も正解にする")
    correct("--key", type=partial(_correction, "key"), metavar="ITEM=ANSWER", help="正解を変える（版は 問2@B=エ）")
    add("-o", "--output", type=Path, metavar="FILE", help="結果を書くファイル（.xlsx 又は .csv）")
    add("--slips", type=Path, metavar="FILE", help="学生に返す個票を書くファイル（.html）")
    add("--rulings", type=Path, metavar="FILE", help="裁定を読むブック（省略すると、-o のブック）")
    add("--force", action="store_true", help="書くファイルが既にあれば上書きする（裁定は引き継ぐ）")
    parser.add_json()


def _column(text: str) -> tuple[str, str]:
    label, _, column = text.replace("＝", "=", 1).partition("=")
    if not (label.strip() and column.strip()):
        raise refusal(text, "ウ=D のような「空欄=列」")
    return label, column


def _correction(kind: CorrectionKind, text: str) -> grading.Correction:
    target, answer = [*re.split("[=＝]", text, maxsplit=1), ""][:2]
    item, version = [*re.split("[@＠]", target, maxsplit=1), ""][:2]
    if not item.strip() or (kind == "everyone") == bool(answer.strip()):
        raise refusal(text, "問2 のような問題" if kind == "everyone" else "問2=エ のような「問題=解答」")
    return grading.Correction(item.strip(), kind, answer.strip(), version)


def execute(options: Namespace, terminal: Terminal) -> int:
    sheet, *others = map(Path, expand([options.answers]))
    if others:
        raise PseudoError.of("cli.bad-value", option="SHEET", text=options.answers, wanted="一つのファイルだけ")
    outputs = grading.Outputs(options.output, options.slips, options.force)
    outputs.check(inputs=[*filter(None, (sheet, options.roster))])
    earlier = outputs.decisions(options.rulings)
    decisions = earlier._replace(
        policies=[*earlier.policies, *options.policy], corrections=[*earlier.corrections, *options.corrections]
    )
    tables = grading.read_tables(str(sheet), grading.sheet_bytes(sheet), options.sheet)
    roster = options.roster and grading.read_roster(str(options.roster), grading.sheet_bytes(options.roster))
    handout = find_handout(expand(options.problem), sheet, may_search=not options.no_record)
    with handout.explaining():
        marks = grading.Marker(handout.quiz, in_parallel=True).grade(
            tables,
            grading.Hints(options.id, options.column, options.version_column),
            decisions,
            roster,
            options.points,
            lambda done, total: terminal.progress(f"採点中… {done:,} / {total:,} 通り"),
        )
    marks = marks._replace(notices=[*handout.notices, *marks.notices])
    marks = marks._replace(notices=[*marks.notices, *outputs.write(marks, earlier)])
    if terminal.wants_json:
        terminal.reply({**grade_report.to_json(marks), "record": handout.record and str(handout.record)})
    else:
        if handout.record:
            terminal.show(("記録: ", "label"), str(handout.record))
        grade_report.show(terminal, marks, options.output)
        if options.slips:
            terminal.say(f"個票を {options.slips} に書きました。")
    return status.FINE
