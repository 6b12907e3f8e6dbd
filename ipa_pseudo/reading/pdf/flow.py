"""Run the pages together: drop their furniture, undo the wrapping of prose, and keep the indentation of the rest."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce

from ...source import fold
from ..code import LINE_NUMBER, has_code_shape
from .lines import Line, run_on

_PAGE_NUMBER = re.compile(r"[-(]?(?:[Pp]\.?|[Pp]age)?[0-9]{1,3}(?:(?:/|of)[0-9]{1,3})?(?:ページ|頁)?[-)]?")
_FILLER = re.compile(r"\W*(?:メモ用紙|計算用紙|余白|このページは白紙です)\W*|©.*")
_HEADING = re.compile(r"\W*(?:問題? ?[0-9]|第 ?[0-9]+ ?問|Q[0-9]|解答群|プログラム)")
_OPENS_ITEM = re.compile(r"[ア-ト] |[・•]|\([0-9]+\) |問 ?[0-9]+ ")
_BLANK_LINE = 2.35  # ems between baselines


def running_text(pages: Sequence[tuple[float, Sequence[Line]]]) -> str:
    """Each page is its height and its lines."""
    lines = _end_to_end(_without_furniture(pages))
    if not lines:
        return ""
    margin = min(line.left for line in lines)
    ((em, _),) = Counter(round(line.size, 1) for line in lines).most_common(1)
    written: list[str] = []
    above = lines[0]
    for paragraph in _paragraphs(lines):
        first = paragraph[0]
        in_table = first.is_table_row and above.is_table_row and abs(first.left - above.left) < em
        if not in_table and first.baseline - above.baseline > _BLANK_LINE * first.size:
            written.append("")
        indent = (
            0
            if first.is_table_row or (paragraph[1:] and not _is_numbered(first))
            else round(2 * (first.left - margin) / em)
        )
        written.append(" " * min(indent, 120) + reduce(run_on, (line.text for line in paragraph)))
        above = paragraph[-1]
    return "\n".join(written) + "\n"


def _without_furniture(pages: Sequence[tuple[float, Sequence[Line]]]) -> list[list[Line]]:
    outliers = [list(_outliers(height, lines)) for height, lines in pages]
    repeats = Counter(key for lines in outliers for key in set(map(_likeness, lines)))

    def is_furniture(line: Line, height: float) -> bool:
        edge = min(line.baseline, height - line.baseline) / height
        if _PAGE_NUMBER.fullmatch(_squeezed(line)):
            return True
        is_repeated = repeats[_likeness(line)] >= max(2, len(pages) / 3)
        is_content = has_code_shape(line.text) or _HEADING.match(fold(line.text)) or "。" in line.text
        return edge < 0.035 or (is_repeated and edge < 0.09 and not is_content)

    return [
        [
            line
            for line in lines
            if not _FILLER.fullmatch(_squeezed(line)) and not (line in outer and is_furniture(line, height))
        ]
        for (height, lines), outer in zip(pages, outliers, strict=True)
    ]


def _outliers(height: float, lines: Sequence[Line]) -> Iterator[Line]:
    """The line or two at the head and at the foot, if they stand apart from the rest."""
    for inward in (lines, lines[::-1]):
        for count, line in enumerate(inward[:2], 1):
            if line.is_table_row or min(line.baseline, height - line.baseline) > 0.13 * height:
                break
            if all(abs(inner.baseline - line.baseline) > 2 * line.size for inner in inward[count : count + 1]):
                yield from inward[:count]


def _squeezed(line: Line) -> str:
    return fold(line.text).replace(" ", "")


def _likeness(line: Line) -> tuple[int, str]:
    return round(line.baseline / 3), re.sub("[0-9]+", "0", _squeezed(line))


def _end_to_end(pages: Sequence[Sequence[Line]]) -> list[Line]:
    """As on one long page. What a page leaves unused at its foot stays as a gap."""
    foot = max((page[-1].baseline for page in pages if page), default=0)
    lines: list[Line] = []
    top = 0.0
    for page in filter(None, pages):
        offset = top - page[0].baseline
        lines += (line._replace(baseline=line.baseline + offset) for line in page)
        is_full = foot - page[-1].baseline < 3 * page[-1].size
        top = lines[-1].baseline + page[-1].size * (1.5 if is_full else 3)
    return lines


def _paragraphs(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """Lines that reach the right margin are one with the next, if they come to the end of a sentence."""
    rights = sorted(line.right for line in lines if re.search("[，、。]", line.text) and not line.is_table_row)
    margin = rights[len(rights) * 9 // 10] if rights else 0
    start = 0
    while start < len(lines):
        end = start + 1
        while end < len(lines) and _wraps(lines[end - 1], lines[end], margin):
            end += 1
        while end < len(lines) and _hangs(lines[end], lines[end - 1], lines[start], margin):
            end += 1
        run = lines[start:end]
        if any("。" in line.text for line in run) or _is_numbered(run[0]):
            yield run
        else:
            yield from ([line] for line in run)
        start = end


def _is_numbered(line: Line) -> bool:
    """As a line of a listing, whose number stands well apart."""
    return bool(LINE_NUMBER.match(fold(line.text)) and re.match(r"\d+\W?  ", line.text))


def _hangs(line: Line, above: Line, first: Line, margin: float) -> bool:
    """Whether this is the rest of a numbered line that was too long for the page."""
    return (
        _is_numbered(first)
        and not _is_numbered(line)
        and line.left > first.left + 2 * first.size
        and line.baseline - above.baseline < 2 * line.size
        and _is_full(above, line, margin)
    )


def _is_full(line: Line, below: Line, margin: float) -> bool:
    word = re.match(r"\[ .{1,2} \]|[!-~]*", below.text)
    needed = (3 + (0.6 * len(word[0]) if word else 0) + 3 * below.text.startswith("[ ")) * line.size
    return line.right + needed > margin


def _wraps(line: Line, below: Line, margin: float) -> bool:
    return (
        _is_full(line, below, margin)
        and not (_is_numbered(line) or _is_numbered(below))
        and below.baseline - line.baseline < 2.8 * line.size
        and not (line.is_table_row or below.is_table_row or line.text.endswith("。") or "//" in fold(line.text))
        and not _OPENS_ITEM.match(fold(below.text))
        and not any(has_code_shape(each.text) and "。" not in each.text for each in (line, below))
    )
