"""Fill in the trace table. The reply has the whole exercise, so that an answer is marked at once."""

from ...study.judging import Examiner
from ...trace import Row
from ...trace.formats import sentence_of
from ...trace.snapshots import text_of
from ..replies import Object, Reply, diagnostic, lines
from ..requests import Request


class PredictReply(Reply):
    input: str
    lines: list[Object]
    rows: list[Object]
    predictions: list[Object]
    ending: list[str]
    error: Object | None
    tells_answer: bool


def predict(request: Request, examiner: Examiner) -> PredictReply:
    from ...study.predicting import exercise_of  # here, so that the page starts without loading it

    exercise = exercise_of(examiner, request.get("seed", 1), on_question=request.get("on_question", False))
    return PredictReply(
        input=exercise.input,
        lines=lines(exercise.program),
        rows=[_row(row) for row in exercise.rows],
        predictions=[
            each._asdict() | {"offers": [offer._asdict() for offer in each.offers]} for each in exercise.predictions
        ],
        ending=exercise.ending,
        error=diagnostic(exercise.outcome.error) if exercise.outcome.error else None,
        tells_answer=exercise.tells_answer,
        errors=[],
    )


def _row(row: Row) -> Object:
    shown = (name for name, value in row.variables.items() if value is not None or name in row.changed)
    return {
        "step": row.step,
        "line": row.line,
        "call": sentence_of(row) if row.kind in ("call", "return") else None,
        "truth": row.truth,
        "values": {name: text_of(row.variables[name]) for name in shown},
        "changed": list(row.changed),
        "output": row.output.removesuffix("\n"),
    }


OPERATIONS = {"predict": predict}
