"""What a question's statement says: the first index, the data, the examples, and what is asked about a run.

`prose` cuts it into sentences, and `tokens` reduces each to a skeleton in which a value, a call, a name or a line is
one letter. `wordings` is the table of what a skeleton may say, and `facts` reads a sentence by it. A fact counts only
if the words left over cannot change its meaning. `runs`, `examples` and `claims` then write facts as a problem's keys.
"""

from .asked import asked_runs
from .claims import claims_of
from .conventions import conventions_of
from .examples import examples_of, without_contradicted
from .facts import Statement, read_statement
from .outline import Outline
from .runs import given_of
from .written import written_of

__all__ = [
    "Outline",
    "Statement",
    "asked_runs",
    "claims_of",
    "conventions_of",
    "examples_of",
    "given_of",
    "read_statement",
    "without_contradicted",
    "written_of",
]
