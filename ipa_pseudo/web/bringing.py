"""The operations that turn a user's own question, pasted or in a PDF, into a problem's two texts."""

from collections.abc import Callable, Mapping, Sequence
from hashlib import sha256

from ..diagnostics import PseudoError
from ..engine import Inputs
from ..problem import Choices, Problem
from ..problem.saving import problem_file
from ..reading import Parts
from ..reading.answer_sheet import answers_in
from ..reading.pdf import pdf_text
from ..reading.summary import how_read
from ..source import clean
from ..source.decode import MAX_FILE_BYTES
from ..study.questions import Found, open_question, questions_in
from ..study.supplying import with_call
from .entry import entry, plain_html
from .replies import AnswersReply, DescribeReply, Object, QuestionsReply, Reply, UnderstandReply, diagnostics
from .requests import Request, typed_call

_PASTE = "貼り付けた問題"
_TITLE_LENGTH = 40


def _questions(request: Request) -> QuestionsReply:
    return _listed(questions_in(_pdf_text(request)))


def _answers(request: Request) -> AnswersReply:
    answers = answers_in(_pdf_text(request))
    if not answers:
        raise PseudoError.of("web.no-answers", name=request.get("name", "PDF"))
    return {"answers": answers, "errors": []}


def _understand(request: Request) -> QuestionsReply | UnderstandReply:
    text, corrections = request.get("text", ""), request.texts("corrections")
    if len(text) > MAX_FILE_BYTES:
        raise PseudoError.of("file.too-large", name=_PASTE, megabytes=MAX_FILE_BYTES >> 20)
    if not corrections.keys() <= set(Parts._fields):
        raise PseudoError.of("web.bad-request", field="corrections")
    found, *others = questions_in(clean(text))
    if others:
        return _listed([found, *others])
    parts = found.parts._replace(title=_title(found))._replace(**{k: clean(v) for k, v in corrections.items()})
    try:
        return _understood(parts, request)
    except PseudoError as error:
        return UnderstandReply(parts=parts._asdict(), errors=diagnostics(error.diagnostics))


def _understood(parts: Parts, request: Request) -> UnderstandReply:
    if not parts.listing.strip():
        raise PseudoError.of("question.not-a-program", name=_PASTE)
    reading = open_question(_PASTE, parts._replace(answer=""))
    problem = reading.problem
    if parts.answer.strip() and problem.question.choices:
        problem = problem.with_answer(problem.choice_label(parts.answer))
    if call := typed_call(request.get("call", "")):
        problem = with_call(problem, Inputs(code=call))
    texts = {"listing": problem.listing.document.text, "problem_file": problem_file(problem.spec)}
    return UnderstandReply(
        parts=parts._asdict(),
        texts=texts,
        problem=_described(**texts),
        remarks=reading.assumptions,
        wants_answer=isinstance(problem.question, Choices) and not problem.question.answer,
        errors=diagnostics([reading.unread] if reading.unread else []),
    )


def _describe(request: Request) -> DescribeReply:
    return {"problem": _described(request.get("listing", ""), request.get("problem_file", "")), "errors": []}


def _described(listing: str, problem_file: str) -> Object:
    """From the texts, so that what is previewed is what will be kept."""
    problem = Problem.from_texts(_PASTE, listing, problem_file)
    digest = sha256(f"{listing}\0{problem_file}".encode(errors="replace")).hexdigest()[:12]
    shown = entry(problem, lambda paper: plain_html(paper.statement))
    return shown | {"name": f"own/{digest}", "how_read": how_read(problem)}


def _pdf_text(request: Request) -> str:
    return pdf_text(request.file("pdf"), request.get("name", "PDF"))


def _listed(questions: Sequence[Found]) -> QuestionsReply:
    return {"questions": [{**each.to_json(), "text": each.text} for each in questions], "errors": []}


def _title(found: Found) -> str:
    """A number alone would not tell one paper's 問3 from another's in the list."""
    number = f"問{found.number}" if found.number else ""
    if len(found.parts.title) > len(number) + 2:
        return found.parts.title
    headline = found.headline[:_TITLE_LENGTH] + "…" * (len(found.headline) > _TITLE_LENGTH)
    return f"{number} {headline}".strip()


OPERATIONS: Mapping[str, Callable[[Request], Reply]] = {
    "questions": _questions,
    "answers": _answers,
    "understand": _understand,
    "describe": _describe,
}
