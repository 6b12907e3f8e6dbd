"""Choices for a question without blanks. Each claims a result, an output, a count or an input.

`[question]` holds the part of a case that the question states, and a choice holds the rest.
"""

from typing import NamedTuple

from ..engine import Inputs
from ..source import Fills
from .cases import Case, describe_inputs, read_case
from .table import Table

_INPUT_KEYS = ("set", "eval", "stdin")
_CLAIM_KEYS = (*_INPUT_KEYS, "value", "output", "error", "executed", "times_true", "state", "printed", "text")


class Claim(NamedTuple):
    """It is right if its part and the question's together make a case that is met."""

    part: Case
    is_input: bool = False
    wording: str = ""
    """The choice as it is shown, where that should differ from what it claims."""
    slip: str = ""
    """The mistake that leads to this choice."""

    @property
    def text(self) -> str:
        return self.wording or (describe_inputs(self.part.inputs) if self.is_input else _claimed(self.part))

    @property
    def fills(self) -> Fills:
        return {}

    def completing(self, stated: Case) -> Case:
        own = self.part
        return Case(
            inputs=Inputs(
                {**stated.inputs.settings, **own.inputs.settings},
                [*own.inputs.code, *stated.inputs.code],
                stdin=own.inputs.stdin or stated.inputs.stdin,
            ),
            value=own.value or stated.value,
            output=stated.output if own.output is None else own.output,
            error=own.error or stated.error,
            executed={**stated.executed, **own.executed},
            times_true={**stated.times_true, **own.times_true},
            state=own.state or stated.state,
            printed=stated.printed if own.printed is None else own.printed,
            at=own.at or stated.at,
            is_loose=own.is_loose or stated.is_loose,
        )


def is_claim(choice: Table) -> bool:
    return any(key in choice for key in _CLAIM_KEYS)


def read_claim(stated: Case, choice: Table, label: str, choices: Table) -> Claim:
    is_input = any(key in choice for key in _INPUT_KEYS)
    wording, slip = (choice.get(key, str) or "" for key in ("text", "slip"))
    claim = Claim(read_case(0, choice, is_part=True), is_input, wording, slip)
    case = claim.completing(stated)
    lacks_moment = case.at is None and (case.state or case.printed is not None)
    if not case.expects_anything or (case.value and not case.inputs.code) or lacks_moment:
        choices.refuse(
            label, "[question] と合わせて、実行の仕方（eval など）と結果（value、output など）が決まる選択肢"
        )
    return claim


def _claimed(case: Case) -> str:
    counts = [*case.executed.items(), *case.times_true.items()]
    parts = [
        case.value.string if case.value else "",
        case.state.string if case.state else "",
        " / ".join((case.output or case.printed or "").strip().splitlines()),
        case.error and ("終わらない" if case.error == "step-limit" else f"エラー（{case.error}）"),
        *(f"{marker}: {count} 回" if len(counts) > 1 else f"{count} 回" for marker, count in counts),
    ]
    return "、".join(filter(None, parts))
