"""Find a program's blanks as they survive copying, and write each as `[ a ]`."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, islice, product
from typing import NamedTuple

from ..diagnostics import Document, PseudoError
from ..problem import Problem
from ..source import Answer, Scan, find_blanks, fold, read_listing
from ..source.blanks import UNLABELLED
from ..source.names import collect_names
from .choices import Cells, Choices
from .code import SYMBOL, CodeReader, without_number

_LETTERS = "abcdefgh"
_SYMBOL = re.compile(
    rf"(?<![A-Za-z0-9_])(?:{SYMBOL})(?![A-Za-z0-9])|(?<=[A-Za-z0-9_])[□☆★]+|[□☆★]+"
    r"|(?<![\w)\]])(?<!if )(?<!while )(?<!for )\( {2,}\)|(?<=\[) {2,}(?=\])"
)
_NAMED_IN_STATEMENT = re.compile(
    r"(?:空欄 *|(?<![A-Za-z0-9_\]])[(\[【〔] *)([a-hA-HXYZ]|(?<=空欄\()[1-8])(?![A-Za-z0-9_])"
    r"|(?<![A-Za-z0-9_])([a-hA-H])(?= *(?:[,と~〜] *[a-hA-H] *)*に(?:入|当て))"
)
_MOST_PLACES = 400
_MOST_LINES_PARSED = 8000  # each place that is tried costs a parse of the whole listing
_MOST_NAMED = 8


class Place(NamedTuple):
    """A stretch of the listing that may be a blank. `before` is the room that a lost one needs."""

    start: int
    end: int
    before: str = ""


Places = Mapping[str, list[Place]]
"""By label."""


class Blanked(NamedTuple):
    listing: str
    cells: Cells
    """Empty if the program has no blanks, or the question no choices."""


def with_blanks(name: str, listing: str, statement: str, choices: Choices) -> Blanked:
    """Raises if the blanks could be in two places, or the choices do not fit them."""
    return _Finder(name, listing, statement, choices).find()


class _Finder:
    def __init__(self, name: str, listing: str, statement: str, choices: Choices) -> None:
        self._name, self._listing, self._statement, self._choices = name, listing, fold(statement), choices
        self._document = Document(name, listing, is_listing=True)
        self._code = Scan(listing).code
        self._reader = CodeReader(listing.split("\n"))

    def find(self) -> Blanked:
        boxes = self._boxes() or self._symbols()
        wanted = [label for label in self._wanted() if label not in boxes and label.isascii() and label.isalnum()]
        # Round brackets are the program's own, unless the statement writes the blanks so, or only then the choices fit.
        is_boxed = any(label.isdigit() or re.search(rf"\( *{label} *\)", self._statement) for label in wanted)
        places = self._with_letters(boxes, wanted, is_boxed=is_boxed)
        if not is_boxed and (boxed := self._with_letters(boxes, wanted, is_boxed=True)) != places:
            places = next(iter(self._fitting([places, boxed])), places)
        if not places and self._choices.texts and not self._are_values():
            places = self._only(self._lost())
        if not places:
            return Blanked(self._listing, {})
        return Blanked(self._written(places), self._cells(places) if self._choices.texts else {})

    # ---- Where the blanks are

    def _with_letters(self, boxes: Places, wanted: Sequence[str], *, is_boxed: bool) -> Places:
        places, declared = dict(boxes), collect_names(self._code)
        unsettled = []
        for label in wanted:
            found = self._letters(label, is_boxed=is_boxed)
            if found and label not in declared:
                places[label] = found
            elif found and not self._are_values():
                unsettled.append((label, found))
        if unsettled:
            options = product(*([(label, [each]) for each in found] for label, found in unsettled))
            fitting = self._fitting(places | dict(option) for option in options)
            return self._only(self._set_apart(fitting)) or places
        return places

    def _boxes(self) -> Places:
        places: dict[str, list[Place]] = {}
        for blank in find_blanks(read_listing(self._name, self._listing)):
            places.setdefault(blank.label, []).append(Place(blank.span.home.start, blank.span.home.end))
        circled = [found for found in re.finditer("[①-⑳]", self._code) if self._is_needed(found.start(), found.end())]
        for found in circled if not places else ():
            places.setdefault(found[0], []).append(Place(*found.span()))
        return self._numbered(places) if UNLABELLED in places else places

    def _symbols(self) -> Places:
        places: dict[str, list[Place]] = {}
        symbols = [*_SYMBOL.finditer(self._code)]
        if re.search("の *口 *(?:に|と)", self._statement):  # what text recognition makes of a box
            symbols += re.finditer("(?<![一-龥])口+(?![一-龥])", self._code)
        for found in symbols:
            marks_line = re.search(rf"{re.escape(found[0])}[) 」]*(?:印|の(?:行|文|処理|条件))", self._statement)
            if found[0] != "■" and not marks_line:
                places.setdefault(found[0][0], []).append(self._with_frame(*found.span()))
        return self._numbered(places)

    def _with_frame(self, start: int, end: int) -> Place:
        """Brackets that are not an index's are part of the box, as in `[ ? ]`."""
        before = re.search(r"(?<![\w)\]])[\[【〔] *$", self._code[self._line_of(start)[0] : start])
        after = re.match(r" *[\]】〕]", self._code[end:])
        return Place(start - len(before[0]), end + after.end()) if before and after else Place(start, end)

    def _numbered(self, places: Places) -> Places:
        """Boxes that look alike are one blank, unless each choice has a cell for each of them."""
        columns = [each for each in self._choices.columns if each.isalnum()]
        apart = [[place] for found in places.values() for place in found]
        labels = columns if len(columns) in (len(apart), len(places)) else list(_LETTERS)
        by_symbol = sorted(
            places,
            key=lambda symbol: next((at for at, each in enumerate(self._choices.columns) if each[0] == symbol), 0),
        )
        if len(places) < len(apart) <= len(labels) and "同じ" not in self._statement[:120]:
            separate = dict(zip(labels, sorted(apart), strict=False))
            if self._fitting([separate]) or not self._choices.texts:
                return separate
        return dict(zip(labels, (places[symbol] for symbol in by_symbol), strict=False))

    def _wanted(self) -> list[str]:
        named = [found[1] or found[2] for found in _NAMED_IN_STATEMENT.finditer(self._statement)]
        if len(named) == 2 and re.search(f"{named[0]}[ )\\]】〕]*[~〜]", self._statement):
            named = [chr(code) for code in range(ord(named[0]), ord(named[1]) + 1)]
        return list(dict.fromkeys(self._choices.columns or named))

    def _letters(self, label: str, *, is_boxed: bool) -> list[Place]:
        places = []
        for found in re.finditer(
            rf"(?<![A-Za-z0-9_.])(\( *)?((?:空欄 *)?{label})(?(1) *\)|(?![A-Za-z0-9_(]))"
            rf"|(?<=\()({label})(?![A-Za-z0-9_(])",
            self._code,
        ):
            start, end = self._line_of(found.start())
            is_alone = not without_number(
                self._code[start : found.start()] + self._code[found.end() : end] + " x"
            ).strip(" x")
            follows_word = re.search(
                r"(?:\b(?:if|elseif|while|for) *|[A-Za-z0-9_])$", self._code[start : found.start()]
            )
            is_whole = found[1] and (is_alone or (is_boxed and not follows_word))
            places.append(Place(*found.span(0 if is_whole else found.lastindex or 0)))
        bracketed = [place for place in places if self._code[place.start] == "("]
        named = [place for place in places if "空欄" in self._code[place.start : place.end]]
        return named or (bracketed if (is_boxed and bracketed) or label.isdigit() else places)

    def _set_apart(self, options: Sequence[Places]) -> Sequence[Places]:
        """A box leaves room round its letter, or the letter where no variable could stand."""

        def signs(option: Places) -> int:
            places = [place for found in option.values() for place in found]
            is_roomy = re.compile(r"(?<=\S  )\w|\w(?=  +\S)|(?<=\( )\w(?= \))")
            return sum(
                self._is_needed(each.start, each.end) or bool(is_roomy.match(self._code, each.start)) for each in places
            )

        most = max(map(signs, options), default=0)
        return [option for option in options if signs(option) == most]

    def _lost(self) -> Sequence[Places]:
        """Where the copy shows a gap if there is such a place, and failing that, anywhere."""
        counts = [len(self._choices.columns)] if self._choices.columns else [1, 2, 3]
        gaps = list(self._gaps())
        for places in (gaps, [*gaps, *self._between_lines()] if not self._broken_rows() else []):
            for count in counts:
                labels = self._choices.columns or _LETTERS[:count]
                options = (
                    dict(zip(labels, ([each] for each in chosen), strict=True))
                    for chosen in combinations(sorted(set(places)), count)
                )
                if fitting := self._fitting(options, _MOST_NAMED):
                    return self._distinct(fitting)
        return []

    def _gaps(self) -> Iterator[Place]:
        broken = self._broken_rows()
        starts, rows = self._document.row_starts, self._code.split("\n")
        for row, line in enumerate(rows):
            start, typed = starts[row], self._document.rows[row]
            if row in broken:
                margin = len(line) - len(without_number(line).lstrip())
                edges = re.finditer(
                    r" +|(?<=[(\[{,←])(?! )|(?<! )(?=[)\]},をがにの]|$)|(?<=[をがにの])(?! )|(?<=から)(?! )",
                    line[margin:],
                )
                yield Place(start + margin, start + margin)
                yield from (Place(start + margin + each.start(), start + margin + each.end()) for each in edges)
            elif not without_number(typed + " x").strip(" x\u3000\t") and (typed or self._is_in_empty_block(row)):
                yield Place(start + len(typed.rstrip()), start + len(typed), self._indent_near(row))
            elif found := re.search(r"return *$|(?<=\w)\((?= *\))|(?<=\w)\[(?= *\])", line):
                yield Place(start + found.end(), start + found.end(), " " * line.rstrip().endswith("return"))
            elif self._is_in_empty_block(row + 0.5):
                yield Place(start + len(typed), start + len(typed), "\n" + self._indent_near(row) + "  ")

    def _between_lines(self) -> Iterator[Place]:
        for row, line in enumerate(self._document.rows):
            end = self._document.row_starts[row] + len(line)
            if line.strip() and not self._code[end - len(line) : end].lstrip().startswith("return"):
                yield Place(end, end, "\n" + self._indent_near(row))

    def _is_in_empty_block(self, row: float) -> bool:
        words = [
            (at, without_number(line).strip())
            for at, line in enumerate(self._code.split("\n"))
            if without_number(line + " x").strip(" x")
        ]
        above = [word for at, word in words if at < row][-1:]
        below = [word for at, word in words if at > row][:1]
        is_next = any(at == row + 0.5 for at, _ in words) if row % 1 else all(at != row for at, _ in words)
        return (
            is_next
            and any(re.match(r"(?:if|else|elseif|while|for|do)\b", each) for each in above)
            and any(re.match("end|else", each) for each in below)
        )

    def _indent_near(self, row: int) -> str:
        rows = [line for line in self._document.rows[max(row - 1, 0) : row + 2] if line.strip()]
        return max((line[: len(line) - len(line.lstrip())] for line in rows), key=len, default="")

    # ---- Whether the choices fit

    def _broken_rows(self) -> set[int]:
        mistakes = Problem.from_texts(self._name, self._listing).program({}, is_partial=True).mistakes
        return {mistake.place.row for mistake in mistakes if mistake.place}

    def _is_needed(self, start: int, end: int) -> bool:
        """Whether the line cannot be read with these characters as they stand."""
        first, last = self._line_of(start)
        return not self._reader.reads(without_number(self._listing[first:last]))

    def _line_of(self, position: int) -> tuple[int, int]:
        row = self._document.row_at(position)
        return self._document.row_starts[row], self._document.row_starts[row] + len(self._document.rows[row])

    def _are_values(self) -> bool:
        """True if the choices say what a whole program gives, and are not pieces of it."""
        if re.search("(?:記述|文)中の", self._statement):
            return True
        if re.search("プログラム(?:中|内)?の.{0,30}?(?:入れる|入る|当てはまる)", self._statement):
            return False
        names = {name for name in collect_names(self._code) if name not in self._choices.columns}
        code = Scan("\n".join(self._choices.texts.values())).code
        used = re.findall(r"[A-Za-z_]\w*(?![\w(]| *[=:は])|←", code, re.ASCII)
        has_gap = bool(self._broken_rows()) or any(
            self._is_in_empty_block(row + half) for row in range(len(self._document.rows)) for half in (0, 0.5)
        )
        return not has_gap and ("←" not in used and (names.isdisjoint(used) or "出力" in self._statement))

    def _fitting(self, options: Iterable[Places], most: int = _MOST_PLACES) -> list[Places]:
        """Raises if some fit, but there are too many to be sure that no other does."""
        untried, fitting = iter(options), []
        for places in islice(untried, min(_MOST_PLACES, _MOST_LINES_PARSED // len(self._document.rows))):
            if any(self._fits(places, cells) for cells in self._readings(places)):
                fitting.append(places)
            if len(fitting) == most:
                break
        if fitting and any(untried):
            raise self._unclear(fitting)
        return fitting

    def _fits(self, places: Places, cells: Cells) -> bool:
        """Every choice must leave the program as readable as it can be: no line that holds a blank may fail."""
        try:
            problem = Problem.from_texts(self._name, self._written(places))
            rows = {blank.span.home.row for blank in find_blanks(problem.listing)}
            for row in cells.values():
                program = problem.program(
                    {label: Answer.typed(label, text) for label, text in row.items()}, is_partial=True
                )
                if any(
                    each.place is None or (each.place.host or each.place).row in rows or "-end" in each.code
                    for each in program.mistakes
                ):
                    return False
        except PseudoError:
            return False
        return True

    def _readings(self, places: Places) -> Iterator[Cells]:
        labels = sorted(places)
        by_symbol = {
            each: label for each, label in zip(self._choices.columns, places, strict=False) if not each.isalnum()
        }
        for cells in self._choices.readings(list(by_symbol) or labels):
            yield {
                choice: {by_symbol.get(label, label): text for label, text in row.items()}
                for choice, row in cells.items()
            }
        if len(labels) > 1 and (cells := self._cut_at_spaces(places, labels)):
            yield cells

    def _cut_at_spaces(self, places: Places, labels: Sequence[str]) -> Cells:
        """Where only one space parts the cells, the parser says which space it is."""
        cells = {}
        for choice, text in self._choices.texts.items():
            words = text.split()
            cuts = (
                [0, *inner, len(words)]
                for inner in islice(combinations(range(1, len(words)), len(labels) - 1), _MOST_PLACES)
            )
            rows = (
                {label: " ".join(words[a:b]) for label, a, b in zip(labels, cut, cut[1:], strict=False)} for cut in cuts
            )
            fitting = [row for row in rows if self._lines_read(places, row)]
            # `a − 1` could also be cut as `a` and `− 1`, but a sign with a space after it is between two operands.
            fitting = [row for row in fitting if not any(re.match("[-+] ", fold(each)) for each in row.values())]
            if len(fitting) != 1:
                return {}
            cells[choice] = fitting[0]
        return cells

    def _lines_read(self, places: Places, row: Mapping[str, str]) -> bool:
        filled = self._written(places, row).split("\n")
        return all(self._reader.reads(without_number(line)) for line in set(filled) - set(self._document.rows))

    def _cells(self, places: Places) -> Cells:
        readings = self._readings(places)
        first = next(readings, None)
        if first is None:
            start = min(place.start for found in places.values() for place in found)
            raise PseudoError.of(
                "reading.cells", self._document.place(start, start + 1), labels="、".join(sorted(places))
            )
        if len(places) == 1 or self._lines_read(places, next(iter(first.values()))):
            return first
        return next((cells for cells in readings if self._fits(places, cells)), first)

    def _distinct(self, options: Sequence[Places]) -> list[Places]:
        """Places that differ only in white space are one place."""
        return list({re.sub(r"\s", "", self._written(places)): places for places in reversed(options)}.values())[::-1]

    def _only(self, options: Sequence[Places]) -> Places:
        if len(options) > 1:
            raise self._unclear(options)
        return options[0] if options else {}

    def _unclear(self, options: Sequence[Places]) -> PseudoError:
        starts = sorted({place.start for option in options for found in option.values() for place in found})
        lines = "、".join(dict.fromkeys(str(self._document.row_at(start) + 1) for start in starts[:_MOST_NAMED]))
        return PseudoError.of("reading.unclear-blank", self._document.place(starts[0], starts[0] + 1), lines=lines)

    def _written(self, places: Places, answers: Mapping[str, str] | None = None) -> str:
        listing = self._listing
        for place, label in sorted(
            ((place, label) for label, found in places.items() for place in found), reverse=True
        ):
            box = f" {answers[label]} " if answers else f"【 {label} 】" if label.isdecimal() else f"[ {label} ]"
            head, tail = listing[: place.start] + place.before, listing[place.end :]
            # Straight after a name, a box would be an index.
            gap = " " * bool(re.search(r"[^\s(（\[{]$", head))
            listing = head + gap + box + " " * bool(re.match(r"[^\s)）\]},，]", tail)) + tail
        return listing
