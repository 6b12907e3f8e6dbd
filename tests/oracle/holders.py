"""What holds a value: a variable or a field, and how a value gets into one."""

from ipa_pseudo.analysis import lowered as n

from . import values as v
from .values import OPERATIONS, Failure


class Variable:
    def __init__(self, declared=None, may_grow=False):
        self.declared, self.may_grow = declared, may_grow and (declared is None or declared.dimensions > 0)
        self.value = unset(declared)


def unset(declared):
    return v.Growing() if declared and declared.dimensions else None


class FieldOf:
    """A field, seen as a variable."""

    may_grow = False

    def __init__(self, owner, name):
        self.owner, self.name = v.need(owner, isinstance(owner, v.Object) and name in owner.fields), name
        fields = owner.definition.fields if owner.definition else ()
        self.declared = next((field.type for field in fields if field.target.name == name), None)

    @property
    def value(self):
        return self.owner.fields[self.name]

    @value.setter
    def value(self, value):
        self.owner.fields[self.name] = value


class Storage:
    def __init__(self, base, division):
        self.base, self.division = base, division

    def conformed(self, value, declared):
        if declared is None:
            return value
        if declared.dimensions and isinstance(value, list) and value:
            value[:] = [self.conformed(item, declared.indexed()) for item in value]
        if declared.dimensions or not v.is_number(value):
            return value
        if declared.element == "8ビット型":
            value = v.drop_fraction(v.pattern(value))
            return v.Byte(value % 256) if v.is_integer(value) else value
        if declared.element == "実数型" and v.is_integer(value):
            return OPERATIONS["real"](value) if self.division == "integer" else int(value)
        if declared.element == "整数型":
            return int(value) if v.is_integer(value) else v.drop_fraction(value)
        return value

    def passed(self, node, value, declared):
        """An array that is passed or returned is shared, and so not converted, unless it is a literal."""
        is_shared = isinstance(value, list) and not isinstance(node, n.ArrayLiteral | n.FilledArray)
        return value if is_shared else self.conformed(value, declared)

    def for_place(self, value, holder, depth):
        declared = holder.declared
        for _ in range(depth):
            declared = declared and declared.indexed()
        return self.conformed(value, declared)

    def read(self, holder, indexes):
        value = holder.value
        for index in indexes:
            value = v.element(value, index, self.base)
        return value

    def write(self, holder, indexes, value):
        if indexes and holder.value is None and holder.may_grow:
            holder.value = v.Growing()
        holder.value = self.updated(holder.value, indexes, value)

    def updated(self, container, indexes, value):
        if not indexes:
            return value
        v.sequence(container)
        offset = v.position(indexes[0]) - self.base
        if type(container) is v.Growing:
            if offset < 0:
                raise Failure("index")
            container += [None] * (v.small(offset, 1000) + 1 - len(container))
            if indexes[1:] and container[offset] is None:
                container[offset] = v.Growing()
        value = self.updated(v.element(container, indexes[0], self.base), indexes[1:], value)
        if isinstance(container, str):
            return container[:offset] + OPERATIONS["one_character"](value) + container[offset + 1 :]
        container[offset] = value
        return container
