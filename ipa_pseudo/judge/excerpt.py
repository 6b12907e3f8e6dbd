"""The part of a filled program's written tree that one answer supplied."""

from collections.abc import Iterator, Sequence

from ..engine import Program
from ..source import Span, Text, fold
from ..syntax import nodes as n
from ..syntax import written as w

_NARROW = str.maketrans("＋－＜＞＝", "+-<>=")


class Excerpt:
    """`nodes` and `words` lie wholly inside the answer. The code that a phrase stands for does not."""

    def __init__(self, program: Program, answer: Text) -> None:
        self._string = answer.string
        offsets = {origin: at for at, origin in enumerate(_origins(answer))}
        self._offsets: dict[Text, dict[int, int]] = {}
        unit = program.unit
        everything = list(n.walk(*unit.classes, *unit.functions, *unit.body))
        for text in {node.span.text for node in everything}:
            self._offsets[text] = {at: offsets[each] for at, each in enumerate(_origins(text)) if each in offsets}
        self.nodes = [node for node in everything if self._stretch(node.span)]
        self.parents = {child: node for node in everything for child in node.children()}
        self.names = [node for node in self.nodes if isinstance(node, n.Name)]
        self.words = [word for module in program.modules for word in module.words if self._stretch(word.span)]
        # A new sign is typed and spaced as the answer's own are, so that it does not show what was changed.
        signs = [sign for word in self.words if fold(sign := self.text_of(word.span))[0] in "+-<>="]
        self._is_narrow = bool(signs) and all(map(str.isascii, signs))
        sums = (node for node in self.nodes if isinstance(node, w.Operator) and node.operands[1:])
        is_tight = any(node.operands[1].span.start - node.operands[0].span.end == 1 for node in sums)
        self.gap = "" if is_tight else " "

    def signed(self, sign: str) -> str:
        return sign.translate(_NARROW) if self._is_narrow else sign

    def text_of(self, span: Span) -> str:
        return self._string[self._stretch(span) or slice(0)]

    def with_changes(self, changes: Sequence[tuple[Span, str]]) -> str:
        text = self._string
        for span, new in sorted(changes, key=lambda change: -change[0].start):
            stretch = self._stretch(span)
            assert stretch
            rest = text[stretch.stop :]
            text = text[: stretch.start] + (new + rest if new else rest.lstrip())
        return text.strip()

    def _stretch(self, span: Span) -> slice | None:
        """Where the span is in the answer, without the spaces and commas that a wording takes in at its ends."""
        offsets, written = self._offsets.get(span.text, {}), span.text.string
        start, last = span.start, span.end - 1
        while start < last and fold(written[start]) in " ,":
            start += 1
        while start < last and fold(written[last]) in " ,":
            last -= 1
        return slice(offsets[start], offsets[last] + 1) if start in offsets and last in offsets else None


def _origins(text: Text) -> Iterator[object]:
    """Who typed each character. Padding claims the place beside it, so the character itself must match too."""
    for piece in text.pieces:
        for at, char in enumerate(piece.text, piece.origin.start):
            yield id(piece.origin.document), at, char
