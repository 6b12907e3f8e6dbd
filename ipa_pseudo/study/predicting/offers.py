"""The values to choose from. They stand in their own order, and the right one is as likely to be at any place in it."""

import math
from collections.abc import Iterator, Sequence

from ...problem.generation.dice import Dice
from ...runtime import Instance, Value, literal
from ...runtime.values import REALS, Byte
from .prediction import Offer
from .witness import Seen

_OFFERS = 4
_LONGEST = 24  # characters, which still fit a phone's button

Slips = Sequence[tuple[Seen, str]]


def offers_for(right: Seen, slips: Slips, nearby: Sequence[Seen], dice: Dice) -> list[Offer]:
    """Empty for a value that cannot be put on a button, such as an array."""
    kind = _kind(right.value)
    if kind is None or len(right.text) > _LONGEST:
        return []
    if kind is bool:
        return [Offer("true"), Offer("false")]
    alike = [(seen, slip) for seen, slip in slips if _is_plausible(seen, right)]
    if kind in (int, float, Byte):
        others = [Seen(literal(each), each) for each in _neighbours(right.value, [s.value for s, _ in alike], dice)]
    else:
        others = [*nearby, *_near_misses(right.value)]
    wrong: dict[str, tuple[Seen, str]] = {}
    for seen, slip in [*dice.shuffled(alike), *((each, "") for each in others if _is_plausible(each, right))]:
        wrong.setdefault(seen.text, (seen, slip))
    lower = [each for each in wrong.values() if _order(each[0]) < _order(right)]
    higher = [each for each in wrong.values() if _order(each[0]) > _order(right)]
    place = min(max(dice.below(_OFFERS), _OFFERS - 1 - len(higher)), len(lower))
    chosen = [*lower[:place], (right, ""), *higher[: _OFFERS - 1 - place]]
    return [Offer(seen.text, slip) for seen, slip in sorted(chosen, key=lambda each: _order(each[0]))]


def _kind(value: Value) -> type | None:
    if value is None or isinstance(value, Instance):
        return Instance
    if type(value) in REALS:
        return float if math.isfinite(value) else None
    return type(value) if type(value) in (bool, int, Byte, str) else None


def _is_plausible(wrong: Seen, right: Seen) -> bool:
    kind, wanted = _kind(wrong.value), _kind(right.value)
    if (
        wrong.text == right.text
        or len(wrong.text) > _LONGEST
        or kind not in (wanted, int if wanted is float else wanted)
    ):
        return False
    # Where nothing is negative but 0 is near, negative offers would be seen through, and so would their absence.
    return kind not in (int, float) or wrong.value >= 0 or right.value < _OFFERS - 1


def _order(seen: Seen) -> tuple[float, str]:
    return (seen.value, "") if isinstance(seen.value, int | float) else (len(seen.text), seen.text)


def _neighbours(right: Value, slips: Sequence[Value], dice: Dice) -> Iterator[Value]:
    """Those of the wrong values too, or the right one would be the one that has company."""
    for distance in range(1, _OFFERS):
        for value in dice.shuffled([right, *slips]):
            if type(value) is Byte:
                yield from (Byte(value ^ 1 << dice.below(8)) for _ in range(2))
            else:
                yield from (value - distance, value + distance)


def _near_misses(right: Value) -> list[Seen]:
    if not isinstance(right, str):
        return [Seen("未定義", None)]
    texts = (right[::-1], right[:-1], right[1:], right + right[-1:]) if len(right) > 1 else ()
    return [Seen(literal(text), text) for text in texts]
