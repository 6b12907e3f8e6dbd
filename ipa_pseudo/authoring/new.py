"""Start a problem: from an example, or from a finished listing, with answers marked `《so》` or a call to ask about."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from string import Template, ascii_lowercase
from typing import Literal, NamedTuple

from ..diagnostics import PseudoError
from ..engine import Inputs
from ..judge import spelling
from ..problem import Problem
from ..problem.saving import is_file_name, make_problem, refuse_existing
from ..problem.writing import KANA_LABELS, Data, fill_file, toml_file, toml_lines, toml_string
from ..source import Scan, Text, find_blanks, read_listing
from ..source.blanks import LABEL
from ..source.files import write_files
from ..varying import Ask, question_on
from .drafting import drafted_inputs

Notation = Literal["fe", "ap"]
NOTATIONS: tuple[Notation, ...] = ("fe", "ap")

_LEVELS = {"fe": "基本情報", "ap": "応用情報"}
_LABELS = {"fe": ascii_lowercase, "ap": KANA_LABELS}
MARK = re.compile(rf"《(?: *(?P<label>{LABEL}) *:)?(?P<answer>[^《》]*)》|[《》]")
_INPUTS_TO_WRITE = '# [inputs]\n# n = "1..9"\n# eval = ["関数名(n)"]'


class Draft(NamedTuple):
    files: Mapping[Path, str]
    key: Mapping[str, str]
    has_inputs: bool = True


def example(stem: Path, notation: Notation) -> Draft:
    listing, key = cut_answers(notation, _template(notation), notation)
    problem_file = Template(_template("example")).substitute(
        name=stem.name, level=_LEVELS[notation], reference=toml_string(f"{stem.name}.py"), key=fill_file(key)
    )
    return Draft(_named(stem, pseudo=listing, toml=problem_file, py=_template("solver")), key)


def from_listing(stem: Path, name: str, text: str, notation: Notation | None = None) -> Draft:
    listing, key = cut_answers(name, text, notation or ("ap" if "endfunction" in text else "fe"))
    try:
        inputs = drafted_inputs(make_problem(name, listing, key=fill_file(key)))
    except PseudoError:  # it may need `given` or `[phrases]`, and `verify` will say so
        inputs = None
    problem_file = Template(_template("draft")).substitute(
        name=stem.name,
        title=toml_string(stem.name),
        reference=toml_string(f"{stem.name}.py"),
        key=toml_lines(fill_file(key) + "\n"),
        inputs=toml_file({"inputs": inputs}).strip() if inputs else _INPUTS_TO_WRITE,
    )
    return Draft(_named(stem, pseudo=listing, toml=problem_file), key, has_inputs=inputs is not None)


def about_call(stem: Path, name: str, text: str, call: Inputs, ask: Ask | None, conventions: Data) -> Draft:
    """`conventions` are fields of the problem's spec."""
    problem = Problem.from_texts(name, text)
    problem = problem._replace(name=stem.name, spec=problem.spec._replace(**conventions))
    if labels := problem.blank_labels or re.findall("《", Scan(problem.listing.string).code):
        raise PseudoError.of("vary.not-whole", name=name, label=labels[0])
    return of_questions(stem.parent, [question_on(problem, call, ask)])


def of_questions(folder: Path, questions: Iterable[Problem]) -> Draft:
    files: dict[Path, str] = {}
    for each in questions:
        files |= _named(folder / each.name, pseudo=each.listing.document.text, toml=each.spec.text)
    return Draft(files, {})


def stem_of(name: str) -> Path:
    path = Path(name.removesuffix(".pseudo").removesuffix(".toml"))
    if name.endswith(("/", "\\")) or not is_file_name(path.name):
        raise PseudoError.of("authoring.bad-name", name=name)
    return path


def write(draft: Draft) -> None:
    """All the files or none, and never over another."""
    refuse_existing(*draft.files)
    write_files({path: text.encode() for path, text in draft.files.items()})


def cut_answers(name: str, text: str, notation: Notation) -> tuple[str, dict[str, str]]:
    """The listing with a box for each mark outside strings and comments, and the answers by label."""
    listing = read_listing(name, text)
    code = Scan(listing.string).code
    if blanks := find_blanks(Text.typed(name, MARK.sub(" 0 ", code))):
        raise PseudoError.of("authoring.has-blank", name=name, label=blanks[0].label)
    marks = list(MARK.finditer(code))
    if not marks:
        raise PseudoError.of("authoring.no-marks", name=name)
    free = (label for label in _LABELS[notation] if all(label != mark["label"] for mark in marks))
    key: dict[str, str] = {}
    boxes: list[tuple[int, int, str]] = []
    for mark in marks:
        start, end = (listing.span(at, at + 1).place for at in (mark.start(), mark.end() - 1))
        answer = listing.string[slice(*mark.span("answer"))].strip()
        label = mark["label"] or next(free, None)
        if not answer:
            raise PseudoError.of("authoring.bad-mark", start)
        if label is None:
            raise PseudoError.of("authoring.too-many-marks", start)
        if spelling(key.setdefault(label, answer)) != spelling(answer):
            raise PseudoError.of("authoring.two-answers", start, label=label)
        boxes.append((start.start, end.end, label))
    whole = Text.at(listing.document.place())
    boxed = whole.replace((start, end, f"[ {label} ]") for start, end, label in boxes).string
    if len(find_blanks(read_listing(name, boxed))) != len(boxes):  # straight after a name, a box is an index
        boxed = whole.replace((start, end, f"[ 空欄{label} ]") for start, end, label in boxes).string
    return boxed, key


def _named(stem: Path, **texts: str) -> dict[Path, str]:
    return {Path(f"{stem}.{suffix}"): text for suffix, text in texts.items()}


def _template(name: str) -> str:
    return (Path(__file__).with_name("new_templates") / f"{name}.txt").read_text(encoding="utf-8")
