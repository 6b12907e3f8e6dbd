"""A verdict in words: the marks, the smallest failing input, and where the run parts from the key's."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from ..diagnostics import display_width
from ..judge import Caution, Counterexample, Divergence, Verdict
from ..problem import item_of, texts_of
from ..source import Fills
from ..study.judging import Examiner
from .contrasts import contrast_lines
from .terminal import Styled, Terminal
from .views import clipped, padded, wrapped

SIGNS = {
    "correct": ("○", "good"),
    "wrong": ("×", "error"),
    "invalid": ("？", "warning"),
    "undecided": ("？", "warning"),
    "unanswered": ("－", "gutter"),
    "incomplete": ("△", "warning"),
}
_ABSENT = {"wrong": "（足りない変更があります）"}
_COLUMN = 34
_ROWS = 8
_WIDTH = 74


def one_line(answer: str) -> str:
    return " / ".join(line.strip() for line in answer.splitlines())


def headline(verdict: Verdict) -> Styled:
    sign, role = SIGNS[verdict.verdict]
    return f"{sign} {verdict.headline}", role


def verdict_lines(verdict: Verdict, fills: Fills) -> Iterator[Sequence[Styled]]:
    yield [headline(verdict)]
    width = max(map(display_width, verdict.blanks), default=0)
    for label, mark in verdict.blanks.items():
        answer = one_line(fills[label].text.string) if label in fills else _ABSENT.get(mark, "（未解答）")
        remark = "  （別解）" if item_of(label) in verdict.alternatives else "  （未判定）" * (mark == "undecided")
        yield ["  ", SIGNS[mark], f" {padded(label, width)}  {clipped(answer, _WIDTH - width - 14)}{remark}"]
    tried = f"試した {verdict.inputs_tried:,} 通りの入力で、正解と同じ動きをしました。"
    if verdict.verdict == "correct" and verdict.blanks:
        yield [tried]
    elif verdict.verdict == "incomplete" and fills:
        yield ["残りの空欄に正解を入れると、", tried] if verdict.inputs_tried else []
    if verdict.is_exhaustive and verdict.verdict in ("correct", "incomplete") and fills:
        yield ["この問題で決められた入力は、全て試しました。"]
    yield from _slip_lines(verdict)
    yield from caution_lines(verdict.cautions)
    if verdict.counterexample:
        yield []
        yield from counterexample_lines(verdict.counterexample)
    yield from contrast_lines(verdict.contrasts)


def _slip_lines(verdict: Verdict) -> Iterator[Sequence[Styled]]:
    if verdict.slip:
        yield [("ありがちな誤り: ", "label"), verdict.slip]


def caution_lines(cautions: Iterable[Caution]) -> Iterator[Sequence[Styled]]:
    return ([("注意: ", "warning"), caution.message] for caution in cautions)


def counterexample_lines(example: Counterexample) -> Iterator[Sequence[Styled]]:
    for number, line in enumerate(wrapped(clipped(example.input, 4 * _WIDTH), _WIDTH - 4)):
        yield ["      " if number else ("入力: ", "label"), line]
    if example.inferred:
        yield [(example.inferred, "warning")]
    yield [example.note]
    yield from _side_by_side(
        example.expected.splitlines() or ["（出力なし）"], example.actual.splitlines() or ["（出力なし）"]
    )
    if example.divergence:
        yield []
        yield from _divergence_lines(example.divergence)


def _side_by_side(expected: Sequence[str], actual: Sequence[str]) -> Iterator[Sequence[Styled]]:
    rows = list(zip_longest(expected, actual, fillvalue=""))
    differing = next((at for at, (left, right) in enumerate(rows) if left != right), 0)
    first = max(0, min(differing - 2, len(rows) - _ROWS))
    yield [(f"    {padded('正しい結果', _COLUMN)} | この解答の結果", "label")]
    if first:
        yield [(f"    （{first:,} 行は同じ）", "gutter")]
    for left, right in rows[first : first + _ROWS]:
        sign: Styled = "    " if left == right else ("  * ", "error")
        left, right = _around_difference(left, right)
        yield [sign, padded(left, _COLUMN), (" | ", "gutter"), right]
    if len(rows) > first + _ROWS:
        yield [("    （以下略）", "gutter")]


def _around_difference(left: str, right: str) -> tuple[str, str]:
    same = next((at for at, pair in enumerate(zip_longest(left, right)) if pair[0] != pair[1]), 0)
    if display_width(left[:same]) > _COLUMN - 8:
        left, right = "…" + left[same - 10 :], "…" + right[same - 10 :]
    return clipped(left, _COLUMN), clipped(right, _COLUMN)


def _divergence_lines(divergence: Divergence) -> Iterator[Sequence[Styled]]:
    yield [("正解の実行と最初に食い違う所", "label"), f"（trace の表の「順」で {divergence.step:,}）"]
    yield [(f"{divergence.line:>5} | ", "gutter"), clipped(divergence.code, _WIDTH - 4)]
    yield [f"  {divergence.summary}"]
    for name, wanted, got in divergence.values:
        yield [
            f"    {name}: 正解の実行では ",
            (clipped(wanted, 24), "good"),
            "、この解答では ",
            (clipped(got, 24), "error"),
        ]


def show_verdict(terminal: Terminal, verdict: Verdict, fills: Fills) -> None:
    for line in verdict_lines(verdict, fills):
        terminal.show(*line)
    example = verdict.counterexample
    failure = [example.error] if example and example.error and example.symptom in ("error", "endless") else []
    for mistake in (*verdict.mistakes, *failure):
        terminal.show()
        terminal.show_diagnostic(mistake)


def show_choice(terminal: Terminal, label: str, text: str, verdict: Verdict) -> None:
    """One entry in a list of all the choices."""
    sign = headline(verdict)
    terminal.show((f"{label}  ", "label"), sign, "  ", clipped(text, _WIDTH - display_width(label + sign[0])))
    example = verdict.counterexample
    reasons = counterexample_lines(example) if example else ()
    for line in (*_slip_lines(verdict), *reasons, *caution_lines(verdict.cautions)):
        if line:
            terminal.show("  ", *line)
    for mistake in verdict.mistakes:
        terminal.show_diagnostic(mistake)
    terminal.show()


def show_key(terminal: Terminal, examiner: Examiner, *, with_cautions: bool = True) -> None:
    spec = examiner.solved().spec
    question = spec.question
    terminal.show()
    right = (examiner.known.value or "").replace("\n", "\n      ") or question.answer
    terminal.show(("正解", "label"), f": {right or '分かりません'}" if right or not spec.key else "")
    if question.answer_text:
        terminal.show(f"  {question.answer_text}")
    for label, text in texts_of(question.key).items():
        terminal.show(f"  {label} = ", (text.replace("\n", "\n      "), "answer"))
    for line in caution_lines(examiner.known.open_cautions if with_cautions else ()):
        terminal.show(*line)
    if spec.explanation:
        terminal.show()
        terminal.show(("解説", "label"))
        terminal.show_markdown(spec.explanation)
