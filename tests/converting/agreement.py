"""Run a translation, and compare what it prints with what the engine prints.

Only the way of showing a value may differ, so `print` is replaced by one that shows values as the engine does.
"""

import signal
import sys
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import fields, is_dataclass
from io import StringIO

from ipa_pseudo.converting.python import to_python
from ipa_pseudo.diagnostics import PseudoError
from ipa_pseudo.engine import Inputs, Program
from ipa_pseudo.runtime import NOTHING, literal
from ipa_pseudo.runtime.display import show
from ipa_pseudo.source import Text, read_listing, substitute

MAX_STEPS = 3_000_000
SECONDS = 20
AGREED, REFUSED, FAILED = "agreed", "refused", "ends in an error"


def shown(value, depth=2):
    kind = type(value).__name__
    if kind == "Byte":
        return repr(value)
    if kind == "PrioQueue":
        parts = {"要素": [entry[1] for entry in value], "優先度": [entry[0] for entry in value]}
    elif is_dataclass(value):
        parts = {field.name: getattr(value, field.name) for field in fields(value)}
    elif isinstance(value, list) and kind != "list":
        parts = {"要素": list(value)}
    else:
        return "{" + ", ".join(shown(item, depth) for item in value) + "}" if kind == "list" else literal(value)
    inside = ", ".join(f"{name}: {shown(part, depth - 1)}" for name, part in parts.items()) if depth else "…"
    return f"{kind}({inside})"


@contextmanager
def _limited():
    def give_up(*_):
        raise KeyboardInterrupt(f"still running after {SECONDS} s")

    handler, depth, digits = (
        signal.signal(signal.SIGVTALRM, give_up),
        sys.getrecursionlimit(),
        sys.get_int_max_str_digits(),
    )
    signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, handler)
        sys.setrecursionlimit(depth)
        sys.set_int_max_str_digits(digits)


def printed_by(text):
    """The output, and the exception that ended it, if one did."""
    output = StringIO()

    def engine_print(*values, sep=" ", end="\n", file=None):
        if file is None:
            output.write(sep.join(value if type(value) is str else shown(value) for value in values) + end)

    try:
        with _limited():
            exec(compile(text, "translation", "exec"), {"print": engine_print, "__name__": __name__})
    except (Exception, SystemExit, KeyboardInterrupt) as stop:
        return output.getvalue(), None if isinstance(stop, SystemExit) and not stop.code else stop
    return output.getvalue(), None


def _alike(output):
    """An array that has no value yet is an empty list."""
    return output.replace("未定義の値", "{}")


def verdict(program, runs):
    """AGREED, REFUSED, FAILED if the engine does not finish, or else what differs."""
    wanted = ""
    for inputs in runs:
        outcome = program.run(
            inputs._replace(settings=_fresh(inputs.settings), arguments=deepcopy(dict(inputs.arguments))),
            max_steps=MAX_STEPS,
        )
        if outcome.error:
            return _verdict_on_failure(program, inputs, outcome)
        wanted += outcome.output + "".join(f"{show(value)}\n" for value in outcome.values if value is not NOTHING)
    try:
        text = to_python(program, runs).text
    except PseudoError as error:
        assert error.diagnostics[0].code.startswith("python."), error.diagnostics
        return REFUSED
    output, stop = printed_by(text)
    if stop is None and (output == wanted or ("{}" in output and _alike(output) == _alike(wanted))):
        return AGREED
    return f"engine: {wanted!r}\npython: {output!r} {stop!r}\n{text}"


def _verdict_on_failure(program, inputs, outcome):
    """Python must not carry on where the engine stops."""
    if outcome.error.kind in ("step-limit", "input"):
        return FAILED
    try:
        text = to_python(program, [inputs]).text
    except PseudoError:
        return FAILED
    output, stop = printed_by(text)
    if isinstance(stop, Exception | SystemExit) and _alike(output) == _alike(outcome.output):
        return FAILED
    return f"engine: {outcome.output!r} {outcome.error!r}\npython: {output!r} {stop!r}\n{text}"


def _fresh(settings):
    return {name: value if isinstance(value, Text) else deepcopy(value) for name, value in settings.items()}


def verdict_on_case(case):
    program = Program(
        *substitute(read_listing("case.pseudo", case.listing)), index_base=case.base, division=case.division
    )
    return verdict(program, [Inputs(dict(case.settings), [Text.typed("-e", code) for code in case.entry])])


def python_disagreement(case):
    """For one of the oracle's cases. None if they agree, or if there is nothing to compare."""
    with suppress(PseudoError):
        found = verdict_on_case(case)
        return None if found in (AGREED, REFUSED, FAILED) else found
    return None
