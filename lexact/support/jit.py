"""Numba, set up once: no GIL, no reference counts, and machine code kept on disk."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from . import linking
from .machine_code import MachineCode
from .progress import COMPILING, Report, silent

Function = TypeVar("Function", bound=Callable[..., object])

# Without the runtime, compiled code cannot allocate, and so never counts references.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_FIXING_SIGNATURE = threading.Lock()


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep the machine code on disk."""
    return _cached(function, linking.KernelCode)


def large_kernel(function: Function) -> Function:
    """A `kernel` in which only `vectorised` loops are vectorised or unrolled.

    Doing that to every short loop triples the search's code, and makes it no faster.
    """
    return _cached(function, linking.LargeKernelCode)


def uncached(function: Callable[..., object], code: type = linking.KernelCode) -> Any:
    """A `kernel` that every process compiles anew, for calling subroutines from a test.

    Under a plain `numba.njit`, the linker could pick another kernel's private copy of a
    subroutine, whose arguments LLVM has changed.
    """
    return numba.njit(pipeline_class=linking.pipeline_for(code), **_OPTIONS)(function)


def _cached(function: Function, code: type[linking.KernelCode]) -> Function:
    dispatcher = uncached(function, code)
    with suppress(RuntimeError):  # No folder is writable: compile in every process instead.
        dispatcher._cache = MachineCode(function)
    return cast(Function, dispatcher)


def subroutine(function: Function) -> Function:
    """Compile a function that only other compiled functions call."""
    # Left unsaid, `forceinline` would be taken over from an `inlined` caller.
    return _internal(function, linking.SubroutineCode, forceinline=False)


def vectorised(function: Function) -> Function:
    """A `subroutine` with long loops, which LLVM vectorises even inside a `large_kernel`."""
    return _internal(function, linking.VectorisedCode)


def inlined(function: Function) -> Function:
    """A `subroutine` so small or so hot that a call would cost more than its body."""
    return _internal(function, linking.SubroutineCode, forceinline=True)


def _internal(function: Function, code: type[linking.KernelCode], **options: object) -> Function:
    options["pipeline_class"] = linking.pipeline_for(code)
    dispatcher = numba.njit(no_cpython_wrapper=True, **options, **_OPTIONS)(function)
    # Numba would compile the function again for every constant that it is called with.
    template_for = dispatcher.get_call_template
    dispatcher.get_call_template = lambda kinds, named: template_for(
        tuple(map(numba.types.unliteral, kinds)), named
    )
    return cast(Function, dispatcher)


def view(function: Function) -> Function:
    """A function that returns a slice, which without reference counts has to be pasted in."""
    return cast(Function, numba.njit(inline="always", **_OPTIONS)(function))


def compile_for(function: Callable[..., object], *arguments: object) -> None:
    """Compile a `kernel` for the types of these arguments and no others.

    A kernel that calls itself is safe to cache only with one fixed signature.
    """
    dispatcher = cast(Any, function)
    with _FIXING_SIGNATURE:
        if not dispatcher.signatures:
            dispatcher.compile(tuple(numba.typeof(argument) for argument in arguments))
            dispatcher.disable_compile()


def announcing_compilation(report: Report) -> AbstractContextManager[None]:
    """Send one notice if anything inside the block has to be compiled."""
    return cast(
        AbstractContextManager[None], event.install_listener("numba:compile", _Announcer(report))
    )


class _Announcer(event.Listener):  # type: ignore[misc]
    def __init__(self, report: Report) -> None:
        self._report = report

    def on_start(self, _: object) -> None:
        report, self._report = self._report, silent
        report(COMPILING)

    def on_end(self, _: object) -> None:
        """Numba requires this method."""
