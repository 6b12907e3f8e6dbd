"""Compile a whole program into one Python function.

Its globals are that function's variables, and its functions are nested in it. So each run starts from a fresh state,
and what only the top level uses is as fast as a local.
"""

import ast
import warnings
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..analysis import Resolution, Routine, Types
from ..analysis import lowered as n
from ..runtime import Value
from ..runtime.faults import FILENAME, Site
from ..runtime.limits import OBJECT_STEPS
from ..runtime.support import namespace
from . import templates as py
from .context import Context, python_name, routine_name
from .guards import rest_name
from .points import Point, Probe, Sensor
from .statements import Statements
from .stores import Code, unset


class Compiled(NamedTuple):
    """`function` takes the supplied values, a function to report each result to, and the probe or sensor."""

    function: Callable[[Sequence[Value], Callable[[Value], object], Probe | Sensor | None], None]
    sites: Sequence[Site]
    points: Sequence[Point]


def compile_program(
    resolution: Resolution, types: Types, *, has_probes: bool = False, is_sensed: bool = False
) -> Compiled:
    context = Context(resolution, types, has_probes=has_probes, is_sensed=is_sensed)
    module = python_module(context)
    scope: dict[str, Any] = dict(namespace())
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", SyntaxWarning)  # `None[1]` and the like fail when they run, as they should
        exec(compile(module, FILENAME, "exec"), scope)
    return Compiled(scope["program"], context.sites, context.points)


def python_module(context: Context) -> ast.Module:
    resolution, statements = context.resolution, Statements(context)
    unit = resolution.unit
    code = py.statements("fuel = 0\nticks = attach(lambda: fuel)")
    for variable in resolution.globals.values():
        code += py.statements("variable = value", variable=context.variable(variable), value=unset(variable.type))
    splits = statements.guards.splits
    code += [_function(context, statements, routine) for routine in resolution.routines if routine not in splits]
    for routine, split in splits.items():
        context.enter(routine)
        code.append(_defined(context, rest_name(routine), statements.body(split.rest)))
    for owner in unit.classes:
        code += _class(context, statements, owner)
    top_level = _top_level(context, statements)
    # A split procedure is seldom called whole, and then calls nothing that its rest does not.
    code += [_function(context, statements, routine) for routine in splits if routine in context.called]
    code += top_level
    module = ast.Module([py.function("program", ("supplied", "report", "probe"), code)], [])
    py.inherit_lines(module)
    return module


def _top_level(context: Context, statements: Statements) -> Code:
    unit = context.resolution.unit
    context.enter(None)
    code = statements.body((*unit.body, *unit.arguments))
    for entry in unit.entry:
        has_value = bool(entry) and isinstance(entry[-1], n.Evaluation)
        code += statements.body(entry[:-1] if has_value else entry)
        code += statements.statement(entry[-1], is_reported=True) if has_value else py.statements("report(NOTHING)")
    return code


def _function(context: Context, statements: Statements, routine: Routine) -> ast.stmt:
    context.enter(routine)
    node = routine.node
    code = (
        Code() if routine.is_initialiser else context.charge(node.span, OBJECT_STEPS if routine.is_constructor else 1)
    )
    for variable, parameter in zip(routine.parameters, node.parameters, strict=True):
        given = context.variable(variable)
        value = statements.expressions.conformed(
            given, context.types.passed_to(variable), variable.type, parameter, is_borrowed=True
        )
        code += py.statements("given = value", given=given, value=value) if value is not given else []
    if routine.is_constructor:
        code += _new_object(context, routine)
    if context.has_probes:
        statements.function_point = context.point("function", node.span, node)
        code.append(ast.Expr(context.probe("entered", statements.function_point)))
    if context.has_probes or context.types.may_be_called(routine):  # a probe is told of unreached lines too
        code += statements.body(node.body) + statements.leaving(py.name("NOTHING"))
    return _defined(context, routine_name(routine), code)


def _defined(context: Context, identifier: str, code: Code) -> ast.stmt:
    """The definition of the routine that is being compiled."""
    routine = context.routine
    assert routine
    this = ["v_this"] if routine.owner and not routine.is_constructor else []
    starts: Code = [ast.Nonlocal(sorted(context.assigned_globals))] if context.assigned_globals else []
    for name, variable in routine.variables.items():
        may_be_unset = context.has_probes or name in routine.read_before_assigned or variable in context.read_early
        if variable.scope == "local" and may_be_unset:
            starts += py.statements("variable = None", variable=context.variable(variable))
    return context.at(
        routine.node.span, py.function(identifier, [*this, *map(python_name, routine.parameters)], starts + code)
    )


def _new_object(context: Context, constructor: Routine) -> Code:
    """Without `__init__`: a call through C would crash CPython in deep recursion."""
    owner = constructor.owner
    assert owner
    code = py.statements("v_this = kind()", kind=py.name(f"c_{owner.name}"))
    if context.has_probes:
        code.append(ast.Expr(py.call("created", py.name("v_this"))))
    for field in owner.fields:
        code += py.statements("field = None", field=py.attribute(py.name("v_this"), f"v_{field.target.name}"))
    if initialiser := context.resolution.initialisers.get(owner.name):
        code.append(ast.Expr(py.call(routine_name(initialiser), py.name("v_this"))))
    return code


def _class(context: Context, statements: Statements, owner: n.Class) -> Code:
    def table(entries: dict[str, ast.expr]) -> ast.expr:
        return ast.Dict([ast.Constant(key) for key in entries], list(entries.values()))

    def declared(kind: n.DeclaredType | None) -> ast.expr:
        if kind is None:
            return ast.Constant(None)
        return py.expression(
            "(element, dimensions)", element=statements.expressions.element_type(kind), dimensions=kind.dimensions
        )

    fields = table({field.target.name: declared(field.type) for field in owner.fields})
    methods = table(
        {
            f"m_{name}_{count}": py.name(routine_name(method))
            for (name, count), namesakes in context.resolution.methods.items()
            for method in namesakes
            if method.owner is owner
        }
    )
    return py.statements(
        "kind = definition",
        kind=py.name(f"c_{owner.name}"),
        definition=py.call("define_class", owner.name, fields, methods),
    )
