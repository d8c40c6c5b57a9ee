"""The time limit of every search."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from .errors import InputError
from .progress import COMPILING, Progress, Report


class Stopped(Exception):
    """The work was stopped before it had an answer."""


class Deadline:
    """A moment some seconds from now, or never. Several searches may share one."""

    def __init__(self, seconds: float | None) -> None:
        if seconds is not None and not (isinstance(seconds, int | float) and seconds >= 0):
            raise InputError(f"{seconds} is not a time limit. Give a number of seconds.")
        self._end = math.inf if seconds is None else time.monotonic() + seconds

    @classmethod
    def of(cls, limit: "float | Deadline | None") -> "Deadline":
        """A new deadline for a time limit, or the one that a caller has started already."""
        return limit if isinstance(limit, Deadline) else cls(limit)

    @property
    def seconds_left(self) -> float:
        return max(self._end - time.monotonic(), 0)

    @property
    def passed(self) -> bool:
        return time.monotonic() >= self._end

    def check(self) -> None:
        """Raise `Stopped` if the time is up."""
        if self.passed:
            raise Stopped

    @contextmanager
    def watching(self, report: Report) -> Iterator[Report]:
        """A report that also checks the time after each step, for work that prepares a search.

        Compiling cannot be cut short and must not use up the search's time, so it pauses the clock
        until the next step, or the end of the block. Only the first notice of it is passed on.
        """
        paused_with: float | None = None
        is_announced = False

        def resume() -> None:
            nonlocal paused_with
            if paused_with is not None:
                self._end = time.monotonic() + paused_with
                paused_with = None

        def watched(progress: Progress) -> None:
            nonlocal paused_with, is_announced
            if progress == COMPILING:
                if paused_with is None:
                    paused_with, self._end = self.seconds_left, math.inf
                if is_announced:
                    return
                is_announced = True
            report(progress)
            if progress.total is not None:
                resume()
                self.check()

        try:
            yield watched
        finally:
            resume()
