"""Work in the background of a proof, which matters only if the run is stopped."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, TypeAlias, TypeVar

from .tasks import Finding, Task

OwnTask = TypeVar("OwnTask", bound=Task)
# Tasks that may run together, and what takes each outcome and names any tasks that follow from it.
# Each task is drawn late, so a round may end early because of an outcome.
Round: TypeAlias = tuple[Iterable[OwnTask], Callable[[OwnTask, list[Finding]], Iterable[OwnTask]]]

LEAST_SECONDS = 0.4  # Background work does not start for less.


class Background(Generic[OwnTask]):
    """A series of rounds, which may have a `share` of the threads' time so far."""

    def __init__(self, rounds: Iterator[Round[OwnTask]], share: Callable[[float], float]) -> None:
        self._rounds, self._share, self._started = rounds, share, time.monotonic()
        self._waiting: Iterator[OwnTask] = iter(())
        self._following: deque[OwnTask] = deque()
        self._running: dict[OwnTask, float] = {}
        self._spent = LEAST_SECONDS

    def draw(self, threads: int) -> OwnTask | None:
        """The next task, if this work is owed time and has one that can start."""
        now = time.monotonic()
        spent = self._spent + sum(now - start for start in self._running.values())
        if spent >= threads * (now - self._started) * self._share(now - self._started):
            return None
        task = self._following.popleft() if self._following else next(self._waiting, None)
        while not (task or self._running) and (drawn := next(self._rounds, None)):
            self._waiting, self._take = iter(drawn[0]), drawn[1]
            task = next(self._waiting, None)
        if task:
            self._running[task] = time.monotonic()
        return task

    def finish(self, task: OwnTask, findings: list[Finding]) -> None:
        self._spent += time.monotonic() - self._running.pop(task)
        self._following.extend(self._take(task, findings))
