"""Read `--points`, for a worksheet and for its marking alike."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal

from ..diagnostics import PseudoError
from ..problem import Problem, Written, item_of
from ..source import fold, parse_label

WHOLE = "解答"  # the item of a problem that is right or wrong as a whole: a choice, or a value
Item = tuple[int, str]
"""A problem's position, and a label that points are given for."""

_SETTING = re.compile(r"(?:(.+)=)? *([0-9]{1,6}(?:\.[0-9]{1,4})?) *点?")
_NUMBERED = re.compile(r"問 ?([0-9]{1,4})[ :]*(.*)")


def items_on_paper(problem: Problem) -> list[str]:
    is_whole = problem.question.choices or isinstance(problem.question, Written)
    return [WHOLE] if is_whole else problem.items or list(problem.blank_labels) or [WHOLE]


def allot(
    settings: Sequence[str],
    problems: Sequence[Problem],
    items: Sequence[Item],
    default: Callable[[Item], Decimal] = lambda item: Decimal(1),
) -> dict[Item, Decimal]:
    """`2` is for all, `knight=2` or `問1=2` for each of a problem's, `ウ=2` for one. The narrowest wins."""
    stated = []
    for setting in (part.strip() for text in settings for part in fold(text).split(",")):
        found = _SETTING.fullmatch(setting)
        chosen = found and (_named(found[1].strip(), problems, items) if found[1] else items)
        if not found or not chosen:
            labels = "、".join(dict.fromkeys(item for _, item in items))
            wanted = f"2 のような点数か、「空欄=点数」（空欄は {labels}）"
            raise PseudoError.of("cli.bad-value", option="--points", text=setting, wanted=wanted)
        stated.append((chosen, Decimal(found[2])))
    points = {item: default(item) for item in items}
    for chosen, value in sorted(stated, key=lambda each: -len(each[0])):
        points |= dict.fromkeys(chosen, value)
    return points


def _named(text: str, problems: Sequence[Problem], items: Sequence[Item]) -> list[Item]:
    names = [fold(problem.name) for problem in problems]

    def labelled(spelled: str) -> list[Item]:
        return [item for item in items if item[1] == item_of(parse_label(spelled) or spelled)]

    name, _, spelled = text.rpartition(":")
    found = [item for item in labelled(spelled) if name in ("", names[item[0]])]
    found = found or [item for item in items if names[item[0]] == text]
    if not found and (numbered := _NUMBERED.fullmatch(text)):
        return [item for item in (labelled(numbered[2]) if numbered[2] else items) if item[0] + 1 == int(numbered[1])]
    return found
