"""A statement for Google Forms, which shows plain text in a proportional font and runs spaces together."""

import re
from html.parser import HTMLParser
from typing import NamedTuple

from ...problem.paper import split_indent
from .online import boxed

_DATA = re.compile(r"data:([^;,]*);base64,(.*)", re.DOTALL)
_OPENINGS = {"blockquote": "> ", "br": "\n", "hr": "――――\n", "s": "（取り消し: ", "td": "｜", "th": "｜"}
_CLOSINGS = {"s": "）", "tr": "｜\n"} | dict.fromkeys(("p", "li", "h1", "h2", "h3", "h4", "h5", "h6"), "\n")


class Picture(NamedTuple):
    description: str
    type: str = ""
    base64: str = ""


def plain_pieces(html: str) -> list[str | Picture]:
    """Texts, perhaps empty, with a picture between each two. `html` is what `markdown_html` makes."""
    reader = _Reader()
    reader.feed(html)
    reader.close()
    return [re.sub("\n\n+", "\n", each).strip("\n") if isinstance(each, str) else each for each in reader.pieces]


def indented(columns: int, text: str) -> str:
    """With spaces that are never run together: ideographic ones, and no-break ones inside the line."""
    kept = re.sub("  +", lambda found: "\xa0" * len(found[0]), text)
    return "　" * (columns // 2) + "\xa0" * (columns % 2) + kept


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str | Picture] = [""]
        self._lists: list[int | None] = []  # for each open list, its next number
        self._inside = ""  # "pre" or "blank"
        self._link = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        self._write(_OPENINGS.get(tag, ""))
        if tag == "img":
            found = _DATA.fullmatch(given["src"])
            self.pieces += [Picture(given["alt"], *(found.groups() if found else ())), ""]
        elif tag in ("ul", "ol"):
            self._lists.append(int(given.get("start", 1)) if tag == "ol" else None)
        elif tag == "li":
            number = self._lists[-1]
            self._write("\n" + "　" * (len(self._lists) - 1) + ("・" if number is None else f"{number}. "))
            self._lists[-1] = None if number is None else number + 1
        elif tag == "a":
            self._link = given["href"]
        elif tag == "pre" or given.get("class") == "blank":
            self._inside = given.get("class", tag)

    def handle_endtag(self, tag: str) -> None:
        self._write(f"（{self._link}）" if tag == "a" else _CLOSINGS.get(tag, ""))
        if tag in ("ul", "ol"):
            self._lists.pop()
        elif tag in ("pre", "span"):
            self._inside = ""

    def handle_data(self, data: str) -> None:
        if self._inside == "pre":
            self._write("\n" + "\n".join(f"│{indented(*split_indent(line))}" for line in data.splitlines()) + "\n")
        elif self._inside == "blank":
            self._write(boxed(data))
        elif data != "\n":  # that alone lies between two tags
            self._write(indented(0, data.replace("\n", " ")))

    def _write(self, text: str) -> None:
        self.pieces[-1] = f"{self.pieces[-1]}{text}"
