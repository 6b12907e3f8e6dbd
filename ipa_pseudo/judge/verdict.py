"""A verdict as a value. The terminal and the browser word it; neither judges."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from ..diagnostics import Diagnostic
from ..engine import Inputs
from .behaviour import Symptom
from .divergence import Divergence
from .focus import Focus
from .verdict_json import CautionJson, ContrastJson, CounterexampleJson, VerdictJson

Overall = Literal["correct", "wrong", "incomplete", "invalid", "undecided"]
Mark = Literal["correct", "wrong", "unanswered", "invalid", "undecided"]

_SYMPTOMS: dict[Symptom, str] = {
    "endless": "実行が終わりません。",
    "error": "エラーで止まるかどうかが、正解と違います。",
    "order": "出力される値は同じですが、順序や位置が違います。",
    "line-breaks": "出力される値は同じですが、改行や空白の位置が違います。",
    "cut-short": "出力が途中までしかありません。",
    "too-long": "正しい出力の後に、余分な出力が続きます。",
    "output": "出力が違います。",
    "value": "値が違います。",
    "watch": "結果は同じですが、途中の値の変わり方が違います。",
    "state": "実行した後の配列や変数の中身が違います。",
    "claim": "実行すると、この選択肢のとおりにはなりません。",
    "written": "実行すると、この答えのとおりにはなりません。",
    "example": "問題の例と結果が違います。",
}


class Counterexample(NamedTuple):
    inputs: Inputs
    input: str
    expected: str
    actual: str
    symptom: Symptom
    error: Diagnostic | None = None
    divergence: Divergence | None = None
    inferred: str | None = None
    """Says that the input was made up, and on what assumptions. None for one that the problem gives."""
    focus: Focus | None = None
    """For a claim, the step of the run that bears on it most."""

    @property
    def note(self) -> str:
        return "実行中にエラーで止まります。" if self.symptom == "error" and self.error else _SYMPTOMS[self.symptom]

    def to_json(self) -> CounterexampleJson:
        return {
            "input": self.input,
            "expected": self.expected,
            "actual": self.actual,
            "symptom": self.symptom,
            "note": self.note,
            "error": self.error.to_json() if self.error else None,
            "divergence": self.divergence and self.divergence._asdict(),
            "inferred": self.inferred,
            "focus": self.focus and self.focus._asdict(),
        }


class Caution(NamedTuple):
    """Why a verdict is less sure than it sounds."""

    kind: str
    message: str

    @classmethod
    def of(cls, code: str, **facts: object) -> "Caution":
        return cls(code.partition(".")[2], Diagnostic(code, **facts).cause)

    def adding(self, sentence: str) -> "Caution":
        return self._replace(message=self.message + sentence)

    def to_json(self) -> CautionJson:
        return {"kind": self.kind, "message": self.message}


class Contrast(NamedTuple):
    """An input, and by label what each choice gives on it."""

    input: str
    results: Mapping[str, str]
    is_made_up: bool

    def to_json(self) -> ContrastJson:
        return {"input": self.input, "results": dict(self.results), "is_made_up": self.is_made_up}


class Verdict(NamedTuple):
    """`mistakes` say why an answer could not be read, or is wrong without a run to show for it."""

    verdict: Overall
    blanks: Mapping[str, Mark]
    inputs_tried: int = 0
    counterexample: Counterexample | None = None
    mistakes: Sequence[Diagnostic] = ()
    alternatives: Sequence[str] = ()
    """The labels of the answers that are right, but not in the key's words."""
    is_exhaustive: bool = False
    """Whether every input that the problem allows was tried."""
    cautions: Sequence[Caution] = ()
    contrasts: Sequence[Contrast] = ()
    """For a choice that is undecided because the right one is not known."""
    slip: str = ""
    """For a wrong choice, the mistake that the problem says leads to it."""

    @property
    def headline(self) -> str:
        words = {
            "correct": "正解",
            "wrong": "不正解",
            "incomplete": "未完成",
            "invalid": "解答を読み取れません",
            "undecided": "判定できません",
        }
        return words[self.verdict] + ("（別解）" if self.verdict == "correct" and self.alternatives else "")

    def to_json(self) -> VerdictJson:
        return {
            "verdict": self.verdict,
            "blanks": {label: {"verdict": mark} for label, mark in self.blanks.items()},
            "inputs_tried": self.inputs_tried,
            "is_exhaustive": self.is_exhaustive,
            "cautions": [caution.to_json() for caution in self.cautions],
            "contrasts": [contrast.to_json() for contrast in self.contrasts],
            "counterexample": self.counterexample and self.counterexample.to_json(),
            "slip": self.slip or None,
            "alternatives": list(self.alternatives),
            "error": self.mistakes[0].to_json() if self.mistakes else None,
            "errors": [mistake.to_json() for mistake in self.mistakes],
        }
