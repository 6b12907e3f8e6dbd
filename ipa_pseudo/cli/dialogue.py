"""Set one problem in the terminal, and judge answers until one is right."""

from collections.abc import Callable
from contextlib import suppress
from functools import reduce

from ..diagnostics import Diagnostic, PseudoError
from ..judge import UnsoundProblem, Verdict
from ..problem import LINE_EDITS, Problem, item_of
from ..problem.paper import paper_of
from ..source import Answer, Fills, Text, fold, is_line_edit, parse_fills, with_answer
from ..study.judging import Examiner
from . import question, verdicts
from .prompt import Ask, says_yes
from .terminal import Terminal

_REQUESTS = ":l プログラムを再表示   :a 正解と解説を見て終了   :q 終了"
_REQUESTS_IN_A_SERIES = ":l プログラムを再表示   :a 正解と解説を見る   :n 次の問題   :q 終了"
_HOW_TO_FILL = "解答を入力してください。← は <-、× は *、≦ は <= でも構いません。"
_HOW_TO_TYPE = "Enter だけで後回し、行末の \\ で次の行に続けます。↑ で前の入力を呼び出せます。"
_HOW_TO_EDIT = "行の変更を「5行目 = …」「5行目の後 = …」「削除 = 7, 8」の形で。空行で終わります。"
_CONTINUATIONS = ("\\", "＼", "¥", "￥")


class _Left(Exception):
    """The candidate has done with this problem."""


class Dialogue:
    """A request to stop ends the dialogue as the end of the input does, with EOFError."""

    def __init__(
        self,
        problem: Problem,
        terminal: Terminal,
        ask: Ask,
        *,
        on_verdict: Callable[[Verdict], None],
        on_key: Callable[[], None] = lambda: None,
        is_one_of_many: bool = False,
        has_one_try: bool = False,
    ) -> None:
        self.is_solved = False
        self._terminal, self._ask_line = terminal, ask
        self._on_verdict, self._on_key = on_verdict, on_key
        self._is_one_of_many, self._has_one_try = is_one_of_many, has_one_try
        self._requests = _REQUESTS_IN_A_SERIES if is_one_of_many else _REQUESTS
        self._paper, self._examiner = paper_of(problem), Examiner(problem)
        known = self._examiner.known
        self._is_open = bool(problem.question.choices) and not (known.answer or problem.spec.key)
        self._labels = [] if self._is_open else known.judge.labels
        self._may_write = problem.question.takes_written_answers and not self._is_open
        self._kept: dict[str, Answer] = {}
        self._has_said_how = False

    def run(self) -> None:
        with suppress(_Left):
            self._converse()

    def _converse(self) -> None:
        terminal = self._terminal
        question.show_question(terminal, self._paper)
        terminal.show()
        terminal.show((self._requests, "gutter"))
        while not self.is_solved:
            try:
                self._attempt()
            except UnsoundProblem:
                raise
            except PseudoError as error:  # in what was typed
                for mistake in error.diagnostics:
                    terminal.show_diagnostic(mistake)
        terminal.show()
        if says_yes(self._ask("正解と解説を表示しますか（y/N）> ")):
            self._show_key()

    def _show_key(self) -> None:
        verdicts.show_key(self._terminal, self._examiner)
        if not self._is_open:
            self._on_key()

    def _attempt(self) -> None:
        terminal = self._terminal
        terminal.show()
        if self._paper.unit is not None and (text := self._ask_lines(question.value_prompt(self._paper))):
            self._show(*self._examiner.value(text))
        elif choice := self._ask_choice():
            self._show(*self._examiner.choice(choice))
        elif self._may_write and (new := self._ask_fills()):
            verdict, fills = self._examiner.answers([*self._kept.values(), *new.values()])
            failed = {item_of(label) for label, mark in verdict.blanks.items() if mark != "correct"}
            self._kept = {label: each for label, each in fills.items() if item_of(label) not in failed}
            self._show(verdict, fills)
        else:
            terminal.show((self._requests, "gutter"))

    def _show(self, verdict: Verdict, fills: Fills) -> None:
        terminal = self._terminal
        terminal.show()
        verdicts.show_verdict(terminal, verdict, fills)
        self._on_verdict(verdict)
        if self._has_one_try and verdict.verdict == "wrong":
            self._show_key()
            raise _Left
        self.is_solved = verdict.verdict == "correct"
        if verdict.verdict == "undecided":
            terminal.show()
            advice = "問題文と見比べてください。" if self._is_open else ":a で正解と見比べるか、別の解答をどうぞ。"
            terminal.show("誤りとは限りません。", advice)
            terminal.show((self._requests, "gutter"))
        elif not self.is_solved:
            terminal.show()
            terminal.show("○ の解答はそのままで、残りをもう一度どうぞ。" if self._kept else "もう一度どうぞ。")
            terminal.show((self._requests, "gutter"))

    def _ask_choice(self) -> str | None:
        """None from a candidate who would rather write the answer, or has begun to."""
        if not self._paper.choices or self._kept:
            return None
        return self._ask("選択肢（Enter だけなら自分で書く）> " if self._may_write else "選択肢> ")

    def _ask_fills(self) -> dict[str, Answer]:
        if not self._has_said_how:
            self._has_said_how = True
            self._terminal.show(_HOW_TO_FILL, "\n", _HOW_TO_TYPE)
        fills: dict[str, Answer] = {}
        for label in self._labels:
            if label == LINE_EDITS:
                fills |= {} if any(map(is_line_edit, self._kept)) else self._ask_edits()
            elif label not in self._kept and (text := self._ask_lines(f"{label}> ")):
                fills[label] = Answer.typed(label, text)
        return fills

    def _ask_edits(self) -> dict[str, Answer]:
        """A line that cannot be read costs only that line. A later edit of the same line replaces the earlier."""
        self._terminal.show(_HOW_TO_EDIT)
        edits: dict[str, Answer] = {}
        while text := self._ask_lines("変更> "):
            try:
                found = parse_fills(Text.typed(LINE_EDITS, text.replace("\n", "\n  ")), empty_deletes=True)
            except PseudoError:
                found = {}
            if found and all(map(is_line_edit, found)):
                edits = reduce(with_answer, found.values(), edits)
            else:
                self._terminal.show_diagnostic(Diagnostic("practice.not-an-edit", text=verdicts.one_line(text)))
        return edits

    def _ask_lines(self, prompt: str) -> str:
        text = self._ask(prompt)
        while text.endswith(_CONTINUATIONS):
            text = text[:-1].rstrip() + "\n" + self._ask("続き> ")
        return text.strip()

    def _ask(self, prompt: str) -> str:
        """Requests open with a colon, as no answer does, and are served at any prompt."""
        while (request := fold(typed := self._ask_line(prompt).strip()).lower()).startswith((":", "?")):
            if request == ":a":
                self._show_key()
            if request in (":a", ":n") and self._is_one_of_many:
                raise _Left
            if request in (":a", ":q"):
                raise EOFError
            if request == ":l":
                question.show_listing(self._terminal, self._paper)
                self._terminal.show()
            else:
                self._terminal.show((self._requests, "gutter"))
        return typed
