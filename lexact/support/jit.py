"""Numba, set up once: no GIL, no reference counts, and a cache that sees every source edit."""

import hashlib
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.extending import is_jitted

from lexact.support.progress import COMPILING, Report

Function = TypeVar("Function", bound=Callable[..., Any])

# Without the runtime, compiled code cannot allocate, and so never counts references.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep the machine code on disk."""
    # Numba notices edits only in the function's own file. It names cache files after the
    # function, so a digest in that name makes it notice edits to the callees too.
    callees = [value.py_func for value in function.__globals__.values() if is_jitted(value)]
    folders = {Path(inspect.getfile(source)).parent for source in (function, *callees)}
    function.__qualname__ += "_" + _digest(frozenset(folders))
    try:
        dispatcher = numba.njit(cache=True, **_OPTIONS)(function)
    except RuntimeError:  # No folder is writable: compile in every process instead.
        return cast(Function, numba.njit(**_OPTIONS)(function))
    # Before it loads machine code, Numba imports all that it would need to compile, which takes
    # a quarter of a second. Code that does not use the runtime needs none of that.
    stored = getattr(dispatcher, "_cache", None)
    if stored is not None and hasattr(stored, "_load_overload"):
        stored.load_overload = stored._load_overload
    return cast(Function, dispatcher)


def device(function: Function) -> Function:
    """Compile a function that only other compiled functions call."""
    return _internal(function)


def inlined(function: Function) -> Function:
    """A `device` function so small or so hot that a call would cost more than its body."""
    return _internal(function, forceinline=True)


def _internal(function: Function, **options: bool) -> Function:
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


def compile_for(function: Callable[..., Any], *arguments: object) -> None:
    """Compile a `kernel` for the types of these arguments and no others.

    A kernel that calls itself is safe to cache only with one fixed signature.
    """
    dispatcher = cast(Any, function)
    if not dispatcher.signatures:
        dispatcher.compile(tuple(numba.typeof(argument) for argument in arguments))
        dispatcher.disable_compile()


@contextmanager
def announcing_compilation(report: Report) -> Iterator[None]:
    """Send one notice if anything inside the block has to be compiled."""

    class Announcer(event.Listener):  # type: ignore[misc]
        announced = False

        def on_start(self, _: object) -> None:
            if not self.announced:
                self.announced = True
                report(COMPILING)

        def on_end(self, _: object) -> None:
            """Numba requires this method."""

    with event.install_listener("numba:compile", Announcer()):
        yield


@cache
def _digest(folders: frozenset[Path]) -> str:
    sources = sorted(path for folder in folders for path in folder.glob("*.py"))
    shared = Path(__file__), Path(__file__).with_name("references.py")
    texts = (path.read_bytes() for path in (*shared, *sources))
    return hashlib.sha256(b"".join(texts)).hexdigest()[:12]
