"""The `lexact` command."""

import errno
import gc
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from .. import InputError
from .interrupts import careful_interrupts
from .output.terminal import Exit, is_closed_pipe, notify, prepare_streams

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def run(arguments: Sequence[str]) -> int:
    """Run one command and return its exit status."""
    status: int = Exit.PROVEN  # Of a listing whose reader leaves before its end.
    try:
        from .dispatch import dispatch  # Slow enough for Ctrl-C to come first.

        status = dispatch(arguments)
        sys.stdout.flush()
    except InputError as error:
        notify(f"Error: {error}")
        return Exit.BAD_INPUT
    except MemoryError:
        notify("Error: out of memory. Use smaller lists, or lower --memory.")
        return Exit.BAD_INPUT
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
    except OSError as error:
        if is_closed_pipe(error):
            return status
        if error.errno not in NO_ROOM:
            raise
        notify(f"Error: Cannot write the output: {error.strerror}. Make room, or write elsewhere.")
        return Exit.BAD_INPUT
    return status


def _discard_unwritten() -> None:
    """If Python's own last flush fails, it replaces the exit status."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def main() -> NoReturn:
    # Nothing here multiplies matrices, and idle BLAS threads spin while NumPy loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and little garbage, and the system frees the rest at exit.
    gc.set_threshold(200_000)
    prepare_streams()
    with careful_interrupts():
        status = run(sys.argv[1:])
    _discard_unwritten()
    gc.freeze()
    sys.exit(status)
