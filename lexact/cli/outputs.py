"""A command's output files: none replaces what it reads, and none is left from an earlier run."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from .. import InputError
from ..support.files import IN_USE
from .output.terminal import notify

STREAMS = ("standard input", "standard output", "standard error")

_watched: dict[str, os.stat_result | None] = {}  # The outputs' real paths, and what was there.


@contextmanager
def guarding(*outputs: Path | None) -> Iterator[None]:
    """Within the block, an output cannot be written once anything else has opened it.

    No argument names the files that a user's game or policy reads, so this has to be watched.
    """
    try:
        for path in filter(None, outputs):
            if os.path.isfile(path) or not os.path.exists(path):
                _watch(path)
        yield
    finally:
        _watched.clear()
        IN_USE.clear()


def set_aside(path: Path, cause: str) -> None:
    """Say that a guarded output was not written, and rename the file that an earlier run left."""
    real, note = os.path.realpath(path), f"{cause}, so {path} was not written."
    if real not in IN_USE and _is_unchanged(real):
        names = (f"{real}.old{number if number > 1 else ''}" for number in count(1))
        kept = next(name for name in names if name not in _watched and not os.path.lexists(name))
        try:
            os.rename(real, kept)
        except OSError as error:
            raise InputError(f"{note} Cannot rename the earlier file: {error.strerror}.") from error
        note += f" The earlier file is now {kept}."
    notify(note)


def _is_unchanged(real: str) -> bool:
    before = _watched.get(real)
    return before is not None and os.path.isfile(real) and os.path.samestat(before, os.stat(real))


def _watch(path: Path) -> None:
    _add_hook()
    real = os.path.realpath(path)
    before = _watched[real] = os.stat(real) if os.path.exists(real) else None
    for descriptor, stream in enumerate(STREAMS):
        with suppress(OSError):  # It is closed.
            if before and os.path.samestat(before, os.fstat(descriptor)):
                raise InputError(f"{path} is the same file as {stream}. Choose another name.")


@cache  # Python cannot remove a hook.
def _add_hook() -> None:
    sys.addaudithook(_notice)


def _notice(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in ("open", "exec") or not _watched:
        return
    # A module that is imported from its bytecode is run without being opened.
    name = arguments[0] if event == "open" else getattr(arguments[0], "co_filename", None)
    if isinstance(name, str | bytes | os.PathLike):
        real = os.path.realpath(os.fsdecode(name))
        if real in _watched:
            IN_USE.add(real)
