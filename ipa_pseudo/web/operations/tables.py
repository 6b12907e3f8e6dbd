"""The trace table and the counts."""

from ...study.judging import Examiner
from ...study.tabulating import Tabulator
from ...study.tracing import Tracer
from ...trace import Selection, row_cells
from ...trace.formats import element_changes
from ..replies import Object, OutcomeReply, lines, outcome
from ..requests import Request

_TRACE_ROWS = 300


class TraceReply(OutcomeReply):
    names: list[str]
    rows: list[Object]
    next_step: int | None
    lines: list[Object]
    counts: list[Object]
    counted_to: int | None


def trace(request: Request, examiner: Examiner) -> TraceReply:
    selection = Selection(request.watch, first_step=request.first_step, max_rows=_TRACE_ROWS)
    tracer: Tabulator | Tracer
    if "to" in request:
        tracer = Tabulator(request.to_run(examiner))
        run, excerpt = tracer.excerpt(selection, max(request.get("to", 1), 1))
        trace, names = excerpt.trace, excerpt.columns
    else:
        tracer = Tracer(request.to_run(examiner))
        run, trace = tracer.trace(selection)
        names = trace.names
    return TraceReply(
        **outcome(run),
        names=names,
        rows=[
            {
                "step": row.step,
                "cells": row_cells(row, names),
                "changed": list(row.changed),
                "elements": element_changes(row, tracer.program.index_base),
            }
            for row in trace.rows
        ],
        next_step=trace.next_step,
        lines=lines(tracer.program),
        counts=[count._asdict() for count in run.counts],
        counted_to=None if trace.is_whole else trace.steps,
    )


OPERATIONS = {"trace": trace}
