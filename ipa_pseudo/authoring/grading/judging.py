"""Judge many distinct answers, on every core once that is worth the start-up."""

import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ...diagnostics import Diagnostic
from ...judge import Mark, Verdict
from ...judge.verdict import Overall
from ...source import Answer
from ..processes import prepare_worker, usable_cores
from .questions import Question, read_question

_SECONDS_ALONE = 0.5
_MAX_WORKERS = 61  # Windows waits on no more
_SHOWN_INPUT = 200

_worker_questions: list[Question] = []


class Task(NamedTuple):
    question: int
    choice: str | None
    fills: tuple[tuple[str, str], ...]


class Judgement(NamedTuple):
    """A verdict without what the key does, so that a student may read all of it."""

    verdict: Overall
    blanks: Mapping[str, Mark]
    feedback: str = ""
    reasons: Mapping[str, str] = {}
    """By label, why an answer could not be read."""


def judge_all(questions: Sequence[Question], tasks: Sequence[Task]) -> Iterator[Judgement]:
    """In the order of `tasks`."""
    cores = usable_cores()
    deadline = time.monotonic() + _SECONDS_ALONE
    for done, task in enumerate(tasks):
        workers = min(cores, len(tasks) - done, _MAX_WORKERS)
        if workers > 1 and time.monotonic() >= deadline:
            yield from _in_parallel(questions, tasks[done:], workers)
            return
        yield _judge(questions, task)


def _in_parallel(questions: Sequence[Question], tasks: Sequence[Task], workers: int) -> Iterator[Judgement]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    paths = [question.path for question in questions]
    pool = ProcessPoolExecutor(workers, get_context("spawn"), initializer=_start_worker, initargs=(paths,))
    try:
        yield from pool.map(_judge_in_worker, tasks)
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(paths: Sequence[Path]) -> None:
    prepare_worker()
    _worker_questions.extend(map(read_question, paths))


def _judge_in_worker(task: Task) -> Judgement:
    return _judge(_worker_questions, task)


def _judge(questions: Sequence[Question], task: Task) -> Judgement:
    question = questions[task.question]
    judge = question.judge
    if not (task.choice or task.fills):
        return Judgement("incomplete", dict.fromkeys(question.labels, "unanswered"))
    typed = {label: Answer.typed(label, text) for label, text in task.fills}
    fills = question.problem.choice(task.choice).fills if task.choice else typed
    verdict = judge.judge_choice(task.choice, explain=False) if task.choice else judge.judge(fills, explain=False)
    reasons = {
        label: _reason(judge.attempt({label: fills[label]}).mistakes or verdict.mistakes, label)
        for label, mark in verdict.blanks.items()
        if mark == "invalid"
    }
    return Judgement(verdict.verdict, verdict.blanks, _feedback(verdict), reasons)


def _reason(mistakes: Sequence[Diagnostic], label: str) -> str:
    """A cause quotes the text at its place, so it is given only where that is the student's own."""
    own = [mistake for mistake in mistakes if mistake.place and mistake.place.blank == label]
    return f"{own[0].title}。{own[0].cause}".rstrip("。") if own else mistakes[0].title


def _feedback(verdict: Verdict) -> str:
    example = verdict.counterexample
    if example is None or example.symptom == "claim":  # a claim's input is in the question already
        return f"{verdict.mistakes[0].title}。" if verdict.verdict == "wrong" and verdict.mistakes else ""
    shown = example.input[:_SHOWN_INPUT] + "…" * (len(example.input) > _SHOWN_INPUT)
    failure = f"（{example.error.title}）" if example.error and example.symptom == "error" else ""
    return f"入力「{shown}」で、{example.note}{failure}"
