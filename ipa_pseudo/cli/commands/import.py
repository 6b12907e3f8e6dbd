"""`ipa-run import`: write the questions of a text or a PDF as ordinary problem files."""

from argparse import Namespace
from pathlib import Path
from typing import Literal, NotRequired, TypedDict

from ...diagnostics import Diagnostic, PseudoError
from ...problem.saving import refuse_existing, save_problem
from ...reading.gaps import next_gaps
from ...study.questions import Found, ReadingJson, numbered, questions_in, reading_json
from .. import options as shared
from .. import status
from ..interview import interview, list_gaps
from ..loading import Source, is_sheet, read_source, sheet_text, supplied
from ..parser import Parser
from ..pasted import opened, show_reading
from ..terminal import Terminal

EXAMPLES = """\
  ipa-run import qs.pdf --answer ans.pdf -o r05   全ての問題を、正解と一緒に
  ipa-run import qs.pdf --question 2 -o r05       問2 だけ
  ipa-run import toi.txt --answer エ -o mondai    貼り付けた問題を"""
EMPTY_REPLY: dict[str, object] = {"questions": []}


class Imported(TypedDict):
    number: int | None
    status: Literal["imported", "incomplete", "not-a-program", "failed"]
    files: list[str]
    errors: list[object]
    reading: NotRequired[ReadingJson]
    gaps: NotRequired[list[object]]


def add_arguments(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE", help="問題のテキストか PDF、又は -（標準入力から読む）")
    parser.add_argument("-o", "--output", required=True, metavar="DIR", help="問題ファイルを書くフォルダ")
    shared.add_question(parser)
    parser.add_json()


def execute(options: Namespace, terminal: Terminal) -> int:
    source = read_source([options.file])
    if source.problem:
        raise PseudoError.of("question.only-a-listing", name=source.name)
    questions = questions_in(source.text)
    is_paper = len(questions) > 1
    if options.question or not is_paper:
        questions = [numbered(questions, options.question, source.name)]
    elif options.key or options.eval or options.set or (options.answer and not is_sheet(options.answer)):
        raise PseudoError.of("question.for-one", name=source.name)
    if options.answer and is_sheet(options.answer):
        sheet_text(options.answer)  # a sheet that cannot be read is one mistake, not one for each question
    results = [_imported(source, found, options, terminal, is_paper=is_paper) for found in questions]
    written = sum(bool(each["files"]) for each in results)
    if terminal.wants_json:
        terminal.reply({"questions": results, "error": None})
    elif written:
        terminal.show(f"\n{written} 問を {options.output} に書きました。ipa-run practice ファイル名 で解けます。")
    is_whole = written and all(each["status"] in ("imported", "not-a-program") for each in results)
    return status.FINE if is_whole else status.FAILED


def _imported(source: Source, found: Found, options: Namespace, terminal: Terminal, *, is_paper: bool) -> Imported:
    """A question that cannot be read or written is reported, and does not stop the others."""
    result = Imported(number=found.number, status="not-a-program", files=[], errors=[])
    heading = (f"問{found.number}: " if found.number else "", "label")
    if not found.is_program:
        if not terminal.wants_json:
            terminal.show(heading, "プログラムの問題ではないので、飛ばします。")
        return result
    try:
        reading = opened(source, found, options, is_one_of_several=is_paper)
        PseudoError.raise_any(filter(None, [reading.unread]))
        problem = supplied(reading.problem, options, found.number)
        reading = reading._replace(problem=problem)
        result["reading"] = reading_json(reading)
        folder = Path(options.output)
        refuse_existing(*(folder / f"{problem.name}{end}" for end in (".pseudo", ".toml", ".fill", ".txt")))
        if not terminal.wants_json:
            terminal.say(heading, end="")
            show_reading(terminal, reading)
        problem = interview(problem, terminal) if terminal.can_ask else problem
        listing = save_problem(problem, folder)
    except PseudoError as error:
        if not terminal.wants_json:
            terminal.show(heading, ("書き出せませんでした。", "error"))
            terminal.report(error.diagnostics)
        return {**result, "status": "failed", "errors": list(map(Diagnostic.to_json, error.diagnostics))}
    files = [str(listing), str(listing.with_suffix(".toml"))]
    gaps = next_gaps(problem)
    if not terminal.wants_json:
        terminal.show(heading, f"{files[0]} と .toml を作りました。")
        if gaps:
            list_gaps(terminal, problem, gaps)
    result["gaps"] = [gap.to_json() for gap in gaps]
    return {**result, "status": "incomplete" if gaps else "imported", "files": files}
