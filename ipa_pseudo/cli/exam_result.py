"""The result of a mock exam in the terminal, and each question of it explained."""

from collections.abc import Iterable
from contextlib import suppress

from ..problem import texts_of
from ..problem.paper import paper_of
from ..source import fold
from ..study import exams
from ..study.judging import Examiner
from . import question, verdicts
from .exam_file import Sitting
from .focus import trace_command
from .prompt import asker
from .record import Record
from .terminal import Styled, Terminal
from .views import clipped, padded

_SIGNS: dict[exams.Outcome, Styled] = {
    "correct": ("○", "good"),
    "wrong": ("×", "error"),
    "unanswered": ("－", "error"),
    "changed": ("？", "warning"),
    "unsound": ("？", "warning"),
}
_UNCOUNTED = {"changed": "出題した後で問題が変わった", "unsound": "問題の正解を確かめられない"}


def clock(milliseconds: int) -> str:
    minutes, seconds = divmod(round(milliseconds / 1000), 60)
    return f"{minutes}:{seconds:02}"


class Report:
    def __init__(self, sitting: Sitting, terminal: Terminal, record: Record) -> None:
        self._sitting, self._terminal, self._record = sitting, terminal, record
        self._problems = sitting.problems()
        self._result = exams.mark(sitting.items, self._problems)

    def record_attempts(self) -> None:
        for item, mark in zip(self._sitting.items, self._result.marks, strict=True):
            if mark.attempt:
                self._record.add(self._problems[item.name], "afresh")
                self._record.add(self._problems[item.name], mark.attempt)

    def browse(self) -> None:
        """Shows the result, and then the questions that are asked for."""
        self._show_marks()
        self._show_tallies("出題範囲ごと", self._result.fields)
        self._show_tallies("分野ごと", self._result.topics)
        self._show_commands()
        places = {str(at + 1): at for at, mark in enumerate(self._result.marks) if mark.is_counted}
        ask = asker(self._terminal)
        with suppress(EOFError):
            while (typed := fold(ask("解説を読む問題の番号（Enter だけで終了）> ")).strip()) not in ("", ":q"):
                if (place := places.get(typed.lstrip(":問 "))) is None:
                    self._terminal.show("採点した問題の番号を、3 のように入力してください。")
                else:
                    self._explain(place)

    def _show_marks(self) -> None:
        show, total, sitting = self._terminal.show, self._result.total, self._sitting
        used, allowed = (clock(max(end - sitting.started, 0)) for end in (sitting.handed_in, sitting.deadline))
        show()
        show((f"{total.counted} 問中 {total.correct} 問正解", "label"), f"  時間 {used} / {allowed}")
        show("本番の評価点や合否を予測するものではありません。")
        show()
        show(("問     解答 正解  時間  分野            題名", "label"))
        for number, mark in enumerate(self._result.marks, 1):
            labels = padded(mark.choice or "－", 5) + padded(mark.answer or "－", 4)
            about = padded(clipped(mark.topic, 15), 16) + clipped(mark.title, 38)
            show(f"{number:>2} ", _SIGNS[mark.outcome], f"  {labels}{clock(mark.milliseconds):>6}  {about}")
        for number, mark in enumerate(self._result.marks, 1):
            if not mark.is_counted:
                show((f"問{number} は、{_UNCOUNTED[mark.outcome]}ため、採点から除きました。", "warning"))

    def _show_tallies(self, heading: str, tallies: Iterable[exams.Tally]) -> None:
        self._terminal.show()
        self._terminal.show((f"{padded(heading, 30)}   正解    時間", "label"))
        for name, correct, counted, milliseconds in tallies:
            self._terminal.show(f"  {padded(clipped(name, 27), 28)}{correct:>2} / {counted:>2}{clock(milliseconds):>8}")

    def _show_commands(self) -> None:
        terminal, marks = self._terminal, self._result.marks
        misses = [at for at, mark in enumerate(marks) if mark.outcome in ("wrong", "unanswered")]
        if misses:
            terminal.show()
            terminal.show(("正解できなかった問題をトレースするコマンド", "label"))
        for place in misses:
            terminal.write(f"問{place + 1}\n  {self._trace_command(place)}\n")
        if any(mark.attempt == "missed" for mark in marks):
            terminal.show("間違えた問題は、ipa-run drill でもう一度出題されます。")
        terminal.show()

    def _trace_command(self, place: int) -> str:
        """It names no choice, since `trace` would take the label for the problem's own."""
        item = self._sitting.items[place]
        problem = self._problems[item.name]
        review = exams.review(item, problem)
        fills = texts_of(problem.choice(review.traced).fills) if item.choice else {}
        words = [self._sitting.files.get(item.name, item.name)]
        words += (word for label, text in fills.items() for word in ("--fill", f"{label}={text}"))
        example = review.verdict and review.verdict.counterexample
        if not example or example.inputs.literals:  # which no argument can give
            return trace_command(words, Examiner(problem).question_inputs(review.traced))
        moment = example.divergence or example.focus
        return trace_command(words, example.inputs, moment.step if moment else None)

    def _explain(self, place: int) -> None:
        terminal, item, mark = self._terminal, self._sitting.items[place], self._result.marks[place]
        problem = self._problems[item.name]
        shuffle, verdict, traced = exams.review(item, problem)
        self._record.add(problem, "key")
        paper = shuffle.paper(paper_of(problem))
        terminal.show()
        question.show_question(terminal, paper._replace(title=f"問{place + 1}  {paper.title}"))
        terminal.show()
        terminal.show(("あなたの解答", "label"), f": {mark.choice or 'なし'}")
        if verdict:
            verdicts.show_verdict(terminal, verdict, problem.choice(traced).fills)
        terminal.show()
        terminal.show(("正解", "label"), f": {mark.answer}  {paper.choices[mark.answer].text}")
        if problem.spec.explanation:
            terminal.show()
            terminal.show(("解説", "label"))
            terminal.show_markdown(shuffle.relabelled(problem.spec.explanation))
        terminal.show()
        terminal.write(f"  {self._trace_command(place)}\n\n")
