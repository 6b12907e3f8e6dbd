"""The operations that turn a user's own question, pasted or in a PDF, into a problem's two texts."""

from collections.abc import Callable, Mapping, Sequence
from hashlib import sha256
from textwrap import dedent
from typing import NamedTuple

from ..diagnostics import Diagnostic, PseudoError
from ..engine import Inputs, evaluate
from ..judge.knowledge import Knowledge
from ..problem import Choices, Problem
from ..problem.saving import problem_file
from ..problem.table import is_storable
from ..reading import Parts
from ..reading.answer_sheet import answers_in
from ..reading.gaps import Gap, next_gaps, supply
from ..reading.pdf import pdf_text
from ..reading.summary import how_read
from ..runtime import literal
from ..source import Text, clean, fold
from ..source.decode import MAX_FILE_BYTES
from ..study.questions import Found, open_question, questions_in
from ..study.supplying import with_call, with_key
from ..study.typed_inputs import typed_inputs
from .entry import entry, plain_html
from .operations.drilling import formatted_html
from .replies import AnswersReply, DescribeReply, Object, QuestionsReply, Reply, UnderstandReply, diagnostics
from .requests import Request

_PASTE = "貼り付けた問題"
_TITLE_LENGTH = 40


class _Interview(NamedTuple):
    problem: Problem
    filled: list[Gap]
    gap: Gap | None
    refusal: Sequence[Diagnostic] = ()
    """Why the reply to `gap` could not be used."""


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
    parts = found.parts._replace(title=_title(found), listing=dedent(found.parts.listing))
    parts = parts._replace(**{part: clean(corrected) for part, corrected in corrections.items()})
    try:
        return _understood(parts, request)
    except PseudoError as error:
        return UnderstandReply(parts=parts._asdict(), errors=diagnostics(error.diagnostics))


def _call(parts: Parts, typed: str) -> Inputs:
    """A problem file has no place for arguments, so they are kept as settings."""
    call = typed_inputs(Problem.from_texts(_PASTE, parts.listing), {}, typed) if typed.strip() else Inputs()
    arguments = {name: Text.typed(name, literal(value)) for name, value in call.arguments.items()}
    return call._replace(settings={**call.settings, **arguments}, arguments={})


def _storable(call: Inputs) -> Inputs:
    values = {name: evaluate(text) for name, text in call.settings.items() if isinstance(text, Text)}
    for name, value in values.items():
        if not is_storable(value):
            raise PseudoError.of("problem.wrong-value", key=name, wanted="数、文字列、true、false か、それらの並び")
    return call._replace(settings=values)


def _understood(parts: Parts, request: Request) -> UnderstandReply:
    if not parts.listing.strip():
        raise PseudoError.of("question.not-a-program", name=_PASTE)
    call = _call(parts, request.get("call", ""))
    reading = open_question(_PASTE, parts._replace(answer=""), call=call)
    problem = _answered(reading.problem, parts.answer)
    if call.code or call.settings or call.stdin:
        problem = with_call(problem, _storable(call))
    problem, filled, gap, refusal = _replay(problem, request.texts("supplied"))
    mistakes = refusal if gap else [reading.unread] if reading.unread else _mistakes(problem)
    texts = {"listing": problem.listing.document.text, "problem_file": problem_file(problem.spec)}
    return UnderstandReply(
        parts=parts._asdict(),
        texts=texts,
        problem=_described(texts["listing"], texts["problem_file"]),
        remarks=reading.assumptions,
        filled=[dict(each.to_json()) for each in filled],
        gap=dict(gap.to_json()) if gap else None,
        wants_answer=not (gap or mistakes) and _wants_answer(problem),
        errors=diagnostics(mistakes),
    )


def _answered(problem: Problem, answer: str) -> Problem:
    if "=" in fold(answer):
        return with_key(problem, [Text.typed("正解", answer)])
    if answer.strip() and problem.question.choices:
        return problem.with_answer(problem.choice_label(answer))
    return problem


def _replay(problem: Problem, replies: Mapping[str, str]) -> _Interview:
    """In the order given, since one reply may open the next gap. One whose gap has closed since is passed over."""
    filled: list[Gap] = []
    gaps = next_gaps(problem)
    for gap_id, reply in replies.items():
        if gap := next((each for each in gaps if each.id == gap_id), None):
            try:
                problem = supply(problem, gap_id, reply)
            except PseudoError as error:
                return _Interview(problem, filled, gap, error.diagnostics)
            filled.append(gap)
            gaps = next_gaps(problem)
    return _Interview(problem, filled, next(iter(gaps), None))


def _mistakes(problem: Problem) -> Sequence[Diagnostic]:
    """Those that no choice gets past. They are the first choice's, so that they do not point to the right one."""
    attempts = [choice.fills for choice in problem.question.choices.values()] or [problem.spec.key]
    failures = []
    for fills in attempts:
        if not fills.keys() >= set(problem.blank_labels):
            return ()
        try:
            problem.program(fills)
        except PseudoError as error:
            failures.append(error.diagnostics)
        else:
            return ()
    return failures[0]


def _wants_answer(problem: Problem) -> bool:
    return isinstance(problem.question, Choices) and not problem.spec.key and Knowledge.of(problem).answer is None


def _describe(request: Request) -> DescribeReply:
    is_markdown = request.get("prose", "") == "markdown"
    problem = _described(request.get("listing", ""), request.get("problem_file", ""), is_markdown=is_markdown)
    return {"problem": problem, "errors": []}


def _described(listing: str, problem_file: str, *, is_markdown: bool = False) -> Object:
    """From the texts, so that what is previewed is what will be kept."""
    problem = Problem.from_texts(_PASTE, listing, problem_file)
    digest = sha256(f"{listing}\0{problem_file}".encode(errors="replace")).hexdigest()[:12]
    shown = entry(problem, lambda paper: (formatted_html if is_markdown else plain_html)(paper.statement))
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
