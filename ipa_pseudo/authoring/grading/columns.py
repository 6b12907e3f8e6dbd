"""Find the table, its header row, and the column of each blank."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...diagnostics import Diagnostic, PseudoError
from ...problem import LINE_EDITS, item_of
from .blocks import written_out
from .cells import Cell
from .forms_sheet import gather_forms, is_forms_header
from .header import Header
from .headings import Heading, is_about_version, plain, read_heading
from .identity import Identity, find_identity, is_about_student
from .moodle_sheet import gather_moodle, has_tags, is_moodle_header
from .questions import WHOLE, Question, named_targets, own_number
from .sheets import Row, Table
from .student_rows import find_students, without_absentees

_MAX_ROWS_ABOVE_HEADER = 50


class Hints(NamedTuple):
    """What the teacher says: the ID and version columns, and `(blank, column)` pairs. Each is a heading or a letter."""

    id_column: str | None = None
    columns: Sequence[tuple[str, str]] = ()
    version_column: str | None = None


class Layout(NamedTuple):
    header: Header
    rows: Sequence[Row]
    identity: Identity
    answers: Sequence[Mapping[str, int]]
    """For each question, the column of each label."""
    worksheet: str | None
    notices: Sequence[Diagnostic]
    versions: Sequence[int] = ()
    """For each question, the column that names a row's version. Empty if the quiz has no versions."""


class _Candidate(NamedTuple):
    table: Table
    position: int
    headings: dict[int, Heading]
    likelihood: tuple[bool, bool, int]


def find_layout(
    tables: Sequence[Table], questions: Sequence[Question], hints: Hints, labels: Sequence[str] = ()
) -> Layout:
    """`labels` are those of the quiz's versions. Raises if the sheet could be read in more than one way."""
    if layout := _service_layout(tables, questions, hints, labels):
        return layout
    tables = [_with_one_header(each, questions) for each in tables]
    table, position, headings, _ = _choose_table(tables, questions, hints)
    header, rows, left_out = find_students(table, position)
    if hints.id_column:
        headings.pop(header.find(hints.id_column, "--id"), None)
    versions, notices = _version_columns(header, rows, hints.version_column, labels)
    headings = {column: heading for column, heading in headings.items() if column not in versions}
    answers = _assign(header, headings, questions, _stated(header, questions, hints))
    used = {column for columns in answers for column in columns.values()}
    rows, absent = without_absentees(header, written_out(header, rows, used), used)
    identity = find_identity(header, rows, {*used, *versions}, hints.id_column)
    notices += absent + _other_worksheets(tables, table, len(used))
    notices += [
        Diagnostic("sheet.unasked", name=question.name, labels="、".join(missing))
        for question, columns in zip(questions, answers, strict=True)
        if WHOLE not in columns and (missing := [each for each in question.labels if each not in map(item_of, columns)])
    ]
    return Layout(header, rows, identity, answers, table.worksheet, notices + left_out, versions * len(questions))


def _other_worksheets(tables: Sequence[Table], chosen: Table, answers: int) -> list[Diagnostic]:
    """One with students, and room for as many answers, may be another class under other headings."""

    def is_header(row: Row) -> bool:
        is_personal = [is_about_student(plain(cell.shown)) for cell in row.cells if cell.text]
        return any(is_personal) and is_personal.count(False) >= answers

    others = (each for each in tables if each.worksheet != chosen.worksheet)
    names = [str(each.worksheet) for each in others if any(map(is_header, each.rows[:-1][:_MAX_ROWS_ABOVE_HEADER]))]
    return [Diagnostic("sheet.other-worksheets", names="、".join(names), name=chosen.worksheet)] if names else []


def _service_layout(
    tables: Sequence[Table], questions: Sequence[Question], hints: Hints, labels: Sequence[str]
) -> Layout | None:
    """For the responses from Moodle or an exported form, unless the teacher names the columns."""
    found = [(table, at) for table in tables if (at := _service_header(table)) is not None]
    found = [(table, at) for table, at in found if table.rows[at + 1 :]] or found[:1]
    if not found:
        return None
    if len(found) > 1:
        raise PseudoError.of("sheet.several-worksheets", names="、".join(str(table.worksheet) for table, _ in found))
    table, position = found[0]
    header, rows, notices = find_students(table, position)
    is_form = is_forms_header(table.rows[position])
    if hints.columns:
        if not is_form and has_tags(rows):
            raise PseudoError.of("service.needless-column")
        return None
    gather = gather_forms if is_form else gather_moodle
    top = Row(header.number, [Cell(text) for text in header.texts])
    (first, *rows), answers, versions = gather([top, *rows], questions, labels)
    header = Header.of(first)
    used = {*versions, *(column for columns in answers for column in columns.values())}
    identity = find_identity(header, rows, used, hints.id_column)
    return Layout(header, rows, identity, answers, table.worksheet, notices, versions if labels else ())


def _service_header(table: Table) -> int | None:
    rows = enumerate(table.rows[:_MAX_ROWS_ABOVE_HEADER])
    return next((at for at, row in rows if is_forms_header(row) or is_moodle_header(row, table.rows)), None)


def _version_columns(
    header: Header, rows: Sequence[Row], stated: str | None, labels: Sequence[str]
) -> tuple[list[int], list[Diagnostic]]:
    """One column if the quiz has versions. If only the sheet has, a warning."""
    found = [column for column, text in enumerate(header.texts) if is_about_version(text)]
    found = [header.find(stated, "--version-column")] if stated else found
    if not labels:
        if stated:
            raise PseudoError.of("service.no-record")
        used = [column for column in found if any(row.at(column).text for row in rows)]
        return [], [Diagnostic("service.unused-versions", columns=header.describe(*used))] if used else []
    if len(found) > 1:
        raise PseudoError.of("service.which-version-column", columns=header.describe(*found))
    if not found:
        raise PseudoError.of("service.no-version-column", labels="、".join(labels), row=header.number)
    return found, []


def _with_one_header(table: Table, questions: Sequence[Question]) -> Table:
    """Joins `学籍番号, 問1, ,` and the `, ア, イ` below it."""
    for at, (upper, lower) in enumerate(pairwise(table.rows[:_MAX_ROWS_ABOVE_HEADER])):
        ids = [column for column, cell in enumerate(upper.cells) if is_about_student(plain(cell.shown))]
        if not ids:
            continue
        spanning = _spanning(upper, max(len(upper.cells), len(lower.cells)))
        below = {column: cell.shown for column, cell in enumerate(lower.cells) if cell.text}
        headings = [read_heading(text, questions) for text in below.values()]
        # A student with no ID who chose ウ has no cell under a heading that spans several columns.
        is_spanned = any(spanning.count(spanning[column]) > 1 for column in below)
        if is_spanned and below.keys().isdisjoint(ids) and all(each and not each.is_vague for each in headings):
            cells = [
                Cell(f"{text} {below[column]}") if column in below else upper.at(column)
                for column, text in enumerate(spanning)
            ]
            return table._replace(rows=[*table.rows[:at], Row(upper.number, cells), *table.rows[at + 2 :]])
    return table


def _choose_table(tables: Sequence[Table], questions: Sequence[Question], hints: Hints) -> _Candidate:
    found = [candidate for table in tables if (candidate := _header_of(table, questions, hints))]
    if not found:
        if len(tables) == 1 and tables[0].broken_at:
            raise PseudoError.of("sheet.quotation", row=tables[0].broken_at)
        labels = dict.fromkeys(label for question in questions for label in question.labels or [WHOLE])
        raise PseudoError.of("sheet.no-header", labels="、".join(labels))
    best = max(found, key=lambda candidate: candidate.likelihood)
    rivals = [
        each for each in found if each.likelihood[:2] == best.likelihood[:2] and each.table.rows[each.position + 1 :]
    ]
    if best.table.worksheet is None or not rivals:
        return best
    if len(rivals) > 1:
        raise PseudoError.of("sheet.several-worksheets", names="、".join(str(each.table.worksheet) for each in rivals))
    return rivals[0]


def _header_of(table: Table, questions: Sequence[Question], hints: Hints) -> _Candidate | None:
    """The first of the rows that look most like a header."""
    stated = {plain(column) for _, column in hints.columns}
    candidates = []
    for position, row in enumerate(table.rows[:_MAX_ROWS_ABOVE_HEADER]):
        texts = [plain(cell.shown) for cell in row.cells]
        spanning = _spanning(table.rows[position - 1], len(texts)) if position else [""] * len(texts)
        headings = {
            column: heading
            for column, text in enumerate(texts)
            if (heading := read_heading(text, questions, spanning[column]))
            and not (heading.is_vague and heading.label == WHOLE and is_about_student(text))
        }
        has_id = any(
            is_about_student(text) or text == plain(hints.id_column or "\0")
            for column, text in enumerate(texts)
            if column not in headings
        )
        count = len(headings) + len(stated.intersection(texts))
        if count or (hints.columns and has_id):
            is_clear = any(not heading.is_vague for heading in headings.values())
            candidates.append(_Candidate(table, position, headings, (has_id, is_clear or count > 1, count)))
            if has_id and count > 1:  # what follows are answers, even if they look like headings
                break
    return max(candidates, key=lambda candidate: candidate.likelihood, default=None)


def _spanning(row: Row, width: int) -> list[str]:
    """The row above the header, with each merged cell spread over its columns. A title spans nothing."""
    texts = [""]
    is_title = sum(bool(cell.text) for cell in row.cells) < 2
    for column in range(width):
        texts.append("" if is_title else row.at(column).shown or texts[-1])
    return texts[1:]


def _stated(header: Header, questions: Sequence[Question], hints: Hints) -> dict[tuple[int, str], int]:
    stated = {}
    for target, column in hints.columns:
        targets = named_targets(target, questions)
        if len(targets) != 1:
            wanted = f"ウ=C や {questions[0].name}:ウ=C のような、空欄が一つに決まる「空欄=列」"
            raise PseudoError.of("cli.bad-value", option="--column", text=f"{target}={column}", wanted=wanted)
        stated[targets[0][0], targets[0][1] or WHOLE] = header.find(column, "--column")
    return stated


def _assign(
    header: Header, headings: Mapping[int, Heading], questions: Sequence[Question], stated: dict[tuple[int, str], int]
) -> list[dict[str, int]]:
    headings = {column: heading for column, heading in headings.items() if column not in stated.values()}
    numbering = _numbering(list(headings.values()), questions)
    claims: dict[tuple[int, str], list[int]] = {}
    for column, (label, owners, number, is_vague) in headings.items():
        owners = [numbering[number]] if number in numbering and len(owners) > 1 else owners
        owners = [owner for owner in owners if (owner, label) not in stated]
        if label == WHOLE and len(owners) > 1:
            owners = [owner for owner in owners if not _has_blank_columns(owner, headings, numbering)]
        if len(owners) > 1 and not (is_vague and label == WHOLE):
            names = "、".join(questions[owner].name for owner in owners)
            raise PseudoError.of("sheet.which-problem", column=header.describe(column), names=names)
        if len(owners) == 1:
            claims.setdefault((owners[0], label), []).append(column)
    claims |= {target: [column] for target, column in stated.items()}
    answers = []
    for at, question in enumerate(questions):
        own = {label: columns for (owner, label), columns in claims.items() if owner == at}
        if WHOLE in own and len(own) > 1:
            clear = {
                label for label in own if (at, label) in stated or any(not headings[c].is_vague for c in own[label])
            }
            whole_columns = own.pop(WHOLE)
            own = {WHOLE: whole_columns} if (at, WHOLE) in stated or clear == {WHOLE} else own
        if not own:
            labels = "、".join(question.labels or [WHOLE])
            raise PseudoError.of("sheet.no-columns", name=question.name, labels=labels, row=header.number)
        answers.append({label: _only(columns, label, header, headings) for label, columns in own.items()})
        # A whole answer is a choice or a fill-in file. For free blanks, a vague heading is too little to go on.
        whole = headings.get(answers[-1].get(WHOLE, -1))
        if whole and whole.is_vague and len(question.labels) > 1 and not question.choices:
            raise PseudoError.of("sheet.no-header", labels="、".join(question.labels))
    return answers


def _has_blank_columns(owner: int, headings: Mapping[int, Heading], numbering: Mapping[int | None, int]) -> bool:
    return any(
        each.label != WHOLE and (each.owners == [owner] or numbering.get(each.number) == owner)
        for each in headings.values()
    )


def _only(columns: list[int], label: str, header: Header, headings: Mapping[int, Heading]) -> int:
    if len(columns) > 1:
        columns = [column for column in columns if not headings[column].is_vague] or columns
    if len(columns) > 1:
        what = label if label in (WHOLE, LINE_EDITS) else f"空欄{label}"
        raise PseudoError.of("sheet.two-columns", what=what, label=label, columns=header.describe(*columns))
    return columns[0]


def _numbering(headings: Sequence[Heading], questions: Sequence[Question]) -> dict[int | None, int]:
    """Which question `問2` is: by its own name, or else by the order given. Empty if the labels contradict that."""
    numbers = sorted({heading.number for heading in headings if heading.number is not None})
    numbering: dict[int | None, int] = {own_number(question): at for at, question in enumerate(questions)}
    if None in numbering or len(numbering) != len(questions):
        numbering = {number: at for at, number in enumerate(numbers)} if len(numbers) == len(questions) else {}
    fits = all(numbering[each.number] in each.owners for each in headings if each.number in numbering)
    return numbering if fits else {}
