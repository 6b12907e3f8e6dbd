"""What the listing says at a span: its own words, without comments, with each blank apart."""

import re
from collections.abc import Iterator
from itertools import accumulate, groupby
from typing import NamedTuple

from ...diagnostics import Place
from ...source import Span, Text, find_blanks
from ...syntax.parser import scanned
from .lettering import Run, Words, joined

_HEAD = re.compile(
    r"(?:○|(?:function|else ?if|if|while|for)(?![A-Za-z0-9_]))?\s*(.*?)\s*(?:(?<![A-Za-z0-9_])(?:then|do)\s*)?",
    re.DOTALL,
)
_NEXT_LINE = re.compile(r"\s+(\S.*)")


class _Swap(NamedTuple):
    """What is written for the text up to `end`."""

    end: int
    run: Run


class Wording:
    def __init__(self, listing: Text) -> None:
        self._text = listing
        self._code = scanned(listing)[1]
        labels = {blank.label for blank in find_blanks(listing)}
        labels |= {piece.origin.blank for piece in listing.pieces if piece.is_hidden and piece.origin.blank}
        blanks = find_blanks(listing, labels)  # with those in strings
        self._blanks = {each.span.start: _Swap(each.span.end, Run(each.label, is_blank=True)) for each in blanks}
        self._phrases = list(_phrases(listing))

    def code(self, span: Span) -> str:
        """As the parser saw it."""
        return self._code[span.start : span.end].strip()

    def has_blank(self, span: Span) -> bool:
        return any(span.start <= start < span.end for start in self._blanks)

    def wraps_after(self, line: Span) -> list[tuple[int, int]]:
        """The gaps between it and the further lines that its brackets run on to. Empty if they never close."""
        wraps: list[tuple[int, int]] = []
        end = line.end
        while _depths(self._code[line.start : end])[-1] > 0:
            following = _NEXT_LINE.match(self._code, end)
            if not following:
                return []
            wraps.append((len(self._code[:end].rstrip()), following.start(1)))
            end = following.end()
        return wraps

    def phrase_at(self, span: Span) -> Span | None:
        """The code that a phrase stands for, if the span starts in some."""
        return next((each for each in self._phrases if each.start <= span.start < each.end), None)

    def of(self, clause: Span) -> Words:
        return self._between(clause, clause.start, clause.end)

    def of_head(self, clause: Span) -> Words:
        """Without the keyword and its brackets, which the symbol stands for."""
        head = _HEAD.fullmatch(self._code, clause.start, clause.end)
        assert head
        is_bracketed = _is_bracketed(head[1])
        return self._between(clause, head.start(1) + is_bracketed, head.end(1) - is_bracketed)

    def _between(self, clause: Span, start: int, end: int) -> Words:
        swaps = self._blanks | {
            max(each.start, start): _Swap(each.end, Run(" ".join(each.home.text.split())))
            for each in self._phrases
            if clause.start <= each.start < end and start < each.end <= clause.end
        }
        runs: list[Run] = []
        while start < end:
            if start in swaps:
                start, run = swaps[start]
                runs.append(run)
                continue
            if not self._code[start].isspace():
                runs.append(Run(self._text.string[start]))
            elif runs and runs[-1].text != " ":
                runs.append(Run(" "))
            start += 1
        return joined(runs)


def _depths(code: str) -> list[int]:
    return list(accumulate((char == "(") - (char == ")") for char in code))


def _is_bracketed(code: str) -> bool:
    depths = _depths(code)
    return code.startswith("(") and depths[-1] == 0 and all(depths[:-1])


def _phrases(listing: Text) -> Iterator[Span]:
    """The code that was put in for the listing's prose. All else that is put in is an answer, and has a label."""

    def prose(origin: Place) -> Place | None:
        return origin.host if origin.blank is None else None

    end = 0
    for place, pieces in groupby(listing.pieces, lambda piece: prose(piece.origin)):
        code = "".join(piece.text for piece in pieces)
        start, end = end, end + len(code)
        if place and code.strip():
            yield listing.span(end - len(code.lstrip()), start + len(code.rstrip()))
