"""Put a finger on the drawn charts, and move it as a real run goes."""

from functools import cache

from converting.flowchart_reading import Drawing

from ipa_pseudo.converting.flowchart import flowcharts
from ipa_pseudo.engine import StepCounter


class Finger:
    """On the shape that the chart says is next."""

    def __init__(self, drawing):
        self._drawing = drawing
        self._after = cache(drawing.after)
        self.shape = drawing.shapes[0]

    def move(self, truth=None):
        shape, after, other_limit = self.shape, self._after, self._drawing.other_limit
        if shape.kind == "decision":
            shape = after(shape, "Yes" if truth else "No")
        elif shape.kind.startswith("loop"):
            shape = after(shape if truth == (shape.kind == "loop_start") else other_limit(shape))
        else:
            shape = after(shape)
        while shape and shape.kind.startswith("loop") and " " not in shape.words:  # a limit that has only its name
            shape = after(shape) if shape.kind == "loop_start" else other_limit(shape)
        self.shape = shape


class Walk(StepCounter):
    """`strays` are the steps that were not where the finger was."""

    def __init__(self, program, last_step=400):
        super().__init__(last_step)
        self._listing = program.listing
        self._drawings = {drawing.shapes[0].row: drawing for drawing in self.drawings(program)}
        self.strays = []
        self.followed = 0
        self._fingers = [self._enter(None)]

    def drawings(self, program):
        return [Drawing(chart.svg) for chart in flowcharts(program)]

    def _enter(self, row):
        if row not in self._drawings:
            return None
        finger = Finger(self._drawings[row])
        finger.move()
        return finger

    def took(self, step):
        span, finger = step.point.span, self._fingers[-1]
        row = span.home.row if span.text is self._listing else -1
        if step.kind == "call":
            self._fingers.append(self._enter(row))
        elif step.kind == "return":
            self._fingers.pop()
            if finger and finger.shape and finger.shape.kind != "terminal":
                self.strays.append(("return", finger.shape.words))
        elif finger and row >= 0:
            if finger.shape and finger.shape.row == row:
                self.followed += 1
                finger.move(step.truth)
            else:
                self.strays.append((row, finger.shape and finger.shape.words))
