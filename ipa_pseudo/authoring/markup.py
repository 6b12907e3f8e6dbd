"""What every page that shows a problem needs: its prose as safe HTML, and its code as plain data."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from html import escape
from itertools import groupby
from typing import Any, Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ..diagnostics import display_width
from ..problem import Problem
from ..source import Scan, Text, find_blanks, fold, is_line_edit

Kind = Literal["text", "comment", "blank"]

_SAFE_ADDRESS = re.compile(r"https?://|mailto:|data:image/(?:png|jpeg|gif|webp);|[^:]*$", re.IGNORECASE)
_BOX_IN_PROSE = re.compile(r"(?<![A-Za-z0-9_\]])[\[［【〔]\s*(?:空欄\s*)?(\w+)\s*[\]］】〕]")
_INDENTS = " \t\u3000"


class Part(NamedTuple):
    kind: Kind
    text: str
    """For a blank, its label."""


class PrintedLine(NamedTuple):
    number: int | None
    """None in `given`, and for an empty line, a caption or the rest of a numbered line."""
    indent: int
    """In columns. The parts start after it."""
    parts: list[Part]


class Printed(NamedTuple):
    given: list[PrintedLine]
    listing: list[PrintedLine]

    @property
    def labels(self) -> list[str]:
        """Of the blanks, in the order in which they first appear."""
        return labels_in([*self.given, *self.listing])


def labels_in(lines: Sequence[PrintedLine]) -> list[str]:
    return list(dict.fromkeys(part.text for line in lines for part in line.parts if part.kind == "blank"))


def printed_lines(problem: Problem) -> Printed:
    """The code with its blanks unfilled. Of the key only the labels are used, to tell a blank inside a string."""
    spec = problem.spec
    named = {label for fills in (spec.key, *spec.choices.values()) for label in fills if not is_line_edit(label)}
    given = [line for text in spec.given for line in _trimmed(list(_lines(text, named)))]
    return Printed(given, _trimmed(list(_numbered(problem.listing, _lines(problem.listing, named)))))


def split_indent(line: str) -> tuple[int, str]:
    """The columns of a line's indentation, and what follows it."""
    rest = line.lstrip(_INDENTS)
    return display_width(line[: len(line) - len(rest)].expandtabs(4)), rest


def _lines(text: Text, named: Collection[str]) -> Iterator[PrintedLine]:
    # By character, the part that it belongs to. The offset keeps two blanks that touch apart.
    owners: list[tuple[Kind, str, int]] = [("text", "", 0)] * len(text)
    for start, end in Scan(text.string).comments:
        owners[start:end] = [("comment", "", start)] * (end - start)
    for label, span, _ in find_blanks(text, named):
        owners[span.start : span.end] = [("blank", label, span.start)] * (span.end - span.start)
    end = -1
    for line in text.string.split("\n"):
        end += 1 + len(line)
        indent, rest = split_indent(line)
        runs = groupby(range(end - len(rest), end - len(rest) + len(rest.rstrip())), owners.__getitem__)
        parts = [Part(kind, label or "".join(text.string[at] for at in run)) for (kind, label, _), run in runs]
        yield PrintedLine(None, indent, parts)


def _numbered(listing: Text, lines: Iterator[PrintedLine]) -> Iterator[PrintedLine]:
    """Also puts back the captions that reading set aside, since a statement may refer to them."""
    document = listing.document
    for row, line in enumerate(lines):
        caption = document.rows[row][document.margins.get(row, 0) :].strip()
        if line.parts:
            has_number = row in document.margins or not document.margins
            yield line._replace(number=document.line_number(row) if has_number else None)
        elif caption and not fold(caption).startswith(("```", "~~~")):
            yield PrintedLine(None, 0, [Part("comment", caption)])
        else:
            yield line


def _trimmed(lines: list[PrintedLine]) -> list[PrintedLine]:
    rows = [row for row, line in enumerate(lines) if line.parts]
    return lines[rows[0] : rows[-1] + 1] if rows else []


def markdown_html(text: str, labels: Collection[str] = ()) -> str:
    """HTML that runs and fetches nothing. `［ア］` becomes `<span class="blank">` if ア is among `labels`."""
    return str(_markdown().render(text, {"labels": labels}))


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(_SAFE_ADDRESS.match(url.strip()))


@cache
def _markdown() -> MarkdownIt:
    markdown = _Markdown("commonmark", {"html": False}).enable(["table", "strikethrough"])
    for name, rule in (("text", _text), ("softbreak", _softbreak), ("image", _image)):
        markdown.add_render_rule(name, rule)
    return markdown


def _text(_renderer: object, tokens: Sequence[Token], at: int, _options: object, env: dict[str, Any]) -> str:
    def boxed(found: re.Match[str]) -> str:
        label = fold(found[1])
        return f'<span class="blank">{label}</span>' if label in env["labels"] else found[0]

    return _BOX_IN_PROSE.sub(boxed, escape(tokens[at].content))


def _softbreak(_renderer: object, tokens: Sequence[Token], at: int, *_: object) -> str:
    """A wrapped line of Japanese goes on without a space."""
    return "\n" if at == 0 or tokens[at - 1].content[-1:].isascii() else ""


def _image(_renderer: object, tokens: Sequence[Token], at: int, *_: object) -> str:
    """Only an image that is embedded is shown. Any other leaves its description."""
    address, description = str(tokens[at].attrs["src"]), escape(tokens[at].content)
    if address.lower().startswith("data:"):
        return f'<img src="{escape(address)}" alt="{description}">'
    return f'<span class="figure">（図: {description or escape(address)}）</span>'
