"""What a program does to the run itself: reading a word, and ending."""

from typing import NoReturn

from .faults import Exit, Fault
from .machine import current
from .numbers import to_number
from .values import Value


def read() -> Value:
    word = current().console.read_word()
    number = to_number(word)
    return word if number is None else number


def leave() -> NoReturn:
    raise Exit


def fail() -> NoReturn:
    raise Fault("value.error-exit")
