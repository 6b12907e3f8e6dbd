"""The results of choices that nothing decides between, as a table for each input."""

from collections.abc import Iterator, Sequence

from ..diagnostics import display_width
from ..judge import Contrast
from .terminal import Styled
from .views import clipped, padded, wrapped

_WIDTH = 78
_LINES = 6  # of one result


def contrast_lines(contrasts: Sequence[Contrast]) -> Iterator[Sequence[Styled]]:
    if contrasts:
        yield []
        yield [("選択肢によって結果が分かれる入力", "label"), "（問題文に合う結果はどれでしょうか）"]
    for contrast in contrasts:
        yield []
        for number, line in enumerate(wrapped(contrast.input, _WIDTH - 6)):
            yield ["      " if number else ("入力: ", "label"), line]
        yield from _rows(contrast)
    if any(contrast.is_made_up for contrast in contrasts):
        yield []
        yield [("自動で作った入力を含みます。問題の条件に合わない入力は、無視してください。", "warning")]


def _rows(contrast: Contrast) -> Iterator[Sequence[Styled]]:
    """Choices with the same result share a row."""
    sharing: dict[str, list[str]] = {}
    for label, result in contrast.results.items():
        sharing.setdefault(result, []).append(label)
    rows = {" ".join(labels): result.splitlines() for result, labels in sharing.items()}
    width = max(map(display_width, rows))
    room = _WIDTH - width - 5
    same = next((at for at, lines in enumerate(zip(*rows.values(), strict=False)) if len(set(lines)) > 1), None)
    first = min(map(len, rows.values())) - 1 if same is None else same
    for heading, whole in rows.items():
        start = first if max(map(len, rows.values())) > _LINES else 0
        lines = [f"（{start:,} 行は同じ）"] * bool(start) + whole[start : start + _LINES]
        lines += ["（以下略）"] * (len(whole) > start + _LINES)
        for number, line in enumerate(part for each in lines for part in wrapped(each, room)):
            yield ["  ", (padded("" if number else heading, width), "label"), (" | ", "gutter"), clipped(line, room)]
