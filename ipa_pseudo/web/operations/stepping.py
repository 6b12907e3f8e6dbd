"""A run, step by step."""

from ...study.judging import Examiner
from ...study.tracing import Tracer
from ...trace.pointers import Pointers, Walk, walks
from ...trace.stepper import State
from ..replies import Object, OutcomeReply, Reply, lines, outcome
from ..requests import Request


class WindowReply(Reply):
    window: list[State]


class StepsReply(OutcomeReply, WindowReply):
    lines: list[Object]
    index_base: int
    indexes: dict[str, Pointers]
    walks: list[Walk]
    has_picture: bool
    outline: dict[str, list[int]]
    is_cut: bool


def steps(request: Request, examiner: Examiner) -> StepsReply | WindowReply:
    tracer, with_outline = Tracer(request.to_run(examiner)), request.get("outline", True)
    run, stepper = tracer.step(request.first_step, with_outline=with_outline)
    if not with_outline:
        return WindowReply(window=stepper.window, errors=[])
    drawing = examiner.problem.spec.drawing
    return StepsReply(
        **outcome(run),
        lines=lines(tracer.program),
        index_base=tracer.program.index_base,
        indexes=stepper.indexes,
        walks=list(walks(tracer.program)),
        has_picture=bool(drawing and drawing.variables),
        outline=stepper.outline,
        is_cut=stepper.is_cut,
        window=stepper.window,
    )


OPERATIONS = {"steps": steps}
