"""CP-SAT on a thread of its own, so that Ctrl-C stops it and its solutions can be taken lazily."""

import atexit
import queue
import threading
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from typing import Generic, TypeVar

from ortools.sat.python import cp_model

from .deadline import Deadline
from .status import Status

Found = TypeVar("Found")

POLL_SECONDS = 0.05  # On Windows, Ctrl-C cannot end a wait that has no timeout.
BACKLOG = 256  # The solutions that CP-SAT may find ahead of their reader.
STATUSES: dict[object, Status] = {
    cp_model.OPTIMAL: Status.OPTIMAL,
    cp_model.FEASIBLE: Status.FEASIBLE,
    cp_model.INFEASIBLE: Status.INFEASIBLE,
    cp_model.UNKNOWN: Status.STOPPED,
}


class _Listener(cp_model.CpSolverSolutionCallback):
    def __init__(self, tell: Callable[[cp_model.CpSolverSolutionCallback], None]) -> None:
        super().__init__()
        self._tell = tell

    def on_solution_callback(self) -> None:
        self._tell(self)


class Solver(Generic[Found]):
    """One run of a model. `status` and `cp_sat` hold what was found, even after Ctrl-C."""

    def __init__(
        self, read: Callable[[cp_model.CpSolverSolutionCallback], Found] | None = None
    ) -> None:
        """`read` is called at each solution, on the solver's thread."""
        self.status = Status.STOPPED
        self.cp_sat = cp_model.CpSolver()
        self.parameters = settings = self.cp_sat.parameters
        settings.num_workers = 1  # One worker gives the same solution every time.
        # On models of many Booleans and clauses, these two cost more than they save.
        settings.cp_model_probing_level = settings.symmetry_level = 0
        settings.catch_sigint_signal = False  # Its handler would report Ctrl-C as a time-out.
        found: queue.Queue[Found | None] = queue.Queue(BACKLOG)  # None marks the end.
        self._listener = _Listener(lambda at: found.put(read(at))) if read else None
        self._found = found
        self._ended = threading.Event()
        self._error: Exception | None = None

    def solve(self, model: cp_model.CpModel, deadline: Deadline) -> Status:
        with closing(self.solutions(model, deadline)) as batches:
            for _ in batches:
                pass
        return self.status

    def solutions(
        self, model: cp_model.CpModel, deadline: Deadline
    ) -> Generator[list[Found], None, None]:
        """What `read` gives, in batches that may be empty. Closing this stops the solver."""
        self.parameters.max_time_in_seconds = deadline.seconds_left
        threading.Thread(target=self._run, args=[model], name="lexact-cp-sat", daemon=True).start()
        atexit.register(self._stop)  # Python must not shut down under a running solver.
        try:
            taken: list[Found | None] = []
            while not taken or taken[-1] is not None:
                taken = self._take()
                yield [found for found in taken if found is not None]
        finally:
            self._stop()
            atexit.unregister(self._stop)
        if self._error:
            raise self._error

    def _run(self, model: cp_model.CpModel) -> None:
        try:
            outcome = self.cp_sat.solve(model, self._listener)
            if outcome not in STATUSES:
                raise RuntimeError(f"CP-SAT gave up: {self.cp_sat.solution_info() or outcome}")
            self.status = STATUSES[outcome]
        except Exception as error:
            self._error = error
        self._found.put(None)
        self._ended.set()

    def _take(self) -> list[Found | None]:
        """What is waiting, after a short wait for the first."""
        taken = []
        with suppress(queue.Empty):
            taken.append(self._found.get(timeout=POLL_SECONDS))
            taken += [self._found.get_nowait() for _ in range(self._found.qsize())]
        return taken

    def _stop(self) -> None:
        while not self._ended.is_set():  # A request to stop is lost if the solver has yet to start.
            self.cp_sat.stop_search()
            while not self._found.empty():
                self._found.get_nowait()
            self._ended.wait(POLL_SECONDS)
