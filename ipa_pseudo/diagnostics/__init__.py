"""An error or a warning as a value, and its Japanese wording.

A pass reports a code, a place and the facts. The sentences live in `messages/`, one file for each subject.
"""

from .model import Call, Diagnostic, Document, Place, PseudoError
from .nearby import nearby, suggestion
from .render import Part, display_width, layout, render

__all__ = [
    "Call",
    "Diagnostic",
    "Document",
    "Part",
    "Place",
    "PseudoError",
    "display_width",
    "layout",
    "nearby",
    "render",
    "suggestion",
]
