"""`ipa-run drill --trace`: fill in the trace table."""

import shutil
from argparse import Namespace
from collections.abc import Sequence

from ..diagnostics import PseudoError
from ..problem import Problem, shown_lines
from ..problem.generation.dice import Dice
from ..source import fold
from ..study.attempts import knows_key
from ..study.judging import Examiner
from ..study.predicting import Exercise, Prediction, exercise_of
from ..trace import Trace
from . import status
from .prompt import Ask, asker
from .record import Record
from .spoilers import agrees_to_see, given_away
from .terminal import Terminal
from .trace_table import Layout

_LABELS = "abcd"  # digits would be taken for the values and the lines that are on offer
_REQUESTS = ":l プログラムを再表示   :s 問題文を表示   :q 終了"
_MIN_WIDTH = 60


def run(options: Namespace, terminal: Terminal, problems: Sequence[Problem], record: Record) -> int:
    """Problems that were not named are shuffled, and left out if they would give blanks away."""
    if not options.paths:
        problems = Dice(options.seed).shuffled([each for each in problems if not given_away(each, record)] or problems)
    ask, has_traced = asker(terminal), False
    try:
        for problem in problems[: options.count]:
            if has_traced and fold(ask("次の問題へ進みますか（Y/n）> ")).strip().lower() in ("n", "no", "いいえ", ":q"):
                break
            if exercise := _exercise(problem, options.seed, record, terminal, ask):
                has_traced = True
                _Sitting(problem, exercise, terminal, ask).run()
    except EOFError:
        terminal.show("終了します。")
    except KeyboardInterrupt:
        terminal.show("中断しました。")
        return status.INTERRUPTED
    return status.FINE if has_traced else status.FAILED


def _exercise(problem: Problem, seed: int, record: Record, terminal: Terminal, ask: Ask) -> Exercise | None:
    try:
        exercise = exercise_of(Examiner(problem), seed)
    except PseudoError as error:
        terminal.report(error.diagnostics)
        return None
    spoiled = given_away(problem, record)
    if exercise.tells_answer and problem not in spoiled and not knows_key(record.entries(problem)):
        spoiled.append(problem)
    return exercise if agrees_to_see(spoiled, record, terminal, ask) else None


class _Sitting:
    """A request to stop ends the dialogue as the end of the input does, with EOFError."""

    def __init__(self, problem: Problem, exercise: Exercise, terminal: Terminal, ask: Ask) -> None:
        self._problem, self._exercise, self._terminal, self._ask = problem, exercise, terminal, ask
        self._rows_shown = 0

    def run(self) -> None:
        terminal, exercise = self._terminal, self._exercise
        terminal.show((f"{self._problem.title}：トレース表を埋める", "label"))
        self._show_listing()
        terminal.show(("表の値は各行の実行後のもので、* は変わった値です。", "gutter"))
        terminal.show((_REQUESTS, "gutter"))
        right = sum(map(self._put, exercise.predictions))
        self._show_rows(len(exercise.rows))
        terminal.show()
        for sentence in exercise.ending:
            terminal.show(sentence)
        if exercise.outcome.error:
            terminal.show_diagnostic(exercise.outcome.error)
        terminal.show((f"{len(exercise.predictions)} 問中 {right} 問正解です。", "label"))

    def _put(self, prediction: Prediction) -> bool:
        terminal = self._terminal
        self._show_rows(sum(row.step < prediction.step for row in self._exercise.rows))
        terminal.show()
        terminal.show((prediction.clause, "label"))
        for name, text in prediction.variables.items():
            terminal.show((f"  {name} = {text}", "gutter"))
        terminal.show(prediction.prompt)
        for label, offer in zip(_LABELS, prediction.offers, strict=False):
            terminal.show((f"  {label}  ", "label"), offer.text)
        chosen = self._choice(prediction)
        if chosen == prediction.right:
            terminal.show(("○ 正解", "good"))
            return True
        terminal.show(("× 違います。", "error"), prediction.offers[chosen].slip)
        terminal.show(prediction.reason)
        return False

    def _choice(self, prediction: Prediction) -> int:
        """By its letter, or as the value or the line's number itself."""
        offers = prediction.offers
        known = {label: at for at, label in enumerate(_LABELS[: len(offers)])}
        words = [offer.text.partition("行目")[0] if prediction.kind == "line" else offer.text for offer in offers]
        known |= {fold(word): at for at, word in enumerate(words) if words.count(word) == 1}
        while True:
            typed = fold(self._ask("予想> ")).strip().removesuffix("行目")
            if (chosen := known.get(typed, known.get(typed.lower()))) is not None:
                return chosen
            if typed.lower() == ":q":
                raise EOFError
            if typed.lower() == ":l":
                self._show_listing()
            elif typed.lower() == ":s":
                self._terminal.show_markdown(self._problem.spec.statement or "問題文はありません。")
            else:
                self._terminal.show(f"a〜{_LABELS[len(offers) - 1]} から選んでください。 ", (_REQUESTS, "gutter"))

    def _show_listing(self) -> None:
        terminal = self._terminal
        terminal.show()
        for _, number, parts in shown_lines(self._exercise.program.listing, as_printed=True):
            terminal.show((f"{number:>3} | ", "gutter"), "".join(text for text, _ in parts).rstrip())
        terminal.show()
        terminal.show(("入力: ", "label"), self._exercise.input)

    def _show_rows(self, end: int) -> None:
        """Laid out by themselves, since the columns of later rows would tell which way the run goes."""
        rows, self._rows_shown = self._exercise.rows[self._rows_shown : end], end
        if rows:
            trace = Trace(rows, rows[-1].step, None, has_cut_values=False, is_whole=False)
            width = max(shutil.get_terminal_size().columns, _MIN_WIDTH)
            self._terminal.show()
            for line in Layout(trace, width, self._exercise.program.index_base).table():
                self._terminal.show(*line)
