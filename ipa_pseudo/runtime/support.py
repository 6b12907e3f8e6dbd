"""Everything that compiled code can name. It has no other globals, and none of Python's built-ins."""

import sys
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import compress
from types import FunctionType
from typing import Any

from . import arrays, declared, logic, numbers, objects, structures
from .display import brief, show
from .faults import Fault
from .growth import make_room
from .limits import FREE_CHARACTERS
from .machine import charge, charge_elements, current
from .operations import Op
from .values import NOTHING, Byte, Digits, Growing, Instance, Value, without_noise


def attach(read_fuel: FunctionType) -> Iterator[int]:
    """The first thing that a program does. Returns its `ticks`."""
    machine = current()
    machine.attach(read_fuel, sys._getframe(1))
    return machine.meter.ticks


def refuel() -> None:
    current().meter.refuel()


def metered(start: int, step: int, passes: int, cost: int) -> Iterator[int]:
    return current().meter.metered(start, step, passes, cost)


def passed(name: str, value: Value) -> Value:
    """An argument of a call that the user asked for. If it is an array or an object, the call may change it."""
    if isinstance(value, list | Instance):
        current().on_passed(name, value)
    return value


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


def snapped(counter: Value, step: Value) -> Value:
    """Three steps of 0.1 down from 0.3 reach 0, where the noise is all that is left."""
    return 0.0 if type(counter) is float and abs(counter) < step * 1e-9 else counter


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


_HELPERS: tuple[Any, ...] = (
    *(
        attach,
        refuel,
        metered,
        need_value,
        passed,
        objects.created,
        loop_bounds,
        denoised,
        snapped,
        make_room,
        print_line,
        print_on_line,
    ),
    *(arrays.element, arrays.filled, arrays.with_size, arrays.store, arrays.row_for_writing, arrays.append),
    *(
        arrays.join_to,
        arrays.remove,
        arrays.fill,
        arrays.fill_apart,
        arrays.places_after_first,
        arrays.holds_array,
        arrays.elements_now,
        arrays.cells,
        arrays.put_cells,
        numbers.sized_integer,
        numbers.sized_string,
    ),
    *(logic.truth, logic.logical_operand, logic.logical_and, logic.logical_or),
    *(
        declared.conform,
        declared.conform_filling,
        declared.conform_joined,
        declared.check,
        declared.conform_to_field,
        declared.watch_for_fraction,
    ),
    *(objects.define_class, objects.missing_member),
    *(structures.linked, structures.linked_by_insertion, structures.last_node, structures.node_holding),
    *(
        Byte,
        Digits,
        Growing,
        Exception,
        TypeError,
        IndexError,
        range,
        len,
        abs,
        enumerate,
        next,
        compress,
        all,
        any,
        isinstance,
        list,
    ),
)


@cache
def namespace() -> Mapping[str, object]:
    return {
        "__builtins__": {},
        "NOTHING": NOTHING,
        **{op.python_name: op.function for op in Op},
        **objects.BUILT_IN_CLASSES,
        **{helper.__name__: helper for helper in _HELPERS},
    }
