"""The files that a marking writes. Nothing that a teacher typed into an earlier workbook is lost."""

import os
from collections.abc import Sequence
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from ...diagnostics import Diagnostic, PseudoError
from ...source.files import write_files
from .decisions import Decisions
from .marking import Marks
from .reading_back import MarkedBook
from .results import as_csv
from .sheets import sheet_bytes
from .slips import is_slips_page, slips_page
from .workbook import workbook

_MAX_PLACES = 5


class Outputs(NamedTuple):
    table: Path | None
    """A workbook, or CSV."""
    slips: Path | None
    overwrite: bool

    def check(self, inputs: Sequence[Path]) -> None:
        """Before the marking, so that nobody waits for a refusal."""
        for path, option, suffixes in ((self.table, "-o", (".xlsx", ".csv")), (self.slips, "--slips", (".html",))):
            if path is None:
                continue
            if path.suffix.lower() not in suffixes:
                wanted = f"{' か '.join(suffixes)} で終わるファイル名"
                raise PseudoError.of("cli.bad-value", option=option, text=path, wanted=wanted)
            if os.path.exists(path) and any(os.path.exists(each) and path.samefile(each) for each in inputs):
                raise PseudoError.of("sheet.same-file", name=path)
            if not os.path.isdir(path.parent):
                raise PseudoError.of("file.unwritable", name=path, reason="フォルダがありません")
        self._refuse_to_replace_others(self._earlier())

    def decisions(self, source: Path | None) -> Decisions:
        """Those in the workbook `source`, or else in the one that is about to be replaced."""
        if source is None:
            earlier = self._earlier()
            return earlier.decisions() if earlier else Decisions()
        if (book := _opened(source)) is None:
            raise PseudoError.of("workbook.not-marks", name=source)
        return book.decisions()._replace(scores={})  # they may be another class's

    def write(self, marks: Marks, read: Decisions) -> list[Diagnostic]:
        """`read` is what `decisions` gave. The files are looked at again, as they may have been saved since."""
        earlier = self._earlier()
        self._refuse_to_replace_others(earlier)
        files, notices = {}, []
        if earlier and self.table:
            if not (self.overwrite or earlier.record.is_continued_by(marks)):
                raise PseudoError.of("workbook.other-marks", name=self.table)
            if places := _left_behind(earlier, read):
                copy = _free_name(self.table)
                files[copy] = earlier.data
                notices.append(Diagnostic("workbook.kept-copy", places=places, name=str(copy)))
        if self.table:
            files[self.table] = as_csv(marks) if self.table.suffix.lower() == ".csv" else workbook(marks)
        if self.slips:
            files[self.slips] = slips_page(marks).encode(errors="replace")
        write_files(files)
        return notices

    def _earlier(self) -> MarkedBook | None:
        return _opened(self.table) if self.table and os.path.isfile(self.table) else None

    def _refuse_to_replace_others(self, earlier: MarkedBook | None) -> None:
        """Marking again replaces its own workbook, and the slips that go with it."""
        if self.overwrite:
            return
        if self.table and os.path.lexists(self.table) and not earlier:
            raise PseudoError.of("sheet.exists", name=self.table)
        slips = self.slips
        if slips and os.path.lexists(slips) and not (earlier and slips.is_file() and is_slips_page(sheet_bytes(slips))):
            raise PseudoError.of("sheet.exists", name=slips)


def _opened(path: Path) -> MarkedBook | None:
    return MarkedBook.open(str(path), sheet_bytes(path))


def _left_behind(book: MarkedBook, read: Decisions) -> str:
    """Where the teacher typed something that the new workbook will not have."""
    places = list(islice(book.typed_elsewhere(), _MAX_PLACES + 1))
    own, carried = ({*each.rulings, *each.policies, *each.corrections} for each in (book.decisions(), read))
    if own - carried:
        places.insert(0, "裁定、方針、訂正の欄")
    return "、".join(places[:_MAX_PLACES]) + " など" * (len(places) > _MAX_PLACES)


def _free_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-書込み{number}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
