"""List the questions of a text or a PDF, and open one as a problem."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TypedDict

from ..diagnostics import PseudoError
from ..engine import Inputs
from ..problem.spec import read_spec
from ..reading import Parts, Reading, parts_of, read_question, sections_of
from ..reading.answer_sheet import answers_in
from ..reading.summary import how_read
from ..source import Text, decode, fold
from .pasted import is_pdf

_ASKS = re.compile(
    r"(?:選べ|答えよ|求めよ|示せ|どれか|なさい|(?:いくつ|何回?|[でま]す)か)(?:[。.?]| *$)",
    re.MULTILINE,
)


class FoundJson(TypedDict):
    number: int | None
    headline: str
    is_program: bool


class ReadingJson(TypedDict):
    summary: list[dict[str, str]]
    assumptions: list[str]


class Found:
    """One question of a text. It is cut into parts only when they are needed, since a paper has twenty."""

    def __init__(self, number: int | None, text: str) -> None:
        self.number, self.text = number, text

    @cached_property
    def parts(self) -> Parts:
        return parts_of(self.text)

    @property
    def is_program(self) -> bool:
        return bool(self.parts.listing)

    @property
    def asks_something(self) -> bool:
        parts = self.parts
        return bool(parts.choices or (parts.title and parts.statement) or _ASKS.search(fold(parts.statement)))

    @property
    def headline(self) -> str:
        """Enough to know it by: a paper opens every question with the same request, so that sentence is left out."""
        text = " ".join((self.parts.statement or self.text).split())
        sentences = [each for each in text.split("。") if each.strip()]
        telling = (each for each in sentences if not re.search("解答群|要素番号は", each))
        return next(telling, text).strip()[:80]

    def to_json(self) -> FoundJson:
        return {"number": self.number, "headline": self.headline, "is_program": self.is_program}


def text_of(data: bytes, name: str) -> str:
    if not is_pdf(data):
        return decode(data, name)
    from ..reading.pdf import pdf_text  # its library takes longer to load than a pasted question does to judge

    return pdf_text(data, name)


@lru_cache(maxsize=1)  # a text is cut once to know it for a question, and again to open it
def questions_in(text: str) -> Sequence[Found]:
    return tuple(Found(*section) for section in sections_of(text))


def numbered(questions: Sequence[Found], number: int | None, source: str) -> Found:
    """The program with this number. A sole question needs none, and is number 1 unless it has its own."""
    if number is None and len(questions) > 1:
        raise PseudoError.of("question.several", name=source, count=len(questions))
    found = next((each for each in questions if number in (None, each.number or 1)), None)
    if found is None:
        numbers = "、".join(str(each.number or 1) for each in questions)
        raise PseudoError.of("question.missing", name=source, number=number, numbers=numbers)
    if not found.is_program:
        raise PseudoError.of("question.not-a-program", name=f"{source} の問{number}" if number else source)
    return found


def open_question(name: str, parts: Parts, source: str = "", call: Inputs | None = None) -> Reading:
    """Lines are counted within the program, so messages name it as a part of `source` and not as that file.

    `call` is used only if the question cannot be read without it.
    """
    source = source or name
    reading = read_question(f"{source} のプログラム", parts)
    if reading.unread and call and (call.code or call.settings):
        reading = read_question(
            f"{source} のプログラム", parts._replace(statement=f"{_in_words(call)}\n{parts.statement}")
        )
    spec = read_spec(f"{source} から読み取った内容", reading.problem.spec.text)
    return reading._replace(problem=reading.problem._replace(name=name, spec=spec, has_problem_file=False))


def _in_words(call: Inputs) -> str:
    """As a statement that had given the call would say it."""
    values = (f"{name} を {value.string} とする。" for name, value in call.settings.items() if isinstance(value, Text))
    return "".join([*values, *(f"{text.string} を呼び出す。" for text in call.code)])


def answer_on_sheet(sheet: str, number: int | None, sheet_name: str) -> str:
    answers = answers_in(sheet)
    if number is None:
        raise PseudoError.of("question.unnumbered", name=sheet_name)
    if number not in answers:
        raise PseudoError.of("question.not-on-sheet", name=sheet_name, number=number)
    return answers[number]


def reading_json(reading: Reading) -> ReadingJson:
    summary = [{"heading": heading, "text": text} for heading, text in how_read(reading.problem)]
    return {"summary": summary, "assumptions": list(reading.assumptions)}
