"""Work on the side of a proof, which matters only if the run is stopped."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeAlias

from .tasks import Finding, Task

# Tasks that may run together, and what takes each outcome and names any tasks that follow from it.
# Each task is drawn late, so a wave may end early because of an outcome.
Wave: TypeAlias = tuple[Iterable[Task], Callable[[Any, list[Finding]], Iterable[Task]]]

LEAST_SECONDS = 0.4  # A chore does not start for less.


class Chore:
    """A series of waves, which may have a `share` of the threads' time so far."""

    def __init__(self, waves: Iterator[Wave], share: Callable[[float], float]) -> None:
        self._waves, self._share, self._started = waves, share, time.monotonic()
        self._waiting: Iterator[Task] = iter(())
        self._following: deque[Task] = deque()
        self._running: dict[Task, float] = {}
        self._spent = LEAST_SECONDS

    def draw(self, threads: int) -> Task | None:
        """The next task, if the chore is owed time and has one that can start."""
        now = time.monotonic()
        spent = self._spent + sum(now - start for start in self._running.values())
        if spent >= threads * (now - self._started) * self._share(now - self._started):
            return None
        task = self._following.popleft() if self._following else next(self._waiting, None)
        while not (task or self._running) and (wave := next(self._waves, None)):
            self._waiting, self._take = iter(wave[0]), wave[1]
            task = next(self._waiting, None)
        if task:
            self._running[task] = time.monotonic()
        return task

    def finish(self, task: Task, findings: list[Finding]) -> None:
        self._spent += time.monotonic() - self._running.pop(task)
        self._following.extend(self._take(task, findings))


class Side:
    """What a runner does besides the tasks that it is given. By default, nothing."""

    chores: Sequence[Chore] = ()

    @property
    def horizon(self) -> float:
        """The seconds after which the run counts as long."""
        return math.inf

    def tick(self) -> None:
        """Called whenever the runner looks at the clock."""
