"""Lay a diagnostic out as lines of text: the place, the marked line, the cause and a next step."""

import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

from .model import Call, Diagnostic, Place

Role = Literal["error", "warning", "gutter", "caret", "label", "text"]

_EXCERPT_CELLS = 68  # what is left of 80 columns beside the gutter and two ellipses
_CALLS_AT_EACH_END = 4


class Part(NamedTuple):
    """A piece of the message. A terminal colours it by its role."""

    text: str
    role: Role = "text"


def display_width(text: str, *, wide_ambiguous: bool = False) -> int:
    """Terminal cells. `←` and `×` take one or two, depending on the terminal."""
    wide = "WFA" if wide_ambiguous else "WF"
    return sum(
        0 if unicodedata.combining(char) else 2 if unicodedata.east_asian_width(char) in wide else 1 for char in text
    )


def render(diagnostic: Diagnostic, *, wide_ambiguous: bool = False) -> str:
    return "".join(part.text for part in layout(diagnostic, wide_ambiguous=wide_ambiguous)).rstrip("\n")


def layout(diagnostic: Diagnostic, *, wide_ambiguous: bool = False) -> Iterator[Part]:
    place = diagnostic.place
    yield Part("警告: ", "warning") if diagnostic.kind == "warning" else Part("エラー: ", "error")
    yield Part(_printable(diagnostic.title + (f"（{_where(place)}）" if place else "")) + "\n")
    if place and place.document.text:
        yield Part("\n")
        yield from _excerpt(place, wide_ambiguous)
        if place.host and place.blank:
            yield Part(f"この解答が入る場所（{_where(place.host)}）:\n", "label")
            yield from _excerpt(place.host, wide_ambiguous, with_context=False)
    for label, sentence in (("原因: ", diagnostic.cause), ("ヒント: ", diagnostic.hint)):
        yield Part(label, "label")
        yield Part(_printable(sentence) + "\n")
    if diagnostic.suggestion:
        yield Part("もしかして: ", "label")
        yield Part(_printable(diagnostic.suggestion).replace("\n", "\n" + " " * 12) + "\n")
    if diagnostic.calls:
        yield Part("呼出しの経路（内側から）:\n", "label")
        yield from (Part(f"  {_printable(line)}\n") for line in _chain(diagnostic.calls))


def _where(place: Place) -> str:
    document = place.document
    is_argument = len(document.rows) == 1 and not document.is_listing
    return document.name if is_argument else f"{document.name} {place.line}行目"


def _printable(text: str) -> str:
    # A control character in somebody's file must not drive the reader's terminal.
    return "".join("\ufffd" if char != "\n" and unicodedata.category(char) in ("Cc", "Cs") else char for char in text)


def _excerpt(place: Place, wide_ambiguous: bool, *, with_context: bool = True) -> Iterator[Part]:
    def width(text: str) -> int:
        return display_width(text, wide_ambiguous=wide_ambiguous)

    def fit(text: str, cells: int) -> str:
        kept = text[:cells]
        while width(kept) > cells:
            kept = kept[:-1]
        return kept if kept == text else kept + "…"

    def tidy(text: str) -> str:
        return _printable(text.replace("\t", "    "))

    document, row = place.document, place.row
    line, margin = document.rows[row], document.margins.get(row, 0)
    start = max(place.column - 1, margin)
    end = start + place.end - place.start
    before, marked, after = tidy(line[margin:start][-200:]), tidy(line[start:end][:200]), tidy(line[end:][:200])
    is_scrolled = width(before + marked) > _EXCERPT_CELLS
    if is_scrolled:
        before = fit(before[::-1], max(20, _EXCERPT_CELLS - width(marked)))[::-1]
    gutter = max(3, len(str(place.line)))
    # Only a listing shows the line above: in a problem file, that line could be the key.
    if with_context and document.is_listing and row and not is_scrolled:
        above = document.rows[row - 1][document.margins.get(row - 1, 0) :]
        if above.strip():
            yield Part(f"{document.line_number(row - 1):>{gutter}} | ", "gutter")
            yield Part(fit(tidy(above[:200]), _EXCERPT_CELLS) + "\n")
    yield Part(f"{place.line:>{gutter}} | ", "gutter")
    yield Part(fit(before + marked + after, _EXCERPT_CELLS + 2) + "\n")
    yield Part(f"{'':>{gutter}} | ", "gutter")
    yield Part(" " * width(before) + "^" * max(1, min(width(marked), _EXCERPT_CELLS - width(before))) + "\n", "caret")


def _chain(calls: tuple[Call, ...]) -> Iterator[str]:
    omitted = calls[_CALLS_AT_EACH_END:-_CALLS_AT_EACH_END]
    for number, call in enumerate(calls):
        if omitted and number == _CALLS_AT_EACH_END:
            yield f"…（{sum(call.times for call in omitted):,} 回の呼出しを省略）"
        if not _CALLS_AT_EACH_END <= number < _CALLS_AT_EACH_END + len(omitted):
            origin = f"（{_where(call.place)}から）" if call.place else ""
            yield call.function + origin + (f" 再帰 {call.times:,} 回" if call.times > 1 else "")
