"""Read a program, and run it to its end."""

from ...diagnostics import PseudoError
from ...study import Runner, RunRequest
from ...study.judging import Examiner
from ..replies import MAX_OUTPUT, Object, OutcomeReply, Reply, diagnostics, outcome
from ..requests import Request


class ReadReply(Reply):
    blanks: list[str]
    functions: list[Object]
    has_entry: bool | None


class RunReply(OutcomeReply):
    changes: list[Object]
    picture: Object | None


def read(request: Request, examiner: Examiner) -> ReadReply:
    problem = examiner.problem
    reply = ReadReply(blanks=problem.blank_labels, functions=[], has_entry=None, errors=[])
    try:
        program = Runner(RunRequest(problem, request.answers(problem))).program
    except PseudoError as error:
        return {**reply, "errors": diagnostics(error.diagnostics)}
    reply["functions"] = [{"name": name, "parameters": parameters} for name, parameters in program.functions]
    return {**reply, "has_entry": program.has_entry}


def run(request: Request, examiner: Examiner) -> RunReply:
    runner = Runner(request.to_run(examiner))
    run = runner.run()
    picture = runner.picture(run) if len(run.outcome.output) <= MAX_OUTPUT else None
    changes = [change.to_json() for change in run.changes]
    return {**outcome(run), "changes": changes, "picture": picture and picture._asdict()}


OPERATIONS = {"read": read, "run": run}
