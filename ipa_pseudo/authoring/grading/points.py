"""What each blank is worth."""

import re
from collections.abc import Sequence
from decimal import Decimal

from ...diagnostics import PseudoError
from ...problem import item_of
from ...source import fold
from .answers import items_of
from .columns import Layout
from .questions import Question, named_targets

Item = tuple[int, str]
"""A question's position, and a label that points are given for."""

_SETTING = re.compile(r"(?:(.+)=)? *([0-9]{1,6}(?:\.[0-9]{1,4})?) *点?")


def read_points(settings: Sequence[str], questions: Sequence[Question], layout: Layout) -> dict[Item, Decimal]:
    """One point each, then `2` for all, `knight=2` for each of a problem's, `ウ=2` for one. The narrowest wins."""
    items = [(at, item) for at, each in enumerate(questions) for item in items_of(each, layout.answers[at])]
    stated = []
    for setting in (part.strip() for text in settings for part in fold(text).split(",")):
        found = _SETTING.fullmatch(setting)
        targets = named_targets(found[1], questions) if found and found[1] else []
        chosen = [
            (at, item)
            for at, item in items
            if (found and not found[1])
            or any(at == owner and item_of(label or item) == item for owner, label in targets)
        ]
        if not found or not chosen:
            labels = "、".join(dict.fromkeys(item for _, item in items))
            wanted = f"2 のような点数か、「空欄=点数」（空欄は {labels}）"
            raise PseudoError.of("cli.bad-value", option="--points", text=setting, wanted=wanted)
        stated.append((chosen, Decimal(found[2])))
    points = dict.fromkeys(items, Decimal(1))
    for chosen, value in sorted(stated, key=lambda each: -len(each[0])):
        points |= dict.fromkeys(chosen, value)
    return points


def as_number(points: Decimal) -> float:
    """Whole points stay whole in JSON and in a cell."""
    return int(points) if points == int(points) else float(points)
