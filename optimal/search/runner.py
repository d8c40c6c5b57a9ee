"""Running tasks on threads, until they are done or it is time to stop."""

import math
import os
import time
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from types import TracebackType
from typing import Self, TypedDict

from lexact.optimal.position import Position
from lexact.optimal.search.budget import parse_size
from lexact.optimal.search.engine import Engine, Stopped
from lexact.optimal.search.tasks import Finding, Task
from lexact.support.errors import InputError
from lexact.support.progress import Progress, Report, silent

MAX_THREADS = 1024
PATIENCE = 0.1  # Seconds between looks at the clock.


class RunOptions(TypedDict, total=False):
    """How a search runs. None of these changes a proven result."""

    threads: int | None  # By default, one for each core.
    time_limit: float | None  # In seconds.
    memory: int | str | None  # For the tables and the memo: bytes, or text such as "4G".
    progress: Report | None


class Runner:
    """An engine with the threads that run its tasks. Leaving it stops them all."""

    def __init__(self, position: Position, options: RunOptions) -> None:
        for name in options.keys() - RunOptions.__annotations__.keys():
            raise TypeError(f"unexpected keyword argument {name!r}")
        threads, limit, memory = (options.get(k) for k in ("threads", "time_limit", "memory"))
        if threads is not None and not (isinstance(threads, int) and 1 <= threads <= MAX_THREADS):
            raise InputError(f"Cannot run on {threads} threads. Give 1 to {MAX_THREADS}.")
        if limit is not None and not (isinstance(limit, int | float) and limit >= 0):
            raise InputError(f"{limit} is not a time limit. Give a number of seconds.")
        self.threads = threads or _cores()
        self._progress = options.get("progress") or silent
        self._deadline = math.inf if limit is None else time.monotonic() + limit
        budget = None if memory is None else parse_size(str(memory))
        self.engine = Engine(position, self.threads, budget, self.report)
        self._pool = ThreadPoolExecutor(self.threads, "lexact")

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: object, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self.stop()

    def stop(self) -> None:
        """End all running tasks and wait for their threads."""
        self.engine.stop()
        self._pool.shutdown(cancel_futures=True)

    def report(self, progress: Progress) -> None:
        """Pass on progress, and raise `Stopped` once the time is up."""
        self._progress(progress)
        self.check_time()

    def run(self, tasks: Iterator[Task]) -> Iterator[tuple[Task, list[Finding]]]:
        """Outcomes as they come. A task is drawn only when a thread is free, so it is fresh."""
        running: dict[Future[list[Finding]], Task] = {}
        while True:
            self.check_time()
            while len(running) < self.threads and (task := next(tasks, None)) is not None:
                running[self._pool.submit(task.run, self.engine)] = task
            if not running:
                return
            for future in wait(running, PATIENCE, FIRST_COMPLETED).done:
                yield running.pop(future), future.result()

    def check_time(self) -> None:
        """Raise `Stopped` if the time is up."""
        if time.monotonic() >= self._deadline:
            raise Stopped


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
