"""Lists and trees as plain values: link the nodes that a value stands for, and read the value back from nodes."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from .declared import conform
from .display import brief, literal, same_value
from .faults import Fault
from .limits import OBJECT_STEPS
from .machine import charge, current
from .objects import created
from .outline import holds_objects
from .shapes import Shape, links_of, node_shape
from .trees import MAX_HEIGHT, Branch, read_tree, search_tree, write_tree
from .values import Instance, Value, is_undefined


class Structure(list[Value]):
    """The plain value of a list or a tree. An empty one is the undefined reference."""

    shape: Shape | None = None


def shape_of_class(kind: type[Instance]) -> Shape | None:
    return node_shape(kind.__name__, kind.field_types)


# ---- What compiled code calls


def linked(kind: type[Instance], value: Value) -> Value:
    """The first node, or the root. Whatever is no array of plain values stays as it is."""
    if not isinstance(value, list) or holds_objects(value):
        return value
    shape = _clear_shape(kind)
    current().has_plain_structures = True
    if shape.is_tree:
        return _linked_tree(kind, shape, read_tree(value, len(shape.data)))
    nodes = [_node(kind, shape, item) for item in value]
    for node, following in pairwise(nodes):
        _join(shape, node, shape.onward[0], following)
    return nodes[0] if nodes else None


def linked_by_insertion(kind: type[Instance], values: Value) -> Value:
    if not _clear_shape(kind).is_tree:
        raise Fault("structure.not-a-tree-class", name=kind.__name__)
    return linked(kind, as_search_tree(values))


def as_search_tree(values: Value) -> list[Value]:
    if not isinstance(values, list):
        raise Fault("structure.not-keys", value=brief(values))
    return write_tree(search_tree(values))


def last_node(kind: type[Instance], head: Value) -> Value:
    return [None, *_nodes(head, _clear_shape(kind))][-1]


def node_holding(kind: type[Instance], start: Value, value: Value) -> Value:
    """By its first data member."""
    shape = _clear_shape(kind)
    found = [node for node in _nodes(start, shape) if same_value(_member(node, shape.data[0]), value)]
    if len(found) != 1:
        raise Fault("structure.no-such-node", value=brief(value), count=len(found))
    return found[0]


def _clear_shape(kind: type[Instance]) -> Shape:
    shape = shape_of_class(kind)
    if shape is None:
        links = "、".join(links_of(kind.__name__, kind.field_types))
        raise Fault("structure.unclear-class", name=kind.__name__, links=links)
    return shape


def _node(kind: type[Instance], shape: Shape, item: Value) -> Instance:
    """No constructor runs: the value gives every data member."""
    parts = item if isinstance(item, list) and len(shape.data) > 1 else [item]
    if len(parts) != len(shape.data) or any(isinstance(part, list) for part in parts):
        form = shape.data[0] if len(shape.data) == 1 else "{" + ", ".join(shape.data) + "}"
        raise Fault("structure.members", name=kind.__name__, value=brief(item), form=form, count=len(shape.data))
    charge(OBJECT_STEPS)
    node, given = kind.__new__(kind), dict(zip(shape.data, parts, strict=True))
    created(node)
    for name, declared in kind.field_types.items():
        setattr(node, f"v_{name}", conform(given.get(name), *declared) if declared else given.get(name))
    return node


def _linked_tree(kind: type[Instance], shape: Shape, tree: Branch | None) -> Instance | None:
    if tree is None:
        return None
    node = _node(kind, shape, tree.value)
    for link, branch in zip(shape.onward, (tree.left, tree.right), strict=True):
        if child := _linked_tree(kind, shape, branch):
            _join(shape, node, link, child)
    return node


def _join(shape: Shape, node: Instance, link: str, other: Instance) -> None:
    setattr(node, f"v_{link}", other)
    if shape.back:
        setattr(other, f"v_{shape.back}", node)


# ---- From nodes to a value


def plain(value: Value, *, is_node: bool = False) -> Value:
    """A copy with each list and tree as its plain value. `is_node` says that an undefined value is an empty one.

    Nodes that no value stands for stay as they are, so a cycle or a wrong link back is neither hidden nor judged right.
    """
    if isinstance(value, list) and not isinstance(value, Structure) and value:
        return [plain(item) for item in value]
    if value is None and is_node:
        return Structure()
    shape = shape_of_class(type(value)) if isinstance(value, Instance) else None
    if shape is None or not _is_sound(value, shape):
        return value
    items = write_tree(_tree(value, shape)) if shape.is_tree else [_data(node, shape) for node in _nodes(value, shape)]
    structure = Structure(items)
    structure.shape = shape
    return structure


def flawed_list(value: Value) -> str | None:
    """A list that has no plain value because a link is wrong: its values, and which link. None for anything else."""
    shape = shape_of_class(type(value)) if isinstance(value, Instance) else None
    if shape is None or shape.is_tree:
        return None
    nodes = list(_nodes(value, shape))
    places = {id(node): f"{at}番目" for at, node in enumerate(nodes, 1)} | {id(None): "未定義"}
    wanted: list[tuple[Instance, str, Value]] = [(nodes[-1], shape.onward[0], None)]
    wanted += [(node, shape.back, before) for before, node in pairwise([None, *nodes]) if node and shape.back]
    for node, link, target in wanted:
        if (found := _member(node, link)) is not target:
            values = literal([_data(each, shape) for each in nodes])
            return f"{values}\nただし {places[id(node)]}の {link} が {places.get(id(found), 'リストの外')}"
    return None


def plain_tail(head: Value, tail: Value) -> Value:
    """A list of that one node, but only if the list does end with it."""
    whole = plain(head, is_node=True)
    if not isinstance(whole, Structure) or tail is not (last_node(type(head), head) if head else None):
        return tail
    del whole[:-1]
    return whole


def written_like(written: Value, actual: Value) -> Value:
    """`written` in the spelling that `plain` gives, wherever `actual` is a list or a tree."""
    if isinstance(actual, Structure):
        if is_undefined(written) and not actual:
            return []
        if actual.shape and actual.shape.is_tree and isinstance(written, list):
            with suppress(Fault):
                return write_tree(read_tree(written, len(actual.shape.data)))
    elif isinstance(written, list) and isinstance(actual, list) and len(written) == len(actual) > 0:
        return list(map(written_like, written, actual))
    return written


def _member(node: Instance, name: str) -> Value:
    return getattr(node, f"v_{name}")


def _data(node: Instance, shape: Shape) -> Value:
    parts = [_member(node, name) for name in shape.data]
    return parts if len(parts) > 1 else parts[0]


def _tree(node: Instance | None, shape: Shape) -> Branch | None:
    if node is None:
        return None
    return Branch(_data(node, shape), *(_tree(_member(node, link), shape) for link in shape.onward))


def _nodes(start: Value, shape: Shape) -> Iterator[Instance]:
    """Each once, even in a cycle."""
    pending, seen = [start], set()
    for node in pending:
        if isinstance(node, Instance) and type(node) is type(start) and id(node) not in seen:
            seen.add(id(node))
            pending += [_member(node, link) for link in shape.onward]
            yield node


def _is_sound(start: Instance, shape: Shape) -> bool:
    pending: list[tuple[Value, Value, int]] = [(start, None, 1)]
    seen = set()
    for node, before, height in pending:
        if (
            type(node) is not type(start)
            or id(node) in seen
            or (shape.back and _member(node, shape.back) is not before)
        ):
            return False
        if any(isinstance(_member(node, name), list | Instance) for name in shape.data):
            return False
        if shape.is_tree and (height > MAX_HEIGHT or _data(node, shape) is None):
            return False
        seen.add(id(node))
        pending += [(child, node, height + 1) for link in shape.onward if (child := _member(node, link)) is not None]
    return True
