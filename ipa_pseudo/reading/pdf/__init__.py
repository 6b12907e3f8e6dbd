"""A PDF to the text that a perfect copy would give.

`document` opens the file, and `content` finds where each page puts its characters and rules. `frames` makes boxes and
tables of the rules, `lines` makes lines of the characters, `columns` sorts out choices that stand side by side, and
`flow` runs the pages together.
"""

from ...diagnostics import PseudoError
from ...source import clean
from .flow import running_text
from .frames import lines_of_page

MAX_PDF_BYTES = 20 << 20


def pdf_text(data: bytes, name: str) -> str:
    """A drawn blank is `[ a ]` or `[   ]`, and a ruled table is rows of cells between tabs."""
    if len(data) > MAX_PDF_BYTES:
        raise PseudoError.of("pdf.too-large", name=name, megabytes=MAX_PDF_BYTES >> 20)
    from .document import read_pages  # here, because pypdf is slow to import and the browser fetches it on demand

    return clean(running_text([(page.height, lines_of_page(page)) for page in read_pages(data, name)]))
