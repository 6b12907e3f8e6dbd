"""`ipa-run check`: judge an answer or a choice by running it beside the key."""

from argparse import Namespace
from typing import TypedDict

from ...diagnostics import PseudoError
from ...judge import UnsoundProblem, Verdict
from ...judge.verdict_json import CautionJson, ContrastJson, VerdictJson
from ...problem import Written
from ...study.judging import Examiner
from .. import options as shared
from .. import status, verdicts
from ..contrasts import contrast_lines
from ..focus import show_focus
from ..loading import load
from ..parser import Parser
from ..terminal import Terminal

EXAMPLES = """\
  ipa-run check toi.txt --answer エ --choice ウ
                                           貼り付けた問題で、ウが誤る理由を見る
  ipa-run check qs.pdf --question 2 --answer ans.pdf --all-choices
                                           PDF の問2 を、解答例を使って判定する
  ipa-run check knight --fill ウ=n*m=i     解答を一つ判定する
  ipa-run check toi.pseudo                 toi.fill に書いた解答を判定する
  ipa-run check toi.pseudo --choice イ     選択肢を判定する
  ipa-run check toi.pseudo --value 16      選択肢のない問題で、答えの値を判定する
  ipa-run check toi.pseudo --all-choices   全ての選択肢を、反例と一緒に見る"""
EMPTY_REPLY: VerdictJson = {**Verdict("invalid", {}).to_json(), "verdict": None}


class ChoicesJson(TypedDict):
    choices: dict[str, VerdictJson]
    correct: list[str]
    cautions: list[CautionJson]
    contrasts: list[ContrastJson]


class KeyJson(TypedDict):
    """What `--reveal` adds."""

    key: dict[str, str]
    answer: str | None
    explanation: str


def add_arguments(parser: Parser) -> None:
    shared.add_problem(parser)
    shared.add_question(parser)
    shared.add_fills(parser)
    choices = parser.add_mutually_exclusive_group()
    choices.add_argument("--choice", metavar="LABEL", help="解答群の選択肢を一つ判定する")
    choices.add_argument("--all-choices", action="store_true", help="全ての選択肢を判定する（正解が分かります）")
    choices.add_argument("--value", metavar="TEXT", help="実行の結果を書いて答える問題で、その答えを判定する")
    parser.add_json()


def execute(options: Namespace, terminal: Terminal) -> int:
    problem = load(options, terminal).problem
    if options.fill and (options.choice or options.all_choices or options.value is not None):
        other = "--choice" if options.choice else "--all-choices" if options.all_choices else "--value"
        raise PseudoError.of("cli.conflict", option="--fill", other=other, command="ipa-run check")
    examiner = Examiner(problem)
    try:
        reply, is_correct = (_all_choices if options.all_choices else _one)(examiner, options, terminal)
    except UnsoundProblem as error:
        terminal.fail(error.diagnostics)
        return status.UNUSABLE
    if terminal.wants_json:
        terminal.reply({**reply, **(_secrets(examiner) if options.reveal else {})})
    elif options.reveal:
        verdicts.show_key(terminal, examiner, with_cautions=not options.all_choices)
    return status.FINE if is_correct else status.FAILED


def _secrets(examiner: Examiner) -> KeyJson:
    spec = examiner.solved().spec
    return {"key": examiner.key_texts(), "answer": spec.question.answer, "explanation": spec.explanation}


def _one(examiner: Examiner, options: Namespace, terminal: Terminal) -> tuple[VerdictJson, bool]:
    if options.choice is not None:
        verdict, fills = examiner.choice(options.choice)
    elif options.value is not None:
        verdict, fills = examiner.value(options.value)
    else:
        saved = None if options.fill else examiner.problem.fill_file
        verdict, fills = examiner.answers([saved, *shared.read_answers(options.fill)])
        if fills and saved and not terminal.wants_json:
            terminal.say(f"{saved.document.name} の解答を判定します。")
    if not terminal.wants_json:
        verdicts.show_verdict(terminal, verdict, fills)
        show_focus(terminal, options, verdict)
        if verdict.verdict == "incomplete" and isinstance(examiner.problem.question, Written):
            terminal.show("答えの値は、--value 答え で渡してください。")
        elif verdict.verdict == "incomplete" and not fills:
            terminal.show("解答は --fill 記号=解答 で渡すか、解答ファイル（.fill）に書いてください。")
            if examiner.problem.question.choices:
                terminal.show("選択肢を判定するなら、--choice 記号 か --all-choices を付けます。")
    return verdict.to_json(), verdict.verdict == "correct"


def _all_choices(examiner: Examiner, options: Namespace, terminal: Terminal) -> tuple[ChoicesJson, bool]:
    """Succeeds if exactly one choice is right, it is the stated answer if there is one, and none is undecided."""
    known, judged, stated = examiner.known, examiner.all_choices(), examiner.problem.question.answer
    right = [label for label, verdict in judged.items() if verdict.verdict == "correct"]
    is_open = any(verdict.verdict == "undecided" for verdict in judged.values())
    cautions, contrasts = known.open_cautions, known.contrasts if is_open else []
    if not terminal.wants_json:
        for label, verdict in judged.items():
            own = [caution for caution in verdict.cautions if caution not in known.cautions]
            verdicts.show_choice(terminal, label, examiner.problem.choice(label).text, verdict._replace(cautions=own))
        terminal.show((f"正しい選択肢: {'、'.join(right) or ('決められません' if is_open else 'なし')}", "label"))
        if stated in right and len(right) > 1 and not cautions:
            terminal.show(f"正解とされているのは {stated} です。ほかは、試した入力では {stated} と同じ動きをしました。")
        for line in (*verdicts.caution_lines(cautions), *contrast_lines(contrasts)):
            terminal.show(*line)
    reply: ChoicesJson = {
        "choices": {label: verdict.to_json() for label, verdict in judged.items()},
        "correct": right,
        "cautions": [caution.to_json() for caution in cautions],
        "contrasts": [contrast.to_json() for contrast in contrasts],
    }
    return reply, len(right) == 1 and stated in (None, *right) and not is_open
