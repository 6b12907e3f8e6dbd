"""Everything that compiled code can name. It has no other globals, and none of Python's built-ins."""

import sys
from collections.abc import Callable, Iterator
from itertools import compress
from types import FunctionType
from typing import Any, NoReturn

from . import arrays, declared, logic, numbers, objects
from .copying import copy
from .display import brief, show
from .faults import Exit, Fault
from .limits import FREE_CHARACTERS, MAX_ELEMENTS
from .machine import charge, charge_elements, current
from .values import NOTHING, Byte, Digits, Growing, Instance, Value, is_undefined, without_noise


def attach(read_fuel: FunctionType) -> Iterator[int]:
    """The first thing that a program does. Returns its `ticks`."""
    machine = current()
    machine.attach(read_fuel, sys._getframe(1))
    return machine.meter.ticks


def refuel() -> None:
    current().meter.refuel()


def metered(start: int, step: int, passes: int, cost: int) -> Iterator[int]:
    return current().meter.metered(start, step, passes, cost)


def need_value(result: Value) -> Value:
    if result is NOTHING:
        raise Fault("value.no-return")
    return result


def loop_bounds(start: Value, stop: Value, step: Value) -> None:
    for culprit, value in enumerate((start, stop, step)):
        numbers.number(value, culprit)
    if step <= 0:
        raise Fault("value.bad-step", 2, value=brief(step))


def denoised(value: Value) -> Value:
    """Three steps of 0.1 reach 0.3."""
    return without_noise(value) if type(value) is float else value


def too_many_elements() -> NoReturn:
    raise Fault("limit.elements", limit=MAX_ELEMENTS)


def leave() -> NoReturn:
    raise Exit


def read() -> Value:
    word = current().console.read_word()
    number = numbers.to_number(word)
    return word if number is None else number


def _printed(value: Value) -> str:
    if type(value) is int and -1_000_000_000 < value < 1_000_000_000:
        return str(value)
    if isinstance(value, list | Instance):
        text = show(value)
        charge(len(text) >> 2 if len(text) > 64 else 0)
        return text
    text = "未定義の値" if value is None else numbers.to_string(value)
    if len(text) > FREE_CHARACTERS:
        charge(len(text) >> 6)
    return text


def _joined(separator: str, values: tuple[Value, ...]) -> str:
    items = [item for value in values for item in (value if isinstance(value, list) else (value,))]
    charge_elements(len(items))
    return separator.join([_printed(item) for item in items])


def print_line(separator: str | None, *values: Value) -> None:
    if separator is not None:
        text = _joined(separator, values)
    elif len(values) == 1:
        text = _printed(values[0])
    else:
        text = " ".join([_printed(value) for value in values])
    current().console.write(text + "\n")


def print_on_line(separator: str | None, *values: Value) -> None:
    """For a program that prints 改行 somewhere. NOTHING stands for 改行 among the values."""
    console = current().console
    if separator is not None and NOTHING not in values:
        console.continue_line(_joined(separator, values), is_string=False)
        return
    for value in values:
        if value is NOTHING:
            console.end_line()
        else:
            console.continue_line(
                _printed(value) if separator is None else _joined(separator, (value,)), type(value) is str
            )


OPERATIONS: dict[str, Callable[..., Value]] = {
    "add": numbers.add,
    "join": numbers.join,
    "subtract": numbers.subtract,
    "multiply": numbers.multiply,
    "divide": numbers.divide,
    "divide_exactly": numbers.divide,
    "divide_dropping_fraction": numbers.divide_dropping_fraction,
    "quotient": numbers.quotient,
    "remainder": numbers.remainder,
    "power": numbers.power,
    "negate": numbers.negate,
    "plus": numbers.number,
    "abs": numbers.absolute,
    "sqrt": numbers.square_root,
    "integer_part": numbers.integer_part,
    "round_down": numbers.round_down,
    "round_up": numbers.round_up,
    "floor": numbers.floor,
    "ceiling": numbers.ceiling,
    "round": numbers.round_half_up,
    "drop_fraction": numbers.drop_fraction,
    "int": numbers.to_integer,
    "real": numbers.to_real,
    "str": numbers.to_string,
    "is_divisible": numbers.is_divisible,
    "is_even": numbers.is_even,
    "is_odd": numbers.is_odd,
    "not": logic.logical_not,
    "is_undefined": is_undefined,
    "is_defined": lambda value: not is_undefined(value),
    "equal": logic.equal,
    "not_equal": logic.not_equal,
    "less": logic.less,
    "at_most": logic.at_most,
    "greater": logic.greater,
    "at_least": logic.at_least,
    "is_in": logic.is_in,
    "bit_and": logic.bit_and,
    "bit_or": logic.bit_or,
    "bit_xor": logic.bit_xor,
    "shift_left": logic.shift_left,
    "shift_right": logic.shift_right,
    "length": arrays.length,
    "is_empty": arrays.is_empty,
    "row_count": arrays.row_count,
    "column_count": arrays.column_count,
    "character": arrays.character,
    "from_end": arrays.from_end,
    "first": arrays.first,
    "last": arrays.last,
    "substring": arrays.substring,
    "one_character": arrays.one_character,
    "sum": arrays.total,
    "row_sum": arrays.row_sum,
    "column_sum": arrays.column_sum,
    "max": arrays.maximum,
    "min": arrays.minimum,
    "copy": copy,
    "read": read,
    "exit": leave,
}

_HELPERS: tuple[Any, ...] = (
    *(attach, refuel, metered, need_value, loop_bounds, denoised, too_many_elements, print_line, print_on_line),
    *(arrays.element, arrays.filled, arrays.with_size, arrays.store, arrays.row_for_writing, arrays.append),
    *(arrays.remove, arrays.fill, arrays.elements_now, numbers.sized_string),
    *(logic.truth, logic.logical_operand, logic.logical_and, logic.logical_or),
    *(
        declared.conform,
        declared.conform_filling,
        declared.check,
        declared.conform_to_field,
        declared.watch_for_fraction,
    ),
    *(objects.define_class, objects.missing_member, *objects.BUILT_IN_CLASSES.values()),
    *(Byte, Digits, Growing, TypeError, IndexError, range, len, abs, enumerate, compress),
)


def namespace() -> dict[str, object]:
    return {
        "__builtins__": {},
        "NOTHING": NOTHING,
        **{f"op_{name}": operation for name, operation in OPERATIONS.items()},
        **{helper.__name__: helper for helper in _HELPERS},
    }
