"""Cut a question's text into its statement, program, choices and stated answer, and set the rest aside."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..source import Scan, fold
from ..source.listing import is_decoration
from .choices import has_several_lists
from .code import CodeReader, has_code_shape, open_blocks, without_number
from .headers import with_headers
from .labels import SCHEMES, Mark, label_runs, likelihood

_CHOICES_HEADING = re.compile(
    r"^[ 【〔《\[(<■●○#*]*(?:.{1,12}に関する|[a-h, ~]+の)?(?:[解回]答群|選択肢)[ 】〕》\])>:*]*", re.MULTILINE
)
_ANSWER_HEADING = re.compile(
    r"^[^\w\n]*(?:正解|正答|答え?|解答例?|Answer)(?:[ 】〕》\])>:*=はが→]+|$)", re.MULTILINE | re.IGNORECASE
)
_CORRECTION = re.compile("(?<!不)正[解答] *[はが:]|正しくは,?|正しい(?:答え|の)は,?")
_EXPLANATION_HEADING = re.compile(r"^[^\w\n]*(?:解答と解説|解答・解説|解説|考え方)(?:[ 】〕》\])>:*]+|$)", re.MULTILINE)
_SENTENCE = re.compile(r"[。?]|(?:選べ|どれか|なさい|ください|とする)[.]?$|[{}]|\. *$")
_TABLE_ROW = re.compile(r"\S(?:\t| {2,}|\u3000| *\| *)\S|^\W*(?:-?[0-9.]+[ ,]+)+-?[0-9.]+$")
_ANSWER_FORM = re.compile(r"^.{0,8}解答欄\W?$", re.MULTILINE)  # its rows are labelled like choices
_PROGRAM_CAPTION = re.compile(r"[〔【\[(（]プログラム[^〕】\])）]{0,3}[〕】\])）]")
_QUESTION_NUMBER = re.compile(
    r" *[【\[]?(?:問題?|Q\.?|例題|第) *[0-9]+(?:-[0-9]+)?問?(?:[】\].:)] *| +(?![はのをにと]))"
)
_LEAST_CODE = 3  # in the weights of `_weight`: two lines, or one that is surely code


class Parts(NamedTuple):
    """Each as it stood in the text, so that a user can move a boundary."""

    title: str = ""
    statement: str = ""
    listing: str = ""
    choices: str = ""
    answer: str = ""
    explanation: str = ""


def parts_of(text: str) -> Parts:
    """The listing is empty if the text has no program."""
    text = re.sub(r"([^\S\n]{200})[^\S\n]+", r"\1", text)  # wider than any page, and slow to search
    text = "\n".join(each for line in text.split("\n") for each in _unfolded(line))
    reader = CodeReader(text.split("\n"))
    text, answer, explanation = _without_solution(text, reader)
    form = _ANSWER_FORM.search(text)
    if (
        form
        and _program_rows(text[: form.start()].split("\n"), reader)
        and not _CHOICES_HEADING.search(text, form.end())
    ):
        text = text[: form.start()]
    body, choices, notes = _without_choices(text, reader)
    lines = body.split("\n")
    rows = _program_rows(lines, reader)
    first = min(rows, default=len(lines))
    title, opening = _without_heading(lines[:first])
    later = [line for row, line in enumerate(lines) if row > first and row not in rows and _says_something(line)]
    statement = "\n".join([*opening, *later, *notes]).strip("\n")
    listing = with_headers("\n".join(lines[row] for row in rows).strip("\n"))
    return Parts(title, re.sub(r"\n\s*\n+", "\n\n", statement), listing, choices, answer, explanation)


def _unfolded(line: str) -> list[str]:
    """A program whose line ends were lost is cut after the longest stretch that is one clause, again and again."""
    start = _PROGRAM_CAPTION.search(line)
    header = re.search(r"(?<!\S)(?:[○〇◯](?=[^。\s]+[:：(（])|function )", line)
    at = start.end() if start else header.start() if header else len(line)
    words = line[at:].split()
    if not 6 < len(words) < 2000 or len(re.findall(r"←|\b(?:end\w+|return)\b", line[at:])) < 2:
        return [line]
    reader, lines = CodeReader(re.split(r" (?=\S+[:：] |\S+ ←|for |○)", line[at:])), [line[:at]]
    while words:
        sizes = range(min(len(words), 30), 0, -1)
        size = next((size for size in sizes if _is_one_clause(" ".join(words[:size]), reader)), None)
        if size is None:
            return [*lines, " ".join(words)] if lines[1:] else [line]
        lines.append(" ".join(words[:size]))
        del words[:size]
    return lines


def _is_one_clause(code: str, reader: CodeReader) -> bool:
    return reader.clauses(code) == 1 or (not reader.reads(code) and reader.reads_with_blanks(code))


def _without_solution(text: str, reader: CodeReader) -> tuple[str, str, str]:
    """A heading counts only after the program: `答え` may as well be a variable or a button above it."""
    folded = fold(text)
    headings = sorted((*_ANSWER_HEADING.finditer(folded), *_EXPLANATION_HEADING.finditer(folded)), key=re.Match.start)
    for heading in headings[:20]:
        line = text[heading.start() :].partition("\n")[0]
        is_code = has_code_shape(line) or ("=" in fold(line) and reader.reads(line))
        if not is_code and _program_rows(text[: heading.start()].split("\n"), reader):
            explanation = _EXPLANATION_HEADING.search(folded, heading.start())
            return (
                text[: heading.start()],
                _answer_in(folded, heading.start()),
                text[explanation.end() :].strip() if explanation else "",
            )
    return text, "", ""


def _answer_in(folded: str, start: int) -> str:
    """A note may tell a mistaken answer beside the right one. Where the letters differ, none is taken."""
    headings = [*_ANSWER_HEADING.finditer(folded, start)]
    first = next(filter(None, (_stated(folded[found.end() :]) for found in headings)), "")
    others = {_stated(folded[found.end() :]) for found in _CORRECTION.finditer(folded, start)}
    series = next((each for each in SCHEMES if first and first in each), "")
    return "" if any(other in series for other in others - {"", first}) else first


def _stated(rest: str) -> str:
    found = re.match(
        r"""[\s*:は(【\["]*([ア-トA-Ja-j①-⑩1-9])(?![ァ-ヺーA-Za-z0-9]|\W*(?:不正解|誤り|間違|で[はも]な|×))""",
        Scan(rest[:40].replace("「", " ").replace("」", " ")).code,
    )
    return found[1] if found else ""


def _without_choices(text: str, reader: CodeReader) -> tuple[str, str, list[str]]:
    """Also gives the notes that follow the choices."""
    headings = [
        found for found in _CHOICES_HEADING.finditer(fold(text)) if not text.startswith((*"のかをにはで",), found.end())
    ]
    heading = next((found for found in headings[:20] if _program_rows(text[: found.start()].split("\n"), reader)), None)
    if heading and has_several_lists(text):
        # No one letter answers such a question: its answers are written out, with its lists in the statement.
        return text[: heading.start()], "", [text[heading.start() :]]
    if heading:
        text = f"{text[: heading.end()]}\n{text[heading.end() :]}"
    runs = [run for run in label_runs(text) if _may_be_choices(run, text, reader, heading and heading.end())]
    if not runs:
        return text, "", []
    if heading:
        run = max(runs, key=lambda run: (-text.count("\n", 0, run[0].start) // 6, *likelihood(run), -run[0].start))
    else:
        run = max(runs, key=lambda run: (*likelihood(run), run[0].start))
    start = heading.start() if heading else _table_start(text, run[0].start)
    end = _end_of_choices(run, text, reader)
    notes = [line for line in text[end:].split("\n") if re.match(r"\s*(?:※|注|ただし|なお|ここで)", line)]
    return text[:start], text[start:end].strip("\n"), notes


def _may_be_choices(run: Sequence[Mark], text: str, reader: CodeReader, after: int | None) -> bool:
    ends = [*(mark.start for mark in run[1:]), len(text)]
    if not all(text[mark.end : end].strip() for mark, end in zip(run, ends, strict=True)):
        return False
    if after is not None:
        return run[0].start >= after
    lines = text[: run[0].start].split("\n")
    program = [lines[row] for row in _program_rows(lines, reader)]
    # Blanks that stand alone on their lines, and line numbers, look like labels too. But then the program goes on.
    rest = text[run[0].start :].split("\n")
    return bool(program) and not _defines(rest[:1]) and (open_blocks(program) <= 0 or open_blocks(rest) >= 0)


def _table_start(text: str, start: int) -> int:
    """The lines above the first choice that only name the blanks belong to the choices."""
    header = re.search(
        r"(?:^[ |:()\[\]【】-]*(?:(?:空欄)?(?:[a-hA-HXYZア-ク①-⑧]|(?<=\()[1-8])(?![\w])[ |()\[\]【】]*)*\n)*\Z",
        fold(text[:start])[-200:],
        re.MULTILINE,
    )
    return start - len(header[0]) if header else start


def _end_of_choices(run: Sequence[Mark], text: str, reader: CodeReader) -> int:
    """The last choice is as long as the others, and longer only by lines that are indented or are code."""
    earlier = [text[mark.end : following.start].strip() for mark, following in pairwise(run)]
    usual = max(len([line for line in each.split("\n") if line.strip()]) for each in earlier)
    has_gaps = any(re.search(r"\n\s*\n", each) for each in earlier)
    end, taken = run[-1].end, 0
    for line in text[end:].split("\n"):
        is_further = line[:1].isspace() or (usual > 1 and reader.reads(line))
        if taken and ((not line.strip() and not has_gaps) or (taken >= usual and not is_further)):
            break
        end, taken = end + len(line) + 1, taken + bool(line.strip())
    return end


def _program_rows(lines: Sequence[str], reader: CodeReader) -> list[int]:
    """The stretch in which code most outweighs prose, and any other that defines a function or is as sure."""
    weights = _weights(lines, reader)
    stretches = []
    start, total, best = 0, 0, (0, 0, 0)
    for row, weight in enumerate([*weights, -len(lines) * 3 - 1]):
        total += weight if weight >= 0 or open_blocks(lines[start:row]) <= 0 or row == len(lines) else 0
        if weight > 0 and total > best[0]:
            best = total, start, row + 1
        if total <= max(best[0] - 5, 0):
            stretches.append(best)
            start, total, best = row + 1, 0, (0, 0, 0)
    most = max((weight for weight, *_ in stretches), default=0)
    kept = [
        (start, end)
        for weight, start, end in stretches
        if weight >= _LEAST_CODE and (weight == most or _defines(lines[start:end]))
    ]
    return [
        row for start, end in kept for row in range(_with_comments_above(lines, start), _with_body_below(lines, end))
    ]


def _weights(lines: Sequence[str], reader: CodeReader) -> list[int]:
    comments = [found.span() for found in re.finditer(r"/\*.*?\*/", fold("\n".join(lines)), re.DOTALL)]
    weights: list[int] = []
    position = 0
    for row, line in enumerate(lines):
        is_in_comment = any(start < position < end for start, end in comments)
        position += len(line) + 1
        if len(weights) == row:
            wrapped = (
                size
                for size in (2, 3)
                if has_code_shape(line)
                and not reader.reads_with_blanks(line)
                and reader.reads_with_blanks("\n".join(map(without_number, lines[row : row + size])))
            )
            size = next(wrapped, 1)
            weights += (
                [0 if is_in_comment else _weight(line, reader)] if size == 1 else [2] * len(lines[row : row + size])
            )
    return weights


def _weight(line: str, reader: CodeReader) -> int:
    code = Scan(without_number(line)).code.strip()
    if not code or is_decoration(line):
        return 0
    if reader.reads_with_blanks(line):
        return 3 if has_code_shape(line) else 2
    if has_code_shape(line) and "。" not in code:
        return 2
    is_rest_of_line = line[:1].isspace() and re.match(r"かつ|又は|または|and\b|or\b|[-+*/(]", code)
    return 1 if is_rest_of_line else 0 if len(code) < 6 and code.isascii() else -3 if _SENTENCE.search(code) else -2


def _defines(lines: Sequence[str]) -> bool:
    return any(re.match(r"○|function\b|大域|class\b|クラス", fold(without_number(line)).strip()) for line in lines)


def _with_comments_above(lines: Sequence[str], start: int) -> int:
    """A stretch starts after the last line of prose, so it may open with empty lines and captions."""
    while not lines[start].strip() or is_decoration(lines[start]):
        start += 1
    while start and fold(lines[start - 1]).lstrip().startswith(("//", "/*")):
        start -= 1
    return start


def _with_body_below(lines: Sequence[str], end: int) -> int:
    """A last line that is a blank or prose cannot be read, but its indentation shows where it belongs."""
    while (
        end < len(lines)
        and re.match(r"(?: {2,}|\t|\u3000)\S", lines[end])
        and lines[end - 1][:1].isspace()
        and not is_decoration(lines[end])
    ):
        if "。" in lines[end]:
            break
        end += 1
    return end


def _without_heading(lines: Sequence[str]) -> tuple[str, list[str]]:
    """Above the first sentence are the title and the page's furniture."""
    first = next((row for row, line in enumerate(lines) if _SENTENCE.search(fold(line)) or len(line) > 30), len(lines))
    title = next((line.strip() for line in lines[:first] if re.match(r"\s*(?:問|第|Q|演習|練習|例題)", fold(line))), "")
    opening = [line for line in lines[first:] if not is_decoration(line) or re.match(r"\s*[図表]", line)]
    if opening and (number := _QUESTION_NUMBER.match(fold(opening[0]))):
        title, opening[0] = opening[0][: number.end()].strip(), opening[0][number.end() :]
    return title, opening


def _says_something(line: str) -> bool:
    return bool(_SENTENCE.search(fold(line)) or _TABLE_ROW.search(line.strip()))
