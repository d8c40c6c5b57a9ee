"""Compiled kernels on disk, each in a file named after everything that it was compiled from.

Numba's own cache misses edits to a function's callees, and fails on a damaged file.
"""

import hashlib
import inspect
import pickle
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import TypeAlias

import numba
import numpy as np
from numba.core.base import BaseContext
from numba.core.caching import FunctionCache
from numba.core.codegen import Codegen
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from .errors import InputError
from .files import replacing

Signature: TypeAlias = tuple[numba.types.Type, ...]

_CONSTANTS = (int, float, str, tuple, np.generic, np.dtype)
_CHECKSUM_BYTES = 32


class MachineCode(FunctionCache):  # type: ignore[misc]
    """The cache of one kernel. A file that cannot be loaded is a miss, and is replaced."""

    def load_overload(self, signature: Signature, context: BaseContext) -> CompileResult | None:
        # Numba would refresh the context first, which takes a quarter of a second. Code that does
        # not use Numba's runtime loads without that.
        path = self._path(signature, context.codegen())
        with suppress(Exception):
            stored = path.read_bytes()
            checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if hashlib.sha256(code).digest() == checksum:
                return self._impl.rebuild(context, pickle.loads(code))
        return None

    def save_overload(self, signature: Signature, compiled: CompileResult) -> None:
        if self._impl.check_cachable(compiled):
            path, code = self._path(signature, compiled.codegen), dumps(self._impl.reduce(compiled))
            with suppress(InputError, OSError):  # A full disk only costs the next run time.
                path.parent.mkdir(parents=True, exist_ok=True)
                with replacing(path) as file:
                    file.write(hashlib.sha256(code).digest() + code)

    def _path(self, signature: Signature, codegen: Codegen) -> Path:
        key = (
            (sys.implementation.cache_tag, numba.__version__, codegen.magic_tuple()),
            (numba.config.BOUNDSCHECK, int(numba.config.OPT)),
            [_layout(kind) for kind in signature],
            sorted(ingredients(self._py_func)),
        )
        digest = hashlib.sha256(repr(key).encode()).hexdigest()[:24]
        # Numba's folder inside NUMBA_CACHE_DIR depends on where the source is installed.
        folder = Path(numba.config.CACHE_DIR or self.cache_path)
        return folder / f"{self._py_func.__name__}-{digest}.nbc"


def ingredients(kernel: FunctionType) -> set[str]:
    """The digests of the modules that a kernel takes code from, and the constants that it reads."""
    packages = {"lexact", kernel.__module__.partition(".")[0]}
    files = {Path(__file__).with_name(name) for name in ("jit.py", "linking.py", "references.py")}
    found, seen, pending = {kernel.__module__}, {kernel}, [kernel]
    while pending:
        function = pending.pop()
        files.add(Path(function.__globals__["__file__"]))
        for name, value in _references(function, packages):
            value = inspect.unwrap(value) if callable(value) else value
            if isinstance(value, _CONSTANTS):
                found.add(f"{function.__module__}.{name} = {value!r}")
            elif isinstance(value, np.ndarray):
                found.add(f"{function.__module__}.{name} = {value.dtype} {value.tolist()}")
            elif isinstance(value, type | FunctionType) and _is_in(value.__module__, packages):
                if isinstance(value, type):
                    files.add(Path(inspect.getfile(value)))
                elif value not in seen:
                    seen.add(value)
                    pending.append(value)
    return found | {hashlib.sha256(file.read_bytes()).hexdigest() for file in files}


def _references(function: FunctionType, packages: set[str]) -> Iterator[tuple[str, object]]:
    """What a function can reach: globals, attributes of our modules, defaults and its closure."""
    names = set(_names(function.__code__))
    scopes = [function.__globals__]
    for scope in scopes:
        for name in names & scope.keys():
            value = scope[name]
            if not isinstance(value, ModuleType):
                yield name, value
            elif _is_in(value.__name__, packages) and all(vars(value) is not s for s in scopes):
                scopes.append(vars(value))
    cells = (cell.cell_contents for cell in function.__closure__ or ())
    for place, value in enumerate((*(function.__defaults__ or ()), *cells)):
        yield f"{function.__name__}.{place}", value


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _is_in(module: str | None, packages: set[str]) -> bool:
    return str(module).partition(".")[0] in packages


def _layout(kind: numba.types.Type) -> object:
    """A Numba type with the names of its fields, which its own name leaves out."""
    bundle = getattr(kind, "bundle", kind)
    if not isinstance(bundle, numba.types.BaseNamedTuple):
        return str(kind)
    return type(kind), bundle.instance_class, bundle.fields, [_layout(field) for field in bundle]
