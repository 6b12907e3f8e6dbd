"""Text that remembers who typed each piece of it. `Text.replace` is the one substitution mechanism."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from ..diagnostics import Document, Place
from .decode import clean


class Piece(NamedTuple):
    """A run of characters from one origin. Hidden pieces come from the key, and are never shown."""

    text: str
    origin: Place
    is_hidden: bool = False

    @property
    def home(self) -> Place:
        """Where the piece sits in the outermost document."""
        return self.origin.host or self.origin

    def cut(self, start: int, end: int) -> Piece:
        origin = self.origin
        if origin.end - origin.start == len(self.text):  # padding has no characters of its own to point at
            origin = Place(origin.document, origin.start + start, origin.start + end, origin.blank, origin.host)
        return Piece(self.text[start:end], origin, self.is_hidden)


class Text:
    def __init__(self, pieces: Iterable[Piece]) -> None:
        given = list(pieces)
        self.pieces = [piece for piece in given if piece.text] or given[:1]
        self.string = "".join(piece.text for piece in self.pieces)
        self._starts = [0, *accumulate(len(piece.text) for piece in self.pieces)]

    @classmethod
    def at(cls, place: Place) -> Text:
        return cls([Piece(place.text, place)])

    @classmethod
    def typed(cls, name: str, string: str) -> Text:
        """Text that is in no file, such as an argument. `name` is what messages call it."""
        return cls.at(Document(name, clean(string)).place())

    def __len__(self) -> int:
        return len(self.string)

    @property
    def document(self) -> Document:
        """The outermost document: for a filled listing, the listing."""
        return self.pieces[0].home.document

    def span(self, start: int = 0, end: int | None = None) -> Span:
        return Span(self, start, len(self) if end is None else end)

    def pieces_between(self, start: int, end: int) -> Iterator[Piece]:
        """Never empty: an empty stretch gives an empty piece that still has its place."""
        index = min(bisect_right(self._starts, start), len(self.pieces)) - 1
        while True:
            offset, piece = self._starts[index], self.pieces[index]
            yield piece.cut(max(start - offset, 0), min(end - offset, len(piece.text)))
            index += 1
            if index == len(self.pieces) or self._starts[index] >= end:
                return

    def replace(self, changes: Iterable[tuple[int, int, Text | str]]) -> Text:
        """Apply non-overlapping changes at once. A plain string counts as typed at the place that it replaces."""
        ordered = sorted(changes, key=lambda change: change[:2])
        if not ordered:
            return self
        pieces: list[Piece] = []
        done = 0
        for start, end, new in ordered:
            pieces += self.pieces_between(done, start)
            old = next(self.pieces_between(start, end))
            if isinstance(new, str):
                pieces.append(old._replace(text=new))
            else:
                host = self.span(start, end).home
                pieces += (_moved(piece, old, host) for piece in new.pieces)
            done = end
        return Text([*pieces, *self.pieces_between(done, len(self))])

    def suffixed(self, string: str) -> Text:
        return self.replace([(len(self), len(self), string)])

    def labelled(self, blank: str, *, is_hidden: bool) -> Text:
        return Text(Piece(piece.text, piece.origin._replace(blank=blank), is_hidden) for piece in self.pieces)


def _moved(piece: Piece, old: Piece, host: Place) -> Piece:
    origin = piece.origin._replace(host=host, blank=piece.origin.blank or old.origin.blank)
    return Piece(piece.text, origin, piece.is_hidden or old.is_hidden)


class Span(NamedTuple):
    """A stretch of a `Text`, which can say where it came from."""

    text: Text
    start: int
    end: int

    def __repr__(self) -> str:
        return f"Span({self.shown!r})"

    def to(self, last: Span) -> Span:
        return Span(self.text, self.start, last.end)

    @property
    def pieces(self) -> list[Piece]:
        return list(self.text.pieces_between(self.start, self.end))

    @property
    def home(self) -> Place:
        """The stretch of the outermost document, with a blank standing for its answer."""
        pieces = self.pieces
        first, last = pieces[0].home, pieces[-1].home
        blanks = {piece.origin.blank for piece in pieces} - {None}
        end = max(first.end, last.end) if last.document is first.document else first.end
        return Place(first.document, first.start, end, blanks.pop() if len(blanks) == 1 else None)

    @property
    def place(self) -> Place:
        """What the person typed: inside an answer if all of it is there, unless that answer is hidden."""
        pieces = self.pieces
        first, last = pieces[0].origin, pieces[-1].origin
        is_one_origin = first.host and first.host == last.host and first.document is last.document
        if is_one_origin and not self.is_hidden:
            return first._replace(end=max(first.end, last.end))
        return self.home

    @property
    def line(self) -> int:
        return self.home.line

    @property
    def is_hidden(self) -> bool:
        return any(piece.is_hidden for piece in self.pieces)

    @property
    def shown(self) -> str:
        """The words on one line, with `[ オ ]` in place of whatever is borrowed from the key."""
        words: list[str] = []
        previous = None
        for piece in self.pieces:
            box = piece.home if piece.is_hidden else None
            if box is None:
                words.append(piece.text)
            elif box != previous:
                words.append(f"[ {piece.origin.blank} ]")
            previous = box
        return " ".join("".join(words).split())
