"""Choosing an engine, and driving it: the clock, progress, and the check of each solution."""

import math
import time
from contextlib import closing, suppress
from typing import TYPE_CHECKING, TypedDict

from lexact.support.deadline import Deadline, Stopped
from lexact.support.errors import InputError
from lexact.support.machine import usable_memory
from lexact.support.progress import Progress, Report, as_report
from lexact.support.status import Interrupted, Status

from .problem.problem import Problem
from .problem.tile_bag import TileBag, as_tile_bag
from .problem.word_set import Anagrams, WordSet, as_word_set
from .results import Decoder, Result, Solution
from .rules.base import Assignments, Value
from .rules.objectives import MostWeight
from .steps import STRATEGIES, Goal, Step, Steps

if TYPE_CHECKING:
    from .cpsat.engine import CpSat
    from .cpsat.variables import Variables

ENGINES = ("auto", "cp-sat", "bitset")
TURN = 100  # The steps of the bitset engine's first turn: a second or two.
CANDIDATES_A_STEP = 500  # CP-SAT builds its model for so many words in the time of such a step.
STEPS_AN_EFFORT = 100  # So many steps take about as long as a unit of CP-SAT's effort.
BYTES_A_CANDIDATE = 3000  # In each worker of CP-SAT.
QUIET = 0.5  # A search that takes fewer seconds reports no progress.


class SearchOptions(TypedDict, total=False):
    """How a search runs. None of these changes a proven result."""

    engine: str  # One of `ENGINES`.
    time_limit: float | None  # In seconds.
    progress: Report | bool | None
    seed: int | None  # Another seed may give another first solution.


class ModelSearch:
    """One run of one engine. `complete` is set once it has ended by itself.

    With `effort`, it is given up after so many steps, and under `auto` takes no turns.
    """

    def __init__(
        self,
        problem: Problem,
        own: "Variables | None",
        merge_anagrams: bool,
        goal: Goal,
        effort: int | None = None,
        *,
        engine: str = "auto",
        time_limit: float | None = None,
        progress: Report | bool | None = None,
        seed: int | None = None,
    ) -> None:
        if engine not in ENGINES:
            raise InputError(f"There is no engine {engine}. Choose from {', '.join(ENGINES)}.")
        if not isinstance(seed, int | None):
            raise InputError(f"{seed!r} is not a seed. Give a whole number.")
        self.problem, self.goal, self._report, self._seed = problem, goal, as_report(progress), seed
        self._deadline, self._quiet_until = Deadline(time_limit), time.monotonic() + QUIET
        self._effort = effort or math.inf
        self.reason = problem.contradiction()
        self.complete = self.reason is not None
        self.engine: str | None = None
        self.anagrams: Anagrams | None = None
        if not self.complete:
            word_set = as_word_set(problem)
            if merge_anagrams:
                self.anagrams = _merged(problem, word_set, own)
                word_set = self.anagrams.word_set
            self.engine, self._steps = self._choose(engine, word_set or as_tile_bag(problem), own)
        self.decoder = Decoder(problem.lexicon.words, len(problem.slots), self.anagrams)

    def steps(self) -> Steps:
        """The engine's steps with their solutions checked, until it ends or time is up."""
        if self.complete:
            return
        with suppress(Stopped), closing(self._steps):
            for step in self._steps:
                if len(step.rows):
                    self.problem.check(step.rows[:, : self.decoder.slots])
                yield step
                if self._deadline.passed:
                    return
            self.complete = True

    def report(self, step: Step, detail: str) -> None:
        if time.monotonic() > self._quiet_until:
            self._report(Progress(f"Searching with {self.engine}", step.done, step.total, detail))

    def _choose(
        self, engine: str, shape: WordSet | TileBag | None, own: "Variables | None"
    ) -> tuple[str, Steps]:
        effort = self._effort / STEPS_AN_EFFORT
        if engine == "cp-sat" or (own and engine == "auto"):
            return "cp-sat", self._cp_sat(shape, own).steps(effort)
        from .bitset.engine import is_dominant, run_bitset, unsupported

        beyond = "CP-SAT constraints" if own else unsupported(self.problem, shape, self.goal)
        if beyond and engine == "bitset":
            raise InputError(f"The bitset engine cannot handle {beyond}. Use auto or cp-sat.")
        if beyond:
            return "cp-sat", self._cp_sat(shape, own).steps(effort)
        steps = run_bitset(self.problem, shape, self.goal, self._seed, self._report)
        if effort < math.inf:
            steps = _at_most(steps, self._effort)
        elif engine == "auto" and not is_dominant(self.problem, shape, self.goal):
            steps = self._taking_turns(steps, shape)
        return "bitset", steps

    def _taking_turns(self, bitset: Steps, shape: WordSet | TileBag | None) -> Steps:
        """Give the engines turns of doubling length, until one of them ends.

        Turns are measured in work, not in seconds, so the same engine wins on every run.
        """
        size = len(shape.words) if shape else sum(map(len, self.problem.domains))
        turn = max(TURN, size // CANDIDATES_A_STEP)
        workers = STRATEGIES if self.goal is Goal.BEST else 1
        cp_sat = None
        with closing(bitset):
            for taken, step in enumerate(bitset, 1):
                yield step
                if taken == turn and size * workers * BYTES_A_CANDIDATE < usable_memory() / 2:
                    self.engine, cp_sat = "cp-sat", cp_sat or self._cp_sat(shape, None)
                    with suppress(Stopped):
                        yield from cp_sat.steps(turn / STEPS_AN_EFFORT)
                        return
                    self._deadline.check()
                    self.engine, turn = "bitset", 2 * turn

    def _cp_sat(self, shape: WordSet | TileBag | None, own: "Variables | None") -> "CpSat":
        from .cpsat.engine import CpSat

        return CpSat(self.problem, shape, own, self.goal, self._seed, self._deadline)


def _at_most(steps: Steps, effort: float) -> Steps:
    with closing(steps):
        for taken, step in enumerate(steps, 1):
            yield step
            if taken >= effort:
                raise Stopped


def _merged(problem: Problem, word_set: WordSet | None, own: "Variables | None") -> Anagrams:
    if own or isinstance(problem.objective, MostWeight) or not (word_set and word_set.disjoint):
        raise InputError(
            "This model may tell anagrams apart, so they cannot be merged. That takes slots that "
            "are all interchangeable with distinct letters, and no weights or CP-SAT constraints."
        )
    return Anagrams(word_set)


def best_solution(search: ModelSearch) -> Result:
    """The first solution, or when optimising the best."""
    objective, optimise = search.problem.objective, search.goal is Goal.BEST
    solution: Solution | None = None
    score: int | None = None
    bound = (
        objective.bound(search.problem) if objective and optimise and not search.complete else None
    )

    def value(score: int | None) -> Value | None:
        return None if score is None or not objective else objective.value(score)

    def result() -> Result:
        if solution is None:
            if search.complete:
                return Result(Status.INFEASIBLE, None, None, None, search.engine, search.reason)
            return Result(Status.STOPPED, None, None, value(bound), search.engine, None)
        if optimise and (search.complete or score == bound):
            return Result(Status.OPTIMAL, solution, value(score), value(score), search.engine, None)
        return Result(Status.FEASIBLE, solution, value(score), value(bound), search.engine, None)

    try:
        with closing(search.steps()) as steps:
            for step in steps:
                if len(step.rows) and not optimise:
                    solution = Solution(search.decoder, step.rows[0].tolist())
                    score = _score(search, Step(step.rows[:1])) if objective else None
                    break
                if len(step.rows):
                    found = _score(search, step)
                    if score is None or found > score:  # Each engine keeps its own best.
                        solution, score = Solution(search.decoder, step.rows[-1].tolist()), found
                if optimise and step.bound is not None and math.isfinite(step.bound):
                    bound = round(step.bound if bound is None else min(bound, step.bound))
                if score is not None and score == bound:
                    break
                search.report(step, "" if score is None else f"best so far {value(score)}")
    except KeyboardInterrupt:
        raise Interrupted(result()) from None
    return result()


def _score(search: ModelSearch, step: Step) -> int:
    """The score of a step's last solution, worked out afresh."""
    problem = search.problem
    assert problem.objective is not None
    score = int(problem.objective.score(Assignments(problem.lexicon, step.rows[-1:]))[0])
    if step.score is not None and float(score) < step.score - 0.5:
        raise AssertionError("An engine overrated its solution. This is a bug.")
    return score
