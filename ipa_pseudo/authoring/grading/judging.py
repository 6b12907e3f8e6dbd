"""Judge many distinct answers, on every core once that is worth the start-up."""

import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from ...diagnostics import Diagnostic
from ...judge import Caution, Counterexample, Judge, Mark, Verdict, spelling
from ...judge.plain_inputs import plain_input
from ...judge.verdict import Overall
from ...judge.written import ValueJudge
from ...problem import Problem, item_of
from ...problem.saving import problem_file
from ...source import Answer, Fills, fold
from ..processes import prepare_worker, usable_cores
from .cells import may_have_been
from .decisions import Policy
from .lessons import lesson, whole_lesson
from .policies import lenient_readings
from .questions import WHOLE, Question

_SECONDS_ALONE = 0.5
_MAX_WORKERS = 61  # Windows waits on no more
_SHOWN_INPUT = 1000
_CONVERTED = "表計算ソフトが、書かれた文字を数や論理値に変えたおそれがあります"

_worker_questions: list[Question] = []


class Task(NamedTuple):
    question: int
    choice: str | None
    fills: tuple[tuple[str, str], ...]


class Judgement(NamedTuple):
    """A verdict without the key. Only the lessons say what the key does."""

    verdict: Overall
    blanks: Mapping[str, Mark]
    feedback: str = ""
    reasons: Mapping[str, str] = {}
    """By label, why an answer needs review."""
    cautions: Sequence[Caution] = ()
    """About the answers that were marked correct."""
    is_exhaustive: bool = False
    repairs: Mapping[str, tuple[str, Mark]] = {}
    """By label, a readable text near an answer that cannot be read, and its mark."""
    readings: Mapping[str, tuple[str, frozenset[Policy]]] = {}
    """By label, what an answer reads as under some policies."""
    wrong_if_made_up: Collection[str] = ()
    """The labels that are undecided only because the failing input was made up."""
    lessons: Mapping[str, str] = {}
    """By item, what a slip says if the answer ends up wrong."""


def judge_all(questions: Sequence[Question], tasks: Sequence[Task], *, in_parallel: bool) -> Iterator[Judgement]:
    """In the order of `tasks`."""
    cores = usable_cores() if in_parallel else 1
    deadline = time.monotonic() + _SECONDS_ALONE
    for done, task in enumerate(tasks):
        workers = min(cores, len(tasks) - done, _MAX_WORKERS)
        if workers > 1 and time.monotonic() >= deadline:
            yield from _in_parallel(questions, tasks[done:], workers)
            return
        yield judge_task(questions, task)


def _in_parallel(questions: Sequence[Question], tasks: Sequence[Task], workers: int) -> Iterator[Judgement]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    texts = [(each.name, each.problem.listing.document.text, problem_file(each.problem.spec)) for each in questions]
    pool = ProcessPoolExecutor(workers, get_context("spawn"), initializer=_start_worker, initargs=(texts,))
    try:
        yield from pool.map(_judge_in_worker, tasks)
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(texts: Sequence[tuple[str, str, str]]) -> None:
    prepare_worker()
    _worker_questions.extend(Question.of(Problem.from_texts(*each)) for each in texts)


def _judge_in_worker(task: Task) -> Judgement:
    return judge_task(_worker_questions, task)


def judge_task(questions: Sequence[Question], task: Task) -> Judgement:
    question = questions[task.question]
    judge = question.judge
    if not (task.choice or task.fills):
        return Judgement("incomplete", dict.fromkeys(question.labels, "unanswered"))
    if judge.values and task.choice:
        return _judge_value(judge, judge.values, task.choice)
    if task.choice and task.choice not in question.choices:
        return Judgement("wrong", {}, "解答群にない値です。")
    typed = {label: Answer.typed(label, text) for label, text in task.fills}
    fills = question.problem.choice(task.choice).fills if task.choice else typed
    verdict = judge.judge_choice(task.choice, explain=False) if task.choice else judge.judge(fills, explain=False)
    reasons = {
        label: _reason(judge.attempt({label: fills[label]}).mistakes or verdict.mistakes, label)
        for label, mark in verdict.blanks.items()
        if mark == "invalid"
    }
    blanks, overall = dict(verdict.blanks), verdict.verdict
    doubts = {label: _doubt(judge, verdict, fills, label) for label in blanks}
    for label in filter(doubts.get, blanks):
        is_distractor = _is_distractor(question, task.choice, fills[label])
        blanks[label] = "wrong" if is_distractor else "undecided"
        reasons |= {} if is_distractor else {label: doubts[label]}
    if overall != "invalid" and any(doubts.values()):
        overall = "wrong" if "wrong" in blanks.values() else "undecided"
    cautions = [each for label in verdict.alternatives for each in judge.doubts.cautions([label])]
    cautions += [each for each in verdict.cautions if each.kind == "state-differs"]
    unread = [label for label in typed if blanks.get(label) == "invalid"]
    readings = {label: each for label in typed if (each := _reading(judge, typed, label, blanks.get(label)))}
    texts = {label: readings[label][0] if label in readings else _repair(judge, typed, label) for label in unread}
    repairs = {label: (text, _mark_of(judge, typed, label, text)) for label, text in texts.items() if text}
    made_up = [label for label in blanks if blanks[label] == "undecided" and verdict.blanks[label] == "wrong"]
    feedback, is_exhaustive = _feedback(judge, verdict), verdict.is_exhaustive
    judgement = Judgement(overall, blanks, feedback, reasons, cautions, is_exhaustive, repairs, readings, made_up)
    if task.choice:
        lessons = {WHOLE: whole_lesson(judge, verdict, question.choices[task.choice].slip)}
    else:
        lessons = {item_of(label): f"{reasons[label]}。" for label in unread}
        lessons |= {item_of(each): _lesson(judge, fills, each) for each in fills if verdict.blanks.get(each) == "wrong"}
    judgement = judgement._replace(lessons=lessons)
    return _without_hopeless(judgement, questions, task) if readings.keys() & unread else judgement


def _without_hopeless(judgement: Judgement, questions: Sequence[Question], task: Task) -> Judgement:
    """An answer that is wrong however leniently its letter case and `=` are read leaves nothing to decide."""
    readings = {label: text for label, (text, _) in judgement.readings.items()}
    lenient = judge_task(questions, task._replace(fills=tuple((dict(task.fills) | readings).items())))
    hopeless = {
        label
        for label, (_, mark) in judgement.repairs.items()
        if label in readings and lenient.blanks[label] == mark == "wrong"
    }
    if not hopeless:
        return judgement
    blanks: dict[str, Mark] = {
        label: "wrong" if label in hopeless else each for label, each in judgement.blanks.items()
    }
    return judgement._replace(
        verdict="invalid" if "invalid" in blanks.values() else "wrong",
        blanks=blanks,
        feedback=lenient.feedback,
        lessons={**judgement.lessons, **{item: lenient.lessons.get(item, "") for item in map(item_of, hopeless)}},
        reasons={label: reason for label, reason in judgement.reasons.items() if label not in hopeless},
    )


def _alone(fills: Fills, label: str, text: str | None = None) -> Fills:
    """The answers to one item, with another text for `label` if there is one."""
    own = {each: answer for each, answer in fills.items() if item_of(each) == item_of(label)}
    return own if text is None else own | {label: Answer.typed(label, text)}


def _reading(judge: Judge, fills: Fills, label: str, mark: Mark | None) -> tuple[str, frozenset[Policy]] | None:
    if mark == "correct":
        return None
    readings = lenient_readings(judge.problem, fills[label].text.string, is_readable=mark != "invalid")
    return next((each for each in readings if judge.attempt(_alone(fills, label, each[0])).mark != "invalid"), None)


def _repair(judge: Judge, fills: Fills, label: str) -> str:
    mistakes = judge.judge(_alone(fills, label), explain=False).mistakes
    own = (each for each in mistakes if each.place and each.place.blank in (None, "", label))
    return next((each.suggestion for each in own if each.suggestion), "")


def _mark_of(judge: Judge, fills: Fills, label: str, text: str) -> Mark:
    repaired = _alone(fills, label, text)
    verdict = judge.judge(repaired, explain=False)
    return "undecided" if _doubt(judge, verdict, repaired, label) else verdict.blanks[label]


def _judge_value(judge: Judge, values: ValueJudge, text: str) -> Judgement:
    verdict = values.judge(text, explain=False)
    if verdict.verdict == "wrong" and may_have_been(text, values.result.value):
        return Judgement("undecided", {}, reasons={WHOLE: _CONVERTED})
    reason = "".join([*(each.cause for each in verdict.mistakes), *(each.message for each in verdict.cautions)])
    judgement = Judgement(verdict.verdict, {}, "", {WHOLE: reason.rstrip("。")}, values.cautions)
    judgement = judgement._replace(lessons={WHOLE: whole_lesson(judge, verdict)})
    right = values.result.text
    if verdict.verdict != "correct" and fold(text).strip('"').casefold() == fold(right).strip('"').casefold():
        return judgement._replace(readings={WHOLE: (right, frozenset(["ignore-case"]))})
    return judgement


def _doubt(judge: Judge, verdict: Verdict, fills: Fills, label: str) -> str:
    """Why the teacher has to decide, if no run can, or only one on an input that the problem may not allow."""
    item = item_of(label)
    if verdict.blanks[label] == "undecided":
        return judge.doubts.obstacles([item])[item].message.rstrip("。")
    if verdict.blanks[label] != "wrong":
        return ""
    alone = judge.attempt(_alone(fills, label))
    failed = alone if alone.mark == "wrong" else judge.attempt(judge.problem.as_keyed(fills))
    example = failed.counterexample
    if example and example.inferred and not failed.mistakes:
        return f"{_described(judge, example)}{example.inferred}".rstrip("。")
    return ""


def _lesson(judge: Judge, fills: Fills, label: str) -> str:
    """On an input of its own, so that another wrong blank does not hide it."""
    alone = judge.attempt(_alone(fills, label))
    failed = alone if alone.mark == "wrong" else judge.attempt(judge.problem.as_keyed(fills))
    if failed.counterexample is None:
        return "".join(f"{each.title}。" for each in failed.mistakes[:1])
    has_others = failed is alone and len(judge.labels) > 1
    return lesson(judge, failed.counterexample, "（ほかの空欄が正しいとき）" * has_others)


def _is_distractor(question: Question, chosen: str | None, answer: Answer) -> bool:
    """Whether the problem itself prints the answer as a wrong one."""
    right = question.problem.question.answer
    printing = [
        label
        for label, choice in question.choices.items()
        if answer.label in choice.fills
        and spelling(choice.fills[answer.label].text.string) == spelling(answer.text.string)
    ]
    offered = [chosen] if chosen else printing
    return bool(offered) and right not in offered


def _reason(mistakes: Sequence[Diagnostic], label: str) -> str:
    """A cause quotes the text at its place, so it is given only where that is the student's own."""
    own = [mistake for mistake in mistakes if mistake.place and mistake.place.blank == label]
    return f"{own[0].title}。{own[0].cause}".rstrip("。") if own else mistakes[0].title


def _feedback(judge: Judge, verdict: Verdict) -> str:
    example = verdict.counterexample
    if example is None or example.symptom == "claim":  # a claim's input is in the question already
        return f"{verdict.mistakes[0].title}。" if verdict.verdict == "wrong" and verdict.mistakes else ""
    return _described(judge, example) + "この入力は、自動で作ったものです。" * bool(example.inferred)


def _described(judge: Judge, example: Counterexample) -> str:
    whole = plain_input(example, judge.trials.key)
    shown = whole[:_SHOWN_INPUT] + f"…（以下 {len(whole) - _SHOWN_INPUT:,} 文字を省略）" * (len(whole) > _SHOWN_INPUT)
    failure = f"（{example.error.title}）" if example.error and example.symptom == "error" else ""
    return f"入力「{shown}」で、{example.note}{failure}"
