"""Put line edits, phrases and answers into a listing, in that order."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..diagnostics import Diagnostic, PseudoError
from .blanks import Blank, find_blanks
from .edits import apply_line_edits, indent_at, indented
from .fills import Answer, Fills, is_line_edit
from .scan import Scan, fold, is_word_char
from .text import Text


class Phrase(NamedTuple):
    """Prose in the listing, and the pseudocode that it stands for."""

    words: str
    code: Text


def substitute(
    listing: Text,
    given: Sequence[Text] = (),
    fills: Fills | None = None,
    phrases: Sequence[Phrase] = (),
    *,
    is_partial: bool = False,
) -> tuple[Text, list[Text]]:
    """The listing and each `given`, ready to parse. Raises for an unknown label and, unless partial, an empty blank."""
    fills = fills or {}
    mistakes: list[Diagnostic] = []
    named = frozenset(fills)
    printed = [blank.label for text in (listing, *given) for blank in _blanks(text, named)]
    edited = _listing_with_phrases(apply_line_edits(listing, fills, mistakes), tuple(phrases))
    texts = [(text, _blanks(text, named)) for text in (*given, edited)]
    first_of_each = {blank.label: blank for _, blanks in reversed(texts) for blank in reversed(blanks)}
    labels = list(dict.fromkeys([*printed, *first_of_each]))
    for label, answer in fills.items():
        if label in labels:
            mistakes += _faults_of(answer)
        elif not is_line_edit(label):
            code = "fill.unknown" if labels else "fill.no-blanks"
            mistakes.append(Diagnostic(code, answer.label_place, label=label, labels="、".join(labels)))
    for label in labels:
        if label in first_of_each and label not in fills and not is_partial:
            mistakes.append(_unfilled(first_of_each[label]))
    PseudoError.raise_any(mistakes)
    *filled_given, filled = (
        text.replace(
            (b.span.start, b.span.end, _fitted(fills[b.label], b, phrases)) for b in blanks if b.label in fills
        )
        for text, blanks in texts
    )
    return filled, filled_given


def unused_phrases(texts: Sequence[Text], phrases: Sequence[Phrase]) -> list[Phrase]:
    """The phrases that occur in none of the texts: most likely misspelt."""
    used = {phrase.words for text in texts for _, _, phrase in _occurrences(text, phrases)}
    return [phrase for phrase in phrases if phrase.words not in used]


def _unfilled(blank: Blank) -> Diagnostic:
    could_be_index = _follows_name(blank) and len(blank.span.shown) == 3
    code = "fill.unfilled-or-index" if could_be_index else "fill.unfilled"
    return Diagnostic(code, blank.span.place._replace(blank=blank.label), label=blank.label)


def _follows_name(blank: Blank) -> bool:
    """As in `a [i]`: a blank in a listing, but an index in an answer, which has no blanks."""
    text, start, _ = blank.span
    before = fold(text.string[max(start - 20, 0) : start + 1])
    return blank.label.isascii() and bool(re.search(r"(?:[^\Wぁ-ゖ]|\]) +\[$", before))


def _faults_of(answer: Answer) -> Iterator[Diagnostic]:
    """What would leak out of the box and change how the listing around it is read."""
    text = answer.text.labelled(answer.label, is_hidden=False)
    scan = Scan(text.string)
    faults = [("fill.blank-in-answer", blank.span) for blank in find_blanks(text) if not _follows_name(blank)]
    faults += [("syntax.unclosed-string", text.span(*region)) for region in scan.unclosed_strings]
    if scan.unclosed_comment:
        faults.append(("syntax.unclosed-comment", text.span(*scan.unclosed_comment)))
    # Taken for a comment, Python's `// 2` would make `x // 2` the same answer as `x`.
    divisions = (each for each in scan.comments if re.fullmatch(r"// *[0-9]+[ )]*", fold(text.string[slice(*each)])))
    faults += [("fill.double-slash", text.span(*comment)) for comment in divisions]
    if not scan.code.strip():
        faults.append(("fill.empty", text.span()))
    for code, span in faults:
        place = None if answer.is_hidden else span.place
        yield Diagnostic(code, place, label=answer.label)


def _fitted(answer: Answer, blank: Blank, phrases: Sequence[Phrase]) -> Text:
    if blank.is_in_string:
        return answer.text.labelled(answer.label, is_hidden=answer.is_hidden)
    text = _apply_phrases(answer.text, phrases)
    return _padded(text, *blank.span).labelled(answer.label, is_hidden=answer.is_hidden)


def _padded(new: Text, host: Text, start: int, end: int) -> Text:
    """Shaped so that it cannot fuse with the words beside it, or comment them out."""
    scan = Scan(new.string)
    is_last_on_line = host.string[end : end + 1] in ("", "\n")
    if not is_last_on_line:
        new = new.replace((*comment, " ") for comment in scan.comments)
    before = " " * bool(host.string[max(start - 1, 0) : start].strip(" \t\n\u3000(（[{"))
    after = " " * bool(host.string[end : end + 1].strip(" \t\n\u3000)）]},，"))
    return indented(new, indent_at(host, start)).replace([(0, 0, before)]).suffixed(after)


def _apply_phrases(text: Text, phrases: Sequence[Phrase]) -> Text:
    found = _occurrences(text, phrases)
    return text.replace((start, end, _padded(phrase.code, text, start, end)) for start, end, phrase in found)


# A class's answers all go into the very same listing.
_blanks = lru_cache(maxsize=8)(find_blanks)
_listing_with_phrases = lru_cache(maxsize=4)(_apply_phrases)


def _occurrences(text: Text, phrases: Sequence[Phrase]) -> Iterator[tuple[int, int, Phrase]]:
    """One pass from left to right, the longest phrase first, so that no replacement is replaced again."""
    by_letters = {"".join(fold(phrase.words).split()): phrase for phrase in phrases if phrase.words.strip()}
    folded = fold(text.string) if by_letters else ""
    letters = "".join(folded.split())
    if not any(words in letters for words in by_letters):
        return
    scan = Scan(text.string)
    inside = {at for region in (*scan.strings, *scan.comments) for at in range(region.start + 1, region.end)}
    offsets = [at for at, char in enumerate(folded) if not char.isspace()]
    matches = sorted((first, -len(words), words) for words in by_letters for first in _find_all(letters, words))
    done = 0
    for first, _, words in matches:
        start, end = offsets[first], offsets[first + len(words) - 1] + 1
        if start >= done and not any(at in inside or _splits_word(folded, at) for at in (start, end)):
            yield start, end, by_letters[words]
            done = end


def _find_all(text: str, part: str) -> Iterator[int]:
    position = text.find(part)
    while position >= 0:
        yield position
        position = text.find(part, position + 1)


def _splits_word(text: str, at: int) -> bool:
    pair = text[max(at - 1, 0) : at + 1]
    if len(pair) < 2 or not all(map(is_word_char, pair)):
        return False
    return pair[0].isascii() == pair[1].isascii()
