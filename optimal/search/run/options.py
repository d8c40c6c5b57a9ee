"""The options of a run. Importing them does not import Numba."""

import time
from typing import TypedDict

from lexact.support.deadline import Deadline
from lexact.support.files import PathLike
from lexact.support.progress import Report


class RunOptions(TypedDict, total=False):
    """How a search runs. None of these changes a proven result."""

    threads: int | None  # By default, one for each core.
    time_limit: float | Deadline | None  # In seconds.
    memory: int | str | None  # For the tables and the memo: bytes, or text such as "4G".
    checkpoint: PathLike | None  # A folder that records finished work, to resume from.
    scheduler: str | None  # The address of a Dask scheduler, whose workers then do the search.
    engine: str  # `plain` Python, `compiled`, or `auto`: plain for a small game.
    progress: Report | bool | None  # A function that hears each `Progress`, or True for a bar.


class Patience(Deadline):
    """The time for a move, where the player has set no limit.

    It starts with the search, since any advice needs the tables. It lasts until the process has
    also had that much CPU time, so that a busy machine proves what an idle one does.
    """

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self._seconds = seconds
        self._cpu_end: float | None = None

    def start(self) -> None:
        """Later searches for the same move share the time."""
        if self._cpu_end is None:
            super().__init__(self._seconds)
            self._cpu_end = time.process_time() + self._seconds

    @property
    def seconds_left(self) -> float:
        if self._cpu_end is None:
            return self._seconds
        return max(super().seconds_left, self._cpu_end - time.process_time())

    @property
    def passed(self) -> bool:
        return self._cpu_end is not None and not self.seconds_left


def start_clock(options: RunOptions) -> Deadline:
    """Start the time limit, and make all searches that are given these options share it."""
    deadline = options["time_limit"] = Deadline.of(options.get("time_limit"))
    return deadline
