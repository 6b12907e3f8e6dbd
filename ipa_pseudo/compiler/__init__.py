"""Turn a resolved program into Python `ast`. Each check stays unless the types show that it cannot fail."""

from .points import Point, Probe, Sensor
from .program import Compiled, compile_program

__all__ = ["Compiled", "Point", "Probe", "Sensor", "compile_program"]
