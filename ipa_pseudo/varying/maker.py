"""Put fresh questions together."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import cycle, islice

from ..diagnostics import PseudoError
from ..engine import DEFAULT_MAX_STEPS, Inputs
from ..judge import Knowledge
from ..problem import Problem, describe_inputs
from ..problem.generation.dice import Dice
from ..problem.saving import make_problem, spec_data
from ..problem.writing import Data
from ..runtime import NOTHING, Value
from ..source import Text
from .chance import seeded
from .choices import CHOICES, Chooser, Wrong, chosen_run, offer
from .explanation import explanation
from .plausibility import are_alike, is_handy
from .runs import LIMITS, MOST_LENGTH, STEPS_PER_LINE, Run, Runs, follow
from .sheet import Sheet
from .starts import bundled
from .statement import statement
from .topics import ASKS, Ask, Topic, topics

_TURNS: Sequence[Sequence[Ask]] = (
    ("value", "output", "state", "count"),
    ("count", "state", "value", "output"),
    ("state", "output", "value", "count"),
)
"""Successive questions, and successive seeds, ask in these ways by turns: each in the first way that it can."""
_TOPICS_PER_ASK = 2
_BUNDLE = 3  # calls
_PATIENCE, _MOST_BARREN = 2 * _BUNDLE, 60  # runs in a row of which nothing can be asked
_INHERITED = ("topic", "field", "level", "division", "drawing")


def fresh_question(problem: Problem, seed: int, ask: Ask | None = None) -> Problem:
    """Raises PseudoError if none exists."""
    return fresh_questions(problem, 1, seed, ask)[0]._replace(name=f"{problem.name}-{seed}")


def fresh_questions(problem: Problem, count: int, seed: int, ask: Ask | None = None) -> list[Problem]:
    """As many as can be found, up to `count`. Raises PseudoError if that is none."""
    attempts: list[tuple[bool, Sequence[int]]] = [(False, LIMITS), (True, LIMITS)]
    if ask in (None, "state"):  # the short runs may all be trivial
        attempts.append((True, LIMITS[-1:]))
    for is_thorough, limits in attempts:
        if found := list(islice(_Maker(problem, seed, is_thorough=is_thorough).series(ask, limits), count)):
            return found
    raise PseudoError.of("vary.none" if ask is None else "vary.none-so-asked", name=problem.name, ask=ask)


def question_on(problem: Problem, inputs: Inputs, ask: Ask | None = None) -> Problem:
    """About a run that the author chose, however long or awkward."""
    maker = _Maker(problem, 0, is_thorough=True, is_chosen=True)
    run = chosen_run(maker.sheet, inputs)
    question = maker.question(problem.name, run, [ask] if ask else ASKS)
    if question is None:
        raise PseudoError.of("vary.no-choices", input=describe_inputs(inputs))
    return question


class _Maker:
    def __init__(self, problem: Problem, seed: int, *, is_thorough: bool, is_chosen: bool = False) -> None:
        self._source = Knowledge.of(problem).keyed
        self._seed, self._is_chosen = seed, is_chosen
        self.sheet = Sheet.rewritten(self._source)
        self._chooser = Chooser(self.sheet, is_thorough=is_thorough)
        self._dice = seeded("questions", problem.name, seed)
        self._positions = _evenly(self._dice)
        self._asked: set[tuple[str, str]] = set()

    def series(self, ask: Ask | None, limits: Sequence[int]) -> Iterator[Problem]:
        """No two on one input, and none on an example of the source's, unless the program has no other input."""
        runs = Runs(self.sheet, limits)
        fresh = runs.fresh(self._seed)
        turn = sum(divmod(self._seed, len(runs.every))) if runs.every else self._seed
        number = 0
        barren: list[Run] = []
        for run in cycle(fresh) if runs.has_only_examples else fresh:
            name = f"{self._source.name}-{self._seed}-{number + 1:03}"
            asks = [ask] if ask else _TURNS[(turn + number) % len(_TURNS)]
            if runs.has_only_examples and self._source.question.cases:  # the source has asked for the result
                asks = [each for each in asks if each in ("count", "state")]
            if run.is_long:
                asks = [each for each in asks if each == "state"]
            question = self.question(name, run, asks)
            barren.append(run)
            self._chooser.is_thorough |= question is None and len(barren) > _PATIENCE
            if (
                question is None
                and ask in (None, "value")
                and not runs.has_only_examples
                and len(barren) % _BUNDLE == 0
            ):
                question = self._on_several(name, barren[-_BUNDLE:])
            if question:
                number, barren = number + 1, []
                yield question
            elif len(barren) >= _MOST_BARREN:
                return

    def _on_several(self, name: str, runs: Sequence[Run]) -> Problem | None:
        """A short function with few results, such as true and false, has four choices only for several calls."""
        is_short = sum(run.length for run in runs) <= MOST_LENGTH and all(topics(run, "value") for run in runs)
        start = bundled([run.start for run in runs]) if is_short else None
        with suppress(PseudoError):  # one call may leave globals that the next does not expect
            if run := start and follow(self.sheet, start, STEPS_PER_LINE * MOST_LENGTH):
                return self.question(name, run, ["value"])
        return None

    def question(self, name: str, run: Run, asks: Sequence[Ask]) -> Problem | None:
        for ask in asks:
            unasked = [each for each in topics(run, ask) if _identity(run, each) not in self._asked]
            for topic in self._dice.shuffled(unasked)[: None if self._is_chosen else _TOPICS_PER_ASK]:
                self._asked.add(_identity(run, topic))
                right = self._chooser.right(run, topic)
                if right is NOTHING or not (self._is_chosen or is_handy(right)):
                    continue
                wrongs = self._chooser.wrongs(run, topic, right, self._dice)
                if wrongs and (question := self._written(name, run, topic, right, wrongs)):
                    return question
        return None

    def _written(self, name: str, run: Run, topic: Topic, right: Value, wrongs: Sequence[Wrong]) -> Problem | None:
        """None if the run, with its data written out, no longer gives that answer."""
        inputs = run.start.written()
        changes, printed = self.sheet.data_changes(inputs), self.sheet.initial_values(inputs.settings)
        if topic.point:
            line, mark = self.sheet.marking(topic.point)
            topic, changes = topic.on_line(line), changes + mark
        listing, given = self.sheet.texts(changes)
        settings = {name: value for name, value in inputs.settings.items() if name not in printed}
        inputs = Inputs(settings, _needed(inputs.code, topic), stdin=inputs.stdin)
        try:
            program = Sheet.typed(self.sheet.problem, listing, given).program
            again = topic.answer(program, inputs, DEFAULT_MAX_STEPS)
        except PseudoError:
            return None
        if again is NOTHING or not are_alike(again, right, is_text=topic.is_text):
            return None
        stated = _stated(inputs, topic)
        offered = offer(topic, right, wrongs, next(self._positions))
        return make_problem(
            name,
            listing,
            **self._inheritance(),
            statement=statement(program, given, inputs, topic, [right, *(each.answer for each in wrongs)]),
            explanation=explanation(program, inputs, topic, offered),
            given=given or None,
            answer=offered.answer,
            question=stated,
            choices=offered.choices,
        )

    def _inheritance(self) -> Data:
        source, data = self._source, spec_data(self._source.spec)
        shown = [*[source.name] * bool(source.spec.key), *source.spec.shows_answers_of]
        origin = f"「{source.title}」のプログラムから自動で作成"
        return {
            **{key: data[key] for key in _INHERITED if key in data},
            "title": source.title if self._is_chosen else f"{source.title.removesuffix('の類題')}の類題",
            "source": None if self._is_chosen else "。".join(filter(None, [origin, source.spec.source])),
            "shows_answers_of": shown or None,
            "index_base": self.sheet.program.index_base,
        }


def _evenly(dice: Dice) -> Iterator[int]:
    while True:
        yield from dice.shuffled(range(CHOICES))


def _identity(run: Run, topic: Topic) -> tuple[str, str]:
    at = topic.at
    return run.start.identity, repr((topic.aspect, at and (at.line, at.time, [each.string for each in at.show])))


def _needed(code: Sequence[Text], topic: Topic) -> Sequence[Text]:
    """Without the names at the end, which only show a result, unless that is what is asked for."""
    if topic.aspect != "value" and len(code) > 1 and code[-1].string.isidentifier():
        return _needed(code[:-1], topic)
    return code


def _stated(inputs: Inputs, topic: Topic) -> Data:
    at = topic.at if topic.aspect == "state" else None
    return {
        "set": dict(inputs.settings) or None,
        "eval": [text.string for text in inputs.code] or None,
        "stdin": inputs.stdin or None,
        "at": at and {"line": at.line, "time": at.time, "show": [text.string for text in at.show]},
    }
