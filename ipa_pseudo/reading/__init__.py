"""A whole question, as text or PDF, to a problem.

`paper` finds the questions of a text, `layout` cuts one into its parts, `blanks` and `choices` read those, and
`question` puts the problem together.
"""

from .layout import Parts, parts_of
from .paper import Section, sections_of
from .question import Reading, read_question

__all__ = ["Parts", "Reading", "Section", "parts_of", "read_question", "sections_of"]
