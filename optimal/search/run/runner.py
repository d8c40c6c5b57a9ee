"""Running tasks on threads or on a cluster, until they are done or it is time to stop."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Any, TypeVar

from lexact.support.errors import InputError, needs_extra
from lexact.support.progress import Report

from ...result import Statistics
from ...rules.limits import on_the_clock
from ...rules.notation import Guess
from ...rules.objective import Goal
from ...rules.position import Position
from ...tables.budget import is_small
from ..engine import Engine
from ..small.engine import Outgrown, PlainEngine
from .background import Background
from .options import RunOptions, start_clock
from .tasks import Finding, Task
from .threads import POLL_SECONDS, Threads

if TYPE_CHECKING:
    from .checkpoint import Checkpoint
    from .cluster import Cluster

Outcome = TypeVar("Outcome")
AnyTask = TypeVar("AnyTask", bound=Task)

PLAIN_STEPS = 100_000_000  # About three seconds, and a fraction of what compiling takes.
IDLE_SECONDS = 0.15  # Long enough that quick proofs are never split.
# Splitting a task costs work, so threads do it when one is idle. Workers cannot be told that.
SLICE_ON_THREADS, SLICE_ON_WORKERS = 20.0, 2.0


class Runner(Threads):
    """An engine with the threads or workers that run its tasks. Leaving it stops them all."""

    def __init__(
        self, position: Position, options: RunOptions, opening: Sequence[Guess] = ()
    ) -> None:
        super().__init__(options)
        if options.get("scheduler") is not None:
            options = compiled_for("A cluster", options)
        self._checkpoint: Checkpoint | None = None
        self._cluster: Cluster | None = None
        self.background: Sequence[Background[Any]] = ()
        self.on_tick: Callable[[], None] = lambda: None  # Called at each look at the clock.
        self.longest_slice = SLICE_ON_THREADS
        self.idle_seconds = IDLE_SECONDS  # How long a thread waits before work is split for it.
        self._busy: set[Future[Any]] = set()
        self._in_background: dict[Future[Any], tuple[Background[Any], Task]] = {}
        with ExitStack() as held:
            self._connect(options, held)
            with self.deadline.watching(self.report) as report:
                self.engine = self._engine(position, options, report, opening)
            if self._cluster:
                self._cluster.share(self.engine.problem, self.memory)
            self._held = held.pop_all()
        # The plain engine's few seconds are counted in steps, and take the same course anywhere.
        self.start(self.engine.stop, self.engine.can_slice or options.get("engine") == "plain")

    def stop(self) -> None:
        """End all running tasks, wait for their threads, and release the checkpoint."""
        super().stop()
        # Cycles through these would keep the tables in memory.
        self.background, self.on_tick, self._in_background = (), lambda: None, {}

    def resume(self, goal: Goal, openers: Mapping[int, int], places: int, with_plan: bool) -> None:
        """Open the checkpoint, if there is one, for the first opener search of a run."""
        if self._checkpoint and not self._checkpoint.is_open:
            self._checkpoint.open(self.engine, goal, openers, places, with_plan)

    def room(self) -> int:
        """How many tasks can be under way at a time."""
        return self._cluster.room() if self._cluster else self.threads

    def slice(self) -> float:
        """How long a task may run before it is split, for other threads or background work."""
        return min(self.longest_slice, SLICE_ON_WORKERS) if self._cluster else self.longest_slice

    def run(
        self, tasks: Iterator[AnyTask], when_idle: Callable[[], None] = lambda: None
    ) -> Iterator[tuple[AnyTask, list[Finding]]]:
        """Outcomes as they come. Each task is drawn late, so that it has the latest cutoff.

        The caller may run other tasks before it takes the next outcome. `when_idle` is called
        when a thread has had to wait for these.
        """
        running: dict[Future[Any], AnyTask] = {}
        while True:
            self.deadline.check()
            self._tend_background()
            while self._has_room():
                if (task := next(tasks, None)) is None:
                    if not running:
                        return
                    break
                if findings := self._recall(task):
                    yield task, findings
                else:
                    running[self._submit(task)] = task
            is_idle = bool(running) and self._has_room()
            seconds = self.idle_seconds if is_idle else POLL_SECONDS
            if not wait([*running, *self._busy], seconds, FIRST_COMPLETED).done and is_idle:
                when_idle()
            for future in [future for future in running if future.done()]:
                task = running.pop(future)
                yield task, self._outcome(task, future)

    def statistics(self) -> Statistics:
        counts = [self.engine.counts(), *(self._cluster.counts.values() if self._cluster else ())]
        positions, scans, memo_hits = map(sum, zip(*counts, strict=True))
        return Statistics(positions, scans, memo_hits, self.seconds)

    def record(self, task: Task, findings: list[Finding]) -> None:
        if self._checkpoint and findings:
            self._checkpoint.record(task, findings)

    def _has_room(self) -> bool:
        self._busy = {future for future in self._busy if not future.done()}
        return len(self._busy) < self.room()

    def _tend_background(self) -> None:
        for future in [future for future in self._in_background if future.done()]:
            work, done = self._in_background.pop(future)
            work.finish(done, self._outcome(done, future))
        for work in self.background:
            while self._has_room() and (task := work.draw(self.room())):
                self.deadline.check()
                if findings := self._recall(task):
                    work.finish(task, findings)
                else:
                    self._in_background[self._submit(task)] = work, task
        self.on_tick()

    def _recall(self, task: Task) -> list[Finding]:
        return self._checkpoint.recall(task) if self._checkpoint else []

    def _submit(self, task: Task) -> Future[Any]:
        cluster = self._cluster
        future = cluster.submit(task) if cluster else self._pool.submit(task.run, self.engine)
        self._busy.add(future)
        return future

    def _outcome(self, task: Task, future: Future[Any]) -> list[Finding]:
        findings: list[Finding]
        findings = self._cluster.outcome(future) if self._cluster else future.result()
        self.record(task, findings)
        return findings

    def _engine(
        self, position: Position, options: RunOptions, report: Report, opening: Sequence[Guess]
    ) -> Engine:
        name = options.get("engine", "auto")
        engine: Engine
        with on_the_clock(position, self.deadline) as timed:
            if name == "plain" or (name == "auto" and is_small(position)):
                self.threads = 1  # Plain Python holds the GIL.
                steps = math.inf if name == "plain" else PLAIN_STEPS
                engine = PlainEngine(timed, self.memory, report, opening, steps)
            else:
                from ..compiled import CompiledEngine  # Numba is slow to import.

                engine = CompiledEngine(timed, self.threads, self.memory, report, opening)
        engine.position = position  # A strategy is replayed even when the time is up.
        return engine

    def _connect(self, options: RunOptions, held: ExitStack) -> None:
        """A busy checkpoint or an absent scheduler is reported before any table is built."""
        if (folder := options.get("checkpoint")) is not None:
            from .checkpoint import Checkpoint

            self._checkpoint = Checkpoint(folder, self.report)
            held.callback(self._checkpoint.close)
        if (address := options.get("scheduler")) is not None:
            with needs_extra("cluster", "A Dask cluster"):
                from .cluster import Cluster

            self._cluster = Cluster(address, self.report)
            held.callback(self._cluster.close)


def with_runner(
    work: Callable[[Runner], Outcome],
    position: Position,
    options: RunOptions,
    opening: Sequence[Guess] = (),
) -> Outcome:
    """Do some work on a position, and start it again compiled if it outgrows the plain engine.

    Some games of a hundred secrets would take the plain engine hours. It counts its steps rather
    than its time, so the same game always takes the same course.
    """
    options = options.copy()
    start_clock(options)
    with suppress(Outgrown), Runner(position, options, opening) as runner:
        return work(runner)
    with Runner(position, options | {"engine": "compiled"}, opening) as runner:
        return work(runner)


def compiled_for(purpose: str, options: RunOptions) -> RunOptions:
    """The options for what only the compiled engine can do."""
    if options.get("engine") == "plain":
        raise InputError(f"{purpose} needs the compiled engine. Leave out the choice of engine.")
    return options | {"engine": "compiled"} if options.get("engine", "auto") == "auto" else options
