"""The trace table and the counts of a run's first steps."""

from ..trace import Selection
from ..trace.excerpt import Excerpt
from .running import Run, Runner


class Tabulator(Runner):
    shows_lines = True

    def excerpt(self, selection: Selection, last_step: int) -> tuple[Run, Excerpt]:
        """The run goes no further, so it tells nothing of how a longer one ends."""
        excerpt = Excerpt(self.program, selection, last_step)
        return self._result(None, self._execute(None, excerpt, excerpt.printed), excerpt), excerpt
