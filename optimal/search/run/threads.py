"""The threads and the clock of one search, whatever its engine."""

import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from itertools import islice
from typing import Self, TypeVar

from lexact.support.deadline import Deadline
from lexact.support.errors import InputError
from lexact.support.machine import usable_cores
from lexact.support.progress import as_report

from ...tables.budget import parse_size
from .options import Patience, RunOptions

Outcome = TypeVar("Outcome")

ENGINES = ("auto", "plain", "compiled")
MAX_THREADS = 1024
POLL_SECONDS = 0.1


class Threads:
    """Runs tasks from `start` until it is left or the time is up."""

    def __init__(self, options: RunOptions) -> None:
        self.threads, self.memory = checked(options)
        self.deadline = Deadline.of(options.get("time_limit"))
        self.report = as_report(options.get("progress"))
        self._held = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self, end_tasks: Callable[[], None], tries_patience: bool = True) -> None:
        """Compiled code never looks at the clock, so `end_tasks` has to make it return."""
        if tries_patience and isinstance(self.deadline, Patience):
            self.deadline.start()
        self._started, is_over = time.monotonic(), threading.Event()
        self._pool = ThreadPoolExecutor(self.threads, "lexact")
        self._held.callback(self._pool.shutdown, cancel_futures=True)
        self._held.callback(is_over.set)
        self._held.callback(end_tasks)

        def ring() -> None:
            while not self.deadline.passed:
                if is_over.wait(min(self.deadline.seconds_left, 1)):
                    return
            end_tasks()

        if self.deadline.seconds_left < math.inf:
            threading.Thread(target=ring, name="lexact-alarm").start()

    def stop(self) -> None:
        """End all running tasks, and wait for their threads."""
        self._held.close()

    @property
    def seconds(self) -> float:
        return round(time.monotonic() - self._started, 3)

    def each(self, tasks: Iterable[Callable[[], Outcome]]) -> Iterator[Outcome]:
        """Outcomes as they come. Each task is drawn late, so that it has the latest cutoff."""
        waiting, running = iter(tasks), set[Future[Outcome]]()
        while True:
            self.deadline.check()
            running |= {*map(self._pool.submit, islice(waiting, self.threads - len(running)))}
            if not running:
                return
            done, running = wait(running, POLL_SECONDS, FIRST_COMPLETED)
            yield from (future.result() for future in done)


def checked(options: RunOptions) -> tuple[int, int | None]:
    """The number of threads, and the memory budget in bytes."""
    for name in options.keys() - RunOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {name!r}")
    if (engine := options.get("engine", "auto")) not in ENGINES:
        raise InputError(f"There is no engine {engine}. Choose auto, plain or compiled.")
    threads, memory = options.get("threads"), options.get("memory")
    if threads is not None and not (isinstance(threads, int) and 1 <= threads <= MAX_THREADS):
        raise InputError(f"Cannot run on {threads} threads. Give 1 to {MAX_THREADS}.")
    return threads or usable_cores(), None if memory is None else parse_size(memory)
