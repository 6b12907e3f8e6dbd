"""Arrays and strings, with every check."""

from collections.abc import Callable, Iterable
from functools import reduce
from math import prod

from .copying import copies, copy
from .display import brief
from .faults import Fault, misuse
from .growth import make_room
from .limits import MAX_ELEMENTS
from .logic import greater, less
from .machine import charge_elements
from .numbers import add, integer, number, sized_string, to_string
from .objects import Container, Queue, Stack
from .values import NUMBERS, REALS, Growing, Value, is_undefined, without_noise


def _sequence(value: Value, culprit: int = 0) -> list[Value] | str:
    if not isinstance(value, list | str):
        raise misuse(value, culprit, "配列か文字列")
    return value


def _array(value: Value) -> list[Value]:
    if not isinstance(value, list):
        raise misuse(value, 0, "配列")
    return value


def _whole_index(index: Value) -> int:
    if type(index) in REALS and not (type(index) is float and without_noise(index).is_integer() and abs(index) < 2**53):
        raise Fault("value.fractional-index", 1, value=brief(index))
    return integer(index, 1)


def _offset(sequence: list[Value] | str, index: Value, base: int) -> int:
    offset = (index if type(index) is int else _whole_index(index)) - base
    if 0 <= offset < len(sequence):
        return offset
    if is_undefined(sequence):
        raise Fault("value.undefined")
    code = "value.index-zero" if index == 0 and base else "value.index" if sequence else "value.index-of-empty"
    raise Fault(code, 1, value=brief(index), low=base, high=len(sequence) - 1 + base)


def element(sequence: Value, index: Value, base: int) -> Value:
    return sequence[_offset(_sequence(sequence), index, base)]


def character(sequence: Value, position: Value) -> Value:
    sequence, position = _sequence(sequence), _whole_index(position)
    if not 1 <= position <= len(sequence):
        raise Fault("value.position", 1, value=brief(position), length=len(sequence))
    return sequence[position - 1]


def from_end(sequence: Value, position: Value) -> Value:
    character(sequence, position)
    return sequence[-_whole_index(position)]


def first(sequence: Value) -> Value:
    return sequence.m_peek_0() if isinstance(sequence, Queue) else _not_empty(sequence)[0]


def last(sequence: Value) -> Value:
    return _not_empty(sequence)[-1]


def _not_empty(sequence: Value) -> list[Value] | str:
    if not _sequence(sequence):
        raise Fault("value.empty")
    return _sequence(sequence)


def substring(text: Value, start: Value, stop: Value) -> str:
    if type(text) is not str:
        raise misuse(text, 0, "文字列")
    start, stop = integer(start, 1), integer(stop, 2)
    if stop == start - 1:
        return ""
    for culprit, position, lowest in ((1, start, 1), (2, stop, start)):
        if not lowest <= position <= len(text):
            raise Fault("value.position", culprit, value=brief(position), length=len(text))
    return sized_string(text[start - 1 : stop])


def last_characters(text: Value, count: Value) -> str:
    if not 0 <= integer(count, 1) <= length(text):
        raise Fault("value.position", 1, value=brief(count), length=length(text))
    return substring(text, length(text) - integer(count) + 1, length(text))


def one_character(text: Value) -> str:
    if type(text) is not str or len(text) != 1:
        raise misuse(text, 0, "1文字")
    return text


def length(value: Value) -> int:
    return len(value.items if isinstance(value, Container) else _sequence(value))


def measure(value: Value) -> Value:
    """How long something is. A number is a length already."""
    return value if type(value) in NUMBERS else length(value)


def is_empty(value: Value) -> bool:
    return length(value) == 0


def row_count(table: Value) -> int:
    return len(_array(table))


def column_count(table: Value) -> int:
    charge_elements(len(_array(table)) >> 2)
    widths = {len(row) if isinstance(row, list) else None for row in table}
    if None in widths or len(widths) > 1:
        raise misuse(table, 0, "どの行も同じ長さの二次元配列")
    return next(iter(widths), 0) or 0


def _total(items: Iterable[Value]) -> Value:
    return reduce(add, map(number, items), 0)


def total(array: Value) -> Value:
    charge_elements(len(_array(array)))
    return _total([total(item) if isinstance(item, list) else item for item in array])


def row_sum(table: Value, row: Value, base: int) -> Value:
    return total(element(_array(table), row, base))


def column_sum(table: Value, column: Value, base: int) -> Value:
    charge_elements(len(_array(table)))
    return _total(element(row, column, base) for row in table)


def _extreme(is_better: Callable[[Value, Value], bool]) -> Callable[..., Value]:
    def find(*values: Value) -> Value:
        items = _not_empty(_array(values[0])) if len(values) == 1 else values
        charge_elements(len(items))
        for culprit, item in enumerate(items):
            if type(item) not in NUMBERS and type(item) is not str:
                raise misuse(item, culprit if len(values) > 1 else 0, "数値か文字列")
        return reduce(lambda best, item: item if is_better(item, best) else best, items)

    return find


maximum, minimum = _extreme(greater), _extreme(less)


def filled(value: Value, *sizes: Value) -> Value:
    counts = [integer(size, culprit) for culprit, size in enumerate(sizes, 1)]
    for culprit, count in enumerate(counts, 1):
        if count < 0:
            raise Fault("value.negative-count", culprit, value=brief(count))
    if prod(max(count, 1) for count in counts) * _size(value) > MAX_ELEMENTS:
        raise Fault("limit.elements", limit=MAX_ELEMENTS)
    for count in reversed(counts):
        charge_elements(count)
        value = copies(value, count) if isinstance(value, list) else [value] * count
    return value


def cells(array: list[Value], dimensions: int) -> range:
    return range(len(array) * (len(array[0]) if array and dimensions > 1 else 1))


def put_cells(array: list[Value], dimensions: int, values: list[Value]) -> list[Value]:
    """For `{n個のStack()}`, whose elements are made one by one."""
    rest = iter(values)
    return [[next(rest) for _ in row] for row in array] if dimensions > 1 else values


def _size(value: Value) -> int:
    return max(1, len(value) * _size(value[0])) if isinstance(value, list) and value else 1


def with_size(value: Value, *sizes: Value) -> Value:
    """`a[3] ← {1, 2, 3}` in a declaration."""
    if length(value) != integer(sizes[0], 1):
        raise Fault("value.size-mismatch", wanted=brief(sizes[0]), length=length(value))
    return value


def store(container: Value, index: Value, value: Value, base: int, may_create: bool) -> Value:
    """Store an element. Returns the container, which is a new one if it was a string or did not exist."""
    if container is None and may_create:
        container = Growing()
    if type(container) is str:
        offset = _offset(container, index, base)
        if type(value) is not str or len(value) != 1:
            raise misuse(value, 2, "1文字")
        return sized_string(container[:offset] + value + container[offset + 1 :])
    if type(_array(container)) is Growing:
        missing = _whole_index(index) - base + 1 - len(container)
        if missing + len(container) > MAX_ELEMENTS:
            raise Fault("limit.elements", limit=MAX_ELEMENTS)
        if missing + len(container) < 1:
            code = "value.index-zero" if index == 0 else "value.index"
            raise Fault(code, 1, value=brief(index), low=base, high=max(len(container), 1) - 1 + base)
        if missing > 0:
            charge_elements(missing)
            make_room(container, value)
            container += [None] * missing
    container[_offset(container, index, base)] = value
    return container


def row_for_writing(container: Value, index: Value, base: int, may_create: bool) -> Value:
    """`a[i]` on the way to `a[i][j] ← x`. A growing array creates the row."""
    if type(container) is Growing or (container is None and may_create):
        offset = _whole_index(index) - base
        if container is None or not 0 <= offset < len(container) or container[offset] is None:
            return Growing()
    return element(container, index, base)


def append(target: Value, value: Value, may_create: bool, is_first: bool = False) -> Value:
    """Returns the target, which is a new one if it was a string or did not exist."""
    if type(target) is str:
        if type(value) is not str and type(value) not in NUMBERS:
            raise misuse(value, 1, "文字列か数値")
        return sized_string(to_string(value) + target if is_first else target + to_string(value))
    if target is None and may_create and type(value) is not str:  # with a string, it could be either kind
        target = Growing()
    if isinstance(target, Stack | Queue) and not is_first:
        target.add(value)
        return target
    make_room(_sequence(target), value)
    charge_elements(len(target) >> 6 if is_first else 0)
    target.insert(0 if is_first else len(target), value)
    return target


def join_to(target: Value, value: Value, may_create: bool, is_first: bool) -> Value:
    """As `append`, but an array gives its elements."""
    if not isinstance(value, list):
        return append(target, value, may_create, is_first)
    target = Growing() if target is None and may_create else _array(target)
    charge_elements(len(value) + (len(target) >> 6 if is_first else 0))
    if len(target) + len(value) > MAX_ELEMENTS:
        raise Fault("limit.elements", limit=MAX_ELEMENTS)
    if is_first:
        target[:0] = value
    for item in () if is_first else value:
        append(target, item, may_create)
    return target


def concatenate(a: Value, b: Value) -> Value:
    if isinstance(a, list) and isinstance(b, list):
        return list(join_to(copy(a), copy(b), may_create=False, is_first=False))
    return add(to_string(a) if type(a) in NUMBERS else a, b)


def remove(target: Value, is_first: bool | None) -> Value:
    """With None, every element goes."""
    if is_first is None and type(target) is str:
        return ""
    if is_first is None:
        (target.items if isinstance(target, Container) else _array(target)).clear()
    elif isinstance(target, Queue) and is_first:
        target.m_dequeue_0()
    elif type(_not_empty(target)) is str:
        return sized_string(target[1:] if is_first else target[:-1])
    else:
        charge_elements(len(target) >> 6 if is_first else 0)
        del target[0 if is_first else -1]
    return target


def remove_at(array: Value, position: Value) -> Value:
    character(_array(array), position)
    charge_elements(len(array) >> 6)
    return array.pop(_whole_index(position) - 1)


def move_last(array: Value, position: Value) -> Value:
    """An insertion appends its element, and then moves it to its position."""
    if not 1 <= _whole_index(position) <= len(_array(array)):
        raise Fault("value.position", 1, value=brief(position), length=len(array) - 1)
    charge_elements(len(array) >> 6)
    array.insert(_whole_index(position) - 1, moved := array.pop())
    return moved


def sort(array: Value, direction: int) -> Value:
    if is_undefined(array):
        raise Fault("value.undefined")
    if _array(array):
        maximum(array)  # fails unless the elements have an order
    charge_elements(len(array) * len(array).bit_length())
    array.sort(reverse=direction < 0)
    return array


def sorted_copy(array: Value, direction: int) -> Value:
    return sort(copy(array), direction)


def reversed_copy(sequence: Value) -> Value:
    return sized_string(sequence[::-1]) if type(sequence) is str else copy(_sequence(sequence))[::-1]


def holds_array(place: Value, base: int, *indexes: Value) -> bool:
    """Whether there is an array at those indexes. The element may not exist yet."""
    for index in indexes:
        if not (isinstance(place, list) and 0 <= (offset := _whole_index(index) - base) < len(place)):
            return False
        place = place[offset]
    return isinstance(place, list)


def fill(array: Value, value: Value) -> None:
    if is_undefined(array):
        raise Fault("value.undefined")
    charge_elements(len(_array(array)))
    value = copy(value)  # it may be the array that is being overwritten
    for offset, item in enumerate(array):
        if isinstance(item, list) and not isinstance(value, list):
            fill(item, value)
        else:
            array[offset] = copy(value)


def _places(array: Value) -> list[tuple[list[Value], int]]:
    if is_undefined(array):
        raise Fault("value.undefined")
    charge_elements(len(_array(array)))
    return [
        place for at, item in enumerate(array) for place in (_places(item) if type(item) is list else [(array, at)])
    ]


def places_after_first(array: Value) -> range:
    return range(len(_places(array)) - 1)


def fill_apart(array: Value, values: list[Value]) -> None:
    for (row, at), value in zip(_places(array), values, strict=False):
        row[at] = value


def elements_now(sequence: Value) -> list[Value]:
    """What a `for` over an array visits: its elements as they are when the loop starts."""
    charge_elements(len(_sequence(sequence)))
    return list(sequence)
