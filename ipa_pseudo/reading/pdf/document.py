"""Open a PDF with pypdf, or say why its text cannot be had."""

import logging
from io import BytesIO

from pypdf import PdfReader
from pypdf.errors import DependencyError, FileNotDecryptedError, LimitReachedError

from ...diagnostics import PseudoError
from .content import Painter
from .page import UNKNOWN, Page

MAX_PAGES = 200
_MOST_UNKNOWN = 0.1  # of the characters. A few are usual in formulas, and the parser refuses any in a program
_LEAST_TEXT = 20  # characters, which a scanner's stamp or a page number does not reach

# With no handler at all, Python prints pypdf's remarks about each flaw that it has worked round.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def read_pages(data: bytes, name: str) -> list[Page]:
    try:
        reader = PdfReader(BytesIO(data))  # tries the empty password, which is IPA's
        if len(reader.pages) > MAX_PAGES:
            raise PseudoError.of("pdf.too-long", name=name, pages=len(reader.pages), limit=MAX_PAGES)
        painter = Painter(reader)
        pages = [painter.paint(page) for page in reader.pages]
    except PseudoError:
        raise
    except FileNotDecryptedError:
        raise PseudoError.of("pdf.password", name=name) from None
    except DependencyError:
        raise PseudoError.of("pdf.cipher", name=name) from None
    except LimitReachedError:
        raise PseudoError.of("pdf.too-complex", name=name) from None
    except Exception:  # a damaged file fails in pypdf with whatever error its first bad value causes
        raise PseudoError.of("pdf.damaged", name=name) from None
    _require_text(pages, name)
    return pages


def _require_text(pages: list[Page], name: str) -> None:
    text = [glyph.text for page in pages for glyph in page.glyphs if glyph.text.strip()]
    scanned = sum(
        len(page.glyphs) < _LEAST_TEXT and any(picture.height > page.height / 2 for picture in page.pictures)
        for page in pages
    )
    if not text or scanned > len(pages) / 2:
        raise PseudoError.of("pdf.scan" if pages else "pdf.damaged", name=name)
    if text.count(UNKNOWN) > _MOST_UNKNOWN * len(text):
        raise PseudoError.of("pdf.no-unicode", name=name)
