"""Follow a run line by line: as a table, or as states to step through.

A watched run is some thirty times slower than a plain one. So a long run is also made plainly, to learn whether it
ends, and one that does not is watched for only as long again.
"""

import math

from ..engine import LineCounter, Outcome
from ..problem import Case
from ..trace import Recorder, Selection, Trace
from ..trace.stepper import Stepper
from .running import Run, Runner

PATIENCE = 50_000  # steps, which take a fraction of the time that the command takes to start
_SLOWDOWN = 50  # with room to spare


class Tracer(Runner):
    shows_lines = True
    recorder: Recorder | None = None
    """The latest, which keeps its rows if the run is interrupted."""

    def trace(self, selection: Selection, case: Case | None = None) -> tuple[Run, Trace]:
        """The outcome is always the whole run's. The counts go as far as the trace, unless the case expects some."""
        recorder, outcome = self._record(selection, case, PATIENCE)
        counter = None
        if recorder.is_cut:
            counter = LineCounter() if case and case.needs_counts else None
            outcome = self._execute(case, counter)
            is_stopped = outcome.error and outcome.error.code.startswith("limit.")
            patience = outcome.steps // _SLOWDOWN if is_stopped else math.inf
            if patience > PATIENCE and (recorder.has_room or not is_stopped):
                recorder, _ = self._record(selection, case, patience)
        return self._result(case, outcome, counter or recorder), recorder.trace

    def step(self, first: int, *, with_outline: bool) -> tuple[Run, Stepper]:
        """The run goes only as far as the stepper."""
        stepper = Stepper(self.program, self.problem.spec.drawing, first, with_outline=with_outline)
        return self._result(None, self._execute(None, stepper), None), stepper

    def _record(self, selection: Selection, case: Case | None, patience: float) -> tuple[Recorder, Outcome]:
        self.recorder = recorder = Recorder(self.program, selection, patience)
        return recorder, self._execute(case, recorder, recorder.printed)
