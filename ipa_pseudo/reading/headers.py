"""Give a procedure's header back the ○ that copying lost. Without it, `show()` reads as a call."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from ..problem.paper import split_indent
from ..source import Scan
from .code import open_blocks, without_number

_BARE = re.compile(r"(?!(?:if|elseif|while|for|return|print)\b)(\w+) *\(((?:[^()←]|\([^()]*\))*)\)")
_DEFINED = re.compile(r"(?:○|function\b|手続|関数|[^:(←]*型[^:(←]*:)(?:[^:(←]*:)? *(\w+) *\(")


def with_headers(listing: str) -> str:
    lines = listing.split("\n")
    code = [without_number(line) for line in Scan(listing).code.split("\n")]
    defined = {found[1] for line in code if (found := _DEFINED.match(line.strip()))}
    headers = [(row, name) for row, name in _headers(code) if name not in defined]
    times = Counter(name for _, name in headers)
    for row in (row for row, name in headers if times[name] == 1):
        at = len(lines[row]) - len(without_number(lines[row]).lstrip())
        lines[row] = f"{lines[row][:at]}○{lines[row][at:]}"
    return "\n".join(lines)


def _headers(code: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Outside every block, with its body indented below it, or else at the head of a paragraph that goes on."""
    is_flat = len({split_indent(line)[0] for line in code if line.strip()}) == 1
    for row, line in enumerate(code):
        found = _BARE.fullmatch(line.strip())
        below = next((each for each in code[row + 1 :] if each.strip()), None)
        if not found or below is None or open_blocks(code[:row]) > 0 or not _are_parameters(found[2]):
            continue
        above = [each.strip() for each in code[:row] if not each.strip().startswith("大域")]
        opens_paragraph = not any(above) or (is_flat and not above[-1] and bool(code[row + 1].strip()))
        if split_indent(below)[0] > split_indent(line)[0] or opens_paragraph:
            yield row, found[1]


def _are_parameters(text: str) -> bool:
    return not text.strip() or all(re.fullmatch(r" *(?:.+: *)?[^\W\d]\w*(?:\[\])* *", each) for each in text.split(","))
