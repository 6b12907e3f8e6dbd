"""Read a text clause by clause: take the tokens that the grammar can accept, and join the lines that wrap."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..diagnostics import Diagnostic, PseudoError
from .automaton import END, Move, step, unreduced
from .builder import Builder
from .clauses import Clause
from .grammar import tables
from .lexer import Lexer, Offer, Token
from .numerals import is_one_number
from .slips import Stuck, explain, stand_in
from .wordings import Word

MAX_NESTING = 100

_BETWEEN_CLAUSES = re.compile("[ \n;。]*")
_NEXT_LINE = re.compile("[ \n]*")
_OPENING = ("_LPAR", "_LBRACKET", "_LBRACE")
_CLOSING = ("_RPAR", "_RBRACKET", "_RBRACE")
_MAY_HAVE_BODY_BESIDE = ("if", "elseif", "else", "while", "do", "for")
_SUBTRACTED = re.compile(r"-[^\nをと]*(?:\n|$)")  # `−x を出力する` is a statement
_CLOSER_BESIDE = re.compile("(?:end ?(?:if|while|for|function)|else(?: ?if)?)(?![a-z0-9_])")


def _skip(pattern: re.Pattern[str], string: str, position: int) -> int:
    found = pattern.match(string, position)
    return found.end() if found else position


class _Wrap(NamedTuple):
    """Where a clause ran on to a new line."""

    end: int
    last_token: int
    open_brackets: Sequence[int]


class _Attempt:
    """One clause on its way through the grammar."""

    def __init__(self, lexer: Lexer) -> None:
        self._lexer = lexer
        self._stack: tuple[int, ...] = (tables().start,)
        self._moves: list[Move] = []
        self.open_brackets: list[int] = []
        self.words: list[Word[object]] = []
        self.tokens: list[tuple[int, Offer]] = []
        self.last_token = 0

    def accepts(self, terminal: str) -> bool:
        return step(self._stack, terminal) is not None

    def offer(self, position: int) -> Offer | None:
        for offer in self._lexer.offers(position, self._stack[-1]):
            if step(self._stack, offer.terminal) and (
                offer.terminal != "GROUPED_NUMBER"
                or is_one_number(self._lexer, position, offer.end, next(reversed(self.open_brackets), None))
            ):
                return offer
        return None

    def feed(self, position: int, offer: Offer) -> None:
        end, _, terminal, wording = offer
        value: object = None
        if wording:
            self.words.append(value := self._lexer.word(*wording))
        elif terminal in _OPENING:
            self.open_brackets.append(position)
        elif terminal in _CLOSING:
            self.open_brackets.pop()
        elif terminal[0] != "_":  # no rule is given those
            value = Token(self._lexer.string[position:end])
            value.start = position
        self.tokens.append((position, offer))
        self.last_token = position
        self._take(terminal, position, end, value)

    def _take(self, terminal: str, start: int, end: int, value: object) -> None:
        taken = step(self._stack, terminal)
        assert taken
        self._stack = taken.stack
        self._moves.append((taken, start, end, value))

    def open_phrase(self) -> int | None:
        """Where a `の` stands that was taken for the start of `の … 乗` or its like, which has not come."""
        starts = {start for start, offer in self.tokens if offer.terminal == "_NO"}.intersection(unreduced(self._moves))
        return min(starts) if starts and self.accepts("COUNTED") else None

    def finish(self) -> list[Move]:
        self._take(END, 0, 0, None)
        return self._moves


class Reader:
    def __init__(self, lexer: Lexer, *, allows_values: bool = False) -> None:
        self.mistakes: list[Diagnostic] = []
        self.words: list[Word[object]] = []
        self.tokens: list[tuple[int, Offer]] = []  # each with its position, as far as a clause could be read
        self._lexer = lexer
        self._string = lexer.string
        self._allows_values = allows_values
        self._builder = Builder(lexer, allows_values=allows_values)
        self._at_start = _Attempt(lexer)

    def clauses(self) -> Iterator[Clause]:
        position = _skip(_BETWEEN_CLAUSES, self._string, 0)
        while position < len(self._string):
            try:
                clause, end = self._clause(position)
            except PseudoError as error:
                clause, end = self._failed(error.diagnostics[0], position, position)
            yield clause
            position = _skip(_BETWEEN_CLAUSES, self._string, end)

    def _clause(self, start: int) -> tuple[Clause, int]:
        attempt = _Attempt(self._lexer)
        end = start
        wraps: list[_Wrap] = []
        while True:
            position = end + self._string.startswith(" ", end)
            if self._string.startswith("\n", position):
                position = _skip(_NEXT_LINE, self._string, position)
                if attempt.accepts(END) and not self._continues(attempt, position):
                    return self._built(attempt, start, end)
                wraps.append(_Wrap(end, attempt.last_token, tuple(attempt.open_brackets)))
            offer = attempt.offer(position) if position < len(self._string) else None
            if offer is None:
                break
            attempt.feed(position, offer)
            end = offer.end
            if len(attempt.open_brackets) > MAX_NESTING:
                place = self._lexer.span(position, end).place
                return self._failed(Diagnostic("limit.nesting", place, limit=MAX_NESTING), start, end)
        is_line_end = self._string[position : position + 1] in ("", ";", "。")
        if attempt.accepts(END) and (is_line_end or self._may_share_line(start, end, position)):
            return self._built(attempt, start, end)
        return self._stuck(attempt, start, position, wraps)

    def _continues(self, attempt: _Attempt, position: int) -> bool:
        """A complete clause runs on only if the next line fits it and is no statement of its own."""
        offer = attempt.offer(position)
        if offer is None:
            return False
        if self._string[position] == "+" or (_SUBTRACTED.match(self._string, position) and not self._allows_values):
            return True
        as_start = self._at_start.offer(position)
        return as_start is None or (as_start.order < offer.order and as_start.terminal == "NAME" != offer.terminal)

    def _may_share_line(self, start: int, end: int, position: int) -> bool:
        """`if (c) x ← 1 endif`: a block's words need no `;` beside them."""
        if _CLOSER_BESIDE.match(self._string, position):
            return True
        head = self._string[start:end]
        is_complete_head = head.startswith(_MAY_HAVE_BODY_BESIDE) and head.endswith((")", "then", "else", "do"))
        first = self._at_start.offer(start)
        return is_complete_head and bool(first and first.terminal != "NAME" and self._at_start.offer(position))

    def _built(self, attempt: _Attempt, start: int, end: int) -> tuple[Clause, int]:
        self.words += attempt.words
        self.tokens += attempt.tokens
        try:
            return self._builder.clause(attempt.finish()), end
        except PseudoError as error:
            return self._failed(error.diagnostics[0], start, end)

    def _stuck(self, attempt: _Attempt, start: int, position: int, wraps: list[_Wrap]) -> tuple[Clause, int]:
        open_brackets: Sequence[int] = attempt.open_brackets
        last_token = attempt.last_token
        # If the last line reads as a statement of its own, the fault is that the one before it was left unfinished.
        if wraps and self._starts_statement(_skip(_NEXT_LINE, self._string, wraps[-1].end), position):
            position, last_token, open_brackets = wraps[-1]
        self.tokens += (token for token in attempt.tokens if token[0] < position)
        accepts = attempt.accepts("_ARROW"), attempt.accepts("OPERATOR")
        stuck = Stuck(self._lexer, start, position, last_token, open_brackets, *accepts, attempt.open_phrase())
        return self._failed(explain(stuck), start, position)

    def _starts_statement(self, line_start: int, stuck_at: int) -> bool:
        return stuck_at == line_start or self._string.startswith(("←", "<-", "を", "の末尾に", ":"), stuck_at)

    def _failed(self, mistake: Diagnostic, start: int, position: int) -> tuple[Clause, int]:
        self.mistakes.append(mistake)
        end = self._string.find("\n", position)
        end = len(self._string) if end < 0 else end
        return stand_in(self._string[start:end], self._lexer.span(start, end)), end
