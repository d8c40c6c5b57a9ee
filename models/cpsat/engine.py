"""The CP-SAT engine: its settings, and its solutions as steps."""

import math
from contextlib import closing
from functools import cached_property

import numpy as np
from ortools.sat.python import cp_model

from lexact.support.cpsat import Solver
from lexact.support.deadline import Deadline, Stopped
from lexact.support.errors import InputError
from lexact.support.status import Status

from ..arguments import EXACT
from ..lexicon import Array
from ..problem.problem import Problem
from ..problem.tile_bag import TileBag
from ..problem.word_set import WordSet
from ..steps import STRATEGIES, Goal, Step, Steps
from .by_word import ByCount
from .formulate import Encoding, add_objective, formulate
from .variables import Variables


class CpSat:
    """A problem on CP-SAT. The model is built on first use, and kept for later runs."""

    def __init__(
        self,
        problem: Problem,
        shape: WordSet | TileBag | None,
        own: Variables | None,
        goal: Goal,
        seed: int | None,
        deadline: Deadline,
    ) -> None:
        self._problem, self._shape, self._own = problem, shape, own or Variables()
        self._goal, self._seed, self._deadline = goal, seed, deadline

    def steps(self, effort: float = math.inf) -> Steps:
        """Every solution, or ever better ones. Raises `Stopped` at the deadline, or after `effort`.

        Effort is in CP-SAT's deterministic time, so that a seed gives the same run on any machine.
        """
        cp, encoding = self._model
        slots, extra = len(self._problem.slots), self._own.count
        may_repeat = self._goal is Goal.ALL and not self._own.follow_from_words
        seen: set[bytes] = set()
        bound: float | None = None

        def read(solution: cp_model.CpSolverSolutionCallback) -> tuple[Array, float]:
            values = np.fromiter(solution.response_proto.solution, np.int64)
            return np.concatenate((encoding.read(values), values[:extra])), solution.objective_value

        def on_bound(proven: float) -> None:
            nonlocal bound
            bound = proven if abs(proven) < EXACT else math.nextafter(proven, math.inf)

        def is_new(row: Array) -> bool:
            """The same words with other values of the user's own variables are no new solution."""
            before = len(seen)
            seen.add(row[:slots].tobytes())
            return len(seen) > before

        solver = Solver(read)
        solver.cp_sat.best_bound_callback = on_bound
        self._configure(solver.cp_sat, effort)
        with closing(solver.solutions(cp, self._deadline)) as batches:
            for found in batches:
                fresh = [row for row, _ in found if not may_repeat or is_new(row)]
                rows = np.array(fresh, np.int64).reshape(-1, slots + extra)
                yield Step(rows, score=found[-1][1] if found else None, bound=bound)
        if solver.status not in (Status.OPTIMAL, Status.INFEASIBLE):
            raise Stopped

    def _configure(self, solver: cp_model.CpSolver, effort: float) -> None:
        settings = solver.parameters
        settings.random_seed = (self._seed or 0) % 2**31
        settings.max_deterministic_time = effort
        settings.cp_model_presolve = False  # On so many Booleans, it takes longer than the search.
        if self._goal is Goal.BEST:
            settings.num_workers = STRATEGIES
            settings.absolute_gap_limit = 0
            return
        # To list solutions is to walk the whole tree, where clever steps cost more than they save.
        settings.enumerate_all_solutions = True
        settings.search_branching = cp_model.FIXED_SEARCH
        settings.linearization_level = 0
        settings.use_sat_inprocessing = False

    @cached_property
    def _model(self) -> tuple[cp_model.CpModel, Encoding | ByCount]:
        cp, encoding = formulate(self._problem, self._shape, self._own, self._deadline)
        if self._goal is Goal.BEST:
            add_objective(encoding)
        else:
            cp.clear_objective()  # type: ignore[no-untyped-call]
            encoding.guide(at_random=self._seed is not None)
        if fault := cp.validate():
            raise InputError(f"CP-SAT rejects the model: {fault.splitlines()[0]}")
        return cp, encoding
