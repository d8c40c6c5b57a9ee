"""Running tasks on a Dask cluster.

Workers get the problem as numbers, so they need Lexact but not the game's code or lists. Each
keeps a memo of its own, and knows only the cutoffs that come with its tasks.
"""

import sys
import threading
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from typing import TypeAlias

import distributed
import psutil

from lexact import __version__
from lexact.support.deadline import Stopped
from lexact.support.errors import InputError
from lexact.support.progress import Progress, Report

from ...tables.layout import Problem, aligned_bytes
from ..compiled import CompiledSearcher
from .tasks import Finding, Task

CONNECT_SECONDS = 5
RECOUNT_SECONDS = 1.0
TASKS_PER_THREAD = 2  # So that the next task has arrived when a thread finishes one.
LEAST_HEADROOM = 1 << 23  # With a smaller memo, a worker would run but get nowhere.

# A worker, its findings, and the counts of all its work so far.
Outcome: TypeAlias = tuple[str, list[Finding], list[int]]


class _SearchPlugin(distributed.WorkerPlugin):  # type: ignore[misc]
    """The problem on one worker. The scheduler also gives it to workers that join or restart."""

    def __init__(self, problem: Problem, memory: int | None) -> None:
        self.problem, self.memory, self.version = problem, memory, __version__
        self.searcher: CompiledSearcher | None = None
        self.is_closed = False

    def setup(self, worker: distributed.Worker) -> None:
        self.threads, self.lock = worker.state.nthreads, threading.Lock()
        manager = worker.memory_manager
        limit, pause = manager.memory_limit, manager.memory_pause_fraction
        self.pauses_at = int(limit * (pause or 1)) if limit else sys.maxsize

    def teardown(self, worker: distributed.Worker) -> None:
        self.is_closed = True
        if self.searcher:
            self.searcher.stop()

    def run(self, task: Task) -> tuple[list[Finding], list[int]]:
        if self.version != __version__:
            raise InputError(f"A worker has Lexact {__version__}. Install {self.version} on all.")
        with self.lock:  # Not in `setup`, where compiling would stop the worker's heartbeat.
            if self.searcher is None:
                rows = aligned_bytes(len(self.problem.table.rows))
                rows[:] = self.problem.table.rows
                self.problem = self.problem._replace(table=self.problem.table._replace(rows=rows))
                # The other half is for the compiled code, the workspaces and Dask itself.
                half = (self.pauses_at - psutil.Process().memory_info().rss) // 2
                headroom = max(half, LEAST_HEADROOM)
                self.searcher = CompiledSearcher(self.problem, self.threads, self.memory, headroom)
        if self.is_closed:
            raise Stopped
        return task.run(self.searcher), self.searcher.counts()


def _run_on_worker(name: str, task: Task) -> Outcome:
    worker = distributed.get_worker()
    plugin = worker.plugins.get(name)
    try:
        if isinstance(plugin, _SearchPlugin):
            return worker.id, *plugin.run(task)
    except Stopped:
        pass
    # This worker is shutting down, so another has to do the task.
    raise distributed.Reschedule


def _count_workers(dask_scheduler: distributed.Scheduler) -> tuple[int, int]:
    """The threads of the workers that are running, and the number of workers that are paused."""
    paused = sum(worker.status.name == "paused" for worker in dask_scheduler.workers.values())
    return sum(worker.nthreads for worker in dask_scheduler.running), paused


class Cluster:
    """The driver's connection to a scheduler."""

    def __init__(self, address: str, report: Report) -> None:
        self._address, self._report = address, report
        self._name = f"lexact-{uuid.uuid4().hex}"
        self._threads, self._paused, self._counted = -1, 0, -RECOUNT_SECONDS
        self._is_shared = False
        self.counts: dict[str, list[int]] = {}  # For each worker.
        if not address.strip():  # Dask would start a cluster of its own.
            raise InputError("The scheduler's address is empty. Give it as tcp://HOST:PORT.")
        try:
            self._client = distributed.Client(
                address, timeout=CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError, AssertionError, ImportError) as error:
            raise InputError(
                f"Cannot reach a Dask scheduler at {address}. Start one as the guide to long runs "
                "shows, and give its address as tcp://HOST:PORT."
            ) from error
        self._executor = self._client.get_executor(pure=False)

    def share(self, problem: Problem, memory: int | None) -> None:
        """Give every worker the problem."""
        self._is_shared = True
        with self._translating_errors():
            self._client.register_plugin(_SearchPlugin(problem, memory), name=self._name)

    def room(self) -> int:
        """How many tasks to keep in flight. With no workers, one waits for the first to come."""
        if time.monotonic() - self._counted > RECOUNT_SECONDS:
            with self._translating_errors():
                threads, paused = self._client.run_on_scheduler(_count_workers)
            if threads == 0 and (self._threads or bool(paused) != bool(self._paused)):
                cause = "Every worker is paused at its --memory-limit. " if paused else ""
                self._report(Progress(f"{cause}Waiting for a worker to join {self._address}."))
            self._threads, self._paused, self._counted = threads, paused, time.monotonic()
        return max(TASKS_PER_THREAD * self._threads, 1)

    def submit(self, task: Task) -> Future[Outcome]:
        with self._translating_errors():
            future: Future[Outcome] = self._executor.submit(_run_on_worker, self._name, task)
        return future

    def outcome(self, future: Future[Outcome]) -> list[Finding]:
        with self._translating_errors():
            worker, findings, self.counts[worker] = future.result()
        return findings

    def close(self) -> None:
        """End the workers' searches and free their memory, if the scheduler is still there."""
        with suppress(InputError), self._translating_errors():
            self._executor.shutdown(wait=False)
            if self._is_shared:
                self._client.unregister_worker_plugin(self._name)
        self._client.close(timeout=CONNECT_SECONDS)

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        """Dask reports a lost scheduler or a failing worker with many kinds of exception."""
        try:
            if self._client.status != "running":
                raise CancelledError
            yield
        except InputError:
            raise
        except (CancelledError, OSError) as error:
            raise InputError(
                f"Lost the Dask scheduler at {self._address}. Restart it and run again; "
                "--checkpoint keeps finished work."
            ) from error
        except distributed.KilledWorker as error:
            raise InputError(
                f"Several workers of {self._address} died on the same task, probably for lack of "
                "memory. See their logs, and raise their --memory-limit or lower --memory; "
                "--checkpoint keeps finished work."
            ) from error
        except Exception as error:
            raise InputError(
                f"The cluster at {self._address} failed with {type(error).__name__}: {error}. "
                f"Check that the scheduler and every worker have Lexact {__version__}."
            ) from error
