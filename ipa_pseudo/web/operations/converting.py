"""A listing as Python, or as flowcharts."""

from ...study import RunRequest
from ...study.converting import Converter, file_names
from ...study.judging import Examiner
from ..replies import Object, Reply
from ..requests import Request


class PythonReply(Reply):
    text: str
    file: str
    rows: dict[int, list[int]]
    notes: list[str]


class FlowchartsReply(Reply):
    charts: list[Object]
    notes: list[str]


def python(request: Request, examiner: Examiner) -> PythonReply:
    converter = Converter(request.to_run(examiner))
    translation, (file,) = converter.python(), file_names([examiner.problem.name], ".py")
    notes = _notes(converter)
    if converter.open_blanks:
        notes.append(f"まだ解答していない {'、'.join(converter.open_blanks)} は、空欄のままです。")
    return PythonReply(text=translation.text, file=file, rows=dict(translation.rows), notes=notes, errors=[])


def flowcharts(request: Request, examiner: Examiner) -> FlowchartsReply:
    converter = Converter(RunRequest(examiner.problem, request.answers(examiner.problem)))
    charts: list[Object] = [
        {"name": chart.name, "file": file, "svg": chart.svg} for file, chart in converter.flowcharts().items()
    ]
    return FlowchartsReply(charts=charts, notes=_notes(converter), errors=[])


def _notes(converter: Converter) -> list[str]:
    return ["行を変更する前のプログラムです。"] if converter.lacks_edits else []


OPERATIONS = {"python": python, "flowcharts": flowcharts}
