"""A whole question in the terminal: choose it among a paper's, and say how it was read."""

from argparse import Namespace
from collections.abc import Sequence

from ..diagnostics import PseudoError
from ..problem import Problem
from ..reading import Reading
from ..study.questions import Found, numbered, open_question, questions_in, reading_json
from .loading import Source, supplied
from .options import typed_call
from .terminal import Terminal
from .views import clipped

_HEADLINE_CELLS = 68


def load_question(source: Source, options: Namespace, terminal: Terminal, *, only_runs: bool) -> Problem:
    questions = questions_in(source.text)
    if options.question is None and len(questions) > 1:
        show_questions(terminal, questions)
    found = numbered(questions, options.question, source.name)
    reading = opened(source, found, options, is_one_of_several=len(questions) > 1)
    try:
        if reading.unread and not only_runs:
            raise PseudoError(reading.unread)
        reading = reading._replace(problem=supplied(reading.problem, options, found.number, only_runs=only_runs))
    finally:  # a letter that is refused may be right, and the reading wrong
        show_reading(terminal, reading)
    return reading.problem


def opened(source: Source, found: Found, options: Namespace, *, is_one_of_several: bool) -> Reading:
    """Its name differs from the file's: a problem file with that stem would make a listing of the whole text."""
    name = f"{source.path.stem if source.path else 'toi'}-q{found.number or 1}"
    shown = f"{source.name} 問{found.number}" if is_one_of_several else source.name
    return open_question(name, found.parts, shown, typed_call(options))


def show_questions(terminal: Terminal, questions: Sequence[Found]) -> None:
    terminal.remarks["questions"] = [each.to_json() for each in questions]
    for each in () if terminal.wants_json else questions:
        headline = clipped(each.headline, _HEADLINE_CELLS) if each.is_program else "（プログラムの問題ではありません）"
        terminal.show((f"問{each.number:<3}", "label"), (headline, "text" if each.is_program else "gutter"))


def show_reading(terminal: Terminal, reading: Reading) -> None:
    terminal.remarks["reading"] = told = reading_json(reading)
    if terminal.wants_json or not (told["summary"] or told["assumptions"]):
        return
    terminal.say(("問題を次のように読みました。", "label"))
    for row in told["summary"]:
        lines = row["text"].split("\n")
        terminal.say((f"  {row['heading']}: ", "gutter"), "\n    ".join(["", *lines] if lines[1:] else lines))
    for assumption in told["assumptions"]:
        terminal.say(("  ※ ", "warning"), assumption)
    terminal.say()
