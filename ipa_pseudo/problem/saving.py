"""Make a problem in code, and write any problem back to its files.

Code describes a problem with the problem file's own keys, and so gets the same checks and the same messages.
"""

import os.path
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..diagnostics import PseudoError
from ..source import Text, clean, decode, parse_fills, read_file
from ..source.files import write_files
from .cases import Case
from .claims import Claim
from .drawing import Drawing
from .figures import Figure, replace_figures
from .moments import Moment
from .problem import Problem
from .question import Choice, Claims, Question, Written, texts_of
from .spec import Spec, read_spec
from .writing import Data, fill_file, toml_file


def make_problem(name: str, listing: str, **keys: Any) -> Problem:
    """As in `make_problem("sum", "print([ a ])", key={"a": "1 ＋ 2"}, cases=[{"output": "3"}])`."""
    return revised(Problem.from_texts(name, listing), **keys)


def revised(problem: Problem, **keys: Any) -> Problem:
    """With these keys of its problem file replaced, or removed if None. Raises for every mistake in the result."""
    text = toml_file({**spec_data(problem.spec), **keys})
    spec = read_spec(f"{problem.name}.toml", text)
    return problem._replace(spec=spec._replace(text=toml_file(spec_data(spec))), has_problem_file=True)


def embedded(problem: Problem) -> Problem:
    """With its figures written into its prose, so that its two texts are all of it."""

    def mention(description: str, name: str) -> str:
        figure = problem.figures.get(name)
        return f"![{description}]({figure.data_address() if isinstance(figure, Figure) else name})"

    if not problem.figure_files:
        return problem
    prose = {"statement": problem.spec.statement, "explanation": problem.spec.explanation}
    return revised(problem, **{key: replace_figures(text, mention) or None for key, text in prose.items()})


def problem_file(spec: Spec) -> str:
    """The file that was read, comments and all, for as long as it still says the same."""
    text = toml_file(spec_data(spec))
    return spec.text if toml_file(spec_data(read_spec("", spec.text))) == text else text


def save_problem(problem: Problem, folder: Path, *, overwrite: bool = False) -> Path:
    """Write the problem's files, its solver and its figures, all or none, and return the listing's path."""
    if not is_file_name(problem.name):
        raise PseudoError.of("authoring.bad-name", name=problem.name)
    stem, spec = folder / problem.name, problem.spec
    listing, toml, fill = (Path(f"{stem}.{suffix}") for suffix in ("pseudo", "toml", "fill"))
    files = {listing: problem.listing.document.text}
    if (text := problem_file(spec)) or problem.has_problem_file or os.path.lexists(toml):
        read_spec(str(toml), text)  # a `Spec` that was put together field by field has not been checked
        files[toml] = text
    if problem.fill_file:
        files[fill] = problem.fill_file.string
    if spec.reference and problem.folder and os.path.exists(problem.folder / spec.reference):
        solver, source = folder / spec.reference, read_file(problem.folder / spec.reference)
        if not (os.path.exists(solver) and read_file(solver) == source):  # problems may share one
            files[solver] = source
    figures = {folder / name: content for name, content in problem.figure_files.items()}
    figures = {path: each for path, each in figures.items() if not (path.is_file() and path.read_bytes() == each)}
    if not overwrite:
        refuse_existing(*files, toml, fill, *figures)
    write_files({path: _readable(path, text) for path, text in files.items()} | figures)
    return listing


def is_file_name(name: str) -> bool:
    return name not in ("", ".", "..") and not re.search(r'[\x00-\x1f<>:"|?*\\/]', name)


def refuse_existing(*paths: Path) -> None:
    """The twin that Notepad named `.txt` counts too."""
    for name in (f"{path}{end}" for path in paths for end in ("", ".txt")):
        if os.path.lexists(name):
            raise PseudoError.of("authoring.exists", name=name)


def _readable(path: Path, text: str) -> bytes:
    data = text.encode(errors="replace")
    if decode(data, str(path)) != clean(text):
        raise PseudoError.of("file.unwritable", name=str(path), reason="保存できない文字があります")
    return data


def spec_data(spec: Spec) -> Data:
    """The problem file's keys and their values, without those that have their defaults."""
    return _filled(
        format=1,
        title=spec.title,
        source=spec.source,
        topic=spec.topic,
        field=spec.field,
        level=spec.level,
        shows_answers_of=spec.shows_answers_of,
        statement=spec.statement,
        explanation=spec.explanation,
        index_base=spec.index_base,
        division=spec.division if spec.states_division or spec.division != "real" else None,
        given="\n".join(text.string for text in spec.given),
        watch=spec.watch,
        by_value=spec.by_value,
        reference=spec.reference,
        **_question(spec.question),
        phrases={phrase.words: phrase.code.string for phrase in spec.phrases},
        edits=_filled(fewer_lines=spec.edits.fewer_lines or None, preserve=spec.edits.preserve),
        inputs=spec.inputs and spec.inputs.description,
        equivalent=spec.equivalent,
        drawing=spec.drawing and _drawing(spec.drawing),
        cases=[_case(case) for case in spec.cases],
    )


def _question(question: Question) -> Data:
    key = texts_of(question.key)
    if isinstance(question, Written):
        run, ask, unit = question.asking
        asked = {**_case(run, is_part=True), **_filled(ask=ask, unit=unit)} or {"stdin": ""}
        return {"answer": question.stated_answer, "key": _key(key) if key else None, "question": asked}
    supplied = texts_of(question.choices[question.answer].fills) if question.answer else {}
    return {
        "answer": question.answer,
        "key": None if list(key.items()) == list(supplied.items()) else _key(key),
        "question": _case(question.stated, is_part=True) if isinstance(question, Claims) else None,
        "choices": {
            label: {**_choice(choice), **_filled(slip=choice.slip)} for label, choice in question.choices.items()
        },
    }


def _key(answers: Mapping[str, str]) -> str | Data:
    """As a fill-in file, unless that would read differently: a second line `b = 2` would be another answer."""
    with suppress(PseudoError):
        text = fill_file(answers) + "\n" * (len(answers) > 1)
        if texts_of(parse_fills(Text.typed("", text))) == answers:
            return text
    return answers


def _choice(choice: Choice) -> Data:
    if not isinstance(choice, Claim):
        return texts_of(choice.fills)
    data = {**_filled(text=choice.wording), **_case(choice.part, is_part=True)}
    if choice.is_input and not data.keys() & {"set", "eval", "stdin"}:
        data["stdin"] = ""  # no input is an input too
    return data or {"text": ""}


def _case(case: Case, *, is_part: bool = False) -> Data:
    settings, code, arguments, stdin, *_ = case.inputs
    if arguments:
        raise TypeError("a case has no arguments: write their values into its code")
    inputs = _filled(set=settings, eval=[text.string for text in code], stdin=stdin)
    if case.value is not None and not is_part:
        inputs.setdefault("eval", [])
    results = {"value": _string(case.value), "output": case.output, "error": case.error}  # an empty one says something
    results |= {"state": _string(case.state), "printed": case.printed}
    counts = _filled(executed=case.executed, times_true=case.times_true, loose=case.is_loose or None)
    moment = {"at": _moment(case.at)} if case.at else {}
    return inputs | moment | {key: value for key, value in results.items() if value is not None} | counts


def _moment(moment: Moment) -> Data:
    show = [text.string for text in moment.show]
    return _filled(line=moment.line, time=moment.time, before=moment.is_before or None, show=show)


def _drawing(drawing: Drawing) -> Data:
    return {"kind": drawing.kind, "rows": _string(drawing.rows), **_filled(variables=drawing.variables)}


def _string(text: Text | None) -> str | None:
    return None if text is None else text.string


def _filled(**keys: object) -> dict[str, object]:
    return {key: value for key, value in keys.items() if value not in (None, "", (), [], {})}
