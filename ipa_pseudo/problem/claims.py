"""Choices for a question without blanks. Each claims a result, an output, a count or an input.

`[question]` holds the part of a case that the question states, and a choice holds the rest.
"""

from typing import NamedTuple

from ..engine import Inputs
from .cases import Case, describe_inputs, read_case
from .table import Table

_INPUT_KEYS = ("set", "eval", "stdin")
_CLAIM_KEYS = (*_INPUT_KEYS, "value", "output", "error", "executed", "times_true", "text")


class Claim(NamedTuple):
    """`text` is the choice as it is shown. It is right if running `case` meets the case's expectations."""

    text: str
    case: Case
    is_input: bool


def is_claim(choice: Table) -> bool:
    return any(key in choice for key in _CLAIM_KEYS)


def read_claim(question: Case, choice: Table, label: str, choices: Table) -> Claim:
    own = read_case(0, choice, is_part=True)
    inputs = Inputs(
        {**question.inputs.settings, **own.inputs.settings},
        [*own.inputs.code, *question.inputs.code],
        stdin=own.inputs.stdin or question.inputs.stdin,
    )
    case = Case(
        0,
        inputs,
        value=own.value or question.value,
        output=question.output if own.output is None else own.output,
        error=own.error or question.error,
        executed={**question.executed, **own.executed},
        times_true={**question.times_true, **own.times_true},
    )
    if not case.expects_anything or (case.value and not inputs.code):
        choices.refuse(
            label, "[question] と合わせて、実行の仕方（eval など）と結果（value、output など）が決まる選択肢"
        )
    is_input = any(key in choice for key in _INPUT_KEYS)
    return Claim(
        choice.get("text", str) or (describe_inputs(own.inputs) if is_input else _claimed(own)), case, is_input
    )


def _claimed(case: Case) -> str:
    counts = [*case.executed.items(), *case.times_true.items()]
    parts = [
        case.value.string if case.value else "",
        " / ".join((case.output or "").strip().splitlines()),
        case.error and ("終わらない" if case.error == "step-limit" else f"エラー（{case.error}）"),
        *(f"{marker}: {count} 回" if len(counts) > 1 else f"{count} 回" for marker, count in counts),
    ]
    return "、".join(filter(None, parts))
