"""Every operation of the language: its checked function, what it gives, and the names that call it.

A member is all that a new operation needs. The compiler may know a faster way, and inference a narrower type.
"""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from . import arrays, logic, numbers, objects, process
from .copying import copy
from .values import Value, is_undefined

SEVERAL = range(1, 1000)


class Gives(Enum):
    TRUTH = auto()
    COUNT = auto()
    TEXT = auto()
    REAL = auto()
    NUMBER = auto()
    ROUNDED = auto()
    ARITHMETIC = auto()  # a number whose kind and range follow from those of the operands
    ELEMENT = auto()  # of the first operand
    OPERAND = auto()  # one of the operands, or an array of their elements
    WORD = auto()  # a number or a string
    NOTHING = auto()  # the run ends


class Called(NamedTuple):
    """A built-in function. A test runs `example`, which must be true."""

    names: str
    arguments: int | range
    example: str

    @property
    def counts(self) -> range:
        return range(self.arguments, self.arguments + 1) if isinstance(self.arguments, int) else self.arguments


class Op(Enum):
    __hash__ = object.__hash__  # Enum's own is written in Python, and every pass looks operations up

    ADD = numbers.add, Gives.ARITHMETIC
    SUBTRACT = numbers.subtract, Gives.ARITHMETIC
    MULTIPLY = numbers.multiply, Gives.ARITHMETIC
    DIVIDE = numbers.divide, Gives.ARITHMETIC
    DIVIDE_DROPPING_FRACTION = numbers.divide_dropping_fraction, Gives.ARITHMETIC
    QUOTIENT = numbers.quotient, Gives.ARITHMETIC, Called("div", 2, "div(7, 2) ＝ 3")
    REMAINDER = numbers.remainder, Gives.ARITHMETIC, Called("mod", 2, "mod(7, 2) ＝ 1")
    POWER = numbers.power, Gives.ARITHMETIC, Called("pow", 2, "pow(2, 3) ＝ 8")
    NEGATE = numbers.negate, Gives.ARITHMETIC
    PLUS = numbers.number, Gives.ARITHMETIC
    ABS = numbers.absolute, Gives.ARITHMETIC, Called("abs 絶対値", 1, "abs(−2) ＝ 2")
    SQRT = numbers.square_root, Gives.ARITHMETIC, Called("sqrt 平方根", 1, "sqrt(9) ＝ 3")
    BIT_AND = logic.bit_and, Gives.ARITHMETIC
    BIT_OR = logic.bit_or, Gives.ARITHMETIC
    BIT_XOR = logic.bit_xor, Gives.ARITHMETIC
    BIT_NOT = logic.bit_not, Gives.NUMBER
    SHIFT_LEFT = logic.shift_left, Gives.ARITHMETIC
    SHIFT_RIGHT = logic.shift_right, Gives.ARITHMETIC

    INTEGER_PART = numbers.integer_part, Gives.ROUNDED
    ROUND_DOWN = numbers.round_down, Gives.ROUNDED, Called("切捨て 切り捨て", 1, "切捨て(2.7) ＝ 2")
    ROUND_UP = numbers.round_up, Gives.ROUNDED, Called("切上げ 切り上げ", 1, "切上げ(2.1) ＝ 3")
    FLOOR = numbers.floor, Gives.ROUNDED, Called("floor", 1, "floor(−2.5) ＝ −3")
    CEILING = numbers.ceiling, Gives.ROUNDED, Called("ceil ceiling", 1, "ceil(−2.5) ＝ −2")
    ROUND = numbers.round_half_up, Gives.ROUNDED, Called("四捨五入", 1, "四捨五入(2.5) ＝ 3")
    ROUND_AT = numbers.round_at, Gives.NUMBER
    ROUND_TO = numbers.round_to, Gives.NUMBER
    WHOLE = numbers.integer, Gives.ROUNDED
    TO_INTEGER = numbers.to_integer, Gives.ROUNDED, Called("int", 1, 'int("12") ＝ 12')
    DROP_FRACTION = numbers.drop_fraction, Gives.OPERAND
    TO_REAL = numbers.to_real, Gives.REAL

    NOT = logic.logical_not, Gives.TRUTH
    EQUAL = logic.equal, Gives.TRUTH
    NOT_EQUAL = logic.not_equal, Gives.TRUTH
    LESS = logic.less, Gives.TRUTH
    AT_MOST = logic.at_most, Gives.TRUTH
    GREATER = logic.greater, Gives.TRUTH
    AT_LEAST = logic.at_least, Gives.TRUTH
    FLAG_OR_EQUAL = logic.flag_or_equal, Gives.TRUTH
    IS_UNDEFINED = is_undefined, Gives.TRUTH
    IS_DEFINED = logic.is_defined, Gives.TRUTH
    IS_IN = logic.is_in, Gives.TRUTH
    IS_DIVISIBLE = numbers.is_divisible, Gives.TRUTH
    IS_EVEN = numbers.is_even, Gives.TRUTH
    IS_ODD = numbers.is_odd, Gives.TRUTH
    IS_EMPTY = arrays.is_empty, Gives.TRUTH

    LENGTH = arrays.length, Gives.COUNT, Called("要素数 文字数 len length", 1, "len({4, 5}) ＝ 2")
    MEASURE = arrays.measure, Gives.NUMBER
    ROW_COUNT = arrays.row_count, Gives.COUNT
    COLUMN_COUNT = arrays.column_count, Gives.COUNT
    SUM = arrays.total, Gives.NUMBER
    ROW_SUM = arrays.row_sum, Gives.NUMBER
    COLUMN_SUM = arrays.column_sum, Gives.NUMBER
    MAX = arrays.maximum, Gives.OPERAND, Called("max 最大値", SEVERAL, "max(1, 3, 2) ＝ 3")
    MIN = arrays.minimum, Gives.OPERAND, Called("min 最小値", SEVERAL, "min({2, 1}) ＝ 1")
    CHARACTER = arrays.character, Gives.ELEMENT
    FROM_END = arrays.from_end, Gives.ELEMENT
    FIRST = arrays.first, Gives.ELEMENT
    LAST = arrays.last, Gives.ELEMENT
    TOP = objects.top, Gives.ELEMENT
    POP = objects.pop, Gives.ELEMENT
    DEQUEUE = objects.dequeue, Gives.ELEMENT
    TAKE = objects.take, Gives.ELEMENT
    REMOVE_AT = arrays.remove_at, Gives.ELEMENT
    MOVE_LAST = arrays.move_last, Gives.ELEMENT
    SORT = arrays.sort, Gives.OPERAND
    SORTED = arrays.sorted_copy, Gives.OPERAND
    REVERSED = arrays.reversed_copy, Gives.OPERAND
    COPY = copy, Gives.OPERAND
    CONCATENATE = arrays.concatenate, Gives.OPERAND

    TO_STRING = numbers.to_string, Gives.TEXT
    JOIN = numbers.join, Gives.TEXT
    SUBSTRING = arrays.substring, Gives.TEXT
    LAST_CHARACTERS = arrays.last_characters, Gives.TEXT
    ONE_CHARACTER = arrays.one_character, Gives.TEXT

    READ = process.read, Gives.WORD, Called("入力 入力する", 0, "入力() ＝ 7")
    EXIT = process.leave, Gives.NOTHING, Called("exit", 0, "print(true); exit(); false")
    FAIL = process.fail, Gives.NOTHING

    def __init__(self, function: Callable[..., Value], gives: Gives, called: Called | None = None) -> None:
        self.function = function
        self.gives = gives
        self.called = called
        self.python_name = f"op_{self._name_.lower()}"

    @property
    def has_effect(self) -> bool:
        return self in (Op.READ, Op.EXIT, Op.FAIL, Op.POP, Op.DEQUEUE, Op.TAKE, Op.REMOVE_AT, Op.MOVE_LAST, Op.SORT)

    @property
    def takes_sequence(self) -> bool:
        """Whether it looks at how long its first operand is."""
        return self.gives in (Gives.COUNT, Gives.ELEMENT) or self in (Op.IS_EMPTY, Op.SUM, Op.MEASURE)

    @property
    def may_give_truth(self) -> bool:
        return self.gives in (Gives.TRUTH, Gives.ELEMENT, Gives.OPERAND) or self in BITWISE


BUILT_IN_FUNCTIONS = {name: op for op in Op if op.called for name in op.called.names.split()}
BITWISE = (Op.BIT_AND, Op.BIT_OR, Op.BIT_XOR)
SHIFTS = (Op.SHIFT_LEFT, Op.SHIFT_RIGHT)
OPPOSITES = {Op.EQUAL: Op.NOT_EQUAL, Op.LESS: Op.AT_LEAST, Op.GREATER: Op.AT_MOST, Op.IS_UNDEFINED: Op.IS_DEFINED}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}
