"""Set aside what is printed around the code: line and page numbers, captions and Markdown fences."""

import re
from itertools import pairwise
from math import gcd

from ..diagnostics import Document, PseudoError
from .blanks import LABEL
from .decode import MAX_FILE_BYTES, clean
from .scan import Scan, fold
from .text import Text

_FENCE = re.compile(r" *(?:```|~~~)[\w +-]*+$")
_CAPTION = re.compile(
    rf"""\ *(?:
        [〔【](?!\ *+(?:空欄)?\ *+(?:{LABEL}|[0-9]+)?\ *[〕】])[^〕】]*[〕】]
      | [\[<(]\ *プログラム[^\]>)]*[\]>)]
      | プログラム\ *+[0-9]*:?
      | (?:図|表|リスト)\ *[0-9]++(?:[-.][0-9]++)?(?:(?![^←]*←)[\ :]+(?![をにのとが\[\ ]|から|<-).*+)?
    )\ *$""",
    re.VERBOSE,
)
_PAGE_NUMBER = re.compile(
    r" *(?:-+ *[0-9]{1,4} *-+|(?:p\.|page|ページ) *[0-9]{1,4}|[0-9]{1,4} *(?:ページ|頁)) *$", re.IGNORECASE
)
_UNFINISHED = re.compile(r"(?:[-+*/,(\[{←=<>≦≧≠をがにのと]|から|かつ|又は|\b(?:mod|and|or)) *$")
_NUMBER_WITH_SIGN = re.compile(r" *([0-9]{1,7}) *(?:[:|│]|\.(?![0-9])) ?")
# A particle or an operator after the number makes it part of a statement: `1 を出力する`.
_BARE_NUMBER = re.compile(r" *([0-9]{1,7})(?: (?! *(?:[をとのがで,+*/)}\]]|ずつ|まで|から|以[上下]|個の))|$)")
_LEADING_NUMBER = re.compile(r" *([0-9]{1,7}) ")


def read_listing(name: str, text: str) -> Text:
    """The code of a listing. Its rows stay where they were, and its document knows their printed numbers."""
    if len(text) > MAX_FILE_BYTES:
        raise PseudoError.of("file.too-large", name=name, megabytes=MAX_FILE_BYTES >> 20)
    document = Document(name, clean(text), is_listing=True)
    rows = fold(document.text).split("\n")
    code_rows = Scan(document.text).code.split("\n")
    decorations = {row for row, line in enumerate(rows) if _FENCE.match(line) or _is_caption(line, code_rows[row])}
    candidates = {row: line for row, line in enumerate(rows) if line.strip() and row not in decorations}
    numbers = _line_numbers(candidates, {row: code_rows[row] for row in candidates if code_rows[row].strip()})
    document.margins = {row: found.end() for row, found in numbers.items()}
    document.printed_numbers = _printed_numbers(numbers, len(rows))
    decorations |= {row for row, found in numbers.items() if _is_caption(rows[row][found.end() :], code_rows[row])}
    lengths = {**document.margins, **{row: len(rows[row]) for row in decorations}}
    starts = document.row_starts
    return Text.at(document.place()).replace((starts[row], starts[row] + size, "") for row, size in lengths.items())


def is_decoration(line: str) -> bool:
    """A caption, a page number or a fence."""
    return bool(_FENCE.match(fold(line)) or _is_caption(fold(line), line))


def _is_caption(line: str, code: str) -> bool:
    return bool(code.strip() and (_CAPTION.match(line) or _PAGE_NUMBER.match(line)))


def _line_numbers(lines: dict[int, str], code_rows: dict[int, str]) -> dict[int, re.Match[str]]:
    signed = {row: found for row, line in lines.items() if (found := _NUMBER_WITH_SIGN.match(line))}
    if any(row in signed for row in code_rows):
        return signed
    bare = {row: found for row, line in lines.items() if (found := _BARE_NUMBER.match(line))}
    for row in _wrapped(bare, code_rows):
        del bare[row]
    values = [int(found[1]) for found in bare.values()]
    counts_up = all(after > before or after == 1 for before, after in pairwise(values))
    return _with_continuations(bare, lines) if counts_up and 2 * len(bare) > len(code_rows) else {}


def _with_continuations(numbers: dict[int, re.Match[str]], lines: dict[int, str]) -> dict[int, re.Match[str]]:
    """In `12 ＋ b`, the number is the line's if it stands in the column and is the one that the series lacks."""
    taken = {int(found[1]) for found in numbers.values()}
    step = gcd(*(after - before for before, after in pairwise(sorted(taken)))) or 1
    completed: dict[int, re.Match[str]] = {}
    above = None
    for row, line in lines.items():
        found = numbers.get(row)
        if not found and above and (leading := _LEADING_NUMBER.match(line)):
            is_next = int(leading[1]) == int(above[1]) + step and int(leading[1]) not in taken
            found = leading if is_next and abs(leading.start(1) - above.start(1)) <= 1 else None
        if found:
            completed[row] = above = found
    return completed


def _wrapped(numbers: dict[int, re.Match[str]], code_rows: dict[int, str]) -> list[int]:
    """The rows whose number is the rest of the line above: it is out of the column, or out of step."""
    column = min((found.start(1) for found in numbers.values()), default=0) + 2
    follows_open = {row for above, row in pairwise(code_rows) if _UNFINISHED.search(code_rows[above])}
    sure = [int(found[1]) for row, found in numbers.items() if row not in follows_open]
    step = gcd(*(after - before for before, after in pairwise(sure))) or 1
    wrapped, previous = [], 0
    for row, found in numbers.items():
        is_next = int(found[1]) in (previous + step, previous + 1)
        if (row in follows_open and not is_next) or (
            found.start(1) > column + 2 and (row in follows_open or not is_next)
        ):
            wrapped.append(row)
        else:
            previous = int(found[1])
    return wrapped


def _printed_numbers(numbers: dict[int, re.Match[str]], row_count: int) -> dict[int, int]:
    """A row without a number is the rest of the numbered line above it."""
    printed: dict[int, int] = {}
    for row in range(min(numbers, default=row_count), row_count):
        printed[row] = int(numbers[row][1]) if row in numbers else printed[row - 1]
    return printed
