"""The tree that inference and the compiler see: the shared nodes, with operations in place of wordings."""

from typing import Literal

from ..runtime.operations import Op
from ..syntax.nodes import *  # noqa: F403 - so that later passes name every node through one module
from ..syntax.nodes import ArrayLiteral, Call, Expression, FilledArray, MethodCall, Node


class Operation(Expression):
    op: Op
    operands: tuple[Expression, ...]


class Logic(Expression):
    operator: Literal["and", "or"]
    left: Expression
    right: Expression


class WithSubject(Expression):
    """`f() が 1 以上 かつ 5 以下`: the subject is evaluated once, and `test` refers to it as `Subject`."""

    subject: Expression
    test: Expression


class Subject(Expression):
    pass


class Quantified(Expression):
    """Whether `test` holds of every `Element` of the array or, with `is_any`, of at least one."""

    array: Expression
    test: Expression
    is_any: bool


class Element(Expression):
    pass


def is_new_array(node: Node) -> bool:
    """Nothing else refers to it, so it may be converted to a declared type, and stored without a copy."""
    return isinstance(node, ArrayLiteral | FilledArray) or (
        isinstance(node, Operation) and node.op in (Op.COPY, Op.CONCATENATE)
    )


def has_effect(node: Node) -> bool:
    """Whether evaluating the node itself, apart from its children, can change anything."""
    return node.op.has_effect if isinstance(node, Operation) else isinstance(node, Call | MethodCall)
