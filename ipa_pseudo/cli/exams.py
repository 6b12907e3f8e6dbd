"""`ipa-run drill --exam`: sit a mock exam, or go on with the one that was begun."""

from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress

from ..diagnostics import PseudoError
from ..problem import Problem
from ..problem.paper import paper_of
from ..source import fold
from ..study import exams
from . import question, status
from .exam_file import Sitting, now, saved_sitting
from .exam_result import Report, clock
from .prompt import asker, says_yes, timed_asker
from .record import Record
from .terminal import Terminal
from .views import padded

_REQUESTS = """\
Enter 次へ   :p 前へ   :3 問3へ   :m あとで見直す   :d 解答を消す
:s 解答状況   :l 再表示   :e 提出   :q 中断（時計は進みます）"""


def run(options: Namespace, terminal: Terminal, problems: Sequence[Problem], record: Record) -> int:
    if options.count:
        raise PseudoError.of("exam.fixed-size")
    sitting = saved_sitting()
    try:
        if sitting and not sitting.handed_in:
            terminal.show("途中の模擬試験があるので、その続きです。")
        else:
            sitting = _begin(options.seed, terminal, problems, sitting, record)
        _Desk(sitting, terminal).sit()
    except (EOFError, KeyboardInterrupt) as stop:
        if sitting and not sitting.handed_in:
            terminal.show(f"中断しました。残りは {clock(sitting.milliseconds_left)} で、時計は止まりません。")
            terminal.show("ipa-run drill --exam で続けられます。")
        return status.INTERRUPTED if isinstance(stop, KeyboardInterrupt) else status.FINE
    report = Report(sitting, terminal, record)
    sitting.handed_in = min(now(), sitting.deadline)
    sitting.save()
    report.record_attempts()
    report.browse()
    return status.FINE


def _begin(seed: int, terminal: Terminal, problems: Sequence[Problem], last: Sitting | None, record: Record) -> Sitting:
    exam = exams.compose(problems, seed, [item.name for item in last.items] if last else [])
    terminal.show(("模擬試験", "label"), f"  {len(exam.items)} 問、{exam.minutes} 分")
    for notice in exam.notices:
        terminal.show((notice, "warning"))
    terminal.show("正誤は、提出するまで分かりません。時間になると、そのまま提出されます。")
    terminal.show("中断しても解答は残りますが、時計は止まりません。")
    ask, prompt = asker(terminal), f"Enter で開始（{':r 前回の結果、' if last else ''}:q やめる）> "
    while typed := fold(ask(prompt)).strip().lower():
        if typed == ":q":
            raise EOFError
        if typed == ":r" and last:
            Report(last, terminal, record).browse()
    sitting = Sitting.start(exam, {problem.name: problem for problem in problems}, last)
    sitting.save()
    return sitting


class _Desk:
    """Every change is saved at once. It runs and judges nothing."""

    def __init__(self, sitting: Sitting, terminal: Terminal) -> None:
        self._sitting, self._terminal, self._problems = sitting, terminal, sitting.problems()
        self._ask_line = timed_asker(terminal, lambda: sitting.milliseconds_left / 1000, self._status)
        self._since = now()

    def sit(self) -> None:
        """Returns when it is to be handed in. Raises EOFError if the candidate leaves."""
        with suppress(TimeoutError):
            self._check_time()
            self._go_to(self._sitting.current)
            while not self._serve(self._ask(f"問{self._sitting.current + 1} の解答> ")):
                pass
            return
        self._terminal.show()
        self._terminal.show(("時間になりました。ここまでの解答を提出します。", "warning"))

    @property
    def _item(self) -> exams.Item:
        return self._sitting.items[self._sitting.current]

    def _serve(self, typed: str) -> bool:
        """True if the candidate hands in."""
        current, request = self._sitting.current, typed.lower()
        if request == ":e":
            self._show_sheet()
            return says_yes(self._ask("提出して採点しますか（y/N）> "))
        if request == ":m":
            self._keep(self._item._replace(is_for_later=not self._item.is_for_later))
            self._terminal.show(f"「あとで見直す」の印を{'付け' if self._item.is_for_later else '外し'}ました。")
        elif request == ":d":
            self._keep(self._item._replace(choice=""))
            self._terminal.show("解答を消しました。")
        elif request == ":s":
            self._show_sheet()
        elif request in ("", ":n", ":p", ":l"):
            self._go_to(max(current + {":p": -1, ":l": 0}.get(request, 1), 0))
        elif request in (numbers := [f":{at + 1}" for at in range(len(self._sitting.items))]):
            self._go_to(numbers.index(request))
        elif request.startswith((":", "?")):
            self._terminal.show((_REQUESTS, "gutter"))
        else:
            self._choose(typed)
        return False

    def _choose(self, typed: str) -> None:
        problem = self._problems.get(self._item.name)
        if not (problem and exams.shuffle_of(self._item, problem)):
            return self._say_changed()
        try:
            label = problem.choice_label(typed)  # a shuffle moves the choices, and leaves the labels
        except PseudoError as error:
            return self._terminal.show_diagnostic(error.diagnostics[0])
        self._keep(self._item._replace(choice=label))
        return self._go_to(self._sitting.current + 1)

    def _go_to(self, place: int) -> None:
        sitting, terminal = self._sitting, self._terminal
        if place == len(sitting.items):
            self._show_sheet()
            terminal.show("最後の問題です。:e で提出、:1 などでその問題に戻ります。")
            return
        sitting.current = place
        self._keep(self._item._replace(was_opened=True))
        terminal.show()
        terminal.show((f"問{place + 1}", "label"), f"（全 {len(sitting.items)} 問）  {self._status()}")
        terminal.show()
        problem = self._problems.get(self._item.name)
        if problem and (shuffle := exams.shuffle_of(self._item, problem)):
            paper = shuffle.paper(paper_of(problem))
            terminal.show_markdown(paper.statement)
            question.show_listing(terminal, paper)
        else:
            self._say_changed()
        terminal.show()
        if self._item.choice or self._item.is_for_later:
            terminal.show(f"今の解答: {self._item.choice or 'なし'}", "（あとで見直す）" * self._item.is_for_later)
        terminal.show((_REQUESTS, "gutter"))

    def _say_changed(self) -> None:
        self._terminal.show("この問題は、出題した後で変わったため、採点から除きます。Enter で次へ進みます。")

    def _show_sheet(self) -> None:
        cells = [
            padded(f"問{at + 1:<2} {item.choice or '－'}{' 見直す' * item.is_for_later}", 19)
            for at, item in enumerate(self._sitting.items)
        ]
        self._terminal.show()
        self._terminal.show(("解答状況", "label"), f"  {self._status()}")
        for first in range(0, len(cells), 4):
            self._terminal.show("  " + "".join(cells[first : first + 4]).rstrip())

    def _status(self) -> str:
        items = self._sitting.items
        unanswered, later = sum(not item.choice for item in items), sum(item.is_for_later for item in items)
        return f"残り {clock(self._sitting.milliseconds_left)}  未解答 {unanswered} 問  見直す {later} 問"

    def _ask(self, prompt: str) -> str:
        """The wait counts for the open question. What is typed after the deadline is not taken."""
        try:
            typed = fold(self._ask_line(prompt)).strip()
        finally:
            self._keep(self._item)
        self._check_time()
        if typed.lower() == ":q":
            raise EOFError
        return typed

    def _check_time(self) -> None:
        if not self._sitting.milliseconds_left:
            raise TimeoutError

    def _keep(self, item: exams.Item) -> None:
        sitting, until = self._sitting, min(now(), self._sitting.deadline)
        spent, self._since = max(until - self._since, 0), until
        sitting.items[sitting.current] = item._replace(milliseconds=item.milliseconds + spent)
        sitting.save()
