"""Read a program, and run it to its end."""

from ...diagnostics import PseudoError
from ...engine import Inputs
from ...study import Runner, RunRequest
from ...study.judging import Examiner
from ...study.proofreading import proofread
from ..colours import Stretch, coloured_rows
from ..replies import MAX_OUTPUT, Object, OutcomeReply, Reply, diagnostics, outcome
from ..requests import Request


class ReadReply(Reply):
    blanks: list[str]
    functions: list[Object]
    has_entry: bool | None
    colours: list[list[Stretch]]


class RunReply(OutcomeReply):
    changes: list[Object]
    picture: Object | None


def read(request: Request, examiner: Examiner) -> ReadReply:
    problem, refusal = examiner.problem, []
    try:
        inputs = request.inputs(examiner)
    except PseudoError as error:
        inputs, refusal = Inputs(), list(error.diagnostics)
    program, mistakes = proofread(RunRequest(problem, request.answers(problem), inputs))
    return ReadReply(
        blanks=problem.blank_labels,
        functions=[{"name": name, "parameters": names} for name, names in (program.functions if program else ())],
        has_entry=program.has_entry if program and not program.mistakes else None,
        colours=coloured_rows(problem),
        errors=diagnostics(refusal or mistakes),
    )


def run(request: Request, examiner: Examiner) -> RunReply:
    runner = Runner(request.to_run(examiner))
    run = runner.run()
    picture = runner.picture(run) if len(run.outcome.output) <= MAX_OUTPUT else None
    changes = [change.to_json() for change in run.changes]
    return {**outcome(run), "changes": changes, "picture": picture and picture._asdict()}


OPERATIONS = {"read": read, "run": run}
