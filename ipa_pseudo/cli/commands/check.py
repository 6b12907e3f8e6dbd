"""`ipa-run check`: judge an answer or a choice by running it beside the key."""

from argparse import Namespace
from typing import TypedDict

from ...diagnostics import PseudoError
from ...judge import UnsoundProblem, Verdict
from ...judge.verdict_json import VerdictJson
from ...problem import texts_of
from ...study.judging import Examiner
from .. import options as shared
from .. import status, verdicts
from ..focus import show_focus
from ..parser import Parser
from ..terminal import Terminal

EXAMPLES = """\
  ipa-run check knight --fill ウ=n*m=i     解答を一つ判定する
  ipa-run check toi.pseudo                 toi.fill に書いた解答を判定する
  ipa-run check toi.pseudo --choice イ     選択肢を判定する
  ipa-run check toi.pseudo --all-choices   全ての選択肢を、反例と一緒に見る"""
EMPTY_REPLY: VerdictJson = {**Verdict("invalid", {}).to_json(), "verdict": None}


class ChoicesJson(TypedDict):
    choices: dict[str, VerdictJson]
    correct: list[str]


class KeyJson(TypedDict):
    """What `--reveal` adds."""

    key: dict[str, str]
    answer: str | None
    explanation: str


def add_arguments(parser: Parser) -> None:
    shared.add_problem(parser)
    shared.add_fills(parser)
    choices = parser.add_mutually_exclusive_group()
    choices.add_argument("--choice", metavar="LABEL", help="解答群の選択肢を一つ判定する")
    choices.add_argument("--all-choices", action="store_true", help="全ての選択肢を判定する（正解が分かります）")
    parser.add_json()


def execute(options: Namespace, terminal: Terminal) -> int:
    problem = shared.one_problem(options.problem)
    if options.fill and (options.choice or options.all_choices):
        other = "--choice" if options.choice else "--all-choices"
        raise PseudoError.of("cli.conflict", option="--fill", other=other, command="ipa-run check")
    try:
        reply, is_correct = (_all_choices if options.all_choices else _one)(Examiner(problem), options, terminal)
    except UnsoundProblem as error:
        terminal.fail(error.diagnostics)
        return status.UNUSABLE
    if terminal.wants_json:
        secrets: KeyJson = {
            "key": texts_of(problem.spec.key),
            "answer": problem.question.answer,
            "explanation": problem.spec.explanation,
        }
        terminal.reply({**reply, **(secrets if options.reveal else {})})
    elif options.reveal:
        verdicts.show_key(terminal, problem)
    return status.FINE if is_correct else status.FAILED


def _one(examiner: Examiner, options: Namespace, terminal: Terminal) -> tuple[VerdictJson, bool]:
    if options.choice is not None:
        verdict, fills = examiner.choice(options.choice)
    else:
        saved = None if options.fill else examiner.problem.fill_file
        verdict, fills = examiner.answers([saved, *shared.read_answers(options.fill)])
        if fills and saved and not terminal.wants_json:
            terminal.say(f"{saved.document.name} の解答を判定します。")
    if not terminal.wants_json:
        verdicts.show_verdict(terminal, verdict, fills)
        show_focus(terminal, examiner.problem, verdict)
        if verdict.verdict == "incomplete" and not fills:
            terminal.show("解答は --fill 記号=解答 で渡すか、解答ファイル（.fill）に書いてください。")
    return verdict.to_json(), verdict.verdict == "correct"


def _all_choices(examiner: Examiner, options: Namespace, terminal: Terminal) -> tuple[ChoicesJson, bool]:
    """Succeeds if exactly the stated answer is right, and no choice is undecided."""
    problem, judged = examiner.problem, examiner.all_choices()
    right = [label for label, verdict in judged.items() if verdict.verdict == "correct"]
    is_sound = right == [problem.question.answer] if problem.question.answer else len(right) == 1
    is_sound &= all(verdict.verdict != "undecided" for verdict in judged.values())
    for label, verdict in () if terminal.wants_json else judged.items():
        terminal.show(
            (f"{label}  ", "label"),
            verdicts.headline(verdict),
            "  ",
            verdicts.clipped(problem.choice(label).text, 60),
        )
        for line in (
            verdicts.counterexample_lines(verdict.counterexample._replace(divergence=None))
            if verdict.counterexample
            else ()
        ):
            terminal.show("  ", *line)
        for line in verdicts.caution_lines(verdict.cautions):
            terminal.show("  ", *line)
        for mistake in verdict.mistakes:
            terminal.show_diagnostic(mistake)
        terminal.show()
    if not terminal.wants_json:
        remark = "" if is_sound else "（問題ファイルの answer だけが正しい、という結果になっていません）"
        terminal.show((f"正しい選択肢: {'、'.join(right) or 'なし'}", "label"), remark)
    return {"choices": {label: verdict.to_json() for label, verdict in judged.items()}, "correct": right}, is_sound
