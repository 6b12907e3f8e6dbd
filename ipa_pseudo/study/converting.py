"""A problem, with somebody's answers in it, as Python or as flowcharts."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..diagnostics import PseudoError
from ..engine import Program
from ..problem import Case
from ..problem.question import LINE_EDITS, item_of
from .running import Runner

if TYPE_CHECKING:
    from ..converting.flowchart import Flowchart
    from ..converting.python import Translation

_LONGEST_STEM = 60  # in characters, of up to four bytes each
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)  # Windows opens these in any folder


class Converter(Runner):
    """Takes its answers and inputs as a run does. A hidden key is left out, so no conversion can show any of it."""

    def _read(self) -> Program:
        shown = {label: answer for label, answer in self.filling.fills.items() if not answer.is_hidden}
        self.open_blanks = [label for label in self.problem.blank_labels if label not in shown]
        self.lacks_edits = LINE_EDITS in map(item_of, self.filling.fills.keys() - shown.keys())
        return self.problem.program(shown, is_partial=bool(self.open_blanks))

    def python(self, case: Case | None = None) -> Translation:
        from ..converting.python import to_python

        with self._listing_gaps():
            return to_python(self.program, [self.inputs(each) for each in self.cases_to_run(case)])

    def flowcharts(self) -> dict[str, Flowchart]:
        """By the name of a file to keep it in."""
        from ..converting.flowchart import flowcharts

        charts = flowcharts(self.program)
        if not charts:
            raise PseudoError.of("convert.nothing-to-draw")
        return dict(zip(file_names((chart.name for chart in charts), ".svg"), charts, strict=True))


def file_names(names: Iterable[str], suffix: str) -> list[str]:
    """Safe on every system, and distinct even where case is ignored."""
    taken: dict[str, str] = {}
    for name in names:
        stem = re.sub(r"[^\w-]+", "_", name).strip("-")[:_LONGEST_STEM] or "_"
        stem = numbered = stem + "_" * bool(_DEVICE.fullmatch(stem))
        number = 1
        while numbered.casefold() in taken:
            number += 1
            numbered = f"{stem}-{number}"
        taken[numbered.casefold()] = numbered + suffix
    return list(taken.values())
