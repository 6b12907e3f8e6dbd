"""Start a problem: from an example that works, or from a finished listing whose answers are marked `《so》`."""

import re
from collections.abc import Mapping
from pathlib import Path
from string import Template, ascii_lowercase
from typing import Literal, NamedTuple

from ..diagnostics import PseudoError
from ..engine import Program
from ..judge import spelling
from ..problem.saving import is_file_name, make_problem, refuse_existing
from ..problem.writing import KANA_LABELS, fill_file, toml_key, toml_lines, toml_string
from ..source import Scan, Text, find_blanks, read_listing
from ..source.blanks import LABEL
from ..source.files import write_files
from ..syntax import nodes as n

Notation = Literal["fe", "ap"]
NOTATIONS: tuple[Notation, ...] = ("fe", "ap")

_LEVELS = {"fe": "基本情報", "ap": "応用情報"}
_LABELS = {"fe": ascii_lowercase, "ap": KANA_LABELS}
_MARK = re.compile(rf"《(?: *(?P<label>{LABEL}) *:)?(?P<answer>[^《》]*)》|[《》]")
_RANGES = {
    "整数型": '"1..9"',
    "実数型": '"0.0..9.0"',
    "論理型": '"論理型"',
    "8ビット型": '"8ビット型"',
    "文字型": '["a", "b", "c"]',
    "文字列型": '{ length = "1..5", letters = "abc" }',
}
_INPUTS_TO_WRITE = '# [inputs]\n# n = "1..9"\n# eval = ["関数名(n)"]'


class Draft(NamedTuple):
    files: Mapping[Path, str]
    key: Mapping[str, str]
    has_inputs: bool = True


def example(stem: Path, notation: Notation) -> Draft:
    listing, key = _cut_answers(notation, _template(notation), notation)
    problem_file = Template(_template("example")).substitute(
        name=stem.name, level=_LEVELS[notation], reference=toml_string(f"{stem.name}.py"), key=fill_file(key)
    )
    return Draft(_named(stem, pseudo=listing, toml=problem_file, py=_template("solver")), key)


def from_listing(stem: Path, name: str, text: str, notation: Notation | None = None) -> Draft:
    """The inputs are drafted from the types of the parameters, where the listing declares them."""
    listing, key = _cut_answers(name, text, notation or ("ap" if "endfunction" in text else "fe"))
    try:
        problem = make_problem(name, listing, key=fill_file(key))
        inputs = _drafted_inputs(problem.program(problem.spec.key))
    except PseudoError:  # it may need `given` or `[phrases]`, and `verify` will say so
        inputs = None
    problem_file = Template(_template("draft")).substitute(
        name=stem.name,
        title=toml_string(stem.name),
        reference=toml_string(f"{stem.name}.py"),
        key=toml_lines(fill_file(key) + "\n"),
        inputs=inputs or _INPUTS_TO_WRITE,
    )
    return Draft(_named(stem, pseudo=listing, toml=problem_file), key, has_inputs=inputs is not None)


def stem_of(name: str) -> Path:
    path = Path(name.removesuffix(".pseudo").removesuffix(".toml"))
    if name.endswith(("/", "\\")) or not is_file_name(path.name):
        raise PseudoError.of("authoring.bad-name", name=name)
    return path


def write(draft: Draft) -> None:
    """All the files or none, and never over another."""
    refuse_existing(*draft.files)
    write_files({path: text.encode() for path, text in draft.files.items()})


def _cut_answers(name: str, text: str, notation: Notation) -> tuple[str, dict[str, str]]:
    """The listing with a box for each mark outside strings and comments, and the answers by label."""
    listing = read_listing(name, text)
    code = Scan(listing.string).code
    if blanks := find_blanks(Text.typed(name, _MARK.sub(" 0 ", code))):
        raise PseudoError.of("authoring.has-blank", name=name, label=blanks[0].label)
    marks = list(_MARK.finditer(code))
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


def _drafted_inputs(program: Program) -> str | None:
    """For the first function that no other calls."""
    functions = program.module.functions
    called = {
        node.name for each in functions for node in n.walk(each) if isinstance(node, n.Call) and node.name != each.name
    }
    entry = next((function for function in functions if function.name not in called), None)
    if program.has_entry or entry is None or not entry.parameters:
        return None
    ranges = {parameter.name: _range_of(parameter.type) for parameter in entry.parameters}
    if not all(ranges.values()) or {"where", "eval", "stdin"} & ranges.keys():
        return None
    arrays = [each.name for each in entry.parameters if each.type and each.type.dimensions]
    code = [f"{entry.name}({', '.join(ranges)})", *(() if entry.result else arrays)]  # a procedure changes its arrays
    rows = [f"{toml_key(name)} = {ranges[name]}" for name in dict.fromkeys([*arrays, *ranges])]
    return "\n".join(["[inputs]", *rows, f"eval = [{', '.join(map(toml_string, code))}]"])


def _range_of(declared: n.DeclaredType | None) -> str | None:
    if declared is None or declared.element not in _RANGES or declared.dimensions > 2:
        return None
    element = _RANGES[declared.element]
    forms = element, f'{{ length = "1..6", of = {element} }}', f'{{ rows = "1..3", columns = "1..3", of = {element} }}'
    return forms[declared.dimensions]


def _named(stem: Path, **texts: str) -> dict[Path, str]:
    return {Path(f"{stem}.{suffix}"): text for suffix, text in texts.items()}


def _template(name: str) -> str:
    return (Path(__file__).with_name("new_templates") / f"{name}.txt").read_text(encoding="utf-8")
