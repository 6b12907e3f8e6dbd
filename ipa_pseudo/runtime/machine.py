"""The state of one run, and the translation of Python's exceptions into diagnostics."""

from __future__ import annotations

import gc
import math
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextvars import Context, ContextVar
from itertools import groupby
from operator import attrgetter
from types import CodeType, FrameType, FunctionType, TracebackType

from ..diagnostics import Call, Diagnostic
from .console import Console
from .endless import Endless, Inspector
from .faults import FILENAME, Exit, Fault, Site, is_program
from .limits import FREE_ELEMENTS, MAX_DEPTH, recursion_room
from .meter import Meter
from .values import Value

_HELPER_FRAMES = 40  # for the runtime's own calls below the deepest pseudocode call
_COMPREHENSION = "<listcomp>"  # Python 3.11 gives one a frame, which is no call of the program's
_RUNAWAY_DEPTH = 1000
_FAST_PATH_ERRORS = (TypeError, IndexError, AttributeError, ArithmeticError, ValueError)

_current: ContextVar[Machine] = ContextVar("machine")
current = _current.get

Stack = list[tuple[FrameType, Site]]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the line that was running."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        self.diagnostic = diagnostic


class Machine:
    def __init__(
        self,
        sites: Sequence[Site],
        console: Console,
        max_steps: int,
        on_progress: Callable[[int, int | None], object] | None = None,
    ) -> None:
        self.console = console
        self.warnings: list[Diagnostic] = []
        self.grown: dict[int, int] = {}  # by the identity of an array, the bytes that it is taken to hold
        self.grown_bytes = 0
        self.on_passed: Callable[[str, Value], object] = lambda name, value: None
        self.on_created: Callable[[Value], object] = lambda instance: None
        self.final_variables: dict[str, Value] = {}
        self.has_plain_structures = False  # an input gave a list or a tree as a plain value
        self._sites = sites
        self._on_progress = on_progress
        self._inspector = Inspector(self._position, lambda: [*self._program_state(), console.words_read])
        self.meter = Meter(max_steps, self._inspector, self._report_progress)
        self._root: FrameType | None = None
        self._warned: set[object] = set()

    def run(self, program: Callable[[], object]) -> Diagnostic | None:
        """The error that ended the program, if one did."""
        token = _current.set(self)
        was_collecting = gc.isenabled()
        gc.disable()  # it would walk a growing structure again and again, and the steps already bound the garbage
        try:
            with recursion_room(MAX_DEPTH + _HELPER_FRAMES):
                program()
        except Exit:
            pass
        except KeyboardInterrupt as interrupt:
            raise Interrupted(self._located(Fault("limit.interrupted"), interrupt.__traceback__)) from None
        except (Fault, RecursionError, MemoryError, *_FAST_PATH_ERRORS) as error:
            return self._explained(error)
        finally:
            _current.reset(token)
            if was_collecting:
                gc.enable()
            self.final_variables = self.global_variables() if self._root else {}
            self._root = None
            self._inspector.begin()  # lets go of the frames
            self.console.finish()
        return None

    def attach(self, read_fuel: FunctionType, root: FrameType) -> None:
        assert read_fuel.__closure__
        self.meter.fuel = read_fuel.__closure__[0]
        self._root = root

    def warn(self, fault: Fault) -> None:
        """Once for each line."""
        frame = self._frame()
        instruction = (fault.code, frame.f_code, frame.f_lasti)
        if instruction not in self._warned:
            site = self._sites[frame.f_lineno or 0]
            line = (fault.code, site.span.home.document, site.span.line)
            if line not in self._warned:
                self.warnings.append(site.diagnostic(fault))
            self._warned |= {instruction, line}

    # ---- For probes

    def global_variables(self) -> dict[str, Value]:
        assert self._root
        return {name[2:]: value for name, value in self._root.f_locals.items() if name.startswith("g_")}

    def local_variables(self, frame: FrameType | None = None) -> dict[str, Value]:
        """Of the running call, parameters first. In a method, the object is `this`."""
        return {name[2:]: value for name, value in (frame or self._frame()).f_locals.items() if name.startswith("v_")}

    def visible_variables(self) -> dict[str, Value]:
        """The running call's variables, then the globals that they do not hide."""
        local = self.local_variables()
        return local | {name: value for name, value in self.global_variables().items() if name not in local}

    def calls(self) -> Iterator[tuple[Site, dict[str, Value]]]:
        """Where each active call is, and its variables, from the innermost to the top level."""
        frame: FrameType | None = self._frame()
        while frame and is_program(frame):
            if frame.f_code.co_name != _COMPREHENSION:
                yield self._sites[frame.f_lineno or 0], self.local_variables(frame)
            frame = frame.f_back

    # ---- Where the program is

    def _frame(self) -> FrameType:
        frame = sys._getframe(1)
        while not is_program(frame):
            assert frame.f_back
            frame = frame.f_back
        return frame

    def _position(self) -> tuple[FrameType, Site]:
        frame = self._frame()
        return frame, self._sites[frame.f_lineno or 0]

    def _program_state(self) -> list[Value]:
        return list(self.global_variables().values())

    def _report_progress(self) -> None:
        if self._on_progress:
            self._on_progress(self.meter.steps, self._position()[1].span.line)

    def _stack(self, traceback: TracebackType | None) -> Stack:
        """A runaway recursion makes it very long, and Python searches a table for each line number."""
        stack: Stack = []
        sites: dict[tuple[int, int], Site] = {}  # by code and instruction
        while traceback:
            frame = traceback.tb_frame
            code = frame.f_code
            if code.co_filename == FILENAME:
                if (site := sites.get(instruction := (id(code), traceback.tb_lasti))) is None:
                    site = sites[instruction] = self._sites[traceback.tb_lineno or 0]
                if code.co_name == _COMPREHENSION:
                    del stack[-1:]
                if site.caller:
                    stack.append((frame, site.caller))
                stack.append((frame, site))
            traceback = traceback.tb_next
        return stack

    def _explained(self, error: Exception) -> Diagnostic:
        if isinstance(error, RecursionError):
            fault = Fault("limit.depth", limit=MAX_DEPTH)
        elif isinstance(error, MemoryError):
            fault = Fault("limit.memory")
        else:
            fault = error if isinstance(error, Fault) else self._replayed(error)
        return self._located(fault, error.__traceback__)

    def _replayed(self, error: Exception) -> Fault:
        frame, site = self._stack(error.__traceback__)[-1]
        tried: set[Site] = set()
        while site.replay and site not in tried:
            tried.add(site)
            try:
                Context().run(_Silent().evaluate, site.replay(), frame)
            except Fault as fault:
                fault.site = site
                return fault
            except _FAST_PATH_ERRORS as inner:  # in an operand that the compiler had merged into this operation
                site = self._sites[_innermost_line(inner.__traceback__)]
        raise error  # not the program's doing

    def _located(self, fault: Fault, traceback: TracebackType | None) -> Diagnostic:
        stack = self._stack(traceback)
        if not stack:
            return Diagnostic(fault.code, **fault.facts)
        is_runaway = fault.code in ("limit.depth", "limit.steps") and len(stack) > _RUNAWAY_DEPTH
        if is_runaway:  # the innermost frames may be anywhere, so point at the call that keeps recurring
            ((recurring, _),) = Counter([site for _, site in stack]).most_common(1)
            while stack[-1][1] is not recurring:
                stack.pop()
        diagnostic = (fault.site or stack[-1][1]).diagnostic(fault)
        if isinstance(fault, Endless):
            diagnostic.place = fault.loop.span.place
        elif fault.code == "limit.steps" and not is_runaway and (loop := self._inspector.running_loop(stack)):
            diagnostic = Diagnostic("limit.steps-in-loop", loop.span.place, **fault.facts)
            stack = stack[: 1 + next((at for at, (_, site) in enumerate(stack) if loop in site.loops), len(stack))]
        diagnostic.calls = _calls([site for _, site in stack])
        return diagnostic


def _calls(sites: Sequence[Site]) -> tuple[Call, ...]:
    """From the innermost. A recursion's equal calls count as one."""
    links = groupby(zip(map(attrgetter("function"), sites[1:]), sites, strict=False))
    return tuple(
        Call(function, caller.span.place if caller.span.text.string else None, len(list(times)))
        for (function, caller), times in links
    )[::-1]


def _innermost_line(traceback: TracebackType | None) -> int:
    line = 0
    while traceback:
        line, traceback = traceback.tb_lineno, traceback.tb_next
    return line


class _Silent(Machine):
    """For a replay, whose steps have been charged and whose warnings have been given already."""

    def __init__(self) -> None:
        super().__init__((), Console("", None), 0)
        self.meter.fuel.cell_contents = math.inf

    def warn(self, fault: Fault) -> None:
        pass

    def evaluate(self, code: CodeType, frame: FrameType) -> None:
        _current.set(self)
        eval(code, frame.f_globals, dict(frame.f_locals))


def charge(steps: int) -> None:
    current().meter.charge(steps)


def charge_elements(count: int) -> None:
    if count > FREE_ELEMENTS:
        charge(count)


def warn(code: str, culprit: int = 0, /, **facts: object) -> None:
    current().warn(Fault(code, culprit, **facts))
