"""From the typed tree to Python `ast`, with the checks that analysis could not prove needless."""

from .points import Point, Probe
from .program import Compiled, compile_program

__all__ = ["Compiled", "Point", "Probe", "compile_program"]
