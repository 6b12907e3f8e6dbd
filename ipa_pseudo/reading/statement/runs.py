"""Write how a sentence runs the program as a case's `set`, `eval` and `stdin`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...diagnostics import PseudoError
from ...engine import evaluate
from ...runtime import Value, literal
from ...source import Text, fold
from ...syntax import nodes as n
from .facts import Setup
from .outline import Outline
from .prose import as_value, shown, unveiled
from .values import closing, items_of, value_code


class Run(NamedTuple):
    function: str | None
    """None if the program runs from its top."""
    settings: Mapping[str, str]
    steps: Sequence[str]
    """The last is the call."""
    stdin: str = ""

    def keys(self, code: Sequence[str]) -> dict[str, Any]:
        settings = {name: _plain(value) for name, value in self.settings.items()}
        return {key: value for key, value in {"set": settings, "eval": code, "stdin": self.stdin}.items() if value}


def given_of(data: Mapping[str, str], outline: Outline, examples: Sequence[Mapping[str, Any]]) -> str:
    """Declares the globals that the listing gives no value. Failing data, one has its first example's."""
    codes = {name: value_code(data[name], outline.type_of(name, None)) for name in outline.lacking if name in data}
    for example in examples:
        for name in (each for each in outline.lacking if each in example.get("set", ())):
            codes[name] = codes.get(name) or literal(example["set"][name])
    return "\n".join(f"大域: {name} ← {code}" for name, code in codes.items() if code)


def run_of(setup: Setup, data: Mapping[str, str], outline: Outline, kept: Sequence[str] = ()) -> Run:
    """The arrays named in `kept` are passed as variables, to be looked at afterwards. Raises for what is missing."""
    bindings = dict(setup.bindings)
    known = {**data, **bindings}
    calls = list(setup.calls)
    function = setup.function if setup.function in outline.functions else None
    is_called = bool(calls) or bool(function and setup.is_invoked) or not outline.program.has_entry
    takes_arguments = not outline.reads_input and (setup.arguments or bindings.keys() - outline.globals.keys())
    if not calls and (is_called or takes_arguments or outline.bare_call):
        calls = [_call_of(setup, known, outline, function or outline.root)]
    elif setup.arguments and not outline.reads_input:
        raise _unclear(setup.arguments[0])
    passed: dict[str, str] = {}
    steps = [_written(call, known, outline, kept, passed) for call in calls]
    function = calls[-1].partition("(")[0] if calls else None
    inputs = list(setup.arguments) if outline.reads_input else []
    settings = {name: known[name] for name in known if name in outline.globals and name not in outline.lacking}
    settings |= {name: value for name, value in bindings.items() if name in outline.globals}
    for name in _read_names(outline) if not inputs else ():
        if name in known:
            inputs.append(known[name])
            settings.pop(name, None)
    used = {*settings, *_read_names(outline), *(outline.parameters(function) if function else ())}
    if strays := [name for name in bindings if name not in used and not any(name in call for call in calls)]:
        raise _unclear(strays[0])
    codes = {name: _code(value, outline.type_of(name, None)) for name, value in settings.items()}
    stdin = " ".join(unveiled(word).strip('"') for each in inputs for word in items_of(each.strip("{}")))
    return Run(function, codes, [*(f"{name} ← {code}" for name, code in passed.items()), *steps], stdin)


def _call_of(setup: Setup, known: Mapping[str, str], outline: Outline, function: str | None) -> str:
    if outline.bare_call and not (setup.bindings or setup.arguments):
        call = as_value(outline.bare_call.span.shown)
        if not setup.is_invoked or call.startswith(f"{function}("):
            return call
    if function is None or (setup.function and setup.function not in outline.functions):
        raise PseudoError.of("statement.no-call", call=outline.some_call)
    parameters = outline.parameters(function)
    free = [name for name in parameters if name not in dict(setup.bindings)]
    free = free if len(free) == len(setup.arguments) else [name for name in free if name not in known]
    arguments = [",".join(setup.arguments)] if len(free) == 1 and setup.arguments[1:] else setup.arguments
    if len(arguments) != len(free):
        names = "、".join(free or parameters)
        raise PseudoError.of(
            "statement.no-arguments", function=function, names=names, call=f"{function}({', '.join(parameters)})"
        )
    values = {name: f"{{{each}}}" if items_of(each)[1:] else each for name, each in zip(free, arguments, strict=True)}
    return f"{function}({','.join(values.get(name, name) for name in parameters)})"


def _written(call: str, known: Mapping[str, str], outline: Outline, kept: Sequence[str], passed: dict[str, str]) -> str:
    function, _, rest = call.partition("(")
    arguments, parameters = items_of(rest[:-1], ","), outline.functions[function].parameters
    if len(arguments) != len(parameters) or not rest.endswith(")"):
        raise _unclear(call)
    codes = []
    for argument, parameter in zip(arguments, parameters, strict=True):
        argument = re.sub(rf"^{re.escape(parameter.name)}[=←:]", "", argument)
        inner = argument.partition("(")[0]
        if inner in outline.functions and closing(argument, len(inner)) == len(argument):
            codes.append(_written(argument, known, outline, (), passed))
        elif argument in outline.globals:
            codes.append(argument)
        elif argument in outline.variables and argument not in known:
            raise PseudoError.of("statement.no-arguments", function=function, names=argument, call=shown(call))
        else:
            code = _code(known.get(argument, argument), parameter.type)
            name = next((each for each in (argument, parameter.name) if each in kept), None)
            if name and name not in outline.globals and code.startswith("{"):
                passed.setdefault(name, code)
                code = name
            codes.append(code)
    return f"{function}({', '.join(codes)})"


def _read_names(outline: Outline) -> list[str]:
    """The variables that take the program's input, in order."""
    code = fold(outline.program.listing.string) if outline.reads_input else ""
    return [one or other for one, other in re.findall(r"(\w+) *← *入力|(\w+?) *を *入力", code)]


def _code(value: str, kind: n.DeclaredType | None) -> str:
    if code := value_code(value, kind):
        return code
    raise _unclear(value)


def _plain(code: str) -> Value:
    """As a problem file's `set` holds it."""
    if "未定義" in code:
        raise _unclear(code)
    value = evaluate(Text.typed("", code))
    return int(value) if isinstance(value, int) and not isinstance(value, bool) else value


def _unclear(words: str) -> PseudoError:
    return PseudoError.of("statement.unclear-input", words=shown(words))
