"""Ctrl-C, put off for a moment wherever an exception would do harm."""

import _thread
import signal
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

RETRY_SECONDS = 0.01


@contextmanager
def careful_interrupts() -> Iterator[None]:
    """Ctrl-C raises only where that is safe. After the block, it just ends the process."""
    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield  # A background job ignores it.
        return
    signal.signal(signal.SIGINT, _interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Put off one Ctrl-C to the end of the block."""
    usual = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(usual):
        yield
        return
    signal.signal(signal.SIGINT, lambda *_: signal.signal(signal.SIGINT, usual))
    try:
        yield
    finally:
        pressed = signal.signal(signal.SIGINT, usual) is usual
    if pressed:
        raise KeyboardInterrupt


def _interrupt(_: int, frame: FrameType | None) -> None:
    if not _is_fragile(frame):
        raise KeyboardInterrupt
    # A `threading.Timer` takes locks, which the interrupted code may hold.
    _thread.start_new_thread(_interrupt_again, ())


def _interrupt_again() -> None:
    time.sleep(RETRY_SECONDS)
    _thread.interrupt_main()


def _is_fragile(frame: FrameType | None) -> bool:
    """LLVM's callbacks swallow an exception or crash, and imports turn it into another."""
    callers = [caller for caller, _ in traceback.walk_stack(frame)]
    modules = {str(caller.f_globals.get("__name__")) for caller in callers}
    if any(module.startswith("llvmlite.binding") for module in modules):
        return True
    # What a user's own file imports may never end.
    is_importing = any(caller.f_code.co_name == "_find_and_load" for caller in callers)
    return is_importing and not any(module.startswith("_lexact_user_") for module in modules)
